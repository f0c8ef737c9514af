//! Packs every texture, at every size down to one texel, into one array of words.
//!
//! The array starts with a table. For each texture and each power of two of a footprint it has two words: where the
//! right size starts, and its width and height. So a shader picks a size without knowing how many there are.
//! After those come the words that describe the texture as a whole.
//!
//! A wall or a floor has no use for its opacity, so there that byte holds the share that does not glow.

use std::collections::BTreeMap;
use std::sync::Arc;

use embercast_scene::{Art, Colour, Glow, Texture, TextureId, limits};
use embercast_shaders::{
    ALBEDO, AS_PAINTED, FOOTPRINTS, FRAMES, GLOWS, HEADROOM, MARGINS, ONE, RELIEF, SPREAD, TABLE_WORDS,
};
use glam::UVec2;

/// The table has room for at least so many more textures than it was made for.
const SPARE_ENTRIES: usize = 512;
/// One texel in so many may clip, so that a few white specks don't keep a dark texture from brightening.
const MAY_CLIP: usize = 20;
const LARGEST_SPAN: UVec2 = UVec2::splat(limits::TEXTURE_SPAN);

#[derive(Debug, Default)]
pub(crate) struct Atlas {
    pub(crate) words: Vec<u32>,
    art: Option<Arc<Art>>,
    /// Where each texture starts. Its sizes follow one another, from the largest.
    starts: Vec<u32>,
    /// Whether it is for the smooth finish. Then each normal map follows its texture, at the same sizes.
    smooth: bool,
    /// How many textures the table has room for.
    entries: usize,
}

impl Atlas {
    pub(crate) fn table_words(&self) -> usize {
        self.entries * TABLE_WORDS as usize
    }

    /// Takes in what is new, if anything is, and tells at which word that starts.
    pub(super) fn update(&mut self, art: &Arc<Art>, smooth: bool) -> Option<usize> {
        let old = self.art.replace(art.clone()).filter(|_| self.smooth == smooth);
        if old.as_ref().is_some_and(|old| Arc::ptr_eq(old, art)) {
            return None;
        }
        let kept = old.filter(|old| art.textures.len() <= self.entries && extends(art, old));
        let kept = kept.map_or(0, |old| old.textures.len());
        let first = if kept == 0 { 0 } else { self.words.len() };
        if kept == 0 {
            self.smooth = smooth;
            self.starts.clear();
            self.entries = art.textures.len() * 5 / 4 + SPARE_ENTRIES;
            self.words = vec![0; self.table_words()];
        }
        if art.textures.is_empty() {
            // What closes a column that meets nothing is drawn with the first texture, so there must be one.
            self.add(art, TextureId(0), &Texture::flat(Colour::hex(0)));
        }
        for (index, texture) in art.textures.iter().enumerate().skip(kept) {
            self.add(art, TextureId(index as u16), texture);
        }
        for id in art.frames.keys().filter(|id| usize::from(id.0) < art.textures.len()) {
            self.share_headroom(*id);
        }
        Some(first)
    }

    fn add(&mut self, art: &Art, id: TextureId, painted: &Texture) {
        let words = &mut self.words;
        let table = usize::from(id.0) * TABLE_WORDS as usize;
        let masked = match art.glows.get(&id) {
            Some(Glow::Mask(mask)) => Some(with_mask(painted, mask)),
            _ => None,
        };
        let texture = masked.as_ref().unwrap_or(painted);
        let mut sizes = Vec::new();
        let mut add = |level: &Texture| {
            sizes.push([words.len() as u32, level.width | level.height << 16, margins_of(level)]);
            words.extend(&level.texels);
        };
        add(texture);
        // Pixel art is often enlarged. Unless it is smoothed, its own size looks the same, and is read far faster.
        let mut finest = 0;
        let mut enlarged = !self.smooth && is_doubled(texture);
        for level in std::iter::successors(halve(texture), halve) {
            add(&level);
            finest += usize::from(enlarged);
            enlarged = enlarged && is_doubled(&level);
        }
        self.starts.push(sizes[0][0]);
        for power in 0..FOOTPRINTS as usize {
            // The least footprint of this power, in texels. It takes the size at which that is under two.
            let texels = (texture.width.max(texture.height) << power) >> 16;
            let level = (texels.max(1).ilog2() as usize).clamp(finest, sizes.len() - 1);
            let entry = table + power * 2;
            words[entry..entry + 2].copy_from_slice(&sizes[level][..2]);
            words[table + MARGINS as usize + power] = sizes[level][2];
        }
        let frames = art.frames.get(&id).map_or(1, |frames| usize::from(*frames));
        words[table + ALBEDO as usize] = words[words.len() - 1];
        words[table + FRAMES as usize] = frames.min(art.textures.len() - usize::from(id.0)).max(1) as u32;
        words[table + HEADROOM as usize] = headroom(painted);
        words[table + GLOWS as usize] = if masked.is_some() { u32::MAX } else { 0 };
        let cells = art.spans.get(&id).map_or(UVec2::ONE, |cells| cells.clamp(UVec2::ONE, LARGEST_SPAN));
        let lacking = ONE as u32 - (ONE as u32 + cells / 2) / cells;
        words[table + SPREAD as usize] = lacking.x | lacking.y << 16;
        if let Some(normals) = art.normals.get(&id).filter(|_| self.smooth) {
            let normals = normals.stretched(texture.width, texture.height);
            words[table + RELIEF as usize] = words.len() as u32 - sizes[0][0];
            std::iter::successors(Some(normals), halve).for_each(|level| words.extend(&level.texels));
        }
    }

    /// Gives an animated texture's frames the headroom of the first, so that it doesn't flicker in bright light.
    fn share_headroom(&mut self, id: TextureId) {
        let word =
            |frame: usize, word: i32| (usize::from(id.0) + frame) * TABLE_WORDS as usize + word as usize;
        for frame in 1..self.words[word(0, FRAMES)] as usize {
            self.words[word(frame, HEADROOM)] = self.words[word(0, HEADROOM)];
        }
    }

    /// Where a texture of some size starts once it has been halved so many times, and its size then.
    pub(super) fn halved(&self, texture: usize, mut size: UVec2, times: u32) -> (u32, UVec2) {
        let mut start = self.starts[texture];
        for _ in 0..times.min(size.max_element().max(1).ilog2()) {
            start += size.element_product();
            size = (size / 2).max(UVec2::ONE);
        }
        (start, size)
    }

    /// The 256ths of a texture, at its left, top, right and bottom, in which a footprint finds nothing to draw.
    pub(super) fn margins(&self, texture: i32, footprint: i32) -> [u8; 4] {
        let power = footprint.clamp(1, 1 << (FOOTPRINTS - 1)).ilog2() as i32;
        self.words
            .get((texture * TABLE_WORDS + MARGINS + power) as usize)
            .map_or([0; 4], |word| word.to_le_bytes())
    }
}

/// Whether some art starts with all of the old, unchanged.
fn extends(art: &Art, old: &Art) -> bool {
    fn starts_with<T: PartialEq>(
        new: &BTreeMap<TextureId, T>,
        old: &BTreeMap<TextureId, T>,
        count: usize,
    ) -> bool {
        new.iter().take_while(|(id, _)| usize::from(id.0) < count).eq(old)
    }
    let count = old.textures.len();
    art.textures.starts_with(&old.textures)
        && starts_with(&art.glows, &old.glows, count)
        && starts_with(&art.normals, &old.normals, count)
        && starts_with(&art.frames, &old.frames, count)
        && starts_with(&art.spans, &old.spans, count)
        && old.frames.iter().all(|(id, frames)| usize::from(id.0) + usize::from(*frames) <= count)
}

/// How much more light than `AS_PAINTED` brings a texture's palest texels to full brightness.
///
/// A texel's strongest channel may clip a little first, as long as the next still has the detail.
fn headroom(texture: &Texture) -> u32 {
    const SAMPLES: usize = 2048;
    const FAINTEST: usize = 32;
    const MOST: u32 = 4 * AS_PAINTED as u32;
    let mut counts = [0; 256];
    // An odd step visits every column of most pictures.
    for texel in texture.texels.iter().step_by((texture.texels.len() / SAMPLES) | 1) {
        let [opacity, r, g, b] = texel.to_be_bytes().map(usize::from);
        let strongest = r.max(g).max(b);
        let next = r + g + b - strongest - r.min(g).min(b);
        let level = next.max(strongest * 7 / 8);
        if opacity >= FAINTEST {
            counts[if opacity == 255 { level } else { (level * 255 / opacity).min(255) }] += 1;
        }
    }
    let may_clip = counts.iter().sum::<usize>() / MAY_CLIP;
    let mut paler = 0;
    let palest = (1..256).rev().find(|level| {
        paler += counts[*level];
        paler > may_clip
    });
    palest.map_or(MOST, |level| (((255 - level) * AS_PAINTED as usize / level) as u32).min(MOST))
}

fn margins_of(level: &Texture) -> u32 {
    let width = level.width as usize;
    let height = level.height as usize;
    let rows = || level.texels.chunks(width.max(1));
    let (empty, blank) = (|texel: &&u32| **texel == 0, |row: &&[u32]| row.iter().all(|texel| *texel == 0));
    let counts = [
        (rows().map(|row| row.iter().take_while(empty).count()).min().unwrap_or(0), width),
        (rows().take_while(blank).count(), height),
        (rows().map(|row| row.iter().rev().take_while(empty).count()).min().unwrap_or(0), width),
        (rows().rev().take_while(blank).count(), height),
    ];
    // Filtering reaches half a texel farther.
    u32::from_le_bytes(counts.map(|(count, all)| ((count * 256).saturating_sub(128) / all.max(1)) as u8))
}

fn with_mask(texture: &Texture, mask: &[u8]) -> Texture {
    let glows = mask.iter().chain(std::iter::repeat(&0));
    let texels =
        texture.texels.iter().zip(glows).map(|(texel, glow)| texel & 0xffffff | u32::from(!glow) << 24);
    Texture { texels: texels.collect(), ..*texture }
}

/// Whether a texture is made of squares of 2 × 2 texels that are each one colour.
fn is_doubled(texture: &Texture) -> bool {
    let width = texture.width as usize;
    let is_square = |rows: &[u32]| {
        let (upper, lower) = rows.split_at(width);
        upper == lower && upper.chunks(2).all(|pair| pair[0] == pair[1])
    };
    let is_even = width.is_multiple_of(2) && texture.height.is_multiple_of(2) && !texture.texels.is_empty();
    is_even && texture.texels.chunks(2 * width).all(is_square)
}

/// The next smaller size, each of whose texels is the mean of those that it covers.
fn halve(texture: &Texture) -> Option<Texture> {
    if texture.texels.len() <= 1 {
        return None;
    }
    let width = (texture.width / 2).max(1);
    let height = (texture.height / 2).max(1);
    let covered = |at: u32, small: u32, large: u32| at * large / small..(at + 1) * large / small;
    let mean = |x: u32, y: u32| {
        let (mut sums, mut count) = ([0u32; 4], 0);
        for row in covered(y, height, texture.height) {
            for column in covered(x, width, texture.width) {
                let bytes = texture.texels[(row * texture.width + column) as usize].to_le_bytes();
                sums = std::array::from_fn(|channel| sums[channel] + u32::from(bytes[channel]));
                count += 1;
            }
        }
        u32::from_le_bytes(sums.map(|sum| ((sum + count / 2) / count) as u8))
    };
    let texels = (0..height).flat_map(|y| (0..width).map(move |x| mean(x, y))).collect();
    Some(Texture { width, height, texels })
}
