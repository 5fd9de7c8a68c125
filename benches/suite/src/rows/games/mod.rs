//! The headline: whole frames of two games. A frame spawns, ticks, and draws every visible node.

mod menu;
mod ships;

use super::Row;
use super::drawing::compare_frames;
use crate::peer::RcNode;
use glam::Vec2;
use rc_core::prelude::*;

const PEER: &str = "the same game, by hand on `Rc`";

pub fn rows() -> Vec<Row> {
    let mut rows = Vec::new();
    // Each game is checked until all that it does has happened, and the first ships or toasts are gone.
    for size in [200, 5_000] {
        let run = move || compare_frames(size, 200, ships::ours(size), ships::peer(size));
        rows.push(Row::new(format!("Game frame: {size} ships"), PEER, run));
    }
    for size in [200, 5_000] {
        let run = move || compare_frames(size, 700, menu::ours(size), menu::peer(size));
        rows.push(Row::new(format!("Game frame: a menu of {size} nodes"), PEER, run));
    }
    rows
}

/// Where a node goes, and the tag by which its drawing is known.
#[derive(Clone, Copy)]
struct Layout {
    tag: i32,
    position: Vec2,
    size: Vec2,
    anchor: Vec2,
}

impl Layout {
    fn centered(tag: i32, position: Vec2, size: Vec2) -> Self {
        Self { tag, position, size, anchor: Vec2::splat(0.5) }
    }

    fn apply(self, node: &Node) {
        node.set_tag(self.tag);
        node.set_position(self.position);
        node.set_content_size(self.size);
        node.set_anchor_point(self.anchor);
    }

    fn apply_to_peer<T>(self, node: &RcNode<T>) {
        node.tag.set(self.tag);
        node.pose.position.set(self.position);
        node.pose.set_size(self.size);
        node.pose.set_anchor(self.anchor);
    }
}
