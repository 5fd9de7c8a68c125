//! The scene: who is alive, where they are, and who is called when.

pub mod action;
#[allow(unsafe_code)]
mod back_pointer;
mod clock;
mod director;
mod easing;
mod geometry;
mod schedule;
mod touch;
mod touch_state;
mod tree;

pub use action::types::{Action, RunningAction};
pub use director::{Director, Transition};
pub use easing::Easing;
pub use geometry::Rect;
#[doc(no_inline)]
pub use glam::{Affine2, Vec2, vec2};
pub use schedule::{Schedule, Timer};
pub use touch_state::{Touch, TouchPhase};
#[doc(hidden)]
pub use tree::HookGuard;
pub use tree::{Children, ChildrenIter, Descendants, Node, NodeEvents, Shown, TreeError, Visitor};
