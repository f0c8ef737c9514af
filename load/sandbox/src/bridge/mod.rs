//! Serves a sandboxed mod's requests, by the host's own functions, and charges them as work.

mod generated;
mod pages;

use std::cell::Cell;
use std::ffi::c_void;
use std::{mem, ptr, slice};

use gameplay_api::abi::{EC_OK, EcBody, EcCall, EcRegistry, EcStatus, EcStr};
use generated::TABLE_COUNT;
pub(crate) use generated::{CALL_SIZE, RESULT_IN_CALL, TABLES, lower_call};
pub(crate) use pages::Pages;
use wasmi::{Caller, StoreLimits, Val, ValType};

use crate::Trap;
use crate::memory::{Lift, Memory, write};

/// The places in [`TABLES`] of those that a mod is handed.
pub(crate) const HOST: usize = 0;
pub(crate) const REGISTRY: usize = 1;

/// The work that a request counts as; a search of paths, for each cell; and each byte that a request passes.
const WORK_OF_A_STEP: u64 = 200;
const WORK_OF_A_BYTE: u64 = 4;

thread_local! {
    /// The work that is left to the sandboxed calls in progress, while the host is running.
    pub(crate) static WORK_LEFT: Cell<u64> = const { Cell::new(0) };
}

/// One of the ABI's tables of functions, as a mod has it.
pub(crate) struct Table {
    /// The name that a mod asks for it by.
    extension: Option<&'static str>,
    pub(crate) size: usize,
    pub(crate) functions: &'static [Function],
}

/// A member of a table. Its result is an `i32`.
pub(crate) struct Function {
    pub(crate) offset: usize,
    pub(crate) parameters: &'static [ValType],
    serve: fn(&mut Request) -> Result<u32, Trap>,
}

/// The addresses of what an `EcCall` points to.
pub(crate) struct CallPlaces {
    pub(crate) host: u32,
    pub(crate) body: u32,
    pub(crate) input: u32,
    pub(crate) arguments: u32,
}

/// What the mod has been called for.
#[derive(Clone, Copy)]
pub(crate) enum Errand {
    None,
    /// Its `declare` only sets it up: another instance has told the host.
    Rehearsal,
    Declare(*const EcRegistry),
    Call(*mut EcCall),
}

/// What the host keeps of one instance.
pub(crate) struct Link {
    pub(crate) limits: StoreLimits,
    /// From when the instance has been made.
    pub(crate) memory: Option<wasmi::Memory>,
    pub(crate) errand: Errand,
    /// The addresses, in the mod's memory, of each table, and of the call and its body.
    pub(crate) tables: [u32; TABLE_COUNT],
    pub(crate) call: u32,
    pub(crate) body: u32,
    /// For a call's arguments, and the strings that it is given.
    pub(crate) spare: Pages,
    /// The host's own tables of the extensions that the mod has asked for.
    extensions: [*const c_void; TABLE_COUNT],
}

// SAFETY: the errand's pointers are only followed during the call that set them, and the extensions are constants.
unsafe impl Send for Link {}

impl Link {
    pub(crate) fn new(limits: StoreLimits) -> Self {
        Self {
            limits,
            memory: None,
            errand: Errand::None,
            tables: [0; TABLE_COUNT],
            call: 0,
            body: 0,
            spare: Pages::default(),
            extensions: [ptr::null(); TABLE_COUNT],
        }
    }
}

/// One call of a host's function by the mod.
struct Request<'a> {
    memory: Memory<'a>,
    link: &'a mut Link,
    arguments: &'a [Val],
    /// A string for the mod, and the address of the `EcStr` that is to lead to it.
    text: Option<(u32, Vec<u8>)>,
}

impl Request<'_> {
    #[inline]
    fn word(&self, index: usize) -> u64 {
        match self.arguments[index] {
            Val::I32(word) => word.cast_unsigned().into(),
            Val::I64(word) => word.cast_unsigned(),
            _ => 0,
        }
    }

    /// The host's own table, and the call or the registry to pass first; unless the mod has passed another.
    fn table(&self, place: usize) -> Option<(*const c_void, *mut c_void)> {
        let given = self.word(0) as u32;
        let (table, context): (*const c_void, *mut c_void) = match self.link.errand {
            Errand::Declare(registry) if place == REGISTRY && given == self.link.tables[REGISTRY] => {
                (registry.cast(), registry.cast_mut().cast())
            }
            Errand::Call(call) if given == self.link.call => {
                // SAFETY: the errand's call is live.
                let host = unsafe { (*call).host };
                (if place == HOST { host.cast() } else { self.link.extensions[place] }, call.cast())
            }
            _ => return None,
        };
        (!table.is_null()).then_some((table, context))
    }

    /// Keeps the host's table of an extension, and gives the address of the mod's; or 0.
    ///
    /// # Safety
    ///
    /// `table` must be the host's answer for `name`.
    unsafe fn extension(&mut self, name: EcStr, table: *const c_void) -> u32 {
        if table.is_null() {
            return 0;
        }
        // SAFETY: the host has just read it.
        let name = unsafe { slice::from_raw_parts(name.bytes, name.length as usize) };
        let place = TABLES.iter().position(|known| known.extension.is_some_and(|it| it.as_bytes() == name));
        place.map_or(0, |place| {
            self.link.extensions[place] = table;
            self.link.tables[place]
        })
    }

    /// Takes the string that the host has put at `text`, for the parameter with this index.
    ///
    /// # Safety
    ///
    /// `status` must be the answer of the function that was passed `text`.
    unsafe fn give_text(&mut self, index: usize, status: EcStatus, text: *mut EcStr) -> Result<(), Trap> {
        if status == EC_OK {
            let address = self.word(index) as u32;
            self.memory.items::<u8>(address, EcStr::SIZE as u64)?;
            // SAFETY: the host has just written it, and its strings are never null.
            let bytes = unsafe { slice::from_raw_parts((*text).bytes, (*text).length as usize) };
            self.memory.reached += bytes.len() as u64;
            self.text = Some((address, bytes.to_vec()));
        }
        Ok(())
    }
}

/// A pointer to one of the mod's functions, as the host takes it: the [`Guest`](embercast_sim::Guest)'s number for that.
///
/// # Safety
///
/// `F` must be an optional pointer to a function, and that must never be called.
unsafe fn numbered<F>(index: u32) -> F {
    const { assert!(size_of::<F>() == size_of::<*const ()>()) };
    // SAFETY: such a pointer may have any address, and 0 is none.
    unsafe { mem::transmute_copy(&ptr::without_provenance::<()>(index as usize)) }
}

/// Answers one request.
pub(crate) fn serve(mut caller: Caller<Link>, function: &Function, arguments: &[Val]) -> Result<u32, Trap> {
    let memory = caller.data().memory.ok_or(Trap::WildCall)?;
    WORK_LEFT.set(caller.get_fuel()?);
    let steps_before = embercast_sim::steps_of_call();
    let (bytes, link) = memory.data_and_store_mut(&mut caller);
    let mut request = Request { memory: Memory::new(bytes), link, arguments, text: None };
    let answer = match request.link.errand {
        Errand::Rehearsal => EC_OK,
        Errand::Call(call) => {
            // The host may look at what the mod has made of its body so far.
            let body = request.memory.items::<EcBody>(request.link.body, 1)?;
            request.memory.reached = 0;
            // SAFETY: the call is live, and the mod's copy has been checked.
            unsafe { *(*call).body = body.read_unaligned() };
            (function.serve)(&mut request)?
        }
        Errand::Declare(_) | Errand::None => (function.serve)(&mut request)?,
    };
    let steps = embercast_sim::steps_of_call().saturating_sub(steps_before).max(1) as u64;
    let work = steps * WORK_OF_A_STEP + request.memory.reached * WORK_OF_A_BYTE;
    let text = request.text.take();
    drop(request);
    caller.set_fuel(WORK_LEFT.get().checked_sub(work).ok_or(Trap::Work)?)?;
    if let Some((address, text)) = text {
        let mut spare = caller.data().spare;
        let place = spare.take(&mut caller, memory, text.len())?;
        caller.data_mut().spare = spare;
        let bytes = memory.data_mut(&mut caller);
        bytes[place as usize..][..text.len()].copy_from_slice(&text);
        write(bytes, address as usize, [u64::from(place), text.len() as u64]);
    }
    Ok(answer)
}
