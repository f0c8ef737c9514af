//! Cuts the overlay's quads to the picture and to their sheet.

use embercast_shaders::MAX_IN_VIEW;
use embercast_world::scene::{self, Overlay};
use glam::{I64Vec2, UVec2};

use crate::data::{Quad, View};

/// The quads that touch the picture, from front to back.
pub(super) fn cut(view: &View, overlay: &Overlay, shown: &mut Vec<Quad>) {
    let sheet = UVec2::new(overlay.sheet.width, overlay.sheet.height);
    shown.clear();
    shown.extend(
        overlay.quads.iter().rev().filter_map(|quad| place(view, sheet, quad)).take(MAX_IN_VIEW as usize),
    );
}

fn place(view: &View, sheet: UVec2, quad: &scene::Quad) -> Option<Quad> {
    let (corner, size) = (quad.at.as_i64vec2(), quad.size.as_i64vec2());
    let (at, end) = (corner.max(I64Vec2::ZERO), (corner + size).min(view.size.as_i64vec2()));
    let extent = quad.extent.min(sheet.saturating_sub(quad.from)).as_i64vec2();
    if at.cmpge(end).any() || extent.min_element() == 0 {
        return None;
    }
    let step: I64Vec2 = (extent << 16) / size;
    let start: I64Vec2 = (quad.from.as_i64vec2() << 16) + step / 2 + (at - corner) * step;
    Some(Quad {
        at: at.as_ivec2(),
        end: end.as_ivec2(),
        start: start.as_ivec2(),
        step: step.as_ivec2(),
        tint: quad.tint.texel(),
        unused: 0,
    })
}
