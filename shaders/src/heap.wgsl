// The heap: one texture that holds every retained record. Addresses count texels, row by row.
//
//   draw       [2 / width, -2 / height, origin of the texture as two i16, first entry of the draw list]
//   draw list  [item, quad, item, quad]
//   space      [a, b, c, d] [tx, ty, -, -]                                    takes a space's pixels to the view's
//   item       [a, b, c, d] [tx, ty, colour or brush, clip << 8 | flags | space]  takes a mesh to its space's pixels
//   clip       [a, b, c, d] [tx, ty, -, outer clip << 8 | space]              takes the unit square there
//
// Quads and edges are described in paint.wgsl, brushes in brush.wgsl, the rectangles of layers in layer.wgsl. Texel 0
// is empty; the spaces follow it.
//
// A pixel comes out the same wherever in a texture it is drawn, so that a part of a frame can be drawn again without a
// trace. So nothing is interpolated: a fragment works out what it needs from its whole number of pixels from an anchor.

@group(0) @binding(0) var heap: texture_2d<u32>;
@group(0) @binding(1) var smooth_sampler: sampler;
@group(1) @binding(0) var source: texture_2d<f32>;
// The glyph atlas, a mask or a backdrop.
@group(2) @binding(0) var second_source: texture_2d<f32>;

const SPACE_BITS = 31u;
const FAR = 1e6;
// Rasterisers and texture filters tell this many places in a pixel apart.
const SUBPIXELS = 256.0;

fn fetch(address: u32) -> vec4<u32> {
    return textureLoad(heap, vec2(address & 2047u, address >> 11u), 0);
}

fn fetch_floats(address: u32) -> vec4<f32> {
    return bitcast<vec4<f32>>(fetch(address));
}

fn matrix_of(columns: vec4<f32>) -> mat2x2<f32> {
    return mat2x2(columns.xy, columns.zw);
}

// Bytes in the order red, green, blue, alpha.
fn unpack_color(bits: u32) -> vec4<f32> {
    return vec4<f32>(vec4<i32>((vec4(bits) >> vec4(0u, 8u, 16u, 24u)) & vec4(255u))) / 255.0;
}

fn premultiply(color: vec4<f32>) -> vec4<f32> {
    return vec4(color.rgb * color.a, color.a);
}

// An item or a clip, taken to the view's pixels.
struct Placed {
    linear: mat2x2<f32>,
    offset: vec2<f32>,
    paint: u32,
    links: u32,
}

fn place(address: u32) -> Placed {
    let tail = fetch(address + 1u);
    let space = 1u + 2u * (tail.w & SPACE_BITS);
    let outer = matrix_of(fetch_floats(space));
    let offset = outer * bitcast<vec2<f32>>(tail.xy) + fetch_floats(space + 1u).xy;
    return Placed(outer * matrix_of(fetch_floats(address)), offset, tail.z, tail.w);
}

// How many pixels one unit spans across each axis: the reciprocal of a pixel's extent along it.
fn pixels_per_unit(linear: mat2x2<f32>) -> vec2<f32> {
    return abs(determinant(linear)) * inverseSqrt(vec2(dot(linear[1], linear[1]), dot(linear[0], linear[0])));
}

fn inverse_of(m: mat2x2<f32>) -> mat2x2<f32> {
    return mat2x2(m[1].y, -m[0].y, -m[1].x, m[0].x) * (1.0 / determinant(m));
}

fn columns_of(m: mat2x2<f32>) -> vec4<f32> {
    return vec4(m[0], m[1]);
}

// The distances in pixels from a point to the left, top, right and bottom of a chain of rectangular clips, and how the
// first two grow from there. The clips of a chain are parallel, so that is the same for all.
struct Clip {
    distances: vec4<f32>,
    slopes: vec4<f32>,
}

fn clip_at(innermost: u32, pixel: vec2<f32>) -> Clip {
    var out = Clip(vec4(FAR), vec4(0.0));
    var address = innermost;
    while address != 0u {
        let clip = place(address);
        let to_unit = inverse_of(clip.linear);
        let unit = to_unit * (pixel - clip.offset);
        let scale = pixels_per_unit(clip.linear).xyxy;
        out = Clip(min(out.distances, vec4(unit, 1.0 - unit) * scale), columns_of(to_unit) * scale);
        address = clip.links >> 8u;
    }
    return out;
}

fn clip_coverage(distances: vec4<f32>, slopes: vec4<f32>, step: vec2<f32>) -> f32 {
    let growth = matrix_of(slopes) * step;
    return box_coverage(distances + vec4(growth, -growth));
}

// The share of a pixel that lies in a rectangle, from its distances to the four sides.
fn box_coverage(distances: vec4<f32>) -> f32 {
    let inside = saturate(distances + 0.5);
    let shares = saturate(inside.xy + inside.zw - 1.0);
    return shares.x * shares.y;
}

// The pixel of the view at the top left corner of the texture.
fn origin_of(draw: vec4<u32>) -> vec2<f32> {
    return vec2<f32>(bitcast<vec2<i32>>(vec2(draw.z << 16u, draw.z)) >> vec2(16u));
}

fn to_clip_space(draw: vec4<u32>, pixel: vec2<f32>) -> vec4<f32> {
    let snapped = floor(pixel * SUBPIXELS + 0.5) / SUBPIXELS;
    return vec4((snapped - origin_of(draw)) * bitcast<vec2<f32>>(draw.xy) + vec2(-1.0, 1.0), 0.0, 1.0);
}

// A place among texels, well inside one of the steps that a filter tells apart. Adding whole texels cannot tip it.
fn on_filter_step(texel: vec2<f32>) -> vec2<f32> {
    return (floor(texel * SUBPIXELS + 0.5) + 0.25) / SUBPIXELS;
}
