//! One page of equal cells.
//!
//! Free cells are bits, not a linked list. Cells are therefore handed out in address order however
//! they were freed, which keeps the prefetcher useful after many frames of churn.

use super::{MAX_ALIGN, MIN_CELL, non_null};
use crate::thread::ThreadPtr;
use std::cell::Cell;
use std::ops::Deref;
use std::ptr::NonNull;

pub(super) const PAGE_SIZE: usize = 32 * 1024;
const FIRST_CELL: usize = size_of::<Page>().next_multiple_of(MAX_ALIGN);
const WORDS: usize = PAGE_SIZE / MIN_CELL / 64;

/// A value for [`Page::threshold`] that `used` never reaches.
pub(super) const NEVER: u32 = u32::MAX;

/// The header of a page.
#[repr(C)]
pub(super) struct Page {
    /// Cells that are handed out or claimed by the bin (H2).
    pub(super) used: Cell<u32>,
    /// The value of `used` at which a free must tell the bin.
    pub(super) threshold: Cell<u32>,
    /// 2^32 over `cell_size`, rounded up, which divides any offset in a page exactly.
    reciprocal: Cell<u64>,
    /// The state of the thread that made the page (H5).
    pub(super) owner: ThreadPtr,
    /// The word of `free` that was claimed last.
    cursor: Cell<usize>,
    cell_size: Cell<usize>,
    capacity: Cell<usize>,
    prev: Cell<Option<PagePtr>>,
    next: Cell<Option<PagePtr>>,
    pub(super) first_of_chunk: PagePtr,
    /// In the first page of a chunk: how many of the chunk's pages the bins have.
    pub(super) lent: Cell<usize>,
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
    /// Starts a page, with no cells yet.
    ///
    /// # Safety
    ///
    /// `block` is an unused page (H1) of the chunk that starts at `chunk`.
    pub(super) unsafe fn new(block: NonNull<u8>, chunk: NonNull<u8>, owner: ThreadPtr) -> Self {
        let page = Page {
            used: Cell::new(0),
            threshold: Cell::new(NEVER),
            reciprocal: Cell::new(0),
            owner,
            cursor: Cell::new(0),
            cell_size: Cell::new(0),
            capacity: Cell::new(0),
            prev: Cell::new(None),
            next: Cell::new(None),
            first_of_chunk: Self(chunk.cast()),
            lent: Cell::new(0),
            free: [const { Cell::new(0) }; WORDS],
        };
        // SAFETY: the block is large and aligned enough for its header, which nobody is reading.
        unsafe { block.cast().write(page) };
        Self(block.cast())
    }

    pub(super) fn block(self) -> NonNull<u8> {
        self.0.cast()
    }

    /// # Safety
    ///
    /// The page `pages` places on is in the same chunk, and has been started.
    pub(super) unsafe fn skip(self, pages: usize) -> Self {
        // SAFETY: the caller's promise.
        Self(unsafe { self.0.byte_add(pages * PAGE_SIZE) })
    }

    /// Divides the page into free cells.
    ///
    /// # Safety
    ///
    /// No cell is in use (H3).
    pub(super) unsafe fn format(self, cell_size: usize) -> Self {
        // An empty page that has cells of this size has every bit set already.
        if self.cell_size.replace(cell_size) != cell_size {
            let capacity = (PAGE_SIZE - FIRST_CELL) / cell_size;
            self.capacity.set(capacity);
            self.reciprocal.set((1_u64 << 32).div_ceil(cell_size as u64));
            for (word, first) in self.free.iter().zip((0..).step_by(64)) {
                let cells = capacity.saturating_sub(first).min(64) as u32;
                word.set(u64::MAX.unbounded_shr(64 - cells));
            }
        }
        self.cursor.set(0);
        self
    }

    /// # Safety
    ///
    /// `inside` points into a handed-out cell of this thread, and has its page's provenance.
    #[inline(always)]
    pub(super) unsafe fn around(inside: *mut u8) -> Self {
        // SAFETY: a page is aligned to its size (H1).
        Self(unsafe { non_null(inside.wrapping_sub(inside.addr() % PAGE_SIZE) as *mut Page) })
    }

    /// Marks a cell free if `is_dead`, by arithmetic and not by a branch. Returns its page if that has
    /// now reached its threshold.
    ///
    /// # Safety
    ///
    /// `inside` points into a handed-out cell of this thread, and has its page's provenance.
    #[inline(always)]
    pub(super) unsafe fn free_cell(inside: *mut u8, is_dead: bool) -> Option<Self> {
        let offset = inside.addr() % PAGE_SIZE;
        // SAFETY: the caller's promise.
        let page = unsafe { Self::around(inside) };
        let header = &*page;
        let index = ((offset - FIRST_CELL) as u64 * header.reciprocal.get()) >> 32;
        let word = &header.free[index as usize / 64 % WORDS];
        word.set(word.get() | (is_dead as u64) << (index % 64));
        let used = header.used.get() - is_dead as u32;
        header.used.set(used);
        if used == header.threshold.get() { Some(page) } else { None }
    }

    /// Moves one word of free cells to the caller: its bits, and the address of bit 0's cell.
    /// Returns `None` at the end of a page that is too full to be worth another pass.
    #[inline]
    pub(super) fn claim(self) -> Option<(u64, *mut u8)> {
        let mut word = self.cursor.get();
        // A word whose cells have all come back is still in cache, so it is used again.
        if self.free[word].get() != u64::MAX {
            word = self.next_free_word(word + 1).or_else(|| {
                let has_room = self.used.get() <= self.full_level();
                has_room.then(|| self.next_free_word(0))?
            })?;
            self.cursor.set(word);
        }
        let bits = self.free[word].replace(0);
        self.used.set(self.used.get() + bits.count_ones());
        let offset = FIRST_CELL + word * 64 * self.cell_size.get();
        Some((bits, self.0.as_ptr().cast::<u8>().wrapping_add(offset)))
    }
}

impl Page {
    #[inline]
    fn next_free_word(&self, from: usize) -> Option<usize> {
        (from..self.capacity.get().div_ceil(64)).find(|&word| self.free[word].get() != 0)
    }

    /// Takes back what is left of the last claim.
    pub(super) fn unclaim(&self, bits: u64) {
        self.free[self.cursor.get()].update(|free| free | bits);
        self.used.set(self.used.get() - bits.count_ones());
    }

    /// With more cells in use than this, the page is not offered for allocation.
    pub(super) fn full_level(&self) -> u32 {
        (self.capacity.get() - self.capacity.get() / 8) as u32
    }

    pub(super) fn cell_size(&self) -> usize {
        self.cell_size.get()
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
