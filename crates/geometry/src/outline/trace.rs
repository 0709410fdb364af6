//! The outline of a sprite's opaque pixels.

use glam::{DVec2, IVec2};

/// Calls `visit` with the corners of each ring: clockwise around opaque pixels, the other way around holes.
pub(crate) fn trace_rings(width: u32, height: u32, opaque: impl Fn(u32, u32) -> bool, mut visit: impl FnMut(&[DVec2])) {
    let solid = |pixel: IVec2| match (u32::try_from(pixel.x), u32::try_from(pixel.y)) {
        (Ok(x), Ok(y)) => x < width && y < height && opaque(x, y),
        _ => false,
    };
    // Every ring has a top side of some pixel in it, so marking those is enough to walk each ring once.
    let mut top_is_traced = vec![false; width as usize * height as usize];
    let index = |pixel: IVec2| pixel.y as usize * width as usize + pixel.x as usize;
    let mut corners = Vec::new();
    let [columns, rows] = [width, height].map(|side| i32::try_from(side).unwrap_or(i32::MAX - 1));
    for first in (0..rows).flat_map(|y| (0..columns).map(move |x| IVec2::new(x, y))) {
        if top_is_traced[index(first)] || !solid(first) || solid(first - IVec2::Y) {
            continue;
        }
        // Walk along the side of `pixel`, keeping it on the right.
        let (mut pixel, mut heading) = (first, IVec2::X);
        loop {
            top_is_traced[index(pixel)] |= heading == IVec2::X;
            let (left, ahead) = (-heading.perp(), pixel + heading);
            let corner = pixel.as_dvec2() + DVec2::splat(0.5) + (heading + left).as_dvec2() / 2.0;
            if !solid(ahead) {
                corners.push(corner);
                heading = -left;
            } else if solid(ahead + left) {
                corners.push(corner);
                (pixel, heading) = (ahead + left, left);
            } else {
                pixel = ahead;
            }
            if heading == IVec2::X && top_is_traced[index(pixel)] {
                break;
            }
        }
        visit(&corners);
        corners.clear();
    }
}
