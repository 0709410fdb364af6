//! Styles and their setters.

use silverpoint_scene::backend::{Property, Setting, Standing};
use silverpoint_scene::{Element, Kind, Style};

use super::Tag;
use super::control::class_of;
use super::member::{Member, Resolved};
use super::passed_over::is_passed_over;
use super::properties::Draft;
use super::reader::Reader;
use super::resources::{type_key, type_name};
use super::tag::member_name;
use super::text::is_inherited;
use super::tree::kind_named;
use crate::error::{Result, quoted};
use crate::vocabulary::default_root;
use crate::xml::{Node, Space, split_name};

impl<'a> Tag<'a> {
    /// Puts the setters of the element's style beneath its own members.
    pub(super) fn apply_style(&mut self) -> Result<()> {
        let style = match self.take("Style") {
            Some(member) => member.resolve()?,
            None if self.reader.resources.has_implicit_styles => self
                .reader
                .find_resource(self.node, &type_key(self.name()))?
                .map_or(Resolved::Nothing, Resolved::Resource),
            None => return Ok(()),
        };
        if let Resolved::Inline(node) | Resolved::Resource(node) = style {
            self.style = Some(node.id());
        }
        self.add_style(style)
    }

    fn add_style(&mut self, style: Resolved<'a>) -> Result<()> {
        let node = match style {
            Resolved::Inline(node) | Resolved::Resource(node) => node,
            Resolved::Text(text) if !text.is_empty() => {
                return Err(self.error(format!("Style is {}: write {{StaticResource KEY}}", quoted(&text))));
            }
            _ => return Ok(()),
        };
        let reader = self.reader;
        reader.within(node, || {
            let mut style = Tag::open(reader, node)?;
            if style.name() != "Style" {
                return style.unsupported::<()>().map(drop);
            }
            let mut members = Vec::from_iter(style.take("Triggers"));
            members.append(&mut style.setters()?);
            members.iter_mut().for_each(|member| member.is_from_style = true);
            self.members.splice(..0, members);
            let base = style.take("BasedOn").filter(|base| !base.names_a_default_style());
            style.members.retain(|member| !matches!(&*member.name, "TargetType" | "Name" | "Resources"));
            style.finish()?;
            base.map_or(Ok(()), |base| self.add_style(base.resolve()?))
        })
    }

    /// Takes the setters of a style or a trigger, each as a member of its target.
    pub(super) fn setters(&mut self) -> Result<Vec<Member<'a>>> {
        let mut members = Vec::new();
        for setter in self.items("Setters")? {
            let mut setter = Tag::open(self.reader, setter)?;
            match (setter.node.attribute(Space::Xaml, "Property"), setter.take("Value")) {
                (Some(property), Some(mut member)) => {
                    let (prefix, property) = split_name(property.trim().trim_matches(['(', ')']));
                    if setter.node.resolve(prefix).1 == Space::Own {
                        member.space = Space::Own;
                    }
                    (member.name, member.written) =
                        (member_name(property).to_owned().into(), property.to_owned().into());
                    member.part = setter.string("TargetName")?;
                    member.is_from_style = true;
                    members.push(member);
                }
                _ if setter.name() == "EventSetter" => {}
                _ => setter.warn("a setter needs a Property and a Value, so this one is left out"),
            }
        }
        // What is in our namespace is exact where the standard property beside it is only close.
        members.sort_by_key(|member| member.space == Space::Own);
        Ok(members)
    }
}

impl Member<'_> {
    /// Whether it asks for a control's own looks, which lie beneath every style anyway.
    fn names_a_default_style(&self) -> bool {
        let super::member::Source::Attribute(text) = &self.source else { return false };
        let key = super::member::extension(text).unwrap_or_default().1;
        let is_class = self.reader.loader.kit.as_ref().is_some_and(|kit| kit.classes.contains_key(type_name(key)));
        key.starts_with('{')
            && is_class
            && self.reader.find_resource(self.node, &type_key(key)).is_ok_and(|found| found.is_none())
    }
}

/// An element like `target`, with nothing set, for setters to be tried on.
fn blank(target: &Element) -> Element {
    let blank = Element::new(target.kind()).restyled();
    class_of(target)
        .into_iter()
        .fold(blank, |blank, class| blank.standing_as(Standing::CONTROL).attribute("class", class))
}

/// The element in a template that has the name, or is the part of that name.
fn part_named<'e>(root: &'e Element, name: &str) -> Option<&'e Element> {
    let mut waiting = vec![root];
    while let Some(element) = waiting.pop() {
        let is_named = matches!(element.setting(Property::Name), Setting::Name(Some(own)) if *own == *name);
        if is_named || element.named_value("part").is_some_and(|part| part.text() == name) {
            return Some(element);
        }
        waiting.extend(element.child_list());
    }
    None
}

impl<'a> Reader<'a> {
    /// An element of the type that a `TargetType` names.
    pub(super) fn stand_in(&self, written: &str) -> Element {
        let name = type_name(written);
        let is_class = self.loader.kit.as_ref().is_some_and(|kit| kit.classes.contains_key(name));
        match kind_named(name).filter(|_| !is_class) {
            Some(kind) => Element::new(kind),
            None => Element::new(default_root(name)).standing_as(Standing::CONTROL).attribute("class", name),
        }
    }

    /// The style that setters make for elements like `target`. `template` has the parts that they may name.
    pub(super) fn style(
        &'a self,
        setters: Vec<Member<'a>>,
        target: &Element,
        template: Option<&Element>,
        owner: Node<'a>,
    ) -> Result<Style> {
        let (mut draft, mut style) = (Draft::new(blank(target)), Style::new());
        let mut parts: Vec<(String, Vec<Member<'a>>)> = Vec::new();
        for mut setter in setters {
            if let Some(name) = setter.part.take() {
                match parts.iter_mut().find(|(other, _)| *other == name) {
                    Some((_, setters)) => setters.push(setter),
                    None => parts.push((name, vec![setter])),
                }
                continue;
            }
            // What text inherits is settled when it is loaded, which will do for a style and not for a trigger.
            let is_handed_down =
                draft.hands_down(&setter) && is_inherited(&setter.name) && !owner.name().ends_with("Trigger");
            if setter.is_binding() && draft.can_bind(&setter) {
                style = setter.binding()?.into_iter().fold(style, |style, binding| style.bind(&setter.name, binding));
            } else if !(is_handed_down || draft.apply(&setter)?.is_some() || is_passed_over(&setter)) {
                setter.warn_unsupported(owner.written());
            }
        }
        for setting in draft.finish().own_settings() {
            match setting {
                Setting::Attributes(Some(all)) => {
                    let set = all.iter().filter(|&(key, _)| key != "class" || class_of(target).is_none());
                    style.rules_mut().attributes = set.map(|(key, value)| (key, value.clone())).collect();
                }
                setting if setting.property().is_styleable() => style = style.with(setting),
                _ => {}
            }
        }
        for (name, setters) in parts {
            // A style may name the parts of a control's own template, whose kinds are not known here.
            let unknown = Element::new(Kind::Border);
            match template.map_or(Some(&unknown), |root| part_named(root, &name).or(self.is_saved.then_some(&unknown)))
            {
                Some(part) => style = style.part(&name, self.style(setters, part, None, owner)?),
                None => owner
                    .place()
                    .warn(format!("the template has no element named {}, so its setters are left out", quoted(&name))),
            }
        }
        Ok(style)
    }

    /// `style`, as one value with the last that was read from the same element of the file if they are equal.
    pub(super) fn shared_style(&self, source: crate::xml::NodeId, style: Style) -> Style {
        let mut styles = self.styles.borrow_mut();
        let known = styles.entry(source).or_insert_with(|| style.clone());
        if *known != style {
            *known = style;
        }
        known.clone()
    }
}
