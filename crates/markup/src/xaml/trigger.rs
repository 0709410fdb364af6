//! Triggers, and the actions that begin and steer storyboards.

use std::sync::Arc;

use silverpoint_scene::backend::{Action, Cause, Steering, Trigger};
use silverpoint_scene::{Binding, BindingSource, Element, Storyboard, Style, Variant};

use super::Tag;
use super::binding::property_path;
use super::member::Member;
use super::properties::Draft;
use super::reader::Reader;
use super::storyboard::Naming;
use crate::error::{Result, quoted};
use crate::vocabulary::Time;
use crate::xml::Node;

/// The element whose triggers are being read, and the storyboards that it is to keep from them.
struct Keeper<'a, 'k> {
    node: Node<'a>,
    storyboards: &'k mut Vec<Storyboard>,
}

impl Draft {
    /// Keeps the storyboards that begin on loading or can be begun by name, and returns the triggers that wait for more.
    pub(super) fn read_triggers<'a>(&mut self, member: &Member<'a>, owner: Node<'a>) -> Result<Vec<Trigger>> {
        let (target, mut keeper) = (self.like(), Keeper { node: owner, storyboards: &mut self.storyboards });
        let read = |node| member.reader.trigger(node, member, &target, None, Some(&mut keeper)).transpose();
        member.items()?.into_iter().filter_map(read).collect()
    }
}

impl<'a> Reader<'a> {
    /// The triggers of a template.
    pub(super) fn triggers(
        &'a self,
        member: &Member<'a>,
        target: &Element,
        template: Option<&Element>,
    ) -> Result<Vec<Trigger>> {
        member
            .items()?
            .into_iter()
            .filter_map(|node| self.trigger(node, member, target, template, None).transpose())
            .collect()
    }

    fn trigger(
        &'a self,
        node: Node<'a>,
        list: &Member<'a>,
        target: &Element,
        template: Option<&Element>,
        mut keeper: Option<&mut Keeper<'a, '_>>,
    ) -> Result<Option<Trigger>> {
        let mut tag = Tag::open(self, node)?;
        let cause = match tag.name() {
            "EventTrigger" => self.event(&mut tag)?,
            "Trigger" | "DataTrigger" if self.is_live() => condition(&mut tag)?.map(|one| Cause::Conditions(vec![one])),
            "MultiTrigger" | "MultiDataTrigger" if self.is_live() => {
                let read = |node| {
                    let mut one = Tag::open(self, node)?;
                    let read = condition(&mut one)?;
                    one.finish().map(|()| read)
                };
                tag.take("Conditions")
                    .map_or(Ok(Vec::new()), |member| member.items())?
                    .into_iter()
                    .map(read)
                    .collect::<Result<Option<_>>>()?
                    .map(Cause::Conditions)
            }
            _ => return tag.unsupported(),
        };
        let is_loading = matches!(&cause, Some(Cause::Event { name, .. }) if **name == *"Loaded");
        let (mut style, mut lists) = (Style::new(), [Vec::new(), Vec::new()]);
        if node.name() == "EventTrigger" {
            lists[0] = tag.items("Actions")?;
        } else {
            style = self.style(tag.setters()?, target, template, node)?;
            for (nodes, name) in lists.iter_mut().zip(["EnterActions", "ExitActions"]) {
                *nodes = tag.take(name).map_or(Ok(Vec::new()), |member| member.items())?;
            }
        }
        let [actions, exit_actions] = lists.map(|nodes| {
            let read = |node| self.action(node, is_loading, list.is_from_style, keeper.as_deref_mut()).transpose();
            nodes.into_iter().filter_map(read).collect::<Result<Vec<_>>>()
        });
        let (actions, exit_actions) = (actions?, exit_actions?);
        tag.finish()?;
        let is_needed = node.name() != "EventTrigger" || !actions.is_empty();
        Ok(cause.filter(|_| is_needed).map(|cause| Trigger { cause, style, actions, exit_actions }))
    }

    fn event(&self, tag: &mut Tag<'a>) -> Result<Option<Cause>> {
        let (written, source) = (tag.or("RoutedEvent", "Loaded".to_owned())?, tag.string("SourceName")?);
        let name = written.rsplit('.').next().unwrap_or_default().trim();
        let name = if name.eq_ignore_ascii_case("Loaded") { "Loaded" } else { name };
        let is_known = name == "Loaded" || self.loader.kit.as_ref().map_or(self.is_saved, |kit| (kit.is_event)(name));
        if !is_known && self.is_live() {
            tag.warn(format!("no trigger can wait for {}: begin its storyboard by name", quoted(&written)));
        } else if !is_known {
            tag.warn(format!("only Loaded begins a storyboard, and {} does not: begin it by name", quoted(&written)));
        }
        Ok(is_known.then(|| Cause::Event { name: name.into(), source: source.map(Arc::from) }))
    }

    fn action(
        &'a self,
        node: Node<'a>,
        is_loading: bool,
        is_from_style: bool,
        keeper: Option<&mut Keeper<'a, '_>>,
    ) -> Result<Option<Action>> {
        let mut tag = Tag::open(self, node)?;
        let steering = match tag.name() {
            "BeginStoryboard" => return self.begin(tag, is_loading, is_from_style, keeper),
            _ if !self.is_live() => return tag.unsupported(),
            "PauseStoryboard" => Steering::Pause,
            "ResumeStoryboard" => Steering::Resume,
            "StopStoryboard" | "RemoveStoryboard" => Steering::Stop,
            "SkipStoryboardToFill" => Steering::SkipToEnd,
            "SeekStoryboard" => {
                tag.members.retain(|member| !(member.name == "Origin" && member.is_word("BeginTime")));
                Steering::Seek(tag.or("Offset", Time(0.0))?.0)
            }
            "SetStoryboardSpeedRatio" => Steering::SetSpeed(tag.or("SpeedRatio", 1.0)?),
            _ => return tag.unsupported(),
        };
        let name = tag.or("BeginStoryboardName", String::new())?;
        tag.finish()?;
        Ok(Some(Action::Steer(name.into(), steering)))
    }

    fn begin(
        &'a self,
        mut tag: Tag<'a>,
        is_loading: bool,
        is_from_style: bool,
        mut keeper: Option<&mut Keeper<'a, '_>>,
    ) -> Result<Option<Action>> {
        let name = tag.string("Name")?.filter(|_| self.is_live()).map(Arc::from);
        tag.members.retain(|member| !(member.name == "HandoffBehavior" && member.is_word("SnapshotAndReplace")));
        let mut action = None;
        for node in tag.items("Storyboard")? {
            let Some(keeper) = &mut keeper else {
                action = Some(Action::Begin(name.clone(), self.storyboard(node, node, Naming::InTemplate)?));
                continue;
            };
            // A saved file has the copy that is kept among its resources.
            let is_its_own = tag.node.contains(node) && !is_from_style && (is_loading || !self.is_saved);
            let mut storyboard =
                self.storyboard(node, keeper.node, if is_its_own { Naming::Claimed } else { Naming::Dropped })?;
            // One that other actions will steer must be begun by what remembers it for them.
            storyboard.begins_on_load = is_loading && name.is_none();
            if !storyboard.begins_on_load {
                let mut nameless = storyboard.clone();
                nameless.name = None;
                action = Some(Action::Begin(name.clone(), nameless));
            }
            if storyboard.begins_on_load || (is_its_own && !self.is_saved) {
                keeper.storyboards.push(storyboard);
            }
        }
        tag.finish().map(|()| action)
    }
}

/// What a trigger or one of its conditions compares, and with what.
fn condition(tag: &mut Tag<'_>) -> Result<Option<(Binding, Variant)>> {
    let source = tag.string("SourceName")?.map_or(BindingSource::Itself, |name| BindingSource::Named(name.into()));
    let binding = match (tag.string("Property")?, tag.take("Binding")) {
        (Some(property), _) => Some(Binding::new(property_path(&property, true)).source(source)),
        (None, Some(member)) if member.is_binding() => member.binding()?,
        _ => return Err(tag.error(format!("a {} needs a Property or a Binding", tag.name()))),
    };
    let value = tag.take("Value").map_or(Ok(Some(Variant::Null)), |member| member.variant())?;
    Ok(binding.zip(value))
}
