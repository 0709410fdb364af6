// Draws rectangles from sub-textures. Each rectangle has a record:
//
//   [as a draw's] [the rectangle, in pixels] [scale and offset from a pixel to the sub-texture's texels] [tint]
//   [x, y, count, clip] [the corner of the sub-texture, that of the second, and their size, each as two u16]
//
// x, y and count are a blur's step and its taps on each side. For a mask, x is 1 if luminance counts. For a blend, x and
// y are the pixel at the corner of the backdrop, and count is the mode.

const RECORD_TEXELS = 6u;

struct Varyings {
    @builtin(position) position: vec4<f32>,
    // The pixel of the view at the corner of the target, and the size of the sub-textures.
    @location(0) @interpolate(flat, either) origin_and_size: vec4<f32>,
    @location(1) @interpolate(flat, either) to_source: vec4<f32>,
    @location(2) @interpolate(flat, either) tint: vec4<f32>,
    @location(3) @interpolate(flat, either) options: vec3<f32>,
    @location(4) @interpolate(flat, either) corners: vec4<f32>,
    // At the view's top left corner.
    @location(5) @interpolate(flat, either) clip: vec4<f32>,
    @location(6) @interpolate(flat, either) clip_slopes: vec4<f32>,
}

fn halves(word: u32) -> vec2<f32> {
    return vec2<f32>(vec2(word & 0xffffu, word >> 16u));
}

@vertex
fn rectangle(@builtin(vertex_index) vertex: u32, @builtin(instance_index) first: u32) -> Varyings {
    let record = first + RECORD_TEXELS * (vertex >> 2u);
    let sides = fetch_floats(record + 1u);
    let pixel = select(sides.xy, sides.zw, vec2(((vertex + 1u) & 2u) != 0u, (vertex & 2u) != 0u));
    let draw = fetch(record);
    let options = fetch(record + 4u);
    let places = fetch(record + 5u);
    let clip = clip_at(options.w, vec2(0.0));
    return Varyings(
        to_clip_space(draw, pixel),
        vec4(origin_of(draw), halves(places.z)),
        fetch_floats(record + 2u),
        fetch_floats(record + 3u),
        bitcast<vec3<f32>>(options.xyz),
        vec4(halves(places.x), halves(places.y)),
        clip.distances,
        clip.slopes,
    );
}

fn in_view(in: Varyings) -> vec2<f32> {
    return in.position.xy + in.origin_and_size.xy;
}

fn in_source(in: Varyings) -> vec2<f32> {
    return in_view(in) * in.to_source.xy + in.to_source.zw;
}

// The texel under the pixel, for a draw that does not scale.
fn exact(in: Varyings) -> vec4<f32> {
    return textureLoad(source, vec2<i32>(in.corners.xy + in_source(in)), 0);
}

// That with the layer's opacity and clip.
fn faded(in: Varyings) -> vec4<f32> {
    return exact(in) * in.tint * clip_coverage(in.clip, in.clip_slopes, in_view(in));
}

// Filtered, and transparent beyond the sub-texture.
fn filtered(in: Varyings, offset: vec2<f32>) -> vec4<f32> {
    let size = in.origin_and_size.zw;
    let at = on_filter_step(in_source(in) + offset);
    let uv = (in.corners.xy + clamp(at, vec2(0.5), size - 0.5)) / vec2<f32>(textureDimensions(source));
    return textureSampleLevel(source, smooth_sampler, uv, 0.0) * box_coverage(vec4(at, size - at));
}

@fragment
fn fill(in: Varyings) -> @location(0) vec4<f32> {
    return in.tint;
}

@fragment
fn copy(in: Varyings) -> @location(0) vec4<f32> {
    return faded(in);
}

@fragment
fn masked(in: Varyings) -> @location(0) vec4<f32> {
    let mask = textureLoad(second_source, vec2<i32>(in.corners.zw + in_source(in)), 0);
    let kept = mix(mask.a, dot(mask.rgb, vec3(0.2125, 0.7154, 0.0721)), in.options.x);
    return faded(in) * kept;
}

// The colour that gives the blend when it is drawn over the backdrop.
@fragment
fn blended(in: Varyings) -> @location(0) vec4<f32> {
    let own = faded(in);
    let behind = textureLoad(second_source, vec2<i32>(in_view(in) - in.options.xy), 0);
    let color = saturate(own.rgb / max(own.a, 1e-6));
    let mixed = blend(i32(in.options.z), saturate(behind.rgb / max(behind.a, 1e-6)), color);
    return premultiply(vec4(mix(color, mixed, behind.a), own.a));
}

@fragment
fn resample(in: Varyings) -> @location(0) vec4<f32> {
    return filtered(in, vec2(0.0));
}

@fragment
fn shadow(in: Varyings) -> @location(0) vec4<f32> {
    return in.tint * filtered(in, vec2(0.0)).a;
}

// One direction of a Gaussian blur; tint.x is the deviation, in steps. Each sample falls between two texels and takes
// both.
@fragment
fn blur(in: Varyings) -> @location(0) vec4<f32> {
    let falloff = -0.5 / (in.tint.x * in.tint.x);
    var sum = filtered(in, vec2(0.0));
    var total = 1.0;
    var taps = vec2(1.0, 2.0);
    loop {
        let weights = exp(falloff * taps * taps);
        let weight = weights.x + weights.y;
        let offset = round(in.options.xy * (taps.x + weights.y / max(weight, 1e-20)) * SUBPIXELS) / SUBPIXELS;
        sum += weight * (filtered(in, offset) + filtered(in, -offset));
        total += 2.0 * weight;
        taps += 2.0;
        continuing { break if taps.x > in.options.z; }
    }
    return sum / total;
}

// A target that stores linear light holds premultiplied colours too; the curve applies to the colour alone.
fn to_linear(color: vec4<f32>) -> vec4<f32> {
    let c = color.rgb / max(color.a, 1e-6);
    return premultiply(vec4(select(pow((c + 0.055) / 1.055, vec3(2.4)), c / 12.92, c <= vec3(0.04045)), color.a));
}

fn to_srgb(color: vec4<f32>) -> vec4<f32> {
    let c = max(color.rgb, vec3(0.0)) / max(color.a, 1e-6);
    return premultiply(vec4(select(1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, c * 12.92, c <= vec3(0.0031308)), color.a));
}

@fragment
fn linearize(in: Varyings) -> @location(0) vec4<f32> {
    return to_linear(exact(in));
}

// The frame over a copy of what the target held, blended in sRGB.
@fragment
fn linearize_over(in: Varyings) -> @location(0) vec4<f32> {
    let frame = exact(in);
    let behind = textureLoad(second_source, vec2<i32>(in.position.xy), 0);
    return select(to_linear(frame + to_srgb(behind) * (1.0 - frame.a)), behind, frame.a == 0.0);
}
