//! Choosing the vector instructions at run time.
//!
//! The kernels are plain loops over bytes, written once. Each is compiled for every level below.

use std::sync::LazyLock;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    /// Assumes no vectors, as in a browser.
    Scalar,
    /// What every processor of the platform has: SSE2 or NEON.
    Baseline,
    Avx2,
    Avx512,
}

/// `PIONS_SIMD` caps the level, so that one machine can test and time them all.
static LEVEL: LazyLock<Level> = LazyLock::new(|| {
    let cap = match std::env::var("PIONS_SIMD").as_deref() {
        Ok("scalar") => Level::Scalar,
        Ok("baseline") => Level::Baseline,
        Ok("avx2") => Level::Avx2,
        _ => Level::Avx512,
    };
    cap.min(supported())
});

fn supported() -> Level {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        let has_avx512 = is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512bitalg");
        return if has_avx512 { Level::Avx512 } else { Level::Avx2 };
    }
    if cfg!(target_family = "wasm") { Level::Scalar } else { Level::Baseline }
}

/// Runs `kernel` with the widest vectors. It, and all that it calls, must be `#[inline(always)]`.
#[inline(always)]
pub fn widest<T>(kernel: impl FnOnce(Level) -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    {
        #[target_feature(enable = "avx512bw,avx512vl,avx512bitalg")]
        fn with_avx512<T>(kernel: impl FnOnce(Level) -> T) -> T {
            kernel(Level::Avx512)
        }
        #[target_feature(enable = "avx2")]
        fn with_avx2<T>(kernel: impl FnOnce(Level) -> T) -> T {
            kernel(Level::Avx2)
        }
        // SAFETY: `LEVEL` is never above what the processor was found to support.
        match *LEVEL {
            Level::Avx512 => return unsafe { with_avx512(kernel) },
            Level::Avx2 => return unsafe { with_avx2(kernel) },
            Level::Baseline | Level::Scalar => {}
        }
    }
    kernel(if *LEVEL == Level::Scalar { Level::Scalar } else { Level::Baseline })
}
