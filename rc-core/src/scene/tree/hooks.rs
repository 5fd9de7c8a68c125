//! A node's hooks, and how the tree finds them in each class of a chain.

use super::node::Node;
use crate::class::hooks::Hooked;
use crate::class::interfaces::{AsInterface, Referent};
use crate::object::Hooks;
use crate::thread::unwind::FirstPanic;
use crate::{Interface, Object, RefObject};
use std::ptr;

/// Hooks for a node. They fire whether or not the class lists this trait in `implements(…)`.
///
/// `will_x` is the code that C++ has before its call to the base's `onX`, and `on_x` is the code
/// after it. The tree calls every class in the chain, so `self.base.on_enter()` does not compile:
/// `will_x` runs on the subclass first, and `on_x` on the base first.
///
/// Hooks may add and remove nodes. For each class, `will_enter`, `on_enter`, `will_exit` and
/// `on_exit` always come round in that order. If a hook panics, the rest still run.
///
/// ```
/// # use rc_core::prelude::*;
/// #[derive(RefObject, Default)]
/// struct Menu { base: Node, rows: Cell<u32> }
///
/// impl NodeEvents for Menu {
///     fn on_child_added(&self, _: &Node) {
///         self.rows.update(|rows| rows + 1);
///     }
/// }
///
/// let menu = Retained::new(Menu::default());
/// menu.add_child(&Retained::new(Node::default()));
/// assert_eq!(menu.rows.get(), 1);
/// ```
pub trait NodeEvents {
    /// The node is joining a running tree. It is not running yet, and nor are its children.
    fn will_enter(&self) {}

    /// The node is running, and its children have entered.
    #[doc(alias = "onEnter")]
    fn on_enter(&self) {}

    /// The whole subtree that this node joined with has entered. Children hear it first.
    #[doc(alias = "onEnterTransitionDidFinish")]
    fn on_ready(&self) {}

    /// The node is going to exit, now or when a transition ends. Parents hear it first, while the whole
    /// subtree that is leaving still runs.
    #[doc(alias = "onExitTransitionDidStart")]
    fn on_leaving(&self) {}

    /// The node is exiting from a running tree. It is still running, and so are its children.
    fn will_exit(&self) {}

    /// The node has stopped running, and its children have exited. It still has its parent.
    #[doc(alias = "onExit")]
    fn on_exit(&self) {}

    /// The node or an ancestor is being removed, not just moved, and its actions and timers have ended. Children
    /// hear it first, once the whole subtree has exited. A node that is not running hears it too.
    #[doc(alias = "cleanup")]
    fn on_cleanup(&self) {}

    /// `child` has been added to this node, and has entered if this node is running.
    fn on_child_added(&self, child: &Node) {
        _ = child;
    }

    /// `child` has left this node, in whatever way, and has no parent.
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

/// The hooks of the `n`th class in the chain of `object` that has any. 0 is the most basic.
#[inline]
pub(super) fn nth(object: &Object, n: u8) -> Option<&dyn NodeEvents> {
    object.nth_hooks::<dyn NodeEvents>(n).map(|hooks| hooks as _)
}

/// Calls one hook of each class, the most basic first.
pub(super) fn call_each(object: &Object, panic: &mut FirstPanic, hook: impl Fn(&dyn NodeEvents)) {
    for class in (0..object.hook_count()).filter_map(|n| nth(object, n)) {
        panic.catch(|| hook(class));
    }
}
