//! Going from one game to another: beginning, restarting, saving, loading, and ending a recording.

use embercast_sim::{Action, Recorder, Sim, Start, State};
use embercast_world::{Problem, Problems, Texture, write_file};
use glam::UVec2;

use super::Session;
use super::screens::Screen;
use super::slots::Slot;
use crate::{Explored, Game, Moment, Save};

const THUMBNAIL: UVec2 = UVec2::new(480, 270);

impl Session {
    /// Says what could not be done, on the screen in brief and to the host in full.
    pub(super) fn fail(&mut self, what: &str, problems: impl Into<Problems>) {
        let problems = problems.into();
        let brief = |first: &Problem| {
            format!("{}: {}", first.file().file_name().unwrap_or_default().display(), first.message())
        };
        self.tell(&format!("{what} {}", problems.first().map(brief).unwrap_or_default()));
        self.host.say(&format!("{what}\n{problems}"));
    }

    /// Plays another simulation of the same game.
    fn take_up(&mut self, sim: Sim, explored: Explored) {
        self.end_recording();
        (self.sim, self.explored, self.replay, self.inspector) = (sim, explored, None, None);
        (self.shows_map, self.wants_pause, self.dead_ticks, self.choice) = Default::default();
        self.saw_end = self.sim.won();
        self.sim.set_focused(self.focused);
        self.viewer.watch(&self.game, &self.sim);
        self.listener.hush();
        self.menus.clear();
        self.clock.forget();
        self.let_go();
    }

    pub(super) fn begin(&mut self, start: &Start) {
        match self.game.begin(start) {
            Ok(sim) => self.take_up(sim, Explored::default()),
            Err(problems) => self.fail("The game can't be started.", problems),
        }
    }

    /// The first room is the title's backdrop.
    pub(super) fn show_title(&mut self) {
        let backdrop = self.game.begin(&self.start).unwrap_or_else(|_| self.sim.clone());
        self.take_up(backdrop, Explored::default());
        self.open(Screen::Title);
    }

    /// If it fails the game says why, and stays as it was.
    pub(super) fn restart(&mut self) {
        if self.replay.take().is_some() && self.sim.state() != State::Paused {
            self.press_now(Action::PAUSE);
        }
        let visit = self.sim.visit();
        self.press_now(Action::RESTART);
        match self.sim.toasts().last().map(|(why, _)| why.to_owned()) {
            Some(why) if self.sim.visit() == visit => self.tell(&why),
            _ => self.menus.clear(),
        }
    }

    pub(super) fn save(&mut self, slot: Slot) {
        if self.sim.player().health() == 0 {
            return self.tell("The dead can't save.");
        }
        let pixels = self.host.picture(self.viewer.scene(&self.sim, Moment::Tick, None), THUMBNAIL);
        let thumbnail = Texture { width: THUMBNAIL.x, height: THUMBNAIL.y, texels: pixels };
        match self.slots.write(slot, &Save::new(&self.game, &self.sim, &self.explored, Some(&thumbnail))) {
            Ok(()) if slot == Slot::Auto => {}
            Ok(()) => self.tell("Saved."),
            Err(problem) => self.fail("The game was not saved.", problem),
        }
    }

    pub(super) fn load(&mut self, slot: Slot) {
        let Some(save) = self.slots.read(slot) else { return self.tell("There is no such save yet.") };
        if let Err(problems) = save.map_err(Problems::from).and_then(|save| self.resume_from(&save)) {
            self.fail("That save can't be loaded.", problems);
        }
    }

    /// Plays on from a save. A failure changes nothing.
    pub fn resume_from(&mut self, save: &Save) -> Result<(), Problems> {
        let (mut sim, explored) = save.restore(&self.game)?;
        sim.set_paused(false);
        self.take_up(sim, explored);
        Ok(())
    }

    /// Goes on with a game that has been opened again, and its state carried over.
    pub fn replace(&mut self, game: Game, mut sim: Sim) {
        self.end_recording();
        self.keep_settings();
        sim.set_focused(self.focused);
        self.settings = self.settings.reopen(&game);
        self.viewer.watch(&game, &sim);
        (self.game, self.sim, self.replay, self.rebinding) = (game, sim, None, None);
        self.listener.forget();
        self.refresh();
    }

    pub(super) fn switch_mod(&mut self, id: &str, on: bool) {
        match self.host.switch_mod(&self.game.project().id, id, on) {
            Ok(()) => self.wants_reload = true,
            Err(problems) => self.fail("The mod can't be switched.", problems),
        }
    }

    /// Writes the recording as far as it has come.
    pub(super) fn write_recording(&self) -> Result<(), Problem> {
        let Some((file, recorder)) = &self.recording else { return Ok(()) };
        write_file(file, recorder.text(&self.sim).as_bytes(), Recorder::SIGNATURE.as_bytes())
    }

    fn end_recording(&mut self) {
        match (self.write_recording(), self.recording.take()) {
            (Err(problem), _) => self.fail("The recording was not written.", problem),
            (Ok(()), Some((file, _))) => {
                self.host.say(&format!("The recording in {} ends here.", file.display()))
            }
            (Ok(()), None) => {}
        }
    }

    pub(super) fn keep_settings(&mut self) {
        if let Err(problem) = self.settings.keep() {
            self.fail("The settings were not kept.", problem);
        }
    }

    /// Writes what is still unwritten. It fails if that does, or if a replay went out of step.
    pub fn finish(&mut self) -> Result<(), Problem> {
        self.keep_settings();
        self.write_recording()?;
        self.out_of_step.take().map_or(Ok(()), Err)
    }
}
