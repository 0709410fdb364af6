//! What handlers are told.

use std::ops::Range;

use glam::DVec2;
use silverpoint_scene::ElementId;

use super::{DroppedFile, Key, Modifiers, PointerButton, PointerKind};

/// The kinds of [`Event`]. Unless said otherwise, one bubbles from its source up to the root.
///
/// A pointer event's source is the element that has captured the pointer, or else the topmost one under it on
/// [`Layers::POINTER`](silverpoint_scene::Layers::POINTER), or else the root. A key event's is the focused element, or
/// else the root.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum On {
    /// A button or the first finger went down.
    #[doc(alias = "MouseLeftButtonDown")]
    Press,
    /// It came up, or the window lost the focus while it was down.
    #[doc(alias = "MouseLeftButtonUp")]
    Release,
    /// The pointer moved.
    #[doc(alias = "MouseMove")]
    Move,
    /// The wheel turned, or a touchpad scrolled.
    #[doc(alias = "MouseWheel")]
    Wheel,
    /// Two fingers moved.
    Pinch,
    /// The pointer came over the element or its subtree, because either of them moved. It does not bubble.
    #[doc(alias = "MouseEnter")]
    Enter,
    /// It went off again. Every `Enter` gets one, also after the element is removed. It does not bubble.
    #[doc(alias = "MouseLeave")]
    Leave,
    /// The primary button went down and up over the element, other than in a drag that captured the pointer. A control
    /// also raises it when it is pressed by keyboard or by assistive technology.
    Click,
    /// A second click on the same thing, soon after the first and near it; it follows that click's own event.
    DoubleClick,
    /// The element no longer holds the pointer.
    #[doc(alias = "LostMouseCapture")]
    CaptureLost,
    /// A key went down, or repeats.
    KeyDown,
    /// A key came up.
    KeyUp,
    /// Text was typed or committed.
    Text,
    /// An input method's unfinished text changed.
    Preedit,
    /// The element got the keyboard focus.
    #[doc(alias = "GotFocus")]
    Focus,
    /// It lost the keyboard focus.
    #[doc(alias = "LostFocus")]
    Blur,
    /// The user changed a control's value.
    Change,
    /// Assistive technology asks a control to take the value in [`Event::text`].
    SetValue,
    /// An element that has a [class](crate::Ui::define) was added, or its attributes, size, scrolling or enabled state
    /// may have changed. It does not bubble.
    Refresh,
    /// The scene has changed, by whatever means. The root gets it once for a batch of edits, before they are drawn, and
    /// again if its handlers change anything: the time to make one thing follow another.
    #[doc(alias = "LayoutUpdated")]
    Edited,
    /// The window changed its size, or the application the host's. The root gets it.
    #[doc(alias = "SizeChanged")]
    Resize,
    /// The user asked to close the window. The root gets it, and keeps the window open by handling it.
    Close,
    /// One of the application's own, raised by [`Ui::emit`](crate::Ui::emit).
    Custom(&'static str),
    /// [Files](Event::files) were dropped. Its source is that of a pointer event.
    Drop,
    /// The system's [light or dark setting](crate::Ui::color_scheme) changed, or is found to be dark at the start. The
    /// root gets it.
    ColorScheme,
    /// A scroll viewer shows another part of its content, for whatever reason.
    #[doc(alias = "ScrollChanged")]
    Scroll,
    /// A [popup](crate::Ui::open_popup) that the element owned has closed. It does not bubble.
    Dismiss,
}

impl On {
    pub(crate) fn bubbles(self) -> bool {
        !matches!(self, Self::Enter | Self::Leave | Self::Refresh | Self::Dismiss)
    }
}

/// Something that happened, on its way from its source to the root.
#[derive(Clone, Debug)]
pub struct Event {
    pub(crate) kind: On,
    pub(crate) source: ElementId,
    pub(crate) current: ElementId,
    pub(crate) position: DVec2,
    pub(crate) delta: DVec2,
    pub(crate) scale: f64,
    pub(crate) button: Option<PointerButton>,
    pub(crate) clicks: u32,
    pub(crate) pointer_kind: PointerKind,
    pub(crate) pressure: Option<f64>,
    pub(crate) is_pixel_scroll: bool,
    pub(crate) modifiers: Modifiers,
    pub(crate) key: Option<Key>,
    pub(crate) physical_key: Option<Key>,
    pub(crate) is_repeat: bool,
    pub(crate) text: String,
    pub(crate) selection: Option<Range<usize>>,
    pub(crate) files: Vec<DroppedFile>,
    pub(crate) is_handled: bool,
}

impl Event {
    /// What happened.
    pub fn kind(&self) -> On {
        self.kind
    }

    /// The element that it started from.
    #[doc(alias = "OriginalSource")]
    pub fn source(&self) -> ElementId {
        self.source
    }

    /// The element whose handler is running.
    #[doc(alias = "sender")]
    pub fn current(&self) -> ElementId {
        self.current
    }

    /// Where the pointer is or was last, or the middle of a pinch, in host coordinates.
    /// [`Ui::pointer_in`](crate::Ui::pointer_in) gives it in an element's.
    pub fn position(&self) -> DVec2 {
        self.position
    }

    /// How far the pointer or the middle of a pinch moved, or how far a wheel moves content, in host units.
    pub fn delta(&self) -> DVec2 {
        self.delta
    }

    /// The factor by which a pinch spread since its last event; otherwise 1.
    pub fn scale(&self) -> f64 {
        self.scale
    }

    /// The button of a press, release or click, or of the press that caused a `Focus`.
    pub fn button(&self) -> Option<PointerButton> {
        self.button
    }

    /// For a press, release or click, its number in a quick run: 1, then 2 for a double click, and so on.
    pub fn clicks(&self) -> u32 {
        self.clicks
    }

    /// Whether a finger is the pointer.
    pub fn is_touch(&self) -> bool {
        self.pointer_kind == PointerKind::Touch
    }

    /// What moves the pointer.
    pub fn pointer_kind(&self) -> PointerKind {
        self.pointer_kind
    }

    /// How hard the pen or the finger presses, from 0 to 1; `None` if the device cannot tell, as a mouse cannot.
    pub fn pressure(&self) -> Option<f64> {
        self.pressure
    }

    /// Whether a `Wheel` event comes from a touchpad, which scrolls by pixels, and not from a wheel with notches.
    pub fn is_pixel_scroll(&self) -> bool {
        self.is_pixel_scroll
    }

    /// The modifier keys that are held.
    pub fn modifiers(&self) -> Modifiers {
        self.modifiers
    }

    /// The key of a key event. With Control, Alt or Meta held, a letter outside ASCII is given as the
    /// [physical](Self::physical_key) one, so that Control+C is that in a Russian layout too.
    pub fn key(&self) -> Option<Key> {
        self.key
    }

    /// The key of a key event by its place: what it means on a US keyboard.
    pub fn physical_key(&self) -> Option<Key> {
        self.physical_key
    }

    /// Whether the key was down already.
    pub fn is_repeat(&self) -> bool {
        self.is_repeat
    }

    /// The text of a `Text`, `Preedit` or `SetValue` event; otherwise empty.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The bytes of a `Preedit` event's text that are selected; `None` hides the caret.
    pub fn selection(&self) -> Option<Range<usize>> {
        self.selection.clone()
    }

    /// The files of a `Drop` event; otherwise none.
    pub fn files(&self) -> &[DroppedFile] {
        &self.files
    }

    /// Whether a handler has dealt with it.
    pub fn is_handled(&self) -> bool {
        self.is_handled
    }

    /// Keeps it from later handlers, except those that [observe](crate::Ui::observe), and from shortcuts and Tab.
    #[doc(alias = "Handled")]
    pub fn set_handled(&mut self) {
        self.is_handled = true;
    }
}
