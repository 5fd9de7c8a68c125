//! Transforms, in a tree that is still.

use super::Row;
use super::drawing::{Batch, compare_frames};
use super::handles::each;
use super::tree::{rc_tree, tree};
use crate::peer::RcNode;
use crate::timing::{Outcome, compare};
use glam::{Affine2, Vec2, vec2};
use rc_core::prelude::*;
use std::hint::black_box;
use std::rc::Rc;

const COUNT: usize = 1_000;

pub fn rows() -> Vec<Row> {
    let recursion = "recursion over `Vec<Rc>`, with no copies";
    vec![
        Row::new(format!("Visit {COUNT} nodes with `visit_visible`"), recursion, || visit(false)),
        Row::new(format!("Visit {COUNT} nodes of a subtree"), recursion, || visit(true)),
        Row::new("`world_transform`, five nodes deep", "a loop over `rc::Weak` parents", world),
    ]
}

/// The same tree on both sides, with each node placed and turned by its tag.
fn trees(size: usize, fan: usize) -> (Retained<Node>, Rc<RcNode>) {
    let pose = |tag: i32| (vec2(10.0 * tag as f32, 5.0), 15.0 * tag as f32);
    let (root, rc_root) = (tree(size, fan), rc_tree(size, fan));
    root.walk(|node| {
        let (position, degrees) = pose(node.tag());
        node.set_position(position);
        node.set_rotation(degrees);
    });
    rc_root.walk(&mut |node| {
        let (position, degrees) = pose(node.tag.get());
        node.pose.position.set(position);
        node.pose.set_rotation(degrees);
    });
    (root, rc_root)
}

/// A node that has a parent keeps no display list.
fn visit(has_parent: bool) -> Outcome {
    let ((root, rc_root), parent) = (trees(COUNT, 10), Retained::new(Node::new()));
    if has_parent {
        parent.add_child(&root);
    }
    let ours = |batch: &mut Batch| {
        batch.draw(&root);
        batch.len()
    };
    compare_frames(COUNT, 2, ours, |batch| {
        batch.draw_peer(&rc_root);
        batch.len()
    })
}

fn world() -> Outcome {
    // Five full levels.
    let (root, rc_root) = trees(1 + 5 + 25 + 125 + 625, 5);
    let leaves = Vec::from_iter(root.descendants().filter(|node| node.children().is_empty()));
    let mut rc_leaves = Vec::new();
    rc_root.walk(&mut |node| rc_leaves.extend(node.children().is_empty().then(|| node.clone())));
    for (leaf, rc_leaf) in leaves.iter().zip(&rc_leaves) {
        let corner = |transform: Affine2| transform.transform_point2(Vec2::splat(10.0));
        assert!(corner(leaf.world_transform()).distance(corner(rc_leaf.world_transform())) < 0.01);
    }
    let consume = |transform: Affine2| u64::from(black_box(transform).translation.x > 0.5);
    compare(
        leaves.len(),
        each(&leaves, |leaf| consume(leaf.world_transform())),
        each(&rc_leaves, |leaf| consume(leaf.world_transform())),
    )
}
