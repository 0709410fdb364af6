//! Storyboards, and the resources that hold them.

use silverpoint_geometry::Geometry;
use silverpoint_scene::backend::Setting;
use silverpoint_scene::{Brush, Color, FillBehavior, Repeat, Storyboard, Timing, Transform};

use super::Tag;
use super::animation::{Aim, animation};
use super::member::{Member, Source, is_wrapper};
use super::properties::Draft;
use super::reader::Reader;
use super::tree::is_visual;
use super::variant::is_template;
use crate::error::Result;
use crate::vocabulary::{Duration, Time};
use crate::xml::{Node, Space};

impl Draft {
    /// Keeps the storyboards among an element's resources, and checks the others, which are read when they are used.
    pub(super) fn read_resources(&mut self, member: &Member<'_>) -> Result<()> {
        let (reader, Source::Content, Some(owner)) = (member.reader, &member.source, member.node.parent()) else {
            return Err(member.refuse("write it as elements"));
        };
        for node in reader.entries(member.node)?.into_iter().filter(|&node| member.node.contains(node)) {
            if node.name() != "Storyboard" {
                check_resource(reader, node)?;
                continue;
            }
            let mut storyboard = reader.storyboard(node, owner, Naming::Claimed)?;
            let key = node.attribute(Space::Language, "Key").filter(|_| storyboard.name.is_none());
            storyboard.name = storyboard.name.or(key.filter(|key| reader.names.claim_key(key, node)).map(String::from));
            self.storyboards.push(storyboard);
        }
        Ok(())
    }
}

fn check_resource<'a>(reader: &'a Reader<'a>, node: Node<'a>) -> Result<()> {
    let name = node.name();
    let is_used_as_is = node.children().next().is_none() && node.space() != Space::Other || !node.text().is_empty();
    match name {
        "Color" => reader.value::<Color>(node, name).map(drop),
        _ if name.ends_with("Brush") => reader.shared_value::<Brush>(node, name).map(drop),
        _ if name.ends_with("Geometry") || name == "GeometryGroup" => {
            reader.shared_value::<Geometry>(node, name).map(drop)
        }
        _ if name.ends_with("Transform") || name == "TransformGroup" => reader.value::<Transform>(node, name).map(drop),
        _ if is_template(name) && reader.is_live() => reader.check_template(node),
        "Style" | "Pen" | "Drawing" | "DrawingImage" | "BitmapImage" => Ok(()),
        _ if is_used_as_is || is_visual(name) || is_wrapper(node) || reader.loader.factory(node).is_some() => Ok(()),
        _ => {
            node.place().warn(format!("<{}> is not supported, and is left out", node.written()));
            Ok(())
        }
    }
}

/// What becomes of a storyboard's name.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Naming {
    Claimed,
    /// It is another use of one that is named elsewhere.
    Dropped,
    /// It is in another storyboard, and no scope knows it.
    Inner,
    /// It is in the triggers of a template, which has been read.
    InTemplate,
}

impl<'a> Reader<'a> {
    pub(super) fn storyboard(&'a self, node: Node<'a>, owner: Node<'a>, naming: Naming) -> Result<Storyboard> {
        let storyboard = self.timeline(
            node,
            &Aim { owner, is_checked: naming != Naming::InTemplate, name: None, path: None },
            naming,
        )?;
        Setting::Storyboards(Some([storyboard.clone()].into()))
            .validate()
            .map_err(|error| node.place().invalid(error))?;
        Ok(storyboard)
    }

    fn timeline(&'a self, node: Node<'a>, outer: &Aim<'a>, naming: Naming) -> Result<Storyboard> {
        let (mut tag, mut storyboard) = (Tag::open(self, node)?, Storyboard::default());
        if !is_storyboard(node) {
            return Err(tag.error(format!("<{}> is not a Storyboard", node.written())));
        }
        if let Some(member) = tag.take("Name").filter(|_| !matches!(naming, Naming::Dropped | Naming::InTemplate)) {
            storyboard.name = member.read()?;
            if let (Some(name), Naming::Claimed) = (&storyboard.name, naming) {
                self.names.claim(name, member.place)?;
            }
        }
        let aim = outer.within(&mut tag)?;
        storyboard.timing = timing(&mut tag)?;
        for child in tag.items("Children")? {
            if is_storyboard(child) {
                storyboard.storyboards.push(self.within(child, || self.timeline(child, &aim, Naming::Inner))?);
            } else if let Some(animation) = animation(Tag::open(self, child)?, &aim)? {
                storyboard.animations.push(animation);
            }
        }
        tag.finish()?;
        Ok(storyboard)
    }
}

fn is_storyboard(node: Node<'_>) -> bool {
    matches!(node.name(), "Storyboard" | "ParallelTimeline")
}

pub(super) fn timing(tag: &mut Tag<'_>) -> Result<Timing> {
    let mut timing = Timing::default();
    (timing.delay, timing.seconds) = (tag.or("BeginTime", Time(0.0))?.0, tag.or("Duration", Duration(None))?.0);
    (timing.speed, timing.auto_reverse) = (tag.or("SpeedRatio", 1.0)?, tag.or("AutoReverse", false)?);
    timing.repeat = tag.or("RepeatBehavior", Repeat::Times(1.0))?;
    timing.fill = tag.or("FillBehavior", FillBehavior::HoldEnd)?;
    Ok(timing)
}
