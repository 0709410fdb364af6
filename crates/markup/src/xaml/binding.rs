//! `{Binding}` and `{TemplateBinding}`.

use std::borrow::Cow;

use silverpoint_scene::{Binding, BindingMode, BindingSource};

use super::Tag;
use super::member::{Member, Resolved, Source, extension};
use super::resources::type_name;
use super::tag::member_name;
use crate::error::{Result, quoted};
use crate::xml::{Space, split_name};

/// Splits at the commas that are outside braces and quotes, and takes the quotes and escapes out.
fn arguments(text: &str) -> Vec<(Option<String>, String)> {
    let (mut all, mut name, mut value) = (Vec::new(), None, String::new());
    let (mut depth, mut is_quoted, mut was_quoted, mut characters) = (0, false, false, text.chars());
    let finished = |value: &mut String, was_quoted| {
        if was_quoted { std::mem::take(value) } else { std::mem::take(value).trim().to_owned() }
    };
    while let Some(character) = characters.next() {
        match character {
            '\\' => value.extend(characters.next()),
            '\'' if depth == 0 && (is_quoted || value.trim().is_empty()) => {
                value.truncate(if is_quoted { value.len() } else { 0 });
                (is_quoted, was_quoted) = (!is_quoted, true);
            }
            _ if is_quoted => value.push(character),
            ',' if depth == 0 => all.push((name.take(), finished(&mut value, std::mem::take(&mut was_quoted)))),
            '=' if depth == 0 && name.is_none() => name = Some(finished(&mut value, false)),
            _ if was_quoted => {}
            _ => {
                depth += i32::from(character == '{') - i32::from(character == '}');
                value.push(character);
            }
        }
    }
    if name.is_some() || !value.trim().is_empty() {
        all.push((name, finished(&mut value, was_quoted)));
    }
    all
}

impl<'a> Member<'a> {
    /// Whether its value is a binding, if the load can keep one.
    pub(super) fn is_binding(&self) -> bool {
        let is_one = |name: &str| matches!(split_name(name).1, "Binding" | "TemplateBinding");
        self.reader.is_live()
            && self.space != Space::Other
            && match &self.source {
                Source::Attribute(text) => extension(text).is_some_and(|(name, _)| is_one(name)),
                Source::Content => self.node.children().next().is_some_and(|child| is_one(child.name())),
            }
    }

    /// The binding; `None`, with a warning, if it asks for what is not supported.
    pub(super) fn binding(&self) -> Result<Option<Binding>> {
        let (name, options) = match (&self.source, self.node.children().next()) {
            (Source::Attribute(text), _) => {
                let (name, rest) = extension(text).unwrap_or_default();
                let option = |(name, value): (Option<String>, String)| {
                    let name = Cow::from(name.unwrap_or_else(|| "Path".to_owned()));
                    Member {
                        name: name.clone(),
                        written: name,
                        source: Source::Attribute(value.into()),
                        ..self.clone()
                    }
                };
                (split_name(name).1.to_owned(), arguments(rest).into_iter().map(option).collect())
            }
            (Source::Content, Some(node)) => (node.name().to_owned(), Tag::open(self.reader, node)?.members),
            (Source::Content, None) => return Ok(None),
        };
        let mut binding = Binding::default();
        if name == "TemplateBinding" {
            binding = binding.source(BindingSource::Control).mode(BindingMode::OneWay);
        }
        for option in options {
            if !option.apply_to(&mut binding)? {
                self.place.warn(format!(
                    "the binding of {} is left out, as its {} is not supported",
                    self.written,
                    option.quoted()
                ));
                return Ok(None);
            }
        }
        if !matches!(binding.source, BindingSource::Context | BindingSource::Value(_)) {
            binding.path = property_path(&binding.path, name == "TemplateBinding").into();
        }
        Ok(Some(binding))
    }

    fn raw(&self) -> Cow<'_, str> {
        match &self.source {
            Source::Attribute(text) => Cow::Borrowed(&**text),
            Source::Content => self.node.text().into(),
        }
    }

    fn quoted(&self) -> String {
        if self.raw().is_empty() { self.name.to_string() } else { format!("{} {}", self.name, quoted(&self.raw())) }
    }

    /// Sets one option of a binding, and tells whether it is supported.
    fn apply_to(&self, binding: &mut Binding) -> Result<bool> {
        let raw = self.raw();
        let text = || super::member::unescaped(&raw).into();
        match (&*self.name, raw.trim()) {
            ("Path" | "Property", path) if !path.contains('/') || self.reader.is_saved => binding.path = text(),
            ("ElementName", _) => binding.source = BindingSource::Named(text()),
            ("StringFormat", format) if format.contains('{') || self.reader.is_saved => binding.format = Some(text()),
            ("StringFormat", format) => binding.format = Some(format!("{{0:{format}}}").into()),
            ("FallbackValue", _) => binding.fallback = self.variant()?,
            ("Mode", "OneWay") => binding.mode = BindingMode::OneWay,
            ("Mode", "TwoWay") => binding.mode = BindingMode::TwoWay,
            ("Mode", "Default") | ("UpdateSourceTrigger", "PropertyChanged" | "Default") => {}
            ("Source", _) => match self.variant()? {
                Some(value) => binding.source = BindingSource::Value(value),
                None => return Ok(false),
            },
            ("RelativeSource", _) => match self.relative_source()? {
                Some(source) => binding.source = source,
                None => return Ok(false),
            },
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn relative_source(&self) -> Result<Option<BindingSource>> {
        let options = match &self.source {
            Source::Attribute(text) => arguments(extension(text).unwrap_or_default().1),
            Source::Content => match self.resolve()? {
                Resolved::Inline(node) => {
                    node.attributes().map(|one| (Some(one.name.to_owned()), one.value.into())).collect()
                }
                _ => Vec::new(),
            },
        };
        let mut source = None;
        for (name, value) in options {
            source = match (name.as_deref().unwrap_or("Mode"), value.rsplit('.').next().unwrap_or_default()) {
                ("Mode", "Self") => Some(BindingSource::Itself),
                ("Mode", "TemplatedParent") => Some(BindingSource::Control),
                ("AncestorType", _) => Some(BindingSource::Ancestor(type_name(&value).into())),
                ("Mode", "FindAncestor") | ("AncestorLevel", "1") => source,
                _ => return Ok(None),
            };
        }
        Ok(source)
    }
}

/// A path that starts at an element, with its first step as we name that property: an attached one in parentheses.
pub(super) fn property_path(path: &str, is_one_property: bool) -> String {
    let (first, rest) = match path.trim().strip_prefix('(').and_then(|inside| inside.split_once(')')) {
        Some(halves) => halves,
        None if is_one_property => (path.trim(), ""),
        None => return path.to_owned(),
    };
    let name = member_name(split_name(first).1);
    if name.contains('.') { format!("({name}){rest}") } else { format!("{name}{rest}") }
}

impl Tag<'_> {
    /// Sets the bindings among its own members apart, so that nothing takes them for values.
    pub(super) fn take_bindings(&mut self) -> Result<()> {
        let bound: Vec<_> =
            self.members.extract_if(.., |member| !member.is_from_style && member.is_binding()).collect();
        for member in bound {
            self.members.retain(|other| other.name != member.name);
            if let Some(binding) = member.binding()? {
                self.bindings.push((member, binding));
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commas_in_braces_and_quotes_do_not_split() {
        let found = arguments(r"a.b, Format={}{0:#,0} m , Other=' x, y ' ,Last=\{z\}");
        let found: Vec<_> = found.iter().map(|(name, value)| (name.as_deref(), value.as_str())).collect();
        assert_eq!(
            found,
            [(None, "a.b"), (Some("Format"), "{}{0:#,0} m"), (Some("Other"), " x, y "), (Some("Last"), "{z}")]
        );
    }
}
