//! Pools that C opens and closes in separate calls.
//!
//! C gets a number, not a pointer, so a stale or repeated pop can be caught.

use super::runtime::contain;
use crate::handle::pool::{OpenPool, fatal};
use crate::thread::ThreadPtr;
use crate::{Object, Retained};
use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicU64, Ordering};

pub(super) extern "C" fn push() -> u64 {
    static NEXT_TICKET: AtomicU64 = AtomicU64::new(1);
    let ticket = NEXT_TICKET.fetch_add(1, Ordering::Relaxed);
    // SAFETY: the pool takes a hold at once, and stays open until `pop` is given its ticket.
    unsafe { ManuallyDrop::new(OpenPool::new(ThreadPtr::current())).pool.as_ref() }
        .ticket
        .set(ticket);
    ticket
}

pub(super) extern "C" fn pop(ticket: u64) {
    // SAFETY: the pools of the stack are open, and each has a hold. The ticket is cleared, so only
    // this call takes over what `push` left.
    let open = unsafe {
        ThreadPtr::existing().filter(|_| ticket != 0).and_then(|thread| {
            let pool = thread.pools.stack().find(|pool| pool.as_ref().ticket.get() == ticket)?;
            pool.as_ref().ticket.set(0);
            Some(OpenPool { thread, pool })
        })
    };
    match open {
        Some(open) => contain(|| drop(open)),
        None => fatal("a pool must be popped only once, and this thread has no such pool open"),
    }
}

/// Hands the count to the innermost pool.
pub(super) fn autorelease(object: Retained<Object>) {
    // SAFETY: nothing closes a pool or gives up a hold before the count is in the list.
    match unsafe { ThreadPtr::existing().and_then(|it| Some(it.pools.stack().next()?.as_ref())) } {
        Some(pool) => _ = object.autorelease(pool),
        None => fatal(
            "rc_autorelease needs an open pool: call rc_pool_push with the runtime of the library that made the object",
        ),
    }
}
