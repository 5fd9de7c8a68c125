//! A frame of the `bullets` example: each bullet updates, one in twenty dies in its own update and
//! leaves its lists, and new ones take their place. With a second list, all are then painted.

use super::{Dice, Item, Row, SIZES};
use crate::timing::{Outcome, compare};
use rc_core::prelude::*;
use std::rc::Rc;

pub fn rows() -> Vec<Row> {
    let row = |size: usize, lists: &str, run: fn(usize) -> Outcome| {
        let name = format!("Frame of {size} bullets in {lists}, 5% dying");
        Row::new(name, "`Rc`, a dead flag and `Vec::retain`", move || run(size))
    };
    let [small, large] = SIZES;
    vec![
        row(small, "one list", frames::<false>),
        row(small, "two lists", frames::<true>),
        row(large, "two lists", frames::<true>),
    ]
}

/// The frames that a bullet lives: 20 on average.
const LONGEST_LIFE: usize = 39;

struct Motion {
    position: Cell<[f32; 2]>,
    velocity: [f32; 2],
    life: Cell<u32>,
}

impl Motion {
    fn new(roll: u32) -> Self {
        Self { position: Cell::new([0.0; 2]), velocity: [1.0, 2.0], life: Cell::new(roll + 1) }
    }

    /// Says whether the bullet has died.
    #[inline(always)]
    fn step(&self) -> bool {
        let ([x, y], [dx, dy]) = (self.position.get(), self.velocity);
        self.position.set([x + dx, y + dy]);
        self.life.set(self.life.get() - 1);
        self.life.get() == 0
    }

    #[inline(always)]
    fn paint(&self) -> u64 {
        u64::from(self.position.get()[0].to_bits())
    }
}

#[derive(RefObject)]
struct Bullet {
    base: Object,
    motion: Motion,
    _mesh: Retained<Item>,
    in_paint_list: Cell<ListKey>,
}

struct RcBullet {
    motion: Motion,
    _mesh: Rc<()>,
    dead: Cell<bool>,
}

fn frames<const PAINTED: bool>(size: usize) -> Outcome {
    let (mut ours, mut peer) = (our_world::<PAINTED>(size), rc_world::<PAINTED>(size));
    // Until the first bullets are gone, ages and addresses are in step, as they never are again.
    for _ in 0..2 * LONGEST_LIFE {
        assert_eq!(ours(), peer());
    }
    compare(size, ours, peer)
}

fn our_world<const PAINTED: bool>(size: usize) -> impl FnMut() -> u64 {
    let (mut dice, mesh) = (Dice::new(LONGEST_LIFE), Retained::new(Item::default()));
    let (paint_list, collision_list) = (RefList::<Bullet>::new(), RefVec::<Bullet>::new());
    move || {
        collision_list.for_each(|bullet| {
            if bullet.motion.step() {
                if PAINTED {
                    paint_list.remove_key(bullet.in_paint_list.get());
                }
                collision_list.remove_object(bullet);
            }
        });
        for &roll in dice.roll(size - collision_list.len()) {
            let bullet = Retained::new(Bullet {
                base: Object::new(),
                motion: Motion::new(roll),
                _mesh: mesh.clone(),
                in_paint_list: Cell::default(),
            });
            if PAINTED {
                bullet.in_paint_list.set(paint_list.push(&bullet));
            }
            collision_list.push(&bullet);
        }
        let mut painted = collision_list.first().map_or(0, |oldest| oldest.motion.paint());
        paint_list.for_each(|bullet| painted += bullet.motion.paint());
        painted
    }
}

fn rc_world<const PAINTED: bool>(size: usize) -> impl FnMut() -> u64 {
    let (mut dice, mesh) = (Dice::new(LONGEST_LIFE), Rc::new(()));
    let (mut paint_list, mut collision_list) =
        (Vec::<Rc<RcBullet>>::new(), Vec::<Rc<RcBullet>>::new());
    move || {
        for bullet in &collision_list {
            if bullet.motion.step() {
                bullet.dead.set(true);
            }
        }
        collision_list.retain(|bullet| !bullet.dead.get());
        paint_list.retain(|bullet| !bullet.dead.get());
        for &roll in dice.roll(size - collision_list.len()) {
            let bullet =
                RcBullet { motion: Motion::new(roll), _mesh: mesh.clone(), dead: Cell::new(false) };
            let bullet = Rc::new(bullet);
            if PAINTED {
                paint_list.push(bullet.clone());
            }
            collision_list.push(bullet);
        }
        collision_list[..1].iter().chain(&paint_list).map(|bullet| bullet.motion.paint()).sum()
    }
}
