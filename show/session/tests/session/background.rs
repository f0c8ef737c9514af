//! What is done away from the frames: the next room, and saves.

use std::path::PathBuf;
use std::sync::{Arc, Condvar, Mutex};
use std::thread::{self, ThreadId};
use std::time::Duration;

use embercast_audio::Mixer;
use embercast_game::{Game, Save};
use embercast_scene::{Art, Scene};
use embercast_session::{Launch, Session};
use embercast_sim::{Input, InputFile, Mods, Rooms, Sim};
use embercast_system::background::Background;
use embercast_view::{Host, InstalledMod, SpareRenderer};
use embercast_world::{Problems, Source};
use glam::UVec2;

use crate::kit::{Disk, SIZE, control, open, room};

/// What the renderers have been asked for.
#[derive(Default)]
struct Log {
    /// While it is set, no spare renderer finishes.
    is_stuck: bool,
    drawn_on: Vec<ThreadId>,
    /// The art of each one that has taken over.
    taken_over: Vec<Arc<Art>>,
    pictures_in_frames: u32,
}

#[derive(Clone, Default)]
struct Program {
    log: Arc<(Mutex<Log>, Condvar)>,
    has_foreign_code: bool,
    art: Arc<Art>,
}

impl Program {
    fn log(&self) -> std::sync::MutexGuard<'_, Log> {
        self.log.0.lock().unwrap()
    }

    fn set_stuck(&self, is_stuck: bool) {
        self.log().is_stuck = is_stuck;
        self.log.1.notify_all();
    }
}

impl Host for Program {
    fn picture(&mut self, _: &Scene, size: UVec2) -> Vec<u32> {
        self.log().pictures_in_frames += 1;
        vec![0; size.element_product() as usize]
    }

    fn spare_renderer(&mut self) -> Option<Box<dyn SpareRenderer>> {
        Some(Box::new(self.clone()))
    }

    fn may_run_side_by_side(&self, _: &Mods) -> bool {
        !self.has_foreign_code
    }

    fn mods(&self, _: &str) -> Result<Vec<InstalledMod>, Problems> {
        Ok(Vec::new())
    }

    fn switch_mod(&mut self, _: &str, _: &str, _: bool) -> Result<(), Problems> {
        Ok(())
    }

    fn say(&mut self, message: &str) {
        panic!("{message}");
    }
}

impl SpareRenderer for Program {
    fn draw(&mut self, scene: &Scene, _: UVec2) {
        self.art = scene.art.clone();
        self.log.1.wait_while(self.log(), |log| log.is_stuck).unwrap().drawn_on.push(thread::current().id());
    }

    fn picture(&mut self, _: &Scene, size: UVec2) -> Option<Vec<u32>> {
        Some(vec![0x123456; size.element_product() as usize])
    }

    fn take_over(&mut self) {
        self.log().taken_over.push(self.art.clone());
    }
}

struct Frames {
    session: Session,
    now: Duration,
}

impl Frames {
    fn new(game: Game, sim: Sim, program: &Program, saves: Option<PathBuf>) -> Self {
        let mixer = Some(Mixer::offline(8000));
        let launch = Launch { saves, mixer, background: Background::with_threads(), ..Launch::default() };
        let session = Session::new(game, sim, launch, Box::new(program.clone())).unwrap();
        let mut frames = Self { session, now: Duration::ZERO };
        while frames.session.is_preparing() {
            frames.after(Duration::ZERO);
            thread::sleep(Duration::from_millis(1));
        }
        frames
    }

    /// It gives the art that the frame shows.
    fn after(&mut self, time: Duration) -> Arc<Art> {
        self.now += time;
        self.session.advance(self.now);
        let art = self.session.scene(SIZE).art.clone();
        self.session.rest();
        art
    }

    fn next(&mut self) -> Arc<Art> {
        self.after(Duration::from_nanos(16_666_667))
    }

    fn until_tick(&mut self, tick: u64) {
        while self.session.sim().ticks() < tick {
            self.next();
        }
    }
}

/// Two rooms, with a portal in each straight ahead of where the player arrives.
fn two_rooms() -> Disk {
    let disk = Disk::new("#### #.O# ####", "legend.O.portal = 'yard'");
    let yard = "legend.O.portal = 'hall'\nentity = [{ kind = 'barrel', at = [1.5, 2.5] }]";
    disk.write("game/rooms/yard.toml", room("#### #.O# #..# ####", yard));
    disk
}

fn inputs(game: &Game, text: &str) -> Vec<Input> {
    InputFile::parse(&Source::new("moves", text), game.mods()).unwrap().inputs().collect()
}

#[test]
fn rooms_are_made_ready_on_other_threads_and_the_game_is_the_same() {
    for has_foreign_code in [false, true] {
        let disk = two_rooms();
        let game = disk.game();
        let moves = inputs(&game, "10 forward\n70 wait\n10 forward\n70 wait\n");
        let mut plain = game.start(None).unwrap();
        let program = Program { has_foreign_code, ..Program::default() };
        let mut frames = Frames::new(disk.game(), plain.clone(), &program, Some(disk.path("saves")));
        frames.session.play_for_player(moves.clone().into_iter());
        for input in &moves {
            game.tick(&mut plain, input);
            frames.until_tick(plain.ticks());
            assert_eq!(frames.session.sim().hash(), plain.hash());
        }
        frames.session.finish().unwrap();

        let log = program.log();
        assert_eq!((log.taken_over.len(), log.pictures_in_frames), (3, 0));
        assert!(!log.drawn_on.contains(&thread::current().id()));
        for (file, place) in [("earlier-autosave", "yard"), ("autosave", "hall")] {
            let save = Save::read(&disk.path(&format!("saves/trial/{file}.save"))).unwrap();
            assert_eq!((&*save.summary.place, save.thumbnail().unwrap().texels[0]), (place, 0xff123456));
        }
    }
}

#[test]
fn ticks_wait_in_the_dark_for_a_room_that_is_late_and_frames_go_on() {
    let disk = two_rooms();
    let program = Program::default();
    let mut frames = Frames::new(disk.game(), disk.game().start(None).unwrap(), &program, None);
    program.set_stuck(true);
    frames.session.press(control("W"));
    (0..200).for_each(|_| _ = frames.next());
    let sim = frames.session.sim();
    assert_eq!((&*sim.stage().room().id, sim.ticks_to_crossing()), ("hall", Some(1)));
    let waited_at = sim.ticks();
    program.set_stuck(false);
    frames.until_tick(waited_at + 1);
    assert_eq!(frames.session.sim().stage().room().id, "yard");
}

#[test]
fn a_broken_room_is_reported_and_the_player_stays() {
    let disk = two_rooms();
    disk.write("game/rooms/yard.toml", "grid = 7");
    let program = Program::default();
    let mut frames = Frames::new(disk.game(), disk.game().start(None).unwrap(), &program, None);
    frames.session.press(control("W"));
    frames.until_tick(70);
    assert!(frames.session.sim().toasts().any(|(words, _)| words.contains("can't be entered")));
    assert_eq!((program.log().taken_over.len(), frames.session.is_preparing()), (1, false));
}

#[test]
fn a_quick_save_is_written_later_but_loads_at_once() {
    let disk = Disk::new("######### #.......# #########", "");
    let program = Program::default();
    let mut frames =
        Frames::new(disk.game(), disk.game().start(None).unwrap(), &program, Some(disk.path("saves")));
    let saved = frames.session.sim().player().at();
    frames.session.press(control("F5"));
    assert!(!disk.path("saves").exists());
    frames.session.press(control("W"));
    frames.session.advance(Duration::from_millis(100));
    assert_ne!(frames.session.sim().player().at(), saved);
    frames.session.press(control("F9"));
    assert_eq!(frames.session.sim().player().at(), saved);
}

#[test]
fn no_frame_of_the_demo_decodes_a_picture() {
    let game = open(None);
    let text =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets/game/walkthrough.input"));
    let moves = inputs(&game, &text.unwrap());
    let program = Program::default();
    let saves = tempfile::tempdir().unwrap();
    let mut frames = Frames::new(open(None), game.start(None).unwrap(), &program, Some(saves.path().into()));
    frames.session.play_for_player(moves.clone().into_iter());
    while !frames.session.sim().won() {
        let art = frames.after(Duration::from_millis(100));
        let sim = frames.session.sim();
        assert!(Arc::ptr_eq(&art, program.log().taken_over.last().unwrap()), "at tick {}", sim.ticks());
    }
    frames.session.finish().unwrap();
}
