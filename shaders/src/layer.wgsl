// Draws one rectangle from a texture. After the draw's own record come:
//
//   [the rectangle, in pixels] [scale and offset from a pixel to `source`] [tint] [x, y, count, clip]
//
// x, y and count are a blur's step and its taps on each side; for a mask, x is 1 if luminance counts.

@group(2) @binding(0) var second_source: texture_2d<f32>;

struct Varyings {
    @builtin(position) position: vec4<f32>,
    @location(0) uv: vec2<f32>,
    @location(1) clip: vec4<f32>,
    @location(2) @interpolate(flat, either) tint: vec4<f32>,
    @location(3) @interpolate(flat, either) options: vec3<f32>,
}

@vertex
fn rectangle(@builtin(vertex_index) vertex: u32, @builtin(instance_index) draw: u32) -> Varyings {
    let sides = fetch_floats(draw + 1u);
    let pixel = select(sides.xy, sides.zw, vec2(((vertex + 1u) & 2u) != 0u, (vertex & 2u) != 0u));
    let to_source = fetch_floats(draw + 2u);
    let options = fetch(draw + 4u);
    return Varyings(
        to_clip_space(fetch(draw), pixel),
        pixel * to_source.xy + to_source.zw,
        clip_distances(options.w, pixel),
        fetch_floats(draw + 3u),
        bitcast<vec3<f32>>(options.xyz),
    );
}

// The texel under `uv`, for a draw that does not scale.
fn exact(texture: texture_2d<f32>, uv: vec2<f32>) -> vec4<f32> {
    return textureLoad(texture, vec2<i32>(uv * vec2<f32>(textureDimensions(texture))), 0);
}

// Filtered, and transparent beyond the texture.
fn filtered(uv: vec2<f32>) -> vec4<f32> {
    let distances = vec4(uv, 1.0 - uv) * vec2<f32>(textureDimensions(source)).xyxy;
    return textureSampleLevel(source, smooth_sampler, uv, 0.0) * box_coverage(distances);
}

@fragment
fn fill(in: Varyings) -> @location(0) vec4<f32> {
    return in.tint;
}

@fragment
fn copy(in: Varyings) -> @location(0) vec4<f32> {
    return exact(source, in.uv) * in.tint * box_coverage(in.clip);
}

@fragment
fn masked(in: Varyings) -> @location(0) vec4<f32> {
    let mask = exact(second_source, in.uv);
    let kept = mix(mask.a, dot(mask.rgb, vec3(0.2125, 0.7154, 0.0721)), in.options.x);
    return exact(source, in.uv) * in.tint * kept * box_coverage(in.clip);
}

@fragment
fn resample(in: Varyings) -> @location(0) vec4<f32> {
    return filtered(in.uv);
}

@fragment
fn shadow(in: Varyings) -> @location(0) vec4<f32> {
    return in.tint * filtered(in.uv).a;
}

// One direction of a Gaussian blur; tint.x is the deviation, in steps. Each sample falls between two texels and takes
// both.
@fragment
fn blur(in: Varyings) -> @location(0) vec4<f32> {
    let falloff = -0.5 / (in.tint.x * in.tint.x);
    var sum = filtered(in.uv);
    var total = 1.0;
    var taps = vec2(1.0, 2.0);
    loop {
        let weights = exp(falloff * taps * taps);
        let weight = weights.x + weights.y;
        let offset = in.options.xy * (taps.x + weights.y / max(weight, 1e-20));
        sum += weight * (filtered(in.uv + offset) + filtered(in.uv - offset));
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
    return to_linear(exact(source, in.uv));
}

// The frame over a copy of what the target held, blended in sRGB.
@fragment
fn linearize_over(in: Varyings) -> @location(0) vec4<f32> {
    let frame = exact(source, in.uv);
    let behind = textureLoad(second_source, vec2<i32>(in.position.xy), 0);
    return select(to_linear(frame + to_srgb(behind) * (1.0 - frame.a)), behind, frame.a == 0.0);
}
