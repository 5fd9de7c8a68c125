//! The pages of one size class.
//!
//! A page is in one of three conditions. Each sets the page's `threshold`: the number of cells in use
//! at which a free has to move the page on.
//!
//! | Condition | The page is | Its threshold | On reaching that, it |
//! |---|---|---|---|
//! | current | where new cells come from | `NEVER` | |
//! | full | in no list | the level at which it counts as full | becomes partial |
//! | partial | in the bin's list | 0 | becomes a spare page |

use super::GRAIN;
use super::page::{NEVER, PageList, PagePtr};
use super::prefetch::prefetch;
use crate::thread::ThreadPtr;
use std::cell::Cell;
use std::ptr;

pub(super) struct Bin {
    /// Free cells claimed from `current`; bit `n` is the cell `n` places after `base`.
    bits: Cell<u64>,
    base: Cell<*mut u8>,
    current: Cell<Option<PagePtr>>,
    partial: PageList,
}

/// Hands out a cell of `size` bytes.
#[inline(always)]
pub(super) fn take_cell(thread: ThreadPtr, size: usize) -> *mut u8 {
    let bin = &thread.heap.bins[size / GRAIN];
    match bin.bits.get() {
        0 => refill(thread, size),
        bits => bin.take_lowest(bits, size),
    }
}

/// Claims more cells and hands out the first.
///
/// This ABI cannot unwind. So the caller needs no copy of the new value on its stack, to drop after
/// a panic, and the compiler builds the value straight in its cell.
#[cold]
#[expect(improper_ctypes_definitions, reason = "only Rust calls it")]
extern "C" fn refill(thread: ThreadPtr, size: usize) -> *mut u8 {
    let bin = &thread.heap.bins[size / GRAIN];
    match bin.current.get().and_then(PagePtr::claim) {
        Some((bits, base)) => {
            bin.base.set(base);
            prefetch_scattered(bits, base, size);
            bin.take_lowest(bits, size)
        }
        None => switch_page(thread, size),
    }
}

/// Large cells that lie among living objects were freed long ago, and the processor cannot guess where they are.
#[inline]
fn prefetch_scattered(mut bits: u64, base: *mut u8, size: usize) {
    let is_one_run = bits.count_ones() + bits.leading_zeros() + bits.trailing_zeros() == u64::BITS;
    if size > 64 && !is_one_run {
        while bits != 0 {
            prefetch(base.wrapping_add(bits.trailing_zeros() as usize * size), size);
            bits &= bits - 1;
        }
    }
}

#[inline(never)]
fn switch_page(thread: ThreadPtr, size: usize) -> *mut u8 {
    let (bin, spare) = (&thread.heap.bins[size / GRAIN], &thread.heap.spare);
    bin.close_current();
    let page = bin.partial.pop().unwrap_or_else(|| spare.take(thread, size));
    page.threshold.set(NEVER);
    bin.current.set(Some(page));
    let cell = refill(thread, size);
    // A current page is kept when it empties. Once the thread is exiting nothing would free it
    // afterwards, so no page stays current.
    if spare.keeps_nothing() {
        bin.close_current();
    }
    cell
}

/// Takes back a cell if `is_dead`. The flag is used in arithmetic, so there is no branch to mispredict.
///
/// # Safety
///
/// `inside` points into a cell that `take_cell` handed out on this thread, and has the provenance
/// that it had then. If `is_dead`, the cell is not used again.
#[inline(always)]
pub(crate) unsafe fn return_cell(inside: *mut u8, is_dead: bool) {
    // SAFETY: the caller's promise.
    if let Some(page) = unsafe { PagePtr::free_cell(inside, is_dead) } {
        threshold_reached(page);
    }
}

/// A full page has room again, or a partial page has emptied.
#[cold]
fn threshold_reached(page: PagePtr) {
    // This may free the page's chunk, which may be all that keeps the thread's state alive.
    let thread = page.owner.hold();
    let bin = &thread.heap.bins[page.cell_size() / GRAIN];
    if page.threshold.get() == 0 {
        bin.partial.remove(page);
    }
    bin.file_by_use(page);
}

impl Bin {
    pub(super) const fn new() -> Self {
        Self {
            bits: Cell::new(0),
            base: Cell::new(ptr::null_mut()),
            current: Cell::new(None),
            partial: PageList::new(),
        }
    }

    #[inline(always)]
    fn take_lowest(&self, bits: u64, size: usize) -> *mut u8 {
        self.bits.set(bits & (bits - 1));
        self.base.get().wrapping_add(bits.trailing_zeros() as usize * size)
    }

    pub(super) fn close_current(&self) {
        if let Some(page) = self.current.take() {
            page.unclaim(self.bits.take());
            self.file_by_use(page);
        }
    }

    /// Makes a page that is neither current nor listed spare, full or partial, by its use.
    fn file_by_use(&self, page: PagePtr) {
        let thread = page.owner;
        match page.used.get() {
            // SAFETY: no cell is in use (H3), and the bin has let go of the page.
            0 => unsafe { thread.heap.spare.give(page) },
            used if used > page.full_level() => page.threshold.set(page.full_level()),
            _ => {
                page.threshold.set(0);
                self.partial.push(page);
            }
        }
    }
}
