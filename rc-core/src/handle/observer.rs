//! Weak handles for a list of them, which need no lookup while none of their kind has died.

use super::{ObjectExt, RefCounted, Retained, Weak};
use crate::object::{Object, RefObject, weak_table};
use crate::thread::Hold;
use std::ptr::{self, NonNull};

/// A weak handle, and the address that it leads to for as long as it is alive.
pub(crate) struct Observer<T> {
    weak: Weak<T>,
    address: NonNull<T>,
}

impl<T> Clone for Observer<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Observer<T> {}

impl<T: RefObject> Observer<T> {
    #[track_caller]
    pub(crate) fn of(object: &T) -> Self {
        let observer = Self { weak: object.weak(), address: T::counted_ptr(object) };
        weak_table::count_death_of(Object::of(object));
        observer
    }

    #[inline]
    pub(crate) fn is_alive(self) -> bool {
        self.weak.is_alive()
    }

    #[inline]
    pub(crate) fn upgrade(self) -> Option<Retained<T>> {
        self.weak.upgrade()
    }

    #[inline]
    pub(crate) fn is(self, object: &T) -> bool {
        ptr::eq(self.address.as_ptr(), object) && self.is_alive()
    }
}

/// A moment between two deaths of objects that have had an [`Observer`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Roll(u64);

impl Roll {
    /// Equal to no moment.
    pub(crate) const NEVER: Self = Self(0);

    #[inline]
    pub(crate) fn now() -> Self {
        Self::call().start
    }

    #[inline]
    pub(crate) fn call() -> RollCall {
        let thread = Hold::current();
        RollCall { start: Self(thread.weak_table.last_death()), thread }
    }
}

/// A pass over observers.
pub(crate) struct RollCall {
    thread: Hold,
    start: Roll,
}

impl RollCall {
    /// # Safety
    ///
    /// `observer` was alive when the roll call began.
    #[inline(always)]
    pub(crate) unsafe fn upgrade<T: RefObject>(
        &self,
        observer: Observer<T>,
    ) -> Option<Retained<T>> {
        if self.thread.weak_table.last_death() != self.start.0 {
            std::hint::cold_path();
            return observer.upgrade();
        }
        // SAFETY: the caller's promise, and no observed object has died since.
        Some(unsafe { Retained::share(observer.address) })
    }
}
