//! The table of functions that C calls.
//!
//! Each one relies on the header's rules: the pointer is to a live object of this library, on the
//! thread that made it. Null has been dealt with on the C side.

use super::pools;
use crate::handle::pool::fatal;
use crate::object::{Class, ObjectPtr, SeenFromC};
use crate::thread::unwind::discard;
use crate::{Object, RefCounted, Retained};
use std::cell::Cell;
use std::ffi::c_char;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr::NonNull;

/// `rc_object`: any object, of any library, as C sees it.
///
/// It is [`RefCounted`], so another Rust library's object can be held like any foreign one.
///
/// ```
/// # use rc_core::{ffi::RcObject, prelude::*};
/// #[derive(RefObject, Default)]
/// struct Host {
///     base: Object,
///     guest: Slot<RcObject>,
/// }
/// ```
#[derive(Debug)]
#[repr(C)]
pub struct RcObject {
    pub(super) class: Cell<*const RcClass>,
}

// SAFETY: the field is private, so only a pointer from C leads to one. It is in a cell and is not
// `Sync`, and the object's own library does the counting.
unsafe impl RefCounted for RcObject {
    unsafe fn retain_ptr(this: NonNull<Self>) {
        // SAFETY: the object is alive, so its entry points are valid for it.
        unsafe { (Self::runtime(this.as_ptr()).retain)(this.as_ptr()) }
    }

    unsafe fn release_ptr(this: NonNull<Self>) {
        // SAFETY: as above, and the caller owns the count.
        unsafe { (Self::runtime(this.as_ptr()).release)(this.as_ptr()) }
    }
}

impl RcObject {
    /// # Safety
    ///
    /// `object` is alive.
    pub(super) unsafe fn runtime(object: *const Self) -> &'static Runtime {
        // SAFETY: every copy of this crate starts its objects and classes in this way.
        unsafe { (*(*object).class.get()).runtime }
    }
}

/// `rc_class`: the start of a class, which is all that another copy of this crate may rely on.
#[repr(C)]
pub(super) struct RcClass {
    pub(super) runtime: &'static Runtime,
}

/// `rc_runtime`: the C entry points of one copy of this crate. See [`runtime`].
///
/// ```
/// # use rc_core::prelude::*;
/// // A library hands this pointer to C, which calls the functions in it.
/// let runtime: *const rc_core::ffi::Runtime = rc_core::ffi::runtime();
/// assert!(!runtime.is_null());
/// ```
#[derive(Debug)]
#[repr(C)]
pub struct Runtime {
    pub(super) retain: unsafe extern "C" fn(*mut RcObject),
    pub(super) release: unsafe extern "C" fn(*mut RcObject),
    pub(super) autorelease: unsafe extern "C" fn(*mut RcObject),
    pub(super) count: unsafe extern "C" fn(*const RcObject) -> u32,
    pub(super) class_name: unsafe extern "C" fn(*const RcObject) -> *const c_char,
    pub(super) pool_push: unsafe extern "C" fn() -> u64,
    pub(super) pool_pop: unsafe extern "C" fn(u64),
}

pub(crate) static RUNTIME: Runtime = Runtime {
    retain,
    release,
    autorelease,
    count,
    class_name,
    pool_push: pools::push,
    pool_pop: pools::pop,
};

impl SeenFromC for Class {
    type Runtime = Runtime;
    const RUNTIME: &'static Runtime = &RUNTIME;
}

/// This library's entry points. [`export_runtime!`](crate::export_runtime) is short for this:
///
/// ```
/// #[unsafe(no_mangle)]
/// extern "C" fn game_runtime() -> &'static rc_core::ffi::Runtime {
///     rc_core::ffi::runtime()
/// }
/// ```
#[must_use]
pub fn runtime() -> &'static Runtime {
    &RUNTIME
}

/// Stops a panic at the boundary. The hook has reported it, and teardown finishes regardless.
pub(super) fn contain(job: impl FnOnce()) {
    if let Err(payload) = catch_unwind(AssertUnwindSafe(job)) {
        discard(payload);
    }
}

/// # Safety
///
/// The rules at the top of this file, for all of `'a`.
unsafe fn header<'a>(object: *const RcObject) -> &'a Object {
    // SAFETY: an `rc_object *` is the address of a header.
    unsafe { &*object.cast::<Object>() }
}

/// # Safety
///
/// The rules at the top of this file, and the caller hands over one count.
unsafe fn adopt(object: *mut RcObject) -> Retained<Object> {
    // SAFETY: the caller's promise. A header with a count is managed (O1).
    unsafe {
        let header = header(object);
        if header.count() == 0 {
            fatal("C released an object that is already being destroyed");
        }
        Retained::adopt(NonNull::new_unchecked(ObjectPtr::from_header(header).as_ptr()))
    }
}

unsafe extern "C" fn retain(object: *mut RcObject) {
    // SAFETY: the rules at the top of this file.
    let header = unsafe { header(object) };
    match header.count() {
        0 => fatal("C retained an object that is already being destroyed"),
        u32::MAX => fatal("C retained an object 4 billion times: a release is missing"),
        _ => header.increment(),
    }
}

unsafe extern "C" fn release(object: *mut RcObject) {
    // SAFETY: the rules at the top of this file; C owns the count that it releases.
    contain(|| unsafe { adopt(object) }.release());
}

unsafe extern "C" fn autorelease(object: *mut RcObject) {
    // SAFETY: as in `release`.
    pools::autorelease(unsafe { adopt(object) });
}

unsafe extern "C" fn count(object: *const RcObject) -> u32 {
    // SAFETY: the rules at the top of this file.
    unsafe { header(object) }.count()
}

unsafe extern "C" fn class_name(object: *const RcObject) -> *const c_char {
    // SAFETY: the rules at the top of this file.
    unsafe { header(object) }.class().c_name.as_ptr()
}
