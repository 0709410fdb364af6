//! Scroll viewers: their bars, and scrolling by wheel, finger, keys and focus.

use glam::DVec2;
use silverpoint_geometry::Rect;
use silverpoint_scene::{Color, Cursor, Element, ElementId, ElementRef, Kind, Scene, SceneError};

use super::class::Class;
use super::paint::Painter;
use super::parts;
use crate::input::{Event, Input, Key, Modifiers, On};
use crate::routing::TOUCH_SLOP;
use crate::routing::Ui;

/// The strip along the edge that takes the pointer. The thumb in it is thinner.
const BAR_THICKNESS: f64 = 12.0;
const BAR_INSET: f64 = 3.0;
const MIN_THUMB_LENGTH: f64 = 24.0;
/// A page is a little less than the view, so that the eye finds its place again.
const PAGE_SHARE: f64 = 0.875;
/// Room kept around a focused element that is scrolled to, for the focus ring.
const FOCUS_MARGIN: f64 = 6.0;

/// What the viewer shows, which stays in range whatever it was asked for.
fn offset(viewer: ElementRef<'_>) -> DVec2 {
    viewer.scroll_offset().min(viewer.scroll_range()).max(DVec2::ZERO)
}

/// Tells whether it moved. Scrolling is no edit to undo.
pub(super) fn scroll_by(scene: &mut Scene, id: ElementId, by: DVec2) -> Result<bool, SceneError> {
    let viewer = scene.element(id)?;
    let (before, after) = (offset(viewer), (offset(viewer) + by).min(viewer.scroll_range()).max(DVec2::ZERO));
    if before != after {
        scene.without_undo(|scene| scene.edit(id)?.scroll_offset(after).map(drop))?;
    }
    Ok(before != after)
}

/// Scrolls each viewer around `id`, up to any that is `top`, as little as shows that local rectangle.
pub(super) fn reveal(scene: &mut Scene, id: ElementId, rect: Rect, top: Option<ElementId>) -> Result<(), SceneError> {
    let above = scene.ancestry(id).skip(1).take_while(|&above| Some(above) != top.and_then(|top| scene.parent(top)));
    let viewers: Vec<_> =
        above.filter(|&above| scene.get(above).is_some_and(|above| above.kind() == Kind::ScrollViewer)).collect();
    for viewer in viewers {
        let Ok(to_viewer) = scene.transform_between(id, viewer) else { break };
        let (rect, viewer_ref) = (rect.transformed(to_viewer), scene.element(viewer)?);
        let padding = viewer_ref.padding();
        let past_start = rect.min - DVec2::new(padding.left, padding.top);
        let past_end = rect.max - viewer_ref.layout_box().max + DVec2::new(padding.right, padding.bottom);
        // One that is larger than the view and fills it stays where it is.
        let by = past_start.min(past_end).max(DVec2::ZERO) + past_start.max(past_end).min(DVec2::ZERO);
        scroll_by(scene, viewer, by)?;
    }
    Ok(())
}

pub(super) fn reveal_within(scene: &mut Scene, id: ElementId, top: ElementId) -> Result<(), SceneError> {
    reveal(scene, id, scene.element(id)?.layout_box(), Some(top))
}

impl<S: 'static> Ui<S> {
    /// Scrolls the viewers around the element as little as shows it. The keyboard focus does that by itself.
    ///
    /// # Errors
    /// If it has been removed.
    #[doc(alias = "BringIntoView", alias = "ScrollIntoView")]
    pub fn bring_into_view(&mut self, id: ElementId) -> Result<(), SceneError> {
        let own_box = self.element(id)?.layout_box();
        let rect =
            if own_box.size().min_element() > 0.0 { own_box } else { self.drawn_bounds(id, id).unwrap_or(own_box) };
        reveal(self, id, rect.inflated(FOCUS_MARGIN), None)
    }
}

pub(super) fn follow_focus<S: 'static>(ui: &mut Ui<S>, event: &Event) -> Result<(), SceneError> {
    // What is pressed must not slide from under the pointer.
    let is_due = event.kind() == On::Focus && event.button().is_none() && ui.contains(event.source());
    if is_due { ui.bring_into_view(event.source()) } else { Ok(()) }
}

/// One bar's measures, in the viewer's coordinates.
struct Bar {
    strip: Rect,
    thumb_start: f64,
    thumb_length: f64,
    /// How far the content moves for each unit that the thumb does.
    gearing: f64,
}

impl Bar {
    fn of(viewer: ElementRef<'_>, axis: usize) -> Option<Self> {
        let (size, range) = (viewer.layout_box().size(), viewer.scroll_range());
        let corner = if range[1 - axis] > 0.0 { BAR_THICKNESS } else { BAR_INSET };
        let length = size[axis] - BAR_INSET - corner;
        let thumb_length = (length * size[axis] / (size[axis] + range[axis])).max(MIN_THUMB_LENGTH.min(length / 2.0));
        let gearing = range[axis] / (length - thumb_length);
        let (mut min, mut max) = (size - BAR_THICKNESS, size);
        (min[axis], max[axis]) = (BAR_INSET, BAR_INSET + length);
        let thumb_start = offset(viewer)[axis] / gearing;
        let is_needed = range[axis] >= 0.5 && length > 0.0 && gearing.is_finite();
        is_needed.then(|| Self { strip: Rect::from_corners(min, max), thumb_start, thumb_length, gearing })
    }
}

#[derive(Clone, Copy)]
struct Axis(usize);

/// Brings the bars of those viewers up to date. All are measured before any is edited, or each would lay out again.
pub(super) fn show_bars(scene: &mut Scene, viewers: &[ElementId]) -> Result<(), SceneError> {
    let measure = |viewer: ElementRef<'_>| {
        // The bars are scrolled with the content, which this takes back.
        let origin = offset(viewer) - DVec2::new(viewer.padding().left, viewer.padding().top);
        (viewer.id(), origin, [0, 1].map(|axis| Bar::of(viewer, axis)))
    };
    let measured: Vec<_> = viewers.iter().filter_map(|&id| scene.get(id)).map(measure).collect();
    measured.into_iter().try_for_each(|(id, origin, bars)| parts::allow_missing(place_bars(scene, id, origin, bars)))
}

/// The bars lie over the content in a transient canvas, which is there only while something is out of view.
fn place_bars(scene: &mut Scene, id: ElementId, origin: DVec2, bars: [Option<Bar>; 2]) -> Result<(), SceneError> {
    let child = |name| scene.children(id).find(|&child| parts::attribute(scene, child, "part") == Some(name));
    let (canvas, bed) = (child("bars"), child("bed"));
    if bars.iter().all(Option::is_none) {
        return canvas.into_iter().chain(bed).try_for_each(|part| scene.remove(part));
    }
    let canvas = canvas.map_or_else(|| add_bars(scene, id), Ok)?;
    for (axis, (strip, bar)) in scene.children(canvas).zip(bars).collect::<Vec<_>>().into_iter().enumerate() {
        scene.edit(strip)?.visibility(parts::shown_if(bar.is_some()))?;
        let Some(bar) = bar else { continue };
        scene.edit(strip)?.position(origin + bar.strip.min)?.size(bar.strip.size())?;
        let (mut position, mut size) = (DVec2::splat(3.0), DVec2::splat(BAR_THICKNESS - 6.0));
        (position[axis], size[axis]) = (bar.thumb_start, bar.thumb_length);
        let thumb = parts::find(scene, strip, "thumb");
        scene.edit(thumb)?.position(position)?.size(size)?;
    }
    Ok(())
}

fn add_bars(scene: &mut Scene, viewer: ElementId) -> Result<ElementId, SceneError> {
    // Keys reach a viewer from what has the focus inside it, so one with nothing of the sort takes the focus itself.
    let takes_keys = |id| scene.get(id).is_some_and(|element| element.focusable());
    let control = scene.ancestry(viewer).find_map(|id| Class::of(scene, id));
    let is_part = matches!(control, Some(Class::ListBox | Class::TextBox | Class::DropDown | Class::ContextMenu));
    if !is_part && !scene.subtree(viewer).any(takes_keys) {
        scene.edit(viewer)?.focusable(true)?;
    }
    // Behind the content, so that the wheel and a finger find the viewer in the gaps too.
    scene.add_to(
        viewer,
        parts::named("bed", Element::canvas().transient().z_index(i32::MIN).fill(Color::TRANSPARENT)),
    )?;
    let bar = |axis| {
        let thumb = parts::named("thumb", Element::new(Kind::Rectangle).corner_radius(3.0));
        Class::ScrollBar
            .mark(Element::canvas().fill(Color::TRANSPARENT))
            .cursor(Cursor::Arrow)
            .data(Axis(axis))
            .child(thumb)
    };
    scene.add_to(
        viewer,
        parts::named("bars", Element::canvas().transient().z_index(i32::MAX)).children([bar(0), bar(1)]),
    )
}

pub(super) fn paint_bar(painter: &mut Painter<'_>) -> Result<(), SceneError> {
    let alpha = if painter.mood.is_pressed {
        0xFF
    } else if painter.mood.is_hovered {
        0xC0
    } else {
        0x70
    };
    painter.fill("thumb", painter.theme.muted_text.with_alpha(alpha))
}

/// Where the thumb is held, from its start.
#[derive(Clone, Copy)]
struct Grip(f64);

/// A press beside the thumb brings its middle there, and either way the drag goes on.
fn drag_thumb(scene: &mut Scene, event: &Event) -> Option<()> {
    let strip = event.current();
    let (&Axis(axis), viewer) = (scene.get(strip)?.data()?, scene.ancestry(strip).nth(2)?);
    let bar = Bar::of(scene.get(viewer)?, axis)?;
    let along =
        scene.host_to_local(viewer).ok()?.transform_point2(event.position())[axis] - BAR_INSET - bar.thumb_start;
    if event.kind() == On::Press {
        let is_on_thumb = (0.0..=bar.thumb_length).contains(&along);
        scene.edit(strip).ok()?.data(Grip(if is_on_thumb { along } else { bar.thumb_length / 2.0 }));
    }
    let &Grip(grip) = scene.get(strip)?.data()?;
    scroll_by(scene, viewer, DVec2::AXES[axis] * (along - grip) * bar.gearing).ok().map(drop)
}

pub(super) fn react_in_bar<S: 'static>(ui: &mut Ui<S>, event: &mut Event) -> Result<(), SceneError> {
    let is_grabbed = parts::is_primary_press(event) && ui.capture_pointer(event.current());
    if is_grabbed || (event.kind() == On::Move && ui.captor() == Some(event.current())) {
        drag_thumb(ui, event);
        event.set_handled();
    }
    if matches!(event.kind(), On::Click | On::DoubleClick) {
        event.set_handled();
    }
    Ok(())
}

/// How far a wheel or a key asks the viewer to scroll.
fn asked_for(viewer: ElementRef<'_>, event: &Event) -> Option<DVec2> {
    let (range, modifiers) = (viewer.scroll_range(), event.modifiers());
    let main_axis = if range.y > 0.0 { DVec2::Y } else { DVec2::X };
    if event.kind() == On::Wheel && modifiers.without(Modifiers::SHIFT) == Modifiers::NONE {
        let is_sideways = event.delta().x == 0.0 && (modifiers == Modifiers::SHIFT || range.y == 0.0);
        return Some(-if is_sideways { DVec2::X * event.delta().y } else { event.delta() });
    }
    let page = viewer.layout_box().size() * main_axis * PAGE_SHARE;
    Some(match parts::plain_key(event)? {
        Key::Left => DVec2::NEG_X * Input::WHEEL_NOTCH,
        Key::Right => DVec2::X * Input::WHEEL_NOTCH,
        Key::Up => DVec2::NEG_Y * Input::WHEEL_NOTCH,
        Key::Down => DVec2::Y * Input::WHEEL_NOTCH,
        Key::PageUp => -page,
        Key::PageDown => page,
        Key::Home => -range * main_axis,
        Key::End => range * main_axis,
        _ => return None,
    })
}

/// What a viewer cannot use, because it is at its end, goes on to the one around it.
pub(super) fn react_in_viewer<S: 'static>(ui: &mut Ui<S>, event: &mut Event) -> Result<(), SceneError> {
    let id = event.current();
    if event.is_handled() {
        return Ok(());
    }
    if event.kind() == On::Refresh {
        ui.controls_mut().stale_viewers.push(id);
    } else if event.kind() == On::Move && event.is_touch() {
        let Ok(to_local) = ui.host_to_local(id) else { return Ok(()) };
        let is_panning = ui.captor() == Some(id);
        let moved = if is_panning { event.delta() } else { event.position() - ui.controls_mut().pressed_at };
        let may_start = ui.captor().is_none() && ui.is_pressed(id) && moved.length() > TOUCH_SLOP;
        if (is_panning || may_start) && scroll_by(ui, id, -to_local.transform_vector2(moved))? {
            ui.capture_pointer(id);
            event.set_handled();
        }
    } else if let Some(by) = asked_for(ui.element(id)?, event)
        && scroll_by(ui, id, by)?
    {
        event.set_handled();
    }
    Ok(())
}
