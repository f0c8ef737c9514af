//! What stops a sandboxed mod, and how the game goes on.

use embercast_game::{Game, Save};
use embercast_sim::{Input, Rooms, State};

use super::{add_function, sandboxed_mod, write_mod};
use crate::kit::{Machine, assert_has};

#[test]
fn each_way_of_going_wrong_is_a_fault_that_names_the_mod_and_the_callback() {
    let machine = Machine::new();
    machine.write("w.input", "2 wait");
    for (body, cause) in [
        ("for (volatile int on = 1; on;) {}", "100 million units of work"),
        ("for (uint32_t drawn;;) call->host->random(call, &drawn)", "100 million units of work"),
        ("__builtin_trap()", "it trapped"),
        ("volatile int zero = 0; set(call, call->skill / zero)", "divide by zero"),
        ("*(volatile int *)0xfffffff0 = 1", "wild pointer"),
        ("int *volatile nowhere = 0; *nowhere = 0", "null pointer"),
        ("call->host->random(call, (uint32_t *)0xfffffffe)", "gave the host a wild pointer, 0xfffffffe"),
        ("call->host->fault(call, (EcStr){(const uint8_t *)0x7000000, 9})", "gave the host a wild pointer"),
        (
            "uint32_t room = 60000; call->host->nearby(call, call->body->at, 1, (EcEntity *)call, &room)",
            "wild pointer",
        ),
        ("EcCallback volatile other = (EcCallback)99999; other(call)", "leads to no function"),
        ("EcCallback volatile again = run; set(call, again(call))", "too deeply"),
        ("__builtin_wasm_memory_grow(0, 1024)", "64 MiB of memory"),
        ("puts(\"hello\")", "has no files, network, clock or terminal"),
    ] {
        sandboxed_mod(&machine, "gust", body);
        let said = machine.refusal("sim room.toml --mod ./gust --input w.input");
        assert_has(&said, "mod `gust` failed in `pulse` (game tick)");
        assert_has(&said, cause);
    }
}

#[test]
fn a_null_pointer_a_wild_length_and_another_call_get_the_answer_that_native_code_gets() {
    let machine = Machine::new();
    sandboxed_mod(
        &machine,
        "gust",
        r#"EcBody body;
        EcName name;
        uint32_t drawn;
        const EcHost *host = call->host;
        set(call, (host->random(call, 0) == EC_INVALID) + (host->random(call + 1, &drawn) == EC_INVALID)
            + (host->body(call, call->player, &body, UINT64_MAX) == EC_INVALID) + (host->queue(call, 0) == EC_INVALID)
            + (host->queue(call, &(EcCommand){.size = 1, .verb = EC_WIN}) == EC_INVALID)
            + (host->name(call, (EcStr){(const uint8_t *)"a", UINT64_MAX}, &name) == EC_INVALID)
            + (host->extension(call, (EcStr)EC_STR("embercast.none")) == 0))"#,
    );
    assert_eq!(machine.sim("room.toml --mod ./gust", "1 wait")["flags"]["here"], 7);
}

#[test]
fn after_a_fault_the_game_is_paused_can_be_saved_and_goes_on_with_the_mod_started_afresh() {
    let machine = Machine::new();
    let body = "static int calls; if (++calls == 3) for (volatile int on = 1; on;) {} set(call, calls)";
    sandboxed_mod(&machine, "gust", body);
    let mods = embercast_loader::load(None, &[machine.path("gust/lib/wasm32/gust.wasm")]).unwrap();
    let game = Game::open(Some(&machine.path("room.toml")), mods).unwrap();
    let mut sim = game.start(None).unwrap();
    (0..5).for_each(|_| game.tick(&mut sim, &Input::default()));
    assert_eq!(sim.state(), State::Paused);
    assert_has(&sim.fault().unwrap().to_string(), "units of work");

    Save::new(&game, &sim, &Default::default()).write(&machine.path("a.save")).unwrap();
    assert_eq!(machine.sim("room.toml --mod ./gust --load a.save", "1 wait")["flags"]["here"], 2);
    sim.set_paused(false);
    game.tick(&mut sim, &Input::default());
    assert_eq!(sim.flags().find(|(name, _)| *name == "here").map(|(_, calls)| calls.whole()), Some(1));
}

#[test]
fn a_panic_in_rust_is_told_with_its_words_and_its_line() {
    let machine = Machine::new();
    machine.run("mod new gust --lang rust");
    machine.edit("gust/src/lib.rs", "call.set(PHASE, phase);", "assert!(phase < 0, \"too dizzy\");");
    machine.run("mod build gust --target wasm");
    let said = machine.refusal("test gust/try.toml --mod ./gust");
    assert_has(&said, "mod `gust` failed in `hover` (think)");
    assert_has(&said, "too dizzy (at src/lib.rs:");
}

#[test]
fn a_file_that_is_no_module_or_never_finishes_starting_is_refused() {
    let machine = Machine::new();
    sandboxed_mod(&machine, "gust", "");
    let whole = std::fs::read(machine.path("gust/lib/wasm32/gust.wasm")).unwrap();
    let native = std::fs::read(machine.path(machine.probe("built", "gust", &[]))).unwrap();
    for (bytes, cause) in [
        (&whole[..whole.len() / 2], "it is not WebAssembly that this engine can run"),
        (&native[..], "it is a file of another kind"),
        (&whole[..8], "it does not export `ec_mod_entry`"),
    ] {
        machine.write("gust.wasm", bytes);
        assert_has(&machine.refusal("check room.toml --mod ./gust.wasm"), cause);
    }
    for (old, new, cause) in [
        (
            "registry->game_tick",
            "for (volatile int on = 1; on;) {} registry->game_tick",
            "failed to start: it did more",
        ),
        (
            "registry->game_tick",
            "static volatile char vast[100 << 20]; vast[5] = 1; registry->game_tick",
            "64 MiB",
        ),
        ("sizeof(EcMod), 1", "sizeof(EcMod), 2", "it needs a newer Embercast"),
    ] {
        write_mod(&machine, "gust", "");
        machine.edit("gust/src/mod.c", old, new);
        machine.run("mod build gust --target wasm");
        assert_has(&machine.refusal("check room.toml --mod ./gust"), cause);
    }
}

#[test]
fn a_mod_gets_no_fresh_work_by_setting_off_calls_that_trap() {
    let machine = Machine::new();
    write_mod(
        &machine,
        "gust",
        r#"if (call->argument_count == 1) for (volatile int on = 1; on;) {}
        const EcRules *rules = call->host->extension(call, (EcStr)EC_STR("embercast.rules"));
        EcSpawn spawn = {.size = sizeof spawn, .at = {300 * EC_ONE, 96 * EC_ONE, 0}};
        EcEntity made;
        call->host->name(call, (EcStr)EC_STR("egg"), &spawn.kind);
        for (;;) rules->spawn(call, &spawn, &made)"#,
    );
    add_function(&machine);
    machine.write("gust/scripts/egg.gob", "kind egg { var size = twice(21) }");
    machine.run("mod build gust --target wasm");
    machine.write("w.input", "2 wait");
    assert_has(&machine.refusal("sim room.toml --mod ./gust --input w.input"), "units of work");
}

#[test]
fn a_mods_words_cannot_steer_the_terminal() {
    let machine = Machine::new();
    sandboxed_mod(&machine, "gust", r#"call->host->fault(call, (EcStr)EC_STR("\033[2Jgone\r"))"#);
    machine.write("w.input", "2 wait");
    assert_has(&machine.refusal("sim room.toml --mod ./gust --input w.input"), r"\u001b[2Jgone\u000d");
}

#[test]
fn long_names_that_nothing_holds_are_forgotten_and_too_many_at_once_are_a_fault() {
    let machine = Machine::new();
    let asking = |megabytes: u32| {
        format!(
            r#"static uint8_t text[1 << 20];
            memset(text, 'a', sizeof text);
            for (int count = 0; count < {megabytes}; count++) {{
                uint32_t drawn;
                EcName name;
                call->host->random(call, &drawn);
                for (int at = 0; at < 8; at++) text[at] = 'a' + (drawn >> 4 * at & 15);
                call->host->name(call, (EcStr){{text, sizeof text}}, &name);
            }}"#
        )
    };
    sandboxed_mod(&machine, "gust", &asking(4));
    assert_eq!(machine.sim("room.toml --mod ./gust", "20 wait")["state"], "playing");
    write_mod(&machine, "gust", &asking(65));
    let native = machine.run("mod build gust");
    let said = machine.refusal(&format!("sim room.toml --mod {} --input moves.input", native.trim()));
    assert_has(&said, "its names take more than the limit of 64 MiB");
}

#[test]
fn a_library_that_is_cut_short_is_not_packed() {
    let machine = Machine::new();
    sandboxed_mod(&machine, "gust", "");
    let whole = std::fs::read(machine.path("gust/lib/wasm32/gust.wasm")).unwrap();
    machine.write("gust/lib/wasm32/gust.wasm", &whole[..whole.len() / 2]);
    assert_has(
        &machine.refusal("mod pack gust -o gust.zip"),
        "it is not WebAssembly that this engine can run",
    );
}
