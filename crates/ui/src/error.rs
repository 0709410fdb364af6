//! What handlers and applications return.

/// Any error, so that a handler can use `?` on the scene's, the loader's and its own.
pub type Error = Box<dyn std::error::Error + Send + Sync>;

/// What a handler, or a `main` that runs an [`App`](crate::App), returns.
pub type Result<T = (), E = Error> = std::result::Result<T, E>;
