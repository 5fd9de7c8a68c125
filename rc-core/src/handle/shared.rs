//! Counted values that are parts of an object, not objects themselves.

use super::{RefCounted, Retained};
use crate::heap;
use std::cell::Cell;
use std::marker::PhantomData;
use std::ops::Deref;
use std::ptr::NonNull;

/// A value in the page heap with a count and no class, so the leak report does not list it.
pub(crate) struct Shared<T> {
    count: Cell<u32>,
    value: T,
    /// The heap belongs to one thread (O6).
    thread: PhantomData<*mut ()>,
}

impl<T: 'static> Shared<T> {
    #[inline(always)]
    pub(crate) fn place(value: T) -> Retained<Self> {
        let block = heap::allocate::<Self>();
        // SAFETY: the block is fresh, not null, and fits. Its first count is the one adopted.
        unsafe {
            block.write(Self { count: Cell::new(1), value, thread: PhantomData });
            Retained::adopt(heap::non_null(block))
        }
    }

    /// # Safety
    ///
    /// The count of `this` has just reached zero.
    #[inline(never)]
    unsafe fn destroy(this: NonNull<Self>) {
        struct Free<T>(*mut T);

        impl<T> Drop for Free<T> {
            fn drop(&mut self) {
                // SAFETY: `place` allocated it, and its value is gone, if only by a panic.
                unsafe { heap::free(self.0) }
            }
        }

        let block = Free(this.as_ptr());
        // SAFETY: nothing else refers to it.
        unsafe { block.0.drop_in_place() }
    }
}

// SAFETY: only `place` makes one, on the heap, where it stays until its count reaches zero.
unsafe impl<T: 'static> RefCounted for Shared<T> {
    #[inline(always)]
    unsafe fn retain_ptr(this: NonNull<Self>) {
        // SAFETY: the caller's promise.
        let count = unsafe { &this.as_ref().count };
        // As for an object, this and the value that is put back let a retain and a release cancel.
        #[cfg(not(debug_assertions))]
        // SAFETY: it is alive, so it has a count.
        unsafe {
            std::hint::assert_unchecked(count.get() != 0);
        }
        count.set(count.get().wrapping_add(1));
        if count.get() == 0 {
            // Only 4 billion forgotten iterators can get here.
            count.set(u32::MAX);
            std::process::abort();
        }
    }

    #[inline(always)]
    unsafe fn release_ptr(this: NonNull<Self>) {
        // SAFETY: the caller owns a count, and `count` is not used after `destroy`.
        unsafe {
            let count = &this.as_ref().count;
            count.set(count.get() - 1);
            if count.get() == 0 {
                Self::destroy(this);
            }
        }
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        &self.value
    }
}
