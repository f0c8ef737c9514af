//! Packs every texture, at every size down to one texel, into one array of words.
//!
//! The array starts with a table. For each texture and each power of two of a footprint it has two words: where the
//! right size starts, and its width and height. So a shader picks a size without knowing how many there are.
//! After those come the words that describe the texture as a whole.
//!
//! A wall or a floor has no use for its opacity, so there that byte holds the share that does not glow.

use embercast_scene::{Art, Colour, Glow, Texture, TextureId};
use embercast_shaders::{ALBEDO, FOOTPRINTS, FRAMES, MARGINS, RELIEF, TABLE_WORDS};

/// With `relief`, each normal map follows its texture, at the same sizes.
pub(super) fn pack(art: &Art, relief: bool) -> Vec<u32> {
    // What closes a column that meets nothing is drawn with the first texture, so there must be one.
    let blank = [Texture::flat(Colour::hex(0)).into()];
    let textures = if art.textures.is_empty() { &blank[..] } else { &art.textures };
    let mut words = vec![0; textures.len() * TABLE_WORDS as usize];
    for (index, texture) in textures.iter().enumerate() {
        let (id, table) = (TextureId(index as u16), index * TABLE_WORDS as usize);
        let masked = match art.glows.get(&id) {
            Some(Glow::Mask(mask)) => Some(with_mask(texture, mask)),
            _ => None,
        };
        let texture = masked.as_ref().unwrap_or(texture);
        let mut sizes = Vec::new();
        let mut add = |level: &Texture| {
            sizes.push([words.len() as u32, level.width | level.height << 16, margins_of(level)]);
            words.extend(&level.texels);
        };
        add(texture);
        std::iter::successors(halve(texture), halve).for_each(|level| add(&level));
        for power in 0..FOOTPRINTS as usize {
            // The least footprint of this power, in texels. It takes the size at which that is under two.
            let texels = (texture.width.max(texture.height) << power) >> 16;
            let level = (texels.max(1).ilog2() as usize).min(sizes.len() - 1);
            let entry = table + power * 2;
            words[entry..entry + 2].copy_from_slice(&sizes[level][..2]);
            words[table + MARGINS as usize + power] = sizes[level][2];
        }
        let mean = words[words.len() - 1];
        let frames = art.frames.get(&id).map_or(1, |frames| usize::from(*frames));
        words[table + ALBEDO as usize] = mean;
        words[table + FRAMES as usize] = frames.clamp(1, textures.len() - index) as u32;
        if let Some(normals) = art.normals.get(&id).filter(|_| relief) {
            let normals = normals.stretched(texture.width, texture.height);
            words[table + RELIEF as usize] = words.len() as u32 - sizes[0][0];
            std::iter::successors(Some(normals), halve).for_each(|level| words.extend(&level.texels));
        }
    }
    words
}

/// The 256ths of a texture, at its left, top, right and bottom, in which a footprint finds nothing to draw.
pub(super) fn margins(atlas: &[u32], texture: i32, footprint: i32) -> [u8; 4] {
    let power = footprint.clamp(1, 1 << (FOOTPRINTS - 1)).ilog2() as i32;
    atlas.get((texture * TABLE_WORDS + MARGINS + power) as usize).map_or([0; 4], |word| word.to_le_bytes())
}

fn margins_of(level: &Texture) -> u32 {
    let (width, height) = (level.width as usize, level.height as usize);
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

/// The next smaller size, each of whose texels is the mean of those that it covers.
fn halve(texture: &Texture) -> Option<Texture> {
    if texture.texels.len() <= 1 {
        return None;
    }
    let (width, height) = ((texture.width / 2).max(1), (texture.height / 2).max(1));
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
