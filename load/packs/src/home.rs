//! The user's own folders: the installed mods, and the files that remember choices about them.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use directories::ProjectDirs;
use embercast_files::{Folder, Scratch, write_file};
use embercast_loader::{Identity, Need};
use embercast_transaction::InterruptGuard;
use embercast_world::reader::not_toml;
use embercast_world::{Problem, Problems, Source, limits, unknown};
use toml_edit::DocumentMut;

use crate::{ModFolder, archive, cannot_be};

/// Where a user's mods are installed, and where trust and each game's Mods menu are kept.
#[derive(Clone, Debug)]
pub struct Home {
    /// For mods, and for settings. A user with no home folder has no mods, and can still play.
    folders: Option<(PathBuf, PathBuf)>,
}

/// What adding a pack did.
#[derive(Debug)]
pub struct Added {
    /// The mod, where it now is.
    pub folder: ModFolder,
    /// The version that it replaced.
    pub replaced: Option<String>,
    /// What it needs that is neither a stock mod nor installed, in a version that will do.
    pub lacking: Vec<Need>,
}

/// No installed mod has the id that was asked for. The message suggests the nearest.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct NotInstalled(String);

fn usual() -> Option<ProjectDirs> {
    ProjectDirs::from("", "", "embercast")
}

impl Home {
    /// The platform's usual folders.
    pub fn of_user() -> Self {
        Self { folders: Self::data_path("mods").zip(usual().map(|usual| usual.config_dir().to_owned())) }
    }

    /// Where the platform keeps the user's data of this name, such as `saves`.
    pub fn data_path(name: &str) -> Option<PathBuf> {
        Some(usual()?.data_dir().join(name))
    }

    /// Where the platform keeps the user's settings file of this name.
    pub fn settings_path(name: &str) -> Option<PathBuf> {
        Some(usual()?.config_dir().join(name))
    }

    /// These folders, which need not exist yet.
    pub fn at(mods: PathBuf, settings: PathBuf) -> Self {
        Self { folders: Some((mods, settings)) }
    }

    fn folders(&self) -> Result<&(PathBuf, PathBuf), Problem> {
        self.folders.as_ref().ok_or_else(|| Problem::in_file("~", "there is no home folder to keep mods in"))
    }

    /// The ids of the installed mods, in order.
    pub fn ids(&self) -> Vec<String> {
        let Some((mods, _)) = &self.folders else { return Vec::new() };
        let names = Folder::Disk(mods.clone()).list("").into_iter().filter(|name| mods.join(name).is_dir());
        names
            .filter_map(|name| Some(name.to_str()?.to_owned()))
            .filter(|id| Identity::check_id(id).is_ok())
            .collect()
    }

    /// The installed mod with this id. The outer error says that there is none.
    pub fn installed(&self, id: &str) -> Result<Result<ModFolder, Problems>, NotInstalled> {
        let root = self.root_of(id)?;
        Ok(ModFolder::open(&root).and_then(|folder| match &folder.identity.id {
            own if own == id => Ok(folder),
            own => {
                Err(Problem::in_file(root, format!("the mod in this folder is `{own}`; name the folder so"))
                    .into())
            }
        }))
    }

    fn root_of(&self, id: &str) -> Result<PathBuf, NotInstalled> {
        let ids = self.ids();
        match &self.folders {
            Some((mods, _)) if ids.iter().any(|known| known == id) => Ok(mods.join(id)),
            _ => Err(NotInstalled(unknown("installed mod", id, ids.iter().map(String::as_str)))),
        }
    }

    /// Installs a pack, in place of any other version of its mod. A failure changes nothing.
    pub fn add(&self, pack: &Path) -> Result<Added, Problems> {
        let (mods, _) = self.folders()?;
        let staging = staging_in(mods)?;
        let (new, old) = (staging.path().join("new"), staging.path().join("old"));
        let unpacked = archive::unpack(pack, &new)?;
        let (id, stock) = (&unpacked.identity.id, embercast_loader::stock());
        if stock.iter().any(|stock| stock.id == *id) {
            return Err(
                Problem::in_file(pack, format!("the id `{id}` is already taken, by a stock mod")).into()
            );
        }
        unpacked.library().map_err(|problem| Problem::in_file(pack, problem.message()))?;

        let _lock = lock(mods)?;
        let _uninterrupted = InterruptGuard::hold();
        let root = mods.join(id);
        let replaced = ModFolder::open(&root).ok().map(|earlier| earlier.identity.version);
        let was_there = root.is_dir();
        if was_there {
            fs::rename(&root, &old).map_err(cannot_be("replaced", &root))?;
        }
        if let Err(error) = fs::rename(&new, &root) {
            if was_there && fs::rename(&old, &root).is_err() {
                let why = format!("{error}; the earlier version is gone too, so add a pack of it again");
                return Err(cannot_be("written", &root)(why).into());
            }
            return Err(cannot_be("written", &root)(error).into());
        }
        let version_of = |id: &str| match stock.iter().find(|stock| stock.id == id) {
            Some(stock) => Some(stock.version.clone()),
            None => Some(self.installed(id).ok()?.ok()?.identity.version),
        };
        let mut lacking = unpacked.identity.needs.clone();
        lacking.retain(|need| !version_of(&need.id).is_some_and(|version| need.accepts(&version)));
        Ok(Added { folder: ModFolder::open(&root)?, replaced, lacking })
    }

    /// Uninstalls a mod, even a damaged one, and gives the ids of those that still need it.
    pub fn remove(&self, id: &str) -> Result<Vec<String>, Problems> {
        let (mods, _) = self.folders()?;
        let root = self.root_of(id).map_err(|why| Problem::in_file(mods, why.to_string()))?;
        let (staging, _lock) = (staging_in(mods)?, lock(mods)?);
        self.turn_off_everywhere(id)?;
        // It goes in one step, and its files are deleted afterwards.
        fs::rename(&root, staging.path().join("old")).map_err(cannot_be("removed", &root))?;
        Ok(self
            .ids()
            .into_iter()
            .filter(|other| self.needs_of(other).iter().any(|need| need == id))
            .collect())
    }

    /// The ids of what an installed mod needs.
    pub(crate) fn needs_of(&self, id: &str) -> Vec<String> {
        let folder = self.installed(id).ok().and_then(Result::ok);
        folder.into_iter().flat_map(|folder| folder.identity.needs).map(|need| need.id).collect()
    }

    /// One of the files of settings; empty if it isn't there.
    pub(crate) fn settings(&self, name: &str) -> Result<Arc<Source>, Problem> {
        match self.folders.as_ref().map(|(_, settings)| settings.join(name)) {
            Some(file) if file.exists() => embercast_files::read_source(&file, limits::TEXT_BYTES),
            file => Ok(Source::new(file.unwrap_or_default(), "")),
        }
    }

    /// Changes a file of settings, which no other process does meanwhile. `change` gets it as it was, too.
    pub(crate) fn edit_settings(
        &self,
        name: &str,
        change: impl FnOnce(&Arc<Source>, &mut DocumentMut) -> Result<(), Problems>,
    ) -> Result<(), Problems> {
        let _lock = lock(&self.folders()?.1)?;
        let source = self.settings(name)?;
        let mut document: DocumentMut = source
            .text()
            .parse()
            .map_err(|error: toml_edit::TomlError| not_toml(&source, error.span(), error.message()))?;
        change(&source, &mut document)?;
        Ok(write_file(source.path(), document.to_string().as_bytes(), b"")?)
    }
}

/// The table called `key` in any letter case, which is added if there is none.
pub(crate) fn table_in<'a>(document: &'a mut DocumentMut, key: &str) -> &'a mut toml_edit::Item {
    let written =
        document.iter().map(|(written, _)| written).find(|written| written.eq_ignore_ascii_case(key));
    let written = written.unwrap_or(key).to_owned();
    document.entry(&written).or_insert_with(toml_edit::table)
}

/// A hidden folder, deleted when it is dropped, from which a mod can be moved into `mods` in one step.
fn staging_in(mods: &Path) -> Result<Scratch, Problem> {
    fs::create_dir_all(mods).and_then(|()| Scratch::inside(mods)).map_err(cannot_be("written", mods))
}

/// Makes `folder`, and keeps other processes that ask for it waiting until the result is dropped.
fn lock(folder: &Path) -> Result<File, Problem> {
    let file = fs::create_dir_all(folder).and_then(|()| File::create(folder.join(".mods.lock")));
    file.and_then(|file| file.lock().map(|()| file)).map_err(cannot_be("written", folder))
}
