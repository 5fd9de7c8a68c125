//! Stock nodes under the director: its window, and its touches.

use crate::{File, Target, at, find, item, load, reader, sized, tagged};
use rc_core::ccb::{ControlEvents, PositionUnit, SizeUnit, Value};
use rc_core::prelude::*;
use rc_core::scene::TouchPhase::{self, Began, Cancelled, Ended, Moved};
use rc_core::scene::{Director, Touch, Vec2, vec2};
use support::{log, no_leaks, note};

const WINDOW: Vec2 = vec2(480.0, 320.0);
/// The middles of the first and the second item, or of a button, and a point that is on nothing.
const FIRST: Vec2 = vec2(240.0, 160.0);
const SECOND: Vec2 = vec2(340.0, 160.0);
const AWAY: Vec2 = vec2(10.0, 10.0);

/// A layer behind the buttons, which notes the touches that reach it.
#[derive(RefObject, Default)]
#[ccb(selector("onPlay:" = play))]
struct Backdrop {
    base: ccb::Layer,
}

#[methods]
impl Backdrop {
    #[rc(override)]
    fn on_touch_began(&self, _: &Touch) -> bool {
        note("backdrop");
        false
    }

    fn play(&self) {
        note("play");
    }
}

#[derive(RefObject, Default)]
struct Item {
    base: ccb::MenuItem,
}

#[methods]
impl Item {
    #[rc(override)]
    fn selected(&self) {
        super.selected();
        note(format!("+{}", self.tag()));
    }

    #[rc(override)]
    fn unselected(&self) {
        super.unselected();
        note(format!("-{}", self.tag()));
    }
}

/// Runs `test` with a director of its own.
fn with_window(test: impl FnOnce()) {
    no_leaks(|| {
        Director::shared().set_window_size(WINDOW);
        test();
        Director::purge_shared();
    });
}

fn show(scene: &Node) {
    Director::shared().replace_scene(scene);
    Director::shared().tick(0.0);
}

/// Runs `test` on a scene that is a backdrop with the one child that `make` gives.
fn with_child<T: Inherits<Node>>(make: fn() -> Retained<T>, test: impl FnOnce(Retained<T>)) {
    with_window(|| {
        let (scene, child) = (Retained::<Backdrop>::default(), make());
        scene.set_touch_enabled(true);
        scene.add_child(&child.clone().upcast::<Node>());
        show(&scene);
        test(child);
    });
}

/// Sends the touches of one finger, and returns what was noted.
fn finger(finger: u8, touches: &[(TouchPhase, Vec2)]) -> String {
    for &(phase, point) in touches {
        Director::shared().touch(phase, finger.into(), point);
    }
    log()
}

fn tap(point: Vec2) -> String {
    finger(0, &[(Began, point), (Ended, point)])
}

fn menu() -> Retained<ccb::Menu> {
    let menu = Retained::<ccb::Menu>::default();
    for (tag, x) in [(1, 0.0), (2, 100.0)] {
        let item = Retained::<Item>::default();
        item.set_content_size(vec2(40.0, 20.0));
        item.set_position_x(x);
        item.set_callback(
            menu.callback(|_, item: &ccb::MenuItem| note(format!("!{}", item.tag()))),
        );
        menu.add_child_with_z_and_tag(&item, 0, tag);
    }
    menu
}

fn item_of(menu: &ccb::Menu, tag: i32) -> Retained<ccb::MenuItem> {
    menu.child_by_tag(tag).unwrap()
}

#[test]
fn nodes_that_are_made_in_code_take_the_windows_size_and_centre() {
    with_window(|| {
        let (menu, view) = (ccb::Menu::default(), Retained::<ccb::ScrollView>::default());
        let sizes = [
            ccb::Layer::default().content_size(),
            ccb::LayerColor::default().content_size(),
            menu.content_size(),
            view.container().unwrap().content_size(),
        ];
        assert_eq!((sizes, menu.position()), ([WINDOW; 4], WINDOW / 2.0));
    });
}

#[test]
fn a_reader_takes_the_windows_size_unless_it_is_given_another() {
    with_window(|| {
        let child = at(tagged(File::new("CCNode"), 2), 50.0, 50.0, PositionUnit::Percent);
        let root = File::new("CCLayer").with_children([tagged(File::new("CCMenu"), 1), child]);
        let mut reader = reader([("A.ccbi", root)]);
        let centres = |root: Retained<Node>| [1, 2].map(|tag| find(&root, tag).position());
        assert_eq!(centres(load(&reader)), [WINDOW / 2.0; 2]);
        assert_eq!(centres(load(reader.set_root_size((10.0, 20.0)))), [vec2(5.0, 10.0); 2]);
    });
}

#[test]
fn a_loaded_layer_and_its_menu_get_touches() {
    with_window(|| {
        let item = sized(item(Target::Root, "onPlay:"), 40.0, 20.0, SizeUnit::Absolute);
        let root = File::new("Backdrop")
            .with_property("touchEnabled", Value::Check(true))
            .with_child(File::new("CCMenu").with_child(item));
        show(&load::<Node>(reader([("A.ccbi", root)]).register::<Backdrop>("Backdrop")));
        assert_eq!([tap(FIRST), tap(AWAY)], ["play", "backdrop"]);
    });
}

#[test]
fn a_menu_selects_the_item_under_the_finger_and_activates_the_last() {
    with_child(menu, |menu| {
        assert_eq!(
            (
                finger(0, &[(Began, FIRST), (Moved, FIRST + 1.0)]).as_str(),
                item_of(&menu, 1).is_selected()
            ),
            ("+1", true)
        );
        assert_eq!(finger(0, &[(Moved, AWAY), (Moved, SECOND), (Ended, SECOND)]), "-1 +2 -2 !2");
        assert_eq!(finger(0, &[(Began, FIRST), (Moved, AWAY), (Ended, AWAY)]), "+1 -1");
        assert_eq!(finger(0, &[(Began, FIRST), (Cancelled, FIRST)]), "+1 -1");
        assert_eq!(finger(0, &[(Began, AWAY), (Moved, FIRST), (Ended, FIRST)]), "backdrop");
    });
}

#[test]
fn a_menu_hits_the_topmost_item_as_it_is_drawn() {
    with_child(menu, |menu| {
        let corner = FIRST + vec2(0.0, 18.0);
        assert_eq!(tap(corner), "backdrop");
        item_of(&menu, 1).set_rotation(90.0);
        assert_eq!(tap(corner), "+1 -1 !1");
        item_of(&menu, 2).set_position(Vec2::ZERO);
        assert_eq!(tap(FIRST), "+2 -2 !2");
    });
}

#[test]
fn a_menu_takes_no_touch_on_what_is_hidden_or_disabled() {
    let switches: [fn(&ccb::Menu, bool); 5] = [
        |menu, on| item_of(menu, 1).set_visible(on),
        |menu, on| item_of(menu, 1).set_enabled(on),
        |menu, on| menu.set_visible(on),
        |menu, on| menu.set_enabled(on),
        |menu, on| menu.parent().unwrap().set_visible(on),
    ];
    with_child(menu, |menu| {
        for switch in switches {
            switch(&menu, false);
            assert_eq!(tap(FIRST), "backdrop");
            switch(&menu, true);
            assert_eq!(tap(FIRST), "+1 -1 !1");
        }
    });
}

#[test]
fn a_menu_follows_one_finger_at_a_time() {
    with_child(menu, |_| {
        assert_eq!(finger(0, &[(Began, FIRST)]), "+1");
        assert_eq!(finger(1, &[(Began, SECOND), (Ended, SECOND)]), "backdrop");
        assert_eq!(finger(0, &[(Ended, FIRST)]), "-1 !1");
    });
}

#[test]
fn an_item_that_is_removed_or_disabled_under_the_finger_is_not_activated() {
    with_child(menu, |menu| {
        let items = [1, 2].map(|tag| item_of(&menu, tag));
        finger(0, &[(Began, FIRST)]);
        items[0].remove_from_parent();
        assert_eq!(finger(0, &[(Ended, FIRST), (Began, SECOND)]), "-1 +2");
        items[1].set_enabled(false);
        assert_eq!(finger(0, &[(Ended, SECOND)]), "-2");
    });
}

#[test]
fn a_menu_that_leaves_the_stage_lets_go_and_works_when_it_is_back() {
    with_child(menu, |menu| {
        let scene = menu.parent().unwrap();
        finger(0, &[(Began, FIRST)]);
        menu.remove_from_parent();
        scene.add_child(&menu);
        assert_eq!(finger(0, &[(Ended, FIRST)]), "-1");
        assert_eq!(tap(SECOND), "+2 -2 !2");
    });
}

#[test]
fn an_items_handler_may_free_the_menu() {
    with_child(menu, |menu| {
        item_of(&menu, 1).set_callback(menu.callback(|menu, _| _ = menu.remove_from_parent()));
        let weak = menu.weak();
        drop(menu);
        assert_eq!((tap(FIRST).as_str(), weak.is_alive()), ("+1 -1", false));
        assert_eq!(tap(FIRST), "backdrop");
    });
}

fn button() -> Retained<ccb::ControlButton> {
    let button = Retained::<ccb::ControlButton>::default();
    button.set_content_size(vec2(40.0, 20.0));
    button.set_position(FIRST);
    for (name, event) in ControlEvents::all().iter_names() {
        button.add_callback(event, button.callback(move |_, _| note(&name["TOUCH_".len()..])));
    }
    button
}

#[test]
fn a_button_sends_an_event_for_each_move_of_the_finger() {
    with_child(button, |button| {
        assert_eq!(
            (finger(0, &[(Began, FIRST), (Moved, FIRST + 1.0)]).as_str(), button.is_highlighted()),
            ("DOWN DRAG_INSIDE", true)
        );
        assert_eq!(
            (finger(0, &[(Moved, SECOND), (Moved, AWAY)]).as_str(), button.is_highlighted()),
            ("DRAG_EXIT DRAG_OUTSIDE", false)
        );
        assert_eq!(finger(0, &[(Moved, FIRST), (Ended, FIRST)]), "DRAG_ENTER UP_INSIDE");
        assert_eq!(finger(0, &[(Began, FIRST), (Ended, AWAY)]), "DOWN UP_OUTSIDE");
        assert_eq!(finger(0, &[(Began, FIRST), (Cancelled, FIRST)]), "DOWN CANCEL");
        assert_eq!((tap(AWAY).as_str(), button.is_highlighted()), ("backdrop", false));
    });
}

#[test]
fn a_button_takes_no_touch_while_it_is_hidden_or_disabled() {
    let switches: [fn(&ccb::ControlButton, bool); 3] = [
        |button, on| button.set_visible(on),
        |button, on| button.set_enabled(on),
        |button, on| button.parent().unwrap().set_visible(on),
    ];
    with_child(button, |button| {
        for switch in switches {
            switch(&button, false);
            assert_eq!(tap(FIRST), "backdrop");
            switch(&button, true);
            assert_eq!(tap(FIRST), "DOWN UP_INSIDE");
        }
    });
}

#[test]
fn a_button_takes_a_second_finger_and_stops_following_once_either_is_lifted() {
    with_child(button, |_| {
        assert_eq!(finger(0, &[(Began, FIRST)]), "DOWN");
        assert_eq!(finger(1, &[(Began, FIRST), (Ended, FIRST)]), "DOWN UP_INSIDE");
        assert_eq!(finger(0, &[(Moved, AWAY), (Ended, AWAY)]), "UP_OUTSIDE");
    });
}

#[test]
fn a_button_zooms_while_it_is_pressed_unless_told_not_to() {
    with_child(button, |button| {
        let scale_after = |phase| {
            finger(0, &[(phase, FIRST)]);
            Director::shared().tick(0.1);
            button.scale().x
        };
        assert_eq!([Began, Ended].map(scale_after), [1.1, 1.0]);
        button.set_zooms_on_touch_down(false);
        assert_eq!([Began, Ended].map(scale_after), [1.0, 1.0]);
    });
}

#[test]
fn a_buttons_handler_may_free_it_as_the_finger_comes_down() {
    with_child(button, |button| {
        let remove = button.callback(|button, _| _ = button.remove_from_parent());
        button.add_callback(ControlEvents::TOUCH_DOWN, remove);
        let weak = button.weak();
        drop(button);
        assert_eq!((tap(FIRST).contains("UP"), weak.is_alive()), (false, false));
    });
}
