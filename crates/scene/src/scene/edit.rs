//! Changing the properties of an element in a scene.

use std::any::Any;

use glam::DVec2;

use super::Scene;
use crate::element::{Attribute, Dirty, Inline, Marks, Property, Setting, Settings, Standing};
use crate::history::Undo;
use crate::value::{Binding, ElementId, SceneError};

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
        let position = self.scene.model.tree.nodes[self.id].settings.position;
        self.position(position + offset.into())
    }

    /// Keeps a value of the application's with the element, in place of any of the same type. Undo leaves it alone.
    pub fn data<T: Any + Clone + Send + Sync>(self, value: T) -> Self {
        self.scene.model.tree.nodes[self.id].settings.set_data(value);
        self
    }

    /// Keeps a text of the application's under `key`. It is saved, and undo restores it.
    pub fn attribute(self, key: &str, value: impl AsRef<str>) -> Result<Self, SceneError> {
        self.named_value(key, Some(Attribute::plain(value.as_ref())))
    }

    /// Takes out the text under `key`, if there is one.
    pub fn remove_attribute(self, key: &str) -> Result<Self, SceneError> {
        self.named_value(key, None)
    }

    /// Sets an attribute of either sort, or takes it out.
    #[doc(hidden)]
    pub fn named_value(self, key: &str, value: Option<Attribute>) -> Result<Self, SceneError> {
        let attributes = self.scene.model.tree.nodes[self.id].settings.attributes_with(key, value);
        self.with(attributes)
    }

    /// As [`Element::bind`](crate::Element::bind), in place of any binding that the property has.
    #[doc(alias = "SetBinding")]
    pub fn bind(self, property: &str, binding: impl Into<Binding>) -> Result<Self, SceneError> {
        let bindings = self.scene.model.tree.nodes[self.id].settings.bindings_with(property, Some(binding.into()));
        self.with(bindings)
    }

    /// Ends the property's binding, if it has one. It keeps the value that it has.
    #[doc(alias = "ClearBinding")]
    pub fn unbind(self, property: &str) -> Result<Self, SceneError> {
        let bindings = self.scene.model.tree.nodes[self.id].settings.bindings_with(property, None);
        self.with(bindings)
    }

    /// Takes away the element's own value of a property, so that its style's or the default shows.
    #[doc(hidden)]
    pub fn unset(self, property: Property) -> Result<Self, SceneError> {
        let settings = &self.scene.model.tree.nodes[self.id].settings;
        if !settings.is_own(property) {
            return Ok(self);
        }
        let beneath = if property.is_styleable() { settings.beneath(property) } else { property.default_setting() };
        let edit = self.with(beneath)?;
        edit.scene.record_owned(edit.id, property, false);
        Ok(edit)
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
        let Scene { model, history, .. } = &mut *self.scene;
        let node = &mut model.tree.nodes[self.id];
        let marks = node.settings.marks;
        if !value.is_valid() || marks.any(Marks::ANIMATED | Marks::STYLED) {
            set_apart(self.scene, self.id, value, setting).map_err(|error| *error)?;
        } else if *field(&mut node.settings) != value {
            let old = std::mem::replace(field(&mut node.settings), value);
            model.tree.revision += 1;
            model.tree.journal.log(self.id, &mut node.logged_at, property.invalidates().for_readers());
            if marks.any(Marks::RECORDED)
                && let Some(history) = history
            {
                history.record_inline(node, self.id, property, || setting(old));
            }
            if marks.any(Marks::HOST_PENS) && property.invalidates().any(Dirty::LINEAR) {
                model.invalidate_host_pens(self.id);
            }
            self.scene.check_effect(self.id, property);
        }
        Ok(self)
    }

    /// Sets a property that is chosen at run time.
    #[doc(hidden)]
    pub fn with(self, setting: Setting) -> Result<Self, SceneError> {
        setting.validate()?;
        if matches!(setting, Setting::Fill(_) | Setting::Stroke(_) | Setting::TransformOrigin(_))
            && let Some(&artwork) = self.scene.model.tree.nodes[self.id].settings.artwork()
        {
            self.scene.follow_artwork(self.id, artwork, &setting)?;
        }
        self.scene.set_recorded(self.id, setting).map(|()| self)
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
        self.model.tree.node(id)?;
        Ok(Edit { id: id.local().in_scene(self.model.tree.nodes.scene_id()), scene: self })
    }

    /// The application's value of type `T` on an element, to change in place.
    pub fn data_mut<T: Any>(&mut self, id: ElementId) -> Option<&mut T> {
        self.get(id)?;
        self.model.tree.nodes[id].settings.data_mut()
    }

    /// Sets a valid value, for undo to restore the one before.
    #[inline]
    pub(super) fn set_recorded(&mut self, id: ElementId, setting: Setting) -> Result<(), SceneError> {
        if self.model.tree.nodes[id].is(Marks::STYLED) {
            self.record_owned(id, setting.property(), true);
        }
        if let Some(old) = self.set_own(id, setting)? {
            self.check_effect(id, old.property());
            if let Some(history) = &mut self.history {
                history.record_set(&mut self.model.tree, id, old);
            }
        }
        Ok(())
    }

    #[cold]
    fn record_owned(&mut self, id: ElementId, property: Property, is_own: bool) {
        if self.set_owned(id, property, is_own) && self.is_recording(id) {
            self.record(Undo::Owned(id, property, !is_own));
        }
    }

    /// Sets the value beneath any animation, and returns the one before if it differed.
    #[inline]
    pub(super) fn set_own(&mut self, id: ElementId, setting: Setting) -> Result<Option<Setting>, SceneError> {
        if setting.property().invalidates().any(Dirty::NAMES) {
            return self.model.write_names(id, setting);
        }
        let property = setting.property();
        let old = self.animator.set_own(&mut self.model, id, setting);
        let node = &mut self.model.tree.nodes[id];
        match property {
            Property::Style => self.follow_styles(id),
            Property::Standing => node.mark(Marks::ASIDE, node.settings.standing_flags().any(Standing::ASIDE)),
            _ => {}
        }
        Ok(old)
    }
}
