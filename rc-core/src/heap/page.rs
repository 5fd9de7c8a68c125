//! One page of equal cells.
//!
//! Free cells are bits, not a linked list. Cells are therefore handed out in address order however
//! they were freed, which keeps the prefetcher useful after many frames of churn.

use super::{MAX_ALIGN, MIN_CELL, allocate_block};
use std::alloc::{self, Layout};
use std::cell::Cell;
use std::ops::Deref;
use std::ptr::NonNull;

const PAGE_SIZE: usize = 64 * 1024;
/// Stops short of the boundary, so that an allocator's own header fits before the next page.
const PAGE_LAYOUT: Layout = match Layout::from_size_align(PAGE_SIZE - MAX_ALIGN, PAGE_SIZE) {
    Ok(layout) => layout,
    Err(_) => unreachable!(),
};
const FIRST_CELL: usize = size_of::<Page>().next_multiple_of(MAX_ALIGN);
const WORDS: usize = PAGE_SIZE / MIN_CELL / 64;

/// A value for [`Page::alarm`] that `used` never reaches.
pub(super) const NEVER: u32 = u32::MAX;

/// The header of a page.
#[repr(C)]
pub(super) struct Page {
    /// Cells that are handed out or claimed by the bin (H2).
    pub(super) used: Cell<u32>,
    /// The value of `used` at which a free must tell the bin.
    pub(super) alarm: Cell<u32>,
    /// The word of `free` that was claimed last.
    cursor: Cell<usize>,
    cell_size: usize,
    capacity: usize,
    prev: Cell<Option<PagePtr>>,
    next: Cell<Option<PagePtr>>,
    free: [Cell<u64>; WORDS],
}

/// A page of this thread. Whoever frees a page first removes every copy of its pointer.
#[derive(Clone, Copy)]
pub(super) struct PagePtr(NonNull<Page>);

impl Deref for PagePtr {
    type Target = Page;

    #[inline(always)]
    fn deref(&self) -> &Page {
        // SAFETY: the page is allocated and formatted while a pointer to it is in use (H1).
        unsafe { &*self.0.as_ptr() }
    }
}

impl PagePtr {
    pub(super) fn allocate(cell_size: usize) -> Self {
        // SAFETY: the layout is not zero-sized, and a new block has no cells in use.
        unsafe { Self(allocate_block(PAGE_LAYOUT).cast()).format(cell_size) }
    }

    /// Makes every cell free.
    ///
    /// # Safety
    ///
    /// No cell is in use (H3) and the page is in no list.
    pub(super) unsafe fn format(self, cell_size: usize) -> Self {
        let capacity = (PAGE_LAYOUT.size() - FIRST_CELL) / cell_size;
        let page = Page {
            used: Cell::new(0),
            alarm: Cell::new(NEVER),
            cursor: Cell::new(0),
            cell_size,
            capacity,
            prev: Cell::new(None),
            next: Cell::new(None),
            free: [const { Cell::new(0) }; WORDS],
        };
        for word in &page.free[..capacity / 64] {
            word.set(u64::MAX);
        }
        page.free[capacity / 64].set((1 << (capacity % 64)) - 1);
        // SAFETY: the block is large and aligned enough for its header, which nobody is reading.
        unsafe { self.0.write(page) };
        self
    }

    /// # Safety
    ///
    /// No cell is in use (H3), and no copy of this pointer is used again.
    pub(super) unsafe fn deallocate(self) {
        // SAFETY: `allocate` used this layout.
        unsafe { alloc::dealloc(self.0.as_ptr().cast(), PAGE_LAYOUT) }
    }

    /// Marks a cell free. Returns its page if that sets off the page's alarm.
    ///
    /// # Safety
    ///
    /// `cell` is a handed-out cell of `cell_size` bytes, of this thread, with its page's provenance.
    #[inline(always)]
    pub(super) unsafe fn free_cell(cell: *mut u8, cell_size: usize) -> Option<Self> {
        let offset = cell.addr() % PAGE_SIZE;
        // SAFETY: the cell lies `offset` bytes into its page (H1).
        let page = Self(unsafe { NonNull::new_unchecked(cell.sub(offset) as *mut Page) });
        let index = (offset - FIRST_CELL) as u16 / cell_size as u16;
        let header = &*page;
        let word = &header.free[index as usize / 64];
        word.set(word.get() | 1 << (index % 64));
        let used = header.used.get() - 1;
        header.used.set(used);
        if used == header.alarm.get() { Some(page) } else { None }
    }

    /// Moves one word of free cells to the caller: its bits, and the address of bit 0's cell.
    /// Returns `None` at the end of a page that is too full to be worth another pass.
    #[inline]
    pub(super) fn claim(self) -> Option<(u64, *mut u8)> {
        let mut word = self.cursor.get();
        // A word whose cells have all come back is still in cache, so it is used again.
        if self.free[word].get() != u64::MAX {
            word = self.next_free_word(word + 1).or_else(|| {
                let roomy = self.used.get() <= self.full_mark();
                roomy.then(|| self.next_free_word(0))?
            })?;
            self.cursor.set(word);
        }
        let bits = self.free[word].replace(0);
        self.used.set(self.used.get() + bits.count_ones());
        let offset = FIRST_CELL + word * 64 * self.cell_size;
        Some((bits, self.0.as_ptr().cast::<u8>().wrapping_add(offset)))
    }
}

impl Page {
    #[inline]
    fn next_free_word(&self, from: usize) -> Option<usize> {
        (from..self.capacity.div_ceil(64)).find(|&word| self.free[word].get() != 0)
    }

    /// Takes back what is left of the last claim.
    pub(super) fn unclaim(&self, bits: u64) {
        self.free[self.cursor.get()].update(|free| free | bits);
        self.used.set(self.used.get() - bits.count_ones());
    }

    /// With more cells in use than this, the page is not offered for allocation.
    pub(super) fn full_mark(&self) -> u32 {
        (self.capacity - self.capacity / 8) as u32
    }

    pub(super) fn cell_size(&self) -> usize {
        self.cell_size
    }
}

/// An intrusive list. A page is in at most one.
pub(super) struct PageList(Cell<Option<PagePtr>>);

impl PageList {
    pub(super) const fn new() -> Self {
        Self(Cell::new(None))
    }

    pub(super) fn push(&self, page: PagePtr) {
        let next = self.0.replace(Some(page));
        page.prev.set(None);
        page.next.set(next);
        if let Some(next) = next {
            next.prev.set(Some(page));
        }
    }

    pub(super) fn pop(&self) -> Option<PagePtr> {
        self.0.get().inspect(|&page| self.remove(page))
    }

    /// Unlinks a page that is in this list.
    pub(super) fn remove(&self, page: PagePtr) {
        let (prev, next) = (page.prev.get(), page.next.get());
        match prev {
            Some(prev) => prev.next.set(next),
            None => self.0.set(next),
        }
        if let Some(next) = next {
            next.prev.set(prev);
        }
    }
}
