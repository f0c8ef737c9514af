//! Turns a room's sources of particles into sprites.
//!
//! Where a particle is depends on the time and its number alone, so it needs no state and takes nothing from the
//! game's random numbers.

use embercast_scene::Scene;
use embercast_scene::{self as scene, ONE, Sprite};
use embercast_world::Room;
use gameplay_api::Angle;
use glam::{I64Vec2, IVec2, IVec3};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::scenery::Scenery;

/// `time` is in ticks, with 16 bits after the point.
pub(super) fn add(scene: &mut Scene, scenery: &Scenery, room: &Room, time: i64) {
    let whole = i64::from(ONE);
    for (number, source) in (0..).zip(&room.particles) {
        let Some(frames) = scenery.sprites.get(source.sprite.as_str()) else { continue };
        let spread = i64::from(scene::length(source.spread));
        let rise = i64::from(scene::length(source.rise));
        for nth in 0..i64::from(source.count) {
            // Lives are evenly staggered, and each has dice of its own.
            let lives = time / i64::from(source.life) + nth * whole / i64::from(source.count);
            let age = lives % whole;
            let dice = xxh3_64_with_seed(&(lives / whole).to_le_bytes(), number << 32 | nth as u64);
            let [a, b, c, d] = [0, 16, 32, 48].map(|bits| i64::from((dice >> bits) as i16) * 2);
            let aside = (I64Vec2::new(a, b) + I64Vec2::new(c, d) * age / whole) * spread / whole;
            let at = scene::place(source.at) + aside.as_ivec2().extend((rise * age / whole) as i32);
            let frame = (frames.frames("idle") as i64 * age / whole) as u32;
            let Some(texture) = frames.picture("idle", frame, Angle::EAST) else { continue };
            let picture = &scene.art.textures[usize::from(texture.0)];
            let size =
                IVec2::new(picture.width as i32, picture.height as i32) * ONE / frames.texels_per_cell as i32;
            scene.sprites.push(Sprite { at: at - IVec3::Z * (size.y / 2), size, texture });
        }
    }
}
