//! Textures that have variants, and those that span several cells.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use embercast_files::{ArtAudit, ArtCache, ArtFiles, ArtLoader, Folder, Lie, TextureId};
use embercast_world::Paint;
use glam::{IVec3, UVec2};
use image::{Rgba, RgbaImage};
use tempfile::{TempDir, tempdir};

use crate::write;

/// A folder whose `textures` has these pictures, each of one texel of some red, and these descriptions.
fn folder(pictures: &[(&str, u8)], descriptions: &[(&str, &str)]) -> TempDir {
    let root = tempdir().unwrap();
    for (name, red) in pictures {
        let path = write(root.path(), &format!("textures/{name}.png"), "");
        RgbaImage::from_pixel(1, 1, Rgba([*red, 0, 0, 255])).save(path).unwrap();
    }
    for (name, text) in descriptions {
        write(root.path(), &format!("textures/{name}.toml"), text);
    }
    root
}

fn files(roots: &[&TempDir]) -> Arc<ArtFiles> {
    let folders: Vec<Folder> = roots.iter().map(|root| Folder::Disk(root.path().to_owned())).collect();
    Arc::new(ArtFiles::list(&folders, Default::default()))
}

fn named(name: &str) -> Paint {
    Paint::Texture(name.into())
}

fn loaded(roots: &[&TempDir], name: &str) -> (ArtLoader, TextureId) {
    let mut loader = ArtLoader::new(&files(roots));
    let id = loader.paint(&named(name)).unwrap();
    loader.load(&mut ArtCache::default(), Path::new("room.toml")).unwrap();
    (loader, id)
}

fn red_at((loader, id): &(ArtLoader, TextureId), x: i32, y: i32, lie: Lie) -> u8 {
    let shown = loader.variant(*id, IVec3::new(x, y, 0), lie);
    loader.art().textures[usize::from(shown.0)].texels[0].to_be_bytes()[1]
}

fn places() -> impl Iterator<Item = (i32, i32)> {
    (0..100).flat_map(|y| (0..100).map(move |x| (x, y)))
}

/// The percentage of a large floor that shows each red.
fn shares(texture: &(ArtLoader, TextureId)) -> Vec<(u8, u32)> {
    let mut counts = BTreeMap::new();
    for (x, y) in places() {
        *counts.entry(red_at(texture, x, y, Lie::Floor)).or_insert(0) += 1;
    }
    counts.into_iter().map(|(red, count)| (red, (count + 250) / 500 * 5)).collect()
}

#[test]
fn variants_show_as_often_as_they_weigh() {
    let root = folder(
        &[("a", 1), ("b", 2), ("c", 3)],
        &[
            ("a", "variants = ['B']"),
            ("b", "variants = { b = 6, a = 3, c = 1 }"),
            ("mix", "variants = ['a', 'c']"),
        ],
    );
    assert_eq!(shares(&loaded(&[&root], "a")), [(1, 50), (2, 50)]);
    assert_eq!(shares(&loaded(&[&root], "b")), [(1, 30), (2, 60), (3, 10)]);
    assert_eq!(shares(&loaded(&[&root], "mix")), [(1, 50), (3, 50)]);
    assert_eq!(shares(&loaded(&[&root], "c")), [(3, 100)]);
}

#[test]
fn no_cells_variant_tells_that_of_a_cell_near_it() {
    let texture = loaded(&[&folder(&[("a", 1), ("b", 2)], &[("a", "variants = 'b'")])], "a");
    let red = |x, y| red_at(&texture, x, y, Lie::Upright);
    for (across, down) in
        (0..=8).flat_map(|across| (-8..=8).map(move |down| (across, down))).filter(|it| *it != (0, 0))
    {
        let alike = places().filter(|(x, y)| red(*x, *y) == red(x + across, y + down)).count();
        assert!((4750..5250).contains(&alike), "{alike} are like the cell {across}, {down} away");
    }
}

#[test]
fn a_spanning_texture_has_one_variant_under_each_copy_of_it() {
    let texture = loaded(&[&folder(&[("a", 1), ("b", 2)], &[("a", "cells = [3, 2]\nvariants = 'b'")])], "a");
    assert_eq!(Vec::from_iter(texture.0.art().spans.values().copied()), [UVec2::new(3, 2); 2]);
    assert_eq!(shares(&texture).len(), 2);
    for (x, y) in places() {
        assert_eq!(red_at(&texture, x, y, Lie::Floor), red_at(&texture, x / 3 * 3, y / 2 * 2, Lie::Floor));
        assert_eq!(
            red_at(&texture, x, y, Lie::Upright),
            red_at(&texture, x / 3 * 3, y / 3 * 3, Lie::Upright)
        );
    }
}

#[test]
fn a_decal_on_a_spanning_texture_keeps_to_its_cell() {
    let root = folder(&[("a", 1)], &[("a", "cells = [2, 2]")]);
    let half_clear = RgbaImage::from_fn(2, 1, |x, _| Rgba([9, 0, 0, 255 * x as u8]));
    half_clear.save(root.path().join("textures/mark.png")).unwrap();
    let mut loader = ArtLoader::new(&files(&[&root]));
    loader.marked(&named("a"), &named("mark")).unwrap();
    loader.load(&mut ArtCache::default(), Path::new("room.toml")).unwrap();
    let reds: Vec<u8> = loader.art().textures[0].texels.iter().map(|texel| texel.to_be_bytes()[1]).collect();
    assert_eq!(reds, [1, 9, 1, 9, 1, 9, 1, 9]);
}

#[test]
fn a_description_is_for_a_later_folders_picture_and_not_for_an_earlier_ones() {
    let described = folder(&[("a", 1), ("b", 2)], &[("a", "cells = 2\nvariants = 'b'")]);
    let replaced = loaded(&[&folder(&[("a", 7)], &[]), &described], "a");
    assert!(replaced.0.art().spans.is_empty());
    assert_eq!(shares(&replaced), [(7, 100)]);
    let extended = loaded(&[&folder(&[("c", 3)], &[("b", "variants = 'c'")]), &described], "b");
    assert_eq!(shares(&extended), [(2, 50), (3, 50)]);
}

#[test]
fn a_mistake_in_a_description_is_explained_whether_or_not_a_room_uses_it() {
    let many = format!("variants = {:?}", ["brick"; 65]);
    for (text, cause) in [
        ("cells = 17", "limit of 1 to 16"),
        ("cells = [1, 2, 3]", "the cells across and down"),
        ("variant = ['brick']", "did you mean `variants`?"),
        ("variants = ['brikc']", "did you mean `brick`?"),
        ("variants = { brick = 0 }", "limit of 1 to 1000"),
        ("variants = ['it']", "`it` has no picture of its own"),
        (&many, "limit of 64 variants"),
        ("cells = 2", "there is no picture `it`"),
    ] {
        let root = folder(&[("brick", 1)], &[("it", text)]);
        let files = files(&[&root]);
        let asked = ArtLoader::new(&files).paint(&named("it")).unwrap_err().to_string();
        for said in [asked, ArtAudit::default().the_rest(&files).to_string()] {
            assert!(said.contains(cause) && said.contains("it.toml"), "{text}: {said}");
        }
    }
}
