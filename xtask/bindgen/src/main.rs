//! `bindgen SITE MODULE.wasm...` writes each module with its loader to `SITE/MODULE/`.

use std::error::Error;
use std::path::{Path, PathBuf};

fn bind(site: &Path, module: &Path) -> Result<(), Box<dyn Error + Send + Sync>> {
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).web(true)?.omit_default_module_path(false).remove_name_section(true).demangle(false);
    Ok(bindgen.generate(site.join(module.file_stem().unwrap_or_default()))?)
}

fn main() -> Result<(), Box<dyn Error + Send + Sync>> {
    let paths: Vec<_> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let (site, modules) = paths.split_first().ok_or("usage: bindgen SITE MODULE.wasm...")?;
    std::thread::scope(|scope| {
        let threads: Vec<_> = modules.iter().map(|module| scope.spawn(|| bind(site, module))).collect();
        threads.into_iter().try_for_each(|thread| thread.join().map_err(|_| "wasm-bindgen has panicked")?)
    })
}
