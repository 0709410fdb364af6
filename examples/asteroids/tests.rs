use super::*;
use crate::game::{BULLET_SPEED, SHIELD_SECONDS, SIZES};

/// A game whose ship faces up from the middle, past its shield, with one still rock far away.
fn quiet_game() -> Result<Harness<Game>> {
    let mut test = Harness::new(app(Rng::with_seed(1))?)?;
    test.key(Key::Enter)?;
    place_rock(&mut test, 2, DVec2::new(-400.0, 0.0))?;
    test.wait(SHIELD_SECONDS + 0.1)?;
    Ok(test)
}

fn place_rock(test: &mut App<Game>, size: usize, from_middle: DVec2) -> Result<ElementId> {
    test.state.world.add_rock(&mut test.ui, size, FIELD / 2.0 + from_middle, DVec2::ZERO)
}

fn rocks(test: &Harness<Game>) -> usize {
    test.ui.children(test.state.world.rocks).count()
}

#[test]
fn a_shot_rock_scores_and_splits_in_two() -> Result {
    let mut test = quiet_game()?;
    place_rock(&mut test, 0, DVec2::new(0.0, -200.0))?;
    test.key(Key::Space)?;
    test.wait(0.2)?;
    assert_eq!((test.state.world.score, rocks(&test)), (SIZES[0].1, 3));
    Ok(())
}

#[test]
fn a_bullet_that_passes_a_rocks_width_in_one_step_hits_it_at_any_range() -> Result {
    const { assert!(BULLET_SPEED * STEP_SECONDS > 2.0 * SIZES[2].0) };
    let mut test = quiet_game()?;
    for range in 200..240 {
        let rock = place_rock(&mut test, 2, DVec2::new(0.0, -f64::from(range)))?;
        test.key(Key::Space)?;
        test.wait(0.2)?;
        assert!(!test.ui.contains(rock), "{range}");
    }
    Ok(())
}

#[test]
fn exhaust_never_collides() -> Result {
    let mut test = quiet_game()?;
    let rock = place_rock(&mut test, 2, DVec2::new(0.0, 40.0))?;
    test.hold(Key::Up, 0.05)?;
    let flame_tip = test.ui.drawn_bounds(test.state.world.ship, None).ok_or("no ship")?.max.y;
    assert!(test.ui.elements_at((FIELD.x / 2.0, flame_tip - 5.0)).contains(&rock));
    assert_eq!(test.state.world.lives, 3);
    Ok(())
}

#[test]
fn three_crashes_end_the_game_and_the_menu_starts_another() -> Result {
    let mut test = quiet_game()?;
    for lives in [2, 1, 0] {
        place_rock(&mut test, 2, DVec2::ZERO)?;
        test.wait(SHIELD_SECONDS + 0.1)?;
        assert_eq!((test.state.world.lives, test.state.menu.is_some()), (lives, lives == 0));
    }
    let play = test.ui.find("play").ok_or("no menu")?;
    test.click_on(play)?;
    test.wait(0.1)?;
    assert_eq!((test.state.world.lives, test.state.world.score, rocks(&test)), (3, 0, 4));
    Ok(())
}

#[test]
fn escape_pauses_and_resumes() -> Result {
    let mut test = quiet_game()?;
    let heading = |test: &Harness<Game>| test.ui.get(test.state.world.ship).map(|ship| ship.rotation_degrees());
    for is_turning in [false, true] {
        test.key(Key::Escape)?;
        test.hold('d', 0.1)?;
        assert_eq!(heading(&test) != Some(-90.0), is_turning);
    }
    Ok(())
}
