//! Screens, translations, tests, settings, templates, exports and the layout.

use egui::Key;

use super::{PROGRAM, ROOM_FILE, User, in_the_hall, small_game};
use crate::kit::{Machine, assert_has};

#[test]
fn a_screen_is_drawn_again_as_it_is_typed() {
    let (machine, mut user) = in_the_hall("");
    let blue_pixels = |user: &User| {
        let pixels = user.0.state().screen().into_iter().flat_map(|picture| &picture.pixels);
        pixels.filter(|pixel| pixel.to_array() == [0, 0, 255, 255]).count()
    };
    user.click("Screen");
    user.click("Edit a copy");
    user.settle();
    assert_eq!(blue_pixels(&user), 0);
    user.fill("Source", "[[item]]\nwidth = 400\nheight = 400\nfill = '#0000ff'\n");
    user.wait_until(|user| blue_pixels(user) > 1000);
    assert!(!machine.path("game/screens/hud.toml").exists());
    user.write("mistake");
    user.wait_until(|user| user.sees("Line 5"));
    assert!(blue_pixels(&user) > 1000);
}

#[test]
fn a_language_is_added_and_what_it_lacks_is_typed_in() {
    let (machine, mut user) = in_the_hall("[dialogue.talk]\npages = ['A \"cold\" night.']\n");
    user.click("Translations");
    user.click("Add language…");
    user.fill("Its code, such as de or pt_BR", "de");
    user.click("Create");
    user.wait_until(|user| user.sees("de: "));
    user.fill("Translation of A \"cold\" night.", "Eine \"kalte\" Nacht.");
    user.key(Key::Enter);
    user.wait_until(|user| user.sees("de: ") && !user.sees("cold"));
    user.command(Key::S);
    assert_has(&machine.text("game/lang/de.po"), r#"msgstr "Eine \"kalte\" Nacht.""#);
}

#[test]
fn scenarios_run_with_the_unsaved_edits() {
    let machine = Machine::with_game();
    machine.write(
        "game/tests/rich.toml",
        "grid = '.'\nspawn.start.at = [0.5, 0.5]\n[test]\ninput = '1 wait'\nexpect = 'flag.rich'\n",
    );
    let mut user = User::new(&machine, Some("game"));
    user.click("Tests");
    user.click("Run all");
    user.settle();
    user.assert_sees(&["1 of 2 passed", "rich failed", "flag.rich"]);
    user.click("rich");
    user.fill("Source", &machine.text("game/tests/rich.toml").replace("'flag", "'not flag"));
    user.click("Run rich");
    user.settle();
    user.assert_sees(&["1 of 1 passed"]);
}

#[cfg(unix)]
#[test]
fn a_test_is_recorded_from_play() {
    let machine = small_game();
    // With no window to play in, `sim` makes the moves and records them.
    let script = r#"[ "$1" = play ] || exec "$0" "$@"; exec "$0" sim "$2" "$3" "$4" "$5" --input "$MOVES""#;
    let moves = machine.path("moves.input");
    let mut user = User::running(&machine, Some("game"), move || {
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", script, PROGRAM]).env("MOVES", &moves);
        shell
    });
    user.click("Tests");
    user.click("Record a test…");
    user.fill("New name", "stroll");
    user.click("Record");
    user.wait_until(|user| user.sees("1 of 1 passed"));
    user.command(Key::S);
    assert_has(&machine.text("game/tests/stroll.toml"), "40 forward");
    machine.run("test game");
    machine.edit("game/tests/stroll.toml", "40 forward", "4 forward");
    assert_has(&machine.refusal("test game"), "player.x");
}

#[test]
fn the_settings_have_a_form() {
    let (machine, mut user) = in_the_hall("");
    user.click("game");
    user.click("Settings");
    user.fill("Field of view", "80");
    user.key(Key::Enter);
    user.command(Key::S);
    user.settle();
    assert_has(&machine.text("game/game.toml"), "field_of_view = 80");
    user.assert_sees(&["No problems"]);
}

#[test]
fn each_template_starts_a_project_without_problems() {
    let machine = Machine::new();
    for template in ["Empty", "Peaceful", "Explore", "Crawler", "Shooter"] {
        let mut user = User::new(&machine, None);
        user.click("New project");
        user.fill("Folder", &machine.path(template).to_string_lossy());
        user.click(template);
        user.click("Create");
        user.settle();
        user.assert_sees(&["All saved"]);
        assert!(user.0.state().viewport().is_some() && user.sees("No problems"), "{template}");
    }
    assert!(machine.path("Crawler/screens").exists() && machine.files("Empty/rooms").len() == 1);
}

#[test]
fn export_offers_each_platform_and_the_web() {
    let machine = small_game();
    machine.stand_in_for_the_web_runtime();
    let mut user = User::new(&machine, Some("game"));
    let other = if cfg!(windows) { "macOS" } else { "Windows" };
    for label in ["File", "Export…", other, "Export"] {
        user.click(label);
    }
    user.assert_sees(&[&format!("choose the release of Embercast for {other}"), "Linux", "macOS"]);
    user.click("Web");
    user.fill(
        "Another release of Embercast to take the engine from (optional)",
        &machine.path("release").to_string_lossy(),
    );
    user.click("Export");
    user.settle();
    user.assert_sees(&["The export has finished"]);
    assert!(machine.path("game-web/index.html").exists());
}

#[test]
fn the_layout_is_remembered_until_it_is_reset() {
    let machine = small_game();
    let mut user = User::new(&machine, Some("game"));
    user.click("Tests");
    user.0.run_steps(25);
    drop(user);
    let mut user = User::new(&machine, Some("game"));
    assert!(user.sees("Run all"));
    user.click("Window");
    user.click("Reset layout");
    assert!(!user.sees("Run all") && machine.text(ROOM_FILE) == super::ROOM);
}
