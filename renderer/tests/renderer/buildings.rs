//! Seeded random storeys, prisms and decals, which go to the limits and make no sense.

use std::sync::Arc;

use embercast_scene::{Cell, Corner, Decal, Fit, Matter, ONE, Placing, Prism, Scene, Shape, TextureId};
use gameplay_api::Angle;
use glam::{DVec2, IVec2, IVec3};

use crate::random::{self, Dice};

const STOREY: i16 = 1536;

/// A convex outline round a point: an upright square, or some corners of an ellipse, either way round.
pub(crate) fn outline(dice: &mut Dice, middle: IVec2, reach: IVec2, sheets: bool) -> Vec<IVec2> {
    let mut corners: Vec<IVec2> = match dice.pick(&[if sheets { 2 } else { 3 }, 3, 4, 0, 0, 5, 16]) {
        0 => [[-1, -1], [1, -1], [1, 1], [-1, 1]].map(|way| middle + IVec2::from(way) * reach).into(),
        count => {
            let start =
                f64::from(dice.roll(0..=7)) / 8.0 + f64::from(dice.roll(0..=1) * dice.roll(0..=99)) / 800.0;
            let way = |number: i32| {
                DVec2::from_angle((start + f64::from(number) / f64::from(count)) * std::f64::consts::TAU)
            };
            (0..count).map(|number| middle + (way(number) * reach.as_dvec2()).as_ivec2()).collect()
        }
    };
    if dice.one_in(2) {
        corners.reverse();
    }
    corners
}

fn prism(dice: &mut Dice, scene: &Scene) -> Prism {
    let at = dice.point(scene);
    let largest = dice.pick(&[ONE / 64, ONE / 2, ONE / 2, ONE / 2, 2 * ONE, 300 * ONE]);
    let reach = if dice.one_in(3) { IVec2::splat(ONE / 2) } else { dice.pair(0..=largest) };
    let tallest = dice.pick(&[ONE / 8, ONE, 3 * ONE, 99 * ONE]);
    let bottom = at.z - dice.roll(0..=tallest);
    let corners = outline(dice, at.truncate(), reach, true);
    Prism {
        corners: corners
            .into_iter()
            .map(|at| Corner { at, texture: dice.texture_id(), mirrored: dice.one_in(3) })
            .collect(),
        bottom,
        top: bottom + dice.roll(0..=tallest),
        cap: dice.texture_id(),
        matter: dice.pick(&[Matter::Solid, Matter::Solid, Matter::Glass]),
        fit: if dice.one_in(3) { Fit::Stretched { height: dice.roll(0..=tallest) } } else { Fit::Tiled },
        casts_shadow: !dice.one_in(3),
    }
}

fn decal(dice: &mut Dice, scene: &Scene) -> Decal {
    let mut at = dice.point(scene);
    let way = Angle(dice.pick(&[0, 1, 2, 3]) * 0x4000 + dice.pick(&[0, 0, 0, 999]));
    let placing =
        dice.pick(&[Placing::Wall(way), Placing::Floor(way), Placing::Ceiling(way), Placing::Shadow]);
    let cell = scene.space_round(at).unwrap().cell;
    match placing {
        Placing::Wall(_) => at &= IVec3::new(-ONE, -ONE, -1),
        Placing::Ceiling(_) => at.z = Cell::length(cell.high),
        _ => at.z = Cell::length(cell.low),
    }
    let largest = dice.pick(&[ONE / 8, ONE, 4 * ONE, 99 * ONE]);
    Decal { at, size: dice.pair(0..=largest), texture: dice.texture_id(), placing }
}

fn on_storey(dice: &mut Dice, mut cell: Cell, storey: i16) -> Cell {
    let up = |height: i16| if height == Cell::DRY { height } else { height.saturating_add(storey * STOREY) };
    cell =
        Cell { low: up(cell.low), high: up(cell.high), water: up(cell.water), underside: up(-128), ..cell };
    if dice.one_in(3) {
        cell.shape = Shape::Hole;
    }
    if dice.one_in(12) {
        cell.underside = dice.roll(-4000..=9000) as i16;
    }
    cell
}

/// A room with storeys, prisms, or both.
pub(crate) fn building(dice: &mut Dice, longest: i32) -> Scene {
    let mut scene = random::room(dice, longest);
    let ground = scene.cells.clone();
    let plain = Cell { shape: Shape::Open, low: 0, high: 1024, rise: 0, ..random::cell(dice) };
    for storey in 1..=dice.pick(&[0, 0, 1, 1, 2, 5]) {
        for below in ground.iter() {
            let cell = if dice.one_in(4) { random::cell(dice) } else { dice.pick(&[plain, *below]) };
            scene.cells.push(on_storey(dice, cell, storey));
        }
    }
    if dice.one_in(2) {
        for cell in scene.cells.iter_mut() {
            cell.faces = [(); 4].map(|()| if dice.one_in(4) { dice.texture_id() } else { TextureId::NONE });
        }
        let spans = (0..4).map(|_| (dice.texture_id(), dice.pair(0..=20).as_uvec2()));
        Arc::make_mut(&mut scene.art).spans.extend(spans);
    }
    scene.prisms = (0..dice.pick(&[0, 3, 30])).map(|_| prism(dice, &scene)).collect();
    scene.moving_prisms = (0..dice.pick(&[0, 2, 12])).map(|_| prism(dice, &scene)).collect();
    if dice.one_in(2) {
        scene.moving_prisms.iter_mut().for_each(|prism| prism.casts_shadow = false);
    }
    scene.lights = (0..dice.roll(1..=8)).map(|_| random::light(dice, &scene)).collect();
    for index in 0..scene.sprites.len() {
        scene.sprites[index].at = dice.point(&scene) - IVec3::Z * ONE / 2;
    }
    scene
}

/// Alters a few cells and prisms, and all the decals.
pub(crate) fn change(dice: &mut Dice, scene: &mut Scene) {
    for _ in 0..dice.roll(0..=2) {
        let index = dice.roll(0..=scene.cells.len() as i32 - 1) as usize;
        let storey = index / scene.size.element_product() as usize;
        let cell = random::cell(dice);
        scene.cells[index] = if storey == 0 { cell } else { on_storey(dice, cell, storey as i16) };
    }
    let mut fixed = scene.prisms.to_vec();
    match dice.roll(0..=5) {
        0 => fixed.insert(fixed.len() / 2, prism(dice, scene)),
        1 if !fixed.is_empty() => drop(fixed.remove(fixed.len() / 2)),
        2 => scene.moving_prisms.push(prism(dice, scene)),
        3 if !scene.moving_prisms.is_empty() => scene.moving_prisms[0] = prism(dice, scene),
        _ => {}
    }
    scene.prisms = fixed.into();
    scene.decals = (0..dice.pick(&[0, 4, 40])).map(|_| decal(dice, scene)).collect();
}
