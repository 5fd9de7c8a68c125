//! Finishing a job whose steps may panic.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::thread;

/// What `catch_unwind` catches.
pub(crate) type Payload = Box<dyn Any + Send>;

/// The first panic of a series of steps that must all run.
#[derive(Default)]
pub(crate) struct FirstPanic(pub(crate) Option<Payload>);

impl FirstPanic {
    /// Runs one step, and keeps its panic if it is the first.
    #[inline]
    pub(crate) fn catch(&mut self, step: impl FnOnce()) {
        if let Err(payload) = catch_unwind(AssertUnwindSafe(step)) {
            self.keep(payload);
        }
    }

    /// Keeps a caught panic if it is the first.
    pub(crate) fn keep(&mut self, payload: Payload) {
        match self.0 {
            None => self.0 = Some(payload),
            Some(_) => discard(payload),
        }
    }

    /// Continues the first panic, unless the thread is already unwinding: a second panic would
    /// abort it, and the panic hook has reported this one.
    #[inline]
    pub(crate) fn resume(self) {
        match self.0 {
            Some(payload) if thread::panicking() => discard(payload),
            Some(payload) => resume_unwind(payload),
            None => {}
        }
    }
}

/// Drops a payload, whose own destructor may panic in turn.
#[cold]
pub(crate) fn discard(mut payload: Payload) {
    while let Err(next) = catch_unwind(AssertUnwindSafe(move || drop(payload))) {
        payload = next;
    }
}
