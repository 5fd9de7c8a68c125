use super::MemberType;
use super::glue::MemberSpec;
use crate::class::accessor::{Clear, Get, Set};
use crate::object::retains::{Handle, Tracer};
use crate::{Object, ObjectExt, Retained, Slot, Weak, WeakSlot};
use std::cell::Cell;
use std::fmt;
use std::marker::PhantomData;

/// A field that the reader binds to a node. It retains the node, and releases it by itself.
///
/// `T` is a class, or `dyn` an [interface](macro@crate::interface). A root that is its own member
/// is held weakly, so that it does not leak.
///
/// ```
#[doc = include_str!("../../doc/ccb_setup.txt")]
/// #[derive(RefObject, Default)]
/// struct Login {
///     base: ccb::Layer,
///     #[ccb(member = "m_menu")]
///     #[rc(get)]
///     menu: Member<ccb::Menu>,
/// }
///
/// reader.register::<Login>("CCLayer");
/// let login = autoreleasepool(|pool| reader.load(pool, "Login.ccbi").map(Login::retain))?;
/// assert_eq!(login.menu(), login.menu.get());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias("CCB_MEMBERVARIABLEASSIGNER_GLUE", "onAssignCCBMemberVariable"))]
pub struct Member<T: ?Sized> {
    node: Slot<Object>,
    /// Used in place of `node` when that would be the object that has this field.
    holder: WeakSlot<Object>,
    /// Set when the object is placed, so that a panic can name the member.
    pub(super) spec: Cell<Option<&'static MemberSpec>>,
    was_cleared: Cell<bool>,
    /// What the node is. It is invariant, as a `Slot<T>` is.
    of: PhantomData<*mut T>,
}

impl<T: ?Sized> Member<T> {
    /// An unbound member.
    #[must_use]
    pub const fn new() -> Self {
        Self {
            node: Slot::new(),
            holder: WeakSlot::new(),
            spec: Cell::new(None),
            was_cleared: Cell::new(false),
            of: PhantomData,
        }
    }

    #[inline]
    fn object(&self) -> Option<Retained<Object>> {
        self.node.get().or_else(|| self.holder.get())
    }

    /// Whether [`get`](Self::get) would succeed.
    pub fn is_bound(&self) -> bool {
        !(self.node.is_empty() && self.holder.is_empty())
    }

    /// Unbinds the member, and releases its node.
    pub fn clear(&self) {
        self.was_cleared.set(self.was_bound());
        self.holder.clear();
        self.node.clear();
    }

    pub(super) fn was_bound(&self) -> bool {
        self.was_cleared.get() || !self.node.is_empty() || self.holder.to_weak() != Weak::new()
    }

    /// `node` has been checked to be a `T`.
    #[inline]
    pub(super) fn bind_within(&self, holder: &Object, node: &Object) {
        if node.is_same(holder) {
            self.bind_to_holder(node);
        } else {
            self.holder.clear();
            self.node.set(node);
        }
    }

    #[cold]
    fn bind_to_holder(&self, holder: &Object) {
        self.holder.set(holder);
        self.node.clear();
    }
}

impl<T: ?Sized + MemberType> Member<T> {
    /// Retains the node.
    ///
    /// # Panics
    ///
    /// If the member is unbound. The message names it.
    #[inline]
    #[track_caller]
    pub fn get(&self) -> T::Handle {
        match self.try_get() {
            Some(node) => node,
            None => unbound(self.spec.get(), T::EXPECTED.name),
        }
    }

    /// Retains the node, if the member is bound.
    #[inline]
    pub fn try_get(&self) -> Option<T::Handle> {
        T::handle(self.object()?)
    }

    /// Binds the member by hand, and releases the node that it had.
    #[inline]
    #[track_caller]
    pub fn set(&self, node: T::Given<'_>) {
        let node = T::object(node);
        self.holder.clear();
        self.node.replace(Some(node));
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

impl<T: ?Sized + MemberType> Handle for Member<T> {
    type Class = T::Class;
    const OWNS: bool = true;

    fn trace(&self, tracer: &mut Tracer<'_>) {
        self.node.trace(tracer);
    }
}

impl<T: ?Sized + MemberType> Get for Member<T> {
    type Value = T::Handle;

    #[inline]
    #[track_caller]
    fn get(&self) -> T::Handle {
        Member::get(self)
    }
}

impl<T: ?Sized + MemberType> Set for Member<T> {
    type Value<'a> = T::Given<'a>;

    #[inline]
    #[track_caller]
    fn set(&self, node: T::Given<'_>) {
        Member::set(self, node);
    }
}

impl<T: ?Sized> Clear for Member<T> {
    #[inline]
    fn clear(&self) {
        Member::clear(self);
    }
}

impl<T: ?Sized> Default for Member<T> {
    #[inline]
    fn default() -> Self {
        Self::new()
    }
}

/// The copy is bound to the same node.
impl<T: ?Sized> Clone for Member<T> {
    fn clone(&self) -> Self {
        Self {
            node: self.node.clone(),
            holder: self.holder.clone(),
            spec: self.spec.clone(),
            was_cleared: self.was_cleared.clone(),
            of: PhantomData,
        }
    }
}

/// Members are equal when they are bound to the same node, or are both unbound.
impl<T: ?Sized> PartialEq for Member<T> {
    fn eq(&self, other: &Self) -> bool {
        self.object() == other.object()
    }
}

impl<T: ?Sized> Eq for Member<T> {}

impl<T: ?Sized> fmt::Debug for Member<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Member").field(&self.object()).finish()
    }
}
