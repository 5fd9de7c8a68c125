//! Memory whose size is known only at run time: the entries of a list.

use super::{GRAIN, allocate_block, bin, cell_size};
use crate::thread::ThreadPtr;
use std::alloc::{self, Layout};

#[inline]
fn layout<T>(len: usize) -> Layout {
    const { assert!(size_of::<T>() > 0 && align_of::<T>() <= GRAIN) };
    Layout::array::<T>(len.max(1)).expect("a collection cannot be this large")
}

/// Returns uninitialised memory for `len` values. A short buffer takes a cell of a page.
#[inline]
pub(crate) fn allocate_buffer<T>(len: usize) -> *mut T {
    let layout = layout::<T>(len);
    // SAFETY: the cell's page has a hold (H5), and the layout is not zero-sized.
    unsafe {
        match cell_size(layout) {
            0 => allocate_block(layout).as_ptr().cast(),
            size => bin::take_cell(ThreadPtr::current(), size).cast(),
        }
    }
}

/// # Safety
///
/// `buffer` came from `allocate_buffer::<T>(len)` on this thread, and is not used again.
#[inline]
pub(crate) unsafe fn free_buffer<T>(buffer: *mut T, len: usize) {
    let layout = layout::<T>(len);
    // SAFETY: `allocate_buffer` took the same branch, with this layout.
    unsafe {
        if cell_size(layout) != 0 {
            bin::return_cell(buffer.cast(), true);
        } else {
            alloc::dealloc(buffer.cast(), layout);
        }
    }
}
