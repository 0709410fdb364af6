//! Programs that show silverpoint in use: `cargo run --release --example NAME`.
