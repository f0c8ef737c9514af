//! Carries a game over into new versions of its mods, scripts and rooms.

use embercast_script::FieldId;
use embercast_world::Problems;
use gameplay_api::{Name, Value};

use crate::play::Backstage;
use crate::world::World;
use crate::{Rooms, Rules, Sim, Start};

impl Sim {
    /// This game, in these rooms as they are now. Everything keeps its state, as in [`Sim::restore`], but for one
    /// thing: a field that still has its first value follows an edit of that value.
    pub fn carried_over(&self, rooms: &impl Rooms) -> Result<Self, Problems> {
        let mut next = Self::restore(&self.snapshot(), rooms)?;
        let pairs = next.remembered.iter_mut().filter_map(|(id, new)| Some((self.remembered.get(id)?, new)));
        for (old, new) in pairs.chain([(&self.world, &mut next.world)]) {
            retune_entities(old, new);
            retune_tiles(old, new);
        }
        next.visit = self.visit.wrapping_add(1);
        next.set_focused(self.state() != crate::State::Unfocused);
        Ok(next)
    }
}

/// The field among these that has the name of one of the `new` rules'.
fn namesake(old: &Rules, among: &[FieldId], new: &Rules, field: FieldId) -> Option<FieldId> {
    among.iter().copied().find(|other| old.program.field(*other).name == new.program.field(field).name)
}

/// The new first value, if that is another and the field has not left the old one.
fn retuned(now: Option<Value>, first: [Option<Value>; 2]) -> Option<Value> {
    first[1].filter(|_| now == first[0] && first[0] != first[1])
}

fn retune_entities(old: &World, new: &mut World) {
    let (was, is) = (&*old.stage.rules, &*new.stage.rules);
    for before in old.entities.iter() {
        let (old_kind, Some(actor)) = (was.kind(before.kind), new.entities.get_mut(before.handle)) else {
            continue;
        };
        let (new_kind, name) = (is.kind(actor.kind), Name::of(&old_kind.name));
        if was.kind_named(name) != Some(before.kind) || is.kind_named(name) != Some(actor.kind) {
            continue;
        }
        for &field in &new_kind.fields {
            let Some(earlier) = namesake(was, &old_kind.fields, is, field) else { continue };
            let first = [was.template(name, earlier), is.template(name, field)];
            if let Some(value) = retuned(before.field(was, earlier), first) {
                actor.set_field(is, field, value);
            }
        }
    }
}

fn retune_tiles(old: &World, new: &mut World) {
    let fresh = |world: &World| World::build(&world.stage, &mut Backstage::new(&Start::default())).0.terrain;
    let (old_first, new_first) = (fresh(old), fresh(new));
    let (was, is) = (&*old.stage.rules, &*new.stage.rules);
    for (at, _) in new.stage.room.grid.cells() {
        let Some((before, tile)) = old.terrain.tile(at).zip(new.terrain.tile(at).map(|state| state.tile))
        else {
            continue;
        };
        for &field in &is.program.tiles[tile].fields {
            let Some(earlier) = namesake(was, &was.program.tiles[before.tile].fields, is, field) else {
                continue;
            };
            let first = [old_first.field(was, at, earlier), new_first.field(is, at, field)];
            if let Some(value) = retuned(old.terrain.field(was, at, earlier), first) {
                new.terrain.set_field(is, at, field, value);
            }
        }
    }
}
