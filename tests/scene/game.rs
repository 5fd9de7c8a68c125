//! Plays the game of examples/window with no window. It sees only what is drawn, and only touches.

#[path = "../../examples/window/src/game/mod.rs"]
mod star_harbour;

use rc_core::leaks::{assert_no_growth, assert_no_leaks};
use rc_core::prelude::*;
use rc_core::scene::{Director, TouchPhase, Vec2, vec2};
use star_harbour::{WINDOW, art};

const FRAME: f32 = 0.1;

fn start() {
    star_harbour::start(|label| vec2(8.0 * label.string().len() as f32, 16.0));
    wait(FRAME);
}

fn wait(seconds: f32) {
    (0..(seconds / FRAME).round() as u32).for_each(|_| Director::shared().tick(FRAME));
}

/// The centre of each shown node that `is_meant` accepts, from the bottom up.
fn find(is_meant: impl Fn(&Node) -> bool) -> Vec<Vec2> {
    let mut found = Vec::new();
    Director::shared().visit_visible(|node, shown| {
        found.extend(
            is_meant(node).then(|| shown.transform.transform_point2(node.content_size() / 2.0)),
        );
    });
    found.sort_by(|a, b| a.y.total_cmp(&b.y));
    found
}

fn find_class(name: &str) -> Vec<Vec2> {
    find(|node| node.class_name() == name)
}

fn text_of(node: &Node) -> Option<String> {
    node.downcast::<ccb::LabelTtf>().map(ccb::LabelTtf::string)
}

fn texts() -> Vec<String> {
    let mut texts = Vec::new();
    Director::shared().visit_visible(|node, _| texts.extend(text_of(node)));
    texts
}

#[track_caller]
fn assert_shows(text: &str) {
    assert!(texts().iter().any(|it| it == text), "{text:?} is not in {:?}", texts());
}

fn tap(point: Vec2) {
    Director::shared().touch(TouchPhase::Began, 1, point);
    Director::shared().touch(TouchPhase::Ended, 1, point);
}

/// Presses a button, and waits `seconds` for what it starts.
#[track_caller]
fn press(title: &str, seconds: f32) {
    assert_shows(title);
    tap(find(|node| text_of(node).as_deref() == Some(title))[0]);
    wait(seconds);
}

/// Drags the boat to stay under the lowest node of a class. If `taps_meteors`, a second finger does.
/// It stops early once the level is over.
fn chase(class: &str, taps_meteors: bool, seconds: f32) {
    let director = Director::shared();
    director.touch(TouchPhase::Began, 0, (WINDOW.x / 2.0, 10.0));
    for _ in 0..(seconds / FRAME) as u32 {
        if find_class("Level").is_empty() {
            break;
        }
        if let Some(lowest) = find_class(class).first() {
            director.touch(TouchPhase::Moved, 0, (lowest.x, 10.0));
        }
        find_class("Meteor").into_iter().filter(|it| taps_meteors && it.y < 200.0).for_each(tap);
        wait(FRAME);
    }
    director.touch(TouchPhase::Ended, 0, Vec2::ZERO);
}

#[test]
fn a_round_through_every_scene_leaves_things_as_it_found_them() {
    start();
    assert_no_growth(|| {
        press("Enter game", 1.6);
        chase("Star", true, 4.0);
        press("II", FRAME);
        press("Resume", FRAME);
        press("II", FRAME);
        press("Give up", 1.0);
        assert_shows("Game over");
        press("Sail again", 1.0);
        press("II", FRAME);
        press("Give up", 1.0);
        press("Back to port", 1.0);
        assert!(Director::shared().overlay().children().is_empty());
    });
}

#[test]
fn a_good_player_lasts_the_minute_and_the_login_scene_has_the_score() {
    start();
    press("Enter game", 1.6);
    chase("Star", true, 61.0);
    assert_shows("Safe in harbour");
    let line = texts().into_iter().find(|it| it.starts_with("Stars")).unwrap();
    let score: u32 = line.split(' ').nth(1).unwrap().parse().unwrap();
    assert!(score > 40, "{line}");
    wait(1.0);
    press("Back to port", 1.0);
    assert_shows(&format!("Best: {score}"));
}

#[test]
fn meteors_sink_the_boat_and_quitting_leaves_nothing_alive() {
    assert_no_leaks(|| {
        start();
        press("Enter game", 1.6);
        chase("Meteor", false, 40.0);
        assert_shows("Sunk!");
        wait(1.0);
        press("Back to port", 1.0);
        press("Quit", FRAME);
        assert_eq!(Director::shared().running_scene(), None);
        Director::purge_shared();
    });
}

#[test]
fn the_level_stands_still_below_the_pause_scene() {
    start();
    press("Enter game", 4.0);
    let before = (find_class("Star"), texts());
    press("II", 0.0);
    Director::shared().tick(0.0);
    wait(5.0);
    press("Resume", FRAME);
    assert!(!before.0.is_empty());
    assert_eq!((find_class("Star"), texts()), before);
}

#[test]
fn a_tap_on_a_meteor_shatters_it_and_does_not_steer() {
    start();
    press("Enter game", 1.6);
    let is_aside = |it: &Vec2| it.y < 250.0 && (it.x - WINDOW.x / 2.0).abs() > 50.0;
    let next_frame = |_| {
        wait(FRAME);
        find_class("Meteor").into_iter().find(is_aside)
    };
    let meteor = (0..200).find_map(next_frame).unwrap();
    let boat_x = || find(|node| node.is_named("boat"))[0].x;
    tap(meteor);
    assert!(!find_class("Meteor").contains(&meteor));
    wait(FRAME);
    assert_eq!(boat_x(), WINDOW.x / 2.0);
    tap(vec2(meteor.x, 10.0));
    wait(FRAME);
    assert!((boat_x() - meteor.x).abs() < 5.0);
}

#[test]
fn a_button_is_lit_while_a_finger_is_on_it() {
    start();
    let blue_buttons = || {
        let mut count = 0;
        Director::shared().visit_visible(|node, shown| {
            count +=
                art::triangle_fan(node, shown).iter().filter(|fan| fan[0].1 == art::BLUE).count();
        });
        count
    };
    assert_eq!(blue_buttons(), 5);
    Director::shared().touch(TouchPhase::Began, 0, find_class("MenuItemImage")[0]);
    assert_eq!(blue_buttons(), 4);
}
