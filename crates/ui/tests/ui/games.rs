//! Fixed steps, interpolation and a camera that follows.

use glam::DVec2;
use silverpoint_scene::{Animation, Channel, Element, Rect};
use silverpoint_ui::{App, Camera, Result, Ui};

use crate::square;

/// Where a fixed update finds an animated lift, at so many frames a second.
fn places_seen(rate: u32, interpolates: bool) -> Result<Vec<f64>> {
    let mut ui = Ui::<Vec<f64>>::new("", (100.0, 100.0));
    let lift = ui.add(square("lift", 0.0, 0.0, 10.0))?;
    ui.animate(lift, Animation::new(Channel::Left).to(1200.0).seconds(10.0))?;
    ui.on_fixed_update(1.0 / 120.0, move |places, ui, _| {
        places.push(ui.element(lift)?.position().x);
        Ok(())
    });
    if interpolates {
        ui.interpolate(ui.root());
    }
    let mut app = App::new(ui, Vec::new());
    (0..rate).try_for_each(|_| app.advance(1.0 / f64::from(rate)))?;
    Ok(app.state)
}

#[test]
fn a_fixed_update_sees_animations_alike_at_any_frame_rate() -> Result {
    for rate in [25, 30, 144, 500] {
        let places = places_seen(rate, false)?;
        assert!(places.len() == 120 && (1..).zip(places).all(|(step, x)| (x - f64::from(step)).abs() < 1e-6), "{rate}");
        assert_eq!(places_seen(rate, true)?, places_seen(120, true)?, "{rate}");
    }
    Ok(())
}

#[test]
fn interpolation_shows_even_motion_while_steps_see_the_true_places() -> Result {
    let mut ui = Ui::<u32>::new("", (100.0, 100.0));
    let ball = ui.add(square("ball", 0.0, 0.0, 10.0).rotation_degrees(350.0))?;
    ui.interpolate(ui.root());
    ui.on_fixed_update(0.1, move |steps, ui, _| {
        assert_eq!(ui.element(ball)?.position().x, f64::from(*steps) * 10.0);
        *steps += 1;
        ui.edit(ball)?.move_by((10.0, 0.0))?.rotation_degrees(f64::from(350 + *steps * 20) % 360.0)?;
        Ok(())
    });
    let mut app = App::new(ui, 0);
    app.advance(0.1)?;
    for frame in 1..20 {
        app.advance(0.025)?;
        let (shown, frame) = (app.ui.element(ball)?, f64::from(frame));
        assert!((shown.position().x - 2.5 * frame).abs() < 1e-6, "{frame}");
        assert!(
            ((shown.rotation_degrees() - 350.0 - 5.0 * frame + 1.0).rem_euclid(360.0) - 1.0).abs() < 1e-6,
            "{frame}"
        );
    }
    Ok(())
}

#[test]
fn what_waited_for_a_playback_that_was_rolled_back_does_not_hear_of_its_replay() -> Result {
    let mut app = App::new(Ui::<u32>::new("", (100.0, 100.0)), 0);
    let door = app.ui.add(square("door", 0.0, 0.0, 10.0))?;
    let before = app.ui.snapshot();
    for _ in 0..2 {
        app.ui.restore(&before)?;
        let playback = app.ui.animate(door, Animation::new(Channel::Left).to(9.0))?;
        app.ui.on_finished(playback, |calls, _| {
            *calls += 1;
            Ok(())
        });
    }
    app.advance(2.0)?;
    assert_eq!(app.state, 1);
    Ok(())
}

#[test]
fn a_camera_follows_at_one_pace_and_shows_nothing_beyond_the_level() -> Result {
    let view_after = |frames: u32, target: (f64, f64)| -> Result<Rect> {
        let mut ui = Ui::<()>::new("", (200.0, 100.0));
        let camera =
            Camera::new(ui.add(Element::canvas())?).view_limits(Rect::new(0.0, 0.0, 1000.0, 60.0)).lag_seconds(0.5);
        (0..frames).try_for_each(|_| camera.follow(&mut ui, target, 1.0 / f64::from(frames)))?;
        Ok(camera.visible_area(&ui).unwrap())
    };
    for frames in [10, 144] {
        assert!((view_after(frames, (600.0, 0.0))?.center().x - (600.0 - 500.0 * (-2f64).exp())).abs() < 1e-6);
        assert!(view_after(frames, (9000.0, 9000.0))?.max.abs_diff_eq(DVec2::new(1000.0, 80.0), 1e-6));
    }
    Ok(())
}
