//! A picture in the words that SVG and PDF share.

use std::rc::Rc;

use glam::{DAffine2, DVec2};
use kurbo::BezPath;
use silverpoint_geometry::{FillRule, Rect, StrokeStyle};
use silverpoint_scene::{Bitmap, BlendMode, Color, HitParts, MaskMode, Sampling, Spread};

use super::glyphs::Line;
use crate::filter::Step;

/// Its items pass through the filter, the clip, the mask and the opacity, in that order.
pub(super) struct Group {
    pub(super) identity: Option<Box<Identity>>,
    pub(super) transform: DAffine2,
    pub(super) filter: Option<Box<Filtering>>,
    pub(super) clip: Option<Outline>,
    pub(super) mask: Option<Box<Mask>>,
    pub(super) opacity: f64,
    pub(super) blend: BlendMode,
    pub(super) is_isolated: bool,
    pub(super) items: Vec<Item>,
}

impl Group {
    pub(super) fn new(transform: DAffine2, items: Vec<Item>) -> Self {
        let (identity, filter, clip, mask) = Default::default();
        Self {
            identity,
            transform,
            filter,
            clip,
            mask,
            opacity: 1.0,
            blend: BlendMode::Normal,
            is_isolated: false,
            items,
        }
    }

    /// A bitmap whose pixels `transform` places.
    pub(super) fn picture(bitmap: Bitmap, transform: DAffine2) -> Self {
        Self::new(transform, vec![Item::Image(bitmap, Sampling::Smooth)])
    }

    /// Whether its items blend only with each other.
    pub(super) fn isolates(&self) -> bool {
        self.is_isolated || self.opacity < 1.0 || self.blend != BlendMode::Normal || self.mask.is_some()
    }
}

/// What an SVG file says of an element besides its looks.
pub(super) struct Identity {
    pub(super) name: Option<String>,
    pub(super) attributes: Vec<(String, String)>,
    pub(super) is_hidden: bool,
    /// `None` if nothing of it is hit.
    pub(super) hits: Option<HitParts>,
}

pub(super) struct Filtering {
    pub(super) region: Rect,
    /// Each with its picture.
    pub(super) steps: Vec<(Step, Option<Rc<Group>>)>,
}

pub(super) struct Mask {
    pub(super) region: Rect,
    pub(super) mode: MaskMode,
    pub(super) items: Vec<Item>,
}

pub(super) enum Item {
    Group(Box<Group>),
    /// A drawing, which may be used many times.
    Shared(Rc<Group>),
    Shape(Box<Shape>),
    /// One unit for each pixel.
    Image(Bitmap, Sampling),
    Text(Vec<Line>),
}

impl From<Group> for Item {
    fn from(group: Group) -> Self {
        Self::Group(Box::new(group))
    }
}

impl From<Shape> for Item {
    fn from(shape: Shape) -> Self {
        Self::Shape(Box::new(shape))
    }
}

pub(super) struct Outline {
    pub(super) path: BezPath,
    pub(super) rule: FillRule,
}

pub(super) struct Shape {
    pub(super) outline: Outline,
    pub(super) fill: Option<Paint>,
    /// The style has one cap, which is its `start_cap`, and a miter past its limit is bevelled.
    pub(super) stroke: Option<(Paint, StrokeStyle)>,
    pub(super) is_crisp: bool,
}

impl Shape {
    pub(super) fn filled(outline: Outline, paint: Paint) -> Self {
        Self { outline, fill: Some(paint), stroke: None, is_crisp: false }
    }
}

#[derive(Clone)]
pub(super) struct Paint {
    pub(super) ink: Ink,
    pub(super) opacity: f64,
}

impl From<Color> for Paint {
    fn from(color: Color) -> Self {
        Self { ink: Ink::Color(color.with_alpha(u8::MAX)), opacity: f64::from(color.a) / 255.0 }
    }
}

#[derive(Clone)]
pub(super) enum Ink {
    /// It is opaque.
    Color(Color),
    Ramp(Rc<Ramp>),
    Pattern(Rc<Pattern>),
}

/// A gradient from x = 0 to x = 1, or from a circle out to the unit circle.
pub(super) struct Ramp {
    /// The centre and the radius of that circle.
    pub(super) focus: Option<(DVec2, f64)>,
    pub(super) to_local: DAffine2,
    /// In order, from 0 to 1.
    pub(super) stops: Vec<(f64, Color)>,
    pub(super) spread: Spread,
}

/// A cell from the origin, repeated both ways.
pub(super) struct Pattern {
    pub(super) size: DVec2,
    pub(super) to_local: DAffine2,
    pub(super) items: Vec<Item>,
}
