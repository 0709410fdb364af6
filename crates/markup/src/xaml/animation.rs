//! Animations, their key frames and their easing functions.

use glam::{DAffine2, DVec2};
use silverpoint_scene::{Animation, Brush, Channel, Color, Curve, Easing, Target, Value as Animated, Visibility};

use super::Tag;
use super::member::{Member, Value};
use super::storyboard::timing;
use crate::error::{Result, quoted};
use crate::vocabulary::{Advice, EasingMode, Literal, Points, Time, channel_at};
use crate::xml::Node;

/// What an animation is aimed at, which the storyboards around it may say.
pub(super) struct Aim<'a> {
    /// The element that keeps the storyboard.
    pub(super) owner: Node<'a>,
    /// Whether its targets are still to be built, and can be checked then.
    pub(super) is_checked: bool,
    pub(super) name: Option<String>,
    pub(super) path: Option<String>,
}

impl<'a> Aim<'a> {
    pub(super) fn within(&self, tag: &mut Tag<'a>) -> Result<Self> {
        tag.rename("TargetName", "Storyboard.TargetName");
        tag.rename("TargetProperty", "Storyboard.TargetProperty");
        let name = tag.string("Storyboard.TargetName")?.or_else(|| self.name.clone());
        Ok(Self {
            owner: self.owner,
            is_checked: self.is_checked,
            name,
            path: tag.string("Storyboard.TargetProperty")?.or_else(|| self.path.clone()),
        })
    }
}

type ReadValue = fn(&Member<'_>) -> Result<Option<Animated>>;

fn read<T: Value + Into<Animated>>(member: &Member<'_>) -> Result<Option<Animated>> {
    Ok(member.read::<T>()?.map(T::into))
}

fn read_visibility(member: &Member<'_>) -> Result<Option<Animated>> {
    Ok(member.read()?.map(|visibility: Visibility| f64::from(visibility == Visibility::Visible).into()))
}

fn read_solid_brush(member: &Member<'_>) -> Result<Option<Animated>> {
    match member.read()? {
        Some(Brush::Solid { color, .. } | Brush::Themed { color, .. }) => Ok(Some(color.into())),
        Some(_) => {
            member.warn_unsupported("a key frame, unless it is one colour");
            Ok(None)
        }
        None => Ok(None),
    }
}

pub(super) fn animation<'a>(mut tag: Tag<'a>, outer: &Aim<'a>) -> Result<Option<Animation>> {
    let name = tag.node.name();
    let kind = name.strip_suffix("UsingKeyFrames").unwrap_or(name).strip_suffix("Animation").unwrap_or_default();
    let aim = outer.within(&mut tag)?;
    let Some(channel) = channel(&mut tag, &aim, kind)? else { return Ok(None) };
    let read_value: ReadValue = match (kind, &channel) {
        ("Object", Channel::Visibility) => read_visibility,
        ("Object", Channel::Part(_, silverpoint_scene::Field::Color)) => read_solid_brush,
        ("Double" | "Single" | "Int32" | "Object", _) => read::<f64>,
        ("Point", _) => read::<DVec2>,
        ("Color", _) => read::<Color>,
        ("Matrix", _) => read::<DAffine2>,
        _ => return tag.unsupported(),
    };
    let mut animation = Animation::new(channel);
    animation.target = aim.name.map_or(Target::Owner, Target::Named);
    animation.timing = timing(&mut tag)?;
    let mut value = |name| tag.take(name).map_or(Ok(None), |member| read_value(&member));
    (animation.from, animation.to, animation.by) = (value("From")?, value("To")?, value("By")?);
    animation.easing = tag.or("EasingFunction", Easing::Linear)?;
    let animation = with_key_frames(animation, &mut tag, read_value)?;
    if aim.is_checked {
        tag.reader.names.aim(aim.owner, &animation, tag.node.place());
    }
    tag.finish_value().map(|()| Some(animation))
}

fn channel<'a>(tag: &mut Tag<'a>, aim: &Aim<'a>, kind: &str) -> Result<Option<Channel>> {
    // The saved format's own path always starts at the element.
    let (path, part) = match (tag.string("Channel")?, &aim.path) {
        (Some(path), _) => (path, None),
        (None, Some(path)) => {
            (path.clone(), aim.name.as_ref().and_then(|name| tag.reader.names.part_named(tag.node, name)))
        }
        (None, None) => {
            tag.warn(format!("<{}> has no Storyboard.TargetProperty, and is left out", tag.node.written()));
            return Ok(None);
        }
    };
    let as_brush = || (kind == "Object").then(|| channel_at(None, &format!("{path}.Color")))?;
    let channel = channel_at(part, &path).or_else(as_brush);
    if channel.is_none() {
        tag.warn(format!("{} cannot be animated, so the animation is left out", quoted(&path)));
    }
    Ok(channel)
}

enum KeyTime {
    Seconds(f64),
    /// Of the animation's duration.
    Share(f64),
    Uniform,
}

impl Literal for KeyTime {
    fn parse(text: &str) -> Result<Self, Advice> {
        match text.strip_suffix('%') {
            Some(percent) => f64::parse(percent.trim_end()).map(|percent| Self::Share(percent / 100.0)),
            None if ["Uniform", "Paced"].iter().any(|word| text.eq_ignore_ascii_case(word)) => Ok(Self::Uniform),
            None => Time::parse(text).map(|time| Self::Seconds(time.0)),
        }
    }

    fn spell(&self) -> String {
        match *self {
            Self::Seconds(seconds) => Time(seconds).spell(),
            Self::Share(share) => (share * 100.0).spell() + "%",
            Self::Uniform => "Uniform".to_owned(),
        }
    }
}

fn with_key_frames(mut animation: Animation, tag: &mut Tag<'_>, read_value: ReadValue) -> Result<Animation> {
    let mut frames = Vec::new();
    for node in tag.items("KeyFrames")? {
        let mut frame = Tag::open(tag.reader, node)?;
        let easing = match node.name() {
            name if !name.ends_with("KeyFrame") => frame.unsupported()?,
            name if name.starts_with("Discrete") => Some(Easing::Discrete),
            name if name.starts_with("Spline") => {
                Some(frame.or("KeySpline", KeySpline(DVec2::ZERO, DVec2::ONE))?.into())
            }
            _ => Some(frame.or("EasingFunction", Easing::Linear)?),
        };
        let Some(easing) = easing else { continue };
        match frame.take("Value").map_or(Ok(None), |member| read_value(&member))? {
            Some(value) => frames.push((frame.or("KeyTime", KeyTime::Uniform)?, value, easing)),
            None => frame.warn("the key frame has no Value, and is left out"),
        }
        frame.take("KeyTime");
        frame.finish_value()?;
    }
    let latest =
        frames.iter().filter_map(|frame| if let KeyTime::Seconds(seconds) = frame.0 { Some(seconds) } else { None });
    let whole =
        animation.timing.seconds.filter(|seconds| seconds.is_finite()).or(latest.reduce(f64::max)).unwrap_or(1.0);
    let count = frames.len() as f64;
    for ((time, value, easing), ordinal) in frames.into_iter().zip(1u32..) {
        let seconds = match time {
            KeyTime::Seconds(seconds) => seconds,
            KeyTime::Share(share) => share * whole,
            KeyTime::Uniform => f64::from(ordinal) / count * whole,
        };
        animation = animation.key_frame(seconds, value, easing);
    }
    Ok(animation)
}

struct KeySpline(DVec2, DVec2);

impl From<KeySpline> for Easing {
    fn from(KeySpline(first, second): KeySpline) -> Self {
        Self::Spline(first, second)
    }
}

impl Value for KeySpline {
    fn from_text(_: &super::reader::Reader<'_>, written: super::member::Written<'_>) -> Result<Option<Self>> {
        written.parse_with(|text| match Points::parse(text)?.0[..] {
            [first, second] => Ok(Self(first, second)),
            _ => Err("write two control points, as x1,y1 x2,y2".to_owned()),
        })
    }

    fn from_tag(tag: &mut Tag<'_>) -> Result<Option<Self>> {
        Ok(Some(Self(tag.or("ControlPoint1", DVec2::ZERO)?, tag.or("ControlPoint2", DVec2::ONE)?)))
    }
}

impl Value for Easing {
    fn from_tag(tag: &mut Tag<'_>) -> Result<Option<Self>> {
        let curve = match tag.name() {
            "DiscreteEase" => return Ok(Some(Self::Discrete)),
            "SplineEase" => return Ok(KeySpline::from_tag(tag)?.map(Self::from)),
            "QuadraticEase" => Curve::Power(2.0),
            "CubicEase" => Curve::Power(3.0),
            "QuarticEase" => Curve::Power(4.0),
            "QuinticEase" => Curve::Power(5.0),
            "PowerEase" => Curve::Power(tag.or("Power", 2.0)?),
            "SineEase" => Curve::Sine,
            "CircleEase" => Curve::Circle,
            "ExponentialEase" => Curve::Exponential(tag.or("Exponent", 2.0)?),
            "BackEase" => Curve::Back(tag.or("Amplitude", 1.0)?),
            "ElasticEase" => {
                Curve::Elastic { oscillations: tag.or("Oscillations", 3.0)?, springiness: tag.or("Springiness", 3.0)? }
            }
            "BounceEase" => Curve::Bounce { bounces: tag.or("Bounces", 3.0)?, bounciness: tag.or("Bounciness", 2.0)? },
            _ => return tag.unsupported(),
        };
        Ok(Some(match tag.or("EasingMode", EasingMode::Out)? {
            EasingMode::In => Self::In(curve),
            EasingMode::Out => Self::Out(curve),
            EasingMode::InOut => Self::InOut(curve),
        }))
    }
}
