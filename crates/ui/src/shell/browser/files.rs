//! Files that are dropped on the canvas, and bytes to and from the browser.

use std::rc::Rc;

use js_sys::{Array, Uint8Array};
use silverpoint_scene::Bitmap;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::spawn_local;
use web_sys::{Blob, BlobPropertyBag, DataTransfer, DragEvent, File};

use super::dom::{settled, thrown};
use super::{Page, pointer};
use crate::error::Result;
use crate::input::{DroppedFile, Input};

/// Of one drop. They are read before the application sees them, into a memory of at most 4 GB that never shrinks.
const MOST_BYTES: f64 = (256 << 20) as f64;

pub(super) fn png(image: &Bitmap) -> Result<Blob> {
    let (bytes, options) = (Uint8Array::from(image.to_png()?.as_slice()), BlobPropertyBag::new());
    options.set_type("image/png");
    Blob::new_with_u8_array_sequence_and_options(&Array::of1(&bytes), &options).map_err(thrown)
}

pub(super) async fn read(blob: &Blob, room: &mut f64) -> Result<Vec<u8>> {
    if blob.size() > *room {
        return Err("a web page takes at most 256 MB at a time".into());
    }
    *room -= blob.size();
    Ok(Uint8Array::new(&settled::<JsValue>(blob.array_buffer()).await?).to_vec())
}

pub(super) async fn read_image(blob: &Blob) -> Result<Bitmap> {
    Ok(Bitmap::decode(&read(blob, &mut { MOST_BYTES }).await?)?)
}

pub(super) fn files_of(transfer: Option<DataTransfer>) -> Vec<File> {
    let Some(list) = transfer.and_then(|transfer| transfer.files()) else { return Vec::new() };
    (0..list.length()).filter_map(|index| list.get(index)).collect()
}

impl Page {
    pub(super) fn watch_files(self: &Rc<Self>) {
        // Left alone, the browser would open the file in place of the application.
        self.listen(&self.frame.canvas, "dragover", |_, event: DragEvent| event.prevent_default());
        self.listen(&self.frame.canvas, "drop", |page, event: DragEvent| {
            event.prevent_default();
            let (page, position, files) = (Rc::clone(page), pointer::position(&event), files_of(event.data_transfer()));
            spawn_local(async move {
                let (mut dropped, mut room) = (Vec::new(), MOST_BYTES);
                for file in files {
                    dropped.push(match read(&file, &mut room).await {
                        Ok(bytes) => DroppedFile::from_bytes(file.name(), bytes),
                        Err(cause) => DroppedFile::unreadable(file.name(), cause.to_string()),
                    });
                }
                page.frame.focus();
                page.send([Input::PointerMoved(position), Input::Dropped(dropped)]);
            });
        });
    }
}
