//! Styles and their triggers, as data.

use std::sync::Arc;

use super::{Attribute, Attributes, Property, Setting, attribute_key};
use crate::value::{Binding, BindingSource, Storyboard, Variant};

/// Values that an element has wherever it has none of its own. They are never written into it, and many can share one.
///
/// It has a method for each property, as an [`Element`](crate::Element) does.
///
/// ```
/// # use silverpoint_scene::{Color, Element, Scene, State, Style, ThemeColor};
/// let card = Style::new()
///     .fill(ThemeColor::Surface)
///     .padding(12.0)
///     .when(State::Hovered, Style::new().stroke(ThemeColor::Accent));
/// let mut scene = Scene::new();
/// let red = scene.add(Element::border().style(card).fill(Color::RED))?;
/// assert_eq!(scene.element(red)?.padding(), 12.0.into());
/// assert_eq!(scene.element(red)?.fill(), Some(&Color::RED.into()));
/// # Ok::<(), silverpoint_scene::SceneError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Style(Option<Arc<Rules>>);

/// What a [`Style`] holds.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rules {
    /// In the order of [`Property`].
    pub settings: Vec<Setting>,
    /// The properties of controls.
    pub attributes: Attributes,
    /// Values that come from bindings, by the name of their property.
    pub bindings: Vec<(Arc<str>, Binding)>,
    /// Styles for the parts of a control, by their names.
    pub parts: Vec<(Arc<str>, Style)>,
    /// Of two that set one property, the later wins.
    pub triggers: Vec<Trigger>,
}

/// What an element can be in, for a [`Style`] to depend on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum State {
    /// The pointer is over it.
    #[doc(alias = "IsMouseOver")]
    Hovered,
    /// It is held down, by the pointer or by Space.
    Pressed,
    /// It has the keyboard focus.
    Focused,
    /// It or something in it has the keyboard focus.
    FocusWithin,
    /// It owns an open popup.
    Open,
    /// It or an ancestor is not enabled.
    Disabled,
    /// Its `IsChecked` is true.
    Checked,
    /// Its `IsSelected` is true.
    Selected,
    /// Its `IsExpanded` is true.
    Expanded,
}

impl State {
    /// The property that tells, and its value in this state.
    #[doc(hidden)]
    pub fn condition(self) -> (&'static str, bool) {
        match self {
            Self::Hovered => ("IsMouseOver", true),
            Self::Pressed => ("IsPressed", true),
            Self::Focused => ("IsFocused", true),
            Self::FocusWithin => ("IsKeyboardFocusWithin", true),
            Self::Open => ("IsDropDownOpen", true),
            Self::Disabled => ("IsEnabled", false),
            Self::Checked => ("IsChecked", true),
            Self::Selected => ("IsSelected", true),
            Self::Expanded => ("IsExpanded", true),
        }
    }
}

/// What happens while something holds, or when an event comes.
#[derive(Clone, Debug, PartialEq)]
pub struct Trigger {
    /// What sets it off.
    pub cause: Cause,
    /// What applies while its conditions hold.
    pub style: Style,
    /// What is done at the event, or when the conditions come to hold.
    pub actions: Vec<Action>,
    /// What is done when they cease to.
    pub exit_actions: Vec<Action>,
}

/// What sets a [`Trigger`] off.
#[derive(Clone, Debug, PartialEq)]
pub enum Cause {
    /// Each binding has its value.
    Conditions(Vec<(Binding, Variant)>),
    /// An event of that name in XAML reaches the element, or the one named `source`.
    Event {
        /// Such as `MouseEnter`.
        name: Arc<str>,
        /// An element's name, or a part's.
        source: Option<Arc<str>>,
    },
}

/// What a [`Trigger`] does.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// Begins a storyboard, which other actions then know by the name.
    Begin(Option<Arc<str>>, Storyboard),
    /// Steers the storyboard that was begun under the name.
    Steer(Arc<str>, Steering),
}

/// What can be done to a storyboard that has begun.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "each is the method of `Scene` of that name")]
pub enum Steering {
    Pause,
    Resume,
    Stop,
    Seek(f64),
    SkipToEnd,
    SetSpeed(f64),
}

impl Style {
    /// A style that sets nothing.
    pub const fn new() -> Self {
        Self(None)
    }

    /// Sets a property that a control has besides those of every element, such as `IsAccent` or `Template`.
    pub fn property(mut self, name: &str, value: impl Into<Variant>) -> Self {
        self.rules_mut().attributes.set(attribute_key(name), Some(Attribute::typed(value.into())));
        self
    }

    /// Takes the value of any property, by its name in XAML, from a binding.
    pub fn bind(mut self, property: &str, binding: impl Into<Binding>) -> Self {
        self.rules_mut().bindings.push((property.into(), binding.into()));
        self
    }

    /// Styles the part of a control that has this name.
    #[doc(alias = "TargetName")]
    pub fn part(mut self, name: &str, style: Style) -> Self {
        self.rules_mut().parts.push((name.into(), style));
        self
    }

    /// Lays `style` over this one while the element is in `state`. Of several that apply, the later wins.
    #[doc(alias = "Trigger", alias = "VisualState")]
    pub fn when(self, state: State, style: Style) -> Self {
        let (property, value) = state.condition();
        self.when_equal(Binding::new(property).source(BindingSource::Itself), value, style)
    }

    /// Lays `style` over this one while `binding` has that value.
    #[doc(alias = "DataTrigger")]
    pub fn when_equal(mut self, binding: impl Into<Binding>, value: impl Into<Variant>, style: Style) -> Self {
        let cause = Cause::Conditions(vec![(binding.into(), value.into())]);
        self.rules_mut().triggers.push(Trigger { cause, style, actions: Vec::new(), exit_actions: Vec::new() });
        self
    }

    /// This style with all of `other` laid over it.
    #[doc(alias = "BasedOn")]
    pub fn and(mut self, other: &Style) -> Self {
        let Some(other) = other.rules() else { return self };
        self = other.settings.iter().cloned().fold(self, Self::with);
        let rules = self.rules_mut();
        other.attributes.iter().for_each(|(key, attribute)| rules.attributes.set(key, Some(attribute.clone())));
        rules.bindings.extend(other.bindings.iter().cloned());
        rules.parts.extend(other.parts.iter().cloned());
        rules.triggers.extend(other.triggers.iter().cloned());
        self
    }

    /// Sets a property that is chosen at run time.
    #[doc(hidden)]
    pub fn with(mut self, setting: Setting) -> Self {
        let settings = &mut self.rules_mut().settings;
        match settings.binary_search_by_key(&setting.property(), Setting::property) {
            Ok(index) => settings[index] = setting,
            Err(index) => settings.insert(index, setting),
        }
        self
    }

    #[doc(hidden)]
    pub fn rules(&self) -> Option<&Rules> {
        self.0.as_deref()
    }

    #[doc(hidden)]
    pub fn rules_mut(&mut self) -> &mut Rules {
        Arc::make_mut(self.0.get_or_insert_default())
    }

    pub(crate) fn settings(&self) -> &[Setting] {
        self.rules().map_or(&[], |rules| &rules.settings)
    }

    pub(crate) fn setting(&self, property: Property) -> Option<&Setting> {
        self.settings().iter().find(|setting| setting.property() == property)
    }

    /// The first value in it that an element would refuse.
    pub(crate) fn invalid_setting(&self) -> Option<&Setting> {
        let rules = self.rules()?;
        let mut inner = rules.parts.iter().map(|(_, style)| style).chain(rules.triggers.iter().map(|one| &one.style));
        rules
            .settings
            .iter()
            .find(|setting| setting.validate().is_err())
            .or_else(|| inner.find_map(Self::invalid_setting))
    }
}

impl PartialEq for Style {
    fn eq(&self, other: &Self) -> bool {
        matches!((&self.0, &other.0), (Some(a), Some(b)) if Arc::ptr_eq(a, b)) || self.0 == other.0
    }
}
