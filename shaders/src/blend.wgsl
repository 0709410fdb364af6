// The blend modes of W3C's Compositing and Blending, on colours that are not premultiplied. The GPU's own blending does
// the normal, additive and screen modes.

fn hard_light(behind: vec3<f32>, own: vec3<f32>) -> vec3<f32> {
    return select(1.0 - 2.0 * (1.0 - behind) * (1.0 - own), 2.0 * behind * own, own <= vec3(0.5));
}

fn soft_light(behind: vec3<f32>, own: vec3<f32>) -> vec3<f32> {
    let lit = select(sqrt(behind), ((16.0 * behind - 12.0) * behind + 4.0) * behind, behind <= vec3(0.25));
    return behind + (2.0 * own - 1.0) * select(lit - behind, behind * (1.0 - behind), own <= vec3(0.5));
}

fn dodge(behind: vec3<f32>, own: vec3<f32>) -> vec3<f32> {
    // Less than any step of a byte is nothing, and must stay so however bright the light.
    return select(min(behind / max(1.0 - own, vec3(1e-6)), vec3(1.0)), vec3(0.0), behind < vec3(1e-4));
}

fn luminosity(color: vec3<f32>) -> f32 {
    return dot(color, vec3(0.3, 0.59, 0.11));
}

fn lowest(color: vec3<f32>) -> f32 {
    return min(color.r, min(color.g, color.b));
}

fn highest(color: vec3<f32>) -> f32 {
    return max(color.r, max(color.g, color.b));
}

// `color` as bright as `model`, and paler if it would not fit otherwise.
fn with_luminosity_of(color: vec3<f32>, model: vec3<f32>) -> vec3<f32> {
    let level = luminosity(model);
    let chroma = color - luminosity(color);
    let room = min(level / max(-lowest(chroma), 1e-6), (1.0 - level) / max(highest(chroma), 1e-6));
    return level + chroma * min(room, 1.0);
}

fn with_saturation_of(color: vec3<f32>, model: vec3<f32>) -> vec3<f32> {
    let range = highest(color) - lowest(color);
    return (color - lowest(color)) * select((highest(model) - lowest(model)) / max(range, 1e-6), 0.0, range < 1e-4);
}

fn blend(mode: i32, behind: vec3<f32>, own: vec3<f32>) -> vec3<f32> {
    var mixed = own;
    switch mode {
        case 1: { mixed = behind * own; }
        case 2: { mixed = hard_light(own, behind); }
        case 3: { mixed = min(behind, own); }
        case 4: { mixed = max(behind, own); }
        case 5: { mixed = dodge(behind, own); }
        case 6: { mixed = 1.0 - dodge(1.0 - behind, 1.0 - own); }
        case 7: { mixed = hard_light(behind, own); }
        case 8: { mixed = soft_light(behind, own); }
        case 9: { mixed = abs(behind - own); }
        case 10: { mixed = behind + own - 2.0 * behind * own; }
        case 11: { mixed = with_luminosity_of(with_saturation_of(own, behind), behind); }
        case 12: { mixed = with_luminosity_of(with_saturation_of(behind, own), behind); }
        case 13: { mixed = with_luminosity_of(own, behind); }
        case 14: { mixed = with_luminosity_of(behind, own); }
        default: {}
    }
    return mixed;
}
