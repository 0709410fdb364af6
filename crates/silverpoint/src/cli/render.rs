//! The `render` command.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use silverpoint::glam::UVec2;
use silverpoint::{Bitmap, Color, DAffine2, DVec2, Export, Gpu, Rect, Renderer, Result, View};

use crate::load::{Reading, complain};
use crate::viewer::frame::{begin_storyboards, natural_frame};

/// What is left of a size after this share of a pixel is rounding, and gets no row or column of its own.
const SPILL: f64 = 1e-3;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// XAML or SVG files
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// The PNG file to write, or a folder for a picture of each file
    #[arg(short, long, value_name = "OUT.png|FOLDER")]
    output: PathBuf,
    /// The size of the host and of the picture [default: the document's own, or else that of what it draws]
    #[arg(long, value_name = "WxH", value_parser = crate::arguments::size)]
    size: Option<UVec2>,
    /// The colour behind the scene
    #[arg(long, value_name = "COLOUR", default_value = "Transparent")]
    background: Color,
    /// Scales the document evenly into that size
    #[arg(long)]
    fit: bool,
    /// The pixels for each unit
    #[arg(long, value_name = "FACTOR", value_parser = factor, default_value_t = 1.0)]
    scale: f64,
    /// Draws only this part of the picture, given in units, before `--scale`
    #[arg(long, value_name = "X,Y,W,H", value_parser = part, allow_hyphen_values = true)]
    crop: Option<Rect>,
    /// Plays the storyboards that begin on loading, or else all of them, to this moment
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<f64>,
    /// The picture size limit
    #[arg(long, value_name = "PIXELS", default_value_t = Renderer::DEFAULT_PICTURE_LIMIT)]
    picture_limit: u64,
    /// Draws on the CPU, as it does anyway where there is no GPU adapter
    #[arg(long)]
    cpu: bool,
}

fn factor(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|factor: &f64| factor.is_finite() && *factor > 0.0).ok_or("write a number above 0")
}

fn part(text: &str) -> Result<Rect, &'static str> {
    let number = |text: &str| text.trim().parse().ok().filter(|number: &f64| number.is_finite());
    match text.split(',').map(number).collect::<Vec<_>>()[..] {
        [Some(x), Some(y), Some(width), Some(height)] if width > 0.0 && height > 0.0 => {
            Ok(Rect::new(x, y, width, height))
        }
        _ => Err("write a corner, and a width and a height above 0, as in 10,20,300,200"),
    }
}

fn seconds(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|seconds: &f64| seconds.is_finite() && *seconds >= 0.0)
        .ok_or("write a number of seconds, 0 or more")
}

pub(crate) fn run(options: &Options, reading: &Reading) -> Result {
    let (output, mut artist) = (&options.output, Artist { options, reading, renderer: None });
    let is_folder = output.is_dir() || output.to_string_lossy().ends_with(std::path::is_separator);
    if let ([file], false) = (&options.files[..], is_folder) {
        return Ok(artist.draw(file)?.save_png(output)?);
    }
    if !is_folder && output.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png")) {
        return Err(format!("{}: several files need a folder for their pictures", output.display()).into());
    }
    let pictures = picture_paths(&options.files, output)?;
    std::fs::create_dir_all(output).map_err(|cause| format!("{}: {cause}", output.display()))?;
    let mut failures = 0;
    for (index, (file, path)) in options.files.iter().zip(&pictures).enumerate() {
        complain(format_args!("[{}/{}] {}", index + 1, pictures.len(), path.display()));
        if let Err(error) = artist.draw(file).and_then(|picture| Ok(picture.save_png(path)?)) {
            complain(error);
            failures += 1;
        }
    }
    if failures == 0 { Ok(()) } else { Err(format!("{failures} of {} files have no picture", pictures.len()).into()) }
}

/// `NAME.png` for each file, or with its extension kept where two have one name.
fn picture_paths(files: &[PathBuf], folder: &Path) -> Result<Vec<PathBuf>> {
    // Some file systems do not tell letter cases apart.
    let stem = |file: &Path| file.file_stem().unwrap_or_default().to_ascii_lowercase();
    let (mut uses, mut taken) = (HashMap::<_, usize>::new(), HashMap::new());
    files.iter().for_each(|file| *uses.entry(stem(file)).or_default() += 1);
    let path_of = |file| {
        let mut name =
            if uses[&stem(file)] > 1 { file.file_name() } else { file.file_stem() }.unwrap_or_default().to_owned();
        name.push(".png");
        match taken.insert(name.to_ascii_lowercase(), file) {
            Some(other) => {
                Err(format!("{} and {} would both be drawn to {}", other.display(), file.display(), name.display())
                    .into())
            }
            None => Ok(folder.join(name)),
        }
    };
    files.iter().map(PathBuf::as_path).map(path_of).collect()
}

struct Artist<'a> {
    options: &'a Options,
    reading: &'a Reading,
    /// Looked for once, when the first file has loaded.
    renderer: Option<Option<Renderer>>,
}

impl Artist<'_> {
    fn draw(&mut self, file: &Path) -> Result<Bitmap> {
        let options = self.options;
        let host = options.size.map(|size| size.as_dvec2());
        let mut stage = self.reading.stage(file, host.filter(|_| !options.fit))?;
        if let Some(seconds) = options.time {
            begin_storyboards(&mut stage);
            stage.advance(seconds);
        }
        let frame = match host {
            Some(host) if !options.fit => Rect::from_size(host),
            _ => natural_frame(&mut stage, host)?,
        };
        let size = options.size.unwrap_or_else(|| (frame.size() - SPILL).ceil().max(DVec2::ONE).as_uvec2());
        let is_fitted = options.fit && host.is_some();
        let scale = if is_fitted { (size.as_dvec2() / frame.size()).min_element() } else { 1.0 };
        let margin = if is_fitted { (size.as_dvec2() - frame.size() * scale) / 2.0 } else { DVec2::ZERO };
        let part = options.crop.unwrap_or(Rect::from_size(size.as_dvec2()));
        let (scale, margin) = (scale * options.scale, (margin - part.min) * options.scale);
        let size = (part.size() * options.scale - SPILL).ceil().max(DVec2::ONE).as_uvec2();

        let renderer =
            self.renderer.get_or_insert_with(|| (!options.cpu).then(Gpu::new)?.ok().map(|gpu| gpu.renderer()));
        let picture = match renderer {
            Some(renderer) => {
                let to_pixels =
                    DAffine2::from_scale_angle_translation(DVec2::splat(scale), 0.0, margin - frame.min * scale);
                renderer.set_picture_limit(options.picture_limit);
                let view = View::new(size.x, size.y).transform(to_pixels).background(options.background);
                renderer.picture(&stage, &view).map_err(|error| error.to_string())
            }
            None => {
                let corner = frame.min - margin / scale;
                let export = Export::new(&stage, stage.root())
                    .area(Rect::from_corners(corner, corner + size.as_dvec2() / scale));
                let export = export.scale(scale).background(options.background).picture_limit(options.picture_limit);
                export.to_bitmap().map_err(|error| error.to_string())
            }
        };
        Ok(picture.map_err(|cause| format!("{}: {cause}", file.display()))?)
    }
}
