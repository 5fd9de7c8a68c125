//! What the tests and the fuzz targets share.

#[cfg(feature = "scene")]
pub mod action_model;
#[cfg(feature = "ccb")]
pub mod any_file;
#[cfg(feature = "scene")]
pub mod life_model;
#[cfg(feature = "ccb")]
mod manual;
#[cfg(feature = "scene")]
pub mod model;
mod probe;
pub mod scratch;

pub use probe::{Base, Probe, log, note};

use std::panic::{AssertUnwindSafe, catch_unwind};

/// Runs `body` under the leak check if that feature is on, and in a pool either way.
#[track_caller]
pub fn no_leaks<R>(body: impl FnOnce() -> R) -> R {
    #[cfg(feature = "leak-check")]
    return rc_core::leaks::assert_no_leaks(body);
    #[cfg(not(feature = "leak-check"))]
    rc_core::autoreleasepool(|_| body())
}

/// The message that `body` panics with.
#[track_caller]
pub fn panic_of<R>(body: impl FnOnce() -> R) -> String {
    let Err(payload) = catch_unwind(AssertUnwindSafe(body)) else { panic!("it did not panic") };
    let literal = payload.downcast_ref::<&str>().map(|text| (*text).to_owned());
    literal.or_else(|| payload.downcast_ref::<String>().cloned()).unwrap_or_default()
}

/// Runs `body` on a new thread with a 256 KiB stack, until that thread has fully exited.
pub fn on_small_stack<R: Send + 'static>(body: impl FnOnce() -> R + Send + 'static) -> R {
    let thread = std::thread::Builder::new().stack_size(256 * 1024).spawn(body);
    thread.expect("a thread").join().expect("the thread's own assertions")
}

/// The size for a large test: `full`, or a twentieth of it in a build for an emulator.
pub const fn scaled(full: usize) -> usize {
    if option_env!("RC_EMULATED").is_some() { full / 20 } else { full }
}

/// Asserts that `text` contains each of `parts`.
#[track_caller]
pub fn assert_mentions(text: impl std::fmt::Display, parts: &[&str]) {
    let text = text.to_string();
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in:\n{text}");
    }
}
