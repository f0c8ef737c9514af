//! One mod of a game, and the mods that a project holds.

use std::env::consts::{DLL_EXTENSION, DLL_PREFIX};
use std::path::{Path, PathBuf};

use embercast_disk as disk;
use embercast_files::Folder;
use embercast_loader::{ModSource, Platform, is_sandboxed};
use embercast_world::{Problem, Problems};

use crate::folder::MANIFEST;
use crate::{Home, Libraries, ModFolder, check_inside};

/// The folder of a project that holds mods of its own.
const PROJECT_MODS: &str = "mods";
const LIBRARY_EXTENSIONS: [&str; 4] = ["so", "dylib", "dll", "wasm"];

/// Why a mod is in a game. Mods load in this order, after the stock ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NamedBy {
    /// It is installed, and `game.toml` names it.
    Settings,
    /// It is in the project's `mods` folder, so its library needs the user's trust.
    Project,
    /// It is installed, and the game's Mods menu has it on.
    Menu,
    /// `--mod` names it.
    Argument,
}

/// One mod of a game.
#[derive(Clone, Debug)]
pub struct Chosen {
    /// Its folder, unless it is a library alone.
    pub folder: Option<ModFolder>,
    /// The library that runs, unless it is only scripts and art.
    pub library: Option<PathBuf>,
    /// Those that it was chosen from.
    pub libraries: Libraries,
    /// Why it is there.
    pub named_by: NamedBy,
}

impl Chosen {
    fn new(home: &Home, folder: Option<ModFolder>, libraries: Libraries, named_by: NamedBy) -> Self {
        Self { folder, library: home.choose(libraries.clone()), libraries, named_by }
    }

    /// The mod that a folder or a library is. A library in a mod's `lib/TARGET` brings the rest of that mod.
    pub(crate) fn at(home: &Home, path: &Path, named_by: NamedBy) -> Result<Self, Problems> {
        if disk::is_folder(path) {
            return Self::in_folder(home, ModFolder::open(path)?, named_by);
        }
        let folder = ModFolder::around(path).map(|root| ModFolder::open(&root)).transpose()?;
        let only = |holds: bool| holds.then(|| path.to_owned());
        let libraries = Libraries { native: only(!is_sandboxed(path)), sandboxed: only(is_sandboxed(path)) };
        Ok(Self::new(home, folder, libraries, named_by))
    }

    pub(crate) fn in_folder(home: &Home, folder: ModFolder, named_by: NamedBy) -> Result<Self, Problems> {
        let libraries = folder.libraries()?;
        Ok(Self::new(home, Some(folder), libraries, named_by))
    }

    /// Its library, or else its folder.
    pub fn path(&self) -> &Path {
        self.library.as_deref().or(self.folder.as_ref().map(|folder| &*folder.root)).unwrap_or(Path::new(""))
    }

    /// Whether the two are one mod, in the same files.
    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        let whole = |path: &Path| disk::real_path(path).unwrap_or_else(|_| path.to_owned());
        let Libraries { native, sandboxed } = &self.libraries;
        let mut own = [Some(self.path()), native.as_deref(), sandboxed.as_deref()].into_iter().flatten();
        own.any(|path| whole(path) == whole(other.path()))
    }

    /// Its id, as far as that can be told without opening a library.
    pub(crate) fn id(&self) -> &str {
        self.folder.as_ref().map_or_else(|| named_after(self.path()), |folder| &folder.identity.id)
    }

    pub(crate) fn source(&self) -> Result<ModSource, Problems> {
        Ok(ModSource {
            path: self.path().to_owned(),
            is_library: self.library.is_some(),
            identity: self.folder.as_ref().map(|folder| folder.identity.clone()),
            scripts: self.folder.as_ref().map_or(Ok(Vec::new()), ModFolder::scripts)?,
            screens: self.folder.as_ref().map_or(Ok(Vec::new()), |folder| folder.files().read_screens())?,
        })
    }
}

/// `gust`, for `libgust.so`, `gust.dll` or `gust.wasm`.
fn named_after(library: &Path) -> &str {
    let stem = library.file_stem().and_then(|stem| stem.to_str()).unwrap_or_default();
    if is_sandboxed(library) || library.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("dll")) {
        return stem;
    }
    stem.strip_prefix(DLL_PREFIX).unwrap_or(stem)
}

/// The mods' folders and the libraries in a project's `mods`, in the order of their names.
pub(crate) fn in_project(home: &Home, root: &Path, problems: &mut Problems) -> Vec<Chosen> {
    let files = Folder::Disk(root.to_owned());
    let libraries = files.list_files(PROJECT_MODS, &LIBRARY_EXTENSIONS);
    let native = files.list_files(PROJECT_MODS, &[DLL_EXTENSION]);
    let examine = |inner: PathBuf| {
        let path = root.join(&inner);
        let is_folder = Folder::Disk(path.clone()).find(MANIFEST).is_some();
        let is_twin = |twin: &&PathBuf| named_after(twin) == named_after(&inner);
        let sandboxed = libraries.iter().filter(|library| is_sandboxed(library)).find(is_twin);
        // Of the builds of one mod, one stands for all.
        let stands_for_all = native.contains(&inner)
            || native.iter().find(is_twin).or(sandboxed).is_none_or(|first| *first == inner);
        if !is_folder && (!libraries.contains(&inner) || !stands_for_all) {
            return Ok(None);
        }
        check_inside(root, &path)?;
        let why = match () {
            () if is_folder => {
                return Chosen::in_folder(home, ModFolder::open(&path)?, NamedBy::Project).map(Some);
            }
            () if !disk::is_file(&path) => "this is not an ordinary file".to_owned(),
            () if !native.contains(&inner) && sandboxed.is_none() => {
                let wanted = Platform::here().library_name(named_after(&inner));
                format!("it is a library for another platform, and there is no {wanted} beside it")
            }
            () => {
                let sandboxed = sandboxed.map(|twin| root.join(twin));
                sandboxed.iter().try_for_each(|twin| check_inside(root, twin))?;
                let libraries = Libraries { native: native.contains(&inner).then_some(path), sandboxed };
                return Ok(Some(Chosen::new(home, None, libraries, NamedBy::Project)));
            }
        };
        Err(Problems::from(Problem::in_file(path, why)))
    };
    files.list(PROJECT_MODS).into_iter().map(examine).filter_map(|found| problems.keep(found)?).collect()
}
