//! Snapshots and clones.

use std::fmt::Write;
use std::sync::Arc;

use fastrand::Rng;
use silverpoint_scene::{Animation, Channel, Color, Element, Scene, SceneError, StrokeUnits, Visibility, backend};

use crate::block;

fn edit(scene: &mut Scene, rng: &mut Rng) {
    let all: Vec<_> = scene.subtree(scene.root()).collect();
    let ([id, other], number) = ([(); 2].map(|()| all[rng.usize(..all.len())]), f64::from(rng.u8(1..40)));
    let name = format!("n{}", rng.u8(..12));
    let new = match rng.u8(..6) {
        0 => Element::stack_panel().child(block(number, 5.0)),
        1 => Element::canvas().scale((2.0, 2.0)),
        2 => Element::text_block(&name),
        3 => block(9.0, number).stroke(Color::BLACK).stroke_units(StrokeUnits::Host),
        4 => Element::border().padding(number).name(&name),
        _ => block(number, number).data(number),
    };
    // Many of these are refused, which changes nothing.
    _ = match rng.u8(..18) {
        0 | 1 => scene.remove(id),
        2 | 3 => scene.reparent(id, other),
        4 => scene.move_behind(id, other),
        5 => scene.edit(id).and_then(|it| it.position((number, 1.0))?.scale((number, number))).map(drop),
        6 => scene.edit(id).and_then(|it| it.width(number)?.text(&name)).map(drop),
        7 => scene.edit(id).and_then(|it| it.data(number).name(&name)).map(drop),
        8 => scene
            .edit(id)
            .and_then(|it| it.visibility([Visibility::Visible, Visibility::Collapsed][rng.usize(..2)]))
            .map(drop),
        9 => scene.animate(id, Animation::new(Channel::Height).to(number)).map(drop),
        10 => return drop(scene.advance(0.4)),
        11 => {
            _ = if rng.bool() { scene.undo() } else { scene.redo() };
            return;
        }
        12 if rng.u8(..20) == 0 => scene.set_root(new).map(drop),
        _ => scene.add_to(id, new).map(drop),
    };
    scene.end_undo_step();
}

/// All that can be read of a scene.
fn describe(scene: &Scene) -> String {
    let mut text =
        format!("{} {} {} {}\n", scene.element_count(), scene.is_animating(), scene.can_undo(), scene.can_redo());
    for element in scene.subtree(scene.root()).filter_map(|id| scene.get(id)) {
        let (id, pen) = (element.id(), backend::content(element).stroke.and_then(|it| it.pen_thickness));
        _ = write!(
            text,
            "{id:?} {:?} {:?} {:?} {:?}",
            element.parent(),
            element.kind(),
            element.data::<f64>(),
            element.text()
        );
        if scene.ancestry(id).filter_map(|id| scene.get(id)).all(|it| it.visibility() == Visibility::Visible) {
            _ = write!(text, " {:?} {:?} {pen:?}", element.layout_box(), element.local_to_parent());
        }
        text.push('\n');
    }
    text + &format!("{:?}", (0..12).map(|number| scene.find(&format!("n{number}"))).collect::<Vec<_>>())
}

#[test]
fn any_snapshot_in_any_order_restores_what_a_clone_from_that_moment_holds() {
    for seed in 0..40 {
        let (mut rng, mut scene, mut kept) = (Rng::with_seed(seed), Scene::new(), Vec::new());
        if seed % 2 == 0 {
            scene.enable_undo(scene.root()).unwrap();
        }
        for step in 0..120 {
            (0..rng.u8(..4)).for_each(|_| edit(&mut scene, &mut rng));
            match rng.u8(..7) {
                0 | 1 => kept.push((scene.snapshot(), scene.clone())),
                2 if !kept.is_empty() => drop(kept.swap_remove(rng.usize(..kept.len()))),
                3 if !kept.is_empty() => {
                    let (snapshot, clone) = &kept[rng.usize(..kept.len())];
                    let mut clone = clone.clone();
                    scene.restore(snapshot).unwrap();
                    for _ in 0..3 {
                        let (found, expected) = (describe(&scene), describe(&clone));
                        assert_eq!(
                            found.lines().zip(expected.lines()).find(|(a, b)| a != b),
                            None,
                            "seed {seed}, step {step}"
                        );
                        edit(&mut clone, &mut rng.clone());
                        edit(&mut scene, &mut rng);
                    }
                }
                _ => _ = describe(&scene),
            }
        }
    }
}

#[test]
fn a_snapshot_copies_only_what_changed_and_dropped_ones_are_let_go() -> Result<(), SceneError> {
    let (mut scene, copies) = (Scene::new(), Arc::new(()));
    let ids: Vec<_> = (0..1000).map(|_| scene.add(block(1.0, 1.0).data(copies.clone()))).collect::<Result<_, _>>()?;
    let start = scene.snapshot();
    for frame in 0..500 {
        ids[..10].iter().try_for_each(|&id| scene.edit(id)?.position((f64::from(frame), 1.0)).map(drop))?;
        scene.snapshot();
    }
    assert_eq!(Arc::strong_count(&copies), 1 + 1000 + 10);
    scene.restore(&start)?;
    assert_eq!(scene.element(ids[0])?.position().y, 0.0);
    assert_eq!(Scene::new().restore(&start), Err(SceneError::ForeignSnapshot));
    Ok(())
}
