//! Actions, with nothing drawn.

use super::{Row, STEP};
use crate::peer::action::{self as rc_action, RcAction};
use crate::peer::{RcClock, RcNode};
use crate::timing::{Outcome, compare};
use glam::vec2;
use rc_core::prelude::*;
use rc_core::scene::action::{call, fade_to, move_by, sequence};
use std::rc::Rc;

const PEER: &str = "a `Vec` of `rc::Weak` targets and boxed closures";
const COUNT: usize = 1_000;

pub fn rows() -> Vec<Row> {
    vec![
        Row::new(format!("One running move, among {COUNT}"), PEER, moves),
        Row::new("Make, run and finish a sequence of three", PEER, sequences),
    ]
}

/// A running scene, and its children.
fn scene() -> (Retained<Node>, Vec<Retained<Node>>) {
    let scene = Retained::new(Node::new());
    let nodes = Vec::from_iter((0..COUNT).map(|_| Retained::new(Node::new())));
    nodes.iter().for_each(|node| scene.add_child(node));
    scene.enter();
    (scene, nodes)
}

fn rc_scene() -> (RcClock, Vec<Rc<RcNode>>) {
    (RcClock::new(), (0..COUNT).map(|_| RcNode::new(())).collect())
}

/// Each move outlasts the timing, and goes a point in a tick.
fn moves() -> Outcome {
    const TICKS: f32 = (1 << 22) as f32;
    let (seconds, change) = (TICKS * STEP, vec2(TICKS, -TICKS));
    let ((scene, nodes), (clock, rc_nodes)) = (scene(), rc_scene());
    for node in &nodes {
        node.run_action(move_by(seconds, change));
    }
    for node in &rc_nodes {
        clock.run_action(node, rc_action::move_by(seconds, change, rc_action::linear));
    }
    let ours = || {
        scene.tick(STEP);
        nodes[COUNT - 1].position().x.round() as u64
    };
    let peer = || {
        clock.tick(STEP);
        rc_nodes[COUNT - 1].pose.position.get().x.round() as u64
    };
    (1..10).for_each(|ticks| assert_eq!([ours(), peer()], [ticks; 2]));
    compare(COUNT, ours, peer)
}

/// A move, a fade and a call, which are over in two ticks. The call counts what the others did.
fn sequences() -> Outcome {
    thread_local!(static TOTAL: Cell<u64> = const { Cell::new(0) });
    fn count(x: f32, opacity: u8) {
        TOTAL.set(TOTAL.get() + x.round() as u64 + u64::from(opacity));
    }
    let (first, second, change) = (1.5 * STEP, 0.5 * STEP, vec2(3.0, 4.0));
    let ((scene, nodes), (clock, rc_nodes)) = (scene(), rc_scene());
    let ours = || {
        for node in &nodes {
            let report = call(|it| count(it.position().x, it.opacity()));
            node.run_action(sequence([move_by(first, change), fade_to(second, 100), report]));
        }
        (0..2).for_each(|_| scene.tick(STEP));
        TOTAL.take()
    };
    compare(COUNT, ours, || {
        use rc_action::{call, fade_to, linear, move_by};
        for node in &rc_nodes {
            let report = call(|it: &RcNode| count(it.pose.position.get().x, it.opacity.get()));
            let action = move_by(first, change, linear).then(fade_to(second, 100)).then(report);
            clock.run_action(node, action);
        }
        (0..2).for_each(|_| clock.tick(STEP));
        TOTAL.take()
    })
}
