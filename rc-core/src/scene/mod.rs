//! The scene: who is alive, where they are, and who is called when.

mod clock;
mod tree;

pub use clock::{Schedule, Timer};
#[doc(hidden)]
pub use tree::HookGuard;
pub use tree::{Children, ChildrenIter, Descendants, Node, NodeEvents, TreeError, Visitor};
