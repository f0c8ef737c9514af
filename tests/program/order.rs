//! Which mods a game loads, in what order, what they can replace, and why some can't be loaded.

use std::fs;

use embercast_packs::{Home, TARGET};
use image::{Rgb, RgbImage};

use crate::kit::{CORRIDOR, Machine, assert_has, library_name, said};

#[test]
fn mods_load_from_the_settings_the_project_the_menu_and_the_command_line_in_that_order() {
    let machine = Machine::new();
    for id in ["named-b", "named-a", "menu-b", "menu-a", "asked", "idle"] {
        machine.plain_mod(id, "");
        machine.install(id);
    }
    machine.project("mods = ['named-b', 'Named-A', 'motion']");
    for id in ["own-b", "own-a"] {
        machine.write(&format!("game/mods/{id}/mod.toml"), format!("id = '{id}'\nversion = '1'"));
    }
    machine.run("mod on menu-b game");
    machine.run("mod on menu-a game");
    assert_eq!(
        machine.loaded("game --mod asked --mod named-b --mod asked"),
        ["named-b", "named-a", "own-a", "own-b", "menu-b", "menu-a", "asked"]
    );
    assert_eq!(machine.loaded("room.toml"), [""; 0], "no other game has them");
}

#[test]
fn a_mod_waits_for_what_it_needs_and_no_longer() {
    let machine = Machine::new();
    machine.plain_mod("kite", "needs = ['wind@1.2']");
    machine.plain_mod("last", "");
    let wind = machine.probe(".", "wind", &["VERSION=\"1.10\""]);
    assert_eq!(
        machine.loaded(&format!("room.toml --mod kite --mod {wind} --mod last")),
        ["wind", "kite", "last"]
    );
}

#[test]
fn each_way_of_failing_to_load_has_its_own_message() {
    let machine = Machine::new();
    for (id, rest) in [
        ("kite", "needs = ['wind@>=2']"),
        ("wind", ""),
        ("tail", "needs = ['rock']"),
        ("rock", "needs = ['base', 'paper']"),
        ("paper", "needs = ['scissors']"),
        ("scissors", "needs = ['rock']"),
        ("future", "abi = 2"),
        ("abroad", ""),
        ("vague", "version = 'soon'\nneeds = ['wind 2']"),
    ] {
        machine.plain_mod(id, rest);
    }
    machine.write(&format!("future/lib/{TARGET}/{}", library_name("future")), "");
    machine.write("abroad/lib/x86_64-pc-windows-msvc/abroad.dll", "");
    machine.write("windows.dll", [&b"MZ"[..], &[0; 0x3a], &[0x40, 0, 0, 0], b"PE\0\0\x64\x86"].concat());
    let (twin, newer) = (machine.probe(".", "wind", &[]), machine.probe(".", "newer", &["ABI=2"]));
    for (mods, words) in [
        ("kite", "mod `kite` needs `wind@>=2`, which is not loaded"),
        ("kite wind", "needs `wind@>=2`, but the one that is loaded, from wind, is 1.0.0"),
        ("tail rock paper scissors", "`rock` needs `paper`, which needs `scissors`, which needs `rock`\n"),
        (&format!("wind {twin}"), "the id `wind` is already taken, by wind"),
        ("future", "built for mod ABI 2, and this engine has ABI 1; it needs a newer Embercast"),
        (&newer, "built for mod ABI 2, and this engine has ABI 1; it needs a newer Embercast"),
        ("abroad", "is for another platform: it has a library for x86_64-pc-windows-msvc"),
        ("windows.dll", "a library for another platform, Windows on x86_64"),
        ("vague", "the version `soon` must be like `1.2.0`"),
        ("vague", "the need `wind 2` must be like"),
        ("absent", "there is no such file, and this is an unknown installed mod `absent`"),
    ] {
        assert_has(
            &machine.refusal(&format!("check room.toml --mod {}", mods.replace(' ', " --mod "))),
            words,
        );
    }
    machine.project("id = 'game'\nmods = ['absent']");
    assert_has(&machine.refusal("check game"), "game.toml:2");
}

#[test]
#[cfg(target_os = "linux")]
fn half_a_library_is_refused() {
    let machine = Machine::new();
    let library = machine.probe(".", "half", &[]);
    let whole = fs::read(machine.path(&library)).unwrap();
    machine.write(&library, &whole[..whole.len() / 2]);
    assert_has(&machine.refusal(&format!("check room.toml --mod {library}")), "ends too early");
}

#[test]
fn a_mod_that_is_given_by_its_path_takes_the_place_of_the_installed_one() {
    let machine = Machine::new();
    machine.plain_mod("wind", "");
    machine.install("wind");
    machine.project("mods = ['wind']");
    machine.plain_mod("wind", "version = '2.0.0'");
    let version = |flags: &str| {
        machine.sim(flags, "1 wait")["mods"].as_array().unwrap().last().unwrap()["version"].clone()
    };
    assert_eq!([version("game --mod wind"), version("game --mod ./wind")], ["1.0.0", "2.0.0"]);
}

#[test]
fn a_mod_replaces_a_stock_controller_if_it_needs_its_owner() {
    let machine = Machine::new();
    let moved_with = |needs: &str| {
        let defines = ["NAME=\"momentum\"", "IN=\"think\"", "ACT=call->body->vel.x = 2 * EC_ONE", needs];
        let library = machine.probe(".", "restless", &defines);
        machine.sim(&format!("room.toml --mod {library}"), "32 wait")["player"]["at"][0].as_f64().unwrap()
            - 1.5
    };
    assert_eq!([moved_with("NEEDS=\"base motion\""), moved_with("NEEDS=\"\"")], [1.0, 0.0]);
}

#[test]
fn a_mod_replaces_a_stock_kind_and_a_stock_tile() {
    let machine = Machine::new();
    machine.plain_mod("twist", "needs = ['motion']");
    machine.write(
        "twist/scripts/twist.gob",
        "kind crate : crate { var mine = 7 }\ntile belt : belt { belt.speed = 1 }",
    );
    machine.write(
        "room.toml",
        format!("{CORRIDOR}legend.'.'.tile = 'belt'\nentity = [{{ kind = 'crate', at = [6.5, 1.5] }}]"),
    );
    let [stock, modded] = ["room.toml", "room.toml --mod twist"].map(|game| machine.sim(game, "32 wait"));
    assert_eq!([&stock["player"]["at"][0], &modded["player"]["at"][0]], [2.5, 2.0]);
    assert_eq!(modded["entities"][0]["vars"]["mine"], 7);
}

#[test]
fn a_name_from_a_mod_that_is_not_needed_says_which_to_need() {
    let machine = Machine::new();
    machine.plain_mod("lone", "");
    machine
        .write("lone/scripts/a.gob", "kind crate : crate { state s { using walk } s -> s on use (record) }");
    let refusal = machine.refusal("check room.toml --mod lone");
    assert_has(&refusal, "kind `crate` is in mod `motion`; add that to this mod's `needs`");
    assert_has(&refusal, "controller `walk` is in mod `base`");
    assert_has(&refusal, "action `record` is in mod `motion`");
}

#[test]
fn a_later_mods_texture_replaces_an_earlier_ones_and_the_projects_replaces_both() {
    let machine = Machine::new();
    let paint = |folder: &str, colour: [u8; 3]| {
        machine.write(&format!("{folder}/textures/.keep"), "");
        RgbImage::from_pixel(4, 4, Rgb(colour))
            .save(machine.path(folder).join("textures/brick.png"))
            .unwrap();
    };
    let strongest = |mods: &str| {
        machine.run(&format!("shot game {mods} --on cpu --size 9x9 --facing west -o shot.png"));
        let Rgb(middle) = image::open(machine.path("shot.png")).unwrap().into_rgb8()[(4, 4)];
        (0..3).max_by_key(|channel| middle[*channel]).unwrap()
    };
    machine.project("");
    machine
        .write("game/rooms/room.toml", format!("{CORRIDOR}lighting = 'classic'\nlegend.'#'.wall = 'brick'"));
    machine.plain_mod("green", "");
    machine.plain_mod("blue", "");
    paint("green", [0, 255, 0]);
    paint("blue", [0, 0, 255]);
    machine.install("blue");
    assert_eq!(["--mod green --mod blue", "--mod blue --mod green"].map(strongest), [2, 1]);
    paint("game", [255, 0, 0]);
    assert_eq!(strongest("--mod green --mod blue"), 0);
}

#[test]
fn the_menu_keeps_each_games_choices_and_follows_needs_both_ways() {
    let machine = Machine::new();
    let home = Home::at(machine.path("mods"), machine.path("settings"));
    for (id, rest) in
        [("kite", "needs = ['wind']\ntitle = 'A Kite'"), ("wind", "needs = ['base']"), ("yarn", "")]
    {
        machine.plain_mod(id, rest);
        machine.run(&format!("mod pack {id} -o pack.zip"));
        embercast_modkit::install(&home, &machine.path("pack.zip")).unwrap();
    }
    let on = |game: &str| home.menu(game).unwrap().iter().map(|row| row.on).collect::<Vec<_>>();
    let odd = "a \"room\".v2";
    home.switch(odd, "kite", true).unwrap();
    home.switch("other", "yarn", true).unwrap();
    assert_eq!([on(odd), on("other")], [[true, true, false], [false, false, true]]);
    assert_eq!(home.menu(odd).unwrap()[0].title, "A Kite");
    home.switch(odd, "wind", false).unwrap();
    assert_eq!(on(odd), [false; 3]);
    assert_has(&home.switch(odd, "kit", true).unwrap_err().to_string(), "did you mean `kite`?");

    embercast_modkit::uninstall(&home, "yarn").unwrap();
    embercast_modkit::install(&home, &machine.path("pack.zip")).unwrap();
    assert_eq!(on("other"), [false; 3], "a mod that comes back is off");
}

#[test]
fn a_broken_mod_in_the_menu_does_not_lock_the_player_out_of_it() {
    let machine = Machine::new();
    machine.plain_mod("rotten", "");
    machine.write("rotten/scripts/a.gob", "kind {");
    machine.install("rotten");
    machine.run("mod on rotten room.toml");
    assert_eq!(machine.loaded("room.toml"), [""; 0]);
    let warning = said(&machine.command("check room.toml").output().unwrap());
    assert!(warning.contains("a.gob:1") && warning.contains("goes on without"), "{warning}");
    assert_has(&machine.run("mod off rotten room.toml"), "none");
}
