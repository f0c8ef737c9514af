//! Sprites that are sheets, GIFs, animated PNGs and Aseprite files.

use std::io::Cursor;
use std::path::Path;
use std::sync::Arc;

use embercast_files::{Art, ArtAudit, ArtCache, ArtFiles, ArtLoader, ArtStyle, Folder, SpriteFrames};
use gameplay_api::Angle;
use image::codecs::gif::GifEncoder;
use image::{Delay, ImageFormat, Rgba, RgbaImage};
use tempfile::tempdir;

use crate::write;

/// A loaded sprite, each of whose frames is known by the red of its first texel.
struct Shown(SpriteFrames, Arc<Art>);

impl Shown {
    fn texels(&self, animation: &str, frame: u32, degrees: u32) -> &[u32] {
        let id = self.0.picture(animation, frame, Angle((degrees * 65_536 / 360) as u16)).unwrap();
        &self.1.textures[usize::from(id.0)].texels
    }

    fn reds(&self, animation: &str, degrees: u32) -> Vec<u8> {
        let frames = 0..self.0.frames(animation) as u32;
        frames.map(|frame| (self.texels(animation, frame, degrees)[0] >> 16) as u8).collect()
    }
}

fn load(files: &[(&str, &[u8])], style: ArtStyle) -> Result<Shown, String> {
    let root = tempdir().unwrap();
    for (name, bytes) in files {
        write(root.path(), &format!("sprites/{name}"), bytes);
    }
    let listed = Arc::new(ArtFiles::list(&[Folder::Disk(root.path().to_owned())], style));
    assert!(listed.warnings().is_empty(), "{}", listed.warnings());
    let mut loader = ArtLoader::new(&listed);
    let frames = loader.sprite("rat").map_err(|error| {
        assert!(
            !ArtAudit::default().the_rest(&listed).is_empty(),
            "a sprite that no room shows is checked too"
        );
        error.to_string()
    })?;
    loader.load(&mut ArtCache::default(), Path::new("room.toml")).map_err(|problems| problems.to_string())?;
    Ok(Shown(frames, loader.art().clone()))
}

fn rat(files: &[(&str, &[u8])]) -> Result<Shown, String> {
    load(files, ArtStyle::default())
}

/// Tiles of 2 × 1 texels. Tile N's left texel has the red N + 1, and its right one is blue. Those from `drawn` on are blank.
fn sheet(columns: u32, rows: u32, drawn: u32) -> Vec<u8> {
    let picture = RgbaImage::from_fn(columns * 2, rows, |x, y| match y * columns + x / 2 {
        tile if tile >= drawn => Rgba([0; 4]),
        tile if x % 2 == 0 => Rgba([tile as u8 + 1, 0, 0, 255]),
        _ => Rgba([0, 0, 255, 255]),
    });
    let mut file = Cursor::new(Vec::new());
    picture.write_to(&mut file, ImageFormat::Png).unwrap();
    file.into_inner()
}

fn gif(frames: &[(u8, u32)]) -> Vec<u8> {
    let mut file = Vec::new();
    let frame = |&(red, time): &(u8, u32)| {
        let picture = RgbaImage::from_pixel(2, 2, Rgba([red, 0, 0, 255]));
        image::Frame::from_parts(picture, 0, 0, Delay::from_numer_denom_ms(time, 1))
    };
    GifEncoder::new(&mut file).encode_frames(frames.iter().map(frame)).unwrap();
    file
}

fn chunk(sort: u16, body: &[u8]) -> Vec<u8> {
    [&(body.len() as u32 + 6).to_le_bytes()[..], &sort.to_le_bytes(), body].concat()
}

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn layer(flags: u16, sort: u16, level: u16) -> Vec<u8> {
    chunk(0x2004, &[words(&[flags, sort, level, 0, 0, 0, 255, 0, 1]), b"L".to_vec()].concat())
}

fn cel(layer: u16, opacity: u8, red: u8) -> Vec<u8> {
    chunk(
        0x2005,
        &[words(&[layer, 0, 0]), vec![opacity], vec![0; 9], words(&[1, 1]), vec![red, 0, 0, 255]].concat(),
    )
}

fn tags(tags: &[(&str, u16, u16, u8)]) -> Vec<u8> {
    let tag = |&(name, first, last, direction): &(&str, u16, u16, u8)| {
        [words(&[first, last]), vec![direction], vec![0; 12], words(&[name.len() as u16]), name.into()]
            .concat()
    };
    chunk(0x2018, &[words(&[tags.len() as u16, 0, 0, 0, 0]), tags.iter().flat_map(tag).collect()].concat())
}

/// A file of one texel, with each frame's duration and chunks.
fn aseprite(frames: &[(u16, Vec<Vec<u8>>)]) -> Vec<u8> {
    let frame = |(time, chunks): &(u16, Vec<Vec<u8>>)| {
        let (body, count) = (chunks.concat(), chunks.len() as u16);
        [words(&[body.len() as u16 + 16, 0, 0xf1fa, count, *time, 0, count, 0]), body].concat()
    };
    let body: Vec<u8> = frames.iter().flat_map(frame).collect();
    let mut header = words(&[body.len() as u16 + 128, 0, 0xa5e0, frames.len() as u16, 1, 1, 32, 1]);
    header.resize(128, 0);
    [header, body].concat()
}

fn tagged() -> Vec<u8> {
    let first = vec![layer(1, 0, 0), tags(&[("Walk", 1, 3, 2), ("die", 2, 3, 1)]), cel(0, 255, 10)];
    aseprite(&[
        (100, first),
        (50, vec![cel(0, 255, 11)]),
        (200, vec![cel(0, 255, 12)]),
        (50, vec![cel(0, 255, 13)]),
    ])
}

#[test]
fn a_sheet_plays_its_frames_row_by_row_without_the_blank_ones_at_its_end() {
    let shown = rat(&[("rat.png", &sheet(3, 2, 5)), ("Rat.toml", b"frame = [2, 1]")]).unwrap();
    assert_eq!(shown.reds("idle", 0), [1, 2, 3, 4, 5]);
    assert_eq!(shown.0.frame_after("idle", 0), None);
}

#[test]
fn a_sheets_animations_and_sides_are_named_and_the_missing_sides_mirrored() {
    let style = b"frame = [2, 1]\nsides = 3\nmirror = true\n[animations]\nwalk = { frames = [1, 2], milliseconds = 40 }";
    let shown = rat(&[("rat.png", &sheet(2, 6, 12)), ("rat.toml", style)]).unwrap();
    assert_eq!([0, 90, 180].map(|side| shown.reds("walk", side)), [[2, 7], [4, 9], [6, 11]]);
    let mut flipped = shown.texels("walk", 0, 90).to_vec();
    flipped.reverse();
    assert_eq!(shown.texels("walk", 0, 270), flipped);
    assert_eq!(shown.reds("idle", 0), [1]);
    assert_eq!([39, 40, 80].map(|time| shown.0.frame_after("walk", time)), [Some(0), Some(1), Some(0)]);
}

#[test]
fn a_sheet_that_does_not_fit_its_file_is_refused_with_the_line() {
    for (style, why) in [
        ("\nframe = [4, 1]", "no whole number of frames"),
        ("frame = [2, 1]\nsides = 3", "each side needs as many"),
        ("frame = [2, 1]\nanimations.walk = [6]", "there is no frame 6"),
        ("frame = [2, 1]\nmiror = true", "mirror"),
    ] {
        let said = rat(&[("rat.png", &sheet(3, 2, 6)), ("rat.toml", style.as_bytes())]).err().unwrap();
        assert!(said.contains(why) && said.contains("rat.toml:2"), "{said}");
    }
}

#[test]
fn a_gif_and_an_animated_png_keep_their_frames_and_durations() {
    let mut apng = Vec::new();
    let mut encoder = png::Encoder::new(&mut apng, 1, 1);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_animated(2, 0).unwrap();
    let mut writer = encoder.write_header().unwrap();
    for (red, time) in [(10, 300), (20, 100)] {
        writer.set_frame_delay(time, 1000).unwrap();
        writer.write_image_data(&[red, 0, 0, 255]).unwrap();
    }
    writer.finish().unwrap();
    for file in [("rat.gif", &gif(&[(10, 300), (20, 0)])[..]), ("rat.png", &apng)] {
        let shown = rat(&[file]).unwrap();
        assert_eq!(shown.reds("idle", 0), [10, 20]);
        assert_eq!([299, 300, 399, 400].map(|time| shown.0.frame_after("idle", time).unwrap()), [0, 1, 1, 0]);
    }
}

#[test]
fn in_a_folder_an_animated_file_is_named_for_its_animation_and_its_side() {
    let (front, back) = (gif(&[(1, 50), (2, 50)]), gif(&[(3, 50), (4, 50)]));
    let shown =
        rat(&[("rat/walk_0.gif", &front), ("rat/walk_1.gif", &back), ("rat/idle_0.png", &sheet(1, 1, 1))])
            .unwrap();
    assert_eq!([shown.reds("walk", 0), shown.reds("walk", 180)], [[1, 2], [3, 4]]);
}

#[test]
fn an_aseprite_files_tags_are_animations_with_their_directions_and_durations() {
    let shown = rat(&[("rat.aseprite", &tagged())]).unwrap();
    assert_eq!(shown.reds("walk", 0), [11, 12, 13, 12]);
    assert_eq!(shown.reds("die", 0), [13, 12]);
    assert_eq!(shown.reds("idle", 0), [10]);
    assert_eq!([49, 50, 250].map(|time| shown.0.frame_after("walk", time).unwrap()), [0, 1, 2]);
}

#[test]
fn hidden_groups_reference_layers_and_clear_cels_of_an_aseprite_file_do_not_show() {
    let layers = [layer(1, 0, 0), layer(0, 1, 0), layer(1, 0, 1), layer(1 | 64, 0, 0), layer(1, 0, 0)];
    let cels = [cel(0, 255, 10), cel(2, 255, 20), cel(3, 255, 30), cel(4, 0, 40)];
    let file = aseprite(&[(100, [&layers[..], &cels].concat())]);
    assert_eq!(rat(&[("rat.ase", &file)]).unwrap().reds("idle", 0), [10]);
}

#[test]
fn exported_stills_win_over_the_file_that_they_were_drawn_in() {
    for still in ["rat/idle_0.png", "rat.png"] {
        let original = if still.contains('/') { "rat/rat.aseprite" } else { "rat.aseprite" };
        let shown = rat(&[(still, &sheet(1, 1, 1)), (original, &tagged())]).unwrap();
        assert_eq!((shown.reds("idle", 0), shown.0.frames("walk")), (vec![1], 0));
    }
}

#[test]
fn no_damage_to_an_aseprite_file_or_a_gif_panics() {
    for (name, whole) in [("rat.aseprite", tagged()), ("rat.gif", gif(&[(1, 50), (2, 50)]))] {
        assert!(rat(&[(name, &whole[..whole.len() - 9])]).err().unwrap().contains("damaged"));
        for at in 0..whole.len() {
            let mut changed = whole.clone();
            changed[at] ^= 1 << (at % 3);
            _ = rat(&[(name, &changed)]);
        }
    }
}

#[test]
fn a_sprites_own_texels_to_a_cell_come_before_its_projects() {
    let project = ArtStyle { texels_per_cell: Some(32), pixel_art: false };
    let still = sheet(1, 1, 1);
    assert_eq!(rat(&[("rat.png", &still)]).unwrap().0.texels_per_cell, 128);
    assert_eq!(load(&[("rat.png", &still)], project).unwrap().0.texels_per_cell, 32);
    let own = load(&[("rat.png", &still), ("rat.toml", b"texels_per_cell = 16")], project);
    assert_eq!(own.unwrap().0.texels_per_cell, 16);
}
