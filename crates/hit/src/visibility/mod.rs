//! What can be seen from a point.

mod envelope;

use std::cell::RefCell;

use glam::{DAffine2, DVec2};
use silverpoint_geometry::backend::{Placed, Region};
use silverpoint_geometry::{Geometry, Rect};

use self::envelope::Envelope;
use crate::Query;
use crate::nearest::box_gap;
use crate::site::Part;
use crate::walk::{MISS, UNLIMITED};

impl Query<'_> {
    /// The part of `bounds` that straight lines from `eye` reach before they meet an own area, as a polygon: a light
    /// with its shadows, or what a guard sees. It follows curves as every query does, to 0.01.
    ///
    /// It is empty if `eye` is in an area or on its edge, or is not inside `bounds`.
    ///
    /// ```
    /// # use silverpoint_hit::Stage;
    /// # use silverpoint_scene::{Color, Element, Rect};
    /// let mut stage = Stage::new();
    /// stage.add(Element::ellipse(20.0, 20.0).position((40.0, -10.0)).fill(Color::GRAY))?;
    /// let lit = stage.query().visible_from((0.0, 0.0), Rect::new(-200.0, -200.0, 400.0, 400.0));
    /// assert!(!lit.contains((100.0, 20.0)) && lit.contains((100.0, 21.0)));
    /// # Ok::<(), silverpoint_scene::SceneError>(())
    /// ```
    #[doc(alias = "visibility_polygon", alias = "line_of_sight", alias = "shadow")]
    pub fn visible_from(&self, eye: impl Into<DVec2>, bounds: Rect) -> Geometry {
        let (eye, walk, bounds) = (eye.into(), self.walk(), Rect::from_corners(bounds.min, bounds.max));
        let around = |rect: Rect| Rect { min: rect.min - eye, max: rect.max - eye };
        let is_inside = (eye - bounds.min).min(bounds.max - eye).min_element() > 0.0 && around(bounds).is_finite();
        if !is_inside || self.radius(0.0).topmost_at(eye).is_some() {
            return Geometry::default();
        }
        let envelope = RefCell::new(Envelope::new());
        envelope.borrow_mut().add_ring(around(bounds).corners().into_iter());
        let cost = |near: Rect| match near.intersects(bounds) && !envelope.borrow().hides(around(near)) {
            true => box_gap(near, Rect { min: eye, max: eye }),
            false => MISS,
        };
        let add = |part: Part<'_>, _: &mut f64| {
            let (area, mut envelope) = (part.placed(), envelope.borrow_mut());
            if envelope.hides(around(part.bounds())) {
                return;
            }
            let to_eye = DAffine2 { translation: area.transform.translation - eye, ..area.transform };
            match area.region {
                Region::Whole(outline) => add_outline(&mut envelope, outline.placed(to_eye)),
                Region::Pieces(pieces) => pieces.tiles_in(bounds.transformed(area.transform.inverse()), |tile| {
                    add_outline(&mut envelope, tile.outline.placed(to_eye * tile.transform));
                }),
            }
        };
        if let Some(top) = self.top(&walk) {
            walk.silhouettes().cheapest_first(&top, &mut { UNLIMITED }, cost, add);
        }
        Geometry::polygon(envelope.into_inner().finish().into_iter().map(|corner| corner + eye))
    }
}

/// The edges of an outline that face the eye go round it the other way from the outline itself.
fn add_outline(envelope: &mut Envelope, Placed { outline, transform }: Placed<'_>) {
    for ring in outline.rings() {
        let corners = ring.iter().map(|&corner| transform.transform_point2(corner));
        if transform.matrix2.determinant() > 0.0 {
            envelope.add_ring(corners.rev())
        } else {
            envelope.add_ring(corners)
        }
    }
}
