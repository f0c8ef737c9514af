//! The picture against the plain ray tracer's, in random rooms with storeys, prisms, sprites and decals.

use std::sync::Arc;

use embercast_scene::{
    Art, Cell, Compass, Corner, Decal, Fit, Matter, ONE, Placing, Prism, Scene, Shape, Sprite, Texture,
    TextureId,
};
use gameplay_api::Angle;
use glam::{DVec2, IVec2, IVec3, UVec2};

use crate::buildings::outline;
use crate::random::Dice;
use crate::support::*;
use crate::tracer::{Seen, Tracer};

const EDGE: i32 = 8;
const TEXTURES: u16 = 60;

/// Red tells how far across it a texel is, green how far down, and blue which texture it is.
fn telling(number: u16) -> Arc<Texture> {
    let texel = |index: u32| {
        0xff << 24 | (index % 64 * 4 + 2) << 16 | (index / 64 * 4 + 2) << 8 | u32::from(number * 4)
    };
    Arc::new(Texture { width: 64, height: 64, texels: (0..64 * 64).map(texel).collect() })
}

/// The first texture is the sky's, and the next few span several cells.
fn any_texture(dice: &mut Dice) -> TextureId {
    TextureId(dice.roll(1..=i32::from(TEXTURES) - 1) as u16)
}

fn picture(dice: &mut Dice) -> TextureId {
    TextureId(dice.roll(9..=i32::from(TEXTURES) - 1) as u16)
}

fn cell(dice: &mut Dice, plain: Cell, storey: i16, is_border: bool, slopes: bool) -> Cell {
    let mut cell = plain;
    if dice.one_in(4) {
        cell.low = dice.roll(0..=3) as i16 * 128;
        cell.high = if cell.sky { cell.high } else { dice.roll(3..=7) as i16 * 256 };
        cell.rise = if slopes { dice.pick(&[0, 256]) } else { 0 };
        cell.uphill = dice.pick(&Compass::ALL);
        [cell.face, cell.side, cell.floor, cell.ceiling] = [(); 4].map(|()| any_texture(dice));
        cell.faces[dice.roll(0..=3) as usize] = any_texture(dice);
    }
    if is_border || dice.one_in(9) {
        cell.shape = Shape::Wall;
    } else if storey > 0 && dice.one_in(2) {
        cell.shape = Shape::Hole;
    }
    let floor = storey * 1536;
    Cell { low: cell.low + floor, high: cell.high + floor, underside: floor - 128, ..cell }
}

fn room(dice: &mut Dice) -> Scene {
    let spans = (1..9).map(|number| (TextureId(number), dice.pair(1..=3).as_uvec2())).collect();
    let art = Art { textures: (0..TEXTURES).map(telling).collect(), spans, ..Art::default() };
    let storeys = dice.roll(1..=4) as i16;
    let sky = dice.one_in(2);
    // The engine lets a slope and the top of a prism cross only at a cell's edge, so a room has one or the other.
    let slopes = dice.one_in(4);
    let mut cells = Vec::new();
    for storey in 0..storeys {
        let [face, side, floor, ceiling] = [(); 4].map(|()| any_texture(dice));
        let plain = Cell { face, side, floor, ceiling, sky: sky && storey + 1 == storeys, ..Cell::default() };
        for index in 0..EDGE * EDGE {
            let is_border = [index % EDGE, index / EDGE].iter().any(|at| [0, EDGE - 1].contains(at));
            cells.push(cell(dice, plain, storey, is_border, slopes));
        }
    }
    // A hole is over open cells only, as in a room's file.
    for index in (EDGE * EDGE) as usize..cells.len() {
        if cells[index].shape == Shape::Hole && cells[index - (EDGE * EDGE) as usize].shape == Shape::Wall {
            cells[index].shape = Shape::Open;
        }
    }
    let mut scene =
        Scene { bounce: 0, corners: 0, ..Scene::new(Arc::new(art), UVec2::splat(EDGE as u32), cells) };
    if !slopes {
        let mut prisms = Vec::new();
        for prism in (0..16 * storeys).map(|_| prism(dice, storeys, Fit::Tiled)) {
            if !shares_a_plane(&prism, &scene, &prisms) {
                prisms.push(prism);
            }
        }
        scene.prisms = prisms.into();
        scene.moving_prisms =
            (0..4 * storeys).map(|_| prism(dice, storeys, Fit::Stretched { height: ONE })).collect();
        scene.decals = (0..12 * storeys).map(|_| decal(dice, &scene)).collect();
    }
    let sprite =
        |_| Sprite { at: point(dice, storeys), size: dice.pair(ONE / 4..=ONE), texture: picture(dice) };
    scene.sprites =
        (0..4 * storeys).map(sprite).filter(|it| !scene.is_in_wall(it.at + IVec3::Z * ONE / 8)).collect();
    scene
}

/// Whether a side of a prism may lie just where another surface does, so that either could show.
fn shares_a_plane(prism: &Prism, scene: &Scene, others: &[Prism]) -> bool {
    let [least, most] = prism.extent();
    let cell = scene.space_round(least.extend(prism.bottom)).unwrap().cell;
    let in_air = cell.shape == Shape::Open
        && prism.bottom >= Cell::length(cell.low)
        && prism.top <= Cell::length(cell.high);
    let overlaps = |other: &Prism| {
        other.extent() == [least, most] && other.bottom < prism.top && prism.bottom < other.top
    };
    most - least == IVec2::splat(ONE) && (!in_air || others.iter().any(overlaps))
}

fn point(dice: &mut Dice, storeys: i16) -> IVec3 {
    dice.pair(ONE..=(EDGE - 1) * ONE - 1)
        .extend(dice.roll(0..=i32::from(storeys - 1) * ONE * 3 / 2 + ONE / 4))
}

/// A tiled prism keeps to its cell, and a stretched one goes where it likes.
fn prism(dice: &mut Dice, storeys: i16, fit: Fit) -> Prism {
    let at = point(dice, storeys);
    let reach = dice.pair(ONE / 8..=ONE * 15 / 32);
    let middle = if fit == Fit::Tiled { (at.truncate() & -ONE) + ONE / 2 } else { at.truncate() };
    let side = if fit == Fit::Tiled { any_texture(dice) } else { picture(dice) };
    let cap = picture(dice);
    let mut corners = outline(dice, middle, reach, false);
    if fit == Fit::Tiled && dice.one_in(3) {
        corners = [[-1, -1], [1, -1], [1, 1], [-1, 1]].map(|way| middle + IVec2::from(way) * ONE / 2).into();
        if dice.one_in(2) {
            corners.remove(dice.roll(0..=3) as usize);
        }
    }
    let corners = corners.into_iter().map(|at| Corner { at, texture: side, mirrored: at.x % 3 == 0 });
    Prism {
        corners: corners.collect(),
        bottom: at.z - dice.roll(0..=ONE / 4),
        top: at.z + dice.roll(ONE / 32..=ONE * 3 / 4),
        cap,
        matter: Matter::Solid,
        fit,
        casts_shadow: true,
    }
}

fn decal(dice: &mut Dice, scene: &Scene) -> Decal {
    let mut at = point(dice, scene.storeys() as i16);
    let cell = scene.space_round(at).unwrap().cell;
    let way = Angle(dice.roll(0..=0xffff) as u16);
    let placing = dice.pick(&[Placing::Wall(way.quarter()), Placing::Floor(way), Placing::Ceiling(way)]);
    match placing {
        Placing::Wall(Angle::EAST | Angle::WEST) => at.x &= -ONE,
        Placing::Wall(_) => at.y &= -ONE,
        Placing::Ceiling(_) => at.z = Cell::length(cell.high),
        _ => at.z = Cell::length(cell.low),
    }
    Decal { at, size: dice.pair(ONE / 4..=ONE * 3 / 2), texture: picture(dice), placing }
}

/// Whether a pixel is what the tracer sees there, or within half a pixel of there; and whether its place was checked.
fn compare(tracer: &Tracer<'_>, pixel: u32, at: DVec2, size: DVec2) -> (bool, bool) {
    const STEEPEST: f64 = 0.02;
    let [_, red, green, blue] = pixel.to_be_bytes();
    let texture = TextureId(u16::from(blue) / 4);
    let own = tracer.seen(at, size);
    let round = |distance: f64| {
        [[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]]
            .map(|way| tracer.seen(at + DVec2::from(way) * distance, size))
    };
    if own.texture != texture {
        return (
            [0.02, 0.1, 0.25, 0.5].into_iter().flat_map(round).any(|seen| seen.texture == texture),
            false,
        );
    }
    let Some(uv) = own.uv else { return (true, false) };
    let off = DVec2::new(red.into(), green.into()) / 256.0 - uv;
    if (off - off.round()).abs().max_element() < 0.05 {
        return (true, true);
    }
    // Where a texture is seen small it is blurred, and at an edge either side may show.
    let is_calm = |seen: &Seen| {
        seen.texture == texture && seen.uv.is_some_and(|it| (it - uv).abs().max_element() < STEEPEST)
    };
    (!round(0.5).iter().all(is_calm), false)
}

#[test]
fn the_picture_is_that_of_a_plain_ray_tracer() {
    let (width, height) = (96, 72);
    let (mut pixels, mut placed) = (0, 0);
    for seed in 0..40 {
        let dice = &mut Dice::new(seed);
        let mut scene = room(dice);
        let storeys = scene.storeys() as i16;
        let empty = Tracer::new(&scene);
        let eye = std::iter::repeat_with(|| point(dice, storeys) + IVec3::Z * ONE / 4)
            .find(|at| !empty.is_solid(*at));
        scene.camera.at = eye.unwrap();
        scene.camera.facing = angle(
            (IVec2::splat(EDGE * ONE / 2) - scene.camera.at.truncate()).as_dvec2().to_angle().to_degrees(),
        );
        scene.camera.pitch = dice.roll(-ONE / 2..=ONE / 2);
        let tracer = Tracer::new(&scene);
        // The picture is large, so that textures are sharp, and one pixel in sixteen is traced.
        let picture = Picture::of(&scene, size(4 * width, 4 * height));
        let mut wrong = Vec::new();
        for (x, y) in
            (0..width * height).map(|index| (index % width * 4 + index / width % 4, index / width * 4))
        {
            let at = UVec2::new(x, y).as_dvec2() + 0.5;
            let whole = UVec2::new(width, height).as_dvec2() * 4.0;
            let (right, was_placed) = compare(&tracer, picture.pixel(x, y), at, whole);
            if !right {
                wrong.push((x, y, format!("{:06x}", picture.pixel(x, y)), tracer.seen(at, whole)));
            }
            pixels += 1;
            placed += i32::from(was_placed);
        }
        assert!(
            wrong.is_empty(),
            "seed {seed}: {} pixels, among them {:?}",
            wrong.len(),
            &wrong[..wrong.len().min(4)]
        );
    }
    assert!(placed > pixels * 2 / 3, "only {placed} of {pixels} pixels had their place in a texture checked");
}
