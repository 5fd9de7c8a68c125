//! The scene tree. Nothing in it recurses on depth.

mod children;
mod edit;
mod events;
mod hooks;
mod node;
mod search;

pub use children::{Children, ChildrenIter};
pub use edit::TreeError;
pub use hooks::NodeEvents;
pub use node::Node;
pub use search::Descendants;
