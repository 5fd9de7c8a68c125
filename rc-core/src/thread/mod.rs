//! The one per-thread state.
//!
//! Platforms differ in the order in which thread-locals die, and in whether one without a
//! destructor dies at all. So the state is on the heap and counts its users, and thread-locals only
//! help to [find](locals) it.
//!
//! # Invariants
//!
//! - **T1.** A [`Thread`] is freed when its last [`Hold`] goes, and not before. Whatever needs it
//!   later has one: the memory of each object, each open pool, and the running thread itself.
//! - **T2.** Only the thread that made a `Thread` touches it.

mod locals;
pub(crate) mod serials;
mod state;
pub(crate) mod unwind;

use state::Thread;
use std::ops::Deref;
use std::ptr::NonNull;

/// The address of a state. It is not a hold, so whoever stores one also has a hold (T1).
#[derive(Clone, Copy)]
pub(crate) struct ThreadPtr(NonNull<Thread>);

impl Deref for ThreadPtr {
    type Target = Thread;

    #[inline(always)]
    fn deref(&self) -> &Thread {
        // SAFETY: whoever has the pointer knows of a hold (T1), and it is not `Send` (T2).
        unsafe { &*self.0.as_ptr() }
    }
}

impl ThreadPtr {
    /// This thread's state, which is made if there is none.
    ///
    /// # Safety
    ///
    /// The caller takes a hold before any could be given up, and uses the pointer only while it
    /// has one.
    #[inline(always)]
    pub(crate) unsafe fn current() -> Self {
        match locals::cached() {
            Some(thread) => thread,
            None => locals::find_or_make(),
        }
    }

    /// This thread's state, if it has one.
    ///
    /// # Safety
    ///
    /// The caller stops using the pointer before any hold could be given up.
    #[inline(always)]
    pub(crate) unsafe fn existing() -> Option<Self> {
        match locals::cached() {
            None => locals::find(),
            found => found,
        }
    }

    /// Adds a hold that the caller will give up with [`drop_hold`](Self::drop_hold).
    #[inline]
    pub(crate) fn add_hold(self) {
        self.holds.set(self.holds.get() + 1);
    }

    /// # Safety
    ///
    /// The caller gives up a hold of its own, and keeps no reference into the state that relies on it.
    #[inline]
    pub(crate) unsafe fn drop_hold(self) {
        let holds = self.holds.get() - 1;
        self.holds.set(holds);
        if holds == 0 {
            // SAFETY: that was the last hold (T1).
            unsafe { locals::free(self) }
        }
    }

    #[inline]
    pub(crate) fn hold(self) -> Hold {
        self.add_hold();
        Hold(self)
    }
}

/// Keeps a state alive.
pub(crate) struct Hold(ThreadPtr);

impl Hold {
    /// Holds this thread's state, which is made if there is none.
    #[inline]
    pub(crate) fn current() -> Self {
        // SAFETY: the hold is taken at once.
        unsafe { ThreadPtr::current() }.hold()
    }
}

impl Deref for Hold {
    type Target = Thread;

    #[inline]
    fn deref(&self) -> &Thread {
        &self.0
    }
}

impl Drop for Hold {
    #[inline]
    fn drop(&mut self) {
        // SAFETY: this is a hold, and what was borrowed through it has ended.
        unsafe { self.0.drop_hold() }
    }
}
