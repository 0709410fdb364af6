//! The `view FILE` command: a window to look into a file with.

mod inspector;
mod page;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use silverpoint::controls::{self, ControlOptions, Theme};
use silverpoint::prelude::*;
use silverpoint::{Camera, Drag, TextWrapping};

use crate::load::{Reading, complain};
use inspector::Inspector;
use page::Page;

const WINDOW: DVec2 = DVec2::new(1000.0, 720.0);
const FIT_MARGIN: f64 = 32.0;
const ZOOM_STEP: f64 = 1.25;
/// Looking at the file's date this often costs next to nothing, and works on every file system and with editors that
/// replace the file.
const WATCH_SECONDS: f64 = 0.25;
const HINT: &str =
    "Scroll to zoom  ·  Drag a shape, or with Ctrl its group  ·  Space pans  ·  F fits  ·  R reloads  ·  B darkens";

pub(crate) fn run(file: &Path, reading: &Reading) -> Result {
    Viewer::app(file, reading)?.run()
}

/// Differs after each save.
type Stamp = Option<(Option<SystemTime>, u64)>;

struct Viewer {
    file: PathBuf,
    reading: Reading,
    stamp: Stamp,
    page: Page,
    camera: Camera,
    /// What was in view after the last fit. While that is still so, a reload fits again.
    fitted_view: Option<DAffine2>,
    drag: Drag,
    inspector: Inspector,
    is_inspection_due: bool,
    banner: ElementId,
    status: ElementId,
    zoom: ElementId,
}

impl Viewer {
    fn app(file: &Path, reading: &Reading) -> Result<App<Self>> {
        let name = file.file_name().unwrap_or_default().display();
        let mut ui = Ui::<Self>::new(format!("{name} - silverpoint"), WINDOW);
        let root = ui.set_root(Element::grid().rows([Track::star(1.0), Track::AUTO]))?;
        let viewport = ui.add_to(root, Element::canvas().fill(Color::TRANSPARENT))?;
        let page = Page::new(&mut ui, viewport)?;
        let inspector = Inspector::new(&mut ui, viewport)?;

        let banner =
            Element::border().fill(Color::hex(0xB3263E)).padding((14.0, 10.0)).vertical_alignment(Align::Start);
        let error = controls::label("").fill(Color::WHITE).text_wrapping(TextWrapping::Wrap);
        let banner = ui.add(banner.visibility(Visibility::Collapsed).child(error))?;
        let bar = Element::border().row(1).fill(Theme::LIGHT.surface).stroke(Theme::LIGHT.border).padding((12.0, 5.0));
        let bar = ui.add(bar.border_thickness((0.0, 1.0, 0.0, 0.0)))?;
        let sides = ui.add_to(bar, Element::grid().columns([Track::star(1.0), Track::AUTO]))?;
        let status = ui.add_to(sides, controls::label("").font_size(12.0).line_height(17.0))?;
        let zoom = ui.add_to(
            sides,
            controls::label("").muted().font_size(12.0).line_height(17.0).column(1).margin((12.0, 0.0, 0.0, 0.0)),
        )?;

        let camera = Camera::new(page.world).zoom_limits(1e-6, 1e5).pan_button(PointerButton::Primary);
        let (file, reading, drag) = (file.to_owned(), reading.clone(), Drag::new());
        let mut viewer = Self {
            file,
            reading,
            stamp: None,
            page,
            camera,
            fitted_view: None,
            drag,
            inspector,
            is_inspection_due: false,
            banner,
            status,
            zoom,
        };
        viewer.load(&mut ui)?;
        ui.observe(None, Self::handle);
        ui.every(
            WATCH_SECONDS,
            |viewer, ui| if viewer.stamp == stamp(&viewer.file) { Ok(()) } else { viewer.reload(ui) },
        );
        bind_keys(&mut ui);
        Ok(App::new(ui, viewer))
    }

    fn load(&mut self, ui: &mut Ui<Self>) -> Result {
        // Taken first, so that a save during the reading is not missed.
        self.stamp = stamp(&self.file);
        let document = self.reading.document(&self.file)?;
        self.page.show(ui, document).map_err(|cause| format!("{}: {cause}", self.file.display()))?;
        self.keep_fitted(ui)
    }

    /// A file that no longer loads leaves the scene as it is, under the error.
    fn reload(&mut self, ui: &mut Ui<Self>) -> Result {
        let error = self.load(ui).err().inspect(|error| complain(error));
        let message = ui.children(self.banner).next().unwrap_or_default();
        ui.edit(self.banner)?.visibility(if error.is_some() { Visibility::Visible } else { Visibility::Collapsed })?;
        ui.set_text(message, error.map(|error| error.to_string()).unwrap_or_default())
    }

    fn fit(&mut self, ui: &mut Ui<Self>) -> Result {
        self.camera.fit(ui, self.page.frame, FIT_MARGIN)?;
        self.fitted_view = Some(ui.element(self.page.world)?.local_to_parent());
        Ok(())
    }

    fn keep_fitted(&mut self, ui: &mut Ui<Self>) -> Result {
        let view = ui.element(self.page.world)?.local_to_parent();
        if self.fitted_view.is_none_or(|fitted| fitted == view) { self.fit(ui) } else { Ok(()) }
    }

    fn handle(&mut self, ui: &mut Ui<Self>, event: &mut Event) -> Result {
        let held = self.draggable(ui, event);
        self.drag.handle(ui, event, held.as_slice())?;
        self.camera.handle(ui, event)?;
        if event.kind() == On::Resize {
            self.keep_fitted(ui)?;
        }
        // Once for a frame, however many events it has: the regions of a large drawing take time.
        if !std::mem::replace(&mut self.is_inspection_due, true) {
            ui.after(0.0, Self::inspect);
        }
        Ok(())
    }

    fn inspect(&mut self, ui: &mut Ui<Self>) -> Result {
        self.is_inspection_due = false;
        let dragged = self.drag.items().next();
        let report = self.inspector.follow(ui, self.page.document, dragged)?;
        let (text, color) = report.map_or((HINT, Theme::LIGHT.muted_text), |report| (report, Theme::LIGHT.text));
        ui.edit(self.status)?.text(text)?.fill(color)?;
        let percent = 100.0 * self.camera.zoom(ui);
        ui.set_text(self.zoom, format!("{percent:.*}%", if percent < 10.0 { 2 } else { 0 }))
    }

    /// The element of the document that the event is on, or with the command key its parent. The rest pans.
    fn draggable(&self, ui: &Ui<Self>, event: &Event) -> Option<ElementId> {
        let route: Vec<_> = ui.ancestry(event.source()).collect();
        let inside = &route[..route.iter().position(|&id| id == self.page.document)?];
        let group = inside.get(1).filter(|_| event.modifiers().contains(Modifiers::COMMAND));
        group.or(inside.first()).copied().filter(|_| !ui.is_key_down(Key::Space))
    }
}

fn bind_keys(ui: &mut Ui<Viewer>) {
    for (key, factor) in [('+', ZOOM_STEP), ('=', ZOOM_STEP), ('-', ZOOM_STEP.recip())] {
        ui.on_shortcut(Modifiers::NONE, key, move |viewer, ui| {
            let zoom = viewer.camera.zoom(ui) * factor;
            Ok(viewer.camera.set_zoom(ui, zoom)?)
        });
    }
    ui.on_shortcut(Modifiers::NONE, '1', |viewer, ui| Ok(viewer.camera.set_zoom(ui, 1.0)?));
    ui.on_shortcut(Modifiers::NONE, 'f', Viewer::fit);
    ui.on_shortcut(Modifiers::NONE, 'r', Viewer::reload);
    ui.on_shortcut(Modifiers::NONE, 'b', |viewer, ui| viewer.page.swap_backdrop(ui));
    ui.on_shortcut(Modifiers::COMMAND, 'z', |_, ui| {
        ui.undo();
        Ok(())
    });
}

fn stamp(file: &Path) -> Stamp {
    file.metadata().ok().map(|metadata| (metadata.modified().ok(), metadata.len()))
}
