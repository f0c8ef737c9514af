//! A player's whole time with a game: its menus, settings, saves and sound, with no window or device in it.
//!
//! A window tells a [`Session`] of input, lets it [`advance`](Session::advance), and shows its
//! [`scene`](Session::scene). Those are three separate steps. Then it lets the session [`rest`](Session::rest).

mod ahead;
mod commands;
mod hands;
mod input;
mod listener;
mod listings;
mod menus;
mod notices;
mod playthrough;
mod progress;
mod saving;
mod show;
mod tape;

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use ahead::{Preparation, Ready};
use embercast_audio::Mixer;
use embercast_game::settings::{Settings, SettingsFiles};
use embercast_game::{Explored, Game, Slot, Slots};
use embercast_screens::Screens;
use embercast_sim::{Action, Actions, Clock, Input, InputFile, Recorder, Sim, Start, State};
use embercast_system::background::Background;
use embercast_view::Viewer;
use embercast_view::ui::overlay::Overlays;
use embercast_view::ui::{Host, wording};
use embercast_world::Problems;
use glam::{UVec2, Vec2};
use hands::Hands;
use listener::Listener;
use listings::Listings;
use menus::Menus;
use notices::Notices;
use playthrough::Playthrough;
use saving::Unwritten;
use tape::{Recording, Replay};

/// What screens are laid out for until a picture has been asked for.
const USUAL_PICTURE: UVec2 = UVec2::new(1280, 720);
/// The most time that one frame turns the view for.
const LONGEST_FRAME: Duration = Duration::from_millis(100);
/// The size of a save's picture.
const THUMBNAIL: UVec2 = UVec2::new(480, 270);
/// Work that is needed, and that spare time has not been enough for in so many frames, is done again at the usual priority.
const PATIENCE: u32 = 15;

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
    /// The player's settings for all games. Each game's own are in a folder of the same name, without its ending.
    pub settings: Option<PathBuf>,
    /// The folder that holds a folder of saves for each game.
    pub saves: Option<PathBuf>,
    /// Where sound goes.
    pub mixer: Option<Mixer>,
    /// Whether the game is an export. Then it has a maker's tools only where its project gives them a control.
    pub standalone: bool,
    /// Where rooms are loaded and saves are written. With no threads, each is done at the moment that it is needed.
    pub background: Background,
}

/// When ticks are due.
struct Timing {
    clock: Clock,
    now: Duration,
    focused: bool,
}

/// All that is over the world, and the cursor among it.
#[derive(Default)]
struct Interface {
    menus: Menus,
    listings: Listings,
    /// The binding that the next control goes to.
    rebinding: Option<usize>,
    overlays: Overlays,
    notices: Notices,
    /// The size of the last picture, in pixels.
    picture: Option<UVec2>,
    /// Where the free cursor is, in points, and whether it holds a slider.
    cursor: Vec2,
    dragging: bool,
}

impl Interface {
    fn picture(&self) -> UVec2 {
        self.picture.unwrap_or(USUAL_PICTURE)
    }
}

/// What the player has asked for that has yet to be done.
#[derive(Default)]
struct Requests {
    pause: bool,
    quit: bool,
    reload: bool,
    screenshot: bool,
}

/// A game being played.
pub struct Session {
    host: Box<dyn Host>,
    game: Arc<Game>,
    /// How a new game begins.
    start: Start,
    play: Playthrough,
    recording: Option<Recording>,
    replay: Replay,
    timing: Timing,
    hands: Hands,
    ui: Interface,
    requests: Requests,
    viewer: Viewer,
    listener: Listener,
    settings: Settings,
    slots: Slots,
    background: Background,
    preparation: Option<Preparation>,
    /// Whether the present room has only been loaded as far as it shows, and nothing has been started to mend that.
    is_unprepared: bool,
    /// From the oldest.
    unwritten: VecDeque<Unwritten>,
    /// Those that the game's maker has been told of.
    unused_files: Problems,
}

impl Session {
    /// Starts on `sim`, which is how `launch.start` begins. Mistakes in the settings are said, and do not stop it.
    pub fn new(game: Game, sim: Sim, launch: Launch, host: Box<dyn Host>) -> Result<Self, Problems> {
        let id = &game.project().id;
        let viewer = Viewer::new(&game, &sim)?;
        let replay = Replay::start(launch.replay, &sim)?;
        let record = launch.record.filter(|_| !launch.title);
        let recording =
            record.map(|file| Recording::start(file, Recorder::new(id, &launch.start, &sim), &sim));
        let files = launch.settings.map(|shared| SettingsFiles::new(shared, id));
        let carried = files.as_ref().map(|files| files.carry_over(launch.saves.as_deref())).transpose();
        let (settings, mut mistakes) = Settings::open(&game, files, launch.standalone);
        mistakes.keep(carried);
        let mut session = Self {
            host,
            start: launch.start,
            play: Playthrough::new(sim, Explored::default()),
            recording: recording.transpose()?,
            replay,
            timing: Timing { clock: Clock::default(), now: Duration::ZERO, focused: true },
            hands: Hands::default(),
            ui: Interface::default(),
            requests: Requests::default(),
            viewer,
            listener: Listener::new(launch.mixer),
            settings,
            slots: Slots::new(launch.saves.as_deref(), id),
            background: launch.background,
            preparation: None,
            is_unprepared: true,
            unwritten: VecDeque::new(),
            unused_files: Problems::default(),
            game: Arc::new(game),
        };
        if !mistakes.is_empty() {
            session.fail("Some settings can't be read.", mistakes);
        }
        session.say_unused_files();
        session.follow_screens(false);
        if launch.title {
            session.open(Screens::TITLE);
        }
        Ok(session)
    }

    /// Runs the ticks that are due by `now`, which counts from any fixed moment.
    pub fn advance(&mut self, now: Duration) {
        let elapsed = now.saturating_sub(self.timing.now);
        self.timing.now = now;
        self.follow_hands(elapsed.min(LONGEST_FRAME));
        self.pause_if_wanted();
        for _ in 0..self.timing.clock.advance(now) {
            if self.ui.menus.is_in(Screens::TITLE) {
                self.viewer.idle(&self.play.sim);
            } else if self.runs() && !self.waits_for_room() {
                self.next_tick();
                if self.play.sim.resets_clock() {
                    self.timing.clock.forget();
                    break;
                }
            }
        }
        self.follow_with_sound();
    }

    /// Hands work to the background, and takes in what is done. Call it after each frame, when the cores are free.
    ///
    /// A session that has threads crosses to no other room without it.
    pub fn rest(&mut self) {
        self.follow_preparation();
        self.follow_saves();
        let written = self.recording.as_mut().map(|it| it.follow(&self.play.sim, &self.background));
        if let Some(Err(problem)) = written {
            self.fail("The recording was not written.", problem);
        }
    }

    /// Has some input stand in for the player's, from the next tick on. Unlike a replay, it is saved as his play is.
    pub fn play_for_player(&mut self, inputs: impl Iterator<Item = Input> + 'static) {
        self.replay = Replay::standing_in(Box::new(inputs));
    }

    /// Whether ticks run by the clock.
    fn runs(&self) -> bool {
        self.timing.focused && !self.ui.menus.has_menu() && !self.ui.overlays.holds_ticks()
    }

    fn pause_if_wanted(&mut self) {
        match self.play.sim.state() {
            _ if !self.requests.pause => return,
            _ if self.ui.menus.has_menu() => {}
            State::Unfocused | State::Transition => return,
            _ if self.replay.is_running() => self.open(Screens::PAUSE),
            State::Dead => self.open(Screens::DEATH),
            _ => self.press_now(Action::PAUSE),
        }
        self.requests.pause = false;
    }

    /// Runs a tick at once, with one press and nothing else, so that a recording has what a menu did.
    fn press_now(&mut self, action: Action) {
        self.tick_now(&Input { pressed: Actions::default().with(action), ..Input::default() });
    }

    fn tick_now(&mut self, input: &Input) {
        self.tick(input);
        self.timing.clock.forget();
    }

    fn next_tick(&mut self) {
        let own = self.hands.take_input();
        if !self.replay.is_running() {
            return self.tick(&own);
        }
        let Some(input) = self.replay.next_input() else {
            self.tell("The recording has ended.");
            return self.follow_with_menus();
        };
        self.tick(&input);
        if let Err(problem) = self.replay.verify(&self.play.sim) {
            self.fail("The replay has stopped.", problem);
        }
    }

    fn tick(&mut self, input: &Input) {
        let ready = self.take_next_room();
        let rooms = |id: &str| Ready::load(ready.as_ref(), &self.game, id);
        let happened = self.play.tick(&rooms, input);
        self.viewer.follow(&self.play.sim);
        let mut thumbnail = None;
        if happened.new_visit {
            self.background.discard(self.listener.hush(&self.play.sim));
            match ready {
                Some(ready) => thumbnail = self.take_in(ready),
                None => self.forget_preparation(),
            }
        }
        self.play.explore(&mut self.viewer);
        let sim = &self.play.sim;
        self.ui.overlays.follow(sim, happened.new_visit);
        self.listener.hear(&self.game, sim);
        if happened.departed {
            self.listener.chime(&self.game, "portal");
        }
        if happened.turned_page {
            self.listener.chime(&self.game, "page");
        }
        if let Some(fault) = sim.fault().filter(|_| sim.resets_clock()) {
            self.host.say(&fault.to_string());
        }
        if let Some(recording) = &mut self.recording {
            recording.add(input, sim);
        }
        if happened.arrived && self.replay.allows_saves() {
            self.save(Slot::Auto, thumbnail);
        }
        self.follow_screens(happened.turned_page);
        self.follow_with_menus();
    }

    /// Hands the controls to the screen that the game has on top.
    fn follow_screens(&mut self, turned_page: bool) {
        if self.ui.menus.follow(&self.play.sim, turned_page) {
            if self.play.sim.speech().is_none() && self.ui.menus.of_game().is_some() {
                self.hands.let_go();
            }
            self.arrange();
        }
    }

    /// Opens the menu that the state of the game calls for.
    fn follow_with_menus(&mut self) {
        let state = self.play.sim.state();
        if self.ui.menus.has_menu() || self.replay.is_running() {
            return;
        }
        if state == State::Paused {
            self.open(Screens::PAUSE);
        } else if matches!(state, State::Playing | State::Dead) && self.play.take_win() {
            self.listener.chime(&self.game, "win");
            self.open(Screens::END);
        } else if self.play.is_death_menu_due() {
            self.open(Screens::DEATH);
        }
    }

    fn follow_with_sound(&mut self) {
        let title_music = self.game.project().music.as_ref().map(|name| name.as_str());
        let music = if self.ui.menus.is_in(Screens::TITLE) { title_music } else { self.play.sim.music() };
        let paused = !self.timing.focused || self.ui.menus.is_in(Screens::PAUSE);
        self.listener.follow(&self.game, &self.play.sim, music, paused);
        self.listener.set_volumes(&self.settings);
        if let Some(problem) = self.listener.take_problem() {
            self.fail("A sound can't be played.", problem);
        }
    }

    /// Shows a message for a moment, over everything.
    pub fn tell(&mut self, words: &str) {
        self.ui.notices.tell(words, self.timing.now);
    }

    /// Says what could not be done, on the screen in brief and to the host in full.
    fn fail(&mut self, what: &str, problems: impl Into<Problems>) {
        let problems = problems.into();
        self.tell(&format!("{} {}", self.settings.words().text(what), wording::brief(&problems)));
        self.host.say(&format!("{what}\n{problems}"));
    }

    /// Names to a game's maker each file that has come to be unused since he was last told, and gives those.
    fn say_unused_files(&mut self) -> Problems {
        let mut new = Problems::default();
        if self.settings.is_standalone() {
            return new;
        }
        let unused = self.game.unused_files();
        let is_new =
            |file: &std::path::Path| self.unused_files.binary_search_by(|old| old.file().cmp(file)).is_err();
        new.extend(unused.iter().filter(|warning| is_new(warning.file())).cloned());
        self.unused_files = unused;
        if !new.is_empty() {
            self.host.say(&new.to_string());
        }
        new
    }

    /// The same after the files have changed, when he is looking at the window for what he has just saved.
    fn show_unused_files(&mut self) {
        let new = self.say_unused_files();
        if !new.is_empty() {
            self.tell(&wording::brief(&new));
        }
    }

    /// Shows what is wrong with the game's files, until `None` says that they have been mended.
    pub fn warn(&mut self, problems: Option<&Problems>) {
        if self.ui.notices.warn(problems)
            && let Some(problems) = problems
        {
            self.host.say(&problems.to_string());
            self.show_unused_files();
        }
    }

    /// The game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Its state.
    pub fn sim(&self) -> &Sim {
        &self.play.sim
    }

    /// The settings in force, some of which are the window's to follow.
    pub fn settings(&mut self) -> &mut Settings {
        &mut self.settings
    }

    /// Where work is done that a frame must not wait for.
    pub fn background(&self) -> &Background {
        &self.background
    }

    /// Where its sound goes.
    pub fn mixer(&mut self) -> Option<&mut Mixer> {
        self.listener.mixer()
    }

    /// Whether the player has chosen to quit.
    pub fn wants_quit(&self) -> bool {
        self.requests.quit
    }

    /// Whether, since the last call, he has asked for a screenshot.
    pub fn take_screenshot_wish(&mut self) -> bool {
        std::mem::take(&mut self.requests.screenshot)
    }

    /// Whether, since the last call, he has switched a mod, so that the game should be opened again.
    pub fn take_reload_wish(&mut self) -> bool {
        std::mem::take(&mut self.requests.reload)
    }

    /// Whether the mouse should be held, to look with.
    pub fn wants_mouse(&self) -> bool {
        self.timing.focused && !self.is_choosing() && !self.replay.is_running()
    }

    /// Whether a screen has the controls. A page of a dialogue with no choices has no need of them.
    fn is_choosing(&self) -> bool {
        let is_only_read = self.play.sim.speech().is_some_and(|speech| speech.choices.is_empty());
        self.ui.menus.has_menu()
            || (self.ui.menus.of_game().is_some() && !is_only_read && !self.replay.is_running())
    }
}
