//! What is written in each cell: by the room's file, or since then by play, from the room's legend.

use embercast_world::{Cell, Paint, Spaces};
use gameplay_api::{CellPos, Name};

use super::{Change, Ground, Terrain};
use crate::{Stage, Surface};

/// Puts a cell into a list that runs row by row, or takes it out.
fn list(cells: &mut Vec<CellPos>, at: CellPos, belongs: bool) {
    match cells.binary_search_by_key(&(at.y, at.x), |cell| (cell.y, cell.x)) {
        Ok(place) if !belongs => drop(cells.remove(place)),
        Err(place) if belongs => cells.insert(place, at),
        _ => {}
    }
}

impl Terrain {
    /// The legend's entry that a cell was last set to, or else what the room's file has there.
    pub(crate) fn written(&self, at: CellPos) -> Option<&Cell> {
        let grid = &self.room.grid;
        self.edits
            .marks
            .get(&at)
            .map_or_else(|| grid.get(at), |mark| Some(&grid.legend_of(at.storey()).get(mark)?.cell))
    }

    /// That of every cell, row by row.
    pub(crate) fn written_cells(&self) -> impl Iterator<Item = (CellPos, &Cell)> {
        self.room.grid.cells().filter_map(|(at, _)| Some((at, self.written(at)?)))
    }

    /// The character that a cell was last set to, or else has in the room's grid.
    pub(crate) fn mark(&self, at: CellPos) -> Option<char> {
        self.edits.marks.get(&at).copied().or_else(|| self.room.grid.mark(at))
    }

    /// Makes a cell what the legend has for a mark, whatever has become of it. It keeps the name that the room's file
    /// gave it, so that it can be set again. Its tile's fields have not been worked out yet.
    pub(crate) fn write(&mut self, stage: &Stage, at: CellPos, mark: char) {
        let grid = &stage.room.grid;
        let Some((entry, in_file)) = grid.legend_of(at.storey()).get(&mark).zip(grid.get(at)) else { return };
        let cell = &entry.cell;
        self.stop_walls_of(at);
        let name_of = |cell: &Cell| cell.name.as_ref().map(|name| Name::of(name));
        let old_name = self.written(at).and_then(name_of).filter(|name| Some(*name) != name_of(in_file));
        if let Some(cells) = old_name.and_then(|name| self.named.get_mut(&name)) {
            list(cells, at, false);
        }
        if let Some(name) = name_of(cell) {
            list(self.named.entry(name).or_default(), at, true);
        }

        let ground = Ground::new(stage, cell);
        self.spare_tiles.extend(self.at(at).tile);
        self.edit(at, |old| *old = ground);
        if let Some(tile) = stage.tile_of(cell) {
            self.lay_tile(&stage.rules, at, tile);
        }
        list(&mut self.doors, at, ground.space.has_door());
        self.has_portals |= ground.space.has_portal();
        self.changed.remove(&at);
        self.woken.remove(&at);
        self.edits.forget(at);
        self.edits.marks.insert(at, mark);
        self.decals.retain(|decal| decal.cell != at);
        self.review_decals(at);
        self.revision = self.revision.wrapping_add(1);
    }

    /// Stops the walls that are sliding out of a cell or into it, and clears the one that has slid out of it, since
    /// nothing will describe that any longer.
    fn stop_walls_of(&mut self, at: CellPos) {
        let involved = self.sliding.iter().filter(|(from, (way, _))| **from == at || from.toward(*way) == at);
        for (from, to) in involved.map(|(from, (way, _))| (*from, from.toward(*way))).collect::<Vec<_>>() {
            self.sliding.remove(&from);
            self.edit(to, |ground| ground.space = ground.space.with_shut(false));
        }
        if self.changed.contains_key(&at) {
            let slid = self.changed.iter().find(|(_, change)| **change == Change::Wall(at));
            if let Some(cell) = slid.map(|(cell, _)| *cell) {
                self.clear(cell);
            }
        }
    }

    /// Gives a surface a texture, or with none its own again. A wall that has slid takes its texture along.
    pub(crate) fn paint(&mut self, at: CellPos, surface: Surface, paint: Option<Paint>) {
        let key = match surface {
            Surface::Wall => (self.origin(at), surface),
            Surface::Ceiling => (self.roof(at), surface),
            Surface::Floor | Surface::Side => (self.owner(at), surface),
        };
        if self.edits.paints.get(&key) == paint.as_ref() {
            return;
        }
        match paint {
            Some(paint) => self.edits.paints.insert(key, paint),
            None => self.edits.paints.remove(&key),
        };
        self.revision = self.revision.wrapping_add(1);
    }
}
