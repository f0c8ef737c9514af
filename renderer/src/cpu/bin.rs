//! Bin: lights each sprite, and lists for each screen tile the sprites and quads that touch it.

use embercast_shaders::{AS_PAINTED, GLOWING, ON_WALL, TILE};

use super::Inputs;
use super::light::{even_light, with_light};
use crate::data::{Quad, Sprite};

/// A decal takes the light of what it lies on.
pub(super) fn light_sprite(inputs: &Inputs<'_>, sprite: &mut Sprite) {
    if sprite.placing >= ON_WALL {
        return;
    }
    let light =
        if sprite.span.kind == GLOWING { even_light(AS_PAINTED) } else { inputs.sprite_light(sprite) };
    sprite.span = with_light(sprite.span, light);
}

/// What touches some part of the picture, from back to front.
#[derive(Default)]
pub(super) struct Bin<'a> {
    pub(super) sprites: Vec<&'a Sprite>,
    pub(super) quads: Vec<&'a Quad>,
}

impl<'a> Bin<'a> {
    /// What touches the row of tiles that starts at `top`.
    pub(super) fn of_band(inputs: &Inputs<'a>, top: i32) -> Self {
        let touches = |first: i32, end: i32| (first < top + TILE) & (end > top);
        let sprites =
            inputs.sprites.iter().rev().filter(|sprite| touches(sprite.span.top, sprite.span.bottom));
        let quads = inputs.quads.iter().rev().filter(|quad| touches(quad.at.y, quad.end.y));
        Self { sprites: sprites.collect(), quads: quads.collect() }
    }

    /// Becomes what touches one tile of a band, which has the columns from `left` to just before `right`.
    pub(super) fn fill(&mut self, band: &Self, inputs: &Inputs<'_>, left: i32, right: i32) {
        let rays = &inputs.rays[left as usize..right as usize];
        let touches = |first: i32, end: i32| (first < right) & (end > left);
        let reached = |sprite: &Sprite| rays.iter().any(|ray| sprite.span.near < ray.column.reach);
        self.sprites.clear();
        self.sprites.extend(
            band.sprites.iter().filter(|sprite| touches(sprite.left, sprite.right) && reached(sprite)),
        );
        self.quads.clear();
        self.quads.extend(band.quads.iter().filter(|quad| touches(quad.at.x, quad.end.x)));
    }
}
