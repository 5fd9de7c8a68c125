use super::glue::MemberSpec;
use crate::object::retains::{Handle, Tracer};
use crate::{Object, ObjectExt, RefObject, Retained, Slot, WeakSlot};
use std::cell::Cell;
use std::fmt;

/// A field that the reader binds to a node. It retains the node, and releases it by itself.
///
/// A root that is its own member is held weakly, so that it does not leak.
#[doc(alias("CCB_MEMBERVARIABLEASSIGNER_GLUE", "onAssignCCBMemberVariable"))]
pub struct Member<T: RefObject> {
    node: Slot<T>,
    /// Used in place of `node` when that would be the object that has this field.
    holder: WeakSlot<T>,
    /// Set when the object is placed, so that a panic can name the member.
    pub(super) spec: Cell<Option<&'static MemberSpec>>,
}

impl<T: RefObject> Member<T> {
    /// An unbound member.
    #[must_use]
    pub const fn new() -> Self {
        Self { node: Slot::new(), holder: WeakSlot::new(), spec: Cell::new(None) }
    }

    /// Retains the node.
    ///
    /// # Panics
    ///
    /// If the member is unbound. The message names it.
    #[inline]
    #[track_caller]
    pub fn get(&self) -> Retained<T> {
        match self.try_get() {
            Some(node) => node,
            None => unbound(self.spec.get(), T::CLASS_NAME),
        }
    }

    /// Retains the node, if the member is bound.
    #[inline]
    pub fn try_get(&self) -> Option<Retained<T>> {
        self.node.get().or_else(|| self.holder.get())
    }

    /// Whether [`get`](Self::get) would succeed.
    pub fn is_bound(&self) -> bool {
        self.try_get().is_some()
    }

    /// Binds the member by hand, and releases the node that it had.
    #[inline]
    #[track_caller]
    pub fn set(&self, node: &T) {
        self.holder.clear();
        self.node.set(node);
    }

    /// Unbinds the member, and releases its node.
    pub fn clear(&self) {
        self.holder.clear();
        self.node.clear();
    }

    #[inline]
    pub(super) fn bind_within(&self, holder: &Object, node: &T) {
        if node.is_same(holder) {
            self.bind_to_holder(node);
        } else {
            self.set(node);
        }
    }

    #[cold]
    fn bind_to_holder(&self, holder: &T) {
        self.holder.set(holder);
        self.node.clear();
    }
}

#[cold]
#[track_caller]
fn unbound(spec: Option<&MemberSpec>, class: &str) -> ! {
    let member = match spec {
        Some(spec) => format!("the member {:?} (`{}`)", spec.name, spec.field),
        None => format!("this `Member<{class}>`"),
    };
    panic!(
        "{member} is not bound: members are bound after `init` and before the `loaded` hook, and \
         only if the file has them. Use `try_get` where it may be unbound"
    );
}

impl<T: RefObject> Handle for Member<T> {
    type Class = T;
    const OWNS: bool = true;

    fn trace(&self, tracer: &mut Tracer<'_>) {
        self.node.trace(tracer);
    }
}

impl<T: RefObject> Default for Member<T> {
    #[inline]
    fn default() -> Self {
        Self::new()
    }
}

/// The copy is bound to the same node.
impl<T: RefObject> Clone for Member<T> {
    fn clone(&self) -> Self {
        Self { node: self.node.clone(), holder: self.holder.clone(), spec: self.spec.clone() }
    }
}

impl<T: RefObject> fmt::Debug for Member<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Member").field(&self.try_get()).finish()
    }
}
