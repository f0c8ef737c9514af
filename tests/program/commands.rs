//! Each command, as a person or a script runs it.

use serde_json::{Value, json};

use crate::kit::{CHECKOUT, CORRIDOR, Machine, assert_has, said};

fn json_of(machine: &Machine, line: &str) -> Value {
    serde_json::from_str(&machine.run(&format!("{line} --json"))).unwrap()
}

#[test]
fn the_demo_and_a_walk_through_it_have_exact_parity_on_vulkan_and_on_gl() {
    let machine = Machine::new();
    machine.write("walk.input", std::fs::read(format!("{CHECKOUT}/assets/game/walk.input")).unwrap());
    machine.write("fight.input", "room cellar\n110 forward\n1 use\n40 wait\n40 forward\n1 attack\n200 wait");
    let backends: &[&str] = if cfg!(target_os = "macos") { &["metal"] } else { &["vulkan", "gl"] };
    for &backend in backends {
        for flags in [
            "--views 3 --size 157x93",
            "--input walk.input --every 97 --size 160x90",
            "--input fight.input --every 64 --size 161x91",
        ] {
            let done = machine
                .command(&format!("parity --json {flags}"))
                .env("WGPU_BACKEND", backend)
                .output()
                .unwrap();
            assert!(done.status.success(), "{backend}, {flags}: {}", said(&done));
            let found: Value = serde_json::from_slice(&done.stdout).unwrap();
            assert_eq!((&found["backend"], &found["pixels"]["different"]), (&json!(backend), &json!(0)));
            assert!(
                found["pixels"]["compared"].as_u64().unwrap() > 100_000 && found["rays"]["compared"] != 0
            );
        }
    }
}

#[test]
fn the_demos_scenarios_pass_and_its_walk_ends_in_the_cellar() {
    let machine = Machine::new();
    assert_has(&machine.run("test"), "scenarios passed");
    let walk = std::fs::read_to_string(format!("{CHECKOUT}/assets/game/walk.input")).unwrap();
    assert_eq!(machine.sim("", &walk)["room"], "cellar");
}

#[test]
fn a_shot_has_the_games_field_of_view_and_the_help_of_a_screens_first_button() {
    let machine = Machine::new();
    machine.write("game/rooms/hall.toml", CORRIDOR);
    let shot = |settings: &str, help: &str, flags: &str| {
        machine.write("game/game.toml", format!("start = 'hall'\n{settings}"));
        let button = format!("[[item]]\ntext = 'Go'\nmenu = 'back'\nhelp = '{help}'");
        machine.write("game/screens/tips.toml", format!("{button}\n[[item]]\ntext = '{{focus.help}}'"));
        machine.run(&format!("shot game -o shot.png --size 200x120 --on cpu {flags}"));
        image::open(machine.path("shot.png")).unwrap().into_rgb8()
    };
    let usual = shot("", "One", "");
    assert!(shot("settings.field_of_view = 60", "One", "") == usual);
    assert!(shot("settings.field_of_view = 90", "One", "") != usual);
    assert!(shot("", "One", "--screen tips") != shot("", "Two", "--screen tips"));
}

#[test]
fn a_shot_is_the_same_picture_on_both_renderers_and_has_a_hud_only_if_asked() {
    let machine = Machine::new();
    let shot = |flags: &str| {
        machine.run(&format!("shot room.toml -o shot.png --size 200x120 {flags}"));
        image::open(machine.path("shot.png")).unwrap().into_rgb8()
    };
    let plain = shot("--on cpu");
    assert!(plain.dimensions() == (200, 120) && plain == shot("--on gpu") && plain != shot("--on cpu --hud"));
    machine.write("walk.input", "16 forward\n1 turn 180");
    assert!(shot("--input walk.input") == shot("--at 2.5,1.5 --facing west"));
    assert_has(&machine.refusal("shot room.toml -o shot.png --at 0.5,0.5"), "inside a wall");
}

#[test]
fn a_storey_can_be_named_wherever_a_place_can() {
    let machine = Machine::new();
    let house = |spawn: &str| {
        let grid = "grid = '''\n#####\n#...#\n#####\n'''";
        let lamp = "light = [{ at = [2.5, 1.5], storey = 1 }]";
        format!(
            "ambient = '#000'\n{grid}\n{lamp}\nspawn.start = {{ {spawn} }}\n[[storey]]\nz = 1.5\n{grid}\n"
        )
    };
    machine.write("down.toml", house("at = [1.5, 1.5]"));
    machine.write("up.toml", house("at = [1.5, 1.5], storey = 1"));
    let shot = |rest: &str| {
        machine.run(&format!("shot -o shot.png --size 64x36 --on cpu {rest}"));
        image::open(machine.path("shot.png")).unwrap().into_rgb8()
    };
    let upstairs = shot("up.toml");
    assert!(upstairs != shot("down.toml") && shot("up.toml --storey 0") == shot("down.toml"));
    for place in ["--storey 1", "--storey 1 --at 1.5,1.5,0", "--at 1.5,1.5,1.5"] {
        assert!(shot(&format!("down.toml {place}")) == upstairs, "{place}");
    }
    let is_lit = |storey: u8| {
        let baked = json_of(&machine, &format!("bake down.toml --on cpu --storey {storey}"));
        assert_eq!(baked["cells"].as_array().unwrap().len(), 20 * 12);
        baked["cells"][6 * 20 + 10] != json!([0, 0, 0])
    };
    assert_eq!([is_lit(0), is_lit(1)], [false, true]);
    assert_eq!(machine.sim("up.toml", "1 wait")["player"]["storey"], 1);
    for command in ["shot -o shot.png", "bake", "play"] {
        assert_has(&machine.refusal(&format!("{command} down.toml --storey 2")), "from 0, the ground, to 1");
    }
}

#[test]
fn a_bake_lists_its_light_cells_row_by_row() {
    let machine = Machine::new();
    machine.write(
        "room.toml",
        format!(
            "{CORRIDOR}detail = 1\nambient = '#000'\n[[light]]\nat = [1.5, 1.5]\ncolor = '#f00'\nradius = 4"
        ),
    );
    let bake = json_of(&machine, "bake room.toml");
    let red = |x: usize| bake["cells"][8 + x][0].as_u64().unwrap();
    assert_eq!((&bake["width"], &bake["height"], &bake["cells"][9][1]), (&json!(8), &json!(3), &json!(0)));
    assert!(red(1) > red(2) && red(2) > red(3) && red(6) == 0);
}

#[test]
fn check_gives_each_mistakes_file_line_and_text_or_each_rooms_figures() {
    let machine = Machine::new();
    assert_eq!(json_of(&machine, "check room.toml")["rooms"][0]["walls"], 18);
    machine.write("bad.toml", format!("{CORRIDOR}entity = [{{ kind = 'gaurd', at = [3.5, 1.5] }}]"));
    let refusal = machine.refusal("check bad.toml");
    ["bad.toml:7", "kind = 'gaurd'", "did you mean `guard`"]
        .iter()
        .for_each(|part| assert_has(&refusal, part));
}

#[test]
fn a_scenario_passes_or_fails_with_its_path_drawn() {
    let machine = Machine::new();
    machine.write(
        "walk.toml",
        format!("{CORRIDOR}test = {{ input = '30 forward', expect = ['player.x > 3 cells'] }}"),
    );
    assert_eq!(json_of(&machine, "test walk.toml")["scenarios"][0]["ticks"], 30);
    machine.edit("walk.toml", "> 3", "> 5");
    assert_has(&machine.refusal("test walk.toml"), "#S*@...#");
    assert_has(&machine.refusal("test room.toml"), "no `[test]` table");
}

#[test]
fn sim_saves_loads_records_replays_and_traces() {
    let machine = Machine::new();
    machine.write(
        "room.toml",
        format!("{CORRIDOR}entity = [{{ kind = 'guard', at = [6.5, 1.5], facing = 'west' }}]"),
    );
    // Attack is held across the save, so it is not pressed again after it.
    let (first, second) = ("20 forward\n30 attack\n", "9 attack\n90 back\n");
    let whole = machine.sim(
        "room.toml --seed 5 --skill hard --record all.input --trace all.trace",
        &format!("{first}{second}"),
    );
    machine.sim("room.toml --seed 5 --skill hard --save half.save", first);
    assert_eq!(machine.sim("room.toml --load half.save", second), whole);
    assert_eq!(json_of(&machine, "sim room.toml --replay all.input"), whole);
    assert_has(&std::fs::read_to_string(machine.path("all.trace")).unwrap(), "guard#1: hurt by hero#2");
    machine.edit("room.toml", "6.5", "5.5");
    assert_has(&machine.refusal("sim room.toml --replay all.input"), "out of step at tick 0");
}

#[test]
#[cfg(unix)]
fn if_the_disk_fills_or_the_game_dies_while_saving_the_earlier_save_still_opens() {
    let machine = Machine::new();
    let saved = machine.sim("room.toml --save game.save", "9 forward");
    // A file may grow to one block. Past that a write fails; or, if the signal is not ignored, the process dies.
    for prelude in ["trap '' XFSZ; ulimit -f 1", "ulimit -c 0; ulimit -f 1"] {
        let line = format!(
            "{prelude}; exec \"$0\" sim room.toml --input moves.input --load game.save --save game.save"
        );
        let mut shell = std::process::Command::new("sh");
        let done = shell
            .args(["-c", &line, env!("CARGO_BIN_EXE_embercast")])
            .current_dir(machine.path(""))
            .output()
            .unwrap();
        assert!(
            !done.status.success() && said(&done).contains("can't be written") == prelude.starts_with("trap"),
            "{}",
            said(&done)
        );
    }
    assert_eq!(machine.sim("room.toml --load game.save", "0 wait")["hash"], saved["hash"]);
}

#[test]
fn an_output_never_replaces_a_file_of_another_kind() {
    let machine = Machine::new();
    machine.write("moves.input", "1 wait");
    for flag in ["--save", "--record", "--trace"] {
        assert_has(
            &machine.refusal(&format!("sim room.toml --input moves.input {flag} room.toml")),
            "another kind",
        );
    }
    assert_eq!(std::fs::read_to_string(machine.path("room.toml")).unwrap(), CORRIDOR);
}

#[test]
fn bench_has_a_row_for_each_frame_bake_and_stage() {
    let machine = Machine::new();
    for (part, wanted) in [
        ("frame", &["frame-gpu", "frame-floor", "frame-cpu", "frame-scalar"][..]),
        ("bake", &["bake-gpu", "bake-cpu"]),
        ("stage", &["shade-gpu", "shade-cpu"]),
        ("house", &["ground-gpu", "ground-cpu", "house-gpu", "house-cpu", "house-all-gpu", "house-all-cpu"]),
    ] {
        let bench = json_of(&machine, &format!("bench room.toml --size 64x36 --only {part}"));
        let timed = |name: &&str| {
            bench["rows"].as_array().unwrap().iter().any(|row| row["name"] == *name && row["samples"] != 0)
        };
        assert!(wanted.iter().all(timed), "{bench}");
        assert_eq!(bench["ratios"][0]["ratio"].as_f64().is_some_and(|ratio| ratio > 0.0), part == "house");
    }
}

#[test]
fn bench_plays_the_demo_and_finds_its_worst_frame() {
    let machine = Machine::new();
    let bench = json_of(&machine, "bench --size 64x36 --only play");
    let row = &bench["rows"][0];
    assert!(
        row["name"] == "play-cpu" && row["samples"] == 2000 && row["hitch"].as_f64() > Some(1.0),
        "{bench}"
    );
    assert!(!machine.path("home/.local/share/embercast/saves").exists(), "the player's saves are left alone");
}

#[test]
fn an_import_makes_a_project_that_checks_and_plays() {
    let machine = Machine::new();
    let maps =
        std::fs::read_dir(format!("{CHECKOUT}/docs/tiled")).unwrap().map(|entry| entry.unwrap().path());
    let map = maps.into_iter().find(|file| file.extension().is_some_and(|it| it == "tmx")).unwrap();
    let done = machine.command("import tiled -o game").arg(map).output().unwrap();
    assert!(done.status.success(), "{}", said(&done));
    assert_has(&machine.run("check game"), "No problems");
    assert_eq!(machine.sim("game", "5 forward")["state"], "playing");
    assert_has(&machine.refusal("import wolf3d game -o other"), "game");
    assert!(!machine.path("other").exists());
}

#[test]
fn wrong_usage_is_status_2_and_with_no_display_play_says_so() {
    let machine = Machine::new();
    for line in
        ["shot", "sim --input", "shot -o x.png --size 0x0", "play --on abacus", "play --load a --record b"]
    {
        assert_eq!(machine.command(line).output().unwrap().status.code(), Some(2), "{line}");
    }
    if cfg!(target_os = "linux") {
        let done =
            machine.command("play").env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").output().unwrap();
        assert_has(&said(&done), "is there a display");
    }
}

#[test]
fn a_mistyped_command_is_wrong_usage_and_gets_a_suggestion() {
    let done = Machine::new().command("chekc game").output().unwrap();
    assert_eq!(done.status.code(), Some(2));
    assert_has(&String::from_utf8_lossy(&done.stderr), "did you mean `check`?");
}
