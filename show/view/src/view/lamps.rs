//! Turns authored lights into a scene's. What burns steadily is baked; what flickers or pulses is added on top.
//!
//! A flicker is a function of the time and the light's number, so it takes nothing from the game's random numbers.

use embercast_scene as scene;
use embercast_scene::Scene;
use embercast_sim::{Glow, Sim};
use embercast_world::{Colour, Light, Lighting, Spaces};
use gameplay_api::{Angle, Fixed, Vec3};
use glam::Vec3 as Rgb;

use super::scenery::Scenery;

/// The share of a pulsing light that swells and fades.
const PULSE_DEPTH: Fixed = Fixed(Fixed::ONE.0 * 2 / 3);
/// Ticks that each of a flame's waves takes. They share no factor, so their sum seldom repeats.
const FLAME_WAVES: [i64; 3] = [11, 17, 43];
const MUZZLE: Glow = Glow { colour: Colour::hex(0xffc880), radius: Fixed(Fixed::CELL.0 * 7) };

/// `time` is in ticks, with 16 bits after the point. If the light is to be `calm`, flames hold still and guns don't flash.
pub(super) fn light(scene: &mut Scene, scenery: &Scenery, sim: &Sim, time: i64, calm: bool) {
    scene.lights.clone_from(&scenery.scene.lights);
    scene.moving_lights.clear();
    for (number, light) in (0..).zip(sim.lights()) {
        let at = scene::place(off_the_wall(sim, light.at));
        let burning = |share: Fixed| scene::Light {
            at,
            radius: scene::length(light.radius),
            colour: scene::light_of(light.colour, light.intensity * share),
        };
        let (steady, now) = shares(&light, number, time, calm);
        scene.lights.push(burning(steady));
        scene.moving_lights.extend((now > steady).then(|| burning(now - steady)));
    }
    let flash = Fixed::ratio(sim.feedback().flash.min(4) as i16, 3);
    scene.moving_lights.extend((flash > Fixed::ZERO && !calm).then(|| glow(MUZZLE, scene.camera.at, flash)));
}

/// The light that an entity carries.
pub(super) fn glow(glow: Glow, at: glam::IVec3, strength: Fixed) -> scene::Light {
    scene::Light { at, radius: scene::length(glow.radius), colour: scene::light_of(glow.colour, strength) }
}

/// About how brightly what the player holds is lit, from 0 to 1 in each colour.
pub(super) fn at_hand(scene: &Scene, sim: &Sim) -> Rgb {
    const DIMMEST: f32 = 0.4;
    let share = |light: &scene::Light| {
        let left = 1.0 - (light.at - scene.camera.at).as_vec3().length() / light.radius.max(1) as f32;
        let [x, y, z] = light.at.to_array().map(|along| Fixed::CELL * Fixed(along));
        let seen = left > 0.0 && sim.walls_to(Vec3::new(x, y, z)) == 0;
        light.colour.as_vec3() * if seen { left } else { 0.0 }
    };
    let lit =
        scene.lights.iter().chain(&scene.moving_lights).map(share).sum::<Rgb>() + scene.ambient.as_vec3();
    let lit =
        lit / scene::AS_PAINTED as f32 * 0.8 + DIMMEST + if scene.camera.flashlight { 0.2 } else { 0.0 };
    if scene.lighting == Lighting::Classic { Rgb::ONE } else { lit / lit.max_element().max(1.0) }
}

/// The least that a light's strength is ever multiplied by, and what it is multiplied by now.
fn shares(light: &Light, number: i64, time: i64, calm: bool) -> (Fixed, Fixed) {
    let wave = |ticks: i64, phase: i64| Angle((time / ticks + phase) as u16).cos();
    let flame: i32 =
        FLAME_WAVES.iter().filter(|_| !calm).map(|ticks| wave(*ticks, number * ticks * 2711).0).sum();
    let mut least = Fixed::ONE - light.flicker;
    let mut now = Fixed::ONE + light.flicker * Fixed(flame / 3);
    if let Some(ticks) = light.pulse {
        let ebb = Fixed((Fixed::ONE - wave(ticks.into(), 0)).0 / 2);
        least = least * (Fixed::ONE - PULSE_DEPTH);
        now = now * (Fixed::ONE - PULSE_DEPTH * ebb);
    }
    (least, now)
}

/// A light that is exactly on a wall's west or north face is in that wall's cell. This moves it just outside.
fn off_the_wall(sim: &Sim, at: Vec3) -> Vec3 {
    let nudge = Fixed(Fixed::CELL.0 >> 12);
    let west = Vec3 { x: at.x - nudge, ..at };
    let north = Vec3 { y: at.y - nudge, ..at };
    let open = |at: &Vec3| {
        let written = sim.written_cell(sim.spaces().cell_at(*at));
        written.is_some_and(|cell| !cell.space.is_wall()) && sim.spaces().prism_round(*at).is_none()
    };
    [at, west, north, Vec3 { x: west.x, ..north }].into_iter().find(open).unwrap_or(at)
}
