//! What happens when a count reaches zero.

use super::class::UNMANAGED;
use super::{ObjectPtr, RefObject, weak_table};
use crate::heap;
use crate::unwind::{FirstPanic, Payload};
use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::mem::{self, ManuallyDrop};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// Destructors nest this deep. Past it, dying objects wait for the outermost release.
const MAX_NESTING: u32 = 32;
/// Set in `NESTING` while objects wait, so that one load answers both questions.
const WAITING: u32 = 1 << 31;

type Finish = unsafe fn(ObjectPtr) -> Result<(), Payload>;

thread_local! {
    static NESTING: Cell<u32> = const { Cell::new(0) };
    /// Holds memory only during a teardown, so it needs no destructor.
    static QUEUE: ManuallyDrop<RefCell<VecDeque<(ObjectPtr, Finish)>>> =
        const { ManuallyDrop::new(RefCell::new(VecDeque::new())) };
}

/// # Safety
///
/// The class of `object` is exactly `T`, and its count has just reached zero.
pub(super) unsafe fn destroy<T: RefObject>(object: ObjectPtr) {
    // SAFETY: the destructor has not started, and `header` is not used once it has.
    let header = unsafe { object.header() };
    if header.weak.get() != 0 {
        // SAFETY: the caller's promise.
        return unsafe { destroy_observed(object) };
    }
    if const { !mem::needs_drop::<T>() } {
        // SAFETY: `place` allocated this `T`, and nothing refers to it any more.
        return unsafe { heap::free(object.value::<T>().as_ptr()) };
    }
    header.class.set(&UNMANAGED);

    let nesting = NESTING.get();
    if nesting & !WAITING >= MAX_NESTING {
        return wait(object, finish::<T>);
    }
    NESTING.set(nesting + 1);
    // SAFETY: the header is unmanaged again and its weak slot is gone, so nothing can reach it.
    let outcome = unsafe { finish::<T>(object) };
    let nesting = NESTING.get() - 1;
    NESTING.set(nesting);
    if nesting == WAITING || outcome.is_err() {
        conclude(FirstPanic(outcome.err()));
    }
}

/// Kills the weak handles, then starts again. Being apart keeps `destroy` a leaf for plain objects.
///
/// # Safety
///
/// The count of `object` has just reached zero, and it has a weak slot.
#[inline(never)]
unsafe fn destroy_observed(object: ObjectPtr) {
    // SAFETY: the destructor has not started, and the class is still the object's own.
    unsafe {
        let header = object.header();
        weak_table::vacate(header.weak.replace(0));
        (header.class().destroy)(object);
    }
}

/// Runs the destructor and frees the memory, whether or not the destructor panics.
///
/// # Safety
///
/// `object` is a whole `T` on the heap that nothing else can reach.
#[inline(always)]
unsafe fn finish<T: RefObject>(object: ObjectPtr) -> Result<(), Payload> {
    // SAFETY: the caller's promise. `free` does not read the header, which `Drop` may have moved.
    unsafe {
        let value = object.value::<T>().as_ptr();
        let outcome = catch_unwind(AssertUnwindSafe(|| value.drop_in_place()));
        heap::free(value);
        outcome
    }
}

#[cold]
fn wait(object: ObjectPtr, finish: Finish) {
    QUEUE.with(|queue| queue.borrow_mut().push_back((object, finish)));
    NESTING.set(NESTING.get() | WAITING);
}

/// Finishes the waiting objects if this is the outermost release, then passes on any panic.
#[cold]
fn conclude(mut panic: FirstPanic) {
    if NESTING.get() == WAITING {
        NESTING.set(1);
        while let Some((object, finish)) = QUEUE.with(|queue| queue.borrow_mut().pop_front()) {
            // SAFETY: `destroy` queued the pair in place of making this call.
            if let Err(payload) = unsafe { finish(object) } {
                panic.keep(payload);
            }
        }
        QUEUE.with(|queue| queue.take());
        NESTING.set(0);
    }
    panic.resume();
}
