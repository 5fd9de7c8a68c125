//! Finds what a piece of code left alive, and why. Needs the `leak-check` feature.
//!
//! ```
//! # use rc_core::prelude::*;
//! let report = rc_core::leaks::check(|| std::mem::forget(Retained::new(Node::default())));
//! assert_eq!(report.unwrap_err().survivors(), 1);
//! ```

mod causes;
mod dot;
mod graph;
mod report;

pub use report::{Cause, CauseKind, Group, Link, Report};

use crate::autoreleasepool;
use crate::handle::births::Watch;

/// Runs `body` in a pool of its own, and reports the objects that it made and that are still alive.
///
/// Only this thread's objects count, so tests can run in parallel. Singletons, and all that they
/// retain, are not leaks. An object that `body` returns, or gives to an older object or pool, is.
///
/// # Errors
///
/// The report, if anything survived.
pub fn check<R>(body: impl FnOnce() -> R) -> Result<R, Report> {
    let watch = Watch::start();
    let value = autoreleasepool(|_| body());
    let graph = graph::Graph::of(watch.survivors());
    if graph.objects.is_empty() { Ok(value) } else { Err(causes::explain(&graph)) }
}

/// Like [`check`], for tests.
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
