//! Published files, from the folder that `CCB_CORPUS` names.

use crate::command::{load_scaffolds, rc_ccbi};
use crate::scratch;
use rc_core::ccb::format::{Document, KeyValue};
use rc_core::prelude::*;
use serde_json::Value as Json;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{env, fs};
use support::scratch::Expect;
use support::{assert_mentions, no_leaks};

fn corpus() -> PathBuf {
    let corpus = Path::new(&env::var_os("CCB_CORPUS").expect("CCB_CORPUS")).canonicalize();
    corpus.expect("the folder in CCB_CORPUS")
}

fn files(extension: &str) -> Vec<PathBuf> {
    let (mut unread, mut found) = (vec![corpus()], Vec::new());
    while let Some(path) = unread.pop() {
        if path.is_dir() {
            unread.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|own| own == extension) {
            found.push(path);
        }
    }
    found.sort();
    found
}

/// The files of versions 2 to 5, and the others.
fn readable_and_not() -> (Vec<PathBuf>, Vec<PathBuf>) {
    let (readable, others): (Vec<_>, Vec<_>) =
        files("ccbi").into_iter().partition(|file| file.with_extension("expected.json").exists());
    assert_eq!((readable.len(), others.len()), (95, 6));
    (readable, others)
}

/// Makes `1` and `1.0`, and any two spellings of one 32-bit float, equal.
fn with_floats(json: &Json) -> Json {
    match json {
        Json::Number(number) => (number.as_f64().unwrap() as f32).into(),
        Json::Array(items) => items.iter().map(with_floats).collect(),
        Json::Object(fields) => {
            fields.iter().map(|(key, value)| (key, with_floats(value))).collect()
        }
        other => other.clone(),
    }
}

#[test]
#[ignore = "slow: runs cargo, and needs CCB_CORPUS"]
fn every_file_matches_its_expected_json() {
    let folder = scratch("corpus_json");
    for file in readable_and_not().0 {
        let shown = rc_ccbi(&folder).args(["show", "--json"]).arg(&file).succeeds();
        let expected = fs::read_to_string(file.with_extension("expected.json")).unwrap();
        let [shown, expected] =
            [shown, expected].map(|text| with_floats(&serde_json::from_str(&text).unwrap()));
        assert_eq!(shown, expected, "{file:?}");
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs CCB_CORPUS")]
fn every_file_survives_a_write_and_a_read() {
    for file in readable_and_not().0 {
        let document = Document::read(&fs::read(&file).unwrap()).unwrap();
        assert_eq!(
            Document::read(&document.write().unwrap()),
            Ok(Document { version: 5, ..document })
        );
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs CCB_CORPUS")]
fn other_versions_and_source_files_say_what_they_are() {
    let error = |file: &Path| Document::read(&fs::read(file).unwrap()).unwrap_err();
    for file in readable_and_not().1 {
        let is_old = file.to_string_lossy().contains("example-v1");
        assert_mentions(error(&file), &[if is_old { "version 1," } else { "SpriteBuilder" }]);
    }
    files("ccb").iter().for_each(|file| assert_mentions(error(file), &[".ccb source file"]));
}

/// The resource root of each project, and its files.
fn projects() -> BTreeMap<PathBuf, Vec<PathBuf>> {
    let corpus = corpus();
    let mut projects: BTreeMap<PathBuf, Vec<PathBuf>> = BTreeMap::new();
    for file in readable_and_not().0 {
        let inside = file.strip_prefix(&corpus).unwrap();
        let levels = if inside.starts_with("playing-with-cocos3d") { 1 } else { 2 };
        let root = corpus.join(PathBuf::from_iter(inside.components().take(levels)));
        projects.entry(root).or_default().push(file);
    }
    projects
}

/// Reads what an engine would draw with.
fn check_numbers(root: &Node) {
    root.walk(|node| {
        assert!(node.transform().is_finite() && node.content_size().is_finite(), "{node:?}");
    });
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs CCB_CORPUS")]
fn every_file_loads_in_points_plays_and_leaves_nothing_alive() {
    let mut moved = 0;
    for (folder, files) in projects() {
        let mut reader = ccb::Reader::new(&folder);
        reader.use_plain_nodes(true).set_root_size((480.0, 320.0));
        reader.measure_with(|node| node.is::<ccb::Sprite>().then_some((32.0, 32.0)));
        for file in files {
            let path = file.strip_prefix(&folder).unwrap().to_string_lossy();
            no_leaks(|| {
                let root = with_pool(|pool| reader.load(pool, &path).map(ccb::StockNode::retain));
                let (root, manager) = root.map(|root| (root.clone(), root.animations())).unwrap();
                root.enter();
                check_numbers(&root);
                for timeline in manager.timelines() {
                    manager.run(&timeline.name).unwrap();
                    for (node, track) in manager.tracks(timeline) {
                        moved += check_track(&manager, node.downcast().unwrap(), track, timeline);
                    }
                    (0..60).for_each(|_| root.tick(0.1));
                    check_numbers(&root);
                }
            });
        }
    }
    assert!(moved > 500, "{moved}");
}

/// At each keyframe's time the node has its value. Returns how many were compared.
fn check_track(
    manager: &ccb::AnimationManager,
    node: &ccb::StockNode,
    track: &ccb::Track,
    timeline: &ccb::Timeline,
) -> usize {
    let compared =
        track.keyframes.iter().filter(|key| key.time <= timeline.duration).filter(|key| {
            manager.seek(key.time);
            match key.value {
                KeyValue::Degrees(angle) => assert_eq!(node.rotation(), angle),
                KeyValue::Byte(opacity) => assert_eq!(node.opacity(), opacity),
                KeyValue::Color3(color) => assert_eq!(node.color(), color),
                KeyValue::ScaleLock(x, y) => assert_eq!(node.scale(), (x, y).into()),
                _ => return false,
            }
            true
        });
    compared.count()
}

#[test]
#[ignore = "slow: runs cargo, and needs CCB_CORPUS"]
fn every_files_scaffold_compiles_and_loads() {
    assert_eq!(load_scaffolds(&scratch("corpus_scaffolds"), &readable_and_not().0), 95);
}

#[test]
#[ignore = "slow: runs cargo, and needs CCB_CORPUS"]
fn every_projects_scaffold_compiles_and_loads() {
    let folders = Vec::from_iter(projects().into_keys());
    assert_eq!(load_scaffolds(&scratch("corpus_projects"), &folders), 95);
}
