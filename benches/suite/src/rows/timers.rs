//! Updates and timers. Each handler counts its calls, and a tick's checksum is that count.

use super::{Dice, Row};
use crate::peer::RcNode;
use crate::timing::{Outcome, compare};
use rc_core::prelude::*;
use std::rc::{self, Rc};

const PEER: &str = "a `Vec` of `rc::Weak` targets and boxed closures";
const STEP: f32 = 1.0 / 64.0;

pub fn rows() -> Vec<Row> {
    let mut rows: Vec<Row> = Vec::new();
    for size in [1_000, 100_000] {
        let row = |name: &str, run: fn(usize) -> Outcome| {
            Row::new(name.replace('N', &size.to_string()), PEER, move || run(size))
        };
        rows.extend([
            row("Tick in which N nodes of three classes update", updates).target(1.2),
            row("Tick in which one of N timers in a hundred is due", waiting).target(5.0),
            row("Tick of N nodes that spawn, update and go by a timer", spawning).target(2.0),
            row("Schedule and cancel a timer among N", cancelling),
        ]);
    }
    rows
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

#[derive(Default)]
struct RcActor {
    node: RcNode,
    age: Cell<f32>,
    is_dead: Cell<bool>,
}

type Handler = Box<dyn FnMut(&RcActor, f32)>;

struct RcTimer {
    target: rc::Weak<RcActor>,
    handler: Handler,
    left: f32,
    /// `None` for one that runs once.
    interval: Option<f32>,
}

#[derive(Default)]
struct RcScene {
    actors: Vec<Rc<RcActor>>,
    updates: Vec<(rc::Weak<RcActor>, Handler)>,
    timers: Vec<RcTimer>,
}

impl RcScene {
    fn spawn(&mut self) -> rc::Weak<RcActor> {
        let actor = self.actors.push_mut(Rc::default());
        actor.node.running.set(true);
        Rc::downgrade(actor)
    }

    fn tick(&mut self) -> u64 {
        self.updates.retain_mut(|(target, handler)| {
            target.upgrade().map(|target| handler(&target, STEP)).is_some()
        });
        self.timers.retain_mut(|timer| {
            timer.left -= STEP;
            if timer.left > 0.0 {
                return timer.target.strong_count() > 0;
            }
            let Some(target) = timer.target.upgrade() else { return false };
            (timer.handler)(&target, timer.interval.unwrap_or(STEP));
            timer.interval.map(|interval| timer.left += interval).is_some()
        });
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
    let (scene, mut peer, mut dice) = (running(), RcScene::default(), Dice::new(3));
    for &kind in dice.roll(size / 8).iter().flat_map(|kind| [kind; 8]) {
        let actor = spawn(&scene);
        match kind {
            0 => actor.schedule_update(|it, dt| work::<1>(&it.age, dt)),
            1 => actor.schedule_update(|it, dt| work::<2>(&it.age, dt)),
            _ => actor.schedule_update(|it, dt| work::<3>(&it.age, dt)),
        };
        let handler: Handler = match kind {
            0 => Box::new(|it, dt| work::<1>(&it.age, dt)),
            1 => Box::new(|it, dt| work::<2>(&it.age, dt)),
            _ => Box::new(|it, dt| work::<3>(&it.age, dt)),
        };
        let target = peer.spawn();
        peer.updates.push((target, handler));
    }
    compare(size, || tick(&scene), || peer.tick())
}

/// Each timer repeats after 50 to 150 ticks.
fn with_timers(size: usize) -> (Retained<Node>, RcScene) {
    let (scene, mut peer) = (running(), RcScene::default());
    for &roll in Dice::new(101).roll(size) {
        let interval = (50 + roll) as f32 * STEP;
        spawn(&scene).schedule(interval, |it, dt| work::<1>(&it.age, dt));
        let (target, handler) = (peer.spawn(), Box::new(|it: &RcActor, dt| work::<1>(&it.age, dt)));
        peer.timers.push(RcTimer { target, handler, left: interval, interval: Some(interval) });
    }
    (0..400).for_each(|_| assert_eq!(tick(&scene), peer.tick()));
    (scene, peer)
}

fn waiting(size: usize) -> Outcome {
    let (scene, mut peer) = with_timers(size);
    // Many ticks make one run, since each has another number of timers due.
    compare(
        16 * size,
        || (0..16).map(|_| tick(&scene)).sum(),
        || (0..16).map(|_| peer.tick()).sum(),
    )
}

/// A node lives for 20 ticks on average.
fn spawning(size: usize) -> Outcome {
    let (scene, mut peer) = (running(), RcScene::default());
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
        for &roll in rc_dice.roll(size - peer.actors.len()) {
            let (target, left) = (peer.spawn(), (roll + 1) as f32 * STEP);
            peer.updates.push((target.clone(), Box::new(|it, dt| work::<1>(&it.age, dt))));
            let handler = Box::new(|it: &RcActor, _| it.is_dead.set(true));
            peer.timers.push(RcTimer { target, handler, left, interval: None });
        }
        let calls = peer.tick();
        peer.actors.retain(|actor| !actor.is_dead.get());
        calls + ((peer.actors.len() as u64) << 32)
    };
    (0..80).for_each(|_| assert_eq!(ours(), peer()));
    compare(size, ours, peer)
}

/// The peer cancels the newest, which is its best case: it has no handle to find another by.
fn cancelling(size: usize) -> Outcome {
    const ROUNDS: usize = 100;
    let (scene, mut peer) = with_timers(size);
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
            let handler = Box::new(move |it: &RcActor, _| work::<1>(&it.age, at as f32));
            peer.timers.push(RcTimer {
                target: target.clone(),
                handler,
                left: 1.0,
                interval: None,
            });
            std::hint::black_box(&mut peer.timers).pop().map_or(0, |_| at as u64)
        };
        (0..ROUNDS).map(round).sum()
    })
}
