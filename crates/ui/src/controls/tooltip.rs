//! Tool tips, for any element with the attribute `"tooltip"`.

use std::collections::BTreeSet;

use glam::{DAffine2, DVec2};
use silverpoint_geometry::Rect;
use silverpoint_scene::{Element, ElementId, Kind, State, TextWrapping, Visibility};

use super::model::{parts, states};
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
struct Tooltip {
    owner: ElementId,
    /// `Enter` or `Focus`.
    cause: On,
    timer: Hook,
    shown: Option<ElementId>,
}

#[derive(Default)]
struct Tips {
    current: Option<Tooltip>,
    /// The disabled controls that have one. They get no events, and no query finds them.
    disabled: BTreeSet<ElementId>,
}

fn has_tip<S: 'static>(ui: &Ui<S>, id: ElementId) -> bool {
    parts::attribute(ui, id, "tooltip").is_some_and(|text| !text.is_empty())
}

/// The innermost element with a tip that the pointer is over.
fn hovered<S: 'static>(ui: &Ui<S>) -> Option<ElementId> {
    let shows_pointer = |(level, id): (usize, ElementId)| {
        let (Some(element), Some(point)) = (ui.get(id), ui.pointer_in(id)) else { return false };
        let cuts = level == 0 || element.kind() == Kind::ScrollViewer || element.clip_to_bounds();
        element.visibility() == Visibility::Visible && (!cuts || element.layout_box().contains(point))
    };
    let innermost = ui.pointer.hovered.iter().copied().find(|&id| has_tip(ui, id));
    let is_inside = |id| innermost.is_none_or(|around| ui.ancestry(id).any(|above| above == around));
    let is_under = |&id: &ElementId| ui.contains(id) && ui.ancestry(id).enumerate().all(shows_pointer) && is_inside(id);
    ui.extensions.get::<Tips>().and_then(|tips| tips.disabled.iter().copied().find(is_under)).or(innermost)
}

pub(super) fn watch<S: 'static>(ui: &mut Ui<S>, event: &Event) {
    let source = event.source();
    if event.kind() == On::Refresh {
        let is_listed = has_tip(ui, source) && states::is_in(ui, source, State::Disabled);
        let (stage, Tips { disabled, .. }) = (&ui.stage, ui.extensions.get_mut());
        if is_listed {
            disabled.retain(|&id| stage.contains(id));
        }
        _ = if is_listed { disabled.insert(source) } else { disabled.remove(&source) };
    }
    let Tips { current, disabled } = ui.extensions.get_mut();
    let (current, has_disabled) = (current.map(|tip| (tip.owner, tip.cause)), !disabled.is_empty());
    let is_on_disabled = |ui: &Ui<S>, id: Option<ElementId>| id.is_some_and(|id| !ui.is_active(id));
    let has_tip = |id| has_tip(ui, id);
    let wanted = match event.kind() {
        On::Enter | On::Leave if has_tip(source) || current == Some((source, On::Enter)) => {
            hovered(ui).map(|id| (id, On::Enter))
        }
        On::Move | On::Leave
            if has_disabled && (is_on_disabled(ui, hovered(ui)) || is_on_disabled(ui, current.map(|it| it.0))) =>
        {
            hovered(ui).map(|id| (id, On::Enter))
        }
        On::Focus if event.button().is_none() && has_tip(source) => Some((source, On::Focus)),
        On::Blur if current == Some((source, On::Focus)) => None,
        On::Press | On::Wheel | On::KeyDown => None,
        _ => return,
    };
    if wanted == current {
        return;
    }
    if let Some(tip) = ui.extensions.get_mut::<Tips>().current.take() {
        ui.cancel(tip.timer);
        // The application may have removed it already.
        _ = tip.shown.map(|shown| ui.remove(shown));
    }
    if let Some((owner, cause)) = wanted {
        let timer = ui.after(DELAY_SECONDS, |_, ui| show(ui));
        ui.extensions.get_mut::<Tips>().current = Some(Tooltip { owner, cause, timer, shown: None });
    }
}

/// Keeps a tip that is shown in step with its element's.
pub(super) fn follow<S: 'static>(ui: &mut Ui<S>) {
    let Some((owner, shown)) = ui.extensions.get_mut::<Tips>().current.and_then(|tip| Some((tip.owner, tip.shown?)))
    else {
        return;
    };
    let said = parts::first_text(ui, shown).and_then(|text| Some(ui.get(text)?.text()?.to_string()));
    if said.is_some_and(|said| Some(&*said) != parts::attribute(ui, owner, "tooltip")) {
        let renewed = ui.remove(shown).map_err(Into::into).and_then(|()| show(ui));
        ui.note(renewed);
    }
}

fn show<S: 'static>(ui: &mut Ui<S>) -> Result {
    let Some(tip) = ui.extensions.get_mut::<Tips>().current else { return Ok(()) };
    if ui.popup().is_some() && ui.popup_level(tip.owner) != Some(ui.popups.len() - 1) {
        return Ok(());
    }
    let Some(text) = parts::attribute(ui, tip.owner, "tooltip").filter(|text| !text.is_empty()) else { return Ok(()) };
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
    ui.extensions.get_mut::<Tips>().current = Some(Tooltip { shown: Some(shown), ..tip });
    let anchor = Rect::from_corners(anchor.min.round(), anchor.max.round());
    let place = beside(anchor, DAffine2::IDENTITY, ui.element(shown)?.layout_box().size(), window);
    ui.edit(shown)?.transform(place)?;
    Ok(())
}
