//! What playing needs of a host.

use crate::ccb::{Host, StockNode, Value};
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

/// The stock host, for nodes whose class has been checked once and not in every tick.
pub(super) struct StockMover;

impl Mover for StockMover {
    type Node = StockNode;

    #[inline(always)]
    fn set(&self, node: &StockNode, name: &str, value: &Value) {
        node.store(name, value);
    }

    fn get(&self, node: &StockNode, name: &str) -> Option<Value> {
        node.property(name)
    }

    fn is_below(&self, root: &StockNode, node: &Object) -> bool {
        node.downcast().is_some_and(|node| root.is_ancestor_of(node))
    }

    #[inline(always)]
    fn in_tree(node: &StockNode) -> Option<&Node> {
        Some(node)
    }
}
