//! What is drawn, in terms that favour no renderer, and how it changes from frame to frame.

use vello::kurbo::{Affine, BezPath, Rect, Shape, Stroke, Vec2};

pub const WIDTH: u32 = 1920;
pub const HEIGHT: u32 = 1080;
pub const LABEL_SIZE: f32 = 12.0;
/// Where a label's top left corner lies in its item.
pub const LABEL_ORIGIN: (f64, f64) = (10.0, 13.0);

pub type Rgba = [u8; 4];

pub struct Art {
    pub name: String,
    pub paths: Vec<BezPath>,
    /// Back to front.
    pub items: Vec<Item>,
    /// From the art's coordinates to pixels, before any pan or zoom.
    pub camera: Affine,
}

#[derive(Clone, Default)]
pub struct Item {
    pub path: usize,
    pub fill: Option<Rgba>,
    pub is_even_odd: bool,
    pub stroke: Option<(Rgba, Stroke)>,
    pub label: Option<Label>,
    pub pose: Pose,
    /// How far it moves and turns in one frame.
    pub velocity: (Vec2, f64),
}

/// Black text. The peers get it already shaped, as glyphs with their positions in the item.
#[derive(Clone)]
pub struct Label {
    pub text: String,
    pub glyphs: Vec<(u32, f32, f32)>,
}

/// Scale, then turn, then move.
#[derive(Clone, Copy)]
pub struct Pose {
    pub position: Vec2,
    pub radians: f64,
    pub scale: f64,
}

impl Default for Pose {
    fn default() -> Self {
        Self { position: Vec2::ZERO, radians: 0.0, scale: 1.0 }
    }
}

impl Pose {
    pub fn matrix(self) -> Affine {
        Affine::translate(self.position) * Affine::rotate(self.radians) * Affine::scale(self.scale)
    }
}

impl Art {
    /// A box round what an item draws, before its pose.
    pub fn local_bounds(&self, item: &Item) -> Rect {
        let overhang = item.stroke.as_ref().map_or(0.0, |(_, stroke)| 2.0 * stroke.width);
        self.paths[item.path].bounding_box().inflate(overhang, overhang)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Motion {
    Still,
    Pan,
    Zoom,
    /// The same zoom, after the view has been through it once.
    ZoomAgain,
    FewMove,
    AllMove,
}

/// What is different in one frame.
pub struct Frame {
    pub camera: Affine,
    pub moves: Vec<(usize, Pose)>,
}

impl Motion {
    pub const ALL: [Self; 6] = [Self::Still, Self::Pan, Self::Zoom, Self::ZoomAgain, Self::FewMove, Self::AllMove];
    pub const FRAMES: usize = 60;

    pub fn name(self) -> &'static str {
        ["still", "pan", "first zoom", "later zoom", "1%", "all"][self as usize]
    }

    /// A pan goes 4.3 pixels a frame; a zoom goes out by 1.5% a frame, 2.4 times in all.
    pub fn frame(self, art: &Art, number: usize) -> Frame {
        let (time, centre) = (number as f64, (f64::from(WIDTH) / 2.0, f64::from(HEIGHT) / 2.0));
        let camera = match self {
            Self::Pan => Affine::translate((-4.3 * time, 0.3 * time)),
            Self::Zoom | Self::ZoomAgain => {
                Affine::scale_about((0.625 - 1.25 * time / Self::FRAMES as f64).exp2(), centre)
            }
            _ => Affine::IDENTITY,
        };
        let (count, stride) = match self {
            Self::FewMove => (art.items.len(), 100),
            Self::AllMove => (art.items.len(), 1),
            _ => (0, 1),
        };
        let moved = |index: usize| {
            let Item { pose, velocity: (speed, spin), .. } = art.items[index];
            (index, Pose { position: pose.position + speed * time, radians: pose.radians + spin * time, ..pose })
        };
        Frame { camera: camera * art.camera, moves: (stride / 2..count).step_by(stride).map(moved).collect() }
    }
}
