//! What queries allocate, and what the index keeps.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use glam::DVec2;
use silverpoint_hit::{ContactTracker, ProbeMode, Stage};
use silverpoint_scene::{Color, Element, Layers, Rect};

use crate::hard_scenes::{Churn, field, scatter, sprites};
use crate::{Outcome, disc};

thread_local! {
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
    static LIVE_BYTES: Cell<isize> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: each call is passed on to the system's allocator as it came, and the counters do not allocate.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        LIVE_BYTES.set(LIVE_BYTES.get() + layout.size() as isize);
        // SAFETY: the caller's promises are those that `System` needs.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        LIVE_BYTES.set(LIVE_BYTES.get() - layout.size() as isize);
        // SAFETY: `pointer` came from `System` with this layout.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// How often `work` allocates once it has been done before.
fn allocations_when_warm(mut work: impl FnMut()) -> usize {
    (0..2).for_each(|_| work());
    let before = ALLOCATIONS.get();
    work();
    ALLOCATIONS.get() - before
}

#[test]
fn the_hot_queries_do_not_allocate() {
    let (stage, side) = sprites(200);
    let ids: Vec<_> = stage.children(stage.root()).collect();
    let (points, mut tracker) = (scatter(60, side), ContactTracker::new());
    let (mut hits, mut pairs, mut impacts, mut found) = (Vec::new(), Vec::new(), Vec::new(), 0);
    // With `rayon`, a predicate keeps the search on this thread, whose allocations are the ones counted.
    let query = stage.query().filter(&|_| true);
    let allocations = allocations_when_warm(|| {
        for (&at, (&a, &b)) in points.iter().zip(ids.iter().zip(&ids[1..])) {
            query.elements_at_into(at, &mut hits);
            query.radius(20.0).elements_at_into(at, &mut hits);
            query.elements_in_into(Rect::from_corners(at, at + 200.0), &mut hits);
            query.mode(ProbeMode::Contains).elements_in_into(Rect::from_corners(at, at + 200.0), &mut hits);
            query.cast_ray_all_into(at, DVec2::ZERO, &mut impacts);
            query.overlapping_into(a, &mut hits);
            let impact = hits.is_empty().then(|| query.sweep(a, (300.0, 100.0))).flatten();
            let answers = [
                stage.overlaps(a, b),
                stage.boxes_overlap(a, b),
                stage.distance(a, b).is_some(),
                query.pick(at).or(query.nearest(at)).is_some(),
                query.cast_ray(at, DVec2::ZERO).and(impact).is_some(),
            ];
            found += answers.iter().filter(|&&answer| answer).count();
        }
        query.pairs_into(Layers::ALL, Layers::ALL, &mut pairs);
        query.pairs_among_into(stage.root(), &mut pairs);
        tracker.update(pairs.iter().copied());
    });
    assert!(found > 0 && !pairs.is_empty());
    assert_eq!(allocations, 0);
    assert!(allocations_when_warm(|| drop(stage.elements_in(Rect::from_size((side, side))))) > 0, "the counter counts");
}

#[test]
fn moving_everything_and_asking_again_does_not_allocate() {
    let (mut stage, _) = field(1000);
    let (ids, mut pairs): (Vec<_>, _) = (stage.children(stage.root()).collect(), Vec::new());
    let mut frames = || {
        for step in [1.0, -1.0, 1.0, -1.0, 1.0, -1.0] {
            ids.iter().for_each(|&id| drop(stage.edit(id).and_then(|edit| edit.move_by((step, 0.0)))));
            stage.query().filter(&|_| true).pairs_among_into(stage.root(), &mut pairs);
        }
    };
    assert_eq!(allocations_when_warm(&mut frames), 0);
}

#[test]
fn an_element_takes_less_than_four_hundred_bytes_with_its_share_of_the_index() {
    let before = LIVE_BYTES.get();
    let (stage, _) = field(30_000);
    stage.topmost_at(DVec2::ZERO);
    let each = (LIVE_BYTES.get() - before) / 30_000;
    assert!((100..400).contains(&each), "{each}");
}

#[test]
fn rectangles_of_a_few_whole_sizes_take_little_more_than_equal_ones() {
    let bytes = |sizes: u32| {
        let (before, mut stage) = (LIVE_BYTES.get(), Stage::new());
        for size in (0..30_000).map(|number| number % sizes) {
            stage.add(Element::rectangle(f64::from(20 + size % 8), f64::from(20 + size / 8))).unwrap();
        }
        (LIVE_BYTES.get() - before) / 30_000
    };
    assert!(bytes(64) < bytes(1) + 40, "{} and {}", bytes(64), bytes(1));
}

#[test]
fn memory_is_flat_while_elements_come_and_go() {
    let (before, mut churn) = (LIVE_BYTES.get(), Churn::new(1000));
    let mut most_in = |frames| {
        let after_frame = |_| {
            churn.frame(100);
            LIVE_BYTES.get() - before
        };
        (0..frames).map(after_frame).max().unwrap()
    };
    let (early, late) = (most_in(100), most_in(900));
    assert!(late < early + early / 10, "{early} bytes, then {late}");
}

#[test]
fn the_index_lets_go_of_the_geometry_of_what_is_removed() -> Outcome {
    let (mut stage, geometry) = (Stage::new(), silverpoint_scene::Geometry::ellipse((0.0, 0.0), (5.0, 5.0)));
    let weak = geometry.downgrade();
    let group = Element::canvas().clip(geometry.clone()).child(Element::path(geometry).fill(Color::RED));
    let (group, other) = (stage.add(group)?, stage.add(disc(0.0, 0.0, 9.0))?);
    assert!(stage.overlaps(group, other) && weak.is_alive());
    stage.remove(group)?;
    assert!(!stage.overlaps(group, other) && !weak.is_alive());
    Ok(())
}

#[test]
fn a_short_label_that_nothing_shows_takes_under_a_kilobyte() {
    let mut stage = silverpoint_hit::Stage::new();
    let mut add = |numbers: std::ops::Range<u32>| {
        for number in numbers {
            let label = silverpoint_scene::Element::text_block(format!("Pump {number}"));
            stage.add(label.position((0.0, f64::from(number) * 20.0))).unwrap();
        }
        assert!(stage.topmost_at((5.0, 5.0)).is_some());
        LIVE_BYTES.get()
    };
    let (few, many) = (add(0..1000), add(1000..8000));
    assert!((many - few) / 7000 < 1000, "{}", (many - few) / 7000);
}
