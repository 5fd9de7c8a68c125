//! The scene tree. Nothing in it recurses on depth.

mod children;
mod descent;
mod edit;
mod family;
mod guard;
pub(crate) mod hooks;
mod life;
mod node;
mod properties;
mod search;
mod timing;
mod virtuals;
mod visit;

pub use children::{Children, ChildrenIter};
pub use edit::TreeError;
pub use guard::HookGuard;
pub use hooks::NodeEvents;
pub use node::Node;
pub use visit::{Descendants, Visitor};
