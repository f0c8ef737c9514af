//! Turns entities, their ropes and chains, and the marks that play has left, into what a scene draws for them.

use std::collections::BTreeSet;

use embercast_files::{SpriteFrames, TextureId};
use embercast_scene::Scene;
use embercast_scene::{self as scene, Placing, Sprite};
use embercast_sim::{Clock, Decal, EntityView, Frame, Hand, Lies, Link, Look, Part, Sim};
use embercast_world::Paint;
use gameplay_api::{Angle, Fixed, Vec3};
use glam::{IVec2, IVec3, UVec2};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::corpses::Corpses;
use super::scenery::Scenery;
use super::shadows::{self, Caster, SHADOW};
use super::{lamps, poses};

/// A body that is no taller than this may be hidden by a corpse, as a pick-up is.
const SMALL: Fixed = Fixed::from_int(24);
/// A shadow's width, against that of a box, and against that of a body or of its picture, whichever is narrower.
const BOX_SHADOW: Fixed = Fixed::ratio(15, 8);
const SPRITE_SHADOW: Fixed = Fixed::ratio(3, 2);
/// The animation that a sprite shows on a wall in place of `idle`. With `_` and another's name, it stands for that.
const ON_A_WALL: &str = "wall";

/// What should show and is not loaded yet.
#[derive(Default)]
pub(super) struct Lacking<'sim> {
    pub(super) sprites: BTreeSet<&'sim str>,
    /// The textures of boxes.
    pub(super) paints: Vec<&'sim Paint>,
}

impl Lacking<'_> {
    pub(super) fn is_empty(&self) -> bool {
        self.sprites.is_empty() && self.paints.is_empty()
    }
}

/// Adds to a scene, and notes what its art lacks.
pub(super) struct SpriteList<'a, 'sim> {
    scene: &'a mut Scene,
    scenery: &'a Scenery,
    corpses: &'a mut Corpses,
    casters: Vec<Caster<'sim>>,
    lacking: Lacking<'sim>,
    /// Ticks by which animations have run on since the last tick of play.
    pub(super) ticks_later: u32,
}

impl<'a, 'sim> SpriteList<'a, 'sim> {
    pub(super) fn new(scene: &'a mut Scene, scenery: &'a Scenery, corpses: &'a mut Corpses) -> Self {
        Self { scene, scenery, corpses, casters: Vec::new(), lacking: Lacking::default(), ticks_later: 0 }
    }

    /// Adds the shadows, which lie over all other decals.
    pub(super) fn finish(mut self, sim: &Sim) -> Lacking<'sim> {
        self.corpses.settle(self.scene, sim);
        if !self.casters.is_empty()
            && let Some(frames) = self.frames(SHADOW)
        {
            shadows::add(self.scene, &self.casters, frames);
        }
        self.lacking
    }

    /// An entity whose feet are drawn `at` a place, as it looks from `eye`.
    pub(super) fn add_entity(&mut self, entity: EntityView<'sim>, at: Vec3, eye: Vec3) {
        let middle = scene::place(at + Vec3::up(entity.size().1 * Fixed::ratio(2, 3)));
        self.scene.moving_lights.extend(entity.glow().map(|glow| lamps::glow(glow, middle, Fixed::ONE)));
        let body_width = Fixed(2 * scene::length(entity.size().0));
        let shadow = match entity.look() {
            Look::Box { side, lid }
                if !entity.parts().any(|part| self.scenery.outranks_box(part.sprite, side)) =>
            {
                self.add_box(entity, at, side, lid);
                body_width * BOX_SHADOW
            }
            Look::Turning | Look::Box { .. } => {
                body_width.min(self.add_turning(entity, at, eye)) * SPRITE_SHADOW
            }
            flat => {
                entity
                    .parts_after(self.ticks_later)
                    .for_each(|part| _ = self.add_flat(entity, part, at, flat));
                body_width * SPRITE_SHADOW
            }
        };
        if shadow > Fixed::ZERO && entity.health() > 0 && entity.casts_shadow() {
            self.casters.push(Caster { entity, at, width: shadow.0 });
        }
    }

    /// It gives the width of its widest part, in cells.
    fn add_turning(&mut self, entity: EntityView<'sim>, at: Vec3, eye: Vec3) -> Fixed {
        let side = (eye - at).heading() - entity.facing();
        let first = self.scene.sprites.len();
        for part in entity.parts_after(self.ticks_later) {
            let sprite = self.sprite(entity, part, at, side);
            self.scene.sprites.extend(sprite);
        }
        let added = first..self.scene.sprites.len();
        if entity.health() == 0 {
            self.corpses.dead.extend(added);
        } else if entity.size().1 <= SMALL * entity.scale() {
            self.corpses.small.extend(added);
        }
        Fixed(self.scene.sprites[first..].iter().map(|sprite| sprite.size.x).max().unwrap_or(0))
    }

    fn add_box(&mut self, entity: EntityView<'sim>, at: Vec3, side: &'sim Paint, lid: &'sim Paint) {
        if let [Some(side), Some(lid)] = [side, lid].map(|paint| self.box_face(paint)) {
            self.scene.moving_prisms.push(poses::boxed(scene::place(at), entity.size(), side, lid));
        }
    }

    fn add_flat(
        &mut self,
        entity: EntityView<'sim>,
        part: Part<'sim>,
        at: Vec3,
        look: Look<'_>,
    ) -> Option<()> {
        match look {
            Look::OnWall { at: wall, facing } => {
                let frames = self.frames(part.sprite)?;
                let own = wall_animation(frames, part.animation);
                let animation = own.as_deref().unwrap_or(part.animation);
                let sprite =
                    self.sprite_among(frames, entity, Part { animation, ..part }, at, Angle::EAST)?;
                self.scene.decals.push(poses::on_wall(sprite, scene::place(wall), facing));
            }
            Look::OnFloor => {
                let sprite = self.sprite(entity, part, at, Angle::EAST)?;
                self.scene.decals.push(poses::on_floor(sprite, entity.facing()));
            }
            _ => {
                let front = self.sprite(entity, part, at, Angle::EAST)?;
                let back = self.sprite(entity, part, at, Angle::WEST)?;
                self.scene.moving_prisms.push(poses::standing(front, back.texture, entity.facing()));
            }
        }
        Some(())
    }

    /// One part, as it looks from a `side`, which is measured from the way that it faces.
    fn sprite(
        &mut self,
        entity: EntityView<'sim>,
        part: Part<'sim>,
        at: Vec3,
        side: Angle,
    ) -> Option<Sprite> {
        let frames = self.frames(part.sprite)?;
        self.sprite_among(frames, entity, part, at, side)
    }

    fn sprite_among(
        &self,
        frames: &SpriteFrames,
        entity: EntityView<'_>,
        part: Part<'_>,
        at: Vec3,
        side: Angle,
    ) -> Option<Sprite> {
        let texture = frames.picture(part.animation, frame_of(frames, part), side)?;
        let texels_per_cell = entity.texels_per_cell().unwrap_or(frames.texels_per_cell);
        let size = self.size_in_the_world(texture, texels_per_cell, entity.scale());
        Some(Sprite { at: scene::place(at + part.offset), size, texture })
    }

    /// A mark that play has left. Its place chooses among its sprite's frames, but not its height, which a lift changes.
    pub(super) fn add_mark(&mut self, mark: &'sim Decal) {
        let Some(frames) = self.frames(&mark.sprite) else { return };
        let dice = xxh3_64_with_seed(&mark.at.x.0.to_le_bytes(), mark.at.y.0 as u64);
        let Some(texture) = frames.picture("idle", dice as u32, Angle::EAST) else { return };
        let size = match mark.width.map(scene::length) {
            Some(width) => {
                let texels = size_in_texels(self.scenery, texture).as_i64vec2();
                IVec2::new(width, (i64::from(width) * texels.y / texels.x) as i32)
            }
            None => self.size_in_the_world(texture, frames.texels_per_cell, Fixed::ONE),
        };
        let placing = match mark.lies {
            Lies::Wall(facing) => Placing::Wall(facing),
            Lies::Floor(up) => Placing::Floor(up),
            Lies::Ceiling(up) => Placing::Ceiling(up),
        };
        self.scene.decals.push(scene::Decal { at: scene::place(mark.at), size, texture, placing });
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
            self.lacking.sprites.insert(sprite);
        }
        frames
    }

    fn box_face(&mut self, paint: &'sim Paint) -> Option<TextureId> {
        let face = self.scenery.box_faces.get(paint).copied();
        if face.is_none() && !self.lacking.paints.contains(&paint) {
            self.lacking.paints.push(paint);
        }
        face.flatten()
    }

    fn size_in_the_world(&self, texture: TextureId, texels_per_cell: u32, scale: Fixed) -> IVec2 {
        let length = |texels: u32| (Fixed::ratio(texels as i16, texels_per_cell as i16) * scale).0;
        let texels = size_in_texels(self.scenery, texture);
        IVec2::new(length(texels.x), length(texels.y))
    }
}

/// The animation that a sprite has for a wall, in place of the one that is asked for.
fn wall_animation(frames: &SpriteFrames, asked: &str) -> Option<String> {
    let has = |animation: &str| frames.frames(animation) > 0;
    let own = format!("{ON_A_WALL}_{asked}");
    if has(&own) {
        return Some(own);
    }
    (has(ON_A_WALL) && (asked == "idle" || !has(asked))).then(|| ON_A_WALL.to_owned())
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
