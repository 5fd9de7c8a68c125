//! What must not compile, and the corrected twins that must run.
//!
//! Run these with `cargo test --test compile -- --ignored`. The messages are those of the Rust release
//! in `rust-version`, and `TRYBUILD=overwrite` rewrites them.

use rc_core::ccb::format::{Document, Node, Target, Value};
use serde_json::Value as Json;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Once;
use support::scratch::{ROOT, Scratch};

const TEMPORARY: &str = env!("CARGO_TARGET_TMPDIR");

/// The cases name this file relative to their crate, which is three deep in the target directory.
fn publish_login() {
    static PUBLISHED: Once = Once::new();
    PUBLISHED.call_once(|| {
        let enter = Value::Block("onEnter:".into(), Some(Target::Root));
        let login = Node::new("Login").with_children([
            Node::new("CCMenu").with_member(Target::Root, "m_menu"),
            Node::new("CCSprite").with_member(Target::Root, "m_logo"),
            Node::new("CCLabelTTF").with_member(Target::Owner, "score"),
            Node::new("CCMenuItem").with_property("block", enter),
        ]);
        let bytes = Document::new(login).write().unwrap();
        std::fs::write(Path::new(TEMPORARY).join("Login.ccbi"), bytes).unwrap();
    });
}

#[test]
#[ignore = "slow: runs cargo"]
fn each_correction_runs() {
    publish_login();
    trybuild::TestCases::new().pass("tests/ui/*/*.good.rs");
}

/// Another compiler words its messages differently.
#[cfg(oldest_rust)]
#[test]
#[ignore = "slow: runs cargo"]
fn each_misuse_gets_its_message() {
    publish_login();
    let cases = trybuild::TestCases::new();
    cases.compile_fail("tests/ui/*/*.bad.rs");
    // With no case that passes, trybuild only checks, and misses the errors that a build finds.
    cases.pass("tests/ui/guards/second_release.good.rs");
}

/// The corrections are built too, which shows that it is not the set-up that fails.
#[test]
#[ignore = "slow: runs cargo"]
fn each_misuse_fails_to_compile_on_any_compiler() {
    publish_login();
    let (bad, good) = (cases(".bad.rs"), cases(".good.rs"));
    let programs = bad.iter().chain(&good).enumerate();
    let programs = programs.map(|(at, path)| format!("[[bin]]\nname = 'p{at}'\npath = {path:?}\n"));
    let folder = Scratch::new(&format!("{TEMPORARY}/toolchain"), "misuses");
    folder.manifest(
        "rc-core",
        r#", features = ["ffi", "leak-check"]"#,
        &String::from_iter(programs),
    );

    let output = folder.cargo("build --keep-going --message-format=json").output().unwrap();
    let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Json>();
    let errors = messages.map(Result::unwrap).filter(|it| it["message"]["level"] == "error");
    let failed: BTreeSet<PathBuf> =
        errors.map(|error| error["target"]["src_path"].as_str().unwrap().into()).collect();
    let unexpected: Vec<_> = failed.symmetric_difference(&bad).collect();
    assert!(!bad.is_empty() && unexpected.is_empty(), "wrong outcome: {unexpected:#?}");
}

fn cases(ending: &str) -> BTreeSet<PathBuf> {
    let list = |folder: PathBuf| folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let files = list(Path::new(ROOT).join("tests").join("ui")).flat_map(list);
    files.filter(|file| file.to_string_lossy().ends_with(ending)).collect()
}
