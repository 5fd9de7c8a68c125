//! Pools that C opens and closes in separate calls.
//!
//! C gets a number, not a pointer, so a stale or repeated pop can be caught.

use super::runtime::contain;
use crate::Pool;
use crate::handle::pool::fatal;
use std::cell::Cell;
use std::ptr;

struct Pushed {
    pool: Pool,
    ticket: u64,
    outer: *mut Pushed,
}

thread_local! {
    static INNERMOST: Cell<*mut Pushed> = const { Cell::new(ptr::null_mut()) };
    static LAST_TICKET: Cell<u64> = const { Cell::new(0) };
}

pub(super) extern "C" fn push() -> u64 {
    let ticket = LAST_TICKET.get() + 1;
    LAST_TICKET.set(ticket);
    let pushed =
        Box::into_raw(Box::new(Pushed { pool: Pool::new(), ticket, outer: INNERMOST.get() }));
    INNERMOST.set(pushed);
    // SAFETY: the box stays where it is until `pop` has closed the pool (G3).
    unsafe { (*pushed).pool.open() };
    ticket
}

pub(super) extern "C" fn pop(ticket: u64) {
    let innermost = INNERMOST.get();
    // SAFETY: `INNERMOST` is null or a box from `push` that has not been freed.
    let Some(pushed) = unsafe { innermost.as_ref() }.filter(|pushed| pushed.ticket == ticket)
    else {
        fatal(
            "pools must be popped innermost first and only once, but this is not the innermost open pool",
        );
    };
    INNERMOST.set(pushed.outer);
    // SAFETY: only `with_pool` lends this pool, and `close` checks for that (G2).
    contain(|| unsafe { pushed.pool.close() });
    // SAFETY: the pool is closed, and no pointer to the box is left.
    drop(unsafe { Box::from_raw(innermost) });
}
