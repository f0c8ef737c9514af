//! How the runtime is set up, so that a mod does the same, and is stopped at the same place, on every machine.

use wasmi::{CompilationMode, Config, Engine, Module, StoreLimits, StoreLimitsBuilder};

use crate::MEMORY_LIMIT;

/// How every file of WebAssembly starts.
const MAGIC: &[u8] = b"\0asm";
/// How deep a mod's own functions may call one another, and the bytes that their variables may take.
const CALL_DEPTH: usize = 10_000;
const STACK_BYTES: usize = 8 << 20;
/// The most functions that a mod may have pointers to.
const TABLE_LIMIT: usize = 1 << 16;

/// Checks a module and translates all of it, so that no call is charged for that. An error is in the runtime's words.
pub(crate) fn compile(file: &[u8]) -> Result<Module, String> {
    if cfg!(target_endian = "big") {
        return Err("this machine stores numbers in the other order".into());
    }
    if !file.starts_with(MAGIC) {
        return Err("it is a file of another kind".into());
    }
    let mut config = Config::default();
    config
        .consume_fuel(true)
        .compilation_mode(CompilationMode::Eager)
        .ignore_custom_sections(true)
        .wasm_multi_memory(false)
        .set_max_recursion_depth(CALL_DEPTH)
        .set_max_stack_height(STACK_BYTES);
    Module::new(&Engine::new(&config), file).map_err(|error| error.to_string())
}

/// Going past a limit is a trap, so that the fault names the limit and not what the mod then did without its memory.
pub(crate) fn limits() -> StoreLimits {
    StoreLimitsBuilder::new()
        .memory_size(MEMORY_LIMIT)
        .table_elements(TABLE_LIMIT)
        .tables(1)
        .trap_on_grow_failure(true)
        .build()
}
