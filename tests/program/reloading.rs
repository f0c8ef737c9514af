//! Changing a game's files while it is played.

use std::fs;
use std::sync::Arc;
use std::time::{Duration, Instant};

use embercast_game::settings::Settings;
use embercast_game::{Game, Reloader};
use embercast_packs::{Home, Selection};
use embercast_sim::{EntityView, InputFile, Rooms, Sim};
use embercast_view::{Moment, Viewer};
use embercast_world::{Problems, Source};
use image::{Rgb, RgbImage};

use crate::kit::{CORRIDOR, Machine, assert_has};

/// A game that is played as a window plays it.
struct Playing {
    game: Game,
    sim: Sim,
    reloader: Reloader,
}

impl Playing {
    fn open(machine: &Machine, game: &str, mods: &[&str]) -> Self {
        let (path, home) = (machine.path(game), Home::at(machine.path("mods"), machine.path("settings")));
        let mods: Vec<_> = mods.iter().map(|name| machine.path(name)).collect();
        let open = move || {
            Game::open_with::<Problems>(Some(&path), |it| {
                Selection::find(&home, Some(it), true, &mods)?.load(None)
            })
        };
        let game = open().unwrap_or_else(|problems| panic!("{problems}"));
        let sim = game.start(None).unwrap_or_else(|problems| panic!("{problems}"));
        Self { reloader: Reloader::new(&game, &sim, open), game, sim }
    }

    fn play(&mut self, moves: &str) -> &mut Self {
        let file = InputFile::parse(&Source::new("moves", moves), self.game.mods()).unwrap();
        file.inputs().for_each(|input| self.game.tick(&mut self.sim, &input));
        assert!(self.sim.fault().is_none(), "{:?}", self.sim.fault());
        self
    }

    /// Polls until `done`, which is told whether the game has been replaced.
    #[track_caller]
    fn poll_until(&mut self, done: impl Fn(&Self, bool) -> bool) -> &mut Self {
        let (began, mut replaced) = (Instant::now(), false);
        while !done(self, replaced) {
            assert!(
                began.elapsed() < Duration::from_secs(60),
                "no such change came: {:?}",
                self.reloader.error()
            );
            std::thread::sleep(Duration::from_millis(5));
            if let Some((game, sim)) = self.reloader.poll(&self.game, &self.sim) {
                (self.game, self.sim, replaced) = (game, sim, true);
            }
        }
        self
    }

    #[track_caller]
    fn reloaded(&mut self) -> &mut Self {
        self.poll_until(|now, replaced| replaced && now.reloader.error().is_none())
    }

    /// Waits for an error with these words. The game must not have been replaced meanwhile.
    #[track_caller]
    fn refused(&mut self, words: &str) -> &mut Self {
        self.poll_until(|now, replaced| {
            assert!(!replaced, "a broken edit was loaded");
            now.reloader.error().is_some_and(|error| error.to_string().contains(words))
        })
    }

    fn it(&self) -> EntityView<'_> {
        self.sim.entities().find(|entity| entity.name() == Some("it")).unwrap()
    }
}

const COUNTER: &str = "
kind clock { var count = 0  var step = 1  state new  state running
  new -> running on after 2
  running -> running on tick (count += step) }";

fn clock_project() -> Machine {
    let machine = Machine::new();
    machine.project("");
    machine.write("game/scripts/clock.gob", COUNTER);
    machine.write(
        "game/rooms/room.toml",
        format!("{CORRIDOR}entity = [{{ kind = 'clock', name = 'it', at = [6.5, 1.5] }}]"),
    );
    machine
}

#[test]
fn a_save_that_changes_nothing_leaves_the_state_as_it_was() {
    let machine = clock_project();
    let mut playing = Playing::open(&machine, "game", &[]);
    let (hash, visit) = (playing.play("12 forward").sim.hash(), playing.sim.visit());
    machine.write("game/scripts/clock.gob", COUNTER);
    assert_eq!(playing.reloaded().sim.hash(), hash);
    assert_ne!(playing.sim.visit(), visit, "whatever was built from the stage is out of date");
}

#[test]
fn a_script_is_reloaded_and_a_broken_one_leaves_the_old_version_running() {
    let machine = clock_project();
    let mut playing = Playing::open(&machine, "game", &[]);
    assert_eq!(playing.play("12 wait").it().count("count"), 10);
    machine.edit("game/scripts/clock.gob", "count += step", "count += stpe");
    assert_eq!(playing.refused("clock.gob:4").play("5 wait").it().count("count"), 15);
    machine.edit("game/scripts/clock.gob", "stpe", "10 * step");
    assert_eq!(playing.reloaded().play("2 wait").it().count("count"), 35);
}

#[test]
fn a_field_follows_an_edit_of_its_first_value_unless_play_has_changed_it() {
    let machine = clock_project();
    machine.write("game/scripts/belt.gob", "tile belt : belt { belt.speed = 1 }");
    machine.edit("game/rooms/room.toml", "entity =", "legend.'.'.tile = 'belt'\nentity =");
    let mut playing = Playing::open(&machine, "game", &[]);
    let start = playing.play("12 wait").sim.player().at().x;
    machine.edit("game/scripts/clock.gob", "count = 0  var step = 1", "count = 500  var step = 3");
    assert_eq!(playing.reloaded().play("1 wait").it().count("count"), 13);
    machine.edit("game/scripts/belt.gob", "= 1", "= 3");
    assert_eq!(
        playing.reloaded().play("2 wait").sim.player().at().x - start,
        gameplay_api::Fixed::from_int(7)
    );
}

#[test]
fn a_room_is_reloaded_around_those_who_are_in_it() {
    for game in ["game", "game/rooms/room.toml"] {
        let machine = clock_project();
        let mut playing = Playing::open(&machine, game, &[]);
        let at = playing.play("12 forward").sim.player().at();
        machine.edit("game/rooms/room.toml", "#......#", "#......");
        playing.refused("room.toml");
        machine.edit("game/rooms/room.toml", "#......\n", "#...#..#\n");
        assert_eq!((playing.reloaded().sim.player().at(), playing.it().count("count")), (at, 10));
        assert_eq!(playing.play("99 forward").sim.player().at().cell().x, 3, "the new wall stops him");
    }
}

#[test]
fn a_lone_rooms_script_is_reloaded_when_an_editor_renames_a_new_one_over_it() {
    let machine = Machine::new();
    machine.write("clock.gob", COUNTER);
    machine.write(
        "room.toml",
        format!(
            "{CORRIDOR}scripts = ['clock.gob']\nentity = [{{ kind = 'clock', name = 'it', at = [6.5, 1.5] }}]"
        ),
    );
    let mut playing = Playing::open(&machine, "room.toml", &[]);
    playing.play("2 wait");
    for (step, count) in [(5, 5), (7, 12)] {
        machine.write(".clock.gob.new", COUNTER.replace("+= step", &format!("+= {step}")));
        fs::rename(machine.path(".clock.gob.new"), machine.path("clock.gob")).unwrap();
        assert_eq!(playing.reloaded().play("1 wait").it().count("count"), count);
    }
}

#[test]
fn a_texture_is_reloaded_even_from_a_folder_that_is_new() {
    let machine = clock_project();
    machine.edit("game/rooms/room.toml", "entity =", "legend.'#'.wall = 'brick'\nentity =");
    let mut playing = Playing::open(&machine, "game", &[]);
    let shows = |now: &Playing, texel: u32| {
        let art =
            Arc::clone(&Viewer::new(&now.game, &now.sim).unwrap().scene(&now.sim, Moment::Tick, None).art);
        art.textures.iter().any(|texture| texture.texels == [texel])
    };
    let paint = |colour: [u8; 3]| {
        fs::create_dir_all(machine.path("game/textures")).unwrap();
        RgbImage::from_pixel(1, 1, Rgb(colour)).save(machine.path("game/textures/brick.png")).unwrap();
    };
    paint([1, 2, 3]);
    playing.poll_until(|now, replaced| replaced && shows(now, 0xff01_0203));
    machine.write("game/textures/brick.png", "half a picture");
    playing.refused("brick.png");
    paint([4, 5, 6]);
    assert!(shows(playing.reloaded(), 0xff04_0506));
}

#[test]
fn other_files_cause_no_reload_and_a_request_does() {
    let machine = clock_project();
    let mut playing = Playing::open(&machine, "game", &[]);
    for file in ["game/notes.txt", "game/shot.png", "game/scripts/.clock.gob.swp"] {
        machine.write(file, "");
    }
    let began = Instant::now();
    playing.poll_until(|_, replaced| {
        assert!(!replaced);
        began.elapsed() > Duration::from_millis(600)
    });
    playing.reloader.request();
    playing.reloaded();
}

/// Its thread-local has a destructor, so the system would never let go of this library.
const TALLY: &str = r#"
use gameplay_api::sdk::{Answer, Call, Controller, Field, Registry};

gameplay_api::entry!(id: "tally", version: "0.1.0", needs: "base", declare: |it: &mut Registry| it.controller::<Tally>());
gameplay_api::export!(ENTRY);

thread_local!(static STEP: Box<i32> = Box::new(1));

gameplay_api::fields! {
    FIELDS:
    /// The sum so far.
    SUM: i32 = "tally.sum", 0;
}

struct Tally;

impl Controller for Tally {
    const NAME: &str = "tally";
    const HELP: &str = "Counts.";
    const FIELDS: &[Field] = FIELDS;

    fn think(call: &mut Call) -> Answer {
        call.set(SUM, call.get(SUM) + STEP.with(|step| **step));
        Answer::None
    }
}"#;

#[test]
fn a_rebuilt_library_runs_though_it_used_a_thread_local_and_may_add_a_field() {
    let machine = clock_project();
    machine.run("mod new game/mods/tally --lang rust");
    machine.write("game/mods/tally/src/lib.rs", TALLY);
    machine.write(
        "game/scripts/clock.gob",
        "kind clock { var count = 0  state s { using tally }  s -> s on tick (count = tally.sum) }",
    );
    machine.run("mod build game/mods/tally");
    let mut playing = Playing::open(&machine, "game", &[]);
    assert_eq!(playing.play("5 wait").it().count("count"), 5);

    machine.edit("game/mods/tally/src/lib.rs", "Box::new(1)", "Box::new(100)");
    machine.run("mod build game/mods/tally");
    assert_eq!(playing.reloaded().play("2 wait").it().count("count"), 205);

    // The new field comes first, so the old one has another index.
    machine.edit(
        "game/mods/tally/src/lib.rs",
        "FIELDS:\n",
        "FIELDS:\n/// More.\nBONUS: i32 = \"tally.bonus\", 7;\n",
    );
    machine.edit("game/mods/tally/src/lib.rs", "call.get(SUM) +", "call.get(SUM) + call.get(BONUS) +");
    machine.run("mod build game/mods/tally");
    assert_eq!(playing.reloaded().play("1 wait").it().count("count"), 312);
}

#[test]
fn a_sandboxed_library_that_is_built_again_runs_at_once() {
    let machine = Machine::new();
    machine.project("");
    let push = |speed: i32| {
        crate::sandbox::sandboxed_mod(
            &machine,
            "game/mods/wind",
            &format!("call->body->drift.x = {speed} * EC_ONE"),
        );
    };
    let speed = |playing: &mut Playing| {
        let before = playing.play("1 wait").sim.player().at().x;
        gameplay_api::Number::from(playing.play("1 wait").sim.player().at().x - before).whole()
    };
    push(1);
    let mut playing = Playing::open(&machine, "game", &[]);
    assert_eq!(speed(&mut playing), 1);
    push(5);
    assert_eq!(speed(playing.reloaded()), 5);
}

#[test]
fn a_library_may_be_written_over_or_broken_while_it_runs() {
    let machine = Machine::new();
    let pushing = |speed: &str| {
        let built = machine.probe(
            "built",
            "wind",
            &["IN=\"game\"", &format!("ACT=call->body->drift.x = {speed} * EC_ONE")],
        );
        fs::read(machine.path(built)).unwrap()
    };
    let (slow, fast, library) = (pushing("1"), pushing("5"), crate::kit::library_name("wind"));
    let speed = |playing: &mut Playing| {
        let before = playing.play("1 wait").sim.player().at().x;
        gameplay_api::Number::from(playing.play("1 wait").sim.player().at().x - before).whole()
    };
    machine.write(&library, &slow);
    let mut playing = Playing::open(&machine, "room.toml", &[&library]);
    machine.write(&library, "");
    assert_eq!(speed(playing.refused("not a library")), 1);
    fs::remove_file(machine.path(&library)).unwrap();
    assert_has(&playing.refused("can't be read").reloader.error().unwrap().to_string(), &library);
    machine.write(&library, &fast);
    assert_eq!(speed(playing.reloaded()), 5);
}

#[test]
fn a_translation_is_reloaded_and_a_broken_one_or_a_broken_font_is_refused() {
    let machine = clock_project();
    let mut playing = Playing::open(&machine, "game", &[]);
    machine.write("game/lang/en.po", "msgid \"Quit\"\nmsgstr \"Leave\"");
    assert_eq!(Settings::of_game(&playing.reloaded().game).with_controls("Quit"), "Leave");
    machine.write("game/lang/en.po", "msgid \"Quit\"\nmsgstr \"Lea");
    playing.refused("en.po:2");
    machine.write("game/fonts/empty.ttf", "");
    playing.refused("empty.ttf");
}
