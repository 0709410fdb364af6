//! Setting one property of a live element from its XAML spelling.

use silverpoint_scene::backend::{Property, Setting};
use silverpoint_scene::{Element, ElementId, Scene};

use super::member::{Member, Source};
use super::properties::{Draft, read_setting};
use super::reader::Reader;
use super::resources::Resources;
use super::tag::member_name;
use crate::error::{LoadErrorKind, quoted};
use crate::files::Folders;
use crate::limits::Budget;
use crate::xml::{Space, Xml, split_name};
use crate::{Limits, LoadError, Loader, source};

/// Sets a property of an element as the attribute `property="value"` would in a XAML file.
///
/// `{x:Null}` unsets it, and the properties of the saved format have the prefix `sp:`.
///
/// ```
/// # use silverpoint_markup::set_property;
/// # use silverpoint_scene::{Element, Scene};
/// let mut scene = Scene::new();
/// let tile = scene.add(Element::rectangle(10.0, 10.0))?;
/// set_property(&mut scene, tile, "Canvas.Left", "25")?;
/// assert_eq!(scene.element(tile)?.position().x, 25.0);
/// assert!(set_property(&mut scene, tile, "Canvas.Left", "10,5").is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the element has been removed, its kind has no such property, or the value is bad or would be left out. The error
/// quotes the property or the value, and nothing has changed.
#[doc(alias = "SetValue")]
pub fn set_property(scene: &mut Scene, id: ElementId, property: &str, value: &str) -> Result<(), LoadError> {
    let invalid = |cause: &dyn std::fmt::Display| LoadError::new(LoadErrorKind::Invalid, None, cause);
    let element = scene.element(id).map_err(|error| invalid(&error))?;
    let kind = element.kind();
    let mut draft = Draft::new(element.settings().into_iter().fold(Element::new(kind), Element::with));

    let (loader, budget, folders) = (Loader::new(), Budget::new(Limits::default()), Folders::new([]));
    let xml = Xml::parse(source::Source::new(None, "<Element/>".to_owned(), None), &budget)?;
    let reader = Reader::new(&loader, &budget, &folders, Resources::default(), &xml);
    let (node, (prefix, name)) = (xml.root(), split_name(property.trim()));
    let member = Member {
        reader: &reader,
        name: member_name(name).into(),
        written: property.into(),
        space: node.resolve(prefix).1,
        source: Source::Attribute(value.into()),
        node,
        place: node.place(),
        is_from_style: false,
        part: None,
    };
    let is_known = matches!((member.space, name), (Space::Xaml | Space::Own, _) | (Space::Language, "Name"));
    let changed = if is_known { draft.apply(&member)? } else { None };
    let changed = changed.ok_or_else(|| invalid(&format!("{} is not a property of {kind:?}", quoted(property))))?;
    if let Some(warning) = xml.source.take_warnings().next() {
        return Err(invalid(&warning.cause()));
    }
    // In a file a blank value leaves the default, so here it must not pass for a change.
    let is_unset = value.trim().is_empty() && draft.setting(changed) == element.setting(changed);
    let setting = draft.setting(changed);
    if is_unset && setting != changed.default_setting() && changed != Property::Text {
        return Err(member.refuse("write a value, or {x:Null} for none"));
    }
    scene.edit(id).and_then(|edit| edit.with(setting)).map(drop).map_err(|error| member.refuse(error))
}

/// Reads a property from a text that is nothing else: no markup extension, and no file's name.
pub(crate) fn setting_from_text(property: Property, text: &str) -> Result<Setting, String> {
    let (loader, budget, folders) = (Loader::new(), Budget::new(Limits::default()), Folders::new([]));
    let read = || {
        let xml = Xml::parse(source::Source::new(None, "<Element/>".to_owned(), None), &budget)?;
        let reader = Reader::new(&loader, &budget, &folders, Resources::default(), &xml);
        let (node, source, name) =
            (xml.root(), Source::Attribute(format!("{{}}{text}").into()), property.name().into());
        let (space, place, written) = (Space::Own, node.place(), "it".into());
        read_setting(
            property,
            &Member { reader: &reader, name, written, space, source, node, place, is_from_style: false, part: None },
        )
    };
    read()
        .map(|setting| setting.unwrap_or_else(|| property.default_setting()))
        .map_err(|error| error.cause().to_owned())
}
