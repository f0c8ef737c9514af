//! Bin: lights each sprite, and lists for each screen tile the sprites or quads that touch it, front to back.

use embercast_shaders::{AS_PAINTED, GLOWING, MAX_IN_TILE, MAX_IN_VIEW, SPRITE_RELIEF, TILE};
use glam::{IVec2, IVec4, Vec4Swizzles};

use super::Inputs;
use super::fixed::scale2;
use super::light::even_light;
use crate::data::{Bin, Sprite, View};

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
    fn tile_bounds(&self, tile: IVec2) -> IVec4 {
        (tile * TILE, ((tile + 1) * TILE).min(self.size)).into()
    }
}

fn overlap(a: IVec4, b: IVec4) -> bool {
    a.xy().max(b.xy()).cmplt(a.zw().min(b.zw())).all()
}

impl Bin {
    /// The first of some numbers, as many as fit.
    fn of(numbers: impl Iterator<Item = usize>) -> Self {
        let mut bin = Self { count: 0, items: [0; MAX_IN_TILE as usize] };
        for (item, number) in bin.items.iter_mut().zip(numbers) {
            *item = number as i32;
            bin.count += 1;
        }
        bin
    }

    pub(super) fn back_to_front<'a, T>(&'a self, all: &'a [T]) -> impl Iterator<Item = &'a T> {
        self.items[..self.count as usize].iter().rev().map(|index| &all[*index as usize])
    }
}

/// A screen tile, with what touches it.
pub(super) struct Tile {
    /// Its first pixel and the one past its last.
    pub(super) bounds: IVec4,
    pub(super) sprites: Bin,
    pub(super) quads: Bin,
}

/// Some of a frame's sprites or quads, with a bit for each.
struct Few([u64; MAX_IN_VIEW as usize / 64], usize);

impl Few {
    fn of<T>(all: &[T], picks: impl Fn(&T) -> bool) -> Self {
        let mut few = Self([0; _], all.len().div_ceil(64));
        for (word, things) in few.0.iter_mut().zip(all.chunks(64)) {
            *word = things.iter().rev().fold(0, |bits, thing| bits << 1 | u64::from(picks(thing)));
        }
        few
    }

    fn numbers(&self) -> impl Iterator<Item = usize> {
        self.0[..self.1].iter().enumerate().flat_map(|(index, word)| {
            let rests = std::iter::successors(Some(*word), |rest| Some(rest & rest.wrapping_sub(1)));
            rests.take_while(|rest| *rest != 0).map(move |rest| index * 64 + rest.trailing_zeros() as usize)
        })
    }
}

/// The row of tiles that starts at `top`, from left to right. Each looks only at what has rows in it.
pub(super) fn tiles_of<'a>(inputs: &'a Inputs<'_>, top: i32) -> impl Iterator<Item = Tile> + 'a {
    let Inputs { view, rays, sprites, quads, .. } = inputs;
    let some_sprites = Few::of(sprites, |sprite| (sprite.span.top < top + TILE) & (sprite.span.bottom > top));
    let some_quads = Few::of(quads, |quad| (quad.at.y < top + TILE) & (quad.end.y > top));
    (0..view.tiles_across).map(move |across| {
        let bounds = view.tile_bounds(IVec2::new(across, top / TILE));
        let rays = &rays[bounds.x as usize..bounds.z as usize];
        let shows = |sprite: &Sprite| {
            overlap(bounds, IVec4::new(sprite.left, sprite.span.top, sprite.right, sprite.span.bottom))
                && rays.iter().any(|ray| sprite.span.near < ray.column.reach)
        };
        let covers = |number: &usize| overlap(bounds, (quads[*number].at, quads[*number].end).into());
        Tile {
            bounds,
            sprites: Bin::of(some_sprites.numbers().filter(|number| shows(&sprites[*number]))),
            quads: Bin::of(some_quads.numbers().filter(covers)),
        }
    })
}
