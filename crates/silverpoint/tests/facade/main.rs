//! The facade and the command line, used from outside.

mod program;
mod window;
