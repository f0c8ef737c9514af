//! Writes one translation into the text of a `.po` file, and leaves all else as it is.

use embercast_world::{Problems, Source};

use crate::po;

/// What a new `.po` file holds. Its plural rule is that of English, until a translator sets another.
pub const EMPTY_PO: &str = "\
msgid \"\"
msgstr \"\"
\"Content-Type: text/plain; charset=UTF-8\\n\"
\"Plural-Forms: nplurals=2; plural=(n != 1);\\n\"
";

/// The text of a file in which `original` is translated by `forms`: one, or with a `plural` one for each plural form.
pub fn with_translation(file: &str, original: &str, plural: Option<&str>, forms: &[String]) -> String {
    let mut entry = format!("msgid {}\n", po::quoted(original));
    if let Some(plural) = plural {
        entry += &format!("msgid_plural {}\n", po::quoted(plural));
    }
    for (number, form) in forms.iter().enumerate() {
        let index = if plural.is_some() { format!("[{number}]") } else { String::new() };
        entry += &format!("msgstr{index} {}\n", po::quoted(form));
    }
    let entries = po::read(&Source::new("", file), &mut Problems::default());
    let old = entries.iter().filter(|old| old.context.is_none()).find_map(|old| {
        let id = old.id.as_ref().filter(|id| id.value == original)?;
        Some(id.span.start..old.forms.last()?.span.end)
    });
    let Some(old) = old else { return format!("{}\n\n{entry}", file.trim_end()) };
    // The rest of its last line goes, and the lines that carry that text on.
    let rest = file[old.end..].split_inclusive('\n').skip(1);
    let rest: String = rest.skip_while(|line| line.trim_start().starts_with('"')).collect();
    format!("{}{entry}{rest}", without_last_fuzzy(&file[..old.start]))
}

/// The text before an entry, without the flag that has the entry passed over.
fn without_last_fuzzy(before: &str) -> String {
    let mut lines: Vec<String> = before.split_inclusive('\n').map(String::from).collect();
    for line in lines.iter_mut().rev().take_while(|line| line.starts_with('#')) {
        if let Some(flags) = line.strip_prefix("#,") {
            let others: Vec<&str> = flags.split(',').map(str::trim).filter(|flag| *flag != "fuzzy").collect();
            *line = if others.is_empty() { String::new() } else { format!("#, {}\n", others.join(", ")) };
        }
    }
    lines.concat()
}
