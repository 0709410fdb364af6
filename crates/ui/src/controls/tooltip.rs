//! Tool tips, for any element with the attribute `"tooltip"`.

use glam::{DAffine2, DVec2};
use silverpoint_geometry::Rect;
use silverpoint_scene::{Element, ElementId, TextWrapping};

use super::parts;
use crate::error::Result;
use crate::input::{Event, On};
use crate::routing::beside;
use crate::routing::{Hook, Ui};

const DELAY_SECONDS: f64 = 0.6;
const MAX_WIDTH: f64 = 300.0;
/// How far the pointer's own picture reaches below its position.
const POINTER_HEIGHT: f64 = 20.0;
const GAP: f64 = 6.0;

/// A tip that is waiting or shown.
#[derive(Clone, Copy)]
pub(super) struct Tooltip {
    owner: ElementId,
    /// `Enter` or `Focus`.
    cause: On,
    timer: Hook,
    shown: Option<ElementId>,
}

pub(super) fn watch<S: 'static>(ui: &mut Ui<S>, event: &Event) {
    let current = ui.controls_mut().tooltip.map(|tip| (tip.owner, tip.cause));
    let has_tip = |id| parts::attribute(ui, id, "tooltip").is_some_and(|text| !text.is_empty());
    let source = event.source();
    let wanted = match event.kind() {
        On::Enter | On::Leave if has_tip(source) || current == Some((source, On::Enter)) => {
            ui.pointer.hovered.iter().copied().find(|&id| has_tip(id)).map(|id| (id, On::Enter))
        }
        On::Focus if event.button().is_none() && has_tip(source) => Some((source, On::Focus)),
        On::Blur if current == Some((source, On::Focus)) => None,
        On::Press | On::Wheel | On::KeyDown => None,
        _ => return,
    };
    if wanted == current {
        return;
    }
    if let Some(tip) = ui.controls_mut().tooltip.take() {
        ui.cancel(tip.timer);
        // The application may have removed it already.
        _ = tip.shown.map(|shown| ui.remove(shown));
    }
    if let Some((owner, cause)) = wanted {
        let timer = ui.after(DELAY_SECONDS, |_, ui| show(ui));
        ui.controls_mut().tooltip = Some(Tooltip { owner, cause, timer, shown: None });
    }
}

fn show<S: 'static>(ui: &mut Ui<S>) -> Result {
    let Some(tip) = ui.controls_mut().tooltip.filter(|_| ui.popup().is_none()) else { return Ok(()) };
    let Some(text) = parts::attribute(ui, tip.owner, "tooltip") else { return Ok(()) };
    let anchor = match ui.pointer().filter(|_| tip.cause == On::Enter) {
        Some(pointer) => Rect::from_corners(pointer - DVec2::Y * GAP, pointer + DVec2::Y * POINTER_HEIGHT),
        None => ui.element(tip.owner)?.layout_box().transformed(ui.local_to_host(tip.owner)?).inflated(GAP),
    };
    let (theme, window) = (ui.theme(), ui.size());
    let text = Element::text_block(text).font_size(12.0).line_height(16.0).text_wrapping(TextWrapping::Wrap);
    let bubble = Element::border().fill(theme.text).corner_radius(5.0).padding((8.0, 5.0)).hit_testable(false);
    let bubble = bubble.attribute("role", "ToolTip").max_width(MAX_WIDTH.min(window.x)).child(text.fill(theme.surface));
    let overlay = ui.overlay()?;
    let shown = ui.add_to(overlay, bubble)?;
    ui.controls_mut().tooltip = Some(Tooltip { shown: Some(shown), ..tip });
    let anchor = Rect::from_corners(anchor.min.round(), anchor.max.round());
    let place = beside(anchor, DAffine2::IDENTITY, ui.element(shown)?.layout_box().size(), window);
    ui.edit(shown)?.transform(place)?;
    Ok(())
}
