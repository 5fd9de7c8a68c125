//! What playing needs of a host.

use crate::ccb::{Host, Value};
use crate::{Node, Object, ObjectExt, RefObject};
use std::rc::Rc;

pub(super) trait Mover: 'static {
    type Node: RefObject;
    /// See [`Host::set_property`].
    fn set(&self, node: &Self::Node, name: &str, value: &Value);
    /// See [`Host::property`].
    fn get(&self, node: &Self::Node, name: &str) -> Option<Value>;
    /// See [`Host::is_below`].
    fn is_below(&self, root: &Self::Node, node: &Object) -> bool;
    /// The node as one of the tree's, which has a life cycle.
    fn in_tree(node: &Self::Node) -> Option<&Node>;
}

impl<H: Host> Mover for Rc<H> {
    type Node = H::Node;

    #[inline(always)]
    fn set(&self, node: &H::Node, name: &str, value: &Value) {
        self.set_property(node, name, value);
    }

    fn get(&self, node: &H::Node, name: &str) -> Option<Value> {
        self.property(node, name)
    }

    fn is_below(&self, root: &H::Node, node: &Object) -> bool {
        node.downcast().is_some_and(|node| H::is_below(self, root, node))
    }

    #[inline(always)]
    fn in_tree(node: &H::Node) -> Option<&Node> {
        node.downcast()
    }
}
