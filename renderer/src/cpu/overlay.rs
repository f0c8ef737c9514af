//! Overlay: lays a screen tile's quads over it, from back to front.

use embercast_shaders::ONE;
use embercast_world::Texture;
use glam::{IVec2, IVec4};

use super::Band;
use super::paint::{channels, lit, over};
use crate::data::{Bin, Quad};

fn quad_over(quad: &Quad, (sheet, atlas): (&Texture, &[u32]), at: IVec2, below: u32) -> u32 {
    let place: IVec2 = (quad.start + (at - quad.at) * quad.step) >> 16;
    let texel = match quad.row {
        0 => sheet.texels[(place.y * sheet.width as i32 + place.x) as usize],
        row => atlas[(quad.first + place.y * row + place.x) as usize],
    };
    let opacity = ((texel >> 24) as i32 * (quad.tint >> 24) as i32 * 257 + ONE / 2) >> 16;
    over(lit(texel, channels(quad.tint) * 257), opacity, below)
}

pub(super) fn overlay(
    band: &mut Band<'_>,
    bounds: IVec4,
    bin: &Bin,
    quads: &[Quad],
    pictures: (&Texture, &[u32]),
) {
    for quad in bin.back_to_front(quads) {
        for y in quad.at.y.max(bounds.y)..quad.end.y.min(bounds.w) {
            for x in quad.at.x.max(bounds.x)..quad.end.x.min(bounds.z) {
                let pixel = band.pixel(x, y);
                *pixel = quad_over(quad, pictures, IVec2::new(x, y), *pixel);
            }
        }
    }
}
