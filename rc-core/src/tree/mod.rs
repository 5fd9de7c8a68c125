//! The scene tree. Nothing in it recurses on depth.

mod children;
mod edit;
mod events;
pub(crate) mod hooks;
mod node;
mod search;

pub use children::{Children, ChildrenIter};
pub use edit::TreeError;
pub use events::NodeEvents;
pub use node::Node;
pub use search::Descendants;
