//! A scene graph as one would write it by hand on `Rc`. It shares only glam with rc-core.

pub mod action;
mod clock;
mod node;
mod pose;

pub use clock::RcClock;
pub use node::RcNode;
