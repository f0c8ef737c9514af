//! Adds to a syntax error what its writer probably meant, where it is a habit from another language.

use embercast_world::slips;

use super::Mistake;

/// A mistake in `text`, with advice if there is any.
pub(super) fn advised(text: &str, mistake: Mistake) -> Mistake {
    let found = &text[mistake.span.clone()];
    let before = text[..mistake.span.start].trim_end();
    let after = &text[mistake.span.end..];
    let digit = |letter: char| letter.is_ascii_digit();
    let habit = match found.to_lowercase().as_str() {
        _ if mistake.value.starts_with("expected a colour") => Some("outside quotes, `#` starts a comment"),
        "kind" | "tile" => Some("the `}` before this is missing"),
        ";" => Some("nothing ends a line, and commas go between actions"),
        "=" if mistake.value.starts_with("expected `]`") || mistake.value.contains("operator") => {
            Some("compare with `==`")
        }
        ">" if before.ends_with('=') => Some("write `->` for a transition, and `>=` to compare"),
        "+" if before.ends_with('+') => Some("count up with `+= 1`"),
        "," if before.ends_with(digit) && after.starts_with(digit) => Some(slips::COMMA_IN_NUMBER),
        "," if before.ends_with(digit) => Some("a size's two numbers have only a space between them"),
        "s" | "ms" | "second" | "seconds" if before.ends_with(digit) => {
            Some("times are in ticks, 60 to a second")
        }
        _ if slips::line_at(text, mistake.span.start).contains("\\\"") => {
            Some("text has no escapes; put text that holds `\"` between `'` marks")
        }
        _ => None,
    };
    match slips::in_line(slips::line_at(text, mistake.span.start)).or(habit.map(str::to_owned)) {
        Some(advice) if !mistake.value.contains(&advice) => {
            Mistake { value: format!("{}; {advice}", mistake.value), ..mistake }
        }
        _ => mistake,
    }
}
