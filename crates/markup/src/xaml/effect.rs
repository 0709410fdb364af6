//! Blurs and shadows.

use glam::DVec2;
use silverpoint_scene::{Color, Effect};

use super::Tag;
use super::brush::faded;
use super::member::Value;
use crate::error::Result;

const DEFAULT_RADIUS: f64 = 5.0;
const GOLD: Color = Color::hex(0xFFD700);
const DEFAULT_DEPTH: f64 = 5.0;
/// Down and to the right: the direction is counterclockwise, unlike XAML's other angles.
const DEFAULT_DIRECTION: f64 = 315.0;

impl Value for Effect {
    fn from_tag(tag: &mut Tag<'_>) -> Result<Option<Self>> {
        Ok(Some(match tag.name() {
            "BlurEffect" | "BlurBitmapEffect" => Self::Blur { radius: tag.or("Radius", DEFAULT_RADIUS)? },
            "OuterGlowBitmapEffect" => Self::DropShadow {
                offset: DVec2::ZERO,
                radius: tag.or("GlowSize", DEFAULT_RADIUS)?,
                color: faded(tag.or("GlowColor", GOLD)?, tag.or("Opacity", 1.0)?),
            },
            "DropShadowEffect" | "DropShadowBitmapEffect" => {
                let softness = tag.get::<f64>("Softness")?.map(|softness| 2.0 * DEFAULT_RADIUS * softness);
                let direction = DVec2::from_angle(-tag.or("Direction", DEFAULT_DIRECTION)?.to_radians());
                let offset = direction * tag.or("ShadowDepth", DEFAULT_DEPTH)?;
                Self::DropShadow {
                    offset: tag.or("Offset", offset)?,
                    radius: tag.or("BlurRadius", softness.unwrap_or(DEFAULT_RADIUS))?,
                    color: faded(tag.or("Color", Color::BLACK)?, tag.or("Opacity", 1.0)?),
                }
            }
            _ => return tag.unsupported(),
        }))
    }
}
