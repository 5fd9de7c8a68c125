//! Numbers that are issued once in the life of the process.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

static UNRESERVED: AtomicU64 = AtomicU64::new(1);

/// Issues rising numbers, none of which is 0. It reserves `BATCH` at a time, so most cost no atomic.
pub(crate) struct Serials<const BATCH: u64> {
    pub(crate) unissued: Range<u64>,
}

impl<const BATCH: u64> Serials<BATCH> {
    pub(crate) const fn new() -> Self {
        Self { unissued: 0..0 }
    }

    #[inline]
    pub(crate) fn issue(&mut self) -> u64 {
        match self.unissued.next() {
            Some(number) => number,
            None => self.reserve(),
        }
    }

    #[cold]
    fn reserve(&mut self) -> u64 {
        let first = UNRESERVED.fetch_add(BATCH, Ordering::Relaxed);
        if first > u64::MAX / 2 {
            // A number that came round again could revive a weak handle. That takes 2^43 threads.
            std::process::abort();
        }
        self.unissued = first + 1..first + BATCH;
        first
    }
}
