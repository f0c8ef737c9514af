//! Tells a cell's tile behaviour, and then its script, what happens to the cell.

use embercast_script::{ControllerUse, FieldId, TileEvent};
use embercast_world::Spaces;
use gameplay_api::abi::{EC_GHOST, EC_GROUNDED};
use gameplay_api::{CellPos, Entity, Name, Value};

use super::{Cause, Invocation, Owner, Play};
use crate::fault::Outcome;
use crate::world::Entities;

impl Play<'_> {
    /// Lets the entity in this slot leave, enter and stay in the cell under its middle.
    #[inline]
    pub(super) fn visit_tile(&mut self, slot: usize) -> Outcome {
        let actor = &mut self.world.entities[slot];
        let entity = actor.handle;
        let terrain = &self.world.terrain;
        if !terrain.has_tiles() && actor.visiting.is_none() {
            return Ok(());
        }
        let here = Some(terrain.cell_of(actor)).filter(|cell| {
            !actor.body.is(EC_GHOST)
                && terrain.tile(*cell).is_some()
                && !(terrain.space(*cell).has_shapes() && terrain.is_over_shape(*cell, actor))
        });
        if actor.visiting.is_none() && here.is_none() {
            return Ok(());
        }
        let before = std::mem::replace(&mut actor.visiting, here);
        self.tell_tiles(before, here, entity)
    }

    #[inline(never)]
    fn tell_tiles(&mut self, before: Option<CellPos>, here: Option<CellPos>, entity: Entity) -> Outcome {
        let moves =
            [(before, TileEvent::Leave), (here, TileEvent::Enter)].into_iter().filter(|_| before != here);
        for (cell, event) in moves.chain([(here, TileEvent::Stay)]) {
            if let Some(cell) = cell {
                self.tile_event(cell, Some(event), entity)?;
            }
        }
        Ok(())
    }

    /// Adds what the tile that an entity is in gives a controller's fields to that controller's arguments, of which the
    /// first for a field counts. A tile beats an argument only underfoot, and does not reach one who stands on a body.
    #[inline]
    pub(super) fn add_tile_values(
        &self,
        entity: Entity,
        step: &ControllerUse,
        arguments: &mut Vec<(FieldId, Value)>,
    ) {
        let actor = &self.world.entities[Entities::slot_of(entity)];
        let Some(cell) = actor.visiting.filter(|_| actor.body.support == Entity::NOBODY) else { return };
        for &field in &step.fields {
            // A name with no dot is the tile's own variable, whatever a controller may mean by it.
            if let Some(value) = self.world.terrain.field(self.rules, cell, field)
                && self.rules.program.field(field).name.contains('.')
            {
                arguments
                    .insert(if actor.body.is(EC_GROUNDED) { 0 } else { arguments.len() }, (field, value));
            }
        }
    }

    /// Runs the cells that asked for a tick.
    pub(super) fn tick_cells(&mut self) -> Outcome {
        for cell in std::mem::take(&mut self.world.terrain.woken) {
            if self.goes_on() {
                self.tile_event(cell, None, Entity::NOBODY)?;
                self.carry_out()?;
            } else {
                self.world.terrain.woken.insert(cell);
            }
        }
        Ok(())
    }

    /// With no event, it is the tick that the behaviour asked for.
    pub(crate) fn tile_event(&mut self, cell: CellPos, event: Option<TileEvent>, entity: Entity) -> Outcome {
        let Some(state) = self.world.terrain.tile(cell) else { return Ok(()) };
        let mods = &*self.rules.mods;
        let program = &self.rules.program;
        let tile = &program.tiles[state.tile];
        self.cause = Cause::tile(entity, &tile.name, cell, None);
        if let Some(index) = tile.behaviour {
            let declared = &mods.catalog.behaviours[index];
            let callbacks = &mods.behaviours[index];
            let (callback, title) = match event {
                Some(TileEvent::Enter) => (callbacks.enter, "enter"),
                Some(TileEvent::Stay) => (callbacks.stay, "stay"),
                Some(TileEvent::Leave) => (callbacks.leave, "leave"),
                Some(TileEvent::Use) => (callbacks.used, "used"),
                Some(TileEvent::Shot) => (callbacks.shot, "shot"),
                Some(TileEvent::Signal(_)) => (callbacks.signal, "signal"),
                None => (callbacks.tick, "tick"),
            };
            let about = Invocation {
                owner: declared.owner,
                title: (&declared.name, title),
                entity,
                tile: Some(cell),
                fields: &program.behaviour_fields[index],
                signal: if let Some(TileEvent::Signal(signal)) = event { signal } else { Name::NONE },
                ..Invocation::default()
            };
            self.invoke(callback, &about)?;
        }
        for handler in tile.handlers.iter().filter(|handler| Some(handler.event) == event) {
            self.cause = Cause::tile(entity, &tile.name, cell, Some(&handler.origin));
            if self.holds(Owner::Cell(cell), entity, handler.condition.as_ref())? {
                self.run(Owner::Cell(cell), entity, &handler.actions)?;
            }
        }
        Ok(())
    }
}
