//! Opens the game that a command names, with its mods, once the user trusts them.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use anyhow::Result;
use clap::Args;
use embercast_disk::places;
use embercast_files::{ModFiles, Project};
use embercast_game::Game;
use embercast_packs::{Fingerprint, Home, NamedBy, Selection, game_beside};
use embercast_sim::{InputFile, Mods, Rules, Sim, Start};
use embercast_world::{Problem, Problems, limits};

use crate::output;

/// Opens the game that is inside a program.
pub type BuiltIn = fn() -> Result<Project, Problems>;

/// Set as the process starts, if the program has one.
pub(crate) static BUILT_IN: OnceLock<BuiltIn> = OnceLock::new();

/// Which game, and with which mods.
#[derive(Clone, Debug, Args)]
pub struct GameArgs {
    /// A project's folder, or one room file [default: the built-in demo]
    pub game: Option<PathBuf>,
    /// Also load this library, mod's folder or installed mod, which runs its code; may be repeated
    #[arg(long = "mod", value_name = "LIB|ID")]
    pub mods: Vec<PathBuf>,
    /// For this run, let the libraries in the project's mods/ folder run their code
    #[arg(long)]
    pub trust: bool,
    /// Show the game's texts in this language, such as de [default: the settings', or the system's]
    #[arg(long, value_name = "CODE")]
    pub language: Option<String>,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
}

impl GameArgs {
    /// Asks about untrusted libraries, if there is a terminal to ask on.
    pub fn open(&self) -> Result<Game> {
        if let Some(own) = self.exported() {
            return own.open();
        }
        let home = Home::of_user();
        let game = Game::new(self.project()?, |project| {
            let find = |with_menu: bool| self.selection(&home, project, with_menu);
            let with_menu = find(true);
            let untrusted = self.untrusted(&with_menu.clone().or_else(|_| find(false))?, &home)?;
            if !untrusted.is_empty() {
                if !user_trusts(&untrusted) {
                    return Err(refusal(&untrusted));
                }
                home.trust(&untrusted)?;
            }
            // A mod that stopped the game from opening could never be turned off in its menu.
            with_menu.and_then(|selection| self.load(&selection, &home)).or_else(|problems| {
                let loaded = find(false)?.load(stock_folder().as_deref())?;
                if Rules::new(&loaded.0, &[]).is_ok() {
                    output::say(format_args!(
                        "{problems}\n\nThe game goes on without the mods of its Mods menu."
                    ));
                }
                Ok(loaded)
            })
        })?;
        Ok(self.in_language(game)?)
    }

    /// Opens it again while it is played: nothing is asked, and no mod is left out.
    pub fn reopen(&self) -> Result<Game, Problems> {
        if let Some(own) = self.exported() {
            return own.reopen();
        }
        self.in_language(Game::new(self.project()?, |project| {
            let home = Home::of_user();
            self.load(&self.selection(&home, project, true)?, &home)
        })?)
    }

    /// A language that is asked for must be there, and have no mistake.
    fn in_language(&self, mut game: Game) -> Result<Game, Problems> {
        let mut problems = Problems::default();
        let languages = game.languages_mut();
        languages.prefer(&embercast_system::locales());
        if let Some(code) = &self.language {
            let language =
                languages.find(code).map_err(|why| Problem::in_file("--language", why.to_string()))?;
            languages.words(&language, &mut problems);
            languages.ask_for(language);
        }
        problems.or(game)
    }

    /// These arguments with the game that this program was exported with, if it was and they name no other.
    ///
    /// Its libraries came with the program, and are trusted as far as that is.
    pub(crate) fn exported(&self) -> Option<Self> {
        let program = places::program().filter(|_| self.game.is_none())?;
        Some(Self { game: Some(game_beside(&program)?), trust: true, ..self.clone() })
    }

    /// The project alone, with no mod.
    pub fn project(&self) -> Result<Project, Problems> {
        match (&self.game, BUILT_IN.get()) {
            (Some(path), _) => Project::open(path),
            (None, Some(built_in)) => built_in(),
            (None, None) => {
                let why =
                    "the game's files are not beside this program; keep it in the folder that it came in";
                Err(Problem::in_file(places::program().unwrap_or_default(), why).into())
            }
        }
    }

    fn load(&self, selection: &Selection, home: &Home) -> Result<(Arc<Mods>, Vec<ModFiles>), Problems> {
        let untrusted = self.untrusted(selection, home)?;
        if !untrusted.is_empty() {
            return Err(refusal(&untrusted));
        }
        let (mods, art) = selection.load(stock_folder().as_deref())?;
        if selection.mods().iter().any(|chosen| chosen.named_by == NamedBy::Menu) {
            Rules::new(&mods, &[])?;
        }
        Ok((mods, art))
    }

    /// The mods that a project is played with, and those of its Mods menu if `with_menu`.
    pub fn selection(&self, home: &Home, project: &Project, with_menu: bool) -> Result<Selection, Problems> {
        let mut selection = Selection::find(home, Some(project), with_menu, &self.mods)?;
        if self.trust {
            selection.trust_native();
        }
        Ok(selection)
    }

    fn untrusted(&self, selection: &Selection, home: &Home) -> Result<Vec<Fingerprint>, Problems> {
        if self.trust { Ok(Vec::new()) } else { selection.untrusted(home) }
    }
}

/// Where the stock mods' libraries are, if this installation has any.
pub fn stock_folder() -> Option<PathBuf> {
    let program = places::program();
    program.as_deref().and_then(Path::parent).map(|folder| folder.join("mods"))
}

fn user_trusts(libraries: &[Fingerprint]) -> bool {
    if !can_ask() {
        return false;
    }
    output::say("This project has native code, which can do anything that you can:\n");
    // Quoted and escaped, since a stranger chose the names.
    libraries.iter().for_each(|untrusted| output::say(format_args!("  {:?}", untrusted.library)));
    agrees("\nRun it, now and until it changes?")
}

/// Whether there is a terminal to ask the user on.
pub fn can_ask() -> bool {
    std::io::stdin().is_terminal() && std::io::stderr().is_terminal()
}

/// Asks a question on the terminal. Anything but yes is no.
pub fn agrees(question: &str) -> bool {
    output::say(format_args!("{question} [y/N]"));
    let mut answer = String::new();
    std::io::stdin().read_line(&mut answer).is_ok() && matches!(&*answer.trim().to_lowercase(), "y" | "yes")
}

fn refusal(untrusted: &[Fingerprint]) -> Problems {
    let why = "this library is new or has changed, and you have not trusted it. It can do anything that you can. \
               To run it, start the game from a terminal and answer yes, or pass --trust";
    let mut problems = Problems::default();
    problems.extend(untrusted.iter().map(|untrusted| Problem::in_file(&untrusted.library, why)));
    problems
}

/// Which game, and which of its rooms.
#[derive(Debug, Args)]
pub struct RoomArgs {
    /// The game.
    #[command(flatten)]
    pub game: GameArgs,
    /// Start in this room, and not in the project's first
    #[arg(long, value_name = "NAME")]
    pub room: Option<String>,
}

impl RoomArgs {
    /// Opens the game, and starts play in the room.
    pub fn start(&self) -> Result<(Game, Sim)> {
        let game = self.game.open()?;
        let sim = game.start(self.room.as_deref())?;
        Ok((game, sim))
    }

    /// Reads an input file, if there is one, and gives how its game begins. `--room` overrules its header.
    pub fn read_input(&self, game: &Game, path: Option<&Path>) -> Result<(InputFile, Start)> {
        let read = |path: &Path| {
            InputFile::parse(&embercast_files::read_source(path, limits::TEXT_BYTES)?, game.mods())
        };
        let file = path.map(read).transpose()?.unwrap_or_default();
        let start = file.start(&game.project().id)?.clone();
        Ok((file, Start { room: self.room.clone().or(start.room.clone()), ..start }))
    }
}
