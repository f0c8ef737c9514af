//! Going from one game to another: beginning, restarting, loading, and ending a recording.

use std::sync::Arc;

use embercast_game::{Explored, Game, Save, Slot};
use embercast_screens::Screens;
use embercast_sim::{Action, Sim, Start, State};
use embercast_view::ui::wording;
use embercast_world::{Problem, Problems};

use crate::Session;
use crate::menus::Menus;
use crate::playthrough::Playthrough;

impl Session {
    /// Plays another simulation of the same game.
    fn take_up(&mut self, mut sim: Sim, explored: Explored) {
        self.end_recording();
        self.replay.stop();
        sim.set_focused(self.timing.focused);
        self.viewer.watch(&self.game, &sim);
        self.listener.hush(&sim);
        self.play = Playthrough::new(sim, explored);
        self.ui.menus = Menus::default();
        self.ui.rebinding = None;
        self.ui.overlays.leave_game();
        self.requests.pause = false;
        self.timing.clock.forget();
        self.hands.let_go();
        self.follow_screens(false);
        self.forget_preparation();
    }

    pub(crate) fn begin(&mut self, start: &Start) {
        match self.game.begin(start) {
            Ok(sim) => self.take_up(sim, Explored::default()),
            Err(problems) => self.fail("The game can't be started.", problems),
        }
    }

    /// The first room is the title's backdrop.
    pub(crate) fn show_title(&mut self) {
        let backdrop = self.game.begin(&self.start).unwrap_or_else(|_| self.play.sim.clone());
        self.take_up(backdrop, Explored::default());
        self.open(Screens::TITLE);
    }

    /// If it fails the game says why, and stays as it was.
    pub(crate) fn restart(&mut self) {
        self.replay.stop();
        if !matches!(self.play.sim.state(), State::Paused | State::Dead) {
            self.press_now(Action::PAUSE);
        }
        let visit = self.play.sim.visit();
        self.press_now(Action::RESTART);
        match self.play.sim.toasts().last().map(|(why, _)| wording::plain(why)) {
            Some(why) if self.play.sim.visit() == visit => self.tell(&why),
            _ => self.ui.menus.close_all(),
        }
    }

    pub(crate) fn load(&mut self, slot: Slot) {
        self.finish_saves();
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
        self.replay.stop();
        self.keep_settings();
        sim.set_focused(self.timing.focused);
        self.settings = self.settings.reopen(&game);
        if sim.stage().room().id == self.play.sim.stage().room().id {
            self.viewer.watch_reloaded(&game, &sim);
        } else {
            self.viewer.watch(&game, &sim);
        }
        self.listener.forget();
        self.game = Arc::new(game);
        self.play.explored.follow(&sim);
        self.play.sim = sim;
        self.ui.rebinding = None;
        self.show_unused_files();
        self.follow_screens(false);
        self.refresh();
        self.forget_preparation();
    }

    fn end_recording(&mut self) {
        let Some(mut recording) = self.recording.take() else { return };
        match recording.write(&self.play.sim) {
            Ok(()) => self.host.say(&format!("The recording in {} ends here.", recording.file.display())),
            Err(problem) => self.fail("The recording was not written.", problem),
        }
    }

    pub(crate) fn keep_settings(&mut self) {
        if let Err(problem) = self.settings.keep() {
            self.fail("The settings were not kept.", problem);
        }
    }

    /// Writes what is still unwritten. It fails if that does, or if a replay went out of step.
    pub fn finish(&mut self) -> Result<(), Problem> {
        self.finish_saves();
        self.keep_settings();
        if let Some(recording) = &mut self.recording {
            recording.write(&self.play.sim)?;
        }
        self.replay.verdict()
    }
}
