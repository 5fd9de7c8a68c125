//! What must not compile, with its message, and the corrected twins that must run.
//!
//! The messages are those of the Rust release in `rust-version`. `TRYBUILD=overwrite` rewrites them.

use rc_core::ccb::format::{Document, Node, Target, Value};

#[test]
fn misuse_fails_to_compile_and_its_correction_runs() {
    let enter = Value::Block("onEnter:".into(), Some(Target::Root));
    let login = Node::new("Login").with_children([
        Node::new("CCMenu").with_member(Target::Root, "m_menu"),
        Node::new("CCSprite").with_member(Target::Root, "m_logo"),
        Node::new("CCLabelTTF").with_member(Target::Owner, "score"),
        Node::new("CCMenuItem").with_property("block", enter),
    ]);
    // The cases name this relative to the crate that trybuild makes in the target directory.
    let path = concat!(env!("CARGO_TARGET_TMPDIR"), "/Login.ccbi");
    std::fs::write(path, Document::new(login).write().unwrap()).unwrap();

    let cases = trybuild::TestCases::new();
    cases.compile_fail("tests/ui/*/*.bad.rs");
    cases.pass("tests/ui/*/*.good.rs");
}
