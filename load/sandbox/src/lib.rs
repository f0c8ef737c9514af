//! Runs a mod that was built as WebAssembly, so that it reaches nothing but the ABI.
//!
//! The module imports nothing from the engine. The host's tables are written into its memory, and the host's functions
//! into its table of functions, so the code that calls them is the code of a native mod. Each such function checks the
//! mod's pointers, and calls the very function that a native mod would.
#![allow(unsafe_code)]

mod bridge;
mod instance;
mod memory;
mod runtime;
mod trap;

use std::cell::Cell;
use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use embercast_sim::{EntryError, Guest, ModEntry};
use gameplay_api::abi::{EC_NONE, EcAnswer, EcCall, EcRegistry, EcStr};
use instance::Instance;
pub use trap::Trap;
use wasmi::Module;

/// The most memory that a mod may have, in bytes, with its stack and its constants.
pub const MEMORY_LIMIT: usize = 64 << 20;
/// The most work that one call may do, with all the calls that it sets off. An instruction is about one unit.
pub const WORK_LIMIT: u64 = 100_000_000;
/// The largest file, in bytes.
pub const FILE_LIMIT: usize = 32 << 20;
/// How many of a mod's calls may be in progress at once, each within the last.
const NESTING_LIMIT: u32 = 8;

/// Why a file can't be run as a mod.
#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    /// It is too large.
    #[error("it is larger than the limit of {} MiB", FILE_LIMIT >> 20)]
    TooLarge,
    /// With the runtime's words.
    #[error("it is not WebAssembly that this engine can run: {0}")]
    Invalid(String),
    /// It can't be started.
    #[error(transparent)]
    Trap(#[from] Trap),
    /// Its manifest is wrong.
    #[error(transparent)]
    Entry(#[from] EntryError),
}

/// Compiles a mod, and reads its manifest. None of its code can reach outside the sandbox.
pub fn open(file: &[u8]) -> Result<ModEntry, OpenError> {
    if file.len() > FILE_LIMIT {
        return Err(OpenError::TooLarge);
    }
    let module = runtime::compile(file).map_err(OpenError::Invalid)?;
    let mut first = Instance::new(&module)?;
    let entry = first.manifest()?;
    Ok(entry.run_by(Arc::new(Sandbox { module, idle: Mutex::new(vec![first]) })))
}

/// A compiled mod, and the instances of it that no call is using.
///
/// A mod keeps no state, so any instance will do for any call. A call within a call takes another, as does one on
/// another thread. One that has trapped is thrown away, since it may have stopped anywhere.
struct Sandbox {
    module: Module,
    #[expect(clippy::vec_box, reason = "an instance is large, and is taken and put back in every call")]
    idle: Mutex<Vec<Box<Instance>>>,
}

thread_local! {
    /// How many sandboxed calls are in progress on this thread.
    static DEPTH: Cell<u32> = const { Cell::new(0) };
}

impl Sandbox {
    #[expect(clippy::vec_box, reason = "it is the field's type")]
    fn idle(&self) -> MutexGuard<'_, Vec<Box<Instance>>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Lends `work` an instance. Within another sandboxed call, it has only the work that is left to that.
    #[inline]
    fn with_instance<T>(&self, work: impl FnOnce(&mut Instance) -> Result<T, Trap>) -> Result<T, Trap> {
        let depth = DEPTH.get();
        if depth == NESTING_LIMIT {
            return Err(Trap::Nesting);
        }
        let spare = self.idle().pop();
        let mut instance = spare.map_or_else(|| Instance::rehearsed(&self.module), Ok)?;
        if depth == 0 {
            bridge::WORK_LEFT.set(WORK_LIMIT);
        }
        DEPTH.set(depth + 1);
        let result = work(&mut instance);
        DEPTH.set(depth);
        if result.is_ok() {
            self.idle().push(instance);
        }
        result
    }
}

impl Guest for Sandbox {
    unsafe fn declare(&self, registry: *const EcRegistry) {
        // SAFETY: the caller vouches for the registry.
        unsafe {
            if let Err(trap) = self.with_instance(|instance| instance.declare(registry)) {
                ((*registry).refuse)(registry, EcStr::new(&trap.to_string()));
            }
        }
    }

    unsafe fn call(&self, callback: u32, call: *mut EcCall) -> EcAnswer {
        // SAFETY: the caller vouches for the call.
        unsafe {
            self.with_instance(|instance| instance.call(callback, call)).unwrap_or_else(|trap| {
                ((*(*call).host).fault)(call, EcStr::new(&trap.to_string()));
                EC_NONE
            })
        }
    }
}

impl fmt::Debug for Sandbox {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Sandbox").finish_non_exhaustive()
    }
}
