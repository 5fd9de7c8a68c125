//! The pages of one size class.
//!
//! A page's alarm says where it is: `NEVER` for the bin's current page, its full mark for a full
//! page (in no list), and zero for a page in the bin's `partial` list.

use super::page::{NEVER, PageList, PagePtr};
use super::{GRAIN, MAX_CELL, spare};
use crate::thread_exit::AtExit;
use std::cell::Cell;
use std::ptr;

struct Bin {
    /// Free cells claimed from `current`; bit `n` is the cell `n` places after `base`.
    bits: Cell<u64>,
    base: Cell<*mut u8>,
    current: Cell<Option<PagePtr>>,
    partial: PageList,
}

thread_local! {
    static BINS: [Bin; MAX_CELL / GRAIN + 1] = const {
        [const { Bin::new() }; MAX_CELL / GRAIN + 1]
    };
    static EXIT: AtExit = const {
        AtExit(|| BINS.with(|bins| bins.iter().for_each(Bin::close_current)))
    };
}

/// Hands out a cell of `size` bytes.
#[inline(always)]
pub(super) fn take_cell(size: usize) -> *mut u8 {
    BINS.with(
        #[inline(always)]
        |bins| {
            let bin = &bins[size / GRAIN];
            match bin.bits.get() {
                0 => bin.refill(size),
                bits => bin.take_lowest(bits, size),
            }
        },
    )
}

/// Takes back a cell if `is_dead`, with no branch on that.
///
/// # Safety
///
/// `inside` points into a cell that `take_cell` handed out on this thread, and has the provenance
/// that it had then. If `is_dead`, the cell is not used again.
#[inline(always)]
pub(crate) unsafe fn return_cell(inside: *mut u8, is_dead: bool) {
    // SAFETY: the caller's promise.
    if let Some(page) = unsafe { PagePtr::free_cell(inside, is_dead) } {
        alarm_rang(page);
    }
}

/// A full page has room again, or a partial page has emptied.
#[cold]
fn alarm_rang(page: PagePtr) {
    BINS.with(|bins| {
        let bin = &bins[page.cell_size() / GRAIN];
        if page.alarm.get() == 0 {
            bin.partial.remove(page);
        }
        bin.file(page);
    });
}

impl Bin {
    const fn new() -> Self {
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

    /// Claims more cells and hands out the first.
    ///
    /// This ABI cannot unwind. A caller thus has no value to drop here, and builds it in its cell
    /// and not on the stack.
    #[cold]
    extern "C" fn refill(&self, size: usize) -> *mut u8 {
        match self.current.get().and_then(PagePtr::claim) {
            Some((bits, base)) => {
                self.base.set(base);
                self.take_lowest(bits, size)
            }
            None => self.turn_page(size),
        }
    }

    #[inline(never)]
    fn turn_page(&self, size: usize) -> *mut u8 {
        self.close_current();
        let page = self.partial.pop().unwrap_or_else(|| spare::take(size));
        page.alarm.set(NEVER);
        self.current.set(Some(page));
        let cell = self.refill(size);
        if !AtExit::arm(&EXIT) {
            self.close_current();
        }
        cell
    }

    fn close_current(&self) {
        if let Some(page) = self.current.take() {
            page.unclaim(self.bits.take());
            self.file(page);
        }
    }

    /// Puts a page that is neither current nor listed where its use says it belongs.
    fn file(&self, page: PagePtr) {
        match page.used.get() {
            // SAFETY: no cell is in use (H3), and the bin has let go of the page.
            0 => unsafe { spare::give(page) },
            used if used > page.full_mark() => page.alarm.set(page.full_mark()),
            _ => {
                page.alarm.set(0);
                self.partial.push(page);
            }
        }
    }
}
