//! The user's own folders: the installed mods, and the files that remember choices about them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use embercast_disk::{self as disk, FolderLock, places};
use embercast_files::{Folder, write_file};
use embercast_loader::Identity;
use embercast_world::reader::not_toml;
use embercast_world::{Problem, Problems, Source, limits, unknown};
use toml_edit::DocumentMut;

use crate::{ModFolder, cannot_be};

/// Where a user's mods are installed, and where trust and each game's Mods menu are kept.
#[derive(Clone, Debug)]
pub struct Home {
    /// For mods, and for settings. A user with no home folder has no mods, and can still play.
    folders: Option<(PathBuf, PathBuf)>,
}

/// No installed mod has the id that was asked for. The message suggests the nearest.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct NotInstalled(String);

impl Home {
    /// The platform's usual folders.
    pub fn of_user() -> Self {
        Self { folders: places::data("mods").zip(places::settings()) }
    }

    /// These folders, which need not exist yet.
    pub fn at(mods: PathBuf, settings: PathBuf) -> Self {
        Self { folders: Some((mods, settings)) }
    }

    fn folders(&self) -> Result<&(PathBuf, PathBuf), Problem> {
        self.folders.as_ref().ok_or_else(|| Problem::in_file("~", "there is no home folder to keep mods in"))
    }

    /// The folder that mods are installed in. It need not exist yet.
    pub fn mods_folder(&self) -> Result<&Path, Problem> {
        Ok(&self.folders()?.0)
    }

    /// Keeps other processes from changing the installed mods, until the result is dropped.
    pub fn lock_mods(&self) -> Result<FolderLock, Problem> {
        lock(self.mods_folder()?)
    }

    /// The ids of the installed mods, in order.
    pub fn ids(&self) -> Vec<String> {
        let Some((mods, _)) = &self.folders else { return Vec::new() };
        let names =
            Folder::Disk(mods.clone()).list("").into_iter().filter(|name| disk::is_folder(&mods.join(name)));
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

    /// The folder of the installed mod with this id, even a damaged one.
    pub fn root_of(&self, id: &str) -> Result<PathBuf, NotInstalled> {
        let ids = self.ids();
        match &self.folders {
            Some((mods, _)) if ids.iter().any(|known| known == id) => Ok(mods.join(id)),
            _ => Err(NotInstalled(unknown("installed mod", id, ids.iter().map(String::as_str)))),
        }
    }

    /// The ids of what an installed mod needs.
    pub fn needs_of(&self, id: &str) -> Vec<String> {
        let folder = self.installed(id).ok().and_then(Result::ok);
        folder.into_iter().flat_map(|folder| folder.identity.needs).map(|need| need.id).collect()
    }

    /// One of the files of settings; empty if it isn't there.
    pub(crate) fn settings(&self, name: &str) -> Result<Arc<Source>, Problem> {
        match self.folders.as_ref().map(|(_, settings)| settings.join(name)) {
            Some(file) if disk::exists(&file) => embercast_files::read_source(&file, limits::TEXT_BYTES),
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

/// Makes `folder`, and keeps other processes that ask for it waiting until the result is dropped.
fn lock(folder: &Path) -> Result<FolderLock, Problem> {
    FolderLock::take(folder, ".mods.lock").map_err(cannot_be("written", folder))
}
