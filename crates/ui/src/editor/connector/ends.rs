//! Where on an outline a connector ends, and what a dropped end holds on to.

use glam::DVec2;
use silverpoint_geometry::Rect;
use silverpoint_hit::Stage;
use silverpoint_scene::{ElementId, Scene};

use super::{Anchor, Route, route_of};
use crate::editor::frame::{frame, frame_in, mean_scale};
use crate::editor::item::{Role, member_of, role};

/// On screen: how near an end must be dropped to a port, and to an element.
const PORT_REACH: f64 = 10.0;
const REACH: f64 = 6.0;
/// The middles of the sides, clockwise from the top.
pub(super) const PORTS: [DVec2; 4] =
    [DVec2::new(0.5, 0.0), DVec2::new(1.0, 0.5), DVec2::new(0.5, 1.0), DVec2::new(0.0, 0.5)];

/// An end in the canvas's coordinates.
#[derive(Clone, Copy)]
pub(super) struct End {
    pub(super) point: DVec2,
    /// Of length 1.
    pub(super) outwards: DVec2,
    /// The box of what it holds, or of the point.
    pub(super) around: Rect,
}

/// The axis that a direction is nearest to.
pub(super) fn squared(way: DVec2) -> DVec2 {
    if way.x.abs() >= way.y.abs() { DVec2::X * way.x.signum() } else { DVec2::Y * way.y.signum() }
}

/// A point of an element's box in the canvas, and the way out of its nearest side.
pub(super) fn port(scene: &Scene, canvas: ElementId, id: ElementId, share: DVec2) -> Option<(DVec2, DVec2)> {
    let (own, to_canvas) = (frame(scene, id)?, scene.transform_between(id, canvas).ok()?);
    Some((
        to_canvas.transform_point2(own.min + own.size() * share),
        to_canvas.transform_vector2(squared(share - 0.5)).try_normalize()?,
    ))
}

pub(super) fn resolve(
    stage: &Stage,
    canvas: ElementId,
    connector: ElementId,
    anchors: [Anchor; 2],
) -> Option<[End; 2]> {
    let (to_canvas, route) = (stage.transform_between(connector, canvas).ok()?, route_of(stage, connector));
    let dot = |point| Rect { min: point, max: point };
    let [from, to] = anchors.map(|anchor| match anchor {
        Anchor::Outline(id) => held_frame(stage, canvas, id),
        Anchor::Port(id, share) => port(stage, canvas, id, share).map(|(point, _)| dot(point)),
        Anchor::Point(point) => Some(dot(to_canvas.transform_point2(point))),
    });
    let aims = [from?, to?];
    let [from, to] = [0, 1].map(|end| {
        let (own, other) = (aims[end], aims[1 - end]);
        let towards = (other.center() - own.center()).normalize_or(DVec2::X * (1.0 - 2.0 * end as f64));
        // It leaves on the axis where the two are further apart.
        let gaps = (other.center() - own.center()).abs() - (own.size() + other.size()) / 2.0;
        let facing = squared(if gaps.x >= gaps.y { DVec2::X * towards.x } else { DVec2::Y * towards.y });
        let outwards = match anchors[end] {
            Anchor::Port(id, share) => port(stage, canvas, id, share)?.1,
            _ if route == Route::Straight => towards,
            _ => facing,
        };
        let Some(id) = anchors[end].element() else { return Some(End { point: own.min, outwards, around: own }) };
        let around = held_frame(stage, canvas, id)?;
        Some(End { point: land(stage, canvas, id, own.center(), outwards, around), outwards, around })
    });
    Some([from?, to?])
}

/// The box of an element, without the connectors in it.
fn held_frame(scene: &Scene, canvas: ElementId, id: ElementId) -> Option<Rect> {
    match role(scene, id) {
        Some(Role::Connector) => None,
        Some(Role::Group) => {
            scene.children(id).filter_map(|member| held_frame(scene, canvas, member)).reduce(Rect::union)
        }
        _ => frame_in(scene, id, canvas),
    }
}

/// Where a ray from outside towards `aim` meets the element, or else its nearest point. What no query finds, as it is
/// hidden, counts by its box.
fn land(stage: &Stage, canvas: ElementId, id: ElementId, aim: DVec2, outwards: DVec2, around: Rect) -> DVec2 {
    let is_part = |id| !Role::Connector.is(stage, id);
    let (query, reach) =
        (stage.query().in_space(canvas).within(id).filter(&is_part), outwards * (around.size().length() + 1.0));
    let on_box = aim
        + outwards
            * ((around.size() / 2.0 - (aim - around.center()) * outwards.signum()) / outwards.abs())
                .min_element()
                .max(0.0);
    let hit = query.cast_ray(aim + reach, aim - reach).map(|impact| impact.point);
    hit.or_else(|| query.nearest(on_box).map(|pick| pick.point)).unwrap_or(if on_box.is_finite() {
        on_box
    } else {
        aim
    })
}

/// The element that an end at `point` is meant for, other than `other`, within `reach` on screen.
pub(super) fn target_at(
    stage: &Stage,
    canvas: ElementId,
    point: DVec2,
    reach: f64,
    other: Option<ElementId>,
) -> Option<ElementId> {
    let can_hold = |id| {
        Some(id) != other
            && !matches!(role(stage, id), Some(Role::Connector | Role::Ink))
            && stage.get(id).is_some_and(|it| !it.is_transient())
    };
    let unit = mean_scale(stage.host_to_local(canvas).ok()?);
    let pick = stage.query().in_space(canvas).within(canvas).filter(&can_hold).radius(reach * unit).nearest(point)?;
    member_of(stage, canvas, pick.element)
}

pub(super) fn anchor_at(stage: &Stage, canvas: ElementId, point: DVec2, other: Option<ElementId>) -> Option<Anchor> {
    let (id, unit) = (target_at(stage, canvas, point, REACH, other)?, mean_scale(stage.host_to_local(canvas).ok()?));
    let is_near = |&share: &DVec2| {
        port(stage, canvas, id, share).is_some_and(|(port, _)| port.distance(point) <= PORT_REACH * unit)
    };
    Some(PORTS.into_iter().find(is_near).map_or(Anchor::Outline(id), |share| Anchor::Port(id, share)))
}
