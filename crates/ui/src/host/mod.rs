//! What a platform supplies.

mod clipboard;

use std::task::Waker;

use glam::DVec2;
use silverpoint_geometry::Rect;
use silverpoint_scene::{Bitmap, Cursor};

pub use clipboard::Clipboard;
pub(crate) use clipboard::OwnClipboard;

/// The platform that an application runs on: a window, a web page, a test or an engine.
///
/// A host gives an [`App`](crate::App) its [input](crate::App::input) and its [time](crate::App::advance), and is
/// [attached](crate::App::attach) to hear what the application wants in return. After each input and each frame it is told
/// what has changed. Every method is optional.
///
/// ```
/// # use std::sync::mpsc::{Sender, channel};
/// # use silverpoint_scene::{Color, Cursor, Element};
/// # use silverpoint_ui::{App, Host, Input, Ui};
/// struct Engine(Sender<Cursor>);
///
/// impl Host for Engine {
///     fn set_cursor(&mut self, cursor: Cursor) {
///         _ = self.0.send(cursor);
///     }
/// }
///
/// let mut ui = Ui::new("Panel", (200.0, 100.0));
/// ui.add(Element::ellipse(50.0, 50.0).fill(Color::RED).cursor(Cursor::Hand))?;
/// let (mut app, (sender, cursors)) = (App::new(ui, ()), channel());
/// app.attach(Engine(sender));
/// app.input(Input::PointerMoved((25.0, 25.0).into()))?;
/// assert_eq!(cursors.try_iter().last(), Some(Cursor::Hand));
/// # Ok::<(), silverpoint_ui::Error>(())
/// ```
#[expect(unused_variables, reason = "their names are documentation")]
pub trait Host {
    /// What has the host call [`advance`](crate::App::advance) soon. It is woken from any thread, when a
    /// [`Remote`](crate::Remote) has sent a job or a [task](crate::Ui::spawn) can go on.
    fn waker(&self) -> Waker {
        Waker::noop().clone()
    }

    /// The system's clipboard. Without one the application has its own.
    fn clipboard(&mut self) -> Option<&mut dyn Clipboard> {
        None
    }

    /// The pointer should have this shape.
    fn set_cursor(&mut self, cursor: Cursor) {}

    /// The input method should be on, with its candidates beside this caret in host coordinates, or off. Between two
    /// elements it is turned off and on, which must end any composition.
    fn set_input_method(&mut self, caret: Option<Rect>) {}

    /// The window should have this title.
    fn set_title(&mut self, title: &str) {}

    /// The window should have this icon.
    fn set_icon(&mut self, icon: &Bitmap) {}

    /// The window should be no smaller than this, in host units.
    fn set_min_size(&mut self, size: DVec2) {}

    /// The window should fill the screen, or stop. [`Input::Fullscreen`](crate::Input::Fullscreen) tells what came of it.
    fn set_fullscreen(&mut self, is_fullscreen: bool) {}
}

/// The host of a test, and of an application that has been given none.
pub(crate) struct Headless;

impl Host for Headless {}
