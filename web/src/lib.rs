//! The engine's side of a web page. The scripts in `web/page` fetch the game, keep its saves, and hand it input.
//!
//! There is one thread, and it may never wait. So work that a desktop does in the background is done when it is needed.
#![cfg(target_family = "wasm")]

mod canvas;
mod host;
mod page;
mod play;
mod replay;
mod survey;

use std::path::Path;

use embercast_disk::PageFiles;
use embercast_game::Game;
use embercast_player::opening::GameArgs;
use embercast_sim::{InputFile, Start};
use embercast_world::limits;
use wasm_bindgen::prelude::*;

pub use canvas::Device;
pub use page::Page;
pub use play::Play;
pub use replay::Replay;
pub use survey::Survey;

/// Gives the engine its files and its page. Call it once, before anything else.
#[wasm_bindgen]
pub fn connect(
    #[wasm_bindgen(unchecked_param_type = "import('./files.js').Files")] files: PageFiles,
    #[wasm_bindgen(unchecked_param_type = "import('./page.js').Page")] page: Page,
) {
    embercast_disk::mount(files);
    page::keep(page);
    std::panic::set_hook(Box::new(|panic| page::with(|page| page.crash(&panic.to_string()))));
}

/// An error as the page's scripts catch it.
fn thrown(error: impl Into<anyhow::Error>) -> JsError {
    JsError::new(&format!("{:#}", error.into()))
}

/// The game that was exported with the page. A browser runs no native code, so there is nothing to trust.
fn exported() -> GameArgs {
    let game = Some(embercast_packs::EXPORTED_GAME.into());
    GameArgs { game, mods: Vec::new(), trust: true, language: None, json: false }
}

/// A recording among the page's files, and how its game begins.
fn read_recording(game: &Game, path: &str) -> anyhow::Result<(InputFile, Start)> {
    let source = embercast_files::read_source(Path::new(path), limits::TEXT_BYTES)?;
    let file = InputFile::parse(&source, game.mods())?;
    let start = file.start(&game.project().id)?.clone();
    Ok((file, start))
}
