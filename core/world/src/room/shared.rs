//! The dialogues and cutscenes that belong to the game, and that every room has besides its own.

use super::sequences::{Home, read_named};
use crate::reader::Table;
use crate::schema::room as key;
use crate::{Cutscene, Dialogue, Room, Spaces, Wiring};

/// Those of a project's `game.toml`.
#[derive(Clone, Debug, Default)]
pub struct SharedSequences {
    /// Its cutscenes.
    pub cutscenes: Vec<Cutscene>,
    /// Its dialogues.
    pub dialogues: Vec<Dialogue>,
}

impl SharedSequences {
    pub(crate) fn read(top: &mut Table<'_>) -> Self {
        let mut cutscenes =
            read_named(top, key::CUTSCENES.name, |name, keys| Cutscene::read(name, keys, Home::Game));
        let mut dialogues = read_named(top, key::DIALOGUES.name, Dialogue::read);
        let mut wirings: Vec<&mut Wiring> = Vec::new();
        for Cutscene { path, wiring, .. } in &mut cutscenes {
            wirings.extend(path.iter_mut().map(|mark| &mut mark.wiring).chain([wiring]));
        }
        for Dialogue { pages, choices, wiring, .. } in &mut dialogues {
            wirings.extend(pages.iter_mut().chain(choices).map(|line| &mut line.wiring).chain([wiring]));
        }
        for wiring in wirings {
            wiring.of_game = true;
        }
        Self { cutscenes, dialogues }
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.cutscenes.is_empty() && self.dialogues.is_empty()
    }

    /// A room with these too, but for those whose names it has itself.
    pub fn added_to(&self, room: &Room) -> Room {
        let mut joined = room.clone();
        let is_new = |shared: &&Dialogue| room.dialogues.iter().all(|own| *own.name != *shared.name);
        joined.dialogues.extend(self.dialogues.iter().filter(is_new).cloned());
        let is_new = |shared: &&Cutscene| room.cutscenes.iter().all(|own| *own.name != *shared.name);
        for mut cutscene in self.cutscenes.iter().filter(is_new).cloned() {
            for mark in cutscene.path.iter_mut().filter(|_| !cutscene.from_player) {
                mark.at.z = match mark.is_on_floor {
                    true => room.grid.ground_on(mark.at.x, mark.at.y, mark.storey).z,
                    false => room.grid.limited(mark.at.z + room.grid.level(mark.storey)),
                };
            }
            joined.cutscenes.push(cutscene);
        }
        joined
    }
}
