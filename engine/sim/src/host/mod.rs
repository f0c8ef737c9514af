//! The mod host. This file has the loaded mods, and the ways to load them.
#![allow(unsafe_code)]

mod call;
mod catalogue;
mod identity;
mod library;
mod manifest;
mod order;
mod platform;
mod raw;
mod registry;
mod running;
mod table;
mod trial;

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) use call::Invocation;
use embercast_script::{Catalog, Declared, ModScripts};
use embercast_world::{Problem, Source};
use gameplay_api::abi::{EcCallback, EcMod};
pub use identity::{Identity, Need};
use manifest::Manifest;
pub use platform::Platform;
pub use running::name_running_mod;
pub use trial::Trial;

/// Why a mod could not be loaded.
#[derive(Debug, thiserror::Error)]
#[error("{origin}: {reason}")]
pub struct ModError {
    origin: String,
    reason: String,
}

/// A loaded mod.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ModInfo {
    /// Its id.
    pub id: String,
    /// Its own version.
    pub version: String,
    /// Its library, or its folder if it has only scripts and art; none if it is built in.
    pub path: Option<PathBuf>,
}

/// A mod to load: a library, a folder, or a folder with a library.
#[derive(Clone, Debug)]
pub struct ModSource {
    /// The library, or else the folder.
    pub path: PathBuf,
    /// Whether `path` is a library.
    pub native: bool,
    /// What its folder says of it. The library must have this id, and may need more.
    pub identity: Option<Identity>,
    /// Its folder's scripts, which come after any that the library carries.
    pub scripts: Vec<Arc<Source>>,
}

/// The callbacks of a tile behaviour.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TileCallbacks {
    pub(crate) enter: EcCallback,
    pub(crate) stay: EcCallback,
    pub(crate) leave: EcCallback,
    pub(crate) used: EcCallback,
    pub(crate) shot: EcCallback,
    pub(crate) signal: EcCallback,
    pub(crate) tick: EcCallback,
}

/// The loaded mods, and all that they declare. Each list of callbacks is in the order of the catalog's.
#[derive(Debug, Default)]
pub struct Mods {
    loaded: Vec<ModInfo>,
    pub(crate) catalog: Catalog,
    /// Think, and react.
    pub(crate) controllers: Vec<[EcCallback; 2]>,
    pub(crate) behaviours: Vec<TileCallbacks>,
    pub(crate) functions: Vec<EcCallback>,
    /// Each with its mod.
    pub(crate) game_ticks: Vec<(usize, EcCallback)>,
}

impl Mods {
    /// Loads the stock mods, each from its library in the folder `stock` or else built in, and then `libraries`.
    pub fn load(stock: Option<&Path>, libraries: &[PathBuf]) -> Result<Arc<Self>, ModError> {
        Self::load_sources(stock, libraries.iter().cloned().map(ModSource::library))
    }

    /// The same, for mods of any sort. Each loads in its turn, or else straight after the last that it needs.
    ///
    /// Opening a library runs its code, and it is never unloaded. One that has changed since is opened anew.
    pub fn load_sources(
        stock: Option<&Path>,
        sources: impl IntoIterator<Item = ModSource>,
    ) -> Result<Arc<Self>, ModError> {
        let mut manifests = stock_manifests(stock)?;
        for source in sources {
            manifests.push(Manifest::of(source)?);
        }
        Self::declare(manifests)
    }

    /// The built-in stock mods, and then others that are linked into this program.
    ///
    /// # Safety
    ///
    /// Each manifest must keep the ABI's rules, as one from `gameplay_api::entry!` does.
    pub unsafe fn linked(entries: &[&'static EcMod]) -> Result<Arc<Self>, ModError> {
        let mut manifests = stock_manifests(None)?;
        for entry in entries {
            // SAFETY: the caller vouches for it.
            manifests.push(unsafe { Manifest::read(*entry, None) }?);
        }
        Self::declare(manifests)
    }

    /// What each stock mod says of itself. No library is opened.
    pub fn stock() -> Vec<Identity> {
        stock_manifests(None).into_iter().flatten().map(|manifest| manifest.identity).collect()
    }

    /// What a library says of itself. This opens it, which runs its code.
    pub fn identify(library: &Path) -> Result<Identity, ModError> {
        Ok(Manifest::of(ModSource::library(library.to_owned()))?.identity)
    }

    fn declare(manifests: Vec<Manifest>) -> Result<Arc<Self>, ModError> {
        let mut mods = Self::default();
        for Manifest { identity, path, declare, scripts } in order::arrange(manifests)? {
            let Identity { id, version, needs } = identity;
            let needed =
                mods.catalog.mods.iter().filter(|other| needs.iter().any(|need| need.id == other.id));
            let mut sees: Vec<usize> = needed.flat_map(|other| other.sees.clone()).collect();
            let place = mods.loaded.len();
            sees.push(place);
            sees.sort_unstable();
            sees.dedup();
            mods.catalog.mods.push(ModScripts { id: id.clone(), sees, scripts: Vec::new() });
            if let Some(declare) = declare {
                let what = format!("mod `{id}`, in its `declare`");
                running::while_loading(&what, || registry::collect(&mut mods, declare))
                    .map_err(|reason| ModError::new(path.as_deref(), reason))?;
            }
            let Catalog { mods: all, controllers, behaviours, functions, .. } = &mut mods.catalog;
            inherit_fields(controllers.iter_mut().collect(), all);
            inherit_fields(behaviours.iter_mut().collect(), all);
            inherit_fields(functions.iter_mut().map(|(declared, _)| declared).collect(), all);
            all[place].scripts.extend(scripts);
            mods.loaded.push(ModInfo { id, version, path });
        }
        Ok(Arc::new(mods))
    }

    /// The mods, in the order of loading.
    pub fn list(&self) -> &[ModInfo] {
        &self.loaded
    }
}

/// Gives each thing of the last of these mods the fields of all that it replaces, after its own, so that the scripts
/// which set those still hold.
fn inherit_fields(mut all: Vec<&mut Declared>, mods: &[ModScripts]) {
    let place = mods.len() - 1;
    let first_own = all.partition_point(|declared| declared.owner < place);
    let (earlier, own) = all.split_at_mut(first_own);
    for new in own {
        let namesakes: Vec<&Declared> =
            earlier.iter().map(|old| &**old).filter(|old| old.name == new.name).collect();
        // It also replaces whatever has replaced the one that it needs.
        let is_replaced = |old: &&&Declared| {
            let is_needed_by = |user: usize, root: &Declared| mods[user].sees.contains(&root.owner);
            namesakes.iter().any(|root| is_needed_by(place, root) && is_needed_by(old.owner, root))
        };
        for field in namesakes.iter().rev().filter(is_replaced).flat_map(|old| &old.fields) {
            if new.fields.iter().all(|own| own.name != field.name) {
                new.fields.push(field.clone());
            }
        }
    }
}

fn stock_manifests(folder: Option<&Path>) -> Result<Vec<Manifest>, ModError> {
    let manifest = |entry: &'static EcMod| {
        // SAFETY: a stock manifest is a constant.
        let built_in = unsafe { Manifest::read(entry, None) }?;
        let name = format!("{DLL_PREFIX}{}{DLL_SUFFIX}", built_in.identity.id);
        let library = folder.map(|folder| folder.join(name)).filter(|path| path.exists());
        library.map_or(Ok(built_in), |path| Manifest::open(&path, library::Opening::InPlace))
    };
    embercast_stock::entries().into_iter().map(manifest).collect()
}

impl ModSource {
    /// A library that has no folder.
    pub fn library(path: PathBuf) -> Self {
        Self { path, native: true, identity: None, scripts: Vec::new() }
    }
}

fn origin(path: Option<&Path>) -> String {
    path.map_or("a built-in mod".into(), |path| path.display().to_string())
}

impl ModError {
    fn new(path: Option<&Path>, reason: impl Into<String>) -> Self {
        Self { origin: origin(path), reason: reason.into() }
    }
}

impl From<ModError> for Problem {
    fn from(error: ModError) -> Self {
        Self::in_file(error.origin, error.reason)
    }
}
