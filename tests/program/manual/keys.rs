//! The pages of keys and the JSON Schemas, against the readers and against real files.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::kit::{CHECKOUT, Machine, assert_has, said};

#[test]
fn the_pages_of_keys_are_not_stale() {
    for (name, text) in embercast_modkit::key_pages() {
        let page = Path::new(CHECKOUT).join("docs").join(name);
        if std::env::var_os("UPDATE_GOLDEN").is_some() {
            fs::write(&page, &text).unwrap();
        }
        assert!(
            fs::read_to_string(page).unwrap().replace("\r\n", "\n") == text,
            "run this test with UPDATE_GOLDEN=1"
        );
    }
}

fn schema(machine: &Machine, name: &str) -> Value {
    serde_json::from_slice(&fs::read(machine.path(format!("game/.schemas/{name}.json"))).unwrap()).unwrap()
}

/// What a schema finds wrong with a file's text.
fn faults(schema: &Value, text: &str) -> Option<String> {
    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    compiler.add_resource("urn:schema", schema.clone()).unwrap();
    let index = compiler.compile("urn:schema", &mut schemas).unwrap();
    let file = toml::from_str::<Value>(text).unwrap();
    schemas.validate(&file, index).err().map(|error| format!("{error:#}"))
}

#[test]
fn every_file_of_the_demo_the_templates_and_the_stock_mods_fits_its_schema() {
    let machine = Machine::new();
    machine.run("new game");
    let mut checked = 0;
    for folder in ["assets/game", "tools/modkit/templates", "mods", "tests/frozen"] {
        for (file, bytes) in machine.files(Path::new(CHECKOUT).join(folder)) {
            let parent = file.parent().and_then(Path::file_name).unwrap_or_default();
            let name = match parent.to_str().unwrap() {
                _ if file.extension().is_none_or(|it| it != "toml") => continue,
                _ if file.ends_with("game.toml") => "game",
                "rooms" | "tests" => "room",
                "screens" => "screen",
                _ => continue,
            };
            let text = String::from_utf8(bytes).unwrap().replace("@TITLE@", "'A title'");
            assert_eq!(faults(&schema(&machine, name), &text), None, "{}", file.display());
            checked += 1;
        }
    }
    assert!(checked > 100, "{checked}");
}

#[test]
fn a_schema_finds_a_wrong_key_a_wrong_type_and_a_number_out_of_range() {
    let machine = Machine::new();
    machine.run("new game");
    for (name, text) in [
        ("room", "light = [{ radios = 3 }]"),
        ("room", "[[storey]]\nlegend.a.shapes = [{ top = 'high' }]"),
        ("room", "entity = [{ at = [1] }]"),
        ("game", "peaceful = 'yes'"),
        ("game", "[settings]\nvolume = 200"),
        ("game", "dialogue.talk.page = []"),
        ("screen", "[[item]]\n[[item.item]]\nanchor = 'middle'"),
        ("screen", "style.panel.focus.fil = 'ink'"),
    ] {
        assert!(faults(&schema(&machine, name), text).is_some(), "{text}");
    }
}

#[test]
fn the_readers_know_each_key_of_the_schemas_of_games_and_screens() {
    // An item whose list can't be read is not looked at further.
    let value = |key: &str| if key == "each" { "'keys'" } else { "1" };
    let machine = Machine::new();
    machine.run("new game");
    for (name, file, table, heading) in [
        ("game", "game.toml", "", ""),
        ("game", "game.toml", "/definitions/settings", "[settings]"),
        ("screen", "screens/hud.toml", "", ""),
        ("screen", "screens/hud.toml", "/definitions/an-item", "[[item]]"),
    ] {
        let schema = schema(&machine, name);
        let keys = schema.pointer(table).unwrap()["properties"].as_object().unwrap().keys();
        let lines: String = keys.map(|key| format!("{key} = {}\n", value(key))).collect();
        let file = format!("game/{file}");
        let before = fs::read(machine.path(&file)).unwrap_or_default();
        machine.write(&file, format!("{heading}\nzebra = 1\n{lines}"));
        let report = said(&machine.command("check game").output().unwrap());
        let unknown: Vec<&str> = report.lines().filter(|line| line.contains("unknown key")).collect();
        assert!(unknown.len() == 1 && unknown[0].contains("zebra"), "{report}");
        machine.write(&file, before);
    }
}

#[test]
fn schemas_are_renewed_and_the_makers_own_taplo_file_stays() {
    let machine = Machine::new();
    machine.run("new game");
    let fresh: Vec<(PathBuf, Vec<u8>)> = machine.files("game/.schemas");
    machine.write("game/.schemas/room.json", "{}");
    machine.write("game/.taplo.toml", "# mine");
    machine.run("schema game");
    assert!(machine.files("game/.schemas") == fresh);
    assert_eq!(fs::read(machine.path("game/.taplo.toml")).unwrap(), b"# mine");
    assert_has(&machine.refusal("schema game/rooms"), "no game.toml");
}
