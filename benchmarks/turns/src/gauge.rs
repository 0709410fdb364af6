//! The thread's CPU time and the process's memory.

use std::hint::black_box;

/// This thread's CPU time in nanoseconds.
pub fn cpu_ns() -> f64 {
    let mut now = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: `now` is a valid place for the result.
    unsafe { libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, &mut now) };
    now.tv_sec as f64 * 1e9 + now.tv_nsec as f64
}

/// The best time of three runs in nanoseconds, and the answer. Making and dropping the state is not timed.
pub fn best_time<S>(mut setup: impl FnMut() -> S, mut run: impl FnMut(&mut S) -> usize) -> (f64, usize) {
    let times = (0..3).map(|_| {
        let mut state = setup();
        let start = cpu_ns();
        let answer = black_box(run(black_box(&mut state)));
        (cpu_ns() - start, answer)
    });
    times.fold((f64::INFINITY, 0), |(best, _), (time, answer)| (best.min(time), answer))
}

/// Anonymous resident memory, after handing freed pages back to the system.
pub fn resident_bytes() -> f64 {
    // SAFETY: `malloc_trim` has no preconditions.
    unsafe { libc::malloc_trim(0) };
    status_bytes("RssAnon:")
}

/// The most memory that the process has had resident.
pub fn peak_bytes() -> f64 {
    status_bytes("VmHWM:")
}

fn status_bytes(field: &str) -> f64 {
    let status = std::fs::read_to_string("/proc/self/status").expect("Linux has this file");
    let kibibytes = status.split_once(field).and_then(|(_, rest)| rest.split_whitespace().next()?.parse::<f64>().ok());
    kibibytes.expect("the status has this field") * 1024.0
}
