//! Each reader, on damaged copies of sound files. What it accepts is then played, and what it refuses is explained.
//!
//! `EMBERCAST_FUZZ_SECONDS=120` gives each reader that long. Wolfenstein 3D's are fuzzed beside their encoder.

mod mutation;

use std::cell::Cell;
use std::fs;
use std::path::Path;
use std::rc::Rc;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use embercast_game::settings::Control;
use embercast_game::{Game, Save};
use embercast_import::{Destination, import_tiled};
use embercast_loader::Platform;
use embercast_packs::{Home, ModFolder};
use embercast_scene::Scene;
use embercast_session::{Launch, Session};
use embercast_sim::{
    Format1Snapshot, InputFile, Mods, Rooms, Rules, ScenarioTest, Sim, Snapshot, Stage, Start,
};
use embercast_view::{Host, InstalledMod, Moment, Viewer};
use embercast_world::{Problem, Problems, Room, Source};
use glam::UVec2;
use mutation::fuzz;

use crate::kit::{CHECKOUT, Machine};

static STOCK: LazyLock<Arc<Mods>> = LazyLock::new(|| embercast_loader::load(None, &[]).unwrap());
const FROZEN: &str = "tests/frozen/0.1.0";
const MOVES: &str = "20 forward, 1 use, 1 attack, 9 turn 9 jump, 1 skip, 1 choose 1, 30 forward";

fn file(path: &str) -> Vec<u8> {
    fs::read(Path::new(CHECKOUT).join(path)).unwrap()
}

fn frozen(name: &str) -> Vec<u8> {
    file(&format!("{FROZEN}/{name}"))
}

/// The files in some folders of the checkout that end so.
fn files(folders: &[&str], ending: &str) -> Vec<Vec<u8>> {
    let all = folders.iter().flat_map(|folder| Machine::new().files(Path::new(CHECKOUT).join(folder)));
    all.filter(|(path, _)| path.extension().is_some_and(|it| it == ending)).map(|(_, bytes)| bytes).collect()
}

fn frozen_game() -> Game {
    Game::open(Some(&Path::new(CHECKOUT).join(FROZEN).join("project")), STOCK.clone()).unwrap()
}

/// Whether it went well. Showing a refusal is part of the test, since that cuts the source's text.
fn passes<T>(read: impl FnOnce() -> Result<T, Problems>) -> bool {
    read().map_err(|why| assert!(!why.to_string().is_empty())).is_ok()
}

/// Rooms that have been staged once, since reading their art for each case would be slow.
struct Staged(Vec<Stage>);

impl Rooms for Staged {
    fn load(&self, id: &str) -> Result<Stage, Problems> {
        let found = self.0.iter().find(|stage| stage.room().id == id).cloned();
        found.ok_or_else(|| Problem::in_file(id, "there is no such room").into())
    }
}

impl Staged {
    fn of(game: &Game) -> Self {
        Self(game.project().room_ids().iter().map(|id| game.load(id).unwrap()).collect())
    }

    fn play(&self, mut sim: Sim) -> Sim {
        let moves = InputFile::parse(&Source::new("moves", MOVES), &STOCK).unwrap();
        moves.inputs().for_each(|input| self.tick(&mut sim, &input));
        sim
    }
}

#[test]
fn rooms() {
    let rooms = Staged::of(&frozen_game());
    let mut sound = files(&["mods/base/tests", "mods/combat/tests", "mods/motion/tests"], "toml");
    sound.extend(files(&["tests/picture/rooms", &format!("{FROZEN}/project/rooms")], "toml"));
    sound.retain(|room| !String::from_utf8_lossy(room).contains("scripts"));
    sound.extend(vec![frozen("project/rooms/hall.toml"); 30]);
    fuzz("room", sound, |bytes| {
        passes(|| {
            let room = Arc::new(Room::parse(&Source::decode(Path::new("hall.toml"), bytes)?)?);
            let stage = Stage::new(room.clone(), rooms.0[0].rules().clone())?;
            room.test.as_ref().map(|_| ScenarioTest::new(&stage)).transpose()?;
            Ok(rooms.play(Sim::new(&stage, &Start::default())?))
        })
    });
}

#[test]
fn scripts() {
    let rooms = Staged::of(&frozen_game());
    let own = frozen("project/scripts/things.gob");
    let mut sound = files(&["mods/base/tests", "mods/combat/tests", "mods/motion/tests"], "gob");
    sound.push(file("tools/modkit/templates/project/scripts/ember.gob"));
    sound.extend(vec![own; 10]);
    fuzz("script", sound, |bytes| {
        passes(|| {
            let source = Source::decode(Path::new("own.gob"), bytes)?;
            let rules = Rules::new(&STOCK, std::slice::from_ref(&source))?;
            // One of each kind and tile that it defines is put in the player's way.
            let words: Vec<&str> = source.text().split_whitespace().collect();
            for (what, name) in words.array_windows().map(|[what, name]| (*what, *name)) {
                let key = if what == "kind" { "entity" } else { what };
                let text = format!("grid = '.x.x.'\nlegend.x.{key} = '{name}'\nspawn.start.at = [0.5, 0.5]");
                if ["kind", "tile"].contains(&what) {
                    passes(|| {
                        let room = Room::parse(&Source::new("room.toml", text))?;
                        Ok(rooms.play(Sim::new(&Stage::new(room.into(), rules.clone())?, &Start::default())?))
                    });
                }
            }
            Ok(())
        })
    });
}

#[test]
fn projects() {
    let machine = Machine::new();
    machine.project("");
    let own = String::from_utf8(frozen("project/game.toml")).unwrap();
    let own = own.replace("hall", "room").replace("chime", "pickup").replace("wings", "score");
    fuzz("project", vec![own.into()], |bytes| {
        machine.write("game/game.toml", bytes);
        passes(|| Game::open(Some(&machine.path("game")), STOCK.clone())?.check().problems.or(()))
    });
}

#[test]
fn input_files() {
    let rooms = Staged::of(&frozen_game());
    fuzz(
        "input",
        vec![frozen("recording.input"), file("tests/program/shrine.input"), MOVES.into()],
        |bytes| {
            passes(|| {
                let file = InputFile::parse(&Source::decode(Path::new("moves"), bytes)?, &STOCK)?;
                let mut sim = Sim::new(&rooms.load("hall")?, file.start("frozen")?)?;
                file.inputs().take(150).for_each(|input| rooms.tick(&mut sim, &input));
                Ok(())
            })
        },
    );
}

/// A checksum keeps damage from the state, so that is also read by itself.
#[test]
fn saves() {
    let (machine, game) = (Machine::new(), frozen_game());
    let (rooms, whole) = (Staged::of(&game), files(&[FROZEN], "save"));
    let state = |save: &Vec<u8>| {
        let line = save.split(|byte| *byte == b'\n').nth(2).unwrap();
        serde_json::from_slice::<serde_json::Value>(line).unwrap()["sim"].to_string().into_bytes()
    };
    let in_newest_format = |old: Vec<u8>| {
        let sim = Sim::restore_format_1(&serde_json::from_slice(&old).unwrap(), &rooms).unwrap();
        serde_json::to_vec(&sim.snapshot()).unwrap()
    };
    let states = || whole.iter().map(state);
    let sound = states().chain(states().map(in_newest_format)).chain(whole.first().cloned()).collect();
    fuzz("save", sound, |bytes| {
        let restored = if let Ok(snapshot) = serde_json::from_slice::<Snapshot>(bytes) {
            Sim::restore(&snapshot, &rooms)
        } else if let Ok(snapshot) = serde_json::from_slice::<Format1Snapshot>(bytes) {
            Sim::restore_format_1(&snapshot, &rooms)
        } else {
            machine.write("save", bytes);
            return passes(|| Ok(Save::read(&machine.path("save"))?));
        };
        passes(|| {
            let sim = rooms.play(restored?);
            Viewer::new(&game, &sim).unwrap().scene(&sim, Moment::Tick, None);
            Ok(())
        })
    });
}

/// Notes whether the game has complained.
struct QuietHost(Rc<Cell<bool>>);

impl Host for QuietHost {
    fn picture(&mut self, _: &Scene, size: UVec2) -> Vec<u32> {
        vec![0; size.element_product() as usize]
    }

    fn mods(&self, _: &str) -> Result<Vec<InstalledMod>, Problems> {
        Ok(Vec::new())
    }

    fn switch_mod(&mut self, _: &str, _: &str, _: bool) -> Result<(), Problems> {
        Ok(())
    }

    fn say(&mut self, _: &str) {
        self.0.set(true);
    }
}

#[test]
fn settings() {
    let machine = Machine::new();
    machine.project("peaceful = true");
    fuzz("settings", vec![frozen("settings.toml")], |bytes| {
        machine.write("settings.toml", bytes);
        let (game, complained) =
            (Game::open(Some(&machine.path("game")), STOCK.clone()).unwrap(), Rc::default());
        let (sim, settings) = (game.start(None).unwrap(), Some(machine.path("settings.toml")));
        let host = Box::new(QuietHost(Rc::clone(&complained)));
        let mut session = Session::new(game, sim, Launch { settings, ..Launch::default() }, host).unwrap();
        for (frame, key) in (0..).zip(["K", "Escape", "Down", "Enter"]) {
            session.press(Control::named(key).unwrap());
            session.advance(Duration::from_millis(20) * frame);
            session.scene(UVec2::new(320, 200));
        }
        !complained.get()
    });
}

#[test]
fn packs_manifests_and_the_mods_menu() {
    let machine = Machine::new();
    let home = Home::at(machine.path("installed"), machine.path("settings"));
    let manifest =
        "id = 'gust'\nversion = '0.1.0'\ntitle = 'G'\nneeds = ['base', 'motion@>=0.1,<3']\nabi = 1\n";
    fuzz("pack", vec![frozen("lantern.zip"), manifest.into(), frozen("mods.toml")], |bytes| {
        if bytes.starts_with(b"PK") {
            machine.write("pack.zip", bytes);
            return passes(|| embercast_modkit::install(&home, &machine.path("pack.zip")));
        }
        ["gust/mod.toml", "settings/mods.toml"].into_iter().for_each(|file| machine.write(file, bytes));
        passes(|| ModFolder::open(&machine.path("gust"))) | passes(|| home.menu("frozen"))
    });
}

#[test]
fn sounds() {
    let shortest = files(&["assets/sounds"], "ogg").into_iter().min_by_key(Vec::len).unwrap();
    fuzz("sound", vec![shortest, frozen("project/sounds/chime.wav")], |bytes| {
        embercast_sounds::Clip::decode(bytes).is_ok()
    });
}

#[test]
fn the_headers_of_libraries() {
    let own = fs::read("/bin/sh").unwrap()[..64].to_vec();
    let windows = [&b"MZ"[..], &[0; 0x3a], &[0x40, 0, 0, 0], b"PE\0\0\x64\x86"].concat();
    fuzz("library", vec![own, windows], |bytes| Platform::of_library(bytes).is_some());
}

#[test]
fn tiled_maps() {
    const JSON: &str = r##"{"orientation": "orthogonal", "width": 3, "height": 2, "tilewidth": 32, "tileheight": 32,
        "infinite": false, "properties": [{"name": "ambient", "type": "color", "value": "#ff203040"}],
        "tilesets": [{"firstgid": 1, "source": "tiles.tsx"}],
        "layers": [
          {"type": "tilelayer", "name": "Walls", "width": 3, "height": 2, "opacity": 1, "data": [1, 0, 0, 2147483650, 0, 0]},
          {"type": "group", "name": "Floor", "offsetx": 0, "layers": [
            {"type": "tilelayer", "name": "a", "width": 3, "height": 2, "encoding": "base64",
             "data": "AQAAAAEAAAABAAAAAQAAAAEAAAABAAAA"}]},
          {"type": "objectgroup", "name": "Things", "objects": [
            {"id": 1, "type": "start", "x": 48, "y": 16, "rotation": 90, "point": true},
            {"id": 2, "type": "light", "x": 32, "y": 0, "width": 64, "height": 64, "ellipse": true},
            {"id": 3, "gid": 2, "x": 64, "y": 64, "width": 32, "height": 32}]}]}"##;
    let machine = Machine::new();
    let [map, tileset, picture] =
        ["crypt.tmx", "tiles.tsx", "tiles.png"].map(|it| file(&format!("docs/tiled/{it}")));
    machine.write("tiles.png", picture);
    fuzz("tiled", vec![map.clone(), tileset.clone(), JSON.into()], |bytes| {
        let is_tileset =
            String::from_utf8_lossy(bytes).lines().take(2).any(|line| line.starts_with("<tileset"));
        machine.write("tiles.tsx", if is_tileset { bytes } else { &tileset });
        machine.write("map", if is_tileset { &map } else { bytes });
        _ = fs::remove_dir_all(machine.path("game"));
        let destination = Destination { folder: &machine.path("game"), force: false, progress: &|_| {} };
        passes(|| {
            import_tiled(&machine.path("map"), &Default::default(), &destination, |it| {
                Game::open(Some(it), STOCK.clone())
            })
        })
    });
}
