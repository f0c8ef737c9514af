//! Makes a project into a game that stands alone.
//!
//! A [`Runtime`] is the program and the stock mods for one platform. [`export`] checks a game, lists the files that
//! it needs, and puts them in place together. The exported program finds its game with [`embercast_packs::game_beside`].

mod contents;
mod listing;
mod placing;
mod runtime;

use std::path::{Path, PathBuf};

use embercast_game::Game;
use embercast_packs::Selection;
use embercast_world::{Problem, Problems};
pub use runtime::Runtime;

/// The folders of an export: the game, the stock mods' libraries, and the notices.
const GAME: &str = embercast_packs::EXPORTED_GAME;
const STOCK: &str = "mods";
const LICENCES: &str = "licenses";

/// Bytes in any one file.
const MOST_BYTES: usize = 1 << 30;

/// What an export wrote.
#[derive(Debug)]
pub struct Exported {
    /// The executable.
    pub program: PathBuf,
    /// How many files, that one included.
    pub files: usize,
}

/// Checks `game`, which was opened with the mods of `selection`, and writes it into the folder `output`.
///
/// The folder must be absent, empty, or an earlier export. A failure leaves it as it was. A library of the project's
/// for another platform is not among those that `game` was opened with, so it is exported only if `is_trusted`.
pub fn export(
    game: &Game,
    selection: &Selection,
    runtime: Runtime,
    is_trusted: &dyn Fn(&Path) -> Result<bool, Problems>,
    output: &Path,
) -> Result<Exported, Problems> {
    let findings = game.check();
    let rooms = findings.problems.or(findings.rooms)?;
    let mut contents = contents::Contents::default();
    contents.add_game(game.project(), &rooms)?;
    contents.add_mods(game.project(), selection, runtime.platform, is_trusted)?;
    let program = contents.add_runtime(runtime, game.project());
    let mod_folders = selection.mods().iter().filter_map(|chosen| Some(&*chosen.folder.as_ref()?.root));
    let sources: Vec<&Path> = game.project().root().into_iter().chain(mod_folders).collect();
    placing::place(&contents, &program, &sources, output)?;
    Ok(Exported { program: output.join(program), files: contents.files.len() + 1 })
}

/// Makes an error into the problem that `path` can't be read, written, or whatever `done` says.
fn cannot_be<E: std::fmt::Display>(done: &str, path: &Path) -> impl Fn(E) -> Problem {
    move |error| Problem::in_file(path, format!("it can't be {done}: {error}"))
}
