//! The scene: who is alive, where they are, and who is called when.

mod clock;
mod geometry;
mod tree;

pub use clock::{Schedule, Timer};
pub use geometry::Rect;
#[doc(no_inline)]
pub use glam::{Affine2, Vec2, vec2};
#[doc(hidden)]
pub use tree::HookGuard;
pub use tree::{Children, ChildrenIter, Descendants, Node, NodeEvents, TreeError, Visitor};
