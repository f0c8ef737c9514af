//! Where the viewport looks from, and how it shows the room.

use super::{Editor, Selection};
use crate::preview::{Eye, Pose};
use crate::room::solids::{CUT_HEIGHT, Place};
use crate::room::{Area, middle, storeys};

/// Over a cut, the eye is so much higher than it and looks down so steeply. Under a roof it is so high over the floor.
const OVERLOOK: f64 = 3.0;
const DOWNWARD: f64 = -0.8;
const EYE_HEIGHT: f64 = 0.5;
/// How far before something the eye goes, to look at it.
const STANDOFF: f64 = 2.5;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Viewing {
    /// Whether flames, water and animations stand still.
    pub(crate) is_still: bool,
    pub(crate) is_unlit: bool,
    /// Whether all that is over the chosen storey is cut away.
    pub(crate) is_cut: bool,
    /// Whether only the wires of the selection are drawn.
    pub(crate) hides_wires: bool,
}

impl Editor {
    /// Where the viewport's eye is, or is on its way to.
    pub(crate) fn pose(&self) -> Option<Pose> {
        if let Eye::Free(pose) = self.eye {
            Some(pose)
        } else {
            Some(self.preview.viewport.frame.as_ref()?.pose)
        }
    }

    /// The storey over which the viewport is cut, if it is.
    pub(crate) fn cut(&self) -> Option<usize> {
        self.viewing.is_cut.then_some(self.storey)
    }

    /// The eye goes up to look down into a cut, and comes back to the floor after it.
    pub(crate) fn toggle_cut(&mut self) {
        self.viewing.is_cut ^= true;
        let Some((mut pose, room)) = self.pose().zip(self.shown().ok()) else { return };
        if self.viewing.is_cut {
            pose.at[2] = pose.at[2].max(room.sheet.level(self.storey) + CUT_HEIGHT + OVERLOOK);
            pose.pitch = DOWNWARD;
        } else {
            pose.at[2] = room.ground([pose.at[0], pose.at[1]], self.storey) + EYE_HEIGHT;
            pose.pitch = 0.0;
        }
        self.eye = Eye::Free(pose);
    }

    /// Goes to another storey, and takes the eye along.
    pub(crate) fn choose_storey(&mut self, storey: usize) {
        let Ok(room) = self.shown() else { return };
        let storey = storey.min(room.sheet.top());
        let climb = room.sheet.level(storey) - room.sheet.level(self.storey);
        self.storey = storey;
        if let Some(mut pose) = self.pose().filter(|_| climb != 0.0) {
            pose.at[2] += climb;
            self.eye = Eye::Free(pose);
        }
    }

    pub(crate) fn add_storey(&mut self) {
        if let Some(storey) = self.edit_soundly("add storey", None, |toml| storeys::add(toml, None)) {
            self.choose_storey(storey);
            self.select(Selection::Storey(storey));
        }
    }

    /// Takes the eye to the selection, or with none to the cell under the pointer in the grid.
    pub(crate) fn look_at_selection(&mut self) {
        let Some((mut pose, room)) = self.pose().zip(self.shown().ok()) else { return };
        let pointed = self.hovered.as_ref().filter(|it| it.is_on_grid()).and_then(|it| it.hit);
        let thing = self.selection.things(&room.sheet).first().map(|thing| (thing.at, thing.storey()));
        let cells = self.selection.patch().and_then(|patch| {
            let area = Area::round(patch.iter())?;
            Some((
                [0, 1].map(|axis| (middle(area.first)[axis] + middle(area.last)[axis]) / 2.0),
                patch.storey,
            ))
        });
        let Some((at, storey)) =
            pointed.map(|hit| ([hit.at[0], hit.at[1]], hit.surface.storey)).or(thing).or(cells)
        else {
            return;
        };
        self.storey = storey;
        let (sin, cos) = pose.facing.to_radians().sin_cos();
        let target: Place = [at[0], at[1], room.ground(at, storey) + EYE_HEIGHT];
        let height = if self.viewing.is_cut { CUT_HEIGHT + OVERLOOK } else { 0.0 };
        let wall =
            room.solids.as_ref().and_then(|solids| solids.cast(target, [-cos, -sin, 0.0], STANDOFF, None));
        let back = match () {
            () if self.viewing.is_cut => height / -DOWNWARD,
            () if pointed.is_some() => 0.0,
            () => wall.map_or(STANDOFF, |wall| wall.depth * 0.9),
        };
        let size = room.sheet.area().size();
        let [x, y] =
            [0, 1].map(|axis| (at[axis] - [cos, sin][axis] * back).clamp(0.5, f64::from(size[axis]) - 0.5));
        pose.at = [x, y, target[2] + height];
        pose.pitch = if self.viewing.is_cut { DOWNWARD } else { 0.0 };
        self.eye = Eye::Free(pose);
    }
}
