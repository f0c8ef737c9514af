//! Bin: lights each sprite, and lists for each screen tile the sprites and quads that touch it.

use std::ops::Range;

use embercast_shaders::{AS_PAINTED, FACING, GLOWING, ON_WALL, TILE};

use super::Inputs;
use super::billboard::Stripe;
use super::lanes::{Lanes, Work};
use super::light::{even_light, with_light};
use crate::data::{Billboard, Quad, Sprite};

/// The work of lighting some sprites, one to a lane. A decal takes the light of what it lies on.
pub(super) struct LightSprites<'a> {
    pub(super) inputs: &'a Inputs<'a>,
    pub(super) sprites: &'a mut [Sprite],
    pub(super) billboards: &'a mut [Billboard],
}

impl Work for LightSprites<'_> {
    #[inline(always)]
    fn run<N: Lanes>(self) {
        N::compiled(
            #[inline(always)]
            || {
                for (some, boards) in
                    self.sprites.chunks_mut(N::COUNT).zip(self.billboards.chunks_mut(N::COUNT))
                {
                    // Lanes that have no sprite of their own work on the last again.
                    let [low, middle, high] =
                        self.inputs.sprite_light::<N>(|lane| &some[lane.min(some.len() - 1)]);
                    let [low, middle, high] = [low.each(), middle.each(), high.each()];
                    for (lane, sprite) in
                        some.iter_mut().enumerate().filter(|(_, sprite)| sprite.placing < ON_WALL)
                    {
                        let light = [low[lane], middle[lane], high[lane]];
                        let glows = sprite.span.kind == GLOWING;
                        sprite.span =
                            with_light(sprite.span, if glows { even_light(AS_PAINTED) } else { light });
                    }
                    // Decals come last, and their spans are not those of anything upright.
                    let facing = some.partition_point(|sprite| sprite.placing == FACING);
                    if facing > 0 && self.inputs.view.has_billboards() {
                        let made = self.inputs.billboards::<N>(|lane| &some[lane.min(facing - 1)]);
                        boards[..facing].copy_from_slice(&made[..facing]);
                    }
                }
            },
        );
    }
}

/// A sprite, and if that is a billboard, where its stripes are kept.
#[derive(Clone)]
pub(super) struct Listed<'a> {
    pub(super) sprite: &'a Sprite,
    pub(super) billboard: Option<&'a Billboard>,
    pub(super) stripes: Range<usize>,
}

/// What touches some part of the picture, from back to front.
#[derive(Default)]
pub(super) struct Bin<'a> {
    pub(super) sprites: Vec<Listed<'a>>,
    pub(super) quads: Vec<&'a Quad>,
}

impl<'a> Bin<'a> {
    /// What touches some rows. It adds the billboards' stripes there.
    #[inline(always)]
    pub(super) fn of_band<N: Lanes>(
        inputs: &Inputs<'a>,
        rows: &Range<i32>,
        stripes: &mut Vec<Stripe>,
    ) -> Self {
        let touches = |first: i32, end: i32| (first < rows.end) & (end > rows.start);
        let mut sprites = Vec::new();
        for (sprite, board) in inputs.sprites.iter().zip(inputs.billboards).rev() {
            if !touches(sprite.span.top, sprite.span.bottom) {
                continue;
            }
            let first = stripes.len();
            let billboard = (sprite.placing == FACING && inputs.view.has_billboards()).then_some(board);
            if let Some(board) = billboard {
                board.add_stripes::<N>(
                    rows.start.max(sprite.span.top)..rows.end.min(sprite.span.bottom),
                    stripes,
                );
            }
            sprites.push(Listed { sprite, billboard, stripes: first..stripes.len() });
        }
        let quads = inputs.quads.iter().rev().filter(|quad| touches(quad.at.y, quad.end.y));
        Self { sprites, quads: quads.collect() }
    }

    /// Becomes what touches one tile of a band, which starts at the column `left`, and whose rays reach so far.
    pub(super) fn fill(&mut self, band: &Self, left: i32, reach: i32) {
        let touches = |first: i32, end: i32| (first < left + TILE) & (end > left);
        let shows = |Listed { sprite, .. }: &&Listed<'_>| {
            touches(sprite.left, sprite.right) && sprite.nearest < reach
        };
        self.sprites.clear();
        self.sprites.extend(band.sprites.iter().filter(shows).cloned());
        self.quads.clear();
        self.quads.extend(band.quads.iter().filter(|quad| touches(quad.at.x, quad.end.x)));
    }
}
