//! Styles, triggers, bindings and templates.

use silverpoint_scene::backend::{Action, Cause, Property, Rules, Steering, Trigger, attribute_name};
use silverpoint_scene::{
    Binding, BindingMode, BindingSource, Brush, BrushSlot, ElementRef, Kind, Scene, Style, Template, Variant,
};

use super::element::{PartNames, Spelling};
use super::markup::{Markup, Spelled};
use super::writer::{Identity, Result, Writer};
use super::{SaveError, storyboard};
use crate::vocabulary::{Literal, Time};
use crate::xaml::TEMPLATE_LEVELS;

/// The element that a style or a trigger is written for.
#[derive(Clone, Copy)]
pub(super) struct Subject<'a> {
    pub(super) scene: &'a Scene,
    pub(super) element: ElementRef<'a>,
    pub(super) kind: Kind,
    pub(super) is_control: bool,
    /// Whether the parts that it names are in this scene, as a template's are.
    pub(super) has_parts: bool,
}

impl Writer {
    pub(super) fn style(&mut self, style: &Style, target: &str, subject: Subject<'_>) -> Result<Option<Spelled>> {
        let Some(rules) = style.rules().filter(|&rules| *rules != Rules::default()) else { return Ok(None) };
        let identity = Identity::Style(std::ptr::from_ref(rules).addr(), subject.kind, subject.is_control);
        self.kept_styles.push(style.clone());
        let write = |writer: &mut Self, key: &str| {
            let mut markup = Markup::new("Style").keyed(key).with("TargetType", target.to_owned());
            let (setters, triggers) = writer.deeper(2, |writer| {
                Ok((writer.setters(style, None, subject)?, writer.flat_triggers(style, subject)?))
            })?;
            markup.children = setters;
            if !triggers.is_empty() {
                markup.set("Triggers", Spelled::Elements(triggers));
            }
            let mut text = String::new();
            markup.print(&mut text, Some(2));
            Ok(text)
        };
        self.resource(identity, write).map(Some)
    }

    fn setters(&mut self, style: &Style, part: Option<&str>, mut subject: Subject<'_>) -> Result<Vec<Markup>> {
        let Some(rules) = style.rules() else { return Ok(Vec::new()) };
        if let Some(name) = part {
            let is_it = |one: &ElementRef<'_>| one.name() == Some(name) || one.attribute("part") == Some(name);
            let found = subject
                .scene
                .subtree(subject.scene.root())
                .take_while(|_| subject.has_parts)
                .filter_map(|id| subject.scene.get(id))
                .find(is_it);
            (subject.kind, subject.is_control) =
                found.map_or((Kind::Border, false), |part| (part.kind(), super::control::class_of(part).is_some()));
        }
        let mut spelling = Spelling::for_setters(subject.kind, subject.is_control);
        for setting in rules.settings.iter().filter(|setting| setting.property().is_styleable()) {
            self.setting(&mut spelling, setting, subject.scene, subject.element)?;
        }
        let mut values = spelling.markup.into_members();
        for (key, attribute) in rules.attributes.iter() {
            values.push((attribute_name(key).to_owned(), self.variant(attribute.value())?));
        }
        for (name, binding) in &rules.bindings {
            values.push((
                crate::vocabulary::spelled_name(name, subject.kind, subject.is_control),
                self.binding(binding)?,
            ));
        }
        let setter = |(name, value): (String, Spelled)| {
            Markup::new("Setter")
                .optional("TargetName", part.map(Spelled::string))
                .with("Property", name)
                .with("Value", value)
        };
        let mut setters: Vec<_> = values.into_iter().map(setter).collect();
        for (name, style) in rules.parts.iter().filter(|_| part.is_none()) {
            setters.append(&mut self.setters(style, Some(name), subject)?);
        }
        Ok(setters)
    }

    /// XAML has no trigger within a trigger, so an inner one gets the conditions of the outer too.
    fn flat_triggers(&mut self, style: &Style, subject: Subject<'_>) -> Result<Vec<Markup>> {
        let inner =
            |style: &Style| style.rules().map_or_else(Vec::new, |rules| rules.triggers.iter().rev().cloned().collect());
        let (mut waiting, mut written) = (inner(style), Vec::new());
        while let Some(trigger) = waiting.pop() {
            written.push(self.trigger(&trigger, subject)?);
            waiting.extend(inner(&trigger.style).into_iter().map(|mut nested| {
                if let (Cause::Conditions(all), Cause::Conditions(outer)) = (&mut nested.cause, &trigger.cause) {
                    all.splice(..0, outer.iter().cloned());
                }
                nested
            }));
        }
        Ok(written)
    }

    pub(super) fn trigger(&mut self, trigger: &Trigger, subject: Subject<'_>) -> Result<Markup> {
        let mut actions =
            |list: &[Action]| list.iter().map(|action| self.action(action, subject)).collect::<Result<Vec<_>>>();
        let (entering, leaving) = (actions(&trigger.actions)?, actions(&trigger.exit_actions)?);
        let markup = match &trigger.cause {
            Cause::Event { name, source } => {
                let markup = Markup::new("EventTrigger").with("RoutedEvent", name.to_string());
                return Ok(markup.optional("SourceName", source.as_deref().map(Spelled::string)).holding(entering));
            }
            Cause::Conditions(all) if all.len() == 1 => {
                self.condition(if is_property(&all[0].0) { "Trigger" } else { "DataTrigger" }, &all[0])?
            }
            Cause::Conditions(all) => {
                let conditions = all.iter().map(|one| self.condition("Condition", one)).collect::<Result<_>>()?;
                Markup::new("MultiDataTrigger").with("Conditions", Spelled::Elements(conditions))
            }
        };
        let listed = |actions: Vec<Markup>| (!actions.is_empty()).then_some(Spelled::Elements(actions));
        let markup = markup.optional("EnterActions", listed(entering)).optional("ExitActions", listed(leaving));
        Ok(markup.holding(self.setters(&trigger.style, None, subject)?))
    }

    fn condition(&mut self, name: &'static str, (binding, value): &(Binding, Variant)) -> Result<Markup> {
        let markup = match name {
            "Trigger" => Markup::new(name).with("Property", binding.path.to_string()),
            _ => Markup::new(name).with("Binding", self.binding(binding)?),
        };
        Ok(markup.with("Value", self.variant(value)?))
    }

    fn action(&mut self, action: &Action, subject: Subject<'_>) -> Result<Markup> {
        let (name, steering) = match action {
            Action::Steer(name, steering) => (name, *steering),
            Action::Begin(name, storyboard) => {
                let timeline = storyboard::timeline(self, storyboard, subject.scene, subject.element)?;
                return Ok(Markup::new("BeginStoryboard")
                    .optional("Name", name.as_deref().map(Spelled::string))
                    .holding([timeline]));
            }
        };
        let markup = match steering {
            Steering::Pause => Markup::new("PauseStoryboard"),
            Steering::Resume => Markup::new("ResumeStoryboard"),
            Steering::Stop => Markup::new("StopStoryboard"),
            Steering::SkipToEnd => Markup::new("SkipStoryboardToFill"),
            Steering::Seek(seconds) => Markup::new("SeekStoryboard").literal("Offset", Time(seconds)),
            Steering::SetSpeed(speed) => Markup::new("SetStoryboardSpeedRatio").literal("SpeedRatio", speed),
        };
        Ok(markup.with("BeginStoryboardName", Spelled::string(name)))
    }

    /// As an extension where each option is a plain word, and otherwise as an element.
    pub(super) fn binding(&mut self, binding: &Binding) -> Result<Spelled> {
        let relative = |text: &str| Some(("RelativeSource", Spelled::Text(format!("{{RelativeSource {text}}}"))));
        let source = match &binding.source {
            BindingSource::Named(name) => Some(("ElementName", Spelled::string(name))),
            BindingSource::Itself => relative("Self"),
            BindingSource::Control => relative("TemplatedParent"),
            BindingSource::Ancestor(name) => relative(&format!("AncestorType={name}")),
            BindingSource::Value(value) => Some(("Source", self.variant(value)?)),
            _ => None,
        };
        let options = [
            (!binding.path.is_empty()).then(|| ("Path", Spelled::string(&binding.path))),
            source,
            (binding.mode != BindingMode::Default).then(|| ("Mode", format!("{:?}", binding.mode).into())),
            binding.format.as_deref().map(|format| ("StringFormat", Spelled::string(format))),
            binding
                .fallback
                .as_ref()
                .map(|value| self.variant(value))
                .transpose()?
                .map(|value| ("FallbackValue", value)),
        ];
        let inline = |(name, value): &(&str, Spelled)| match value {
            Spelled::Text(text)
                if *name == "RelativeSource"
                    || text.chars().all(|one| one.is_alphanumeric() || "._[]".contains(one)) =>
            {
                Some(format!(" {name}={text}"))
            }
            Spelled::Text(text) if !text.contains(['\'', '\\']) => Some(format!(" {name}='{text}'")),
            _ => None,
        };
        Ok(match options.iter().flatten().map(inline).collect::<Option<Vec<_>>>() {
            Some(words) => format!("{{Binding{}}}", words.join(",")).into(),
            None => options
                .into_iter()
                .flatten()
                .fold(Markup::new("Binding"), |markup, (name, value)| markup.with(name, value))
                .into(),
        })
    }

    pub(super) fn variant(&mut self, value: &Variant) -> Result<Spelled> {
        Ok(match value {
            Variant::Null => Spelled::null(),
            Variant::Flag(flag) => flag.spell().into(),
            Variant::Number(number) => number.spell().into(),
            Variant::Brush(brush) => self.brush(brush, BrushSlot::Fill, PartNames::default())?,
            Variant::Template(template) => self.template(template)?,
            Variant::List(_) | Variant::Record(_) => self.datum(value)?.into(),
            text => Spelled::string(&text.to_string()),
        })
    }

    /// A value as an element that tells its type.
    fn datum(&mut self, value: &Variant) -> Result<Markup> {
        let text = |name, text: String| Markup::new(name).holding_text(text);
        self.deeper(1, |writer| {
            Ok(match value {
                Variant::Null | Variant::Template(_) => Markup::new("x:Null"),
                Variant::Flag(flag) => text("x:Boolean", flag.spell()),
                Variant::Number(number) if number.is_finite() => text("x:Double", number.spell()),
                Variant::List(items) => Markup::new("x:Array")
                    .holding(items.iter().map(|item| writer.datum(item)).collect::<Result<Vec<_>>>()?),
                Variant::Record(fields) => {
                    let field =
                        |(key, value): (&String, _)| Ok(writer.datum(value)?.with("x:Key", Spelled::string(key)));
                    Markup::new("sp:Record").holding(fields.iter().map(field).collect::<Result<Vec<_>>>()?)
                }
                Variant::Brush(Brush::Themed { name, .. }) => text("x:String", name.key().to_owned()),
                other => match Spelled::string(&other.to_string()) {
                    Spelled::Text(spelled) => text("x:String", spelled).with("xml:space", "preserve".to_owned()),
                    Spelled::Elements(_) => Markup::new("x:Null"),
                },
            })
        })
    }

    fn template(&mut self, template: &Template) -> Result<Spelled> {
        self.resource(Identity::Template(std::ptr::from_ref(template.root()).addr()), |writer, key| {
            writer.kept_templates.push(template.clone());
            let mut scene = Scene::new();
            let root = scene.set_root(template.root().clone()).map_err(|error| SaveError::Unsavable(format!("a template: {error}")))?;
            let element = scene.element(root)?;
            let subject = Subject { scene: &scene, element, kind: Kind::Border, is_control: true, has_parts: true };
            let reads_control = |setting| {
                matches!(setting, silverpoint_scene::backend::Setting::Bindings(Some(all)) if all.iter().any(|one| one.1.source == BindingSource::Control))
            };
            let is_for_control = |one: ElementRef<'_>| one.attribute("presents").is_some() || reads_control(one.setting(Property::Bindings));
            let is_for_control = scene.subtree(root).filter_map(|id| scene.get(id)).any(is_for_control);
            let (markup, mut text) = (Markup::new(if is_for_control { "ControlTemplate" } else { "DataTemplate" }).keyed(key), String::new());
            writer.deeper(TEMPLATE_LEVELS + 1, |writer| {
                let triggers = writer.flat_triggers(template.style(), subject)?;
                let markup = markup.optional("Triggers", (!triggers.is_empty()).then_some(Spelled::Elements(triggers)));
                markup.print_open(&mut text, Some(2));
                writer.subtree(&scene, element, &mut text, 3)?;
                markup.print_close(&mut text, Some(2));
                Ok(text)
            })
        })
    }
}

fn is_property(binding: &Binding) -> bool {
    *binding == Binding::new(&binding.path).source(BindingSource::Itself)
        && binding.path.chars().all(char::is_alphanumeric)
}
