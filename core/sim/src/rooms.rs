//! What the layer above the simulation does for it: loading rooms.

use embercast_world::Problems;

use crate::{Input, Sim, Stage};

/// Where rooms come from. Any `Fn(&str) -> Result<Stage, Problems>` will do.
pub trait Rooms {
    /// The room with this id, checked.
    fn load(&self, id: &str) -> Result<Stage, Problems>;

    /// Runs one tick of a game, and then loads the room that it asks for, if it does.
    fn tick(&self, sim: &mut Sim, input: &Input) {
        sim.tick(input);
        if let Some(id) = sim.wanted_room() {
            sim.supply_room(self.load(id));
        }
    }

    /// If the game has no room with this id any longer, the one in which a player who saved there goes on.
    fn stand_in_for(&self, _id: &str) -> Option<String> {
        None
    }
}

impl<F: Fn(&str) -> Result<Stage, Problems>> Rooms for F {
    fn load(&self, id: &str) -> Result<Stage, Problems> {
        self(id)
    }
}
