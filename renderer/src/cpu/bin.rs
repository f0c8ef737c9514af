//! Bin: lights each sprite, and lists for each screen tile the sprites or quads that touch it, front to back.

use embercast_shaders::{AS_PAINTED, GLOWING, MAX_IN_TILE, SPRITE_RELIEF, TILE};
use glam::{IVec2, IVec4, Vec4Swizzles};

use super::Inputs;
use super::cast::Ray;
use super::fixed::scale2;
use super::light::even_light;
use crate::data::{Bin, Quad, Sprite, View};

pub(super) fn light_sprite(inputs: &Inputs<'_>, sprite: &mut Sprite) {
    if sprite.span.kind == GLOWING {
        sprite.span.light = even_light(AS_PAINTED);
        return;
    }
    let normal = scale2(-inputs.view.forward, SPRITE_RELIEF);
    sprite.span.light =
        inputs.probe_at(sprite.at.truncate()).light_upright(sprite.at.z, sprite.height, normal);
}

impl View {
    /// A tile's first pixel and the one past its last.
    pub(super) fn tile_bounds(&self, tile: IVec2) -> IVec4 {
        (tile * TILE, ((tile + 1) * TILE).min(self.size)).into()
    }
}

fn overlap(a: IVec4, b: IVec4) -> bool {
    a.xy().max(b.xy()).cmplt(a.zw().min(b.zw())).all()
}

impl Bin {
    /// The first of `all` that `touches` picks, as many as fit.
    fn of<T>(all: &[T], touches: impl Fn(&T) -> bool) -> Self {
        let mut bin = Self { count: 0, items: [0; MAX_IN_TILE as usize] };
        for (item, (index, _)) in bin.items.iter_mut().zip((0..).zip(all).filter(|(_, thing)| touches(thing)))
        {
            *item = index;
            bin.count += 1;
        }
        bin
    }

    pub(super) fn back_to_front<'a, T>(&'a self, all: &'a [T]) -> impl Iterator<Item = &'a T> {
        self.items[..self.count as usize].iter().rev().map(|index| &all[*index as usize])
    }
}

pub(super) fn bin_sprites(bounds: IVec4, rays: &[Ray], sprites: &[Sprite]) -> Bin {
    let reach =
        rays[bounds.x as usize..bounds.z as usize].iter().map(|ray| ray.column.reach).max().unwrap_or(0);
    Bin::of(sprites, |sprite| {
        let covers = IVec4::new(sprite.left, sprite.span.top, sprite.right, sprite.span.bottom);
        overlap(bounds, covers) && sprite.span.near < reach
    })
}

pub(super) fn bin_quads(bounds: IVec4, quads: &[Quad]) -> Bin {
    Bin::of(quads, |quad| overlap(bounds, (quad.at, quad.end).into()))
}
