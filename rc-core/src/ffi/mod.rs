//! Sharing objects with C and C++. Needs the `ffi` feature.
//!
//! C holds our objects as `rc_object *`, through `include/rc_core.h`; see [`Retained::into_raw`] and
//! [`export_runtime!`](crate::export_runtime). We hold theirs through [`RefCounted`] and
//! [`Retained::from_foreign`].
//!
//! This crate exports no symbols. Every C call goes through a table that the object's class points
//! at, so several libraries in one process can each have their own copy of it.
//!
//! [`RefCounted`]: crate::RefCounted
//! [`Retained::into_raw`]: crate::Retained::into_raw
//! [`Retained::from_foreign`]: crate::Retained::from_foreign

#[cfg(test)]
mod header_test;
mod raw;

pub use crate::object::c_api::{RcObject, Runtime};
pub use raw::{FromRawError, as_raw};

use crate::object::c_api::RUNTIME;

/// This library's entry points. [`export_runtime!`](crate::export_runtime) is short for a function
/// like this:
///
/// ```
/// #[unsafe(no_mangle)]
/// extern "C" fn plugin_runtime() -> &'static rc_core::ffi::Runtime {
///     rc_core::ffi::runtime()
/// }
/// ```
#[must_use]
pub fn runtime() -> &'static Runtime {
    &RUNTIME
}

/// Exports a C function of this name that returns this library's [`Runtime`](crate::ffi::Runtime).
///
/// C needs it to push a pool. The name must end in `_runtime`, and no other library in the process
/// may use it. Like any exported function it counts as unsafe code, which `forbid(unsafe_code)` rejects.
///
/// ```
/// rc_core::export_runtime!(game_runtime); // C: const rc_runtime *game_runtime(void);
/// ```
#[macro_export]
macro_rules! export_runtime {
    ($name:ident) => {
        /// This library's copy of rc-core, for `rc_pool_push`.
        #[$crate::__private::exported_runtime]
        pub extern "C" fn $name() -> &'static $crate::ffi::Runtime {
            $crate::ffi::runtime()
        }
    };
}
