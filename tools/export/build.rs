//! Gathers the licence notices of the crates that the program is built from, out of their own sources.
//!
//! The lock file does not say which of them this platform links, so the notices cover more than is needed.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::{env, fs};

use toml_edit::{DocumentMut, Item, Table};

const INTRODUCTION: &str = "\
This program is made with Embercast (see LICENSE-MIT and LICENSE-APACHE), Rust's standard library (MIT OR Apache-2.0,
https://github.com/rust-lang/rust) and the packages below. Some of them serve only other platforms, or the build.

Where one offers a choice of licences that includes MIT, it is used under that. Each is unchanged, and its source is at the
address given. That includes Symphonia, which is under the Mozilla Public License 2.0 (https://mozilla.org/MPL/2.0/).
maudio-sys holds miniaudio. epaint_default_fonts holds the Ubuntu font and the studio's fonts. Of sdl3-src only the
mappings of gamepads are used, in a shorter form; gilrs holds those for Windows and macOS.

After the list, each licence is given once, under the packages that have it and their copyright lines.
";
const NOTICE_NAMES: [&str; 5] = ["licen", "copying", "copyright", "notice", "unlicense"];
const MIT_GRANT: &str = "Permission is hereby granted, free of charge, to any";
const MINIAUDIO_HEADER: &str = "native/miniaudio/miniaudio.h";
const MINIAUDIO_LICENCE: &str = "This software is available as a choice of the following licenses.";

fn main() {
    let root = Path::new(&env::var_os("CARGO_MANIFEST_DIR").expect("Cargo sets it")).join("../..");
    println!("cargo::rerun-if-changed=../../Cargo.lock");
    let lock = read_toml(&root.join("Cargo.lock")).expect("the workspace has a lock file");
    let packages: Vec<&Table> = lock["package"].as_array_of_tables().into_iter().flatten().collect();
    let stores = stores(&root);

    let (mut list, mut texts) = (String::new(), BTreeMap::<String, (String, Vec<String>)>::new());
    for package in reachable(&packages).filter(|package| package.contains_key("source")) {
        let name = text(package, "name");
        let version = text(package, "version");
        list += &format!("\n{name} {version}\n  https://crates.io/crates/{name}/{version}\n");
        // Cargo has unpacked all that it builds, so a package that is not there is not in the program.
        let Some((folder, manifest)) = source_of(&stores, name, version) else { continue };
        let about = &manifest["package"];
        let authors = about.get("authors").and_then(Item::as_array).into_iter().flatten();
        let lines = about.get("license").and_then(Item::as_str).into_iter();
        list.extend(lines.chain(authors.filter_map(|it| it.as_str())).map(|line| format!("  {line}\n")));
        for (file, notice) in chosen(notices(&folder), about.get("license").and_then(Item::as_str)) {
            let notice = notice.replace("\r\n", "\n");
            // The many copies of the MIT licence differ in the copyright lines above it, which go with their owner.
            let (heading, notice) = notice.split_at(notice.find(MIT_GRANT).unwrap_or(0));
            let heading = heading.lines().map(str::trim).filter(|line| !line.is_empty());
            let heading: String = heading.map(|line| format!("\n  {line}")).collect();
            // Copies of a licence that differ only in their white space or their links' scheme are given once.
            let wording: String = notice.replace("https://", "http://").split_whitespace().collect();
            let (_, owners) = texts.entry(wording).or_insert((notice.trim().to_owned(), Vec::new()));
            owners.push(format!("{name} {version}: {file}{heading}"));
        }
    }
    if texts.is_empty() {
        println!(
            "cargo::warning=no crate's source was found, so exports will name them without their licences"
        );
    }
    let rule = "=".repeat(100);
    let texts =
        texts.values().map(|(text, owners)| format!("\n{rule}\n{}\n{rule}\n\n{text}\n", owners.join("\n")));
    let output = Path::new(&env::var_os("OUT_DIR").expect("Cargo sets it")).join("notices.txt");
    fs::write(output, format!("{INTRODUCTION}{list}{}", texts.collect::<String>()))
        .expect("OUT_DIR is writable");
}

fn read_toml(path: &Path) -> Option<DocumentMut> {
    fs::read_to_string(path).ok()?.parse().ok()
}

fn text<'a>(package: &'a Table, key: &str) -> &'a str {
    package.get(key).and_then(Item::as_str).unwrap_or_default()
}

/// All that the program depends on. The lock file names a package by `NAME`, or `NAME VERSION` if it has several.
fn reachable<'a>(packages: &[&'a Table]) -> impl Iterator<Item = &'a Table> {
    let mut found = BTreeSet::new();
    let mut waiting = vec!["embercast", "embercast-web"];
    while let Some(entry) = waiting.pop() {
        let is_it = |package: &&Table| {
            entry.split(' ').zip(["name", "version"]).all(|(word, key)| word == text(package, key))
        };
        if let Some(index) = packages.iter().position(is_it).filter(|index| found.insert(*index)) {
            let needs = packages[index].get("dependencies").and_then(Item::as_array).into_iter().flatten();
            waiting.extend(needs.filter_map(|need| need.as_str()));
        }
    }
    found.into_iter().map(|index| packages[index])
}

/// The folders in which crates' sources may lie.
fn stores(root: &Path) -> Vec<PathBuf> {
    let home = env::var_os("CARGO_HOME").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".cargo")));
    let mut stores = home.map_or(Vec::new(), |home| inside(&home.join("registry/src")));
    stores.push(root.join("vendor"));
    stores
}

fn source_of(stores: &[PathBuf], name: &str, version: &str) -> Option<(PathBuf, DocumentMut)> {
    let mut folders =
        stores.iter().flat_map(|store| [store.join(format!("{name}-{version}")), store.join(name)]);
    folders.find_map(|folder| read_toml(&folder.join("Cargo.toml")).map(|manifest| (folder, manifest)))
}

fn inside(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> =
        fs::read_dir(folder).into_iter().flatten().flatten().map(|it| it.path()).collect();
    paths.sort();
    paths
}

/// A crate's licence files by name, with those of the fonts and the C code that it holds.
fn notices(folder: &Path) -> Vec<(String, String)> {
    let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let is_notice =
        |path: &PathBuf| NOTICE_NAMES.iter().any(|start| name(path).to_lowercase().starts_with(start));
    let own = inside(folder).into_iter().filter(is_notice);
    let own = own.flat_map(|path| if path.is_dir() { inside(&path) } else { vec![path] });
    let own = own.chain([folder.join("SDL_GameControllerDB/LICENSE")]);
    let fonts = inside(&folder.join("fonts")).into_iter().filter(|path| name(path).ends_with(".txt"));
    let read =
        |path: PathBuf| Some((name(&path), String::from_utf8_lossy(&fs::read(path).ok()?).into_owned()));
    let miniaudio = read(folder.join(MINIAUDIO_HEADER)).and_then(|(name, header)| {
        Some((name, header[header.rfind(MINIAUDIO_LICENCE)?..].trim_end().trim_end_matches("*/").to_owned()))
    });
    own.chain(fonts).filter_map(read).chain(miniaudio).collect()
}

/// A crate that offers the choice of MIT is used under that, so its copy of the long Apache licence is left out.
fn chosen(mut notices: Vec<(String, String)>, terms: Option<&str>) -> Vec<(String, String)> {
    let is_called = |file: &str, word: &str| file.to_uppercase().contains(word);
    let offers_mit = terms.is_some_and(|terms| terms.contains("MIT") && !terms.contains("AND"));
    if offers_mit && notices.iter().any(|(file, _)| is_called(file, "MIT")) {
        notices.retain(|(file, _)| !is_called(file, "APACHE"));
    }
    notices
}
