//! Whatever is kept up to date edit by edit must equal what is worked out afresh.

use std::collections::HashMap;

use fastrand::Rng;
use silverpoint_scene::backend::{ChangeCursor, hit_content};
use silverpoint_scene::{
    Align, Animation, Channel, Color, Element, ElementId, Geometry, Kind, Scene, SceneError, Stretch, StrokeUnits,
    TextWrapping, Track, Visibility,
};

fn random_element(rng: &mut Rng) -> Element {
    use Kind::*;
    let kinds =
        [Canvas, Canvas, Grid, StackPanel, Border, Viewbox, ScrollViewer, UserControl, Rectangle, Path, TextBlock];
    let element = Element::new(kinds[rng.usize(..kinds.len())]).fill(Color::RED).stroke(Color::BLUE);
    let element = element.columns([Track::AUTO, Track::star(1.0)]).rows([Track::star(2.0), Track::AUTO]);
    element.text("some words to wrap").text_wrapping(TextWrapping::Wrap).geometry(Geometry::polygon([
        (0.0, 0.0),
        (30.0, 5.0),
        (9.0, 20.0),
    ]))
}

fn random_edit(scene: &mut Scene, rng: &mut Rng) -> Result<(), SceneError> {
    let ids: Vec<_> = scene.subtree(scene.root()).collect();
    let (id, other, length) = (ids[rng.usize(..ids.len())], ids[rng.usize(..ids.len())], f64::from(rng.u8(..90)));
    match rng.u8(..23) {
        0..5 => scene.add_to(id, random_element(rng)).map(drop),
        5 => scene.remove(id),
        6 => scene.reparent(id, other),
        7 => scene.move_behind(id, other),
        8 => scene.send_to_back(id),
        9 if ids.len() < 40 => scene.duplicate(id).map(drop),
        _ if id == scene.root() => Ok(()),
        10 => scene.edit(id)?.width(rng.bool().then_some(length))?.height(rng.bool().then_some(length)).map(drop),
        11 => scene.edit(id)?.position((length, 3.0))?.z_index(rng.i32(0..2)).map(drop),
        12 => scene.edit(id)?.margin(length / 9.0)?.padding(length / 20.0).map(drop),
        13 => scene.edit(id)?.row(rng.u32(..2))?.column(rng.u32(..2))?.row_span(rng.u32(..3)).map(drop),
        14 => scene
            .edit(id)?
            .visibility(if rng.u8(..3) == 0 { Visibility::Collapsed } else { Visibility::Visible })
            .map(drop),
        15 => scene.edit(id)?.name(["", "a", "b", "c"][rng.usize(..4)]).map(drop),
        16 => scene.edit(id)?.name_scope(rng.bool()).map(drop),
        17 => {
            scene.edit(id)?.stretch(rng.bool().then_some(Stretch::Uniform))?.horizontal_alignment(Align::End).map(drop)
        }
        18 => scene.edit(id)?.transform_origin((0.5, 0.5))?.scale((1.0 + length / 90.0, 1.5)).map(drop),
        19 => scene.edit(id)?.stroke_units(if rng.bool() { StrokeUnits::Host } else { StrokeUnits::Local }).map(drop),
        21 => scene
            .edit(id)?
            .attribute(["a", "b"][rng.usize(..2)], length.to_string())?
            .rotation_degrees(length)
            .map(drop),
        20 => scene.edit(id)?.stroke(rng.bool().then_some(Color::BLUE.into())).map(drop),
        _ => scene.edit(id)?.font_size(5.0 + length / 5.0)?.scroll_offset((0.0, length)).map(drop),
    }
}

fn is_shown(scene: &Scene, id: ElementId) -> bool {
    scene.ancestry(id).all(|id| scene.element(id).unwrap().visibility() == Visibility::Visible)
}

/// What a renderer or an index would keep of an element.
fn looks(scene: &Scene, id: ElementId) -> String {
    let element = scene.element(id).unwrap();
    let content = hit_content(element);
    let areas = [content.fill, content.stroke].map(|area| area.and_then(|area| area.outer_bounds()));
    format!(
        "{:.5?}",
        (element.kind(), element.local_to_parent().to_cols_array(), areas, content.cut, element.visibility())
    )
}

fn shown_looks(scene: &Scene) -> Vec<String> {
    scene.subtree(scene.root()).filter(|&id| is_shown(scene, id)).map(|id| looks(scene, id)).collect()
}

fn snapshot(scene: &Scene) -> Vec<String> {
    let describe = |id| format!("{:?}", (id, scene.parent(id), scene.element(id).unwrap().settings()));
    scene.subtree(scene.root()).map(describe).collect()
}

#[track_caller]
fn assert_as_if_built_afresh(scene: &Scene) {
    let mut fresh = Scene::new();
    fresh.set_root(scene.element(scene.root()).unwrap().to_element()).unwrap();
    shown_looks(scene).into_iter().zip(shown_looks(&fresh)).for_each(|(kept, fresh)| assert_eq!(kept, fresh));
    let found = |scene: &Scene| -> Vec<_> {
        let ids: Vec<_> = scene.subtree(scene.root()).collect();
        let index = |found| ids.iter().position(|&id| Some(id) == found);
        ids.iter().map(|&id| ["a", "b", "c"].map(|name| index(scene.find_in(id, name)))).collect()
    };
    assert_eq!(found(scene), found(&fresh));
}

#[test]
fn layout_names_and_a_reader_of_the_journal_keep_up_with_any_edits() {
    for seed in 0..30 {
        let (mut scene, mut rng) = (Scene::new(), Rng::with_seed(seed));
        let (mut cursor, mut mirror) = (ChangeCursor::default(), HashMap::new());
        scene.enable_undo(scene.root()).unwrap();
        for _ in 0..60 {
            (0..rng.u8(1..6)).for_each(|_| _ = random_edit(&mut scene, &mut rng));
            match rng.u8(..8) {
                0 => _ = scene.undo(),
                1 => _ = scene.undo() && scene.redo(),
                _ => scene.end_undo_step(),
            }
            assert_as_if_built_afresh(&scene);
            let changed = cursor.catch_up(&scene).map(|changes| changes.map(|(id, _)| id).collect());
            let kept = |id| scene.get(id).map(|element| (looks(&scene, id), element.parent(), element.order_key()));
            mirror.extend(
                changed
                    .unwrap_or_else(|| Vec::from_iter(scene.subtree(scene.root())))
                    .into_iter()
                    .map(|id| (id, kept(id))),
            );
            assert_eq!(mirror.values().flatten().count(), scene.element_count(), "seed {seed}");
            mirror.iter().for_each(|(&id, mirrored)| assert_eq!(*mirrored, kept(id), "seed {seed}"));
        }
    }
}

#[test]
fn undo_and_redo_pass_through_every_earlier_state_with_the_same_ids() {
    for seed in 0..30 {
        let (mut scene, mut rng) = (Scene::new(), Rng::with_seed(seed));
        scene.enable_undo(scene.root()).unwrap();
        let mut states = vec![snapshot(&scene)];
        for _ in 0..40 {
            (0..rng.u8(1..8)).for_each(|_| _ = random_edit(&mut scene, &mut rng));
            scene.add(Element::canvas()).unwrap();
            scene.end_undo_step();
            states.push(snapshot(&scene));
        }
        states
            .iter()
            .rev()
            .skip(1)
            .for_each(|state| assert!(scene.undo() && snapshot(&scene) == *state, "seed {seed}"));
        assert!(!scene.undo());
        states.iter().skip(1).for_each(|state| assert!(scene.redo() && snapshot(&scene) == *state, "seed {seed}"));
        assert_as_if_built_afresh(&scene);
    }
}

#[test]
fn fuzzed_edits_leave_the_layout_right_while_anything_is_animated() {
    let cases = std::env::var("SILVERPOINT_FUZZ_CASES").map_or(3000, |count| count.parse().unwrap());
    for seed in 0..u64::div_ceil(cases, 50) {
        let (mut scene, mut rng) = (Scene::new(), Rng::with_seed(seed));
        scene.enable_undo(scene.root()).unwrap();
        for _ in 0..50 {
            let (id, channel) = (rng.choice(Vec::from_iter(scene.subtree(scene.root()))).unwrap(), rng.bool());
            let channel = if channel { Channel::Width } else { Channel::Rotation };
            scene.animate(id, Animation::new(channel).to(rng.f64() * 50.0)).unwrap();
            scene.advance(0.2);
            (0..3).for_each(|_| _ = random_edit(&mut scene, &mut rng));
            if rng.u8(..6) == 0 { _ = scene.undo() } else { scene.end_undo_step() }
        }
        scene.advance(1.0);
        assert_as_if_built_afresh(&scene);
    }
}
