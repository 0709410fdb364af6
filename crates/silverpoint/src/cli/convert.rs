//! The `convert` command.

use std::path::PathBuf;

use silverpoint::{Export, Exported, Result, save};

use crate::load::{Reading, complain};
use crate::viewer::frame::natural_frame;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// A XAML or SVG file
    input: PathBuf,
    /// The file to write: SVG or PDF if its name ends so, and otherwise XAML
    #[arg(short, long, value_name = "OUT.xaml|.svg|.pdf")]
    output: PathBuf,
}

pub(crate) fn run(options: &Options, reading: &Reading) -> Result {
    let mut stage = reading.stage(&options.input, None)?;
    let extension = options.output.extension().unwrap_or_default().to_ascii_lowercase();
    if extension != "svg" && extension != "pdf" {
        return Ok(save(&stage, stage.root(), &options.output)?);
    }
    let frame = natural_frame(&mut stage, None)?;
    let export = Export::new(&stage, stage.root()).area(frame);
    if extension == "svg" {
        write(&export.to_svg()?, options, reading)
    } else {
        write(&export.to_pdf()?, options, reading)
    }
}

fn write(file: &Exported<impl AsRef<[u8]>>, options: &Options, reading: &Reading) -> Result {
    for warning in file.warnings() {
        let warning = format!("{}: {warning}", options.output.display());
        if reading.is_strict() {
            return Err(warning.into());
        }
        complain(warning);
    }
    Ok(file.save(&options.output)?)
}
