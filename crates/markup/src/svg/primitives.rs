//! usvg's filter primitives, written out again with all their lengths in user units.

use usvg::Group;
use usvg::filtra_types::{
    Color, ColorMatrix, CompositeOperator, ConvolveMatrix, Input, LightSource, Node, Primitive, TransferFunction,
};

use crate::filter::Step;

/// Further octaves are too faint to change a pixel.
const MOST_OCTAVES: i32 = 12;

fn list(numbers: &[f32]) -> String {
    numbers.iter().map(f32::to_string).collect::<Vec<_>>().join(" ")
}

fn hex(color: Color) -> String {
    let [r, g, b] = [color.r, color.g, color.b].map(|share| (share * 255.0).round() as u8);
    format!("#{r:02x}{g:02x}{b:02x}")
}

fn input(input: Input) -> String {
    match input {
        Input::SourceGraphic => "SourceGraphic".to_owned(),
        Input::SourceAlpha => "SourceAlpha".to_owned(),
        Input::Result(index) => format!("r{index}"),
    }
}

/// The step of that index, without its picture if it has one.
pub(super) fn step(index: usize, node: &Node<Group>) -> Step {
    let mut step = primitive(&node.primitive);
    if let Primitive::Merge(_) = node.primitive {
        step.children = node.inputs.iter().map(|&layer| Step::new("feMergeNode").with("in", input(layer))).collect();
    } else {
        step =
            ["in", "in2"].into_iter().zip(&node.inputs).fold(step, |step, (name, &from)| step.with(name, input(from)));
    }
    let area = node.subregion;
    let step = step.maybe("x", area.x).maybe("y", area.y).maybe("width", area.width).maybe("height", area.height);
    step.with("color-interpolation-filters", node.color_interpolation.keyword())
        .with("result", input(Input::Result(index)))
}

fn primitive(primitive: &Primitive<Group>) -> Step {
    let flooded = |step: Step, color: Color, opacity: f32| {
        step.with("flood-color", hex(color)).with("flood-opacity", color.a * opacity)
    };
    let nothing = || Step::new("feFlood").with("flood-opacity", 0);
    let unit = |lengths: Option<(f32, f32)>| lengths.map(|lengths| list(&<[f32; 2]>::from(lengths)));
    match primitive {
        Primitive::Blend(blend) => Step::new("feBlend")
            .with("mode", blend.mode.keyword())
            .maybe("no-composite", blend.no_composite.then_some("no-composite")),
        Primitive::ColorMatrix(matrix) => {
            let values = match matrix {
                ColorMatrix::Matrix(values) => Some(list(values)),
                ColorMatrix::Saturate(value) => Some(value.max(0.0).to_string()),
                ColorMatrix::HueRotate(value) => Some(value.to_string()),
                ColorMatrix::LuminanceToAlpha => None,
            };
            Step::new("feColorMatrix").with("type", matrix.keyword()).maybe("values", values)
        }
        Primitive::ComponentTransfer(transfer) => {
            let functions = [&transfer.red, &transfer.green, &transfer.blue, &transfer.alpha];
            let names = ["feFuncR", "feFuncG", "feFuncB", "feFuncA"];
            Step::new("feComponentTransfer").holding(names.into_iter().zip(functions).map(transfer_function))
        }
        Primitive::Composite(composite) => {
            let step = Step::new("feComposite").with("operator", composite.operator.keyword());
            let CompositeOperator::Arithmetic { k1, k2, k3, k4 } = composite.operator else { return step };
            step.with("k1", k1).with("k2", k2).with("k3", k3).with("k4", k4)
        }
        // SVG 1.1 makes these errors, which draw nothing. resvg would guess.
        Primitive::ConvolveMatrix(matrix) if !is_valid(matrix) => nothing(),
        Primitive::SpecularLighting(lighting) if !(1.0..=128.0).contains(&lighting.specular_exponent) => nothing(),
        Primitive::Turbulence(noise) if noise.num_octaves < 0 => nothing(),
        Primitive::ConvolveMatrix(matrix) => Step::new("feConvolveMatrix")
            .with("order", format!("{} {}", matrix.order_x, matrix.order_y))
            .with("kernelMatrix", list(&matrix.kernel))
            .maybe("divisor", matrix.divisor)
            .with("bias", matrix.bias)
            .maybe("targetX", matrix.target_x)
            .maybe("targetY", matrix.target_y)
            .with("edgeMode", matrix.edge_mode.keyword())
            .maybe("kernelUnitLength", unit(matrix.kernel_unit_length))
            .with("preserveAlpha", matrix.preserve_alpha),
        Primitive::DiffuseLighting(lighting) => Step::new("feDiffuseLighting")
            .with("surfaceScale", lighting.surface_scale)
            .with("diffuseConstant", lighting.diffuse_constant)
            .maybe("kernelUnitLength", unit(lighting.kernel_unit_length))
            .with("lighting-color", hex(lighting.lighting_color))
            .holding([light(&lighting.light_source)]),
        Primitive::SpecularLighting(lighting) => Step::new("feSpecularLighting")
            .with("surfaceScale", lighting.surface_scale)
            .with("specularConstant", lighting.specular_constant)
            .with("specularExponent", lighting.specular_exponent)
            .maybe("kernelUnitLength", unit(lighting.kernel_unit_length))
            .with("lighting-color", hex(lighting.lighting_color))
            .holding([light(&lighting.light_source)]),
        Primitive::DisplacementMap(map) => Step::new("feDisplacementMap")
            .with("scale", map.scale)
            .with("xChannelSelector", map.x_channel.keyword())
            .with("yChannelSelector", map.y_channel.keyword()),
        Primitive::DropShadow(shadow) => flooded(Step::new("feDropShadow"), shadow.color, shadow.opacity)
            .with("dx", shadow.dx)
            .with("dy", shadow.dy)
            .with("stdDeviation", list(&[shadow.std_dev_x, shadow.std_dev_y])),
        Primitive::Flood(flood) => flooded(Step::new("feFlood"), flood.color, flood.opacity),
        Primitive::GaussianBlur(blur) => Step::new("feGaussianBlur")
            .with("stdDeviation", list(&[blur.std_dev_x, blur.std_dev_y]))
            .with("edgeMode", blur.edge_mode.keyword()),
        Primitive::Image(_) => Step::new("feImage"),
        Primitive::Merge(_) => Step::new("feMerge"),
        Primitive::Morphology(morphology) => {
            // With one radius of 0 browsers work along the other axis, and resvg does nothing.
            let radii =
                [morphology.radius_x, morphology.radius_y].map(|radius| if radius == 0.0 { 1e-6 } else { radius });
            Step::new("feMorphology").with("operator", morphology.operator.keyword()).with("radius", list(&radii))
        }
        Primitive::Offset(offset) => Step::new("feOffset").with("dx", offset.dx).with("dy", offset.dy),
        Primitive::Tile(_) => Step::new("feTile"),
        Primitive::Turbulence(noise) => Step::new("feTurbulence")
            .with("type", noise.kind.keyword())
            .with("baseFrequency", list(&[noise.base_frequency_x, noise.base_frequency_y]))
            .with("numOctaves", noise.num_octaves.min(MOST_OCTAVES))
            .with("seed", noise.seed)
            .with("stitchTiles", if noise.stitch_tiles { "stitch" } else { "noStitch" }),
    }
}

fn is_valid(matrix: &ConvolveMatrix) -> bool {
    let is_within = |target: Option<i32>, order| target.is_none_or(|it| u32::try_from(it).is_ok_and(|it| it < order));
    matrix.kernel.len() as u64 == u64::from(matrix.order_x) * u64::from(matrix.order_y)
        && is_within(matrix.target_x, matrix.order_x)
        && is_within(matrix.target_y, matrix.order_y)
}

fn transfer_function((name, function): (&'static str, &TransferFunction)) -> Step {
    let step = Step::new(name).with("type", function.keyword());
    match function {
        TransferFunction::Identity => step,
        TransferFunction::Table(values) | TransferFunction::Discrete(values) => step.with("tableValues", list(values)),
        TransferFunction::Linear { slope, intercept } => step.with("slope", slope).with("intercept", intercept),
        TransferFunction::Gamma { amplitude, exponent, offset } => {
            step.with("amplitude", amplitude).with("exponent", exponent).with("offset", offset)
        }
    }
}

fn light(source: &LightSource) -> Step {
    match source {
        LightSource::Distant(light) => {
            Step::new("feDistantLight").with("azimuth", light.azimuth).with("elevation", light.elevation)
        }
        LightSource::Point(light) => Step::new("fePointLight").with("x", light.x).with("y", light.y).with("z", light.z),
        LightSource::Spot(light) => Step::new("feSpotLight")
            .with("x", light.x)
            .with("y", light.y)
            .with("z", light.z)
            .with("pointsAtX", light.points_at_x)
            .with("pointsAtY", light.points_at_y)
            .with("pointsAtZ", light.points_at_z)
            .with("specularExponent", if light.specular_exponent > 0.0 { light.specular_exponent } else { 1.0 })
            .maybe("limitingConeAngle", light.limiting_cone_angle),
    }
}
