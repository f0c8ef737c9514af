//! Names the cause of a slip in typing: a character that only looks right, or a habit from another language.
//!
//! Nothing here decides what a file means. A parser asks once it has failed, and adds the answer to its message.

use crate::Span;

/// Bytes looked at on each side of a mistake. A whole file may be written on one line.
const REACH: usize = 200;

/// The line of `text` that holds this byte, or of a long line the part around it.
pub fn line_at(text: &str, at: usize) -> &str {
    let at = text.floor_char_boundary(at);
    let before = &text[text.ceil_char_boundary(at.saturating_sub(REACH))..at];
    let after = &text[at..text.floor_char_boundary(at + REACH)];
    let start = at - before.rsplit(['\n', '\r']).next().map_or(0, str::len);
    &text[start..at + after.find(['\n', '\r']).unwrap_or(after.len())]
}

/// What is wrong with a line in any of our formats, if it is one of the usual things.
pub fn in_line(line: &str) -> Option<String> {
    let starts = |marks: &[&str]| marks.iter().any(|mark| line.trim_start().starts_with(mark));
    let code = unquoted(line);
    let advice = match () {
        () if starts(&["```", "~~~"]) => "this line is Markdown's fence around the text; remove it",
        () if starts(&["<<<<<<<", "=======", ">>>>>>>"]) => "this line is left from a merge; settle it",
        () if starts(&["{\\rtf"]) => "this file is rich text; save it as plain text",
        () if starts(&[";", "--"]) || code.contains("//") || code.contains("/*") => {
            "a comment starts with `#`"
        }
        () => return in_word(&code),
    };
    Some(advice.to_owned())
}

/// What is wrong with the first character that can't be seen, or that only looks like one on the keyboard.
pub(crate) fn in_word(word: &str) -> Option<String> {
    word.chars().find_map(|found| {
        let code = u32::from(found);
        let meant = match found {
            '“' | '”' | '„' | '«' | '»' | '″' => "\"".to_owned(),
            '‘' | '’' | '‚' | '´' | '′' => "'".to_owned(),
            '\u{2010}'..='\u{2015}' | '−' => "-".to_owned(),
            '→' | '⟶' | '➔' => "->".to_owned(),
            '≤' => "<=".to_owned(),
            '≥' => ">=".to_owned(),
            '≠' => "!=".to_owned(),
            '×' => "*".to_owned(),
            // The full-width forms lie in the order of ASCII.
            '！'..='～' => char::from((code - u32::from('！')) as u8 + b'!').to_string(),
            '\u{1b}' => return Some("this holds a terminal's colour codes; remove them".to_owned()),
            ' ' | '\t' | '\n' | '\r' => return None,
            _ if found.is_whitespace() => {
                return Some(format!("this holds a special space, U+{code:04X}; type an ordinary one"));
            }
            _ if found.is_control() || is_invisible(found) => {
                return Some(format!("this holds an invisible character, U+{code:04X}; delete it"));
            }
            _ => return None,
        };
        Some(format!("`{found}` (U+{code:04X}) only looks like `{meant}`; type that"))
    })
}

fn is_invisible(letter: char) -> bool {
    matches!(letter, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
}

/// Where a comma has a digit on each side, as in `0,5` or `1,000`.
pub fn commas_in_numbers(text: &str) -> impl Iterator<Item = usize> {
    let splits = |three: &[u8]| matches!(three, [left, b',', right] if left.is_ascii_digit() && right.is_ascii_digit());
    text.as_bytes().windows(3).zip(1..).filter(move |(three, _)| splits(three)).map(|(_, at)| at)
}

/// What to say of such a comma.
pub const COMMA_IN_NUMBER: &str = "a number has no comma in it: write `0.5` and `1000`";

/// A line without what it has between quotes, and without its comment but for the `#`.
fn unquoted(line: &str) -> String {
    let mut kept = String::new();
    let mut open = None;
    for letter in line.chars() {
        match open {
            Some(quote) if quote != letter => continue,
            Some(_) => open = None,
            None if letter == '#' => return kept + "#",
            None => open = ['"', '\''].contains(&letter).then_some(letter),
        }
        kept.push(letter);
    }
    kept
}

/// Why text is not TOML, given where its parser stopped and what that said.
pub(crate) fn in_toml(text: &str, span: &Span, said: &str) -> Option<String> {
    if said.contains("multi-line") && text.get(span.end..).is_some_and(|rest| rest.trim().is_empty()) {
        return Some(
            "a text that opens with three quotes is never closed; end it with the same three".into(),
        );
    }
    let line = line_at(text, span.start);
    if let Some(advice) = in_line(line) {
        return Some(advice);
    }
    let code = unquoted(line);
    let code = code.trim();
    let found = text.get(span.clone()).unwrap_or_default();
    let (key, value) = code.split_once('=').map_or((code, ""), |(key, value)| (key.trim(), value.trim()));
    let numbers = |text: &str| text.split([' ', ';']).filter(|part| part.parse::<f64>().is_ok()).count();
    let mut letters = code.chars();
    if let Some(mark) = letters.next().filter(|mark| !mark.is_ascii_alphanumeric() && !"_-".contains(*mark))
        && letters.as_str().trim_start().starts_with('=')
    {
        return Some(format!("a key such as this needs quotes: `\"{mark}\" = …`"));
    }
    let advice = match () {
        () if said.contains("duplicate") && code.starts_with('[') && !code.starts_with("[[") => {
            "a table is given once; for one of many, such as a light, write `[[light]]`"
        }
        () if said.contains("escape") || said.contains("unicode") => {
            "between `\"` marks a backslash starts an escape; write `/`, or use `'` marks"
        }
        () if code.ends_with('#') && code.trim_end_matches(['#', ' ']).ends_with('=') => {
            "`#` starts a comment; a colour needs quotes, as in \"#ff9040\""
        }
        () if key.contains(':') => "write `key = value`, with `=` and not `:`",
        () if value.starts_with('(') || numbers(found) > 1 => "write a list as `[2.5, 1.5]`",
        () if commas_in_numbers(value).next().is_some() && !value.contains('[') => {
            "write a number as `0.5`, and a list as `[2.5, 1.5]`"
        }
        () if said.contains("mantissa") || said.contains("fraction") => {
            "a number has digits on both sides of its point, as in `0.5`"
        }
        () if ["yes", "no", "on", "off", "true", "false"].iter().any(|it| found.eq_ignore_ascii_case(it)) => {
            "write `true` or `false`"
        }
        () if said.contains("must be quoted") => "put text between quotes",
        () if said.contains("expected newline") && code.ends_with([';', ',']) => {
            "nothing ends a line; remove the last mark"
        }
        () if said.contains("expected newline") && value.matches('"').count() > 2 => {
            "inside `\"` marks, quote with `'`"
        }
        () => return None,
    };
    Some(advice.to_owned())
}

/// The lines such as `# = { wall = "brick" }`, which were meant for the legend and which TOML takes for comments.
pub(crate) fn legend_lines_lost_as_comments(text: &str) -> impl Iterator<Item = Span> {
    let lines = text.split_inclusive('\n').scan(0, |end, line| {
        *end += line.len();
        Some((*end - line.trim_start().len(), line.trim_start()))
    });
    let is_entry = |line: &str| {
        let value = line.strip_prefix('#')?.trim_start().strip_prefix('=')?.trim_start();
        let entry = value.starts_with('{').then(|| format!("entry = {value}"))?;
        toml::de::DeTable::parse(&entry).ok().filter(|_| value.contains('=')).map(drop)
    };
    lines.filter_map(move |(start, line)| is_entry(line).map(|()| start..start + 1))
}
