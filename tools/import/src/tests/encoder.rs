//! Writes Wolfenstein 3D's three files, for the decoders to read back.

use crate::wolf3d::files::Packing;
use crate::wolf3d::maps::Map;
use crate::wolf3d::pages::Picture;

pub(super) const RUN_TAG: u16 = 0xabcd;

fn bytes(words: impl IntoIterator<Item = usize>) -> Vec<u8> {
    words.into_iter().flat_map(|word| (word as u16).to_le_bytes()).collect()
}

fn pack_runs(plane: &[u16]) -> Vec<u16> {
    let mut packed = vec![2 * plane.len() as u16];
    for run in plane.chunk_by(|one, other| one == other) {
        if run.len() > 3 || run[0] == RUN_TAG {
            packed.extend([RUN_TAG, run.len() as u16, run[0]]);
        } else {
            packed.extend(run);
        }
    }
    packed
}

/// Takes the longest copy each time, even one that overlaps itself. Near and far copies take turns where both do.
fn pack_copies(words: &[u16]) -> Vec<u8> {
    let (mut packed, mut at) = (bytes([2 * words.len()]), 0);
    while at < words.len() {
        let length = |from: usize| {
            words[at..].iter().zip(&words[from..]).take(255).take_while(|(a, b)| a == b).count()
        };
        let (count, from) = (0..at).map(|from| (length(from), from)).max().unwrap_or_default();
        match words[at].to_le_bytes() {
            _ if count > 1 && at - from < 256 && at % 2 == 0 => {
                packed.extend([count as u8, 0xa7, (at - from) as u8])
            }
            _ if count > 1 => packed.extend([count as u8, 0xa8].into_iter().chain(bytes([from]))),
            [low, high @ (0xa7 | 0xa8)] => packed.extend([0, high, low]),
            plain => packed.extend(plain),
        }
        at += count.max(1);
    }
    packed
}

/// MAPHEAD, which stops after the last map, and GAMEMAPS or MAPTEMP.
pub(super) fn encode_maps(maps: &[Map], packing: Packing) -> [Vec<u8>; 2] {
    let (mut offsets, mut file) = (Vec::new(), b"mapfile!".to_vec());
    for map in maps {
        let planes = [&map.ground, &map.things].map(|plane| match packing {
            Packing::RunsAndCopies => pack_copies(&pack_runs(plane)),
            Packing::Runs => bytes(pack_runs(plane).into_iter().map(usize::from)),
        });
        let starts = [file.len(), file.len() + planes[0].len(), 0];
        file.extend(planes.concat());
        offsets.extend([0, u32::MAX].into_iter().cycle().take(map.slot - offsets.len()));
        offsets.push(file.len() as u32);
        file.extend(starts.into_iter().flat_map(|start| (start as u32).to_le_bytes()));
        file.extend(bytes([planes[0].len(), planes[1].len(), 0, map.width, map.ground.len() / map.width]));
        file.extend(map.name.bytes().chain([0]).chain(std::iter::repeat(b'?')).take(16));
    }
    [RUN_TAG.to_le_bytes().into_iter().chain(offsets.into_iter().flat_map(u32::to_le_bytes)).collect(), file]
}

fn sprite_page(picture: &Picture) -> Vec<u8> {
    let columns: Vec<&[Option<u8>]> = picture.texels.chunks(picture.height).collect();
    let is_used = |column: &&[Option<u8>]| column.iter().any(Option::is_some);
    let (first, last) =
        (columns.iter().position(is_used).unwrap_or(0), columns.iter().rposition(is_used).unwrap_or(0));
    let texels: Vec<u8> = picture.texels.iter().flatten().copied().collect();
    let mut texel_at = 4 + 2 * (last + 1 - first);
    let runs_at = texel_at + texels.len();
    let (mut header, mut runs) = (vec![first, last], Vec::new());
    for column in &columns[first..=last] {
        header.push(runs_at + 2 * runs.len());
        let mut row = 0;
        for run in column.chunk_by(|one, other| one.is_some() == other.is_some()) {
            if run[0].is_some() {
                runs.extend([2 * (row + run.len()), texel_at.wrapping_sub(row), 2 * row]);
                texel_at += run.len();
            }
            row += run.len();
        }
        runs.push(0);
    }
    [bytes(header), texels, bytes(runs)].concat()
}

/// VSWAP. The last eight of `walls` are the doors.
pub(super) fn encode_pages(
    walls: &[Option<Picture>],
    sprites: &[Option<Picture>],
    sounds: &[Vec<u8>],
) -> Vec<u8> {
    let walls =
        walls.iter().map(|wall| wall.iter().flat_map(|wall| wall.texels.iter().flatten().copied()).collect());
    let first_sprite = walls.len();
    let sprites = sprites.iter().map(|sprite| sprite.as_ref().map_or_else(Vec::new, sprite_page));
    let mut pages: Vec<Vec<u8>> = walls.chain(sprites).collect();
    let first_sound = pages.len();
    let mut list = Vec::new();
    for sound in sounds {
        list.extend([pages.len() - first_sound, sound.len()]);
        pages.extend(sound.chunks(4096).map(<[u8]>::to_vec));
        pages.extend(sound.is_empty().then(Vec::new));
    }
    pages.push(bytes(list));
    let mut file = bytes([pages.len(), first_sprite, first_sound]);
    let mut offset = file.len() + 6 * pages.len();
    for page in &pages {
        file.extend(if page.is_empty() { 0 } else { offset as u32 }.to_le_bytes());
        offset += page.len();
    }
    [file, bytes(pages.iter().map(Vec::len)), pages.concat()].concat()
}
