use super::{ObjectExt, Retained, Weak};
use crate::object::RefObject;
use std::any::type_name;
use std::cell::Cell;
use std::fmt;

/// A nullable field that points at an object without retaining it. It empties when the object dies.
///
/// ```
/// # use rc_core::prelude::*;
/// let object = Retained::new(Object::new());
/// let target: WeakSlot<Object> = WeakSlot::new();
/// target.set(&object);
/// assert_eq!(target.get(), Some(object.clone()));
/// drop(object);
/// assert!(target.is_empty());
/// ```
#[doc(alias = "CC_SYNTHESIZE")]
pub struct WeakSlot<T>(Cell<Weak<T>>);

impl<T> WeakSlot<T> {
    /// An empty slot.
    #[must_use]
    pub const fn new() -> Self {
        Self(Cell::new(Weak::new()))
    }

    /// Empties the slot.
    #[inline]
    pub fn clear(&self) {
        self.0.take();
    }

    /// Whether the slot is unset, or its object has died.
    #[inline]
    pub fn is_empty(&self) -> bool {
        !self.0.get().is_alive()
    }

    /// The weak handle in the slot.
    #[inline]
    pub fn to_weak(&self) -> Weak<T> {
        self.0.get()
    }

    /// Stores a weak handle.
    #[inline]
    pub fn set_weak(&self, weak: Weak<T>) {
        self.0.set(weak);
    }
}

impl<T: RefObject> WeakSlot<T> {
    /// Retains the object, if there is one and it is alive.
    #[inline]
    pub fn get(&self) -> Option<Retained<T>> {
        self.0.get().upgrade()
    }

    /// Retains the object of a slot that must have a living one.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// let object = Retained::new(Object::new());
    /// assert_eq!(WeakSlot::from(&*object).must(), object);
    /// ```
    ///
    /// # Panics
    ///
    /// If the slot is unset, or its object has died.
    #[doc(alias("unwrap", "expect"))]
    #[inline]
    #[track_caller]
    pub fn must(&self) -> Retained<T> {
        let Some(object) = self.get() else {
            let cause = if self.0.get() == Weak::new() {
                "is empty: set it first"
            } else {
                "has lost its object, which was freed: retain that elsewhere"
            };
            panic!("this `WeakSlot<{}>` {cause}, or read it with `get`", type_name::<T>())
        };
        object
    }

    /// Points the slot at `value`.
    ///
    /// # Panics
    ///
    /// If `value` is [unmanaged](crate::Object).
    #[inline]
    #[track_caller]
    pub fn set(&self, value: &T) {
        self.0.set(value.weak());
    }

    /// Empties the slot, and returns what [`get`](Self::get) would have.
    #[inline]
    pub fn take(&self) -> Option<Retained<T>> {
        self.0.take().upgrade()
    }

    /// Points at `value`, or at nothing, and returns the old object if it is still alive.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// let [old, new] = [(); 2].map(|()| Retained::new(Object::new()));
    /// let target = WeakSlot::from(&*old);
    /// assert_eq!(target.replace(Some(new.clone())), Some(old));
    /// assert_eq!(target.get(), Some(new));
    /// ```
    #[inline]
    pub fn replace(&self, value: Option<Retained<T>>) -> Option<Retained<T>> {
        self.0.replace(value.map_or_else(Weak::new, |value| T::weak(&value))).upgrade()
    }
}

impl<T> Default for WeakSlot<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> From<Weak<T>> for WeakSlot<T> {
    fn from(weak: Weak<T>) -> Self {
        Self(Cell::new(weak))
    }
}

impl<T> From<WeakSlot<T>> for Weak<T> {
    fn from(slot: WeakSlot<T>) -> Self {
        slot.to_weak()
    }
}

impl<T: RefObject> From<&T> for WeakSlot<T> {
    #[track_caller]
    fn from(value: &T) -> Self {
        value.weak().into()
    }
}

/// Slots are equal when they point at the same object, or are both empty.
impl<T> PartialEq for WeakSlot<T> {
    fn eq(&self, other: &Self) -> bool {
        self.to_weak() == other.to_weak() || (self.is_empty() && other.is_empty())
    }
}

impl<T> Eq for WeakSlot<T> {}

impl<T> Clone for WeakSlot<T> {
    fn clone(&self) -> Self {
        self.to_weak().into()
    }
}

impl<T> fmt::Debug for WeakSlot<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_weak().fmt(f)
    }
}
