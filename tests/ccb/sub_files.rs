use crate::{
    File, KeyValue, PositionUnit, SizeUnit, Target, Timeline, animated, at, find, include, item,
    load, member, playing_file, reader, sized, source, tagged,
};
use rc_core::ccb::format::Document;
use rc_core::ccb::{Reader, ScaleUnit, Source, Value};
use rc_core::prelude::*;
use rc_core::scene::vec2;
use support::scratch::Scratch;
use support::{assert_mentions, log, no_leaks, note};

#[derive(RefObject, Default)]
#[ccb(selector("onBack:" = back))]
struct Screen {
    base: ccb::Layer,
    #[ccb(optional)]
    part: Member<Node>,
    #[ccb(property)]
    level: Cell<i32>,
}

impl Screen {
    fn back(&self) {
        note(format!("back:{}", self.level.get()));
    }
}

fn error_of(reader: &Reader, path: &str) -> String {
    autoreleasepool(|pool| reader.load::<Node>(pool, path).unwrap_err().to_string())
}

#[test]
fn a_member_on_a_file_node_binds_the_sub_files_root() {
    let placeholder = tagged(include("ui/Header.ccb"), 4)
        .with_member(Target::Root, "part")
        .with_custom("level", Value::Integer(2));
    let header = File::new("Screen")
        .with_custom("level", Value::Integer(1))
        .with_child(member("CCSprite", "part"));
    let mut reader = reader([
        ("A.ccbi", File::new("Screen").with_child(placeholder)),
        ("ui/Header.ccbi", header),
    ]);
    reader.register::<Screen>("Screen");
    no_leaks(|| {
        with_pool(|pool| {
            let header = reader
                .load::<Screen>(pool, "A.ccbi")
                .unwrap()
                .part
                .get()
                .try_cast::<Screen>()
                .unwrap();
            assert_eq!(
                (header.tag(), header.level.get(), header.part.get().class_name()),
                (4, 2, "Sprite")
            );
        })
    });
}

#[test]
fn a_selector_in_a_nested_file_reaches_the_outer_loads_owner() {
    let reader = reader([
        ("A.ccbi", File::new("CCNode").with_child(include("B.ccb"))),
        ("B.ccbi", include("C.ccb")),
        ("C.ccbi", item(Target::Owner, "onBack:")),
    ]);
    no_leaks(|| {
        with_pool(|pool| {
            let owner = Screen::create(pool);
            owner.level.set(7);
            let root: &Node = reader.load_with_owner(pool, "A.ccbi", owner).unwrap();
            root.find_child::<ccb::MenuItem>(|_| true).unwrap().activate();
            assert_eq!((log().as_str(), owner.retain_count()), ("back:7", 1));
        })
    });
}

#[test]
fn a_scroll_view_contains_its_file_and_an_empty_path_includes_nothing() {
    let view = |path: &str| {
        File::new("CCScrollView").with_property("container", Value::CcbFile(path.into()))
    };
    let root = File::new("CCNode").with_children([view("List.ccb"), view(""), include("")]);
    let reader = reader([("A.ccbi", root), ("List.ccbi", File::new("CCMenu"))]);
    no_leaks(|| {
        with_pool(|pool| {
            let children = reader.load::<Node>(pool, "A.ccbi").unwrap().children();
            let container =
                |at| children.get(at).unwrap().downcast::<ccb::ScrollView>().unwrap().container();
            assert_eq!([0, 1].map(|at| container(at).unwrap().class_name()), ["Menu", "Layer"]);
            assert_eq!(children.last().unwrap().class_name(), "StockNode");
        })
    });
}

#[test]
fn a_missing_or_circular_sub_file_gives_the_chain() {
    let reader = reader([
        ("A.ccbi", include("B.ccb")),
        ("B.ccbi", include("Gone.ccb")),
        ("X.ccbi", include("Y.ccb")),
        ("Y.ccbi", include("./X.ccb")),
    ]);
    assert_mentions(
        error_of(&reader, "A.ccbi"),
        &[r#""A.ccbi" -> "B.ccbi" -> "Gone.ccbi": cannot read"#],
    );
    assert_mentions(
        error_of(&reader, "X.ccbi"),
        &[r#""X.ccbi" -> "Y.ccbi" -> "X.ccbi": the file includes itself"#],
    );
}

#[test]
fn a_path_never_leaves_the_resource_root() {
    for path in ["../Out.ccb", "ui/../../Out.ccb", "/etc/Out.ccb", r"..\Out.ccb", r"C:\Out.ccb"] {
        let bytes = Document::new(include(path)).write().unwrap();
        let reader = Reader::new(Source::from_fn(move |asked| {
            assert_eq!(asked, "A.ccbi");
            Ok(bytes.clone())
        }));
        assert_mentions(error_of(&reader, "A.ccbi"), &["leaves the resource root"]);
    }
}

#[test]
fn files_that_multiply_each_other_are_refused_before_any_node_is_made() {
    let reader = Reader::new(Source::from_fn(|path| {
        let level: u32 = path.trim_end_matches(".ccbi").parse().unwrap();
        let children =
            (0..10).filter(|_| level < 30).map(|_| include(&format!("{}.ccb", level + 1)));
        Ok(Document::new(File::new("CCNode").with_children(children)).write().unwrap())
    }));
    assert_mentions(error_of(&reader, "0.ccbi"), &["100000 nodes"]);
}

#[test]
fn a_folder_is_read_once_until_the_cache_is_cleared() {
    let folder = Scratch::new(env!("CARGO_TARGET_TMPDIR"), "资源 folder");
    let publish =
        |class| _ = folder.write("ui/A.ccbi", Document::new(File::new(class)).write().unwrap());
    let reader = Reader::new(&folder.0);
    let class = || with_pool(|pool| reader.load::<Node>(pool, "ui/A.ccbi").unwrap().class_name());
    assert_mentions(error_of(&reader, "ui/A.ccbi"), &["ui/A.ccbi", "资源 folder"]);
    publish("CCMenu");
    assert_eq!(class(), "Menu");
    publish("CCSprite");
    assert_eq!(class(), "Menu");
    reader.clear_cache();
    assert_eq!(class(), "Sprite");
}

#[test]
fn a_root_takes_only_position_rotation_scale_and_tag_from_its_placeholder_and_is_shown() {
    let inner = sized(
        at(tagged(File::new("CCNode"), 9), 7.0, 7.0, PositionUnit::BottomLeft),
        30.0,
        40.0,
        SizeUnit::Absolute,
    )
    .with_property("rotationY", Value::Degrees(45.0))
    .with_property("scale", Value::ScaleLock(2.0, 2.0, ScaleUnit::Absolute))
    .with_property("visible", Value::Check(false));
    let full = sized(
        at(tagged(include("B.ccb"), 1), 1.0, 2.0, PositionUnit::BottomLeft),
        5.0,
        5.0,
        SizeUnit::Absolute,
    )
    .with_property("rotation", Value::Degrees(90.0))
    .with_property("anchorPoint", Value::Point(1.0, 1.0))
    .with_property("visible", Value::Check(false));
    let outer = File::new("CCNode").with_children([full, include("B.ccb")]);
    let root: Retained<Node> = load(&reader([("A.ccbi", outer), ("B.ccbi", inner)]));
    for (tag, position, rotation) in [(1, vec2(1.0, 2.0), 90.0), (-1, vec2(0.0, 0.0), 0.0)] {
        let node = find(&root, tag);
        assert_eq!(
            (node.position(), node.rotation_y(), node.scale()),
            (position, rotation, vec2(1.0, 1.0))
        );
        assert_eq!(
            (node.content_size(), node.anchor_point(), node.is_visible()),
            (vec2(30.0, 40.0), vec2(0.0, 0.0), true)
        );
    }
}

#[test]
fn a_placeholder_overrides_the_sub_files_first_frame_and_its_own_keyframes_move_the_root() {
    let timelines = || vec![Timeline::new(0, "Only", 1.0)];
    let inner =
        animated(File::new("CCNode"), 0, "position", &[(0.0, KeyValue::Position(9.0, 9.0))]);
    let placeholder = at(tagged(include("B.ccb"), 1), 1.0, 2.0, PositionUnit::BottomLeft);
    let outer = File::new("CCNode").with_child(crate::spinning(placeholder));
    let files = [
        ("A.ccbi", playing_file(outer, timelines())),
        ("B.ccbi", playing_file(inner, timelines())),
    ];
    let root: Retained<ccb::StockNode> = load(&Reader::new(source(files)));
    root.animations().tick(0.5);
    assert_eq!((find(&root, 1).position(), find(&root, 1).rotation()), (vec2(1.0, 2.0), 50.0));
}

#[test]
fn in_version_2_the_placeholder_stays_as_the_parent() {
    // A root `CCBFile` whose `ccbFile` is `B.ccb` and whose `isRelativeAnchorPoint` is false.
    let strings = b"\x14\0\x07CCBFile\0\x07ccbFile\0\x05B.ccb\0\x15isRelativeAnchorPoint";
    let node = b"\x01\x01\x06\x30\0\x02\0\x06\x28\x04\0\0\x01";
    let inner = Document::new(tagged(File::new("CCMenu"), 3)).write().unwrap();
    let files = [("A.ccbi", [b"ibcc\x06", &strings[..], node].concat()), ("B.ccbi", inner)];
    let root: Retained<ccb::StockNode> = load(&Reader::new(Source::bytes(files)));
    assert_eq!((root.class_name(), root.ignores_anchor_point()), ("StockNode", true));
    assert!(root.child_by_tag::<ccb::Menu>(3).is_some());
}

#[test]
fn a_path_may_leave_out_its_extension() {
    let reader = reader([("ui/A.ccbi", include("B")), ("B.ccbi", File::new("CCMenu"))]);
    with_pool(|pool| assert!(reader.load::<ccb::Menu>(pool, "ui/A").is_ok()));
    assert_mentions(error_of(&reader, "Gone"), &["\"Gone.ccbi\": cannot read"]);
}

#[test]
fn search_paths_are_tried_in_order_for_each_file() {
    let files = |class, main| {
        source([
            ("B.ccbi", Document::new(File::new(class))),
            (main, Document::new(include("B.ccb"))),
        ])
    };
    let reader =
        Reader::new(files("CCMenu", "Other.ccbi").or(files("CCSprite", "A.ccbi")).or("nowhere"));
    assert_eq!(load::<Node>(&reader).class_name(), "Menu");
    assert_mentions(error_of(&reader, "Gone.ccbi"), &["not among the files", "nowhere"]);
}
