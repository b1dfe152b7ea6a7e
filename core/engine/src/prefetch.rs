//! Asking for memory before it is needed.

const CACHE_LINE: usize = 64;

/// Starts loading `value` into the cache.
#[inline(always)]
#[allow(unsafe_code)]
pub(crate) fn prefetch<T>(value: &T) {
    for offset in (0..size_of::<T>()).step_by(CACHE_LINE) {
        let _line = std::ptr::from_ref(value).cast::<i8>().wrapping_add(offset);
        #[cfg(target_arch = "x86_64")]
        // SAFETY: every x86-64 CPU has SSE, and a prefetch neither faults nor changes memory.
        unsafe {
            std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_line);
        }
    }
}
