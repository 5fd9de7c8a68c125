//! A node's hooks, and how the tree finds them in each class of a chain.

use super::Node;
use crate::class::hooks::Hooked;
use crate::class::interfaces::{AsInterface, Referent};
use crate::object::Hooks;
use crate::{Interface, Object, RefObject};
use std::ptr;

/// Hooks for a node. They fire whether or not the class lists this trait in `implements(…)`.
///
/// The tree calls them on every class in the chain, so a hook does not call its base's. They may add
/// and remove nodes. If one panics, the rest still run.
pub trait NodeEvents {
    /// The node is joining a running tree, and its children have not yet.
    fn will_enter(&self) {}

    /// The node has joined a running tree.
    #[doc(alias = "onEnter")]
    fn on_enter(&self) {}

    /// The whole subtree that this node joined with has entered.
    #[doc(alias = "onEnterTransitionDidFinish")]
    fn on_ready(&self) {}

    /// The node is leaving a running tree, and its children have not yet.
    fn will_exit(&self) {}

    /// The node is leaving a running tree, and its children have.
    #[doc(alias = "onExit")]
    fn on_exit(&self) {}

    /// The node has been removed for good.
    #[doc(alias = "cleanup")]
    fn on_cleanup(&self) {}

    /// `child` has been added to this node.
    fn on_child_added(&self, child: &Node) {
        _ = child;
    }

    /// `child` has been removed from this node.
    fn on_child_removed(&self, child: &Node) {
        _ = child;
    }
}

/// Unlike a trait that is marked `#[interface]`, it needs no listing, and is not once for a chain.
impl Interface for dyn NodeEvents {
    const NAME: &'static str = "NodeEvents";
    type Mark = Box<Self>;
}

impl Referent for dyn NodeEvents {
    type Kind = AsInterface;
}

#[diagnostic::do_not_recommend]
impl<T: RefObject + NodeEvents> Hooked for T {
    const OWN: Hooks<T> = Hooks::own::<dyn NodeEvents>(ptr::null::<T>());
}

/// How many classes in the chain of `object` have hooks.
#[inline(always)]
pub(super) fn count(object: &Object) -> u8 {
    object.hook_count()
}

/// The hooks of the `n`th of those classes. 0 is the most basic.
#[inline]
pub(super) fn nth(object: &Object, n: u8) -> Option<&dyn NodeEvents> {
    object.nth_hooks::<dyn NodeEvents>(n).map(|hooks| hooks as _)
}
