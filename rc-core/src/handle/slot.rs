use super::{ObjectExt, Pool, RefCounted, Retain, Retained};
use crate::object::RefObject;
use crate::object::retains::{Handle, Tracer};
use std::any::type_name;
use std::cell::Cell;
use std::error::Error;
use std::fmt;
use std::ptr::NonNull;

/// A nullable field that retains its value, changed through `&self`.
///
/// A new value is retained and stored before the old one is released. So setting a slot to the
/// value that it holds is safe, and the old value's destructor sees the new one.
///
/// ```
/// # use rc_core::prelude::*;
/// let target: Slot<Object> = Slot::new();
/// autoreleasepool(|pool| target.set(Object::create(pool)));
/// assert!(target.get().is_some());
/// target.clear();
/// assert!(target.is_empty());
/// ```
#[doc(alias = "CC_SYNTHESIZE_RETAIN")]
pub struct Slot<T: RefCounted>(Cell<Option<Retained<T>>>);

impl<T: RefCounted> Slot<T> {
    /// An empty slot.
    #[must_use]
    pub const fn new() -> Self {
        Self(Cell::new(None))
    }

    fn pointer(&self) -> Option<NonNull<T>> {
        // SAFETY: nothing runs while this reference into the cell exists.
        unsafe { &*self.0.as_ptr() }.as_ref().map(Retained::pointer)
    }

    /// Retains the value, if there is one.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// let object = Retained::new(Object::new());
    /// let slot = Slot::from(object.clone());
    /// let kept = slot.get();
    /// slot.clear();
    /// assert_eq!(kept, Some(object));
    /// ```
    #[inline(always)]
    pub fn get(&self) -> Option<Retained<T>> {
        // SAFETY: the reference into the cell ends before `share` runs any code, and the pointer is
        // that of a handle (G1).
        unsafe {
            let Some(value) = &*self.0.as_ptr() else { return None };
            Some(Retained::share(Retained::pointer(value)))
        }
    }

    /// Retains the value of a slot that must have one.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// let slot = Slot::from(Retained::new(Object::new()));
    /// assert_eq!(slot.must().class_name(), "Object");
    /// ```
    ///
    /// # Panics
    ///
    /// If the slot is empty.
    #[doc(alias("unwrap", "expect"))]
    #[inline]
    #[track_caller]
    pub fn must(&self) -> Retained<T> {
        let Some(value) = self.get() else {
            panic!(
                "this `Slot<{}>` is empty: set it first, or read it with `get`",
                type_name::<T>()
            )
        };
        value
    }

    /// Retains `value`, stores it, then releases the old value.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// let [a, b] = [(); 2].map(|()| Retained::new(Object::new()));
    /// let slot = Slot::from(a.clone());
    /// slot.set(&b);
    /// assert_eq!((a.retain_count(), b.retain_count()), (1, 2));
    /// ```
    ///
    /// # Panics
    ///
    /// If `value` is [unmanaged](crate::Object).
    #[inline]
    #[track_caller]
    pub fn set(&self, value: &T) {
        self.replace(Some(value.retain()));
    }

    /// Like [`set`](Self::set), but the old value lives until `pool` drains.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// let [a, b] = [(); 2].map(|()| Retained::new(Object::new()));
    /// let (old, slot) = (a.weak(), Slot::from(a));
    /// autoreleasepool(|pool| {
    ///     slot.set_deferred(pool, &b);
    ///     assert!(old.is_alive());
    /// });
    /// assert!(!old.is_alive());
    /// ```
    #[track_caller]
    pub fn set_deferred(&self, pool: &Pool, value: &T) {
        if let Some(old) = self.replace(Some(value.retain())) {
            old.autorelease(pool);
        }
    }

    /// Stores a handle, or none, and returns the old one.
    #[inline]
    pub fn replace(&self, value: Option<Retained<T>>) -> Option<Retained<T>> {
        self.0.replace(value)
    }

    /// Empties the slot and returns its value.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// let object = Retained::new(Object::new());
    /// let slot = Slot::from(object.clone());
    /// assert_eq!((slot.take(), slot.take()), (Some(object), None));
    /// ```
    #[inline]
    pub fn take(&self) -> Option<Retained<T>> {
        self.replace(None)
    }

    /// Empties the slot and releases its value. On an empty slot it does nothing.
    #[doc(alias = "CC_SAFE_RELEASE_NULL")]
    #[inline]
    pub fn clear(&self) {
        self.take();
    }

    /// Whether the slot holds nothing.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.pointer().is_none()
    }
}

impl<T: RefObject> Slot<T> {
    /// Destroys the value, if there is one, and empties the slot.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// let object = Retained::new(Object::new());
    /// let slot = Slot::from(object.clone());
    /// assert_eq!(slot.delete().unwrap_err().other_owners, 1);
    /// drop(object);
    /// assert_eq!(slot.delete(), Ok(()));
    /// ```
    ///
    /// # Errors
    ///
    /// If anything else retains the value, a pool included. Nothing changes.
    #[doc(alias = "CC_SAFE_DELETE")]
    pub fn delete(&self) -> Result<(), StillRetained> {
        if let Some(value) = self.get() {
            // Neither the slot nor `value` is another owner.
            let other_owners = value.retain_count() - 2;
            if other_owners > 0 {
                return Err(StillRetained { class: value.class_name(), other_owners });
            }
        }
        self.clear();
        Ok(())
    }
}

impl<T: RefCounted> Default for Slot<T> {
    #[inline]
    fn default() -> Self {
        Self::new()
    }
}

impl<T: RefCounted> From<Retained<T>> for Slot<T> {
    fn from(value: Retained<T>) -> Self {
        Self(Cell::new(Some(value)))
    }
}

impl<T: RefCounted> From<Option<Retained<T>>> for Slot<T> {
    fn from(value: Option<Retained<T>>) -> Self {
        Self(Cell::new(value))
    }
}

impl<T: RefCounted> From<Slot<T>> for Option<Retained<T>> {
    fn from(slot: Slot<T>) -> Self {
        slot.0.into_inner()
    }
}

impl<T: RefCounted> From<&T> for Slot<T> {
    #[track_caller]
    fn from(value: &T) -> Self {
        value.retain().into()
    }
}

/// The copy retains the same object.
impl<T: RefCounted> Clone for Slot<T> {
    fn clone(&self) -> Self {
        Self(Cell::new(self.get()))
    }
}

/// Slots are equal when they hold the same object, or are both empty.
impl<T: RefCounted> PartialEq for Slot<T> {
    fn eq(&self, other: &Self) -> bool {
        self.pointer() == other.pointer()
    }
}

impl<T: RefCounted> Eq for Slot<T> {}

impl<T: RefCounted> fmt::Debug for Slot<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Slot").field(&self.get()).finish()
    }
}

/// The error from deleting an object that has other owners.
///
/// ```
/// # use rc_core::prelude::*;
/// let object = Retained::new(Object::new());
/// let error = Slot::from(object.clone()).delete().unwrap_err();
/// assert_eq!((error.class, error.other_owners), ("Object", 1));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct StillRetained {
    /// The object's class.
    pub class: &'static str,
    /// How many counts there are besides the slot's.
    pub other_owners: u32,
}

impl fmt::Display for StillRetained {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "cannot delete this `{}`: it has {} other owner(s). Release it instead, and the last owner frees it",
            self.class, self.other_owners,
        )
    }
}

impl Error for StillRetained {}

impl<T: RefObject> Handle for Slot<T> {
    type Class = T;

    fn trace(&self, tracer: &mut Tracer<'_>) {
        if let Some(object) = self.get() {
            tracer.show::<T>(&object);
        }
    }
}
