//! The loader that knows the controls.

use silverpoint_markup::backend::ControlKit;
use silverpoint_markup::{LoadError, Loader, Tag};
use silverpoint_scene::{Brush, Element};

use super::frames::{ContentControl, GroupBox};
use super::items::ListBoxItem;
use super::list_box::ListBox;
use super::model::{dress, parts, triggers};
use super::{Control, catalogue};

type Factory = fn(&mut Tag<'_>) -> Result<Element, LoadError>;

/// Names in XAML that one of our controls stands for, and its class.
const OTHER_NAMES: [(&str, &str, Factory); 6] = [
    ("HeaderedContentControl", GroupBox::NAME, |tag| {
        Ok(GroupBox::read_xaml(tag)?.border_thickness(0.0).padding(0.0).fill(None::<Brush>))
    }),
    ("ComboBoxItem", ListBoxItem::NAME, ListBoxItem::read_xaml),
    ("ListViewItem", ListBoxItem::NAME, ListBoxItem::read_xaml),
    ("ListView", ListBox::NAME, ListBox::read_xaml),
    ("StatusBarItem", ContentControl::NAME, ContentControl::read_xaml),
    ("ToolBarTray", "", |tag| Ok(Element::wrap_panel().children(tag.children()?))),
];

/// A [`Loader`] that knows the controls, under their names in WPF and Silverlight.
///
/// ```
/// # use silverpoint_ui::{Ui, controls};
/// let form = controls::loader().parse(r#"<StackPanel><CheckBox x:Name="Snap" IsChecked="True">Snap</CheckBox></StackPanel>"#)?;
/// let mut ui = Ui::<()>::new("Settings", (320.0, 240.0));
/// ui.set_root(form)?;
/// assert!(ui.is_checked(ui.find("Snap").unwrap())?);
/// # Ok::<(), silverpoint_ui::Error>(())
/// ```
pub fn loader() -> Loader {
    let mut loader = Loader::new();
    *loader.kit() =
        Some(ControlKit { dresser: dress::DRESSER, is_event: triggers::is_event, classes: Default::default() });
    loader = catalogue::in_xaml(loader);
    for (name, class, factory) in OTHER_NAMES {
        if let Some(kit) = loader.kit() {
            kit.classes.extend(kit.classes.get(class).cloned().map(|fields| (name, fields)));
        }
        loader = loader.element(Loader::XAML, name, factory);
    }
    let string = |tag: &mut Tag<'_>| Ok(parts::named("label", Element::text_block(tag.text()?.unwrap_or_default())));
    ["clr-namespace:System", "http://schemas.microsoft.com/winfx/2006/xaml"]
        .into_iter()
        .fold(loader, |loader, space| loader.element(space, "String", string))
}
