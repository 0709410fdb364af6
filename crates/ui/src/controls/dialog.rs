//! Modal dialogs.

use accesskit::Node;
use silverpoint_markup::{LoadError, Tag};
use silverpoint_scene::{Element, ElementId, Scene, SceneError, Style};

use super::frames::{self, Header, headed_fields};
use super::model::content::{self, Content};
use super::model::parts;
use super::{Control, Field, Look, button};
use crate::error::Result;
use crate::input::{Event, On};
use crate::routing::{Placement, Ui};

const CANCEL: On = On::Custom("silverpoint.cancel");

/// A card with a title, for [`Ui::open_dialog`].
///
/// Enter clicks a button in it that is the [default](super::ControlOptions::default_button). Escape clicks one that
/// [cancels](super::ControlOptions::cancel_button), and with or without one closes the dialog.
#[doc(alias = "Dialog", alias = "ContentDialog", alias = "ChildWindow")]
pub fn dialog(title: impl AsRef<str>, content: impl Into<Element>) -> Element {
    Dialog::element().property("Header", title.as_ref()).child(content)
}

impl<S: 'static> Ui<S> {
    /// Shows a [`dialog`], or any element, in the middle of the dimmed window, and returns its id. Nothing behind it
    /// takes input until [`close_popup`](Self::close_popup) or Escape, which give the focus back.
    ///
    /// ```
    /// # use silverpoint_ui::{App, Harness, On, Ui, controls};
    /// let mut ui = Ui::<()>::new("", (400.0, 300.0));
    /// let dialog = ui.open_dialog(controls::dialog("Stop the pump?", controls::button("Stop").name("stop")))?;
    /// ui.on(ui.require_in(dialog, "stop")?, On::Click, |_, ui, _| Ok(ui.close_popup()));
    /// let mut test = Harness::new(App::new(ui, ()))?;
    /// test.type_text(" ")?;
    /// assert_eq!(test.ui.popup(), None);
    /// # Ok::<(), silverpoint_ui::Error>(())
    /// ```
    ///
    /// # Errors
    /// If it cannot be added.
    #[doc(alias = "ShowDialog")]
    pub fn open_dialog(&mut self, dialog: impl Into<Element>) -> Result<ElementId, SceneError> {
        self.open_popup(self.root(), dialog.into(), Placement::Modal)
    }
}

#[derive(Clone, Default)]
pub(super) struct Dialog {
    header: Header,
    content: Content,
}

impl Control for Dialog {
    const NAME: &str = "Dialog";
    const ROLE: &str = "Dialog";
    const FIELDS: &[Field<Self>] = headed_fields![];

    fn frame() -> Style {
        parts::lettered().border_thickness(1.0).corner_radius(12.0).padding(20.0).min_width(280.0)
    }

    fn parts() -> Option<Element> {
        Some(frames::headed())
    }

    fn show(&self, look: &mut Look<'_>) -> Result {
        look.float();
        frames::show_headed(look, &self.content);
        look.part("heading", Style::new().font_size(17.0).line_height(24.0));
        Ok(())
    }

    fn react<S: 'static>(&mut self, ui: &mut Ui<S>, event: &mut Event) -> Result {
        if ui.popup() == Some(event.current()) {
            button::watch(ui, event);
            match event.kind() {
                // It stays until the click has had its whole route.
                On::Click if ui.ancestry(event.source()).any(|id| parts::flag(ui, id, "IsCancel")) => {
                    ui.emit(event.current(), CANCEL)
                }
                CANCEL => ui.close_popup(),
                _ => {}
            }
        }
        Ok(())
    }

    fn describe(&self, _: &Scene, _: ElementId, node: &mut Node) {
        node.set_modal();
    }

    fn read_xaml(tag: &mut Tag<'_>) -> Result<Element, LoadError> {
        tag.alias("Title", "Header");
        content::read(tag, Self::element())
    }
}
