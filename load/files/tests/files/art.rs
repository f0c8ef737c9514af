//! Textures and sprites.

use std::io::Cursor;
use std::path::Path;
use std::sync::Arc;

use embercast_files::{Art, ArtCache, ArtFiles, ArtLoader, Folder, Glow, Texture, TextureId};
use embercast_world::{Paint, Problems};
use gameplay_api::Angle;
use image::{DynamicImage, ImageFormat, Rgba, RgbaImage};
use tempfile::tempdir;

use crate::write;

fn flat(width: u32, height: u32, rgba: [u8; 4]) -> DynamicImage {
    RgbaImage::from_pixel(width, height, Rgba(rgba)).into()
}

fn encoded(picture: &DynamicImage, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    picture.write_to(&mut file, format).unwrap();
    file.into_inner()
}

fn png(picture: &DynamicImage) -> Vec<u8> {
    encoded(picture, ImageFormat::Png)
}

fn loader_of(folders: &[Folder]) -> ArtLoader {
    ArtLoader::new(&Arc::new(ArtFiles::list(folders, Default::default())))
}

fn loaded(mut loader: ArtLoader) -> Result<Arc<Art>, Problems> {
    loader.load(&mut ArtCache::default(), Path::new("room.toml"))?;
    Ok(loader.art().clone())
}

fn load(name: &str, file: &[u8], glass: bool) -> Result<Texture, Problems> {
    let root = tempdir().unwrap();
    write(root.path(), &format!("textures/{name}"), file);
    let (folders, paint) = ([Folder::Disk(root.path().to_owned())], Paint::parse("It").unwrap());
    let mut loader = loader_of(&folders);
    if glass { loader.glass(&paint) } else { loader.paint(&paint) }.unwrap();
    Ok(Texture::clone(&loaded(loader)?.textures[0]))
}

#[test]
fn a_texture_is_a_png_or_jpeg_of_any_shape_and_depth_whatever_it_is_called() {
    let grey = flat(3, 7, [128, 128, 128, 255]);
    let jpeg = encoded(&grey.to_rgb8().into(), ImageFormat::Jpeg);
    let files = [
        ("it.png", png(&grey)),
        ("IT.PNG", png(&grey.to_luma8().into())),
        ("it.png", png(&grey.to_rgb16().into())),
        ("it.webp", encoded(&grey, ImageFormat::WebP)),
        ("it.jpg", jpeg.clone()),
        ("it.jpeg", jpeg.clone()),
        ("it.png", jpeg),
    ];
    for (name, file) in files {
        assert_eq!(
            load(name, &file, false).unwrap(),
            Texture { width: 3, height: 7, texels: vec![0xff808080; 21] }
        );
    }
}

#[test]
fn a_png_may_have_a_palette_few_bits_or_a_colour_that_stands_for_clear() {
    use ::png::BitDepth::{Eight, Four, One, Sixteen};
    use ::png::ColorType::{Grayscale, GrayscaleAlpha, Indexed, Rgb};
    // Each is a clear texel and then a white one.
    let cases: [(_, _, &[u8], &[u8]); 6] = [
        (Indexed, One, &[0b0100_0000], &[0]),
        (Indexed, Four, &[0x01], &[0]),
        (Indexed, Eight, &[0, 1], &[0]),
        (Grayscale, One, &[0b0100_0000], &[0, 0]),
        (GrayscaleAlpha, Sixteen, &[9, 9, 0, 0, 255, 255, 255, 255], &[]),
        (Rgb, Eight, &[255, 0, 255, 255, 255, 255], &[0, 255, 0, 0, 0, 255]),
    ];
    for (colour, depth, row, clear) in cases {
        let mut file = Vec::new();
        let mut encoder = ::png::Encoder::new(&mut file, 2, 1);
        encoder.set_color(colour);
        encoder.set_depth(depth);
        if colour == Indexed {
            encoder.set_palette(&[255, 0, 255, 255, 255, 255][..]);
        }
        if !clear.is_empty() {
            encoder.set_trns(clear);
        }
        encoder.write_header().unwrap().write_image_data(row).unwrap();
        assert_eq!(load("it.png", &file, true).unwrap().texels, [0, 0xffffffff], "{colour:?} {depth:?}");
    }
}

#[test]
fn glass_keeps_its_own_transparency_and_is_given_some_if_it_has_none() {
    let texel = |alpha: u8| load("it.png", &png(&flat(1, 1, [255, 0, 0, alpha])), true).unwrap().texels[0];
    assert_eq!([texel(200), texel(255)], [0xc8c80000, 0x60600000]);
}

#[test]
fn a_bad_picture_is_refused_by_name() {
    let whole = png(&flat(64, 64, [1, 2, 3, 255]));
    let cases = [
        (b"BM".to_vec(), "not a PNG, a JPEG, a WebP, a GIF or an Aseprite file"),
        (whole[..whole.len() / 2].to_vec(), "damaged"),
        (png(&flat(4097, 1, [0; 4])), "the limit is 4096 × 4096"),
    ];
    for (file, cause) in cases {
        let said = load("it.png", &file, false).unwrap_err().to_string();
        assert!(said.contains(cause) && said.contains("it.png"), "{said}");
    }
    assert_eq!(load("it.png", &png(&flat(4096, 1, [0; 4])), false).unwrap().width, 4096);
}

#[test]
fn too_many_texels_are_refused_from_the_headers_alone() {
    let (root, whole) = (tempdir().unwrap(), png(&image::GrayImage::new(4096, 4096).into()));
    (0..4).for_each(|number| drop(write(root.path(), &format!("textures/{number}.png"), &whole[..200])));
    let folders = [Folder::Disk(root.path().to_owned())];
    let mut loader = loader_of(&folders);
    (0..4).for_each(|number| assert!(loader.paint(&Paint::Texture(number.to_string())).is_ok()));
    let problems = loaded(loader).unwrap_err();
    assert!(problems.len() == 1 && problems[0].message().contains("limit of 64 million"), "{problems}");
}

#[test]
fn a_projects_picture_replaces_the_stock_one_and_an_unknown_name_gets_a_suggestion() {
    let roots = [tempdir().unwrap(), tempdir().unwrap()];
    write(roots[0].path(), "textures/stone.png", png(&flat(1, 1, [255, 0, 0, 255])));
    write(roots[1].path(), "textures/stone.png", png(&flat(1, 1, [0, 255, 0, 255])));
    let folders = roots.each_ref().map(|root| Folder::Disk(root.path().to_owned()));
    let mut loader = loader_of(&folders);
    assert!(
        loader
            .paint(&Paint::Texture("stnoe".into()))
            .unwrap_err()
            .to_string()
            .contains("did you mean `stone`?")
    );
    assert_eq!(loader.paint(&Paint::Texture("stone".into())), loader.paint(&Paint::Texture("stone".into())));
    assert_eq!(loaded(loader).unwrap().textures[0].texels, [0xffff0000]);
}

#[test]
fn a_sprites_files_give_its_animations_frames_and_sides() {
    let root = tempdir().unwrap();
    let names = ["idle", "long_walk_2", "Long_Walk_10", "aim_0_0", "aim_0_1", "aim_0_2", "aim_0_3"];
    for (width, name) in (1..).zip(names) {
        write(root.path(), &format!("sprites/Imp/{name}.png"), png(&flat(width, 1, [0; 4])));
    }
    let folders = [Folder::Disk(root.path().to_owned())];
    let mut loader = loader_of(&folders);
    let frames = loader.sprite("imp").unwrap();
    let art = loaded(loader).unwrap();
    let shown = |animation, frame, viewer| {
        names[art.textures[usize::from(frames.picture(animation, frame, Angle(viewer)).unwrap().0)].width
            as usize
            - 1]
    };
    assert_eq!(
        [0, 1, 2].map(|frame| shown("long_walk", frame, 0)),
        ["long_walk_2", "Long_Walk_10", "long_walk_2"]
    );
    assert_eq!(
        [0x1000, 0x3000, 0x8000, 0xf000].map(|viewer| shown("aim", 0, viewer)),
        ["aim_0_0", "aim_0_1", "aim_0_2", "aim_0_0"]
    );
    assert_eq!(shown("dance", 5, 0), "idle");
}

/// Folders that each hold these pictures of one colour, 2 texels wide unless they are masks.
fn folders_of(roots: &[&[(&str, [u8; 4])]]) -> (Vec<tempfile::TempDir>, Vec<Folder>) {
    let filled = |files: &&[(&str, [u8; 4])]| {
        let root = tempdir().unwrap();
        for (path, colour) in *files {
            write(root.path(), path, png(&flat(if path.contains("glow") { 1 } else { 2 }, 1, *colour)));
        }
        let folder = Folder::Disk(root.path().to_owned());
        (root, folder)
    };
    roots.iter().map(filled).unzip()
}

#[test]
fn a_texture_takes_its_mask_and_normal_map_unless_another_folder_replaces_it() {
    let (orange, grey) = ([200, 100, 0, 255], [128, 128, 128, 255]);
    let stock = [
        ("textures/a.png", orange),
        ("textures/glow/a.png", grey),
        ("textures/glow/b.png", grey),
        ("textures/normal/a.png", grey),
        ("textures/normal/b.png", grey),
    ];
    let (_roots, folders) = folders_of(&[&[("textures/b.png", orange)], &stock]);
    let mut loader = loader_of(&folders);
    let [a, _] = ["a", "b"].map(|name| loader.paint(&Paint::Texture(name.into())).unwrap());
    let art = loaded(loader).unwrap();
    assert_eq!(art.glows, [(a, Glow::Mask([128; 2].into()))].into());
    assert_eq!(
        art.normals,
        [(a, Texture { width: 2, height: 1, texels: vec![0xff808080; 2] }.into())].into()
    );
    assert_eq!(art.given_off(a).to_array(), [100, 50, 0]);
}

#[test]
fn a_sprites_glow_is_split_from_it_and_an_additive_frame_has_no_opacity() {
    let (_roots, folders) = folders_of(&[&[
        ("sprites/a/idle.png", [200, 100, 0, 255]),
        ("sprites/a/glow/idle.png", [64, 64, 64, 255]),
        ("sprites/a/additive/burn.png", [200, 100, 0, 128]),
    ]]);
    let mut loader = loader_of(&folders);
    let frames = loader.sprite("a").unwrap();
    let art = loaded(loader).unwrap();
    let [idle, burn] = ["idle", "burn"].map(|name| frames.picture(name, 0, Angle(0)).unwrap());
    let texel = |id: TextureId| art.textures[usize::from(id.0)].texels[0];
    let layer = art.glows[&idle].layer().unwrap();
    assert_eq!([idle, layer, burn].map(texel), [0xff964b00, 0x00321900, 0x00643200]);
    assert_eq!(art.glows[&burn], Glow::Whole);
}

#[test]
fn a_textures_frames_follow_it_in_the_order_of_their_numbers_each_under_the_decal() {
    let (_roots, folders) = folders_of(&[&[
        ("textures/a.png", [20, 0, 0, 255]),
        ("textures/a/10.png", [60, 0, 0, 255]),
        ("textures/a/2.png", [40, 0, 0, 255]),
        ("textures/a/sketch.png", [255; 4]),
        ("textures/stain.png", [0, 0, 200, 128]),
    ]]);
    let mut loader = loader_of(&folders);
    let id = loader.marked(&Paint::Texture("a".into()), &Paint::Texture("stain".into())).unwrap();
    let art = loaded(loader).unwrap();
    assert_eq!(art.frames, [(id, 3)].into());
    let texels: Vec<u32> = art.textures.iter().map(|texture| texture.texels[1]).collect();
    assert_eq!(texels, [0xff0a0064, 0xff140064, 0xff1e0064]);
}

#[test]
fn a_jpeg_that_is_cut_anywhere_is_refused_even_if_it_holds_a_whole_thumbnail() {
    let noise =
        image::RgbImage::from_fn(64, 64, |x, y| image::Rgb([(x * y) as u8, (x * 7) as u8, (y * 13) as u8]));
    let plain = encoded(&noise.into(), ImageFormat::Jpeg);
    let comment_with_an_end = [0xff, 0xfe, 0, 4, 0xff, 0xd9];
    let whole = [&plain[..2], &comment_with_an_end, &plain[2..]].concat();
    for length in [30, whole.len() / 2, whole.len() - 20] {
        assert!(load("it.jpg", &whole[..length], false).unwrap_err().to_string().contains("cut short"));
    }
    assert_eq!(load("it.jpg", &[&whole[..], b"a camera's trailer"].concat(), false).unwrap().width, 64);
}

/// A folder of these pictures, each as many texels wide as its place in the list, from 1.
fn numbered(paths: &[&str]) -> (tempfile::TempDir, Arc<ArtFiles>) {
    let root = tempdir().unwrap();
    for (width, path) in (1..).zip(paths) {
        write(root.path(), path, png(&flat(width, 1, [0; 4])));
    }
    let files = Arc::new(ArtFiles::list(&[Folder::Disk(root.path().to_owned())], Default::default()));
    (root, files)
}

/// The widths of an animation's frames, in a sprite whose files have these names.
fn frames_of(names: &str, animation: &str) -> Vec<u32> {
    let paths: Vec<String> = names.split(", ").map(|name| format!("sprites/imp/{name}.png")).collect();
    let (_root, files) = numbered(&paths.iter().map(String::as_str).collect::<Vec<_>>());
    let mut loader = ArtLoader::new(&files);
    let frames = loader.sprite("imp").unwrap();
    let art = loaded(loader).unwrap();
    assert_eq!((art.textures.len(), files.warnings().len()), (paths.len(), 0));
    let width =
        |frame| art.textures[usize::from(frames.picture(animation, frame, Angle(0)).unwrap().0)].width;
    (0..frames.frames(animation) as u32).map(width).collect()
}

#[test]
fn frames_are_read_however_their_numbers_are_joined_on() {
    for names in [
        "idle0, idle2, idle10",
        "idle-0, idle-1, idle-2",
        "Idle (1), Idle (2), Idle (10)",
        "0000, 0001, 0002",
        "idle.001, idle.002, idle.003",
        "idle_0.png, idle_1.png, idle_2.png",
    ] {
        assert_eq!(frames_of(names, "idle"), [1, 2, 3], "{names}");
    }
    assert_eq!(frames_of("walk-0-0, walk-0-1, walk-1-0, walk-1-1", "walk"), [1, 3]);
}

#[test]
fn an_animation_whose_name_ends_in_a_digit_keeps_it() {
    assert_eq!(frames_of("attack_0, attack2_0, attack2_1", "attack2"), [2, 3]);
    assert_eq!(frames_of("attack_0, attack2", "attack"), [1]);
    assert_eq!(frames_of("pose1, pose2", "pose2"), [2]);
}

#[test]
fn two_endings_a_lone_picture_and_a_folder_of_frames_are_read() {
    let (_root, files) = numbered(&[
        "textures/Brick.png.png",
        "sprites/imp.png",
        "textures/fire/0.png",
        "textures/fire/1.png",
    ]);
    let mut loader = ArtLoader::new(&files);
    loader.paint(&Paint::Texture("brick".into())).unwrap();
    loader.sprite("imp").unwrap();
    let fire = loader.paint(&Paint::Texture("fire".into())).unwrap();
    let art = loaded(loader).unwrap();
    assert_eq!(art.textures.iter().map(|texture| texture.width).collect::<Vec<_>>(), [1, 2, 3, 4]);
    assert_eq!((art.frames[&fire], files.warnings().len()), (2, 0));
}

#[test]
fn a_png_is_used_before_a_jpeg_and_each_file_that_is_not_used_is_named() {
    let unused = [
        "sprites/imp/idle_00.png",
        "sprites/imp/walk",
        "textures/a.jpg",
        "textures/a/sketch.png",
        "textures/b.tga",
        "textures/glow/c.png",
    ];
    let others = ["textures/a.png", "textures/a.psd", "sprites/imp/idle_0.png", "sprites/imp/imp.aseprite"];
    let written = unused.map(|path| if path.ends_with("walk") { "sprites/imp/walk/0.png" } else { path });
    let (root, files) = numbered(&[&others[..], &written].concat());
    let named: Vec<_> = files.warnings().clone().sorted().iter().map(|it| it.file().to_owned()).collect();
    let mut expected = unused.map(|path| root.path().join(path));
    expected.sort();
    assert_eq!(named, expected);
    let mut loader = ArtLoader::new(&files);
    assert!(loader.paint(&Paint::Texture("b".into())).unwrap_err().to_string().contains("b.tga` as a PNG"));
    loader.paint(&Paint::Texture("a".into())).unwrap();
    assert_eq!(loaded(loader).unwrap().textures[0].width, 1);
}

#[test]
fn the_cache_lets_go_of_the_pictures_of_rooms_that_were_left_long_ago() {
    let root = tempdir().unwrap();
    write(root.path(), "textures/a.png", png(&image::GrayImage::new(4096, 2100).into()));
    write(root.path(), "textures/b.png", png(&image::GrayImage::new(4096, 2100).into()));
    let files = Arc::new(ArtFiles::list(&[Folder::Disk(root.path().to_owned())], Default::default()));
    let mut cache = ArtCache::default();
    let mut visit = |name: &str| {
        let mut loader = ArtLoader::new(&files);
        loader.paint(&Paint::parse(name).unwrap()).unwrap();
        cache.enter_room();
        loader.load(&mut cache, Path::new("room.toml")).unwrap();
        Arc::downgrade(&loader.art().textures[0])
    };
    let [a, b, _] = ["a", "b", "#fff"].map(&mut visit);
    assert_eq!([a.strong_count(), b.strong_count()], [0, 1]);
}
