//! What mods ask to have drawn between the world and the screens: the thing in the player's hand, and a flash of colour.

use embercast_files::TextureId;
use embercast_sim::{Sim, Tint};
use embercast_world::{Colour, units};
use glam::{UVec2, Vec2, Vec3};

use crate::ui::draw::{Canvas, Rect, faded};

/// What the player holds in front of him, at one moment.
pub(crate) struct Held {
    /// With its size in texels.
    pub(crate) picture: (TextureId, UVec2),
    /// How far it is below the picture's edge, from 0 to 1.
    pub(crate) lowered: f32,
    /// What it is lit by, from 0 to 1.
    pub(crate) light: Vec3,
    /// How far the walk has swung the player to the right, and dipped him.
    pub(crate) sway: Vec2,
}

impl Held {
    pub(crate) fn draw(&self, canvas: &mut Canvas<'_>) {
        /// Its picture has this many texels to the height of the view.
        const TEXELS: f32 = 1024.0;
        /// How far a walk swings it, and dips it.
        const SWAY: Vec2 = Vec2::new(12.0, 9.0);
        let size = self.picture.1.as_vec2() * canvas.size.min_element() / TEXELS;
        let shift = self.sway * SWAY + Vec2::Y * size.y * self.lowered;
        let at = Vec2::new((canvas.size.x - size.x) / 2.0, canvas.size.y - size.y) + shift;
        let rgb = (self.light * f32::from(u8::MAX)).to_array().map(|channel| channel as u8);
        canvas.art(Rect { at, size }, self.picture, Colour { rgb, alpha: u8::MAX });
    }
}

/// A flash of colour, and an arc of dots on the side that it points to.
pub(crate) fn flash(canvas: &mut Canvas<'_>, sim: &Sim, is_reduced: bool) {
    const FLASH_OPACITY: f32 = 0.3;
    const REDUCED_OPACITY: f32 = 0.06;
    const RADIUS: f32 = 120.0;
    const DOTS_EACH_WAY: i8 = 12;
    const DEGREES_APART: f32 = 1.6;
    /// The middle dot's edge, and how much smaller each next one is.
    const THICKNESS: f32 = 7.0;
    const TAPER: f32 = 1.0 / 3.0;
    /// On the screen, ahead is up.
    const AHEAD: f32 = -90.0;
    let Some(Tint { colour, from, fading }) = sim.feedback().tint else { return };
    let left = fading.left as f32 / fading.length.max(1) as f32;
    let opacity = if is_reduced { REDUCED_OPACITY } else { FLASH_OPACITY };
    canvas.veil(faded(colour, left * left * opacity));
    let Some(from) = from else { return };
    let camera = sim.camera();
    let bearing = units::to_degrees((from - camera.eye).heading() - camera.facing) as f32 + AHEAD;
    for step in (-DOTS_EACH_WAY..=DOTS_EACH_WAY).map(f32::from) {
        let at = canvas.size / 2.0 + Vec2::from_angle((bearing + step * DEGREES_APART).to_radians()) * RADIUS;
        canvas.dot(at, THICKNESS - step.abs() * TAPER, faded(colour, left * 2.0));
    }
}
