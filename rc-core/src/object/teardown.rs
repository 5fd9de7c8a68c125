//! What happens when a count reaches zero.

use super::class::UNMANAGED;
use super::header::{OBSERVED, WATCHED};
use super::{Object, ObjectPtr, RefObject, observers, weak_table};
use crate::heap;
use crate::thread::Hold;
use crate::thread::unwind::{FirstPanic, Payload};
use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::mem;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// Destructors nest this deep. Past it, dying objects wait for the outermost release.
const MAX_NESTING: u32 = 32;
/// Set in `nesting` while the queue has objects. So `nesting == WAITING` says both that the outermost
/// destructor has ended, and that there are more to run.
const WAITING: u32 = 1 << 31;

impl Object {
    /// Whether this header is unmanaged because its destructor is running.
    #[cfg(feature = "scene")]
    #[inline]
    pub(crate) fn is_being_destroyed(&self) -> bool {
        std::ptr::eq(self.class(), &raw const UNMANAGED)
    }

    /// Starts or ends the calls of [`RefObject::ON_LAST_COUNT`]. It does nothing if unmanaged.
    #[inline]
    pub(crate) fn watch_last_count(&self, is_watched: bool) {
        let flag = if is_watched && self.count() != 0 { WATCHED } else { 0 };
        self.weak.set(self.weak.get() & !WATCHED | flag);
    }
}

type Finish = unsafe fn(ObjectPtr) -> Result<(), Payload>;

/// The destructors that are running on one thread, and those that wait.
#[derive(Default)]
pub(crate) struct Teardown {
    nesting: Cell<u32>,
    queue: RefCell<VecDeque<(ObjectPtr, Finish)>>,
}

/// # Safety
///
/// The class of `object` is exactly `T`, and its count has just reached zero.
pub(super) unsafe fn destroy<T: RefObject>(object: ObjectPtr) {
    // SAFETY: the destructor has not started, and `header` is not used once it has.
    let (header, value) = unsafe { (object.header(), object.value::<T>().as_ptr()) };
    if header.weak.get() != 0 {
        // SAFETY: the caller's promise.
        return unsafe { prepare_to_destroy(object) };
    }
    if const { !mem::needs_drop::<T>() } {
        // SAFETY: `place` allocated this `T`, and nothing refers to it any more.
        return unsafe { heap::free(value) };
    }
    header.class.set(&UNMANAGED);

    // SAFETY: `place` allocated this `T`. The state is not used once that memory is freed (H5).
    let thread = unsafe { heap::owner(value) };
    let nesting = thread.teardown.nesting.get();
    if nesting & !WAITING >= MAX_NESTING {
        return thread.teardown.enqueue(object, finish::<T>);
    }
    thread.teardown.nesting.set(nesting + 1);
    // SAFETY: the header is unmanaged again and its weak key is gone, so nothing can reach it.
    let outcome = unsafe { run_destructor(value) };
    let nesting = thread.teardown.nesting.get() - 1;
    thread.teardown.nesting.set(nesting);
    let unfinished = (nesting == WAITING || outcome.is_err()).then(|| thread.hold());
    // SAFETY: the value is gone. `free` does not read the header, which `Drop` may have moved.
    unsafe { heap::free(value) };
    if let Some(thread) = unfinished {
        drain_queue(thread, FirstPanic(outcome.err()));
    }
}

/// Calls [`RefObject::ON_LAST_COUNT`], or clears the weak handles. Then the object goes through
/// `destroy` again. This is not inlined, so that each class's `destroy` stays short.
///
/// # Safety
///
/// The count of `object` has just reached zero, and its `weak` is not 0.
#[inline(never)]
unsafe fn prepare_to_destroy(object: ObjectPtr) {
    // SAFETY: the destructor has not started, and the class is still the object's own.
    unsafe {
        let header = object.header();
        if header.weak.get() & WATCHED != 0 {
            return call_on_last_count(object);
        }
        if header.weak.get() & OBSERVED != 0 {
            observers::notify(header);
        }
        weak_table::vacate(object, header.weak.replace(0));
        (header.class().destroy)(object);
    }
}

/// # Safety
///
/// The count of `object` has just reached zero.
#[inline(never)]
unsafe fn call_on_last_count(object: ObjectPtr) {
    let (thread, mut panic) = (Hold::current(), FirstPanic::default());
    // SAFETY: the destructor has not started.
    let header = unsafe { object.header() };
    header.count.set(1);
    // The hook may release other objects, so it nests as a destructor does.
    let nesting = &thread.teardown.nesting;
    if nesting.get() & !WAITING >= MAX_NESTING {
        return thread.teardown.enqueue(object, release_lent_count);
    }
    nesting.set(nesting.get() + 1);
    panic.catch(|| (header.class().on_last_count)(header));
    nesting.set(nesting.get() - 1);
    // SAFETY: this is the count that was set above, and `header` is not used again.
    panic.catch(|| unsafe { object.release() });
    if nesting.get() == WAITING { drain_queue(thread, panic) } else { panic.resume() }
}

/// For a watched object that has waited. It comes back to `destroy`, unless it was retained meanwhile.
///
/// # Safety
///
/// The queue owns one count of `object`.
unsafe fn release_lent_count(object: ObjectPtr) -> Result<(), Payload> {
    // SAFETY: the caller's promise.
    catch_unwind(AssertUnwindSafe(|| unsafe { object.release() }))
}

/// # Safety
///
/// `value` is a whole `T` that nothing else can reach, and it is not used again.
#[inline]
unsafe fn run_destructor<T>(value: *mut T) -> Result<(), Payload> {
    // SAFETY: the caller's promise.
    catch_unwind(AssertUnwindSafe(|| unsafe { value.drop_in_place() }))
}

/// Destroys and frees an object that has waited, whether or not its destructor panics.
///
/// # Safety
///
/// `object` is a whole `T` on the heap that nothing else can reach.
unsafe fn finish<T: RefObject>(object: ObjectPtr) -> Result<(), Payload> {
    // SAFETY: the caller's promise.
    unsafe {
        let value = object.value::<T>().as_ptr();
        let outcome = run_destructor(value);
        heap::free(value);
        outcome
    }
}

impl Teardown {
    #[cold]
    fn enqueue(&self, object: ObjectPtr, finish: Finish) {
        self.queue.borrow_mut().push_back((object, finish));
        self.nesting.set(self.nesting.get() | WAITING);
    }
}

/// Finishes the waiting objects if this is the outermost release, then passes on any panic.
#[cold]
fn drain_queue(thread: Hold, mut panic: FirstPanic) {
    let Teardown { nesting, queue } = &thread.teardown;
    if nesting.get() == WAITING {
        nesting.set(1);
        for (object, finish) in std::iter::from_fn(|| queue.borrow_mut().pop_front()) {
            // SAFETY: the pair was queued in place of making this call.
            if let Err(payload) = unsafe { finish(object) } {
                panic.keep(payload);
            }
        }
        queue.take();
        nesting.set(0);
    }
    panic.resume();
}
