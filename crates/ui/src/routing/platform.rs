//! What the application wants of its window, and telling the host what of that has changed.

use glam::DVec2;
use silverpoint_geometry::Rect;
use silverpoint_scene::{Bitmap, Color, Cursor};

use super::Ui;
use crate::error::Result;
use crate::host::{Clipboard, Headless, Host, OwnClipboard};
use crate::input::{ColorScheme, On};

#[derive(Clone, Default)]
struct Wishes {
    title: String,
    icon: Option<Bitmap>,
    min_size: DVec2,
    is_fullscreen: bool,
    caret: Option<Rect>,
}

pub(crate) struct Platform {
    host: Box<dyn Host>,
    own_clipboard: OwnClipboard,
    wishes: Wishes,
    told: Wishes,
    told_cursor: Cursor,
    /// The input method is to be turned off before it gets the next caret.
    pub(super) must_restart_input_method: bool,
    background: Color,
    color_scheme: ColorScheme,
    pub(crate) is_exiting: bool,
}

impl Platform {
    pub(super) fn new(title: String) -> Self {
        Self {
            host: Box::new(Headless),
            own_clipboard: OwnClipboard::default(),
            wishes: Wishes { title, ..Wishes::default() },
            told: Wishes::default(),
            told_cursor: Cursor::default(),
            must_restart_input_method: false,
            background: Color::WHITE,
            color_scheme: ColorScheme::Light,
            is_exiting: false,
        }
    }

    pub(super) fn title(&self) -> &str {
        &self.wishes.title
    }

    fn clipboard(&mut self) -> &mut dyn Clipboard {
        self.host.clipboard().unwrap_or(&mut self.own_clipboard)
    }

    /// The host's own word, which it need not be told back.
    pub(crate) fn hear_fullscreen(&mut self, is_fullscreen: bool) {
        (self.wishes.is_fullscreen, self.told.is_fullscreen) = (is_fullscreen, is_fullscreen);
    }

    /// An input method that has just started knows nothing of what an earlier one was told.
    pub(super) fn repeat_caret(&mut self) {
        if self.told.caret.is_some() {
            self.host.set_input_method(self.told.caret);
        }
    }

    fn tell_host(&mut self, cursor: Cursor) {
        let Self { host, wishes, told, .. } = self;
        if told.title != wishes.title {
            told.title.clone_from(&wishes.title);
            host.set_title(&wishes.title);
        }
        if let Some(icon) = wishes.icon.as_ref().filter(|icon| told.icon.as_ref().map(Bitmap::id) != Some(icon.id())) {
            host.set_icon(told.icon.insert(icon.clone()));
        }
        if is_news(&mut told.min_size, wishes.min_size) {
            host.set_min_size(wishes.min_size);
        }
        if is_news(&mut told.is_fullscreen, wishes.is_fullscreen) {
            host.set_fullscreen(wishes.is_fullscreen);
        }
        if is_news(&mut self.told_cursor, cursor) {
            host.set_cursor(cursor);
        }
        if std::mem::take(&mut self.must_restart_input_method) && told.caret.take().is_some() {
            host.set_input_method(None);
        }
        if is_news(&mut told.caret, wishes.caret) {
            host.set_input_method(wishes.caret);
        }
    }
}

fn is_news<T: Copy + PartialEq>(told: &mut T, now: T) -> bool {
    std::mem::replace(told, now) != now
}

impl<S: 'static> Ui<S> {
    /// The window's title.
    pub fn title(&self) -> &str {
        self.platform.title()
    }

    /// Changes the window's title.
    pub fn set_title(&mut self, title: impl Into<String>) {
        self.platform.wishes.title = title.into();
    }

    /// Sets the icon of the window, or of the page's tab. macOS and Wayland take theirs from the application's package.
    pub fn set_icon(&mut self, icon: Bitmap) {
        self.platform.wishes.icon = Some(icon);
    }

    /// Keeps the user from making the window smaller than this, in host units. A side that is not a length has no minimum.
    pub fn set_min_size(&mut self, size: impl Into<DVec2>) {
        self.platform.wishes.min_size = size.into().map(|side| if side.is_finite() { side.max(0.0) } else { 0.0 });
    }

    /// Whether the window fills the screen, or has just been asked to.
    pub fn is_fullscreen(&self) -> bool {
        self.platform.wishes.is_fullscreen
    }

    /// Has the window fill the screen, or stop. A browser agrees only soon after a click or a key.
    pub fn set_fullscreen(&mut self, is_fullscreen: bool) {
        self.platform.wishes.is_fullscreen = is_fullscreen;
    }

    /// The colour behind the scene; white by default.
    pub fn background(&self) -> Color {
        self.platform.background
    }

    /// Changes the colour behind the scene. It is not an element, and is not hit.
    pub fn set_background(&mut self, color: Color) {
        self.platform.background = color;
    }

    /// The system's light or dark setting. It is light until an [`On::ColorScheme`] says otherwise.
    pub fn color_scheme(&self) -> ColorScheme {
        self.platform.color_scheme
    }

    /// Closes the window once the event in progress has been dealt with.
    pub fn exit(&mut self) {
        self.platform.is_exiting = true;
    }

    /// Whether the window has been closed, or told to.
    pub fn is_exiting(&self) -> bool {
        self.platform.is_exiting
    }

    /// The text on the clipboard. Without a window the clipboard is this `Ui`'s own.
    ///
    /// A browser shows a page the clipboard while the keys for pasting are pressed; at other times call this
    /// [`with_clipboard`](Self::with_clipboard).
    pub fn clipboard(&mut self) -> String {
        self.use_clipboard(|clipboard| clipboard.text()).unwrap_or_default()
    }

    /// Puts text on the clipboard. SVG and XAML travel as text.
    pub fn set_clipboard(&mut self, text: impl Into<String>) {
        self.use_clipboard(|clipboard| clipboard.set_text(text.into()));
    }

    /// The picture on the clipboard, if there is one; as [`clipboard`](Self::clipboard).
    pub fn clipboard_image(&mut self) -> Option<Bitmap> {
        self.use_clipboard(|clipboard| clipboard.image())
    }

    /// Puts a picture on the clipboard, in place of any text.
    pub fn set_clipboard_image(&mut self, image: Bitmap) {
        self.use_clipboard(|clipboard| clipboard.set_image(image));
    }

    /// Calls `paste` once the clipboard can be read, which is after the event in progress. Only a browser,
    /// when a menu or a button asks and not the keys, first asks the user. A refusal is reported as a handler's error is.
    pub fn with_clipboard(&mut self, paste: impl FnOnce(&mut S, &mut Ui<S>) -> Result + 'static) {
        let fetched = self.platform.clipboard().fetch();
        self.spawn(fetched, |state, ui, fetched| fetched.and_then(|()| paste(state, ui)));
    }

    /// The caret of the element that takes text, in host coordinates.
    pub fn text_input_area(&self) -> Option<Rect> {
        self.platform.wishes.caret
    }

    /// Turns the input method on, with its candidates beside that caret, or off. A change of focus turns it off.
    pub fn set_text_input_area(&mut self, caret: impl Into<Option<Rect>>) {
        self.platform.wishes.caret = caret.into().filter(|caret| caret.is_finite());
    }

    fn use_clipboard<T: Default>(&mut self, call: impl FnOnce(&mut dyn Clipboard) -> Result<T>) -> T {
        call(self.platform.clipboard()).map_err(|error| self.failures.add(error)).unwrap_or_default()
    }

    pub(crate) fn attach(&mut self, host: Box<dyn Host>) {
        self.inbox.alarm.set_waker(host.waker());
        let platform = &mut self.platform;
        (platform.host, platform.told, platform.told_cursor) = (host, Wishes::default(), Cursor::default());
        self.tell_host();
    }

    pub(crate) fn tell_host(&mut self) {
        let cursor = self.cursor();
        self.platform.tell_host(cursor);
    }

    pub(crate) fn hear_color_scheme(&mut self, state: &mut S, scheme: ColorScheme) {
        if is_news(&mut self.platform.color_scheme, scheme) {
            self.send(state, self.event(On::ColorScheme, self.root()));
        }
    }
}
