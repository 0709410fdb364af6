//! The `silverpoint` program.

mod arguments;
mod load;
mod query;
mod render;
mod ship;

use std::io::ErrorKind;
use std::process::ExitCode;

use arguments::{Arguments, Command};
use clap::Parser;
use silverpoint::Result;

fn main() -> ExitCode {
    match run(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever reads the output has all that they wanted.
        Err(error) if error.downcast_ref::<std::io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe) => {
            ExitCode::SUCCESS
        }
        Err(error) => {
            load::complain(error);
            ExitCode::FAILURE
        }
    }
}

fn run(Arguments { command, reading }: Arguments) -> Result {
    match command.unwrap_or(Command::View { file: None }) {
        Command::View { file: None } => ship::main(),
        Command::View { .. } => Err("view is not built yet".into()),
        Command::Render(options) => render::run(&options, &reading),
        Command::Hit(options) => query::hit(&options, &reading),
        Command::Overlap(options) => query::overlap(&options, &reading),
        Command::Query(source) => query::serve(&source, &reading),
        Command::Convert { input, output } => {
            let stage = reading.stage(&input, None)?;
            Ok(silverpoint::save(&stage, stage.root(), output)?)
        }
    }
}
