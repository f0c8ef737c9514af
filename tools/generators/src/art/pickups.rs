//! Sprites of what the player picks up. Each has a colour and an outline of its own.

use super::arms;
use super::materials::{GOLD, emblem};
use super::math::{Colour, V3, rectangle, rgb, slope, v2, v3};
use super::model::{Frame, Model};
use super::noise::{chance, hash, solid_noise, spread};
use super::picture::Picture;
use super::solid::{Stuff, View, cuboid, drum, limb, link, oval};

/// The floor, seen from a little above and turned to show a second face.
fn floor() -> Frame {
    Frame::WORLD.pitch(0.055).yaw(-0.06)
}

/// A floating key. Its bow has `lobes` rings, so that keys differ by more than their colour.
pub(super) fn key(metal: Colour, gem: Colour, lobes: f32) -> Picture {
    let mut model = Model::new();
    model.add(Frame::WORLD.at(v3(0.0, 28.0, 0.0)).roll(-0.05).yaw(-0.04), move |p| {
        let petal = (p.front() - v2(0.0, 10.0)).swapped().wedge(lobes);
        let (out, radius) = if lobes > 1.0 { (4.8, 3.7) } else { (0.0, 7.0) };
        let bow = link(v3(petal.x - out, petal.y, p.z), radius, 0.0, 1.6);
        let claws =
            limb(v3(petal.x, petal.y, p.z), (v3(-3.0, 0.0, 0.0), 1.1), (v3(out + radius, 0.0, 0.0), 1.0));
        let shank = drum(p, 1.8, -19.0, 4.0).min(drum(p, 3.0, -1.5, 1.0));
        let wards = cuboid(v3(p.x - 4.5, (p.y + 13.5).abs() - 2.8, p.z), v3(4.0, 1.6, 1.2), 0.5);
        let web = cuboid(p - v3(2.5, -13.5, 0.0), v3(2.5, 4.0, 1.1), 0.5);
        let stone = p - v3(0.0, 10.0, 0.0);
        let shine = slope(2.5, 0.0, (stone.front() - v2(-1.0, 1.0)).length());
        Stuff::Steel(metal * 1.1)
            .at(bow.min(claws).min(shank).min(wards).min(web))
            .and(Stuff::Glow(gem.mix(rgb(0xffffff), shine)).at(stone.length() - 3.2))
    });
    model.sprite()
}

/// A healer's white case, marked with a green cross.
pub(super) fn medkit() -> Picture {
    let mut model = Model::new();
    model.add(floor().at(v3(0.0, 11.0, 0.0)), |p| {
        let case = cuboid(p, v3(16.0, 11.0, 7.5), 2.5);
        let cross = rectangle(p.front(), v2(7.5, 2.6)).min(rectangle(p.front(), v2(2.6, 7.5)));
        let straps = (case - 0.6).max((p.x.abs() - 11.5).abs() - 1.5);
        let handle = link(v3(p.y - 11.5, p.x, p.z), 3.6, 2.5, 1.2);
        let buckles = cuboid(v3(p.x.abs() - 11.5, p.y - 3.0, p.z - 8.0), v3(2.1, 2.0, 0.9), 0.5);
        Stuff::Leather(rgb(0xf8f4e8))
            .at(case)
            .and(Stuff::Glow(rgb(0x20b850)).at((case - 0.3).max(cross)))
            .and(Stuff::Leather(rgb(0x8c5c38)).at(straps.min(handle)))
            .and(Stuff::Brass.at(buckles))
    });
    model.sprite()
}

/// An open box of cartridges.
pub(super) fn ammo() -> Picture {
    let mut model = Model::new();
    model.add(floor(), |p| {
        let case = cuboid(p - v3(0.0, 5.0, 0.0), v3(14.0, 5.0, 7.5), 0.8);
        let corners = (case - 0.4).max(11.0 - p.x.abs());
        let badge = emblem(v2(p.x, 5.0 - p.y), 4.0).max(case - 0.4);
        Stuff::Board(rgb(0x6c9cc8)).at(case).and(Stuff::Brass.at(corners.min(badge)))
    });
    for (x, z) in [(-9.0, 3.0), (-3.0, 3.0), (3.0, 3.0), (9.0, 3.0), (-6.0, -3.0), (0.0, -3.0), (6.0, -3.0)] {
        model.add(floor().at(v3(x, 23.0 - 0.7 * z, z)).pitch(0.25).scaled(2.1), arms::cartridge);
    }
    model.sprite()
}

/// A gold coin on its edge, turned by `turns`. Its two faces are alike.
pub(super) fn coin(radius: f32, turns: f32) -> Picture {
    let side = 2 * radius as usize;
    let (face, half_thickness) = (0.87 * radius, 0.1 * radius);
    View::level([side, side]).render(|p| {
        let q = (p - v3(0.0, radius, 0.0)).spun(turns);
        let flat = v3(q.x, q.z, q.y);
        let stamp = slope(0.4, -0.4, emblem(v2(q.x, -q.y), 0.7 * radius));
        let bead = |y: f32| (v3(face, y, 0.0), radius - face);
        let rim = limb(v3(flat.lathe().x, flat.y, 0.0), bead(-half_thickness), bead(half_thickness));
        Stuff::Glaze(GOLD * (1.1 - 0.4 * stamp))
            .at(drum(flat, face, -half_thickness, half_thickness).min(rim))
    })
}

/// A goblet and jewels on a heap of coins.
pub(super) fn treasure() -> Picture {
    let gold = Stuff::Steel(GOLD * 1.1);
    let mut model = Model::new();
    model.add(floor(), move |p| {
        let heap = oval(p, v3(16.0, 7.0, 10.0)) + 0.8 * solid_noise(p * 0.5, 71);
        let bowl = oval(p - v3(0.0, 29.0, 0.0), v3(8.5, 12.0, 8.5)).abs() - 0.7;
        let stem = limb(p, (v3(0.0, 4.0, 0.0), 3.5), (v3(0.0, 16.0, 0.0), 1.2));
        let knop = oval(p - v3(0.0, 13.5, 0.0), v3(3.2, 1.6, 3.2));
        let rubies = (p.spun(0.02).spoked(6.0) - v3(8.0, 25.0, 0.0)).length() - 2.0;
        gold.at((0.8 * heap).max(-p.y).min(bowl.max(p.y - 30.0)).min(stem).min(knop))
            .and(Stuff::Glaze(rgb(0xf02848)).at(rubies))
    });
    for id in (0..16).map(|n| hash(n, 72)) {
        let (x, z) = (16.0 * spread(id, 0), 2.0 + 8.0 * chance(id, 1));
        let place = v3(x, (7.5 - 0.02 * x * x - 0.05 * z * z).max(1.0), z);
        let coin = floor().at(place).pitch(0.12 * chance(id, 2)).roll(0.004 * x);
        model.add(coin, move |p| gold.at(drum(p, 3.0, -0.7, 0.7)));
    }
    for (x, colour) in [(-9.0, 0x30e088), (10.0, 0x4898ff)] {
        let cut =
            move |p: V3| Stuff::Glaze(rgb(colour) * 1.2).at((p.abs().dot(v3(1.0, 0.8, 1.0)) - 4.2) * 0.6);
        model.add(floor().at(v3(x, 8.5, 5.0)).roll(0.006 * x), cut);
    }
    model.sprite()
}

/// Weapons are thin and dark, and would be lost against a wall without a glow.
const AURA: Colour = rgb(0xffe0a0);

/// A weapon floats side on, with its middle `height` up and its point raised to the right.
fn displayed(height: f32, middle: V3, scale: f32) -> Frame {
    Frame::WORLD.at(v3(0.0, height, 0.0)).pitch(0.03).yaw(0.24).pitch(-0.04).scaled(scale).at(middle * -1.0)
}

pub(super) fn pistol() -> Picture {
    let mut model = Model::new();
    arms::pistol(&mut model, displayed(22.0, v3(0.0, 3.0, 10.0), 1.55), 1.0);
    model.sprite().haloed(AURA, 3)
}

pub(super) fn shotgun() -> Picture {
    let mut model = Model::new();
    arms::shotgun(&mut model, displayed(22.0, v3(0.0, 1.0, 12.0), 1.1).roll(-0.04), 0.0, 1.0, true);
    model.sprite().haloed(AURA, 3)
}

pub(super) fn knife() -> Picture {
    let mut model = Model::new();
    arms::knife(&mut model, displayed(24.0, v3(0.0, 0.0, 0.0), 1.5).pitch(0.17).at(v3(0.0, -10.0, 0.0)));
    model.sprite().haloed(AURA, 3)
}
