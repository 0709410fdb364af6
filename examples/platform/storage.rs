//! Text that is kept from one run to the next without asking the user: a best score, an autosave.
//!
//! A desktop keeps it in the user's data folder. A browser keeps it in local storage, which has room for about 5 MB.

use silverpoint::Result;

/// What was last stored under that name, if anything was.
///
/// # Errors
/// If it is there and cannot be read.
pub fn load(name: &str) -> Result<Option<String>> {
    Ok(system::load(name).map_err(|cause| format!("cannot read what was kept as \"{name}\": {cause}"))?)
}

/// Keeps text under a name, which must do as a file's.
///
/// # Errors
/// If there is no room, or no permission. What was kept before then stays.
pub fn store(name: &str, text: &str) -> Result {
    Ok(system::store(name, text).map_err(|cause| format!("cannot keep \"{name}\": {cause}"))?)
}

#[cfg(not(target_family = "wasm"))]
mod system {
    use std::path::PathBuf;

    use silverpoint::Result;

    fn folder() -> Result<PathBuf> {
        Ok(dirs::data_dir().ok_or("this user has no data folder")?.join("silverpoint"))
    }

    pub(super) fn load(name: &str) -> Result<Option<String>> {
        match std::fs::read_to_string(folder()?.join(name)) {
            Err(cause) if cause.kind() == std::io::ErrorKind::NotFound => Ok(None),
            read => Ok(Some(read?)),
        }
    }

    pub(super) fn store(name: &str, text: &str) -> Result {
        std::fs::create_dir_all(folder()?)?;
        Ok(silverpoint::replace_file(&folder()?.join(name), text.as_bytes())?)
    }
}

#[cfg(target_family = "wasm")]
mod system {
    use silverpoint::Result;

    use crate::page::{thrown, window};

    fn storage() -> Result<web_sys::Storage> {
        Ok(window()?.local_storage().map_err(thrown)?.ok_or("the browser has no local storage")?)
    }

    pub(super) fn load(name: &str) -> Result<Option<String>> {
        storage()?.get_item(&format!("silverpoint/{name}")).map_err(thrown)
    }

    pub(super) fn store(name: &str, text: &str) -> Result {
        storage()?.set_item(&format!("silverpoint/{name}"), text).map_err(thrown)
    }
}
