//! Makes a project into a game that stands alone.
//!
//! A [`Runtime`] is the program and the stock mods for one platform. [`export`] checks a game, lists the files that
//! it needs, and puts them in place together. The exported program finds its game with [`embercast_packs::game_beside`].
//! [`export_for_web`] writes a web page in its place, with a [`WebRuntime`].

mod contents;
mod icon;
mod listing;
mod macos;
mod placing;
mod release;
mod runtime;
mod web;
mod windows;
mod zipping;

use std::path::{Path, PathBuf};

use embercast_game::Game;
use embercast_packs::Selection;
use embercast_world::{Problem, Problems};
use icon::Icon;
pub use runtime::Runtime;
pub use web::{WebRuntime, check_mods_for_web, export_for_web};

/// The folders of an export: the game, the stock mods' libraries, and the notices.
const GAME: &str = embercast_packs::EXPORTED_GAME;
const STOCK: &str = "mods";
const LICENCES: &str = "licenses";

/// Bytes in any one file.
const MOST_BYTES: usize = 1 << 30;

/// What an export wrote.
#[derive(Debug)]
pub struct Exported {
    /// The executable, or the page. In a zip file, this is its path in there.
    pub program: PathBuf,
    /// Whether it is all in a zip file.
    pub is_zipped: bool,
    /// How many files, that one included.
    pub files: usize,
    /// What its maker should know before he ships it.
    pub warnings: Vec<String>,
}

/// Checks `game`, which was opened with the mods of `selection`, and writes it into the folder or the zip file `output`.
///
/// The folder must be absent, empty, or an earlier export. A failure leaves it as it was. A library of the project's
/// for another platform is not among those that `game` was opened with, so it is exported only if `is_trusted`.
pub fn export(
    game: &Game,
    selection: &Selection,
    mut runtime: Runtime,
    is_trusted: &dyn Fn(&Path) -> Result<bool, Problems>,
    output: &Path,
) -> Result<Exported, Problems> {
    let mut contents = contents::Contents::of_game(game, selection, runtime.platform, is_trusted)?;
    let project = game.project();
    let platform = runtime.platform;
    let id = contents::plain_id(project);
    let mut warnings = Vec::new();
    if platform.is_windows() {
        match windows::dress(&runtime.program, &Icon::of(project)?) {
            Ok(dressed) => runtime.program = dressed,
            Err(why) => warnings
                .push(format!("The program can't be edited ({why}), so it has a console and no icon.")),
        }
    }
    let mut program = contents.add_runtime(runtime, project);
    if platform.is_windows() {
        windows::check_names(&contents)?;
    }
    if platform.is_macos() {
        program = macos::bundle(&mut contents, &program, &id, &project.title, &Icon::of(project)?);
    }
    placing::check_apart(project, selection, output)?;
    let files = contents.files.len() + 1;
    if zipping::is_wanted(output) {
        zipping::write(&contents, Some(&program), Path::new(&id), output)?;
        return Ok(Exported { program: Path::new(&id).join(program), is_zipped: true, files, warnings });
    }
    placing::place(&contents, Some(&program), output)?;
    if cfg!(windows) && !platform.is_windows() {
        warnings.push(format!(
            "A folder on Windows can't mark a program as one that {platform} may run. For players, export to {id}.zip."
        ));
    }
    Ok(Exported { program: output.join(program), is_zipped: false, files, warnings })
}

/// Makes an error into the problem that `path` can't be read, written, or whatever `done` says.
fn cannot_be<E: std::fmt::Display>(done: &str, path: &Path) -> impl Fn(E) -> Problem {
    move |error| Problem::in_file(path, format!("it can't be {done}: {error}"))
}
