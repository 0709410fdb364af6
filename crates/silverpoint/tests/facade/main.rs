//! The facade and the command line, used from outside.

mod program;
mod query;
mod see_is_hit;
mod window;
#[cfg(target_os = "linux")]
mod writing;
