//! What both sides draw into, and the check that they drew the same.

use crate::peer::RcNode;
use crate::timing::{Outcome, compare};
use glam::Affine2;
use rc_core::prelude::*;
use std::hint::black_box;

#[derive(Debug)]
struct Quad {
    transform: [f32; 6],
    tag: i32,
    opacity: u8,
    color: [u8; 3],
}

impl Quad {
    /// The two sides may round differently.
    fn is_like(&self, other: &Self) -> bool {
        let is_near = |at: usize, by: f32| (self.transform[at] - other.transform[at]).abs() <= by;
        self.tag == other.tag
            && (0..4).all(|at| is_near(at, 0.001))
            && (4..6).all(|at| is_near(at, 0.05))
            && self.opacity.abs_diff(other.opacity) <= 2
            && (0..3).all(|at| self.color[at].abs_diff(other.color[at]) <= 2)
    }
}

/// One frame's drawing, as a renderer would queue it.
#[derive(Default)]
pub struct Batch(Vec<Quad>);

impl Batch {
    pub fn draw(&mut self, scene: &Node) {
        self.0.clear();
        scene.visit_visible(|node, shown| {
            self.push(node.tag(), &shown.transform, shown.opacity, shown.color);
        });
    }

    pub fn draw_peer<T>(&mut self, scene: &RcNode<T>) {
        self.0.clear();
        scene.draw(&mut |node, transform, look| {
            self.push(node.tag.get(), transform, look.opacity, look.color);
        });
    }

    pub fn len(&self) -> u64 {
        self.0.len() as u64
    }

    #[inline]
    fn push(&mut self, tag: i32, transform: &Affine2, opacity: u8, color: [u8; 3]) {
        self.0.push(Quad { transform: transform.to_cols_array(), tag, opacity, color });
    }
}

/// Checks that both sides draw the same in each of the first frames, and then times them. A frame
/// returns a checksum of whatever it does not draw.
pub fn compare_frames(
    items: usize,
    checked_frames: usize,
    mut ours: impl FnMut(&mut Batch) -> u64,
    mut peer: impl FnMut(&mut Batch) -> u64,
) -> Outcome {
    let (mut batch, mut rc_batch) = (Batch::default(), Batch::default());
    for frame in 0..checked_frames {
        assert_eq!(ours(&mut batch), peer(&mut rc_batch), "the checksum of frame {frame}");
        assert!(!batch.0.is_empty(), "frame {frame} drew nothing");
        assert_eq!(batch.0.len(), rc_batch.0.len(), "the nodes drawn in frame {frame}");
        for (ours, peer) in batch.0.iter().zip(&rc_batch.0) {
            assert!(ours.is_like(peer), "frame {frame} drew {ours:?}, and the peer {peer:?}");
        }
    }
    compare(items, || ours(black_box(&mut batch)), || peer(black_box(&mut rc_batch)))
}
