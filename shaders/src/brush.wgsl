// Gradients and tiles. A brush starts with the map from a mesh to the brush's own coordinates:
//
//   brush     [a, b, c, d] [tx, ty, flags, a tile's tint]
//   gradient  [focus x, focus y, its radius, number of spans], then for each span [from, to, colour at from, colour at to]
//   tile      [source rectangle] [scale and offset from the tile to the texture] [the part of the tile that is painted]
//
// A linear gradient runs from x = 0 to x = 1, a radial one ends on the unit circle, and a tile is the unit square.

const REPEAT_X = 1u;
const REPEAT_Y = 2u;
const REFLECT_X = 4u;
const REFLECT_Y = 8u;
const RADIAL = 16u;
const TILE = 32u;
const PIXELATED = 64u;
const CONE = 128u;
const NEAREST = 256u;

fn spread(t: f32, repeats: bool, reflects: bool) -> f32 {
    return select(select(t, fract(t), repeats), 1.0 - abs(2.0 * fract(0.5 * t) - 1.0), reflects);
}

// Which circle, of those that grow from the focus, with its radius, to the unit circle, passes through `at`; y is 0 if
// none does. With the focus outside there are two, and a cone takes the later.
fn radial_offset(at: vec2<f32>, focus: vec3<f32>, is_cone: bool) -> vec2<f32> {
    let from_focus = at - focus.xy;
    let growth = 1.0 - focus.z;
    let a = dot(focus.xy, focus.xy) - growth * growth;
    let b = focus.z * growth - dot(from_focus, focus.xy);
    let c = dot(from_focus, from_focus) - focus.z * focus.z;
    let discriminant = b * b - a * c;
    let root = sqrt(max(discriminant, 0.0));
    let both = (b + vec2(-1.0, 1.0) * select(root, -root, is_cone && a > 0.0)) / a;
    let t = select(select(both.x, both.y, focus.z + both.x * growth < -1e-5), 0.5 * c / b, abs(a) < 1e-5);
    return vec2(t, f32(a < -1e-5 || (discriminant >= 0.0 && focus.z + t * growth >= 0.0)));
}

fn gradient_color(at: vec2<f32>, flags: u32, address: u32, focus: vec4<f32>) -> vec4<f32> {
    let is_cone = (flags & CONE) != 0u;
    let offset = select(vec2(at.x, 1.0), radial_offset(at, focus.xyz, is_cone), (flags & RADIAL) != 0u);
    let t = select(1.0, spread(offset.x, (flags & REPEAT_X) != 0u, (flags & REFLECT_X) != 0u), offset.y != 0.0);

    // A binary search of the spans, so that stops stay exact however large the gradient is drawn.
    var low = address + 3u;
    var high = low + u32(i32(focus.w));
    var span: vec4<u32>;
    loop {
        let middle = (low + high) >> 1u;
        span = fetch(middle);
        let before = t < bitcast<f32>(span.x);
        let after = t >= bitcast<f32>(span.y);
        high = select(middle, high, after);
        low = select(middle + 1u, low, before);
        continuing { break if low >= high; }
    }
    let ends = bitcast<vec2<f32>>(span.xy);
    let share = select(saturate((t - ends.x) / max(ends.y - ends.x, 1e-20)), 1.0, t >= ends.y);
    return premultiply(mix(unpack_color(span.z), unpack_color(span.w), share)) * select(1.0, offset.y, is_cone);
}

fn tile_color(
    at: vec2<f32>,
    steps: vec4<f32>,
    flags: u32,
    limits: vec4<f32>,
    to_texture: vec4<f32>,
    painted: vec4<f32>,
) -> vec4<f32> {
    let pixel = max(sqrt(steps.xy * steps.xy + steps.zw * steps.zw), vec2(1e-20));
    let in_tile = vec2(
        spread(at.x, (flags & REPEAT_X) != 0u, (flags & REFLECT_X) != 0u),
        spread(at.y, (flags & REPEAT_Y) != 0u, (flags & REFLECT_Y) != 0u),
    );
    let coverage = box_coverage(vec4(in_tile - painted.xy, painted.zw - in_tile) / pixel.xyxy);

    let size = vec2<f32>(textureDimensions(source));
    let footprint = max(pixel * abs(to_texture.xy) * size, vec2(1e-6));
    var texel = (in_tile * to_texture.xy + to_texture.zw) * size;
    if (flags & PIXELATED) != 0u {
        // Blend only in the one pixel that a border between texels crosses.
        let border = round(texel);
        let width = select(min(footprint, vec2(1.0)), vec2(1e-6), (flags & NEAREST) != 0u);
        texel = border + clamp((texel - border) / width, vec2(-0.5), vec2(0.5));
    }
    // Keep the filter inside the source rectangle, so that a sprite's neighbours on its sheet do not bleed in.
    let inset = min(0.5 * max(footprint, vec2(1.0)) / size, 0.5 * (limits.zw - limits.xy));
    let uv = min(max(texel / size, limits.xy + inset), limits.zw - inset);
    // Trilinear filtering blurs more than a box filter does; leaning to the finer level makes up for it.
    let level = log2(max(footprint.x, footprint.y)) - 0.4;
    return textureSampleLevel(source, smooth_sampler, uv, max(level, 0.0)) * coverage;
}
