//! Reading, binding and playing CocosBuilder files. Each test makes its own.

mod actions;
mod animations;
mod binding;
mod engine;
mod errors;
mod example_files;
mod factories;
mod format;
mod host;
mod layout;
mod limits;
mod members;
mod overrides;
mod owners;
mod playing;
mod real_games;
mod stock;
mod sub_files;
mod touches;

use rc_core::ccb::format::{Document, Node as File, Target};
use rc_core::ccb::{
    ControlEvents, Easing, KeyValue, Keyframe, PositionUnit, Reader, SizeUnit, Source, Timeline,
    Track, Value,
};
use rc_core::prelude::*;

fn source<const N: usize>(files: [(&str, Document); N]) -> Source {
    Source::bytes(files.map(|(path, document)| (path, document.write().unwrap())))
}

/// A reader of files that have no timelines.
fn reader<const N: usize>(files: [(&str, File); N]) -> Reader {
    Reader::new(source(files.map(|(path, root)| (path, Document::new(root)))))
}

/// Loads `A.ccbi`.
#[track_caller]
fn load<T: RefObject>(reader: &Reader) -> Retained<T> {
    autoreleasepool(|pool| reader.load(pool, "A.ccbi").map(T::retain)).unwrap()
}

/// The stock node with this tag, at any depth.
#[track_caller]
fn find(root: &Node, tag: i32) -> Retained<ccb::StockNode> {
    root.descendants().find(|node| node.tag() == tag).unwrap().try_cast().unwrap()
}

/// A file whose timeline 0 plays on load.
fn playing_file(root: File, timelines: Vec<Timeline>) -> Document {
    Document { timelines, autoplay: Some(0), ..Document::new(root) }
}

fn looping(timeline: Timeline) -> Timeline {
    Timeline { chained: Some(timeline.id), ..timeline }
}

/// Adds a track of linear keyframes.
fn animated(mut node: File, timeline: u32, property: &str, keys: &[(f32, KeyValue)]) -> File {
    let key = |(time, value)| Keyframe { time, easing: Easing::Linear, value };
    let keyframes = keys.iter().cloned().map(key).collect();
    node.tracks.push(Track { timeline, property: property.into(), keyframes });
    node
}

/// Turns by 100 degrees a second in timeline 0, for ten seconds.
fn spinning(node: File) -> File {
    animated(node, 0, "rotation", &[(0.0, KeyValue::Degrees(0.0)), (10.0, KeyValue::Degrees(1e3))])
}

fn at(node: File, x: f32, y: f32, unit: PositionUnit) -> File {
    node.with_property("position", Value::Position(x, y, unit))
}

fn sized(node: File, width: f32, height: f32, unit: SizeUnit) -> File {
    node.with_property("contentSize", Value::Size(width, height, unit))
}

fn member(class: &str, name: &str) -> File {
    File::new(class).with_member(Target::Root, name)
}

fn item(target: Target, selector: &str) -> File {
    File::new("CCMenuItemImage").with_property("block", Value::Block(selector.into(), Some(target)))
}

fn button(selector: &str, events: ControlEvents) -> File {
    let control = Value::BlockControl(selector.into(), Some(Target::Root), events);
    File::new("CCControlButton").with_property("ccControl", control)
}

fn include(path: &str) -> File {
    File::new("CCBFile").with_property("ccbFile", Value::CcbFile(path.into()))
}

fn tagged(node: File, tag: i32) -> File {
    node.with_property("tag", Value::Integer(tag))
}
