//! A player's whole time with a game: its menus, settings, saves and sound, with no window or device in it.
//!
//! A window tells a [`Session`] of input, lets it [`advance`](Session::advance), and shows its
//! [`scene`](Session::scene). Those are three separate steps.

mod automap;
mod controls;
mod input;
mod inspector;
mod listener;
mod menu;
mod progress;
mod screens;
mod settings;
mod show;
mod slots;
mod times;

use std::path::PathBuf;
use std::time::Duration;

pub use controls::Control;
use embercast_audio::{Mixer, Volumes};
use embercast_sim::{Action, Actions, Clock, Input, InputFile, Latch, Recorder, Sim, Start, State};
use embercast_world::{Problem, Problems, Scene};
use glam::{UVec2, Vec2};
use input::Hands;
use inspector::Inspector;
use listener::Listener;
use menu::Menu;
use screens::Screen;
pub use settings::{Setting, Settings};
use slots::{Slot, Slots};
pub use times::Lap;
use times::Times;

use crate::canvas::Rect;
use crate::{Explored, Game, Viewer};

/// Ticks from the player's death until its menu.
const MOURNING: u32 = 50;
/// Ticks from one look round, for the map, to the next.
const EXPLORE_EVERY: u64 = 4;
/// Ticks from one writing of a recording to the next, so that a crash loses little of it.
const RECORD_EVERY: u64 = 1800;
/// The most time that one frame turns the view for.
const LONGEST_FRAME: Duration = Duration::from_millis(100);

/// What a session needs of the program around it.
pub trait Host {
    /// Draws a scene off screen: `0xRRGGBB`, row by row.
    fn picture(&mut self, scene: &Scene, size: UVec2) -> Vec<u32>;
    /// The installed mods, and which of them are on for the game with this id.
    fn mods(&self, game: &str) -> Result<Vec<InstalledMod>, Problems>;
    /// Turns one on or off, from the next time that the game is opened.
    fn switch_mod(&mut self, game: &str, id: &str, on: bool) -> Result<(), Problems>;
    /// Passes on a message that is too long for the screen.
    fn say(&mut self, message: &str);
}

/// A row of the Mods menu.
#[derive(Clone, Debug)]
pub struct InstalledMod {
    /// Its id.
    pub id: String,
    /// What players call it.
    pub title: String,
    /// A line or two about it.
    pub about: String,
    /// Whether it is on.
    pub on: bool,
}

/// How a session starts.
#[derive(Default)]
pub struct Launch {
    /// How a new game begins.
    pub start: Start,
    /// Whether the title screen comes first.
    pub title: bool,
    /// What to play before the player takes over.
    pub replay: Option<InputFile>,
    /// Where to record the first game, if there is no title screen before it.
    pub record: Option<PathBuf>,
    /// The player's settings' file.
    pub settings: Option<PathBuf>,
    /// The folder that holds a folder of saves for each game.
    pub saves: Option<PathBuf>,
    /// Where sound goes.
    pub mixer: Option<Mixer>,
}

/// A game being played.
pub struct Session {
    host: Box<dyn Host>,
    game: Game,
    start: Start,
    sim: Sim,
    explored: Explored,
    viewer: Viewer,
    listener: Listener,
    settings: Settings,
    slots: Slots,

    clock: Clock,
    now: Duration,
    focused: bool,
    hands: Hands,
    latch: Latch,
    uses_pad: bool,
    recording: Option<(PathBuf, Recorder)>,
    replay: Option<(InputFile, Box<dyn Iterator<Item = Input>>)>,
    out_of_step: Option<Problem>,

    /// The last is on top. While there is one, no tick runs.
    menus: Vec<Menu>,
    /// The binding that the next control goes to.
    rebinding: Option<usize>,
    /// The dialogue's choice that is marked, from 0, and where each was last drawn.
    choice: usize,
    choice_rows: Vec<Rect>,
    inspector: Option<Inspector>,
    times: Option<Times>,
    shows_map: bool,
    /// A message, and when it goes.
    notice: (String, Duration),
    /// What stays on the screen until it is mended.
    warning: Option<String>,
    /// The last picture's size, in points.
    points: Vec2,
    dead_ticks: u32,
    saw_end: bool,
    wants_pause: bool,
    wants_quit: bool,
    wants_reload: bool,
    wants_screenshot: bool,
}

impl Session {
    /// Starts on `sim`, which is how `launch.start` begins. Mistakes in the settings are said, and do not stop it.
    pub fn new(game: Game, sim: Sim, launch: Launch, host: Box<dyn Host>) -> Result<Self, Problem> {
        let Launch { start, title, replay, record, settings, saves, mixer } = launch;
        replay.as_ref().map(|file| file.verify(0, &sim)).transpose()?;
        let (settings, mistakes) = Settings::open(&game, settings);
        let mut listener = Listener::default();
        listener.mixer = mixer;
        let mut session = Self {
            host,
            viewer: Viewer::new(&game, &sim),
            slots: Slots::new(saves.as_deref(), &game.project().id),
            recording: record
                .filter(|_| !title)
                .map(|file| (file, Recorder::new(&game.project().id, &start, &sim))),
            replay: replay.map(|file| (file.clone(), Box::new(file.inputs()) as _)),
            game,
            start,
            sim,
            listener,
            settings,
            explored: Explored::default(),
            clock: Clock::default(),
            now: Duration::ZERO,
            focused: true,
            hands: Hands::default(),
            latch: Latch::default(),
            uses_pad: false,
            out_of_step: None,
            menus: Vec::new(),
            rebinding: None,
            choice: 0,
            choice_rows: Vec::new(),
            inspector: None,
            times: None,
            shows_map: false,
            notice: Default::default(),
            warning: None,
            points: Vec2::ZERO,
            dead_ticks: 0,
            saw_end: false,
            wants_pause: false,
            wants_quit: false,
            wants_reload: false,
            wants_screenshot: false,
        };
        session.write_recording()?;
        if !mistakes.is_empty() {
            session.fail("Some settings can't be read.", mistakes);
        }
        if title {
            session.open(Screen::Title);
        }
        Ok(session)
    }

    /// Runs the ticks that are due by `now`, which counts from any fixed moment.
    pub fn advance(&mut self, now: Duration) {
        let elapsed = now.saturating_sub(std::mem::replace(&mut self.now, now));
        self.follow_hands(elapsed.min(LONGEST_FRAME));
        self.pause_if_wanted();
        for _ in 0..self.clock.advance(now) {
            if self.on_title() {
                self.viewer.idle(&self.sim);
            } else if self.runs() {
                self.next_tick();
                if self.sim.broke_time() {
                    self.clock.forget();
                    break;
                }
            }
        }
        self.follow_with_sound();
    }

    /// Whether ticks run by the clock.
    fn runs(&self) -> bool {
        self.focused && self.menus.is_empty() && !self.inspector.is_some_and(|inspector| inspector.holds)
    }

    fn on_title(&self) -> bool {
        self.menus.first().is_some_and(|menu| menu.screen == Screen::Title)
    }

    fn pause_if_wanted(&mut self) {
        match self.sim.state() {
            _ if !self.wants_pause => return,
            _ if !self.menus.is_empty() => {}
            State::Unfocused | State::Transition => return,
            _ if self.replay.is_some() => self.open(Screen::Pause),
            State::Dead => self.open(Screen::Death),
            _ => self.press_now(Action::PAUSE),
        }
        self.wants_pause = false;
    }

    /// Runs a tick at once, with one press and nothing else, so that a recording has what a menu did.
    fn press_now(&mut self, action: Action) {
        self.tick(&Input { pressed: Actions::default().with(action), ..Input::default() });
        self.clock.forget();
    }

    fn next_tick(&mut self) {
        let own = self.latch.take();
        let Some((file, mut inputs)) = self.replay.take() else { return self.tick(&own) };
        let Some(input) = inputs.next() else {
            self.tell("The recording has ended.");
            return self.follow_with_menus();
        };
        self.replay = Some((file, inputs));
        self.tick(&input);
        if let Some(Err(problem)) =
            self.replay.as_ref().map(|(file, _)| file.verify(self.sim.ticks(), &self.sim))
        {
            (self.replay, self.out_of_step) = (None, Some(problem.clone()));
            self.fail("The replay has stopped.", problem);
        }
    }

    fn tick(&mut self, input: &Input) {
        let (visit, state, page) =
            (self.sim.visit(), self.sim.state(), self.sim.speech().map(|it| it.text.as_ptr()));
        self.viewer.tick(&self.game, &mut self.sim, input);
        self.recording.iter_mut().for_each(|(_, recorder)| recorder.add(input, &self.sim));
        if self.sim.ticks().is_multiple_of(RECORD_EVERY) {
            self.write_recording()
                .unwrap_or_else(|problem| self.fail("The recording was not written.", problem));
        }
        if self.sim.visit() != visit {
            self.listener.hush();
            self.inspector.iter_mut().for_each(|inspector| inspector.pick(&self.sim));
            if state == State::Transition && self.replay.is_none() {
                self.save(Slot::Auto);
            }
        }
        self.listener.hear(&self.game, &self.sim);
        if state != State::Transition && self.sim.state() == State::Transition {
            self.listener.chime(&self.game, "portal");
        }
        if self
            .sim
            .speech()
            .is_some_and(|speech| Some(speech.text.as_ptr()) != page || input.choice.is_some())
        {
            self.choice = 0;
            self.listener.chime(&self.game, "page");
        }
        if self.sim.state() == State::Playing && self.sim.ticks().is_multiple_of(EXPLORE_EVERY) {
            self.explored.look(&self.sim, self.viewer.last_scene());
        }
        if let Some(fault) = self.sim.fault().filter(|_| self.sim.broke_time()) {
            self.host.say(&fault.to_string());
        }
        self.dead_ticks = if self.sim.state() == State::Dead { self.dead_ticks + 1 } else { 0 };
        self.follow_with_menus();
    }

    /// Opens the menu that the state of the game calls for.
    fn follow_with_menus(&mut self) {
        self.saw_end &= self.sim.won();
        match self.sim.state() {
            _ if !self.menus.is_empty() || self.replay.is_some() => {}
            State::Paused => self.open(Screen::Pause),
            State::Playing | State::Dead if self.sim.won() && !self.saw_end => {
                self.saw_end = true;
                self.listener.chime(&self.game, "win");
                self.open(Screen::End);
            }
            State::Dead if self.dead_ticks >= MOURNING => self.open(Screen::Death),
            _ => {}
        }
    }

    fn follow_with_sound(&mut self) {
        let project = self.game.project();
        let music =
            if self.on_title() { project.music.as_ref().map(|name| name.as_str()) } else { self.sim.music() };
        let paused = !self.focused || self.menus.first().is_some_and(|menu| menu.screen == Screen::Pause);
        self.listener.follow(&self.game, &self.sim, music, paused);
        // A slider's share is squared, which is nearer to how loudness is heard.
        let [master, effects, music] =
            [Setting::Volume, Setting::Effects, Setting::Music].map(|it| self.settings.share(it).powi(2));
        self.listener
            .mixer
            .iter_mut()
            .for_each(|mixer| mixer.set_volumes(Volumes { master, effects, music }));
        if let Some(problem) = self.listener.problems.pop() {
            self.fail("A sound can't be played.", problem);
        }
    }

    /// The game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Its state.
    pub fn sim(&self) -> &Sim {
        &self.sim
    }

    /// The settings in force, some of which are the window's to follow.
    pub fn settings(&mut self) -> &mut Settings {
        &mut self.settings
    }

    /// Where its sound goes.
    pub fn mixer(&mut self) -> Option<&mut Mixer> {
        self.listener.mixer.as_mut()
    }

    /// Whether the player has chosen to quit.
    pub fn wants_quit(&self) -> bool {
        self.wants_quit
    }

    /// Whether, since the last call, he has asked for a screenshot.
    pub fn take_screenshot_wish(&mut self) -> bool {
        std::mem::take(&mut self.wants_screenshot)
    }

    /// Whether, since the last call, he has switched a mod, so that the game should be opened again.
    pub fn take_reload_wish(&mut self) -> bool {
        std::mem::take(&mut self.wants_reload)
    }

    /// Whether the mouse should be held, to look with.
    pub fn wants_mouse(&self) -> bool {
        self.focused && self.menus.is_empty() && self.choices() == 0 && self.replay.is_none()
    }
}
