//! Keeps the table of prisms: lists each in the spaces that it reaches into, and notes where those that shade have moved.
//!
//! The table has three sections, each of which changes more often than the one before: the room's own prisms, the moving
//! ones that cast shadows, and the others that the eye may see.

use std::ops::Range;
use std::sync::Arc;

use embercast_scene::{self as scene, Art, Cell, Fit, Glow, Matter, Scene, TextureId};
use embercast_shaders::{LEDGES, ONE, SHINES};
use glam::{IVec2, IVec3};

use super::cells::{Cells, Space};
use super::differing::differing;
use super::layout::Layout;
use super::outline::{Extent, GROWTH, packed};
use super::sight::Sight;
use crate::listing::{Entry, Listing, Prism, Side};

const FIXED: usize = 0;
const SHADING: usize = 1;
const PASSING: usize = 2;

/// What it takes to remove a section of the table.
#[derive(Debug, Default)]
struct Section {
    start: usize,
    /// Each cell's word that it has changed, with what that was.
    replaced: Vec<(usize, i32)>,
}

#[derive(Debug, Default)]
pub(crate) struct Prisms {
    pub(crate) words: Vec<i32>,
    /// The words that differ from the last frame's: some of the cells', and all from an address on.
    pub(crate) changed_cells: Range<usize>,
    pub(crate) changed_from: usize,
    sections: [Section; 3],
    fixed: Arc<[scene::Prism]>,
    shading: Vec<scene::Prism>,
    /// The most sides that the room's own have in one space, with two more for each prism.
    pub(super) most_sides: i32,
    /// Whether the room's own have been listed anew.
    pub(super) relisted: bool,
    /// The prisms that light has to do with, and that have come or gone since the last scene.
    pub(super) moved: Vec<Extent>,
    /// The moving prisms that the eye may see.
    pub(super) in_view: Vec<Extent>,
}

impl Prisms {
    pub(crate) fn listing(&self) -> Listing<'_> {
        Listing(&self.words)
    }

    /// The room's own.
    pub(super) fn fixed(&self) -> impl Iterator<Item = Extent> {
        self.fixed.iter().filter_map(Extent::of)
    }

    pub(super) fn any_fixed(&self) -> bool {
        !self.fixed.is_empty()
    }

    pub(super) fn any_shading(&self) -> bool {
        !self.shading.is_empty()
    }

    /// The address of the list of a space's prisms.
    pub(super) fn first(&self, cells: Cells<'_>, at: IVec2, space: &Space) -> i32 {
        cells.list_at(self.listing(), at, space.storey.into())
    }

    /// Brings up to date the prisms that light has to do with, and removes the others.
    pub(super) fn update(&mut self, scene: &Scene, layout: &Layout, new_art: bool) {
        let cells = layout.cells();
        let changes = &layout.changes;
        self.changed_cells = 0..0;
        self.changed_from = self.words.len();
        self.moved.clear();
        self.remove(PASSING);
        let holds_any = |at: &IVec2| cells.stack(*at).any(|space| self.first(cells, *at, space) != 0);
        let replaced = !Arc::ptr_eq(&self.fixed, &scene.prisms) && self.fixed != scene.prisms;
        self.relisted = changes.resized
            || changes.restacked
            || new_art
            || replaced
            || changes.reshaped.iter().any(holds_any);
        if replaced {
            self.moved.extend(differing(&self.fixed, &scene.prisms).into_iter().filter_map(Extent::of));
        }
        self.fixed = scene.prisms.clone();
        let shading = || scene.moving_prisms.iter().filter(|prism| prism.casts_shadow);
        if !self.relisted && self.shading.iter().eq(shading()) {
            return;
        }
        if self.relisted {
            self.words = vec![0; cells.spaces.len()];
            self.changed_from = 0;
            self.sections = Default::default();
            scene.prisms.iter().for_each(|prism| self.add(FIXED, prism, &scene.art, cells));
            self.give_ledges(cells);
            let sides = |first: &i32| self.listing().list(*first).map(|it| it.prism.sides + 2).sum::<i32>();
            self.most_sides = self.words[..cells.spaces.len()].iter().map(sides).max().unwrap_or(0);
        } else {
            self.remove(SHADING);
        }
        self.sections[SHADING].start = self.words.len();
        shading().for_each(|prism| self.add(SHADING, prism, &scene.art, cells));
        self.sections[PASSING].start = self.words.len();
        let before = std::mem::replace(&mut self.shading, shading().cloned().collect());
        self.moved.extend(differing(&before, &self.shading).into_iter().filter_map(Extent::of));
    }

    /// Adds the prisms that cast no shadow, as far as they may be seen.
    pub(super) fn add_passing(&mut self, scene: &Scene, cells: Cells<'_>, sight: &Sight) {
        self.in_view.clear();
        for prism in &scene.moving_prisms {
            let Some(extent) = Extent::of(prism) else { continue };
            if sight.sees_box(cells, extent.least - GROWTH, extent.most + GROWTH) {
                self.in_view.push(extent);
                if !prism.casts_shadow {
                    self.add(PASSING, prism, &scene.art, cells);
                }
            }
        }
    }

    /// The ledge that something stands on, or 0.
    pub(super) fn ledge_under(&self, first: i32, foot: IVec3) -> i32 {
        const ABOVE: Range<i32> = -ONE / 32..ONE / 4;
        let is_inside =
            |side: &Side| (foot.truncate() - side.start).as_i64vec2().dot(side.normal.as_i64vec2()) <= 0;
        let under = self.listing().list(first).filter(|it| {
            it.ledge != 0 && ABOVE.contains(&(foot.z - it.prism.top)) && it.sides.iter().all(is_inside)
        });
        under.max_by_key(|it| it.prism.top).map_or(0, |it| it.ledge)
    }

    fn remove(&mut self, section: usize) {
        while let Some((index, first)) = self.sections[section].replaced.pop() {
            self.set_first(index, first);
        }
        self.words.truncate(self.sections[section].start);
        self.changed_from = self.changed_from.min(self.words.len());
    }

    fn set_first(&mut self, index: usize, first: i32) {
        let Range { start, end } = self.changed_cells;
        self.changed_cells =
            if start == end { index..index + 1 } else { start.min(index)..end.max(index + 1) };
        self.words[index] = first;
    }

    /// What glows in a sprite is a second prism, which no light changes.
    fn add(&mut self, section: usize, prism: &scene::Prism, art: &Art, cells: Cells<'_>) {
        let Some(extent) = Extent::of(prism) else { return };
        let (mut record, mut sides) = packed(prism, &extent);
        let glow =
            art.glows.get(&TextureId(sides[0].texture as u16)).filter(|_| prism.matter == Matter::Glass);
        if glow == Some(&Glow::Whole) {
            record.flags |= SHINES;
        }
        self.list(section, &record, &sides, &extent, cells);
        if glow.and_then(Glow::layer).is_some() && prism.fit != Fit::Tiled {
            for side in &mut sides {
                let layer = art.glows.get(&TextureId(side.texture as u16)).and_then(Glow::layer);
                side.texture = layer.map_or(side.texture, |layer| layer.0.into());
            }
            self.list(section, &Prism { flags: record.flags | SHINES, ..record }, &sides, &extent, cells);
        }
    }

    fn list(&mut self, section: usize, record: &Prism, sides: &[Side], extent: &Extent, cells: Cells<'_>) {
        let prism = self.words.len() as i32;
        self.words.extend_from_slice(bytemuck::cast_slice(std::slice::from_ref(record)));
        self.words.extend_from_slice(bytemuck::cast_slice(sides));
        // A sheet that lies along a cell's edge may be met from either side of that.
        let margin = if sides.len() == 2 { GROWTH } else { 0 };
        for at in cells.touching(extent.least.truncate() - margin, extent.most.truncate() + margin - 1) {
            for space in cells.stack_between(at, extent.least.z, extent.most.z - 1) {
                let Some(index) = cells.index(at, space.storey.into()) else { continue };
                let next = self.words[index];
                if section != FIXED {
                    self.sections[section].replaced.push((index, next));
                }
                self.set_first(index, self.words.len() as i32);
                self.words.extend_from_slice(bytemuck::cast_slice(&[Entry { prism, next, ledge: 0 }]));
            }
        }
    }

    /// In each space, the largest tiled prisms whose top or underside is in its air get ledges. Those of the same heights
    /// share one.
    fn give_ledges(&mut self, cells: Cells<'_>) {
        const LEDGE_WORD: usize = std::mem::offset_of!(Entry, ledge) / 4;
        const NEXT_WORD: usize = std::mem::offset_of!(Entry, next) / 4;
        for (index, space) in cells.spaces.iter().enumerate().filter(|(_, space)| space.is_open()) {
            let first = self.words[index];
            if first == 0 {
                continue;
            }
            let mut prisms: Vec<Prism> = self.listing().list(first).map(|it| *it.prism).collect();
            let heights: Vec<[i32; 2]> = prisms.iter().map(|prism| [prism.bottom, prism.top]).collect();
            prisms.retain(|it| {
                it.bulk > 0 && (it.top < space.roof() || it.bottom > Cell::length(space.cell.low))
            });
            for ledge in 1..=LEDGES {
                let Some(largest) = prisms.iter().max_by_key(|it| (it.radius, it.top)) else { break };
                let chosen = [largest.bottom, largest.top];
                prisms.retain(|prism| [prism.bottom, prism.top] != chosen);
                let mut address = first as usize;
                for own in &heights {
                    if *own == chosen {
                        self.words[address + LEDGE_WORD] = ledge;
                    }
                    address = self.words[address + NEXT_WORD] as usize;
                }
            }
        }
    }
}
