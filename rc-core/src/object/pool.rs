//! Autorelease pools, and the thread's stack of them.

use super::ObjectPtr;
use crate::thread::ThreadPtr;
use std::cell::{Cell, UnsafeCell};
use std::io::Write;
use std::ptr::NonNull;
use std::{fmt, io, process};

/// A drained pool with room for more objects than this frees it, and does not keep it for the next frame.
const LARGEST_SPARE: usize = 1 << 19;

/// A count that a pool owns.
struct Count(ObjectPtr);

impl Drop for Count {
    #[inline(always)]
    fn drop(&mut self) {
        // SAFETY: `Pool::keep` was handed this count.
        unsafe { self.0.release_in_bulk() }
    }
}

/// One thread's pools. Each is a leaked box, and is in at most one of the two stacks.
#[derive(Default)]
pub(crate) struct Pools {
    open: Cell<Option<NonNull<Pool>>>,
    /// Drained pools. They come off in the order that pools nest, so each depth gets its own back.
    spare: Cell<Option<NonNull<Pool>>>,
}

impl Pools {
    pub(crate) fn at_exit(&self) {
        while let Some(pool) = self.spare.get() {
            // SAFETY: the stack has the only pointer to a spare pool.
            self.spare.set(unsafe { Box::from_raw(pool.as_ptr()) }.below.get());
        }
    }
}

impl Drop for Pools {
    fn drop(&mut self) {
        self.at_exit();
    }
}

/// Owns the objects that were autoreleased into it, and lends them as `&'pool T`.
///
/// Open one with [`autoreleasepool`], usually once a frame.
///
/// ```
/// # use rc_core::prelude::*;
/// autoreleasepool(|pool: &Pool| {
///     Object::create(pool);
///     assert_eq!(pool.len(), 1);
/// });
/// ```
#[doc(alias("CCAutoreleasePool", "CAAutoreleasePool", "AutoreleasePool"))]
pub struct Pool {
    counts: UnsafeCell<Vec<Count>>,
    /// The next in its stack.
    below: Cell<Option<NonNull<Pool>>>,
    /// How many `with_pool` calls are using this pool.
    joined: Cell<usize>,
    /// What C calls this pool, or 0 if Rust opened it.
    #[cfg(feature = "ffi")]
    pub(crate) ticket: Cell<u64>,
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
    // SAFETY: the pool takes a hold at once.
    OpenPool::new(unsafe { ThreadPtr::current() }).run(body)
}

/// Runs `body` with the thread's innermost open pool, or with a new one if none is open.
///
/// This is for code that was not handed a pool, such as a destructor or a callback.
///
/// ```
/// # use rc_core::prelude::*;
/// autoreleasepool(|frame| {
///     with_pool(|pool| _ = Object::create(pool));
///     assert_eq!(frame.len(), 1);
/// });
/// ```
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

    // SAFETY: an open pool has a hold, and a new one takes one at once.
    let thread = unsafe { ThreadPtr::current() };
    let Some(pool) = thread.pools.open.get() else { return OpenPool::new(thread).run(body) };
    // SAFETY: the pool is open (G3), and it refuses to close while `joined` is raised.
    let leave = Leave(unsafe { pool.as_ref() });
    leave.0.joined.update(|joined| joined + 1);
    body(leave.0)
}

/// The right to lend an open pool, and the duty to close it. It has a hold on the thread's state.
pub(crate) struct OpenPool {
    pub(crate) thread: ThreadPtr,
    pub(crate) pool: NonNull<Pool>,
}

impl OpenPool {
    #[inline]
    pub(crate) fn new(thread: ThreadPtr) -> Self {
        thread.add_hold();
        let Pools { open, spare } = &thread.pools;
        let pool = spare.get().unwrap_or_else(Pool::allocate);
        // SAFETY: the pool is new or spare, so it is allocated and nobody else is using it.
        spare.set(unsafe { pool.as_ref() }.below.replace(open.replace(Some(pool))));
        Self { thread, pool }
    }

    #[inline]
    fn run<R>(self, body: impl FnOnce(&Pool) -> R) -> R {
        // SAFETY: the pool drains when `self` drops, and `body` cannot keep what it is lent (G2).
        let result = body(unsafe { self.pool.as_ref() });
        // Not left to the end of the scope: a value that is being returned leaks if a drop panics.
        drop(self);
        result
    }
}

impl Drop for OpenPool {
    #[inline]
    fn drop(&mut self) {
        /// Makes the pool a spare one, after a destructor's panic too.
        struct Recycle(ThreadPtr, NonNull<Pool>);

        impl Drop for Recycle {
            #[inline]
            fn drop(&mut self) {
                // SAFETY: the pool is in neither stack, and nobody is using it. The hold is its own.
                unsafe {
                    let pool = self.1.as_ref();
                    let counts = &mut *pool.counts.get();
                    if counts.capacity() > LARGEST_SPARE {
                        *counts = Vec::new();
                    }
                    pool.below.set(self.0.pools.spare.replace(Some(self.1)));
                    self.0.drop_hold();
                }
            }
        }

        // SAFETY: an open pool is allocated.
        let pool = unsafe { self.pool.as_ref() };
        if self.thread.pools.open.get() != Some(self.pool) || pool.joined.get() != 0 {
            refuse_to_close(pool);
        }
        self.thread.pools.open.set(pool.below.get());
        let _recycle = Recycle(self.thread, self.pool);
        // `clear` goes on after a panic, and a second one is discarded by the release that meets it.
        // SAFETY: no other reference to this pool is left, and destructors cannot get one.
        unsafe { &mut *pool.counts.get() }.clear();
    }
}

/// Only C can break these two rules.
#[cold]
fn refuse_to_close(pool: &Pool) -> ! {
    fatal(if pool.joined.get() == 0 {
        "pools must be popped innermost first, but a pool opened after this one is still open"
    } else {
        "this pool cannot be popped while Rust code inside `with_pool` is still using it"
    })
}

#[cfg(feature = "ffi")]
impl Pools {
    /// The open pools, innermost first. None may close while this is in use.
    pub(crate) fn stack(&self) -> impl Iterator<Item = NonNull<Pool>> {
        // SAFETY: each pool of the stack is open (G3).
        std::iter::successors(self.open.get(), |pool| unsafe { pool.as_ref() }.below.get())
    }
}

impl Pool {
    #[cold]
    fn allocate() -> NonNull<Self> {
        NonNull::from(Box::leak(Box::new(Self {
            counts: UnsafeCell::new(Vec::new()),
            below: Cell::new(None),
            joined: Cell::new(0),
            #[cfg(feature = "ffi")]
            ticket: Cell::new(0),
        })))
    }

    /// # Safety
    ///
    /// The caller hands over one count of `object`.
    #[inline(always)]
    pub(crate) unsafe fn keep(&self, object: ObjectPtr) {
        // SAFETY: the pool is not `Sync`, and `push` calls nothing that could reach it.
        unsafe { &mut *self.counts.get() }.push(Count(object));
    }

    /// How many releases the pool will make when it drains.
    pub fn len(&self) -> usize {
        // SAFETY: as in `keep`.
        unsafe { &*self.counts.get() }.len()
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
