//! Translations, as translators and their tools write them.

use std::path::Path;

use embercast_words::{Filling, Language, Phrase, Phrases, Translation, Words, decode};
use embercast_world::{Problems, Source};

const POLISH: &str = r#"msgid ""
msgstr ""
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<12 "
"|| n%100>14) ? 1 : 2);\n"

msgid "{who} has {n} coins"
msgid_plural "{who} has {n} coins"
msgstr[0] "{who}: moneta"
msgstr[1] "{n} monety: {who}"
msgstr[2] "{n} monet: {who}"

msgid "guard"
msgstr "strażnik"
"#;

fn read(text: &str) -> (Translation, Problems) {
    let mut problems = Problems::default();
    (Translation::read(&Source::new("xx.po", text), &mut problems), problems)
}

fn words(text: &str, patterns: &[&str]) -> Words {
    let (translation, problems) = read(text);
    assert!(problems.is_empty(), "{problems}");
    Words::new(Language::default(), vec![translation], patterns.iter().map(|it| (*it).into()).collect())
}

fn only(problems: &Problems) -> (usize, &str) {
    assert_eq!(problems.len(), 1, "{problems}");
    (problems[0].line().unwrap(), problems[0].message())
}

#[test]
fn the_first_number_chooses_the_plural_form() {
    let words = words(POLISH, &[]);
    let said = [1, 2, 5, 12, 22].map(|count| {
        words.with(
            "{who} has {n} coins",
            &[("who", Filling::Text("guard".into())), ("n", Filling::count(count))],
        )
    });
    let wanted = [
        "strażnik: moneta",
        "2 monety: strażnik",
        "5 monet: strażnik",
        "12 monet: strażnik",
        "22 monety: strażnik",
    ];
    assert_eq!(said, wanted);
}

#[test]
fn a_finished_text_is_known_only_by_a_listed_pattern() {
    assert_eq!(words(POLISH, &["{who} has {n} coins"]).text("guard has 3 coins"), "3 monety: strażnik");
    assert_eq!(
        words(POLISH, &["{who} has {n} coins"]).text("guard has 3 coins left"),
        "guard has 3 coins left"
    );
    assert_eq!(words(POLISH, &[]).text("guard has 3 coins"), "guard has 3 coins");
}

#[test]
fn a_value_or_a_translation_reads_no_other_value() {
    let words = words("msgid \"Hi {name}\"\nmsgstr \"{secret} %s <b> {{x}} {name} } {\"", &[]);
    let said = words.fill("Hi {name}", |blank| Some(Filling::Verbatim(format!("{{{blank}}}{{{{"))));
    assert_eq!(said, "{secret} %s <b> {x} {name}{{ } {");
}

#[test]
fn guesses_and_entries_that_are_empty_or_obsolete_translate_nothing() {
    let text = "#, fuzzy, c-format\n#| msgid \"z\"\nmsgid \"a\"\nmsgstr \"A\"\n\nmsgid \"b\"\nmsgstr \"\"\n\n\
        #, fuzzy\n#~ msgid \"c\"\n#~ msgstr \"C\"\n\n# note\n#: x.gob:1\nmsgid \"\"\n  \"d\"\nmsgstr \"D\\n\" \"\\\"E\\\"\"";
    let words = words(text, &[]);
    assert_eq!(["a", "b", "c", "d"].map(|text| words.text(text)), ["a", "b", "c", "D\n\"E\""]);
}

#[test]
fn a_file_is_read_in_the_encoding_that_it_was_saved_in() {
    let text = "msgid \"\"\r\nmsgstr \"Content-Type: text/plain; charset=ISO-8859-1\\n\"\r\n\r\nmsgid \"Door\"\r\nmsgstr \"Tür\"";
    let latin: Vec<u8> = text.chars().map(|letter| letter as u8).collect();
    let wide: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [latin, wide, text.into(), format!("\u{feff}{text}").into()] {
        assert_eq!(words(decode(Path::new("de.po"), &bytes).unwrap().text(), &[]).text("Door"), "Tür");
    }
}

#[test]
fn a_mistake_is_reported_once_on_its_line_and_spares_the_other_entries() {
    for (entry, line, cause) in [
        ("msgid \"a\"\nmsgstr \"b", 2, "no closing"),
        ("msgid \"a\"\nmsgstr \"say \"b\" now\"", 2, "more after"),
        ("msgid \"a\"\nmsgstr „b“", 2, "straight"),
        ("msgid \"a\"\nmsgstr \"\\q\"", 2, "`\\q`"),
        ("msgid \"a\"\nmsgtsr \"b\"", 2, "did you mean `msgstr`"),
        ("msgid \"a\"", 1, "no `msgstr`"),
        ("msgstr \"a\"", 1, "`msgid` must come"),
        ("msgid \"a\"\nmsgid_plural \"a\"\nmsgstr[1] \"b\"", 3, "`msgstr[0]`"),
        ("msgid \"a\"\nmsgstr \"b\"\nmsgid \"a\"\nmsgstr \"c\"", 3, "line 1 too"),
    ] {
        let (translation, problems) = read(&format!("{entry}\n\nmsgid \"Door\"\nmsgstr \"Tür\"\n"));
        let (found, message) = only(&problems);
        assert!(found == line && message.contains(cause), "{problems}");
        assert_eq!(Words::new(Language::default(), vec![translation], Vec::new()).text("Door"), "Tür");
    }
}

#[test]
fn a_plural_rule_that_cannot_work_is_refused() {
    let deep = "(".repeat(100_000);
    for (rule, cause) in [("n/0", "zero"), ("n", "form 2"), ("n !", "write it like"), (&deep, "limit")] {
        let (_, problems) =
            read(&format!("msgid \"\"\nmsgstr \"\"\n\"Plural-Forms: nplurals=2; plural={rule};\\n\""));
        let (line, message) = only(&problems);
        assert!(line == 3 && message.contains(cause), "{message}");
    }
}

#[test]
fn a_translation_must_keep_the_placeholders() {
    for (translated, cause) in [("{coin} Münzen", "did you mean `coins`"), ("Münzen", "leaves out")] {
        let (problems, _) =
            read(&format!("msgid \"{{coins}} coins\"\nmsgstr \"{translated}\"")).0.mismatches();
        let (line, message) = only(&problems);
        assert!(line == 2 && message.contains(cause), "{message}");
    }
    let (problems, warnings) = read(POLISH).0.mismatches();
    assert!(problems.is_empty() && warnings.is_empty());
}

#[test]
fn a_template_has_each_text_once_and_reads_back_the_same() {
    let texts = ["Say \"hi\"\\\n\tthen go\n", "{n} coins"];
    let mut phrases = Phrases::default();
    phrases.extend([texts[0], texts[1], texts[0], "{n}", ""].map(Phrase::new));
    phrases.extend([Phrase::new(texts[1]).counting(true)]);
    let pot = phrases.to_pot(Path::new(""));
    let back = Phrases::read(&Source::new("x.pot", &pot), &mut Problems::default());
    let back: Vec<_> = back.iter().map(|phrase| (phrase.text.as_str(), phrase.plural.is_some())).collect();
    assert_eq!(back, [(texts[0], false), (texts[1], true)]);
    assert!(read(&pot).1.is_empty());
}

#[test]
fn the_nearest_language_is_chosen_however_its_code_is_written() {
    let known = ["en", "de", "pt_BR", "zh_CN", "zh-Hant"].map(|code| Language::from_code(code).unwrap());
    let nearest = |code| Some(Language::from_code(code)?.nearest(&known)?.name());
    let chosen = ["de_AT.UTF-8@euro", "DE", "pt", "zh-TW", "C.UTF-8"].map(|code| nearest(code).unwrap());
    assert_eq!(chosen, ["Deutsch", "Deutsch", "Português (BR)", "繁體中文", "English"]);
    assert_eq!(["fr", "german", "../de", ""].map(nearest), [const { None }; 4]);
}
