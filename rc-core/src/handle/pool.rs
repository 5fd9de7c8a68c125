//! Autorelease pools, and the thread's stack of them.

use super::Retained;
use crate::object::{Object, ObjectPtr};
use std::cell::{Cell, RefCell, UnsafeCell};
use std::io::Write;
use std::{fmt, io, mem, process, ptr};

type List = Vec<Retained<Object>>;

/// A drained list with room for more objects than this is freed, not kept for the next frame.
const LONGEST_SPARE: usize = 1 << 19;

thread_local! {
    static CURRENT: Cell<*const Pool> = const { Cell::new(ptr::null()) };
    /// Empty lists. They come off in the order that pools nest, so each depth gets its own back.
    static SPARE_LISTS: RefCell<Vec<List>> = const { RefCell::new(Vec::new()) };
}

/// Owns the objects that were autoreleased into it, and lends them as `&'pool T`.
///
/// Open one with [`autoreleasepool`], usually once a frame.
#[doc(alias("CCAutoreleasePool", "CAAutoreleasePool", "AutoreleasePool"))]
pub struct Pool {
    list: UnsafeCell<List>,
    outer: *const Pool,
    /// How many `with_pool` calls are using this pool.
    joined: Cell<usize>,
}

/// Opens a pool, runs `body`, and drains the pool on the way out, even if `body` panics.
///
/// Draining releases the oldest object first.
///
/// ```
/// # use rc_core::prelude::*;
/// let kept = autoreleasepool(|pool| {
///     let _temporary = Object::create(pool);
///     Object::create(pool).retain()
/// });
/// assert_eq!(kept.retain_count(), 1);
/// ```
#[inline]
pub fn autoreleasepool<R>(body: impl FnOnce(&Pool) -> R) -> R {
    struct Close<'a>(&'a Pool);

    impl Drop for Close<'_> {
        #[inline]
        fn drop(&mut self) {
            // SAFETY: `body` has ended, and could not keep the reference that it was lent.
            unsafe { self.0.close() }
        }
    }

    let pool = Pool::new();
    // SAFETY: `Close` closes the pool before it leaves this frame.
    unsafe { pool.open() };
    let close = Close(&pool);
    body(close.0)
}

/// Runs `body` with the thread's innermost open pool, or with a new one if none is open.
///
/// This is for code that was not handed a pool, such as a destructor or a callback.
#[doc(alias("CCPoolManager", "CAPoolManager", "PoolManager"))]
#[inline]
pub fn with_pool<R>(body: impl FnOnce(&Pool) -> R) -> R {
    struct Leave<'a>(&'a Pool);

    impl Drop for Leave<'_> {
        #[inline]
        fn drop(&mut self) {
            self.0.joined.update(|joined| joined - 1);
        }
    }

    // SAFETY: the current pool is open (G3), and `close` refuses while `joined` is raised.
    match unsafe { CURRENT.get().as_ref() } {
        Some(pool) => {
            pool.joined.update(|joined| joined + 1);
            let leave = Leave(pool);
            body(leave.0)
        }
        None => autoreleasepool(body),
    }
}

/// Whether [`with_pool`] would join a pool, and not open one.
#[cfg(feature = "ffi")]
pub(crate) fn is_pool_open() -> bool {
    !CURRENT.get().is_null()
}

impl Pool {
    /// A pool that will nest inside the current one.
    #[inline]
    pub(crate) fn new() -> Self {
        let list = SPARE_LISTS.try_with(|spare| spare.borrow_mut().pop());
        Self {
            list: UnsafeCell::new(list.ok().flatten().unwrap_or_default()),
            outer: CURRENT.get(),
            joined: Cell::new(0),
        }
    }

    /// Makes this the current pool.
    ///
    /// # Safety
    ///
    /// It comes straight from `new`, and is neither moved nor dropped before `close` (G3).
    #[inline]
    pub(crate) unsafe fn open(&self) {
        CURRENT.set(self);
    }

    /// Stops being the current pool, then drains.
    ///
    /// # Safety
    ///
    /// Whoever opened the pool lends it no longer (G2).
    pub(crate) unsafe fn close(&self) {
        // Only C can break these two rules.
        if !ptr::eq(CURRENT.get(), self) {
            fatal(
                "pools must be popped innermost first, but a pool opened after this one is still open",
            );
        }
        if self.joined.get() != 0 {
            fatal(
                "this pool cannot be popped while Rust code inside `with_pool` is still using it",
            );
        }
        CURRENT.set(self.outer);
        // SAFETY: no other reference to this pool is left, and destructors cannot get one.
        let list = unsafe { &mut *self.list.get() };
        // If a destructor panics, `drain` still drops the rest, whose own panics are then discarded.
        for count in list.drain(..) {
            // SAFETY: the handle gives up its count, and its pointer is to the header (G1).
            unsafe { ObjectPtr::from_value(Retained::surrender(count)).release_in_bulk() }
        }
        if list.capacity() <= LONGEST_SPARE {
            _ = SPARE_LISTS.try_with(|spare| spare.borrow_mut().push(mem::take(list)));
        }
    }

    #[inline(always)]
    pub(super) fn keep(&self, count: Retained<Object>) {
        // SAFETY: the pool is not `Sync`, and `push` calls nothing that could reach it.
        unsafe { &mut *self.list.get() }.push(count);
    }

    /// How many releases the pool will make when it drains.
    pub fn len(&self) -> usize {
        // SAFETY: as in `keep`.
        unsafe { &*self.list.get() }.len()
    }

    /// Whether nothing has been autoreleased into the pool.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }
}

impl fmt::Debug for Pool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pool").field("len", &self.len()).finish()
    }
}

/// Stops the process, where going on would free memory that is in use.
#[cold]
pub(crate) fn fatal(cause: &str) -> ! {
    _ = writeln!(io::stderr(), "rc-core: {cause}");
    process::abort();
}
