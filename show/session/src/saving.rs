//! Saves a game in the background. A frame only copies its state; other threads encode it and write it.

use std::sync::Arc;

use embercast_files::Texture;
use embercast_game::{Save, Slot};
use embercast_system::background::{Priority, Task};
use embercast_view::Moment;
use embercast_world::Problem;

use crate::{PATIENCE, Session, THUMBNAIL};

/// A save that is not on disk yet.
pub(crate) struct Unwritten {
    slot: Slot,
    /// It changes nothing, so it may be called again if the first call gets too little time.
    encode: Arc<dyn Fn() -> Save + Send + Sync>,
    progress: Progress,
}

enum Progress {
    Waiting,
    /// For so many frames.
    Encoding(Task<Save>, u32),
    Writing(Task<Result<(), Problem>>),
}

impl Session {
    /// Starts to save. With no thumbnail given, the renderer of the frames draws one, from the light that it has.
    pub(crate) fn save(&mut self, slot: Slot, thumbnail: Option<Texture>) {
        let sim = &self.play.sim;
        if sim.player().health() == 0 {
            return self.tell("The dead can't save.");
        }
        let thumbnail = thumbnail.unwrap_or_else(|| Texture {
            width: THUMBNAIL.x,
            height: THUMBNAIL.y,
            texels: self.host.picture(self.viewer.scene(sim, Moment::Tick, None), THUMBNAIL),
        });
        // A snapshot runs the mods' code, to find what play has changed.
        let encode: Arc<dyn Fn() -> Save + Send + Sync> = if self.host.may_run_side_by_side(self.game.mods())
        {
            let game = self.game.clone();
            let sim = sim.clone();
            let explored = self.play.explored.clone();
            Arc::new(move || Save::new(&game, &sim, &explored).with_thumbnail(&thumbnail))
        } else {
            let save = Save::new(&self.game, sim, &self.play.explored);
            Arc::new(move || save.clone().with_thumbnail(&thumbnail))
        };
        self.unwritten.push_back(Unwritten { slot, encode, progress: Progress::Waiting });
        if !self.background.has_threads() {
            self.finish_saves();
        }
    }

    /// Takes the oldest save a step further. The others wait, so that they are written in order.
    pub(crate) fn follow_saves(&mut self) {
        let Some(Unwritten { slot, encode, progress }) = self.unwritten.front_mut() else { return };
        match progress {
            Progress::Waiting => {
                let encode = encode.clone();
                *progress = Progress::Encoding(self.background.start(Priority::Spare, move || encode()), 0);
            }
            Progress::Encoding(task, frames) => {
                *frames += 1;
                let encoded = task.take();
                if encoded.is_some() || *frames >= PATIENCE {
                    let slot = *slot;
                    let slots = self.slots.clone();
                    let encode = encode.clone();
                    let write = move || slots.write(slot, &encoded.unwrap_or_else(|| encode()));
                    *progress = Progress::Writing(self.background.start(Priority::Usual, write));
                }
            }
            Progress::Writing(task) => {
                let Some(written) = task.take() else { return };
                let slot = *slot;
                self.background.discard(self.unwritten.pop_front());
                self.report_save(slot, written);
            }
        }
    }

    /// Has every save on disk before it returns.
    pub(crate) fn finish_saves(&mut self) {
        while let Some(Unwritten { slot, encode, progress }) = self.unwritten.pop_front() {
            let written = if let Progress::Writing(mut task) = progress { task.wait() } else { None };
            let written = written.unwrap_or_else(|| self.slots.write(slot, &encode()));
            self.report_save(slot, written);
        }
    }

    fn report_save(&mut self, slot: Slot, written: Result<(), Problem>) {
        match written {
            Ok(()) if slot == Slot::Auto => {}
            Ok(()) => self.tell("Saved."),
            Err(problem) => self.fail("The game was not saved.", problem),
        }
    }
}
