//! The wheel in the viewport, which raises and lowers what the pointer is on.

use egui::{Id, Pos2};
use embercast_world::limits;

use super::pointer::Pointer;
use super::{Editor, Shown};
use crate::room::solids::{Part, Surface};
use crate::room::{surfaces, things};
use crate::text::Address;

/// How far one notch goes, in cells; and with Shift.
const NOTCH: f64 = 1.0 / 8.0;
const FINE_NOTCH: f64 = 1.0 / 32.0;
/// Notches are one gesture, on one target, until the pointer has moved so many points or rested for so many seconds.
const SLIP: f32 = 12.0;
const REST: f64 = 1.0;

#[derive(Debug)]
enum Target {
    Surfaces(Vec<Surface>),
    /// Each with its height from its storey's floor.
    Things(Vec<(Address, f64)>),
}

/// A turning of the wheel that is under way.
#[derive(Debug)]
pub(super) struct Raising {
    target: Target,
    point: Pos2,
    last_time: f64,
    by: f64,
}

impl Raising {
    pub(super) fn goes_on(&self, time: f64, point: Option<Pos2>) -> bool {
        time - self.last_time < REST && point.is_some_and(|point| point.distance(self.point) < SLIP)
    }
}

impl Editor {
    /// What is pointed at, with all else that is selected if that is.
    fn target(&self, room: &Shown, pointer: &Pointer) -> Option<Target> {
        let selected = self.selection.items();
        if let Some(first) = pointer.things.iter().find(|it| selected.contains(it)).or(pointer.things.first())
        {
            let all = if selected.contains(first) { selected } else { std::slice::from_ref(first) };
            let things = all.iter().filter_map(|address| room.sheet.thing(address));
            let height = |it: &things::Thing| room.place_of(it)[2] - room.sheet.level(it.storey());
            return Some(Target::Things(
                things.map(|thing| (thing.address.clone(), height(thing))).collect(),
            ));
        }
        let surface = pointer.surface()?;
        let patch = self.selection.patch().filter(|patch| patch.holds(surface.storey, surface.cell));
        Some(Target::Surfaces(match patch.filter(|_| !matches!(surface.part, Part::Shape(1..))) {
            Some(patch) => patch.iter().map(|cell| Surface { cell, ..surface }).collect(),
            None => vec![surface],
        }))
    }

    pub(crate) fn raise(&mut self, room: &Shown, pointer: &Pointer, notches: f64, time: f64) {
        let gesture = Some(Id::unique("wheel"));
        let going = self.raising.take().filter(|raising| raising.goes_on(time, Some(pointer.point)));
        let Some(mut raising) = going.or_else(|| {
            self.document.end_gesture();
            Some(Raising {
                target: self.target(room, pointer)?,
                point: pointer.point,
                last_time: time,
                by: 0.0,
            })
        }) else {
            return;
        };
        let by = raising.by + notches * if pointer.modifiers.shift { FINE_NOTCH } else { NOTCH };
        let before = self.document.revision();
        self.edit_soundly("raise", gesture, |toml| match &raising.target {
            _ if by == 0.0 => Ok(()),
            Target::Surfaces(all) => surfaces::raise(toml, all, by),
            Target::Things(all) => all.iter().try_for_each(|(thing, z)| {
                things::set_height(
                    toml,
                    thing,
                    (z + by).clamp((-limits::HEIGHT).into(), limits::HEIGHT.into()),
                )
            }),
        });
        // A notch that met a limit does not count, so the next one back shows at once.
        if self.document.revision() != before {
            raising.by = by;
            self.status =
                (format!("{} by {}.", if by < 0.0 { "Lowered" } else { "Raised" }, by.abs()), false);
        }
        raising.last_time = time;
        self.raising = Some(raising);
    }
}
