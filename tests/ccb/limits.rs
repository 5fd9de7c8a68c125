//! Files that are inside the limits cost a bounded multiple of their size, and others are refused.

use crate::{
    File, Target, animated, find, include, load, looping, playing_file, source, spinning, tagged,
};
use rc_core::ccb::format::limits::{MAX_BYTES, MAX_PATH, MAX_PROPERTIES};
use rc_core::ccb::format::{CallbackKey, Document};
use rc_core::ccb::{KeyValue, PositionUnit, Property, Reader, Source, Timeline, Value};
use rc_core::prelude::*;
use std::alloc::{GlobalAlloc, Layout, System};
use std::ops::Range;
use std::rc::Rc;
use support::{assert_mentions, log, note, scaled};

/// The manual's bound on the memory of a load, for each byte of its files and of their text.
const MOST_FOR_A_BYTE: usize = 256;

#[derive(Clone, Copy, Default)]
struct Usage {
    calls: usize,
    bytes: isize,
    peak: isize,
}

thread_local!(static USAGE: Cell<Usage> = const { Cell::new(Usage { calls: 0, bytes: 0, peak: 0 }) });

struct Counting;

fn charge(calls: usize, change: isize) {
    // Where a thread-local is allocated on first use, that goes to `System` and not through here.
    _ = USAGE.try_with(|usage| {
        let Usage { calls: before, bytes, peak } = usage.get();
        usage.set(Usage {
            calls: before + calls,
            bytes: bytes + change,
            peak: peak.max(bytes + change),
        });
    });
}

// SAFETY: it passes every call on to `System`.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        charge(1, layout.size().cast_signed());
        // SAFETY: the caller's promise.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        charge(0, -layout.size().cast_signed());
        // SAFETY: the caller's promise.
        unsafe { System.dealloc(block, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn usage_of(body: impl FnOnce()) -> Usage {
    USAGE.set(Usage::default());
    body();
    USAGE.get()
}

fn many(node: File, count: usize) -> File {
    File::new("CCNode").with_children(vec![node; count])
}

fn with_custom(count: usize) -> File {
    File { custom: vec![Property::new("", Value::Check(true)); count], ..File::new("") }
}

fn with_tracks(count: usize) -> File {
    let key = [(0.0, KeyValue::Check(true))];
    (0..count).fold(File::new(""), |node, at| animated(node, 0, &at.to_string(), &key))
}

#[test]
fn a_node_with_too_many_properties_is_refused() {
    for node in [with_custom, with_tracks] {
        let read = |count: usize| Document::read(&Document::new(node(count)).write().unwrap());
        assert!(read(MAX_PROPERTIES).is_ok());
        assert_mentions(read(MAX_PROPERTIES + 1).unwrap_err(), &["256 properties"]);
    }
}

#[test]
fn the_limit_on_properties_counts_those_of_each_placeholder_that_a_root_replaces() {
    let half = MAX_PROPERTIES / 2;
    let with_custom = |node: File, names: Range<usize>| {
        names.fold(node, |node, name| node.with_custom(&name.to_string(), Value::Check(true)))
    };
    let with_tracks = |node: File, names: Range<usize>| {
        let key = [(0.0, KeyValue::Check(true))];
        names.fold(node, |node, name| animated(node, 0, &name.to_string(), &key))
    };
    for add in [with_custom, with_tracks] {
        let load = |total: usize| {
            let reader = crate::reader([
                ("A.ccbi", File::new("CCNode").with_child(add(include("B"), half + 1..total))),
                ("B.ccbi", add(include("C"), half..half + 1)),
                ("C.ccbi", add(File::new("CCNode"), 0..half)),
            ]);
            with_pool(|pool| reader.load::<Node>(pool, "A.ccbi").map(drop))
        };
        load(MAX_PROPERTIES).unwrap();
        assert_mentions(load(MAX_PROPERTIES + 1).unwrap_err(), &["A.ccbi", "CCBFile", "256"]);
    }
}

#[test]
fn the_densest_files_stay_under_the_bound() {
    let count = scaled(20_000);
    let flag = || Value::Check(true);
    let timelines = || vec![Timeline::new(0, "", 1.0)];
    let full = |node: File| many(node, count / MAX_PROPERTIES);
    let relative = Property::new("", Value::Position(0.0, 0.0, PositionUnit::Percent));
    let documents = [
        Document::new(many(File::new(""), count)),
        Document::new(many(File::new("").with_custom("", flag()), count)),
        Document::new(many(File::new("").with_member(Target::Root, "a"), count)),
        Document::new(many(File { properties: vec![relative], ..File::new("") }, count)),
        Document::new(full(with_custom(MAX_PROPERTIES))),
        playing_file(
            File::new("CCNode"),
            (0..count as u32).map(|id| Timeline::new(id, "", 0.0)).collect(),
        ),
        playing_file(many(animated(File::new(""), 0, "", &[]), count), timelines()),
        playing_file(full(with_tracks(MAX_PROPERTIES)), timelines()),
        playing_file(many(include("B"), count), timelines()),
    ];
    let inner = playing_file(File::new(""), timelines()).write().unwrap();
    for (at, document) in documents.into_iter().enumerate() {
        let bytes = document.write().unwrap();
        let size =
            bytes.len() + document.nodes().flat_map(|(_, it)| it.sub_files()).count() * inner.len();
        let mut reader = Reader::new(Source::bytes([("A.ccbi", bytes), ("B.ccbi", inner.clone())]));
        reader.set_root_size((1.0, 1.0));
        for is_plain in [false, true] {
            reader.use_plain_nodes(is_plain).clear_cache();
            let Usage { peak, .. } = usage_of(|| {
                autoreleasepool(|pool| {
                    _ = reader.load::<Node>(pool, "A.ccbi").map_err(|it| it.to_string())
                });
                drop(reader.ignored());
            });
            assert!(peak.cast_unsigned() < MOST_FOR_A_BYTE * size, "file {at}: {peak} for {size}");
        }
    }
}

#[test]
fn a_long_string_that_is_used_many_times_is_refused_in_little_memory() {
    let long = "A".repeat(65_535);
    let named = [File::new(&*long), File::new("CCNode").with_custom(&long, Value::Check(true))];
    for node in named {
        // Each half is under the limit.
        let files = [
            ("A.ccbi", many(include("B.ccb"), 2)),
            ("B.ccbi", many(node.clone(), 100)),
            ("C.ccbi", many(node, 200)),
        ];
        let reader = crate::reader(files);
        for path in ["A.ccbi", "C.ccbi"] {
            let refuse = |pool: &Pool| reader.load::<Node>(pool, path).unwrap_err();
            let usage =
                usage_of(|| assert_mentions(autoreleasepool(refuse), &["strings", "8 MiB"]));
            assert!(usage.peak < 1 << 20, "{}", usage.peak);
        }
    }
}

#[test]
fn a_chain_of_large_files_is_refused_as_soon_as_it_passes_the_limit() {
    let reads = Rc::new(Cell::new(0));
    let counter = reads.clone();
    let reader = Reader::new(Source::from_fn(move |_| {
        counter.update(|reads| reads + 1);
        let text = |at: usize| Value::Text(format!("{at}{}", " ".repeat(60_000)).into());
        let properties = (0..MAX_BYTES / 100_000).map(|at| Property::new("p", text(at))).collect();
        let root = File { properties, ..File::new("CCNode") };
        Ok(Document::new(root.with_child(include(&counter.get().to_string()))).write().unwrap())
    }));
    with_pool(|pool| assert_mentions(reader.load::<Node>(pool, "A.ccbi").unwrap_err(), &["2 MiB"]));
    assert_eq!(reads.get(), 2);
}

#[test]
fn an_overlong_path_is_refused() {
    let reader = crate::reader([("A.ccbi", include(&"a".repeat(MAX_PATH + 1)))]);
    with_pool(|pool| {
        assert_mentions(reader.load::<Node>(pool, "A.ccbi").unwrap_err(), &["255 bytes"])
    });
}

#[test]
fn timelines_that_take_no_time_complete_one_in_each_tick() {
    for duration in [0.0, 1e-6] {
        let pair = |id: u32| Timeline { chained: Some(id ^ 1), ..Timeline::new(id, "t", duration) };
        let file = playing_file(File::new("CCNode"), (0..100).map(pair).collect());
        let root: Retained<ccb::StockNode> = load(&Reader::new(source([("A.ccbi", file)])));
        root.animations().on_completed(root.callback(|_, name: &str| note(name)));
        root.animations().tick(0.016);
        assert_eq!(log(), "t");
    }
}

#[test]
fn a_tick_does_not_set_every_track_again_for_each_callback() {
    struct Counter(Cell<usize>);
    impl ccb::Host for Counter {
        type Node = Node;
        fn make_node(&self, _: &Pool, _: &str) -> Option<Retained<Node>> {
            Some(Retained::new(ccb::StockNode::default()).upcast())
        }
        fn set_property(&self, _: &Node, _: &str, _: &Value) {
            self.0.update(|count| count + 1);
        }
        fn add_child(&self, parent: &Node, child: &Node) {
            parent.add_child(child);
        }
        fn set_animations(&self, root: &Node, manager: &ccb::AnimationManager) {
            ccb::StockHost.set_animations(root, manager);
        }
    }
    let key = |at: u16| CallbackKey { time: f32::from(at) * 1e-5, name: "".into(), target: None };
    let timeline =
        Timeline { callbacks: (0..1000).map(key).collect(), ..Timeline::new(0, "T", 1.0) };
    let file = playing_file(many(spinning(File::new("CCNode")), 100), vec![timeline]);
    let reader = Reader::with_host(source([("A.ccbi", file)]), Counter(Cell::new(0)));
    with_pool(|pool| {
        let root: &ccb::StockNode = reader.load(pool, "A.ccbi").unwrap();
        reader.host().0.set(0);
        root.animations().tick(0.016);
        assert_eq!(reader.host().0.get(), 200);
    });
}

#[test]
fn ticks_of_a_thousand_tracks_allocate_nothing() {
    let frame = |name: &str| KeyValue::SpriteFrame("".into(), name.into());
    let node = spinning(tagged(File::new("CCSprite"), 1));
    let node = animated(node, 0, "displayFrame", &[(0.0, frame("a")), (0.5, frame("b"))]);
    let file = playing_file(many(node, 500), vec![looping(Timeline::new(0, "Loop", 1.0))]);
    let scene: Retained<Node> = load(&Reader::new(source([("A.ccbi", file)])));
    scene.enter();
    scene.tick(0.25);
    assert_eq!(usage_of(|| (0..9).for_each(|_| scene.tick(0.25))).calls, 0);
    assert_eq!(find(&scene, 1).rotation(), 50.0);
}
