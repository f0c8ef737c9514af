//! Decides which files an export holds, and where each comes from.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use embercast_files::{Folder, Project, read_bytes};
use embercast_game::Game;
use embercast_loader::{Platform, is_sandboxed};
use embercast_packs::{Chosen, ModFolder, NamedBy, Selection, shipped_files};
use embercast_world::{Problem, Problems, Room};
use toml_edit::{DocumentMut, value};

use crate::{GAME, LICENCES, MOST_BYTES, Runtime, STOCK, cannot_be};

/// Where a file's bytes are.
pub(crate) enum Origin {
    /// In a folder, which its path may not lead out of.
    Inside(Folder, PathBuf),
    Bytes(Vec<u8>),
}

impl Origin {
    pub(crate) fn read(&self) -> Result<Cow<'_, [u8]>, Problem> {
        match self {
            Self::Inside(folder, path) => folder.read(path, MOST_BYTES),
            Self::Bytes(bytes) => Ok(bytes.into()),
        }
    }
}

/// An export's files, by their paths in it.
#[derive(Default)]
pub(crate) struct Contents {
    pub(crate) files: BTreeMap<PathBuf, Origin>,
}

impl Contents {
    /// Checks a game, and gathers its files and its mods for a platform.
    pub(crate) fn of_game(
        game: &Game,
        selection: &Selection,
        platform: Platform,
        is_trusted: &dyn Fn(&Path) -> Result<bool, Problems>,
    ) -> Result<Self, Problems> {
        let findings = game.check();
        let rooms = findings.problems.or(findings.rooms)?;
        let mut contents = Self::default();
        contents.add_game(game.project(), &rooms)?;
        contents.add_mods(game.project(), selection, platform, is_trusted)?;
        Ok(contents)
    }

    /// Adds a project, or a lone room file with the rooms that it leads to.
    fn add_game(&mut self, project: &Project, rooms: &[Arc<Room>]) -> Result<(), Problems> {
        let first = rooms.first().map_or(Path::new(""), |room| room.source.path());
        let (root, place) = match project.root() {
            Some(root) if project.is_one_room() => {
                let why = format!("this room is part of a project; export its folder, {}", root.display());
                return Err(Problem::in_file(first, why).into());
            }
            Some(root) => {
                self.add_folder(root, "game.toml", Path::new(GAME))?;
                if let Some(icon) = Folder::Disk(root.to_owned()).find(Project::ICON_FILE) {
                    self.add_file(root, &icon, Path::new(GAME));
                }
                (root, PathBuf::from(GAME))
            }
            None => {
                let mut settings = DocumentMut::new();
                settings["id"] = value(plain_id(project));
                settings["title"] = value(&project.title);
                settings["start"] = value(&project.start);
                self.files
                    .insert(Path::new(GAME).join("game.toml"), Origin::Bytes(settings.to_string().into()));
                (first.parent().unwrap_or(Path::new("")), Path::new(GAME).join("rooms"))
            }
        };
        // A room may name a script that lies anywhere in its project.
        for room in rooms {
            let own = Some(&room.source).filter(|source| !project.is_a_mods_room(source.path()));
            for source in project.scripts(room)?.iter().chain(own) {
                let inner = source.path().strip_prefix(root).map_err(cannot_be("exported", source.path()))?;
                self.add_file(root, inner, &place);
            }
        }
        Ok(())
    }

    /// Adds every mod to the game's own `mods`, under names that keep their order of loading.
    fn add_mods(
        &mut self,
        project: &Project,
        selection: &Selection,
        platform: Platform,
        is_trusted: &dyn Fn(&Path) -> Result<bool, Problems>,
    ) -> Result<(), Problems> {
        let own_mods =
            project.root().and_then(|root| Some(root.join(Folder::Disk(root.into()).find("mods")?)));
        let mut problems = Problems::default();
        for (number, chosen) in selection.mods().iter().enumerate() {
            let path = chosen.folder.as_ref().map_or(chosen.path(), |folder| &folder.root);
            let is_own = own_mods.as_deref().is_some_and(|mods| path.parent() == Some(mods));
            let rank = match chosen.named_by {
                _ if is_own => String::new(),
                NamedBy::Settings => format!("{number:03}-"),
                _ => format!("~{number:03}-"),
            };
            let Some(libraries) = problems.keep(libraries(chosen, platform)) else { continue };
            for library in libraries.iter().filter(|library| Some(*library) != chosen.library.as_ref()) {
                if is_own && !is_sandboxed(library) && !is_trusted(library)? {
                    let why = "this library is for another platform, and was not built here as it is now. \
                               To export it, pass --trust";
                    problems.push(Problem::in_file(library, why));
                }
            }
            let named = |name: &str| Path::new(GAME).join("mods").join(format!("{rank}{name}"));
            match &chosen.folder {
                Some(folder) => {
                    let name = if is_own { file_name(path) } else { folder.identity.id.clone() };
                    problems.keep(self.add_mod_folder(folder, &libraries, &named(&name)));
                }
                None => {
                    for library in &libraries {
                        let bytes = match project.root().filter(|_| is_own) {
                            Some(root) => {
                                let inner = library.strip_prefix(root).unwrap_or(library);
                                Origin::Inside(Folder::Disk(root.into()), inner.into())
                            }
                            None => Origin::Bytes(read_bytes(library, MOST_BYTES)?),
                        };
                        self.files.insert(named(&file_name(library)), bytes);
                    }
                }
            }
        }
        problems.or(())
    }

    /// Adds the executable, the stock mods and the notices, and gives the executable's name.
    pub(crate) fn add_runtime(&mut self, runtime: Runtime, project: &Project) -> PathBuf {
        let id = plain_id(project);
        let name = match () {
            () if runtime.platform.is_windows() => format!("{id}.exe"),
            () if [GAME, STOCK, LICENCES].contains(&&*id) => format!("play-{id}"),
            () => id,
        };
        self.files.insert(name.clone().into(), Origin::Bytes(runtime.program));
        for (folder, files) in
            [("", runtime.shader_compiler), (STOCK, runtime.libraries), (LICENCES, runtime.notices)]
        {
            let placed = |(name, bytes)| (Path::new(folder).join(name), Origin::Bytes(bytes));
            self.files.extend(files.into_iter().map(placed));
        }
        name.into()
    }

    fn add_mod_folder(
        &mut self,
        folder: &ModFolder,
        libraries: &[PathBuf],
        place: &Path,
    ) -> Result<(), Problem> {
        for library in libraries {
            embercast_modkit::check_fresh(folder, library)?;
            for file in embercast_packs::companions(library).iter().chain([library]) {
                self.add_file(&folder.root, file.strip_prefix(&folder.root).unwrap_or(file), place);
            }
        }
        self.add_folder(&folder.root, "mod.toml", place)
    }

    /// Adds a project's or a mod's manifest, and what it is played with. Its tests and sources stay behind.
    fn add_folder(&mut self, root: &Path, manifest: &str, place: &Path) -> Result<(), Problem> {
        let manifest = Folder::Disk(root.to_owned()).find(manifest);
        for file in shipped_files(root)?.into_iter().chain(manifest) {
            self.add_file(root, &file, place);
        }
        Ok(())
    }

    fn add_file(&mut self, root: &Path, inner: &Path, place: &Path) {
        self.files.insert(place.join(inner), Origin::Inside(Folder::Disk(root.to_owned()), inner.to_owned()));
    }
}

/// A mod's libraries for a platform: none if it is only scripts and art, and otherwise at least one. The sandboxed one
/// goes if that is what runs here, or if there is no native one for the platform.
pub(crate) fn libraries(chosen: &Chosen, platform: Platform) -> Result<Vec<PathBuf>, Problem> {
    let Some(library) = &chosen.library else { return Ok(Vec::new()) };
    if platform == Platform::here() || is_sandboxed(library) {
        return Ok(vec![library.clone()]);
    }
    let stem = library.file_stem().unwrap_or_default().to_string_lossy();
    let bare = stem.strip_prefix(std::env::consts::DLL_PREFIX).unwrap_or(&stem);
    let id = chosen.folder.as_ref().map_or(bare, |folder| &folder.identity.id);
    let name = platform.library_name(id);
    let mut found = chosen.folder.as_ref().map_or_else(
        || vec![library.with_file_name(&name)],
        |folder| {
            folder.targets().iter().map(|target| folder.root.join("lib").join(target).join(&name)).collect()
        },
    );
    found.retain(|file| {
        let built_for = read_bytes(file, MOST_BYTES).ok().and_then(|bytes| Platform::of_library(&bytes));
        built_for.is_some_and(|built_for| !built_for.excludes(platform))
    });
    if found.is_empty() {
        found.extend(chosen.libraries.sandboxed.clone());
    }
    if found.is_empty() {
        let why = if platform == Platform::SANDBOX {
            format!(
                "mod `{id}` has only native code, which no browser runs; \
                 build it with `embercast mod build --target wasm`"
            )
        } else {
            format!(
                "mod `{id}` has no library for {platform}; build one with `embercast mod build --target`, \
                 such as `--target wasm` for every platform"
            )
        };
        return Err(Problem::in_file(chosen.folder.as_ref().map_or(library, |folder| &folder.root), why));
    }
    Ok(found)
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// A project's id is plain already. A lone room's is its file's name, which may be anything.
pub(crate) fn plain_id(project: &Project) -> String {
    let plain = |c: char| if c.is_ascii_alphanumeric() || c == '_' { c } else { '-' };
    project.id.chars().map(plain).take(64).collect()
}
