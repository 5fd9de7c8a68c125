//! Touches, and changes of scene.

use super::tree::{rc_tree, tree};
use super::{Dice, Row, STEP};
use crate::peer::{RcClock, RcNode};
use crate::timing::{Outcome, compare};
use glam::{Vec2, vec2};
use rc_core::prelude::*;
use rc_core::scene::{Director, Touch, TouchPhase};
use std::rc::Rc;

const NODES: usize = 1_000;
const BUTTONS: usize = 100;
const BUTTON_SIZE: Vec2 = vec2(40.0, 20.0);

pub fn rows() -> Vec<Row> {
    let tap = format!("A tap among {NODES} nodes, of which {BUTTONS} listen");
    let change = format!("Build a scene of {NODES} nodes and change to it");
    vec![
        Row::new(tap, "a search of `Rc` nodes from front to back", taps),
        Row::new(change, "`Rc` nodes, with a walk to enter and one to exit", changes),
    ]
}

thread_local!(static TOTAL: Cell<u64> = const { Cell::new(0) });

fn count(tag: i32) {
    TOTAL.set(TOTAL.get() + tag as u64);
}

/// Neighbours overlap, so the order in which they are asked matters.
fn corner(button: usize) -> Vec2 {
    vec2((button % 10) as f32, (button / 10) as f32) * BUTTON_SIZE * 0.75
}

fn is_on_button(point: Vec2) -> bool {
    point.cmpge(Vec2::ZERO).all() && point.cmple(BUTTON_SIZE).all()
}

#[derive(RefObject, Default)]
struct Button {
    base: Node,
}

#[methods]
impl Button {
    #[rc(override)]
    fn on_touch_began(&self, touch: &Touch) -> bool {
        is_on_button(self.convert_to_node_space(touch.location()))
    }

    #[rc(override)]
    fn on_touch_ended(&self, _: &Touch) {
        count(self.tag());
    }
}

/// The peer's nodes hold whether they listen.
fn taker(node: &Rc<RcNode<bool>>, location: Vec2) -> Option<Rc<RcNode<bool>>> {
    let is_hit = || is_on_button(node.world_transform().inverse().transform_point2(location));
    let in_front = node.children().iter().rev().find_map(|child| taker(child, location));
    in_front.or_else(|| (node.state && !node.is_paused.get() && is_hit()).then(|| node.clone()))
}

fn taps() -> Outcome {
    const TAPS: usize = 20;
    let (scene, rc_scene) = (Retained::new(Node::new()), RcNode::new(false));
    for at in 0..BUTTONS {
        let (button, rc_button) = (Retained::new(Button::default()), RcNode::new(true));
        for _ in 1..NODES / BUTTONS {
            button.add_child(&Retained::new(Node::new()));
            rc_button.add_child(RcNode::new(false), 0);
        }
        button.set_position(corner(at));
        button.set_touch_enabled(true);
        button.set_swallows_touches(true);
        scene.add_child_with_z_and_tag(&button, 0, at as i32);
        rc_button.pose.position.set(corner(at));
        rc_button.tag.set(at as i32);
        rc_scene.add_child(rc_button, 0);
    }
    let director = Director::shared();
    director.replace_scene(&scene);
    director.tick(STEP);

    let (mut dice, mut rc_dice) = (Dice::new(BUTTONS), Dice::new(BUTTONS));
    let location = |&roll: &u32| corner(roll as usize) + 2.0;
    let ours = || {
        for location in dice.roll(TAPS).iter().map(location) {
            director.touch(TouchPhase::Began, 0, location);
            director.touch(TouchPhase::Ended, 0, location);
        }
        TOTAL.take()
    };
    compare(TAPS, ours, || {
        for location in rc_dice.roll(TAPS).iter().map(location) {
            if let Some(button) = taker(&rc_scene, location) {
                count(button.tag.get());
            }
        }
        TOTAL.take()
    })
}

/// Each of a scene's ten layers has an update, which must stop when the scene is replaced.
fn changes() -> Outcome {
    let director = Director::shared();
    let ours = || {
        let scene = tree(NODES, 10);
        scene.children().for_each(|layer| _ = layer.schedule_update(|it, _| count(it.tag())));
        director.replace_scene(&scene);
        director.tick(STEP);
        TOTAL.take()
    };
    let (mut running, mut clock) = (RcNode::new(()), RcClock::new());
    let mut peer = || {
        let (scene, next_clock) = (rc_tree(NODES, 10), RcClock::new());
        for layer in scene.children().iter() {
            next_clock.schedule_update(layer, |it, _| count(it.tag.get()));
        }
        clock.tick(STEP);
        running.walk(&mut |node| node.is_running.set(false));
        (running, clock) = (scene, next_clock);
        running.walk(&mut |node| node.is_running.set(true));
        TOTAL.take()
    };
    (0..3).for_each(|_| assert_eq!(ours(), peer()));
    compare(NODES, ours, peer)
}
