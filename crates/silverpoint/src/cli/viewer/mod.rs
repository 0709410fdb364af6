//! A window to look into a document with.

pub(crate) mod frame;
mod inspector;
mod page;

use silverpoint::controls::{self, ControlOptions, Theme};
use silverpoint::prelude::*;
use silverpoint::{Camera, Drag, TextWrapping};

use inspector::Inspector;
use page::Page;

pub(crate) const WINDOW: DVec2 = DVec2::new(1000.0, 720.0);
const FIT_MARGIN: f64 = 32.0;
const ZOOM_STEP: f64 = 1.25;

pub(crate) struct Viewer {
    pub(crate) page: Page,
    hint: &'static str,
    camera: Camera,
    /// What was in view after the last fit. While that is still so, a reload fits again.
    fitted_view: Option<DAffine2>,
    drag: Drag,
    pub(crate) inspector: Inspector,
    is_inspection_due: bool,
    pub(crate) message: ElementId,
    pub(crate) status: ElementId,
    zoom: ElementId,
}

impl Viewer {
    /// `hint` is what the status bar says while nothing is under the pointer.
    pub(crate) fn app(title: &str, hint: &'static str) -> Result<App<Self>> {
        let mut ui = Ui::<Self>::new(title, WINDOW);
        let root = ui.set_root(Element::grid().rows([Track::star(1.0), Track::AUTO]))?;
        let viewport = ui.add_to(root, Element::canvas().fill(Color::TRANSPARENT))?;
        let page = Page::new(&mut ui, viewport)?;
        let inspector = Inspector::new(&mut ui, viewport)?;

        let banner =
            Element::border().fill(Color::hex(0xB3263E)).padding((14.0, 10.0)).vertical_alignment(Align::Start);
        let error = controls::label("").fill(Color::WHITE).text_wrapping(TextWrapping::Wrap);
        let banner = ui.add(banner.visibility(Visibility::Collapsed))?;
        let message = ui.add_to(banner, error)?;
        let bar = Element::border().row(1).fill(Theme::LIGHT.surface).stroke(Theme::LIGHT.border).padding((12.0, 5.0));
        let bar = ui.add(bar.border_thickness((0.0, 1.0, 0.0, 0.0)))?;
        let sides = ui.add_to(bar, Element::grid().columns([Track::star(1.0), Track::AUTO]))?;
        let status = ui.add_to(sides, controls::label("").font_size(12.0).line_height(17.0))?;
        let zoom = ui.add_to(
            sides,
            controls::label("").muted().font_size(12.0).line_height(17.0).column(1).margin((12.0, 0.0, 0.0, 0.0)),
        )?;

        let camera = Camera::new(page.world).zoom_limits(1e-6, 1e5).pan_button(PointerButton::Primary);
        let (drag, fitted_view, is_inspection_due) = (Drag::new(), None, false);
        ui.observe(None, Self::handle);
        bind_keys(&mut ui);
        let viewer =
            Self { page, hint, camera, fitted_view, drag, inspector, is_inspection_due, message, status, zoom };
        Ok(App::new(ui, viewer))
    }

    /// Puts a document in place of the one before, which stays if this one is refused.
    pub(crate) fn show(&mut self, ui: &mut Ui<Self>, document: Document) -> Result {
        self.page.show(ui, document)?;
        self.keep_fitted(ui)
    }

    /// Shows a message over the scene, or none.
    pub(crate) fn set_banner(&self, ui: &mut Ui<Self>, text: Option<String>) -> Result {
        let banner = ui.parent(self.message).unwrap_or_default();
        ui.edit(banner)?.visibility(if text.is_some() { Visibility::Visible } else { Visibility::Collapsed })?;
        ui.set_text(self.message, text.unwrap_or_default())
    }

    pub(crate) fn fit(&mut self, ui: &mut Ui<Self>) -> Result {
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
        let (text, color) = report.map_or((self.hint, Theme::LIGHT.muted_text), |report| (report, Theme::LIGHT.text));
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
    ui.on_shortcut(Modifiers::NONE, 'b', |viewer, ui| viewer.page.swap_backdrop(ui));
    ui.on_shortcut(Modifiers::COMMAND, 'z', |_, ui| {
        ui.undo();
        Ok(())
    });
}
