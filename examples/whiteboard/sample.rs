//! The board that a first visit shows.

use silverpoint::editor::{Clipping, Connector, Route};
use silverpoint::prelude::*;

use crate::items::{self, INKS, Nib};

pub(crate) fn empty() -> Result<Clipping> {
    let scene = Scene::new();
    Ok(Clipping::of_all(&scene, scene.root())?)
}

pub(crate) fn page() -> Result<Clipping> {
    let (mut scene, nib) = (Scene::new(), |ink: usize| Nib(INKS[ink].1, 2.5));
    let root = scene.root();
    scene.add(items::text(nib(0), "Harbour festival").font_size(34.0).font_weight(700))?;
    let steps = [
        ("Ellipse", 3, "Pick a date", (0.0, 90.0)),
        ("Rectangle", 4, "Book the pier", (250.0, 90.0)),
        ("Diamond", 2, "Dry?", (250.0, 260.0)),
        ("Rectangle", 5, "Boat parade", (520.0, 260.0)),
        ("Rectangle", 1, "Hire a tent", (0.0, 260.0)),
    ];
    let steps = steps.map(|(kind, ink, words, place)| scene.add(items::shape(kind, nib(ink), words).position(place)));
    let steps = steps.into_iter().collect::<Result<Vec<_>, _>>()?;
    let arrows = [
        (0, 1, Route::Straight, ""),
        (1, 2, Route::Straight, ""),
        (2, 3, Route::Straight, "yes"),
        (2, 4, Route::Straight, "no"),
        (1, 3, Route::Curved, ""),
    ];
    for (from, to, route, label) in arrows {
        Connector::new(route).pen(INKS[0].1, 2.0).label(label).add(&mut scene, root, steps[from], steps[to])?;
    }
    let notes = [
        (0, "Pick a tool below, or double-click to type", (40.0, 400.0), -3.0),
        (4, "Drag a shape: its arrows follow", (260.0, 405.0), 2.0),
    ];
    for (ink, words, place, degrees) in notes {
        scene.add(items::note(nib(ink), words).position(place).rotation_degrees(degrees))?;
    }
    Ok(Clipping::of_all(&scene, root)?)
}
