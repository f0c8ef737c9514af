//! The pack that version 0.1.0 wrote still installs and plays, and all that it had by name is still there.
//!
//! The other frozen files are tested with the game's crate. None of them ever changes.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use embercast_loader::Need;

use crate::kit::{CHECKOUT, CORRIDOR, Machine, assert_has};

fn frozen(name: &str) -> PathBuf {
    Path::new(CHECKOUT).join("tests/frozen/0.1.0").join(name)
}

#[test]
fn the_pack_installs_and_the_mods_menu_still_has_it_on() {
    let machine = Machine::new();
    machine.write("lantern.zip", fs::read(frozen("lantern.zip")).unwrap());
    machine.run("mod add lantern.zip");
    assert_has(&machine.run("mod list"), "1.2.0");

    let settings = if cfg!(target_os = "macos") { "Library/Application Support" } else { ".config" };
    machine.write(&format!("home/{settings}/embercast/mods.toml"), fs::read(frozen("mods.toml")).unwrap());
    machine.project("id = 'frozen'");
    machine.write(
        "game/rooms/room.toml",
        format!("{CORRIDOR}entity = [{{ kind = 'lantern', at = [3.5, 1.5] }}]"),
    );
    assert_eq!(machine.sim("game", "7 wait")["entities"][0]["vars"]["burnt"], 7);
}

#[test]
fn the_demo_is_won_from_a_save_of_each_of_its_rooms() {
    let machine = Machine::new();
    let mut rooms = 0;
    for (file, _) in machine.files(Path::new(CHECKOUT).join("assets/game/rooms")) {
        let kept = frozen("../0.1.0-demo").join(file.file_name().unwrap());
        let mut command = machine.command("sim --json --load");
        command.arg(kept.with_extension("save")).arg("--input").arg(kept.with_extension("input"));
        let state: serde_json::Value = serde_json::from_slice(&command.output().unwrap().stdout).unwrap();
        assert_eq!(state["won"], true, "{}", file.display());
        rooms += 1;
    }
    assert_eq!(rooms, 12);
}

#[test]
fn the_project_and_the_save_of_0_2_0_open_whole() {
    let machine = Machine::new();
    let kept = frozen("../0.2.0");
    for (file, bytes) in machine.files(&kept) {
        machine.write(file.strip_prefix(&kept).unwrap().to_str().unwrap(), bytes);
    }
    machine.run("check project");
    assert!(fs::read(machine.path("tower.save")).unwrap().starts_with(b"Embercast save 2"));
    let state = machine.sim("project --load tower.save --language de", "1 use\n1 wait\n");
    assert_eq!((&state["player"]["at"][2], &state["flags"]["rung"]), (&1.25.into(), &2.into()));
    assert_has(&state["screens"].to_string(), r#"["Dein Beutel","clapper","clapper"]"#);
}

#[test]
fn a_need_for_a_stock_mod_takes_every_later_version_unless_it_says_otherwise() {
    let takes = |need: &str, version: &str| Need::parse(need).unwrap().accepts(version);
    assert!(takes("base@0.1", "0.2.0") && takes("base@0.1", "3.0.0"));
    assert!(!takes("base@0.2", "0.1.0") && !takes("base@>=0.1,<2", "3.0.0") && !takes("wind@0.1", "0.2.0"));
}

/// What is between backticks.
fn quoted(text: &str) -> impl Iterator<Item = &str> {
    text.split('`').skip(1).step_by(2)
}

/// The name in each row of a text's tables.
fn first_column(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter(|line| line.starts_with("| `")).filter_map(|line| quoted(line).next())
}

/// A line for each thing that a game, a mod or a save can name: `WHAT NAME`, or `WHAT NAME PART`.
fn stock_names() -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    let catalogue = Machine::new().run("mod api");
    for section in catalogue.replace("\n## ", "\n### ").split("\n### ") {
        let heading = section.lines().next().unwrap().to_lowercase();
        let what = match heading.as_str() {
            "kinds" => "kind",
            "tile types" => "tile",
            "input actions" => "action",
            other => other,
        };
        for entry in section.split("\n#### ").skip(1) {
            let own = format!("{what} {}", quoted(entry).next().unwrap());
            let states = entry.lines().filter_map(|line| line.split_once("Its states are"));
            names.extend(
                states.flat_map(|(_, list)| quoted(list)).map(|state| format!("{own} states {state}")),
            );
            // A tile type has its behaviour's fields.
            let behaviour =
                entry.split_once("It has the behaviour").and_then(|(_, rest)| quoted(rest).next());
            let of_behaviour = behaviour.map_or("", |name| {
                let behaviours = catalogue.split("### Tile behaviours").skip(1);
                let mut entries = behaviours.flat_map(|section| section.split("\n#### "));
                entries.find(|entry| entry.starts_with(&format!("`{name}`"))).unwrap()
            });
            let part = if what == "tile" { "fields" } else { "variables" };
            names.extend(
                first_column(entry).chain(first_column(of_behaviour)).map(|it| format!("{own} {part} {it}")),
            );
            names.insert(own);
        }
        names.extend(
            first_column(section).map(|it| format!("{} {it}", if what == "action" { what } else { "field" })),
        );
    }
    for folder in ["textures", "sprites", "sounds"] {
        let files = fs::read_dir(Path::new(CHECKOUT).join("assets").join(folder)).unwrap();
        let files =
            files.map(|file| file.unwrap().path()).filter(|file| file.is_dir() == (folder == "sprites"));
        names.extend(files.map(|file| format!("{folder} {}", embercast_world::name_of(&file))));
    }
    names
}

#[test]
fn no_stock_name_has_gone() {
    let (then, now) = (fs::read_to_string(frozen("names.txt")).unwrap(), stock_names());
    let gone: Vec<&str> = then.lines().filter(|name| !now.contains(*name)).collect();
    assert!(gone.is_empty() && then.lines().count() > 500, "games and saves rely on these: {gone:#?}");
}
