use super::{RefCounted, Retained};
use crate::object::{Inherits, ObjectPtr, RefObject, WeakKey};
use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;

/// Names an object without keeping it, or its memory, alive.
///
/// It is `Copy` and 8 bytes. Make one with [`ObjectExt::weak`](crate::ObjectExt::weak). It stops
/// upgrading when the count reaches zero, before the destructor runs.
///
/// ```
/// # use rc_core::prelude::*;
/// let object = Retained::new(Object::new());
/// let weak: Weak<Object> = object.weak();
/// assert!(weak.points_to(&object));
/// drop(object);
/// assert!(!weak.is_alive());
/// ```
pub struct Weak<T> {
    key: WeakKey,
    /// The class that `key` was made from (G4). No `T` is owned.
    class: PhantomData<*const T>,
}

impl<T> Weak<T> {
    /// A handle to nothing.
    #[must_use]
    pub const fn new() -> Self {
        Self { key: WeakKey::NONE, class: PhantomData }
    }

    /// Objects of one thread that were first held weakly later have greater numbers.
    #[cfg(feature = "scene")]
    #[inline]
    pub(crate) fn serial(self) -> u64 {
        self.key.number()
    }

    /// Whether [`upgrade`](Self::upgrade) would succeed.
    #[inline]
    #[must_use]
    pub fn is_alive(self) -> bool {
        self.key.resolve().is_some()
    }
}

impl<T: RefObject> Weak<T> {
    #[inline]
    #[track_caller]
    pub(super) fn to(value: &T) -> Self {
        // SAFETY: `counted_ptr` returns a managed object or panics.
        let key = unsafe { WeakKey::of(ObjectPtr::from_value(T::counted_ptr(value))) };
        Self { key, class: PhantomData }
    }

    /// Retains the object, if it is still alive.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// let object = Retained::new(Object::new());
    /// let weak = object.weak();
    /// assert_eq!(weak.upgrade(), Some(object.clone()));
    /// drop(object);
    /// assert_eq!(weak.upgrade(), None);
    /// ```
    #[inline(always)]
    #[must_use]
    pub fn upgrade(self) -> Option<Retained<T>> {
        let object = self.key.resolve()?;
        // SAFETY: the key resolved, so the object is managed (O5), and it is a `T` (G4).
        Some(unsafe { Retained::share(object.value()) })
    }

    /// Whether this is a handle to `object`.
    #[inline]
    pub fn points_to(self, object: &T) -> bool {
        let header = crate::Object::of(object);
        self.key.resolve().is_some_and(|own| std::ptr::eq(own.as_ptr(), header))
    }

    /// Turns this into a handle to one of the object's bases.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// #[derive(RefObject, Default)]
    /// struct Sprite { base: Object }
    ///
    /// let sprite = Retained::new(Sprite::default());
    /// let weak: Weak<Object> = sprite.weak().upcast();
    /// assert!(weak.points_to(&sprite));
    /// ```
    #[must_use]
    pub fn upcast<B: RefObject>(self) -> Weak<B>
    where
        T: Inherits<B>,
    {
        Weak { key: self.key, class: PhantomData }
    }

    /// [`upcast`](Self::upcast) to the class that all descend from.
    #[inline]
    pub(crate) fn into_object(self) -> Weak<crate::Object> {
        Weak { key: self.key, class: PhantomData }
    }
}

impl<T> Default for Weak<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: RefObject> From<&T> for Weak<T> {
    #[track_caller]
    fn from(object: &T) -> Self {
        Self::to(object)
    }
}

impl<T: RefObject> From<&Retained<T>> for Weak<T> {
    fn from(handle: &Retained<T>) -> Self {
        Self::to(handle)
    }
}

impl<T> Clone for Weak<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Weak<T> {}

/// Handles are equal when they were made from the same object, alive or not.
impl<T> PartialEq for Weak<T> {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl<T> Eq for Weak<T> {}

impl<T> Hash for Weak<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key.hash(state);
    }
}

impl<T> fmt::Debug for Weak<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.is_alive() { "Weak(alive)" } else { "Weak(gone)" })
    }
}
