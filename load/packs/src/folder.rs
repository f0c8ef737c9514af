//! A mod's folder, and its `mod.toml`. Nothing here opens a library.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use embercast_disk as disk;
use embercast_files::{Folder, ModFiles, check_episode_start};
use embercast_loader::{Identity, IdentityError, Need, Platform};
use embercast_world::reader::{Item, read_toml};
use embercast_world::{Name, Problem, Problems, Source, limits};

use crate::{TARGET, check_inside};

/// The file that says what a mod is.
pub const MANIFEST: &str = "mod.toml";
/// Holds a folder for each target.
pub const LIBRARIES: &str = "lib";
/// The target whose library runs in the sandbox, on every machine.
pub const SANDBOX_TARGET: &str = "wasm32";
/// The endings of files of C.
pub const C_ENDINGS: [&str; 1] = ["c"];
/// The endings of files of C++.
pub const CPP_ENDINGS: [&str; 4] = ["cpp", "cc", "cxx", "c++"];

/// What a mod's library is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    /// Rust, with the SDK.
    Rust,
    /// C, with the header.
    C,
}

/// A mod's libraries that this machine can run. With neither, it is only scripts and art.
#[derive(Clone, Debug, Default)]
pub struct Libraries {
    /// It can do anything that the user can.
    pub native: Option<PathBuf>,
    /// It reaches nothing but the game.
    pub sandboxed: Option<PathBuf>,
}

/// A folder with a `mod.toml`, and any of `rooms`, `scripts`, `textures`, `sprites`, `sounds` and `lib/TARGET`.
#[derive(Clone, Debug)]
pub struct ModFolder {
    /// Where it is.
    pub root: PathBuf,
    /// Its id, its version and what it needs.
    pub identity: Identity,
    /// What players call it.
    pub title: String,
    /// A line about it, which may be empty.
    pub description: String,
    /// The room that it starts play in, if it is an episode.
    start: Option<Name>,
    /// The ABI that its libraries were built for.
    abi: u32,
}

impl ModFolder {
    /// Reads the folder at `root`.
    pub fn open(root: &Path) -> Result<Self, Problems> {
        disk::entry(root).map_err(crate::cannot_be("opened", root))?;
        let files = Folder::Disk(root.to_owned());
        let missing = || match files.lookalike("", MANIFEST) {
            Some(file) => {
                Problem::in_file(root.join(file), "name this file mod.toml, with nothing after that")
            }
            None => Problem::in_file(root, "this is not a mod's folder: it has no mod.toml"),
        };
        let manifest = files.find(MANIFEST).ok_or_else(missing)?;
        let manifest = files.read_text(&manifest, limits::TEXT_BYTES)?;
        let folder = Self::described_by(&manifest, root)?;
        if let Some(start) = &folder.start {
            check_episode_start(&files, &manifest, start)?;
        }
        Ok(folder)
    }

    /// The folder at `root`, with this manifest.
    pub fn described_by(manifest: &Arc<Source>, root: &Path) -> Result<Self, Problems> {
        read_toml(manifest, |top| {
            let id =
                top.need("id", "a mod").and_then(|item| checked(item, &item.name()?, Identity::check_id));
            let version = top.need("version", "a mod");
            let version =
                version.and_then(|item| checked(item, item.text()?.trim(), Identity::check_version));
            let title = top.read("title", one_line);
            let description = top.read("description", one_line).unwrap_or_default();
            let start = top.read("start", Item::name);
            let abi = top.read("abi", |item| item.whole(1..=i64::from(u32::MAX)));
            let needs = top.each("needs", |item| {
                Need::parse(&item.name()?).map_or_else(|why| item.refuse(why.to_string()), Some)
            });
            let identity = Identity { id: id?, version: version?, needs };
            Some(Self {
                root: root.to_owned(),
                title: title.unwrap_or_else(|| identity.id.clone()),
                identity,
                description,
                start,
                // Left out, it is the first, whatever this engine has by now.
                abi: abi.map_or(1, |abi| abi as u32),
            })
        })
    }

    /// The folder in whose `lib/TARGET` this library lies, if it does.
    pub(crate) fn around(library: &Path) -> Option<PathBuf> {
        let root_of = |library: &Path| {
            let libraries = library.parent()?.parent().filter(|folder| folder.ends_with(LIBRARIES))?;
            let root = libraries.parent().filter(|root| !root.as_os_str().is_empty())?;
            Folder::Disk(root.to_owned()).find(MANIFEST).map(|_| root.to_owned())
        };
        root_of(library).or_else(|| root_of(&disk::real_path(library).ok()?))
    }

    /// All that is in it.
    pub fn files(&self) -> Folder {
        Folder::Disk(self.root.clone())
    }

    /// The same, for a game to take in.
    pub(crate) fn for_game(&self) -> ModFiles {
        ModFiles { folder: self.files(), start: self.start.as_ref().map(|start| start.value.clone()) }
    }

    /// Where its library for a target belongs, from the root.
    pub fn library_place(&self, target: &str) -> PathBuf {
        Path::new(LIBRARIES).join(target).join(Platform::of_target(target).library_name(&self.identity.id))
    }

    /// The targets that it has a library for.
    pub fn targets(&self) -> Vec<String> {
        let folders = self.files().list(LIBRARIES);
        let names = folders.iter().filter_map(|folder| folder.file_name()?.to_str());
        names
            .filter(|target| disk::is_file(&self.root.join(self.library_place(target))))
            .map(String::from)
            .collect()
    }

    /// Its libraries for this machine.
    pub fn libraries(&self) -> Result<Libraries, Problem> {
        let targets = self.targets();
        let refuse = |why: String| Problem::in_file(&self.root, why);
        if targets.is_empty() {
            return self.check_built().map(|()| Libraries::default());
        }
        embercast_sim::check_abi(self.abi).map_err(|why| refuse(why.to_string()))?;
        // On Windows the two toolchains make libraries that load alike.
        let alike = |target: &&String| cfg!(windows) && Platform::of_target(target) == Platform::here();
        let native = targets.iter().find(|target| *target == TARGET).or(targets.iter().find(alike));
        let sandboxed = targets.iter().find(|target| *target == SANDBOX_TARGET);
        if native.is_none() && sandboxed.is_none() {
            let id = &self.identity.id;
            let targets = targets.join(", ");
            return Err(refuse(format!(
                "mod `{id}` is for another platform: it has a library for {targets}, and none for {TARGET}"
            )));
        }
        let inside = |target: &String| {
            let library = self.root.join(self.library_place(target));
            check_inside(&self.root, &library).map(|()| library)
        };
        Ok(Libraries {
            native: native.map(inside).transpose()?,
            sandboxed: sandboxed.map(inside).transpose()?,
        })
    }

    /// Refuses a mod that should have a library and has none.
    pub fn check_built(&self) -> Result<(), Problem> {
        let id = &self.identity.id;
        let files = self.files();
        let why = match () {
            () if !self.targets().is_empty() => return Ok(()),
            () if self.language().is_some() => "is not built yet; run `embercast mod build`".to_owned(),
            () if files.list(LIBRARIES).is_empty() => return Ok(()),
            () => {
                format!("has files in lib, but no library such as {}", self.library_place(TARGET).display())
            }
        };
        Err(Problem::in_file(&self.root, format!("mod `{id}` {why}")))
    }

    /// What its source is written in, if it has any.
    pub fn language(&self) -> Option<Language> {
        if disk::is_file(&self.root.join("Cargo.toml")) {
            return Some(Language::Rust);
        }
        (!self.c_files().is_empty()).then_some(Language::C)
    }

    /// Its C and C++ files, from the root.
    pub fn c_files(&self) -> Vec<PathBuf> {
        self.files().list_files("src", &[&C_ENDINGS[..], &CPP_ENDINGS].concat())
    }

    pub(crate) fn scripts(&self) -> Result<Vec<Arc<Source>>, Problems> {
        let files = self.files();
        files.read_scripts(&files.script_files()?)
    }
}

fn checked(item: Item<'_>, text: &str, check: fn(&str) -> Result<(), IdentityError>) -> Option<String> {
    check(text).map_or_else(|why| item.refuse(why.to_string()), |()| Some(text.to_owned()))
}

/// Text that is safe to show in a list or on a terminal.
fn one_line(item: Item<'_>) -> Option<String> {
    let words = item.text()?.split(|c: char| c.is_whitespace() || c.is_control());
    Some(words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" "))
}
