//! What the hot loops ask of the processor: newer instructions, prefetching and threads.

/// Which copy of a hot loop to run. Both are compiled from the same source.
#[derive(Clone, Copy, Debug)]
pub(super) struct Instructions {
    /// True only if the processor has everything that `with_avx2` enables.
    #[cfg_attr(not(target_arch = "x86_64"), expect(dead_code))]
    avx2: bool,
}

impl Instructions {
    #[cfg(any(test, not(target_arch = "x86_64")))]
    pub(super) const PORTABLE: Self = Self { avx2: false };

    #[cfg(target_arch = "x86_64")]
    pub(super) fn best() -> Self {
        use std::arch::is_x86_feature_detected as has;
        Self { avx2: has!("avx2") && has!("bmi1") && has!("bmi2") && has!("popcnt") }
    }

    #[cfg(not(target_arch = "x86_64"))]
    pub(super) fn best() -> Self {
        Self::PORTABLE
    }

    /// Only code inlined into `work` benefits, so mark it and its callees `#[inline(always)]`.
    #[inline(always)]
    pub(super) fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        if self.avx2 {
            // SAFETY: `best` found every feature that the function enables.
            return unsafe { with_avx2(work) };
        }
        work()
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// Starts loading memory that will be read soon.
#[inline(always)]
pub(super) fn prefetch<T>(item: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch changes nothing.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(item).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = item;
}

/// Runs `work` with each number below `threads` at once, 0 on this thread.
pub(super) fn on_threads<T: Send>(threads: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    std::thread::scope(|scope| {
        let work = &work;
        let others = Vec::from_iter((1..threads).map(|number| scope.spawn(move || work(number))));
        let own = work(0);
        let others = others.into_iter().map(|other| other.join());
        let others =
            others.map(|done| done.unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        std::iter::once(own).chain(others).collect()
    })
}
