//! The weapons in the player's hand. The eye is at the origin and looks along -z.
//!
//! Each painter takes the frame of its attack, or none for the weapon at rest.

use super::glove::hand;
use super::{BARRELS, cartridge};
use crate::art::effects::{haze, muzzle_flash};
use crate::art::math::{V3, v3};
use crate::art::model::{Frame, Model};
use crate::art::picture::Picture;

/// The text of each weapon's own file. The engine draws 1,024 texels to the view's height at 128 to a cell, so this makes 360.
pub(in crate::art) const DESCRIPTION: &str = "texels_per_cell = 45\n";

const UP: V3 = v3(0.0, 1.0, 0.0);

/// A fist whose gun, with its bore `height` above it, points at the middle of the screen.
fn levelled(fist: V3, height: f32) -> Frame {
    // Meeting the line of sight so near shows more of the gun than looking straight along it would.
    Frame::WORLD.aimed(fist, v3(0.0, -height, -190.0), UP)
}

pub(in crate::art) fn pistol(attack: Option<usize>) -> Picture {
    // How hard it has kicked, and how far the hammer is back.
    const SHOT: [(f32, f32); 6] = [(0.0, 0.0), (1.0, 0.0), (0.8, 0.05), (0.5, 0.3), (0.25, 0.6), (0.08, 0.9)];
    let (kick, cocked) = attack.map_or((0.0, 1.0), |frame| SHOT[frame]);
    let mut model = Model::close_up().weathered();
    let fist = levelled(v3(11.5, -21.5, -43.0) + v3(0.8, -0.4, 3.0) * kick, 7.6);
    let fist = fist.yaw(0.02).pitch(-0.035 * kick).roll(-0.035 - 0.015 * kick);
    let muzzle = super::pistol(&mut model, fist.at(v3(0.0, -1.4, -0.4)).scaled(1.17), cocked);
    let thumb = v3(2.4, 3.0, 2.8).mix(v3(1.2, 6.6, -0.6), 3.5 * cocked * (1.0 - cocked));
    hand(&mut model, fist.pitch(0.02), thumb, v3(18.0, -36.0, -20.0));
    if attack == Some(0) {
        model.flare(muzzle.at(v3(0.0, -0.6, 1.0)), 8.0, |p| muzzle_flash(p, 6));
    }
    model.first_person()
}

pub(in crate::art) fn shotgun(attack: Option<usize>) -> Picture {
    // How hard it has kicked, how far it is turned aside to be loaded, and how far it is broken open.
    const SHOT: [(f32, f32, f32); 9] = [
        (0.1, 0.0, 0.0),
        (1.0, 0.0, 0.0),
        (0.55, 0.1, 0.0),
        (0.1, 0.55, 0.3),
        (0.0, 0.9, 0.9),
        (0.0, 1.0, 1.0),
        (0.0, 0.95, 0.85),
        (0.0, 0.6, 0.2),
        (0.0, 0.2, 0.0),
    ];
    let (kick, aside, open) = attack.map_or((0.0, 0.0, 0.0), |frame| SHOT[frame]);
    let mut model = Model::close_up().weathered();
    let place = v3(11.5, -23.0, -26.0) + v3(0.5, -0.5, 5.0) * kick + v3(0.0, 0.0, -16.0) * aside;
    let fist =
        levelled(place, 7.0).pitch(-0.022 * kick - 0.04 * aside).yaw(0.065 * aside).roll(0.02 * aside - 0.01);
    let cocked = if matches!(attack, Some(0..=4)) { 0.0 } else { 1.0 };
    let barrels = super::shotgun(&mut model, fist, 0.085 * open, cocked, !matches!(attack, Some(4 | 5)));
    hand(&mut model, fist.at(v3(0.0, -1.0, 0.0)).pitch(0.1), v3(1.6, 3.4, 2.6), v3(14.0, -45.0, -16.0));

    let elbow = v3(-10.0, -53.0, -36.0);
    if attack == Some(5) {
        for side in [-1.0, 1.0] {
            model.add(barrels.at(v3(1.65 * side, 0.0, -4.2)), cartridge);
        }
        let palm = barrels.at(v3(6.5, -2.0, -1.5)).mirrored(-1.0).yaw(0.1).pitch(-0.12);
        hand(&mut model, palm, v3(4.6, 2.2, -1.0), elbow);
    } else {
        // The fore-end lies in the left hand, with the thumb along its near side.
        let palm =
            barrels.at(v3(-0.7, -3.3, 17.0)).aimed(v3(0.0, 0.0, 0.0), v3(-1.0, 0.25, 0.2), v3(0.0, 0.0, 1.0));
        hand(&mut model, palm.mirrored(-1.0).scaled(1.15), v3(4.4, 6.0, -2.8), elbow);
    }
    match attack {
        Some(0) => {
            for (side, seed) in [(-1.0, 7), (1.0, 8)] {
                model.flare(barrels.at(v3(3.0 * side, -0.9, BARRELS + 1.0)), 11.0, move |p| {
                    muzzle_flash(p, seed)
                });
            }
        }
        Some(1) => model.smoke(barrels.at(v3(0.0, -1.0, BARRELS + 2.0)), 8.0, haze),
        Some(4) => {
            model.add(barrels.at(v3(-7.5, 3.5, -4.0)).pitch(0.1).yaw(0.1), cartridge);
            model.add(barrels.at(v3(4.0, 7.5, -2.0)).pitch(0.1).yaw(-0.1), cartridge);
            model.smoke(barrels.at(v3(0.0, 3.5, 1.0)), 6.0, haze);
        }
        _ => {}
    }
    model.first_person()
}

pub(in crate::art) fn knife(attack: Option<usize>) -> Picture {
    // The fist, and how far it is turned to the left, tipped forwards and tipped to the left.
    const REST: (V3, [f32; 3]) = (v3(13.0, -23.5, -49.5), [0.05, 0.085, 0.06]);
    const CUT: [(V3, [f32; 3]); 4] = [
        (v3(11.0, -19.5, -58.0), [0.035, 0.125, 0.06]),
        (v3(2.0, -17.5, -57.0), [0.07, 0.105, 0.14]),
        (v3(4.5, -21.0, -53.0), [0.075, 0.08, 0.17]),
        (v3(10.5, -23.0, -50.0), [0.06, 0.07, 0.1]),
    ];
    let (place, [yaw, pitch, roll]) = attack.map_or(REST, |frame| CUT[frame]);
    let mut model = Model::close_up().weathered();
    let fist = Frame::WORLD.at(place).yaw(0.5 + yaw).roll(roll).pitch(pitch);
    super::knife(&mut model, fist.pitch(0.025).yaw(-0.19).scaled(0.92));
    hand(&mut model, fist, v3(2.3, 2.9, 2.0), v3(16.0, -36.0, -28.0));
    model.first_person()
}
