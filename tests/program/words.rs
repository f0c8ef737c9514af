//! Gathering a game's texts, translating them, and shipping the translation.

use std::fs;

use embercast_words::Phrases;
use embercast_world::{Problems, Source};
use serde_json::json;

use crate::kit::{CHECKOUT, CORRIDOR, Machine, assert_has};

const GREETING: &str = "entity = [{ kind = 'trigger', at = [1.5, 1.5], do = 'dialogue(hello)' }]
dialogue.hello = { speaker = 'Guard', pages = ['Who goes there?'], choices = ['A friend.'] }";

const GERMAN: &str = "msgid \"Who goes there?\"\nmsgstr \"Wer stört?\"\n";

fn game(room: &str) -> Machine {
    let machine = Machine::new();
    machine.write("game/game.toml", "id = 'trial'\n[titles]\nrust = 'Rusty key'");
    machine.write("game/rooms/hall.toml", format!("{CORRIDOR}{room}"));
    machine
}

fn texts_in(pot: &str) -> Vec<String> {
    let phrases = Phrases::read(&Source::new("game.pot", pot), &mut Problems::default());
    phrases.into_iter().map(|phrase| phrase.text).collect()
}

fn gathered(machine: &Machine) -> String {
    machine.run("text game -o game.pot");
    fs::read_to_string(machine.path("game.pot")).unwrap()
}

#[test]
fn text_gathers_from_rooms_scripts_screens_and_the_engine() {
    let machine = game(
        "name = 'Great Hall'
        entity = [
          { kind = 'sign', at = [3.5, 1.5], title = 'Old sign', vars = { words = 'Keep out' } },
          { kind = 'key', at = [4.5, 1.5], key = 'iron', do = 'toast(\"Got it.\"), sound(\"splash\")' },
        ]
        cutscene.intro.path = [{ tick = 0, at = [1.5, 1.5], caption = 'Long ago' }]",
    );
    machine.write(
        "game/scripts/a.gob",
        "kind sign { var words = \"\"\nany -> any on use (toast(\"{player.score} coins\")) }",
    );
    machine.write("game/screens/hud.toml", "[[item]]\ntext = 'Life {player.health}'");
    let pot = gathered(&machine);
    let own = [
        "Great Hall",
        "Old sign",
        "Keep out",
        "Got it.",
        "iron key",
        "Rusty key",
        "Long ago",
        "Life {player.health}",
    ];
    for text in own.into_iter().chain(["New game", "Field of view", "Step left", "Slot {number}", "Ammo"]) {
        assert!(texts_in(&pot).iter().any(|found| found == text), "`{text}` is not in:\n{pot}");
    }
    assert_has(&pot, "#: scripts/a.gob:2\nmsgid \"{player.score} coins\"\nmsgid_plural");
    assert_eq!(gathered(&machine), pot);
}

#[test]
fn text_writes_over_no_translation() {
    let machine = game("");
    machine.write("game/lang/de.po", gathered(&machine) + GERMAN);
    assert_has(&machine.refusal("text game -o game/lang/de.po"), "would be lost");
}

#[test]
fn each_listed_text_of_the_engine_is_still_in_its_code() {
    let machine = Machine::new();
    let folders =
        ["core/sim/src", "load/game/src", "mods/base/src", "player/src", "show/session/src", "show/view/src"];
    let files = folders.iter().flat_map(|folder| machine.files(format!("{CHECKOUT}/{folder}")));
    let code: String = files.map(|(_, bytes)| String::from_utf8(bytes).unwrap()).collect();
    for text in texts_in(&fs::read_to_string(format!("{CHECKOUT}/assets/lang/library.pot")).unwrap()) {
        let is_there = |words: &str| code.contains(words) || code.contains(&words.replace(' ', "_"));
        assert!(text.split(['{', '}']).step_by(2).all(is_there), "`{text}` is no longer shown");
    }
}

#[test]
fn a_save_and_a_recording_are_the_same_in_every_language() {
    let machine =
        game("entity = [{ kind = 'trigger', at = [1.5, 1.5], do = 'toast(\"{player.health} lives\")' }]");
    let forms = "msgstr[0] \"Ein Leben\"\nmsgstr[1] \"Leben: {player.health}\"";
    machine
        .write("game/lang/de.po", format!("msgid \"{{player.health}} lives\"\nmsgid_plural \"\"\n{forms}"));
    let [english, german] = ["en", "de"].map(|code| {
        let played = machine
            .sim(&format!("game --language {code} --record {code}.input --save {code}.save"), "5 wait");
        (played["hash"].clone(), fs::read(machine.path(format!("{code}.input"))).unwrap())
    });
    assert_eq!(english, german);
    assert_has(
        &machine.sim("game --language de --load en.save", "1 wait")["screens"].to_string(),
        "Leben: 100",
    );
    assert_has(
        &machine.sim("game --language en --load de.save", "1 wait")["screens"].to_string(),
        "100 lives",
    );
}

#[test]
fn the_systems_locale_chooses_and_a_language_that_the_game_lacks_is_refused() {
    let machine = game(GREETING);
    machine.write("game/lang/de.po", GERMAN);
    machine.write("wait.input", "5 wait");
    let done =
        machine.command("sim game --input wait.input --json").env("LANGUAGE", "fr:de_AT").output().unwrap();
    assert_has(&String::from_utf8_lossy(&done.stdout), "Wer stört?");
    assert_has(&machine.refusal("sim game --input wait.input --language fr"), "this game has de, en");
}

#[test]
fn a_packed_mod_translates_what_the_project_does_not_and_an_export_keeps_both() {
    let machine = game(GREETING);
    machine.write("game/lang/de.po", GERMAN);
    machine.write("game/lang/de.mo", "");
    machine.write("game/fonts/OFL.txt", "Terms");
    machine.write(
        "game/fonts/serif.ttf",
        fs::read("/usr/share/fonts/truetype/noto/NotoSerif-Regular.ttf").unwrap(),
    );
    machine.plain_mod("german", "");
    machine.write("german/lang/de.po", GERMAN.replace("stört", "da") + "msgid \"Guard\"\nmsgstr \"Wache\"");
    machine.install("german");
    machine.run("export game --mod german -o out");
    let wanted = json!({"speaker": "Wache", "text": "Wer stört?", "choices": ["A friend."]});
    assert_eq!(machine.sim("out/data --language de", "5 wait")["dialogue"], wanted);
    let are_shipped = ["fonts/serif.ttf", "fonts/OFL.txt", "lang/de.mo"]
        .map(|file| machine.path("out/data").join(file).exists());
    assert_eq!(are_shipped, [true, true, false]);
}

#[test]
fn the_explore_template_has_each_of_its_texts_in_german() {
    let machine = Machine::new();
    machine.run("new game --template explore");
    let translated = texts_in(&fs::read_to_string(machine.path("game/lang/de.po")).unwrap());
    let mut missing = texts_in(&gathered(&machine));
    missing.retain(|text| !translated.contains(text));
    assert_eq!(missing, ["game"], "only its title is left to its maker");
    assert_has(&machine.run("check game"), "No problems");
    machine.run("test game");
}

#[test]
fn the_explore_template_is_won_with_the_code_that_its_notes_give() {
    let machine = Machine::new();
    machine.run("new game --template explore");
    let won = |last_digit: u8| {
        let to_the_lock = "240 forward, 1 use, 40 wait, 200 forward, 1 turn 90, 1 use, 2 wait";
        let to_the_beacon = "1 turn -90, 60 wait, 90 forward, 60 wait, 200 forward, 1 use, 600 wait";
        let moves = format!("{to_the_lock}, 1 choose 4, 1 choose 7, 1 choose {last_digit}, {to_the_beacon}");
        machine.sim("game", &moves)["won"] == true
    };
    assert_eq!([won(2), won(3)], [true, false]);
}

#[test]
fn a_wrong_placeholder_is_found_on_its_line_in_a_project_and_in_a_mod() {
    let machine = game("");
    machine.plain_mod("german", "");
    for (command, folder) in [("check", "game"), ("mod check", "german")] {
        machine.write(&format!("{folder}/lang/de.po"), "msgid \"Slot {number}\"\nmsgstr \"Platz {nummer}\"");
        let said = machine.refusal(&format!("{command} {folder}"));
        assert_has(&said, "de.po:2");
        assert_has(&said, "did you mean `number`?");
    }
}
