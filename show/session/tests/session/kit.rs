//! What the tests share: a project on disk, and a player who presses keys.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use embercast_audio::Mixer;
use embercast_game::Game;
use embercast_game::settings::Control;
use embercast_scene::Scene;
use embercast_session::{Launch, Session};
use embercast_sim::{InputFile, Mods, Rooms, Sim};
use embercast_view::{Host, InstalledMod, Moment, Viewer};
use embercast_world::{Problems, Source};
use glam::UVec2;
use tempfile::TempDir;

static STOCK: LazyLock<Arc<Mods>> = LazyLock::new(|| embercast_loader::load(None, &[]).unwrap());

pub(crate) const SIZE: UVec2 = UVec2::new(1280, 720);
pub(crate) const CORRIDOR: &str = "######### #.......# #########";

/// A room's text. `grid` has spaces between its rows. Unless `rest` has a spawn, he starts at `[1.5, 1.5]`.
pub(crate) fn room(grid: &str, rest: &str) -> String {
    let spawn = if rest.contains("spawn.start") { "" } else { "spawn.start.at = [1.5, 1.5]" };
    format!("grid = '''\n{}\n'''\n{spawn}\n{rest}\n", grid.replace(' ', "\n"))
}

/// The text of a storey, whose floor is a cell and a half above that of the one below.
pub(crate) fn storey(number: u8, grid: &str) -> String {
    format!("[[storey]]\nz = {}\ngrid = '''\n{}\n'''\n", 1.5 * f32::from(number), grid.replace(' ', "\n"))
}

/// A game that is played from the words of an input file, and watched.
pub(crate) struct Watched {
    pub(crate) game: Game,
    pub(crate) sim: Sim,
    pub(crate) viewer: Viewer,
}

impl Watched {
    pub(crate) fn play(&mut self, moves: &str) -> &mut Self {
        for input in InputFile::parse(&Source::new("moves", moves), self.game.mods()).unwrap().inputs() {
            self.game.tick(&mut self.sim, &input);
            self.viewer.follow(&self.sim);
        }
        self
    }

    pub(crate) fn scene(&mut self) -> Scene {
        let scene = self.viewer.scene(&self.sim, Moment::Tick, None).clone();
        assert_eq!(self.viewer.take_problems().to_string(), "");
        scene
    }
}

/// A project whose first room is `hall`, beside the player's own folders.
pub(crate) struct Disk(Rc<TempDir>);

impl Disk {
    pub(crate) fn new(grid: &str, rest: &str) -> Self {
        let disk = Self(tempfile::tempdir().unwrap().into());
        disk.write("game/game.toml", "id = 'trial'\nstart = 'hall'\n");
        disk.write("game/rooms/hall.toml", room(grid, rest));
        disk
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
        self
    }

    pub(crate) fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    pub(crate) fn game(&self) -> Game {
        open(Some(&self.path("game")))
    }

    pub(crate) fn watch(&self) -> Watched {
        let game = self.game();
        let sim = game.start(None).unwrap_or_else(|problems| panic!("{problems}"));
        let viewer = Viewer::new(&game, &sim).unwrap_or_else(|problems| panic!("{problems}"));
        Watched { game, sim, viewer }
    }

    pub(crate) fn play(&self) -> Player {
        self.launch(Launch::default())
    }

    pub(crate) fn launch(&self, launch: Launch) -> Player {
        self.launch_game(self.game(), launch)
    }

    /// Another game than its own, with its folders for the player's.
    pub(crate) fn launch_game(&self, game: Game, launch: Launch) -> Player {
        let said = Rc::default();
        let sim = game.begin(&launch.start).unwrap_or_else(|problems| panic!("{problems}"));
        let (settings, saves) = (Some(self.path("settings.toml")), Some(self.path("saves")));
        let launch = Launch { settings, saves, mixer: Some(Mixer::offline(22_050)), ..launch };
        let mut session =
            Session::new(game, sim, launch, Box::new(FakeHost { said: Rc::clone(&said), on: false }))
                .unwrap();
        session.advance(Duration::ZERO);
        Player { session, now: Duration::ZERO, said, _files: self.0.clone() }
    }
}

pub(crate) fn open(path: Option<&Path>) -> Game {
    Game::open(path, STOCK.clone()).unwrap_or_else(|problems| panic!("{problems}"))
}

struct FakeHost {
    said: Rc<RefCell<String>>,
    on: bool,
}

impl Host for FakeHost {
    fn picture(&mut self, _: &Scene, size: UVec2) -> Vec<u32> {
        vec![0x336699; size.element_product() as usize]
    }

    fn mods(&self, _: &str) -> Result<Vec<InstalledMod>, Problems> {
        Ok(vec![InstalledMod {
            id: "gust".into(),
            title: format!("Gust {}", self.on),
            about: "Blows `crates` about.".into(),
            on: self.on,
            is_native: false,
            is_sandboxed: true,
        }])
    }

    fn switch_mod(&mut self, _: &str, _: &str, on: bool) -> Result<(), Problems> {
        self.on = on;
        Ok(())
    }

    fn say(&mut self, message: &str) {
        self.said.borrow_mut().push_str(message);
    }
}

pub(crate) struct Player {
    pub(crate) session: Session,
    pub(crate) now: Duration,
    pub(crate) said: Rc<RefCell<String>>,
    _files: Rc<TempDir>,
}

pub(crate) fn control(name: &str) -> Control {
    Control::named(name).unwrap()
}

impl Player {
    /// Lets so many frames pass, each a tick long.
    pub(crate) fn wait(&mut self, frames: u32) -> &mut Self {
        for _ in 0..frames {
            self.now += Duration::from_nanos(16_666_667);
            self.session.advance(self.now);
            self.session.rest();
        }
        self.session.scene(SIZE);
        self
    }

    pub(crate) fn hold(&mut self, name: &str, frames: u32) -> &mut Self {
        self.session.press(control(name));
        self.wait(frames).session.release(control(name));
        self
    }

    /// Taps each of some controls, with spaces between their names.
    pub(crate) fn tap(&mut self, names: &str) -> &mut Self {
        names.split_whitespace().for_each(|name| _ = self.hold(name, 0).wait(2));
        self
    }

    pub(crate) fn select(&mut self, label: &str) -> &mut Self {
        for _ in 0..60 {
            if self.session.menu().expect("a menu is open")[1] == label {
                return self;
            }
            self.tap("Down");
        }
        panic!("the menu {:?} has no row {label}", self.session.menu());
    }

    /// Chooses rows, with `>` between their labels.
    pub(crate) fn choose(&mut self, labels: &str) -> &mut Self {
        labels.split(" > ").for_each(|label| _ = self.select(label).tap("Enter"));
        self
    }

    /// The heading of the screen that has the controls, and its selected button.
    pub(crate) fn menu(&self) -> Option<[&'static str; 2]> {
        Some(self.session.menu()?.map(|text| &*text.leak()))
    }

    /// All that the screen with this name says, if it shows.
    pub(crate) fn texts(&self, screen: &str) -> Vec<String> {
        let screens = self.session.screens();
        let found = screens.iter().filter(|filled| filled.name == screen);
        found.flat_map(|filled| filled.root.texts()).map(str::to_owned).collect()
    }

    pub(crate) fn says(&self, screen: &str, text: &str) -> bool {
        self.texts(screen).iter().any(|said| said == text)
    }

    pub(crate) fn heading(&self) -> &'static str {
        self.menu().unwrap_or_default()[0]
    }

    /// In whole units.
    pub(crate) fn x(&self) -> i32 {
        self.session.sim().player().at().x.0 >> 16
    }

    pub(crate) fn ammo(&self) -> i32 {
        self.session.sim().player().count("ammo")
    }
}
