//! Mods in C, compiled against the header and opened as shared libraries.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use embercast_sim::Mods;
use tempfile::TempDir;

use crate::kit::{Game, STOCK, room, walled};

const CARELESS: &str = "core/sim/tests/sim/careless.c";

/// Compiles a source file of the checkout, with these `-D` definitions.
fn compile(folder: &TempDir, name: &str, source: &str, defines: &[&str]) -> PathBuf {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let library = folder.path().join(format!("{DLL_PREFIX}{name}{DLL_SUFFIX}"));
    let mut cc = Command::new("cc");
    cc.current_dir(root).args(["-shared", "-fPIC", "-std=c99", "-Wall", "-Wextra", "-pedantic", "-Werror"]);
    cc.args(["-Igameplay-api/include", source, "-o"])
        .arg(&library)
        .args(defines.iter().map(|define| format!("-D{define}")));
    let done = cc.output().unwrap();
    assert!(done.status.success(), "{}", String::from_utf8_lossy(&done.stderr));
    library
}

fn careless(defines: &[&str]) -> Result<Arc<Mods>, String> {
    let folder = TempDir::new().unwrap();
    embercast_loader::load(None, &[compile(&folder, "careless", CARELESS, defines)])
        .map_err(|error| error.to_string())
}

fn careless_game(defines: &[&str]) -> Game {
    let script =
        "kind fool { var count = 0 state s { using careless } s -> s on tick (count = careless.count) }";
    let text = room(&walled(6, 6), "entity = [{ kind = 'fool', name = 'it', at = [3.5, 3.5] }]");
    Game::open(&careless(defines).unwrap(), script, &text).unwrap()
}

#[test]
fn a_stock_library_is_preferred_and_plays_as_the_built_in_mod_does() {
    let folder = TempDir::new().unwrap();
    let library = compile(&folder, "spring", "mods/spring/spring.c", &[]);
    let loaded = embercast_loader::load(Some(folder.path()), &[]).unwrap();
    let origins: Vec<_> = loaded.list().iter().map(|info| (info.id.as_str(), info.path.as_ref())).collect();
    assert_eq!(origins, [("base", None), ("motion", None), ("combat", None), ("spring", Some(&library))]);
    let text = room("#### #ss# ####", "legend.s = { tile = 'spring', high = 8 }");
    let [from_library, built_in] = [&loaded, &*STOCK].map(|mods| {
        let mut game = Game::open(mods, "", &text).unwrap();
        (game.play("50 forward").feet(), game.sim.hash())
    });
    assert!(from_library == built_in && built_in.0[2] > 0);
}

#[test]
fn a_library_carries_a_screen_and_opens_and_closes_it() {
    let folder = TempDir::new().unwrap();
    let library = compile(&folder, "satchel", "core/sim/tests/sim/satchel.c", &[]);
    let text = room(&walled(6, 6), "entity = [{ kind = 'trigger', at = [1.5, 1.5], do = 'rummage' }]");
    let mut game = Game::open(&embercast_loader::load(None, &[library]).unwrap(), "", &text).unwrap();
    assert_eq!(game.play("2 wait").reload().play("9 forward").sim.state().name(), "screen");
    assert_eq!((game.play("1 choose shut").flag("closed"), game.sim.state().name()), (1, "playing"));
}

#[test]
fn the_host_checks_every_handle_index_pointer_and_length() {
    let mut game = careless_game(&[]);
    assert_eq!(game.play("4 wait").named("it").count("count"), 4);
    let fault = game.try_play("1 wait").sim.fault().unwrap().to_string();
    assert!(fault.contains("`careless` (react)") && fault.contains("answered 42"), "{fault}");
}

#[test]
fn a_mod_with_a_shorter_table_loads_and_so_does_one_with_a_longer() {
    assert_eq!(
        careless_game(&["SIZE=offsetof(EcController, react)"]).play("9 wait").named("it").count("count"),
        9
    );
    assert_eq!(
        careless_game(&["SIZE=sizeof(EcController) + 32"]).play("4 wait").named("it").count("count"),
        4
    );
}

#[test]
fn a_bad_manifest_or_declaration_is_refused_with_its_file_and_its_cause() {
    for (define, words) in [
        ("ABI=2", "built for mod ABI 2"),
        ("ID=\"Not an id\"", "1 to 64 of a-z"),
        ("ID=\"base\"", "already taken, by a built-in mod"),
        ("NEEDS=\"base wings\"", "needs `wings`"),
        ("NEEDS=\"careless\"", "in a circle"),
        ("NAME=\"two words\"", "`two words` must be named"),
        ("SIZE=0", "`size` is wrong"),
        ("ec_mod_entry=other", "does not export `ec_mod_entry`"),
    ] {
        let said = careless(&[define]).unwrap_err();
        assert!(said.contains(words) && said.contains(&format!("careless{DLL_SUFFIX}")), "{said}");
    }
}

#[test]
fn a_file_that_is_no_library_is_refused() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("notes.so");
    assert!(
        embercast_loader::load(None, std::slice::from_ref(&file))
            .unwrap_err()
            .to_string()
            .contains("can't be read")
    );
    std::fs::write(&file, "not a library").unwrap();
    assert!(
        embercast_loader::load(None, &[file])
            .unwrap_err()
            .to_string()
            .contains("not a library that this machine can load")
    );
}

#[test]
fn the_manuals_scripts_load_and_its_c_hook_reads_a_list_and_a_cause() {
    let manual = include_str!("../../../../docs/scripting.md").replace("\r\n", "\n");
    let blocks: Vec<&str> = manual.split("```").skip(1).step_by(2).collect();
    let scripts: String = blocks.iter().filter(|block| block.starts_with('\n')).copied().collect();
    let mut shop =
        Game::scripted(&scripts, "### #.# ###", "legend.'.'.do = 'buy(potion), buy(cloak), buy(potion)'");
    assert_eq!(shop.play("2 wait, 1 drink").sim.player().health(), 125);
    assert_eq!(shop.sim.toasts().last().unwrap().0, "You can't afford the potion.");

    let folder = TempDir::new().unwrap();
    let source = folder.path().join("cloak.c");
    std::fs::write(&source, blocks.iter().find_map(|block| block.strip_prefix("c\n")).unwrap()).unwrap();
    let mods =
        embercast_loader::load(None, &[compile(&folder, "cloak", source.to_str().unwrap(), &[])]).unwrap();
    for (bag, health) in [("[rope]", 55), ("[rope, cloak]", 75)] {
        let script = format!(
            "game {{ on start (player.bag = {bag}, damage(player, 40, fire), damage(player, 5, cold)) }}"
        );
        assert_eq!(
            Game::open(&mods, &script, &room(&walled(3, 3), "")).unwrap().sim.player().health(),
            health
        );
    }
}

fn builder_game(script: &str) -> Game {
    let folder = TempDir::new().unwrap();
    let library = compile(&folder, "builder", "core/sim/tests/sim/builder.c", &[]);
    Game::open(&embercast_loader::load(None, &[library]).unwrap(), script, &room(&walled(5, 4), "")).unwrap()
}

#[test]
fn a_library_changes_the_room_and_the_camera_and_a_save_keeps_that() {
    let mut game = builder_game("game { on start (build) }");
    let before = game.play("2 wait").sim.hash();
    let sim = &game.reload().sim;
    assert_eq!(
        (sim.hash(), sim.doors().count(), sim.painted().count(), sim.loops().len()),
        (before, 1, 1, 1)
    );
    assert_eq!(sim.lights().map(|light| light.colour.rgb).collect::<Vec<_>>(), [[0, 255, 0]]);
    assert!(sim.flashlight() && sim.lens().tint().is_some_and(|tint| tint.alpha == 0x40));
}

#[test]
fn the_headers_maths_is_the_engines_to_the_last_bit() {
    let script = "game { on start (for i in range(0, 2000) {
        let v = (random(2) - 1, random(2) - 1, random(2) - 1) * random(30000) * random(), let m = measure(v),
        flag.tried += m.x == length(v) and m.y == heading(v),
        flag.rooted += m.z * m.z <= max(v.x, 0) and (m.z + 0.0001) * (m.z + 0.0001) >= v.x
    }) }";
    let mut game = builder_game(script);
    assert_eq!((game.play("1 wait").flag("tried"), game.flag("rooted")), (2000, 2000));
}
