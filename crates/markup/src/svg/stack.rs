//! Room for usvg and resvg, which recurse on nesting and on references, with large frames.

/// Runs `work` on a thread with a large stack, where there are threads. `None` if it panics there.
pub(crate) fn on_large_stack<J: Send, T: Send>(job: &mut J, work: impl Fn(&mut J) -> T + Sync) -> Option<T> {
    #[cfg(not(target_family = "wasm"))]
    {
        /// Only what is used of this takes memory.
        const STACK_BYTES: usize = 64 << 20;
        let joined = std::thread::scope(|scope| {
            let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || work(job));
            thread.map(|thread| thread.join())
        });
        if let Ok(outcome) = joined {
            return outcome.ok();
        }
    }
    Some(work(job))
}
