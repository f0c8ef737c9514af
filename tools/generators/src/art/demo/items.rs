//! What goes in the satchel. One picture is both the thing in a room and its icon.

use crate::art::effects::glow;
use crate::art::lights::flame;
use crate::art::materials::{GOLD, WALNUT, ember, emblem};
use crate::art::math::{V3, gradient, halo, rgb, sin, slope, v2, v3};
use crate::art::model::{Frame, Model};
use crate::art::noise::{blend, solid_noise};
use crate::art::picture::Picture;
use crate::art::solid::{Part, Stuff, cuboid, drum, hoop, limb, link, oval};

const CORK: Stuff = Stuff::Cloth(rgb(0xb88c58));
const IRON: Stuff = Stuff::Steel(rgb(0x6c707c));
/// The side of every item's picture.
const SIDE: usize = 36;

fn item(pose: Frame, solid: impl Fn(V3) -> Part + 'static) -> Model {
    let mut model = Model::new().weathered();
    model.add(pose, solid);
    model
}

fn framed(model: &Model) -> Picture {
    model.sprite().centred([SIDE; 2])
}

fn standing() -> Frame {
    Frame::WORLD.pitch(0.04)
}

/// Held up and turned a little, as a flat thing has to be.
fn shown() -> Frame {
    Frame::WORLD.at(v3(0.0, 14.0, 0.0)).yaw(-0.07).pitch(-0.03).roll(-0.03)
}

pub(super) fn draught() -> Picture {
    framed(&item(standing(), |p| {
        let flask = blend((p - v3(0.0, 11.0, 0.0)).length() - 11.0, drum(p, 3.4, 15.0, 28.0), 3.0);
        let shine = halo((p.front() - v2(-5.0, 15.0)).length(), 2.6);
        let wine = gradient(
            &[0x600c18, 0xd02428, 0xff8048],
            0.1 + 0.8 * halo((p.front() - v2(2.0, 7.0)).length(), 12.0),
        );
        let glass = if p.y < 17.0 {
            Stuff::Glow(wine.mix(rgb(0xffffff), shine))
        } else {
            Stuff::Steel(rgb(0xb8d0d8))
        };
        glass.at(flask).and(CORK.at(drum(p, 2.8, 27.0, 33.0))).and(Stuff::Brass.at(hoop(p, 3.8, 27.0, 1.3)))
    }))
}

pub(super) fn salve() -> Picture {
    framed(&item(standing(), |p| {
        let jar = cuboid(v3(p.lathe().x, p.y - 11.0, 0.0), v3(12.0, 11.0, 9.0), 5.0);
        let arm = (p.front() - v2(0.0, 10.0)).swapped().wedge(6.0);
        let flake = arm.to_segment(v2(0.0, 0.0), v2(6.5, 0.0)) < 0.9 && p.z > 0.0;
        let cover = drum(p, 10.5 + 0.5 * sin(p.plan().angle() * 12.0), 20.0, 28.0);
        (if flake { Stuff::Glow(rgb(0xe0f8ff)) } else { Stuff::Glaze(rgb(0x4890d8)) })
            .at(jar)
            .and(Stuff::Cloth(rgb(0xf0e8d4)).at(cover))
            .and(CORK.at(hoop(p, 10.6, 23.5, 1.1)))
    }))
}

pub(super) fn firepot() -> Picture {
    let mut model = item(standing(), |p| {
        let ball = (p - v3(0.0, 11.0, 0.0)).length() - 11.0;
        let bands = (ball - 0.7).max((p.y - 11.0).abs().min((p.x.abs() - 5.0).abs()) - 1.1);
        Stuff::Glaze(rgb(0xb86c40))
            .at(ball)
            .and(Stuff::Iron(rgb(0x585860)).at(bands.min(drum(p, 4.2, 20.0, 24.5))))
            .and(CORK.at(limb(p, (v3(0.0, 23.0, 0.0), 1.4), (v3(3.0, 28.0, 0.0), 1.0))))
    });
    model.flare(standing().at(v3(3.5, 29.5, 3.0)), 5.0, |p| {
        flame((p + v2(0.0, 0.6)) * 5.0, v2(2.8, 8.0), 0.3, 521)
    });
    framed(&model)
}

pub(super) fn tinderbox() -> Picture {
    framed(&item(Frame::WORLD.pitch(0.08).yaw(-0.08), |p| {
        let case = cuboid(p - v3(0.0, 7.0, 0.0), v3(13.0, 7.0, 8.0), 2.0).max(-cuboid(
            p - v3(0.0, 14.0, 0.0),
            v3(11.0, 2.5, 6.0),
            1.0,
        ));
        let lid = cuboid(p - v3(0.0, 21.0, -8.5), v3(13.0, 7.5, 1.2), 1.0);
        let badge = emblem(v2(p.x, 21.5 - p.y), 5.5).max(lid - 0.5);
        let striker = link(v3(p.y - 7.0, p.x, p.z - 8.5), 2.6, 4.0, 1.0);
        Stuff::Brass
            .at(case.min(lid))
            .and(Stuff::Glaze(rgb(0xa02820)).at(badge))
            .and(IRON.at(striker))
            .and(Stuff::Coals.at(oval(p - v3(0.0, 12.0, 0.0), v3(9.0, 2.5, 5.0))))
    }))
}

pub(super) fn letter() -> Picture {
    framed(&item(shown(), |p| {
        let flap = (p.y + 2.0 - 0.75 * p.x.abs()).abs();
        let paper = Stuff::Cloth(rgb(0xf8ecc8) * (1.1 - 0.35 * slope(1.0, 0.3, flap)));
        let wax = oval(p - v3(0.0, -1.0, 1.0), v3(4.4, 4.4, 1.8)) + 0.3 * sin(p.front().angle() * 7.0);
        paper.at(cuboid(p, v3(15.5, 10.5, 1.0), 0.6)).and(Stuff::Glaze(rgb(0xc02828)).at(wax))
    }))
}

pub(super) fn ledger() -> Picture {
    framed(&item(shown().at(v3(0.0, 2.0, 0.0)), |p| {
        let boards = cuboid(p, v3(11.5, 14.5, 4.0), 1.2).max((p.x + 9.5).min(2.6 - p.z.abs()));
        let corners = (boards - 0.4).max(21.0 - p.x.abs() - p.y.abs());
        let clasp = cuboid(p - v3(9.5, 0.0, 0.0), v3(2.6, 2.0, 4.5), 0.6);
        Stuff::Leather(rgb(0x487058))
            .at(boards)
            .and(Stuff::Cloth(rgb(0xf0e4c0)).at(cuboid(p, v3(10.5, 13.5, 2.8), 0.4)))
            .and(Stuff::Brass.at(corners.min(clasp).min(emblem(v2(p.x + 1.0, -p.y), 7.5).max(boards - 0.5))))
    }))
}

pub(super) fn seal() -> Picture {
    framed(&item(shown(), |p| {
        let radius = p.front().length();
        let disc = (radius - 12.0).max(p.z.abs() - 1.5);
        let rim = v2(radius - 12.0, p.z).length() - 2.0 + 0.3 * sin(p.front().angle() * 16.0);
        let raised =
            emblem(v2(p.x, -p.y), 8.5).max(p.z.abs() - 2.5).min(link(p - v3(0.0, 15.5, 0.0), 2.4, 0.0, 1.0));
        Stuff::Glaze(rgb(0x882430)).at(disc).and(Stuff::Steel(GOLD).at(rim.min(raised)))
    }))
}

fn crank_shape(p: V3) -> Part {
    let shaft = cuboid(p - v3(-9.0, -9.0, 0.0), v3(7.0, 2.6, 2.6), 0.6);
    let arm = limb(p, (v3(-2.0, -9.0, 0.0), 3.2), (v3(0.0, 9.0, 0.0), 2.4));
    let grip = limb(p, (v3(5.0, 9.0, 0.0), 2.8), (v3(12.0, 9.0, 0.0), 3.5));
    IRON.at(shaft.min(arm)).and(Stuff::Board(WALNUT * 1.4).at(grip))
}

pub(super) fn crank() -> Picture {
    framed(&item(shown(), crank_shape))
}

/// The Ember, as it is carried.
pub(super) fn coal() -> Picture {
    let middle = Frame::WORLD.at(v3(0.0, 17.0, 0.0));
    let mut model = item(middle, |p| {
        let veins = halo(solid_noise(p * 0.2, 381), 0.25);
        Stuff::Glow(ember(0.12 + 0.012 * p.z + 0.7 * veins)).at(p.length() - 12.0 + 1.2 * veins)
    });
    model.flare(middle, 17.0, glow);
    framed(&model)
}

/// A drum of chain in a trestle, with or without its crank.
pub(super) fn winch(cranked: bool) -> Picture {
    let stand = standing().yaw(-0.05);
    let mut model = item(stand, move |p| {
        let half = v3(p.x.abs(), p.y, p.z.abs());
        let axle = v3(p.y - 42.0, p.x, p.z);
        let legs = limb(half, (v3(19.0, 2.0, 13.0), 3.2), (v3(19.0, 44.0, 0.0), 3.2));
        let feet = cuboid(half - v3(19.0, 2.5, 0.0), v3(4.0, 2.5, 18.0), 1.0);
        let coils = drum(axle, if cranked { 11.5 } else { 8.0 } + 0.7 * sin(p.x / 4.0), -13.0, 13.0);
        let teeth = 14.0 + 1.2 * sin(axle.plan().angle() * 14.0);
        let wheels = drum(v3(axle.x, half.x, axle.z), teeth, 13.0, 16.0).min(drum(axle, 2.8, -27.0, 27.0));
        Stuff::Timber(WALNUT * 1.2).at(legs.min(feet)).and(CORK.at(0.8 * coils)).and(IRON.at(0.8 * wheels))
    });
    if cranked {
        model.add(stand.at(v3(33.0, 51.0, 0.0)), crank_shape);
    }
    model.sprite()
}
