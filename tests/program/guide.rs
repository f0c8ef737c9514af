//! The examples of the modding guide, built and played.

use crate::kit::{Machine, said};

/// The text of each of the guide's blocks of code in this language.
fn blocks(language: &str) -> Vec<String> {
    crate::kit::blocks("mods.md")
        .into_iter()
        .filter(|(own, _)| own == language)
        .map(|(_, code)| code)
        .collect()
}

/// The file that a block's first line names.
fn file_of(block: &str) -> Option<&str> {
    let first = block.lines().next()?;
    first.strip_prefix("// ").or(first.strip_prefix("# "))
}

/// Types the guide's first commands, with its examples put in place of what `mod new` writes.
fn follow(language: &str) {
    let machine = Machine::new();
    let commands = blocks("sh").concat().replace("--lang rust", &format!("--lang {language}"));
    let mut commands =
        commands.lines().map(|line| line.split('#').next().unwrap().strip_prefix("embercast ").unwrap());
    machine.run(commands.next().unwrap());
    let scripts = blocks("text").into_iter().filter(|block| file_of(block).is_some());
    for block in [blocks(language), blocks("toml"), scripts.collect()].concat() {
        machine.write(&format!("gust/{}", file_of(&block).expect("an example names its file")), &block);
    }
    for line in commands {
        let done = machine.command(line).output().unwrap();
        assert!(done.status.success() && !said(&done).contains("warning"), "`{line}`:\n{}", said(&done));
    }
    assert_eq!(machine.sim("gust/try.toml --mod gust", "90 forward")["entities"][0]["state"], "cornered");
}

#[test]
fn the_guide_works_in_rust() {
    follow("rust");
}

#[test]
fn the_guide_works_in_c() {
    follow("c");
}

#[test]
fn the_api_catalogue_is_not_stale() {
    let committed = include_str!("../../docs/api.md").replace("\r\n", "\n");
    assert!(
        committed == Machine::new().run("mod api"),
        "docs/api.md is stale; run `cargo run -- mod api > docs/api.md`"
    );
}

#[test]
fn the_catalogue_has_what_any_loaded_mod_declares() {
    let machine = Machine::new();
    machine.run("mod new gust --lang c");
    machine.edit("gust/src/mod.c", "in units a tick.", "this | that");
    machine.run("mod build gust");
    let page = machine.run("mod api --mod gust");
    let own = &page[page.find("## gust 0.1.0\n\nNeeds `base`.").unwrap()..];
    crate::kit::assert_has(own, "#### `hover`\n\nBobs in the air above the floor.");
    crate::kit::assert_has(
        own,
        "| `updraft.speed` | number | 3 | The upward speed that it gives, this \\| that |",
    );
    crate::kit::assert_has(own, "#### `updraft`\n\nIt has the behaviour `updraft`");
}
