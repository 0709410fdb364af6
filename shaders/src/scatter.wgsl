// Writes texels of the heap, one point for each: a thousand scattered edits cost one upload and one draw.

struct Texel {
    @builtin(position) position: vec4<f32>,
    @location(0) @interpolate(flat, either) value: vec4<u32>,
}

// The instance index carries the number of rows in the heap.
@vertex
fn locate(@location(0) address: u32, @location(1) value: vec4<u32>, @builtin(instance_index) rows: u32) -> Texel {
    let centre = (vec2(f32(address & 2047u), f32(address >> 11u)) + 0.5) / vec2(2048.0, f32(rows));
    return Texel(vec4(centre * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0), value);
}

@fragment
fn store(texel: Texel) -> @location(0) vec4<u32> {
    return texel.value;
}
