//! Projects sprites into the picture, and sorts them.

mod decals;

use embercast_scene::{self as scene, Cell, Glow, Scene};
use embercast_shaders::{FRACTION, GLOWING, ONE, PANEL, PIXEL_SHIFT, Span, TALL, THINNEST};
use glam::{IVec2, IVec3};

use super::atlas::Atlas;
use super::sight::Sight;
use super::{BOUNDS, Room};
use crate::data::{Sprite, View};

/// A sprite that is nearer than this has been passed.
const NEAREST: i64 = ONE as i64 / 64;

/// What the sprites of a frame are projected with.
pub(super) struct Projector<'a> {
    pub(super) view: &'a View,
    pub(super) scene: &'a Scene,
    pub(super) room: Room<'a>,
    pub(super) atlas: &'a Atlas,
    pub(super) sight: &'a Sight,
}

/// a ÷ b, with 16 bits after the point.
fn over(a: i64, b: i64) -> i64 {
    (a << 16) / b
}

impl Projector<'_> {
    /// The sprites that may be seen, nearest first. Of two at one depth, the earlier is in front. Behind them all
    /// are the decals.
    pub(super) fn project(&self, order: &mut Vec<u64>, shown: &mut Vec<Sprite>) {
        order.clear();
        for (sprite, index) in self.scene.sprites.iter().zip(0..) {
            // With its depth over its index, one comparison sorts by both.
            order.extend(self.depth_if_seen(&fitted(sprite)).map(|depth| (u64::from(depth) << 32) | index));
        }
        order.sort_unstable();
        shown.clear();
        for key in order {
            self.add_sprite(&fitted(&self.scene.sprites[*key as u32 as usize]), shown);
        }
        for decal in self.scene.decals.iter().rev() {
            self.add_decal(decal, shown);
        }
    }

    fn depth_if_seen(&self, sprite: &scene::Sprite) -> Option<u32> {
        let (depth, _) = self.view.ahead_and_aside(sprite.at.truncate());
        let reach = IVec2::splat(sprite.size.x / 2 + ONE / 16);
        let least = sprite.at - reach.extend(0);
        let most = sprite.at + reach.extend(sprite.size.y);
        let is_ahead = (NEAREST..=BOUNDS.x.into()).contains(&depth);
        (is_ahead && self.sight.sees_box(self.room.cells, least, most)).then_some(depth as u32)
    }

    /// Adds the parts of a sprite that cover any pixel. What glows in it is in front of what is lit.
    fn add_sprite(&self, sprite: &scene::Sprite, shown: &mut Vec<Sprite>) {
        let first = shown.len();
        let glow = self.scene.art.glows.get(&sprite.texture);
        if let Some(texture) = glow.and_then(Glow::layer) {
            shown.extend(self.place(&scene::Sprite { texture, ..*sprite }, GLOWING));
        }
        shown.extend(self.place(sprite, if glow == Some(&Glow::Whole) { GLOWING } else { PANEL }));
        let parts = &mut shown[first..];
        let across = bounds_of(parts);
        parts.iter_mut().for_each(|part| part.across = across);
        let Some(body) = parts.last_mut().filter(|part| part.span.kind == PANEL) else { return };
        self.find_air(body);
        // Three lights won't do for one that is so tall.
        if let Some(tall) = shown.pop_if(|body| body.height.min(body.air_high - body.air_low) > TALL) {
            self.slice(&tall, shown);
        }
    }

    /// Where one of the scene's sprites stands and the air that it is in, whether or not it is seen.
    pub(super) fn footing(&self, sprite: &scene::Sprite) -> Sprite {
        let sprite = fitted(sprite);
        let mut footing = Sprite { at: sprite.at, height: sprite.size.y, ..Sprite::default() };
        self.find_air(&mut footing);
        footing
    }

    /// The first pixel whose middle is past a tangent, counted from the middle of so many.
    fn pixel(&self, tangent: i64, count: i32) -> i32 {
        let half_pixels = (tangent << PIXEL_SHIFT).div_euclid(self.view.half_pixel.into());
        ((half_pixels + i64::from(count) + 1) >> 1).clamp(0, count.into()) as i32
    }

    /// The first row below a height above the eye.
    fn row(&self, height: i64, depth: i64) -> i32 {
        self.pixel(i64::from(self.view.pitch) - over(height, depth), self.view.size.y)
    }

    /// It covers no pixel of its picture's empty margins.
    #[inline(always)]
    fn place(&self, sprite: &scene::Sprite, kind: i32) -> Option<Sprite> {
        let view = self.view;
        let (depth, aside) = view.ahead_and_aside(sprite.at.truncate());
        let size = sprite.size.as_i64vec2();
        let left = aside - size.x / 2;
        let foot = i64::from(sprite.at.z - view.eye.z);
        let column = |distance: i64| self.pixel(over(distance, depth), view.size.x);
        let texture = sprite.texture.0.into();
        let footprint = (((2 * depth * i64::from(view.half_pixel)) >> PIXEL_SHIFT) / size.max_element())
            .min(ONE.into()) as i32;
        let [before, above, after, below] = self.atlas.margins(texture, footprint).map(i64::from);
        let v = over(-foot, size.y) as i32;
        let v_rate = over(depth, size.y).min(i32::MAX.into()) as i32;
        let span = Span {
            top: self.row(foot + size.y - size.y * above / 256, depth),
            bottom: self.row(foot + size.y * below / 256, depth),
            kind,
            texture,
            near: depth as i32,
            far: depth as i32,
            base: v,
            rate: v_rate,
            u: over(-left, size.x) as i32,
            v,
            v_rate,
            footprint,
            ..Span::default()
        };
        let placed = Sprite {
            at: sprite.at,
            height: sprite.size.y,
            left: column(left + size.x * before / 256),
            right: column(left + size.x - size.x * after / 256),
            u_rate: over(depth, size.x).min(i32::MAX.into()) as i32,
            nearest: span.near,
            span,
            ..Sprite::default()
        };
        (placed.left < placed.right && span.top < span.bottom).then_some(placed)
    }

    /// Gives a sprite the heights of the air that it stands in. Under the sky, that goes up as far as the sprite does.
    fn find_air(&self, sprite: &mut Sprite) {
        let Room { cells, prisms, .. } = self.room;
        let foot = sprite.at.truncate();
        // What is sunk a little into a floor belongs over that, and not in the storey below.
        let space = cells.round(sprite.at + IVec3::Z * (sprite.height / 2).min(ONE / 4));
        let Some(space) = space.filter(|space| space.is_open() && self.view.classic == 0) else { return };
        sprite.storey = space.storey.into();
        sprite.ledge = prisms.ledge_under(prisms.first(cells, foot >> 16, space), sprite.at);
        if sprite.ledge != 0 {
            return;
        }
        sprite.air_low = space.cell.floor_at(foot);
        let high = Cell::length(space.cell.high);
        let top = (sprite.at.z + sprite.height).min(BOUNDS.z);
        let soars = space.cell.sky && top > high && top - sprite.air_low > TALL;
        sprite.air_high = if soars { top } else { high };
    }

    /// Adds a sprite, in slices of about a cell.
    fn slice(&self, sprite: &Sprite, shown: &mut Vec<Sprite>) {
        let count = i64::from((sprite.height + ONE - 1) / ONE);
        let depth = i64::from(sprite.span.near);
        let foot =
            |slice: i64| i64::from(sprite.at.z - self.view.eye.z) + i64::from(sprite.height) * slice / count;
        for slice in 0..count {
            let height = foot(slice + 1) - foot(slice);
            let span = Span {
                top: self.row(foot(slice + 1), depth).max(sprite.span.top),
                bottom: self.row(foot(slice), depth).min(sprite.span.bottom),
                base: over(-foot(slice), height) as i32,
                rate: over(depth, height) as i32,
                ..sprite.span
            };
            let at = IVec3 { z: foot(slice) as i32 + self.view.eye.z, ..sprite.at };
            shown.extend((span.top < span.bottom).then_some(Sprite {
                at,
                height: height as i32,
                span,
                ..*sprite
            }));
        }
    }
}

/// The columns and the rows that some parts of a sprite have between them, as each one's `across` holds them.
fn bounds_of(parts: &[Sprite]) -> IVec2 {
    let mut first = IVec2::splat(FRACTION);
    let mut end = IVec2::ZERO;
    for part in parts {
        first = first.min(IVec2::new(part.left, part.span.top));
        end = end.max(IVec2::new(part.right, part.span.bottom));
    }
    first | (end << 16)
}

/// A sprite within the limits that the arithmetic relies on.
fn fitted(sprite: &scene::Sprite) -> scene::Sprite {
    let size = sprite.size.clamp(IVec2::splat(THINNEST), BOUNDS.truncate());
    scene::Sprite { at: sprite.at.clamp(-BOUNDS, BOUNDS), size, ..*sprite }
}
