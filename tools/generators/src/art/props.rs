//! Sprites of the keep's furnishings, and of the things that a player kicks, rides or swings from.

use super::materials::{OAK, STEEL, WALNUT, WROUGHT, varied};
use super::math::{V3, ease, floor, gradient, rectangle, repeat, rgb, sin, slope, v2, v3};
use super::noise::{blend, solid_noise};
use super::picture::Picture;
use super::solid::{Stuff, View, cuboid, drum, egg, hoop, limb, link};

const IRON: Stuff = Stuff::Iron(rgb(0x6c707a));

pub(super) fn urn() -> Picture {
    View::above([44, 62], 10.0).render(|p| {
        let shoulders = egg(p - v3(0.0, 31.0, 0.0), v3(18.5, 16.0, 18.5));
        let belly = blend(shoulders, egg(p - v3(0.0, 20.0, 0.0), v3(12.5, 17.0, 12.5)), 4.0);
        let body = blend(blend(belly, drum(p, 7.5, 40.0, 56.0), 5.0), drum(p, 10.0, 0.0, 3.0), 4.0);
        let pot = blend(body, hoop(p, 9.5, 56.0, 2.1), 2.0).max(-drum(p, 6.5, 40.0, 70.0));
        let handle = v2(v2(p.x.abs() - 13.5, p.y - 46.0).length() - 6.0, p.z).length() - 1.6;

        let band = (p.y - 32.0).abs();
        let zigzag = (p.y - 29.2 - 11.2 * repeat(p.plan().angle() * 12.0, 1.0).abs()).abs();
        let clay = rgb(0xac7452) * (0.8 + 0.2 * ease(0.0, 22.0, p.y) + 0.025 * sin(p.y / 3.0));
        let slip = if (band < 5.0 && zigzag < 1.1) || (band - 6.6).abs() < 0.6 {
            rgb(0xd4bc90)
        } else if band < 5.0 || (p.y - 50.0).abs() < 1.0 || (p.y - 12.0).abs() < 0.8 {
            rgb(0x543c38)
        } else {
            clay
        };
        Stuff::Glaze(slip).at(pot).and(Stuff::Glaze(clay).at(handle))
    })
}

pub(super) fn barrel() -> Picture {
    const STAVES: f32 = 18.0;
    View::above([52, 68], 20.0).render(|p| {
        let up = (p.y - 30.0).abs();
        let wall = p.plan().length() - 24.5 + 0.0058 * up * up;
        let round = p.plan().angle() * STAVES + 0.3;
        let seam = slope(0.11, 0.0, repeat(round, 1.0).abs());
        let staves = rectangle(v2(wall + 1.3 + 0.5 * seam, up), v2(1.3, 30.0));
        let wood = varied(OAK, floor(round + STAVES) as u32, 0.12) * (1.0 - 0.5 * seam);
        let band = (up - 17.0).abs() - 7.0;
        let rivet = v3(wall - 0.7, band, repeat(round - 0.5, 2.0) * 8.0).length() - 1.2;
        let lid = OAK * (1.0 - 0.5 * slope(1.5, 0.0, repeat(p.x + 0.5 * p.z, 9.0).abs()));
        Stuff::Timber(wood)
            .at(staves)
            .and(Stuff::Timber(lid).at(drum(p, 18.0, 3.0, 58.0)))
            .and(IRON.at(rectangle(v2(wall, band), v2(0.5, 2.0)) - 0.4))
            .and(Stuff::Iron(STEEL * 1.2).at(rivet))
    })
}

pub(super) fn wooden_crate() -> Picture {
    View { size: [64, 64], pitch: 0.018, lift: 3.4 }.render(|p| {
        const HALF: V3 = v3(25.6, 28.4, 25.6);
        let p = p.spun(-0.04) - v3(0.0, HALF.y, 0.0);
        let inset = HALF - p.abs();
        // Across whichever side is nearest.
        let across = if inset.z < inset.x { p.x } else { p.z };
        // The middle of the three insets is the distance to an edge, and the largest that to a corner.
        let second = inset.x.min(inset.y).max(inset.x.max(inset.y).min(inset.z));
        let third = inset.x.max(inset.y).max(inset.z);

        let seam = slope(0.9, 0.0, repeat(across + 5.0, 10.0).abs());
        let wood = varied(rgb(0xa07c54), floor(across / 10.0 + 8.5) as u32, 0.1) * (1.0 - 0.55 * seam);
        let shell = cuboid(p, HALF, 0.8);
        let brace = ((across * 1.12 - p.y).abs() * 0.667 - 3.6).max(shell + 0.7);
        let frame = shell.max(second - 7.0);
        let batten = if inset.y < 7.0 { Stuff::Board } else { Stuff::Timber };
        let cap = (shell - 0.5).max(third - 11.0).max(second - 5.5);
        let nail = v3(shell, second - 3.0, third - 7.5).length() - 1.4;
        Stuff::Timber(wood)
            .at(shell + 2.8 + 0.4 * seam)
            .and(Stuff::Board(rgb(0xb08c60)).at(brace))
            .and(batten(rgb(0xb49468)).at(frame))
            .and(IRON.at(cap))
            .and(Stuff::Iron(STEEL * 1.2).at(nail))
    })
}

pub(super) fn anvil() -> Picture {
    View { size: [72, 58], pitch: 0.045, lift: 5.5 }.render(|p| {
        let ridges = solid_noise(p * v3(0.45, 0.06, 0.45), 11);
        let stump = drum(p, 17.5 + 0.9 * ridges + 2.0 * ease(8.0, 0.0, p.y), 0.0, 20.0);
        let rings = rgb(0xb89468) * (1.0 + 0.1 * sin(p.plan().length() / 4.0));
        let wood = if p.y > 19.4 { rings } else { WALNUT * (1.0 + 0.25 * ridges) };

        let q = p.spun(0.02) - v3(0.0, 20.0, 0.0);
        let arch = v2(q.x, q.y + 3.0).length() - 6.0;
        let foot = cuboid(q - v3(0.0, 2.0, 0.0), v3(14.5, 2.5, 9.0), 1.0);
        let waist = cuboid(q - v3(0.0, 11.0, 0.0), v3(6.0, 8.0, 4.0), 1.5);
        let heel = 0.3 * (q.x - 12.0) - (q.y - 19.5);
        let face = cuboid(q - v3(8.0, 23.0, 0.0), v3(22.0, 4.5, 7.0), 0.8).max(heel * 0.9);
        let horn = limb(q, (v3(-12.0, 21.5, 0.0), 5.0), (v3(-34.0, 25.0, 0.0), 0.8));
        let steel = blend(blend(foot, waist, 7.0), blend(face, horn, 1.5), 8.0).max(-arch);
        let polish = (WROUGHT * 1.15).mix(rgb(0xb4bac4), ease(25.8, 27.2, q.y));
        Stuff::Timber(wood)
            .at(stump)
            .and(IRON.at(drum(p, 18.8, 11.0, 15.0)))
            .and(Stuff::Iron(polish).at(steel))
    })
}

/// An iron-rimmed tortoise shell, turned by `turns`. It looks the same every sixth of a turn.
pub(super) fn shell(turns: f32) -> Picture {
    View { size: [48, 32], pitch: 0.04, lift: 1.5 }.render(|p| {
        let q = p.spun(turns).spoked(6.0);
        let dome = egg(p - v3(0.0, 9.0, 0.0), v3(20.5, 19.5, 20.5)).max(7.0 - p.y);
        // One plate crowns the dome and six lie round it, over a row of small ones.
        let side = q.x * 0.5 - q.z.abs() * 0.866;
        let (crown, skirt) = (q.x - 9.5, p.y - 14.0 + 0.25 * q.z.abs());
        let joint = match (crown < 0.0, skirt < 0.0) {
            (true, _) => -crown,
            (_, true) => q.z.abs().min(-skirt),
            _ => side.min(crown * 1.3).min(skirt),
        };
        let horn =
            gradient(&[0x30241e, 0x744830, 0xa46c38, 0xdcac58], 0.3 * ease(0.2, 1.2, joint) + 0.13 * joint);
        let hollow = ease(5.0, 3.0, q.z.abs()) * ease(2.0, 3.5, p.y);
        let belly = egg(p - v3(0.0, 6.0, 0.0), v3(19.0, 6.8, 19.0));
        let rim = hoop(p, 21.0, 7.5 + 1.6 * ease(8.0, 0.0, q.z.abs()), 1.9);
        let stud = (q - v3(15.2, 21.0, 0.0)).length() - 2.2;
        Stuff::Glaze(horn * (1.0 + 0.09 * sin(joint / 2.2)))
            .at(dome + 1.1 * ease(2.5, 0.0, joint))
            .and(Stuff::Iron(STEEL).at(rim.min(stud)))
            .and(Stuff::Glaze(rgb(0xe0c898) * (1.0 - 0.75 * hollow)).at(belly))
    })
}

pub(super) fn platform() -> Picture {
    View::level([128, 24]).render(|p| {
        let rough = solid_noise(p * 0.16, 12) + 0.4 * solid_noise(p * 0.45, 13);
        let joint = slope(1.0, 0.0, repeat(p.x - 16.0, 32.0).abs());
        let slab = cuboid(p - v3(0.0, 17.0, 0.0), v3(63.0, 7.0, 20.0), 1.5) + 0.25 * rough + joint;
        let keel = cuboid(p - v3(0.0, 7.0, 0.0), v3(32.0 + 2.6 * p.y, 6.5, 19.0), 2.0);
        let strap = v3((p.x.abs() - 45.0).abs() - 15.0, p.y - 16.7, p.z);
        let straps = cuboid(strap, v3(4.0, 7.5, 21.2), 0.8);
        let rail = cuboid(p - v3(0.0, 22.2, 0.0), v3(64.0, 1.9, 20.8), 0.7);
        let rivets = v3(strap.x, strap.y.abs() - 3.6, p.z - 21.0).length() - 1.6;
        let gem = p - v3(0.0, 12.0, 20.0);
        let bezel = (gem.x.abs() * 0.7 + gem.y.abs() - 11.0 + gem.z.abs()) * 0.6;
        let light = rgb(0x3c9cec).mix(rgb(0xe0fcff), ease(5.5, 0.0, (gem.front() - v2(-0.8, 1.0)).length()));
        Stuff::Stone(rgb(0xb0aaa0))
            .at(slab)
            .and(Stuff::Stone(rgb(0x948a82)).at(0.7 * (keel + rough)))
            .and(IRON.at(straps.min(rail)))
            .and(Stuff::Brass.at(rivets.min(bezel.max(gem.z - 2.5))))
            .and(Stuff::Glow(light).at(gem.length() - 5.0))
    })
}

pub(super) fn rope() -> Picture {
    View::level([32, 32]).render(|p| {
        let ring = v2((p.front() - v2(0.0, 12.0)).length() - 9.6, p.z).length() - 2.3;
        let turn = v3(p.x.abs() - 1.9, p.y - 21.0, p.z);
        let hitch = v2(v2(turn.y, turn.z).length() - 3.3, turn.x).length() - 1.9;
        let knot = hoop(p, 2.6, 26.0 + 0.25 * p.x, 1.8).min(hoop(p, 2.2, 29.0 + 0.25 * p.x, 1.7));
        let tail = limb(p, (v3(3.0, 26.5, 1.0), 1.7), (v3(9.0, 25.0, 1.0), 1.4));
        let lay = sin((p.x + p.y + p.z) / 3.2);
        let hemp = hitch.min(knot).min(tail).min(drum(p, 2.0, 22.0, 40.0)) + 0.15 * lay;
        Stuff::Iron(STEEL).at(ring).and(Stuff::Glaze(rgb(0xc0a070) * (1.0 + 0.12 * lay)).at(hemp))
    })
}

pub(super) fn chain() -> Picture {
    View::level([12, 12]).render(|p| Stuff::Iron(STEEL * 1.1).at(link(p - v3(0.0, 6.0, 0.0), 3.2, 1.2, 1.6)))
}

/// A length of twisted hemp, which is repeated along a rope.
pub(super) fn cord() -> Picture {
    View::level([8, 16]).render(|p| {
        let strand = p.spun(p.y / 16.0).spoked(3.0);
        Stuff::Cloth(rgb(0xd8b880)).at(0.7 * (v2(strand.x - 1.5, strand.z).length() - 1.7))
    })
}

/// One stone of a deck. It is seen from well above, as by someone who stands on it.
pub(super) fn paving() -> Picture {
    View { size: [56, 40], pitch: 0.075, lift: 13.0 }.render(|p| {
        let stone = drum(p, 25.0, 0.0, 14.0) + 0.5 * solid_noise(p * 0.2, 16);
        Stuff::Stone(rgb(0xb4aca0)).at(stone - 1.0).and(Stuff::Brass.at(hoop(p, 25.5, 5.0, 1.8)))
    })
}
