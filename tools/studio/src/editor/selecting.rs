//! What a click or a drag does with the Select tool.

use egui::Pos2;

use super::handles::{Handle, KNOB};
use super::lens::Grip;
use super::pointer::Pointer;
use super::{Editor, Selection, Shown, drag_gesture};
use crate::room::{Area, Cell, Patch, Point, cell_of, moving, things};
use crate::text::Address;

/// A press that moves by fewer points than these is a click.
const SLIP: f32 = 4.0;

#[derive(Debug)]
enum Held {
    Handle(Handle),
    /// Each with where it was. The first is the one under the pointer.
    Things(Vec<(Address, Point)>),
    Cells(Patch),
    /// With the cells that it adds to.
    Marquee(Patch),
}

#[derive(Debug)]
pub(super) struct Selecting {
    held: Held,
    grip: Grip,
    start: Pos2,
    from: Cell,
    has_moved: bool,
    /// What is selected if it turns out to be a click.
    clicked: Option<Selection>,
}

impl Editor {
    pub(super) fn start_selecting(&mut self, room: &Shown, pointer: &Pointer) -> Option<Selecting> {
        let adds = pointer.modifiers.shift || pointer.modifiers.command;
        let begin = |held: Held, at, from: Cell, clicked: Option<Selection>| {
            let grip = Grip::new(pointer.lens, pointer.point, at);
            Some(Selecting { held, grip, start: pointer.point, from, has_moved: false, clicked })
        };
        let distance = |handle: &Handle| handle.point.distance(pointer.point);
        let handles = self.handles(room, pointer.lens).into_iter().filter(|it| distance(it) <= KNOB * 1.5);
        if let Some(handle) = handles.min_by(|a, b| distance(a).total_cmp(&distance(b))) {
            let anchor = handle.anchor;
            return begin(Held::Handle(handle), anchor, [0, 0], None);
        }
        let surface = pointer.surface();
        let own_cell = surface.map(|it| Selection::Cells(Patch::new(it.storey, [it.cell])));
        let patch = self
            .selection
            .patch()
            .filter(|patch| surface.is_some_and(|it| patch.storey == it.storey))
            .cloned();
        let is_in_patch =
            patch.as_ref().zip(surface).is_some_and(|(patch, it)| patch.cells.contains(&it.cell));
        let selected = self.selection.items().to_vec();
        let chosen = pointer.things.iter().position(|thing| selected.contains(thing));
        let has_many_cells = is_in_patch && patch.as_ref().is_some_and(|patch| patch.cells.len() > 1);

        if let Some(thing) = pointer.things.get(chosen.unwrap_or(0)).filter(|_| !has_many_cells) {
            let others = selected.iter().filter(|other| *other != thing && (adds || chosen.is_some()));
            let all: Vec<Address> = [thing].into_iter().chain(others).cloned().collect();
            let clicked = chosen.map(|place| match pointer.things.get(place + 1) {
                _ if adds => Selection::of_items(all[1..].to_vec()),
                _ if all.len() > 1 => Selection::item(thing.clone()),
                Some(under) => Selection::item(under.clone()),
                None => own_cell.unwrap_or_default(),
            });
            let first = room.sheet.thing(thing)?;
            let at = [first.at[0], first.at[1], room.ground(first.at, first.storey())];
            let held = all.iter().filter_map(|it| Some((it.clone(), room.sheet.thing(it)?.at))).collect();
            self.storey = self.cut().unwrap_or(first.storey());
            self.select(Selection::Items(all));
            return begin(Held::Things(held), at, first.cell(), clicked);
        }
        let Some((surface, at)) = surface.zip(self.foothold(room, pointer)) else {
            self.select(Selection::Room);
            return None;
        };
        match patch {
            Some(patch) if has_many_cells && !adds => begin(Held::Cells(patch), at, surface.cell, own_cell),
            Some(patch) if adds => {
                let without = Patch::new(patch.storey, patch.iter().filter(|cell| *cell != surface.cell));
                let rest = if without.cells.is_empty() { Selection::Room } else { Selection::Cells(without) };
                let clicked = is_in_patch.then_some(rest);
                self.select(Selection::Cells(Patch::new(patch.storey, patch.iter().chain([surface.cell]))));
                begin(Held::Marquee(patch), at, surface.cell, clicked)
            }
            _ => {
                self.select(own_cell?);
                begin(Held::Marquee(Patch::new(surface.storey, [])), at, surface.cell, None)
            }
        }
    }

    pub(super) fn go_on_selecting(&mut self, room: &Shown, drag: &mut Selecting, pointer: &Pointer) {
        drag.has_moved |= pointer.point.distance(drag.start) > SLIP;
        if !drag.has_moved {
            return;
        }
        let whole = room.sheet.area();
        let at = drag.grip.place(pointer.lens, pointer.point);
        let cell = whole.clamp(cell_of(at));
        match &drag.held {
            Held::Handle(handle) => {
                _ = self.edit_room("drag", drag_gesture(), |toml| handle.drag_to(toml, pointer))
            }
            Held::Marquee(kept) => {
                let cells = kept.iter().chain(Area::between(drag.from, cell).cells());
                self.selection = Selection::Cells(Patch::new(kept.storey, cells));
            }
            Held::Things(all) => {
                let to = pointer.snapped(at, whole.size());
                let Some((_, first)) = all.first() else { return };
                let last = whole.size().map(|edge| f64::from(edge) - 0.01);
                self.edit_room("move", drag_gesture(), |toml| {
                    all.iter().try_for_each(|(thing, origin)| {
                        let moved = [0, 1]
                            .map(|axis| (origin[axis] + to[axis] - first[axis]).clamp(0.01, last[axis]));
                        things::move_to(toml, thing, moved)
                    })
                });
            }
            Held::Cells(patch) => {
                let Some(area) = Area::round(patch.iter()) else { return };
                let by = [0, 1].map(|axis| {
                    (cell[axis] - drag.from[axis])
                        .min(whole.last[axis] - area.last[axis])
                        .max(-area.first[axis])
                });
                let moved = Selection::Cells(patch.moved(by));
                if self.selection != moved {
                    let upward = self.tools.upward;
                    self.edit_room(super::MOVING_CELLS, drag_gesture(), |toml| {
                        if by == [0, 0] { Ok(()) } else { moving::shift(toml, patch, upward, by) }
                    });
                    self.selection = moved;
                }
            }
        }
    }

    pub(super) fn end_selecting(&mut self, drag: Selecting) {
        if let Some(clicked) = drag.clicked.filter(|_| !drag.has_moved) {
            self.select(clicked);
        }
    }
}
