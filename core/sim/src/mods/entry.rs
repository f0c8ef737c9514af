//! Reads and checks what a mod's library exports, before any of its functions is called.

use std::sync::Arc;

use gameplay_api::abi::{EC_ABI_VERSION, EcMod, EcRegistry};

use super::{Guest, raw};

/// What a library says of itself.
#[derive(Clone, Debug)]
pub struct ModEntry {
    /// Its id.
    pub id: String,
    /// Its version.
    pub version: String,
    /// The mods that it needs, with spaces between.
    pub needs: String,
    /// How it tells all that it declares.
    pub declare: Option<Declare>,
}

/// The `declare` of an entry that has been read.
#[derive(Clone, Debug)]
pub struct Declare(pub(super) Declarer);

#[derive(Clone, Debug)]
pub(super) enum Declarer {
    Native(unsafe extern "C" fn(*const EcRegistry)),
    Guest(Arc<dyn Guest>),
}

/// A mod was built for this ABI, which is not the engine's.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("it was built for mod ABI {0}, and this engine has ABI {EC_ABI_VERSION}; {advice}", advice = self.advice())]
pub struct WrongAbi(u32);

impl WrongAbi {
    fn advice(self) -> &'static str {
        if self.0 < EC_ABI_VERSION { "build it again" } else { "it needs a newer Embercast" }
    }
}

/// Whether a mod that was built for this ABI can be loaded.
pub fn check_abi(abi: u32) -> Result<(), WrongAbi> {
    if abi == EC_ABI_VERSION { Ok(()) } else { Err(WrongAbi(abi)) }
}

/// Why a library's entry can't be read.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum EntryError {
    /// It is for another ABI.
    #[error(transparent)]
    Abi(#[from] WrongAbi),
    /// Its size is impossible.
    #[error("its manifest claims a size of {0} bytes")]
    Size(u32),
    /// One of its strings is.
    #[error("a string in its manifest is null, too long or not UTF-8")]
    Text,
}

impl ModEntry {
    /// Reads a library's `ec_mod_entry`.
    ///
    /// # Safety
    ///
    /// `entry` must point to a manifest of any ABI version, whose code keeps the ABI's rules and is never unloaded.
    pub unsafe fn read(entry: *const EcMod) -> Result<Self, EntryError> {
        // SAFETY: every version's manifest starts with its size and its version.
        let [size, abi] = unsafe { raw::read(entry.cast::<[u32; 2]>()) }.unwrap_or_default();
        check_abi(abi)?;
        // SAFETY: the manifest has `size` bytes, and zeros are a valid `EcMod`.
        let entry = unsafe { raw::read_sized(entry, size.into()) }.ok_or(EntryError::Size(size))?;
        // SAFETY: a manifest's strings are constants.
        let text = |text| unsafe { raw::text(text) }.map(str::to_owned).ok_or(EntryError::Text);
        Ok(Self {
            id: text(entry.id)?,
            version: text(entry.version)?,
            needs: text(entry.needs)?,
            declare: entry.declare.map(Declarer::Native).map(Declare),
        })
    }

    /// The same entry, for a mod whose `declare` and callbacks are a guest's.
    pub fn run_by(self, guest: Arc<dyn Guest>) -> Self {
        Self { declare: Some(Declare(Declarer::Guest(guest))), ..self }
    }
}
