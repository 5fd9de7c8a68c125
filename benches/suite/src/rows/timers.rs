//! Updates and timers. Each handler counts its calls, and a tick's checksum is that count.

use super::{Dice, Row, STEP};
use crate::peer::{RcClock, RcNode};
use crate::timing::{Outcome, compare};
use rc_core::prelude::*;
use std::hint::black_box;
use std::rc::Rc;

const PEER: &str = "a `Vec` of `rc::Weak` targets and boxed closures";

pub fn rows() -> Vec<Row> {
    let row = |name: &str, size: usize, run: fn(usize) -> Outcome| {
        Row::new(name.replace('N', &size.to_string()), PEER, move || run(size))
    };
    vec![
        row("Tick in which N nodes of three classes update", 1_000, updates),
        row("Tick in which one of N timers in a hundred is due", 1_000, waiting),
        row("Tick of N nodes that spawn, update and go by a timer", 1_000, spawning),
        row("Tick of N nodes that spawn, update and go by a timer", 100_000, spawning),
        row("Schedule and cancel a timer among N", 1_000, cancelling),
    ]
}

thread_local!(static CALLS: Cell<u64> = const { Cell::new(0) });

#[inline(always)]
fn work<const KIND: u64>(age: &Cell<f32>, dt: f32) {
    age.set(age.get() + dt);
    CALLS.set(CALLS.get() + KIND);
}

#[derive(RefObject, Default)]
struct Actor {
    base: Node,
    age: Cell<f32>,
}

/// The peer's nodes hold their age.
struct RcScene {
    root: Rc<RcNode<Cell<f32>>>,
    clock: RcClock<Cell<f32>>,
}

impl RcScene {
    fn new() -> Self {
        Self { root: RcNode::new(Cell::default()), clock: RcClock::new() }
    }

    fn spawn(&self) -> Rc<RcNode<Cell<f32>>> {
        let actor = RcNode::new(Cell::default());
        self.root.add_child(actor.clone(), 0);
        actor
    }

    fn tick(&self) -> u64 {
        self.clock.tick(STEP);
        CALLS.take()
    }
}

fn running() -> Retained<Node> {
    let scene = Retained::new(Node::new());
    scene.enter();
    scene
}

fn spawn(scene: &Node) -> Retained<Actor> {
    let actor = Retained::new(Actor::default());
    scene.add_child(&actor);
    actor
}

fn tick(scene: &Node) -> u64 {
    scene.tick(STEP);
    CALLS.take()
}

/// The classes come in runs of about eight, as waves of one kind do.
fn updates(size: usize) -> Outcome {
    let (scene, peer, mut dice) = (running(), RcScene::new(), Dice::new(3));
    for &kind in dice.roll(size / 8).iter().flat_map(|kind| [kind; 8]) {
        let actor = spawn(&scene);
        match kind {
            0 => actor.schedule_update(|it, dt| work::<1>(&it.age, dt)),
            1 => actor.schedule_update(|it, dt| work::<2>(&it.age, dt)),
            _ => actor.schedule_update(|it, dt| work::<3>(&it.age, dt)),
        };
        let actor = peer.spawn();
        match kind {
            0 => peer.clock.schedule_update(&actor, |it, dt| work::<1>(&it.state, dt)),
            1 => peer.clock.schedule_update(&actor, |it, dt| work::<2>(&it.state, dt)),
            _ => peer.clock.schedule_update(&actor, |it, dt| work::<3>(&it.state, dt)),
        }
    }
    compare(size, || tick(&scene), || peer.tick())
}

/// Each timer repeats after 50 to 150 ticks.
fn with_timers(size: usize) -> (Retained<Node>, RcScene) {
    let (scene, peer) = (running(), RcScene::new());
    for &roll in Dice::new(101).roll(size) {
        let interval = (50 + roll) as f32 * STEP;
        spawn(&scene).schedule(interval, |it, dt| work::<1>(&it.age, dt));
        peer.clock.schedule(&peer.spawn(), interval, |it, _| work::<1>(&it.state, STEP));
    }
    (0..400).for_each(|_| assert_eq!(tick(&scene), peer.tick()));
    (scene, peer)
}

fn waiting(size: usize) -> Outcome {
    let (scene, peer) = with_timers(size);
    // Many ticks make one run, since each has another number of timers due.
    compare(
        16 * size,
        || (0..16).map(|_| tick(&scene)).sum(),
        || (0..16).map(|_| peer.tick()).sum(),
    )
}

/// A node lives for 20 ticks on average.
fn spawning(size: usize) -> Outcome {
    let (scene, peer) = (running(), RcScene::new());
    let (mut dice, mut rc_dice) = (Dice::new(39), Dice::new(39));
    let mut ours = || {
        for &roll in dice.roll(size - scene.children().len()) {
            let actor = spawn(&scene);
            actor.schedule_update(|it, dt| work::<1>(&it.age, dt));
            actor.schedule_once((roll + 1) as f32 * STEP, |it, _| _ = it.remove_from_parent());
        }
        tick(&scene) + ((scene.children().len() as u64) << 32)
    };
    let mut peer = || {
        let alive = peer.root.children().len();
        for &roll in rc_dice.roll(size - alive) {
            let (actor, life) = (peer.spawn(), (roll + 1) as f32 * STEP);
            peer.clock.schedule_update(&actor, |it, dt| work::<1>(&it.state, dt));
            peer.clock.schedule_once(&actor, life, |it, _| it.remove_from_parent());
        }
        peer.tick() + ((peer.root.children().len() as u64) << 32)
    };
    (0..80).for_each(|_| assert_eq!(ours(), peer()));
    compare(size, ours, peer)
}

/// The peer cancels the newest, which is its best case: it has no handle to find another by.
fn cancelling(size: usize) -> Outcome {
    const ROUNDS: usize = 100;
    let (scene, peer) = with_timers(size);
    let (actor, target) = (spawn(&scene), peer.spawn());
    let ours = || {
        let round = |at: usize| {
            let timer = actor.schedule_once(1.0, move |it, _| work::<1>(&it.age, at as f32));
            let was_pending = timer.is_pending();
            timer.cancel();
            if was_pending { at as u64 } else { 0 }
        };
        (0..ROUNDS).map(round).sum()
    };
    compare(ROUNDS, ours, || {
        let round = |at: usize| {
            peer.clock.schedule_once(&target, 1.0, move |it, _| work::<1>(&it.state, at as f32));
            if black_box(&peer.clock).cancel_newest_timer() { at as u64 } else { 0 }
        };
        (0..ROUNDS).map(round).sum()
    })
}
