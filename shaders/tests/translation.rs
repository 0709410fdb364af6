//! Every shader can be translated for Direct3D, Metal and WebGL 2, which no adapter here could show.

use naga::back::{PipelineConstants, glsl, hlsl, msl, pipeline_constants};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga::{Module, ShaderStage};
use silverpoint_shaders::{LAYER, PAINT, SCATTER};

/// Translates each entry point, with every feature on and with every one off. The result must hold `keyword`.
fn translates(keyword: &str, translate: impl Fn(&Module, &ModuleInfo, ShaderStage, &str) -> String) {
    for source in [PAINT, LAYER, SCATTER] {
        let module =
            naga::front::wgsl::parse_str(source).unwrap_or_else(|why| panic!("{}", why.emit_to_string(source)));
        let info = Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module).unwrap();
        assert!(module.entry_points.len() >= 2);
        for (entry, value) in module.entry_points.iter().flat_map(|entry| [(entry, 0.0), (entry, 1.0)]) {
            let names = module.overrides.iter().map(|(_, constant)| constant.name.clone().unwrap());
            let constants: PipelineConstants = names.map(|name| (name, value)).collect();
            let (module, info) =
                pipeline_constants::process_overrides(&module, &info, Some((entry.stage, &entry.name)), &constants)
                    .unwrap();
            let text = translate(&module, &info, entry.stage, &entry.name);
            assert!(text.contains(keyword), "{}: {text}", entry.name);
        }
    }
}

#[test]
fn to_hlsl() {
    translates("SV_Position", |module, info, _, name| {
        let (mut text, options, pipeline) = (String::new(), hlsl::Options::default(), Default::default());
        let reflection = hlsl::Writer::new(&mut text, &options, &pipeline).write(module, info, None).unwrap();
        assert!(reflection.entry_point_names.iter().all(Result::is_ok), "{name}");
        text
    });
}

#[test]
fn to_msl() {
    translates("[[position]]", |module, info, _, name| {
        let (text, translation) = msl::write_string(
            module,
            info,
            &msl::Options { lang_version: (2, 0), ..Default::default() },
            &Default::default(),
        )
        .unwrap();
        assert!(translation.entry_point_names.iter().all(Result::is_ok), "{name}");
        text
    });
}

#[test]
fn to_glsl_es_300() {
    translates("#version 300 es", |module, info, shader_stage, name| {
        let options =
            glsl::Options { version: glsl::Version::Embedded { version: 300, is_webgl: true }, ..Default::default() };
        let (mut text, pipeline) =
            (String::new(), glsl::PipelineOptions { shader_stage, entry_point: name.into(), multiview: None });
        glsl::Writer::new(&mut text, module, info, &options, &pipeline, Default::default()).unwrap().write().unwrap();
        text
    });
}
