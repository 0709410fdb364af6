//! A winit window as an application's host.

use std::sync::Arc;
use std::task::{self, Waker};

use glam::DVec2;
use silverpoint_geometry::Rect;
use silverpoint_scene::{Bitmap, Cursor};
use winit::dpi::{LogicalPosition, LogicalSize};
use winit::event_loop::EventLoopProxy;
use winit::window::{CursorIcon, Fullscreen, Icon, Window, WindowId};

use super::{Session, SystemClipboard, Wake};
use crate::host::{Clipboard, Host};
use crate::shell::cursor::css_name;

/// In characters; no title bar shows as many.
const LONGEST_TITLE: usize = 500;
/// X11 counts a window's pixels in 16 bits.
const LARGEST_MIN_SIDE: f64 = 8192.0;

pub(super) struct Desktop {
    window: Arc<Window>,
    waker: Waker,
    clipboard: SystemClipboard,
    is_input_method_on: bool,
}

struct Bell(EventLoopProxy<Wake>, WindowId);

impl task::Wake for Bell {
    fn wake(self: Arc<Self>) {
        // Once the loop has ended there is nobody to wake.
        _ = self.0.send_event(Wake::Program(self.1));
    }
}

impl Desktop {
    pub(super) fn new(window: &Arc<Window>, session: &Session) -> Self {
        let waker = Arc::new(Bell(session.proxy.clone(), window.id())).into();
        Self { window: Arc::clone(window), waker, clipboard: session.clipboard.clone(), is_input_method_on: false }
    }
}

impl Host for Desktop {
    fn waker(&self) -> Waker {
        self.waker.clone()
    }

    fn clipboard(&mut self) -> Option<&mut dyn Clipboard> {
        Some(&mut self.clipboard)
    }

    fn set_cursor(&mut self, cursor: Cursor) {
        self.window.set_cursor(css_name(cursor).parse::<CursorIcon>().unwrap_or_default());
        self.window.set_cursor_visible(cursor != Cursor::Hidden);
    }

    fn set_input_method(&mut self, caret: Option<Rect>) {
        if std::mem::replace(&mut self.is_input_method_on, caret.is_some()) != caret.is_some() {
            self.window.set_ime_allowed(caret.is_some());
        }
        if let Some(caret) = caret {
            let (corner, size) = (caret.min, caret.size());
            self.window.set_ime_cursor_area(LogicalPosition::new(corner.x, corner.y), LogicalSize::new(size.x, size.y));
        }
    }

    fn set_title(&mut self, title: &str) {
        self.window.set_title(&plain_title(title));
    }

    fn set_icon(&mut self, icon: &Bitmap) {
        self.window.set_window_icon(Icon::from_rgba(icon.rgba().to_vec(), icon.width(), icon.height()).ok());
    }

    fn set_min_size(&mut self, size: DVec2) {
        let size = size.min(DVec2::splat(LARGEST_MIN_SIDE));
        self.window.set_min_inner_size((size != DVec2::ZERO).then(|| LogicalSize::new(size.x, size.y)));
    }

    fn set_fullscreen(&mut self, is_fullscreen: bool) {
        self.window.set_fullscreen(is_fullscreen.then_some(Fullscreen::Borderless(None)));
    }
}

/// The title as every system takes it. winit panics on a NUL, and Wayland ends a client whose message is too long.
pub(super) fn plain_title(title: &str) -> String {
    title.chars().filter(|&character| character != '\0').take(LONGEST_TITLE).collect()
}
