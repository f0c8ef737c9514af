//! The mod host. This file finds mods, checks their manifests and puts them in order.
#![allow(unsafe_code)]

mod call;
mod raw;
mod registry;
mod table;

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) use call::Invocation;
use embercast_script::{Catalog, ModScripts};
use gameplay_api::abi::{EC_ABI_VERSION, EcCallback, EcMod, EcRegistry};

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
    /// Its library; none if it is built in.
    pub path: Option<PathBuf>,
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

/// A checked manifest.
struct Manifest {
    info: ModInfo,
    needs: Vec<String>,
    declare: Option<unsafe extern "C" fn(*const EcRegistry)>,
}

impl Mods {
    /// Loads the stock mods, each from its library in the folder `stock` or else built in, and then `others`.
    ///
    /// Opening a library runs its code, and it is never unloaded.
    pub fn load(stock: Option<&Path>, others: &[PathBuf]) -> Result<Arc<Self>, ModError> {
        Self::declare_in_order(Self::open(stock, others)?)
    }

    /// The built-in stock mods, and then others that are linked into this program.
    ///
    /// # Safety
    ///
    /// Each manifest must keep the ABI's rules, as one from `gameplay_api::entry!` does.
    pub unsafe fn linked(entries: &[&'static EcMod]) -> Result<Arc<Self>, ModError> {
        let mut manifests = Self::open(None, &[])?;
        for entry in entries {
            // SAFETY: the caller vouches for it.
            manifests.push(unsafe { Manifest::read(*entry, None) }?);
        }
        Self::declare_in_order(manifests)
    }

    fn open(stock: Option<&Path>, others: &[PathBuf]) -> Result<Vec<Manifest>, ModError> {
        let mut manifests = Vec::new();
        for entry in embercast_stock::entries() {
            // SAFETY: a stock manifest is a constant.
            let built_in = unsafe { Manifest::read(entry, None) }?;
            let library =
                stock.map(|folder| folder.join(format!("{DLL_PREFIX}{}{DLL_SUFFIX}", built_in.info.id)));
            manifests.push(
                library.filter(|path| path.exists()).map_or(Ok(built_in), |path| Manifest::open(&path))?,
            );
        }
        for path in others {
            manifests.push(Manifest::open(path)?);
        }
        Ok(manifests)
    }

    /// Declares each mod as soon as all that it needs has been.
    fn declare_in_order(mut waiting: Vec<Manifest>) -> Result<Arc<Self>, ModError> {
        let mut mods = Self::default();
        while !waiting.is_empty() {
            let ready =
                waiting.iter().position(|next| next.needs.iter().all(|id| mods.place_of(id).is_some()));
            let Some(ready) = ready else { return Err(mods.why_stuck(&waiting)) };
            let Manifest { info, needs, declare } = waiting.remove(ready);
            if let Some(earlier) = mods.place_of(&info.id) {
                let earlier = origin(mods.loaded[earlier].path.as_deref());
                return Err(info.error(format!("the id `{}` is already taken, by {earlier}", info.id)));
            }
            let needed = needs.iter().filter_map(|id| mods.place_of(id));
            let mut sees: Vec<usize> =
                needed.flat_map(|index| mods.catalog.mods[index].sees.clone()).collect();
            sees.push(mods.loaded.len());
            sees.sort_unstable();
            sees.dedup();
            mods.catalog.mods.push(ModScripts { id: info.id.clone(), sees, scripts: Vec::new() });
            if let Some(declare) = declare {
                registry::collect(&mut mods, declare).map_err(|reason| info.error(reason))?;
            }
            mods.loaded.push(info);
        }
        Ok(Arc::new(mods))
    }

    fn why_stuck(&self, waiting: &[Manifest]) -> ModError {
        let absent =
            |id: &&String| self.place_of(id).is_none() && waiting.iter().all(|other| other.info.id != **id);
        match waiting.iter().find_map(|needy| Some((&needy.info, needy.needs.iter().find(absent)?))) {
            Some((needy, id)) => needy.error(format!("mod `{}` needs `{id}`, which is not loaded", needy.id)),
            None => {
                let ids: Vec<&str> = waiting.iter().map(|stuck| stuck.info.id.as_str()).collect();
                waiting[0].info.error(format!("these mods need one another in a circle: {}", ids.join(", ")))
            }
        }
    }

    fn place_of(&self, id: &str) -> Option<usize> {
        self.loaded.iter().position(|info| info.id == id)
    }

    /// The mods, in the order of loading.
    pub fn list(&self) -> &[ModInfo] {
        &self.loaded
    }
}

fn origin(path: Option<&Path>) -> String {
    path.map_or("a built-in mod".into(), |path| path.display().to_string())
}

impl ModInfo {
    fn error(&self, reason: String) -> ModError {
        ModError { origin: origin(self.path.as_deref()), reason }
    }
}

impl Manifest {
    fn open(path: &Path) -> Result<Self, ModError> {
        let error = |reason: String| ModError { origin: origin(Some(path)), reason };
        // A bare file name would be searched for among the system's libraries.
        let whole = path.canonicalize().map_err(|cause| error(format!("it can't be read: {cause}")))?;
        let library = open_library(&whole).map_err(|cause| {
            let detail = std::error::Error::source(&cause).map_or(cause.to_string(), ToString::to_string);
            error(format!("it is not a library that this machine can load: {detail}"))
        })?;
        let library: &'static libloading::Library = Box::leak(Box::new(library));
        // SAFETY: the symbol's address is only taken here.
        let entry = unsafe { library.get::<*const EcMod>(b"ec_mod_entry") }
            .map_err(|_| error("it is not a mod: it does not export `ec_mod_entry`".into()))?;
        // SAFETY: the ABI has that symbol be a manifest, and its library stays loaded.
        unsafe { Self::read(*entry, Some(path)) }
    }

    /// # Safety
    ///
    /// `entry` must point to a manifest of any ABI version, whose code is never unloaded.
    unsafe fn read(entry: *const EcMod, path: Option<&Path>) -> Result<Self, ModError> {
        let error = |reason: String| ModError { origin: origin(path), reason };
        // SAFETY: every version's manifest starts with its size and its version.
        let [size, abi] = unsafe { raw::read(entry.cast::<[u32; 2]>()) }.unwrap_or_default();
        if abi != EC_ABI_VERSION {
            return Err(error(format!(
                "it was built for mod ABI {abi}, and this engine has ABI {EC_ABI_VERSION}"
            )));
        }
        // SAFETY: the manifest has `size` bytes, and zeros are a valid `EcMod`.
        let entry = unsafe { raw::read_sized(entry, size.into()) }
            .ok_or_else(|| error(format!("its manifest claims a size of {size} bytes")))?;
        // SAFETY: a manifest's strings are constants.
        let [Some(id), Some(version), Some(needs)] =
            [entry.id, entry.version, entry.needs].map(|text| unsafe { raw::text(text) })
        else {
            return Err(error("a string in its manifest is null, too long or not UTF-8".into()));
        };
        let allowed = |byte: u8| byte.is_ascii_lowercase() || byte.is_ascii_digit() || b"_-".contains(&byte);
        if !(1..=64).contains(&id.len()) || !id.bytes().all(allowed) {
            return Err(error(format!("its id, `{id}`, must be 1 to 64 of a-z, 0-9, `_` and `-`")));
        }
        Ok(Self {
            info: ModInfo { id: id.into(), version: version.into(), path: path.map(Path::to_owned) },
            needs: needs.split_whitespace().map(String::from).collect(),
            declare: entry.declare,
        })
    }
}

/// Opens a library with every symbol bound now, so that a missing one can't end the game later.
fn open_library(path: &Path) -> Result<libloading::Library, libloading::Error> {
    #[cfg(unix)]
    {
        use libloading::os::unix::{Library, RTLD_LOCAL, RTLD_NOW};
        // SAFETY: this runs the library's own start-up code, which whoever named the library has chosen to trust.
        unsafe { Library::open(Some(path), RTLD_NOW | RTLD_LOCAL) }.map(Into::into)
    }
    #[cfg(not(unix))]
    // SAFETY: as above.
    unsafe {
        libloading::Library::new(path)
    }
}
