//! Finds what a piece of code left alive, and why. Needs the `leak-check` feature.
//!
//! ```
//! # use rc_core::prelude::*;
//! let report = rc_core::leaks::check(|| std::mem::forget(Retained::new(Object::new())));
//! assert_eq!(report.unwrap_err().survivors(), 1);
//! ```

mod causes;
mod dot;
mod graph;
mod growth;
mod report;

pub use growth::{Growth, Pile};
pub use report::{Cause, CauseKind, Group, Link, Report};

use crate::autoreleasepool;
use crate::handle::allocation_log::Recording;

/// Runs `body` in a pool of its own, and reports the objects that it made and that are still alive.
///
/// Only this thread's objects count, so tests can run in parallel. Singletons, and all that they
/// retain, are not leaks. An object that `body` returns, or gives to an older object or pool, is.
///
/// ```
/// # use rc_core::{leaks, prelude::*};
/// assert_eq!(leaks::check(|| Retained::new(Object::new()).retain_count()).ok(), Some(1));
/// assert!(leaks::check(|| Retained::new(Object::new())).is_err());
/// ```
///
/// # Errors
///
/// The report, if anything survived.
pub fn check<R>(body: impl FnOnce() -> R) -> Result<R, Report> {
    let recording = Recording::start();
    let value = autoreleasepool(|_| body());
    let graph = graph::Graph::of(recording.survivors());
    if graph.objects.is_empty() { Ok(value) } else { Err(causes::explain(&graph)) }
}

/// Like [`check`], for tests.
///
/// ```
/// # use rc_core::{leaks, prelude::*};
/// leaks::assert_no_leaks(|| with_pool(|pool| _ = Object::create(pool)));
/// ```
///
/// # Panics
///
/// With the report, if anything survived.
#[track_caller]
pub fn assert_no_leaks<R>(body: impl FnOnce() -> R) -> R {
    match check(body) {
        Ok(value) => value,
        Err(report) => panic!("{report}"),
    }
}

/// Runs `round` many times, each in a pool of its own, and reports what keeps piling up.
///
/// Unlike [`check`], it looks into singletons, and lets a round keep what it sets up once.
///
/// It counts after 4 rounds, after 8, and so on up to 128. It stops as soon as nothing has grown
/// between every two counts. So code that keeps nothing runs 8 times, and a cache passes if it is
/// full after 64. A leak that happens less often than every fourth round may be missed.
///
/// ```
/// # use rc_core::{leaks, prelude::*};
/// #[derive(RefObject, Default)]
/// #[rc(shared)]
/// struct Enemies { base: Object, #[rc(owns)] all: RefVec<Object> }
///
/// let spawn = || with_pool(|pool| Enemies::shared().all.push(Object::create(pool)));
/// let growth = leaks::check_growth(spawn).unwrap_err();
/// assert_eq!(growth.piles()[0].holder, Some(("Enemies", "all")));
/// ```
///
/// # Errors
///
/// What is still growing after the last round, and who holds it.
pub fn check_growth(round: impl FnMut()) -> Result<(), Growth> {
    growth::find(round).map_or(Ok(()), Err)
}

/// Like [`check_growth`], for tests.
///
/// ```
/// # use rc_core::{leaks, prelude::*};
/// let cache = RefVec::<Object>::new();
/// leaks::assert_no_growth(|| {
///     cache.clear();
///     with_pool(|pool| cache.push(Object::create(pool)));
/// });
/// ```
///
/// # Panics
///
/// With the report, if anything keeps growing.
#[track_caller]
pub fn assert_no_growth(round: impl FnMut()) {
    if let Err(growth) = check_growth(round) {
        panic!("{growth}");
    }
}
