//! The one way to define a control.

use accesskit::Node;
use silverpoint_markup::backend::Convert;
use silverpoint_markup::{LoadError, Loader, Tag};
use silverpoint_scene::backend::{Setting, Standing, attribute_key};
use silverpoint_scene::{Element, ElementId, ElementRef, FromVariant, Kind, Scene, Style, Variant};

use super::class::Class;
use super::{Look, dress};
use crate::error::Result;
use crate::input::Event;
use crate::routing::Ui;

/// A control: its typed state, its parts, its looks, its behaviour, its role and its name in XAML.
///
/// The state lives in the element, as the properties that [`FIELDS`](Self::FIELDS) names. So it is copied, saved, undone,
/// bound and styled with no more code. A field named `Value` serves [`Ui::value`], `IsChecked` serves
/// [`Ui::is_checked`], and screen readers are told of those and of `Minimum`, `Maximum` and `Text`.
///
/// ```
/// # use silverpoint_scene::{Element, Style};
/// # use silverpoint_ui::controls::{self, Control, Field, Look};
/// # use silverpoint_ui::{App, Event, Harness, On, Result, Ui, fields};
/// #[derive(Clone, Default)]
/// struct Lamp {
///     is_lit: bool,
/// }
///
/// impl Control for Lamp {
///     const NAME: &str = "Lamp";
///     const ROLE: &str = "Switch";
///     const FIELDS: &[Field<Self>] = fields!["IsChecked" => is_lit];
///
///     fn parts() -> Option<Element> {
///         Some(Element::ellipse(24.0, 24.0).attribute("part", "bulb"))
///     }
///
///     fn show(&self, look: &mut Look) -> Result {
///         let theme = look.theme();
///         look.part("bulb", Style::new().fill(if self.is_lit { theme.accent } else { theme.border }));
///         Ok(())
///     }
///
///     fn react<S: 'static>(&mut self, _: &mut Ui<S>, event: &mut Event) -> Result {
///         self.is_lit ^= event.kind() == On::Click;
///         Ok(())
///     }
/// }
///
/// let mut ui = Ui::<()>::new("Lamps", (100.0, 100.0));
/// ui.register::<Lamp>();
/// let lamp = ui.add(Lamp::element())?;
/// let mut test = Harness::new(App::new(ui, ()))?;
/// test.click_on(lamp)?;
/// assert!(test.ui.is_checked(lamp)?);
/// # Ok::<(), silverpoint_ui::Error>(())
/// ```
#[expect(unused_variables, reason = "their names are documentation")]
pub trait Control: Clone + Default + 'static {
    /// Its class, and its element in XAML: ASCII letters and digits, from a capital.
    const NAME: &'static str;
    /// What screen readers take it for, as for the attribute `"role"`; empty for nothing.
    const ROLE: &'static str;
    /// Its properties. Write them with [`fields!`](crate::fields).
    const FIELDS: &'static [Field<Self>] = &[];
    #[doc(hidden)]
    const KIND: Kind = Kind::Border;

    /// What its own element, a border, has in any state and theme: its padding, or that it is focusable.
    fn frame() -> Style {
        Style::new()
    }

    /// What is inside it, unless it has a `Template`. Name each part with the attribute `"part"`, and leave room for
    /// what its user puts in it with a [`presenter`](super::presenter).
    fn parts() -> Option<Element> {
        None
    }

    /// Makes the fields agree, as by keeping a value in its range. It is called after each reading and change.
    fn coerce(&mut self) {}

    /// Says how it looks now. It is called whenever its state, its size or the theme may have changed.
    ///
    /// # Errors
    /// They go the way of a handler's.
    fn show(&self, look: &mut Look<'_>) -> Result {
        Ok(())
    }

    /// Sees each event that reaches it, handled or not, before its element's handlers. The fields that it changes are
    /// stored, for undo too, and then it raises [`On::Change`](crate::On::Change).
    ///
    /// # Errors
    /// They go the way of a handler's.
    fn react<S: 'static>(&mut self, ui: &mut Ui<S>, event: &mut Event) -> Result {
        Ok(())
    }

    /// Follows a property that has been set by name, as a radio button clears the others.
    ///
    /// # Errors
    /// They are returned to whoever set it.
    fn follow(&self, scene: &mut Scene, id: ElementId, property: &str) -> Result {
        Ok(())
    }

    /// Tells screen readers more than its role and its fields do.
    fn describe(&self, scene: &Scene, id: ElementId, node: &mut Node) {}

    /// Reads it from XAML: its fields and its content. Override it to accept other spellings or to check values.
    ///
    /// # Errors
    /// If a value is not of its field's type.
    fn read_xaml(tag: &mut Tag<'_>) -> Result<Element, LoadError> {
        tag.control(Self::element())
    }

    /// An element that is this control, with no field set.
    fn element() -> Element {
        let root = Element::new(Self::KIND).restyled().standing_as(Standing::CONTROL).attribute("class", Self::NAME);
        root.data(Class::of::<Self>()).with(Setting::Dresser(Some(dress::DRESSER)))
    }

    /// The state of an element that is this control. A field whose value is of another type has its default.
    fn of(element: ElementRef<'_>) -> Self {
        let mut state = Self::default();
        for field in Self::FIELDS {
            if let Some(stored) = element.named_value(attribute_key(field.name)) {
                _ = (field.set)(&mut state, stored.value());
            }
        }
        state.coerce();
        state
    }

    /// Teaches a [`loader`](crate::controls::loader) this control, under its name with any prefix or none.
    fn in_xaml(loader: Loader) -> Loader {
        teach::<Self>(loader).element(Loader::ANY_NAMESPACE, Self::NAME, Self::read_xaml)
    }
}

/// Teaches a loader a control in XAML's own namespace.
pub(crate) fn teach<T: Control>(mut loader: Loader) -> Loader {
    if let Some(kit) = loader.kit() {
        kit.classes.insert(T::NAME, T::FIELDS.iter().map(|field| (field.name, field.convert)).collect());
    }
    loader.element(Loader::XAML, T::NAME, T::read_xaml)
}

/// One property of a [`Control`], as [`fields!`](crate::fields) makes it.
pub struct Field<T> {
    #[doc(hidden)]
    pub name: &'static str,
    #[doc(hidden)]
    pub get: fn(&T) -> Variant,
    #[doc(hidden)]
    pub set: fn(&mut T, &Variant) -> Result<(), &'static str>,
    #[doc(hidden)]
    pub convert: Convert,
}

impl<T> Field<T> {
    #[doc(hidden)]
    pub fn assign<V: FromVariant>(place: &mut V, value: &Variant) -> Result<(), &'static str> {
        value.to().map(|value| *place = value).ok_or(V::EXPECTED)
    }
}

impl<T> std::fmt::Debug for Field<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Field").field(&self.name).finish()
    }
}

/// The [`FIELDS`](crate::controls::Control::FIELDS) of a control: `fields!["Value" => value, "Maximum" => maximum]`.
///
/// Each field's type converts to and from a [`Variant`].
#[macro_export]
macro_rules! fields {
    ($($name:literal => $($field:ident).+),* $(,)?) => {
        &[$($crate::controls::Field {
            name: $name,
            get: |state: &Self| ::core::clone::Clone::clone(&state.$($field).+).into(),
            set: |state: &mut Self, value| $crate::controls::Field::<Self>::assign(&mut state.$($field).+, value),
            convert: |value| {
                let mut state = <Self as ::core::default::Default>::default();
                $crate::controls::Field::<Self>::assign(&mut state.$($field).+, value).map(|()| state.$($field).+.into())
            },
        }),*]
    };
}
