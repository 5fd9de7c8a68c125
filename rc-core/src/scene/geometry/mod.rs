//! Rectangles, and the numbers that place a node. Nothing here knows the tree.

mod pose;
mod rect;

pub(super) use pose::Pose;
pub use rect::Rect;
