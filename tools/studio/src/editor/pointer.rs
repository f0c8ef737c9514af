//! Works out what the pointer is on, in the grid or in the viewport.

use egui::{Modifiers, Pos2, Rect, Vec2};

use super::lens::{Lens, Perspective};
use super::{Editor, Shown};
use crate::room::solids::{Facing, Hit, Part, Place, Surface};
use crate::room::things::{Sort, Thing};
use crate::room::{Cell, Point, cell_of, shapes};
use crate::text::Address;

/// The half width and the height of what has no picture, in cells; and the least that anything is, in points.
const UNSEEN: [f64; 2] = [0.12, 0.24];
const LEAST_TARGET: f32 = 16.0;
/// A thing that is no deeper than this in a wall still counts as seen, as one that hangs on it does.
const SLACK: f64 = 0.3;
/// Steps to a cell that things are put on, and the same with Shift.
const SNAP: f64 = 4.0;
const FINE_SNAP: f64 = 100.0;

#[derive(Clone, Debug)]
pub(crate) struct Pointer {
    pub(crate) lens: Lens,
    pub(crate) point: Pos2,
    pub(crate) modifiers: Modifiers,
    /// There is none over the sky, or outside the room.
    pub(crate) hit: Option<Hit>,
    /// From the nearest.
    pub(crate) things: Vec<Address>,
}

impl Pointer {
    pub(crate) fn surface(&self) -> Option<Surface> {
        self.hit.map(|hit| hit.surface)
    }

    pub(crate) fn is_on_grid(&self) -> bool {
        matches!(self.lens, Lens::Above(_))
    }

    /// The step nearest to `at` that is inside a room of some size.
    pub(crate) fn snapped(&self, at: Point, size: Cell) -> Point {
        let snap = if self.modifiers.shift { FINE_SNAP } else { SNAP };
        [0, 1].map(|axis| (at[axis] * snap).round().clamp(1.0, f64::from(size[axis]) * snap - 1.0) / snap)
    }
}

impl Editor {
    pub(crate) fn pointer(&self, room: &Shown, lens: Lens, point: Pos2, modifiers: Modifiers) -> Pointer {
        let (hit, things) = match lens {
            Lens::Above(view) => {
                self.look_down(room, view.to_room(point), f64::from(view.handle() / view.scale))
            }
            Lens::Within(eye) => self.look_along(room, eye, point),
        };
        Pointer { lens, point, modifiers, hit, things }
    }

    fn look_down(&self, room: &Shown, at: Point, reach: f64) -> (Option<Hit>, Vec<Address>) {
        let cell = cell_of(at);
        let hit = room.sheet.on(self.storey).get(cell).map(|own| {
            let inside = [0, 1].map(|axis| at[axis] - f64::from(cell[axis]));
            let shape = shapes::listed(own).iter().rposition(|shape| shapes::covers(shape, inside));
            let part = shapes::block(own).map_or(shape.map_or(Part::Floor, Part::Shape), |_| Part::Block);
            let surface = Surface { storey: self.storey, cell, part, facing: Facing::Up };
            Hit { surface, at: [at[0], at[1], room.ground(at, self.storey)], depth: 0.0 }
        });
        let distance = |thing: &Thing| (thing.at[0] - at[0]).hypot(thing.at[1] - at[1]);
        let mut near: Vec<&Thing> = room.sheet.things.iter().collect();
        near.retain(|thing| thing.storey() == self.storey && distance(thing) <= reach);
        near.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        (hit, near.into_iter().map(|thing| thing.address.clone()).collect())
    }

    fn look_along(&self, room: &Shown, eye: Perspective, point: Pos2) -> (Option<Hit>, Vec<Address>) {
        let cast = |solids: &crate::room::solids::Solids| {
            solids.cast(eye.pose.at, eye.ray(point), f64::MAX, self.cut())
        };
        let hit = room.solids.as_deref().and_then(cast);
        let mut under: Vec<(bool, f64, &Thing)> = Vec::new();
        for thing in room.sheet.things.iter().filter(|thing| !self.is_cut_away(thing)) {
            let depth = eye.depth(room.place_of(thing));
            let is_under = self.outline(room, Lens::Within(eye), thing).is_some_and(|it| it.contains(point));
            if is_under && hit.is_none_or(|hit| depth < hit.depth + SLACK) {
                under.push((thing.sort != Sort::Light, depth, thing));
            }
        }
        // A light's small icon comes before the large thing that it hangs in.
        under.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        (hit, under.into_iter().map(|(.., thing)| thing.address.clone()).collect())
    }

    /// Where a drag takes hold of the cell that is pointed at: inside it, and level with the floor that it is seen from.
    pub(super) fn foothold(&self, room: &Shown, pointer: &Pointer) -> Option<Place> {
        const INSIDE: f64 = 0.01;
        let Hit { surface, at, .. } = pointer.hit?;
        let is_side = matches!(surface.facing, Facing::Side(_));
        let [x, y] = [0, 1].map(|axis| {
            let first = f64::from(surface.cell[axis]);
            if surface.outward()[axis] != 0 && surface.front() != surface.cell {
                first + 0.5
            } else {
                at[axis].clamp(first + INSIDE, first + 1.0 - INSIDE)
            }
        });
        Some([x, y, if is_side { room.heights(surface.front(), surface.storey)[0] } else { at[2] }])
    }

    pub(crate) fn is_cut_away(&self, thing: &Thing) -> bool {
        self.cut().is_some_and(|storey| thing.storey() > storey)
    }

    /// A thing's half width and height, if it has a picture.
    pub(crate) fn extent(&self, thing: &Thing) -> Option<[f64; 2]> {
        let picture = self.preview.sprite(thing.data.text_of("kind")?, thing.data.text_of("sprite"))?;
        let scale = thing.data.number_of("scale").filter(|scale| *scale > 0.0).unwrap_or(1.0);
        Some(picture.extent.map(|length| length * scale))
    }

    /// What a thing covers in the viewport, unless the eye is in it or past it.
    pub(crate) fn outline(&self, room: &Shown, lens: Lens, thing: &Thing) -> Option<Rect> {
        let mut feet: Place = room.place_of(thing);
        let extent = self.extent(thing).unwrap_or(UNSEEN);
        if matches!(lens, Lens::Within(eye) if eye.depth(feet) < SLACK) {
            return None;
        }
        if thing.sort == Sort::Light {
            return Some(Rect::from_center_size(lens.show(feet)?, Vec2::splat(LEAST_TARGET * 1.5)));
        }
        let is_flat = thing.data.text_of("look") == Some("floor");
        feet[2] -= if is_flat { UNSEEN[1] / 2.0 } else { 0.0 };
        let outline = lens.outline(feet, if is_flat { [extent[0], UNSEEN[1]] } else { extent })?;
        Some(Rect::from_center_size(outline.center(), outline.size().max(Vec2::splat(LEAST_TARGET))))
    }
}
