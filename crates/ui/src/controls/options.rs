//! Setting up a control before it is added.

use silverpoint_scene::Element;

use super::class::painted;
use super::menu;

mod sealed {
    pub trait Sealed {}
    impl Sealed for silverpoint_scene::Element {}
}

/// What controls have besides the properties of every [`Element`]. An option that a control has no use for does nothing.
///
/// ```
/// # use silverpoint_ui::controls::{self, ControlOptions};
/// let volume = controls::slider(0.0..=10.0).step(1.0).value(7.0).label("Volume").width(200.0);
/// let files = controls::list_box(["a.txt", "b.txt"]).selected(0).context_menu([controls::menu_item("Open")]);
/// ```
pub trait ControlOptions: sealed::Sealed + Into<Element> {
    /// Paints a button or a label in the theme's accent, as the main one.
    fn accent(self) -> Element {
        set(self.into(), "accent", true)
    }

    /// Paints a label as a hint.
    fn muted(self) -> Element {
        set(self.into(), "muted", true)
    }

    /// Checks or clears a check box or a radio button.
    #[doc(alias = "IsChecked")]
    fn checked(self, is_checked: bool) -> Element {
        set(self.into(), "checked", is_checked)
    }

    /// Groups a radio button with all of that group in its name scope, whatever their parents.
    #[doc(alias = "GroupName")]
    fn group(self, name: impl AsRef<str>) -> Element {
        self.into().attribute("group", name)
    }

    /// The value of a slider or a progress bar, which is kept within its range.
    fn value(self, value: f64) -> Element {
        set(self.into(), "value", value)
    }

    /// Keeps a slider on multiples of `step` from the start of its range.
    #[doc(alias = "TickFrequency")]
    fn step(self, step: f64) -> Element {
        set(self.into(), "step", step)
    }

    /// The selected item of a list box or a combo box; none if it is past the end.
    #[doc(alias = "SelectedIndex")]
    fn selected(self, index: usize) -> Element {
        set(self.into(), "selected", index)
    }

    /// What a text box or a combo box shows while it is empty.
    #[doc(alias = "PlaceholderText", alias = "Watermark")]
    fn placeholder(self, text: impl AsRef<str>) -> Element {
        set(self.into(), "placeholder", text.as_ref())
    }

    /// Lets the text of a text box be selected and copied, and not changed.
    #[doc(alias = "IsReadOnly")]
    fn read_only(self) -> Element {
        self.into().attribute("read-only", "true")
    }

    /// The most characters that can be typed or pasted into a text box.
    fn max_length(self, characters: usize) -> Element {
        self.into().attribute("max-length", characters.to_string())
    }

    /// The name that assistive technology gives any element, in place of its text.
    #[doc(alias = "AutomationProperties.Name")]
    fn label(self, name: impl AsRef<str>) -> Element {
        self.into().attribute("label", name)
    }

    /// A tip that any element shows when the pointer or the keyboard focus rests on it.
    #[doc(alias = "ToolTip", alias = "ToolTipService")]
    fn tooltip(self, text: impl AsRef<str>) -> Element {
        self.into().attribute("tooltip", text)
    }

    /// Gives a control or a panel a menu of [`menu_item`](super::menu_item)s and [`separator`](super::separator)s, which
    /// opens on a secondary click in it, the Menu key or Shift+F10. The menu is a collapsed child.
    #[doc(alias = "ContextMenu")]
    fn context_menu(self, items: impl IntoIterator<Item = Element>) -> Element {
        self.into().attribute("context-menu", "child").child(menu::with_items(items.into_iter().collect()))
    }
}

impl ControlOptions for Element {}

fn set(control: Element, key: &str, value: impl ToString) -> Element {
    painted(control.attribute(key, value.to_string()))
}
