//! Seeded noise and the layouts of stones. Everything flat repeats every [`TILE`] texels on both axes.

use super::math::{V2, V3, floor, mix, rectangle, repeat, v2};

/// Texels to a cell.
pub(super) const TILE: f32 = 128.0;

#[inline(always)]
pub(super) fn hash(a: u32, b: u32) -> u32 {
    let mut h = a.wrapping_mul(0x9e37_79b1) ^ b.wrapping_add(0x7f4a_7c15).wrapping_mul(0x85eb_ca6b);
    h = (h ^ (h >> 16)).wrapping_mul(0x7feb_352d);
    h = (h ^ (h >> 15)).wrapping_mul(0x846c_a68b);
    h ^ (h >> 16)
}

/// The `nth` random number of the thing `id`, 0 to 1.
#[inline(always)]
pub(super) fn chance(id: u32, nth: u32) -> f32 {
    (hash(id, nth) >> 8) as f32 / (1 << 24) as f32
}

/// [`chance`], from -1 to 1.
#[inline(always)]
pub(super) fn spread(id: u32, nth: u32) -> f32 {
    chance(id, nth) * 2.0 - 1.0
}

/// Gradient noise, mostly within ±0.6, with `waves` bumps across and down a tile.
pub(super) fn noise(p: V2, waves: [i32; 2], seed: u32) -> f32 {
    // The shift keeps the lattices of different seeds, where the noise is zero, from lining up.
    let at = p * v2(waves[0] as f32, waves[1] as f32) * (1.0 / TILE) + v2(chance(seed, 0), chance(seed, 1));
    let cell = at.map(floor);
    let within = at - cell;
    let corner = |dx: i32, dy: i32| {
        let h = lattice(cell.x as i32 + dx, cell.y as i32 + dy, waves, seed);
        let tilt = v2((h & 0xffff) as f32, (h >> 16) as f32).map(|x| x / 32768.0 - 1.0);
        tilt.dot(within - v2(dx as f32, dy as f32))
    };
    let t = within.map(|t| t * t * (3.0 - 2.0 * t));
    1.7 * mix(mix(corner(0, 0), corner(1, 0), t.x), mix(corner(0, 1), corner(1, 1), t.x), t.y)
}

#[inline(always)]
fn lattice(x: i32, y: i32, period: [i32; 2], seed: u32) -> u32 {
    hash((x.rem_euclid(period[0]) + (y.rem_euclid(period[1]) << 16)) as u32, seed)
}

/// Octaves of [`noise`], each twice as fine as the last.
pub(super) fn fractal(p: V2, waves: [i32; 2], octaves: u32, seed: u32) -> f32 {
    let (mut sum, mut weight) = (0.0, 0.85);
    for octave in 0..octaves {
        sum += weight * noise(p, waves.map(|n| n << octave), hash(seed, octave));
        weight *= 0.55;
    }
    sum
}

/// `p`, pushed about by up to roughly `reach` texels, so that ruled lines wander.
pub(super) fn warp(p: V2, waves: i32, reach: f32, seed: u32) -> V2 {
    p + v2(fractal(p, [waves; 2], 3, seed), fractal(p, [waves; 2], 3, !seed)) * reach
}

/// Value noise through a solid, -1 to 1, with about one bump to a unit.
pub(super) fn solid_noise(p: V3, seed: u32) -> f32 {
    let cell = p.map(floor);
    let t = (p - cell).map(|t| t * t * (3.0 - 2.0 * t));
    let first = cell.x as i32 + cell.y as i32 * 1024 + cell.z as i32 * 1024 * 1024;
    let row = |at: i32| mix(spread(at as u32, seed), spread((at + 1) as u32, seed), t.x);
    let layer = |at: i32| mix(row(at), row(at + 1024), t.y);
    mix(layer(first), layer(first + 1024 * 1024), t.z)
}

/// Where a point lies in one stone, board or pane of a layout.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    /// Seeds whatever varies from piece to piece.
    pub id: u32,
    /// Texels from the piece's centre.
    pub local: V2,
    /// Texels in from the nearest joint.
    pub depth: f32,
}

/// Rectangles given as left, top, width and height, which may run over the tile's edges.
pub(super) fn slabs(p: V2, layout: &[[u8; 4]], rounding: f32, seed: u32) -> Piece {
    let pieces = layout.iter().zip(0..).map(|(slab, index)| {
        let [left, top, width, height] = slab.map(f32::from);
        let half = v2(width, height) * 0.5;
        let local = (p - v2(left, top) - half).map(|x| repeat(x, TILE));
        let depth = rounding - rectangle(local, half.map(|x| x - rounding));
        Piece { id: hash(index, seed), local, depth }
    });
    pieces.max_by(|a, b| a.depth.total_cmp(&b.depth)).expect("a layout has a slab")
}

/// Equal rectangles, `count` across and down, each row shifted from the last by `stagger` of a piece.
pub(super) fn bond(p: V2, count: [i32; 2], stagger: f32, seed: u32) -> Piece {
    let size = v2(TILE / count[0] as f32, TILE / count[1] as f32);
    let row = floor(p.y / size.y);
    let x = p.x + row.rem_euclid(count[1] as f32) * stagger * size.x;
    let column = floor(x / size.x);
    let local = v2(x, p.y) - v2(column + 0.5, row + 0.5) * size;
    Piece { id: lattice(column as i32, row as i32, count, seed), local, depth: -rectangle(local, size * 0.5) }
}

/// Irregular polygons (Voronoi cells), `count` across and down, with corners rounded by `rounding` texels.
pub(super) fn shards(p: V2, count: [i32; 2], rounding: f32, seed: u32) -> Piece {
    let size = v2(TILE / count[0] as f32, TILE / count[1] as f32);
    let sites: [(u32, V2); 25] = std::array::from_fn(|n| {
        let x = floor(p.x / size.x) as i32 + n as i32 % 5 - 2;
        let y = floor(p.y / size.y) as i32 + n as i32 / 5 - 2;
        let id = lattice(x, y, count, seed);
        (id, p - v2(x as f32 + 0.5 + 0.4 * spread(id, 90), y as f32 + 0.5 + 0.4 * spread(id, 91)) * size)
    });
    let nearest = sites.iter().min_by(|a, b| a.1.dot(a.1).total_cmp(&b.1.dot(b.1)));
    let &(id, local) = nearest.expect("there are 25 sites");
    let borders = sites.iter().filter(|site| site.1 != local);
    let borders = borders.map(|&(_, other)| ((local + other) * 0.5).dot((other - local).unit()));
    Piece { id, local, depth: borders.fold(TILE, |a, b| blend(a, b, rounding)) }
}

/// The lesser of two distances, with the crease between them filled over `width`.
#[inline]
pub(super) fn blend(a: f32, b: f32, width: f32) -> f32 {
    let overlap = (width - (a - b).abs()).max(0.0);
    a.min(b) - overlap * overlap / (4.0 * width).max(1e-9)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn noise_and_layouts_repeat_every_tile() {
        let fields: [fn(V2) -> f32; 4] = [
            |p| fractal(p, [3, 5], 3, 1),
            |p| shards(p, [3, 4], 2.0, 1).depth,
            |p| bond(p, [2, 3], 0.3, 1).local.x,
            |p| slabs(p, &[[100, 90, 50, 60]], 2.0, 1).depth,
        ];
        for (index, field) in fields.into_iter().enumerate() {
            for p in (0..50).map(|n| v2(chance(n, 0), chance(n, 1)) * TILE) {
                assert!((field(p) - field(p + v2(TILE, -TILE))).abs() < 0.01, "field {index} at {p:?}");
            }
        }
    }
}
