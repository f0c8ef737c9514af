//! The soft shadows under bodies, which get smaller and fainter as a body rises.

use embercast_files::SpriteFrames;
use embercast_scene::{self as scene, Cell, Decal, ONE, Placing, Scene};
use embercast_sim::EntityView;
use gameplay_api::{Angle, Vec3};
use glam::{IVec2, IVec3};

/// The sprite. Its frames go from the darkest to the faintest.
pub(super) const SHADOW: &str = "body_shadow";
/// The most that a picture has. In a greater crowd, only the bodies nearest to the eye cast one.
const MOST: usize = 256;
/// Bodies are counted in square rings round the eye, each this wide, and the last has all that are farther.
const RING: i32 = ONE / 2;
const RINGS: usize = 256;
/// How high over the ground a body has to be to cast none.
const FADED_AT: i32 = 3 * ONE;

/// A body that casts a shadow.
pub(super) struct Caster<'sim> {
    pub(super) entity: EntityView<'sim>,
    /// Where its feet are drawn.
    pub(super) at: Vec3,
    /// Its shadow's width while it stands on the ground.
    pub(super) width: i32,
}

pub(super) fn add(scene: &mut Scene, casters: &[Caster<'_>], frames: &SpriteFrames) {
    let eye = scene.camera.at;
    let ring_of = |caster: &Caster<'_>| {
        (((scene::place(caster.at) - eye).abs().max_element() / RING) as usize).min(RINGS - 1)
    };
    let mut counts = [0; RINGS];
    casters.iter().for_each(|caster| counts[ring_of(caster)] += 1);
    let mut total = 0;
    let fits = |count: &&usize| {
        total += **count;
        total <= MOST
    };
    let rings = counts.iter().take_while(fits).count().max(1);
    let near = casters.iter().filter(|caster| ring_of(caster) < rings).take(MOST);
    for mut shadow in near.filter_map(|caster| shadow_of(caster, frames)) {
        shadow.at.z = on_slope(scene, shadow.at).unwrap_or(shadow.at.z);
        scene.decals.push(shadow);
    }
}

/// A body stands on a slope by its uphill edge. This is the slope's height under its middle, if it is on one.
fn on_slope(scene: &Scene, feet: IVec3) -> Option<i32> {
    let cell = scene.space_round(feet)?.cell;
    let crest = Cell::length(cell.low) + Cell::length(cell.rise);
    (cell.rise > 0 && feet.z <= crest).then(|| cell.floor_at(feet.truncate()))
}

fn shadow_of(caster: &Caster<'_>, frames: &SpriteFrames) -> Option<Decal> {
    let ground = scene::place(caster.entity.ground_under(caster.at));
    let height = i64::from((scene::length(caster.at.z) - ground.z).max(0));
    let limit = i64::from(FADED_AT);
    if height >= limit {
        return None;
    }
    let frame = frames.frames("idle") as i64 * height / limit;
    let width = i64::from(caster.width) * (2 * limit - height) / (2 * limit);
    Some(Decal {
        at: ground,
        size: IVec2::splat(width as i32),
        texture: frames.picture("idle", frame as u32, Angle::EAST)?,
        placing: Placing::Shadow,
    })
}
