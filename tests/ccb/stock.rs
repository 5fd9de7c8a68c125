//! The stock classes, used from code.

use crate::{
    File, Target, animated, at, button, item, load, playing_file, reader, sized, source, tagged,
};
use rc_core::ccb::format::Platform;
use rc_core::ccb::{
    ControlEvents, KeyValue, PositionUnit, Property, Reader, SizeUnit, StockNode, Timeline, Value,
};
use rc_core::prelude::*;
use rc_core::scene::{Vec2, vec2};
use support::{assert_mentions, log, no_leaks, note, panic_of};

#[test]
fn each_getter_reads_what_its_setter_wrote() {
    macro_rules! check {
        ($class:ident: $($get:ident $set:ident $value:expr),*) => {$(
            let node = ccb::$class::default();
            assert_ne!(node.$get(), $value);
            node.$set($value);
            assert_eq!(node.$get(), $value);
            let copy = ccb::$class::default();
            node.properties().into_iter().for_each(|it| copy.set_property(&it.name, it.value));
            assert_eq!(copy.$get(), $value);
        )*};
    }
    check!(Sprite: position set_position vec2(1.0, 2.0), content_size set_content_size vec2(3.0, 4.0),
        anchor_point set_anchor_point vec2(0.0, 1.0), scale set_scale vec2(2.0, 3.0), skew set_skew vec2(4.0, 5.0),
        rotation set_rotation 6.0, rotation_x set_rotation_x 7.0, rotation_y set_rotation_y 8.0,
        is_visible set_visible false, opacity set_opacity 9, color set_color [1, 2, 3], tag set_tag 4,
        ignores_anchor_point set_ignores_anchor_point true, flip set_flip (true, false));
    check!(LabelTtf: string set_string "a");
    check!(LabelBmFont: string set_string "a");
    check!(LayerGradient: start_color set_start_color [1; 3], end_color set_end_color [2; 3]);
    check!(MenuItem: is_enabled set_enabled false);
    check!(ControlButton: is_enabled set_enabled false, title set_title "a");

    let (label, bitmap) = (ccb::LabelTtf::default(), ccb::LabelBmFont::default());
    label.set_font_name(String::from("Arial"));
    label.set_font_size(9.0);
    label.set_display_frame("sheet", "frame");
    bitmap.set_font_file("a.fnt");
    assert_eq!((label.font_name().unwrap().as_str(), label.font_size()), ("Arial", Some(9.0)));
    assert_eq!(label.display_frame(), Some(("sheet".into(), "frame".into())));
    assert_eq!(bitmap.font_file().unwrap(), "a.fnt");
}

#[test]
fn a_value_that_the_getter_could_not_return_is_refused() {
    let label = Retained::new(ccb::LabelTtf::default());
    label.set_opacity(7);
    let refused = [
        ("visible", Value::Integer(0)),
        ("opacity", Value::Integer(256)),
        ("position", Value::Position(50.0, 50.0, PositionUnit::Percent)),
        ("string", Value::Integer(5)),
        ("tag", Value::Float(1.0)),
    ];
    for (name, value) in refused {
        assert_mentions(
            panic_of(|| label.set_property(name, value)),
            &[name, "LabelTtf", "give it"],
        );
    }
    assert_eq!(label.properties(), [Property::new("opacity", Value::Byte(7))]);

    label.set_property("rotation", Value::Integer(90));
    label.set_property("tag", Value::Integer(3));
    assert_eq!((label.rotation(), label.tag()), (90.0, 3));
}

#[test]
fn a_custom_property_with_a_stock_name_and_another_type_is_kept_apart() {
    let file = File::new("CCSprite").with_property("color", Value::Color3([1, 2, 3]));
    let sprite: Retained<StockNode> =
        load(&reader([("A.ccbi", file.with_custom("color", Value::String("red".into())))]));
    sprite.set_property("color", Value::String("blue".into()));
    assert_eq!((sprite.color(), sprite.property("color")), ([1, 2, 3], Some(String::from("blue"))));
}

#[test]
fn what_a_file_keeps_for_the_mac_is_left_out() {
    let hidden = Property::new("visible", Value::Check(false));
    let properties = vec![Property { platform: Platform::Mac, ..hidden }];
    assert!(
        load::<Node>(&reader([("A.ccbi", File { properties, ..File::new("CCNode") })]))
            .is_visible()
    );
}

#[derive(RefObject, Default)]
struct Snapping {
    base: Node,
}

#[methods]
impl Snapping {
    #[rc(override)]
    fn set_position(&self, position: Vec2) {
        super.set_position(position.round());
    }
}

#[test]
fn loads_and_timelines_call_the_setters_of_a_class_that_is_based_on_node() {
    let keys = [(0.0, KeyValue::Position(0.0, 0.0)), (1.0, KeyValue::Position(10.0, 1.0))];
    let still = at(tagged(File::new("Snapping"), 1), 1.2, 3.8, PositionUnit::BottomLeft);
    let moving = animated(tagged(File::new("Snapping"), 2), 0, "position", &keys);
    let root = File::new("CCNode").with_children([still, moving]);
    let file = playing_file(root, vec![Timeline::new(0, "Move", 1.0)]);
    let mut reader = Reader::new(source([("A.ccbi", file)]));
    let root: Retained<StockNode> = load(reader.register::<Snapping>("Snapping"));
    root.animations().tick(0.33);
    let positions = [1, 2].map(|tag| root.child_by_tag::<Snapping>(tag).unwrap().position());
    assert_eq!((positions, reader.ignored()), ([vec2(1.0, 4.0), vec2(3.0, 0.0)], vec![]));
}

#[test]
fn a_property_is_the_present_value_and_not_the_files() {
    let file = at(File::new("CCSprite"), 1.0, 2.0, PositionUnit::BottomLeft);
    let sprite: Retained<StockNode> = load(&reader([("A.ccbi", file)]));
    sprite.set_position(vec2(3.0, 4.0));
    let position = Property::new("position", Value::Position(3.0, 4.0, PositionUnit::BottomLeft));
    assert_eq!(sprite.property("position"), Some(vec2(3.0, 4.0)));
    assert_eq!(sprite.properties(), [position]);
}

#[test]
fn a_copy_has_the_properties_and_changes_alone() {
    let original: Retained<ccb::MenuItem> = Retained::default();
    original.set_enabled(true);
    original.set_opacity(9);
    original.set_callback(original.callback(|_, _| note("pressed")));
    let copy = Retained::new(ccb::MenuItem::clone(&original));
    assert_eq!((copy.opacity(), copy.activate()), (9, false));
    copy.set_enabled(false);
    assert_eq!((original.activate(), log().as_str()), (true, "pressed"));
}

#[test]
fn an_animation_manager_may_be_a_base() {
    #[derive(RefObject, Clone, Debug, Default)]
    struct Director {
        base: ccb::AnimationManager,
    }
    let copy = Retained::new(Director::default().clone());
    copy.tick(1.0);
    assert_eq!((copy.speed(), copy.run("Any").is_err()), (1.0, true));
}

#[derive(RefObject, Default)]
#[ccb(selector("onTap:" = tap))]
struct Screen {
    base: ccb::Layer,
}

impl Screen {
    fn tap(&self) {
        note("file");
    }
}

fn screen(child: File) -> Retained<Screen> {
    load(
        reader([("A.ccbi", File::new("Screen").with_child(tagged(child, 1)))])
            .register::<Screen>("Screen"),
    )
}

#[test]
fn a_menu_items_callback_replaces_its_handler_and_may_remove_the_item() {
    no_leaks(|| {
        let screen = screen(item(Target::Root, "onTap:"));
        let item = screen.child_by_tag::<ccb::MenuItem>(1).unwrap();
        item.set_callback(screen.callback(|screen, item: &ccb::MenuItem| {
            item.remove_from_parent();
            item.set_callback(screen.callback(|_, _| note("second")));
            note("first");
        }));
        assert!(item.activate() && item.activate());
        assert_eq!((log().as_str(), screen.retain_count()), ("first second", 1));
        drop(screen);
        assert!(!item.activate());
    });
}

#[test]
fn a_controls_callbacks_join_its_handlers_for_each_event() {
    let (down, up) = (ControlEvents::TOUCH_DOWN, ControlEvents::TOUCH_UP_INSIDE);
    no_leaks(|| {
        let screen = screen(button("onTap:", down | up));
        let control = screen.child_by_tag::<ccb::Control>(1).unwrap();
        control.add_callback(up, screen.callback(|_, _| note("code")));
        control.send(down | up);
        assert_eq!(log(), "file file code");
        control.remove_callbacks(up);
        control.activate();
        assert_eq!(log(), "file");
    });
}

#[test]
fn a_scroll_view_has_its_files_scale_and_the_engines_two_sizes() {
    let view = sized(File::new("CCScrollView"), 10.0, 20.0, SizeUnit::Absolute)
        .with_property("scale", Value::Float(0.5))
        .with_property("container", Value::CcbFile("B.ccb".into()));
    let content = sized(File::new("CCLayer"), 10.0, 900.0, SizeUnit::Absolute);
    let view: Retained<ccb::ScrollView> = load(&reader([("A.ccbi", view), ("B.ccbi", content)]));
    assert_eq!(
        (view.scale(), view.view_size(), view.content_size()),
        (vec2(0.5, 0.5), vec2(10.0, 20.0), vec2(10.0, 900.0))
    );
    view.set_content_offset(vec2(0.0, -5.0));
    let container = view.container().unwrap().try_cast::<StockNode>().unwrap();
    assert_eq!((container.position(), container.anchor_point()), (vec2(0.0, -5.0), vec2(0.0, 0.0)));
}

#[test]
fn a_child_that_reaches_a_scroll_view_as_a_node_enters_once() {
    #[derive(RefObject, Default)]
    struct Row {
        base: Node,
        entries: Cell<u32>,
    }

    impl NodeEvents for Row {
        fn on_enter(&self) {
            self.entries.update(|entries| entries + 1);
        }
    }

    for view in [ccb::ScrollView::default(), ccb::ScrollView::default().clone()] {
        let (view, row) = (Retained::new(view), Retained::new(Row::default()));
        view.enter();
        Node::add_child(&view, &row);
        assert_eq!((row.entries.get(), row.parent()), (1, view.container()));
    }
}

#[test]
fn a_scroll_views_children_go_to_its_container_however_they_are_added() {
    no_leaks(|| {
        let view = Retained::new(ccb::ScrollView::default());
        view.enter();
        let rows: [Retained<ccb::Sprite>; 2] = Default::default();
        Node::add_child(&view, &rows[0]);
        view.add_child(&rows[1]);
        assert_eq!(view.children().len(), 1);
        for row in rows {
            assert_eq!(
                (row.parent(), row.anchor_point(), row.is_running()),
                (view.container(), vec2(0.0, 0.0), true)
            );
        }
    });
}

#[test]
fn what_was_added_to_a_scroll_view_is_found_and_removed_through_it() {
    let view = Retained::new(ccb::ScrollView::default());
    let rows: [Retained<Node>; 3] = Default::default();
    rows.iter().zip(1..).for_each(|(row, tag)| view.add_child_with_z_and_tag(row, 0, tag));
    let (container, node) = (view.container().unwrap(), &**view as &Node);
    assert_eq!(node.child_by_tag(2), Some(rows[1].clone()));
    view.remove_child(&rows[0]);
    node.remove_child_by_tag(2);
    assert_eq!(container.children().len(), 1);
    view.remove_all_children();
    assert_eq!((container.children().len(), view.container()), (0, Some(container)));
}

#[test]
fn a_handler_that_takes_a_node_or_an_object_fits_any_sender() {
    #[derive(RefObject, Default)]
    #[ccb(selector("node" = takes_node, "object" = takes_object))]
    struct Panel {
        base: ccb::Layer,
    }

    impl Panel {
        fn takes_node(&self, sender: &Node) {
            note(sender.class_name());
        }

        fn takes_object(&self, sender: &Object) {
            note(sender.class_name());
        }
    }

    let up = ControlEvents::TOUCH_UP_INSIDE;
    let senders = ["node", "object"].map(|name| [item(Target::Root, name), button(name, up)]);
    let file = File::new("Panel").with_children(senders.concat());
    let panel: Retained<Panel> = load(reader([("A.ccbi", file)]).register::<Panel>("Panel"));
    panel.children().for_each(|sender| {
        sender.downcast().map(ccb::MenuItem::activate);
        sender.downcast().map(ccb::Control::activate);
    });
    assert_eq!(log(), "MenuItemImage ControlButton MenuItemImage ControlButton");

    let (item, control) =
        (Retained::<ccb::MenuItem>::default(), Retained::<ccb::Control>::default());
    item.set_callback(panel.method_callback(Panel::takes_node));
    control.add_callback(up, panel.method_callback(Panel::takes_object));
    assert_eq!(
        (item.activate(), control.activate(), log().as_str()),
        (true, true, "MenuItem Control")
    );
}
