use super::{ObjectExt, Pool, RefCounted, Retain, Weak};
use crate::object::methods::VirtualMethods;
use crate::object::retains::{Handle, Tracer};
use crate::object::{Inherits, Object, ObjectPtr, RefObject};
use std::fmt;
use std::hash::{Hash, Hasher};
use std::mem::{self, ManuallyDrop};
use std::ops::Deref;
use std::ptr::NonNull;

/// Owns one count of an object, and releases it when dropped.
///
/// It dereferences to `&T`, never to `&mut T`. Two handles are equal when they are to the same
/// object.
///
/// ```
/// use rc_core::prelude::*;
///
/// let first = Retained::new(Object::new());
/// let second = first.retain();
/// assert_eq!(first.retain_count(), 2);
/// second.release();
/// assert_eq!(first.retain_count(), 1);
/// ```
#[doc(alias("RefPtr", "Rc"))]
#[must_use = "this count is released again at once unless you keep the handle"]
#[repr(transparent)]
pub struct Retained<T: RefCounted> {
    /// No `PhantomData<T>` goes with it. A `'static` type needs no drop check, and the compiler's
    /// would overflow on a chain of 40 classes.
    value: NonNull<T>,
}

impl<T: RefCounted> Retained<T> {
    /// # Safety
    ///
    /// The caller hands over one count, and `value` is valid for the whole allocation (G1).
    #[inline(always)]
    pub(crate) unsafe fn adopt(value: NonNull<T>) -> Self {
        Self { value }
    }

    /// # Safety
    ///
    /// `value` is a live, counted object, and is valid for the whole allocation (G1).
    #[inline(always)]
    pub(crate) unsafe fn share(value: NonNull<T>) -> Self {
        // SAFETY: the caller's promise, and the new count is the one adopted.
        unsafe {
            T::retain_ptr(value);
            Self::adopt(value)
        }
    }

    #[inline(always)]
    pub(crate) fn pointer(this: &Self) -> NonNull<T> {
        this.value
    }

    /// Hands the count to the caller.
    #[inline(always)]
    pub(crate) fn surrender(this: Self) -> NonNull<T> {
        ManuallyDrop::new(this).value
    }

    /// Gives up this count. The same as dropping the handle.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// let object = Retained::new(Object::new());
    /// let weak = object.weak();
    /// object.release();
    /// assert!(!weak.is_alive());
    /// ```
    #[inline]
    pub fn release(self) {}

    /// Hands this count to `pool`, which lends the object until it drains.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// let object = Retained::new(Object::new());
    /// autoreleasepool(|pool| {
    ///     let lent: &Object = object.clone().autorelease(pool);
    ///     assert_eq!(lent.retain_count(), 2);
    /// });
    /// assert_eq!(object.retain_count(), 1);
    /// ```
    #[inline(always)]
    #[cfg_attr(feature = "leak-check", track_caller)]
    pub fn autorelease(self, pool: &Pool) -> &T {
        let value = self.value;
        // SAFETY: a handle to an `Object` is a pointer to its header, which owns a count (G1). The pool
        // keeps that for as long as it is borrowed (G2).
        unsafe {
            pool.keep(mem::transmute::<Retained<Object>, ObjectPtr>(T::into_pool_entry(self)));
            &*value.as_ptr()
        }
    }
}

impl<T: RefObject> Retained<T> {
    /// Moves `value` to the heap with a count of one, like `new` in C++. No initialiser runs.
    ///
    /// The build fails if the class leaves a virtual method abstract.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// let object = Retained::new(Object::new());
    /// assert_eq!(object.retain_count(), 1);
    /// ```
    #[inline(always)]
    #[cfg_attr(feature = "leak-check", track_caller)]
    pub fn new(value: T) -> Self {
        let () = VirtualMethods::<T>::CONCRETE;
        // SAFETY: `place` gives its caller the first count.
        let object = unsafe { Self::adopt(ObjectPtr::place(value)) };
        #[cfg(feature = "leak-check")]
        super::allocation_log::record(Object::of(&*object), std::panic::Location::caller());
        if let Some(on_placed) = T::ON_PLACED {
            on_placed(Object::of(&*object));
        }
        object
    }

    /// Places one of the library's own objects, which the leak report is not to list.
    #[cfg_attr(not(feature = "scene"), allow(dead_code))]
    #[inline(always)]
    pub(crate) fn unrecorded(value: T) -> Self {
        // SAFETY: `place` gives its caller the first count.
        unsafe { Self::adopt(ObjectPtr::place(value)) }
    }

    /// The same as [`weak`](ObjectExt::weak), under the name that `Rc` uses.
    #[inline]
    #[must_use]
    pub fn downgrade(this: &Self) -> Weak<T> {
        this.weak()
    }

    /// Turns this into a handle to one of the object's bases.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// #[derive(RefObject, Default)]
    /// struct Sprite { base: Object }
    ///
    /// let object: Retained<Object> = Retained::new(Sprite::default()).upcast();
    /// assert_eq!(object.class_name(), "Sprite");
    /// ```
    #[inline]
    pub fn upcast<B: RefObject>(self) -> Retained<B>
    where
        T: Inherits<B>,
    {
        // SAFETY: `Inherits` says that every `T` is a `B`.
        unsafe { self.cast_unchecked() }
    }

    /// The same as `upcast::<Object>()`, but needs no bound in generic code.
    #[inline(always)]
    pub fn into_object(self) -> Retained<Object> {
        // SAFETY: every class descends from `Object`.
        unsafe { self.cast_unchecked() }
    }

    /// Turns this into a handle to a `U`.
    ///
    /// ```
    /// # use rc_core::prelude::*;
    /// #[derive(RefObject, Default)]
    /// struct Sprite { base: Object }
    ///
    /// let object = Retained::new(Sprite::default()).into_object();
    /// assert!(object.try_cast::<Sprite>().is_ok());
    /// ```
    ///
    /// # Errors
    ///
    /// Gives the handle back if the object is not a `U`.
    #[doc(alias = "dynamic_cast")]
    #[inline]
    pub fn try_cast<U: RefObject>(self) -> Result<Retained<U>, Self> {
        if Object::of(&*self).class().descends_from::<U>() {
            // SAFETY: just checked.
            Ok(unsafe { self.cast_unchecked() })
        } else {
            Err(self)
        }
    }

    /// # Safety
    ///
    /// The object is a `U`.
    #[inline(always)]
    unsafe fn cast_unchecked<U: RefObject>(self) -> Retained<U> {
        // SAFETY: the caller's promise; the count moves to the new handle (G1).
        unsafe { Retained::adopt(ObjectPtr::from_value(Self::surrender(self)).value()) }
    }
}

impl<T: RefCounted> Deref for Retained<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        // SAFETY: this handle's count keeps the object alive (G1), and it is only shared (O2).
        unsafe { &*self.value.as_ptr() }
    }
}

impl<T: RefCounted> Clone for Retained<T> {
    #[inline(always)]
    fn clone(&self) -> Self {
        // SAFETY: G1.
        unsafe { Self::share(self.value) }
    }
}

impl<T: RefCounted> Drop for Retained<T> {
    #[inline(always)]
    fn drop(&mut self) {
        // SAFETY: G1.
        unsafe { T::release_ptr(self.value) }
    }
}

impl<T: RefCounted> From<&T> for Retained<T> {
    #[inline]
    #[track_caller]
    fn from(object: &T) -> Self {
        object.retain()
    }
}

impl<T: RefCounted> From<&Self> for Retained<T> {
    #[inline]
    fn from(handle: &Self) -> Self {
        handle.clone()
    }
}

impl<T: RefCounted> AsRef<T> for Retained<T> {
    fn as_ref(&self) -> &T {
        self
    }
}

impl<T: RefCounted> PartialEq for Retained<T> {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl<T: RefCounted> Eq for Retained<T> {}

impl<T: RefCounted> Hash for Retained<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.value.hash(state);
    }
}

/// Shows which object this is, not its fields, which may lead back to it or a long way down.
impl<T: RefCounted> fmt::Debug for Retained<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}@{:p}", T::debug_name(self), self.value)
    }
}

impl<T: RefCounted> fmt::Pointer for Retained<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Pointer::fmt(&self.value, f)
    }
}

impl<T: RefCounted + fmt::Display> fmt::Display for Retained<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        T::fmt(self, f)
    }
}

impl<T: RefObject> Handle for Retained<T> {
    type Class = T;

    fn trace(&self, tracer: &mut Tracer<'_>) {
        tracer.show::<T>(self);
    }
}
