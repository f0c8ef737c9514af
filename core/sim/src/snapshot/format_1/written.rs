//! Tells the values that play can have changed from those that are only tuning, since format 1 does not.

use std::collections::BTreeSet;

use embercast_script::{Declared, FieldId};

use crate::snapshot::blueprint::First;
use crate::snapshot::format::Fields;
use crate::{Rules, Stage};

/// The stock mods of the version that wrote format 1.
const STOCK: [&str; 4] = ["base", "motion", "combat", "spring"];
/// The fields that their libraries wrote to, or how the names of those start.
const WRITTEN_BY_STOCK: [&str; 25] = [
    "ammo",
    "arms.",
    "breakable.hits",
    "chase.has_way",
    "chase.waypoint",
    "crumble.delay",
    "door.opening",
    "door.progress",
    "door.wait",
    "dpad.",
    "hand.",
    "momentum.wish",
    "orbit.phase",
    "plate.down",
    "reach.held",
    "recorded",
    "secret.cells",
    "secret.moved",
    "secret.progress",
    "secret.way",
    "sight.last",
    "sight.sees",
    "swim.diving",
    "watch.last",
    "weapon.",
];

/// What a game's scripts and libraries are able to change in one room.
pub(super) struct Written {
    fields: BTreeSet<FieldId>,
    /// Whether they can clear or move a cell that has no tile.
    pub(super) any_cell: bool,
    pub(super) music: bool,
}

impl Written {
    pub(super) fn find(stage: &Stage) -> Self {
        let program = &stage.rules.program;
        let catalog = &stage.rules.mods.catalog;
        let wiring = &stage.wires.needs;
        let steps = program.kinds.iter().flat_map(|kind| &kind.states).flat_map(|state| &state.chain);
        let listed: Vec<(&Declared, &Vec<FieldId>)> = steps
            .map(|step| (&catalog.controllers[step.controller], &step.fields))
            .chain(catalog.behaviours.iter().zip(&program.behaviour_fields))
            .chain(catalog.functions.iter().map(|(declared, _)| declared).zip(&program.function_fields))
            .chain(catalog.game_ticks.iter().zip(&program.tick_fields))
            .collect();

        let mut fields = &program.assigned | &wiring.assigned;
        let mut has_other_library = false;
        for (declared, ids) in listed {
            let is_stock = STOCK.contains(&catalog.mods[declared.owner].id.as_str());
            has_other_library |= !is_stock;
            for (field, id) in declared.fields.iter().zip(ids) {
                if !is_stock || WRITTEN_BY_STOCK.iter().any(|start| field.name.starts_with(start)) {
                    fields.insert(*id);
                }
            }
        }
        let says =
            |builtin| has_other_library || program.said.contains(&builtin) || wiring.said.contains(&builtin);
        Self {
            fields,
            any_cell: says(embercast_script::Builtin::Clear),
            music: says(embercast_script::Builtin::Music),
        }
    }

    /// Takes out of `saved` the values that can only be first ones, so that they follow the scripts and the room.
    pub(super) fn drop_tuning(
        &self,
        saved: &mut Fields,
        rules: &Rules,
        fields: &[FieldId],
        firsts: &[First],
        but: &[FieldId],
    ) {
        for (field, first) in fields.iter().zip(firsts) {
            if matches!(first, First::Constant(_)) && !self.fields.contains(field) && !but.contains(field) {
                saved.remove(&rules.program.field(*field).name);
            }
        }
    }
}
