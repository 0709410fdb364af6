//! Undo touches only what it recorded, and tells every change.

use silverpoint_scene::{Animation, Channel, ElementId, Scene, SceneError};

use crate::{block, scene_of};

type Result = std::result::Result<(), SceneError>;

fn recorded_block() -> (Scene, ElementId) {
    let (mut scene, id) = scene_of(block(9.0, 9.0).attribute("title", "Draft"));
    scene.enable_undo(scene.root()).unwrap();
    (scene, id)
}

#[test]
fn attributes_are_undone_one_by_one() -> Result {
    let (mut scene, id) = recorded_block();
    let texts =
        |scene: &Scene| scene.get(id).unwrap().attributes().map(|(_, text)| text.to_owned()).collect::<Vec<_>>();
    scene.edit(id)?.attribute("title", "Final")?.attribute("author", "Me")?;
    scene.without_undo(|scene| scene.edit(id)?.attribute("synced", "yes").map(drop))?;
    scene.undo();
    assert_eq!(texts(&scene), ["yes", "Draft"]);
    scene.without_undo(|scene| scene.edit(id)?.remove_attribute("synced").map(drop))?;
    scene.redo();
    assert_eq!(texts(&scene), ["Me", "Final"]);
    Ok(())
}

#[test]
fn every_edit_gives_a_new_state_and_ending_the_step_does_not() -> Result {
    let (mut scene, id) = recorded_block();
    let mut states = vec![scene.undo_state()];
    for value in [0.5, 0.2] {
        scene.edit(id)?.opacity(value)?;
        states.push(scene.undo_state());
        scene.edit(id)?.position((value, 0.0))?;
        states.push(scene.undo_state());
        scene.edit(id)?.attribute("title", value.to_string())?;
        states.push(scene.undo_state());
    }
    assert!(states.is_sorted_by(|a, b| a < b));
    scene.without_undo(|scene| scene.edit(id)?.position((7.0, 7.0)).map(drop))?;
    assert!(scene.undo() && scene.undo_state() == 0);
    assert!(scene.redo() && Some(&scene.undo_state()) == states.last());
    Ok(())
}

#[test]
fn an_animation_that_ends_keeps_redo_and_counts_as_a_change() -> Result {
    let (mut scene, id) = recorded_block();
    scene.edit(id)?.width(50.0)?;
    let saved = scene.undo_state();
    scene.undo();
    scene.animate(id, Animation::new(Channel::Left).to(30.0))?;
    scene.advance(2.0);
    assert!(scene.undo_state() != 0 && scene.redo() && scene.undo_state() != saved);
    assert_eq!((scene.element(id)?.width(), scene.element(id)?.position().x), (Some(50.0), 30.0));
    assert!(scene.undo() && scene.undo() && scene.undo_state() == 0);
    assert_eq!(scene.element(id)?.position().x, 0.0);
    Ok(())
}

#[test]
fn trimming_drops_only_what_is_as_it_was_and_lets_it_be_recorded_again() -> Result {
    let (mut scene, id) = recorded_block();
    scene.edit(id)?.position((5.0, 5.0))?.position((0.0, 0.0))?.opacity(0.5)?.opacity(1.0)?;
    scene.trim_undo_step();
    assert!(!scene.can_undo());
    scene.edit(id)?.position((5.0, 5.0))?.opacity(0.5)?;
    scene.trim_undo_step();
    assert!(scene.undo());
    assert_eq!((scene.element(id)?.position().x, scene.element(id)?.opacity()), (0.0, 1.0));
    Ok(())
}
