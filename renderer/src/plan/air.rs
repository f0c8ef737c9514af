//! Settles what the eye looks through, and so how much work each pixel of the frame needs.

use embercast_scene::{Cell, Glow, Quality, Scene};
use embercast_shaders::{HEIGHT_SHIFT, ONE, PLAIN, RICH, SMOOTH, WET};
use glam::IVec3;

use super::BOUNDS;
use super::cells::Cells;
use super::layout::Census;
use crate::data::View;

/// Water tints even what is at the eye: this, squared, is what is left.
const CLEAREST_WATER: i32 = ONE * 7 / 8;

/// What a scene's cells and art ask for, wherever the camera is.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Needs {
    water: bool,
    glow: bool,
    /// Whether any cell has a texture for one side, or any texture spans several cells.
    pub(super) varied: bool,
}

impl Needs {
    pub(super) fn of(scene: &Scene, census: Census) -> Self {
        Self {
            water: census.water > 0,
            glow: scene.art.glows.values().any(|glow| matches!(glow, Glow::Mask(_))),
            varied: !scene.art.spans.is_empty() || census.faces > 0,
        }
    }
}

/// Sets a view's fog, water and finish.
pub(super) fn fill(view: &mut View, scene: &Scene, cells: Cells<'_>, needs: Needs) {
    let under_water = is_under_water(view, cells);
    let fog = if under_water { Some(scene.water.murk) } else { scene.fog };
    view.fog_start = if under_water { CLEAREST_WATER } else { ONE };
    if let Some(fog) = fog {
        view.fog = IVec3::from(fog.colour.rgb.map(i32::from));
        view.fog_reach = fog.distance.clamp(ONE, BOUNDS.x);
        view.fog_rate = (1u64 << 32).div_ceil(view.fog_reach as u64) as i32;
    }
    view.water = if needs.water { scene.water.surface.0.into() } else { -1 };
    view.sharp = scene.sharp.into();
    view.finish = match scene.quality {
        Quality::High => SMOOTH,
        _ if needs.water => WET,
        _ if fog.is_some() || needs.glow => RICH,
        _ => PLAIN,
    };
}

fn is_under_water(view: &View, cells: Cells<'_>) -> bool {
    let water = cells.round(view.eye).map(|space| space.cell.water);
    water.is_some_and(|water| water != Cell::DRY && view.eye.z < i32::from(water) << HEIGHT_SHIFT)
}
