//! Bodies, pairs and the tracker.

use silverpoint_hit::{Bodies, ContactTracker, Stage};
use silverpoint_scene::{Element, Layers};

use crate::hard_scenes::sprites;
use crate::{Outcome, block};

const BULLETS: Layers = Layers::layer(1);
const ROCKS: Layers = Layers::layer(2);

#[test]
fn what_counts_as_one_body_can_be_chosen() -> Outcome {
    let mut stage = Stage::new();
    let level = stage.add(Element::canvas())?;
    let rock = stage.add_to(level, Element::canvas().layers(ROCKS))?;
    let [left, right] = [0.0, 5.0].map(|x| stage.add_to(rock, block(x, 0.0, 10.0, 10.0)).unwrap());
    let bullet = stage.add(block(7.0, 4.0, 1.0, 1.0).layers(BULLETS))?;
    let pairs = |bodies| stage.query().bodies(bodies).pairs(BULLETS, ROCKS);
    assert_eq!(pairs(Bodies::ByLayers), [(bullet, rock)]);
    assert_eq!(pairs(Bodies::Children), [(bullet, level)]);
    assert_eq!(pairs(Bodies::Shapes), [(bullet, left), (bullet, right)]);
    assert_eq!(stage.pairs(ROCKS, ROCKS), [], "the parts of a body do not collide with each other");
    assert_eq!(stage.query().bodies(Bodies::Shapes).overlapping(bullet), [right, left]);
    let impact = stage.cast_ray((-5.0, 1.0), (5.0, 1.0)).unwrap();
    assert_eq!((impact.element, impact.body), (left, rock));
    Ok(())
}

#[test]
fn tiles_that_only_touch_are_pairs_at_any_zoom() -> Outcome {
    let mut stage = Stage::new();
    for x in 0..100 {
        stage.add(block(f64::from(x) * 0.1, 0.0, 0.1, 0.1))?;
    }
    for zoom in [1e-3, 1.0, 1e4] {
        let root = stage.root();
        stage.edit(root)?.scale((zoom, zoom))?.rotation_degrees(zoom)?;
        assert_eq!([stage.pairs_among(root).len(), stage.pairs(Layers::ALL, Layers::ALL).len()], [99; 2]);
    }
    Ok(())
}

/// A predicate keeps the search on one thread, so with `rayon` this compares the two ways.
#[test]
fn a_large_search_gives_the_same_list_on_one_thread_as_on_all() {
    let (stage, _) = sprites(3000);
    let serial = stage.query().filter(&|_| true);
    assert!(stage.pairs_among(stage.root()).len() > 300);
    assert_eq!(stage.pairs_among(stage.root()), serial.pairs_among(stage.root()));
    assert_eq!(stage.pairs(Layers::ALL, Layers::ALL), serial.pairs(Layers::ALL, Layers::ALL));
    assert_eq!(stage.pairs(Layers::ALL, Layers::ALL), stage.pairs_among(stage.root()));
}

#[test]
fn a_contact_begins_once_and_ends_when_an_element_leaves_or_is_removed() -> Outcome {
    let (mut stage, mut tracker) = (Stage::new(), ContactTracker::new());
    let rock = stage.add(block(0.0, 0.0, 10.0, 10.0).layers(ROCKS))?;
    let [first, second] = [(); 2].map(|()| stage.add(block(1.0, 1.0, 1.0, 1.0).layers(BULLETS)).unwrap());
    let mut step = |stage: &Stage| {
        tracker.update(stage.pairs(BULLETS, ROCKS));
        (tracker.began().to_vec(), tracker.ended().to_vec(), tracker.touching().len())
    };
    assert_eq!(step(&stage), (vec![(first, rock), (second, rock)], vec![], 2));
    assert_eq!(step(&stage), (vec![], vec![], 2));
    stage.edit(first)?.position((50.0, 0.0))?;
    assert_eq!(step(&stage), (vec![], vec![(first, rock)], 1));
    stage.remove(second)?;
    let third = stage.add(block(1.0, 1.0, 1.0, 1.0).layers(BULLETS))?;
    assert_eq!(step(&stage), (vec![(third, rock)], vec![(second, rock)], 1));
    Ok(())
}
