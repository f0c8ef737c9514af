//! One running copy of a mod: its memory, with the host's tables in it, and the calls into it.

use std::slice;

use embercast_sim::ModEntry;
use gameplay_api::abi::{EcAnswer, EcBody, EcCall, EcInput, EcMod, EcRegistry, EcValue};
use wasmi::{ExternType, Func, FuncType, Module, Nullable, Ref, Store, TypedFunc, Val, ValType};

use crate::bridge::{
    self, CALL_SIZE, CallPlaces, Errand, HOST, Link, Pages, REGISTRY, RESULT_IN_CALL, TABLES, WORK_LEFT,
};
use crate::memory::{Memory, read, write};
use crate::{MEMORY_LIMIT, OpenError, Trap, WORK_LIMIT, runtime};

const MEMORY: &str = "memory";
const FUNCTIONS: &str = "__indirect_function_table";
const ENTRY: &str = "ec_mod_entry";

/// What lies at address 0, where WebAssembly itself allows any access. A pointer that is read from there is wild, and a
/// write is noticed when the call ends.
const NULL_GUARD: [u8; 128] = [0xfe; 128];

pub(crate) struct Instance {
    store: Store<Link>,
    memory: wasmi::Memory,
    functions: wasmi::Table,
    /// The addresses of its manifest, and of the call's input.
    entry: u32,
    input: u32,
    /// Those that have been called, by their places in `functions`.
    callbacks: Vec<Option<TypedFunc<u32, u32>>>,
}

impl Instance {
    /// Starts a mod, short of its `declare`.
    pub(crate) fn new(module: &Module) -> Result<Box<Self>, Trap> {
        let mut store = Store::new(module.engine(), Link::new(runtime::limits()));
        store.limiter(|link| &mut link.limits);
        store.set_fuel(WORK_LIMIT)?;
        if let Some(ExternType::Memory(memory)) = module.get_export(MEMORY)
            && memory.minimum() > (MEMORY_LIMIT >> 16) as u64
        {
            return Err(Trap::Memory);
        }
        let imports = refusing_imports(&mut store, module)?;
        let instance = wasmi::Instance::new(&mut store, module, &imports)?;
        let entry = instance.get_global(&store, ENTRY).and_then(|entry| entry.get(&store).i32());
        let entry = entry.ok_or(Trap::Export(ENTRY))?.cast_unsigned();
        let memory = instance.get_memory(&store, MEMORY).ok_or(Trap::Export(MEMORY))?;
        let functions = instance.get_table(&store, FUNCTIONS).ok_or(Trap::Export(FUNCTIONS))?;
        if let Ok(constructors) = instance.get_typed_func::<(), ()>(&store, "__wasm_call_ctors") {
            constructors.call(&mut store, ())?;
        }
        // Some C libraries give all the memory that there is to their first allocation, so that comes before the host's.
        if let Ok(malloc) = instance.get_typed_func::<u32, u32>(&store, "malloc") {
            malloc.call(&mut store, 1)?;
        }
        let mut started = Box::new(Self { store, memory, functions, entry, input: 0, callbacks: Vec::new() });
        started.furnish()?;
        Ok(started)
    }

    /// Starts a mod that another instance has declared.
    #[cold]
    pub(crate) fn rehearsed(module: &Module) -> Result<Box<Self>, Trap> {
        // No call is charged for this, or its work would depend on what has run before it.
        let left = WORK_LEFT.replace(WORK_LIMIT);
        let rehearsed = Self::new(module).and_then(|mut instance| {
            instance.run_declare(Errand::Rehearsal)?;
            Ok(instance)
        });
        WORK_LEFT.set(left);
        rehearsed
    }

    /// Puts the host's tables into its memory and their functions into its table, and makes room for a call.
    fn furnish(&mut self) -> Result<(), Trap> {
        let mut pages = Pages::default();
        for (place, table) in TABLES.iter().enumerate() {
            let address = pages.take(&mut self.store, self.memory, table.size)?;
            self.store.data_mut().tables[place] = address;
            write(self.memory.data_mut(&mut self.store), address as usize, table.size as u64);
            for function in table.functions {
                let ty = FuncType::new(function.parameters.iter().copied(), [ValType::I32]);
                let served = Func::new(&mut self.store, ty, move |caller, arguments, results| {
                    let answer = bridge::serve(caller, function, arguments).map_err(wasmi::Error::host)?;
                    results[0] = Val::I32(answer.cast_signed());
                    Ok(())
                });
                let index = self.functions.grow(&mut self.store, 1, Ref::Func(Nullable::Val(served)));
                let index = index.map_err(|_| Trap::FixedTable)? as u32;
                write(self.memory.data_mut(&mut self.store), address as usize + function.offset, index);
            }
        }
        let call = pages.take(&mut self.store, self.memory, CALL_SIZE)?;
        let body = pages.take(&mut self.store, self.memory, size_of::<EcBody>())?;
        self.input = pages.take(&mut self.store, self.memory, size_of::<EcInput>())?;
        pages.seal();
        let (bytes, link) = self.memory.data_and_store_mut(&mut self.store);
        write(bytes, 0, NULL_GUARD);
        link.memory = Some(self.memory);
        link.call = call;
        link.body = body;
        link.spare = pages;
        Ok(())
    }

    pub(crate) fn manifest(&mut self) -> Result<ModEntry, OpenError> {
        let mut memory = Memory::new(self.memory.data_mut(&mut self.store));
        let [size, abi] = memory.value::<[u32; 2]>(self.entry)?;
        embercast_sim::check_abi(abi).map_err(embercast_sim::EntryError::from)?;
        let entry: EcMod = memory.value(self.entry)?;
        if entry.size == 0 {
            return Err(embercast_sim::EntryError::Size(size).into());
        }
        // SAFETY: its strings have been checked, and whoever gets the entry has the sandbox run its `declare`.
        Ok(unsafe { ModEntry::read(&raw const entry) }?)
    }

    /// # Safety
    ///
    /// The registry must be live.
    pub(crate) unsafe fn declare(&mut self, registry: *const EcRegistry) -> Result<(), Trap> {
        self.run_declare(Errand::Declare(registry))
    }

    fn run_declare(&mut self, errand: Errand) -> Result<(), Trap> {
        let entry: EcMod = Memory::new(self.memory.data_mut(&mut self.store)).value(self.entry)?;
        let Some(declare) = entry.declare else { return Ok(()) };
        let declare: TypedFunc<u32, ()> = self.function(declare as usize as u32)?;
        let registry = self.store.data().tables[REGISTRY];
        self.run(errand, declare, registry)
    }

    /// Runs a callback on copies of the call, and takes back what it may write.
    ///
    /// # Safety
    ///
    /// The call must be live.
    #[inline]
    pub(crate) unsafe fn call(&mut self, callback: u32, call: *mut EcCall) -> Result<EcAnswer, Trap> {
        let callback = match self.callbacks.get(callback as usize) {
            Some(Some(known)) => *known,
            _ => self.learn_callback(callback)?,
        };
        // SAFETY: the caller vouches for the call, and so for all that it points to.
        let (given, body, input, arguments) = unsafe {
            let given = &*call;
            (
                given,
                *given.body,
                *given.input,
                slice::from_raw_parts(given.arguments, given.argument_count as usize),
            )
        };
        let mut spare = self.store.data().spare;
        spare.clear();
        let first_argument = spare.take(&mut self.store, self.memory, size_of_val(arguments))?;
        let (bytes, link) = self.memory.data_and_store_mut(&mut self.store);
        link.spare = spare;
        let address = link.call;
        let places = CallPlaces {
            host: link.tables[HOST],
            body: link.body,
            input: self.input,
            arguments: first_argument,
        };
        for (index, argument) in arguments.iter().enumerate() {
            write(bytes, first_argument as usize + index * size_of::<EcValue>(), *argument);
        }
        write(bytes, places.body as usize, body);
        write(bytes, places.input as usize, input);
        bridge::lower_call(given, &places, &mut bytes[address as usize..][..CALL_SIZE]);

        let answer = self.run(Errand::Call(call), callback, address)?;
        let bytes = self.memory.data(&self.store);
        // SAFETY: as above.
        unsafe {
            *(*call).body = read(bytes, places.body as usize);
            (*call).result = read(bytes, address as usize + RESULT_IN_CALL);
        }
        Ok(answer)
    }

    #[inline]
    fn run<R: wasmi::WasmResults>(
        &mut self,
        errand: Errand,
        function: TypedFunc<u32, R>,
        argument: u32,
    ) -> Result<R, Trap> {
        self.store.data_mut().errand = errand;
        self.store.set_fuel(WORK_LEFT.get())?;
        let result = function.call(&mut self.store, argument);
        WORK_LEFT.set(self.store.get_fuel()?);
        self.store.data_mut().errand = Errand::None;
        let result = result?;
        if self.memory.data(&self.store).first_chunk() == Some(&NULL_GUARD) {
            Ok(result)
        } else {
            Err(Trap::NullWrite)
        }
    }

    #[cold]
    fn learn_callback(&mut self, index: u32) -> Result<TypedFunc<u32, u32>, Trap> {
        let callback = self.function(index)?;
        self.callbacks.resize(self.callbacks.len().max(index as usize + 1), None);
        Ok(*self.callbacks[index as usize].insert(callback))
    }

    /// What one of the mod's pointers to a function leads to.
    fn function<R: wasmi::WasmResults>(&self, index: u32) -> Result<TypedFunc<u32, R>, Trap> {
        match self.functions.get(&self.store, index.into()) {
            Some(Ref::Func(Nullable::Val(function))) => {
                function.typed(&self.store).map_err(|_| Trap::WildCall)
            }
            _ => Err(Trap::WildCall),
        }
    }
}

/// A C library links in functions that need the system, whether or not the mod comes to call them. Each is a trap.
fn refusing_imports(store: &mut Store<Link>, module: &Module) -> Result<Vec<wasmi::Extern>, Trap> {
    let mut imports = Vec::new();
    for import in module.imports() {
        let name = import.name().escape_debug().to_string();
        let ExternType::Func(ty) = import.ty() else { return Err(Trap::ImportsData(name)) };
        let refuse = move |_: wasmi::Caller<Link>, _: &[Val], _: &mut [Val]| {
            Err(wasmi::Error::host(Trap::Import(name.clone())))
        };
        imports.push(Func::new(&mut *store, ty.clone(), refuse).into());
    }
    Ok(imports)
}
