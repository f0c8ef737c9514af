//! Projects sprites into the picture, and sorts them.

use embercast_scene::{self as scene, Glow, Scene};
use embercast_shaders::{GLOWING, MAX_IN_VIEW, ONE, PANEL, PIXEL_SHIFT, THINNEST};
use glam::IVec2;

use super::{BOUNDS, atlas};
use crate::data::{Span, Sprite, View};

/// A sprite that is nearer than this has been passed.
const NEAREST: i64 = ONE as i64 / 64;

/// The sprites that touch the picture, nearest first. Of two at one depth, the earlier is in front.
pub(super) fn project(
    view: &View,
    scene: &Scene,
    atlas: &[u32],
    order: &mut Vec<(i32, usize)>,
    shown: &mut Vec<Sprite>,
) {
    let all = &scene.sprites;
    order.clear();
    order.extend(all.iter().enumerate().filter_map(|(index, sprite)| {
        let (depth, _) = view.ahead_and_aside(sprite.at.clamp(-BOUNDS, BOUNDS).truncate());
        (NEAREST..=BOUNDS.x.into()).contains(&depth).then_some((depth as i32, index))
    }));
    order.sort_unstable();
    shown.clear();
    let layers =
        order.iter().flat_map(|(_, index)| layers(all[*index], scene.art.glows.get(&all[*index].texture)));
    shown.extend(
        layers.filter_map(|(layer, kind)| place(view, atlas, &layer, kind)).take(MAX_IN_VIEW as usize),
    );
}

/// What glows in a sprite, and behind that what is lit, each with its kind of span.
fn layers(sprite: scene::Sprite, glow: Option<&Glow>) -> impl Iterator<Item = (scene::Sprite, i32)> + use<> {
    let layer = glow.and_then(Glow::layer).map(|texture| (scene::Sprite { texture, ..sprite }, GLOWING));
    layer.into_iter().chain([(sprite, if glow == Some(&Glow::Whole) { GLOWING } else { PANEL })])
}

/// It covers no pixel of its picture's empty margins.
fn place(view: &View, atlas: &[u32], sprite: &scene::Sprite, kind: i32) -> Option<Sprite> {
    let at = sprite.at.clamp(-BOUNDS, BOUNDS);
    let (depth, aside) = view.ahead_and_aside(at.truncate());
    let size = sprite.size.clamp(IVec2::splat(THINNEST), BOUNDS.truncate()).as_i64vec2();
    let (left, foot) = (aside - size.x / 2, i64::from(at.z - view.eye.z));
    // The first pixel whose middle is past a tangent, counted from the picture's middle.
    let pixel = |tangent: i64, count: i32| {
        let half_pixels = (tangent << PIXEL_SHIFT).div_euclid(view.half_pixel.into());
        ((half_pixels + i64::from(count) + 1) >> 1).clamp(0, count.into()) as i32
    };
    let over = |a: i64, b: i64| (a << 16) / b;
    let column = |distance: i64| pixel(over(distance, depth), view.size.x);
    let row = |height: i64| pixel(i64::from(view.pitch) - over(height, depth), view.size.y);
    let texture = sprite.texture.0.into();
    let footprint = (((2 * depth * i64::from(view.half_pixel)) >> PIXEL_SHIFT) / size.max_element())
        .min(ONE.into()) as i32;
    let [before, above, after, below] = atlas::margins(atlas, texture, footprint).map(i64::from);
    let span = Span {
        top: row(foot + size.y - size.y * above / 256),
        bottom: row(foot + size.y * below / 256),
        kind,
        texture,
        near: depth as i32,
        far: depth as i32,
        base: over(-foot, size.y) as i32,
        rate: over(depth, size.y).min(i32::MAX.into()) as i32,
        u: over(-left, size.x) as i32,
        footprint,
        ..Span::default()
    };
    let u_rate = over(depth, size.x).min(i32::MAX.into()) as i32;
    let placed = Sprite {
        at,
        height: size.y as i32,
        left: column(left + size.x * before / 256),
        right: column(left + size.x - size.x * after / 256),
        u_rate,
        span,
        unused: [0; 3],
    };
    (placed.left < placed.right && span.top < span.bottom).then_some(placed)
}
