//! How one element's properties are stored.

use std::any::Any;
use std::hash::BuildHasher;
use std::sync::Arc;

use glam::DVec2;
use rustc_hash::FxBuildHasher;
use silverpoint_geometry::Geometry;

use super::{Attribute, Dirty, Marks, Property, Setting, Standing};
use crate::text::Paragraphs;
use crate::value::{Binding, Brush, Kind, Palette, Stretch};

/// What most elements set is inline, and the rest is in a list, so that a plain shape needs no allocation.
#[derive(Clone, Debug)]
#[repr(C)]
pub(crate) struct Settings {
    pub(crate) geometry: Option<Geometry>,
    pub(crate) fill: Option<Brush>,
    extras: Option<SharedExtras>,
    pub(crate) scale: DVec2,
    pub(crate) position: DVec2,
    pub(crate) rotation_degrees: f64,
    pub(crate) z_index: i32,
    pub(crate) kind: Kind,
    /// Whether none of [`PLACING`] is set. Kept here, so that following a move need not reach for the list.
    pub(crate) has_plain_place: bool,
    /// They mean nothing outside a scene, and are here because these two bytes are spare.
    pub(crate) marks: Marks,
}

/// The data of an element that is left out of saving and undo.
#[derive(Clone)]
pub(super) struct Transient;

/// The data of a text block that must break and shape as an editor of its text does.
#[derive(Clone)]
pub(crate) struct ShapedAsEditor;

/// The properties that place an element besides its position, rotation and scale.
const PLACING: u128 = Property::Transform.bit()
    | Property::TransformOrigin.bit()
    | Property::Margin.bit()
    | Property::LayoutTransform.bit()
    | Property::Pivot.bit();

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
        let bit = property.bit();
        (self.present & bit != 0, (self.present & (bit - 1)).count_ones() as usize)
    }
}

/// Shared by copies of an element, and by like elements, until one of them changes.
#[derive(Debug, Default)]
struct SharedExtras(Arc<Extras>);

impl SharedExtras {
    #[inline]
    fn make_mut(&mut self) -> &mut Extras {
        Arc::make_mut(&mut self.0)
    }
}

impl Clone for SharedExtras {
    fn clone(&self) -> Self {
        // The application's data may change through a shared reference, so it is copied at once.
        Self(if self.data.is_empty() { Arc::clone(&self.0) } else { Arc::new(Extras::clone(self)) })
    }
}

impl std::ops::Deref for SharedExtras {
    type Target = Extras;

    #[inline]
    fn deref(&self) -> &Extras {
        &self.0
    }
}

/// The lists of some recent elements, so that a million equal squares keep one between them.
#[derive(Clone, Debug, Default)]
pub(crate) struct SharedSettings(Vec<Option<SharedExtras>>);

/// How many lists are remembered: about one for so many elements, within these limits.
const ELEMENTS_PER_LIST: usize = 16;
const RECENT_LISTS: (usize, usize) = (32, 4096);

impl SharedSettings {
    /// Gives `settings` the list of a like element if there was one, and otherwise trims its own.
    #[inline]
    pub(crate) fn share(&mut self, settings: &mut Settings, elements: usize) {
        if settings.extras.is_some() {
            let room = (elements / ELEMENTS_PER_LIST).clamp(RECENT_LISTS.0, RECENT_LISTS.1).next_power_of_two();
            self.0.resize(room.max(self.0.len()), None);
            self.share_list(settings);
        }
    }

    fn share_list(&mut self, settings: &mut Settings) {
        // Whole numbers differ only in their high bits, which this hash does not carry down.
        let size = [settings.width(), settings.height()].map(|length| length.map(|it| it.to_bits().swap_bytes()));
        let solid_stroke = if let Some(Brush::Solid { .. } | Brush::Themed { .. }) = settings.stroke() {
            Property::Stroke.bit()
        } else {
            0
        };
        let Some(extras) = &mut settings.extras else { return };
        let is_plain = extras.data.is_empty() && extras.present & !(Property::PLAIN | solid_stroke) == 0;
        let place = FxBuildHasher.hash_one((extras.present, size)) as usize % self.0.len();
        let recent = &mut self.0[place];
        if is_plain && let Some(like) = recent.as_ref().filter(|like| like.settings == extras.settings) {
            *extras = like.clone();
            return;
        }
        if let Some(own) = Arc::get_mut(&mut extras.0) {
            own.settings.shrink_to_fit();
        }
        if is_plain {
            *recent = Some(extras.clone());
        }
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
            marks: Marks::NONE,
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

    /// The bits of the properties that are not inline, and not at their defaults.
    pub(super) fn sparse_mask(&self) -> u128 {
        self.extras.as_ref().map_or(0, |extras| extras.present)
    }

    pub(crate) fn replace_sparse(&mut self, setting: Setting) -> Option<Setting> {
        let property = setting.property();
        let default = property.default_setting();
        if *self.sparse(property).unwrap_or(&default) == setting {
            return None;
        }
        let extras = self.extras.get_or_insert_default().make_mut();
        let (is_present, index) = extras.locate(property);
        if is_present && setting != default {
            return Some(std::mem::replace(&mut extras.settings[index], setting));
        }
        extras.present ^= property.bit();
        self.has_plain_place = extras.present & PLACING == 0;
        if is_present {
            return Some(extras.settings.remove(index));
        }
        extras.settings.insert(index, setting);
        Some(default)
    }

    /// What a change from `old` invalidates.
    pub(crate) fn differences(&self, old: &Self) -> Dirty {
        let inline = [
            (Property::Position, self.position != old.position),
            (Property::Rotation, self.rotation_degrees != old.rotation_degrees),
            (Property::Scale, self.scale != old.scale),
            (Property::ZIndex, self.z_index != old.z_index),
            (Property::Geometry, self.geometry.as_ref().map(Geometry::id) != old.geometry.as_ref().map(Geometry::id)),
            (Property::Fill, self.fill != old.fill),
        ];
        const { assert!(Property::INLINE.len() == 6, "an inline property is not compared") };
        let add = |dirty, property: Property| dirty | property.invalidates();
        let mut dirty = inline.into_iter().filter(|it| it.1).map(|it| it.0).fold(Dirty::NONE, add);
        if self.fill.is_some() != old.fill.is_some() {
            dirty = dirty | Dirty::SHAPE;
        }
        let [mine, theirs] = [self, old].map(|it| it.extras.as_ref().map(|extras| Arc::as_ptr(&extras.0)));
        if mine != theirs {
            let all = self.extras.iter().chain(&old.extras).flat_map(|extras| &extras.settings).map(Setting::property);
            dirty = all.filter(|&property| self.sparse(property) != old.sparse(property)).fold(dirty, add);
            if self.stroke().is_some() != old.stroke().is_some() {
                dirty = dirty | Dirty::SIZE;
            }
        }
        dirty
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
        self.data::<T>()?;
        self.extras.as_mut()?.make_mut().data.iter_mut().find_map(|data| (&mut **data as &mut dyn Any).downcast_mut())
    }

    pub(crate) fn set_data<T: Any + Clone + Send + Sync>(&mut self, value: T) {
        match self.data_mut() {
            Some(data) => *data = value,
            None => self.extras.get_or_insert_default().make_mut().data.push(Box::new(value)),
        }
    }

    pub(crate) fn is_transient(&self) -> bool {
        self.data::<Transient>().is_some()
    }

    pub(crate) fn paragraphs(&self) -> Paragraphs<'_> {
        Paragraphs {
            text: self.text(),
            font_family: self.font_family(),
            font_size: self.font_size(),
            font_weight: self.font_weight(),
            font_style: self.font_style(),
            decoration: self.text_decoration(),
            wrapping: self.text_wrapping(),
            alignment: self.text_alignment(),
            line_height: self.line_height(),
            is_shaped_as_editor: self.data::<ShapedAsEditor>().is_some(),
            is_art: self.text_anchor().is_some(),
        }
    }

    pub(crate) fn attribute(&self, key: &str) -> Option<&str> {
        self.named_value(key).map(Attribute::text)
    }

    /// The attribute, be it the element's own or its style's.
    #[inline]
    pub(crate) fn named_value(&self, key: &str) -> Option<&Attribute> {
        self.own_attribute(key).or_else(|| self.styled_attribute(key))
    }

    #[inline]
    pub(crate) fn own_attribute(&self, key: &str) -> Option<&Attribute> {
        self.attributes()?.get(key)
    }

    /// The attributes with one of them set or taken out.
    pub(crate) fn attributes_with(&self, key: &str, value: Option<Attribute>) -> Setting {
        let mut attributes = self.attributes().cloned().unwrap_or_default();
        attributes.set(key, value);
        Setting::Attributes(attributes.shared())
    }

    /// The bindings with that of one property set or taken out.
    pub(crate) fn bindings_with(&self, property: &str, binding: Option<Binding>) -> Setting {
        let others = self.bindings().into_iter().flatten().filter(|(other, _)| **other != *property).cloned();
        let all: Arc<[_]> = others.chain(binding.map(|binding| (property.into(), binding))).collect();
        Setting::Bindings((!all.is_empty()).then_some(all))
    }

    #[inline]
    pub(crate) fn standing_flags(&self) -> Standing {
        self.standing().copied().unwrap_or_default()
    }

    /// Gives the brushes in the list that name a colour the one in `palette`.
    pub(crate) fn follow_palette(&mut self, palette: &Palette) {
        for property in Property::WITH_BRUSHES {
            if let Some(mut setting) = self.sparse(property).filter(|setting| setting.names_a_color()).cloned() {
                setting.follow_palette(palette);
                self.replace(setting);
            }
        }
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

impl Property {
    pub(crate) const WITH_BRUSHES: [Self; 5] =
        [Self::Fill, Self::Stroke, Self::OpacityMask, Self::TextBackground, Self::Text];
}

impl Setting {
    #[inline]
    fn names_a_color(&self) -> bool {
        let is_themed = |brush: &Option<Brush>| matches!(brush, Some(Brush::Themed { .. }));
        match self {
            Self::Fill(brush) | Self::Stroke(brush) | Self::OpacityMask(brush) | Self::TextBackground(brush) => {
                is_themed(brush)
            }
            Self::Text(Some(text)) => text.spans().iter().any(|span| is_themed(&span.fill)),
            _ => false,
        }
    }

    /// Gives each brush in it that names a colour the one in `palette`.
    #[inline]
    pub(crate) fn follow_palette(&mut self, palette: &Palette) {
        if !self.names_a_color() {
            return;
        }
        let resolve = |brush: &mut Option<Brush>| brush.iter_mut().for_each(|brush| palette.resolve(brush));
        match self {
            Self::Fill(brush) | Self::Stroke(brush) | Self::OpacityMask(brush) | Self::TextBackground(brush) => {
                resolve(brush)
            }
            Self::Text(Some(text)) => {
                let mut spans = text.spans().to_vec();
                spans.iter_mut().for_each(|span| resolve(&mut span.fill));
                *text = spans.into_iter().collect();
            }
            _ => {}
        }
    }
}
