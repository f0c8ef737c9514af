//! The knobs on what is selected: a thing's height, facing and radius, and the corners of a cell's shapes.

use egui::{Pos2, vec2};
use embercast_world::limits;
use embercast_world::schema::things::RADIUS;

use super::lens::Lens;
use super::pointer::Pointer;
use super::{Editor, Shown};
use crate::error::EditError;
use crate::room::edges_of;
use crate::room::keys::with_key;
use crate::room::solids::Place;
use crate::room::things::{self, Sort, Thing, degrees};
use crate::room::{Cell, Cells, Point, shapes};
use crate::text::{Address, Data, Toml};

/// A knob's radius, and how far one stands from its thing, in points.
pub(crate) const KNOB: f32 = 6.0;
const STALK: f32 = 34.0;
/// In the viewport, how far a light's knob moves for each cell of its radius, in points.
const POINTS_TO_A_CELL: f32 = 14.0;
/// The steps of a height or a corner, of a radius and of a facing. With Shift they are fine.
const LENGTH_STEPS: [f64; 2] = [1.0 / 16.0, 0.01];
const RADIUS_STEPS: [f64; 2] = [0.25, 0.01];
const DEGREE_STEPS: [f64; 2] = [15.0, 1.0];

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Knob {
    Height(Address),
    Facing(Address),
    Radius(Address),
    /// One that is `new` lies half way from that corner to the next.
    Corner {
        storey: usize,
        cell: Cell,
        shape: usize,
        corner: usize,
        new: bool,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct Handle {
    pub(crate) knob: Knob,
    /// The place that it belongs to.
    pub(crate) anchor: Place,
    pub(crate) point: Pos2,
    /// The height from its storey's floor, or the radius, that it stands for.
    value: f64,
}

impl Handle {
    /// What it is called, for a screen reader.
    pub(crate) fn name(&self) -> String {
        match self.knob {
            Knob::Height(_) => "Height handle".into(),
            Knob::Facing(_) => "Facing handle".into(),
            Knob::Radius(_) => "Radius handle".into(),
            Knob::Corner { shape, corner, new, .. } => {
                format!("{} {} of shape {}", if new { "Side" } else { "Corner" }, corner + 1, shape + 1)
            }
        }
    }

    /// Writes the value for where the pointer has taken it.
    pub(super) fn drag_to(&self, toml: &mut Toml, pointer: &Pointer) -> Result<(), EditError> {
        let snapped = |value: f64, steps: [f64; 2]| {
            let step = steps[usize::from(pointer.modifiers.shift)];
            crate::room::rounded((value / step).round() * step)
        };
        let lens = pointer.lens;
        let on_level = lens.on_level(pointer.point, self.anchor[2]);
        let offset = [0, 1].map(|axis| on_level[axis] - self.anchor[axis]);
        match &self.knob {
            Knob::Height(thing) => {
                let raised = f64::from((self.point.y - pointer.point.y) / lens.scale(self.anchor));
                let most = f64::from(limits::HEIGHT);
                things::set_height(toml, thing, snapped(self.value + raised, LENGTH_STEPS).clamp(-most, most))
            }
            Knob::Facing(thing) => {
                let facing = snapped(offset[1].atan2(offset[0]).to_degrees(), DEGREE_STEPS).rem_euclid(360.0);
                toml.set(&thing.key("facing"), &facing.into())
            }
            Knob::Radius(thing) => {
                let radius = match lens {
                    Lens::Above(_) => offset[0].hypot(offset[1]),
                    Lens::Within(_) => {
                        self.value + f64::from((pointer.point.x - self.point.x) / POINTS_TO_A_CELL)
                    }
                };
                toml.set(
                    &thing.key("radius"),
                    &snapped(radius, RADIUS_STEPS).clamp(0.0, RADIUS.holds.most).into(),
                )
            }
            &Knob::Corner { storey, cell, shape, corner, new } => {
                let to = [0, 1].map(|axis| {
                    snapped(on_level[axis] - f64::from(cell[axis]), LENGTH_STEPS).clamp(0.0, 1.0)
                });
                Cells::paint(toml, storey, [cell], |own| {
                    shapes::with_one(own, shape, |old| {
                        let mut corners = shapes::corners(&Data::Table(old.clone()));
                        corners.splice(corner + usize::from(new)..corner + 1, [to]);
                        let corners = shapes::hull(corners);
                        let is_sound = (3..=limits::CORNERS).contains(&corners.len());
                        if is_sound {
                            with_key(old, &["shape"], Some(&shapes::outline(&corners)))
                        } else {
                            old.clone()
                        }
                    })
                })
            }
        }
    }
}

impl Editor {
    pub(crate) fn handles(&self, room: &Shown, lens: Lens) -> Vec<Handle> {
        let is_shown = |storey: usize| matches!(lens, Lens::Within(_)) || storey == self.storey;
        if let Some(thing) = self.selection.only().and_then(|item| room.sheet.thing(item)) {
            return self.of_thing(room, lens, thing).filter(|_| is_shown(thing.storey())).unwrap_or_default();
        }
        match self.selection.patch().filter(|patch| patch.cells.len() == 1 && is_shown(patch.storey)) {
            Some(patch) => patch.iter().flat_map(|cell| of_shapes(room, lens, patch.storey, cell)).collect(),
            None => Vec::new(),
        }
    }

    fn of_thing(&self, room: &Shown, lens: Lens, thing: &Thing) -> Option<Vec<Handle>> {
        let anchor = room.place_of(thing);
        let shown = lens.show(anchor)?;
        let address = || thing.address.clone();
        let mut handles = Vec::new();
        if let Lens::Within(_) = lens {
            let point = self.outline(room, lens, thing)?.center_top() - vec2(0.0, STALK / 2.0);
            let value = anchor[2] - room.sheet.level(thing.storey());
            handles.push(Handle { knob: Knob::Height(address()), anchor, point, value });
        }
        if thing.sort == Sort::Light {
            let value = thing.data.number_of("radius").unwrap_or(RADIUS.holds.usual);
            let aside = match lens {
                Lens::Above(view) => value as f32 * view.scale,
                Lens::Within(_) => STALK / 2.0 + value as f32 * POINTS_TO_A_CELL,
            };
            handles.push(Handle {
                knob: Knob::Radius(address()),
                anchor,
                point: shown + vec2(aside, 0.0),
                value,
            });
        } else if thing.sort != Sort::Particles {
            let value = thing.data.get("facing").and_then(degrees).unwrap_or(0.0);
            let (sin, cos) = value.to_radians().sin_cos();
            let reach = if let Lens::Above(view) = lens { f64::from(STALK / view.scale) } else { 0.5 };
            let point = lens.show([anchor[0] + cos * reach, anchor[1] + sin * reach, anchor[2]]);
            handles.extend(point.map(|point| Handle { knob: Knob::Facing(address()), anchor, point, value }));
        }
        Some(handles)
    }
}

/// In the viewport they lie on a shape's top if that can be seen, and otherwise round its foot.
fn of_shapes(room: &Shown, lens: Lens, storey: usize, cell: Cell) -> Vec<Handle> {
    let mut handles = Vec::new();
    let listed = room.sheet.on(storey).get(cell).map(shapes::listed).unwrap_or_default();
    for (shape, keys) in listed.iter().enumerate() {
        let top = keys.number_of("top").map(|top| top + room.sheet.level(storey));
        let seen_top = top.filter(|top| matches!(lens, Lens::Within(eye) if *top < eye.pose.at[2]));
        let z = seen_top.unwrap_or(room.heights(cell, storey)[0]);
        let corners = shapes::corners(keys);
        for (corner, (own, next)) in edges_of(&corners).enumerate() {
            let between: Point = [0, 1].map(|axis| (own[axis] + next[axis]) / 2.0);
            let place = |at: Point| [f64::from(cell[0]) + at[0], f64::from(cell[1]) + at[1], z];
            let length = lens.line(place(*own), place(*next)).map_or(0.0, |[a, b]| a.distance(b));
            for (new, at) in [(false, *own), (true, between)] {
                let point = lens.show(place(at)).filter(|_| !new || length > KNOB * 6.0);
                let knob = Knob::Corner { storey, cell, shape, corner, new };
                handles.extend(point.map(|point| Handle { knob, anchor: place(at), point, value: 0.0 }));
            }
        }
    }
    handles
}
