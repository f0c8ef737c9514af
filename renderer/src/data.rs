//! What the stages hand to each other, laid out exactly as in `data.wgsl`.
//!
//! Lengths are in cells, with 16 bits after the point. A depth is measured along the way that the camera faces.
//! A tangent is a distance across or up the view, for each cell of depth. A flag is 0 or 1.

use bytemuck::{Pod, Zeroable};
use embercast_shaders::{MOST_TILES_ACROSS, PATCH, ROUND_IN_TILE, SLATS, Span, TILE, TILE_WORDS};
use glam::{IVec2, IVec3, IVec4, UVec2, UVec4};

/// What is the same for a whole frame.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct View {
    /// The picture, in pixels.
    pub(crate) size: IVec2,
    /// The room, in cells.
    pub(crate) grid: IVec2,
    pub(crate) eye: IVec3,
    /// In 65,536 steps to a turn.
    pub(crate) facing: i32,
    /// A step of one cell that way.
    pub(crate) forward: IVec2,
    /// The tangent of the picture's middle row.
    pub(crate) pitch: i32,
    /// The tangent that half a pixel spans, with 26 bits after the point.
    pub(crate) half_pixel: i32,
    pub(crate) ambient: IVec3,
    /// The pixels that a tangent of 1 spans, with 8 bits after the point.
    pub(crate) focal: i32,
    /// Two to this power light cells lie along a cell's edge.
    pub(crate) detail_shift: u32,
    /// The fewest rows from one knot to the next: a power of two that divides a tile.
    pub(crate) stride: i32,
    pub(crate) classic: i32,
    pub(crate) flashlight: i32,
    /// The sky's texture.
    pub(crate) sky: i32,
    /// The light map has so many rows of slots, with two to the power of `slot_shift` in each.
    pub(crate) slot_shift: u32,
    pub(crate) slot_rows: i32,
    pub(crate) tiles_across: i32,
    /// The fog's colour, of 255.
    pub(crate) fog: IVec3,
    /// The depth at which the fog is whole, and one over that. Both are 0 if there is none.
    pub(crate) fog_reach: i32,
    pub(crate) fog_rate: i32,
    /// The square root of the share of a surface that shows at no depth.
    pub(crate) fog_start: i32,
    /// The texture of water's surface, or -1 if no cell has water.
    pub(crate) water: i32,
    /// How many frames animated textures have moved on.
    pub(crate) frame: i32,
    /// The least work for each pixel that this frame needs: from `PLAIN` to `SMOOTH`.
    pub(crate) finish: i32,
    pub(crate) bounce: i32,
    pub(crate) corners: i32,
    /// A tier's height is two to this power, and tier 0 starts at height 0. It is 0 if there are no tiers.
    pub(crate) tier_shift: u32,
    pub(crate) storeys: i32,
    /// 0 unless there are storeys over the ground, or prisms that light has to do with. Then it tells how much work a
    /// shadow ray may have in one cell, from 1 up.
    pub(crate) stacked: i32,
    /// Whether rays may meet storeys or any prisms.
    pub(crate) shaped: i32,
    /// Whether the smooth finish takes the nearest texel, and doesn't blend four.
    pub(crate) sharp: i32,
    /// The first row of the screen tiles that are near the horizon, and the row after their last.
    pub(crate) horizon: IVec2,
    /// The columns in one strip of a GPU's frame: a power of two, up to a tile's.
    pub(crate) strip: i32,
    /// The rows of a tile's column that one thread of a GPU lays billboards or quads over: some whole blocks.
    pub(crate) laid_rows: i32,
    /// The cores of a software adapter, whose workgroups are interleaved. It is 1 for a hardware GPU.
    pub(crate) cores: i32,
    /// The number of the last screen tile, which is its bin's too.
    pub(crate) last_bin: i32,
    pub(crate) unused: IVec2,
}

/// Where a GPU keeps the spans of a screen tile's columns, or of those of them that are in a round.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Shelf {
    /// Where it starts, in quarters of a span.
    pub(crate) first: i32,
    /// The places that each column has for spans, and after those for panes.
    pub(crate) spans: i32,
    pub(crate) panes: i32,
    pub(crate) columns: i32,
}

impl Shelf {
    /// Where the column that is so far along it has a quarter of the span in one of its places.
    pub(crate) fn quarter_at(&self, along: i32, place: i32, quarter: i32) -> usize {
        (self.first + (place * 4 + quarter) * self.columns + along) as usize
    }
}

/// The part of a frame that a GPU is given at once.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Round {
    /// Its first column, and the one after its last.
    pub(crate) left: i32,
    pub(crate) right: i32,
    /// The rows in which one thread paints a column's spans: some whole tiles.
    pub(crate) rows: i32,
    /// How many sprites, or quads, it has.
    pub(crate) items: i32,
    /// Whether it is the first for its columns, and so has no progress to go on from.
    pub(crate) opens: i32,
    /// Whether it goes on with the sprites of the round before.
    pub(crate) repeats: i32,
    /// Whether its sprites are the nearest.
    pub(crate) closes: i32,
    /// Whether another follows for its columns.
    pub(crate) more: i32,
    pub(crate) shelves: [Shelf; MOST_TILES_ACROSS as usize],
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Light {
    pub(crate) at: IVec3,
    pub(crate) inverse_radius: i32,
    pub(crate) colour: IVec3,
    /// The least distance whose product with `inverse_radius` is 2³² or more.
    pub(crate) radius: i32,
    /// The first cell and the last of a rectangle round it in which nothing casts a shadow, or else its own cell.
    pub(crate) clearing: IVec4,
    /// The storey of the space that it is in; -1 if it is in a floor or a ceiling.
    pub(crate) storey: i32,
    /// Whether a light cell in its clearing needs no ray.
    pub(crate) in_the_open: bool,
}

/// Lights to add to one patch of light cells.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Job {
    /// The patch's north-west light cell.
    pub(crate) corner: IVec2,
    /// A bit for each of the patch's light cells that is lit, row by row. In a bounce, all floors are, and these are its tiers'.
    pub(crate) wanted: UVec2,
    /// Where its lights start, among those of its batch.
    pub(crate) first: i32,
    pub(crate) count: i32,
    /// The slot that it writes.
    pub(crate) slot: i32,
    /// The slot that it starts from, or `NO_SLOT`. In a bounce, that of the patch's lowest tier.
    pub(crate) source: i32,
    pub(crate) storey: i32,
    /// Its tier, its ledge, or `NO_TIER`.
    pub(crate) tier: i32,
    /// In a bounce, the patch's lowest tier, and how many it has.
    pub(crate) lowest: i32,
    pub(crate) tiers: i32,
}

/// The baked light of one light cell, at three heights. 256 shows a texture as painted.
///
/// Each height has red, green and blue of 16 bits. The spare halves of the first two hold the light's direction,
/// and that of the third tells which neighbours it is joined to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct PackedLight {
    pub(crate) floor: UVec2,
    pub(crate) middle: UVec2,
    pub(crate) ceiling: UVec2,
}

pub(crate) const SLOT_CELLS: usize = (PATCH * PATCH) as usize;

/// A patch of light cells, row by row.
pub(crate) type Slot = [PackedLight; SLOT_CELLS];

impl PackedLight {
    pub(crate) const DARK: Self = Self { floor: UVec2::ZERO, middle: UVec2::ZERO, ceiling: UVec2::ZERO };
}

/// What a column's ray found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Column {
    /// Where the ray is for each cell of depth.
    pub(crate) direction: IVec2,
    /// Its tangent, to the right.
    pub(crate) side: i32,
    /// The greatest depth that it came to, or -1 if it found more than a GPU had room for.
    pub(crate) reach: i32,
    pub(crate) spans: i32,
    /// How many of the spans filled the column from the top.
    pub(crate) uppers: i32,
    pub(crate) panes: i32,
    /// The first row that any pane has, and in the high half the row after the last.
    pub(crate) pane_rows: i32,
}

/// A sprite, projected, or a slice of a tall one. Each of its columns is `span`, with `u_rate` times the column's tangent added to `u`.
///
/// It may be a decal too. Then `at` is its middle, `span` has its rows and its least depth, and `u_rate` and the span's
/// `v_rate` are one over its width and its height.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Sprite {
    pub(crate) at: IVec3,
    pub(crate) height: i32,
    /// A step of one cell to a decal's right. For a sprite, the columns and the rows of the whole of which it is a slice
    /// or a layer: the first of each, and in the high half the one after the last.
    pub(crate) across: IVec2,
    pub(crate) width: i32,
    /// From `FACING` to `ON_CEILING`.
    pub(crate) placing: i32,
    pub(crate) left: i32,
    /// The column after its last.
    pub(crate) right: i32,
    pub(crate) u_rate: i32,
    /// The heights between which the air round it has light.
    pub(crate) air_low: i32,
    pub(crate) air_high: i32,
    /// The storey of that air, and the ledge that it stands on or 0.
    pub(crate) storey: i32,
    pub(crate) ledge: i32,
    /// It shows in no column whose ray ends before this depth.
    pub(crate) nearest: i32,
    pub(crate) span: Span,
}

/// A sprite that faces the eye, with its light, made ready to paint.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Billboard {
    /// Its first column, and in the high half the column after its last.
    pub(crate) columns: i32,
    /// The same for its rows.
    pub(crate) rows: i32,
    /// It shows in no column whose ray ends before this depth.
    pub(crate) depth: i32,
    /// The pixels that a cell spans there. A GPU keeps these four fields for whatever is not a billboard too, to bin it by,
    /// and tells that by a scale of 0.
    pub(crate) scale: i32,
    /// Where in its picture its first pixel lies, and how far on the next one, in the units that `PLACE_BITS` sets.
    pub(crate) uv: IVec2,
    pub(crate) uv_step: IVec2,
    /// Where the atlas has its picture's mip level. That level's width, and in the high half its height.
    pub(crate) start: i32,
    pub(crate) size: i32,
    /// A stripe is two to this power high in its picture, which is at most a texel.
    pub(crate) stripe_bits: i32,
    /// The share of the way from its top to its bottom that half a stripe is, with 28 bits after the point.
    pub(crate) half_stripe: i32,
    /// Its light at its first row, at its middle and at its last, as words of the light map. Fog has dimmed it already.
    pub(crate) light: IVec3,
    /// What fog adds to a pixel that it covers, as a pixel.
    pub(crate) haze: i32,
}

/// A quad, cut to the picture.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Quad {
    pub(crate) at: IVec2,
    /// The pixel after its last, on each axis.
    pub(crate) end: IVec2,
    /// Where in its picture its first pixel lies, and how far on the next one: texels, with 16 bits after the point.
    pub(crate) start: IVec2,
    pub(crate) step: IVec2,
    /// A texel that it is multiplied by.
    pub(crate) tint: u32,
    /// Where its picture starts in the atlas, and that picture's width: 0 if it is cut from the sheet.
    pub(crate) first: i32,
    pub(crate) row: i32,
    pub(crate) unused: i32,
}

/// What one column of a tile has left to paint, from one round to the next.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(crate) struct Progress {
    sprites: i32,
    panes: i32,
    /// Rows of the farthest pane that are painted already.
    rows: i32,
}

/// For each of a tile's slats, and each of its blocks, a bit for each of 32 billboards that touches it.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(crate) struct Touches {
    slats: [UVec4; 2],
    blocks: UVec4,
}

/// A round's sprites or quads that touch a screen tile, from front to back. Only a GPU has these.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(16))]
pub(crate) struct Bin {
    touches: [Touches; TILE_WORDS as usize],
    /// One workgroup's part of each list of slats, in whichever tiles they are. Past a list's end it has -1.
    busy: [[i32; SLATS as usize]; 2],
    /// A bit for each of its slats that has a sprite other than a billboard.
    other_slats: u32,
    /// The same for those that have a billboard or a quad, and for those that have a pane.
    block_slats: u32,
    pane_slats: u32,
    count: i32,
    /// So many of its items are billboards, and those are the first.
    billboards: i32,
    /// Where the table of copies has those, side by side.
    first_copy: i32,
    items: [i32; ROUND_IN_TILE as usize],
    progress: [Progress; TILE as usize],
}

/// Where a slot has a light cell.
#[inline(always)]
pub(crate) fn within_slot(at: IVec2) -> usize {
    ((at.y & (PATCH - 1)) * PATCH + (at.x & (PATCH - 1))) as usize
}

#[cfg(test)]
mod tests {
    use std::mem::offset_of;

    use super::*;

    fn wgsl_layout(module: &naga::Module, name: &str) -> (usize, Vec<(String, usize)>) {
        let (_, found) = module.types.iter().find(|(_, found)| found.name.as_deref() == Some(name)).unwrap();
        let naga::TypeInner::Struct { members, span } = &found.inner else {
            panic!("{name} is not a struct")
        };
        (
            *span as usize,
            members.iter().map(|field| (field.name.clone().unwrap(), field.offset as usize)).collect(),
        )
    }

    #[test]
    fn every_shared_struct_is_laid_out_as_in_wgsl() {
        let module = naga::front::wgsl::parse_str(embercast_shaders::WGSL).unwrap();
        macro_rules! check {
            ($($name:ident { $($field:ident)* })*) => {$(
                let fields = vec![$((stringify!($field).to_owned(), offset_of!($name, $field))),*];
                assert_eq!((size_of::<$name>(), fields), wgsl_layout(&module, stringify!($name)));
            )*};
        }
        check! {
            View {
                size grid eye facing forward pitch half_pixel ambient focal detail_shift stride classic flashlight sky
                slot_shift slot_rows tiles_across fog fog_reach fog_rate fog_start water frame finish bounce corners
                tier_shift storeys stacked shaped sharp horizon strip laid_rows cores last_bin
            }
            Shelf { first spans panes columns }
            Round { left right rows items opens repeats closes more shelves }
            Job { corner wanted first count slot source storey tier lowest tiers }
            PackedLight { floor middle ceiling }
            Column { direction side reach spans uppers panes pane_rows }
            Sprite { at height across width placing left right u_rate air_low air_high storey ledge nearest span }
            Quad { at end start step tint first row unused }
            Progress { sprites panes rows }
            Billboard { columns rows depth scale uv uv_step start size stripe_bits half_stripe light haze }
            Touches { slats blocks }
            Bin { touches busy other_slats block_slats pane_slats count billboards first_copy items progress }
        }
    }
}
