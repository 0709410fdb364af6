// Draws a run of the draw list. Each entry is one quad of a mesh, placed by an item:
//
//   quad   [x0, y0, x1, y1] [x2, y2, x3, y3] [cell x, cell y, 1 / cell size as two short floats, first edges or 0]
//   glyph  [x0, y0, x1, y1] [x2, y2, x3, y3] [corner x, y, 1 if hinted, corner in the atlas]  the baseline is y = 0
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
override CRISP = true;

const IS_GLYPH = 32u;
const HAS_BRUSH = 64u;
const IS_CRISP = 128u;
const ATLAS_SAMPLES_PER_UNIT = 3.0;
const CELL_SPAN = 65535.0;
const ATLAS_SIDE = 2048.0;
// A crisp edge looks at a speck of each pixel, this far before its centre since edges often lie right on that. A speck
// that is a quarter covered counts, so that two shapes which abut overlap in a doubtful pixel, and leave no gap.
const CRISP_BIAS = vec2(1.0 / 32.0, 1.0 / 24.0);
const CRISP_SPECK = 1.0 / 64.0;
const CRISP_THRESHOLD = 0.25;
// The least half width of a speck, in the units of a cell: a few times what packing its edges can move them by.
const MIN_SPECK = 4.0;

struct Plain {
    @builtin(position) position: vec4<f32>,
    // The anchor, in the texture's pixels and then in the cell or the glyph; and the steps there for one pixel.
    @location(0) @interpolate(flat, either) anchor: vec4<f32>,
    @location(1) @interpolate(flat, either) steps: vec4<f32>,
    @location(2) @interpolate(flat, either) color: vec4<f32>,
    // Half a pixel in the units of the cell, the address of its edges, and -1 if they are crisp. For a glyph, its corner
    // in the atlas, 0 and 1.
    @location(3) @interpolate(flat, either) cell: vec4<f32>,
}

struct Rich {
    @builtin(position) position: vec4<f32>,
    @location(0) @interpolate(flat, either) anchor: vec4<f32>,
    @location(1) @interpolate(flat, either) steps: vec4<f32>,
    @location(2) @interpolate(flat, either) color: vec4<f32>,
    @location(3) @interpolate(flat, either) cell: vec4<f32>,
    @location(4) @interpolate(flat, either) clip: vec4<f32>,
    @location(5) @interpolate(flat, either) clip_slopes: vec4<f32>,
    // The anchor in the brush, its flags and its address or 0; and the steps there for one pixel.
    @location(6) @interpolate(flat, either) brush: vec4<f32>,
    @location(7) @interpolate(flat, either) brush_steps: vec4<f32>,
    @location(8) @interpolate(flat, either) first: vec4<f32>,
    @location(9) @interpolate(flat, either) second: vec4<f32>,
    @location(10) @interpolate(flat, either) third: vec4<f32>,
}

struct Corner {
    plain: Plain,
    // The anchor in the view's pixels, and its offset from the mesh's origin there.
    pixel: vec2<f32>,
    from_origin: vec2<f32>,
    to_mesh: mat2x2<f32>,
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
    let to_mesh = inverse_of(item.linear);

    var offset = item.offset;
    // From the mesh to the cell or the glyph: a scale, and then a shift.
    var to_cell = vec4(0.0);
    var cell = vec4(0.0);
    var bias = vec2(0.0);
    if EDGES || GLYPHS {
        let tail = fetch(entry.y + 2u);
        let origin = bitcast<vec2<f32>>(tail.xy);
        let scale = CELL_SPAN * bitcast<vec2<f32>>(vec2(tail.z << 16u, tail.z & 0xffff0000u));
        to_cell = vec4(scale, -origin * scale);
        cell = vec4(0.5 * scale / pixels_per_unit(item.linear), f32(tail.w), 0.0);
        if CRISP && (item.links & IS_CRISP) != 0u {
            cell = vec4(max(cell.xy * CRISP_SPECK, vec2(MIN_SPECK)), cell.z, -1.0);
            bias = CRISP_BIAS;
        }
        if GLYPHS && (item.links & IS_GLYPH) != 0u {
            to_cell = vec4(vec2(ATLAS_SAMPLES_PER_UNIT), -origin);
            cell = vec4(f32(tail.w & 0xffffu), f32(tail.w >> 16u), 0.0, 1.0);
            // Hinted text stands on a whole pixel, which keeps its horizontal strokes crisp.
            offset.y = select(offset.y, floor(offset.y + 0.501), tail.z != 0u && item.linear[0].y == 0.0);
        }
    }
    let pixel = floor(offset);
    let from_origin = pixel - offset;
    let anchor = vec4(pixel - origin_of(draw), (to_mesh * (from_origin - bias)) * to_cell.xy + to_cell.zw);
    let position = to_clip_space(draw, item.linear * in_mesh + offset);
    let plain = Plain(position, anchor, columns_of(to_mesh) * to_cell.xyxy, premultiply(unpack_color(item.paint)), cell);
    return Corner(plain, pixel, from_origin, to_mesh, item.paint, item.links);
}

@vertex
fn plain_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) draw: u32) -> Plain {
    return corner(vertex, draw).plain;
}

@vertex
fn rich_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) draw: u32) -> Rich {
    let c = corner(vertex, draw);
    var out: Rich;
    out.position = c.plain.position;
    out.anchor = c.plain.anchor;
    out.steps = c.plain.steps;
    out.color = c.plain.color;
    out.cell = c.plain.cell;
    if CLIPS {
        let clip = clip_at(c.links >> 8u, c.pixel);
        out.clip = clip.distances;
        out.clip_slopes = clip.slopes;
    }
    if (GRADIENTS || TILES) && (c.links & HAS_BRUSH) != 0u {
        let address = c.paint & 0xffffffu;
        let head = fetch(address + 1u);
        let to_brush = matrix_of(fetch_floats(address)) * c.to_mesh;
        let bias = select(vec2(0.0), CRISP_BIAS, (head.z & NEAREST) != 0u);
        out.brush = vec4(to_brush * (c.from_origin - bias) + bitcast<vec2<f32>>(head.xy), f32(head.z), f32(address));
        out.brush_steps = columns_of(to_brush);
        out.color = out.color.aaaa;
        out.first = fetch_floats(address + 2u);
        if TILES && (head.z & TILE) != 0u {
            out.color *= premultiply(unpack_color(head.w));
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
    if CRISP {
        covered = select(covered, f32(covered > CRISP_THRESHOLD), cell.w < 0.0);
    }
    if GLYPHS {
        let in_atlas = (on_filter_step(at) + cell.xy) / ATLAS_SIDE;
        covered = select(covered, textureSampleLevel(second_source, smooth_sampler, in_atlas, 0.0).r, cell.w > 0.0);
    }
    return covered;
}

@fragment
fn plain_fragment(in: Plain) -> @location(0) vec4<f32> {
    return in.color * coverage(matrix_of(in.steps) * (in.position.xy - in.anchor.xy) + in.anchor.zw, in.cell);
}

@fragment
fn rich_fragment(in: Rich) -> @location(0) vec4<f32> {
    let step = in.position.xy - in.anchor.xy;
    let in_brush = matrix_of(in.brush_steps) * step + in.brush.xy;
    let flags = u32(i32(in.brush.z));
    let is_tile = (flags & TILE) != 0u;
    var color = in.color;
    if TILES {
        color *= select(vec4(1.0), tile_color(in_brush, in.brush_steps, flags, in.first, in.second, in.third), is_tile);
    }
    if GRADIENTS && in.brush.w != 0.0 && !is_tile {
        color *= gradient_color(in_brush, flags, u32(i32(in.brush.w)), in.first);
    }
    if CLIPS {
        color *= clip_coverage(in.clip, in.clip_slopes, step);
    }
    return color * coverage(matrix_of(in.steps) * step + in.anchor.zw, in.cell);
}
