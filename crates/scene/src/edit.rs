//! Changing the properties of an element in a scene.

use std::any::Any;

use glam::DVec2;

use crate::journal::Dirty;
use crate::property::{Property, Setting};
use crate::settings::Settings;
use crate::validate::Inline;
use crate::{ElementId, Scene, SceneError};

/// Changes one element; see [`Scene::edit`]. Each call takes effect at once.
#[derive(Debug)]
pub struct Edit<'a> {
    scene: &'a mut Scene,
    id: ElementId,
}

impl Edit<'_> {
    /// Sets [`width`](Self::width) and [`height`](Self::height), both or neither.
    pub fn size(self, size: impl Into<DVec2>) -> Result<Self, SceneError> {
        let size = size.into();
        Setting::Height(Some(size.y)).validate()?;
        self.width(size.x)?.height(size.y)
    }

    /// Adds `offset`, in the parent's coordinates, to the position.
    pub fn move_by(self, offset: impl Into<DVec2>) -> Result<Self, SceneError> {
        let position = self.scene.nodes[self.id].settings.position;
        self.position(position + offset.into())
    }

    /// Keeps a value of the application's with the element, in place of any of the same type. Undo leaves it alone.
    pub fn data<T: Any + Clone + Send + Sync>(self, value: T) -> Self {
        self.scene.nodes[self.id].settings.set_data(value);
        self
    }

    /// Keeps a text of the application's under `key`. It is saved, and undo restores it.
    pub fn attribute(self, key: &str, value: impl AsRef<str>) -> Result<Self, SceneError> {
        let attributes = self.scene.nodes[self.id].settings.attributes_with(key, Some(value.as_ref()));
        self.with(attributes)
    }

    /// Takes out the text under `key`, if there is one.
    pub fn remove_attribute(self, key: &str) -> Result<Self, SceneError> {
        let attributes = self.scene.nodes[self.id].settings.attributes_with(key, None);
        self.with(attributes)
    }

    /// As [`with`](Self::with), for what games set on every element in every frame. Making and matching a [`Setting`]
    /// would take most of the time.
    #[inline(always)]
    pub(crate) fn with_inline<T: Inline>(
        self,
        value: T,
        property: Property,
        setting: fn(T) -> Setting,
        field: fn(&mut Settings) -> &mut T,
    ) -> Result<Self, SceneError> {
        let scene = &mut *self.scene;
        if !value.is_valid() || scene.history.is_some() || scene.animator.overrides_any() || !scene.host_pens.is_empty()
        {
            set_apart(scene, self.id, value, setting).map_err(|error| *error)?;
        } else if let Some(node) = scene.nodes.get_mut(self.id)
            && *field(&mut node.settings) != value
        {
            *field(&mut node.settings) = value;
            scene.revision += 1;
            scene.journal.log(self.id, &mut node.logged_at, property.invalidates().for_readers());
        }
        Ok(self)
    }

    /// Sets a property that is chosen at run time.
    #[doc(hidden)]
    pub fn with(self, setting: Setting) -> Result<Self, SceneError> {
        setting.validate()?;
        let scene = &mut *self.scene;
        if scene.history.is_some()
            || scene.animator.overrides_any()
            || setting.property().invalidates().any(Dirty::NAMES)
        {
            let old = scene.set_base(self.id, setting)?;
            scene.record_set(self.id, old);
        } else {
            scene.write(self.id, setting);
        }
        Ok(self)
    }
}

/// Takes and returns only what fits in registers, so that the quick way round it needs no memory for its result.
#[cold]
#[inline(never)]
fn set_apart<T>(scene: &mut Scene, id: ElementId, value: T, setting: fn(T) -> Setting) -> Result<(), Box<SceneError>> {
    Edit { scene, id }.with(setting(value)).map(drop).map_err(Box::new)
}

impl Scene {
    /// Starts changing an element's properties.
    ///
    /// ```
    /// # use silverpoint_scene::{Element, Scene};
    /// # let mut scene = Scene::new();
    /// # let ship = scene.add(Element::canvas())?;
    /// scene.edit(ship)?.position((40.0, 80.0))?.rotation_degrees(30.0)?;
    /// assert!(scene.edit(ship)?.position((f64::NAN, 0.0)).is_err());
    /// # Ok::<(), silverpoint_scene::SceneError>(())
    /// ```
    ///
    /// # Errors
    /// If it has been removed.
    #[inline]
    pub fn edit(&mut self, id: ElementId) -> Result<Edit<'_>, SceneError> {
        self.node(id)?;
        Ok(Edit { scene: self, id })
    }

    /// The application's value of type `T` on an element, to change in place.
    pub fn data_mut<T: Any>(&mut self, id: ElementId) -> Option<&mut T> {
        self.nodes.get_mut(id)?.settings.data_mut()
    }

    /// Sets the value beneath any animation, and returns the one before if it differed.
    pub(crate) fn set_base(&mut self, id: ElementId, setting: Setting) -> Result<Option<Setting>, SceneError> {
        self.node(id)?;
        let property = setting.property();
        if property.invalidates().any(Dirty::NAMES) {
            return self.set_naming(id, setting);
        }
        let Some(base) = self.animator.base_mut(id, property) else {
            return Ok(self.write(id, setting));
        };
        let old = (*base != setting).then(|| std::mem::replace(base, setting));
        self.show_animated(id, property);
        Ok(old)
    }

    /// Stores the value that readers see, tells them, and returns the one before if it differed.
    #[inline(always)]
    pub(crate) fn write(&mut self, id: ElementId, setting: Setting) -> Option<Setting> {
        let property = setting.property();
        let node = self.nodes.get_mut(id)?;
        let old = node.settings.replace(setting)?;
        let mut dirty = property.invalidates();
        // Any brush covers the same area, so only gaining or losing one changes the region.
        if matches!(old, Setting::Fill(ref fill) if fill.is_some() != node.settings.fill.is_some()) {
            dirty = dirty | Dirty::SHAPE;
        }
        if matches!(old, Setting::Stroke(ref stroke) if stroke.is_some() != node.settings.stroke().is_some()) {
            dirty = dirty | Dirty::SIZE;
        }
        self.revision += 1;
        self.journal.log(id, &mut node.logged_at, dirty.for_readers());
        if dirty.any(Dirty::LAYOUT) && node.is_laid_out {
            self.invalidate_layout(id, dirty);
        }
        if property == Property::StrokeUnits || (dirty.any(Dirty::LINEAR) && !self.host_pens.is_empty()) {
            self.invalidate_host_pens(id);
        }
        Some(old)
    }
}
