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
use crate::thread::ThreadPtr;
use std::alloc::{self, Layout};
use std::cell::Cell;

/// The pages in a chunk. An allocator may add one to align them, and the 512 KiB that this makes
/// is a size that most allocators serve without waste.
const PAGES: usize = 15;
const CHUNK: Layout = match Layout::from_size_align(PAGES * PAGE_SIZE, PAGE_SIZE) {
    Ok(layout) => layout,
    Err(_) => unreachable!(),
};

/// Empty chunks kept with no sign that they are needed.
const FEWEST: usize = 1;
/// Empty chunks kept at most: 15 MiB.
const MOST: usize = 32;

pub(super) struct Spare {
    /// The empty pages of the chunks that are partly in use.
    pages: PageList,
    /// The first page of each empty chunk. Its others are in no list.
    chunks: PageList,
    len: Cell<usize>,
    /// How many empty chunks are kept. It is 0 only once the thread is exiting.
    allowance: Cell<usize>,
    /// How many chunks have been freed lately. Needing one of them again raises `allowance`.
    returned: Cell<usize>,
}

/// Every page of the chunk that `page` is in.
fn pages_of_chunk(page: PagePtr) -> impl DoubleEndedIterator<Item = PagePtr> + ExactSizeIterator {
    // SAFETY: `allocate` started this many pages from the first.
    (0..PAGES).map(move |index| unsafe { page.first_of_chunk.skip(index) })
}

impl Spare {
    pub(super) const fn new() -> Self {
        Self {
            pages: PageList::new(),
            chunks: PageList::new(),
            len: Cell::new(0),
            allowance: Cell::new(FEWEST),
            returned: Cell::new(0),
        }
    }

    /// Lends an empty page of `cell_size` cells. `thread` is the state that this is a part of.
    pub(super) fn take(&self, thread: ThreadPtr, cell_size: usize) -> PagePtr {
        let page = self.pages.pop().unwrap_or_else(|| {
            let first = self.pop_chunk().unwrap_or_else(|| self.allocate(thread));
            pages_of_chunk(first).skip(1).rev().for_each(|page| self.pages.push(page));
            first
        });
        page.first_of_chunk.lent.update(|lent| lent + 1);
        // SAFETY: spare pages are empty.
        unsafe { page.format(cell_size) }
    }

    /// # Safety
    ///
    /// No cell of `page` is in use (H3), and the caller keeps no pointer to it.
    pub(super) unsafe fn give(&self, page: PagePtr) {
        self.pages.push(page);
        let first = page.first_of_chunk;
        first.lent.update(|lent| lent - 1);
        if first.lent.get() > 0 {
            return;
        }
        pages_of_chunk(first).for_each(|page| self.pages.remove(page));
        self.chunks.push(first);
        self.len.update(|len| len + 1);
        if self.returned.get() == MOST && self.len.get() > self.allowance.get() {
            self.allowance.update(|chunks| FEWEST.min(chunks));
        }
        self.trim();
    }

    /// From now on, each chunk goes back as soon as it is empty.
    pub(super) fn keep_nothing(&self) {
        self.allowance.set(0);
        self.trim();
    }

    pub(super) fn keeps_nothing(&self) -> bool {
        self.allowance.get() == 0
    }

    /// Returns the first page of a new chunk.
    fn allocate(&self, thread: ThreadPtr) -> PagePtr {
        thread.add_hold();
        if let Some(returned) = self.returned.get().checked_sub(1)
            && !self.keeps_nothing()
        {
            self.returned.set(returned);
            self.allowance.update(|chunks| MOST.min(chunks + 1));
        }
        // SAFETY: the layout is not zero-sized, and each page lies aligned inside it (H1).
        unsafe {
            let chunk = allocate_block(CHUNK);
            for index in 1..PAGES {
                PagePtr::new(chunk.add(index * PAGE_SIZE), chunk, thread);
            }
            PagePtr::new(chunk, chunk, thread)
        }
    }

    fn pop_chunk(&self) -> Option<PagePtr> {
        self.chunks.pop().inspect(|_| self.len.update(|len| len - 1))
    }

    fn trim(&self) {
        while self.len.get() > self.allowance.get()
            && let Some(first) = self.pop_chunk()
        {
            self.returned.update(|chunks| MOST.min(chunks + 1));
            let thread = first.owner;
            // SAFETY: none of its pages is lent (H3), and the list held the only pointer to it. The
            // hold is the chunk's (H5). It is not the last: pages only come back from `threshold_reached`
            // and the thread's exit, which have their own, or while another page is in use.
            unsafe {
                alloc::dealloc(first.block().as_ptr(), CHUNK);
                thread.drop_hold();
            }
        }
    }
}
