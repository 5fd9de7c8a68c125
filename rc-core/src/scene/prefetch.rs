//! Asking for memory before it is needed. A scene of thousands of nodes does not fit the nearer caches.

/// A list that is shorter than this is in the cache already.
pub(super) const WORTHWHILE: usize = 512;

/// Starts to load the `LINES` cache lines from `offset` bytes after `place`. It does nothing else, so the
/// address need not be valid.
#[inline(always)]
pub(super) fn prefetch<const LINES: isize>(place: *const impl Sized, offset: isize) {
    let mut line = 0;
    while !cfg!(debug_assertions) && line < LINES {
        let _address = place.cast::<i8>().wrapping_offset(offset + 64 * line);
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
        line += 1;
    }
}
