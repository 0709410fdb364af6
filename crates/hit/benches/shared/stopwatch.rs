//! The thread's CPU time and the process's memory, measured as the peers measure them.

use std::hint::black_box;

const RUNS: usize = 3;

/// The best time of three runs in nanoseconds, and the answer. Making and dropping the state is not timed.
pub(crate) fn best_time<S>(mut setup: impl FnMut() -> S, mut run: impl FnMut(&mut S) -> usize) -> (f64, usize) {
    let times = (0..RUNS).map(|_| {
        let mut state = setup();
        let start = now();
        let answer = black_box(run(black_box(&mut state)));
        (now() - start, answer)
    });
    times.fold((f64::INFINITY, 0), |(best, _), (time, answer)| (best.min(time), answer))
}

/// In nanoseconds. With `rayon` other threads do the work, so it is the time on the wall.
#[cfg(all(target_os = "linux", not(feature = "rayon")))]
pub(crate) fn now() -> f64 {
    let mut now = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: `now` is a valid place for the result.
    unsafe { libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, &mut now) };
    now.tv_sec as f64 * 1e9 + now.tv_nsec as f64
}

/// In nanoseconds, on the wall.
#[cfg(not(all(target_os = "linux", not(feature = "rayon"))))]
pub(crate) fn now() -> f64 {
    static START: std::sync::LazyLock<std::time::Instant> = std::sync::LazyLock::new(std::time::Instant::now);
    START.elapsed().as_secs_f64() * 1e9
}

/// Anonymous resident memory, after handing freed pages back to the system; `None` where that cannot be read.
pub(crate) fn resident_bytes() -> Option<f64> {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: `malloc_trim` has no preconditions.
    unsafe {
        libc::malloc_trim(0)
    };
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes: f64 = status.split_once("RssAnon:")?.1.split_ascii_whitespace().next()?.parse().ok()?;
    Some(kibibytes * 1024.0)
}
