//! Sprites that burn or glow.

use super::materials::{WALNUT, ember};
use super::math::{V2, V3, ease, floor, gradient, halo, rectangle, repeat, rgb, sin, slope, v2, v3};
use super::noise::{TILE, chance, fractal, hash, noise, solid_noise, spread};
use super::picture::{Picture, Pixel};
use super::solid::{Stuff, View, drum, egg, hoop, limb, link};

const IRON: Stuff = Stuff::Iron(rgb(0x666870));

/// A fire standing on the origin, `size.x` texels to either side and `size.y` tall.
pub(super) fn flame(p: V2, size: V2, phase: f32, seed: u32) -> Pixel {
    let q = v2(p.x / size.x, p.y / size.y);
    let up = q.y.max(0.0);
    // The turbulence rises by one tile a cycle, so the last frame leads back into the first.
    let drift = v2(p.x * 2.0, (q.y * 0.8 - phase) * TILE);
    let x = q.x + up * (0.55 * noise(drift, [2, 2], seed) + 0.12 * sin(q.y - phase));
    let tongues = fractal(v2(x * size.x * 2.0, drift.y), [8, 2], 2, !seed);
    let body = 1.0 - x * x * (1.0 + 1.2 * up) - 1.12 * up - 9.0 * (q.y - up).abs();
    let heat = body + tongues * (0.3 + 0.9 * up) * slope(1.0, 0.75, up);
    let bands = 0.5 * heat + 0.5 * floor(heat * 5.0 + 0.5) / 5.0;
    let fire = Pixel::fire(ember(0.36 + 0.68 * bands), ease(0.0, 0.12, heat));
    (0..size.x as u32 / 3).map(|n| hash(n, seed)).fold(fire, |fire, id| {
        let age = (phase + chance(id, 0)).fract();
        let across = 0.7 * spread(id, 1) + 0.15 * sin(age + chance(id, 2));
        let place = (v2(across, 0.45 + 0.55 * age) * size).map(floor) + v2(0.5, 0.5);
        fire.over(Pixel::fire(ember(0.85 - 0.35 * age), slope(1.3, 0.6, (p - place).length())))
    })
}

/// A fire on `hearth`: in front of the stand, and behind the parts of it in `guard`.
fn burning(stand: &Picture, guard: Picture, hearth: f32, size: V2, phase: f32, seed: u32) -> Picture {
    guard.over(&stand.overlaid(|p| flame(p - v2(0.0, hearth), size, phase, seed)))
}

pub(super) fn brazier(phase: f32) -> Picture {
    let stand = |p: V3| {
        let q = p.spun(0.25).spoked(3.0);
        let bowl = egg(p - v3(0.0, 47.0, 0.0), v3(20.0, 14.0, 20.0)).max(p.y - 46.0);
        let bow = 6.5 + 0.019 * (p.y - 24.0) * (p.y - 24.0);
        let leg = (v2((q.x - bow) * 0.8, q.z).length() - 1.8).max((p.y - 22.0).abs() - 20.0);
        let scroll = v2((q.front() - v2(18.0, 3.6)).length() - 2.2, q.z).length() - 1.6;
        let prongs = limb(p.spoked(10.0), (v3(19.5, 44.0, 0.0), 1.8), (v3(23.0, 55.0, 0.0), 0.7));
        let studs = (p.spun(0.05).spoked(10.0) - v3(18.2, 40.5, 0.0)).length() - 1.4;
        let coals = egg(p - v3(0.0, 46.0, 0.0), v3(17.5, 5.0, 17.5)) + solid_noise(p * 0.45, 5);
        IRON.at(bowl.min(leg).min(scroll).min(prongs))
            .and(Stuff::Brass.at(hoop(p, 20.0, 45.5, 1.7).min(hoop(p, 7.8, 23.0, 1.9)).min(studs)))
            .and(Stuff::Coals.at(coals))
    };
    let view = View::above([50, 104], 11.0);
    let guard = view.render(|p| stand(p).within((13.0 - p.z).max(19.0 - p.plan().length()).max(47.0 - p.y)));
    burning(&view.render(stand), guard, 50.5, v2(17.0, 52.0), phase, 211)
}

pub(super) fn torch(phase: f32) -> Picture {
    let stand = |p: V3| {
        let q = p.spun(0.25).spoked(3.0);
        let feet = limb(q, (v3(1.0, 13.0, 0.0), 1.6), (v3(8.0, 6.0, 0.0), 1.4));
        let toes = limb(q, (v3(8.0, 6.0, 0.0), 1.4), (v3(11.0, 1.5, 0.0), 1.7));
        let cup = limb(p, (v3(0.0, 56.0, 0.0), 2.4), (v3(0.0, 64.0, 0.0), 4.8)).max(p.y - 65.0);
        let cage = limb(p.spoked(6.0), (v3(4.0, 63.0, 0.0), 1.0), (v3(7.6, 75.0, 0.0), 0.8));
        let collars = hoop(p, 2.5, 14.0, 1.4).min(hoop(p, 2.2, 36.0, 1.2)).min(hoop(p, 2.6, 55.0, 1.4));
        IRON.at(feet.min(toes).min(cup).min(cage).min(hoop(p, 6.0, 69.5, 0.9)))
            .and(Stuff::Timber(WALNUT * 1.1).at(drum(p, 2.3, 9.0, 60.0)))
            .and(Stuff::Brass.at(collars))
            .and(Stuff::Coals.at(egg(p - v3(0.0, 69.0, 0.0), v3(4.6, 6.0, 4.6))))
    };
    let view = View::above([26, 106], 6.0);
    let guard = view.render(|p| stand(p).within((1.0 - p.z).max(5.0 - p.plan().length()).max(66.0 - p.y)));
    burning(&view.render(stand), guard, 71.5, v2(8.5, 34.0), phase, 212)
}

pub(super) fn lantern() -> Picture {
    View::level([26, 64]).render(|p| {
        let q = p.spun(0.25).spoked(6.0);
        let half = 7.2 + 0.11 * (p.y - 7.0);
        let panes = rectangle(v2(q.x, p.y - 17.0), v2(half, 10.0));
        let corners = v2(q.x - half, q.z.abs() - half * 0.577).length() - 1.0;
        let tier = |y: f32, reach: f32| rectangle(v2(q.x, p.y - y), v2(reach, 0.8)) - 0.3;
        let roof = ((q.x + 1.15 * (p.y - 38.0)) * 0.65).max(28.0 - p.y);
        let base = ((q.x - 1.7 * (p.y - 2.0)) * 0.5).max(p.y - 6.0);
        let above = |middle: f32| v3(p.x, repeat(p.y - middle, 12.0), p.z);
        let links = link(above(41.0), 2.1, 1.5, 1.0).min(link(above(47.0).spun(0.25), 2.1, 1.5, 1.0));
        let wick = halo(((p.front() - v2(0.0, 15.0)) * v2(1.0, 0.55)).length(), 7.0);
        let finials = (v3(p.x, (p.y - 19.2).abs() - 17.3, p.z)).length() - 1.9;
        IRON.at(corners.max((p.y - 17.0).abs() - 10.5).min(roof).min(base).min(links.max(37.0 - p.y)))
            .and(Stuff::Brass.at(tier(27.5, 10.6).min(tier(6.5, 8.3)).min(finials)))
            .and(Stuff::Glow(ember(0.55 + 0.5 * wick + 0.04 * solid_noise(p * 0.6, 6))).at(panes))
    })
}

pub(super) fn crystal() -> Picture {
    // Each shard's foot, its lean from upright in turns, its length and its radius.
    const SHARDS: [(V3, f32, f32, f32); 8] = [
        (v3(0.0, 2.0, -2.0), 0.012, 60.0, 7.0),
        (v3(-6.0, 2.0, 0.0), -0.062, 42.0, 5.5),
        (v3(7.0, 2.0, 1.0), 0.072, 38.0, 5.2),
        (v3(-9.0, 2.0, 6.0), -0.135, 23.0, 3.8),
        (v3(11.0, 2.0, 6.0), 0.15, 20.0, 3.4),
        (v3(1.0, 1.0, 10.0), -0.022, 24.0, 4.2),
        (v3(6.0, 1.0, 13.0), 0.08, 14.0, 2.6),
        (v3(5.0, 2.0, -9.0), 0.045, 47.0, 4.0),
    ];
    View::above([60, 66], 15.0).render(|p| {
        let rough = solid_noise(p * 0.22, 14) + 0.4 * solid_noise(p * 0.55, 15);
        let rock = (egg(p, v3(27.0, 9.0, 16.0)) + 1.3 * rough).max(-p.y);
        SHARDS.iter().zip(0..).fold(Stuff::Stone(rgb(0x7c88a4)).at(rock), |cluster, (shard, id)| {
            let &(foot, lean, length, radius) = shard;
            let upright = (p - foot).front().turned(lean);
            let q = v3(upright.x, upright.y, p.z - foot.z).spun(0.1 * chance(id, 3));
            let facet = q.spoked(6.0);
            let (side, tip) = (facet.x - radius, (facet.x + 0.62 * (q.y - length)) * 0.85);
            let distance = side.max(tip).max(-q.y).max(-p.y);
            if distance > cluster.distance {
                return cluster;
            }
            let facing = -V2::heading(floor(q.plan().angle() * 6.0 + 0.5) / 6.0).x;
            let arris = (facet.x * 0.577 - facet.z.abs()).min((side - tip).abs());
            let inner = 0.1 * solid_noise(v3(q.x, q.y + q.x, q.z) * 0.25, id) + 0.36 * q.y / length;
            let light = 0.16
                + 0.24 * facing
                + inner
                + 0.28 * slope(0.9, 0.0, arris)
                + 0.14 * slope(0.0, 0.1, tip - side);
            Stuff::Glow(gradient(&[0x28389c, 0x3478dc, 0x6cc4f8, 0xf0ffff], light)).at(distance)
        })
    })
}

pub(super) fn wisp(phase: f32) -> Picture {
    Picture::sprite([36, 40], |p| {
        let q = p - v2(0.0, 18.0);
        let up = slope(0.0, 19.0, q.y);
        let tail = v2(q.x - 3.5 * up * sin(up - phase), q.y - 19.0 * up).length();
        let body = (q.length() - 7.0 - 0.4 * sin(phase)).min(tail - 6.5 * (1.0 - up) * (1.0 - 0.5 * up));
        // Not a range folded as it goes: at opt-level 2, rustc 1.95 then loses a mote.
        let motes = [0.0, 1.0, 2.0].map(|n| {
            let orbit = V2::heading((phase + n) / 3.0) * v2(14.0, 6.0);
            let off = (q - orbit.turned(0.06).map(floor) - v2(0.5, 0.5)).abs();
            slope(3.0, 0.5, off.x + off.y + 2.0 * off.x.min(off.y))
        });
        let motes = motes.into_iter().fold(0.0, f32::max);
        let core = 0.25 + 0.75 * ease(1.5, -5.0, body);
        let aura =
            0.75 * halo(body.max(0.0), 5.0) * ease(18.0, 11.0, (q * v2(1.0, 0.9) - v2(0.0, 1.0)).length());
        Pixel::fire(
            gradient(
                &[0x28b098, 0x58e8b8, 0xc0ffd8, 0xffffff],
                core.max(motes) - 0.2 * slope(0.0, 3.0, body),
            ),
            aura.max(slope(0.8, -0.2, body)).max(motes),
        )
    })
}
