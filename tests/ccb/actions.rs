//! Timelines among the scene's actions, and `animate`.

use crate::{File, find, include, load, looping, playing_file, source, spinning, tagged};
use rc_core::ccb::{Reader, StockNode, Timeline};
use rc_core::prelude::*;
use rc_core::scene::action::move_by;
use rc_core::scene::vec2;
use support::{assert_mentions, log, no_leaks, note, panic_of};

/// A running root and its two children, all of which spin for the ten seconds of `Spin`. A third
/// child, with tag 3, has no keyframes.
fn spinners() -> [Retained<StockNode>; 3] {
    let child = |tag| tagged(File::new("CCSprite"), tag);
    let children = [spinning(child(1)), spinning(child(2)), child(3)];
    let root = spinning(File::new("CCNode")).with_children(children);
    let file = playing_file(root, vec![Timeline::new(0, "Spin", 10.0)]);
    let root: Retained<StockNode> = load(&Reader::new(source([("A.ccbi", file)])));
    root.animations().on_completed(root.callback(|_, name: &str| note(name)));
    root.enter();
    [root.clone(), find(&root, 1), find(&root, 2)]
}

fn angles_after(dt: f32, nodes: &[Retained<StockNode>; 3]) -> [f32; 3] {
    nodes[0].tick(dt);
    nodes.each_ref().map(|node| node.rotation().round())
}

#[test]
fn an_update_sees_this_frames_value_and_has_the_last_word() {
    let nodes = spinners();
    nodes[1].schedule_update(|node: &StockNode, _| {
        note(node.rotation().to_string());
        node.set_rotation(-1.0);
    });
    assert_eq!((angles_after(0.5, &nodes)[1], log().as_str()), (-1.0, "50"));
}

#[test]
fn stopping_a_nodes_actions_stops_its_keyframes_until_the_next_run() {
    no_leaks(|| {
        let nodes = spinners();
        nodes[0].tick(1.0);
        nodes[1].stop_all_actions();
        assert_eq!((angles_after(9.0, &nodes), log().as_str()), ([1e3, 100.0, 1e3], "Spin"));
        nodes[0].animations().run("Spin").unwrap();
        assert_eq!(angles_after(2.0, &nodes), [200.0; 3]);
    });
}

#[test]
fn stopping_the_roots_actions_loses_the_completion_and_the_others_play_on() {
    no_leaks(|| {
        let nodes = spinners();
        nodes[0].tick(1.0);
        nodes[0].stop_all_actions();
        assert_eq!(angles_after(1.0, &nodes), [100.0, 200.0, 200.0]);
        assert_eq!((angles_after(20.0, &nodes), log().as_str()), ([100.0, 1e3, 1e3], ""));
        assert_eq!((nodes[0].animations().running(), nodes[1].running_action_count()), (None, 0));
    });
}

#[test]
fn a_paused_node_goes_on_from_where_it_was_and_finishes_late() {
    let nodes = spinners();
    nodes[1].pause();
    assert_eq!(angles_after(2.0, &nodes), [200.0, 0.0, 200.0]);
    nodes[1].resume();
    assert_eq!((angles_after(8.0, &nodes), log().as_str()), ([1e3, 800.0, 1e3], "Spin"));
    nodes[1].pause();
    assert_eq!(angles_after(1.0, &nodes), [1e3, 800.0, 1e3]);
    nodes[1].resume();
    assert_eq!(angles_after(1.0, &nodes), [1e3, 900.0, 1e3]);
    assert_eq!((angles_after(5.0, &nodes), nodes[1].running_action_count()), ([1e3; 3], 0));
}

#[test]
fn pausing_the_root_holds_its_keyframes_and_the_completion_and_no_others() {
    let nodes = spinners();
    nodes[0].pause();
    assert_eq!(angles_after(2.0, &nodes), [0.0, 200.0, 200.0]);
    nodes[0].resume();
    assert_eq!((angles_after(8.0, &nodes), log().as_str()), ([800.0, 1e3, 1e3], ""));
    assert_eq!((angles_after(2.0, &nodes), log().as_str()), ([1e3; 3], "Spin"));
}

#[test]
fn stopping_the_timeline_stops_every_node_and_leaves_other_actions() {
    let nodes = spinners();
    nodes[1].run_action(move_by(1.0, vec2(5.0, 0.0)));
    nodes[0].animations().stop();
    assert_eq!((angles_after(1.0, &nodes), nodes[1].position().x), ([0.0; 3], 5.0));
}

#[test]
fn running_a_timeline_stops_the_actions_of_the_root_and_the_animated_nodes() {
    let nodes = spinners();
    let moved = [nodes[0].clone(), nodes[1].clone(), find(&nodes[0], 3)];
    moved.iter().for_each(|node| _ = node.run_action(move_by(1.0, vec2(5.0, 0.0))));
    nodes[0].animations().run("Spin").unwrap();
    assert_eq!(angles_after(1.0, &nodes), [100.0; 3]);
    assert_eq!(moved.map(|node| node.position().x), [0.0, 0.0, 5.0]);
}

#[test]
fn a_loop_that_stops_an_action_keeps_its_time() {
    let file =
        playing_file(spinning(File::new("CCNode")), vec![looping(Timeline::new(0, "L", 1.0))]);
    let root: Retained<StockNode> = load(&Reader::new(source([("A.ccbi", file)])));
    root.enter();
    root.run_action(move_by(9.0, vec2(5.0, 0.0)));
    [1.25, 0.25].into_iter().for_each(|dt| root.tick(dt));
    assert_eq!((root.rotation(), root.running_action_count()), (50.0, 1));
}

#[test]
fn two_files_timelines_both_play_on_a_root_that_they_share() {
    let timelines = |seconds| vec![looping(Timeline::new(0, "Loop", seconds))];
    let outer = File::new("CCNode").with_child(spinning(tagged(include("B"), 1)));
    let inner = playing_file(File::new("CCNode"), timelines(1.0));
    let files = [("A.ccbi", playing_file(outer, timelines(2.0))), ("B.ccbi", inner)];
    let root: Retained<StockNode> = load(&Reader::new(source(files)));
    root.enter();
    (0..7).for_each(|_| root.tick(0.5));
    assert_eq!((find(&root, 1).rotation(), find(&root, 1).animations().time()), (150.0, 0.5));
}

#[test]
fn a_node_that_outlives_its_file_is_left_with_no_action() {
    let ([root, kept, _], scene) = (spinners(), Retained::new(Node::new()));
    kept.move_to(&scene);
    drop(root);
    assert_eq!(kept.running_action_count(), 0);
}

#[test]
fn animate_shows_each_frame_for_its_time_in_either_direction() {
    let forwards = ccb::animate(0.5, ["a", "b", "c"].map(|name| ("sheet", name)));
    for (action, expected) in [(forwards.clone(), "aabbcccc"), (forwards.reverse(), "ccbbaaaa")] {
        let sprite = Retained::<ccb::Sprite>::default();
        sprite.enter();
        sprite.run_action(action);
        let shown = (0..8).map(|frame| {
            sprite.tick(if frame == 0 { 0.125 } else { 0.25 });
            sprite.display_frame().unwrap().1
        });
        assert_eq!(
            (shown.collect::<String>().as_str(), sprite.running_action_count()),
            (expected, 0)
        );
    }
}

#[test]
fn animate_names_a_node_that_is_not_a_sprite() {
    let layer = Retained::<ccb::Layer>::default();
    layer.enter();
    layer.run_action(ccb::animate(0.5, [("", "a")]));
    assert_mentions(panic_of(|| layer.tick(0.1)), &["ccb::Sprite", "`Layer`"]);
}
