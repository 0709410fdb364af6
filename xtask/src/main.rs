//! Set-up and checks for the workspace.

fn main() {}
