//! Gets a room ready in the background: its file, its art, its sounds and its light.
//!
//! While a portal's fade darkens the picture, a copy of the game runs on to the next room, and that is loaded and drawn.
//! The game itself then takes the same ticks, and finds nothing left to load. If the work has not ended by then, the
//! ticks wait in the dark, and frames go on.

use std::cell::RefCell;
use std::sync::Arc;

use embercast_files::Texture;
use embercast_game::Game;
use embercast_sim::{Input, Rooms, Sim, Stage, State};
use embercast_system::background::{Priority, Task};
use embercast_view::{ReadyRoom, RoomLoader, SpareRenderer};
use embercast_world::Problems;
use glam::UVec2;

use crate::listener::{Clips, SoundLoader};
use crate::{PATIENCE, Session, THUMBNAIL};

/// In frames. Until then, what that room lacks is decoded as it comes to show.
const PATIENCE_FOR_THE_PRESENT_ROOM: u32 = 120;

/// A room that is being made ready.
pub(crate) struct Preparation {
    /// Whether it is the next one. Otherwise it is the present one, which was loaded only as far as it showed.
    is_next: bool,
    /// Each does the same work. A second is started if the first gets too little time.
    tasks: Vec<Task<Ready>>,
    ready: Option<Ready>,
    /// For how many more frames it has only spare time.
    patience: u32,
}

/// A room that is ready.
pub(crate) struct Ready {
    /// What the crossing is to be given, unless the game remembers the room.
    stage: Option<Result<Stage, Problems>>,
    /// None if the player can't enter it.
    room: Option<ReadyRoom>,
    renderer: Option<Box<dyn SpareRenderer>>,
    thumbnail: Option<Texture>,
    clips: Clips,
}

/// A copy of a game, on its way to the room that is to be made ready.
struct Scout {
    sim: Sim,
    /// How many it has yet to run to get there.
    ticks: Option<u32>,
    stage: Option<Result<Stage, Problems>>,
    is_turned_back: bool,
}

impl Scout {
    /// The ticks of a fade take no notice of input, so these come to what the game's own will.
    fn cross_over(&mut self, game: &Game) {
        let Some(ticks) = self.ticks.take() else { return };
        let visit = self.sim.visit();
        let stage = RefCell::new(None);
        let rooms = |id: &str| stage.borrow_mut().insert(game.load(id)).clone();
        (0..ticks).for_each(|_| rooms.tick(&mut self.sim, &Input::default()));
        self.stage = stage.into_inner();
        self.is_turned_back = self.sim.visit() == visit;
    }
}

struct Job {
    game: Arc<Game>,
    scout: Scout,
    pictures: RoomLoader,
    sounds: Option<SoundLoader>,
    renderer: Option<Box<dyn SpareRenderer>>,
    picture: UVec2,
}

impl Job {
    fn run(mut self) -> Ready {
        self.scout.cross_over(&self.game);
        let Scout { sim, stage, is_turned_back, .. } = self.scout;
        let mut ready = Ready { stage, room: None, renderer: None, thumbnail: None, clips: Clips::new() };
        if is_turned_back {
            return ready;
        }
        let room = self.pictures.load(&self.game, &sim);
        if let Some(renderer) = &mut self.renderer {
            let texels = renderer.picture(room.scene(), THUMBNAIL);
            ready.thumbnail =
                texels.map(|texels| Texture { width: THUMBNAIL.x, height: THUMBNAIL.y, texels });
            renderer.draw(room.scene(), self.picture);
        }
        let clips = self.sounds.map(|sounds| sounds.load(&self.game, &sim)).unwrap_or_default();
        Ready { room: Some(room), renderer: self.renderer, clips, ..ready }
    }
}

impl Ready {
    /// The room that a tick has asked for.
    pub(crate) fn load(ready: Option<&Self>, game: &Game, id: &str) -> Result<Stage, Problems> {
        ready.and_then(|ready| ready.stage.clone()).unwrap_or_else(|| game.load(id))
    }
}

impl Session {
    /// Whether a room is being made ready in the background.
    pub fn is_preparing(&self) -> bool {
        self.preparation.is_some() || (self.is_unprepared && self.background.has_threads())
    }

    /// Gives up all that is under way, when the player has come to a room that was not made ready.
    pub(crate) fn forget_preparation(&mut self) {
        self.background.discard(self.preparation.take());
        self.is_unprepared = true;
    }

    /// Starts on the room that a fade leads to, or else on the present one.
    fn prepare(&mut self) {
        self.forget_preparation();
        self.is_unprepared = false;
        if self.background.has_threads() {
            let is_next = self.ticks_to_crossing().is_some();
            let patience =
                self.ticks_to_crossing().map_or(PATIENCE_FOR_THE_PRESENT_ROOM, |ticks| ticks + PATIENCE);
            let tasks = vec![self.start_job(Priority::Spare)];
            self.preparation = Some(Preparation { is_next, tasks, ready: None, patience });
        }
    }

    fn start_job(&mut self, priority: Priority) -> Task<Ready> {
        let mut scout = Scout {
            sim: self.play.sim.clone(),
            ticks: self.ticks_to_crossing(),
            stage: None,
            is_turned_back: false,
        };
        if !self.host.may_run_side_by_side(self.game.mods()) {
            scout.cross_over(&self.game);
        }
        let job = Job {
            game: self.game.clone(),
            scout,
            pictures: self.viewer.room_loader(),
            sounds: self.listener.sound_loader(),
            renderer: self.host.spare_renderer(),
            picture: self.ui.picture(),
        };
        self.background.start(priority, || job.run())
    }

    /// Starts on the next room once its fade has begun, and takes in what has been made ready.
    pub(crate) fn follow_preparation(&mut self) {
        let is_leaving = self.ticks_to_crossing().is_some();
        let has_next = self.preparation.as_ref().is_some_and(|it| it.is_next);
        if self.is_unprepared || (is_leaving && !has_next) {
            self.prepare();
        }
        let Some(mut preparation) = self.preparation.take() else { return };
        if preparation.ready.is_none() {
            preparation.ready = preparation.tasks.iter_mut().find_map(Task::take);
        }
        if let Some(ready) = preparation.ready.take_if(|_| !preparation.is_next) {
            self.take_in(ready);
            return;
        }
        preparation.patience = preparation.patience.saturating_sub(1);
        let is_late = preparation.patience == 0 && preparation.ready.is_none();
        if is_late && preparation.tasks.len() == 1 && preparation.is_next == is_leaving {
            preparation.tasks.push(self.start_job(Priority::Usual));
        }
        self.preparation = Some(preparation);
    }

    /// Whether the next tick would cross over to a room that is not ready.
    pub(crate) fn waits_for_room(&self) -> bool {
        let is_ready = self.preparation.as_ref().is_some_and(|it| it.is_next && it.ready.is_some());
        self.ticks_to_crossing() == Some(1) && self.background.has_threads() && !is_ready
    }

    /// A fade stands still while a dialogue is open, or the window is in the background.
    fn ticks_to_crossing(&self) -> Option<u32> {
        self.play.sim.ticks_to_crossing().filter(|_| self.play.sim.state() == State::Transition)
    }

    /// What has been made ready for the next tick, if that crosses over.
    pub(crate) fn take_next_room(&mut self) -> Option<Ready> {
        let is_about_to_cross = self.ticks_to_crossing() == Some(1);
        let mut preparation = self.preparation.take_if(|it| it.is_next && is_about_to_cross)?;
        let ready = preparation.ready.take();
        self.background.discard(preparation);
        ready
    }

    /// Shows the present room as it has been made ready, and gives its thumbnail.
    pub(crate) fn take_in(&mut self, mut ready: Ready) -> Option<Texture> {
        if let Some(room) = &mut ready.room {
            self.viewer.take_up(room);
        }
        if let Some(renderer) = &mut ready.renderer {
            renderer.take_over();
        }
        self.listener.take_in(std::mem::take(&mut ready.clips));
        let thumbnail = ready.thumbnail.take();
        self.background.discard(ready);
        thumbnail
    }
}
