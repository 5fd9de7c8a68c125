//! Asking for memory before it is needed. Thousands of objects do not fit the nearer caches.

/// A list that is shorter than this is in the cache already.
#[cfg(feature = "scene")]
pub(crate) const WORTHWHILE: usize = 512;

/// Starts to load the first `bytes` at `place`. It does nothing else, so the address need not be valid.
#[inline(always)]
pub(crate) fn prefetch(place: *const impl Sized, bytes: usize) {
    let mut offset = 0;
    while offset < bytes {
        let _address = place.cast::<i8>().wrapping_add(offset);
        #[cfg(target_arch = "x86_64")]
        // SAFETY: every x86-64 has SSE, and a prefetch never faults.
        unsafe {
            std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_address);
        }
        #[cfg(target_arch = "aarch64")]
        // SAFETY: a prefetch never faults, and changes nothing.
        unsafe {
            std::arch::asm!("prfm pldl1keep, [{}]", in(reg) _address, options(nostack, readonly, preserves_flags));
        }
        offset += 64;
    }
}

/// Starts to load all of a value, wherever in a cache line it begins.
#[cfg(feature = "scene")]
#[inline(always)]
pub(crate) fn prefetch_whole<T>(place: &T) {
    prefetch(place, size_of::<T>() + 64 - align_of::<T>());
}
