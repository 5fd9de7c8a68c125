//! Parsing and loading CocosBuilder files. The largest real file seen has 648 nodes.

use super::{A_TENTH, Row};
use crate::timing::{Outcome, compare, interleave, scaling};
use rc_core::ccb::format::{self, Document};
use rc_core::ccb::{PositionUnit, Property, Reader, ScaleUnit, Source, Value};
use rc_core::prelude::*;

const LARGEST: usize = 648;

pub fn rows() -> Vec<Row> {
    let (peer, size) = ("that tree in code, with no properties", 10 * LARGEST);
    vec![
        Row::new(format!("Load a cached file of {LARGEST} nodes"), peer, || load(LARGEST)),
        Row::new(format!("Parse {size} nodes"), A_TENTH, move || parse(size)),
        Row::new(format!("Parse and load {size} nodes"), A_TENTH, move || {
            scaling(size, first_loads)
        }),
    ]
}

fn properties(at: usize) -> Vec<Property> {
    let frame = Value::SpriteFrame("ui.plist".into(), format!("button{}.png", at % 40).into());
    vec![
        Property::new("position", Value::Position(at as f32 * 1.5, 24.0, PositionUnit::BottomLeft)),
        Property::new("anchorPoint", Value::Point(0.5, 0.5)),
        Property::new("scale", Value::ScaleLock(1.0, 1.0, ScaleUnit::Absolute)),
        Property::new("ignoreAnchorPointForPosition", Value::Check(false)),
        Property::new("displayFrame", frame),
    ]
}

/// A root, and groups of a sprite with up to seven more below it.
fn file(size: usize) -> Vec<u8> {
    let sprite =
        |at: usize| format::Node { properties: properties(at), ..format::Node::new("CCSprite") };
    let group =
        |first: usize| sprite(first).with_children((first + 1..size.min(first + 8)).map(sprite));
    Document::new(sprite(0).with_children((1..size).step_by(8).map(group)))
        .write()
        .expect("a valid file")
}

fn children_of_load(reader: &Reader) -> u64 {
    autoreleasepool(|pool| {
        reader.load::<Node>(pool, "file.ccbi").expect("a valid file").children().len() as u64
    })
}

fn load(size: usize) -> Outcome {
    let reader = Reader::new(Source::bytes([("file.ccbi", file(size))]));
    let in_code = |pool: &Pool| {
        let sprite = || ccb::Sprite::create(pool);
        let root = sprite();
        for first in (1..size).step_by(8) {
            let group = sprite();
            (first + 1..size.min(first + 8)).for_each(|_| group.add_child(sprite()));
            root.add_child(group);
        }
        root.children().len() as u64
    };
    compare(size, || children_of_load(&reader), || autoreleasepool(in_code))
}

fn parse(size: usize) -> Outcome {
    let files = [file(size), file(size / 10)];
    let [mut large, mut small] = files
        .each_ref()
        .map(|bytes| || Document::read(bytes).expect("a valid file").version.into());
    let per_kilobyte = |time: f64, at: usize| time * 1e3 / files[at].len() as f64;
    let outcome = interleave([&mut large, &mut small], |[large, small]| {
        (per_kilobyte(large, 0), per_kilobyte(small, 1))
    });
    Outcome { cost: 1e6 / outcome.cost, unit: "MB/s", ..outcome }
}

fn first_loads(size: usize) -> impl FnMut() -> u64 {
    let reader = Reader::new(Source::bytes([("file.ccbi", file(size))]));
    move || {
        reader.clear_cache();
        children_of_load(&reader)
    }
}
