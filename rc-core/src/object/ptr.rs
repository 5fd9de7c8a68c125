use super::{Object, RefObject};
use crate::heap;
use std::ptr::{self, NonNull};

/// The address of a header on the heap, valid for the whole allocation (O4). It owns no count.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub(crate) struct ObjectPtr(NonNull<Object>);

impl ObjectPtr {
    /// Equal to no object, and never followed.
    pub(crate) const DANGLING: Self = Self(NonNull::dangling());

    /// Moves `value` to the heap. The caller owns its count of one.
    #[inline(always)]
    pub(crate) fn place<T: RefObject>(value: T) -> NonNull<T> {
        let block = heap::allocate::<T>();
        // SAFETY: the block is fresh, not null, and fits a `T`. The header that is overwritten was
        // unmanaged (O2), so it has no weak key to lose.
        unsafe {
            block.write(value);
            let header = Object::of(&*block);
            *header.class.as_ptr() = T::CLASS;
            *header.count.as_ptr() = 1;
            *header.weak.as_ptr() = 0;
            heap::non_null(block)
        }
    }

    /// Recovers the whole allocation from a reference that may cover only a part of it.
    ///
    /// # Safety
    ///
    /// `header` is managed.
    #[inline(always)]
    pub(crate) unsafe fn from_header(header: &Object) -> Self {
        let whole = ptr::with_exposed_provenance_mut((header as *const Object).addr());
        // SAFETY: the address is that of a reference. The heap exposed the provenance (H4).
        Self(unsafe { heap::non_null(whole) })
    }

    /// # Safety
    ///
    /// `value` points at a `T` on the heap, with the provenance of its whole allocation.
    #[inline(always)]
    pub(crate) unsafe fn from_value<T: RefObject>(value: NonNull<T>) -> Self {
        // SAFETY: the header is inside the value (O3).
        Self(unsafe { value.byte_add(T::HEADER_OFFSET) }.cast())
    }

    /// # Safety
    ///
    /// The object has not been freed, and its class is `T` or descends from it.
    #[inline(always)]
    pub(crate) unsafe fn value<T: RefObject>(self) -> NonNull<T> {
        // SAFETY: the `T` starts that far before the header (O3).
        unsafe { self.0.byte_sub(T::HEADER_OFFSET) }.cast()
    }

    #[inline(always)]
    pub(crate) fn as_ptr(self) -> *mut Object {
        self.0.as_ptr()
    }

    /// # Safety
    ///
    /// The object's destructor does not start during `'a`.
    #[inline(always)]
    pub(crate) unsafe fn header<'a>(self) -> &'a Object {
        // SAFETY: the caller's promise, and until then it is only ever shared (O2).
        unsafe { &*self.0.as_ptr() }
    }

    /// Gives up one count, and destroys the object if that was the last.
    ///
    /// # Safety
    ///
    /// The caller owns that count.
    #[inline(always)]
    pub(crate) unsafe fn release(self) {
        // SAFETY: the caller's count keeps the object alive, and `header` is not used after `destroy`.
        let header = unsafe { self.header() };
        let count = header.count.get() - 1;
        header.count.set(count);
        if count == 0 {
            // SAFETY: this is the object's own class (O1), and no owner is left.
            unsafe { (header.class().destroy)(self) }
        }
    }

    /// The same as `release`, with no branch on whether the object dies. In a pool's drain the
    /// processor cannot predict that, and this makes a frame of temporaries about 15% faster.
    ///
    /// # Safety
    ///
    /// The caller owns that count.
    #[inline(always)]
    pub(crate) unsafe fn release_in_bulk(self) {
        // SAFETY: the caller's count keeps the object alive. One that passes the test is in a cell, has no
        // destructor, and without a weak key is unreachable once its count is zero (O4, O5).
        unsafe {
            let header = self.header();
            if !header.class().only_frees_a_cell | (header.weak.get() != 0) {
                return self.release();
            }
            let count = header.count.get() - 1;
            header.count.set(count);
            heap::return_cell(self.as_ptr() as *mut u8, count == 0);
        }
    }
}
