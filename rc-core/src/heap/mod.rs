//! Memory for objects: per-thread pages by size class, without atomics.
//!
//! # Invariants
//!
//! - **H1.** A page is a `PAGE_SIZE`-aligned block that starts with a [`page::Page`] header, so
//!   masking a cell's address finds it. Only the thread that made a page touches its header.
//! - **H2.** Each cell is in exactly one place: a set bit of its page, a set bit of its bin, or
//!   handed out. A page's `used` counts the last two.
//! - **H3.** A page is reformatted, or freed with the rest of its chunk, only when `used` is zero,
//!   at thread exit too.
//! - **H4.** The provenance of every block is exposed when it is allocated.

mod bin;
mod page;
mod spare;

pub(crate) use bin::return_cell;

use std::alloc::{self, Layout};
use std::ptr::NonNull;

/// Cell sizes are multiples of this.
const GRAIN: usize = 8;
/// The smallest cell, which a page's bitmap is sized for.
const MIN_CELL: usize = 16;
/// Larger objects go straight to the global allocator.
const MAX_CELL: usize = 1024;
/// So do objects with a stricter alignment.
const MAX_ALIGN: usize = 64;

/// The cell size for a `T`, or 0 if it gets an allocation of its own.
///
/// The first cell of a page is `MAX_ALIGN`-aligned and a size is a multiple of its type's
/// alignment, so every cell is aligned for the types that use it.
const fn cell_size<T>() -> usize {
    assert!(size_of::<T>() > 0);
    if cfg!(feature = "system-alloc") || size_of::<T>() > MAX_CELL || align_of::<T>() > MAX_ALIGN {
        0
    } else if size_of::<T>() < MIN_CELL {
        MIN_CELL
    } else {
        size_of::<T>().next_multiple_of(GRAIN)
    }
}

/// Whether a `T` gets a cell of a page.
pub(crate) const fn is_in_page<T>() -> bool {
    cell_size::<T>() != 0
}

/// Returns uninitialised memory for one `T`.
#[inline(always)]
pub(crate) fn allocate<T>() -> *mut T {
    let size = const { cell_size::<T>() };
    let block = if size == 0 {
        // SAFETY: `cell_size` has checked that `T` is not zero-sized.
        unsafe { allocate_block(Layout::new::<T>()) }.as_ptr()
    } else {
        bin::take_cell(size)
    };
    block as *mut T
}

/// Frees memory without reading it.
///
/// # Safety
///
/// `block` came from `allocate::<T>` on this thread, has the provenance that it had then, and is
/// not used again.
#[inline(always)]
pub(crate) unsafe fn free<T>(block: *mut T) {
    let size = const { cell_size::<T>() };
    if size == 0 {
        // SAFETY: `allocate` took the same branch, with this layout.
        unsafe { alloc::dealloc(block.cast(), Layout::new::<T>()) }
    } else {
        // SAFETY: `allocate` took the same branch, so this is a handed-out cell.
        unsafe { bin::return_cell(block as *mut u8, true) }
    }
}

/// Takes a block from the global allocator (H4).
///
/// # Safety
///
/// `layout` is not zero-sized.
#[inline]
unsafe fn allocate_block(layout: Layout) -> NonNull<u8> {
    // SAFETY: the caller's promise.
    let block = unsafe { alloc::alloc(layout) };
    block.expose_provenance();
    NonNull::new(block).unwrap_or_else(|| alloc::handle_alloc_error(layout))
}
