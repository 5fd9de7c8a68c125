//! Whole frames of two small games. Each side hashes what it draws, in order.

mod rc_tree;
mod shooter;
mod towers;

use super::Row;
use crate::timing::{Outcome, compare};
use std::cell::Cell;

const PEER: &str = "`Rc` nodes with dead flags, lazy sorting and walks over copies";

pub fn rows() -> Vec<Row> {
    let mut rows: Vec<Row> = Vec::new();
    for size in [200, 5_000, 50_000] {
        let name = |game: &str| format!("Game frame of {size} nodes: {game}");
        let shooter = move || frames(size, shooter::ours(size), shooter::peer(size));
        let towers = move || frames(size, towers::ours(size), towers::peer(size));
        rows.push(Row::new(name("a shooter"), PEER, shooter).targets(2.0, 1.5));
        rows.push(Row::new(name("tower defence"), PEER, towers).targets(2.0, 1.5));
    }
    rows
}

fn frames(size: usize, mut ours: impl FnMut() -> u64, mut peer: impl FnMut() -> u64) -> Outcome {
    // Until the first nodes are gone, ages and addresses are in step, as they never are again.
    for frame in 0..200 {
        assert_eq!(ours(), peer(), "frame {frame}");
    }
    compare(size, ours, peer)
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

/// Where a node is, and how it moves.
#[derive(Default)]
struct Body {
    position: Cell<[f32; 2]>,
    velocity: Cell<[f32; 2]>,
    /// The frames that it has left.
    life: Cell<u32>,
}

impl Body {
    #[inline]
    fn random(chance: &Chance, longest_life: u32) -> Self {
        let [x, y] = [(); 2].map(|()| chance.below(1000) as f32);
        let life = Cell::new(1 + chance.below(longest_life));
        Self { position: Cell::new([x, y]), velocity: Cell::new([1.0, y / 500.0 - 1.0]), life }
    }

    #[inline]
    fn advance(&self) {
        let ([x, y], [dx, dy]) = (self.position.get(), self.velocity.get());
        self.position.set([x + dx, y + dy]);
    }

    /// Counts a frame, and gives the number that are left.
    #[inline]
    fn age(&self) -> u32 {
        self.life.set(self.life.get().saturating_sub(1));
        self.life.get()
    }

    #[inline]
    fn depth(&self) -> i32 {
        self.position.get()[1] as i32 / 64
    }

    #[inline]
    fn draw(&self, hash: &mut u64) {
        *hash = hash.rotate_left(1) ^ u64::from(self.position.get()[0].to_bits());
    }
}
