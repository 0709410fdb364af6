use silverpoint_scene::{Element, SceneError};

use crate::{block, scene_of};

fn ship() -> Element {
    Element::canvas().name_scope(true).child(block(1.0, 1.0).name("hull")).child(block(1.0, 1.0).name("gun"))
}

#[test]
fn a_scope_hides_its_names_and_is_searched_whole_from_any_member() {
    let (mut scene, first) = scene_of(ship());
    let second = scene.add(ship()).unwrap();
    assert_eq!(scene.find("hull"), None);
    let hull = scene.require_in(first, "hull").unwrap();
    assert_eq!(scene.parent(scene.require_in(hull, "gun").unwrap()), Some(first));
    assert_ne!(scene.find_in(second, "hull"), Some(hull));
    assert_eq!(scene.require_in(first, "Hull"), Err(SceneError::UnknownName("Hull".into())));
}

#[test]
fn an_element_built_in_code_joins_the_scope_that_it_is_added_to() {
    let (mut scene, ship) = scene_of(ship());
    let smoke = scene.add_to(ship, block(1.0, 1.0).name("smoke")).unwrap();
    assert_eq!((scene.find_in(ship, "smoke"), scene.find("smoke")), (Some(smoke), None));
    scene.reparent(smoke, scene.root()).unwrap();
    assert_eq!((scene.find_in(ship, "smoke"), scene.find("smoke")), (None, Some(smoke)));
}

#[test]
fn a_duplicate_is_refused_however_it_would_come_about() {
    let (mut scene, ship) = scene_of(ship());
    let taken = Some(SceneError::DuplicateName("hull".into()));
    let outer = scene.add(block(1.0, 1.0).name("hull")).unwrap();
    let gun = scene.require_in(ship, "gun").unwrap();
    assert_eq!(scene.add_to(ship, block(1.0, 1.0).name("hull")).err(), taken);
    assert_eq!(scene.add(self::ship().child(block(1.0, 1.0).name("hull"))).err(), taken);
    assert_eq!(scene.reparent(outer, ship).err(), taken);
    assert_eq!(scene.edit(gun).unwrap().name("hull").err(), taken);
    assert_eq!(scene.edit(ship).unwrap().name_scope(false).err(), taken);
    assert_eq!((scene.find("hull"), scene.find_in(ship, "gun"), scene.element_count()), (Some(outer), Some(gun), 5));
}

#[test]
fn removing_a_subtree_frees_its_names() {
    let (mut scene, group) = scene_of(Element::canvas().child(block(1.0, 1.0).name("a")));
    scene.remove(group).unwrap();
    assert_eq!(scene.find("a"), None);
    let again = scene.add(block(1.0, 1.0).name("a")).unwrap();
    assert_eq!(scene.find("a"), Some(again));
}

#[test]
fn a_copy_keeps_its_names_in_a_scope_of_its_own() {
    let (mut scene, group) = scene_of(Element::canvas().child(block(1.0, 1.0).name("a")));
    let copy = scene.duplicate(group).unwrap();
    assert_eq!(scene.parent(scene.find("a").unwrap()), Some(group));
    assert_eq!(scene.parent(scene.find_in(copy, "a").unwrap()), Some(copy));
}
