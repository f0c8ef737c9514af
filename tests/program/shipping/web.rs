//! What `export --web` writes, with a runtime that is only files of the right names. `web/tests` plays the real one.

use std::fs;

use serde_json::Value;

use crate::kit::{CHECKOUT, Machine, assert_has};
use crate::sandbox::sandboxed_mod;

const EXPORT: &str = "export game --web --runtime release -o out";

fn machine_with(settings: &str) -> Machine {
    let machine = Machine::new();
    machine.project(settings);
    machine.stand_in_for_the_web_runtime();
    machine
}

impl Machine {
    /// Writes the folder `release`.
    pub(super) fn stand_in_for_the_web_runtime(&self) {
        self.write("release/web/index.html", fs::read(format!("{CHECKOUT}/web/page/index.html")).unwrap());
        self.write("release/web/embercast_bg.wasm", "code");
        self.write("release/web/version.txt", env!("CARGO_PKG_VERSION"));
    }
}

/// When the file at `path` is needed, and its bytes.
fn packed(machine: &Machine, path: &str) -> (String, Vec<u8>) {
    let (_, manifest) =
        machine.files("out/files").into_iter().find(|(file, _)| file.extension().unwrap() == "json").unwrap();
    let manifest: Value = serde_json::from_slice(&manifest).unwrap();
    for pack in manifest["packs"].as_array().unwrap() {
        let mut bytes = fs::read(machine.path("out").join(pack["file"].as_str().unwrap())).unwrap();
        for held in pack["holds"].as_array().unwrap() {
            let own: Vec<u8> = bytes.drain(..held[1].as_u64().unwrap() as usize).collect();
            if held[0] == path {
                return (pack["needed"].as_str().unwrap().into(), own);
            }
        }
    }
    panic!("no pack holds {path}");
}

#[test]
fn a_title_stays_text_and_only_what_the_first_room_shows_is_needed_at_the_start() {
    let machine = machine_with("title = 'Cats </title><b>& {engine}'");
    let picture = fs::read(format!("{CHECKOUT}/assets/textures/brick.webp")).unwrap();
    machine.write("game/textures/shown.webp", &picture);
    machine.write("game/textures/spare.webp", &picture);
    machine.edit("game/rooms/room.toml", "spawn", "legend.'#' = { wall = 'shown' }\nspawn");
    machine.write("game/CREDITS.txt", "Thanks");
    machine.run(EXPORT);
    let page = fs::read_to_string(machine.path("out/index.html")).unwrap();
    assert_has(&page, "<title>Cats &lt;/title&gt;&lt;b&gt;&amp; {engine}</title>");
    assert_eq!(packed(&machine, "data/textures/shown.webp"), ("start".into(), picture.clone()));
    assert_eq!(packed(&machine, "data/textures/spare.webp"), ("rooms".into(), picture));
    assert_eq!(packed(&machine, "built-in/sounds/music_deep.ogg").0, "later");
    assert!(machine.path("out/licenses/data/CREDITS.txt").exists());
}

#[test]
fn exporting_again_replaces_only_what_was_exported() {
    let machine = machine_with("");
    machine.run(EXPORT);
    machine.write("out/run.input", "1 wait");
    let before = machine.files("out");
    machine.edit("game/rooms/room.toml", "1.5]", "1.6]");
    machine.run(EXPORT);
    let after = machine.files("out");
    assert!(after.len() == before.len() && after != before && machine.path("out/run.input").exists());

    machine.write("out/index.html", "My own");
    let edited = machine.files("out");
    assert_has(&machine.refusal(EXPORT), "this has changed since it was exported");
    assert!(machine.files("out") == edited);

    machine.run(&format!("{EXPORT}.zip"));
    let zip = zip::ZipArchive::new(fs::File::open(machine.path("out.zip")).unwrap()).unwrap();
    assert!(zip.file_names().any(|name| name == "index.html"));
}

#[test]
fn each_mod_with_only_native_code_is_named_and_one_with_both_kinds_goes_sandboxed() {
    let machine = machine_with("");
    sandboxed_mod(&machine, "game/mods/gust", "");
    machine.run("mod build game/mods/gust");
    let strangers = ["first", "second"].map(|id| machine.probe("game/mods", id, &[]));
    let said = machine.refusal(EXPORT);
    for id in ["first", "second"] {
        assert_has(&said, &format!("mod `{id}` has only native code"));
    }
    strangers.iter().for_each(|library| fs::remove_file(machine.path(library)).unwrap());
    machine.run(EXPORT);
    assert!(packed(&machine, "data/mods/gust/lib/wasm32/gust.wasm").1.starts_with(b"\0asm"));
}

#[test]
fn a_runtime_that_is_missing_or_of_another_version_is_told_how_to_get() {
    let machine = machine_with("");
    machine.write("release/web/version.txt", "0.0.1");
    assert_has(&machine.refusal(EXPORT), "is of version 0.0.1");
    fs::remove_file(machine.path("release/web/embercast_bg.wasm")).unwrap();
    for line in [EXPORT, "export game --web -o out"] {
        assert_has(&machine.refusal(line), "`cargo xtask web` builds it");
    }
    assert!(!machine.path("out").exists());
}
