//! The controls' names and properties in XAML.

use silverpoint_markup::{LoadError, Loader, Tag};
use silverpoint_scene::backend::{Property, Setting};
use silverpoint_scene::{Element, Kind, Orientation, TextAlignment};

use super::class::{Class, painted_with};
use super::{ControlOptions, button_with, combo_box, group_box, items, list_box, menu, parts, toggle};

type Result<T = Element> = std::result::Result<T, LoadError>;
type Factory = fn(&mut Tag<'_>) -> Result;

const CONTROLS: [(&str, Factory); 15] = [
    ("Button", |tag| flags(button_with(content(tag)?), tag, &[("IsAccent", "accent")])),
    ("CheckBox", |tag| toggle(tag, Class::CheckBox)),
    ("RadioButton", |tag| texts(toggle(tag, Class::RadioButton)?, tag, &[("GroupName", "group")])),
    ("Slider", slider),
    ("ProgressBar", |tag| ranged(tag, super::progress_bar, 100.0)),
    ("TextBox", text_box),
    ("ListBox", |tag| list(tag, list_box::with_items)),
    ("ComboBox", |tag| texts(list(tag, combo_box::with_items)?, tag, PLACEHOLDER)),
    ("ListBoxItem", item),
    ("ComboBoxItem", item),
    ("ContextMenu", |tag| Ok(menu::with_items(children(tag, "Items")?))),
    ("MenuItem", menu_item),
    ("Separator", |_| Ok(super::separator())),
    ("Label", label),
    ("GroupBox", |tag| Ok(group_box(tag.string("Header")?.unwrap_or_default(), content(tag)?))),
];

const PLACEHOLDER: &[(&str, &str)] = &[("PlaceholderText", "placeholder"), ("Watermark", "placeholder")];
const FONT: [Property; 4] = [Property::FontFamily, Property::FontSize, Property::FontWeight, Property::FontStyle];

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
    let loader = CONTROLS.into_iter().fold(Loader::new(), |loader, (name, factory)| {
        loader.element(Loader::XAML, name, move |tag| finish(factory(tag)?, tag))
    });
    ["clr-namespace:System", "http://schemas.microsoft.com/winfx/2006/xaml"].into_iter().fold(
        loader,
        |loader, namespace| {
            loader.element(namespace, "String", |tag| {
                Ok(parts::named("label", Element::text_block(tag.text()?.unwrap_or_default())))
            })
        },
    )
}

/// Applies what changes how a control is painted. The loader applies the rest.
fn finish(mut control: Element, tag: &mut Tag<'_>) -> Result {
    let (own_ink, inherited, unset) = (tag.brush("Foreground")?, tag.text_block(""), Element::text_block(""));
    let is_set = |&property: &Property| inherited.setting(property) != unset.setting(property);
    control =
        FONT.into_iter().filter(is_set).fold(control, |control, property| control.with(inherited.setting(property)));
    if let Some(size) = tag.number("FontSize")? {
        control = control.font_size(size);
    }
    if let Some(is_enabled) = tag.flag("IsEnabled")? {
        control = control.enabled(is_enabled);
    }
    if control.kind() == Kind::Border {
        control = tag.brush("Background")?.into_iter().fold(control, Element::fill);
        control = tag.brush("BorderBrush")?.into_iter().fold(control, Element::stroke);
    }
    let ink = (own_ink.is_some() || is_set(&Property::Fill)).then(|| inherited.setting(Property::Fill));
    // Only that it has a size matters for its looks. The loader reads the value.
    let [width, height] = ["Width", "Height"].map(|property| tag.has(property).then_some(0.0));
    let natural_size = [Property::Width, Property::Height].map(|property| control.setting(property));
    let control = painted_with(control.width(width).height(height), |scene, id| {
        let inked = match Class::of(scene, id) {
            Some(Class::Label) => id,
            Some(Class::Slider | Class::ProgressBar) if own_ink.is_some() => parts::find(scene, id, "level"),
            Some(Class::TextBox) => parts::find(scene, id, "text"),
            Some(Class::GroupBox) => parts::find(scene, id, "heading"),
            _ => parts::find(scene, id, "label"),
        };
        ink.map_or(Ok(()), |ink| parts::allow_missing(scene.edit(inked).and_then(|edit| edit.with(ink)).map(drop)))
    });
    Ok(natural_size.into_iter().fold(control, Element::with))
}

/// Turns each property that is set into an attribute.
fn attributes<'t, T: ToString>(
    control: Element,
    tag: &mut Tag<'t>,
    names: &[(&str, &str)],
    read: fn(&mut Tag<'t>, &str) -> Result<Option<T>>,
) -> Result {
    names.iter().try_fold(control, |control, &(property, key)| {
        Ok(read(tag, property)?.into_iter().fold(control, |control, value| control.attribute(key, value.to_string())))
    })
}

fn flags(control: Element, tag: &mut Tag<'_>, names: &[(&str, &str)]) -> Result {
    attributes(control, tag, names, Tag::flag)
}

fn texts(control: Element, tag: &mut Tag<'_>, names: &[(&str, &str)]) -> Result {
    attributes(control, tag, names, Tag::string)
}

fn choice<T: Copy>(tag: &mut Tag<'_>, property: &str, choices: &[(&str, T)]) -> Result<Option<T>> {
    let Some(written) = tag.string(property)? else { return Ok(None) };
    let found = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(written.trim()));
    let names = || choices.iter().map(|&(name, _)| name).collect::<Vec<_>>().join(", ");
    found
        .map(|&(_, value)| Some(value))
        .ok_or_else(|| tag.error(format!("{property} is {written:?}: write one of {}", names())))
}

/// A whole number from `least` up.
fn whole(tag: &mut Tag<'_>, property: &str, least: f64) -> Result<Option<f64>> {
    match tag.number(property)? {
        Some(number) if number.fract() != 0.0 || number < least => {
            Err(tag.error(format!("{property} is \"{number}\": write a whole number, {least} or more")))
        }
        number => Ok(number),
    }
}

/// The child elements, and those in the property that they are short for.
fn children(tag: &mut Tag<'_>, property: &str) -> Result<Vec<Element>> {
    let mut elements = tag.elements(property)?;
    elements.append(&mut tag.children()?);
    Ok(elements)
}

fn content(tag: &mut Tag<'_>) -> Result {
    let mut elements = children(tag, "Content")?;
    elements.extend(tag.text()?.map(|text| tag.text_block(&text)));
    if elements.len() > 1 {
        tag.warn(format!("a {} has one content, and the rest is left out: put it all in a panel", tag.name()));
    }
    Ok(as_label(elements.into_iter().next().unwrap_or_else(|| tag.text_block("")), tag))
}

/// Text without a font of its own takes the control's.
fn as_label(content: Element, tag: &Tag<'_>) -> Element {
    let inherited = tag.text_block("");
    let mut properties = FONT.into_iter().chain([Property::TextAlignment, Property::LineHeight]);
    let is_plain = content.kind() == Kind::TextBlock
        && properties.all(|property| content.setting(property) == inherited.setting(property));
    if is_plain && attribute(&content, "class").is_none() { parts::named("label", content) } else { content }
}

fn attribute(element: &Element, key: &str) -> Option<String> {
    let Setting::Attributes(attributes) = element.setting(Property::Attributes) else { return None };
    attributes?.get(key).cloned()
}

fn toggle(tag: &mut Tag<'_>, class: Class) -> Result {
    flags(toggle::toggle(class, content(tag)?), tag, &[("IsChecked", "checked")])
}

fn ranged(tag: &mut Tag<'_>, build: fn(std::ops::RangeInclusive<f64>) -> Element, default_maximum: f64) -> Result {
    let minimum = tag.number("Minimum")?.unwrap_or(0.0);
    let maximum = tag.number("Maximum")?.unwrap_or(default_maximum.max(minimum));
    if maximum < minimum {
        return Err(tag.error(format!("Maximum is \"{maximum}\": write at least the Minimum, {minimum}")));
    }
    let orientation =
        choice(tag, "Orientation", &[("Horizontal", Orientation::Horizontal), ("Vertical", Orientation::Vertical)])?;
    let control = build(minimum..=maximum).orientation(orientation.unwrap_or(Orientation::Horizontal));
    attributes(control, tag, &[("Value", "value")], Tag::number)
}

fn slider(tag: &mut Tag<'_>) -> Result {
    let mut slider = ranged(tag, super::slider, 10.0)?;
    let ticks = tag.number("TickFrequency")?;
    if tag.flag("IsSnapToTickEnabled")? == Some(true) {
        slider = slider.step(ticks.unwrap_or(1.0));
    }
    let steps = [("StepFrequency", "step"), ("SmallChange", "small-change"), ("LargeChange", "large-change")];
    attributes(slider, tag, &steps, Tag::number)
}

fn text_box(tag: &mut Tag<'_>) -> Result {
    let text = tag.string("Text")?.or(tag.text()?).unwrap_or_default();
    let is_multiline = tag.flag("AcceptsReturn")? == Some(true);
    let wraps = choice(tag, "TextWrapping", &[("NoWrap", false), ("Wrap", true), ("WrapWithOverflow", true)])?;
    if wraps.is_some_and(|wraps| wraps != is_multiline) {
        tag.warn("TextWrapping is left out: a TextBox wraps if it has AcceptsReturn, and otherwise does not");
    }
    let mut control = if is_multiline { super::text_area(text) } else { super::text_box(text) };
    let alignments =
        [("Left", TextAlignment::Left), ("Center", TextAlignment::Center), ("Right", TextAlignment::Right)];
    control = choice(tag, "TextAlignment", &alignments)?.into_iter().fold(control, Element::text_alignment);
    // 0 is how XAML says that there is no limit.
    if let Some(length) = whole(tag, "MaxLength", 0.0)?.filter(|&length| length > 0.0) {
        control = control.max_length(length as usize);
    }
    flags(texts(control, tag, PLACEHOLDER)?, tag, &[("IsReadOnly", "read-only")])
}

fn item(tag: &mut Tag<'_>) -> Result {
    flags(items::item(Class::ListBoxItem, content(tag)?), tag, &[("IsSelected", "is-selected")])
}

fn list(tag: &mut Tag<'_>, build: fn(Vec<Element>) -> Element) -> Result {
    let is_item = |child: &Element| matches!(attribute(child, "class").as_deref(), Some("ListBoxItem" | "Separator"));
    let children = children(tag, "Items")?.into_iter();
    let items: Vec<_> = children
        .map(|child| if is_item(&child) { child } else { items::item(Class::ListBoxItem, as_label(child, tag)) })
        .collect();
    let marked = items.iter().position(|item| attribute(item, "is-selected").as_deref() == Some("true"));
    let selected =
        whole(tag, "SelectedIndex", -1.0)?.filter(|&index| index >= 0.0).map(|index| index as usize).or(marked);
    if let Some(index) = selected.filter(|&index| index >= items.len()) {
        tag.warn(format!("SelectedIndex is {index}, and there are {} items: none is selected", items.len()));
    }
    Ok(selected.into_iter().fold(build(items), |list, index| list.attribute("selected", index.to_string())))
}

fn menu_item(tag: &mut Tag<'_>) -> Result {
    let text = tag.string("Header")?.or(tag.text()?).unwrap_or_default();
    Ok(super::menu_item(format!("{text}\t{}", tag.string("InputGestureText")?.unwrap_or_default())))
}

fn label(tag: &mut Tag<'_>) -> Result {
    let content = content(tag)?;
    let Setting::Text(Some(text)) = content.setting(Property::Text) else {
        return Ok(Element::border().child(content));
    };
    flags(super::label(text), tag, &[("IsMuted", "muted"), ("IsAccent", "accent")])
}
