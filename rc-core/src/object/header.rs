use super::class::{Class, UNPLACED};
use super::{ObjectPtr, RefObject};
use std::cell::Cell;
use std::fmt;
use std::marker::PhantomData;

/// The part of a header's `weak` that holds the low bits of its weak key, or 0 if it has none.
pub(super) const KEY_BITS: u32 = (1 << 30) - 1;
/// The flag in `weak` of an object that has had an [`Observer`](super::observers::Observer).
pub(super) const OBSERVED: u32 = 1 << 30;
/// The flag in `weak` of an object whose [`RefObject::ON_LAST_COUNT`] is to be called.
pub(super) const WATCHED: u32 = 1 << 31;

/// The root class, and the 16-byte header inside every object.
///
/// A new `Object` is *unmanaged*: it has no class and a count of zero. It becomes managed when a
/// factory or [`Retained::new`](crate::Retained::new) moves the value that contains it to the heap.
///
/// ```
/// # use rc_core::prelude::*;
/// #[derive(RefObject)]
/// struct Texture { base: Object, width: u32 }
///
/// let value = Texture { base: Object::new(), width: 64 };
/// assert_eq!(value.retain_count(), 0);
/// assert_eq!(Retained::new(value).retain_count(), 1);
/// ```
#[doc(alias("CCObject", "CAObject", "Ref"))]
#[repr(C)]
pub struct Object {
    pub(super) class: Cell<&'static Class>,
    pub(super) count: Cell<u32>,
    /// [`KEY_BITS`] and two flags. While it is 0, the object can die without telling anyone.
    pub(super) weak: Cell<u32>,
    /// Keeps every class from being `Send` or `Sync` (O6).
    thread: PhantomData<*mut ()>,
}

impl Object {
    /// Makes an unmanaged header, to put in a `base` field.
    #[inline(always)]
    #[must_use]
    pub const fn new() -> Self {
        Self {
            class: Cell::new(&UNPLACED),
            count: Cell::new(0),
            weak: Cell::new(0),
            thread: PhantomData,
        }
    }

    /// The header inside `value`.
    #[inline(always)]
    pub(crate) fn of<T: RefObject>(value: &T) -> &Self {
        // SAFETY: `RefObject`'s contract puts an `Object` at this offset inside every `T`.
        unsafe { &*((value as *const T).byte_add(T::HEADER_OFFSET) as *const Self) }
    }

    #[inline(always)]
    pub(crate) fn class(&self) -> &'static Class {
        self.class.get()
    }

    #[inline(always)]
    pub(crate) fn count(&self) -> u32 {
        self.count.get()
    }

    /// Adds one to the count of a managed header.
    #[inline(always)]
    pub(crate) fn increment(&self) {
        let count = self.count.get().wrapping_add(1);
        self.count.set(count);
        if count == 0 {
            // Put back here and not in the call, so that the compiler sees that nothing reads the 0.
            self.count.set(u32::MAX);
            self.overflowed();
        }
    }

    #[cold]
    fn overflowed(&self) -> ! {
        panic!(
            "a `{}` has been retained {} times, which is the limit: look for handles passed to `mem::forget`",
            self.class().name(),
            u32::MAX,
        );
    }

    /// The whole object as a `T`, if it is one.
    #[inline(always)]
    pub(crate) fn cast<T: RefObject>(&self) -> Option<&T> {
        if self.class().descends_from::<T>() {
            // SAFETY: only a managed header matches a cast (O1), so there is a `T` around it (O3).
            // It stays alive and shared for as long as the header is borrowed (O2).
            Some(unsafe { &*ObjectPtr::from_header(self).value::<T>().as_ptr() })
        } else {
            None
        }
    }
}

/// The very class of one object, which is `T` or a subclass. A cast to it only compares two addresses.
#[cfg(feature = "scene")]
pub(crate) struct ExactClass<T>(&'static Class, PhantomData<*mut T>);

#[cfg(feature = "scene")]
impl<T: RefObject> ExactClass<T> {
    #[inline]
    pub(crate) fn of(object: &T) -> Self {
        let class = Object::of(object).class();
        assert!(class.descends_from::<T>(), "it is not a managed object");
        Self(class, PhantomData)
    }

    #[inline(always)]
    pub(crate) fn cast<'a>(&self, object: &'a Object) -> Option<&'a T> {
        if std::ptr::eq(object.class(), self.0) {
            // SAFETY: its class descends from `T`, so this is as in `Object::cast`.
            Some(unsafe { &*ObjectPtr::from_header(object).value::<T>().as_ptr() })
        } else {
            None
        }
    }
}

impl Default for Object {
    #[inline(always)]
    fn default() -> Self {
        Self::new()
    }
}

/// A copy is a new object, so it starts unmanaged, whatever the count of the original.
impl Clone for Object {
    #[inline]
    fn clone(&self) -> Self {
        Self::new()
    }
}

impl fmt::Debug for Object {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Object")
            .field("class", &self.class().name())
            .field("count", &self.count())
            .finish()
    }
}

#[cfg(test)]
mod tests {
    use crate::prelude::*;
    use std::panic::{AssertUnwindSafe, catch_unwind};

    #[test]
    fn a_full_count_panics_and_does_not_wrap() {
        let object = Retained::new(Object::new());
        let weak = object.weak();
        object.count.set(u32::MAX);
        let ways: [&dyn Fn(); 3] =
            [&|| drop(object.clone()), &|| drop(object.retain()), &|| drop(weak.upgrade())];
        for retain in ways {
            assert!(catch_unwind(AssertUnwindSafe(retain)).is_err());
            assert_eq!(object.retain_count(), u32::MAX);
        }
        object.count.set(1);
    }
}
