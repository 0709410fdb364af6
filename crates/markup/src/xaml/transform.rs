//! Transforms.

use glam::{DAffine2, DVec2};
use silverpoint_scene::Transform;

use super::Tag;
use super::member::{Value, Written};
use super::reader::Reader;
use crate::error::Result;

const CENTER: [&str; 2] = ["CenterX", "CenterY"];
const SCALE: [&str; 2] = ["ScaleX", "ScaleY"];

impl Value for Transform {
    fn from_text(reader: &Reader<'_>, written: Written<'_>) -> Result<Option<Self>> {
        Ok(DAffine2::from_text(reader, written)?.map(Self::Matrix))
    }

    fn from_tag(tag: &mut Tag<'_>) -> Result<Option<Self>> {
        if tag.name() == "TransformGroup" { Ok(Some(Self::Group(tag.values("Children")?))) } else { single(tag) }
    }
}

fn single(tag: &mut Tag<'_>) -> Result<Option<Transform>> {
    Ok(Some(match tag.name() {
        "TranslateTransform" => Transform::Translate(tag.pair(["X", "Y"], 0.0)?),
        "RotateTransform" => Transform::Rotate { degrees: tag.or("Angle", 0.0)?, center: center(tag)? },
        "ScaleTransform" => Transform::Scale { scale: tag.pair(SCALE, 1.0)?, center: center(tag)? },
        "SkewTransform" => Transform::Skew { degrees: tag.pair(["AngleX", "AngleY"], 0.0)?, center: center(tag)? },
        "MatrixTransform" => Transform::Matrix(match tag.get("Matrix")? {
            Some(matrix) => matrix,
            None => tag.values("Matrix")?.pop().unwrap_or(DAffine2::IDENTITY),
        }),
        "CompositeTransform" => Transform::Composite {
            scale: tag.pair(SCALE, 1.0)?,
            skew_degrees: tag.pair(["SkewX", "SkewY"], 0.0)?,
            rotation_degrees: tag.or("Rotation", 0.0)?,
            center: center(tag)?,
            translation: tag.pair(["TranslateX", "TranslateY"], 0.0)?,
        },
        _ => return tag.unsupported(),
    }))
}

fn center(tag: &mut Tag<'_>) -> Result<DVec2> {
    tag.pair(CENTER, 0.0)
}

impl Tag<'_> {
    /// Takes a transform of which only the matrix is kept.
    pub(super) fn matrix(&mut self, property: &str) -> Result<DAffine2> {
        Ok(self.get::<Transform>(property)?.map_or(DAffine2::IDENTITY, |transform| transform.matrix()))
    }
}
