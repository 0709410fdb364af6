//! The `render` command.

use std::path::PathBuf;

use silverpoint::glam::UVec2;
use silverpoint::{Color, DAffine2, DVec2, Gpu, Rect, Renderer, Result, View};

use crate::load::{Reading, begin_storyboards, natural_frame};

/// What is left of a size after this share of a pixel is rounding, and gets no row or column of its own.
const SPILL: f64 = 1e-3;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// A XAML or SVG file
    file: PathBuf,
    /// The PNG file to write
    #[arg(short, long, value_name = "OUT.png")]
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
    /// Plays the storyboards that begin on loading, or else all of them, to this moment
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<f64>,
    /// The picture size limit
    #[arg(long, value_name = "PIXELS", default_value_t = Renderer::DEFAULT_PICTURE_LIMIT)]
    picture_limit: u64,
}

fn seconds(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|seconds: &f64| seconds.is_finite() && *seconds >= 0.0)
        .ok_or("write a number of seconds, 0 or more")
}

pub(crate) fn run(options: &Options, reading: &Reading) -> Result {
    let host = options.size.map(|size| size.as_dvec2());
    let mut stage = reading.stage(&options.file, host.filter(|_| !options.fit))?;
    if let Some(seconds) = options.time {
        begin_storyboards(&mut stage);
        stage.advance(seconds);
    }
    let frame = match host {
        Some(host) if !options.fit => Rect::from_size(host),
        _ => natural_frame(&mut stage, host)?,
    };
    let size = options.size.unwrap_or_else(|| (frame.size() - SPILL).ceil().max(DVec2::ONE).as_uvec2());
    let scale = if options.fit && host.is_some() { (size.as_dvec2() / frame.size()).min_element() } else { 1.0 };
    let margin =
        if options.fit && host.is_some() { (size.as_dvec2() - frame.size() * scale) / 2.0 } else { DVec2::ZERO };
    let to_pixels = DAffine2::from_scale_angle_translation(DVec2::splat(scale), 0.0, margin - frame.min * scale);

    let mut renderer = Gpu::new()?.renderer();
    renderer.set_picture_limit(options.picture_limit);
    let picture =
        renderer.picture(&stage, &View::new(size.x, size.y).transform(to_pixels).background(options.background))?;
    Ok(picture.save_png(&options.output)?)
}
