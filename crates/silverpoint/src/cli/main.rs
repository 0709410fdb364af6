//! The `silverpoint` program.

mod arguments;
mod convert;
mod load;
mod query;
mod render;
mod ship;
mod view;
mod viewer;

use std::io::ErrorKind;
use std::process::ExitCode;

use arguments::{Arguments, Command};
use clap::Parser;
use silverpoint::Result;

fn main() -> ExitCode {
    match run(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever reads the output has all that they wanted.
        Err(error)
            if error.downcast_ref::<std::io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            load::complain(error);
            ExitCode::FAILURE
        }
    }
}

/// Without this variable, as in a container, Mesa's look for a Wayland display writes errors that are none.
/// Changing the environment in place would be unsafe, so the program starts again; if it cannot, it goes on.
#[cfg(target_os = "linux")]
fn quieten_mesa() {
    use std::env;
    use std::os::unix::process::CommandExt;
    if let (None, Ok(program)) = (env::var_os("XDG_RUNTIME_DIR"), env::current_exe()) {
        _ = std::process::Command::new(program)
            .args(env::args_os().skip(1))
            .env("XDG_RUNTIME_DIR", "/nonexistent")
            .exec();
    }
}

fn run(Arguments { command, reading }: Arguments) -> Result {
    #[cfg(target_os = "linux")]
    if matches!(command, None | Some(Command::View { .. } | Command::Render(_))) {
        quieten_mesa();
    }
    match command.unwrap_or(Command::View { file: None }) {
        Command::View { file: None } => ship::main(),
        Command::View { file: Some(file) } => view::run(&file, &reading),
        Command::Render(options) => render::run(&options, &reading),
        Command::Hit(options) => query::hit(&options, &reading),
        Command::Overlap(options) => query::overlap(&options, &reading),
        Command::Query(source) => query::serve(&source, &reading),
        Command::Convert(options) => convert::run(&options, &reading),
    }
}
