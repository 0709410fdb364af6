//! The clipboard of a page, which the browser shows only in a `paste` event or when the user allows it.

use std::cell::{Cell, RefCell};
use std::pin::Pin;
use std::rc::{Rc, Weak};

use js_sys::{Array, JsString, Object, Reflect};
use silverpoint_scene::Bitmap;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use web_sys::{Blob, ClipboardEvent, ClipboardItem};

use super::dom::{self, settled, thrown};
use super::{Page, files};
use crate::error::Result;
use crate::host::{Clipboard, OwnClipboard};
use crate::input::{Input, Key, Modifiers};

#[derive(Clone)]
pub(super) struct PageClipboard {
    page: Weak<Page>,
    /// What the page last copied or was shown.
    known: Rc<RefCell<OwnClipboard>>,
    /// The application is being given the keys of a paste, so `known` is up to date.
    is_pasting: Rc<Cell<bool>>,
}

fn system() -> Result<web_sys::Clipboard> {
    let clipboard = dom::property(&dom::window()?.navigator(), "clipboard");
    if clipboard.is_undefined() {
        return Err("only a page on HTTPS or localhost may use the clipboard".into());
    }
    Ok(clipboard.unchecked_into())
}

impl PageClipboard {
    pub(super) fn new(page: Weak<Page>) -> Self {
        Self { page, known: Rc::default(), is_pasting: Rc::default() }
    }

    fn watch_copy(&self, copy: impl Into<JsValue> + 'static) {
        let page = self.page.clone();
        spawn_local(async move {
            if let (Err(cause), Some(page)) = (settled::<JsValue>(copy).await, page.upgrade()) {
                page.fail(format!("cannot copy: {cause}").into());
            }
        });
    }
}

impl Clipboard for PageClipboard {
    fn text(&mut self) -> Result<Option<String>> {
        self.known.borrow_mut().text()
    }

    fn set_text(&mut self, text: String) -> Result {
        self.known.borrow_mut().set_text(text.clone())?;
        self.watch_copy(system()?.write_text(&text));
        Ok(())
    }

    fn image(&mut self) -> Result<Option<Bitmap>> {
        self.known.borrow_mut().image()
    }

    fn set_image(&mut self, image: Bitmap) -> Result {
        let (png, record) = (files::png(&image)?, Object::new());
        self.known.borrow_mut().set_image(image)?;
        Reflect::set(&record, &"image/png".into(), &png).map_err(thrown)?;
        let item = ClipboardItem::new_with_record_from_str_to_blob_promise(record.unchecked_ref()).map_err(thrown)?;
        self.watch_copy(system()?.write(&Array::of1(&item)));
        Ok(())
    }

    fn fetch(&mut self) -> Pin<Box<dyn Future<Output = Result>>> {
        if self.is_pasting.get() {
            return Box::pin(std::future::ready(Ok(())));
        }
        let known = Rc::clone(&self.known);
        Box::pin(async move {
            let content =
                read().await.map_err(|cause| format!("cannot paste: {cause}; the keys for pasting still work"));
            known.replace(content?);
            Ok(())
        })
    }
}

async fn read() -> Result<OwnClipboard> {
    let mut content = OwnClipboard::default();
    for item in settled::<Array>(system()?.read()).await? {
        let item: ClipboardItem = item.unchecked_into();
        let has = |kind: &str| item.types().iter().any(|offered| offered == kind);
        if has("text/plain") {
            let blob: Blob = settled(item.get_type("text/plain")).await?;
            content.text = Some(settled::<JsString>(blob.text()).await?.into());
        }
        if has("image/png") {
            content.image = Some(files::read_image(&settled(item.get_type("image/png")).await?).await?);
        }
    }
    Ok(content)
}

impl Page {
    pub(super) fn watch_clipboard(self: &Rc<Self>) {
        self.listen(&self.frame.document, "paste", |page, event: ClipboardEvent| {
            if page.frame.has_focus() {
                event.prevent_default();
                page.paste(&event);
            }
        });
    }

    /// Keeps the keys for pasting from the application until the browser has shown what they paste.
    pub(super) fn await_paste(self: &Rc<Self>) {
        self.holds.set(self.holds.get() + 1);
        let page = Rc::clone(self);
        // The event comes before the next task, if at all.
        dom::in_next_task(move || page.release_hold());
    }

    fn release_hold(self: &Rc<Self>) {
        self.holds.set(self.holds.get() - 1);
        self.clipboard.is_pasting.set(true);
        self.send([]);
        self.clipboard.is_pasting.set(false);
    }

    fn paste(self: &Rc<Self>, event: &ClipboardEvent) {
        let is_by_keys = self.holds.replace(self.holds.get() + 1) > 0;
        if !is_by_keys {
            let (command, key) = (Input::Modifiers(Modifiers::COMMAND), Key::Char('v'));
            self.send([command, Input::KeyDown(key), Input::KeyUp(key), Input::Modifiers(Modifiers::NONE)]);
        }
        let text = event.clipboard_data().and_then(|data| data.get_data("text/plain").ok());
        self.clipboard.known.replace(OwnClipboard { text: text.filter(|text| !text.is_empty()), image: None });
        let mut files = files::files_of(event.clipboard_data()).into_iter();
        let (page, picture) =
            (Rc::clone(self), files.find(|file| matches!(&*file.type_(), "image/png" | "image/jpeg")));
        spawn_local(async move {
            if let Some(picture) = picture {
                match files::read_image(&picture).await {
                    Ok(image) => page.clipboard.known.borrow_mut().image = Some(image),
                    Err(cause) => page.fail(format!("cannot paste: {cause}").into()),
                }
            }
            page.release_hold();
        });
    }
}
