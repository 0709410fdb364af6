//! How one element's properties are stored.

use std::any::Any;
use std::collections::BTreeMap;
use std::sync::Arc;

use glam::DVec2;
use silverpoint_geometry::Geometry;

use crate::property::{Property, Setting};
use crate::{Brush, Kind, Stretch};

/// What most elements set is inline, and the rest is in a list, so that a plain shape needs no allocation.
#[derive(Clone, Debug)]
#[repr(C)]
pub(crate) struct Settings {
    pub(crate) geometry: Option<Geometry>,
    pub(crate) fill: Option<Brush>,
    extras: Option<Box<Extras>>,
    pub(crate) scale: DVec2,
    pub(crate) position: DVec2,
    pub(crate) rotation_degrees: f64,
    pub(crate) z_index: i32,
    pub(crate) kind: Kind,
    /// Whether none of [`PLACING`] is set. Kept here, so that following a move need not reach for the list.
    pub(crate) has_plain_place: bool,
}

/// The properties that place an element besides its position, rotation and scale.
const PLACING: u128 =
    1 << Property::Transform as u32 | 1 << Property::TransformOrigin as u32 | 1 << Property::Margin as u32;

#[derive(Clone, Debug, Default)]
struct Extras {
    /// One bit for each property in `settings`, which is in the same order.
    present: u128,
    settings: Vec<Setting>,
    data: Vec<Box<dyn UserData>>,
}

impl Extras {
    /// Whether the property is in the list, and where it is or belongs.
    #[inline]
    fn locate(&self, property: Property) -> (bool, usize) {
        let bit = 1u128 << property as u32;
        (self.present & bit != 0, (self.present & (bit - 1)).count_ones() as usize)
    }
}

trait UserData: Any + Send + Sync {
    fn clone_box(&self) -> Box<dyn UserData>;
}

impl<T: Any + Clone + Send + Sync> UserData for T {
    fn clone_box(&self) -> Box<dyn UserData> {
        Box::new(self.clone())
    }
}

impl Clone for Box<dyn UserData> {
    fn clone(&self) -> Self {
        (**self).clone_box()
    }
}

impl std::fmt::Debug for dyn UserData {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("UserData")
    }
}

impl Settings {
    #[inline]
    pub(crate) fn new(kind: Kind) -> Self {
        Self {
            kind,
            position: DVec2::ZERO,
            rotation_degrees: 0.0,
            scale: DVec2::ONE,
            z_index: 0,
            geometry: None,
            fill: None,
            extras: None,
            has_plain_place: true,
        }
    }

    /// Whether only inline properties are set.
    #[inline]
    pub(crate) fn is_bare(&self) -> bool {
        self.extras.as_ref().is_none_or(|extras| extras.present == 0)
    }

    #[inline]
    pub(crate) fn sparse(&self, property: Property) -> Option<&Setting> {
        let extras = self.extras.as_ref()?;
        let (is_present, index) = extras.locate(property);
        is_present.then(|| &extras.settings[index])
    }

    pub(crate) fn replace_sparse(&mut self, setting: Setting) -> Option<Setting> {
        let property = setting.property();
        let default = property.default_setting();
        if *self.sparse(property).unwrap_or(&default) == setting {
            return None;
        }
        let extras = self.extras.get_or_insert_default();
        let (is_present, index) = extras.locate(property);
        if is_present && setting != default {
            return Some(std::mem::replace(&mut extras.settings[index], setting));
        }
        extras.present ^= 1 << property as u32;
        self.has_plain_place = extras.present & PLACING == 0;
        if is_present {
            return Some(extras.settings.remove(index));
        }
        extras.settings.insert(index, setting);
        Some(default)
    }

    /// Every property that differs from its default, in the order of [`Property`].
    pub(crate) fn all(&self) -> impl Iterator<Item = Setting> {
        let inline = Property::INLINE.iter().map(|&property| self.get(property));
        let sparse = self.extras.iter().flat_map(|extras| extras.settings.iter().cloned());
        inline.filter(|setting| *setting != setting.property().default_setting()).chain(sparse)
    }

    pub(crate) fn data<T: Any>(&self) -> Option<&T> {
        self.extras.as_ref()?.data.iter().find_map(|data| (&**data as &dyn Any).downcast_ref())
    }

    pub(crate) fn data_mut<T: Any>(&mut self) -> Option<&mut T> {
        self.extras.as_mut()?.data.iter_mut().find_map(|data| (&mut **data as &mut dyn Any).downcast_mut())
    }

    pub(crate) fn set_data<T: Any + Clone + Send + Sync>(&mut self, value: T) {
        match self.data_mut() {
            Some(data) => *data = value,
            None => self.extras.get_or_insert_default().data.push(Box::new(value)),
        }
    }

    pub(crate) fn attribute(&self, key: &str) -> Option<&str> {
        self.attributes()?.get(key).map(String::as_str)
    }

    /// The attributes with one of them set or taken out.
    pub(crate) fn attributes_with(&self, key: &str, value: Option<&str>) -> Setting {
        let mut attributes: BTreeMap<_, _> = self.attributes().cloned().unwrap_or_default();
        match value {
            Some(value) => attributes.insert(key.to_owned(), value.to_owned()),
            None => attributes.remove(key),
        };
        Setting::Attributes((!attributes.is_empty()).then(|| Arc::new(attributes)))
    }

    /// The element's own name, and those of its storyboards and parts.
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        let storyboards = self.storyboards().into_iter().flatten().filter_map(|storyboard| storyboard.name.as_deref());
        let parts = self.part_names().into_iter().flatten().map(|(name, _)| name.as_str());
        self.name().into_iter().chain(storyboards).chain(parts)
    }

    pub(crate) fn effective_stretch(&self) -> Stretch {
        self.stretch().unwrap_or(match self.kind {
            Kind::Rectangle | Kind::Ellipse => Stretch::Fill,
            Kind::Image | Kind::Viewbox => Stretch::Uniform,
            _ => Stretch::None,
        })
    }

    /// `size` with the set size in its place, lowered to the maximum and then raised to the minimum.
    #[inline]
    pub(crate) fn limit(&self, size: DVec2) -> DVec2 {
        let size = DVec2::new(self.width().unwrap_or(size.x), self.height().unwrap_or(size.y));
        let max = DVec2::new(self.max_width().unwrap_or(f64::INFINITY), self.max_height().unwrap_or(f64::INFINITY));
        size.min(max).max(DVec2::new(self.min_width(), self.min_height()))
    }
}
