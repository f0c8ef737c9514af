//! `mod pack`, `add`, `remove` and `list`.

use std::fs;
use std::io::{Cursor, Write};
use std::os::unix::fs::symlink;

use embercast_packs::TARGET;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::kit::{CHECKOUT, CORRIDOR, Machine, assert_has, said};

const MANIFEST: &str = "id = 'wind'\nversion = '2.0.0'";

/// A zip as another program might write it. Contents that start with `->` make a symbolic link.
fn zipped(entries: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for (name, contents) in entries {
        if let Some(target) = contents.strip_prefix("->") {
            zip.add_symlink(name, target, options).unwrap();
        } else {
            zip.start_file(name, options).unwrap();
            zip.write_all(contents.as_bytes()).unwrap();
        }
    }
    zip.finish().unwrap().into_inner()
}

fn find(bytes: &[u8], wanted: &[u8]) -> usize {
    bytes.windows(wanted.len()).rposition(|window| window == wanted).unwrap()
}

#[test]
fn a_pack_has_what_a_player_needs_and_is_the_same_each_time() {
    let machine = Machine::new();
    machine.run("mod new gust --lang c");
    let library = machine.run("mod build gust");
    for file in ["LICENSE.txt", "scripts/a.gob", "scripts/.a.gob.swp", "sprites/leaf/idle_0.png", "notes.txt"]
    {
        machine.write(&format!("gust/{file}"), "");
    }
    for file in ["sprites/leaf/Thumbs.db", "sprites/leaf/idle_0.psd", "scripts/a.gob~"] {
        machine.write(&format!("gust/{file}"), "");
    }
    symlink("me@host.1234", machine.path("gust/scripts/.#a.gob")).unwrap();
    machine.run("mod pack gust -o a.zip");
    machine.write("gust/scripts/a.gob", "");
    machine.run("mod pack gust -o b.zip");
    let [first, second] = ["a.zip", "b.zip"].map(|pack| fs::read(machine.path(pack)).unwrap());
    assert_eq!(first, second);
    let archive = ZipArchive::new(Cursor::new(first)).unwrap();
    let names: Vec<_> = archive.file_names().collect();
    let library = library.trim().strip_prefix("gust/").unwrap();
    assert_eq!(names, ["mod.toml", "LICENSE.txt", library, "scripts/a.gob", "sprites/leaf/idle_0.png"]);
}

#[test]
fn packing_replaces_no_other_kind_of_file_and_follows_no_link_out() {
    let machine = Machine::new();
    machine.plain_mod("wind", "");
    machine.write("letter.docx", zipped(&[("word/document.xml", "Dear all")]));
    machine.write("sources.zip", zipped(&[("wind/mod.toml", ""), ("wind/src/mod.c", "")]));
    assert_has(&machine.refusal("mod pack wind -o sources.zip"), "another kind");
    let before = machine.files("");
    for output in ["letter.docx", "room.toml", "wind"] {
        assert_has(&machine.refusal(&format!("mod pack wind -o {output}")), "another kind");
    }
    assert_eq!(machine.files(""), before);
    fs::create_dir(machine.path("wind/scripts")).unwrap();
    symlink("../../room.toml", machine.path("wind/scripts/a.gob")).unwrap();
    assert_has(&machine.refusal("mod pack wind"), "leads out");
}

#[test]
fn adding_replaces_a_whole_version_and_removing_leaves_nothing() {
    let machine = Machine::new();
    machine.plain_mod("kite", "needs = ['wind@2']");
    machine.run("mod pack kite -o kite.zip");
    assert_has(
        &said(&machine.command("mod add kite.zip").output().unwrap()),
        "needs `wind@2`, which is not installed",
    );
    machine.plain_mod("wind", "");
    machine.write("wind/scripts/old.gob", "not a script");
    machine.install("wind");
    machine.write("wind.zip", zipped(&[("mod.toml", MANIFEST)]));
    assert_has(&machine.run("mod add wind.zip"), "`wind` 2.0.0 in place of 1.0.0");
    assert_eq!(machine.loaded("room.toml --mod kite --mod wind"), ["wind", "kite"]);

    assert_has(&machine.refusal("mod remove wnid"), "did you mean `wind`?");
    machine.refusal("mod remove ..");
    assert_has(&said(&machine.command("mod remove wind").output().unwrap()), "`kite` needs it");
    machine.run("mod remove KITE");
    assert_eq!((machine.run("mod list"), machine.files("home")), (String::new(), Vec::new()));
}

#[test]
fn a_folder_that_was_zipped_by_hand_is_a_pack() {
    let machine = Machine::new();
    let script = "kind leaf { state only }";
    let entries = [
        ("My Wind\\Mod.toml", MANIFEST),
        ("My Wind\\scripts\\a.gob", script),
        ("__MACOSX/My Wind/._a", ""),
        (".DS_Store", ""),
        ("My Wind/scripts/.#a.gob", "->me@host"),
    ];
    machine.write("wind.zip", zipped(&entries));
    machine.run("mod add wind.zip");
    let names: Vec<_> = machine.files("home").into_iter().map(|(file, _)| file).collect();
    assert!(names.len() == 2 && names[1].ends_with("mods/wind/scripts/a.gob"), "{names:?}");
    assert_eq!(machine.loaded("room.toml --mod wind"), ["wind"]);
}

#[test]
fn a_pack_of_scripts_and_art_alone_brings_its_sprites_and_sounds() {
    let machine = Machine::new();
    machine.plain_mod("bell", "");
    machine.write("bell/scripts/bell.gob", "kind bell { sprite bell  any -> any on use (sound(ding)) }");
    for (file, stock) in
        [("sounds/ding.ogg", "sounds/key.ogg"), ("sprites/bell/idle_0.webp", "sprites/crate/idle_0.webp")]
    {
        machine.write(&format!("bell/{file}"), fs::read(format!("{CHECKOUT}/assets/{stock}")).unwrap());
    }
    machine.install("bell");
    machine.write("room.toml", format!("{CORRIDOR}entity = [{{ kind = 'bell', at = [4.5, 1.5] }}]"));
    machine.refusal("check room.toml");
    machine.run("check room.toml --mod bell");
}

#[test]
fn a_bad_pack_is_refused_and_changes_nothing() {
    let machine = Machine::new();
    machine.plain_mod("wind", "");
    machine.install("wind");
    let with =
        |name: &str, contents: &str| zipped(&[("mod.toml", MANIFEST), ("a", "first"), (name, contents)]);
    let good = with("scripts/z.gob", "the last entry");
    let patched = |at: usize, bytes: &[u8]| [&good[..at], bytes, &good[at + bytes.len()..]].concat();
    let last_size = find(&good, b"PK\x01\x02") + 24;
    for (pack, words) in [
        (with("../escaped", ""), "would land outside"),
        (with("scripts\\..\\..\\escaped", ""), "would land outside"),
        (with(machine.path("escaped").to_str().unwrap(), ""), "would land outside"),
        (with("C:escaped", ""), "would land outside"),
        (zipped(&[("wind/mod.toml", MANIFEST), ("beside", "")]), "is outside the mod's folder"),
        (with("scripts", "->.."), "symbolic link"),
        (with("MOD.TOML", ""), "twice"),
        (with("scripts/nul.gob", ""), "not every system allows"),
        (with("a/under_a_file", ""), "can't be unpacked"),
        (patched(find(&good, b"the last"), b"THE"), "scripts/z.gob"),
        (patched(last_size, &(2_u32 << 30).to_le_bytes()), "limit of 1 GiB"),
        (patched(last_size, &3_u32.to_le_bytes()), "can't be unpacked"),
        (good[..good.len() / 2].to_vec(), "not a pack"),
        (zipped(&[("readme.txt", "")]), "no mod.toml"),
        (zipped(&[("mod.toml", "id = '../up'\nversion = '1'")]), "bad.zip/mod.toml:1"),
        (zipped(&[("mod.toml", "id = 'base'\nversion = '1'")]), "taken, by a stock mod"),
        (with("lib/misplaced.so", ""), "no library such as"),
    ] {
        machine.write("bad.zip", pack);
        let before = machine.files("");
        assert_has(&machine.refusal("mod add bad.zip"), words);
        assert_eq!(machine.files(""), before, "{words}");
    }
}

#[test]
fn a_damaged_mod_is_named_and_can_still_be_removed() {
    let machine = Machine::new();
    machine.plain_mod("wind", "");
    machine.install("wind");
    fs::write(&machine.files("home")[0].0, "id = ").unwrap();
    assert_has(&said(&machine.command("mod list").output().unwrap()), "`wind` is damaged");
    machine.run("mod remove wind");
}

#[test]
fn packing_adding_listing_and_removing_open_no_library() {
    let machine = Machine::new();
    machine.plain_mod("wind", "");
    machine.probe(&format!("wind/lib/{TARGET}"), "wind", &["IN=\"load\"", "ACT=fopen(\"ran\", \"w\")"]);
    machine.install("wind");
    for command in
        ["mod list", "check room.toml", "mod on wind room.toml", "mod remove wind", "mod add wind.zip"]
    {
        machine.run(command);
    }
    assert!(!machine.path("ran").exists());
    machine.run("check room.toml --mod wind");
    assert!(machine.path("ran").exists());
}

#[test]
fn names_are_read_as_utf8_even_where_the_zip_does_not_say_so() {
    // As `zip -r` writes it, and as Windows does.
    for spelling in ["gr\u{fc}n".as_bytes(), b"gr\x81n"] {
        let machine = Machine::new();
        let plain = &"grXYn"[..spelling.len()];
        let mut pack = zipped(&[("mod.toml", MANIFEST), (&format!("scripts/{plain}.gob"), "")]);
        for _header_and_index in 0..2 {
            let at = find(&pack, plain.as_bytes());
            pack[at..at + spelling.len()].copy_from_slice(spelling);
        }
        machine.write("wind.zip", pack);
        machine.run("mod add wind.zip");
        assert!(machine.files("home").iter().any(|(file, _)| file.ends_with("scripts/gr\u{fc}n.gob")));
    }
}
