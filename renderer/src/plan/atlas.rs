//! Packs every texture, at every size down to one texel, into one array of words.
//!
//! The array starts with a table. For each texture and each power of two of a footprint it has two words: where the
//! right size starts, and its width and height. So a shader picks a size without knowing how many there are.

use embercast_shaders::FOOTPRINTS;
use embercast_world::{Art, Colour, Texture};

pub(super) fn pack(art: &Art) -> Vec<u32> {
    // What closes a column that meets nothing is drawn with the first texture, so there must be one.
    let blank = [Texture::flat(Colour::hex(0))];
    let textures = if art.textures.is_empty() { &blank[..] } else { &art.textures };
    let entries = FOOTPRINTS as usize;
    let mut words = vec![0; textures.len() * entries * 2];
    for (index, texture) in textures.iter().enumerate() {
        let mut sizes = Vec::new();
        let mut add = |level: &Texture| {
            sizes.push([words.len() as u32, level.width | level.height << 16]);
            words.extend(&level.texels);
        };
        add(texture);
        std::iter::successors(halve(texture), halve).for_each(|level| add(&level));
        for power in 0..entries {
            // The least footprint of this power, in texels. It takes the size at which that is under two.
            let texels = (texture.width.max(texture.height) << power) >> 16;
            let level = (texels.max(1).ilog2() as usize).min(sizes.len() - 1);
            let entry = (index * entries + power) * 2;
            words[entry..entry + 2].copy_from_slice(&sizes[level]);
        }
    }
    words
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
