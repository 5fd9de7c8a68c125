//! Clean-up for thread-local state that must stay usable while the thread exits.
//!
//! A handle in a user's thread-local can drop at any point of thread exit, so the library's own
//! state has no destructor and never becomes inaccessible. Each module pairs that state with an
//! [`AtExit`] that gives back what is idle; afterwards the module keeps nothing idle.

use std::thread::LocalKey;

/// Calls its function when the thread exits, if [`AtExit::arm`] was called on that thread.
pub(crate) struct AtExit(pub(crate) fn());

impl AtExit {
    /// Returns `false` when it is too late: the function has run, or is running.
    pub(crate) fn arm(key: &'static LocalKey<Self>) -> bool {
        key.try_with(|_| ()).is_ok()
    }
}

impl Drop for AtExit {
    fn drop(&mut self) {
        (self.0)();
    }
}
