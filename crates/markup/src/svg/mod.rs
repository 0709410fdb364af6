//! SVG in.
pub(crate) fn load(
    xml: crate::xml::Xml,
    _: crate::limits::Budget,
    _: &crate::files::Folders,
) -> crate::error::Result<(silverpoint_scene::Element, Vec<crate::Warning>)> {
    Err(xml.root().place().invalid("SVG is not read yet"))
}
