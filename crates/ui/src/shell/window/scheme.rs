//! The light or dark setting of Linux, which winit does not report.

use winit::event_loop::EventLoopProxy;

use super::Wake;

/// Listens to the desktop's portal, on a thread, as one that is missing may take long to say so.
#[cfg(target_os = "linux")]
pub(super) fn watch(proxy: EventLoopProxy<Wake>) {
    use crate::input::ColorScheme;

    let listen = move || {
        let Ok(changes) = dark_light::subscribe() else { return };
        for mode in dark_light::detect().into_iter().chain(changes.iter()) {
            let scheme = if mode == dark_light::Mode::Dark { ColorScheme::Dark } else { ColorScheme::Light };
            if proxy.send_event(Wake::ColorScheme(scheme)).is_err() {
                return;
            }
        }
    };
    // Without it the setting stays light.
    _ = std::thread::Builder::new().name("color scheme".into()).spawn(listen);
}

#[cfg(not(target_os = "linux"))]
pub(super) fn watch(_: EventLoopProxy<Wake>) {}
