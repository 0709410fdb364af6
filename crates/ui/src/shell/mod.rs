//! The hosts that an application runs in.

#[cfg(all(feature = "window", target_family = "wasm"))]
mod browser;
#[cfg(feature = "window")]
mod cursor;
#[cfg(feature = "gamepad")]
mod gamepads;
mod harness;
#[cfg(feature = "window")]
mod keys;
mod program;
#[cfg(feature = "window")]
mod runner;
#[cfg(feature = "window")]
mod screen;
#[cfg(all(feature = "window", not(target_family = "wasm")))]
mod window;

#[cfg(feature = "gamepad")]
pub use gamepads::{Gamepad, Gamepads, PadButton};
pub use harness::Harness;
#[cfg(all(feature = "window", not(target_family = "wasm")))]
pub use window::WinitInput;

/// There is no display to open a window on.
#[cfg(feature = "window")]
#[derive(Debug, thiserror::Error)]
#[error("cannot open a window: {0}")]
pub struct NoDisplay(String);

#[cfg(feature = "window")]
impl<S: 'static> crate::app::App<S> {
    /// Opens a window and runs until it, and any that it has [opened](crate::Ui::open_window), is closed. Call it once,
    /// on the main thread.
    ///
    /// In a browser it takes the page's `<canvas id="silverpoint">`, or adds one that fills the page, and returns at once;
    /// the application goes on in the page's event loop.
    ///
    /// The window draws only when something has changed, and sleeps while nothing moves. An error from a handler goes
    /// to the `log` crate, or without a logger to standard error or the browser's console, and the application goes on, so
    /// that the user loses no work. It also outlives the loss of the GPU device.
    ///
    /// ```no_run
    /// # use silverpoint_scene::{Color, Element};
    /// # use silverpoint_ui::{App, Ui};
    /// let mut ui = Ui::new("Hello", (400.0, 300.0));
    /// ui.add(Element::ellipse(80.0, 80.0).position((160.0, 110.0)).fill(Color::ORANGE))?;
    /// App::new(ui, ()).run()?;
    /// # Ok::<(), silverpoint_ui::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`NoDisplay`] if there is no display, or another error if nothing can draw to the window. A page says that itself.
    pub fn run(self) -> crate::error::Result {
        #[cfg(target_family = "wasm")]
        return browser::run(Box::new(self), None);
        #[cfg(not(target_family = "wasm"))]
        window::run(Box::new(self))
    }

    /// As [`run`](Self::run), in the canvas that a CSS selector finds. A page can hold any number of applications.
    ///
    /// # Errors
    /// If the selector finds no canvas.
    #[cfg(target_family = "wasm")]
    pub fn run_in(self, selector: &str) -> crate::error::Result {
        browser::run(Box::new(self), Some(selector))
    }
}
