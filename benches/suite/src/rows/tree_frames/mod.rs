//! Frames of two small games that only work on the tree, with no clock and no transforms.
//! Each side hashes what it draws, in order.

mod shooter;
mod towers;

use super::{Chance, Row};
use crate::peer::RcNode;
use crate::timing::{Outcome, compare};
use std::cell::Cell;
use std::rc::Rc;

const PEER: &str = "`Rc` nodes with dead flags, lazy sorting and walks over copies";

pub fn rows() -> Vec<Row> {
    let mut rows: Vec<Row> = Vec::new();
    for size in [200, 5_000] {
        let name = |game: &str| format!("Tree work on {size} nodes: {game}");
        let shooter = move || frames(size, shooter::ours(size), shooter::peer(size));
        let towers = move || frames(size, towers::ours(size), towers::peer(size));
        rows.push(Row::new(name("a shooter"), PEER, shooter));
        rows.push(Row::new(name("tower defence"), PEER, towers));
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

/// The peer's node, of the kind `K`.
type Entity<K> = RcNode<Parts<K>>;

struct Parts<K> {
    kind: K,
    body: Body,
}

fn entity<K>(kind: K, body: Body) -> Rc<Entity<K>> {
    RcNode::new(Parts { kind, body })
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
