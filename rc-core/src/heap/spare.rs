//! Empty pages, on their way back to the global allocator.
//!
//! Returning a page only to ask for it again next frame costs a page fault for every 4 KiB. So the
//! number of pages kept grows by one each time that happens, and falls back once the heap shrinks
//! by more than a frame's worth.

use super::page::{PageList, PagePtr};
use crate::thread_exit::AtExit;
use std::cell::Cell;

/// Pages kept with no sign that they are needed: 512 KiB.
const FEWEST: usize = 8;
/// Pages kept at most: 16 MiB.
const MOST: usize = 256;

struct Spare {
    pages: PageList,
    len: Cell<usize>,
    allowance: Cell<usize>,
    /// Pages given to the allocator and not asked for again.
    returned: Cell<usize>,
}

thread_local! {
    static SPARE: Spare = const {
        Spare {
            pages: PageList::new(),
            len: Cell::new(0),
            allowance: Cell::new(FEWEST),
            returned: Cell::new(0),
        }
    };
    static EXIT: AtExit = const { AtExit(|| SPARE.with(|spare| spare.trim(0))) };
}

/// Returns an empty page of `cell_size` cells.
pub(super) fn take(cell_size: usize) -> PagePtr {
    SPARE.with(|spare| {
        if let Some(page) = spare.pop() {
            // SAFETY: spare pages are empty, and this one has left the list.
            return unsafe { page.format(cell_size) };
        }
        if let Some(returned) = spare.returned.get().checked_sub(1) {
            spare.returned.set(returned);
            spare.allowance.update(|pages| MOST.min(pages + 1));
        }
        PagePtr::allocate(cell_size)
    })
}

/// # Safety
///
/// No cell of `page` is in use (H3), and the caller keeps no pointer to it.
pub(super) unsafe fn give(page: PagePtr) {
    SPARE.with(|spare| {
        spare.pages.push(page);
        spare.len.update(|len| len + 1);
        if spare.returned.get() == MOST && spare.len.get() > spare.allowance.get() {
            spare.allowance.set(FEWEST);
        }
        spare.trim(if AtExit::arm(&EXIT) { spare.allowance.get() } else { 0 });
    });
}

impl Spare {
    fn pop(&self) -> Option<PagePtr> {
        self.pages.pop().inspect(|_| self.len.update(|len| len - 1))
    }

    fn trim(&self, keep: usize) {
        while self.len.get() > keep
            && let Some(page) = self.pop()
        {
            // SAFETY: spare pages are empty, and the list held the only pointer.
            unsafe { page.deallocate() };
            self.returned.update(|pages| MOST.min(pages + 1));
        }
    }
}
