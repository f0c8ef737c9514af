//! Shakes, zooms and tints the picture, as scripts and mods have asked.

use embercast_scene as scene;
use embercast_sim::{Camera, Lens};
use gameplay_api::{Angle, Fixed, Vec3};
use glam::{IVec2, UVec2};

/// Tenths of a tick that each wave of a shake takes, sideways and upward. They share no factor, so it seldom repeats.
const ASIDE_WAVES: [i64; 2] = [53, 89];
const UP_WAVES: [i64; 2] = [43, 71];

/// `time` is in ticks, with 16 bits after the point.
pub(super) fn shaken(camera: Camera, lens: &Lens, time: i64) -> Camera {
    let wave = |tenths: i64| Angle((time * 10 / tenths) as u16).cos();
    let swing = |[first, second]: [i64; 2]| (wave(first) + wave(second)) * Fixed::ratio(1, 2) * lens.shake();
    // There is less room over the eye than beside it.
    let up = Vec3::up(swing(UP_WAVES) * Fixed::ratio(1, 2));
    Camera { eye: camera.eye + (camera.facing + Angle::SOUTH).step(swing(ASIDE_WAVES)) + up, ..camera }
}

/// A field of view, narrowed as far toward the zoom as a renderer can go.
pub(super) fn zoomed(field_of_view: Angle, lens: &Lens) -> Angle {
    if lens.zoom() == Fixed::ONE {
        return field_of_view;
    }
    let half = Angle(field_of_view.0 / 2);
    let edge = Vec3::new(half.cos() * lens.zoom(), half.sin(), Fixed::ZERO);
    Angle((edge.heading().0 * 2).clamp(scene::Camera::NARROWEST_VIEW.0, scene::Camera::WIDEST_VIEW.0))
}

/// A quad of the tint that covers a picture of any size. The first texel of the overlay's sheet is white.
pub(super) fn tint(lens: &Lens) -> Option<scene::Quad> {
    let size = UVec2::new(scene::limits::PICTURE_WIDTH, scene::limits::PICTURE_HEIGHT);
    Some(scene::Quad {
        at: IVec2::ZERO,
        size,
        art: None,
        from: UVec2::ZERO,
        extent: UVec2::ONE,
        tint: lens.tint()?,
    })
}
