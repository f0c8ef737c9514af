//! Checks that the committed art is current, and that it keeps the promises that rooms rely on.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use image::{DynamicImage, GenericImageView, RgbaImage, imageops};

use super::{SPRITES, TILED, paint};

static PAINTED: LazyLock<BTreeMap<PathBuf, DynamicImage>> = LazyLock::new(|| paint().into_iter().collect());

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

fn texture(name: &str) -> &'static DynamicImage {
    &PAINTED[Path::new(&format!("assets/textures/{name}.png"))]
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

/// Whether the step from the last column to the first is no sharper than the sharpest inside the picture.
fn wraps_left_to_right(image: &RgbaImage) -> bool {
    let step_after = |x: u32| -> u32 {
        let rows = (0..image.height()).map(|y| (image[(x, y)], image[((x + 1) % image.width(), y)]));
        rows.flat_map(|(a, b)| (0..3).map(move |channel| u32::from(a[channel].abs_diff(b[channel])))).sum()
    };
    let last = image.width() - 1;
    // A joint may fall on the edge and happen to be the sharpest of its kind, so allow it a tenth.
    (0..last).any(|x| 11 * step_after(x) >= 10 * step_after(last))
}

#[test]
fn committed_pictures_are_what_the_code_paints() {
    for (path, painted) in PAINTED.iter() {
        let current = image::open(root().join(path)).is_ok_and(|file| {
            file.dimensions() == painted.dimensions()
                && file.color() == painted.color()
                && file.as_bytes().iter().zip(painted.as_bytes()).all(|(a, b)| a.abs_diff(*b) <= 1)
        });
        assert!(current, "{} is missing or out of date: run `cargo xtask art`", path.display());
    }
}

#[test]
fn no_file_outlives_its_painter() {
    for file in
        ["assets/textures", "assets/sprites"].iter().flat_map(|folder| files_under(&root().join(folder)))
    {
        let path = file.strip_prefix(root()).unwrap();
        assert!(PAINTED.contains_key(path), "nothing paints {}: delete it, or add a painter", path.display());
    }
}

#[test]
fn tiled_textures_and_the_sky_show_no_seam() {
    assert!(wraps_left_to_right(&texture("sky").to_rgba8()), "the sky has a seam");
    let seamless =
        |image: RgbaImage| wraps_left_to_right(&image) && wraps_left_to_right(&imageops::rotate90(&image));
    let seamed: Vec<_> =
        TILED.iter().map(|&(name, _)| name).filter(|name| !seamless(texture(name).to_rgba8())).collect();
    assert!(seamed.is_empty(), "these have seams: {seamed:?}");
}

#[test]
fn tiled_textures_are_opaque_and_bright_enough_to_be_lit() {
    for (name, _) in TILED {
        assert!(!texture(name).color().has_alpha(), "{name} is not opaque");
        let grey = texture(name).to_luma8();
        let mean = grey.iter().map(|&level| usize::from(level)).sum::<usize>() / grey.len();
        assert!((90..=170).contains(&mean), "{name} has a mean level of {mean}");
    }
}

#[test]
fn windows_are_as_clear_as_their_kind() {
    for (name, percent) in [("bars", 0..=0), ("glass", 15..=25), ("stained", 50..=60), ("portal", 70..=80)] {
        let image = texture(name).to_rgba8();
        let mut panes: Vec<_> =
            image.pixels().map(|pixel| usize::from(pixel[3])).filter(|&a| a < 255).collect();
        panes.sort_unstable();
        let opacity = panes[panes.len() / 2] * 100 / 255;
        assert!(percent.contains(&opacity), "{name} is {opacity}% opaque");
    }
}

#[test]
fn a_sprites_frames_differ_but_share_one_size() {
    for (name, animation, _) in SPRITES {
        let frame = |animation: &str, n| {
            PAINTED.get(Path::new(&format!("assets/sprites/{name}/{animation}_{n}.png")))
        };
        let size = frame("idle", 0).expect("every sprite has an idle frame").dimensions();
        let frames: Vec<_> = (0..).map_while(|n| frame(animation, n)).collect();
        assert!(frames.iter().all(|frame| frame.dimensions() == size), "{name} changes size");
        assert!(frames.windows(2).all(|pair| pair[0] != pair[1]), "{name} repeats a frame");
    }
}
