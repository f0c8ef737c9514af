//! A mod's functions, as the host keeps them: native ones, or those of a guest.

use std::fmt::Debug;

use gameplay_api::abi::{EcAnswer, EcCall, EcRegistry};

/// A mod whose code the host can't call itself, such as one in a sandbox. It speaks the same ABI.
///
/// Where a declaration of its has a callback, it puts a number from 1 up in place of the address.
pub trait Guest: Debug + Send + Sync {
    /// Runs its `declare`.
    ///
    /// # Safety
    ///
    /// `registry` must be live.
    unsafe fn declare(&self, registry: *const EcRegistry);

    /// Runs the callback with this number.
    ///
    /// # Safety
    ///
    /// `call` must be live.
    unsafe fn call(&self, callback: u32, call: *mut EcCall) -> EcAnswer;
}

/// One of a mod's callbacks.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Code {
    Native(unsafe extern "C" fn(*mut EcCall) -> EcAnswer),
    /// A place among the mods' guests, and that one's number for it.
    Guest {
        guest: u32,
        number: u32,
    },
}

/// None where a mod has nothing to do.
pub(crate) type Callback = Option<Code>;
