//! The saved form of an SVG filter.

use silverpoint_geometry::Rect;
use silverpoint_scene::{Mapping, TileSource};

use super::Tag;
use super::member::Value;
use crate::error::Result;
use crate::filter::{Filter, Step};

impl Value for Filter {
    fn from_tag(tag: &mut Tag<'_>) -> Result<Option<Self>> {
        if tag.name() != "Filter" {
            return tag.unsupported();
        }
        let (region, mapping) = (tag.or("Region", Rect::default())?, tag.or("RegionUnits", Mapping::Absolute)?);
        Ok(Some(Self { region, mapping, steps: tag.values("Steps")? }))
    }
}

impl Value for Step {
    fn from_tag(tag: &mut Tag<'_>) -> Result<Option<Self>> {
        let Some(mut step) = Self::named(tag.name()) else { return tag.unsupported() };
        for name in tag.node.attributes().filter_map(|attribute| Self::known_attribute(attribute.name)) {
            step = step.maybe(name, tag.string(name)?);
        }
        if let Some(TileSource::Drawing(drawing)) = tag.get("Drawing")? {
            step.picture = Some(drawing);
        }
        Ok(Some(step.holding(tag.values("Steps")?)))
    }
}
