//! The facade and the command line, used from outside.

mod artwork;
mod exporting;
mod program;
mod query;
mod saved;
mod see_is_hit;
#[cfg(target_os = "linux")]
mod window;
#[cfg(target_os = "linux")]
mod writing;
