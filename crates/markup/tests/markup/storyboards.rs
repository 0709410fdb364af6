use glam::DVec2;
use silverpoint_scene::{Brush, Color, Part, Scene, Transform, Visibility};

use crate::loading::*;

const TARGET: &str = "<Path Name='a' Opacity='0.5'>
    <Path.RenderTransform><TransformGroup><CompositeTransform/><RotateTransform x:Name='turn'/></TransformGroup></Path.RenderTransform>
    <Path.Fill><LinearGradientBrush><GradientStop/><GradientStop x:Name='stop' Color='Black'/></LinearGradientBrush></Path.Fill>
    <Path.Data><EllipseGeometry x:Name='ball'/></Path.Data></Path>";

fn on_load(animations: &str) -> String {
    format!(
        "<Canvas><Canvas.Triggers><EventTrigger RoutedEvent='Canvas.Loaded'><BeginStoryboard><Storyboard Storyboard.TargetName='a'>
        {animations}</Storyboard></BeginStoryboard></EventTrigger></Canvas.Triggers>{TARGET}</Canvas>"
    )
}

fn after(seconds: f64, animations: &str) -> Scene {
    let mut scene = load(&on_load(animations));
    scene.advance(seconds);
    scene
}

#[test]
fn named_parts_can_be_found() {
    let scene = load(TARGET);
    assert_eq!(scene.find_part(scene.root(), "turn"), Some((scene.root(), Part::Transform(vec![1]))));
    assert_eq!(scene.find_part(scene.root(), "ball"), Some((scene.root(), Part::Geometry)));
}

#[test]
fn a_long_path_and_a_named_part_reach_the_same_value() {
    let aims = [
        "Storyboard.TargetProperty='(UIElement.RenderTransform).(TransformGroup.Children)[1].(RotateTransform.Angle)'",
        "Storyboard.TargetProperty='RenderTransform.\n  (TransformGroup.Children) [1] .Angle'",
        "Storyboard.TargetName='turn' Storyboard.TargetProperty='Angle'",
    ];
    for aim in aims {
        let scene = after(1.0, &format!("<DoubleAnimation {aim} To='90' Duration='0:0:2'/>"));
        let Some(Transform::Group(steps)) = named(&scene, "a").transform() else { panic!() };
        assert_eq!(steps[1], Transform::Rotate { degrees: 45.0, center: DVec2::ZERO });
    }
}

#[test]
fn colours_points_and_visibility_animate() {
    let scene = after(
        0.5,
        "<ColorAnimation Storyboard.TargetName='stop' Storyboard.TargetProperty='Color' To='#FE0000'/>
        <PointAnimation Storyboard.TargetName='ball' Storyboard.TargetProperty='Center' By='4,6'/>
        <ObjectAnimationUsingKeyFrames Storyboard.TargetProperty='(UIElement.Visibility)'><DiscreteObjectKeyFrame KeyTime='0'>
          <DiscreteObjectKeyFrame.Value><Visibility>Collapsed</Visibility></DiscreteObjectKeyFrame.Value></DiscreteObjectKeyFrame></ObjectAnimationUsingKeyFrames>",
    );
    let a = named(&scene, "a");
    assert!(matches!(a.fill(), Some(Brush::Gradient(gradient)) if gradient.stops[1].1 == Color::rgb(127, 0, 0)));
    assert_eq!(
        (a.geometry().unwrap().bounds().unwrap().min, a.visibility()),
        (DVec2::new(2.0, 3.0), Visibility::Collapsed)
    );
}

#[test]
fn timing_easing_and_key_frames_give_their_values() {
    let frames = "<LinearDoubleKeyFrame KeyTime='25%' Value='8'/><DiscreteDoubleKeyFrame KeyTime='0:0:2' Value='20'/><SplineDoubleKeyFrame KeySpline='0,0 1,1' Value='40'/>";
    let eased = "<DoubleAnimation.EasingFunction><CubicEase EasingMode='EaseIn'/></DoubleAnimation.EasingFunction>";
    let cases = [
        ("DoubleAnimation", "To='8'", "", 5.0, 8.0),
        ("DoubleAnimation", "To='8' FillBehavior='Stop'", "", 5.0, 0.0),
        ("DoubleAnimation", "From='4' To='8' BeginTime='1.0:1:0' SpeedRatio='0.5'", "", 86_461.0, 6.0),
        ("DoubleAnimation", "To='8' AutoReverse='True' RepeatBehavior='2x'", "", 3.75, 2.0),
        ("DoubleAnimation", "To='8' RepeatBehavior='Forever'", eased, 100.5, 1.0),
        ("DoubleAnimationUsingKeyFrames", "Duration='0:0:4'", frames, 0.5, 4.0),
        ("DoubleAnimationUsingKeyFrames", "Duration='0:0:4'", frames, 1.9, 8.0),
        ("DoubleAnimationUsingKeyFrames", "Duration='0:0:4'", frames, 3.0, 30.0),
    ];
    for (name, attributes, content, seconds, left) in cases {
        let scene = after(
            seconds,
            &format!("<{name} Storyboard.TargetProperty='(Canvas.Left)' {attributes}>{content}</{name}>"),
        );
        assert!((named(&scene, "a").position().x - left).abs() < 1e-6, "{attributes} at {seconds}");
    }
}

#[test]
fn a_storyboard_in_resources_waits_to_be_begun_by_its_name_or_key() {
    for naming in ["x:Name", "x:Key"] {
        let mut scene = in_canvas(&format!(
            "<Canvas.Resources><Storyboard {naming}='fade'><DoubleAnimation Storyboard.TargetName='a' Storyboard.TargetProperty='Opacity' To='0'/></Storyboard></Canvas.Resources>{TARGET}"
        ));
        assert!(!scene.is_animating());
        scene.begin_storyboard(scene.root(), "fade").unwrap();
        scene.advance(0.5);
        assert_eq!(named(&scene, "a").opacity(), 0.25);
    }
}

#[test]
fn an_animation_that_cannot_play_is_a_warning() {
    let cases = [
        ("Storyboard.TargetName='nobody' Storyboard.TargetProperty='Opacity'", "named \"nobody\""),
        ("Storyboard.TargetProperty='Flavour'", "\"Flavour\" cannot be animated"),
        ("Storyboard.TargetProperty='Stroke.Opacity'", "has no such property"),
        ("Storyboard.TargetProperty='Data.Center' To='1'", "of another type"),
        ("", "has no Storyboard.TargetProperty"),
    ];
    for (attributes, words) in cases {
        load_warning(&on_load(&format!("<DoubleAnimation {attributes}/>")), words);
    }
    assert!(
        !load_warning(&on_load("").replace("Canvas.Loaded", "MouseEnter"), "\"MouseEnter\" does not").is_animating()
    );
}
