//! The scene tree. Nothing in it recurses on depth.
//!
//! `node` has the data. Each of the other files adds the methods for one job.

mod child_list;
mod children;
mod descent;
#[allow(unsafe_code)]
mod display_list;
mod edit;
mod guard;
mod hooks;
mod life;
mod lister;
mod node;
mod passes;
mod phase;
mod properties;
mod root;
mod search;
mod timing;
mod touches;
mod virtuals;
mod visit;

pub use children::{Children, ChildrenIter};
pub use edit::TreeError;
pub use guard::HookGuard;
pub use hooks::NodeEvents;
pub use node::Node;
pub use visit::{Descendants, Shown, Visitor};
