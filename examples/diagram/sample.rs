//! Diagrams to start with.

use silverpoint::editor::{Connector, Route};
use silverpoint::prelude::*;

use crate::node::{self, Shape, TINTS};

const LATTICE_SPACING: DVec2 = DVec2::new(220.0, 140.0);

pub(crate) fn connect(scene: &mut Scene, sheet: ElementId, from: ElementId, to: ElementId) -> Result {
    Ok(Connector::new(Route::Curved).add(scene, sheet, from, to).map(drop)?)
}

pub(crate) fn add_flow(scene: &mut Scene, sheet: ElementId) -> Result {
    let steps = [
        ("Order placed", Shape::Oval, 1, (70.0, 30.0)),
        ("Check the stock", Shape::Box, 0, (70.0, 190.0)),
        ("In stock?", Shape::Diamond, 2, (300.0, 190.0)),
        ("Pick and pack", Shape::Box, 0, (540.0, 90.0)),
        ("Order from the supplier", Shape::Box, 3, (300.0, 380.0)),
        ("Inspect the delivery", Shape::Box, 3, (540.0, 300.0)),
        ("Print the label", Shape::Box, 4, (770.0, 30.0)),
        ("Send the invoice", Shape::Box, 4, (770.0, 170.0)),
        ("Shipped", Shape::Oval, 1, (980.0, 100.0)),
        ("Tell the customer", Shape::Box, 4, (70.0, 440.0)),
    ];
    let nodes =
        steps.map(|(text, shape, tint, middle)| scene.add_to(sheet, node::new(shape, tint, text, middle.into())));
    let nodes = nodes.into_iter().collect::<Result<Vec<_>, _>>()?;
    let arrows = [(0, 1), (1, 2), (2, 3), (2, 4), (4, 5), (5, 3), (3, 6), (3, 7), (6, 8), (7, 8), (4, 9)];
    arrows.into_iter().try_for_each(|(from, to)| connect(scene, sheet, nodes[from], nodes[to]))
}

/// A square of nodes with a connector into nearly each, whose top left is the same whatever their number.
pub(crate) fn add_lattice(scene: &mut Scene, sheet: ElementId, count: usize) -> Result {
    let (columns, mut nodes) = ((count as f64).sqrt().ceil() as usize, Vec::new());
    for index in 0..count {
        let (row, column) = (index / columns, index % columns);
        let middle = DVec2::new(column as f64, row as f64) * LATTICE_SPACING + DVec2::new(70.0, 30.0);
        let (shape, tint) = (Shape::ALL[(row + column * column) % 4 % 3], (row / 3 + column / 4) % TINTS.len());
        nodes.push(scene.add_to(sheet, node::new(shape, tint, &format!("Step {}.{}", row + 1, column + 1), middle))?);
        let back = match (row, column) {
            (0, 0) => continue,
            (_, 0) => columns,
            (1.., _) if (row + column) % 3 == 0 => columns + 1,
            _ => 1,
        };
        connect(scene, sheet, nodes[index - back], nodes[index])?;
    }
    Ok(())
}
