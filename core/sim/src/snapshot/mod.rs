//! A game's state as plain data: what play has changed, and enough of each room to know it again.
//!
//! So a snapshot outlives new versions of its mods, scripts and rooms. Restoring one sets each room up from its file
//! as that is now, finds the saved cells and entities in it, and makes play's changes again. It trusts nothing in the
//! snapshot.

mod blueprint;
mod capture;
mod cells;
mod edits;
mod entities;
mod format;
mod format_1;
mod matching;
mod outline;
mod regions;
mod restore;
mod rewired;
mod room;
mod scenes;
mod states;

use embercast_world::Problems;
use gameplay_api::CellPos;
use serde::{Deserialize, Serialize};

use self::format::{SavedGame, SavedRoom};
use crate::{Rooms, Sim, State};

/// All of a game's state. It can be written and read with serde.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Snapshot(SavedGame<SavedRoom>);

/// A game's state as the saves of format 1 hold it. It can be read with serde.
#[derive(Clone, Debug, Deserialize)]
pub struct Format1Snapshot(SavedGame<format_1::Room>);

impl Sim {
    /// The whole state, between two ticks.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot(capture::game(self))
    }

    /// The game of a snapshot, in these rooms as they are now.
    ///
    /// Whatever play has not changed follows the rooms and the scripts. What can't be matched starts afresh, and a
    /// toast says so.
    pub fn restore(saved: &Snapshot, rooms: &impl Rooms) -> Result<Self, Problems> {
        restore::game(&saved.0, rooms)
    }

    /// The same, for a snapshot of format 1.
    pub fn restore_format_1(saved: &Format1Snapshot, rooms: &impl Rooms) -> Result<Self, Problems> {
        restore::game(&saved.0, rooms)
    }

    /// This game, in these rooms as they are now, as if it had been saved and loaded.
    ///
    /// A room that has gone is an error here, since its file may only be on its way to being written again.
    pub fn carried_over(&self, rooms: &impl Rooms) -> Result<Self, Problems> {
        let mut next = Self::restore(&self.snapshot(), &|id: &str| rooms.load(id))?;
        next.visit = self.visit.wrapping_add(1);
        next.set_focused(self.state() != State::Unfocused);
        Ok(next)
    }

    /// The rooms whose cells were found in other places when this game was restored, each by its id, with where a
    /// cell of the saved room is now.
    pub fn realigned_rooms(&self) -> impl Iterator<Item = (&str, impl Fn(CellPos) -> Option<CellPos>)> {
        self.realigned.iter().map(|(id, alignment)| (id.as_str(), |cell| alignment.cell(cell)))
    }
}
