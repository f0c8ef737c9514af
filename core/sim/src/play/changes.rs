//! The changes to cells and sounds that scripts and mods share. Unlike orders, they take effect at once.

use embercast_world::{Problem, Spaces};
use gameplay_api::{CellPos, Entity, Fixed};

use super::Play;
use crate::world::Ground;
use crate::{Cue, Emitter, SoundFade};

/// The most fades that are passed on in a tick to the sounds that play once.
const FADE_LIMIT: usize = 256;

/// Why a cell can't be set.
#[derive(Debug, thiserror::Error)]
pub(crate) enum SetCellError {
    #[error("`{mark}` is not in the legend of the room `{room}`")]
    NotInLegend { mark: String, room: String },
    #[error("a cell can't be set while the fields of another are being worked out")]
    Nested,
    #[error("the legend's entry can't be set in play\n{0}")]
    Entry(Problem),
}

impl Play<'_> {
    /// Sets a cell from the legend. It gives false for a cell outside the room, and if a body is in the way. As in a
    /// room's file, a hole over a wall is plain floor.
    pub(crate) fn set_cell(&mut self, at: CellPos, mark: &str) -> Result<bool, SetCellError> {
        let stage = self.world.stage.clone();
        let unknown = || SetCellError::NotInLegend { mark: mark.to_owned(), room: stage.room.id.clone() };
        let grid = &stage.room.grid;
        let storey = if grid.contains(at) { at.storey() } else { 0 };
        let (mut mark, mut entry) = grid.legend_entry_on(mark, storey).ok_or_else(unknown)?;
        if entry.cell.space.is_hole() && !self.world.terrain.may_be_hole(at) {
            (mark, entry) = grid.legend_entry_on(".", storey).ok_or_else(unknown)?;
        }
        if let Some(problem) = stage.why_not_set(entry) {
            return Err(SetCellError::Entry(problem));
        }
        if self.is_setting_cell {
            return Err(SetCellError::Nested);
        }
        let space = Ground::new(&stage, &entry.cell).space;
        if !self.world.terrain.contains(at) || !self.world.rewrite_cell(at, mark, &space) {
            self.tell(Entity::NOBODY, |_| format!("cell {at} was not set: it is taken, or outside the room"));
            return Ok(false);
        }
        self.is_setting_cell = true;
        let problems = self.fill_cell(&stage, at, entry);
        self.is_setting_cell = false;
        problems.first().map_or(Ok(true), |problem| Err(SetCellError::Entry(problem.clone())))
    }

    /// Plays a sound once, wherever an entity goes.
    pub(crate) fn sound_on(&mut self, sound: &str, entity: Entity) {
        if let Some(actor) = self.world.entities.get(entity) {
            let at = (entity != self.world.player).then_some(actor.body.at);
            self.presentation.cue(Cue {
                sound: sound.to_lowercase(),
                at,
                on: Some(entity),
                of_cutscene: false,
            });
        }
    }

    /// Takes the sounds of some name to a volume: those from one emitter, or else all.
    pub(crate) fn fade_sound(&mut self, sound: &str, from: Option<Emitter>, volume: Fixed, ticks: u32) {
        let fade = SoundFade {
            sound: sound.to_lowercase(),
            from,
            volume: volume.clamp(Fixed::ZERO, Fixed::ONE),
            ticks,
        };
        self.world.fade_loops(&fade);
        if self.rig.fades.len() < FADE_LIMIT {
            self.rig.fades.push(fade);
        }
    }
}
