//! Published files, from the folder that `CCB_CORPUS` names.

use crate::command::{assert_scaffolds_load, rc_ccbi};
use crate::scratch;
use rc_core::ccb::format::{Document, Library};
use rc_core::prelude::*;
use serde_json::Value as Json;
use std::path::{Path, PathBuf};
use std::{env, fs};
use support::scratch::Expect;
use support::{assert_mentions, no_leaks};

fn files(extension: &str) -> Vec<PathBuf> {
    let corpus = Path::new(&env::var_os("CCB_CORPUS").expect("CCB_CORPUS")).canonicalize();
    let (mut unread, mut found) = (vec![corpus.expect("the folder in CCB_CORPUS")], Vec::new());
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
#[cfg_attr(not(corpus), ignore = "needs CCB_CORPUS")]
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

#[test]
#[cfg_attr(not(corpus), ignore = "needs CCB_CORPUS")]
fn every_file_loads_plays_and_leaves_nothing_alive() {
    for file in readable_and_not().0 {
        let (root, scene) = Library::open(&file, None).unwrap();
        let mut reader = ccb::Reader::new(root);
        reader.use_plain_nodes(true);
        no_leaks(|| {
            with_pool(|pool| {
                let root: &ccb::StockNode = reader.load(pool, &scene.instances[0].file).unwrap();
                root.animations().tick(30.0);
                assert_eq!(root.descendants().count() + 1, scene.nodes.len());
            })
        });
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs CCB_CORPUS")]
fn every_files_scaffold_compiles_and_loads() {
    assert_scaffolds_load(&scratch("corpus_scaffolds"), &readable_and_not().0);
}
