//! Values that arrive from outside the application, as a sensor's or a server's would.

use silverpoint::Remote;

/// Calls `produce` every so many seconds until it returns false: on a thread of its own, or in a browser, which has
/// none, from the page's timer. It reaches the application through the remote, whose `run` is false once that has ended.
pub fn every<S: 'static>(
    remote: Remote<S>,
    seconds: f64,
    mut produce: impl FnMut(&Remote<S>) -> bool + Send + 'static,
) {
    #[cfg(not(target_family = "wasm"))]
    std::thread::spawn(move || {
        let period = std::time::Duration::from_secs_f64(seconds);
        while produce(&remote) {
            std::thread::sleep(period);
        }
    });
    #[cfg(target_family = "wasm")]
    wasm_bindgen_futures::spawn_local(
        async move { while produce(&remote) && crate::page::sleep(seconds).await.is_ok() {} },
    );
}
