//! The counts that one pool owns.
//!
//! Every autoreleased object passes through here twice, so this is a pair of pointers and not a
//! `Vec`, whose methods an unoptimised build would call.

use super::ObjectPtr;

/// A drained buffer with room for more objects than this is freed, not kept for the next frame.
const LONGEST_SPARE: usize = 1 << 19;

pub(super) struct Counts {
    /// Its length is 0, and its capacity holds the counts, up to `next`.
    buffer: Vec<ObjectPtr>,
    next: *mut ObjectPtr,
    end: *mut ObjectPtr,
}

impl Counts {
    pub(super) fn new() -> Self {
        let mut buffer: Vec<ObjectPtr> = Vec::new();
        Self { next: buffer.as_mut_ptr(), end: buffer.as_mut_ptr(), buffer }
    }

    #[inline(always)]
    pub(super) fn first(&self) -> *const ObjectPtr {
        self.buffer.as_ptr()
    }

    pub(super) fn len(&self) -> usize {
        (self.next.addr() - self.first().addr()) / size_of::<ObjectPtr>()
    }

    #[inline(always)]
    pub(super) fn push(&mut self, object: ObjectPtr) {
        if self.next == self.end {
            self.grow();
        }
        // SAFETY: there is room.
        unsafe {
            *self.next = object;
            self.next = self.next.wrapping_add(1);
        }
    }

    /// This ABI cannot unwind, so callers need no clean-up code around the call.
    #[cold]
    extern "C" fn grow(&mut self) {
        let len = self.len();
        // SAFETY: that many are initialised, and are copied if the buffer moves.
        unsafe {
            self.buffer.set_len(len);
            self.buffer.reserve(len.max(16));
            self.buffer.set_len(0);
        }
        self.next = self.buffer.as_mut_ptr().wrapping_add(len);
        self.end = self.buffer.as_mut_ptr().wrapping_add(self.buffer.capacity());
    }

    /// Releases the counts from `place` on, oldest first, and moves `place` past each beforehand.
    ///
    /// # Safety
    ///
    /// `place` started as [`first`](Self::first), and only this has moved it. No count is pushed
    /// until the next [`restart`](Self::restart).
    #[inline(always)]
    pub(super) unsafe fn release_from(&self, place: &mut *const ObjectPtr) {
        let end = self.next as *const ObjectPtr;
        while *place != end {
            // SAFETY: it is initialised, and owns a count that has not been released.
            unsafe {
                let object = **place;
                *place = place.wrapping_add(1);
                object.release_in_bulk();
            }
        }
    }

    /// Forgets the counts, which have been released.
    #[inline(always)]
    pub(super) fn restart(&mut self) {
        self.next = self.buffer.as_mut_ptr();
        if self.buffer.capacity() > LONGEST_SPARE {
            *self = Self::new();
        }
    }
}
