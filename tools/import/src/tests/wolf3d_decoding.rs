//! The decoders invert the encoder, and damage costs an error and no more.

use embercast_world::Problem;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

use super::encoder::{RUN_TAG, encode_maps, encode_pages};
use super::seeded;
use crate::wolf3d::files::DataFile;
use crate::wolf3d::files::Packing;
use crate::wolf3d::maps::{self, Map};
use crate::wolf3d::pages::{EDGE, Pages, Picture};

/// The most memory that reading one of these small files may hold. Sizes have 16 bits, so a plane has at most
/// 64 KiB in each packing, and a vector may double that.
const MOST_BYTES: u64 = 512 << 10;
/// The same for three sprites, each of which may claim to be 256 texels each way with a run for every texel.
const MOST_PICTURE_BYTES: u64 = 4 << 20;

type Pictures = Vec<Option<Picture>>;

fn file(bytes: &[u8]) -> DataFile {
    DataFile { path: "FILE.WL6".into(), bytes: bytes.to_vec() }
}

fn decode_maps([head, maps]: &[Vec<u8>; 2]) -> Result<Vec<Map>, Problem> {
    maps::decode(&file(head), &file(maps), Packing::RunsAndCopies)
}

/// Two walls' pages and the doors', and then three sprites.
fn decode_pages(bytes: &[u8]) -> Result<(Pictures, Pictures), Problem> {
    let file = file(bytes);
    let pages = Pages::new(&file)?;
    let walls = (0..2).map(|page| pages.wall(page)).chain((0..8).map(|page| pages.door(page)));
    pages.sounds();
    Ok((walls.map(Result::ok).collect(), (0..3).map(|number| pages.sprite(number).ok()).collect()))
}

/// Runs and repeats, and the words that mean something to either packing.
fn plane(cells: usize) -> impl Strategy<Value = Vec<u16>> {
    let word = prop_oneof![4 => 0..3u16, 1 => Just(RUN_TAG), 1 => 0xa700..=0xa8ffu16, 1 => any::<u16>()];
    vec((word, prop_oneof![3 => Just(1), 1 => 1..40usize]), 1..120).prop_map(move |runs| {
        runs.into_iter()
            .flat_map(|(word, count)| std::iter::repeat_n(word, count))
            .cycle()
            .take(cells)
            .collect()
    })
}

fn some_maps() -> impl Strategy<Value = Vec<Map>> {
    let map = (1..40usize, 1..40usize).prop_flat_map(|(width, height)| {
        (0..30usize, "[A-Z0-9]{0,16}", Just(width), plane(width * height), plane(width * height))
    });
    vec(map, 1..4).prop_map(|maps| {
        let numbered = (0..).step_by(30).zip(maps);
        numbered
            .map(|(first, (slot, name, width, ground, things))| Map {
                slot: first + slot,
                name,
                width,
                ground,
                things,
            })
            .collect()
    })
}

fn some_pages() -> impl Strategy<Value = (Pictures, Pictures)> {
    let wall = vec(any::<u8>(), 1..70).prop_map(|texels| Picture {
        height: EDGE,
        texels: texels.into_iter().map(Some).cycle().take(EDGE * EDGE).collect(),
    });
    let sprite = vec((0..EDGE * EDGE, 1..100usize, any::<u8>()), 0..30).prop_map(|strokes| {
        let mut texels = vec![None; EDGE * EDGE];
        for (start, length, first) in strokes {
            (0..)
                .zip(texels.iter_mut().skip(start).take(length))
                .for_each(|(step, texel)| *texel = Some(first.wrapping_add(step)));
        }
        Picture { height: EDGE, texels }
    });
    (vec(prop::option::weighted(0.2, wall), 10), vec(prop::option::weighted(0.8, sprite), 3))
}

/// Places and their new bytes. Half are near the ends, where the tables and headers are.
fn edits() -> impl Strategy<Value = Vec<(Index, u8, u8)>> {
    vec((any::<Index>(), 0..4u8, prop_oneof![Just(0), Just(0xff), Just(0xa7), Just(0xa8), any::<u8>()]), 1..6)
}

fn alter(bytes: &mut [u8], edits: &[(Index, u8, u8)]) {
    let end = bytes.len().min(90);
    for (place, region, byte) in edits {
        let at = match region {
            0 => place.index(end),
            1 => bytes.len() - 1 - place.index(end),
            _ => place.index(bytes.len()),
        };
        bytes[at] = *byte;
    }
}

#[test]
fn a_plane_packed_by_hand_unpacks() {
    // Size 16, 7, 0xa701 escaped, 2 words from 2 back, a run of two 9s, and 2 words from word 1.
    let plane = [20, 0, 16, 0, 7, 0, 0, 0xa7, 1, 2, 0xa7, 2, 0xcd, 0xab, 2, 0, 9, 0, 2, 0xa8, 1, 0];
    let header =
        [[1u32; 3].map(u32::to_le_bytes).concat(), [22u16, 22, 22, 4, 2].map(u16::to_le_bytes).concat()];
    let files =
        [vec![0xcd, 0xab, 23, 0, 0, 0], [&[0], &plane[..], &header.concat(), b"Sixteen letters!"].concat()];
    let maps = decode_maps(&files).unwrap();
    assert_eq!(
        (&*maps[0].name, &*maps[0].ground),
        ("Sixteen letters!", &[7, 0xa701, 7, 0xa701, 9, 9, 7, 0xa701][..])
    );
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_map_decoder_inverts_the_encoder(maps in some_maps()) {
        prop_assert_eq!(decode_maps(&encode_maps(&maps, Packing::RunsAndCopies)).unwrap(), maps);
    }

    #[test]
    fn the_picture_decoder_inverts_the_encoder(pictures in some_pages()) {
        prop_assert_eq!(decode_pages(&encode_pages(&pictures.0, &pictures.1, &[])).unwrap(), pictures);
    }

    #[test]
    fn a_cut_file_gives_an_error_that_names_it(maps in some_maps(), pictures in some_pages(), cut: Index) {
        let (mut files, mut pages) = (encode_maps(&maps, Packing::RunsAndCopies), encode_pages(&pictures.0, &pictures.1, &[]));
        for bytes in [&mut files[1], &mut pages] {
            bytes.truncate(cut.index(bytes.len()));
        }
        for problem in [decode_maps(&files).unwrap_err(), decode_pages(&pages).unwrap_err()] {
            prop_assert!(problem.to_string().contains("FILE.WL6") && problem.message().contains("is damaged"));
        }
    }

    #[test]
    fn altered_maps_give_an_error_or_whole_maps_in_little_memory(maps in some_maps(), damage in vec((0..4usize, edits()), 20)) {
        let sound = encode_maps(&maps, Packing::RunsAndCopies);
        for (file, edits) in damage {
            let (mut files, mut decoded) = (sound.clone(), None);
            alter(&mut files[file.min(1)], &edits);
            let used = allocation_counter::measure(|| decoded = decode_maps(&files).ok());
            prop_assert!(used.bytes_max < MOST_BYTES, "{used:?}");
            for map in decoded.unwrap_or_default() {
                prop_assert_eq!((map.ground.len() % map.width, map.ground.len()), (0, map.things.len()));
            }
        }
    }

    #[test]
    fn altered_pages_give_an_error_or_whole_pictures_in_little_memory(pictures in some_pages(), damage in vec(edits(), 20)) {
        let sound = encode_pages(&pictures.0, &pictures.1, &[]);
        for edits in damage {
            let (mut bytes, mut decoded) = (sound.clone(), None);
            alter(&mut bytes, &edits);
            let used = allocation_counter::measure(|| decoded = decode_pages(&bytes).ok());
            prop_assert!(used.bytes_max < MOST_PICTURE_BYTES, "{used:?}");
            let (walls, sprites) = decoded.unwrap_or_default();
            prop_assert!(walls.iter().chain(&sprites).flatten().all(|picture| picture.texels.len() % picture.height == 0));
        }
    }
}
