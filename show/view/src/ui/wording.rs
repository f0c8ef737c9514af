//! Turns what is written for a terminal into what a player reads on the screen.

use embercast_world::Problems;

/// A message with quotation marks in place of each pair of backticks.
pub fn plain(message: &str) -> String {
    let mut plain = String::new();
    let mut rest = message;
    while let Some((before, after)) = rest.split_once('`')
        && let Some((quoted, after)) = after.split_once('`')
    {
        plain += &format!("{before}“{quoted}”");
        rest = after;
    }
    plain + rest
}

/// The first of some problems, with its file's name.
pub fn brief(problems: &Problems) -> String {
    let Some(first) = problems.first() else { return String::new() };
    match first.file().file_name() {
        Some(file) => format!("{}: {}", file.display(), plain(first.message())),
        None => plain(first.message()),
    }
}
