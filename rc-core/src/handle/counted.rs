use super::Retained;
use crate::object::{Object, ObjectPtr, RefObject};
use std::any::type_name;
use std::ptr::NonNull;

/// Something with a retain and a release: every class, and any foreign type that you declare.
///
/// [`Retained`], [`Slot`](crate::Slot), [`Held`](crate::Held) and [`Pool`](crate::Pool) work on all
/// of them. Classes get this trait from the derive. Implement it by hand only for a C or C++ type:
///
/// ```
/// use rc_core::RefCounted;
/// use std::{cell::UnsafeCell, marker::PhantomData, ptr::NonNull};
///
/// #[repr(C)]
/// pub struct Texture(UnsafeCell<[u8; 0]>, PhantomData<*mut ()>);
///
/// unsafe extern "C" {
///     fn texture_retain(texture: NonNull<Texture>);
///     fn texture_release(texture: NonNull<Texture>);
/// }
///
/// // SAFETY: only C++ makes textures, and it frees one when its count reaches zero.
/// unsafe impl RefCounted for Texture {
///     unsafe fn retain_ptr(this: NonNull<Self>) { unsafe { texture_retain(this) } }
///     unsafe fn release_ptr(this: NonNull<Self>) { unsafe { texture_release(this) } }
/// }
/// ```
///
/// # Safety
///
/// - Every `&Self` points at a live, counted object, so safe code must be unable to make a `Self`.
/// - The object stays alive, at the same address, while a count is owned.
/// - Whatever changes behind a `&Self` is inside an `UnsafeCell` or outside `Self`'s own bytes.
/// - `Self` is not `Sync` unless its count is atomic.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a class",
    label = "not reference-counted",
    note = "add `#[derive(RefObject)]` to it, with a field `base: Object`"
)]
pub unsafe trait RefCounted: Sized + 'static {
    /// Adds one to the count.
    ///
    /// # Safety
    ///
    /// `this` points at a live object, whose count is not zero.
    unsafe fn retain_ptr(this: NonNull<Self>);

    /// Takes one from the count.
    ///
    /// # Safety
    ///
    /// The caller owns that count.
    unsafe fn release_ptr(this: NonNull<Self>);

    /// A pointer to `this` that is valid for its whole allocation.
    #[doc(hidden)]
    #[inline]
    fn counted_ptr(this: &Self) -> NonNull<Self> {
        // Memory that foreign code allocated counts as exposed.
        NonNull::with_exposed_provenance(NonNull::from(this).addr())
    }

    /// The form in which a pool keeps this count.
    #[doc(hidden)]
    #[track_caller]
    fn into_pool_entry(this: Retained<Self>) -> Retained<Object> {
        Retained::new(ForeignCount { base: Object::new(), _count: this }).into_object()
    }

    /// What `Debug` calls the object.
    #[doc(hidden)]
    fn debug_name(_this: &Self) -> &'static str {
        type_name::<Self>()
    }
}

/// Lets a pool keep a foreign count in its one list, in order.
#[derive(crate::RefObject)]
struct ForeignCount<T: RefCounted> {
    base: Object,
    _count: Retained<T>,
}

// SAFETY: `counted_ptr` refuses the values that are not counted, and the rest is O1, O2 and O6.
#[diagnostic::do_not_recommend]
unsafe impl<T: RefObject> RefCounted for T {
    #[inline(always)]
    unsafe fn retain_ptr(this: NonNull<Self>) {
        // SAFETY: the caller's promise.
        let header = Object::of(unsafe { &*this.as_ptr() });
        // Knowing this, the compiler drops a retain and a release that have only reads between them.
        #[cfg(not(debug_assertions))]
        // SAFETY: a live object is managed, so it has a count (O1).
        unsafe {
            std::hint::assert_unchecked(header.count() != 0);
        }
        header.increment();
    }

    #[inline(always)]
    unsafe fn release_ptr(this: NonNull<Self>) {
        // SAFETY: the caller owns a count, and its pointer is valid for the whole allocation (G1).
        unsafe { ObjectPtr::from_value(this).release() }
    }

    #[inline(always)]
    #[track_caller]
    fn counted_ptr(this: &Self) -> NonNull<Self> {
        let header = Object::of(this);
        if header.count() == 0 {
            unmanaged(type_name::<T>());
        }
        // SAFETY: a header with a count is managed (O1), and this one is inside a `T`.
        unsafe { ObjectPtr::from_header(header).value() }
    }

    #[inline(always)]
    fn into_pool_entry(this: Retained<Self>) -> Retained<Object> {
        this.into_object()
    }

    fn debug_name(this: &Self) -> &'static str {
        Object::of(this).class().name()
    }
}

#[cold]
#[track_caller]
fn unmanaged(class: &str) -> ! {
    panic!(
        "this `{class}` is not a managed object, so it cannot be retained or held weakly: it is a \
         value on the stack, in a `Box` or a field, or a clone, or it is being destroyed. \
         Make it with `create(pool)` or `Retained::new(value)`"
    );
}
