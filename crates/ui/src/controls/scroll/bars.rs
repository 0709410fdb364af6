//! The bars of scroll viewers.

use glam::DVec2;
use silverpoint_geometry::Rect;
use silverpoint_scene::backend::{self, Standing, Tier};
use silverpoint_scene::{Color, Cursor, Element, ElementId, ElementRef, Kind, Scene, SceneError, State, Style};

use super::{offset, scroll_by};
use crate::controls::model::parts;
use crate::controls::{Control, Look};
use crate::error::Result;
use crate::input::{Event, On};
use crate::routing::Ui;

/// The strip along the edge that takes the pointer. The thumb in it is thinner.
const BAR_THICKNESS: f64 = 12.0;
const BAR_INSET: f64 = 3.0;
const MIN_THUMB_LENGTH: f64 = 24.0;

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
pub(super) fn show(scene: &mut Scene, viewers: &[ElementId]) -> Result {
    let measure = |viewer: ElementRef<'_>| {
        // The bars are scrolled with the content, which this takes back.
        let origin = offset(viewer) - DVec2::new(viewer.padding().left, viewer.padding().top);
        (viewer.id(), origin, [0, 1].map(|axis| Bar::of(viewer, axis)))
    };
    let measured: Vec<_> = viewers.iter().filter_map(|&id| scene.get(id)).map(measure).collect();
    measured.into_iter().try_for_each(|(id, origin, bars)| {
        parts::allow_missing(place_bars(scene, id, origin, bars).map_err(Into::into))
    })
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
    if !parts::has_standing(scene, viewer, Standing::PART) && !scene.subtree(viewer).any(takes_keys) {
        backend::restyle(scene, viewer, Tier::Look, Style::new().focusable(true))?;
    }
    // Behind the content, so that the wheel and a finger find the viewer in the gaps too.
    scene.add_to(
        viewer,
        parts::named("bed", Element::canvas().transient().z_index(i32::MIN).fill(Color::TRANSPARENT)),
    )?;
    let bars = [0, 1].map(|axis| ScrollBar::element().data(Axis(axis)));
    scene.add_to(viewer, parts::named("bars", Element::canvas().transient().z_index(i32::MAX)).children(bars))
}

#[derive(Clone, Default)]
pub(crate) struct ScrollBar;

impl Control for ScrollBar {
    const NAME: &str = "ScrollThumb";
    const ROLE: &str = "";
    const KIND: Kind = Kind::Canvas;

    fn frame() -> Style {
        Style::new().fill(Color::TRANSPARENT).cursor(Cursor::Arrow)
    }

    fn parts() -> Option<Element> {
        Some(parts::named("thumb", Element::new(Kind::Rectangle).corner_radius(3.0)))
    }

    fn show(&self, look: &mut Look<'_>) -> Result {
        let alphas = [(State::Pressed, 0xFF), (State::Hovered, 0xC0)];
        let alpha = alphas.into_iter().find(|&(state, _)| look.is(state)).map_or(0x70, |(_, alpha)| alpha);
        look.fill("thumb", look.theme().muted_text.with_alpha(alpha));
        Ok(())
    }

    fn react<S: 'static>(&mut self, ui: &mut Ui<S>, event: &mut Event) -> Result {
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
