//! egui as an application's host.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use std::task::{Wake, Waker};

use egui::{Context, CursorIcon};
use silverpoint::{Clipboard, Cursor, Host, Rect, Result};

/// What passes between the host and the widget.
#[derive(Default)]
pub(crate) struct Exchange {
    pub(crate) cursor: CursorIcon,
    /// What was last copied or pasted. egui shows the system's clipboard only in the event of a paste.
    pub(crate) clipboard: Option<String>,
    pub(crate) has_ended_composition: bool,
}

pub(crate) struct EguiHost {
    pub(crate) context: Context,
    pub(crate) exchange: Rc<RefCell<Exchange>>,
}

struct Repaint(Context);

impl Wake for Repaint {
    fn wake(self: Arc<Self>) {
        self.0.request_repaint();
    }
}

impl Host for EguiHost {
    fn waker(&self) -> Waker {
        Arc::new(Repaint(self.context.clone())).into()
    }

    fn clipboard(&mut self) -> Option<&mut dyn Clipboard> {
        Some(self)
    }

    fn set_cursor(&mut self, cursor: Cursor) {
        self.exchange.borrow_mut().cursor = match cursor {
            Cursor::Hand => CursorIcon::PointingHand,
            Cursor::Text => CursorIcon::Text,
            Cursor::Crosshair => CursorIcon::Crosshair,
            Cursor::Move => CursorIcon::Move,
            Cursor::Grab => CursorIcon::Grab,
            Cursor::Grabbing => CursorIcon::Grabbing,
            Cursor::ResizeHorizontal => CursorIcon::ResizeHorizontal,
            Cursor::ResizeVertical => CursorIcon::ResizeVertical,
            Cursor::ResizeFalling => CursorIcon::ResizeNwSe,
            Cursor::ResizeRising => CursorIcon::ResizeNeSw,
            Cursor::Wait => CursorIcon::Wait,
            Cursor::NotAllowed => CursorIcon::NotAllowed,
            Cursor::Hidden => CursorIcon::None,
            _ => CursorIcon::Default,
        };
    }

    fn set_input_method(&mut self, caret: Option<Rect>) {
        self.exchange.borrow_mut().has_ended_composition |= caret.is_none();
    }
}

impl Clipboard for EguiHost {
    fn text(&mut self) -> Result<Option<String>> {
        Ok(self.exchange.borrow().clipboard.clone())
    }

    fn set_text(&mut self, text: String) -> Result {
        self.context.copy_text(text.clone());
        self.exchange.borrow_mut().clipboard = Some(text);
        Ok(())
    }
}
