//! The stock mods as WebAssembly.

use std::fs;

use embercast_game::Game;
use embercast_sim::{InputFile, Rooms};
use embercast_world::Source;

use crate::kit::{CHECKOUT, Machine, said};

/// Ticks between two comparisons. Hashing a room takes longer than a tick.
const COMPARE_EVERY: u64 = 16;

/// Builds each from its own source into the folder `stock`, as a modder would.
fn build_stock(machine: &Machine) {
    for id in ["base", "motion", "combat"] {
        machine.plain_mod(id, "");
        machine.write(
            &format!("{id}/Cargo.toml"),
            format!(
                "package = {{ name = '{id}', edition = '2024' }}
                 lib = {{ path = '{CHECKOUT}/mods/{id}/library/src/lib.rs', crate-type = ['cdylib'] }}
                 dependencies.embercast-{id}.path = '{CHECKOUT}/mods/{id}'
                 dependencies.gameplay-api.path = '{CHECKOUT}/gameplay-api'
                 [workspace]"
            ),
        );
    }
    machine.plain_mod("spring", "");
    machine.write("spring/src/spring.c", include_str!("../../../mods/spring/spring.c"));
    machine.write("spring/include/embercast.h", include_str!("../../../gameplay-api/include/embercast.h"));
    for stock in embercast_loader::stock() {
        let id = stock.id;
        let mut build = machine.command(&format!("mod build {id} --target wasm"));
        let done = build.env("CARGO_TARGET_DIR", machine.path("target")).output().unwrap();
        assert!(done.status.success(), "{}", said(&done));
        let built = fs::read(machine.path(format!("{id}/lib/wasm32/{id}.wasm"))).unwrap();
        machine.write(&format!("stock/{id}.wasm"), built);
    }
}

#[test]
fn they_replay_the_walkthrough_with_the_hashes_of_native_code() {
    let machine = Machine::new();
    build_stock(&machine);
    let sandboxed = embercast_loader::load(Some(&machine.path("stock")), &[]).unwrap();
    assert!(sandboxed.list().iter().all(|stock| sandboxed.is_sandboxed(&stock.id)));
    let native = embercast_loader::load(None, &[]).unwrap();
    let walkthrough =
        Source::new("walkthrough.input", include_str!("../../../assets/game/walkthrough.input"));
    let [native, sandboxed] = [native, sandboxed].map(|mods| {
        let game = Game::new(embercast_game::demo().unwrap(), |_| {
            Ok::<_, embercast_world::Problems>((mods, Vec::new()))
        });
        let game = game.unwrap();
        let file = InputFile::parse(&walkthrough, game.mods()).unwrap();
        let mut sim = game.begin(file.start(&game.project().id).unwrap()).unwrap();
        let mut hashes = Vec::new();
        for input in file.inputs() {
            game.tick(&mut sim, &input);
            assert!(sim.fault().is_none(), "{:?}", sim.fault());
            if sim.ticks().is_multiple_of(COMPARE_EVERY) {
                hashes.push(sim.hash());
            }
        }
        assert!(sim.won());
        hashes.push(sim.hash());
        hashes
    });
    assert_eq!(native.iter().zip(&sandboxed).position(|(one, other)| one != other), None);
}
