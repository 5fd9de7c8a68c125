//! Empty pages, and the chunks that they are cut from.
//!
//! An allocator may spend as much again as a block's alignment to align it, so pages are asked for
//! many at a time. A chunk goes back when all of its pages are empty.
//!
//! Returning a chunk only to ask for it again next frame costs a page fault for every 4 KiB. So the
//! number of empty chunks kept grows by one each time that happens, and falls back once the heap
//! shrinks by more than a frame's worth.

use super::allocate_block;
use super::page::{PAGE_SIZE, PageList, PagePtr};
use crate::thread_exit::AtExit;
use std::alloc::{self, Layout};
use std::cell::Cell;

/// With one more for the allocator to align them, they make 512 KiB, which is a size class in most.
const PAGES: usize = 15;
const CHUNK: Layout = match Layout::from_size_align(PAGES * PAGE_SIZE, PAGE_SIZE) {
    Ok(layout) => layout,
    Err(_) => unreachable!(),
};

/// Empty chunks kept with no sign that they are needed.
const FEWEST: usize = 1;
/// Empty chunks kept at most: 15 MiB.
const MOST: usize = 32;

struct Spare {
    /// The empty pages of chunks that have others lent.
    pages: PageList,
    /// The first page of each empty chunk. Its others are in no list.
    chunks: PageList,
    len: Cell<usize>,
    allowance: Cell<usize>,
    /// Chunks given to the allocator and not asked for again.
    returned: Cell<usize>,
}

thread_local! {
    static SPARE: Spare = const {
        Spare {
            pages: PageList::new(),
            chunks: PageList::new(),
            len: Cell::new(0),
            allowance: Cell::new(FEWEST),
            returned: Cell::new(0),
        }
    };
    static EXIT: AtExit = const { AtExit(|| SPARE.with(|spare| spare.trim(0))) };
}

/// Lends an empty page of `cell_size` cells.
pub(super) fn take(cell_size: usize) -> PagePtr {
    SPARE.with(|spare| {
        let page = spare.pages.pop().unwrap_or_else(|| {
            let first = spare.pop_chunk().unwrap_or_else(|| spare.allocate());
            pages_beside(first).skip(1).rev().for_each(|page| spare.pages.push(page));
            first
        });
        page.first_of_chunk.lent.update(|lent| lent + 1);
        // SAFETY: spare pages are empty.
        unsafe { page.format(cell_size) }
    })
}

/// # Safety
///
/// No cell of `page` is in use (H3), and the caller keeps no pointer to it.
pub(super) unsafe fn give(page: PagePtr) {
    SPARE.with(|spare| {
        spare.pages.push(page);
        let first = page.first_of_chunk;
        first.lent.update(|lent| lent - 1);
        if first.lent.get() > 0 {
            return;
        }
        pages_beside(first).for_each(|page| spare.pages.remove(page));
        spare.chunks.push(first);
        spare.len.update(|len| len + 1);
        if spare.returned.get() == MOST && spare.len.get() > spare.allowance.get() {
            spare.allowance.set(FEWEST);
        }
        spare.trim(if AtExit::arm(&EXIT) { spare.allowance.get() } else { 0 });
    });
}

/// Every page of the chunk that `page` is in.
fn pages_beside(page: PagePtr) -> impl DoubleEndedIterator<Item = PagePtr> + ExactSizeIterator {
    // SAFETY: `allocate` started this many pages from the first.
    (0..PAGES).map(move |index| unsafe { page.first_of_chunk.skip(index) })
}

impl Spare {
    /// Returns the first page of a new chunk.
    fn allocate(&self) -> PagePtr {
        if let Some(returned) = self.returned.get().checked_sub(1) {
            self.returned.set(returned);
            self.allowance.update(|chunks| MOST.min(chunks + 1));
        }
        // SAFETY: the layout is not zero-sized, and each page lies aligned inside it (H1).
        unsafe {
            let chunk = allocate_block(CHUNK);
            for index in 1..PAGES {
                PagePtr::new(chunk.add(index * PAGE_SIZE), chunk);
            }
            PagePtr::new(chunk, chunk)
        }
    }

    fn pop_chunk(&self) -> Option<PagePtr> {
        self.chunks.pop().inspect(|_| self.len.update(|len| len - 1))
    }

    fn trim(&self, keep: usize) {
        while self.len.get() > keep
            && let Some(first) = self.pop_chunk()
        {
            // SAFETY: none of its pages is lent (H3), and the list held the only pointer to it.
            unsafe { alloc::dealloc(first.block().as_ptr(), CHUNK) };
            self.returned.update(|chunks| MOST.min(chunks + 1));
        }
    }
}
