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
//! - **H5.** Each chunk, and each object outside a page, has a hold on its thread's state and knows
//!   its address. So freeing an object looks nothing up.

mod bin;
mod buffer;
mod page;
pub(crate) mod prefetch;
mod spare;

pub(crate) use bin::return_cell;
pub(crate) use buffer::{allocate_buffer, free_buffer};

use crate::thread::ThreadPtr;
use bin::Bin;
use page::PagePtr;
use spare::Spare;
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

/// One thread's pages.
pub(crate) struct Heap {
    /// Indexed by cell size over `GRAIN`.
    bins: [Bin; MAX_CELL / GRAIN + 1],
    spare: Spare,
}

impl Default for Heap {
    fn default() -> Self {
        Self { bins: [const { Bin::new() }; _], spare: Spare::new() }
    }
}

impl Heap {
    pub(crate) fn at_exit(&self) {
        self.spare.keep_nothing();
        self.bins.iter().for_each(Bin::close_current);
    }
}

/// An object that is too large for a page, in an allocation of its own.
#[repr(C)]
struct Large<T> {
    value: T,
    owner: ThreadPtr,
}

/// The cell size for a value of this layout, or 0 if it gets an allocation of its own.
///
/// The first cell of a page is `MAX_ALIGN`-aligned and a size is a multiple of its type's
/// alignment, so every cell is aligned for the types that use it.
#[inline]
const fn cell_size(layout: Layout) -> usize {
    if cfg!(feature = "system-alloc") || layout.size() > MAX_CELL || layout.align() > MAX_ALIGN {
        0
    } else if layout.size() < MIN_CELL {
        MIN_CELL
    } else {
        layout.size().next_multiple_of(GRAIN)
    }
}

/// Whether a `T` gets a cell of a page.
pub(crate) const fn is_in_page<T>() -> bool {
    cell_size(Layout::new::<T>()) != 0
}

/// Returns uninitialised memory for one `T`.
#[inline(always)]
pub(crate) fn allocate<T>() -> *mut T {
    // SAFETY: the memory that is returned has a hold (H5), and none is given up before that.
    let thread = unsafe { ThreadPtr::current() };
    if const { is_in_page::<T>() } {
        return bin::take_cell(thread, const { cell_size(Layout::new::<T>()) }) as *mut T;
    }
    thread.add_hold();
    // SAFETY: the layout has room for `owner`, so it is not zero-sized.
    unsafe {
        let block = allocate_block(Layout::new::<Large<T>>()).cast::<Large<T>>().as_ptr();
        (&raw mut (*block).owner).write(thread);
        block as *mut T
    }
}

/// The state of the thread that allocated `block`, which stays valid until the block is freed.
///
/// # Safety
///
/// `block` came from `allocate::<T>` on this thread, and has the provenance that it had then.
#[inline(always)]
pub(crate) unsafe fn owner<T>(block: *mut T) -> ThreadPtr {
    // SAFETY: `allocate` took the same branch (H5).
    unsafe {
        if const { is_in_page::<T>() } {
            PagePtr::around(block as *mut u8).owner
        } else {
            (*(block as *mut Large<T>)).owner
        }
    }
}

/// Frees memory without reading the `T` in it.
///
/// # Safety
///
/// As for [`owner`], and `block` is not used again.
#[inline(always)]
pub(crate) unsafe fn free<T>(block: *mut T) {
    // SAFETY: `allocate` took the same branch, with this layout and a hold (H5).
    unsafe {
        if const { is_in_page::<T>() } {
            return bin::return_cell(block as *mut u8, true);
        }
        let thread = owner(block);
        alloc::dealloc(block.cast(), Layout::new::<Large<T>>());
        thread.drop_hold();
    }
}

/// `NonNull::new_unchecked`, without the two calls that it costs in an unoptimised build.
///
/// # Safety
///
/// `pointer` is not null.
#[inline(always)]
pub(crate) unsafe fn non_null<T>(pointer: *mut T) -> NonNull<T> {
    // SAFETY: the caller's promise, and `NonNull` has the layout of a pointer.
    unsafe { std::mem::transmute::<*mut T, NonNull<T>>(pointer) }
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
