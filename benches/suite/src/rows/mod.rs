//! The workloads.

mod actions;
mod binding;
mod bullets;
mod ccb;
mod collections;
mod director;
mod drawing;
mod games;
mod geometry;
mod handles;
mod making;
mod memory;
mod methods;
mod timelines;
mod timers;
mod tree;
mod tree_frames;
mod walks;

use crate::timing::Outcome;
use rc_core::prelude::*;
use std::rc::Rc;

pub struct Row {
    pub name: String,
    pub peer: &'static str,
    pub run: Box<dyn Fn() -> Outcome>,
}

impl Row {
    fn new(
        name: impl Into<String>,
        peer: &'static str,
        run: impl Fn() -> Outcome + 'static,
    ) -> Self {
        Self { name: name.into(), peer, run: Box::new(run) }
    }
}

pub fn all() -> impl Iterator<Item = Row> {
    let groups = [
        games::rows,
        tree_frames::rows,
        making::rows,
        memory::rows,
        handles::rows,
        methods::rows,
        walks::rows,
        bullets::rows,
        collections::rows,
        tree::rows,
        geometry::rows,
        actions::rows,
        timers::rows,
        director::rows,
        binding::rows,
        ccb::rows,
        timelines::rows,
    ];
    groups.into_iter().flat_map(|rows| rows())
}

/// The sizes of a list or a tree: in the cache, and out of it.
const SIZES: [usize; 2] = [1_000, 300_000];
/// The peer of a row that shows linear time. That gives about 1, and quadratic time 0.1.
const A_TENTH: &str = "itself at a tenth of the size";

/// A tick, in seconds. Every duration is a whole or half number of these, so both sides add up times
/// exactly, and rounding cannot move an end into another tick.
const STEP: f32 = 1.0 / 64.0;

/// 48 bytes.
#[derive(Default)]
struct Payload {
    value: Cell<u64>,
    _rest: [u64; 5],
}

impl Payload {
    #[inline(always)]
    fn new(value: usize) -> Self {
        Self { value: Cell::new(value as u64), _rest: [0; 5] }
    }
}

#[derive(RefObject, Default)]
#[rc(factory = fn init(value: usize) -> Self)]
struct Item {
    base: Object,
    payload: Payload,
}

impl Item {
    #[inline(always)]
    fn init(value: usize) -> Self {
        Self { base: Object::new(), payload: Payload::new(value) }
    }

    #[inline(always)]
    fn value(&self) -> u64 {
        self.payload.value.get()
    }
}

fn items(count: usize) -> Vec<Retained<Item>> {
    (0..count).map(|value| Retained::new(Item::init(value))).collect()
}

fn rc_items(count: usize) -> Vec<Rc<Payload>> {
    (0..count).map(|value| Rc::new(Payload::new(value))).collect()
}

/// A seeded generator that is shared through `&self`.
#[derive(Default)]
struct Chance(Cell<u64>);

impl Chance {
    #[inline]
    fn below(&self, limit: u32) -> u32 {
        self.0.set(self.0.get().wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1));
        (((self.0.get() >> 32) * u64::from(limit)) >> 32) as u32
    }
}

/// Seeded numbers, handed out from a table that is too long for a branch predictor to learn.
struct Dice {
    rolls: Vec<u32>,
    next: usize,
}

impl Dice {
    fn new(sides: usize) -> Self {
        let mut random = fastrand::Rng::with_seed(7);
        Self { rolls: (0..1 << 19).map(|_| random.u32(..sides as u32)).collect(), next: 0 }
    }

    fn roll(&mut self, count: usize) -> &[u32] {
        if self.next + count > self.rolls.len() {
            self.next = 0;
        }
        self.next += count;
        &self.rolls[self.next - count..self.next]
    }
}
