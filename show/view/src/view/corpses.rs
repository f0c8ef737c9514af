//! Draws the dead whole, and behind what they have dropped. Only their pictures move.
//!
//! A corpse's picture is wider than its body was, so beside a wall it would reach into that.

use std::collections::{BTreeMap, HashMap};

use embercast_files::{Texture, TextureId};
use embercast_scene::Scene;
use embercast_scene::{self as scene, Camera, ONE, Sprite};
use embercast_sim::Sim;
use embercast_world::Spaces;
use gameplay_api::{CellPos, Fixed};
use glam::{DVec2, IVec2};

/// How much nearer than a corpse what lies on it is drawn, in a scene's lengths.
const IN_FRONT: f64 = ONE as f64 / 128.0;

/// The sprites of one frame that are dead, or may lie on the dead.
#[derive(Debug, Default)]
pub(super) struct Corpses {
    /// Places among the scene's sprites.
    pub(super) dead: Vec<usize>,
    pub(super) small: Vec<usize>,
    /// For each picture, the share of its width that is not its empty margins, taken evenly round its middle.
    spreads: BTreeMap<TextureId, f64>,
}

/// Where a corpse's body and its picture are, and how far that reaches from either.
#[derive(Clone, Copy)]
struct Corpse {
    body: DVec2,
    drawn: Sprite,
    radius: f64,
}

impl Corpses {
    /// Moves the scene's sprites that have been noted, and forgets them.
    pub(super) fn settle(&mut self, scene: &mut Scene, sim: &Sim) {
        let mut by_cell: HashMap<IVec2, Vec<Corpse>> = HashMap::new();
        for index in self.dead.drain(..) {
            let sprite = scene.sprites[index];
            let texture = &scene.art.textures[usize::from(sprite.texture.0)];
            let spread = *self.spreads.entry(sprite.texture).or_insert_with(|| spread_of(texture));
            let radius = f64::from(sprite.size.x) / 2.0 * spread;
            let at = clear_of_shapes(sim, &sprite, clear_of_walls(scene, &sprite, radius), radius).as_ivec2();
            let drawn = Sprite { at: at.extend(sprite.at.z), ..sprite };
            scene.sprites[index] = drawn;
            let corpse = Corpse { body: place_of(&sprite), drawn, radius };
            let first = cell_of(corpse.body.min(place_of(&drawn)) - radius);
            let last = cell_of(corpse.body.max(place_of(&drawn)) + radius);
            for cell in (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| IVec2::new(x, y))) {
                by_cell.entry(cell).or_default().push(corpse);
            }
        }
        for index in self.small.drain(..).filter(|_| !by_cell.is_empty()) {
            let sprite = &mut scene.sprites[index];
            let near = by_cell.get(&cell_of(place_of(sprite))).into_iter().flatten();
            let depths =
                near.filter(|corpse| corpse.touches(sprite)).map(|it| depth_of(&it.drawn, &scene.camera));
            if let Some(nearest) = depths.filter(|depth| *depth > 2.0 * IN_FRONT).reduce(f64::min) {
                bring_forward(sprite, nearest - IN_FRONT, &scene.camera);
            }
        }
    }
}

impl Corpse {
    fn touches(&self, other: &Sprite) -> bool {
        let is_level =
            other.at.z < self.drawn.at.z + self.drawn.size.y && self.drawn.at.z < other.at.z + other.size.y;
        is_level
            && [self.body, place_of(&self.drawn)].iter().any(|at| at.distance(place_of(other)) <= self.radius)
    }
}

fn place_of(sprite: &Sprite) -> DVec2 {
    sprite.at.truncate().as_dvec2()
}

fn cell_of(place: DVec2) -> IVec2 {
    (place / f64::from(ONE)).floor().as_ivec2()
}

fn depth_of(sprite: &Sprite, camera: &Camera) -> f64 {
    let forward = IVec2::new(camera.facing.cos().0, camera.facing.sin().0).as_dvec2() / f64::from(ONE);
    (sprite.at - camera.at).truncate().as_dvec2().dot(forward)
}

/// Draws a sprite no deeper than this, and so much smaller that it covers the same pixels.
fn bring_forward(sprite: &mut Sprite, depth: f64, camera: &Camera) {
    let own = depth_of(sprite, camera);
    if own > depth {
        sprite.at = camera.at + ((sprite.at - camera.at).as_dvec3() * depth / own).as_ivec3();
        sprite.size = (sprite.size.as_dvec2() * depth / own).as_ivec2();
    }
}

fn spread_of(texture: &Texture) -> f64 {
    let margin = |row: &[u32]| {
        let is_empty = |texel: &&u32| **texel == 0;
        row.iter().take_while(is_empty).count().min(row.iter().rev().take_while(is_empty).count())
    };
    let narrowest = texture.texels.chunks(texture.width as usize).map(margin).min().unwrap_or(0);
    (1.0 - 2.0 * narrowest as f64 / f64::from(texture.width)).max(0.0)
}

/// The nearest place at which a sprite can turn every way, or the middle of a passage that is too narrow for that.
fn clear_of_walls(scene: &Scene, sprite: &Sprite, radius: f64) -> DVec2 {
    let one = f64::from(ONE);
    let mut at = place_of(sprite);
    let own = cell_of(at);
    let middle = sprite.at.z + sprite.size.y / 2;
    let is_solid = |offset: IVec2| scene.buries(((own + offset) * ONE).extend(middle));
    // A wall on one side may push it by all of its width toward the other.
    let reach = (2.0 * radius / one).ceil() as i32;
    for (axis, way) in IVec2::AXES.into_iter().enumerate() {
        let open_cells = |way: IVec2| (1..=reach).take_while(|steps| !is_solid(way * *steps)).count() as i32;
        let least = f64::from(own[axis] - open_cells(-way)) * one + radius;
        let most = f64::from(own[axis] + open_cells(way) + 1) * one - radius;
        at[axis] = if least <= most { at[axis].clamp(least, most) } else { least.midpoint(most) };
    }
    for way in [IVec2::ONE, IVec2::NEG_ONE, IVec2::new(1, -1), IVec2::new(-1, 1)] {
        if is_solid(way) && !is_solid(way.with_x(0)) && !is_solid(way.with_y(0)) {
            let corner = (own + way.max(IVec2::ZERO)).as_dvec2() * one;
            at = corner + (at - corner).normalize_or_zero() * at.distance(corner).max(radius.min(one / 2.0));
        }
    }
    at
}

/// A place, moved out from each shape that stands within a sprite's reach of it.
fn clear_of_shapes(sim: &Sim, sprite: &Sprite, mut at: DVec2, radius: f64) -> DVec2 {
    let spaces = sim.spaces();
    if spaces.is_plain() {
        return at;
    }
    let reach = radius.min(f64::from(ONE) / 2.0);
    let middle = Fixed::CELL * Fixed(sprite.at.z + sprite.size.y / 2);
    let first = cell_of(at - reach);
    let last = cell_of(at + reach);
    let columns = (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| (x, y)));
    let cells =
        columns.flat_map(|(x, y)| (0..spaces.storeys()).map(move |storey| CellPos::new(x, y, storey)));
    for cell in cells.filter(|cell| spaces.space(*cell).has_shapes()) {
        for prism in spaces.prisms_in(cell).filter(|prism| (prism.bottom..prism.top).contains(&middle)) {
            let corners: Vec<DVec2> =
                prism.corners().map(|it| scene::place(it).truncate().as_dvec2()).collect();
            let sides = corners.iter().zip(corners.iter().cycle().skip(1));
            let nearest_on = |(from, to): (&DVec2, &DVec2)| {
                from.lerp(
                    *to,
                    ((at - from).dot(to - from) / from.distance_squared(*to).max(1.0)).clamp(0.0, 1.0),
                )
            };
            let nearest = sides.map(nearest_on).min_by(|a, b| a.distance(at).total_cmp(&b.distance(at)));
            if let Some(nearest) = nearest.filter(|nearest| nearest.distance(at) < reach) {
                // The body is outside the shape, wherever the walls have pushed its picture.
                at = nearest + (place_of(sprite) - nearest).normalize_or_zero() * reach;
            }
        }
    }
    at
}
