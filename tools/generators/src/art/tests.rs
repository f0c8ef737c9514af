//! Checks that the committed art is current, and that it keeps the promises that rooms rely on.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use image::{DynamicImage, GenericImageView, Rgba, RgbaImage, imageops};

use super::noise::hash;
use super::packing::Fidelity;
use super::stock::{FIGURES, SPANNING, SPRITES, TILED, VARIED, variant_names};
use super::{catalogue, demo};

fn root() -> &'static Path {
    crate::checkout()
}

fn texture(name: &str) -> DynamicImage {
    image::open(root().join(format!("assets/textures/{name}.webp"))).unwrap()
}

fn sprite(name: &str, frame: &str) -> RgbaImage {
    image::open(root().join(format!("assets/sprites/{name}/{frame}.webp"))).unwrap().to_rgba8()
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

/// Whether a file keeps a picture as closely as it should. Processors may also round a level differently.
fn agree(file: &RgbaImage, painted: &RgbaImage, fidelity: Fidelity) -> bool {
    let errors_in = |(a, b): (&Rgba<u8>, &Rgba<u8>)| {
        let is_clear = a[3] == 0 || b[3] == 0;
        [0, 1, 2, 3].map(|channel| if is_clear && channel < 3 { 0 } else { a[channel].abs_diff(b[channel]) })
    };
    let mut errors = file.pixels().zip(painted.pixels()).flat_map(errors_in);
    match fidelity {
        Fidelity::Exact => errors.all(|error| error <= 1),
        Fidelity::Near => errors.all(|error| error <= 3),
        Fidelity::Smooth => errors.map(usize::from).sum::<usize>() < file.len() * 3 / 4,
        Fidelity::Grainy => errors.map(usize::from).sum::<usize>() < file.len() * 3,
    }
}

/// To paint everything takes too long, so this paints every texture and one picture of each animation.
#[test]
fn committed_pictures_are_what_the_code_paints() {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for (path, painter) in catalogue().pictures {
        let name = path.to_str().unwrap().trim_end_matches(".webp");
        let animation = name.trim_end_matches(|c: char| c == '_' || c.is_ascii_digit());
        // A weapon in the hand costs as much as ten figures, so its animations count as one.
        let group = animation.split_once("_view/").map_or(animation, |(weapon, _)| weapon).to_owned();
        groups.entry(group).or_default().push((path, painter));
    }
    for (group, n) in groups.values().zip(0..) {
        let (path, painter) = &group[hash(n, 1) as usize % group.len()];
        for (path, painted) in painter.images(path) {
            let current = image::open(root().join(&path)).is_ok_and(|file| {
                file.dimensions() == painted.dimensions()
                    && file.color() == painted.color()
                    && agree(&file.to_rgba8(), &painted.to_rgba8(), Fidelity::of(&path))
            });
            assert!(current, "{} is missing or out of date: run `cargo xtask art`", path.display());
        }
    }
}

#[test]
fn there_is_a_file_for_each_painter_and_no_other() {
    let folders = ["textures", "sprites", "game/textures", "game/sprites", "game/fonts"];
    let mut files = folders.map(|folder| files_under(&root().join("assets").join(folder))).concat();
    files.push(root().join("assets/game/icon.png"));
    let files: BTreeSet<_> = files.iter().map(|file| file.strip_prefix(root()).unwrap().to_owned()).collect();
    let all = catalogue();
    let masks = all.pictures.iter().filter_map(|(path, painter)| painter.mask(path));
    let painted: BTreeSet<_> =
        all.pictures.keys().chain(all.documents.keys()).cloned().chain(masks).collect();
    let (missing, stray) = (&painted - &files, &files - &painted);
    assert!(missing.is_empty(), "run `cargo xtask art` to paint {missing:?}");
    assert!(stray.is_empty(), "nothing paints {stray:?}: delete them, or add painters");
}

#[test]
fn a_name_chooses_its_own_files_and_no_others() {
    let chosen = |name: &str| {
        let only = catalogue().only(&[name.to_owned()]).unwrap();
        let paths = only.pictures.into_keys().chain(only.documents.into_keys());
        paths.map(|path| path.strip_prefix("assets").unwrap().to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(chosen("pistol"), [Path::new("sprites/pistol/idle_0.webp")]);
    assert_eq!(
        chosen("ashlar"),
        ["textures/ashlar.webp", "textures/normal/ashlar.webp", "textures/ashlar.toml"].map(Path::new)
    );
    assert_eq!(chosen("icon"), [Path::new("game/icon.png")]);
    assert_eq!(chosen("guard/walk").len(), 32);
    let error = catalogue().only(&["gaurd".to_owned()]).err().unwrap();
    assert!(error.to_string().contains("no art is called `gaurd`"));
}

#[test]
fn tiled_textures_and_the_skies_show_no_seam() {
    for sky in ["sky", "night", "dawn"] {
        assert!(wraps_left_to_right(&texture(sky).to_rgba8()), "{sky} has a seam");
    }
    let seamless =
        |image: RgbaImage| wraps_left_to_right(&image) && wraps_left_to_right(&imageops::rotate90(&image));
    let names = TILED.iter().map(|tiled| tiled.0).chain(SPANNING.iter().map(|spanning| spanning.0));
    let seamed: Vec<_> = names.filter(|name| !seamless(texture(name).to_rgba8())).collect();
    assert!(seamed.is_empty(), "these have seams: {seamed:?}");
}

#[test]
fn any_two_variants_differ_and_meet_with_no_seam() {
    for &(name, count, _) in VARIED {
        let variants: Vec<RgbaImage> =
            variant_names(name, count).map(|name| texture(&name).to_rgba8()).collect();
        for pair in variants.windows(2) {
            assert!(pair[0] != pair[1], "{name} repeats a variant");
            let (width, height) = pair[0].dimensions();
            for x in [0, width - 1] {
                let step = |y: u32| u32::from(pair[0][(x, y)][1].abs_diff(pair[1][(x, y)][1]));
                assert!((0..height).map(step).sum::<u32>() < 4 * height, "{name} has a seam");
            }
        }
    }
}

#[test]
fn committed_documents_are_what_the_code_writes() {
    for (path, bytes) in catalogue().documents {
        assert!(
            fs::read(root().join(&path)).ok() == Some(bytes),
            "{} is out of date: run `cargo xtask art`",
            path.display()
        );
    }
}

#[test]
fn tiled_textures_are_opaque_and_bright_enough_to_be_lit() {
    for (name, _) in TILED {
        assert!(!texture(name).color().has_alpha(), "{name} is not opaque");
        let grey = texture(name).to_luma8();
        let mean = grey.iter().map(|&level| usize::from(level)).sum::<usize>() / grey.len();
        let levels = match *name {
            "snow" | "marble" | "linen" => 170..=225,
            _ => 90..=170,
        };
        assert!(levels.contains(&mean), "{name} has a mean level of {mean}");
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
fn an_animations_frames_differ_but_share_one_size() {
    for &(name, animation, frames, _) in SPRITES {
        let frames: Vec<_> = (0..frames).map(|n| sprite(name, &format!("{animation}_{n}"))).collect();
        for pair in frames.windows(2) {
            assert_eq!(pair[0].dimensions(), pair[1].dimensions(), "{name} changes size");
            assert!(pair[0] != pair[1], "{name} repeats a frame");
        }
    }
}

#[test]
fn no_two_pictures_of_a_figure_are_the_same() {
    for (name, ..) in FIGURES {
        let mut files = files_under(&root().join("assets/sprites").join(name));
        files.retain(|file| !file.parent().is_some_and(|folder| folder.ends_with("glow")));
        let distinct: BTreeSet<_> = files.iter().map(|file| fs::read(file).unwrap()).collect();
        assert_eq!(distinct.len(), files.len(), "{name} repeats a picture");
    }
}

#[test]
fn a_guard_seen_from_his_right_aims_to_the_right() {
    let touches = |side: u8| {
        let image = sprite("guard", &format!("attack_0_{side}"));
        [0, image.width() - 1].map(|x| (0..image.height()).any(|y| image[(x, y)][3] > 0))
    };
    assert_eq!([touches(2), touches(6)], [[false, true], [true, false]]);
}

#[test]
fn a_weapon_in_the_hand_runs_off_the_bottom_edge_and_no_other() {
    for &(name, animation, frames, _) in SPRITES.iter().filter(|sprite| sprite.0.ends_with("_view")) {
        for frame in (0..frames).map(|n| format!("{animation}_{n}")) {
            let image = sprite(name, &frame);
            assert_eq!(image.dimensions(), (360, 180));
            let shown = || image.enumerate_pixels().filter(|(.., pixel)| pixel[3] > 8);
            assert!(shown().filter(|&(_, y, _)| y == 179).count() > 28, "{name}/{frame} floats");
            assert!(shown().all(|(x, y, _)| x > 0 && x < 359 && y > 0), "{name}/{frame} is cut off");
        }
    }
}

/// The sight is at the middle of the picture's top edge. This is the chest of a guard who is three cells away.
#[test]
fn no_frame_of_a_gun_hides_what_it_is_aimed_at() {
    for &(name, animation, frames, _) in SPRITES.iter().filter(|sprite| sprite.0.ends_with("_view")) {
        for frame in (0..frames).map(|n| format!("{animation}_{n}")) {
            let target = imageops::crop_imm(&sprite(name, &frame), 165, 0, 30, 22).to_image();
            assert!(target.pixels().all(|pixel| pixel[3] < 64), "{name}/{frame} covers the target");
        }
    }
}

#[test]
fn every_figure_but_the_boss_fits_under_a_ceiling_one_cell_high() {
    for (name, ..) in FIGURES.iter().filter(|figure| figure.0 != "boss") {
        for file in files_under(&root().join("assets/sprites").join(name)) {
            assert!(image::image_dimensions(&file).unwrap().1 <= 128, "{} is too tall", file.display());
        }
    }
}

#[test]
fn the_demos_large_textures_show_no_seam() {
    for (name, ..) in demo::SPANNING {
        let image = image::open(root().join(format!("assets/game/textures/{name}.webp"))).unwrap().to_rgba8();
        assert!(
            wraps_left_to_right(&image) && wraps_left_to_right(&imageops::rotate90(&image)),
            "{name} has a seam"
        );
    }
}
