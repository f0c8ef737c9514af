//! Bin: lights each sprite, and lists for each screen tile the sprites and quads that touch it.

use std::ops::Range;

use embercast_shaders::{AS_PAINTED, FACING, GLOWING, ON_WALL};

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

/// A sprite that touches a band.
pub(super) struct Listed<'a> {
    pub(super) sprite: &'a Sprite,
    /// If it is a billboard: that, and where the band keeps its stripes.
    pub(super) billboard: Option<&'a Billboard>,
    pub(super) stripes: Range<usize>,
}

/// What touches a band of the picture, from back to front.
pub(super) struct Bin<'a> {
    pub(super) sprites: Vec<Listed<'a>>,
    /// The first column of each sprite, the column after its last and its least depth. They lie together to be searched.
    bounds: Vec<[i32; 3]>,
    pub(super) stripes: Vec<Stripe>,
    pub(super) quads: Vec<&'a Quad>,
}

impl<'a> Bin<'a> {
    /// What touches some rows.
    #[inline(always)]
    pub(super) fn of_band<N: Lanes>(inputs: &Inputs<'a>, rows: &Range<i32>) -> Self {
        let touches = |first: i32, end: i32| (first < rows.end) & (end > rows.start);
        let quads = inputs.quads.iter().rev().filter(|quad| touches(quad.at.y, quad.end.y)).collect();
        let mut bin = Self { sprites: Vec::new(), bounds: Vec::new(), stripes: Vec::new(), quads };
        for (sprite, board) in inputs.sprites.iter().zip(inputs.billboards).rev() {
            if !touches(sprite.span.top, sprite.span.bottom) {
                continue;
            }
            let first = bin.stripes.len();
            let billboard = (sprite.placing == FACING && inputs.view.has_billboards()).then_some(board);
            if let Some(board) = billboard {
                let own = rows.start.max(sprite.span.top)..rows.end.min(sprite.span.bottom);
                board.add_stripes::<N>(own, &mut bin.stripes);
            }
            bin.sprites.push(Listed { sprite, billboard, stripes: first..bin.stripes.len() });
            bin.bounds.push([sprite.left, sprite.right, sprite.nearest]);
        }
        bin
    }

    /// Of the sprites with some numbers, lists those that may show in some columns whose rays reach so far.
    #[inline(always)]
    pub(super) fn pick(
        &self,
        numbers: impl ExactSizeIterator<Item = usize>,
        columns: Range<i32>,
        reach: i32,
        picked: &mut Vec<usize>,
    ) {
        picked.resize(numbers.len(), 0);
        let mut count = 0;
        // A branch for each would be guessed wrong too often.
        for number in numbers {
            let [left, right, nearest] = self.bounds[number];
            picked[count] = number;
            count += usize::from((left < columns.end) & (right > columns.start) & (nearest < reach));
        }
        picked.truncate(count);
    }
}
