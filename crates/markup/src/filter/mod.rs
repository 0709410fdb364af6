//! SVG filters that are no [`Effect`](silverpoint_scene::Effect).
//!
//! A filter is kept with its element as a list of SVG's own primitives. The element's subtree stays as it is, to be
//! hit and edited; for each picture it is exported with the filter round it, and resvg draws that.

mod cost;

use std::any::Any;

use glam::{DAffine2, UVec2};
use silverpoint_geometry::Rect;
use silverpoint_scene::backend::{self, Rasterizer, Setting, SharedRasterizer};
use silverpoint_scene::{Bitmap, Drawing, ElementId, Mapping, Scene};

pub(crate) use cost::Work;

/// The elements that a filter may hold.
#[rustfmt::skip]
const ELEMENTS: &[&str] = &[
    "feBlend", "feColorMatrix", "feComponentTransfer", "feComposite", "feConvolveMatrix", "feDiffuseLighting",
    "feDisplacementMap", "feDistantLight", "feDropShadow", "feFlood", "feFuncA", "feFuncB", "feFuncG", "feFuncR",
    "feGaussianBlur", "feImage", "feMerge", "feMergeNode", "feMorphology", "feOffset", "fePointLight",
    "feSpecularLighting", "feSpotLight", "feTile", "feTurbulence",
];

/// The attributes that those may have. None can run a script or load a file, whatever its value.
#[rustfmt::skip]
const ATTRIBUTES: &[&str] = &[
    "amplitude", "azimuth", "baseFrequency", "bias", "color-interpolation-filters", "diffuseConstant", "divisor", "dx",
    "dy", "edgeMode", "elevation", "exponent", "flood-color", "flood-opacity", "height", "in", "in2", "intercept", "k1",
    "k2", "k3", "k4", "kernelMatrix", "kernelUnitLength", "lighting-color", "limitingConeAngle", "mode", "no-composite",
    "numOctaves", "offset", "operator", "order", "pointsAtX", "pointsAtY", "pointsAtZ", "preserveAlpha", "radius",
    "result", "scale", "seed", "slope", "specularConstant", "specularExponent", "stdDeviation", "stitchTiles",
    "surfaceScale", "tableValues", "targetX", "targetY", "type", "values", "width", "x", "xChannelSelector", "y",
    "yChannelSelector", "z",
];

/// A filter primitive, or one of its children.
#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub(crate) name: &'static str,
    pub(crate) attributes: Vec<(&'static str, String)>,
    pub(crate) children: Vec<Step>,
    /// What an `feImage` shows.
    pub(crate) picture: Option<Drawing>,
}

impl Step {
    pub(crate) fn new(name: &'static str) -> Self {
        Self { name, attributes: Vec::new(), children: Vec::new(), picture: None }
    }

    /// `None` if a filter holds no such element.
    pub(crate) fn named(name: &str) -> Option<Self> {
        ELEMENTS.iter().find(|&&known| known == name).map(|name| Self::new(name))
    }

    pub(crate) fn known_attribute(name: &str) -> Option<&'static str> {
        ATTRIBUTES.iter().copied().find(|&known| known == name)
    }

    pub(crate) fn with(mut self, name: &'static str, value: impl ToString) -> Self {
        self.attributes.push((name, value.to_string()));
        self
    }

    pub(crate) fn maybe(self, name: &'static str, value: Option<impl ToString>) -> Self {
        match value {
            Some(value) => self.with(name, value),
            None => self,
        }
    }

    pub(crate) fn holding(self, children: impl IntoIterator<Item = Self>) -> Self {
        Self { children: children.into_iter().collect(), ..self }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Filter {
    /// What it draws in, in the element's coordinates or in fractions of the box of its shapes.
    pub(crate) region: Rect,
    pub(crate) mapping: Mapping,
    pub(crate) steps: Vec<Step>,
}

impl Filter {
    pub(crate) fn of(rasterizer: &dyn Rasterizer) -> Option<&Self> {
        (rasterizer as &dyn Any).downcast_ref()
    }

    pub(crate) fn into_setting(self) -> Setting {
        Setting::Rasterizer(Some(SharedRasterizer::new(self)))
    }
}

impl Rasterizer for Filter {
    fn bounds(&self, scene: &Scene, id: ElementId) -> Option<Rect> {
        let region = match self.mapping {
            Mapping::Absolute => self.region,
            Mapping::Relative => {
                let own = backend::shape_bounds(scene.get(id)?)?;
                Rect::from_corners(own.min + self.region.min * own.size(), own.min + self.region.max * own.size())
            }
        };
        (region.size().is_finite() && region.size().min_element() > 0.0).then_some(region)
    }

    fn rasterize(&self, scene: &Scene, id: ElementId, to_pixels: DAffine2, size: UVec2) -> Option<Bitmap> {
        crate::export::filtered_picture(scene, id, (&self.steps, self.bounds(scene, id)?), to_pixels, size)
    }
}
