//! Serves a folder to this machine's own browser.

use std::fs::File;
use std::path::{Component, Path};

use anyhow::{Result, anyhow};
use tiny_http::{Header, Request, Response, Server};

/// A browser keeps saves apart for each port, so it is always the same.
const ADDRESS: &str = "127.0.0.1:8734";

/// Runs until the process is ended.
pub(crate) fn serve(folder: &Path) -> Result<()> {
    let server = Server::http(ADDRESS).map_err(|error| anyhow!("{ADDRESS} can't be served: {error}"))?;
    println!("The demo is at http://{ADDRESS}/ until you press Ctrl-C.");
    for request in server.incoming_requests() {
        // A browser hangs up on what it no longer wants.
        _ = match find(folder, &request) {
            Some(response) => request.respond(response),
            None => request.respond(Response::empty(404)),
        };
    }
    Ok(())
}

fn find(folder: &Path, request: &Request) -> Option<Response<File>> {
    let name = request.url().split('?').next()?.strip_prefix('/')?;
    let path = Path::new(if name.is_empty() { "index.html" } else { name });
    let is_inside = path.components().all(|part| matches!(part, Component::Normal(_)));
    let file = Some(folder.join(path)).filter(|file| is_inside && file.is_file())?;
    let kind = match path.extension()?.to_str()? {
        "html" => "text/html",
        "css" => "text/css",
        "js" => "text/javascript",
        _ => "application/octet-stream",
    };
    Some(
        Response::from_file(File::open(file).ok()?)
            .with_header(Header::from_bytes("Content-Type", kind).ok()?),
    )
}
