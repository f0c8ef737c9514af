//! Textures for large walls and floors, which don't show their tiling: some have variants, and some span several cells.

use super::materials::{LIMESTONE, WROUGHT, block, board, iron, rock_face, weathered};
use super::math::{V2, ease, floor, gradient, rectangle, rgb, v2};
use super::noise::{Piece, TILE, chance, fractal, hash, spread, warp};
use super::relief::Surface;

/// Courses of pieces of unequal lengths, which repeat every `period` texels.
struct Courses {
    period: V2,
    rows: u32,
    /// The pieces in each course.
    pieces: u32,
    rounding: f32,
    seed: u32,
}

impl Courses {
    /// The piece that crosses the edge is the same in every variant, so any two of them meet with no seam.
    fn piece(&self, p: V2, variant: u32) -> (Piece, V2) {
        let height = self.period.y / self.rows as f32;
        let length = self.period.x / self.pieces as f32;
        let row = floor(p.y / height);
        let shared = hash((row as i32).rem_euclid(self.rows as i32) as u32, self.seed);
        let own = hash(shared, 1 + variant);
        let first = length * (0.5 + 0.22 * spread(shared, 0) + if row as i32 % 2 == 0 { 0.2 } else { -0.2 });
        let joint = |nth: u32| {
            let is_shared = nth == 0 || nth + 1 >= self.pieces;
            let shift = if is_shared { 0.0 } else { 0.3 * spread(own, nth) };
            first + length * (nth as f32 + shift)
        };
        let x = first + (p.x - first).rem_euclid(self.period.x);
        let nth = (1..self.pieces).take_while(|nth| joint(*nth) <= x).count() as u32;
        let half = v2(joint(nth + 1) - joint(nth), height) * 0.5;
        let local = v2(x - joint(nth), p.y - row * height) - half;
        let depth = self.rounding - rectangle(local, half.map(|edge| edge - self.rounding));
        let id = if nth + 1 == self.pieces { shared } else { hash(own, 100 + nth) };
        (Piece { id, local, depth }, half)
    }
}

pub(super) fn masonry(p: V2, variant: u32) -> Surface {
    let courses = Courses { period: v2(TILE, TILE), rows: 6, pieces: 4, rounding: 3.0, seed: 301 };
    let (piece, _) = courses.piece(warp(p, 5, 1.3, 302), variant);
    let colour = gradient(&[0x888a88, 0x96918a, 0x9e9482, 0xa69478], chance(piece.id, 21));
    block(p, piece, colour, 0.9)
}

pub(super) fn boards(p: V2, variant: u32) -> Surface {
    let courses = Courses { period: v2(TILE, TILE), rows: 8, pieces: 2, rounding: 0.0, seed: 303 };
    let (piece, half) = courses.piece(p, variant);
    let colour = gradient(&[0x9c7450, 0xac845a, 0xb89468], chance(piece.id, 22));
    let nail = piece.local.abs() - v2(half.x - 3.5, 3.5);
    board(p.swapped(), piece, colour).stud(nail, 0.9, iron(p, WROUGHT, 0.2, 304))
}

pub(super) const ASHLAR_CELLS: [usize; 2] = [3, 2];

pub(super) fn ashlar(p: V2) -> Surface {
    let period = v2(ASHLAR_CELLS[0] as f32, ASHLAR_CELLS[1] as f32) * TILE;
    let courses = Courses { period, rows: 8, pieces: 6, rounding: 2.0, seed: 305 };
    let (piece, _) = courses.piece(warp(p, 4, 0.7, 306), 0);
    let stretched = v2(p.x / period.x, p.y / period.y) * TILE;
    weathered(stretched, block(p, piece, LIMESTONE * 1.02, 0.45), 307)
}

pub(super) const PLASTER_CELLS: [usize; 2] = [2, 2];

pub(super) fn plaster(p: V2) -> Surface {
    let stretched = p * (1.0 / PLASTER_CELLS[0] as f32);
    let damp = ease(-0.1, 0.8, fractal(stretched, [3, 2], 4, 308));
    let wall = rock_face(stretched, rgb(0xccc2ae), 0.3, 309);
    wall.stained(rgb(0xccc2ae), 0.55).stained(rgb(0xb4a488), 0.3 * damp)
}
