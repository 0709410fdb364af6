//! Bevy as an application's host.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use std::task::{Wake, Waker};

use bevy::window::SystemCursorIcon;
use bevy::winit::{EventLoopProxy, WinitUserEvent};
use silverpoint::{Clipboard, Cursor, Host, Rect, Result};

/// What the application has asked of the window since the last frame.
#[derive(Default)]
pub(crate) struct Wishes {
    pub(crate) cursor: Option<SystemCursorIcon>,
    /// In order, since turning the input method off and on ends a composition.
    pub(crate) carets: Vec<Option<Rect>>,
}

pub(crate) struct BevyHost {
    pub(crate) wishes: Rc<RefCell<Wishes>>,
    pub(crate) event_loop: Option<EventLoopProxy<WinitUserEvent>>,
    pub(crate) clipboard: Option<SystemClipboard>,
}

struct WakeUp(EventLoopProxy<WinitUserEvent>);

impl Wake for WakeUp {
    fn wake(self: Arc<Self>) {
        // It fails only once the loop has ended.
        _ = self.0.send_event(WinitUserEvent::WakeUp);
    }
}

impl Host for BevyHost {
    fn waker(&self) -> Waker {
        self.event_loop.clone().map_or(Waker::noop().clone(), |proxy| Arc::new(WakeUp(proxy)).into())
    }

    fn clipboard(&mut self) -> Option<&mut dyn Clipboard> {
        Some(self.clipboard.as_mut()?)
    }

    fn set_cursor(&mut self, cursor: Cursor) {
        self.wishes.borrow_mut().cursor = Some(match cursor {
            Cursor::Hand => SystemCursorIcon::Pointer,
            Cursor::Text => SystemCursorIcon::Text,
            Cursor::Crosshair => SystemCursorIcon::Crosshair,
            Cursor::Move => SystemCursorIcon::Move,
            Cursor::Grab => SystemCursorIcon::Grab,
            Cursor::Grabbing => SystemCursorIcon::Grabbing,
            Cursor::ResizeHorizontal => SystemCursorIcon::EwResize,
            Cursor::ResizeVertical => SystemCursorIcon::NsResize,
            Cursor::ResizeFalling => SystemCursorIcon::NwseResize,
            Cursor::ResizeRising => SystemCursorIcon::NeswResize,
            Cursor::Wait => SystemCursorIcon::Wait,
            Cursor::NotAllowed => SystemCursorIcon::NotAllowed,
            _ => SystemCursorIcon::Default,
        });
    }

    fn set_input_method(&mut self, caret: Option<Rect>) {
        self.wishes.borrow_mut().carets.push(caret);
    }
}

pub(crate) struct SystemClipboard(pub(crate) arboard::Clipboard);

impl Clipboard for SystemClipboard {
    fn text(&mut self) -> Result<Option<String>> {
        match self.0.get_text() {
            Err(arboard::Error::ContentNotAvailable) => Ok(None),
            text => Ok(Some(text?)),
        }
    }

    fn set_text(&mut self, text: String) -> Result {
        Ok(self.0.set_text(text)?)
    }
}
