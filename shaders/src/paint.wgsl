// Draws a run of the draw list. Each entry is one quad of a mesh, placed by an item:
//
//   quad   [x0, y0, x1, y1] [x2, y2, x3, y3] [cell x, cell y, 1 / cell size as two short floats, first edges or 0]
//   glyph  [x0, y0, x1, y1] [x2, y2, x3, y3] [offset to the atlas x, y, 1 if hinted, 0]   the baseline is y = 0
//   edges  two edges, as four points of two u16 that span the cell; the lowest bit says that more follow
//
// A quad with edges lies on the outline, and each of its pixels sums the exact area that the edges enclose in it. A
// quad without lies inside. Quads never overlap, so nothing is blended twice.

// What a draw needs. A software rasteriser pays for every branch, taken or not, so the rest is compiled out.
override EDGES = true;
override GLYPHS = true;
override GRADIENTS = true;
override TILES = true;
override CLIPS = true;

const IS_GLYPH = 32u;
const HAS_BRUSH = 64u;
const ATLAS_SAMPLES_PER_UNIT = 3.0;
const CELL_SPAN = 65535.0;

struct Plain {
    @builtin(position) position: vec4<f32>,
    // In the cell, or in the atlas.
    @location(0) at: vec2<f32>,
    @location(1) @interpolate(flat, either) color: vec4<f32>,
    // Half a pixel in the units of the cell; the address of its edges; 1 for a glyph.
    @location(2) @interpolate(flat, either) cell: vec4<f32>,
}

struct Rich {
    @builtin(position) position: vec4<f32>,
    // In the cell or the atlas, and in the brush.
    @location(0) at: vec4<f32>,
    @location(1) @interpolate(flat, either) color: vec4<f32>,
    @location(2) @interpolate(flat, either) cell: vec4<f32>,
    @location(3) clip: vec4<f32>,
    // Flags, number of spans, and address or 0.
    @location(4) @interpolate(flat, either) brush: vec4<u32>,
    @location(5) @interpolate(flat, either) first: vec4<f32>,
    @location(6) @interpolate(flat, either) second: vec4<f32>,
    @location(7) @interpolate(flat, either) third: vec4<f32>,
}

struct Corner {
    position: vec4<f32>,
    at: vec2<f32>,
    cell: vec4<f32>,
    in_mesh: vec2<f32>,
    pixel: vec2<f32>,
    paint: u32,
    links: u32,
}

fn corner(vertex: u32, draw_address: u32) -> Corner {
    let draw = fetch(draw_address);
    let index = draw.w + (vertex >> 2u);
    let pair = fetch(index >> 1u);
    let entry = select(pair.xy, pair.zw, (index & 1u) != 0u);
    let item = place(entry.x);
    let points = fetch_floats(entry.y + ((vertex >> 1u) & 1u));
    let in_mesh = select(points.xy, points.zw, (vertex & 1u) != 0u);
    var pixel = item.linear * in_mesh + item.offset;

    var at = vec2(0.0);
    var cell = vec4(0.0);
    if EDGES || GLYPHS {
        let tail = fetch(entry.y + 2u);
        let origin = bitcast<vec2<f32>>(tail.xy);
        let to_cell = CELL_SPAN * bitcast<vec2<f32>>(vec2(tail.z << 16u, tail.z & 0xffff0000u));
        at = (in_mesh - origin) * to_cell;
        cell = vec4(0.5 * to_cell / pixels_per_unit(item.linear), f32(tail.w), 0.0);
        if GLYPHS && (item.links & IS_GLYPH) != 0u {
            at = (in_mesh * ATLAS_SAMPLES_PER_UNIT + origin) / vec2<f32>(textureDimensions(atlas));
            cell = vec4(1.0, 1.0, 0.0, 1.0);
            // Hinted text stands on a whole pixel, which keeps its horizontal strokes crisp.
            let snaps = tail.z != 0u && item.linear[0].y == 0.0;
            pixel.y += select(0.0, floor(item.offset.y + 0.501) - item.offset.y, snaps);
        }
    }
    return Corner(to_clip_space(draw, pixel), at, cell, in_mesh, pixel, item.paint, item.links);
}

@vertex
fn plain_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) draw: u32) -> Plain {
    let c = corner(vertex, draw);
    return Plain(c.position, c.at, premultiply(unpack_color(c.paint)), c.cell);
}

@vertex
fn rich_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) draw: u32) -> Rich {
    let c = corner(vertex, draw);
    var out: Rich;
    out.position = c.position;
    out.at = vec4(c.at, 0.0, 0.0);
    out.color = premultiply(unpack_color(c.paint));
    out.cell = c.cell;
    if CLIPS {
        out.clip = clip_distances(c.links >> 8u, c.pixel);
    }
    if (GRADIENTS || TILES) && (c.links & HAS_BRUSH) != 0u {
        let address = c.paint & 0xffffffu;
        let head = fetch(address + 1u);
        out.at = vec4(c.at, matrix_of(fetch_floats(address)) * c.in_mesh + bitcast<vec2<f32>>(head.xy));
        out.color = out.color.aaaa;
        out.brush = vec4(head.zw, address, 0u);
        out.first = fetch_floats(address + 2u);
        if TILES {
            out.second = fetch_floats(address + 3u);
            out.third = fetch_floats(address + 4u);
        }
    }
    return out;
}

// Not `min` and `max`, whose care for NaN costs a software rasteriser three instructions for one.
fn least(a: vec2<f32>, b: vec2<f32>) -> vec2<f32> {
    return select(b, a, a < b);
}

fn greatest(a: vec2<f32>, b: vec2<f32>) -> vec2<f32> {
    return select(b, a, a > b);
}

// The signed area of `pixel`, a box, that lies to the right of each of two edges and between the heights of its ends.
fn area_right_of(x0: vec2<f32>, y0: vec2<f32>, x1: vec2<f32>, y1: vec2<f32>, pixel: vec4<f32>) -> vec2<f32> {
    // Coordinates are whole numbers, so with this nudge no edge is exactly level or upright, and none is a special
    // case.
    let run = x1 - x0 + 0.01;
    let rise = y1 - y0;
    let per_x = 1.0 / run;
    let per_y = 1.0 / (rise + 1e-6);
    // How far along the edge it enters and leaves the pixel's rows, and within those where it crosses its sides.
    let at_top = (pixel.y - y0) * per_y;
    let at_bottom = (pixel.w - y0) * per_y;
    let enters = saturate(least(at_top, at_bottom));
    let leaves = saturate(greatest(at_top, at_bottom));
    let at_left = least(greatest((pixel.x - x0) * per_x, enters), leaves);
    let at_right = least(greatest((pixel.z - x0) * per_x, enters), leaves);
    let passing = select(leaves - at_left, at_left - enters, run > vec2(0.0)) * (pixel.z - pixel.x);
    let crossing = abs(at_right - at_left) * (pixel.z - x0 - 0.5 * run * (at_left + at_right));
    return rise * (passing + crossing);
}

fn low_halves(words: vec2<u32>) -> vec2<f32> {
    return vec2<f32>(vec2<i32>(words & vec2(0xffffu)));
}

fn high_halves(words: vec2<u32>) -> vec2<f32> {
    return vec2<f32>(vec2<i32>(words >> vec2(16u)));
}

fn coverage(at: vec2<f32>, cell: vec4<f32>) -> f32 {
    var covered = 1.0;
    if EDGES {
        let pixel = vec4(at - cell.xy, at + cell.xy);
        var address = u32(i32(cell.z));
        var area = vec2(0.0);
        var edges: vec4<u32>;
        // Tested at the end, as a software rasteriser would run the body once more for a test at the start.
        loop {
            edges = fetch(address);
            let starts = edges.xz;
            let ends = edges.yw;
            area += area_right_of(low_halves(starts), high_halves(starts), low_halves(ends), high_halves(ends), pixel);
            address += 1u;
            continuing { break if (edges.x & 1u) == 0u; }
        }
        covered = select(min(abs(area.x + area.y) / (4.0 * cell.x * cell.y), 1.0), 1.0, cell.z == 0.0);
    }
    if GLYPHS {
        covered = select(covered, textureSampleLevel(atlas, smooth_sampler, at, 0.0).r, cell.w != 0.0);
    }
    return covered;
}

@fragment
fn plain_fragment(in: Plain) -> @location(0) vec4<f32> {
    return in.color * coverage(in.at, in.cell);
}

@fragment
fn rich_fragment(in: Rich) -> @location(0) vec4<f32> {
    var color = in.color;
    let is_tile = (in.brush.x & TILE) != 0u;
    if TILES {
        color *= select(vec4(1.0), tile_color(in.at.zw, in.brush.x, in.first, in.second, in.third), is_tile);
    }
    if GRADIENTS && in.brush.z != 0u && !is_tile {
        color *= gradient_color(in.at.zw, in.brush, in.first.xy);
    }
    if CLIPS {
        color *= box_coverage(in.clip);
    }
    return color * coverage(in.at.xy, in.cell);
}
