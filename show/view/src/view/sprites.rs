//! Turns entities, and their ropes and chains, into a scene's sprites.

use std::collections::BTreeSet;

use embercast_files::{SpriteFrames, TextureId};
use embercast_scene::Scene;
use embercast_scene::{self as scene, Sprite};
use embercast_sim::{Clock, EntityView, Frame, Hand, Link, Part};
use gameplay_api::{Angle, Fixed, Vec3};
use glam::{IVec2, IVec3, UVec2};

use super::corpses::Corpses;
use super::lamps;
use super::scenery::Scenery;

/// A body that is no taller than this may be hidden by a corpse, as a pick-up is.
const SMALL: Fixed = Fixed::from_int(24);

/// Adds to a scene, and notes the sprites that its art lacks.
pub(super) struct SpriteList<'a, 'sim> {
    scene: &'a mut Scene,
    scenery: &'a Scenery,
    corpses: &'a mut Corpses,
    lacking: BTreeSet<&'sim str>,
}

impl<'a, 'sim> SpriteList<'a, 'sim> {
    pub(super) fn new(scene: &'a mut Scene, scenery: &'a Scenery, corpses: &'a mut Corpses) -> Self {
        Self { scene, scenery, corpses, lacking: BTreeSet::new() }
    }

    /// It gives the sprites that should show and are not loaded yet.
    pub(super) fn finish(self) -> BTreeSet<&'sim str> {
        self.corpses.settle(self.scene);
        self.lacking
    }

    /// An entity whose feet are drawn `at` a place, as it looks from `eye`.
    pub(super) fn add_entity(&mut self, entity: EntityView<'sim>, at: Vec3, eye: Vec3) {
        let middle = scene::place(at + Vec3::up(entity.size().1 * Fixed::ratio(2, 3)));
        self.scene.moving_lights.extend(entity.glow().map(|glow| lamps::glow(glow, middle, Fixed::ONE)));
        let side = (eye - at).heading() - entity.facing();
        let first = self.scene.sprites.len();
        for part in entity.parts() {
            let Some(frames) = self.frames(part.sprite) else { continue };
            if let Some(texture) = frames.picture(part.animation, frame_of(frames, part), side) {
                let size = self.size_in_the_world(
                    texture,
                    entity.texels_per_cell().unwrap_or(frames.texels_per_cell),
                    entity.scale(),
                );
                self.scene.sprites.push(Sprite { at: scene::place(at + part.offset), size, texture });
            }
        }
        let added = first..self.scene.sprites.len();
        if entity.health() == 0 {
            self.corpses.dead.extend(added);
        } else if entity.size().1 <= SMALL * entity.scale() {
            self.corpses.small.extend(added);
        }
    }

    /// Its sprite, again and again, with no gap.
    pub(super) fn add_link(&mut self, link: Link<'sim>) {
        let Some(frames) = self.frames(link.sprite) else { return };
        let Some(texture) = frames.picture("idle", 0, Angle::EAST) else { return };
        let size = self.size_in_the_world(texture, frames.texels_per_cell, Fixed::ONE);
        let from = scene::place(link.from) - IVec3::Z * (size.y / 2);
        let reach = scene::place(link.to - link.from).as_i64vec3();
        let beads = ((reach.as_dvec3().length() / f64::from(size.y)).ceil() as i64).max(1);
        let bead = |number: i64| Sprite { at: from + (reach * number / beads).as_ivec3(), size, texture };
        self.scene.sprites.extend((0..=beads).map(bead));
    }

    fn frames(&mut self, sprite: &'sim str) -> Option<&'a SpriteFrames> {
        let frames = self.scenery.sprites.get(sprite);
        if frames.is_none() {
            self.lacking.insert(sprite);
        }
        frames
    }

    fn size_in_the_world(&self, texture: TextureId, texels_per_cell: u32, scale: Fixed) -> IVec2 {
        let length = |texels: u32| (Fixed::ratio(texels as i16, texels_per_cell as i16) * scale).0;
        let texels = size_in_texels(self.scenery, texture);
        IVec2::new(length(texels.x), length(texels.y))
    }
}

/// Where the script doesn't say which frame shows, the art's own durations do.
fn frame_of(frames: &SpriteFrames, part: Part<'_>) -> u32 {
    let timed = match part.frame {
        Frame::Clock(ticks) => {
            frames.frame_after(part.animation, u64::from(ticks) * 1000 / u64::from(Clock::RATE))
        }
        Frame::Number(_) => None,
    };
    timed.unwrap_or(part.frame.among(usize::MAX) as u32)
}

fn size_in_texels(scenery: &Scenery, texture: TextureId) -> UVec2 {
    let texture = &scenery.scene.art.textures[usize::from(texture.0)];
    UVec2::new(texture.width, texture.height)
}

/// The picture of what the player holds, and its size in texels of the stock art.
pub(super) fn of_hand(scenery: &Scenery, hand: Hand<'_>) -> Option<(TextureId, UVec2)> {
    let frames = scenery.sprites.get(hand.sprite)?;
    let played = ((Fixed::ONE - hand.attack) * frames.frames("attack") as i32).0 >> Fixed::FRACTION_BITS;
    let texture = if hand.attack > Fixed::ZERO {
        frames.picture("attack", played as u32, Angle::EAST)?
    } else {
        frames.picture("idle", 0, Angle::EAST)?
    };
    Some((texture, size_in_texels(scenery, texture) * SpriteFrames::TEXELS_PER_CELL / frames.texels_per_cell))
}
