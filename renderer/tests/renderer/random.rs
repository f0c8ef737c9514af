//! Seeded random scenes that use every feature, and go to the limits.

use std::ops::RangeInclusive;
use std::sync::Arc;

use embercast_scene::{
    Art, Cell, Colour, Compass, Fog, Glow, Light, Lighting, ONE, Quad, Quality, Scene, Shape, Sprite,
    Texture, TextureId, Walls, Water,
};
use gameplay_api::Angle;
use glam::{IVec2, IVec3, UVec2};
use rand::{Rng, RngExt, SeedableRng};

const TEXTURES: i32 = 12;

pub(crate) struct Dice(rand::rngs::Xoshiro256PlusPlus);

impl Dice {
    pub(crate) fn new(seed: u64) -> Self {
        Self(SeedableRng::seed_from_u64(seed))
    }

    pub(crate) fn roll(&mut self, range: RangeInclusive<i32>) -> i32 {
        self.0.random_range(range)
    }

    pub(crate) fn one_in(&mut self, count: i32) -> bool {
        self.roll(1..=count) == 1
    }

    pub(crate) fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.roll(0..=choices.len() as i32 - 1) as usize]
    }

    pub(crate) fn pair(&mut self, range: RangeInclusive<i32>) -> IVec2 {
        IVec2::new(self.roll(range.clone()), self.roll(range))
    }

    pub(crate) fn texture_id(&mut self) -> TextureId {
        TextureId(self.roll(0..=TEXTURES - 1) as u16)
    }

    /// Often on a cell's edge or middle, where rounding decides things.
    pub(crate) fn point(&mut self, scene: &Scene) -> IVec3 {
        let grain = self.pick(&[1, 1, ONE / 2]);
        let highest = ONE + (scene.storeys() as i32 - 1) * ONE * 3 / 2;
        let mut along = |cells: u32| self.roll(0..=cells as i32 * ONE - 1) / grain * grain;
        IVec3::new(along(scene.size.x), along(scene.size.y), self.roll(ONE / 4..=highest) / grain * grain)
    }
}

fn texture(dice: &mut Dice) -> Texture {
    let size = UVec2::new(dice.pick(&[1, 3, 64, 100, 4096]), dice.pick(&[1, 7, 64, 129]));
    let texel = |_| {
        let [r, g, b, alpha] = dice.0.next_u32().to_le_bytes();
        Colour { rgb: [r, g, b], alpha }.texel()
    };
    Texture { width: size.x, height: size.y, texels: (0..size.element_product()).map(texel).collect() }
}

fn art(dice: &mut Dice) -> Art {
    let mut art =
        Art { textures: (0..TEXTURES).map(|_| Arc::new(texture(dice))).collect(), ..Art::default() };
    art.frames.extend((0..3).map(|_| (dice.texture_id(), dice.roll(0..=5) as u16)));
    art.normals
        .extend((0..6).map(|_| (dice.texture_id(), art.textures[usize::from(dice.texture_id().0)].clone())));
    art.glows.extend([(dice.texture_id(), Glow::Whole), (dice.texture_id(), Glow::Layer(dice.texture_id()))]);
    if dice.one_in(4) {
        art.glows
            .insert(dice.texture_id(), Glow::Mask((0..4096).map(|_| dice.roll(0..=255) as u8).collect()));
    }
    art
}

fn fog(dice: &mut Dice) -> Fog {
    let farthest = dice.pick(&[2, 20, 600]);
    Fog { colour: Colour::hex(dice.0.next_u32()), distance: dice.roll(0..=farthest * ONE) }
}

pub(crate) fn cell(dice: &mut Dice) -> Cell {
    use Shape::*;
    let extreme = dice.one_in(12);
    let low = if extreme { dice.roll(-16384..=16384) } else { dice.roll(-2..=2) * 128 };
    let high = if extreme { dice.roll(low..=16384) } else { dice.roll(4..=12) * 256 };
    Cell {
        shape: dice.pick(&[
            Open,
            Open,
            Open,
            Wall,
            Wall,
            Glass,
            Portal,
            DoorEastWest,
            DoorNorthSouth,
            Sliding,
        ]),
        open: dice.pick(&[0, 1, 100, 254, 255]),
        sky: dice.one_in(4),
        uphill: dice.pick(&[Compass::East, Compass::South, Compass::West, Compass::North]),
        walls: dice.pick(&[Walls::Bare, Walls::Framed]),
        low: low as i16,
        high: high as i16,
        rise: if dice.one_in(3) { dice.roll(0..=high - low) as u16 } else { 0 },
        water: if dice.one_in(2) { dice.pick(&[100, 400, 900, low + 50]) as i16 } else { Cell::DRY },
        face: dice.texture_id(),
        side: dice.texture_id(),
        floor: dice.texture_id(),
        ceiling: dice.texture_id(),
        ..Cell::default()
    }
}

pub(crate) fn light(dice: &mut Dice, scene: &Scene) -> Light {
    let (radius, brightest) = (dice.pick(&[1, 4, 8, 64]), dice.pick(&[100, 300, 4096]));
    let colour = dice.pair(0..=brightest).extend(dice.roll(0..=brightest)).as_uvec3();
    Light { at: dice.point(scene), radius: dice.roll(0..=radius * ONE), colour }
}

fn sprite(dice: &mut Dice, scene: &Scene) -> Sprite {
    let largest = dice.pick(&[ONE / 8, ONE, ONE, 512 * ONE]);
    Sprite {
        at: dice.point(scene) - IVec3::Z * ONE / 2,
        size: dice.pair(0..=largest),
        texture: dice.texture_id(),
    }
}

fn quad(dice: &mut Dice) -> Quad {
    Quad {
        at: dice.pair(-40..=200),
        size: dice.pair(0..=60).as_uvec2(),
        art: dice.one_in(2).then(|| dice.texture_id()),
        from: dice.pair(0..=4).as_uvec2(),
        extent: dice.pair(0..=90).as_uvec2(),
        tint: Colour::hex(dice.0.next_u32()).with_alpha(dice.roll(0..=255) as u8),
    }
}

pub(crate) fn room(dice: &mut Dice, longest: i32) -> Scene {
    let mut scene = crate::support::scene(".");
    let (plain, rarity) =
        (Cell { shape: Shape::Open, low: 0, high: 1536, rise: 0, ..cell(dice) }, dice.pick(&[2, 6, 20]));
    scene.size = dice.pair(1..=longest).as_uvec2();
    scene.cells = (0..scene.size.element_product())
        .map(|_| if dice.one_in(rarity) { cell(dice) } else { plain })
        .collect();
    scene.art = Arc::new(art(dice));
    if dice.one_in(2) {
        scene.cells.iter_mut().for_each(|cell| cell.water = Cell::DRY);
    }
    scene.water = Water { surface: dice.texture_id(), murk: fog(dice) };
    scene.fog = dice.one_in(3).then(|| fog(dice));
    (scene.bounce, scene.corners) = (dice.pick(&[0, ONE / 3, ONE]), dice.pick(&[0, ONE / 3, ONE]));
    scene.quality = dice.pick(&[Quality::Low, Quality::Default, Quality::Default, Quality::High]);
    scene.sky = dice.texture_id();
    scene.detail = dice.pick(&[1, 2, 4, 8]);
    scene.ambient = dice.pair(0..=90).extend(40).as_uvec3();
    scene.lights = (0..dice.roll(0..=8)).map(|_| light(dice, &scene)).collect();
    scene.sprites = (0..dice.roll(0..=30)).map(|_| sprite(dice, &scene)).collect();
    scene.overlay.sheet = Arc::new(texture(dice).into());
    scene
}

/// Alters a few cells, and perhaps a baked light.
pub(crate) fn change(dice: &mut Dice, scene: &mut Scene) {
    for _ in 0..dice.roll(0..=3) {
        let index = dice.roll(0..=scene.cells.len() as i32 - 1) as usize;
        scene.cells[index] = cell(dice);
    }
    match dice.roll(0..=5) {
        0 => scene.lights.push(light(dice, scene)),
        1 if !scene.lights.is_empty() => drop(scene.lights.remove(0)),
        _ => {}
    }
}

/// Moves the camera and all else that changes from frame to frame.
pub(crate) fn look(dice: &mut Dice, scene: &mut Scene) {
    let grain = dice.pick(&[1, 1, 0x2000]);
    scene.camera.at = dice.point(scene) * if dice.one_in(12) { IVec3::new(2, 1, -20) } else { IVec3::ONE };
    scene.camera.facing = Angle((dice.roll(0..=0xffff) / grain * grain) as u16);
    scene.camera.pitch = dice.roll(-ONE..=ONE) * dice.roll(0..=1);
    scene.camera.field_of_view = Angle(dice.roll(5000..=23000) as u16);
    scene.frame = dice.0.next_u32();
    scene.sharp = scene.frame.is_multiple_of(3);
    scene.camera.flashlight = dice.one_in(3);
    scene.moving_lights = (0..dice.roll(0..=3)).map(|_| light(dice, scene)).collect();
    scene.overlay.quads = (0..dice.roll(0..=4)).map(|_| quad(dice)).collect();
}

pub(crate) fn lighting(dice: &mut Dice) -> Lighting {
    if dice.one_in(5) { Lighting::Classic } else { Lighting::Lit }
}
