//! What hangs on the demo's walls, lies in its corners and grazes in its valley.

use crate::art::lights::flame;
use crate::art::materials::{CRIMSON, SOOT, WALNUT, brass, cloth, emblem, iron};
use crate::art::math::{V2, floor, rectangle, repeat, rgb, slope, v2, v3};
use crate::art::model::{Frame, Model};
use crate::art::noise::{chance, hash, solid_noise, spread};
use crate::art::picture::{Picture, Pixel};
use crate::art::relief::{Surface, render_sized};
use crate::art::solid::{Stuff, View, cuboid, hoop, limb, oval};

fn clear() -> Surface {
    Surface { alpha: 0.0, ..Surface::new(SOOT, 0.0) }
}

/// The keep's arms, over two crossed swords.
pub(super) fn shield() -> Picture {
    render_sized([72, 72], |p| {
        let q = p - v2(36.0, 36.0);
        let sword = v2(q.x.abs() * q.y.signum(), q.y).turned(-0.125);
        let steel = iron(p, rgb(0xb0b4bc), 0.0, 533);
        let blade = (sword.y.abs() - 2.4 * slope(47.0, 39.0, sword.x) + 0.01).max(sword.x.abs() - 45.0);
        let guard = rectangle(sword + v2(33.0, 0.0), v2(1.5, 7.5));
        let heater = (v2(q.x.abs() + 17.0, (q.y + 4.0).max(0.0)).length() - 38.0).max(-23.0 - q.y);
        let field = cloth(p, if q.x < 0.0 { CRIMSON } else { rgb(0x384c80) }).raised(-0.004 * q.x * q.x);
        clear()
            .fit(blade, steel, 2.0, 2.0)
            .fit(guard, brass(p), 3.0, 1.2)
            .fit(heater, steel, 6.0, 1.5)
            .inlay(heater + 3.0, field.raised(5.5))
            .fit(emblem(q + v2(0.0, 1.0), 15.0), brass(p), 6.5, 1.0)
    })
    .hard_edged()
}

/// A torch in a bracket.
pub(super) fn sconce(phase: f32) -> Picture {
    let holder = View::level([28, 72]).render(|p| {
        let plate = cuboid(p - v3(0.0, 15.0, -4.0), v3(6.5 - 0.25 * (p.y - 17.0).abs(), 14.0, 1.2), 1.0);
        let cage = limb(p.spoked(6.0), (v3(3.0, 29.0, 0.0), 0.9), (v3(6.5, 41.0, 0.0), 0.8));
        Stuff::Iron(rgb(0x64666e))
            .at(plate.min(cage).min(hoop(p, 3.0, 17.0, 1.2)).min(hoop(p, 5.2, 36.0, 0.9)))
            .and(Stuff::Timber(WALNUT).at(limb(p, (v3(0.0, 6.0, 0.0), 1.5), (v3(0.0, 32.0, 0.0), 2.8))))
            .and(Stuff::Coals.at(oval(p - v3(0.0, 36.0, 0.0), v3(4.4, 5.0, 4.4))))
    });
    holder.over(&Picture::sprite([28, 72], |p| flame(p - v2(0.0, 37.0), v2(8.0, 34.0), phase, 534)))
}

/// It hangs from the top of its picture.
pub(super) fn cobweb() -> Picture {
    const SPOKES: f32 = 18.0;
    Picture::new([96, 48], |x, y| {
        let q = v2(x as f32 - 47.5, y as f32 + 3.0);
        let (round, radius) = (q.angle() * SPOKES, q.length());
        let between = repeat(round, 1.0).abs();
        let sagging = radius * (1.0 + 0.5 * between * (1.0 - between));
        let is_whole = chance(floor(round) as u32, floor(sagging / 7.0 + 0.5) as u32) < 0.8 && sagging < 46.0;
        let ring = if is_whole { repeat(sagging, 7.0).abs() } else { 9.0 };
        let thread = ring.min(between * radius * 0.35);
        Pixel::new(rgb(0xd8d8d4), 0.6 * slope(0.8, 0.2, thread) * slope(50.0, 42.0, radius))
    })
}

pub(super) fn book_pile() -> Picture {
    const COVERS: [u32; 4] = [0x8c3430, 0x3c5c48, 0x404c7c, 0x8c643c];
    let mut model = Model::new().weathered();
    for (x, count) in [(-7.0, 7), (15.0, 3)] {
        for n in 0..count {
            let id = hash(n, 535 + count);
            let place = v3(x + 2.0 * spread(id, 0), 2.6 + 5.2 * n as f32, 0.5 * x);
            model.add(Frame::WORLD.pitch(0.04).at(place).yaw(0.3 * spread(id, 1)), move |p| {
                let half = v3(10.5 + 2.0 * chance(id, 2), 2.6, 8.5);
                let boards = cuboid(p, half, 0.9).max((1.5 - p.y.abs()).min(7.0 - p.z));
                let banded = p.z > 7.0 && (p.x.abs() - 6.0).abs() < 0.8;
                (if banded {
                    Stuff::Brass
                } else {
                    Stuff::Leather(rgb(COVERS[n as usize % COVERS.len()]) * 1.2)
                })
                .at(boards)
                .and(Stuff::Cloth(rgb(0xecdcb8)).at(cuboid(
                    p,
                    half - v3(0.8, 0.8, 0.8),
                    0.3,
                )))
            });
        }
    }
    model.sprite()
}

pub(super) fn boulder() -> Picture {
    let mut model = Model::new().weathered();
    for (place, size, seed) in [(v3(-6.0, 18.0, 0.0), 34.0, 541), (v3(33.0, 7.0, 16.0), 15.0, 542)] {
        model.add(Frame::WORLD.pitch(0.02).at(place), move |p| {
            let faces = (0..26).map(|n| hash(n, seed)).map(|id| {
                let out = V2::heading(chance(id, 0));
                p.dot(v3(out.x, 1.3 * spread(id, 1), out.y).unit()) - size * (0.72 + 0.2 * chance(id, 2))
            });
            let hewn = faces.fold(p.length() - 1.15 * size, f32::max) + 0.5 * solid_noise(p * 0.25, seed);
            Stuff::Stone(rgb(0x9c9894)).at(hewn.max(-place.y - p.y))
        });
    }
    model.sprite()
}

pub(super) fn sheep() -> Picture {
    let mut model = Model::new().weathered();
    model.add(Frame::WORLD.pitch(0.02).yaw(0.16), |p| {
        let half = v3(p.x.abs(), p.y, p.z);
        let body = oval(p - v3(0.0, 30.0, 0.0), v3(15.0, 14.5, 24.0));
        let fleece =
            body.min(oval(p - v3(0.0, 39.0, 19.0), v3(9.0, 10.0, 10.0))) + 1.1 * solid_noise(p * 0.35, 543);
        let legs = limb(v3(half.x, p.y, p.z.abs()), (v3(7.0, 20.0, 13.0), 2.8), (v3(7.0, 2.0, 14.0), 1.9));
        let face = limb(p, (v3(0.0, 42.0, 26.0), 5.4), (v3(0.0, 36.0, 35.0), 3.0));
        let ears = limb(half, (v3(5.0, 44.0, 25.0), 1.8), (v3(11.0, 42.0, 25.0), 1.3));
        Stuff::Cloth(rgb(0xf0e8d4))
            .at(0.8 * fleece)
            .and(Stuff::Leather(rgb(0x504644)).at(legs.min(face).min(ears)))
            .and(Stuff::Glaze(rgb(0xe8d090)).at((half - v3(4.0, 42.5, 29.5)).length() - 1.0))
    });
    model.sprite()
}
