//! Opens mods' libraries, puts the mods in the order of loading, and hands each to the simulation.
//!
//! It has the stock mods built in. Opening a native library runs its code, and it is never unloaded. One that is
//! WebAssembly runs in the sandbox.
#![allow(unsafe_code)]

mod error;
mod identity;
mod library;
mod manifest;
mod order;
mod platform;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use embercast_sim::{ModInfo, Mods};
use embercast_world::Source;
pub use error::ModError;
use gameplay_api::abi::EcMod;
pub use identity::{Identity, IdentityError, Need};
use library::Opening;
use manifest::Manifest;
pub use platform::{Platform, is_sandboxed};

/// A mod to load: a library, a folder, or a folder with a library.
#[derive(Clone, Debug)]
pub struct ModSource {
    /// The library, or else the folder.
    pub path: PathBuf,
    /// Whether `path` is a library.
    pub is_library: bool,
    /// What its folder says of it. The library must have this id, and may need more.
    pub identity: Option<Identity>,
    /// Its folder's scripts, which come after any that the library carries.
    pub scripts: Vec<Arc<Source>>,
    /// The same for its screens.
    pub screens: Vec<Arc<Source>>,
}

impl ModSource {
    /// A library that has no folder.
    pub fn library(path: PathBuf) -> Self {
        Self { path, is_library: true, identity: None, scripts: Vec::new(), screens: Vec::new() }
    }
}

/// Loads the usual stock mods, each from its native or else its sandboxed library in the folder `stock`, or else
/// built in, and then `libraries`.
pub fn load(stock: Option<&Path>, libraries: &[PathBuf]) -> Result<Arc<Mods>, ModError> {
    let is_usual = |id: &str| stock_on_request().iter().all(|other| other.id != id);
    load_sources(stock, is_usual, libraries.iter().cloned().map(ModSource::library))
}

/// The same, for the stock mods whose ids are `wanted` and other mods of any sort. Each loads in its turn, or else straight after the last that it needs.
///
/// A library that has changed since it was last opened is opened anew.
pub fn load_sources(
    stock: Option<&Path>,
    wanted: impl Fn(&str) -> bool,
    sources: impl IntoIterator<Item = ModSource>,
) -> Result<Arc<Mods>, ModError> {
    let mut manifests =
        stock_manifests(stock, [embercast_stock::entries(), embercast_stock::on_request()].concat())?;
    manifests.retain(|manifest| wanted(&manifest.identity.id));
    for source in sources {
        manifests.push(Manifest::of(source)?);
    }
    declare(manifests)
}

/// The built-in stock mods, and then others that are linked into this program.
///
/// # Safety
///
/// Each manifest must keep the ABI's rules, as one from `gameplay_api::entry!` does.
pub unsafe fn linked(entries: &[&'static EcMod]) -> Result<Arc<Mods>, ModError> {
    let mut manifests = stock_manifests(None, embercast_stock::entries())?;
    for entry in entries {
        // SAFETY: the caller vouches for it.
        manifests.push(unsafe { Manifest::read(*entry, None) }?);
    }
    declare(manifests)
}

/// What each stock mod says of itself that a game has unless it lists others. No library is opened.
pub fn stock() -> Vec<Identity> {
    identities(embercast_stock::entries())
}

/// The same for those that a game has only if it lists them.
pub fn stock_on_request() -> Vec<Identity> {
    identities(embercast_stock::on_request())
}

fn identities(entries: Vec<&'static EcMod>) -> Vec<Identity> {
    stock_manifests(None, entries).into_iter().flatten().map(|manifest| manifest.identity).collect()
}

/// What a library says of itself. This opens it, which runs its code.
pub fn identify(library: &Path) -> Result<Identity, ModError> {
    Ok(Manifest::of(ModSource::library(library.to_owned()))?.identity)
}

fn declare(manifests: Vec<Manifest>) -> Result<Arc<Mods>, ModError> {
    // A game with no stock mod must still be able to pause, save and quit.
    let spare = embercast_stock::SPARE_SCREENS
        .iter()
        .map(|(file, text)| Source::new(format!("base/screens/{file}"), *text));
    let mut mods = Mods::default().with_screens(spare.collect());
    for Manifest { identity, path, declare, scripts, screens } in order::arrange(manifests)? {
        let needs: Vec<&str> = identity.needs.iter().map(|need| need.id.as_str()).collect();
        let info = ModInfo { id: identity.id, version: identity.version, path: path.clone() };
        mods = mods
            .with(info, &needs, declare, scripts)
            .map_err(|refusal| ModError::new(path.as_deref(), refusal))?
            .with_screens(screens);
    }
    Ok(Arc::new(mods))
}

fn stock_manifests(folder: Option<&Path>, entries: Vec<&'static EcMod>) -> Result<Vec<Manifest>, ModError> {
    let manifest = |entry: &'static EcMod| {
        // SAFETY: a stock manifest is a constant.
        let built_in = unsafe { Manifest::read(entry, None) }?;
        let names = [Platform::here(), Platform::SANDBOX]
            .map(|platform| platform.library_name(&built_in.identity.id));
        let library = names
            .iter()
            .filter_map(|name| Some(folder?.join(name)))
            .find(|path| embercast_disk::exists(path));
        library.map_or(Ok(built_in), |path| Manifest::open(&path, Opening::InPlace))
    };
    entries.into_iter().map(manifest).collect()
}
