//! The source of the files in `examples/login/assets`. `PUBLISH=1` writes them again.

use crate::{File, Target, include, item, member};
use rc_core::ccb::format::{CallbackKey, Document};
use rc_core::ccb::{Easing, KeyValue, Keyframe, PositionUnit, Timeline, Track, Value};
use std::{env, fs};
use support::scratch::ROOT;

fn at(node: File, y: f32) -> File {
    node.with_property("position", Value::Position(50.0, y, PositionUnit::Percent))
}

fn label(name: &str, text: &str, y: f32) -> File {
    at(member("CCLabelTTF", name), y).with_property("string", Value::Text(text.into()))
}

fn login() -> Document {
    let selectors = ["onEnterGame:", "onRegister:", "onServers:", "onNews:", "onQuit:"];
    let items = (1..).zip(selectors).map(|(tag, selector)| {
        at(crate::tagged(item(Target::Root, selector), tag), 50.0 - 8.0 * tag as f32)
    });
    let key =
        |time, opacity| Keyframe { time, easing: Easing::Linear, value: KeyValue::Byte(opacity) };
    let fade = Track {
        timeline: 1,
        property: "opacity".into(),
        keyframes: vec![key(0.0, 255), key(0.5, 0)],
    };
    let root = File::new("LoginLayer").with_custom("attempts", Value::Integer(3)).with_children([
        include("ui/Banner.ccb").with_member(Target::Root, "m_banner"),
        File { tracks: vec![fade], ..member("CCMenu", "m_menu").with_children(items) },
        label("m_title", "Star Harbour", 80.0),
        label("m_status", "Ready", 70.0),
        label("m_news1", "Double rewards this week", 64.0),
        label("m_news2", "新服开放", 60.0),
        label("m_news3", "Maintenance at dawn", 56.0),
    ]);
    let halfway =
        CallbackKey { time: 0.25, name: "onHalfFaded".into(), target: Some(Target::Root) };
    let leave = Timeline { callbacks: vec![halfway], ..Timeline::new(1, "Leave", 0.5) };
    let idle = Timeline { chained: Some(0), ..Timeline::new(0, "Idle", 2.0) };
    Document { timelines: vec![idle, leave], autoplay: Some(0), ..Document::new(root) }
}

fn banner() -> Document {
    let frame = Value::SpriteFrame("".into(), "logo.png".into());
    let logo = at(File::new("CCSprite"), 90.0).with_property("displayFrame", frame);
    Document::new(File::new("CCLayerColor").with_child(logo))
}

#[test]
fn the_examples_files_are_the_ones_described_here() {
    for (name, document) in [("Login", login()), ("Banner", banner())] {
        let path = format!("{ROOT}/examples/login/assets/ui/{name}.ccbi");
        if env::var_os("PUBLISH").is_some() {
            fs::write(&path, document.write().unwrap()).unwrap();
        }
        assert_eq!(Document::read(&fs::read(path).unwrap()), Ok(document));
    }
}
