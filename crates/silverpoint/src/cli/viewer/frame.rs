//! Setting a document up to be looked at.

use silverpoint::{DVec2, Rect, Result, Scene, Stage};

/// The host for a document that has no size and draws nothing until it is given room.
const FALLBACK_HOST: DVec2 = DVec2::splat(1000.0);

/// The part of the host that shows the document: its own size on each axis where it has one, and otherwise what it draws.
///
/// One that draws nothing by itself, such as a grid of stretched cells, is first laid out in `room`.
pub(crate) fn natural_frame(stage: &mut Stage, room: Option<DVec2>) -> Result<Rect> {
    let root = stage.element(stage.root())?;
    let has_own = [root.width(), root.height()].map(|side| side.is_some_and(|side| side > 0.0)).into();
    if stage.drawn_bounds(stage.root(), None).is_none() {
        stage.set_host_size(room.unwrap_or(FALLBACK_HOST))?;
    }
    let laid_out = stage.element(stage.root())?.layout_box();
    let drawn = stage.drawn_bounds(stage.root(), None).unwrap_or(laid_out);
    let drawn = if laid_out.size().min_element() > 0.0 { drawn.union(laid_out) } else { drawn };
    let frame = Rect::from_corners(
        DVec2::select(has_own, laid_out.min, drawn.min),
        DVec2::select(has_own, laid_out.max, drawn.max),
    );
    Ok(if frame.is_finite() && frame.size().min_element() > 0.0 { frame } else { Rect::from_size(DVec2::ONE) })
}

/// Begins every storyboard, unless some began on loading.
pub(crate) fn begin_storyboards(scene: &mut Scene) {
    if !scene.is_animating() {
        let kept = scene.subtree(scene.root()).filter_map(|id| Some((id, scene.get(id)?.storyboards()?.to_vec())));
        for (owner, storyboards) in kept.collect::<Vec<_>>() {
            // The loader has warned about any that cannot begin.
            storyboards.into_iter().for_each(|storyboard| _ = scene.animate(owner, storyboard));
        }
    }
}
