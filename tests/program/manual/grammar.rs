//! The editors' grammar for scripts, against the words that the language's own source has.

use std::fs;

use crate::kit::CHECKOUT;

/// The files of `core/script/src` that spell out the language's words.
const SOURCES: [&str; 8] = [
    "parse/mod.rs",
    "parse/action.rs",
    "parse/declarations.rs",
    "parse/expr.rs",
    "builtin.rs",
    "builtin/screens.rs",
    "builtin/world.rs",
    "check/collections.rs",
];
/// What those files quote besides: words for their messages, and names that are only arguments.
const NOT_KEYWORDS: [&str; 6] = ["declaration", "trigger", "controls", "ceiling", "wall", "side"];

#[test]
fn the_grammar_has_every_word_of_the_script_language() {
    let grammar = fs::read_to_string(format!("{CHECKOUT}/editors/gob.tmLanguage.json")).unwrap();
    serde_json::from_str::<serde_json::Value>(&grammar).expect("the grammar is JSON");
    let coloured: Vec<&str> = grammar.split(['(', '|', ')']).collect();
    let is_word =
        |text: &str| !text.is_empty() && text.chars().all(|it| it.is_ascii_lowercase() || it == '_');
    for file in SOURCES {
        let source = fs::read_to_string(format!("{CHECKOUT}/core/script/src/{file}")).unwrap();
        for word in source.split('"').filter(|&text| is_word(text) && !NOT_KEYWORDS.contains(&text)) {
            assert!(coloured.contains(&word), "add `{word}`, from {file}, to editors/gob.tmLanguage.json");
        }
    }
}
