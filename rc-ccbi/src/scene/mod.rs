//! A file with its sub-files in place, as flat lists.
//!
//! The reader builds from this, and the derive and the scaffold check against it, so all three agree
//! on what a file means. None of it is public API.

mod animations;
mod expand;
mod file;
mod library;
mod path;
mod stock;

pub use animations::{Animations, Channel, Score};
pub use library::{Library, read_file};
pub use path::normalize;
pub use stock::{ANY_NODE, stock_class};

use crate::{ControlEvents, Property, Text};
use std::sync::Arc;

/// Everything that loading one file makes. Nodes are referred to by their index in `nodes`.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    /// Parents before children. The root is first.
    pub nodes: Vec<SceneNode>,
    /// The names that are aimed at each object. See [`OWNER`](Self::OWNER) and [`ROOT`](Self::ROOT).
    pub outlets: Vec<Outlets>,
    /// Each inclusion of a file, outer before inner.
    pub instances: Vec<Instance>,
}

/// One node to make.
#[derive(Clone, Debug)]
pub struct SceneNode {
    /// The file that it comes from.
    pub file: Text,
    /// Its class. An empty `CCBFile` is a `CCNode`.
    pub class: Text,
    /// The name in rc-core of its stock class, or of the one that its class seems to be based on.
    pub base: &'static str,
    /// Its script controller.
    pub controller: Option<Text>,
    /// Its regular and custom properties, then those of a placeholder. The last of a name wins.
    pub properties: Arc<Vec<Property>>,
    /// Its parent, unless it is the root.
    pub parent: Option<usize>,
    /// The node whose size its units refer to. `None` for the size that the load is given.
    pub container: Option<usize>,
    /// The parent's property that it is the content of, such as a scroll view's `container`.
    pub content_of: Option<Text>,
    /// An index into the scene's outlets, if any names are or could be aimed at it.
    pub outlets: Option<usize>,
}

/// The names that files aim at one object. Empty names are left out.
#[derive(Clone, Debug)]
pub struct Outlets {
    /// The node, or `None` for the owner.
    pub node: Option<usize>,
    /// The file that the object is the root or owner of. `None` for a node that is neither.
    pub file: Option<Text>,
    /// In the order of assignment, so the last of a name wins.
    pub members: Vec<NamedNode>,
    /// Each use of a selector.
    pub selectors: Vec<Selector>,
    /// Custom properties. The last of a name wins.
    pub properties: Vec<Assignment>,
}

/// A value that a field of the node's class may take.
#[derive(Clone, Debug)]
pub struct Assignment {
    /// A custom property, or a regular one of a plug-in's.
    pub property: Property,
    /// Whether a stock class has a use for it, so that it is not lost if no field takes it.
    pub is_stock: bool,
}

/// A member assignment.
#[derive(Clone, Debug)]
pub struct NamedNode {
    /// The file that makes it.
    pub file: Text,
    /// The member.
    pub name: Text,
    /// The node.
    pub node: usize,
}

/// One use of a selector.
#[derive(Clone, Debug)]
pub struct Selector {
    /// The file that uses it.
    pub file: Text,
    /// The selector.
    pub name: Text,
    /// The menu item or control, or the root of the timeline's file.
    pub sender: usize,
    /// What calls it.
    pub trigger: Trigger,
}

/// What calls a selector.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trigger {
    /// The sender is activated.
    Menu,
    /// The sender has one of these events.
    Control(ControlEvents),
    /// A timeline reaches a callback keyframe.
    Timeline {
        /// An index into [`Scene::instances`].
        instance: usize,
        /// An index into that instance's timelines.
        timeline: usize,
        /// An index into that timeline's callbacks.
        callback: usize,
    },
}

/// One inclusion of one file.
#[derive(Clone, Debug)]
pub struct Instance {
    /// The file.
    pub file: Text,
    /// The node that its root became.
    pub root: usize,
    /// The instance that includes it.
    pub outer: Option<usize>,
    /// What the root takes from the placeholder that it replaces, if there is one.
    pub placement: Vec<Property>,
    /// What its animation manager plays.
    pub animations: Arc<Animations>,
}

impl Scene {
    /// The index in `outlets` of the names that any of the files aims at the owner.
    pub const OWNER: usize = 0;
    /// The index in `outlets` of the names that are aimed at the root.
    pub const ROOT: usize = 1;
}

impl Outlets {
    fn new(node: Option<usize>, file: Option<Text>) -> Self {
        Self { node, file, members: Vec::new(), selectors: Vec::new(), properties: Vec::new() }
    }

    /// Whether no name is aimed at the object.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.members.is_empty() && self.selectors.is_empty() && self.properties.is_empty()
    }

    /// The node that the member `name` ends up bound to.
    #[must_use]
    pub fn member(&self, name: &str) -> Option<&NamedNode> {
        self.members.iter().rfind(|member| &*member.name == name)
    }
}
