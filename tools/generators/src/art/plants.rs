//! Sprites of trees and shrubs, whose foliage is laid on leaf by leaf.

use super::math::{V2, V3, ease, gradient, rgb, sin, slope, v2, v3};
use super::noise::{blend, chance, hash, solid_noise, spread};
use super::picture::{Picture, Pixel};
use super::solid::{Stuff, TO_LIGHT, View, limb};

/// From the depths of a crown to a leaf in full light.
const GREENS: [u32; 6] = [0x243830, 0x36523e, 0x4e7046, 0x6c8c50, 0x94aa60, 0xbcc47c];

/// A ball of leaves: its centre and its radius.
type Clump = (V3, f32);

struct Leaf {
    centre: V3,
    /// The unit vector from stalk to tip.
    axis: V2,
    /// Half its length.
    size: f32,
    /// Along [`GREENS`].
    light: f32,
}

/// Scatters leaves over the clumps, nearest first. Each is lit as part of its clump and of the whole `crown`.
fn leaves(clumps: &[Clump], crown: Clump, size: f32) -> Vec<Leaf> {
    let mut leaves = Vec::new();
    for (&(centre, radius), seed) in clumps.iter().zip(300..) {
        let count = (15.0 * radius * radius / (size * size)) as u32;
        leaves.extend((0..count).map(|n| hash(n, seed)).map(|id| {
            let out = v3(spread(id, 0), spread(id, 1), chance(id, 2) - 0.15).unit();
            let reach = 0.72 + 0.33 * chance(id, 3) + 0.2 * solid_noise(out * 2.2, seed);
            let flattened = v3(1.0, if out.y < 0.0 { 0.55 } else { 0.8 }, 1.0);
            let place = centre + out * flattened * (radius * reach);
            let exposure = ((place - crown.0) * (1.0 / crown.1)).dot(TO_LIGHT);
            let form = 0.3 * out.dot(TO_LIGHT) + 0.12 * out.y + 0.2 * exposure + 0.55 * (reach - 0.92);
            Leaf {
                centre: place,
                axis: (out.front() + v2(0.6 * spread(id, 4), 0.5 * spread(id, 5) - 0.6)).unit(),
                size: size * (0.8 + 0.4 * chance(id, 6)),
                light: 0.27 + form + 0.11 * spread(id, 7),
            }
        }));
    }
    leaves.sort_by(|a, b| b.centre.z.total_cmp(&a.centre.z));
    leaves
}

fn foliage(size: [usize; 2], leaves: &[Leaf]) -> Picture {
    let near_row = |row: usize| leaves.iter().filter(move |l| (l.centre.y - row as f32 - 0.5).abs() < l.size);
    let rows: Vec<Vec<&Leaf>> = (0..size[1]).map(|row| near_row(row).collect()).collect();
    Picture::sprite(size, |p| {
        let shade = rows[p.y as usize].iter().find_map(|leaf| {
            let q = (p - leaf.centre.front()) * (1.0 / leaf.size);
            let (along, across) = (q.dot(leaf.axis), q.x * leaf.axis.y - q.y * leaf.axis.x);
            let fold = 0.035 * (across * leaf.axis.x).signum();
            (across.abs() < 0.55 * (1.0 - along * along)).then_some(leaf.light + 0.11 * along - fold)
        });
        shade.map_or(Pixel::CLEAR, |light| Pixel::opaque(gradient(&GREENS, light)))
    })
}

pub(super) fn tree() -> Picture {
    const SIZE: [usize; 2] = [232, 300];
    const FORK: V3 = v3(2.0, 100.0, 0.0);
    /// Elbow and tip.
    const BOUGHS: [(V3, V3); 4] = [
        (v3(-34.0, 132.0, 4.0), v3(-76.0, 158.0, 0.0)),
        (v3(38.0, 138.0, 2.0), v3(74.0, 172.0, 0.0)),
        (v3(-12.0, 160.0, -4.0), v3(-36.0, 220.0, 0.0)),
        (v3(18.0, 168.0, 2.0), v3(30.0, 232.0, 0.0)),
    ];
    const BEHIND: [Clump; 7] = [
        (v3(-48.0, 150.0, -50.0), 34.0),
        (v3(0.0, 264.0, -30.0), 28.0),
        (v3(46.0, 152.0, -50.0), 36.0),
        (v3(0.0, 176.0, -55.0), 46.0),
        (v3(-48.0, 208.0, -40.0), 42.0),
        (v3(48.0, 212.0, -40.0), 42.0),
        (v3(0.0, 240.0, -35.0), 44.0),
    ];
    const BEFORE: [Clump; 14] = [
        (v3(-82.0, 152.0, 10.0), 26.0),
        (v3(84.0, 160.0, 8.0), 25.0),
        (v3(-76.0, 190.0, 4.0), 30.0),
        (v3(76.0, 200.0, 2.0), 29.0),
        (v3(-56.0, 232.0, 4.0), 30.0),
        (v3(54.0, 240.0, 0.0), 29.0),
        (v3(-20.0, 266.0, 0.0), 30.0),
        (v3(20.0, 270.0, -4.0), 27.0),
        (v3(-38.0, 180.0, 36.0), 28.0),
        (v3(48.0, 174.0, 34.0), 26.0),
        (v3(-14.0, 228.0, 34.0), 31.0),
        (v3(30.0, 214.0, 36.0), 28.0),
        (v3(2.0, 188.0, 50.0), 23.0),
        (v3(62.0, 134.0, 16.0), 17.0),
    ];
    let trunk = View::level(SIZE).render(|p| {
        let p = p + v3(3.5 * sin(p.y / 110.0) + 1.2 * sin(p.y / 37.0), 0.0, 0.0);
        let bole = limb(p, (v3(0.0, 0.0, 0.0), 15.0), (FORK, 11.0));
        let roots = limb(p.spun(0.03).spoked(5.0), (v3(8.0, 16.0, 0.0), 7.0), (v3(33.0, -2.0, 0.0), 3.5));
        let wood = BOUGHS.iter().fold(blend(bole, roots, 9.0), |wood, &(elbow, tip)| {
            blend(wood, limb(p, (FORK, 8.0), (elbow, 5.2)).min(limb(p, (elbow, 5.2), (tip, 2.5))), 3.0)
        });
        let furrows = if wood < 3.0 { solid_noise(p * v3(0.36, 0.055, 0.36), 31).abs() } else { 0.5 };
        let bark = rgb(0x846850).mix(rgb(0x687848), 0.6 * ease(30.0, 0.0, p.y + 20.0 * furrows));
        let shade = (0.66 + 0.6 * furrows) * (1.0 - 0.45 * slope(95.0, 170.0, p.y));
        Stuff::Timber(bark * shade).at(wood + 0.6 - 1.5 * furrows)
    });
    let crown = (v3(0.0, 200.0, 0.0), 100.0);
    let behind = foliage(SIZE, &leaves(&BEHIND, (v3(0.0, 230.0, 90.0), 100.0), 4.8));
    foliage(SIZE, &leaves(&BEFORE, crown, 4.8)).over(&trunk.over(&behind))
}

pub(super) fn bush() -> Picture {
    const CLUMPS: [Clump; 7] = [
        (v3(0.0, 14.0, -14.0), 24.0),
        (v3(-7.0, 33.0, -4.0), 17.0),
        (v3(13.0, 28.0, 0.0), 16.0),
        (v3(-21.0, 18.0, 4.0), 15.0),
        (v3(24.0, 10.0, 6.0), 13.0),
        (v3(-19.0, 6.0, 12.0), 13.0),
        (v3(4.0, 10.0, 16.0), 16.0),
    ];
    let leaves = leaves(&CLUMPS, (v3(0.0, 14.0, 0.0), 36.0), 3.8);
    let berries: Vec<V2> =
        leaves.iter().take(leaves.len() / 2).step_by(37).map(|l| l.centre.front()).collect();
    foliage([84, 54], &leaves).overlaid(|p| {
        let berry = berries.iter().map(|&berry| p - berry).find(|offset| offset.length() < 1.5);
        berry.map_or(Pixel::CLEAR, |q| {
            Pixel::opaque(gradient(&[0x8c2428, 0xd04838, 0xf8a078], 0.45 + 0.3 * (q.y - q.x)))
        })
    })
}
