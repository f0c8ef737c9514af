//! The values of all the fields in a room, those of its entities and those of its tiles.

use gameplay_api::{Entity, Value};

use super::{Entities, World};

impl World {
    pub(crate) fn values(&self) -> impl Iterator<Item = Value> {
        let of_entities = self.entities.iter().flat_map(|actor| actor.values.iter());
        let of_tiles = self.terrain.cells().filter_map(|(_, tile)| tile).flat_map(|tile| tile.values.iter());
        of_entities.chain(of_tiles).copied()
    }

    /// Forgets the spellings that play has brought in, but for those of names that these values or its own hold.
    pub(crate) fn forget_spellings(&mut self, others: impl Iterator<Item = Value>) {
        let name = |value| if let Value::Name(name) = value { Some(name) } else { None };
        let held = self.values().chain(others).filter_map(name).collect();
        self.stage.forget_all_but(&held);
    }

    /// Makes every field that holds one entity hold another.
    pub(crate) fn replace_in_fields(&mut self, old: Entity, new: Entity) {
        let old = Value::from(old);
        let new = Value::from(new);
        let holders = self.entities.iter().filter(|actor| actor.values.contains(&old));
        for slot in holders.map(|actor| Entities::slot_of(actor.handle)).collect::<Vec<_>>() {
            self.entities[slot]
                .values
                .iter_mut()
                .filter(|value| **value == old)
                .for_each(|value| *value = new);
        }
        let rules = &*self.stage.rules;
        for (at, _) in self.stage.room.grid.cells() {
            let Some(tile) = self.terrain.tile(at).map(|state| &rules.program.tiles[state.tile]) else {
                continue;
            };
            for &field in &tile.fields {
                if self.terrain.field(rules, at, field) == Some(old) {
                    self.terrain.set_field(rules, at, field, new);
                }
            }
        }
    }
}
