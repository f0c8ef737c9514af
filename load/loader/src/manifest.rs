//! Puts together what a mod's folder and its library say of it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use embercast_sim::{Declare, ModEntry, while_loading};
use embercast_world::Source;
use gameplay_api::abi::EcMod;

use crate::ModSource;
use crate::error::{Cause, ModError};
use crate::identity::{Identity, Need};
use crate::library::{self, Opening};
use crate::platform::is_sandboxed;

/// A checked manifest.
pub(crate) struct Manifest {
    pub(crate) identity: Identity,
    pub(crate) path: Option<PathBuf>,
    pub(crate) declare: Option<Declare>,
    /// Those in its folder.
    pub(crate) scripts: Vec<Arc<Source>>,
    pub(crate) screens: Vec<Arc<Source>>,
}

impl Manifest {
    pub(crate) fn of(source: ModSource) -> Result<Self, ModError> {
        let ModSource { path, is_library, identity, scripts, screens } = source;
        let Some(mut identity) = identity else {
            return Ok(Self { scripts, screens, ..Self::open(&path, Opening::Copied)? });
        };
        let mut declare = None;
        if is_library {
            let library = Self::open(&path, Opening::Copied)?;
            if library.identity.id != identity.id {
                let own = library.identity.id.clone();
                let given = identity.id;
                return Err(library.error(Cause::OtherId { own, given }));
            }
            identity.needs.extend(library.identity.needs);
            declare = library.declare;
        }
        Ok(Self { identity, path: Some(path), declare, scripts, screens })
    }

    pub(crate) fn open(path: &Path, opening: Opening) -> Result<Self, ModError> {
        if is_sandboxed(path) {
            let entry = library::sandboxed(path).map_err(|reason| ModError::new(Some(path), reason))?;
            return Self::checked(entry, Some(path));
        }
        while_loading(&format!("the mod {}, while it was opened", path.display()), || {
            let entry = library::entry(path, opening).map_err(|reason| ModError::new(Some(path), reason))?;
            // SAFETY: the ABI has that symbol be a manifest, and its library stays loaded.
            unsafe { Self::read(entry, Some(path)) }
        })
    }

    /// # Safety
    ///
    /// `entry` must point to a manifest of any ABI version, whose code is never unloaded.
    pub(crate) unsafe fn read(entry: *const EcMod, path: Option<&Path>) -> Result<Self, ModError> {
        // SAFETY: the caller vouches for it.
        let entry = unsafe { ModEntry::read(entry) }.map_err(|error| ModError::new(path, error))?;
        Self::checked(entry, path)
    }

    fn checked(entry: ModEntry, path: Option<&Path>) -> Result<Self, ModError> {
        let needs = Identity::check_id(&entry.id)
            .and_then(|()| entry.needs.split_whitespace().map(Need::parse).collect());
        let needs = needs.map_err(|error| ModError::new(path, error))?;
        Ok(Self {
            identity: Identity { id: entry.id, version: entry.version, needs },
            path: path.map(Path::to_owned),
            declare: entry.declare,
            scripts: Vec::new(),
            screens: Vec::new(),
        })
    }

    pub(crate) fn error(&self, cause: Cause) -> ModError {
        ModError::new(self.path.as_deref(), cause)
    }
}
