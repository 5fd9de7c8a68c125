//! The `rc-ccbi` command.

use crate::scratch;
use rc_core::ccb::format::{Document, Node, Target};
use rc_core::ccb::{ControlEvents, PositionUnit, Value};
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

/// Scaffolds each file or folder into one crate, which calls every `load` function under the leak
/// check. Returns how many there were.
pub fn load_scaffolds(folder: &Scratch, paths: &[PathBuf]) -> usize {
    let mut main = String::from("#![deny(warnings)]\nuse rc_core::prelude::*;\n");
    let mut loads = String::new();
    for (at, path) in paths.iter().enumerate() {
        let code = rc_ccbi(folder).arg("scaffold").arg(path).succeeds();
        main += &format!("pub mod part{at};\n");
        loads += &format!(
            "let mut reader = ccb::Reader::new(part{at}::RESOURCE_ROOT);
             part{at}::register(&mut reader);\n"
        );
        for function in code.split("\npub fn load").skip(1) {
            let name = function.split('<').next().unwrap();
            let owner =
                if function.contains("    owner: &") { ", &Retained::default()" } else { "" };
            loads += &format!(
                "rc_core::leaks::assert_no_leaks(|| with_pool(|pool| _ = part{at}::load{name}(&reader, pool{owner}).unwrap()));
                 println!(\"loaded\");\n"
            );
        }
        folder.write(&format!("src/part{at}.rs"), code);
    }
    folder.manifest("rc-core", r#", features = ["leak-check"]"#, "");
    folder.write("src/main.rs", format!("{main}fn main() {{\n{loads}}}"));
    folder.cargo("run").succeeds().lines().count()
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
    "onEnter",
    "onLeaving",
    "onTouchBegan:",
    "touchEnded",
    "position",
    "setEnabled",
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
#[ignore = "slow: runs cargo"]
fn a_scaffold_compiles_and_loads_whatever_the_names_contain() {
    let folder = scratch("awkward");
    let sender =
        Node::new("Bare").with_property("tap", Value::Block("go".into(), Some(Target::Root)));
    let part = Node::new("Part")
        .with_property("position", Value::Position(50.0, 50.0, PositionUnit::Percent))
        .with_child(Node::new("CCSprite").with_member(Target::Root, "x"))
        .with_child(sender);
    folder.write("my \"assets\"/ui/A.ccbi", awkward_file());
    folder.write("my \"assets\"/ui/Part.ccbi", Document::new(part).write().unwrap());
    let paths = ["my \"assets\"/ui/A.ccbi".into(), "my \"assets\"/ui".into()];
    assert_eq!(load_scaffolds(&folder, &paths), 3);
}

fn publish(folder: &Scratch, path: &str, root: Node) {
    folder.write(path, Document::new(root).write().unwrap());
}

fn including(class: &str, path: &str) -> Node {
    let file = Value::CcbFile(path.into());
    Node::new(class).with_child(Node::new("CCBFile").with_property("ccbFile", file))
}

fn calling(class: &str, selector: &str) -> Node {
    let block = Value::Block(selector.into(), Some(Target::Root));
    Node::new(class).with_child(Node::new("CCMenuItem").with_property("block", block))
}

#[test]
#[ignore = "slow: runs cargo"]
fn a_folders_scaffold_has_each_class_once_and_goes_past_bad_files() {
    let folder = scratch("project");
    let named = |name: &str| Node::new("CCSprite").with_member(Target::Root, name);
    publish(
        &folder,
        "res/ccb/a/Level.ccbi",
        calling("Level", "jump:").with_children([named("hero"), named("boss")]),
    );
    publish(
        &folder,
        "res/ccb/b/Level.ccbi",
        including("Level", "shared/Coin.ccb").with_child(named("hero")),
    );
    publish(&folder, "res/ccb/Broken.ccbi", including("Broken", "Gone.ccb"));
    publish(&folder, "res/shared/Coin.ccbi", calling("Level", "spin:").with_child(named("hero")));
    folder.write("res/ccb/Empty.ccbi", "").write("res/ccb/._Empty.ccbi", "");

    let output = rc_ccbi(&folder).args(["scaffold", "res/ccb"]).output().unwrap();
    let [code, report] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    assert_mentions(&report, &["ccb/Broken.ccbi", "Gone.ccbi", "ccb/Empty.ccbi"]);
    assert_eq!(report.lines().count(), 2);
    assert_eq!((code.matches("pub struct").count(), code.matches("(file = ").count()), (1, 3));
    assert_mentions(&code, &["ROOT: &str = \"res\"", "\"boss\", optional)", "\"hero\")"]);
    assert_eq!(load_scaffolds(&folder, &["res/ccb".into()]), 3);

    folder.write("none/notes.txt", "");
    assert_mentions(rc_ccbi(&folder).args(["scaffold", "none"]).fails(), &["no .ccbi file"]);
}

#[test]
#[ignore = "slow: runs cargo"]
fn the_resource_root_is_spelt_from_the_folder_that_the_command_runs_in() {
    let folder = scratch("roots");
    publish(&folder, "res/ccb/X.ccbi", including("X", "ccb/Y.ccb"));
    publish(&folder, "res/ccb/Y.ccbi", Node::new("Y"));
    folder.write("res/other/empty", "");
    let cases = [
        ("res/ccb", "./X.ccbi", ".."),
        ("res/ccb", "X.ccbi", ".."),
        ("res/ccb", "./Y.ccbi", "."),
        ("res/ccb", ".", ".."),
        ("res/other", "../ccb/X.ccbi", ".."),
        ("res/other", "../ccb/Y.ccbi", "../ccb"),
        ("res", "ccb/X.ccbi", "."),
    ];
    for (from, path, root) in cases {
        let mut command = rc_ccbi(&folder);
        let code = command.current_dir(folder.0.join(from)).args(["scaffold", path]).succeeds();
        assert_mentions(code, &[&format!("RESOURCE_ROOT: &str = {root:?};")]);
    }
}

#[test]
#[ignore = "slow: runs cargo"]
fn no_handler_hides_a_method_of_a_node() {
    let folder = scratch("handlers");
    for (selector, method) in [
        ("removeFromParent:", "on_remove_from_parent"),
        ("onEnter", "on_enter_2"),
        ("onTap:", "on_tap"),
    ] {
        publish(&folder, "A.ccbi", calling("A", selector));
        let code = rc_ccbi(&folder).args(["scaffold", "A.ccbi"]).succeeds();
        assert_mentions(code, &[&format!("fn {method}(&self)")]);
    }
}

#[test]
#[ignore = "slow: runs cargo"]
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
#[cfg(target_os = "linux")]
#[ignore = "needs sh"]
fn show_prints_the_largest_files_under_a_memory_cap() {
    let folder = scratch("show_capped");
    let many = |node: Node, count: usize| Node::new("CCNode").with_children(vec![node; count]);
    publish(&folder, "Wide.ccbi", many(Node::new("A").with_member(Target::Root, "a"), 99_999));
    publish(&folder, "Long.ccbi", many(Node::new("A".repeat(65_535)), 30_000));
    let program = rc_ccbi(&folder).get_program().to_owned();
    let capped = |arguments: &str| {
        let mut shell = folder.command("sh");
        shell.arg("-c").arg(format!("ulimit -v 200000 && \"$0\" show {arguments}")).arg(&program);
        shell
    };
    for flag in ["", "--json"] {
        assert!(capped(&format!("{flag} Wide.ccbi")).succeeds().lines().count() > 100_000);
        assert_mentions(capped(&format!("{flag} Long.ccbi")).fails(), &["8 MiB"]);
    }
}

#[test]
#[ignore = "slow: runs cargo"]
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
#[ignore = "slow: runs cargo"]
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
