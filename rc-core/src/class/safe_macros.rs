//! The `CC_SAFE_*` macros, for line-by-line ports.

use crate::{RefCounted, Retain, Retained};
use std::cell::{Cell, RefCell};
use std::mem;

/// Retains a nullable reference: `Option<&T>` or `&T` gives `Option<Retained<T>>`.
///
/// ```
/// # use rc_core::prelude::*;
/// let object = Retained::new(Object::new());
/// let kept = cc_safe_retain!(Some(&*object));
/// assert_eq!(object.retain_count(), 2);
/// cc_safe_release!(kept);
/// assert_eq!(object.retain_count(), 1);
/// ```
#[doc(alias = "CC_SAFE_RETAIN")]
#[macro_export]
macro_rules! cc_safe_retain {
    ($object:expr $(,)?) => {
        $crate::__private::safe_retain(::core::convert::Into::into($object))
    };
}

/// Releases an `Option<Retained<T>>` or a `Retained<T>`, which cannot be used afterwards.
///
/// ```
/// # use rc_core::prelude::*;
/// let object = Retained::new(Object::new());
/// let weak = object.weak();
/// cc_safe_release!(Some(object));
/// assert!(!weak.is_alive());
/// ```
#[doc(alias = "CC_SAFE_RELEASE")]
#[macro_export]
macro_rules! cc_safe_release {
    ($handle:expr $(,)?) => {
        $crate::__private::safe_release(::core::convert::Into::into($handle))
    };
}

/// Empties a [`Slot`](crate::Slot) and releases its value.
///
/// ```
/// # use rc_core::prelude::*;
/// let texture = Slot::from(Retained::new(Object::new()));
/// cc_safe_release_null!(texture);
/// assert!(texture.is_empty());
/// ```
#[doc(alias = "CC_SAFE_RELEASE_NULL")]
#[macro_export]
macro_rules! cc_safe_release_null {
    ($slot:expr $(,)?) => {
        $crate::Slot::clear(&$slot)
    };
}

/// Destroys the value in a [`Slot`](crate::Slot) that is its only owner. See
/// [`Slot::delete`](crate::Slot::delete), whose `Result` this returns.
///
/// ```
/// # use rc_core::prelude::*;
/// let texture = Slot::from(Retained::new(Object::new()));
/// assert_eq!(cc_safe_delete!(texture), Ok(()));
/// ```
#[doc(alias = "CC_SAFE_DELETE")]
#[macro_export]
macro_rules! cc_safe_delete {
    ($slot:expr $(,)?) => {
        $crate::Slot::delete(&$slot)
    };
}

/// Frees an array and leaves its place empty. It takes the same places as
/// [`cc_safe_free!`](crate::cc_safe_free).
///
/// ```
/// # use rc_core::prelude::*;
/// let mut tiles = vec![0_u32; 64];
/// cc_safe_delete_array!(tiles);
/// assert!(tiles.is_empty());
/// ```
#[doc(alias = "CC_SAFE_DELETE_ARRAY")]
#[macro_export]
macro_rules! cc_safe_delete_array {
    ($place:expr $(,)?) => {
        $crate::cc_safe_free!($place)
    };
}

/// Frees a buffer and leaves its place empty.
///
/// The place is a `Cell` or `RefCell` of a `Default` type, or a mutable `Option`, `Vec`, `String`
/// or boxed slice.
///
/// ```
/// # use rc_core::prelude::*;
/// let pixels = RefCell::new(vec![0_u8; 1024]);
/// cc_safe_free!(pixels);
/// assert_eq!(pixels.borrow().capacity(), 0);
/// ```
#[doc(alias = "CC_SAFE_FREE")]
#[macro_export]
macro_rules! cc_safe_free {
    ($place:expr $(,)?) => {{
        use $crate::__private::Buffer as _;
        $place.free_buffer()
    }};
}

/// `CC_SAFE_RETAIN`.
#[must_use = "this count is released again at once unless you keep the handle"]
#[track_caller]
pub fn safe_retain<T: RefCounted>(object: Option<&T>) -> Option<Retained<T>> {
    Some(object?.retain())
}

/// `CC_SAFE_RELEASE`.
pub fn safe_release<T: RefCounted>(handle: Option<Retained<T>>) {
    drop(handle);
}

/// A borrowed place that owns memory.
pub trait Buffer {
    /// Leaves the place empty, and drops what it held.
    fn free_buffer(self);
}

macro_rules! buffers {
    ($([$($generics:tt)*] $place:ty => $take:path;)*) => {$(
        impl<$($generics)*> Buffer for $place {
            fn free_buffer(self) {
                drop($take(self));
            }
        }
    )*};
}

buffers! {
    [T: Default] &Cell<T> => Cell::take;
    [T: Default] &RefCell<T> => RefCell::take;
    [T] &mut Option<T> => mem::take;
    [T] &mut Vec<T> => mem::take;
    [T] &mut Box<[T]> => mem::take;
    [] &mut String => mem::take;
}
