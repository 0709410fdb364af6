use glam::{DAffine2, DVec2};
use silverpoint_scene::backend::{ChangeCursor, Dirty};
use silverpoint_scene::{Color, Element, ElementId, Geometry, Gradient, Kind, MAX_DEPTH, Scene, SceneError, Transform};

use crate::{block, scene_of};

#[test]
fn a_removed_id_reads_as_nothing_and_never_means_another_element() {
    let (mut scene, old) = scene_of(block(1.0, 1.0));
    scene.remove(old).unwrap();
    let new = scene.add(block(2.0, 2.0)).unwrap();
    assert_ne!(old, new);
    assert_eq!(ElementId::from_bits(new.to_bits()), new);
    assert!(!scene.contains(ElementId::from_bits(0)));
    assert!(scene.get(old).is_none() && scene.parent(old).is_none());
    assert_eq!(scene.subtree(old).count() + scene.ancestry(old).count() + scene.children(old).count(), 0);
    assert_eq!(scene.edit(old).err(), Some(SceneError::Removed(old)));
    assert_eq!(scene.remove(old), Err(SceneError::Removed(old)));
    assert_eq!(scene.reparent(new, old), Err(SceneError::Removed(old)));
}

#[test]
fn cycles_and_children_of_shapes_are_refused() {
    let (mut scene, outer) = scene_of(Element::canvas());
    let inner = scene.add_to(outer, Element::canvas()).unwrap();
    let leaf = scene.add_to(inner, block(1.0, 1.0)).unwrap();
    assert_eq!(scene.reparent(outer, inner), Err(SceneError::Cycle));
    assert_eq!(scene.reparent(outer, outer), Err(SceneError::Cycle));
    assert_eq!(scene.add_to(leaf, Element::canvas()), Err(SceneError::NotAContainer(Kind::Rectangle)));
    assert_eq!(scene.remove(scene.root()), Err(SceneError::Root));
    assert_eq!(scene.ancestry(leaf).collect::<Vec<_>>(), [leaf, inner, outer, scene.root()]);
}

#[test]
fn a_bad_value_anywhere_in_a_subtree_adds_nothing_and_is_named() {
    let mut scene = Scene::new();
    let bad = [
        ("position", block(1.0, 1.0).position((f64::NAN, 0.0))),
        ("width", block(-1.0, 1.0)),
        ("geometry", Element::path(Geometry::line((0.0, 0.0), (f64::INFINITY, 0.0)))),
        ("fill", block(1.0, 1.0).fill(Gradient::radial((0.5, 0.5), f64::NAN))),
        ("dashes", block(1.0, 1.0).dashes([1.0, -1.0])),
        ("font_size", Element::text_block("x").font_size(1e300)),
    ];
    for (property, element) in bad {
        let error = scene.add(Element::canvas().child(Element::canvas().child(element))).unwrap_err();
        assert!(error.to_string().starts_with(property), "{error}");
    }
    assert_eq!(scene.element_count(), 1);
}

#[test]
fn a_refused_edit_leaves_the_old_value() {
    let (mut scene, id) = scene_of(block(3.0, 4.0));
    assert!(scene.edit(id).unwrap().size((9.0, f64::NAN)).is_err());
    let error = scene.edit(id).unwrap().stroke_thickness(-2.0).unwrap_err();
    assert_eq!(error.to_string(), "stroke_thickness must be finite and not negative, and is -2.0");
    assert_eq!(scene.element(id).unwrap().actual_size(), DVec2::new(3.0, 4.0));
}

#[test]
fn the_deepest_tree_is_laid_out_copied_and_dropped_on_a_small_stack() {
    let nest = |levels| (1..levels).fold(block(5.0, 5.0), |inner, _| Element::grid().margin(1.0).child(inner));
    let work = move || {
        let mut scene = Scene::new();
        assert_eq!(scene.add(nest(MAX_DEPTH)), Err(SceneError::TooDeep));
        assert_eq!(scene.add(nest(100 * MAX_DEPTH)), Err(SceneError::TooDeep));
        let deep = scene.add(nest(MAX_DEPTH - 1)).unwrap();
        let copy = scene.duplicate(deep).unwrap();
        assert_eq!(scene.element(copy).unwrap().actual_size().x, 5.0 + 2.0 * (MAX_DEPTH - 3) as f64);
        assert_eq!(scene.reparent(copy, deep), Err(SceneError::TooDeep));
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(work).unwrap().join().unwrap();
}

#[test]
fn inserting_at_one_spot_again_and_again_keeps_the_order_at_little_cost() {
    let (mut scene, _) = scene_of(Element::canvas());
    let last = scene.add(Element::canvas()).unwrap();
    let (mut cursor, mut renumbered) = (ChangeCursor::default(), 0);
    for _ in 0..2000 {
        let id = scene.add(Element::canvas()).unwrap();
        scene.move_behind(id, last).unwrap();
        renumbered += cursor.catch_up(&scene).map_or(0, Iterator::count);
    }
    assert!(scene.children(scene.root()).map(|id| scene.element(id).unwrap().order_key()).is_sorted_by(|a, b| a < b));
    assert!(renumbered < 2000 * 20, "{renumbered}");
}

#[test]
fn a_copy_is_deep_and_lies_just_in_front() {
    let (mut scene, first) = scene_of(Element::canvas().child(block(1.0, 1.0).data(7_u8).attribute("kind", "rock")));
    let last = scene.add(Element::canvas()).unwrap();
    let copy = scene.duplicate(first).unwrap();
    assert_eq!(scene.children(scene.root()).collect::<Vec<_>>(), [first, copy, last]);
    let [original, copied] = [first, copy].map(|id| scene.children(id).next().unwrap());
    *scene.data_mut::<u8>(copied).unwrap() += 1;
    assert_eq!([original, copied].map(|id| *scene.element(id).unwrap().data::<u8>().unwrap()), [7, 8]);
    assert_eq!(scene.element(copied).unwrap().attribute("kind"), Some("rock"));
}

#[test]
fn transform_then_scale_then_rotation_act_about_the_origin_before_the_offset() {
    let element = block(10.0, 20.0).position((100.0, 0.0)).margin((1.0, 2.0, 0.0, 0.0)).transform_origin((0.5, 0.5));
    let (scene, id) =
        scene_of(element.transform(Transform::Translate(DVec2::X)).scale((2.0, 1.0)).rotation_degrees(90.0));
    assert_eq!(scene.local_to_host(id).unwrap().transform_point2(DVec2::new(5.0, 10.0)), DVec2::new(106.0, 14.0));
}

#[test]
fn nothing_maps_into_a_flattened_element_but_it_maps_out() {
    let (mut scene, flat) = scene_of(Element::canvas().scale((1.0, 0.0)));
    let skew = Transform::Skew { degrees: DVec2::splat(45.0), center: DVec2::ZERO };
    let skewed = scene.add(Element::canvas().transform(skew)).unwrap();
    assert_eq!(scene.transform_between(scene.root(), flat), Err(SceneError::Singular(flat)));
    assert_eq!(scene.transform_between(scene.root(), skewed), Err(SceneError::Singular(skewed)));
    assert_eq!(scene.transform_between(flat, scene.root()), Ok(DAffine2::from_scale(DVec2::X)));
}

#[test]
fn neighbours_far_from_the_origin_keep_their_precision() {
    let (mut scene, far) = scene_of(Element::canvas().position((1e15, 0.0)).rotation_degrees(33.0));
    let [a, b] = [0.001, 0.004].map(|x| scene.add_to(far, Element::canvas().position((x, 0.0))).unwrap());
    assert!((scene.transform_between(b, a).unwrap().translation.x - 0.003).abs() < 1e-12);
}

#[test]
fn a_reader_is_told_each_change_once_and_nothing_of_an_edit_that_changes_nothing() {
    let (mut scene, id) = scene_of(block(1.0, 1.0));
    let mut cursor = ChangeCursor::default();
    assert!(cursor.catch_up(&scene).is_none());
    (0..5000)
        .for_each(|x| _ = scene.edit(id).unwrap().position((f64::from(x), 0.0)).unwrap().fill(Color::BLUE).unwrap());
    assert_eq!(cursor.catch_up(&scene).unwrap().collect::<Vec<_>>(), [(id, Dirty::PLACE | Dirty::PAINT)]);
    let revision = scene.revision();
    scene.edit(id).unwrap().fill(Color::BLUE).unwrap().width(1.0).unwrap();
    assert_eq!((cursor.catch_up(&scene).unwrap().count(), scene.revision()), (0, revision));
}

#[test]
fn a_reader_that_falls_far_behind_starts_again_while_another_goes_on() {
    let (mut scene, id) = scene_of(block(1.0, 1.0));
    let (mut slow, mut quick) = (ChangeCursor::default(), ChangeCursor::default());
    assert!(slow.catch_up(&scene).is_none() && quick.catch_up(&scene).is_none());
    for _ in 0..5000 {
        scene.edit(id).unwrap().move_by((1.0, 0.0)).unwrap();
        assert_eq!(quick.catch_up(&scene).unwrap().count(), 1);
    }
    assert!(slow.catch_up(&scene).is_none());
}

#[test]
fn many_threads_read_a_scene_that_needs_layout() {
    let (scene, id) = scene_of(Element::stack_panel().children(vec![block(5.0, 2.0); 100]));
    std::thread::scope(|threads| {
        let readers = [(); 4].map(|()| threads.spawn(|| scene.element(id).unwrap().actual_size()));
        readers.into_iter().for_each(|reader| assert_eq!(reader.join().unwrap(), DVec2::new(5.0, 200.0)));
    });
}

#[test]
fn undo_leaves_out_the_document_itself_transient_elements_and_paused_edits() {
    let (mut scene, document) = scene_of(Element::canvas());
    let node = scene.add_to(document, block(1.0, 1.0)).unwrap();
    scene.enable_undo(document).unwrap();
    scene.edit(document).unwrap().scale((2.0, 2.0)).unwrap();
    let handle = scene.add_to(document, Element::canvas().transient()).unwrap();
    scene.add_to(handle, block(1.0, 1.0)).unwrap();
    scene.without_undo(|scene| scene.edit(node).unwrap().fill(Color::BLUE).map(drop)).unwrap();
    assert!(!scene.can_undo());
}

#[test]
fn a_cancelled_step_is_taken_back_and_keeps_what_could_be_redone() {
    let (mut scene, node) = scene_of(block(1.0, 1.0));
    scene.enable_undo(scene.root()).unwrap();
    scene.edit(node).unwrap().width(2.0).unwrap();
    assert!(scene.undo());
    scene.remove(node).unwrap();
    scene.cancel_undo_step();
    assert!(scene.redo());
    assert_eq!(scene.element(node).unwrap().width(), Some(2.0));
}

#[test]
fn an_id_finds_nothing_in_another_scene_but_its_number_finds_its_twin() {
    let ((mut own, id), (mut other, twin)) = (scene_of(Element::canvas()), scene_of(Element::canvas()));
    assert_eq!((id, other.contains(id), other.parent(id), other.subtree(id).count()), (twin, false, None, 0));
    assert!(other.edit(id).is_err() && other.remove(id).is_err() && other.add_to(id, block(1.0, 1.0)).is_err());
    assert!(other.reparent(twin, own.root()).is_err() && other.contains(ElementId::from_bits(id.to_bits())));

    let spin = || silverpoint_scene::Animation::new(silverpoint_scene::Channel::Rotation);
    let (playback, others) = (own.animate(id, spin()).unwrap(), other.animate(twin, spin()).unwrap());
    other.stop(playback);
    assert!(other.is_playing(others) && !other.is_playing(playback));
}

#[test]
fn like_elements_stay_apart_when_one_changes() {
    let mut scene = Scene::new();
    let [first, second] = [(); 2].map(|()| scene.add(block(9.0, 9.0)).unwrap());
    scene.edit(first).unwrap().width(20.0).unwrap().data(7_u8);
    assert_eq!((scene.get(second).unwrap().width(), scene.get(second).unwrap().data::<u8>()), (Some(9.0), None));
}
