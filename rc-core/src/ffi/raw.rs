//! Between handles and raw pointers.

use crate::object::c_api::{RUNTIME, RcObject};
use crate::{Object, RefCounted, RefObject, Retain, Retained};
use std::error::Error;
use std::ffi::CStr;
use std::fmt;
use std::ptr::{self, NonNull};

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

/// Lends `object` to C. The pointer owns no count, so C must retain it to keep it.
///
/// ```
/// # use rc_core::{ffi, prelude::*};
/// let object = Retained::new(Object::new());
/// assert!(!ffi::as_raw::<Object>(&object).is_null());
/// assert_eq!(object.retain_count(), 1);
/// ```
///
/// # Panics
///
/// If `object` is [unmanaged](Object).
#[track_caller]
pub fn as_raw<T: RefObject>(object: &T) -> *mut RcObject {
    Retained::pointer(&object.retain().into_object()).as_ptr().cast()
}

impl<T: RefObject> Retained<T> {
    /// Gives this count to C, which must release it or hand it back to [`from_raw`](Self::from_raw).
    ///
    /// ```
    /// # use rc_core::{ffi, prelude::*};
    /// #[unsafe(no_mangle)]
    /// extern "C" fn object_new() -> *mut ffi::RcObject {
    ///     Retained::new(Object::new()).into_raw()
    /// }
    /// ```
    #[must_use = "the count leaks unless the pointer is released"]
    pub fn into_raw(self) -> *mut RcObject {
        Retained::surrender(self.into_object()).as_ptr().cast()
    }

    /// Lends the object to C. See [`as_raw`].
    #[must_use]
    pub fn as_raw(&self) -> *mut RcObject {
        as_raw::<T>(self)
    }

    /// Takes over one count from C.
    ///
    /// ```
    /// # use rc_core::{ffi, prelude::*};
    /// let raw = Retained::new(Object::new()).into_raw();
    /// // SAFETY: `raw` owns a count.
    /// let object = unsafe { Retained::<Object>::from_raw(raw) }?;
    /// assert_eq!(object.retain_count(), 1);
    /// # Ok::<(), ffi::FromRawError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `raw` is null, is not a `T`, or is from another library. C still owns the count.
    ///
    /// # Safety
    ///
    /// `raw` is null, or an object that this thread made and of which the caller owns a count.
    pub unsafe fn from_raw(raw: *mut RcObject) -> Result<Self, FromRawError> {
        // SAFETY: the caller's promise; its count is the one adopted.
        unsafe { checked(raw).map(|object| Self::adopt(object)) }
    }

    /// Retains an object that C has only lent.
    ///
    /// ```
    /// # use rc_core::{ffi, prelude::*};
    /// let object = Retained::new(Object::new());
    /// // SAFETY: `object` keeps the object alive.
    /// let again = unsafe { Retained::<Object>::retain_raw(object.as_raw()) }?;
    /// assert_eq!(again.retain_count(), 2);
    /// # Ok::<(), ffi::FromRawError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`from_raw`](Self::from_raw).
    ///
    /// # Safety
    ///
    /// `raw` is null, or a live object that this thread made.
    pub unsafe fn retain_raw(raw: *mut RcObject) -> Result<Self, FromRawError> {
        // SAFETY: the caller's promise.
        unsafe { checked(raw).map(|object| Self::share(object)) }
    }
}

/// # Safety
///
/// `raw` is null, or a live object that this thread made.
unsafe fn checked<T: RefObject>(raw: *mut RcObject) -> Result<NonNull<T>, FromRawError> {
    if raw.is_null() {
        return Err(FromRawError::Null);
    }
    // SAFETY: the caller's promise.
    let runtime = unsafe { RcObject::runtime(raw) };
    if !ptr::eq(runtime, &raw const RUNTIME) {
        // SAFETY: the object's own entry point, which returns a static C string.
        let found = unsafe { CStr::from_ptr((runtime.class_name)(raw)) };
        return Err(FromRawError::OtherLibrary { found: found.to_string_lossy().into_owned() });
    }
    // SAFETY: it is one of this copy's objects, so this is the address of its header.
    let header = unsafe { &*raw.cast::<Object>() };
    let found = header.class().name();
    let object =
        header.cast().ok_or(FromRawError::WrongClass { expected: T::CLASS_NAME, found })?;
    Ok(T::counted_ptr(object))
}

impl<T: RefCounted> Retained<T> {
    /// Takes over one count of a foreign object, such as the one that `new` gives in C++.
    ///
    /// ```
    /// # use rc_core::{ffi, prelude::*};
    /// # let texture_new = || Retained::new(Object::new()).into_raw();
    /// // SAFETY: the other library's `texture_new` gives its caller a count.
    /// let texture: Option<Retained<ffi::RcObject>> = unsafe { Retained::from_foreign(texture_new()) };
    /// assert!(texture.is_some());
    /// ```
    ///
    /// # Safety
    ///
    /// `object` is null, or a live object of which the caller owns a count.
    pub unsafe fn from_foreign(object: *mut T) -> Option<Self> {
        // SAFETY: the caller's promise.
        NonNull::new(object).map(|object| unsafe { Self::adopt(object) })
    }

    /// Retains a foreign object that is only lent, such as the result of a C++ `create()`.
    ///
    /// ```
    /// # use rc_core::{ffi, prelude::*};
    /// # let owner = Retained::new(Object::new());
    /// # let lent = owner.as_raw();
    /// // SAFETY: the other library keeps `lent` alive during this call.
    /// let texture = unsafe { Retained::retain_foreign(lent) }.unwrap();
    /// assert_eq!(texture.as_foreign(), lent);
    /// ```
    ///
    /// # Safety
    ///
    /// `object` is null or a live object.
    pub unsafe fn retain_foreign(object: *mut T) -> Option<Self> {
        // SAFETY: the caller's promise.
        NonNull::new(object).map(|object| unsafe { Self::share(object) })
    }

    /// The foreign object's own pointer. It owns no count.
    #[must_use]
    pub fn as_foreign(&self) -> *mut T {
        Self::pointer(self).as_ptr()
    }

    /// Gives this count back to the foreign code.
    #[must_use = "the count leaks unless the pointer is released"]
    pub fn into_foreign(self) -> *mut T {
        Self::surrender(self).as_ptr()
    }
}

/// Why a pointer from C cannot become a handle.
///
/// ```
/// # use rc_core::{ffi, prelude::*};
/// // SAFETY: null is allowed.
/// let error = unsafe { Retained::<Object>::retain_raw(std::ptr::null_mut()) }.unwrap_err();
/// assert_eq!(error, ffi::FromRawError::Null);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FromRawError {
    /// The pointer is null.
    Null,
    /// The object is not of the class that was asked for.
    WrongClass {
        /// The class that was asked for.
        expected: &'static str,
        /// The object's class.
        found: &'static str,
    },
    /// The object belongs to another copy of this crate, with its own heap and pools.
    OtherLibrary {
        /// The object's class.
        found: String,
    },
}

impl fmt::Display for FromRawError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => f.write_str("the object pointer is null"),
            Self::WrongClass { expected, found } => {
                write!(f, "expected a `{expected}`, but the pointer is to a `{found}`")
            }
            Self::OtherLibrary { found } => write!(
                f,
                "this `{found}` belongs to another library's copy of rc-core: hold it as `Retained<RcObject>`, with `retain_foreign`"
            ),
        }
    }
}

impl Error for FromRawError {}
