//! Bindings, as data. The controls carry them out.

use std::sync::Arc;

use super::Variant;

/// Where a [`Binding`]'s path starts.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum BindingSource {
    /// The data context: the nearest one that is set on the element or above it.
    #[default]
    Context,
    /// The properties of the element of this name, or in a template of the part.
    #[doc(alias = "ElementName")]
    Named(Arc<str>),
    /// The element's own properties.
    Itself,
    /// The properties of the control that the element is a part of.
    #[doc(alias = "TemplatedParent", alias = "TemplateBinding")]
    Control,
    /// The properties of the nearest element above that is this control or kind, such as `ListBoxItem`.
    #[doc(alias = "AncestorType")]
    Ancestor(Arc<str>),
    /// This value.
    Value(Variant),
}

/// Which way values go through a [`Binding`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BindingMode {
    /// Both ways for what a user edits, such as a text box's text, and otherwise one way.
    #[default]
    Default,
    /// From the source to the property.
    OneWay,
    /// And back.
    TwoWay,
}

/// Makes a property follow a piece of data, or a property of another element. A path converts into one.
///
/// ```
/// # use silverpoint_scene::{Binding, Element};
/// let level = Element::text_block("").bind("Text", Binding::new("tank.level").format("{0:F1} m"));
/// let bar = Element::rectangle(0.0, 8.0).bind("Width", Binding::new("Value").element("Zoom"));
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Binding {
    /// The way from the source to the value, as for [`Variant::at`].
    pub path: Arc<str>,
    /// Where that starts.
    pub source: BindingSource,
    /// Which way values go.
    pub mode: BindingMode,
    /// A text with `{0}`, or `{0:F1}` and the like, where the value goes.
    #[doc(alias = "StringFormat")]
    pub format: Option<Arc<str>>,
    /// The value while the path leads to nothing.
    #[doc(alias = "FallbackValue")]
    pub fallback: Option<Variant>,
}

impl Binding {
    /// To that path in the data context.
    pub fn new(path: impl AsRef<str>) -> Self {
        Self { path: path.as_ref().into(), ..Self::default() }
    }

    /// Starts the path at the properties of the element of that name.
    pub fn element(self, name: impl AsRef<str>) -> Self {
        self.source(BindingSource::Named(name.as_ref().into()))
    }

    /// Sets where the path starts.
    pub fn source(self, source: BindingSource) -> Self {
        Self { source, ..self }
    }

    /// Sets which way values go.
    pub fn mode(self, mode: BindingMode) -> Self {
        Self { mode, ..self }
    }

    /// Turns the value into a text.
    pub fn format(self, format: impl AsRef<str>) -> Self {
        Self { format: Some(format.as_ref().into()), ..self }
    }

    /// Sets the value for while the path leads to nothing.
    pub fn fallback(self, value: impl Into<Variant>) -> Self {
        Self { fallback: Some(value.into()), ..self }
    }
}

impl From<&str> for Binding {
    fn from(path: &str) -> Self {
        Self::new(path)
    }
}
