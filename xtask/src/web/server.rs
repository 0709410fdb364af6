//! Serving a folder to this machine alone.

use std::fs::File;
use std::path::{Component, Path, PathBuf};

use tiny_http::{Header, Request, Response};

use crate::Result;

const USUAL_PORT: u16 = 8080;

pub(crate) struct Server {
    listener: tiny_http::Server,
    folder: PathBuf,
}

pub(crate) fn serve(site: &Path) -> Result {
    let server = Server::new(USUAL_PORT, site).or_else(|_| Server::new(0, site))?;
    println!("Serving it at {}/ until Ctrl+C.", server.origin());
    server.run();
    Ok(())
}

impl Server {
    /// Port 0 is any that is free.
    pub(crate) fn new(port: u16, folder: &Path) -> Result<Self> {
        let listener = tiny_http::Server::http(("127.0.0.1", port)).map_err(|cause| cause.to_string())?;
        Ok(Self { listener, folder: folder.to_owned() })
    }

    pub(crate) fn origin(&self) -> String {
        format!("http://localhost:{}", self.listener.server_addr().to_ip().map_or(0, |address| address.port()))
    }

    pub(crate) fn run(&self) {
        // It fails when the browser has lost interest.
        self.listener.incoming_requests().for_each(|request| _ = self.answer(request));
    }

    fn answer(&self, request: Request) -> Result {
        let header = |name: &str, value: &str| Header::from_bytes(name, value).map_err(|()| "a header is not ASCII");
        let url = request.url().split('?').next().unwrap_or_default().to_owned();
        let found = within(&url).map(|path| self.folder.join(path)).filter(|path| path.exists());
        let file = match found {
            // A page's own addresses start from its folder.
            Some(folder) if folder.is_dir() => {
                return Ok(request.respond(Response::empty(302).with_header(header("Location", &format!("{url}/"))?))?);
            }
            Some(file) => file,
            None => return Ok(request.respond(Response::from_string("There is no such page.").with_status_code(404))?),
        };
        let kind = match file.extension().and_then(|extension| extension.to_str()) {
            Some("html") => "text/html; charset=utf-8",
            Some("css") => "text/css",
            Some("js") => "text/javascript",
            Some("wasm") => "application/wasm",
            Some("svg") => "image/svg+xml",
            Some("png") => "image/png",
            _ => "application/octet-stream",
        };
        Ok(request.respond(Response::from_file(File::open(file)?).with_header(header("Content-Type", kind)?))?)
    }
}

/// The file that an address means, unless it would lie outside the folder.
fn within(url: &str) -> Option<PathBuf> {
    let path = Path::new(url.strip_prefix('/')?).join(if url.ends_with('/') { "index.html" } else { "" });
    let mut parts = path.components();
    parts.all(|part| matches!(part, Component::Normal(_))).then(|| path.components().collect())
}

#[test]
fn an_address_stays_within_the_folder() {
    let found = ["/", "/ship/", "/ship/ship.js", "/../Cargo.toml", "//etc", "/a/../../b"].map(within);
    assert_eq!(
        found,
        [Some("index.html"), Some("ship/index.html"), Some("ship/ship.js"), None, None, None]
            .map(|it| it.map(PathBuf::from))
    );
}
