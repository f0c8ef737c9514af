//! Cuts the overlay's quads to the picture and to their sheet or their texture.

use embercast_scene::{self as scene, Colour, Scene};
use glam::{I64Vec2, UVec2};

use super::atlas::Atlas;
use crate::data::{Quad, View};

/// The quads that touch the picture, from front to back.
pub(super) fn cut(view: &View, scene: &Scene, atlas: &Atlas, shown: &mut Vec<Quad>) {
    let sheet = scene.overlay.sheet.size;
    let placed = |quad: scene::Quad| {
        let Some(id) = quad.art.map(|id| usize::from(id.0)) else { return place(view, sheet, &quad) };
        let whole = scene.art.textures.get(id).map(|texture| UVec2::new(texture.width, texture.height))?;
        // The size of the texture at which a pixel spans less than two texels.
        let halvings = (quad.extent.x.min(whole.x) / quad.size.x.max(1)).max(1).ilog2();
        let (first, level) = atlas.halved(id, whole, halvings);
        let [from, extent] = [quad.from, quad.extent].map(|texels| texels.min(whole) * level / whole);
        let placed = place(view, level, &scene::Quad { from, extent, ..quad })?;
        Some(Quad { first: first as i32, row: level.x as i32, ..placed })
    };
    // A tint stands for the light on a picture, so what glows in it takes none.
    let layers = |quad: &scene::Quad| {
        let glow = quad.art.and_then(|id| scene.art.glows.get(&id)?.layer());
        let tint = Colour::WHITE.with_alpha(quad.tint.alpha);
        glow.map(|layer| scene::Quad { art: Some(layer), tint, ..*quad }).into_iter().chain([*quad])
    };
    shown.clear();
    shown.extend(scene.overlay.quads.iter().rev().flat_map(layers).filter_map(placed));
}

fn place(view: &View, sheet: UVec2, quad: &scene::Quad) -> Option<Quad> {
    let corner = quad.at.as_i64vec2();
    let size = quad.size.as_i64vec2();
    let at = corner.max(I64Vec2::ZERO);
    let end = (corner + size).min(view.size.as_i64vec2());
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
        ..Quad::default()
    })
}
