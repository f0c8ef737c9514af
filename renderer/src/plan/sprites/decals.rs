//! Finds the part of the picture that each decal may show in.

use embercast_scene::{Decal, Glow, Placing};
use embercast_shaders::{
    DECAL_REACH, GLOWING, ON_CEILING, ON_FLOOR, ON_WALL, ONE, PANEL, PIXEL_SHIFT, SHADOW, Span, THINNEST,
};
use gameplay_api::Angle;
use glam::{I64Vec3, IVec2, IVec3};

use super::{BOUNDS, NEAREST, Projector, over};
use crate::data::Sprite;

const _: () = assert!(DECAL_REACH == Decal::REACH);

/// No decal is wider or taller.
const LARGEST: i32 = 64 * ONE;

fn step(way: Angle) -> IVec2 {
    IVec2::new(way.cos().0, way.sin().0)
}

fn times(way: IVec2, length: i32) -> IVec3 {
    ((way.as_i64vec2() * i64::from(length)) >> 16u32).as_ivec2().extend(0)
}

impl Projector<'_> {
    /// Adds a decal if it may be seen, behind what glows in it.
    pub(super) fn add_decal(&self, decal: &Decal, shown: &mut Vec<Sprite>) {
        let size = decal.size.clamp(IVec2::splat(THINNEST), IVec2::splat(LARGEST));
        let decal = &Decal { at: decal.at.clamp(-BOUNDS, BOUNDS), size, ..*decal };
        let reach = IVec3::splat(size.element_sum() / 2 + DECAL_REACH);
        let reach = if matches!(decal.placing, Placing::Wall(_)) { reach } else { reach.with_z(DECAL_REACH) };
        if !self.sight.sees_box(self.room.cells, decal.at - reach, decal.at + reach) {
            return;
        }
        let placed = match decal.placing {
            Placing::Shadow => return shown.extend(self.shadow(decal)),
            Placing::Wall(way) => self.on_wall(decal, step(way)),
            Placing::Floor(way) => self.on_plane(decal, ON_FLOOR, step(way).perp()),
            Placing::Ceiling(way) => self.on_plane(decal, ON_CEILING, -step(way).perp()),
        };
        let Some(placed) = placed else { return };
        let glowing =
            |texture: i32| Sprite { span: Span { kind: GLOWING, texture, ..placed.span }, ..placed };
        let glow = self.scene.art.glows.get(&decal.texture);
        shown.extend(glow.and_then(Glow::layer).map(|layer| glowing(layer.0.into())));
        shown.push(if glow == Some(&Glow::Whole) { glowing(placed.span.texture) } else { placed });
    }

    fn on_wall(&self, decal: &Decal, normal: IVec2) -> Option<Sprite> {
        let faces_the_eye = (self.view.eye - decal.at).truncate().as_i64vec2().dot(normal.as_i64vec2()) > 0;
        let across = -normal.perp();
        let axes =
            [times(across, decal.size.x / 2), times(normal, DECAL_REACH), IVec3::Z * (decal.size.y / 2)];
        self.boxed(decal, ON_WALL, across, axes).filter(|_| faces_the_eye)
    }

    fn on_plane(&self, decal: &Decal, placing: i32, across: IVec2) -> Option<Sprite> {
        let on_a_slope = DECAL_REACH + (decal.size.element_sum() / 2).min(ONE / 2);
        let axes =
            [times(across, decal.size.x / 2), times(across.perp(), decal.size.y / 2), IVec3::Z * on_a_slope];
        self.boxed(decal, placing, across, axes)
    }

    /// A decal that covers no more of the picture than a box does, which reaches both ways along three axes.
    fn boxed(&self, decal: &Decal, placing: i32, across: IVec2, axes: [IVec3; 3]) -> Option<Sprite> {
        let view = self.view;
        // Its distance to the right, its height over the eye, and its depth.
        let corner = |number: usize| {
            let signed = |axis: usize| if number >> axis & 1 != 0 { axes[axis] } else { -axes[axis] };
            let point = decal.at + signed(0) + signed(1) + signed(2);
            let (depth, aside) = view.ahead_and_aside(point.truncate());
            I64Vec3::new(aside, i64::from(point.z - view.eye.z), depth)
        };
        let corners: [I64Vec3; 8] = std::array::from_fn(corner);
        let mut least = I64Vec3::MAX;
        let mut most = I64Vec3::MIN;
        let mut cover = |point: I64Vec3| {
            let seen = I64Vec3::new(over(point.x, point.z), over(point.y, point.z), point.z);
            least = least.min(seen);
            most = most.max(seen);
        };
        for (number, near) in corners.into_iter().enumerate().filter(|(_, corner)| corner.z >= NEAREST) {
            cover(near);
            for behind in [1, 2, 4].map(|axis| corners[number ^ axis]).into_iter().filter(|it| it.z < NEAREST)
            {
                cover((near + (behind - near) * (near.z - NEAREST) / (near.z - behind.z)).with_z(NEAREST));
            }
        }
        if least.z > BOUNDS.x.into() {
            return None;
        }
        let per_cell = |length: i32| over(ONE.into(), length.into()) as i32;
        let span = Span {
            top: self.pixel(i64::from(view.pitch) - most.y, view.size.y),
            bottom: self.pixel(i64::from(view.pitch) - least.y, view.size.y),
            kind: PANEL,
            texture: decal.texture.0.into(),
            near: least.z as i32,
            v_rate: per_cell(decal.size.y),
            ..Span::default()
        };
        let placed = Sprite {
            at: decal.at,
            width: decal.size.x,
            height: decal.size.y,
            across,
            placing,
            left: self.pixel(least.x, view.size.x),
            right: self.pixel(most.x, view.size.x),
            u_rate: per_cell(decal.size.x),
            // The box was cut off at `NEAREST`, and may reach behind the eye.
            nearest: span.near - 2 * NEAREST as i32,
            span,
            ..Sprite::default()
        };
        (placed.left < placed.right && span.top < span.bottom).then_some(placed)
    }

    /// A round patch of floor looks nearly as an upright picture does that is squashed by the slant of the view.
    fn shadow(&self, decal: &Decal) -> Option<Sprite> {
        let view = self.view;
        let (depth, _) = view.ahead_and_aside(decal.at.truncate());
        let drop = i64::from(view.eye.z - decal.at.z);
        if depth < NEAREST.max(i64::from(decal.size.y) / 2) || depth > BOUNDS.x.into() {
            return None;
        }
        let height = (i64::from(decal.size.y) * drop / depth).min(LARGEST.into()) as i32;
        let pixel = (2 * depth * i64::from(view.half_pixel)) >> (PIXEL_SHIFT + 16);
        if i64::from(height) < pixel.max(THINNEST.into()) {
            return None;
        }
        let size = IVec2::new(decal.size.x, height);
        let upright =
            embercast_scene::Sprite { at: decal.at - IVec3::Z * (height / 2), size, texture: decal.texture };
        let placed = self.place(&upright, GLOWING)?;
        let nearest = placed.nearest - decal.size.y / 2 - NEAREST as i32;
        Some(Sprite {
            at: decal.at,
            width: decal.size.x,
            height: decal.size.y,
            placing: SHADOW,
            nearest,
            ..placed
        })
    }
}
