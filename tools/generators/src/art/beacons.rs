//! Sprites that the demo's story turns on: the Ember, the beacon that it belongs in, and the marks on the way.

use super::lights::flame;
use super::materials::{CRIMSON, GRANITE, LIMESTONE, SOOT, ember, emblem};
use super::math::{ease, halo, repeat, rgb, sin, slope, v2, v3};
use super::noise::{blend, solid_noise};
use super::picture::{Picture, Pixel};
use super::solid::{Stuff, View, cuboid, drum, egg, hoop, limb, link};

const IRON: Stuff = Stuff::Iron(rgb(0x686a74));

/// The Ember: a living coal, as large as a head.
pub(super) fn heart(phase: f32) -> Picture {
    let coal = View::level([64, 76]).render(|p| {
        let q = p - v3(0.0, 26.0, 0.0);
        let veins = halo(solid_noise(q * 0.17, 381), 0.25);
        let heat = 0.3 + 0.012 * q.z + (0.55 + 0.08 * sin(phase)) * veins;
        Stuff::Glow(ember(heat)).at(q.length() - 13.0 + 1.2 * veins)
    });
    coal.over(&Picture::sprite([64, 76], |p| {
        let off = (p - v2(0.0, 28.0)).length();
        let aura = Pixel::fire(ember(0.65), 0.8 * halo(off, 22.0) * ease(28.0, 16.0, off));
        flame(p - v2(0.0, 22.0), v2(18.0, 52.0), phase, 382).over(aura)
    }))
}

/// A great bowl on a pedestal: cold, or with its fire at some phase.
pub(super) fn beacon(fire: Option<f32>) -> Picture {
    let bowl = View::level([128, 232]).render(|p| {
        let pedestal = blend(drum(p, 20.0, 0.0, 44.0), drum(p, 36.0, 0.0, 11.0), 12.0);
        let badge = emblem(v2(p.x, 28.0 - p.y), 11.0).max(pedestal - 1.2);
        let ribs = 0.8 * sin(p.plan().angle() * 20.0);
        let basin = (egg(p - v3(0.0, 74.0, 0.0), v3(52.0, 34.0, 52.0)) + 0.6 * ribs).max(p.y - 72.0);
        let horns = limb(p.spun(0.04).spoked(12.0), (v3(51.0, 68.0, 0.0), 3.6), (v3(60.0, 94.0, 0.0), 0.9));
        let coals = egg(p - v3(0.0, 72.0, 0.0), v3(46.0, 11.0, 46.0)) + 2.0 * solid_noise(p * 0.2, 383);
        Stuff::Stone(LIMESTONE * 1.1)
            .at(pedestal)
            .and(IRON.at(basin.min(horns)))
            .and(Stuff::Brass.at(hoop(p, 52.0, 71.0, 3.2).min(hoop(p, 21.0, 43.0, 3.5)).min(badge)))
            .and(if fire.is_some() { Stuff::Coals } else { Stuff::Cloth(SOOT * 2.0) }.at(coals))
    });
    match fire {
        Some(phase) => {
            bowl.over(&Picture::sprite([128, 232], |p| flame(p - v2(0.0, 76.0), v2(48.0, 154.0), phase, 384)))
        }
        None => bowl,
    }
}

/// A standing stone with the keep's emblem, which is dark or alight.
pub(super) fn waystone(alight: bool) -> Picture {
    View::above([48, 84], 14.0).render(|p| {
        let rough = solid_noise(p * 0.14, 385) + 0.4 * solid_noise(p * 0.4, 386);
        let slab = cuboid(p - v3(0.0, 36.0, 0.0), v3(17.0 - 0.07 * p.y, 40.0, 8.0), 6.0) + 0.9 * rough;
        let mark = emblem(v2(p.x, 50.0 - p.y), 14.0).min((p.y - 25.0).abs() - 1.0);
        let stuff = match (mark < 0.0, alight) {
            (true, true) => Stuff::Glow(ember(0.6 - 0.12 * mark)),
            (true, false) => Stuff::Cloth(SOOT * 1.6),
            (false, _) => Stuff::Stone(GRANITE * 1.1),
        };
        let foot = egg(p, v3(22.0, 8.0, 14.0)) + rough;
        stuff.at(slab + 0.8 * slope(0.6, -0.6, mark)).and(Stuff::Stone(GRANITE).at(foot)).within(-p.y)
    })
}

/// A corner post of a ferry, with a lamp on it.
pub(super) fn post() -> Picture {
    View::level([14, 52]).render(|p| {
        IRON.at(blend(drum(p, 2.0, 0.0, 40.0), drum(p, 5.5, 0.0, 9.0), 4.0))
            .and(Stuff::Brass.at(hoop(p, 2.8, 39.0, 1.6).min(hoop(p, 2.2, 24.0, 1.2))))
            .and(Stuff::Glow(ember(0.62 + 0.07 * p.z)).at((p - v3(0.0, 45.0, 0.0)).length() - 5.0))
    })
}

/// A wheel on a pipe, with a lamp that turns from red to green once it is `open`.
pub(super) fn valve(open: bool) -> Picture {
    View::above([52, 84], 12.0).render(|p| {
        let q = p - v3(0.0, 44.0, 11.0);
        let turned = q.front().turned(if open { 0.1 } else { 0.0 }).wedge(5.0);
        let rim = v2(q.front().length() - 20.0, q.z).length() - 2.6;
        let spokes = limb(v3(turned.x, turned.y, q.z), (v3(0.0, 0.0, 2.0), 2.2), (v3(20.0, 0.0, 0.0), 1.5));
        let flanges = drum(p, 12.0, 0.0, 5.0).min(drum(p, 9.5, 64.0, 68.0));
        let lamp = rgb(if open { 0x70f890 } else { 0xff5038 }) * (0.75 + 0.05 * p.z);
        Stuff::Steel(rgb(0xc08058))
            .at(drum(p, 7.0, 0.0, 66.0))
            .and(IRON.at(flanges))
            .and(Stuff::Glaze(CRIMSON * 1.3).at(rim.min(spokes)))
            .and(Stuff::Brass.at(q.length() - 5.5))
            .and(Stuff::Glow(lamp).at((p - v3(0.0, 72.0, 0.0)).length() - 6.0))
    })
}

/// A pot of molten metal on a chain. It hangs from the top of its picture, two cells up.
pub(super) fn crucible() -> Picture {
    View::level([96, 256]).render(|p| {
        let pot = egg(p - v3(0.0, 50.0, 0.0), v3(36.0, 48.0, 36.0)).max(p.y - 62.0);
        let bail = (v2((p.front() - v2(0.0, 56.0)).length() - 41.0, p.z).length() - 2.6).max(52.0 - p.y);
        let along = |shift: f32| v3(p.x, repeat(p.y - shift, 28.0), p.z);
        let links = link(along(0.0), 4.5, 4.0, 1.8).min(link(along(14.0).spun(0.25), 4.5, 4.0, 1.8));
        let runs = 60.0 - 34.0 * ease(0.3, 1.0, solid_noise(v3(p.x * 0.22, 0.0, 0.0), 387).abs());
        let melt = egg(p - v3(0.0, 62.0, 0.0), v3(33.0, 7.0, 33.0)).min((pot - 0.8).max(runs - p.y));
        IRON.at(pot.min(bail).min(links.max(96.0 - p.y)))
            .and(
                Stuff::Brass
                    .at(hoop(p, 35.0, 42.0, 1.8).min((v3(p.x.abs() - 39.0, p.y - 53.0, p.z)).length() - 5.5)),
            )
            .and(Stuff::Glow(ember(0.2 + 0.01 * p.y)).at(melt))
    })
}
