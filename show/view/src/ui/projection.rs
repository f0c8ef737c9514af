//! Where a place in the room is in the picture.

use embercast_scene::{self as scene, Camera};
use embercast_world::units;
use gameplay_api::Vec3;
use glam::Vec2;

/// Nothing nearer to the eye than so many cells has a place in the picture.
const NEAREST: f32 = 0.3;

/// A place, from the eye and in cells.
pub(crate) fn from_eye(camera: &Camera, at: Vec3) -> glam::Vec3 {
    (scene::place(at) - camera.at).as_vec3() / scene::ONE as f32
}

/// In points, unless it is out of a picture of so many.
pub(crate) fn point(picture: Vec2, camera: &Camera, at: Vec3) -> Option<Vec2> {
    project(picture, camera, from_eye(camera, at))
}

/// The same, for a place that is [`from_eye`].
pub(crate) fn project(picture: Vec2, camera: &Camera, place: glam::Vec3) -> Option<Vec2> {
    let [facing, view] =
        [camera.facing, camera.field_of_view].map(|angle| units::to_degrees(angle).to_radians() as f32);
    let ahead = Vec2::from_angle(facing);
    let half = picture / 2.0;
    let depth = place.truncate().dot(ahead);
    let aside = place.truncate().dot(ahead.perp());
    let tangents = Vec2::new(aside / depth, camera.pitch as f32 / scene::ONE as f32 - place.z / depth);
    let off_centre = tangents * half.y / (view / 2.0).tan();
    (depth > NEAREST && off_centre.abs().cmplt(half).all()).then_some(half + off_centre)
}
