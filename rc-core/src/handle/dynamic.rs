//! Handles that remember the answer to `as_dyn`.

use super::{ObjectExt, Retain, Retained, Weak};
use crate::object::{Implementation, Object, ObjectPtr, RefObject};
use std::fmt;
use std::ops::Deref;
use std::ptr::NonNull;

/// Owns one count of an object, and dereferences to one of its traits.
///
/// A call through it costs the same as one through `Rc<dyn Trait>`.
#[must_use = "this count is released again at once unless you keep the handle"]
pub struct RetainedDyn<I: ?Sized + 'static> {
    /// Points into `owner`.
    view: NonNull<I>,
    owner: Retained<Object>,
}

impl<I: ?Sized + 'static> RetainedDyn<I> {
    /// Retains `object`, if a class in its chain lists `I`.
    #[inline]
    pub fn new(object: &impl RefObject) -> Option<Self> {
        let found = Implementation::nearest(object.as_object())?;
        // SAFETY: found in this object's class.
        Some(unsafe { Self::from_parts(object.as_object().retain(), found) })
    }

    /// # Safety
    ///
    /// `found` is from the class of `owner`.
    #[inline]
    unsafe fn from_parts(owner: Retained<Object>, found: Implementation<I>) -> Self {
        // SAFETY: the caller's promise, and G1.
        let view = unsafe { found.apply(ObjectPtr::from_value(Retained::pointer(&owner))) };
        Self { view, owner }
    }

    /// The object itself, for casts, counts and identity.
    #[inline]
    pub fn object(this: &Self) -> &Object {
        &this.owner
    }
}

impl<I: ?Sized> Deref for RetainedDyn<I> {
    type Target = I;

    #[inline(always)]
    fn deref(&self) -> &I {
        // SAFETY: `owner` keeps the object alive (G1), and it is only shared (O2).
        unsafe { &*self.view.as_ptr() }
    }
}

impl<I: ?Sized> Clone for RetainedDyn<I> {
    #[inline]
    fn clone(&self) -> Self {
        Self { view: self.view, owner: self.owner.clone() }
    }
}

impl<I: ?Sized> PartialEq for RetainedDyn<I> {
    fn eq(&self, other: &Self) -> bool {
        self.owner == other.owner
    }
}

impl<I: ?Sized> Eq for RetainedDyn<I> {}

impl<I: ?Sized> fmt::Debug for RetainedDyn<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.owner.fmt(f)
    }
}

/// A weak handle to an object as one of its traits: the type for a delegate.
///
/// It is `Copy`, and its default points at nothing, so a field is `Cell<WeakDyn<dyn Delegate>>`.
pub struct WeakDyn<I: ?Sized + 'static> {
    target: Weak<Object>,
    /// From the class of `target`.
    found: Option<Implementation<I>>,
}

impl<I: ?Sized + 'static> WeakDyn<I> {
    /// A weak handle to `object`, if a class in its chain lists `I`.
    #[inline]
    pub fn new(object: &impl RefObject) -> Option<Self> {
        let found = Implementation::nearest(object.as_object())?;
        Some(Self { target: object.as_object().weak(), found: Some(found) })
    }

    /// Retains the object, if it is still alive.
    #[inline]
    #[must_use]
    pub fn upgrade(self) -> Option<RetainedDyn<I>> {
        // SAFETY: a key only ever resolves to the object that `found` was looked up on (O5).
        Some(unsafe { RetainedDyn::from_parts(self.target.upgrade()?, self.found?) })
    }

    /// Whether [`upgrade`](Self::upgrade) would succeed.
    #[inline]
    #[must_use]
    pub fn is_alive(self) -> bool {
        self.target.is_alive()
    }
}

impl<I: ?Sized> Default for WeakDyn<I> {
    fn default() -> Self {
        Self { target: Weak::new(), found: None }
    }
}

impl<I: ?Sized> Clone for WeakDyn<I> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<I: ?Sized> Copy for WeakDyn<I> {}

impl<I: ?Sized> PartialEq for WeakDyn<I> {
    fn eq(&self, other: &Self) -> bool {
        self.target == other.target
    }
}

impl<I: ?Sized> Eq for WeakDyn<I> {}

impl<I: ?Sized> fmt::Debug for WeakDyn<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.target.fmt(f)
    }
}
