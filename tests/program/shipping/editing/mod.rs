//! The studio, driven through its widgets.

mod adding;
mod building;
mod panels;
mod prefabs;
mod storeys;
mod wiring;

use std::fs;

use egui::{Event, Key};
use egui_kittest::kittest::Queryable;

use super::PROGRAM;
use super::user::User;
use crate::kit::{Machine, assert_has};

const ROOM: &str = "\
grid = '''
########
#......#
#......#
########
'''
spawn.start.at = [1.5, 1.5]
light = [{ at = [3.5, 1.5], color = '#ff8040' }]
entity = [{ kind = 'barrel', at = [5.5, 1.5] }]

[cutscene.tour]
smooth = true
path = [
  { tick = 0, at = [1.5, 2.5], caption = 'The hall.' },
  { tick = 30, at = [4, 2], facing = 300, look = 9, fade = 0.5 },
  { tick = 60, at = [6.5, 2.5] },
]
";
const ROOM_FILE: &str = "game/rooms/shrine.toml";

fn small_game() -> Machine {
    let machine = Machine::with_game();
    ["game/tests", "game/scripts"].into_iter().for_each(|it| fs::remove_dir_all(machine.path(it)).unwrap());
    machine.write(ROOM_FILE, ROOM);
    machine
}

/// An empty hall, whose east wall is straight ahead of the player.
const HALL: &str = "\
# The hall.
ambient = '#808080'
grid = '''
############
#........###
#........###
#........###
#........###
#........###
#........###
#........###
############
'''
spawn.start.at = [1.5, 4.5] # by the west wall
";

/// Somebody at the hall, with `more` added to its file.
fn in_the_hall(more: &str) -> (Machine, User) {
    let machine = small_game();
    machine.write(ROOM_FILE, format!("{HALL}{more}"));
    let user = User::new(&machine, Some("game"));
    (machine, user)
}

/// The room's file once it has been saved.
fn saved(machine: &Machine, user: &mut User) -> String {
    user.command(Key::S);
    machine.text(ROOM_FILE)
}

/// The room's file after a gesture, which is then checked to be one step that keeps the comments, and is undone.
#[track_caller]
fn after_one_step(machine: &Machine, user: &mut User, gesture: impl FnOnce(&mut User)) -> String {
    let before = saved(machine, user);
    gesture(user);
    let after = saved(machine, user);
    assert!(
        after != before && after.contains("# The hall.") && after.contains("# by the west wall"),
        "{after}"
    );
    user.command(Key::Z);
    assert_eq!(saved(machine, user), before);
    user.settle();
    after
}

/// The rows of the first grid of a file.
fn rows(room: &str) -> Vec<&str> {
    let lines = room.lines().skip_while(|line| !line.starts_with("grid")).skip(1);
    lines.take_while(|line| !line.starts_with(['"', '\''])).collect()
}

#[test]
fn a_two_room_game_is_built_with_the_widgets_and_its_export_plays_to_the_second() {
    let machine = Machine::with_game();
    let mut user = User::new(&machine, None);
    user.click("New project");
    user.fill("Folder", &machine.path("quest").to_string_lossy());
    user.click("Armed");
    user.click("Create");
    user.settle();
    for name in ["second", "first"] {
        user.click("Add room…");
        user.fill("New name", name);
        user.click("Create");
    }
    user.click("wall");
    user.stroke(&[[5.5, 1.5], [5.5, 7.5]]);
    user.click("locked door");
    user.stroke(&[[5.5, 1.5]]);
    user.click("portal");
    user.fill("Leads to", "second");
    user.stroke(&[[8.5, 1.5]]);
    user.click("light");
    user.stroke(&[[3.5, 3.5]]);
    user.fill("Radius", "9");
    user.click("Entities");
    for (kind, place) in [("key", [3.5, 1.5]), ("guard", [9.5, 6.5])] {
        user.click(kind);
        user.stroke(&[place]);
    }
    user.fill("worth", "250");
    user.click("quest");
    user.fill("Start", "first");
    user.settle();
    // The room that the project came with, in which it is won, is now out of reach.
    assert!(user.sees("1 warning") && !machine.path("quest/rooms/first.toml").exists());

    user.click("Save");
    let first = machine.text("quest/rooms/first.toml");
    for wanted in ["key = \"gold\"", "radius = 9", "kind = \"guard\"", "worth = 250"] {
        assert_has(&first, wanted);
    }
    assert_has(&machine.text("quest/game.toml"), "peaceful = false");
    let saved = machine.files("quest");
    for label in ["File", "Export…", "Export"] {
        user.click(label);
    }
    user.settle();
    assert!(user.sees("The export has finished") && machine.files("quest") == saved);
    drop(user);
    fs::remove_dir_all(machine.path("quest")).unwrap();
    machine.write("moves.input", "70 forward\n1 use\n40 wait\n70 forward\n70 wait\n");
    assert_eq!(machine.played("quest-export/quest", "")["room"], "second");
}

#[track_caller]
fn assert_is_shot(machine: &Machine, user: &mut User, flags: &str) {
    user.settle();
    let shown = user.0.state().viewport().unwrap();
    machine.run(&format!(
        "shot game --on cpu -o shot.png --size {}x{}{flags}",
        shown.width(),
        shown.height()
    ));
    let shot = image::open(machine.path("shot.png")).unwrap().into_rgb8();
    let differing = shot.pixels().zip(&shown.pixels).filter(|(shot, shown)| shot.0 != shown.to_array()[..3]);
    assert_eq!(differing.count(), 0);
}

#[test]
fn the_viewport_is_the_games_frame_as_a_light_is_dragged_and_a_cutscene_scrubbed() {
    let machine = small_game();
    let (files, mut user) = (machine.files("game"), User::new(&machine, Some("game")));
    assert_is_shot(&machine, &mut user, "");
    let before = user.0.state().viewport().cloned();
    user.stroke(&[[3.5, 1.5], [4.5, 2.0], [5.5, 2.5]]);
    user.settle();
    assert!(user.0.state().viewport().cloned() != before && machine.files("game") == files);
    user.command(Key::S);
    assert_eq!(machine.text(ROOM_FILE), ROOM.replace("[3.5, 1.5]", "[5.5, 2.5]"));
    assert_is_shot(&machine, &mut user, "");

    user.click("tour");
    user.fill("Scrub", "20");
    user.0.key_press(Key::Enter);
    user.settle();
    let scrubbed = user.0.state().viewport().cloned().unwrap();
    drop(user);
    let trigger = "entity = [{ kind = 'trigger', at = [1.5, 1.5], do = 'cutscene(tour)' }, ";
    machine.write(ROOM_FILE, machine.text(ROOM_FILE).replace("entity = [", trigger));
    let is_the_frame = |ticks: u32| {
        machine.write("wait.input", format!("{ticks} wait\n"));
        machine.run(&format!(
            "shot game --on cpu -o shot.png --hud --input wait.input --size {}x{}",
            scrubbed.width(),
            scrubbed.height()
        ));
        let shot = image::open(machine.path("shot.png")).unwrap().into_rgb8();
        shot.pixels().zip(&scrubbed.pixels).all(|(shot, shown)| shot.0 == shown.to_array()[..3])
    };
    // The trigger takes a tick or two to start it.
    assert!((21..=23).any(is_the_frame));
}

#[test]
fn a_rooms_first_light_shows_at_once_even_if_its_click_comes_in_a_slow_frame() {
    let machine = small_game();
    machine.edit(ROOM_FILE, "light = ", "# ");
    let mut user = User::new(&machine, Some("game"));
    user.click("light");
    let pos = user.0.state().on_the_grid([3.5, 1.5]).unwrap();
    let button = |pressed| Event::PointerButton {
        pos,
        button: egui::PointerButton::Primary,
        pressed,
        modifiers: egui::Modifiers::NONE,
    };
    let away = Event::PointerMoved(egui::pos2(900.0, 1200.0));
    user.0.input_mut().events.extend([Event::PointerMoved(pos), button(true), button(false), away]);
    user.settle();
    user.command(Key::S);
    assert_has(&machine.text(ROOM_FILE), "[[light]]");
    assert_is_shot(&machine, &mut user, "");
}

#[test]
fn each_tool_makes_one_step() {
    let machine = small_game();
    let mut user = User::new(&machine, Some("game"));
    let mut grid_after = |act: &dyn Fn(&mut User)| {
        act(&mut user);
        user.command(Key::S);
        let text = machine.text(ROOM_FILE);
        user.command(Key::Z);
        user.command(Key::S);
        assert_eq!(machine.text(ROOM_FILE), ROOM);
        text.lines().skip(2).take(2).collect::<Vec<_>>().join(" ")
    };
    let with = |tool: &'static str, places: &'static [[f64; 2]]| {
        move |user: &mut User| {
            user.click(tool);
            user.stroke(places);
        }
    };
    assert_eq!(grid_after(&with("Rectangle", &[[2.5, 1.5], [6.5, 2.5], [3.5, 2.5]])), "#.##...# #.##...#");
    assert_eq!(grid_after(&with("Fill", &[[2.5, 2.5]])), "######## ########");
    let moved = |user: &mut User| {
        with("Select", &[[0.5, 0.5], [0.5, 1.5]])(user);
        user.stroke(&[[0.5, 1.5], [1.5, 1.5], [2.5, 2.5]]);
    };
    assert_eq!(grid_after(&moved), "..#....# #.#....#");
    let pasted = |user: &mut User| {
        user.stroke(&[[7.5, 0.5], [7.5, 1.5]]);
        let copied = user.copy();
        user.0.hover_at(user.0.state().on_the_grid([4.5, 1.5]).unwrap());
        user.0.run_steps(2);
        user.0.event(Event::Paste(copied));
    };
    assert_eq!(grid_after(&pasted), "#...#..# #...#..#");
    let picked = |user: &mut User| {
        with("Pick", &[[2.5, 1.5]])(user);
        user.stroke(&[[7.5, 1.5], [7.5, 2.5]]);
    };
    assert_eq!(grid_after(&picked), "#....... #.......");
}

#[test]
fn dialogue_and_wiring_are_edited_in_the_details() {
    let machine = small_game();
    let mut user = User::new(&machine, Some("game"));
    user.click("Add dialogue");
    user.fill("Text", "Who goes \"there\"?");
    user.click("Add choice");
    user.fill("Do", "flag.friend = 1");
    user.click("Entities");
    user.click("trigger");
    user.stroke(&[[2.5, 1.5]]);
    user.fill("Do", "dialogue(talk)");
    user.0.key_press(Key::Enter);
    user.0.key_press(Key::Num7);
    user.0.run_steps(2);
    user.stroke(&[[2.5, 1.5], [5.5, 1.5]]);
    user.command(Key::S);
    assert_has(&machine.text(ROOM_FILE), "link = \"barrel\"");
    user.command(Key::Z);
    user.command(Key::S);
    machine.write("moves.input", "30 forward\n90 wait\n1 choose 1\n5 wait\n");
    assert_eq!(machine.played(PROGRAM, "game")["flags"]["friend"], 1.0);
}

#[test]
fn the_hud_the_mods_the_weapons_and_the_air_are_edited_in_the_details() {
    let machine = small_game();
    machine.plain_mod("wind", "");
    machine.install("wind");
    machine.write("game/game.toml", "id = 'game'\n\n[weapons.knife]\nweapon.damage = 5 # blunt\n");
    let mut user = User::new(&machine, Some("game"));
    for (field, value) in [("Fog", "#102030"), ("Fog distance", "9"), ("Murk distance", "5")] {
        user.fill(field, value);
    }
    for label in
        ["game", "Choose HUD", "score", "Choose HUD", "Choose Mods", "wind", "Choose Mods", "Weapon knife"]
    {
        user.click(label);
    }
    user.fill("weapon.damage", "7");
    user.click("Weapon knife");
    user.click("Add weapon…");
    user.fill("New name", "wand");
    user.click("Create");
    user.settle();
    user.click("Weapon wand");
    user.fill("weapon.slot", "4");
    user.0.key_press(Key::Enter);
    user.settle();
    user.command(Key::S);
    user.click("Problems");
    user.assert_sees(&["No problems"]);
    assert_eq!(
        machine.text("game/game.toml"),
        "id = 'game'\nhud = [\"health\", \"ammo\"]\nmods = [\"wind\"]\n\n[weapons.knife]\nweapon.damage = 7 # blunt\n\n\
         [weapons.wand]\nlike = \"pistol\"\nslot = 4\n"
    );
    assert_has(&machine.text(ROOM_FILE), "fog = { color = \"#102030\", distance = 9 }");
    assert_has(&machine.text(ROOM_FILE), "[water]\ndistance = 5");
}

#[test]
fn leaving_asks_a_failed_save_stops_it_and_a_crash_is_recovered_from() {
    let machine = small_game();
    let mut user = User::new(&machine, Some("game"));
    user.fill("Name", "Unsaved");
    let writable = fs::metadata(machine.path(ROOM_FILE)).unwrap().permissions();
    let mut locked = writable.clone();
    locked.set_readonly(true);
    fs::set_permissions(machine.path(ROOM_FILE), locked).unwrap();
    machine.run("new other");
    for (folder, answer, outcome) in
        [("other", "Save and go on", "read-only"), ("absent", "Discard", "can't be opened")]
    {
        user.click("File");
        user.click("Open project…");
        user.fill("Folder", &machine.path(folder).to_string_lossy());
        user.click("Open");
        user.click(answer);
        assert!(user.sees(outcome) && user.sees("1 unsaved"));
        user.click("Cancel");
    }
    user.0.run_steps(25);
    drop(user);

    fs::set_permissions(machine.path(ROOM_FILE), writable).unwrap();
    let mut user = User::new(&machine, Some("game"));
    user.click("Restore");
    for label in ["File", "Quit", "Save and go on"] {
        user.click(label);
    }
    assert_has(&machine.text(ROOM_FILE), "name = \"Unsaved\"");
    assert!(!User::new(&machine, Some("game")).sees("Restore"));
}

#[test]
fn a_mod_is_trusted_built_and_mended_in_the_studio_and_its_crash_loses_nothing() {
    let machine = small_game();
    machine.run("mod new game/mods/gust --lang c");
    machine.run("mod build game/mods/gust");
    fs::remove_dir_all(machine.path("home")).unwrap();
    let mut user = User::new(&machine, Some("game"));
    assert!(user.0.state().viewport().is_none());
    user.click("Trust it");
    user.settle();
    assert!(user.0.state().viewport().is_some());

    // Far more output than a pipe holds, while the log is hidden.
    let warnings: String =
        (0..400).map(|number| format!("#warning {number} {}\n", "x".repeat(500))).collect();
    machine.write("game/mods/gust/src/noisy.c", format!("int noisy;\n{warnings}"));
    machine.write("game/mods/gust/src/broken.c", "int fine;\n\nint broken = nowhere;\n");
    user.click("Files");
    user.wait_until(|user| user.sees("noisy.c"));
    user.click("mods/gust/src/mod.c");
    user.click("Build");
    user.settle();
    user.assert_sees(&["The build has failed", "401 problems"]);
    user.click("mods/gust/src/broken.c:3");
    user.0.event(Event::Text("enum { nowhere }; ".into()));
    user.0.run_steps(2);
    user.click("Build");
    user.settle();
    assert_eq!(
        machine.text("game/mods/gust/src/broken.c"),
        "int fine;\n\nenum { nowhere }; int broken = nowhere;\n"
    );
    assert!(user.sees("The build has finished"));

    user.fill(
        "Source",
        "#include <stdlib.h>\n__attribute__((constructor)) static void crash(void) { abort(); }\n",
    );
    user.click("Build");
    user.fill("Name", "Still here");
    user.settle();
    user.command(Key::S);
    assert!(user.0.state().viewport().is_none());
    assert_has(&machine.text(ROOM_FILE), "Still here");
}

#[cfg(unix)]
#[test]
fn play_is_given_the_unsaved_edits_and_the_project_stays_as_it_was() {
    let machine = small_game();
    // With no window to play in, `play` keeps what it was given, and the other commands run as they are.
    let script = r#"[ "$1" = play ] || exec "$0" "$@"; cp -R "$2" "$KEPT"; echo "$@" > "$KEPT/flags""#;
    let kept = machine.path("played");
    let mut user = User::running(&machine, Some("game"), move || {
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", script, PROGRAM]).env("KEPT", &kept);
        shell
    });
    let files = machine.files("game");
    user.fill("Name", "Unsaved");
    user.0.get_by_label("Play from here").click();
    user.wait_until(|user| user.sees("The game has finished"));
    assert_has(&machine.text("played/rooms/shrine.toml"), "Unsaved");
    assert_has(&machine.text("played/flags"), "--room=shrine --at=1.5,1.5 --facing=0");
    assert!(machine.files("game") == files);

    user.click("tour");
    user.fill("Scrub", "60");
    user.0.key_press(Key::Enter);
    user.click("wall");
    user.stroke(&[[6.5, 2.5], [5.5, 2.5], [6.5, 2.5], [6.5, 1.5]]);
    user.click("tour");
    user.settle();
    fs::remove_dir_all(machine.path("played")).unwrap();
    user.0.get_by_label("Play from here").click();
    user.wait_until(|user| user.sees("The game has finished") && machine.path("played/flags").exists());
    assert_has(&machine.text("played/flags"), "--at=4.5,2.5");
}

#[test]
fn a_room_with_a_storey_is_shown_and_its_shapes_are_edited_in_the_details() {
    let machine = small_game();
    let upstairs = "[[storey]]\nz = 1.5\ngrid = ['########', '#__....#', '#__....#', '########']\n";
    let corners = "shape = [[0, 0], [1, 0], [1, 0.5]]";
    let room = ROOM.replace("spawn.start", &format!("legend.o = {{ wall = true, {corners} }}\nspawn.start"));
    machine.write(ROOM_FILE, room.replacen("#..", "#.o", 1) + upstairs);
    let mut user = User::new(&machine, Some("game"));
    assert_is_shot(&machine, &mut user, "");
    user.stroke(&[[2.5, 1.5]]);
    ["Surfaces", "Heights", "Behaviour"].into_iter().for_each(|heading| user.click(heading));
    user.fill("West face", "oak");
    user.stroke(&[[7.5, 2.5]]);
    user.fill("Shape", "round_pillar");
    user.stroke(&[[5.5, 1.5]]);
    user.fill("Storey", "1");
    user.0.key_press(Key::Enter);
    user.command(Key::S);
    let room = machine.text(ROOM_FILE);
    let faced = format!("faces = {{ west = \"oak\" }}, {corners}");
    for wanted in [&faced, "shape = \"round_pillar\"", "storey = 1", upstairs] {
        assert_has(&room, wanted);
    }
    assert_is_shot(&machine, &mut user, "");
}

#[test]
fn a_new_page_is_blank_and_any_cell_can_be_wired() {
    let machine = small_game();
    machine.write(
        ROOM_FILE,
        ROOM.replace("spawn.start", "legend.o.if = 'flag.on'\nspawn.start").replacen("#..", "#.o", 1),
    );
    let mut user = User::new(&machine, Some("game"));
    user.click("Add dialogue");
    user.click("Add choice");
    user.stroke(&[[2.5, 1.5]]);
    user.fill("If", "flag.open");
    user.stroke(&[[7.5, 2.5]]);
    user.fill("Do", "flag.open = 1");
    user.command(Key::S);
    let room = machine.text(ROOM_FILE);
    for wanted in ["pages = [\"\"]", "choices = [\"\"]", "flag.open = 1"] {
        assert_has(&room, wanted);
    }
    assert!(!room.contains("#.o") || !room.contains("flag.on"), "{room}");
}

#[test]
fn a_variable_that_its_script_works_out_shows_no_false_number() {
    let machine = small_game();
    machine.write("game/scripts/own.gob", "kind vat : barrel { var full = health  var keen = 2 * skill }");
    machine.edit(ROOM_FILE, "'barrel'", "'vat'");
    let mut user = User::new(&machine, Some("game"));
    user.stroke(&[[5.5, 1.5]]);
    user.assert_sees(&["full is set by its script"]);
    assert!(user.sees("keen") && !user.sees("keen is set by its script"));
}

#[test]
fn the_copy_of_a_project_goes_when_its_studio_does() {
    use std::io::Write;
    use std::process::Stdio;
    let machine = small_game();
    let load = serde_json::json!({"Load": {
        "root": machine.path("game"), "mirror": machine.path("copy"), "lone": false, "room": "rooms/shrine.toml",
        "unsaved": [], "looks_at_disk": true, "mods": [], "trust": false, "agreed": [],
    }});
    let mut command = machine.command("studio --serve --on cpu");
    let mut preview = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    writeln!(preview.stdin.take().unwrap(), "{load}").unwrap();
    assert_has(&crate::kit::said(&preview.wait_with_output().unwrap()), "\"changed\":true");
    assert!(!machine.path("copy").exists());
}

#[test]
fn the_warnings_of_check_are_shown_and_are_not_called_problems() {
    let machine = small_game();
    machine.write("game/icon.png", "no picture");
    let mut user = User::new(&machine, Some("game"));
    user.click("Problems");
    user.assert_sees(&["1 warning", "this icon can't be read"]);
}
