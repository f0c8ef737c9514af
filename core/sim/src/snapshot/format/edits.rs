//! How a snapshot stores what scripts and mods have made of a room's cells, lights and sounds.

use serde::{Deserialize, Serialize};

use super::Cell;
use crate::world::Plane;
use crate::{Ramp, Surface};

pub(in crate::snapshot) type Rgb = [u8; 3];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(in crate::snapshot) struct SavedEdits {
    /// Runs of cells that have been set from the legend: the first of each, and the marks from there eastward.
    pub(in crate::snapshot) marks: Vec<(Cell, String)>,
    /// Each as a legend would have it.
    pub(in crate::snapshot) paints: Vec<(Cell, Surface, String)>,
    pub(in crate::snapshot) ceilings: Vec<(Cell, i32)>,
    /// Each with the height that it is going to, and its speed.
    pub(in crate::snapshot) glides: Vec<(Cell, Plane, i32, i32)>,
    pub(in crate::snapshot) lamps: Vec<Option<SavedLamp>>,
    pub(in crate::snapshot) lamp_changes: Vec<SavedLampChange>,
    pub(in crate::snapshot) loops: Vec<SavedLoop>,
    pub(in crate::snapshot) decals: Vec<SavedDecal>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(in crate::snapshot) struct SavedDecal {
    pub(in crate::snapshot) sprite: String,
    pub(in crate::snapshot) at: [i32; 3],
    /// It is 0 for the sprite's own.
    pub(in crate::snapshot) width: i32,
    /// A floor, a ceiling or a wall.
    pub(in crate::snapshot) on: Surface,
    pub(in crate::snapshot) angle: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(in crate::snapshot) struct SavedLamp {
    pub(in crate::snapshot) name: u64,
    pub(in crate::snapshot) at: [i32; 3],
    pub(in crate::snapshot) colour: Rgb,
    pub(in crate::snapshot) radius: i32,
    pub(in crate::snapshot) intensity: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(in crate::snapshot) struct SavedLampChange {
    pub(in crate::snapshot) name: u64,
    pub(in crate::snapshot) at: Option<[i32; 3]>,
    pub(in crate::snapshot) colour: Option<Rgb>,
    pub(in crate::snapshot) radius: Option<i32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(in crate::snapshot) struct SavedLoop {
    pub(in crate::snapshot) sound: String,
    pub(in crate::snapshot) at: Option<[i32; 3]>,
    pub(in crate::snapshot) on: Option<u64>,
    pub(in crate::snapshot) volume: Ramp,
}
