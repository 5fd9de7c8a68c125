//! The `rc-ccbi` command.

use crate::scratch;
use rc_core::ccb::format::{Document, Node, Target};
use rc_core::ccb::{ControlEvents, Value};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use support::assert_mentions;
use support::scratch::{Expect, ROOT, Scratch};

pub fn rc_ccbi(folder: &Scratch) -> Command {
    static PROGRAM: LazyLock<PathBuf> = LazyLock::new(|| {
        let folder = scratch("command");
        folder.cargo("build -p rc-ccbi --features cli").current_dir(ROOT).succeeds();
        folder.products().join("rc-ccbi")
    });
    folder.command(&*PROGRAM)
}

/// Scaffolds each file into one crate, which loads them all under the leak check.
pub fn assert_scaffolds_load(folder: &Scratch, files: &[PathBuf]) {
    let mut main = String::from("#![deny(warnings)]\nuse rc_core::prelude::*;\n");
    let mut loads = String::new();
    for (at, file) in files.iter().enumerate() {
        let code = rc_ccbi(folder).arg("scaffold").arg(file).succeeds();
        let root = code.split("resource root is ").nth(1).unwrap().split(".\n").next().unwrap();
        let owner = if code.contains("    owner: &") { ", &Retained::default()" } else { "" };
        main += &format!("pub mod file{at};\n");
        loads += &format!(
            "let mut reader = ccb::Reader::new({root});
             file{at}::register(&mut reader);
             rc_core::leaks::assert_no_leaks(|| with_pool(|pool| _ = file{at}::load(&reader, pool{owner}).unwrap()));
             println!(\"loaded\");\n"
        );
        folder.write(&format!("src/file{at}.rs"), code);
    }
    folder.manifest("rc-core", r#", features = ["leak-check"]"#, "");
    folder.write("src/main.rs", format!("{main}fn main() {{\n{loads}}}"));
    assert_eq!(folder.cargo("run").succeeds().lines().count(), files.len());
}

const AWKWARD: &[&str] = &[
    "12",
    "name:",
    "m_pCoin[0]",
    "type",
    "self",
    "Self",
    "base",
    "create",
    "_",
    "开始",
    "结束",
    "a b",
    "a_b",
    "Object",
    "Cell",
    "Pool",
    "load",
    "\"); } fn x() { //",
    "line\nbreak\u{1b}[2J",
    "\\",
    "\u{202e}",
    "{x}",
    "*/",
];

fn awkward_file() -> Vec<u8> {
    let children = AWKWARD.iter().flat_map(|&name| {
        let control = Value::BlockControl(name.into(), Some(Target::Owner), ControlEvents::NONE);
        [
            Node::new(name).with_member(Target::Root, name).with_custom(name, Value::Float(1.0)),
            Node::new("CCMenuItem")
                .with_property("block", Value::Block(name.into(), Some(Target::Root))),
            Node::new(format!("{name}Button"))
                .with_member(Target::Owner, name)
                .with_property("ccControl", control),
        ]
    });
    let part = Node::new("CCBFile").with_property("ccbFile", Value::CcbFile("ui/Part.ccb".into()));
    let root = Node::new("CCRoot")
        .with_member(Target::Root, "me")
        .with_children(children)
        .with_child(part);
    Document::new(root).write().unwrap()
}

#[test]
fn a_scaffold_compiles_and_loads_whatever_the_names_contain() {
    let folder = scratch("awkward");
    let sender =
        Node::new("Bare").with_property("tap", Value::Block("go".into(), Some(Target::Root)));
    let part = Node::new("Part")
        .with_child(Node::new("CCSprite").with_member(Target::Root, "x"))
        .with_child(sender);
    folder.write("my \"assets\"/ui/A.ccbi", awkward_file());
    folder.write("my \"assets\"/ui/Part.ccbi", Document::new(part).write().unwrap());
    assert_scaffolds_load(&folder, &["my \"assets\"/ui/A.ccbi".into()]);
}

#[test]
fn show_keeps_a_files_text_as_text() {
    let folder = scratch("show_text");
    folder.write("A.ccbi", awkward_file());
    assert!(!rc_ccbi(&folder).args(["show", "A.ccbi"]).succeeds().contains('\u{1b}'));
    let json = rc_ccbi(&folder).args(["show", "--json", "A.ccbi"]).succeeds();
    let json: serde_json::Value = serde_json::from_str(&json).unwrap();
    for (at, name) in AWKWARD.iter().enumerate() {
        assert_eq!(json["nodes"][1 + 3 * at]["member"]["name"], *name);
    }
}

#[test]
fn show_lists_members_selectors_and_timelines() {
    let login = Path::new(ROOT).join("examples/login/assets/ui/Login.ccbi");
    assert_mentions(
        rc_ccbi(&scratch("show")).arg("show").arg(login).succeeds(),
        &[
            "\n  CCMenu  member \"m_menu\" of root\n",
            "calls \"onEnterGame:\" on root",
            "includes \"ui/Banner.ccb\"",
            "timeline 1 \"Leave\", 0.5 s",
        ],
    );
}

#[test]
fn a_bad_file_fails_with_its_name_and_cause() {
    let folder = scratch("bad_files");
    folder.write("Empty.ccbi", "");
    for command in ["show", "scaffold"] {
        assert_mentions(
            rc_ccbi(&folder).args([command, "Empty.ccbi"]).fails(),
            &["Empty.ccbi", "empty"],
        );
        assert_mentions(
            rc_ccbi(&folder).args([command, "Gone.ccbi"]).fails(),
            &["Gone.ccbi", "cannot read"],
        );
    }
}
