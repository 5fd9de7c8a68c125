//! A list whose first few entries need no buffer.

use super::{INLINE, List, Position};
use std::cell::UnsafeCell;
use std::mem::MaybeUninit;
use std::ops::Deref;

/// Most nodes have few children, and reading those then waits for memory one time less.
#[repr(C)]
pub(crate) struct InlineList<E> {
    entries: UnsafeCell<MaybeUninit<[Option<E>; INLINE]>>,
    list: List<E>,
}

impl<E> InlineList<E> {
    #[inline]
    pub(crate) const fn new() -> Self {
        Self { entries: UnsafeCell::new(MaybeUninit::uninit()), list: List::new() }
    }

    /// Gives the list its room.
    ///
    /// # Safety
    ///
    /// It is new, is never [cleared](List::clear), and stays where it is, only shared, until it is dropped.
    #[inline]
    pub(crate) unsafe fn attach(&self) {
        self.list.origin.set(self.entries.get().cast());
        self.list.high.set(INLINE as Position);
    }
}

impl<E> Deref for InlineList<E> {
    type Target = List<E>;

    #[inline(always)]
    fn deref(&self) -> &List<E> {
        &self.list
    }
}

impl<E> Drop for InlineList<E> {
    #[inline]
    fn drop(&mut self) {
        // This `&mut` has invalidated the pointer that `attach` took, and the list is about to use it.
        if self.list.room() == INLINE {
            self.list.origin.set(self.entries.get().cast());
        }
    }
}
