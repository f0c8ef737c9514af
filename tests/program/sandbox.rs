//! Mods as WebAssembly: building them, what stops them, and which of a mod's libraries runs.

mod faults;
mod stock;
mod trust;

use std::fs;

use crate::kit::{Machine, assert_has, said};

/// Writes the C mod `id` into a folder, with one game tick that has this body.
fn write_mod(machine: &Machine, folder: &str, body: &str) {
    let id = folder.rsplit('/').next().unwrap();
    if !machine.path(folder).exists() {
        machine.run(&format!("mod new {folder} --lang c"));
    }
    let source = format!(
        r#"#include <stdio.h>
        #include <stdlib.h>
        #include <string.h>
        #include "embercast.h"
        __attribute__((unused)) static void set(EcCall *call, int64_t value) {{
            const EcCommand set = {{.size = sizeof set, .verb = EC_SET_FLAG, .text = EC_STR("here"), .number = value * EC_ONE}};
            call->host->queue(call, &set);
        }}
        static EcAnswer run(EcCall *call) {{ (void)call; {body}; return EC_NONE; }}
        static void declare(const EcRegistry *registry) {{
            const EcGameTick tick = {{sizeof tick, {{EC_STR("pulse"), EC_STR(""), 0, 0}}, run}};
            registry->game_tick(registry, &tick);
        }}
        EC_EXPORT const EcMod ec_mod_entry = {{sizeof(EcMod), 1, EC_STR("{id}"), EC_STR("0.1.0"), EC_STR("base"), declare}};"#
    );
    machine.write(&format!("{folder}/src/mod.c"), source);
}

/// The same, built for the sandbox.
pub(crate) fn sandboxed_mod(machine: &Machine, folder: &str, body: &str) {
    write_mod(machine, folder, body);
    machine.run(&format!("mod build {folder} --target wasm"));
}

/// Has `gust` also declare its callback as the function `twice`, of one number.
fn add_function(machine: &Machine) {
    machine.edit(
        "gust/src/mod.c",
        "registry->game_tick(registry, &tick);",
        r#"registry->game_tick(registry, &tick);
        const uint32_t number = EC_TYPE_NUMBER;
        registry->function(registry, &(EcFunction){sizeof(EcFunction), {EC_STR("twice"), EC_STR(""), 0, 0}, &number, 1, number, run});"#,
    );
}

#[test]
fn both_templates_build_unchanged_and_a_save_and_a_recording_move_between_their_builds() {
    for language in ["c", "rust"] {
        let machine = Machine::new();
        machine.run(&format!("mod new gust --lang {language}"));
        let sandboxed = machine.run("mod build gust --target wasm");
        assert_eq!(sandboxed.trim(), "gust/lib/wasm32/gust.wasm");
        machine.run("test gust/try.toml --mod ./gust");
        let native = machine.run("mod build gust");
        assert_has(&machine.run("mod check ./gust"), "ok    sandboxed: controller `hover`");

        let play = |library: &str, flags: &str, moves| {
            machine.sim(&format!("gust/try.toml --mod {} {flags}", library.trim()), moves)["hash"].clone()
        };
        let whole = play(&native, "--record run.input", "30 forward\n20 wait");
        machine.run(&format!("sim gust/try.toml --mod {} --replay run.input", sandboxed.trim()));
        for (first, second) in [(&native, &sandboxed), (&sandboxed, &native)] {
            play(first, "--save half.save", "30 forward");
            assert_eq!(play(second, "--load half.save", "20 wait"), whole, "{language}");
        }
    }
}

#[test]
fn a_mod_for_the_first_header_gets_every_answer_that_it_gets_as_native_code() {
    let machine = Machine::new();
    machine.plain_mod("veteran", "needs = ['base']");
    machine.write("veteran/src/veteran.c", include_str!("abi1/veteran.c"));
    machine.write("veteran/include/embercast.h", include_str!("abi1/embercast.h"));
    machine.write("veteran.toml", include_str!("abi1/veteran.toml"));
    let hashes = ["--target wasm", ""].map(|target| {
        let library = machine.run(&format!("mod build veteran {target}"));
        machine.run(&format!("test veteran.toml --mod {}", library.trim()));
        machine.sim(&format!("veteran.toml --mod {}", library.trim()), "40 forward salute")["hash"].clone()
    });
    assert_eq!(hashes[0], hashes[1]);
}

#[test]
fn c_and_cpp_have_their_standard_libraries_and_constructors() {
    let machine = Machine::new();
    write_mod(
        &machine,
        "gust",
        r#"char *text = malloc(200000);
        memset(text, 0, 200000);
        snprintf(text, 9, "%d", 4000 + (int)call->skill);
        int sum(void);
        set(call, atoi(text) + sum());
        free(text)"#,
    );
    machine.write(
        "gust/src/sum.cpp",
        "#include <vector>\nstatic std::vector<int> parts{100, 200};\nextern \"C\" int sum() { return parts[0] + parts[1]; }",
    );
    machine.run("mod build gust --target wasm");
    assert_eq!(machine.sim("room.toml --mod ./gust", "3 wait")["flags"]["here"], 4302);
}

#[test]
fn a_function_runs_within_the_call_whose_spawn_needs_it() {
    let machine = Machine::new();
    write_mod(
        &machine,
        "gust",
        r#"if (call->argument_count == 1) { call->result = call->arguments[0]; call->result.word *= 2; return EC_NONE; }
        const EcRules *rules = call->host->extension(call, (EcStr)EC_STR("embercast.rules"));
        EcSpawn spawn = {.size = sizeof spawn, .at = {300 * EC_ONE, 96 * EC_ONE, 0}};
        EcEntity made;
        call->host->name(call, (EcStr)EC_STR("egg"), &spawn.kind);
        call->body->drift.x = EC_ONE;
        set(call, rules->spawn(call, &spawn, &made) == EC_OK && call->body->drift.x == EC_ONE)"#,
    );
    add_function(&machine);
    machine.write(
        "gust/scripts/egg.gob",
        "kind egg { var size = twice(21)  any -> any on tick (flag.size = size) }",
    );
    machine.run("mod build gust --target wasm");
    let flags = &machine.sim("room.toml --mod ./gust", "2 wait")["flags"];
    assert_eq!([&flags["here"], &flags["size"]], [1, 42]);
}

#[test]
fn a_missing_toolchain_is_named_with_the_command_that_installs_it() {
    let machine = Machine::new();
    write_mod(&machine, "gust", "");
    let done = machine.command("mod build gust --target wasm").env("PATH", "").output().unwrap();
    assert_has(&said(&done), "`clang` is not on the PATH; install clang and lld (");

    machine.run("mod new breeze --lang rust");
    machine.write("rustc", "#!/bin/sh\necho /no/such/folder\n");
    fs::set_permissions(machine.path("rustc"), std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
    let mut build = machine.command("mod build breeze --target wasm");
    let done = build.env("RUSTC", machine.path("rustc")).output().unwrap();
    assert_has(&said(&done), "rustup target add wasm32-unknown-unknown");
}
