//! The names that texts stand for.

use gameplay_api::Name;

/// One word in a room is a name, and matches in any letter case. More is text, and is kept as it is.
pub(crate) fn name_of_text(text: &str) -> Name {
    if text.contains(char::is_whitespace) { Name::of(text) } else { Name::of(&text.to_lowercase()) }
}

/// How the name that a text stands for is spelt.
pub(crate) fn spelt(text: &str) -> String {
    if name_of_text(text) == Name::of(text) { text.to_owned() } else { text.to_lowercase() }
}
