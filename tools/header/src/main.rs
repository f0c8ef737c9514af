//! Generates `embercast.h` from the Rust side of the mod ABI.
//!
//! cbindgen translates each item. It sorts them for a compiler, so they are then put back in the order of the source.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use cbindgen::{Builder, Config, DocumentationStyle, Language, Style};

const HEADER: &str = "gameplay-api/include/embercast.h";

/// The header's parts: each one's title, and the files that it tells.
const PARTS: &[(&str, &[&str])] = &[
    ("Numbers, names and values", &["maths.rs", "value.rs", "abi/mod.rs"]),
    ("What a mod declares", &["abi/declare.rs"]),
    ("What a callback can queue", &["abi/command.rs"]),
    ("What a callback is given, and can ask", &["abi/call.rs"]),
    ("Lists and maps, spawns with values, and who an entity is", &["abi/rules.rs"]),
    ("Extensions: the room, senses and effects", &["abi/world.rs"]),
    ("Storeys, shapes and decals", &["abi/space.rs"]),
    ("Screens", &["abi/screens.rs"]),
];

/// The types that Rust calls by a shorter name. The rest of their files is no part of the ABI.
const SHARED: [&str; 6] = ["Fixed", "Angle", "Vec3", "CellPos", "Entity", "Name"];
/// The structs that are named before they are defined.
const FORWARD: [&str; 2] = ["EcCall", "EcRegistry"];

/// What is written by hand: all before the parts, a line that stands for them, and all after.
const FRAME: &str = include_str!("header.h.in");
const PARTS_GO_HERE: &str = "@PARTS@";

fn main() -> Result<()> {
    fs::write(root().join(HEADER), generate(root())?).with_context(|| format!("writing {HEADER}"))
}

fn root() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."))
}

fn generate(root: &Path) -> Result<String> {
    let folder = root.join("gameplay-api/src");
    let mut items = translate(&folder)?;
    let mut text = String::new();
    for &(title, files) in PARTS {
        text += &format!("\n\n// ---- {title} {}", "-".repeat(111 - title.len()));
        for file in files {
            let source = fs::read_to_string(folder.join(file))?;
            // Constants that stand together in the source do so in the header.
            let mut gap = "\n\n";
            for line in source.lines() {
                match declared_on(line).and_then(|name| items.remove(&name)) {
                    Some(item) => (text, gap) = (text + gap + &item, "\n"),
                    None if line.is_empty() => gap = "\n\n",
                    None => {}
                }
            }
        }
    }
    ensure!(items.is_empty(), "these have no place in the header: {:?}", items.keys());
    Ok(FRAME.replace("\r\n", "\n").replace(PARTS_GO_HERE, text.trim_start()))
}

/// The name in C of the item that a line of Rust begins.
fn declared_on(line: &str) -> Option<String> {
    let name = words(line.strip_prefix("pub ")?).nth(1)?;
    Some(if SHARED.contains(&name) { format!("Ec{name}") } else { name.into() })
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// Each item in C, with its comment, by name.
fn translate(folder: &Path) -> Result<BTreeMap<String, String>> {
    let mut config = Config {
        language: Language::C,
        style: Style::Type,
        documentation_style: DocumentationStyle::C99,
        line_length: 120,
        no_includes: true,
        ..Config::default()
    };
    config.export.include =
        ["EcMod", "EcNotes", "EcRules", "EcWorld", "EcSenses", "EcEffects", "EcSpace", "EcScreens"]
            .map(String::from)
            .into();
    config.export.rename = SHARED.iter().map(|name| (name.to_string(), format!("Ec{name}"))).collect();
    let sources = PARTS.iter().flat_map(|(_, files)| *files).map(|file| folder.join(file));
    let builder = sources.fold(Builder::new().with_config(config), Builder::with_src);
    let mut text = Vec::new();
    builder.generate().context("reading the ABI's Rust source")?.write(&mut text);

    let text = String::from_utf8(text)?;
    let named = |item: &str| {
        let last = item.lines().last()?;
        let mut names = words(last).filter(|word| word.starts_with("Ec") || word.starts_with("EC_"));
        // In `typedef EcAnswer (*EcCallback)(…)` the name is the second.
        let name = names.nth(last.contains("(*").into())?;
        Some((name.to_owned(), polish(name, item)))
    };
    Ok(text.split("\n\n").map(without_associated_constants).map(str::trim).filter_map(named).collect())
}

/// cbindgen writes a type's associated constants straight after the `;` that ends it.
fn without_associated_constants(item: &str) -> &str {
    let constant = ["\n#define Ec", "\n#define Number"].iter().find_map(|start| item.find(start));
    constant.and_then(|constant| item[..constant].rfind(";\n//")).map_or(item, |end| &item[..=end])
}

fn polish(name: &str, item: &str) -> String {
    // `type` is a keyword in Rust alone.
    let item = item.replace(" ty;", " type;");
    if FORWARD.contains(&name) {
        return item
            .replace("typedef struct {", &format!("struct {name} {{"))
            .replace(&format!("}} {name};"), "};");
    }
    item.replace("typedef struct {", &format!("typedef struct {name} {{"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_header_is_not_stale() {
        let committed = fs::read_to_string(root().join(HEADER)).unwrap().replace("\r\n", "\n");
        assert!(committed == generate(root()).unwrap(), "{HEADER} is stale; run `cargo xtask header`");
    }

    #[test]
    fn every_item_and_member_is_documented() {
        let header = generate(root()).unwrap();
        let lines: Vec<&str> = header.lines().collect();
        let mut in_struct = false;
        for pair in lines.windows(2) {
            let above = pair[0];
            let line = pair[1];
            in_struct &= !line.starts_with('}');
            let is_member = in_struct && !line.trim_start().starts_with("//") && !line.starts_with("   ");
            let is_item =
                ["typedef", "struct", "static", "#define EC_"].iter().any(|start| line.starts_with(start));
            let is_exempt = line.contains("EC_EXPORT")
                || FORWARD.iter().any(|name| line.ends_with(&format!("{name} {name};")));
            assert!(!(is_member || is_item) || is_exempt || above.trim_start().starts_with("//"), "{line}");
            in_struct |= line.contains("struct") && line.ends_with('{');
        }
    }

    #[test]
    #[cfg(unix)]
    fn the_header_is_clean_as_c99_and_as_cpp() {
        for (compiler, language, standard) in [("cc", "c", "-std=c99"), ("c++", "c++", "-std=c++11")] {
            let flags =
                ["-fsyntax-only", "-Wall", "-Wextra", "-pedantic", "-Werror", standard, "-x", language];
            let done =
                std::process::Command::new(compiler).args(flags).arg(root().join(HEADER)).output().unwrap();
            assert!(done.status.success(), "{}", String::from_utf8_lossy(&done.stderr));
        }
    }
}
