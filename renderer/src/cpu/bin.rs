//! Bin: lights each sprite, and lists for each screen tile the sprites and quads that touch it.

use std::ops::Range;

use embercast_shaders::{AS_PAINTED, FACING, GLOWING, ON_WALL};

use super::Inputs;
use super::billboard::Stripe;
use super::lanes::{Lanes, MOST_LANES, Work, lanes_in};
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

/// Where some sprites are, field by field, so that one can be tried in each lane. Any that are left over have no columns.
#[derive(Clone, Default)]
struct Bounds {
    left: [u32; MOST_LANES],
    right: [u32; MOST_LANES],
    nearest: [u32; MOST_LANES],
}

/// One of a bin's sprites that may show in a swath.
pub(super) struct InSwath {
    number: usize,
    columns: Range<i32>,
}

/// What touches a band of the picture, from back to front.
pub(super) struct Bin<'a> {
    pub(super) sprites: Vec<Listed<'a>>,
    bounds: Vec<Bounds>,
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
            bin.add(Listed { sprite, billboard, stripes: first..bin.stripes.len() });
        }
        bin
    }

    #[inline(always)]
    fn add(&mut self, listed: Listed<'a>) {
        let lane = self.sprites.len() % MOST_LANES;
        let group = self.sprites.len() / MOST_LANES;
        self.bounds.resize(group + 1, Bounds::default());
        let bounds = &mut self.bounds[group];
        bounds.left[lane] = listed.sprite.left as u32;
        bounds.right[lane] = listed.sprite.right as u32;
        bounds.nearest[lane] = listed.sprite.nearest as u32;
        self.sprites.push(listed);
    }

    /// Lists the sprites that may show in some columns whose rays reach so far.
    #[inline(always)]
    pub(super) fn pick<N: Lanes>(&self, columns: Range<i32>, reach: i32, picked: &mut Vec<InSwath>) {
        picked.clear();
        for (group, bounds) in self.bounds.iter().enumerate() {
            for first in (0..MOST_LANES).step_by(N::COUNT) {
                let shows = N::load(&bounds.left[first..]).below(columns.end)
                    & N::from(columns.start).below(N::load(&bounds.right[first..]))
                    & N::load(&bounds.nearest[first..]).below(reach);
                for lane in lanes_in(shows).map(|lane| first + lane) {
                    let columns = bounds.left[lane] as i32..bounds.right[lane] as i32;
                    picked.push(InSwath { number: group * MOST_LANES + lane, columns });
                }
            }
        }
    }
}

/// Lists the numbers of those of a swath's sprites that have any of some columns.
#[inline(always)]
pub(super) fn pick_again(in_swath: &[InSwath], columns: Range<i32>, picked: &mut Vec<usize>) {
    picked.resize(in_swath.len(), 0);
    let mut count = 0;
    // A branch for each would be guessed wrong too often.
    for sprite in in_swath {
        picked[count] = sprite.number;
        count += usize::from((sprite.columns.start < columns.end) & (sprite.columns.end > columns.start));
    }
    picked.truncate(count);
}
