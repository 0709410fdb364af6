//! Maps of tiles. A map is a canvas of rows, and each row a canvas of tiles, so it keeps no state beside the scene's.

use glam::{DVec2, IVec2};

use crate::element::{Element, Property, Setting};
use crate::scene::Scene;
use crate::value::{EdgeMode, ElementId, SceneError};

/// The attribute that holds a tile's number.
const NUMBER: &str = "tile";

/// The tiles that maps are made of, numbered from 0. Each is any element, and collides by what it draws.
///
/// A map is added, moved, removed and saved as one element, and with [layers](Element::layers) it is one body. An
/// impact names the tile as its element. Cells are a column and a row, and may be negative.
///
/// ```
/// # use silverpoint_scene::{Color, Element, Scene, TileSet};
/// let block = Element::rectangle(16.0, 16.0).fill(Color::GRAY);
/// let slope = Element::polygon([(0.0, 16.0), (16.0, 0.0), (16.0, 16.0)]).fill(Color::GRAY);
/// let tiles = TileSet::new((16.0, 16.0), [block, slope])?;
///
/// let mut scene = Scene::new();
/// let rows = ["  /#", "####"].map(|row| row.chars().map(|cell| "#/".find(cell)));
/// let map = scene.add(tiles.map(rows)?)?;
/// assert_eq!(tiles.get(&scene, map, (2, 0)), Some(1));
/// tiles.set(&mut scene, map, tiles.cell_at((40.0, 8.0)), None)?;
/// assert_eq!(tiles.get(&scene, map, (2, 0)), None);
/// # Ok::<(), silverpoint_scene::SceneError>(())
/// ```
#[derive(Clone, Debug)]
#[doc(alias = "TileMap")]
pub struct TileSet {
    cell: DVec2,
    tiles: Vec<Element>,
}

impl TileSet {
    /// Tiles for cells of this size, each with its origin at the cell's top left corner.
    ///
    /// # Errors
    /// If the size is not positive and finite.
    pub fn new(cell: impl Into<DVec2>, tiles: impl IntoIterator<Item = Element>) -> Result<Self, SceneError> {
        let cell = cell.into();
        if !(cell.is_finite() && cell.min_element() > 0.0) {
            return Err(SceneError::invalid("a cell's size", "must be positive and finite", &cell));
        }
        let numbered = |(number, tile): (usize, Element)| {
            let is_at_origin = tile.setting(Property::Position) == Setting::Position(DVec2::ZERO);
            if is_at_origin { tile } else { Element::canvas().child(tile) }.attribute(NUMBER, number.to_string())
        };
        Ok(Self { cell, tiles: tiles.into_iter().enumerate().map(numbered).collect() })
    }

    /// A map of these rows of tile numbers, from the cell (0, 0). Its [edges](Element::edge_mode) are crisp, so that no
    /// seam shows at any zoom.
    ///
    /// # Errors
    /// If the set has no tile of some number.
    pub fn map<Row>(&self, rows: impl IntoIterator<Item = Row>) -> Result<Element, SceneError>
    where
        Row: IntoIterator<Item = Option<usize>>,
    {
        let row = |(row, cells): (i32, Row)| {
            let tiles = (0..).zip(cells).filter_map(|(column, number)| Some(self.tile(number?, column)));
            Ok(self.row(row).children(tiles.collect::<Result<Vec<_>, _>>()?))
        };
        let rows = (0..).zip(rows).map(row).collect::<Result<Vec<_>, SceneError>>()?;
        Ok(Element::canvas().edge_mode(EdgeMode::Crisp).children(rows))
    }

    /// The cell that holds a point in a map's coordinates.
    pub fn cell_at(&self, point: impl Into<DVec2>) -> (i32, i32) {
        (point.into() / self.cell).floor().as_ivec2().into()
    }

    /// The cell of the tile that is `id` or holds it, such as an impact's element; `None` if that is not in the map.
    pub fn cell_of(&self, scene: &Scene, map: ElementId, id: ElementId) -> Option<(i32, i32)> {
        let (tile, row) =
            scene.ancestry(id).zip(scene.ancestry(id).skip(1)).find(|it| scene.parent(it.1) == Some(map))?;
        Some((self.nearest_cell(scene, tile)?.x, self.nearest_cell(scene, row)?.y))
    }

    /// The number of the tile in a cell. It takes a look along one column and one row.
    pub fn get(&self, scene: &Scene, map: ElementId, (column, row): (i32, i32)) -> Option<usize> {
        let tile = self.child_at(scene, self.child_at(scene, map, (0, row))?, (column, 0))?;
        scene.get(tile)?.attribute(NUMBER)?.parse().ok()
    }

    /// Puts a tile into a cell, or with `None` empties it.
    ///
    /// # Errors
    /// If the map has been removed, or the set has no tile of that number.
    pub fn set(
        &self,
        scene: &mut Scene,
        map: ElementId,
        (column, row): (i32, i32),
        number: impl Into<Option<usize>>,
    ) -> Result<(), SceneError> {
        scene.element(map)?;
        let found = self.child_at(scene, map, (0, row));
        let old = found.and_then(|row| self.child_at(scene, row, (column, 0)));
        if let Some(number) = number.into() {
            let tile = self.tile(number, column)?;
            match found {
                Some(row) => scene.add_to(row, tile)?,
                None => scene.add_to(map, self.row(row).child(tile))?,
            };
        }
        old.map_or(Ok(()), |old| scene.remove(old))
    }

    fn row(&self, row: i32) -> Element {
        Element::canvas().position((0.0, f64::from(row) * self.cell.y))
    }

    fn tile(&self, number: usize, column: i32) -> Result<Element, SceneError> {
        let missing = || SceneError::invalid("a tile's number", "must be below the count of the set's tiles", &number);
        Ok(self.tiles.get(number).ok_or_else(missing)?.clone().position((f64::from(column) * self.cell.x, 0.0)))
    }

    fn nearest_cell(&self, scene: &Scene, id: ElementId) -> Option<IVec2> {
        Some((scene.get(id)?.position() / self.cell).round().as_ivec2())
    }

    fn child_at(&self, scene: &Scene, parent: ElementId, cell: (i32, i32)) -> Option<ElementId> {
        scene.children(parent).find(|&child| self.nearest_cell(scene, child) == Some(cell.into()))
    }
}
