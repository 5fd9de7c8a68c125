//! Pools that C opens and closes in separate calls.
//!
//! C gets a number, not a pointer, so a stale or repeated pop can be caught.

use super::contain;
use crate::object::ObjectPtr;
use crate::object::pool::{OpenPool, fatal};
use crate::thread::ThreadPtr;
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

/// # Safety
///
/// The caller hands over one count of `object`, which goes to the innermost pool.
pub(super) unsafe fn autorelease(object: ObjectPtr) {
    // SAFETY: nothing closes a pool or gives up a hold before the count is in the list.
    unsafe {
        match ThreadPtr::existing().and_then(|thread| thread.pools.stack().next()) {
            Some(pool) => pool.as_ref().keep(object),
            None => fatal(
                "rc_autorelease needs an open pool: call rc_pool_push with the runtime of the library that made the object",
            ),
        }
    }
}
