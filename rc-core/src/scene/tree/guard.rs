//! Makes `self.base.on_enter()`, the literal port of `Base::onEnter()`, a compile error.
//!
//! It would run the base's hook a second time. On a field, method lookup tries `self` before `&self`,
//! so it finds these methods and not the hooks, and their bound is never met.

use super::hooks::NodeEvents;
use super::node::Node;

/// Nothing implements this.
#[diagnostic::on_unimplemented(
    message = "only the tree calls a hook, and it calls that of `{Self}` already",
    label = "delete this call",
    note = "the tree calls every class in the chain: code that came before the call to the base goes in `will_enter` or `will_exit`"
)]
pub trait CalledByHand {}

/// The prelude brings this into scope.
#[doc(hidden)]
#[rustfmt::skip]
pub trait HookGuard: Sized {
    fn will_enter(self) where Self: CalledByHand {}
    fn on_enter(self) where Self: CalledByHand {}
    fn on_ready(self) where Self: CalledByHand {}
    fn on_leaving(self) where Self: CalledByHand {}
    fn will_exit(self) where Self: CalledByHand {}
    fn on_exit(self) where Self: CalledByHand {}
    fn on_cleanup(self) where Self: CalledByHand {}
    fn on_child_added(self, _: &Node) where Self: CalledByHand {}
    fn on_child_removed(self, _: &Node) where Self: CalledByHand {}
}

impl<T: NodeEvents> HookGuard for T {}
