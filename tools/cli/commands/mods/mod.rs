//! `embercast mod`.

mod check;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use clap::{Subcommand, ValueEnum};
use embercast_game::Game;
use embercast_loader::is_sandboxed;
use embercast_modkit::Added;
use embercast_packs::{Chosen, Fingerprint, Home, Language, ModFolder, SANDBOX_TARGET, Selection};
use embercast_sim::{Mods, Rules};
use embercast_world::{Problem, Problems};
use serde_json::json;

use super::new::typed;
use embercast_player::opening::{agrees, can_ask, stock_folder};
use embercast_player::output::{self, counted};

/// Make, check, ship and install mods
#[derive(Debug, clap::Args)]
pub(crate) struct Mod {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Start a mod with one controller, one tile behaviour and a room that uses both
    New {
        /// A folder that is absent or empty. The mod is named after it
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// What to write it in
        #[arg(long, value_enum, ignore_case = true, default_value = "rust")]
        lang: Lang,
    },
    /// Compile a mod, which runs its build scripts. The last line printed is the library's path
    Build {
        /// The mod's folder
        #[arg(value_name = "DIR", default_value = ".")]
        folder: PathBuf,
        /// Build for the sandbox on every platform with `wasm`, or for another platform, such as x86_64-pc-windows-gnu
        #[arg(long)]
        target: Option<String>,
    },
    Check(check::Check),
    /// Write a zip of a mod's manifest, rooms, scripts, art and every library that is built
    Pack {
        /// The mod's folder
        #[arg(value_name = "DIR", default_value = ".")]
        folder: PathBuf,
        /// The file to write [default: ID-VERSION.zip]
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
    },
    /// Write a mod's scripts, screens, rooms and art into a folder, for reading. It runs the mod's library
    Unpack {
        /// A stock or an installed mod's id, a mod's folder, or a library
        #[arg(value_name = "ID|DIR|LIB")]
        name: PathBuf,
        /// A folder that is absent or empty
        #[arg(short, long, value_name = "DIR")]
        output: PathBuf,
    },
    /// Install a pack, in place of any other version of its mod
    Add {
        /// The pack
        #[arg(value_name = "FILE")]
        pack: PathBuf,
        /// Let its native code run: don't ask, and don't use its sandboxed library instead
        #[arg(long)]
        trust: bool,
    },
    /// Uninstall a mod
    Remove {
        /// The mod's id
        id: String,
    },
    /// List the installed mods
    List {
        /// Print them as JSON
        #[arg(long)]
        json: bool,
    },
    /// Print all that the stock mods and any others declare, as Markdown
    Api {
        /// Also load this library, mod's folder or installed mod, which runs its code; may be repeated
        #[arg(long = "mod", value_name = "LIB|ID")]
        mods: Vec<PathBuf>,
    },
    /// Turn an installed mod on in a game's Mods menu, with those that it needs
    On(Switch),
    /// Turn an installed mod off in a game's Mods menu, with those that need it
    Off(Switch),
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Lang {
    Rust,
    C,
}

#[derive(Debug, clap::Args)]
struct Switch {
    /// The mod's id
    id: String,
    /// A project's folder, or one room file [default: the built-in demo]
    game: Option<PathBuf>,
}

impl Mod {
    pub(crate) fn run(self) -> Result<ExitCode> {
        let home = Home::of_user();
        match self.command {
            Command::New { folder, lang } => start(&folder, lang),
            Command::Build { folder, target } => build(&home, &ModFolder::open(&folder)?, target.as_deref()),
            Command::Check(check) => return check.run(&home),
            Command::Pack { folder, output } => pack(&ModFolder::open(&folder)?, output),
            Command::Unpack { name, output } => unpack(&home, name, &output),
            Command::Add { pack, trust } => add(&home, &pack, trust),
            Command::Remove { id } => remove(&home, &id.to_lowercase()),
            Command::List { json } => list(&home, json),
            Command::Api { mods } => {
                let (mods, _) =
                    Selection::find(&home, None, false, &mods)?.load(stock_folder().as_deref())?;
                output::print(Rules::new(&mods, &[])?.catalogue())
            }
            Command::On(switch) => switch.run(&home, true),
            Command::Off(switch) => switch.run(&home, false),
        }?;
        Ok(ExitCode::SUCCESS)
    }
}

fn unpack(home: &Home, name: PathBuf, output: &Path) -> Result<()> {
    let mut selection = Selection::find(home, None, false, std::slice::from_ref(&name))?;
    let chosen = selection.mods().first().cloned();
    selection.add_needs(home)?;
    let id = match &chosen {
        None => name.to_string_lossy().to_lowercase(),
        Some(Chosen { folder: Some(folder), .. }) => folder.identity.id.clone(),
        Some(library) => embercast_loader::identify(library.path()).map_err(Problem::from)?.id,
    };
    let (mods, _) = selection.load(stock_folder().as_deref())?;
    let files = embercast_modkit::unpack(&id, &mods, chosen.and_then(|it| it.folder).as_ref(), output)?;
    output::print(format_args!("Wrote {} of `{id}` to {}.", counted(files, "file"), output.display()))
}

fn start(folder: &Path, lang: Lang) -> Result<()> {
    let language = match lang {
        Lang::Rust => Language::Rust,
        Lang::C => Language::C,
    };
    let id = embercast_modkit::start_mod(folder, language)?;
    // As a bare word, it would mean an installed mod with that id.
    let path = if folder.iter().count() == 1 { Path::new(".").join(folder) } else { folder.to_owned() };
    let room = typed(&folder.join("try.toml"));
    let folder = typed(&path);
    output::print(format_args!(
        "Started the mod `{id}`. Build it and try it with:\n\n  \
         embercast mod build {folder}\n  embercast play {room} --mod {folder}"
    ))
}

fn build(home: &Home, folder: &ModFolder, target: Option<&str>) -> Result<()> {
    let library = embercast_modkit::build(folder, target, home)?;
    let runs = folder.libraries().ok().and_then(|libraries| home.choose(libraries));
    if is_sandboxed(&library) && runs.is_some_and(|runs| runs != library) {
        output::say(
            "The mod's native library is trusted, so here that runs instead. To try this one, name it with --mod.",
        );
    }
    output::print(library.display())
}

fn pack(folder: &ModFolder, output: Option<PathBuf>) -> Result<()> {
    let id = &folder.identity.id;
    let version = &folder.identity.version;
    let output = output.unwrap_or_else(|| format!("{id}-{version}.zip").into());
    let files = counted(embercast_modkit::pack(folder, &output)?, "file");
    output::print(format_args!(
        "Packed `{id}` {version} ({files}; {}) into {}",
        contents(folder),
        output.display()
    ))?;
    let targets = folder.targets();
    if !targets.is_empty() && !has_sandboxed(folder) {
        let which = if targets.len() == 1 { "one platform" } else { "those platforms" };
        output::say(format_args!(
            "It will run on {which} only, and its players must trust it. \
             `embercast mod build --target wasm` adds a sandboxed library, which runs everywhere."
        ));
    }
    Ok(())
}

fn has_sandboxed(folder: &ModFolder) -> bool {
    folder.targets().iter().any(|target| target == SANDBOX_TARGET)
}

fn contents(folder: &ModFolder) -> String {
    let mut native = folder.targets();
    native.retain(|target| target != SANDBOX_TARGET);
    match (has_sandboxed(folder), &native[..]) {
        (false, []) => "scripts and art only".into(),
        (true, []) => "sandboxed code".into(),
        (false, targets) => format!("native code for {}", targets.join(", ")),
        (true, targets) => format!("sandboxed code, and native code for {}", targets.join(", ")),
    }
}

/// Which code an installed mod runs here, if any: `native` or `sandboxed`.
fn runs(home: &Home, folder: &ModFolder) -> Option<&'static str> {
    let library = home.choose(folder.libraries().ok()?)?;
    Some(if is_sandboxed(&library) { "sandboxed" } else { "native" })
}

/// What an installed mod has, and where that leaves a choice, which of it runs.
fn installed_contents(home: &Home, folder: &ModFolder) -> String {
    match runs(home, folder).filter(|_| has_sandboxed(folder) && folder.targets().len() > 1) {
        Some(which) => format!("{}; the {which} code runs", contents(folder)),
        None => contents(folder),
    }
}

fn add(home: &Home, pack: &Path, trust: bool) -> Result<()> {
    let is_agreed = |folder: &ModFolder| {
        let id = &folder.identity.id;
        let question =
            format!("`{id}` has only native code, which can do anything that you can. Install it?");
        trust || !can_ask() || agrees(&question)
    };
    let Added { folder, replaced, lacking } = embercast_modkit::install_if(home, pack, is_agreed)?;
    if let Some(native) = folder.libraries()?.native.filter(|_| trust) {
        home.trust(&[Fingerprint::of(&native)?])?;
    }
    let id = &folder.identity.id;
    let version = &folder.identity.version;
    let instead = replaced.map_or(String::new(), |earlier| format!(" in place of {earlier}"));
    output::print(format_args!(
        "Installed `{id}` {version}{instead} ({}).",
        installed_contents(home, &folder)
    ))?;
    lacking.iter().for_each(|need| output::say(format_args!("It needs `{need}`, which is not installed.")));
    output::say(format_args!("Turn it on in a game's Mods menu, or play with `--mod {id}`."));
    Ok(())
}

fn remove(home: &Home, id: &str) -> Result<()> {
    let needy = embercast_modkit::uninstall(home, id)?;
    output::print(format_args!("Removed `{id}`."))?;
    needy
        .iter()
        .for_each(|other| output::say(format_args!("`{other}` needs it, and won't load without it.")));
    Ok(())
}

fn list(home: &Home, as_json: bool) -> Result<()> {
    let mut folders = Vec::new();
    for id in home.ids() {
        match home.installed(&id) {
            Ok(Ok(folder)) => folders.push(folder),
            Ok(Err(problems)) => {
                output::say(format_args!("{problems}\n`{id}` is damaged; add it again, or remove it.\n"))
            }
            Err(_) => {}
        }
    }
    if as_json {
        let row = |folder: &ModFolder| {
            json!({
                "id": folder.identity.id,
                "version": folder.identity.version,
                "title": folder.title,
                "description": folder.description,
                "needs": folder.identity.needs.iter().map(ToString::to_string).collect::<Vec<_>>(),
                "targets": folder.targets(),
                "runs": runs(home, folder),
                "folder": folder.root.to_string_lossy(),
            })
        };
        return output::print(json!({"mods": folders.iter().map(row).collect::<Vec<_>>()}));
    }
    if folders.is_empty() {
        output::say("No mods are installed. `embercast mod add FILE` installs one.");
    }
    let name = |folder: &ModFolder| format!("{} {}", folder.identity.id, folder.identity.version);
    let width = folders.iter().map(|folder| name(folder).len()).max().unwrap_or(0);
    folders.iter().try_for_each(|folder| {
        output::print(format_args!(
            "{:width$}  {} ({})",
            name(folder),
            folder.title,
            installed_contents(home, folder)
        ))
    })
}

impl Switch {
    fn run(self, home: &Home, on: bool) -> Result<()> {
        let game = Game::open_with(self.game.as_deref(), |_| {
            Ok::<_, Problems>((Mods::default().into(), Vec::new()))
        })?;
        let id = &game.project().id;
        home.switch(id, &self.id.to_lowercase(), on)?;
        let on: Vec<String> = home.menu(id)?.into_iter().filter(|row| row.on).map(|row| row.id).collect();
        output::print(format_args!(
            "On for `{id}`: {}",
            if on.is_empty() { "none".into() } else { on.join(", ") }
        ))
    }
}
