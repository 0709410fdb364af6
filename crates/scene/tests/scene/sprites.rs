//! Sprite sheets and tile maps.

use silverpoint_scene::{Bitmap, Rect, Scene, SceneError, SpriteSheet, TileSet};

use crate::block;

#[test]
fn a_sheet_shows_each_frame_for_its_time_and_begins_again() -> Result<(), SceneError> {
    let sheet = SpriteSheet::new(Bitmap::from_rgba(5, 4, vec![255; 80]).unwrap(), 2, 2)?;
    let mut scene = Scene::new();
    let sprite = scene.add(sheet.image(0)?)?;
    scene.animate(sprite, sheet.animation([3, 1, 2], 4.0)?)?;
    for (x, y) in [(2.0, 2.0), (2.0, 0.0), (0.0, 2.0), (2.0, 2.0)] {
        scene.advance(0.125);
        assert_eq!(scene.element(sprite)?.source_rect(), Some(Rect::new(x, y, 2.0, 2.0)));
        scene.advance(0.125);
    }
    assert!(sheet.frame(4).is_err() && sheet.animation([], 4.0).is_err() && sheet.animation([0], 0.0).is_err());
    Ok(())
}

#[test]
fn a_map_holds_what_a_table_would_after_any_edits() -> Result<(), SceneError> {
    let tiles = TileSet::new((0.1, 3.0), [block(0.1, 3.0), block(0.1, 1.0).position((0.0, 2.0))])?;
    let (mut scene, mut rng) = (Scene::new(), fastrand::Rng::with_seed(1));
    let map = scene.add(tiles.map([[None, Some(1)]])?)?;
    let mut table = std::collections::HashMap::from([((1, 0), Some(1))]);
    for _ in 0..300 {
        let (cell, number) = ((rng.i32(-4..4), rng.i32(-4..4)), rng.bool().then(|| rng.usize(..2)));
        assert_eq!(tiles.get(&scene, map, cell), table.insert(cell, number).flatten());
        assert!(tiles.set(&mut scene, map, cell, 2).is_err());
        tiles.set(&mut scene, map, cell, number)?;
    }
    let cells: std::collections::HashSet<_> =
        scene.subtree(map).filter_map(|id| tiles.cell_of(&scene, map, id)).collect();
    assert_eq!(cells, table.into_iter().filter_map(|(cell, number)| number.map(|_| cell)).collect());
    Ok(())
}
