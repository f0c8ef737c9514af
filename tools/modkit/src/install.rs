//! Installs packs among a user's mods, and takes them out again.

use std::fs;
use std::path::Path;

use embercast_disk::Scratch;
use embercast_loader::Need;
use embercast_packs::{Home, ModFolder, cannot_be};
use embercast_transaction::InterruptGuard;
use embercast_world::{Problem, Problems};

use crate::archive;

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

/// Installs a pack, in place of any other version of its mod. A failure changes nothing.
pub fn install(home: &Home, pack: &Path) -> Result<Added, Problems> {
    install_if(home, pack, |_| true)
}

/// The same, but a mod that has only native code for this machine is installed only if `is_agreed` to.
pub fn install_if(
    home: &Home,
    pack: &Path,
    is_agreed: impl FnOnce(&ModFolder) -> bool,
) -> Result<Added, Problems> {
    let mods = home.mods_folder()?;
    let staging = staging_in(mods)?;
    let new = staging.path().join("new");
    let old = staging.path().join("old");
    let unpacked = archive::unpack(pack, &new)?;
    let id = &unpacked.identity.id;
    let stock = embercast_loader::stock();
    if stock.iter().any(|stock| stock.id == *id) {
        return Err(Problem::in_file(pack, format!("the id `{id}` is already taken, by a stock mod")).into());
    }
    let libraries = unpacked.libraries().map_err(|problem| Problem::in_file(pack, problem.message()))?;
    if libraries.native.is_some() && libraries.sandboxed.is_none() && !is_agreed(&unpacked) {
        return Err(Problem::in_file(pack, "it was not installed").into());
    }

    let _lock = home.lock_mods()?;
    let _uninterrupted = InterruptGuard::hold();
    let root = mods.join(id);
    let replaced = ModFolder::open(&root).ok().map(|earlier| earlier.identity.version);
    let was_there = root.is_dir();
    if was_there {
        embercast_disk::rename(&root, &old).map_err(cannot_be("replaced", &root))?;
    }
    if let Err(error) = embercast_disk::rename(&new, &root) {
        if was_there && embercast_disk::rename(&old, &root).is_err() {
            let why = format!("{error}; the earlier version is gone too, so add a pack of it again");
            return Err(cannot_be("written", &root)(why).into());
        }
        return Err(cannot_be("written", &root)(error).into());
    }
    let on_request = embercast_loader::stock_on_request();
    let version_of = |id: &str| match stock.iter().chain(&on_request).find(|stock| stock.id == id) {
        Some(stock) => Some(stock.version.clone()),
        None => Some(home.installed(id).ok()?.ok()?.identity.version),
    };
    let mut lacking = unpacked.identity.needs.clone();
    lacking.retain(|need| !version_of(&need.id).is_some_and(|version| need.accepts(&version)));
    Ok(Added { folder: ModFolder::open(&root)?, replaced, lacking })
}

/// Uninstalls a mod, even a damaged one, and gives the ids of those that still need it.
pub fn uninstall(home: &Home, id: &str) -> Result<Vec<String>, Problems> {
    let mods = home.mods_folder()?;
    let root = home.root_of(id).map_err(|why| Problem::in_file(mods, why.to_string()))?;
    let staging = staging_in(mods)?;
    let _lock = home.lock_mods()?;
    home.turn_off_everywhere(id)?;
    // It goes in one step, and its files are deleted afterwards.
    embercast_disk::rename(&root, &staging.path().join("old")).map_err(cannot_be("removed", &root))?;
    Ok(home.ids().into_iter().filter(|other| home.needs_of(other).iter().any(|need| need == id)).collect())
}

/// A hidden folder, deleted when it is dropped, from which a mod can be moved into `mods` in one step.
fn staging_in(mods: &Path) -> Result<Scratch, Problem> {
    fs::create_dir_all(mods).and_then(|()| Scratch::inside(mods)).map_err(cannot_be("written", mods))
}
