//! The table of functions that C calls, which every class points at.
//!
//! Each one relies on the rules in `rc_core.h`: the pointer is to a live object of this library, on
//! the thread that made it. Null has been dealt with on the C side.

mod pools;

use super::pool::fatal;
use super::{Object, ObjectPtr};
use crate::thread::unwind::discard;
use std::cell::Cell;
use std::ffi::c_char;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// `rc_object`: any object, of any library, as C sees it.
///
/// It is [`RefCounted`](crate::RefCounted), so another Rust library's object can be held like any foreign one.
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
    pub(crate) class: Cell<*const RcClass>,
}

impl RcObject {
    /// # Safety
    ///
    /// `object` is alive.
    pub(crate) unsafe fn runtime(object: *const Self) -> &'static Runtime {
        // SAFETY: every copy of this crate starts its objects and classes in this way.
        unsafe { (*(*object).class.get()).runtime }
    }
}

/// `rc_class`: the start of a class, which is all that another copy of this crate may rely on.
#[repr(C)]
pub(crate) struct RcClass {
    pub(crate) runtime: &'static Runtime,
}

/// `rc_runtime`: the C entry points of one copy of this crate. See [`runtime`](crate::ffi::runtime).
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
    pub(crate) retain: unsafe extern "C" fn(*mut RcObject),
    pub(crate) release: unsafe extern "C" fn(*mut RcObject),
    pub(crate) autorelease: unsafe extern "C" fn(*mut RcObject),
    pub(crate) count: unsafe extern "C" fn(*const RcObject) -> u32,
    pub(crate) class_name: unsafe extern "C" fn(*const RcObject) -> *const c_char,
    pub(crate) pool_push: unsafe extern "C" fn() -> u64,
    pub(crate) pool_pop: unsafe extern "C" fn(u64),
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

/// Stops a panic at the boundary. The hook has reported it, and teardown finishes regardless.
fn contain(job: impl FnOnce()) {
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
/// The rules at the top of this file.
unsafe fn still_managed(object: *mut RcObject) -> ObjectPtr {
    // SAFETY: the caller's promise. A header with a count is managed (O1).
    unsafe {
        let header = header(object);
        if header.count() == 0 {
            fatal("C released an object that is already being destroyed");
        }
        ObjectPtr::from_header(header)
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
    contain(|| unsafe { still_managed(object).release() });
}

unsafe extern "C" fn autorelease(object: *mut RcObject) {
    // SAFETY: as in `release`.
    unsafe { pools::autorelease(still_managed(object)) }
}

unsafe extern "C" fn count(object: *const RcObject) -> u32 {
    // SAFETY: the rules at the top of this file.
    unsafe { header(object) }.count()
}

unsafe extern "C" fn class_name(object: *const RcObject) -> *const c_char {
    // SAFETY: the rules at the top of this file.
    unsafe { header(object) }.class().c_name.as_ptr()
}
