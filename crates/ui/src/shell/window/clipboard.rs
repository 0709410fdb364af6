//! The clipboard of a desktop.

use std::cell::RefCell;
use std::rc::Rc;

use silverpoint_scene::Bitmap;
use winit::event_loop::OwnedDisplayHandle;

use crate::error::Result;
use crate::host::Clipboard;

/// Clones share it, so that what one window copied outlives that window.
#[derive(Clone)]
pub(super) struct SystemClipboard {
    /// Opened on first use, so that a failure is reported to whoever wanted it.
    general: Rc<RefCell<Option<arboard::Clipboard>>>,
    /// arboard speaks X11, so under Wayland it is left the pictures, which reach other programs through XWayland.
    wayland: Option<Rc<wayland::Text>>,
}

impl SystemClipboard {
    /// Before any window has the focus, which is when Wayland says what is on offer.
    pub(super) fn new(display: OwnedDisplayHandle) -> Self {
        Self { general: Rc::default(), wayland: wayland::Text::new(display).map(Rc::new) }
    }

    fn with<T>(
        &self,
        call: impl FnOnce(&mut arboard::Clipboard) -> Result<T, arboard::Error>,
    ) -> Result<T, arboard::Error> {
        match &mut *self.general.borrow_mut() {
            Some(clipboard) => call(clipboard),
            none => call(none.insert(arboard::Clipboard::new()?)),
        }
    }
}

fn unless_absent<T>(read: Result<T, arboard::Error>) -> Result<Option<T>> {
    match read {
        Ok(content) => Ok(Some(content)),
        Err(arboard::Error::ContentNotAvailable) => Ok(None),
        Err(cause) => Err(format!("cannot paste: {cause}").into()),
    }
}

impl Clipboard for SystemClipboard {
    fn text(&mut self) -> Result<Option<String>> {
        match &self.wayland {
            Some(wayland) => wayland.load(),
            None => unless_absent(self.with(arboard::Clipboard::get_text)),
        }
    }

    fn set_text(&mut self, text: String) -> Result {
        match &self.wayland {
            Some(wayland) => wayland.store(text),
            None => self.with(|it| it.set_text(text)).map_err(|cause| format!("cannot copy: {cause}"))?,
        }
        Ok(())
    }

    fn image(&mut self) -> Result<Option<Bitmap>> {
        if self.wayland.as_ref().is_some_and(|wayland| wayland.load().is_ok_and(|text| text.is_some())) {
            return Ok(None);
        }
        let Some(image) = unless_absent(self.with(arboard::Clipboard::get_image))? else { return Ok(None) };
        Ok(Some(Bitmap::from_rgba(image.width.try_into()?, image.height.try_into()?, image.bytes.into_owned())?))
    }

    fn set_image(&mut self, image: Bitmap) -> Result {
        let (width, height) = (image.width() as usize, image.height() as usize);
        let copied = self.with(|it| it.set_image(arboard::ImageData { width, height, bytes: image.rgba().into() }));
        Ok(copied.map_err(|cause| format!("cannot copy the picture: {cause}"))?)
    }
}

#[cfg(all(unix, not(target_vendor = "apple"), not(target_os = "android")))]
mod wayland {
    use std::io::ErrorKind;

    use winit::event_loop::OwnedDisplayHandle;
    use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};

    use crate::error::Result;

    pub(super) struct Text {
        clipboard: smithay_clipboard::Clipboard,
        _display: OwnedDisplayHandle,
    }

    impl Text {
        pub(super) fn new(display: OwnedDisplayHandle) -> Option<Self> {
            let RawDisplayHandle::Wayland(handle) = display.display_handle().ok()?.as_raw() else { return None };
            // SAFETY: the pointer is winit's connection, which `_display` keeps open until after the clipboard is dropped.
            let clipboard = unsafe { smithay_clipboard::Clipboard::new(handle.display.as_ptr()) };
            Some(Self { clipboard, _display: display })
        }

        pub(super) fn load(&self) -> Result<Option<String>> {
            match self.clipboard.load() {
                Ok(text) => Ok(Some(text)),
                Err(cause) if cause.kind() == ErrorKind::NotFound || cause.to_string() == "selection is empty" => {
                    Ok(None)
                }
                Err(cause) => Err(format!("cannot paste: {cause}").into()),
            }
        }

        pub(super) fn store(&self, text: String) {
            self.clipboard.store(text);
        }
    }
}

#[cfg(not(all(unix, not(target_vendor = "apple"), not(target_os = "android"))))]
mod wayland {
    pub(super) enum Text {}

    impl Text {
        pub(super) fn new(_: winit::event_loop::OwnedDisplayHandle) -> Option<Self> {
            None
        }

        pub(super) fn load(&self) -> crate::error::Result<Option<String>> {
            match *self {}
        }

        pub(super) fn store(&self, _: String) {
            match *self {}
        }
    }
}
