//! The reply to each op.

use serde_json::{Value, json};
use silverpoint::{DVec2, Element, ElementId, Geometry, Impact, Probe, ProbeMode, Query, Relation, Result, Stage};

use super::request::Request;

const OPS: &str =
    "point, rect, polygon, overlap, bounds, transform, pairs, distance, ray, sweep, contact, find, set or remove";

pub(super) fn named(stage: &Stage, name: &str) -> Result<ElementId> {
    Ok(stage.find(name).ok_or_else(|| format!("no element is named \"{name}\""))?)
}

pub(super) fn answer(stage: &mut Stage, request: &Request) -> Result<Value> {
    match request.read("op", OPS, Value::as_str)? {
        "set" => {
            let id = named(stage, request.text("name")?)?;
            silverpoint::set_property(stage, id, request.text("property")?, &request.attribute_value("value")?)?;
        }
        "remove" => match named(stage, request.text("name")?)? {
            root if root == stage.root() => drop(stage.set_root(Element::canvas())?),
            id => stage.remove(id)?,
        },
        op => return Question { stage, request }.answer(op),
    }
    Ok(json!({ "ok": true }))
}

struct Question<'a> {
    stage: &'a Stage,
    request: &'a Request,
}

impl Question<'_> {
    fn answer(&self, op: &str) -> Result<Value> {
        let Self { stage, request } = self;
        Ok(match op {
            "point" => {
                let radius = request.optional("radius", |field| request.length(field))?.unwrap_or(0.0);
                self.hits(self.query()?.radius(radius).elements_at(request.point("at")?))
            }
            "find" => {
                let top = request.optional("subtree", |field| self.element(field))?.unwrap_or(stage.root());
                let value = request.optional("value", |field| request.attribute_value(field))?;
                self.hits(stage.find_by_attribute(top, request.text("attribute")?, value.as_deref()).collect())
            }
            "rect" => self.hits_in(request.rect("rect")?)?,
            "polygon" => match request.points("points")?[..] {
                [point] => self.hits_in(Geometry::line(point, point))?,
                ref points => self.hits_in(Geometry::polygon(points.iter().copied()))?,
            },
            "overlap" => json!({
                "relation": match stage.relation(self.element("a")?, self.element("b")?) {
                    Relation::Disjoint => "disjoint",
                    Relation::Contains => "a_contains_b",
                    Relation::Inside => "b_contains_a",
                    _ => "intersects",
                }
            }),
            "bounds" => {
                let bounds = stage.region_bounds(self.element("of")?, None);
                if bounds.is_some_and(|bounds| !bounds.is_finite()) {
                    return Err("the bounds have numbers too large to write".into());
                }
                json!({ "min": bounds.map(|bounds| pair(bounds.min)), "max": bounds.map(|bounds| pair(bounds.max)) })
            }
            "transform" => self.transform()?,
            "pairs" => {
                let pairs = stage.pairs_among(self.element("among")?).into_iter();
                json!({ "pairs": pairs.filter_map(|(a, b)| self.name(a).zip(self.name(b))).collect::<Vec<_>>() })
            }
            "distance" => match stage.distance(self.element("a")?, self.element("b")?) {
                Some(gap) => json!({ "distance": gap.distance, "on_a": pair(gap.on_a), "on_b": pair(gap.on_b) }),
                None => json!({ "distance": null, "on_a": null, "on_b": null }),
            },
            "ray" => self.impact(self.query()?.cast_ray(request.point("from")?, request.point("to")?)),
            "sweep" => self.impact(stage.sweep(self.element("a")?, request.point("by")?, self.element("b")?)),
            "contact" => match stage.contact(self.element("a")?, self.element("b")?) {
                Some(found) => {
                    json!({ "depth": found.depth, "normal": pair(found.normal), "point": pair(found.point) })
                }
                None => json!({ "depth": null, "normal": null, "point": null }),
            },
            _ => return request.read("op", OPS, |_| None),
        })
    }

    fn element(&self, field: &str) -> Result<ElementId> {
        named(self.stage, self.request.text(field)?)
    }

    fn name(&self, id: ElementId) -> Option<&str> {
        self.stage.get(id)?.name()
    }

    fn query(&self) -> Result<Query<'_>> {
        let subtree = self.request.optional("subtree", |field| self.element(field))?;
        Ok(self.stage.query().within(subtree.unwrap_or(self.stage.root())))
    }

    fn hits(&self, hits: Vec<ElementId>) -> Value {
        json!({ "hits": hits.into_iter().filter_map(|id| self.name(id)).collect::<Vec<_>>() })
    }

    fn hits_in(&self, probe: impl Into<Probe>) -> Result<Value> {
        let mode = self.request.optional("mode", |field| {
            self.request.read(field, "\"intersects\" or \"contains\"", |mode| match mode.as_str()? {
                "intersects" => Some(ProbeMode::Intersects),
                "contains" => Some(ProbeMode::Contains),
                _ => None,
            })
        })?;
        Ok(self.hits(self.query()?.mode(mode.unwrap_or_default()).elements_in(probe)))
    }

    fn transform(&self) -> Result<Value> {
        let matrix = match (self.element("from")?, self.request.optional("to", |field| self.element(field))?) {
            (from, None) => self.stage.local_to_host(from)?,
            (from, Some(to)) => self
                .stage
                .transform_between(from, to)
                .map_err(|_| format!("the transform of \"{}\" has no inverse", self.name(to).unwrap_or_default()))?,
        };
        if !matrix.is_finite() {
            return Err("the matrix has numbers too large to write".into());
        }
        Ok(json!({ "matrix": matrix.to_cols_array().map(|number| number + 0.0) }))
    }

    /// An element without a name still stops a ray, so its nearest named ancestor stands for it.
    fn impact(&self, impact: Option<Impact>) -> Value {
        json!({
            "hit": impact.and_then(|impact| self.stage.ancestry(impact.element).find_map(|id| self.name(id))),
            "t": impact.map(|impact| impact.t),
            "point": impact.map(|impact| pair(impact.point)),
            "normal": impact.map(|impact| pair(impact.normal)),
        })
    }
}

/// Adding 0 turns -0 into 0.
fn pair(vector: DVec2) -> [f64; 2] {
    (vector + 0.0).to_array()
}
