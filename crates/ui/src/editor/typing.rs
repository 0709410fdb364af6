//! Editing a text block where it is.

use silverpoint_scene::backend::{self, Tier};
use silverpoint_scene::{Color, Element, ElementId, Scene, SceneError, Style, TextWrapping};

use super::adorner::{Adorner, Rank};
use crate::controls;
use crate::error::Result;
use crate::input::{Event, Key, Modifiers, On};
use crate::routing::Ui;

/// Puts a caret in a text block, under any transform. The block follows each key, so that what holds it does too.
///
/// It ends at Escape, Tab, Enter with the command key, or when the focus leaves, as one undo step.
#[derive(Clone, Debug)]
pub struct Typing {
    /// Whether a plain Enter ends it too, as for a name. Escape then brings the old text back.
    pub ends_at_enter: bool,
    adorner: Adorner,
    editing: Option<Editing>,
}

#[derive(Clone, Debug)]
struct Editing {
    block: ElementId,
    field: ElementId,
    before: silverpoint_scene::Text,
}

impl Typing {
    /// One for the text in `canvas`.
    pub fn new(canvas: ElementId) -> Self {
        Self { ends_at_enter: false, adorner: Adorner::new(canvas, Rank::Handles), editing: None }
    }

    /// The text block that is being edited.
    pub fn block(&self) -> Option<ElementId> {
        self.editing.as_ref().map(|editing| editing.block)
    }

    /// Begins on the first text block in `id`, with all of it selected, and tells whether there is one.
    pub fn begin<S: 'static>(&mut self, ui: &mut Ui<S>, id: ElementId) -> Result<bool> {
        self.end(ui)?;
        let Some((block, element)) = text_in(ui, id).and_then(|block| Some((block, ui.get(block)?))) else {
            return Ok(false);
        };
        let (before, wraps) =
            (element.text().cloned().unwrap_or_default(), element.text_wrapping() == TextWrapping::Wrap);
        let font = Style::new()
            .font_size(element.font_size())
            .font_weight(element.font_weight())
            .font_style(element.font_style());
        let font = font.font_family(element.font_family().unwrap_or_default()).text_alignment(element.text_alignment());
        let field = controls::text_box(before.to_string()).style(font.clone().part("strut", Style::new().width(2.0)));
        let field = field.padding(element.padding()).border_thickness(0.0).corner_radius(0.0).fill(Color::TRANSPARENT);
        let field =
            field.property("Foreground", element.fill().cloned()).property("AcceptsReturn", !self.ends_at_enter);
        let field = field
            .property("TextWrapping", if wraps { "Wrap" } else { "NoWrap" })
            .property("VerticalContentAlignment", "Top");
        // A line of the block's font shows how high its lines are.
        let gauge =
            Element::text_block("x").style(font).line_height(element.line_height()).opacity(0.0).hit_testable(false);
        let [gauge, field] = self.adorner.show(ui, || [gauge, field])?[..] else { return Ok(false) };
        let line_height = ui.element(gauge)?.layout_box().height();
        ui.edit(field)?.line_height(line_height)?;
        // Under its own values, and so neither saved nor undone.
        backend::restyle(ui, block, Tier::Control, Style::new().opacity(0.0))?;
        self.editing = Some(Editing { block, field, before });
        self.follow(ui)?;
        ui.focus(field);
        let select_all =
            Event { key: Some(Key::Char('a')), modifiers: Modifiers::COMMAND, ..ui.event(On::KeyDown, field) };
        ui.queue.push_back((select_all, vec![field]));
        Ok(true)
    }

    /// Keeps what has been typed, and returns the block that was being edited.
    pub fn end<S: 'static>(&mut self, ui: &mut Ui<S>) -> Result<Option<ElementId>> {
        let Some(Editing { block, .. }) = self.editing.take() else { return Ok(None) };
        _ = backend::restyle(ui, block, Tier::Control, Style::new());
        self.adorner.hide(ui)?;
        ui.trim_undo_step();
        Ok(Some(block).filter(|&block| ui.contains(block)))
    }

    /// Acts on an event of the scene. It returns a block whose editing has just ended, and leaves that step of undo for
    /// you to end.
    pub fn handle<S: 'static>(&mut self, ui: &mut Ui<S>, event: &mut Event) -> Result<Option<ElementId>> {
        let Some(Editing { block, field, before }) = self.editing.clone() else { return Ok(None) };
        if !ui.contains(block)
            || !self.adorner.is_whole(ui)
            || (ui.focused() != Some(field) && event.kind() == On::Blur)
        {
            return self.end(ui);
        }
        let key = event.key().filter(|_| event.kind() == On::KeyDown && !event.is_handled() && event.source() == field);
        match (event.kind(), key) {
            (On::Change, _) if event.source() == field => {
                let typed = ui.text(field)?;
                ui.edit(block)?.text(typed)?;
            }
            (On::Edited | On::Resize, _) => self.follow(ui)?,
            (_, Some(key @ (Key::Escape | Key::Enter | Key::Tab))) => {
                if key == Key::Escape && self.ends_at_enter {
                    ui.edit(block)?.text(before)?;
                }
                event.set_handled();
                return self.end(ui);
            }
            // Shortcuts with the command key go on to the application, and plain keys must not.
            (_, Some(_)) if !event.modifiers().contains(Modifiers::COMMAND) => event.set_handled(),
            _ => {}
        }
        Ok(None)
    }

    fn follow<S: 'static>(&mut self, ui: &mut Ui<S>) -> Result<(), SceneError> {
        let Some(&Editing { block, field, .. }) = self.editing.as_ref() else { return Ok(()) };
        let (to_host, element) = (ui.local_to_host(block)?, ui.element(block)?);
        let (width, wraps) = (element.layout_box().width(), element.text_wrapping() == TextWrapping::Wrap);
        ui.align_with_host(self.adorner.id())?;
        ui.edit(field)?.transform(to_host)?.min_width(width)?.width(wraps.then_some(width)).map(drop)
    }
}

/// The first text block in the element, other than in a drawing from SVG.
pub(super) fn text_in(scene: &Scene, id: ElementId) -> Option<ElementId> {
    scene.subtree(id).find(|&id| {
        scene
            .get(id)
            .is_some_and(|element| element.kind() == silverpoint_scene::Kind::TextBlock && !element.is_artwork())
    })
}
