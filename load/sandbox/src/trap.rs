//! Why a sandboxed mod was stopped.

use wasmi::TrapCode;
use wasmi::errors::HostError;

use crate::{MEMORY_LIMIT, NESTING_LIMIT, WORK_LIMIT};

/// Why a sandboxed mod was stopped.
#[derive(Clone, Debug, thiserror::Error)]
#[allow(missing_docs)]
pub enum Trap {
    #[error("it did more than the limit of {} million units of work in one call; does it loop for ever?", WORK_LIMIT / 1_000_000)]
    Work,
    #[error("it wants more than the limit of {} MiB of memory, or too large a table of functions", MEMORY_LIMIT >> 20)]
    Memory,
    #[error("it followed a wild pointer, or ran out of stack")]
    WildAccess,
    #[error("it wrote through a null pointer, or ran out of stack")]
    NullWrite,
    #[error("it gave the host a wild pointer, {0:#x}")]
    WildPointer(u32),
    #[error("a pointer that is called leads to no function, or to one of another type")]
    WildCall,
    #[error("its functions call one another too deeply; does one call itself for ever?")]
    Depth,
    #[error("more than {NESTING_LIMIT} sandboxed callbacks are within one another")]
    Nesting,
    #[error("it trapped: it panicked, aborted, or did what its language leaves undefined")]
    Unreachable,
    #[error("it called `{0}`, but a sandboxed mod has no files, network, clock or terminal")]
    Import(String),
    #[error("it does not export `{0}`; build it with `embercast mod build --target wasm`")]
    Export(&'static str),
    #[error("it imports `{0}`, but a sandboxed mod is given nothing")]
    ImportsData(String),
    #[error("its table of functions can't grow; build it with `embercast mod build --target wasm`")]
    FixedTable,
    /// With the runtime's words.
    #[error("it trapped: {0}")]
    Other(String),
}

impl HostError for Trap {}

impl From<wasmi::Error> for Trap {
    #[cold]
    fn from(error: wasmi::Error) -> Self {
        if let Some(own) = error.downcast_ref::<Self>() {
            return own.clone();
        }
        match error.as_trap_code() {
            Some(TrapCode::OutOfFuel) => Self::Work,
            Some(TrapCode::GrowthOperationLimited) => Self::Memory,
            Some(TrapCode::MemoryOutOfBounds) => Self::WildAccess,
            Some(TrapCode::TableOutOfBounds | TrapCode::IndirectCallToNull | TrapCode::BadSignature) => {
                Self::WildCall
            }
            Some(TrapCode::StackOverflow) => Self::Depth,
            Some(TrapCode::UnreachableCodeReached) => Self::Unreachable,
            _ => Self::Other(error.to_string()),
        }
    }
}
