//! Units, which the reader turns into points.

use crate::{File, animated, at, find, include, load, playing_file, reader, sized, source, tagged};
use rc_core::ccb::PositionUnit::{self, BottomLeft, BottomRight, TopLeft, TopRight};
use rc_core::ccb::{KeyValue, Reader, ScaleUnit, SizeUnit, StockNode, Timeline, Value};
use rc_core::prelude::*;
use rc_core::scene::vec2;
use support::assert_mentions;

fn node(tag: i32) -> File {
    tagged(File::new("CCNode"), tag)
}

fn centred(node: File) -> File {
    at(node, 50.0, 50.0, PositionUnit::Percent)
}

fn error_of(reader: &Reader) -> ccb::Error {
    with_pool(|pool| reader.load::<Node>(pool, "A.ccbi").unwrap_err())
}

/// Loads `child` into a root that fills a window of 205 by 100, at a resolution scale of 2.
fn in_window(child: File) -> Retained<Node> {
    let root = sized(File::new("CCNode"), 100.0, 100.0, SizeUnit::Percent).with_child(child);
    let mut reader = reader([("A.ccbi", root)]);
    reader.set_root_size((205.0, 100.0)).set_resolution_scale(2.0);
    load(&reader)
}

#[test]
fn every_unit_becomes_points() {
    let positions = [
        (BottomLeft, vec2(10.0, 20.0)),
        (TopLeft, vec2(10.0, 80.0)),
        (TopRight, vec2(195.0, 80.0)),
        (BottomRight, vec2(195.0, 20.0)),
        (PositionUnit::Percent, vec2(20.0, 20.0)),
        (PositionUnit::MultiplyResolution, vec2(20.0, 40.0)),
    ];
    for (unit, points) in positions {
        assert_eq!(find(&in_window(at(node(1), 10.0, 20.0, unit)), 1).position(), points);
    }
    let sizes = [
        (SizeUnit::Absolute, vec2(10.0, 20.5)),
        (SizeUnit::Percent, vec2(20.0, 20.0)),
        (SizeUnit::RelativeContainer, vec2(195.0, 79.5)),
        (SizeUnit::HorizontalPercent, vec2(20.0, 20.5)),
        (SizeUnit::VerticalPercent, vec2(10.0, 20.0)),
        (SizeUnit::MultiplyResolution, vec2(20.0, 41.0)),
    ];
    for (unit, points) in sizes {
        assert_eq!(find(&in_window(sized(node(1), 10.0, 20.5, unit)), 1).content_size(), points);
    }
    let scaled = node(1)
        .with_property("scale", Value::ScaleLock(1.0, 3.0, ScaleUnit::MultiplyResolution))
        .with_property("fontSize", Value::FloatScale(12.0, ScaleUnit::MultiplyResolution));
    let scaled = find(&in_window(scaled), 1);
    assert_eq!((scaled.scale(), scaled.property("fontSize")), (vec2(2.0, 6.0), Some(24.0)));
}

#[test]
fn a_parent_with_no_content_size_has_the_one_that_the_engine_gives_it() {
    let preferred = Value::Size(60.0, 20.0, SizeUnit::Absolute);
    let parents = [
        (File::new("CCNode"), vec2(0.0, 0.0)),
        (File::new("CCMenu"), vec2(102.0, 50.0)),
        (File::new("CCScale9Sprite").with_property("preferedSize", preferred), vec2(30.0, 10.0)),
    ];
    for (parent, centre) in parents {
        assert_eq!(find(&in_window(parent.with_child(centred(node(1)))), 1).position(), centre);
    }
    assert_eq!(
        find(&in_window(tagged(File::new("CCLayer"), 1)), 1).content_size(),
        vec2(205.0, 100.0)
    );
}

#[test]
fn a_sprite_is_measured_by_the_caller_or_sized_by_its_init() {
    let mut reader = reader([("A.ccbi", File::new("CCSprite").with_child(centred(node(1))))]);
    assert_mentions(error_of(&reader), &["A.ccbi", "`CCNode`", "`CCSprite`", "measure_with"]);
    reader.register_with("CCSprite", |pool| {
        let sprite = ccb::Sprite::create(pool);
        sprite.set_content_size(vec2(8.0, 4.0));
        sprite
    });
    assert_eq!(find(&load::<Node>(&reader), 1).position(), vec2(4.0, 2.0));
    reader.measure_with(|node| node.is::<ccb::Sprite>().then_some((64.0, 32.0)));
    assert_eq!(find(&load::<Node>(&reader), 1).position(), vec2(32.0, 16.0));
}

#[test]
fn each_load_may_have_another_size_and_none_is_guessed() {
    let mut reader = reader([("A.ccbi", centred(File::new("CCNode")))]);
    assert_mentions(error_of(&reader), &["A.ccbi", "set_root_size"]);

    reader.set_root_size((480.0, 320.0));
    with_pool(|pool| {
        let small: &StockNode = reader.load_within(pool, "A.ccbi", None, (10.0, 20.0)).unwrap();
        assert_eq!(
            (small.position(), load::<StockNode>(&reader).position()),
            (vec2(5.0, 10.0), vec2(240.0, 160.0))
        );
    });
}

#[test]
fn a_missing_size_fails_only_a_load_that_needs_it() {
    let in_points = at(node(1), 1.0, 2.0, BottomLeft);
    for (parent, call) in [
        ("CCLayer", "set_root_size"),
        ("CCScrollView", "set_root_size"),
        ("CCMenuItemImage", "measure_with"),
    ] {
        _ = load::<Node>(&reader([("A.ccbi", File::new(parent).with_child(in_points.clone()))]));
        let reader = reader([("A.ccbi", File::new(parent).with_child(centred(node(1))))]);
        assert_mentions(error_of(&reader), &[call]);
    }
}

#[test]
fn a_guess_is_used_only_where_no_size_is_given() {
    let sprite = centred(tagged(File::new("CCSprite"), 1)).with_child(centred(node(2)));
    let mut reader = reader([("A.ccbi", File::new("CCLayer").with_child(sprite))]);
    let positions = |reader: &Reader| [1, 2].map(|tag| find(&load::<Node>(reader), tag).position());
    assert_eq!(
        positions(reader.guess_missing_sizes((10.0, 20.0))),
        [vec2(5.0, 10.0), vec2(0.0, 0.0)]
    );
    reader.set_root_size((40.0, 60.0)).guess_missing_sizes((10.0, 20.0));
    reader.measure_with(|node| node.is::<ccb::Sprite>().then_some(vec2(4.0, 6.0)));
    assert_eq!(positions(&reader), [vec2(20.0, 30.0), vec2(2.0, 3.0)]);
}

#[test]
fn a_sub_file_is_laid_out_in_the_parent_of_the_node_that_names_it() {
    let view = sized(File::new("CCScrollView"), 10.0, 10.0, SizeUnit::Absolute)
        .with_property("container", Value::CcbFile("B.ccb".into()));
    let outer = sized(File::new("CCNode"), 400.0, 200.0, SizeUnit::Absolute)
        .with_children([centred(tagged(include("B.ccb"), 1)), view]);
    let inner = sized(node(2), 50.0, 50.0, SizeUnit::Percent).with_child(centred(node(3)));
    let root: Retained<Node> = load(&reader([("A.ccbi", outer), ("B.ccbi", inner)]));
    assert_eq!(
        (find(&root, 1).position(), find(&root, 1).content_size()),
        (vec2(200.0, 100.0), vec2(200.0, 100.0))
    );
    assert_eq!(
        (find(&root, 2).content_size(), find(&root, 3).position()),
        (vec2(200.0, 100.0), vec2(100.0, 50.0))
    );
}

#[test]
fn keyframes_have_the_unit_of_their_property() {
    let keys = [(0.0, KeyValue::Position(0.0, 0.0)), (1.0, KeyValue::Position(40.0, 20.0))];
    let child = animated(at(node(1), 0.0, 0.0, TopRight), 0, "position", &keys)
        .with_property("scale", Value::ScaleLock(1.0, 1.0, ScaleUnit::MultiplyResolution));
    let child = animated(child, 0, "scale", &[(0.0, KeyValue::ScaleLock(3.0, 4.0))]);
    let file =
        playing_file(File::new("CCLayer").with_child(child), vec![Timeline::new(0, "T", 1.0)]);
    let mut reader = Reader::new(source([("A.ccbi", file)]));
    reader.set_root_size((200.0, 100.0)).set_resolution_scale(2.0);
    let root: Retained<StockNode> = load(&reader);
    root.animations().tick(0.5);
    assert_eq!(
        (find(&root, 1).position(), find(&root, 1).scale()),
        (vec2(180.0, 90.0), vec2(6.0, 8.0))
    );
}
