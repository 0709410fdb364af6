//! Storyboards.

use silverpoint_scene::backend::{Property, Setting};
use silverpoint_scene::{
    Animation, Channel, Curve, Easing, Effect, ElementRef, FillBehavior, KeyFrame, Scene, Storyboard, Target, Timing,
    Value,
};

use super::SaveError;
use super::element::Spelling;
use super::markup::{Markup, Spelled};
use super::writer::{Result, Writer};
use crate::vocabulary::{Duration, EasingMode, Holder, Literal, Points, Time, field_name, path_of};

/// Puts those that begin on load in a trigger, and the others among the element's resources.
pub(super) fn add(
    writer: &mut Writer,
    spelling: &mut Spelling<'_>,
    list: &[Storyboard],
    scene: &Scene,
    owner: ElementRef<'_>,
) -> Result<()> {
    let (mut kept, mut begun) = (Vec::new(), Vec::new());
    for storyboard in list {
        let markup = timeline(writer, storyboard, scene, owner)?;
        if storyboard.begins_on_load {
            begun.push(Markup::new("BeginStoryboard").holding([markup]))
        } else {
            kept.push(markup)
        }
    }
    if !kept.is_empty() {
        spelling.markup.set("Resources", Spelled::Elements(kept));
    }
    if !begun.is_empty() {
        let trigger = Markup::new("EventTrigger").with("RoutedEvent", "FrameworkElement.Loaded".to_owned());
        spelling.triggers.push(trigger.holding(begun));
    }
    Ok(())
}

pub(super) fn timeline(
    writer: &mut Writer,
    storyboard: &Storyboard,
    scene: &Scene,
    owner: ElementRef<'_>,
) -> Result<Markup> {
    let mut markup = timed(Markup::new("Storyboard").named(storyboard.name.as_deref()), storyboard.timing);
    for one in &storyboard.animations {
        markup.children.push(writer.deeper(1, |_| animation(one, scene, owner))?);
    }
    for inner in &storyboard.storyboards {
        markup.children.push(writer.deeper(1, |writer| timeline(writer, inner, scene, owner))?);
    }
    Ok(markup)
}

fn timed(markup: Markup, timing: Timing) -> Markup {
    let (plain, is_own) = (Timing::default(), timing.fill == FillBehavior::Keep);
    markup
        .optional("BeginTime", (timing.delay != 0.0).then(|| Time(timing.delay).spell()))
        .optional("Duration", timing.seconds.map(|_| Duration(timing.seconds).spell()))
        .unless("SpeedRatio", timing.speed, plain.speed)
        .unless("AutoReverse", timing.auto_reverse, plain.auto_reverse)
        .unless("RepeatBehavior", timing.repeat, plain.repeat)
        .unless(if is_own { "sp:FillBehavior" } else { "FillBehavior" }, timing.fill, plain.fill)
}

/// The type's name, and the text.
fn spelled(value: Value) -> (&'static str, String) {
    match value {
        Value::Number(number) => ("Double", number.spell()),
        Value::Point(point) => ("Point", point.spell()),
        Value::Color(color) => ("Color", color.spell()),
        Value::Transform(matrix) => ("Matrix", matrix.spell()),
        _ => ("", String::new()),
    }
}

fn animation(animation: &Animation, scene: &Scene, owner: ElementRef<'_>) -> Result<Markup> {
    let ends = [animation.from, animation.to, animation.by];
    let values = ends.into_iter().flatten().chain(animation.key_frames.iter().map(|frame| frame.value));
    let mut kinds = values.map(|value| spelled(value).0);
    let kind = kinds.next().unwrap_or("Double");
    if kind.is_empty() || kinds.any(|other| other != kind) {
        return Err(SaveError::Unsavable("an animation whose values are of several types".to_owned()));
    }
    let (name, properties) = match (animation.key_frames.is_empty(), kind) {
        (true, "Matrix") => ("sp:MatrixAnimation".to_owned(), ["From", "To", "By", "EasingFunction"]),
        (true, _) => (format!("{kind}Animation"), ["From", "To", "By", "EasingFunction"]),
        (false, _) => (format!("{kind}AnimationUsingKeyFrames"), ["sp:From", "sp:To", "sp:By", "sp:EasingFunction"]),
    };
    let mut markup = timed(aimed(Markup::new(name), animation, scene, owner), animation.timing);
    for (property, value) in properties.into_iter().zip(ends) {
        markup = markup.optional(property, value.map(|value| spelled(value).1));
    }
    let frames: Result<Vec<_>> = animation.key_frames.iter().map(key_frame).collect();
    Ok(markup.optional(properties[3], easing(animation.easing)?).holding(frames?))
}

/// Adds the target's name, and the path from there to the channel.
fn aimed(markup: Markup, animation: &Animation, scene: &Scene, owner: ElementRef<'_>) -> Markup {
    let name = if let Target::Named(name) = &animation.target { Some(name.as_str()) } else { None };
    let named_part = name.and_then(|name| scene.find_part(owner.id(), name));
    let id = name.and_then(|name| scene.find_in(owner.id(), name)).or(named_part.as_ref().map(|&(id, _)| id));
    let target = id.and_then(|id| scene.get(id)).unwrap_or(owner);
    let transform =
        if let Setting::Transform(transform) = target.setting(Property::Transform) { transform } else { None };
    let has_shadow = matches!(target.effect(), Some(Effect::DropShadow { .. }));
    let holder = Holder { kind: target.kind(), transform: transform.as_deref(), has_shadow };
    let (path, is_standard) = match (&animation.channel, &named_part) {
        (Channel::Part(part, field), Some((_, named))) if part == named => {
            (field_name(holder, part, *field).to_owned(), true)
        }
        (channel, Some(_)) => (path_of(holder, channel).0, false),
        (channel, None) => path_of(holder, channel),
    };
    let markup = markup.optional("Storyboard.TargetName", name.map(Spelled::string));
    markup.with(if is_standard { "Storyboard.TargetProperty" } else { "sp:Channel" }, path)
}

fn key_frame(frame: &KeyFrame) -> Result<Markup> {
    let (kind, value) = spelled(frame.value);
    let named = |style: &str| {
        Markup::new(format!("{style}{kind}KeyFrame")).literal("KeyTime", Time(frame.seconds)).with("Value", value)
    };
    Ok(match frame.easing {
        Easing::Linear => named("Linear"),
        Easing::Discrete => named("Discrete"),
        Easing::Spline(first, second) if first.is_finite() && second.is_finite() => {
            named("Spline").literal("KeySpline", Points(vec![first, second]))
        }
        curved => named("Easing").optional("EasingFunction", easing(curved)?),
    })
}

fn easing(easing: Easing) -> Result<Option<Markup>> {
    let unsavable = || SaveError::Unsavable(format!("the easing {easing:?}"));
    let (mode, curve) = match easing {
        Easing::Linear => return Ok(None),
        Easing::Discrete => return Ok(Some(Markup::new("sp:DiscreteEase"))),
        Easing::Spline(first, second) if first.is_finite() && second.is_finite() => {
            return Ok(Some(
                Markup::new("sp:SplineEase").literal("ControlPoint1", first).literal("ControlPoint2", second),
            ));
        }
        Easing::In(curve) => (EasingMode::In, curve),
        Easing::Out(curve) => (EasingMode::Out, curve),
        Easing::InOut(curve) => (EasingMode::InOut, curve),
        _ => return Err(unsavable()),
    };
    let (name, numbers): (_, &[_]) = match curve {
        Curve::Power(power) => ("PowerEase", &[("Power", power)]),
        Curve::Sine => ("SineEase", &[]),
        Curve::Circle => ("CircleEase", &[]),
        Curve::Exponential(exponent) => ("ExponentialEase", &[("Exponent", exponent)]),
        Curve::Back(amplitude) => ("BackEase", &[("Amplitude", amplitude)]),
        Curve::Elastic { oscillations, springiness } => {
            ("ElasticEase", &[("Oscillations", oscillations), ("Springiness", springiness)])
        }
        Curve::Bounce { bounces, bounciness } => ("BounceEase", &[("Bounces", bounces), ("Bounciness", bounciness)]),
        _ => return Err(unsavable()),
    };
    let markup = Markup::new(name).literal("EasingMode", mode);
    let with_number =
        |markup: Markup, &(name, number): &(_, f64)| number.is_finite().then(|| markup.literal(name, number));
    numbers.iter().try_fold(markup, with_number).map(Some).ok_or_else(unsavable)
}
