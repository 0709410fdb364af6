//! Setting up a control before it is added.

use silverpoint_scene::{Element, Template, Variant};

use super::{Control, menu};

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
        self.into().property("IsAccent", true)
    }

    /// Paints a label as a hint.
    fn muted(self) -> Element {
        self.into().property("IsMuted", true)
    }

    /// Checks or clears a check box, a radio button, a toggle button or a menu item.
    #[doc(alias = "IsChecked")]
    fn checked(self, is_checked: bool) -> Element {
        let control = self.into().property("IsChecked", is_checked);
        let is_menu_item = control.named_value("class").is_some_and(|class| class.text() == menu::MenuItem::NAME);
        if is_menu_item { control.property("IsCheckable", true) } else { control }
    }

    /// Groups a radio button or a toggle button with all of that group in its name scope, whatever their parents.
    #[doc(alias = "GroupName")]
    fn group(self, name: impl AsRef<str>) -> Element {
        self.into().property("GroupName", name.as_ref())
    }

    /// The value of a slider, a number box or a progress bar, which is kept within its range.
    fn value(self, value: f64) -> Element {
        self.into().property("Value", finite(value))
    }

    /// Keeps a slider or a number box on multiples of `step` from the start of its range.
    #[doc(alias = "TickFrequency")]
    fn step(self, step: f64) -> Element {
        self.into().property("StepFrequency", finite(step))
    }

    /// The selected item of a list box, a combo box or tabs; none if it is past the end.
    #[doc(alias = "SelectedIndex")]
    fn selected(self, index: usize) -> Element {
        self.into().property("SelectedIndex", index)
    }

    /// What a text box or a combo box shows while it is empty.
    #[doc(alias = "PlaceholderText", alias = "Watermark")]
    fn placeholder(self, text: impl AsRef<str>) -> Element {
        self.into().property("PlaceholderText", text.as_ref())
    }

    /// Lets the text of a text box be selected and copied, and not changed.
    #[doc(alias = "IsReadOnly")]
    fn read_only(self) -> Element {
        self.into().property("IsReadOnly", true)
    }

    /// The most characters that can be typed or pasted into a text box.
    fn max_length(self, characters: usize) -> Element {
        self.into().property("MaxLength", characters)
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

    /// Gives any element a menu of [`menu_item`](super::menu_item)s and [`separator`](super::separator)s, which
    /// opens on a secondary click in it, a long press, the Menu key or Shift+F10. The menu is none of its children.
    #[doc(alias = "ContextMenu")]
    fn context_menu(self, items: impl IntoIterator<Item = Element>) -> Element {
        self.into().child(menu::aside(items))
    }

    /// Gives a check box a third state after checked, in which its `IsChecked` is null.
    #[doc(alias = "IsThreeState")]
    fn three_state(self) -> Element {
        self.into().property("IsThreeState", true)
    }

    /// Has a progress bar show only that work goes on.
    #[doc(alias = "IsIndeterminate")]
    fn indeterminate(self) -> Element {
        self.into().property("IsIndeterminate", true)
    }

    /// Lets any text be typed into a combo box. [`Ui::text`](crate::Ui::text) reads it.
    #[doc(alias = "IsEditable")]
    fn editable(self) -> Element {
        self.into().property("IsEditable", true)
    }

    /// Shows the content of an expander.
    #[doc(alias = "IsExpanded")]
    fn expanded(self) -> Element {
        self.into().property("IsExpanded", true)
    }

    /// Lets several rows of a virtual list, a tree or a table be selected.
    #[doc(alias = "SelectionMode")]
    fn multiple(self) -> Element {
        self.into().property("IsMultiSelect", true)
    }

    /// Has a button clicked by an Enter that nothing else uses.
    #[doc(alias = "IsDefault")]
    fn default_button(self) -> Element {
        self.into().property("IsDefault", true)
    }

    /// Has a button clicked by an Escape that nothing else uses. In a dialog its click closes that.
    #[doc(alias = "IsCancel")]
    fn cancel_button(self) -> Element {
        self.into().property("IsCancel", true)
    }

    /// Replaces a control's parts. It finds those that it knows by their names, and puts its content in a
    /// [`presenter`](super::presenter).
    #[doc(alias = "ControlTemplate")]
    fn template(self, template: impl Into<Template>) -> Element {
        self.into().property("Template", template.into())
    }

    /// Shows each piece of a list's data as a copy of `template`, whose bindings read it.
    #[doc(alias = "DataTemplate")]
    fn item_template(self, template: impl Into<Template>) -> Element {
        self.into().property("ItemTemplate", template.into())
    }

    /// The path in each piece of a list's data to what identifies it, so that it keeps its item when its values change.
    fn item_key(self, path: impl AsRef<str>) -> Element {
        self.into().property("ItemKeyPath", path.as_ref())
    }
}

impl ControlOptions for Element {}

fn finite(number: f64) -> Variant {
    number.is_finite().then_some(number).into()
}
