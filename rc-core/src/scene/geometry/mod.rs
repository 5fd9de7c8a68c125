//! Rectangles, and the numbers that place a node. Nothing here knows the tree.

mod pose;
mod rect;
mod sine;

pub(super) use pose::{OPACITY, Pose, World};
pub use rect::Rect;
pub(super) use sine::quarter_sine;
