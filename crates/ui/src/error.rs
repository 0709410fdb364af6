//! What handlers and applications return.

use std::fmt;

type Cause = Box<dyn std::error::Error + Send + Sync>;

/// Any error or message, so that a handler can use `?` on the scene's, the loader's and its own.
///
/// Its `Debug` is its `Display`, so a `main` that returns it prints the message. To take every other error it cannot
/// be a [`std::error::Error`] itself; [`into_inner`](Self::into_inner) gives one.
///
/// ```
/// # use silverpoint_scene::{Scene, SceneError};
/// # use silverpoint_ui::Error;
/// let mut scene = Scene::new();
/// let error = Error::from(scene.remove(scene.root()).unwrap_err());
/// assert!(error.is::<SceneError>());
/// assert_eq!(format!("{error:?}"), SceneError::Root.to_string());
/// ```
pub struct Error(Cause);

/// What a handler, or a `main` that runs an [`App`](crate::App), returns.
pub type Result<T = (), E = Error> = std::result::Result<T, E>;

impl Error {
    /// Whether it was made from an `E`.
    pub fn is<E: std::error::Error + 'static>(&self) -> bool {
        self.0.is::<E>()
    }

    /// The `E` that it was made from, if it was.
    pub fn downcast_ref<E: std::error::Error + 'static>(&self) -> Option<&E> {
        self.0.downcast_ref()
    }

    /// What it was made from.
    pub fn into_inner(self) -> Box<dyn std::error::Error + Send + Sync> {
        self.0
    }
}

impl<E> From<E> for Error
where
    Cause: From<E>,
{
    fn from(cause: E) -> Self {
        Self(cause.into())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // What a `main` returns is printed this way, to a standard error that a web page does not have.
        #[cfg(all(feature = "window", target_family = "wasm"))]
        web_sys::console::error_1(&self.to_string().into());
        fmt::Display::fmt(self, f)
    }
}
