//! Reads and checks a mod's manifest, before any of its functions is called.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use embercast_world::Source;
use gameplay_api::abi::{EcMod, EcRegistry};

use super::library::{self, Opening};
use super::{Identity, ModError, ModSource, Need, raw, running};

/// A checked manifest.
pub(super) struct Manifest {
    pub(super) identity: Identity,
    pub(super) path: Option<PathBuf>,
    pub(super) declare: Option<unsafe extern "C" fn(*const EcRegistry)>,
    /// Those in its folder.
    pub(super) scripts: Vec<Arc<Source>>,
}

impl Manifest {
    pub(super) fn of(source: ModSource) -> Result<Self, ModError> {
        let ModSource { path, native, identity, scripts } = source;
        let Some(mut identity) = identity else {
            return Ok(Self { scripts, ..Self::open(&path, Opening::Copied)? });
        };
        let mut declare = None;
        if native {
            let library = Self::open(&path, Opening::Copied)?;
            if library.identity.id != identity.id {
                let (own, given) = (&library.identity.id, &identity.id);
                return Err(library.error(format!("its id is `{own}`, but its mod.toml says `{given}`")));
            }
            identity.needs.extend(library.identity.needs);
            declare = library.declare;
        }
        Ok(Self { identity, path: Some(path), declare, scripts })
    }

    pub(super) fn open(path: &Path, opening: Opening) -> Result<Self, ModError> {
        running::while_loading(&format!("the mod {}, while it was opened", path.display()), || {
            let entry = library::entry(path, opening).map_err(|reason| ModError::new(Some(path), reason))?;
            // SAFETY: the ABI has that symbol be a manifest, and its library stays loaded.
            unsafe { Self::read(entry, Some(path)) }
        })
    }

    /// # Safety
    ///
    /// `entry` must point to a manifest of any ABI version, whose code is never unloaded.
    pub(super) unsafe fn read(entry: *const EcMod, path: Option<&Path>) -> Result<Self, ModError> {
        let error = |reason: String| ModError::new(path, reason);
        // SAFETY: every version's manifest starts with its size and its version.
        let [size, abi] = unsafe { raw::read(entry.cast::<[u32; 2]>()) }.unwrap_or_default();
        Identity::check_abi(abi).map_err(error)?;
        // SAFETY: the manifest has `size` bytes, and zeros are a valid `EcMod`.
        let entry = unsafe { raw::read_sized(entry, size.into()) }
            .ok_or_else(|| error(format!("its manifest claims a size of {size} bytes")))?;
        // SAFETY: a manifest's strings are constants.
        let [Some(id), Some(version), Some(needs)] =
            [entry.id, entry.version, entry.needs].map(|text| unsafe { raw::text(text) })
        else {
            return Err(error("a string in its manifest is null, too long or not UTF-8".into()));
        };
        Identity::check_id(id).map_err(error)?;
        let needs = needs.split_whitespace().map(Need::parse).collect::<Result<_, _>>().map_err(error)?;
        Ok(Self {
            identity: Identity { id: id.into(), version: version.into(), needs },
            path: path.map(Path::to_owned),
            declare: entry.declare,
            scripts: Vec::new(),
        })
    }

    pub(super) fn error(&self, reason: String) -> ModError {
        ModError::new(self.path.as_deref(), reason)
    }
}
