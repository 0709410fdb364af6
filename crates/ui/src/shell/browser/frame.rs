//! The elements of the page that stand for a window.

use std::cell::{Cell, RefCell};

use glam::DVec2;
use silverpoint_geometry::Rect;
use wasm_bindgen::prelude::*;
use web_sys::{Document, Element, FocusOptions, HtmlCanvasElement, HtmlElement, HtmlTextAreaElement};

use super::dom::{self, set_style, thrown};
use crate::error::Result;
use crate::shell::NoDisplay;

const OWN_CANVAS: &str = "canvas#silverpoint";
const WHOLE_PAGE: &str = "position:fixed;inset:0;width:100%;height:100%;max-width:none;max-height:none;margin:0";
/// iOS zooms in on a field whose text is smaller than 16 pixels.
const FIELD: &str = "position:fixed;width:1px;margin:0;padding:0;border:0;opacity:0;pointer-events:none;resize:none;\
                     overflow:hidden;white-space:pre;font-size:16px;z-index:-1";
const NOTICE: &str = "position:relative;box-sizing:border-box;max-width:36em;margin:3em auto;padding:1em 1.4em;\
                      border:1px solid #8886;border-radius:10px;background:Canvas;color:CanvasText;\
                      font:16px/1.5 system-ui,sans-serif;overflow-wrap:anywhere";
const PANEL: &str = "position:fixed;inset:0;margin:auto;padding:0;border:1px solid #8886;border-radius:10px;\
                     max-width:96vw;max-height:96vh;overflow:auto;box-shadow:0 12px 40px #0005;font:14px system-ui,sans-serif";
const PANEL_BAR: &str = "display:flex;align-items:center;justify-content:space-between;padding:4px 4px 4px 12px";
const CLOSE_BUTTON: &str =
    "width:28px;height:28px;border:0;background:none;color:inherit;font-size:18px;cursor:pointer";

enum Role {
    /// The page is the application's, with its title and its icon.
    Page,
    /// It is one part of a page.
    Part,
    /// A further window, over the page.
    Panel { dialog: HtmlElement, heading: HtmlElement, close: HtmlElement },
}

pub(super) struct Frame {
    pub(super) document: Document,
    pub(super) canvas: HtmlCanvasElement,
    /// Out of sight at the caret, since an input method and a phone's keyboard work only on a real field.
    pub(super) field: HtmlTextAreaElement,
    role: Role,
    notice: RefCell<Option<HtmlElement>>,
    is_typing: Cell<bool>,
    wants_fullscreen: Cell<bool>,
    /// The canvas's own style, while it fills the screen.
    windowed_style: RefCell<Option<String>>,
}

fn document() -> Result<Document> {
    Ok(dom::window()?.document().ok_or_else(|| NoDisplay("the page has no document".into()))?)
}

fn add<T: JsCast>(parent: Option<&Element>, tag: &str, style: &str) -> Result<T> {
    let document = document()?;
    let element = document.create_element(tag).map_err(thrown)?;
    element.unchecked_ref::<HtmlElement>().style().set_css_text(style);
    let body = document.body().ok_or_else(|| NoDisplay("the page has no body yet: load this as a module".into()))?;
    parent.unwrap_or(&body).append_child(&element).map_err(thrown)?;
    Ok(element.unchecked_into())
}

impl Frame {
    pub(super) fn find(selector: Option<&str>, size: DVec2) -> Result<Self> {
        let found = document()?.query_selector(selector.unwrap_or(OWN_CANVAS)).map_err(thrown)?;
        let (canvas, role) = match (found.and_then(|found| found.dyn_into().ok()), selector) {
            (Some(canvas), Some(_)) => (canvas, Role::Part),
            (Some(canvas), None) => (canvas, Role::Page),
            (None, Some(selector)) => return Err(NoDisplay(format!("\"{selector}\" finds no <canvas>")).into()),
            (None, None) => (add(None, "canvas", WHOLE_PAGE)?, Role::Page),
        };
        Self::new(canvas, role, size)
    }

    pub(super) fn panel(size: DVec2) -> Result<Self> {
        let dialog: HtmlElement = add(None, "dialog", PANEL)?;
        let bar: HtmlElement = add(Some(&dialog), "div", PANEL_BAR)?;
        let (heading, close): (_, HtmlElement) =
            (add(Some(&bar), "span", "")?, add(Some(&bar), "button", CLOSE_BUTTON)?);
        close.set_text_content(Some("×"));
        close.set_attribute("aria-label", "Close").and_then(|()| dialog.set_attribute("open", "")).map_err(thrown)?;
        Self::new(add(Some(&dialog), "canvas", "display:block")?, Role::Panel { dialog, heading, close }, size)
    }

    fn new(canvas: HtmlCanvasElement, role: Role, size: DVec2) -> Result<Self> {
        // Where the page gives it no size it has the application's, and not that of its pixels, which would feed back.
        set_style(&canvas, "contain", "size");
        set_style(&canvas, "contain-intrinsic-size", &format!("{}px {}px", size.x, size.y));
        for name in ["touch-action", "outline", "user-select", "-webkit-user-select"] {
            set_style(&canvas, name, "none");
        }
        canvas.set_tab_index(0);
        canvas.set_attribute("role", "application").map_err(thrown)?;
        let field: HtmlTextAreaElement = add(canvas.parent_element().as_ref(), "textarea", FIELD)?;
        field.set_tab_index(-1);
        field.set_spellcheck(false);
        for name in ["autocapitalize", "autocomplete", "autocorrect"] {
            field.set_attribute(name, "off").map_err(thrown)?;
        }
        let (notice, is_typing, wants_fullscreen, windowed_style) = Default::default();
        let frame =
            Self { document: document()?, canvas, field, role, notice, is_typing, wants_fullscreen, windowed_style };
        if !matches!(frame.role, Role::Part) {
            frame.focus();
        }
        Ok(frame)
    }

    pub(super) fn close_button(&self) -> Option<&HtmlElement> {
        if let Role::Panel { close, .. } = &self.role { Some(close) } else { None }
    }

    pub(super) fn is_own(&self, element: &JsValue) -> bool {
        *element == *self.canvas.unchecked_ref::<JsValue>() || *element == *self.field.unchecked_ref::<JsValue>()
    }

    pub(super) fn has_focus(&self) -> bool {
        self.document.active_element().is_some_and(|active| self.is_own(&active))
    }

    pub(super) fn is_typing(&self) -> bool {
        self.is_typing.get()
    }

    pub(super) fn focus(&self) {
        let (element, options): (&HtmlElement, _) =
            (if self.is_typing() { &self.field } else { &self.canvas }, FocusOptions::new());
        options.set_prevent_scroll(true);
        _ = element.focus_with_options(&options);
    }

    pub(super) fn place_field(&self, caret: Option<Rect>) {
        if let Some(caret) = caret {
            let corner = self.canvas.get_bounding_client_rect();
            let sides = [corner.left() + caret.min.x, corner.top() + caret.min.y, caret.height()];
            for (name, length) in ["left", "top", "height"].into_iter().zip(sides) {
                set_style(&self.field, name, &format!("{length}px"));
            }
        }
        if self.is_typing.replace(caret.is_some()) != caret.is_some() && self.has_focus() {
            self.focus();
            self.field.set_value("");
        }
    }

    pub(super) fn set_title(&self, title: &str) {
        for element in [self.canvas.unchecked_ref::<Element>(), &self.field] {
            _ = element.set_attribute("aria-label", title);
        }
        match &self.role {
            Role::Page => self.document.set_title(title),
            Role::Part => {}
            Role::Panel { heading, .. } => heading.set_text_content(Some(title)),
        }
    }

    pub(super) fn set_icon(&self, url: &str) -> Result {
        let (Role::Page, Some(head)) = (&self.role, self.document.head()) else { return Ok(()) };
        let link = head.query_selector("link[rel~=icon]").map_err(thrown)?;
        let link: Element = link.map_or_else(|| add(Some(&head), "link", ""), Ok)?;
        link.remove_attribute("type").and_then(|()| link.set_attribute("rel", "icon")).map_err(thrown)?;
        link.set_attribute("href", url).map_err(thrown)
    }

    /// The whole document fills the screen, with the canvas over it, as the field must be inside whatever does.
    pub(super) async fn set_fullscreen(&self, is_fullscreen: bool) -> Result {
        self.wants_fullscreen.set(is_fullscreen);
        let (target, method): (JsValue, _) = match (is_fullscreen, self.document.fullscreen_element()) {
            (true, None) => (self.document.document_element().into(), "requestFullscreen"),
            (false, Some(_)) => (self.document.clone().into(), "exitFullscreen"),
            _ => return Ok(()),
        };
        // web-sys drops the promise, which is all that tells of a refusal.
        let method: js_sys::Function =
            dom::property(&target, method).dyn_into().map_err(|_| "this browser has none")?;
        dom::settled::<JsValue>(method.call0(&target).map_err(thrown)?).await.map(drop)
    }

    /// Tells whether this canvas fills the screen now.
    pub(super) fn follow_fullscreen(&self) -> bool {
        let is_fullscreen = self.wants_fullscreen.get() && self.document.fullscreen_element().is_some();
        self.wants_fullscreen.set(is_fullscreen);
        let style = self.canvas.style();
        let own = self.windowed_style.take().unwrap_or_else(|| style.css_text());
        if is_fullscreen {
            style.set_css_text(&format!("{own};{WHOLE_PAGE};z-index:1000"));
            self.windowed_style.replace(Some(own));
        } else {
            style.set_css_text(&own);
        }
        is_fullscreen
    }

    /// Shows a message in the canvas's place.
    pub(super) fn say(&self, message: &str) {
        self.unsay();
        let Ok(notice) = add::<HtmlElement>(self.canvas.parent_element().as_ref(), "div", NOTICE) else { return };
        notice.set_text_content(Some(message));
        _ = notice.set_attribute("role", "alert").and_then(|()| self.canvas.before_with_node_1(&notice));
        set_style(&self.canvas, "visibility", "hidden");
        self.notice.replace(Some(notice));
    }

    pub(super) fn unsay(&self) {
        if let Some(notice) = self.notice.take() {
            notice.remove();
            set_style(&self.canvas, "visibility", "");
        }
    }

    pub(super) fn close(&self) {
        self.field.remove();
        if self.wants_fullscreen.get() {
            self.document.exit_fullscreen();
        }
        match &self.role {
            Role::Panel { dialog, .. } => dialog.remove(),
            Role::Page | Role::Part => self.say("This application has ended. Reload the page to start it again."),
        }
    }
}
