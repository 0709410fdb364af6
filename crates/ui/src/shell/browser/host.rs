//! A canvas as an application's host.

use std::rc::{Rc, Weak};
use std::task::Waker;

use glam::DVec2;
use silverpoint_geometry::Rect;
use silverpoint_scene::{Bitmap, Cursor};
use wasm_bindgen_futures::spawn_local;
use web_sys::Url;

use super::dom::{set_style, thrown};
use super::{Frame, Page, PageClipboard, files};
use crate::host::{Clipboard, Host};
use crate::input::Input;
use crate::shell::cursor::css_name;

pub(super) struct PageHost {
    page: Weak<Page>,
    frame: Rc<Frame>,
    waker: Waker,
    clipboard: PageClipboard,
    icon_url: Option<String>,
}

impl PageHost {
    pub(super) fn new(page: &Rc<Page>) -> Self {
        let (frame, waker, clipboard) = (Rc::clone(&page.frame), page.waker(), page.clipboard.clone());
        Self { page: Rc::downgrade(page), frame, waker, clipboard, icon_url: None }
    }
}

impl Host for PageHost {
    fn waker(&self) -> Waker {
        self.waker.clone()
    }

    fn clipboard(&mut self) -> Option<&mut dyn Clipboard> {
        Some(&mut self.clipboard)
    }

    fn set_cursor(&mut self, cursor: Cursor) {
        set_style(&self.frame.canvas, "cursor", css_name(cursor));
    }

    fn set_input_method(&mut self, caret: Option<Rect>) {
        let was_typing = self.frame.is_typing();
        self.frame.place_field(caret);
        // Whatever the browser had left to commit, it has by now.
        if let Some(page) = self.page.upgrade().filter(|_| was_typing && caret.is_none()) {
            page.send([Input::InputMethodReset]);
        }
    }

    fn set_title(&mut self, title: &str) {
        self.frame.set_title(title);
    }

    fn set_icon(&mut self, icon: &Bitmap) {
        let url = files::png(icon).and_then(|png| Url::create_object_url_with_blob(&png).map_err(thrown));
        match url.and_then(|url| self.frame.set_icon(&url).map(|()| url)) {
            Ok(url) => self.icon_url.replace(url).into_iter().for_each(|old| _ = Url::revoke_object_url(&old)),
            Err(cause) => crate::routing::complain(&format!("cannot set the icon: {cause}")),
        }
    }

    fn set_min_size(&mut self, size: DVec2) {
        set_style(&self.frame.canvas, "min-width", &format!("{}px", size.x));
        set_style(&self.frame.canvas, "min-height", &format!("{}px", size.y));
    }

    fn set_fullscreen(&mut self, is_fullscreen: bool) {
        let Some(page) = self.page.upgrade() else { return };
        spawn_local(async move {
            if let Err(cause) = page.frame.set_fullscreen(is_fullscreen).await {
                page.fail(format!("cannot fill the screen: {cause}").into());
            }
            page.send([Input::Fullscreen(page.frame.follow_fullscreen())]);
        });
    }
}
