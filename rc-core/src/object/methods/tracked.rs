//! Virtual methods with `#[track_caller]`.
//!
//! A function pointer drops the caller's location, and a `dyn` call keeps it. So the slot of such a
//! method points at a `&dyn Thunk`, and the arguments and the result pass through pointers.

use std::marker::PhantomData;
use std::mem::{ManuallyDrop, MaybeUninit};

/// One call to a version in the class `T`, with the types of its arguments and result left out.
pub struct TrackedCall<T> {
    this: *const T,
    arguments: *mut (),
    result: *mut (),
}

impl<T> TrackedCall<T> {
    /// The `&self` and the other arguments.
    ///
    /// # Safety
    ///
    /// It is called once, `A` is the type that the caller passed, and `'a` is that of its `&self`.
    #[must_use]
    pub unsafe fn arguments<'a, A>(&self) -> (&'a T, A) {
        // SAFETY: the caller's promise. `call` does not drop the arguments.
        unsafe { (&*self.this, self.arguments.cast::<A>().read()) }
    }

    /// Hands the result back.
    ///
    /// # Safety
    ///
    /// `R` is the type that the caller expects.
    pub unsafe fn finish<R>(self, result: R) {
        // SAFETY: the caller's promise.
        unsafe { self.result.cast::<R>().write(result) }
    }
}

/// A class whose version of a method has `#[track_caller]`.
///
/// # Safety
///
/// Only `#[methods]` implements this trait. `call` passes the arguments to that version, and
/// finishes with its result.
pub unsafe trait TrackedVersion<const HASH: u64>: Sized {
    /// Calls the version.
    ///
    /// # Safety
    ///
    /// The arguments and the result have the method's types.
    #[track_caller]
    unsafe fn call(call: TrackedCall<Self>);
}

trait Thunk {
    /// # Safety
    ///
    /// As for [`TrackedVersion::call`], and `this` points at the version's class.
    #[track_caller]
    unsafe fn call(&self, call: TrackedCall<()>);
}

pub(super) struct ThunkOf<T, const HASH: u64>(PhantomData<T>);

impl<T: TrackedVersion<HASH> + 'static, const HASH: u64> ThunkOf<T, HASH> {
    const DYN: &'static &'static dyn Thunk = &(&Self(PhantomData) as _);
    /// What goes in the slot.
    pub(super) const POINTER: *const () = std::ptr::from_ref(Self::DYN).cast();
}

impl<T: TrackedVersion<HASH>, const HASH: u64> Thunk for ThunkOf<T, HASH> {
    unsafe fn call(&self, TrackedCall { this, arguments, result }: TrackedCall<()>) {
        // SAFETY: the caller's promise.
        unsafe { T::call(TrackedCall { this: this.cast(), arguments, result }) }
    }
}

/// # Safety
///
/// `thunk` is a [`ThunkOf::POINTER`], `this` points at its class, and `A` and `R` are the types of
/// its method's arguments and result.
#[inline]
#[track_caller]
pub(super) unsafe fn call<A, R>(thunk: *const (), this: *const (), arguments: A) -> R {
    let (mut arguments, mut result) = (ManuallyDrop::new(arguments), MaybeUninit::<R>::uninit());
    let call = TrackedCall {
        this,
        arguments: (&raw mut arguments).cast(),
        result: result.as_mut_ptr().cast(),
    };
    // SAFETY: the caller's promise. The version writes the result before it returns.
    unsafe {
        (*thunk.cast::<&dyn Thunk>()).call(call);
        result.assume_init()
    }
}
