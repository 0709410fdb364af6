use glam::{DAffine2, DVec2};
use silverpoint_scene::{
    Animation, Channel, Color, Easing, ElementId, Field, FillBehavior, Part, Repeat, Scene, SceneError, Storyboard,
    Transform,
};

use crate::{block, scene_of};

fn slide(fill: FillBehavior) -> Animation {
    let mut animation = Animation::new(Channel::Left).to(100.0);
    animation.timing.fill = fill;
    animation
}

fn left(scene: &Scene, id: ElementId) -> f64 {
    scene.element(id).unwrap().position().x
}

/// The x of an element that starts at 20, at each of those moments.
fn lefts<const N: usize>(storyboard: impl Into<Storyboard>, moments: [f64; N]) -> [f64; N] {
    let (mut scene, id) = scene_of(block(1.0, 1.0).position((20.0, 0.0)));
    scene.animate(id, storyboard).unwrap();
    let mut now = 0.0;
    moments.map(|moment| {
        scene.advance(moment - std::mem::replace(&mut now, moment));
        left(&scene, id)
    })
}

#[test]
fn a_tween_starts_from_the_present_value_and_ends_at_to_or_by_or_the_base() {
    assert_eq!(lefts(slide(FillBehavior::HoldEnd), [0.0, 0.5, 9.0]), [20.0, 60.0, 100.0]);
    assert_eq!(lefts(Animation::new(Channel::Left).by(10.0), [0.5, 1.0]), [25.0, 30.0]);
    assert_eq!(lefts(Animation::new(Channel::Left).from(0.0), [0.0, 0.5]), [0.0, 10.0]);
    assert_eq!(lefts(slide(FillBehavior::Stop), [0.5, 1.0]), [60.0, 20.0]);
}

#[test]
fn delay_reversal_repeats_and_speed_shape_the_clock() {
    let twice = slide(FillBehavior::HoldEnd).from(0.0).delay_seconds(1.0).auto_reverse().repeat(Repeat::Times(2.25));
    assert_eq!(lefts(twice, [0.5, 1.25, 2.0, 2.75, 3.5, 50.0]), [20.0, 25.0, 100.0, 25.0, 50.0, 50.0]);
    let mut quick = Storyboard::from(slide(FillBehavior::HoldEnd).from(0.0));
    (quick.timing.speed, quick.timing.repeat) = (4.0, Repeat::Forever);
    assert_eq!(lefts(quick, [0.125, 1000.0625]), [50.0, 25.0]);
}

#[test]
fn key_frames_are_passed_in_the_order_of_their_times() {
    let frames =
        Animation::new(Channel::Left).key_frame(3.0, 0.0, Easing::Discrete).key_frame(1.0, 40.0, Easing::Linear);
    assert_eq!(lefts(frames, [0.5, 2.5, 3.0]), [30.0, 40.0, 0.0]);
}

#[test]
fn animations_of_one_channel_in_one_storyboard_follow_each_other() {
    let back = Animation::new(Channel::Left).from(100.0).to(0.0).delay_seconds(2.0);
    assert_eq!(
        lefts(Storyboard::new([back, slide(FillBehavior::HoldEnd)]), [0.5, 1.5, 2.5, 4.0]),
        [60.0, 100.0, 50.0, 0.0]
    );
}

#[test]
fn a_held_value_covers_edits_until_it_is_stopped_and_a_kept_one_does_not() {
    for (fill, after_edit) in [(FillBehavior::HoldEnd, 100.0), (FillBehavior::Keep, 7.0)] {
        let (mut scene, id) = scene_of(block(1.0, 1.0));
        let playback = scene.animate(id, slide(fill)).unwrap();
        assert_eq!(scene.advance(2.0), [playback]);
        scene.edit(id).unwrap().position((7.0, 3.0)).unwrap();
        assert_eq!(scene.element(id).unwrap().position(), DVec2::new(after_edit, 3.0));
        scene.stop(playback);
        assert_eq!(left(&scene, id), 7.0);
    }
}

#[test]
fn the_last_one_begun_takes_over_from_where_the_value_is() {
    let (mut scene, id) = scene_of(block(1.0, 1.0));
    scene.animate(id, slide(FillBehavior::Keep).repeat(Repeat::Forever)).unwrap();
    scene.advance(0.5);
    let back = scene.animate(id, Animation::new(Channel::Left).to(0.0).delay_seconds(1.0)).unwrap();
    assert!(scene.advance(0.5).is_empty() && left(&scene, id) == 50.0);
    assert!(scene.advance(1.0).is_empty() && left(&scene, id) == 25.0);
    assert_eq!(scene.advance(1.0), [back]);
    assert!(!scene.is_animating());
}

#[test]
fn colours_points_and_transforms_blend() {
    let turn = Transform::Group(vec![
        Transform::Translate(DVec2::ZERO),
        Transform::Rotate { degrees: 0.0, center: DVec2::ZERO },
    ]);
    let (mut scene, id) = scene_of(block(1.0, 1.0).fill(Color::BLACK).transform(turn));
    let other = scene.add(block(1.0, 1.0).name("other")).unwrap();
    let angle = Channel::Part(Part::Transform(vec![1]), Field::Angle);
    let animations = [
        Animation::new(Channel::FILL_COLOR).to(Color::rgb(200, 0, 0)),
        Animation::new(Channel::Position).to((8.0, 4.0)),
        Animation::new(angle.clone()).to(720.0),
        Animation::new(Channel::Transform).target("other").to(DAffine2::from_angle(2.0)),
    ];
    scene.animate(id, Storyboard::new(animations)).unwrap();
    scene.advance(0.5);
    assert_eq!(scene.channel(id, &Channel::FILL_COLOR), Ok(Color::rgb(100, 0, 0).into()));
    assert_eq!(scene.channel(id, &Channel::Position), Ok((4.0, 2.0).into()));
    assert_eq!(scene.channel(id, &angle), Ok(360.0.into()));
    assert!(scene.local_to_host(other).unwrap().abs_diff_eq(DAffine2::from_angle(1.0), 1e-12));
}

#[test]
fn a_kept_storyboard_begins_on_load_or_by_name_and_a_copy_has_the_base_value() {
    let (mut loaded, mut named) =
        (Storyboard::from(slide(FillBehavior::HoldEnd)), Storyboard::from(Animation::new(Channel::Top).to(8.0)));
    (loaded.begins_on_load, named.name) = (true, Some("drop".into()));
    let (mut scene, id) = scene_of(block(1.0, 1.0).storyboards([loaded, named]));
    scene.begin_storyboard(id, "drop").unwrap();
    scene.advance(0.5);
    assert_eq!(scene.element(id).unwrap().position(), DVec2::new(50.0, 4.0));
    let copy = scene.duplicate(id).unwrap();
    assert_eq!(scene.element(copy).unwrap().position(), DVec2::ZERO);
}

#[test]
fn an_animation_that_does_not_fit_is_refused_and_nothing_begins() {
    let (mut scene, id) = scene_of(block(1.0, 1.0));
    let mut refusal =
        |bad: Animation| scene.animate(id, Storyboard::new([slide(FillBehavior::Keep), bad])).unwrap_err();
    assert!(refusal(Animation::new(Channel::Opacity).to(Color::RED)).to_string().contains("with a colour"));
    assert!(refusal(Animation::new(Channel::STROKE_COLOR).to(Color::RED)).to_string().contains("no such part"));
    assert!(matches!(refusal(Animation::new(Channel::Top).to(f64::NAN)), SceneError::InvalidValue { .. }));
    assert_eq!(refusal(Animation::new(Channel::Top).target("ghost")), SceneError::UnknownName("ghost".into()));
    assert!(!scene.is_animating());
}

#[test]
fn nothing_runs_once_the_element_is_removed() {
    let (mut scene, id) = scene_of(block(1.0, 1.0));
    scene.animate(id, slide(FillBehavior::Keep).repeat(Repeat::Forever)).unwrap();
    scene.remove(id).unwrap();
    assert!(scene.advance(0.1).is_empty() && !scene.is_animating());
}

#[test]
fn a_kept_value_can_be_undone_unless_it_was_begun_without_undo() {
    let (mut scene, id) = scene_of(block(1.0, 1.0));
    scene.enable_undo(scene.root()).unwrap();
    scene.without_undo(|scene| scene.animate(id, Animation::new(Channel::Opacity).to(0.5))).unwrap();
    scene.animate(id, slide(FillBehavior::Keep)).unwrap();
    scene.advance(1.0);
    assert!(scene.undo() && !scene.can_undo());
    assert_eq!((left(&scene, id), scene.element(id).unwrap().opacity()), (0.0, 0.5));
}

#[test]
fn an_edit_after_stopping_an_elements_animations_stays() {
    let (mut scene, id) = scene_of(block(1.0, 1.0));
    scene.animate(id, slide(FillBehavior::Keep)).unwrap();
    scene.advance(0.5);
    scene.stop_animations(id);
    scene.edit(id).unwrap().position((7.0, 0.0)).unwrap();
    scene.advance(1.0);
    assert_eq!(left(&scene, id), 7.0);
}
