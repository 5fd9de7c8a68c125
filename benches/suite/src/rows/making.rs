//! Making and freeing objects.

use super::{Dice, Item, Payload, Row, items, rc_items};
use crate::timing::{Outcome, compare};
use rc_core::prelude::*;
use std::any::Any;
use std::hint::black_box;
use std::rc::Rc;

const POOL: &str = "a reused `Vec<Rc<dyn Any>>`";

pub fn rows() -> Vec<Row> {
    let frame = |size: usize| {
        Row::new(format!("Frame of {size}: create, keep a random tenth, drain"), POOL, move || {
            frames(size)
        })
    };
    let mut rows = Vec::from([1_000, 100_000].map(frame));
    rows.push(Row::new("Make one and drop it", "`Rc`", one_at_a_time::<6>));
    rows.push(Row::new("Make one of 2 KB and drop it", "`Rc`", one_at_a_time::<256>));
    rows.push(Row::new("Make one, hold it weakly, drop it", "`Rc`", observed));
    rows.push(Row::new("A pool for each object", "`Rc`, with no pool", pool_each));
    let name = "Frame of 300 in four classes, two with destructors";
    rows.push(Row::new(name, POOL, || mixed_frames(300)));
    for size in [3_000, 200_000] {
        rows.push(Row::new(format!("Replace at random among {size}"), "`Rc`", move || {
            scattered(size)
        }));
    }
    rows
}

/// The tenth that is kept lives until the next frame.
fn frames(size: usize) -> Outcome {
    let (mut dice, mut kept) = (Dice::new(10), Vec::<Retained<Item>>::new());
    let (mut rc_dice, mut rc_kept) = (Dice::new(10), Vec::<Rc<Payload>>::new());
    let mut rc_pool: Vec<Rc<dyn Any>> = Vec::new();
    let ours = || {
        kept.clear();
        autoreleasepool(|pool| {
            for (value, &roll) in dice.roll(size).iter().enumerate() {
                let item = Item::create(pool, value);
                if roll == 0 {
                    kept.push(item.retain());
                }
            }
        });
        kept.last().map_or(0, |it| it.value()) + kept.len() as u64
    };
    compare(size, ours, || {
        rc_kept.clear();
        for (value, &roll) in rc_dice.roll(size).iter().enumerate() {
            let item = Rc::new(Payload::new(value));
            if roll == 0 {
                rc_kept.push(item.clone());
            }
            rc_pool.push(item);
        }
        rc_pool.clear();
        rc_kept.last().map_or(0, |it| it.value.get()) + rc_kept.len() as u64
    })
}

#[derive(RefObject)]
struct Holder<T> {
    base: Object,
    value: T,
}

#[inline(always)]
fn hold<T: 'static>(value: T) -> Retained<Holder<T>> {
    Retained::new(Holder { base: Object::new(), value })
}

const REPEATS: usize = 1_000;

/// Sums what `make` reads back from each object.
#[inline(always)]
fn repeat(mut make: impl FnMut(usize) -> u64) -> impl FnMut() -> u64 {
    move || {
        let mut sum = 0;
        for value in 0..REPEATS {
            sum += make(value);
        }
        sum
    }
}

fn one_at_a_time<const WORDS: usize>() -> Outcome {
    let ours = repeat(|value| black_box(hold([value; WORDS])).value[WORDS - 1] as u64);
    compare(REPEATS, ours, repeat(|value| black_box(Rc::new([value; WORDS]))[WORDS - 1] as u64))
}

fn observed() -> Outcome {
    let ours = repeat(|value| {
        let item = black_box(Retained::new(Item::init(value)));
        black_box(item.weak());
        item.value()
    });
    let peer = repeat(|value| {
        let item = black_box(Rc::new(Payload::new(value)));
        black_box(Rc::downgrade(&item));
        item.value.get()
    });
    compare(REPEATS, ours, peer)
}

fn pool_each() -> Outcome {
    let ours = repeat(|value| autoreleasepool(|pool| black_box(Item::create(pool, value)).value()));
    compare(REPEATS, ours, repeat(|value| black_box(Rc::new(Payload::new(value))).value.get()))
}

/// Counts its drops.
struct Counted(Rc<Cell<u64>>);

impl Drop for Counted {
    fn drop(&mut self) {
        self.0.update(|drops| drops + 1);
    }
}

fn mixed_frames(size: usize) -> Outcome {
    let (mut dice, mut rc_dice) = (Dice::new(4), Dice::new(4));
    let (drops, texture, rc_texture) = (Rc::new(Cell::new(0)), hold(0), Rc::new(0));
    let mut rc_pool: Vec<Rc<dyn Any>> = Vec::new();
    let ours = || {
        autoreleasepool(|pool| {
            for &roll in dice.roll(size) {
                match roll {
                    0 => _ = hold(roll).autorelease(pool),
                    1 => _ = hold([roll; 50]).autorelease(pool),
                    2 => _ = hold((texture.clone(), [roll; 20])).autorelease(pool),
                    _ => _ = hold((Counted(drops.clone()), [roll; 6])).autorelease(pool),
                }
            }
        });
        drops.take()
    };
    compare(size, ours, || {
        for &roll in rc_dice.roll(size) {
            rc_pool.push(match roll {
                0 => Rc::new(roll),
                1 => Rc::new([roll; 50]),
                2 => Rc::new((rc_texture.clone(), [roll; 20])),
                _ => Rc::new((Counted(drops.clone()), [roll; 6])),
            });
        }
        rc_pool.clear();
        drops.take()
    })
}

fn scattered(size: usize) -> Outcome {
    /// The checksum is of the object that was replaced last, and of one that may not have been.
    fn replace<T>(
        mut alive: Vec<T>,
        make: impl Fn(usize) -> T,
        read: impl Fn(&T) -> u64,
    ) -> impl FnMut() -> u64 {
        let mut dice = Dice::new(alive.len());
        move || {
            let rolls = dice.roll(alive.len());
            for (turn, &at) in rolls.iter().enumerate() {
                alive[at as usize] = make(turn);
            }
            read(&alive[rolls[rolls.len() - 1] as usize]) + read(&alive[0])
        }
    }
    let ours = replace(items(size), |value| Retained::new(Item::init(value)), |it| it.value());
    let peer = replace(rc_items(size), |value| Rc::new(Payload::new(value)), |it| it.value.get());
    compare(size, ours, peer)
}
