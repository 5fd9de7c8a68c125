use super::{Action, AnimationManager, Property, Value};
use crate::{Pool, RefObject, Retained};
use std::sync::Arc;

/// How the [`Reader`](super::Reader) builds an engine's nodes. The default is
/// [`StockHost`](super::StockHost).
#[doc(alias("CCNodeLoader", "CCNodeLoaderLibrary"))]
pub trait Host: 'static {
    /// The class that every node is, registered classes included.
    type Node: RefObject;

    /// Makes a node of a class that is not registered, such as `CCSprite`, or returns `None`.
    fn make_node(&self, pool: &Pool, class: &str) -> Option<Retained<Self::Node>>;

    /// Sets one regular or custom property. It may be set again later.
    fn set_property(&self, node: &Self::Node, name: &str, value: &Value);

    /// Adds `child` after the other children of `parent`.
    fn add_child(&self, parent: &Self::Node, child: &Self::Node);

    /// Sets all of a node's properties. A host that only stores them can keep the shared list.
    fn set_properties(&self, node: &Self::Node, properties: &Arc<Vec<Property>>) {
        for property in properties.iter() {
            self.set_property(node, &property.name, &property.value);
        }
    }

    /// Gives `parent` the root of the file that its `property` names, such as a scroll view's
    /// `container`. By default it becomes a child.
    fn set_content(&self, parent: &Self::Node, property: &str, content: &Self::Node) {
        let _ = property;
        self.add_child(parent, content);
    }

    /// Gives a menu item or a control something to call. Returns `false` if it cannot call
    /// anything, which fails the load, as the default does.
    fn add_action(&self, node: &Self::Node, action: Action) -> bool {
        let _ = (node, action);
        false
    }

    /// Gives the root of a file that has timelines its manager, to retain. The default drops it.
    fn set_animations(&self, root: &Self::Node, manager: &AnimationManager) {
        let _ = (root, manager);
    }
}
