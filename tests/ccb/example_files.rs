//! The source of the files in `examples/login/assets`. `PUBLISH=1` writes them again.

use crate::{
    File, Target, animated, at, include, item, looping, member, playing_file, sized, tagged,
};
use rc_core::ccb::PositionUnit::{BottomLeft, Percent, TopLeft};
use rc_core::ccb::format::{CallbackKey, Document};
use rc_core::ccb::{Easing, KeyValue, ScaleUnit, SizeUnit, Timeline, Value};
use std::{env, fs};
use support::scratch::ROOT;

fn colored(node: File, color: [u8; 3]) -> File {
    node.with_property("color", Value::Color3(color))
}

fn label(node: File, text: &str, points: f32, [x, y]: [f32; 2]) -> File {
    at(node, x, y, Percent)
        .with_property("string", Value::Text(text.into()))
        .with_property("fontSize", Value::FloatScale(points, ScaleUnit::Absolute))
}

fn image(node: File, property: &str, file: &str) -> File {
    node.with_property(property, Value::SpriteFrame("".into(), file.into()))
}

fn menu() -> File {
    let entries = [
        ("onEnterGame:", "Enter game"),
        ("onRegister:", "Register"),
        ("onServers:", "Servers"),
        ("onNews:", "News"),
        ("onQuit:", "Quit"),
    ];
    let items = (1..).zip(entries).map(|(tag, (selector, title))| {
        // With a size of its own, the file loads in a program that measures nothing.
        let item =
            sized(tagged(item(Target::Root, selector), tag), 160.0, 32.0, SizeUnit::Absolute);
        let item = image(item, "normalSpriteFrame", "button.png");
        colored(at(item, 0.0, 200.0 - 40.0 * tag as f32, BottomLeft), [40, 110, 190])
            .with_child(label(File::new("CCLabelTTF"), title, 20.0, [50.0, 50.0]))
    });
    let menu = at(member("CCMenu", "m_menu").with_children(items), 25.0, 12.0, Percent);
    let slide = [(0.0, KeyValue::Position(25.0, 12.0)), (0.5, KeyValue::Position(-25.0, 12.0))];
    let mut menu = animated(menu, 1, "position", &slide);
    menu.tracks[0].keyframes[0].easing = Easing::BackIn;
    menu
}

fn login() -> Document {
    let text = |name, text, points, y| label(member("CCLabelTTF", name), text, points, [71.0, y]);
    let root = sized(File::new("LoginLayer"), 100.0, 100.0, SizeUnit::Percent)
        .with_custom("attempts", Value::Integer(3))
        .with_children([
            at(include("ui/Banner.ccb"), 0.0, 80.0, TopLeft).with_member(Target::Root, "m_banner"),
            menu(),
            label(member("CCLabelTTF", "m_title"), "Star Harbour", 40.0, [55.0, 87.5]),
            colored(text("m_status", "Ready", 28.0, 62.0), [255, 200, 60]),
            text("m_news1", "Double rewards this week", 18.0, 45.0),
            text("m_news2", "Café opens on deck 9", 18.0, 36.0),
            text("m_news3", "Maintenance at dawn", 18.0, 27.0),
        ]);
    let halfway =
        CallbackKey { time: 0.25, name: "onHalfFaded".into(), target: Some(Target::Root) };
    let leave = Timeline { callbacks: vec![halfway], ..Timeline::new(1, "Leave", 0.5) };
    playing_file(root, vec![looping(Timeline::new(0, "Idle", 2.0)), leave])
}

fn banner() -> Document {
    let logo = image(at(File::new("CCSprite"), 14.0, 50.0, Percent), "displayFrame", "logo.png");
    let turn = [(0.0, KeyValue::Degrees(0.0)), (4.0, KeyValue::Degrees(360.0))];
    let root = sized(File::new("CCLayerColor"), 100.0, 80.0, SizeUnit::HorizontalPercent)
        .with_property("opacity", Value::Byte(255))
        .with_child(animated(colored(logo, [255, 200, 60]), 0, "rotation", &turn));
    playing_file(colored(root, [30, 50, 90]), vec![looping(Timeline::new(0, "Turn", 4.0))])
}

/// A file that the login screen loads later, as its owner.
fn notice() -> Document {
    let text = File::new("CCLabelTTF").with_member(Target::Owner, "m_notice");
    Document::new(label(text, "Welcome aboard", 28.0, [25.0, 40.0]))
}

#[test]
fn the_examples_files_are_the_ones_described_here() {
    for (name, document) in [("Login", login()), ("Banner", banner()), ("Notice", notice())] {
        let path = format!("{ROOT}/examples/login/assets/ui/{name}.ccbi");
        if env::var_os("PUBLISH").is_some() {
            fs::write(&path, document.write().unwrap()).unwrap();
        }
        assert_eq!(Document::read(&fs::read(path).unwrap()), Ok(document));
    }
}
