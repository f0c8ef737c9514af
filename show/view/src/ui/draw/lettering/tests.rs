//! Shaping and wrapping, in the fonts of Debian's `fonts-noto-core`.

use ab_glyph::Font;
use embercast_game::Fonts;

use super::Lettering;

const HEIGHT: u32 = 40;
const ARABIC: usize = 0;
const DEVANAGARI: usize = 1;
const BUILT_IN: usize = 2;

#[allow(clippy::disallowed_methods, reason = "this runs only on a desktop")]
fn lettering() -> Lettering {
    let font = |name: &str| {
        let bytes = std::fs::read(format!("/usr/share/fonts/truetype/noto/{name}-Regular.ttf"));
        Fonts::decode(bytes.expect("fonts-noto-core is installed")).unwrap()
    };
    Lettering::new(Fonts::new(["NotoNaskhArabic", "NotoSansDevanagari"].map(font).into()))
}

/// Each glyph's font and number, from left to right.
fn glyphs(lettering: &Lettering, text: &str) -> Vec<(usize, u16)> {
    let line = lettering.shaper.line(text, lettering.unwrapped(text, HEIGHT).right_to_left);
    line.glyphs.iter().map(|glyph| (glyph.font, glyph.id)).collect()
}

fn alone(lettering: &Lettering, font: usize, letter: char) -> (usize, u16) {
    (font, lettering.shaper.fonts.list()[font].glyph_id(letter).0)
}

/// The lines of a text, in a width that `fitting` just fills.
fn lines<'t>(text: &'t str, fitting: &str) -> Vec<&'t str> {
    let lettering = lettering();
    let width = lettering.unwrapped(fitting, HEIGHT).width;
    lettering.wrap(text, HEIGHT, width).map(|line| line.text).collect()
}

#[test]
fn arabic_letters_join() {
    let lettering = lettering();
    let mut forms = glyphs(&lettering, "ههه");
    forms.dedup();
    assert_eq!(forms.len(), 3, "the first, the middle and the last each have a form");
    assert!(forms.iter().all(|form| form.0 == ARABIC && *form != alone(&lettering, ARABIC, 'ه')));
}

#[test]
fn arabic_runs_to_the_left_round_latin_that_runs_to_the_right() {
    let lettering = lettering();
    let letters = [(ARABIC, 'و'), (BUILT_IN, 'x'), (BUILT_IN, 'y'), (ARABIC, 'د')];
    assert_eq!(glyphs(&lettering, "دxyو"), letters.map(|(font, letter)| alone(&lettering, font, letter)));
}

#[test]
fn devanagari_forms_conjuncts_and_puts_a_short_i_first() {
    let lettering = lettering();
    assert_eq!(glyphs(&lettering, "क्ष").len(), 1);
    assert_eq!(glyphs(&lettering, "कि")[1], alone(&lettering, DEVANAGARI, 'क'));
}

#[test]
fn a_line_breaks_between_words_and_else_between_letters() {
    assert_eq!(lines("one two  three\n\nfour", "one two"), ["one two", "three", "", "four"]);
    assert_eq!(lines("a mmmmm", "mm"), ["a", "mm", "mm", "m"]);
    assert_eq!(lines("किकिकि", ""), ["कि", "कि", "कि"]);
    assert_eq!(lines("مرحبا بك هنا", "مرحبا بك"), ["مرحبا بك", "هنا"]);
}

#[test]
fn japanese_breaks_anywhere_but_before_a_full_stop() {
    assert_eq!(lines("あいう。えおかき", "あいう"), ["あい", "う。え", "おかき"]);
}

#[test]
fn any_text_is_wrapped_with_no_letter_lost() {
    let mut lettering = lettering();
    lettering.begin(glam::UVec2::splat(720));
    let parts = [
        "a", " ", "\t", "\r", "\n", "\0", "ه", "कि", "्", "\u{301}", "\u{202e}", "\u{2067}", "\u{2029}", "😀",
        "1",
    ];
    for number in 0..parts.len().pow(4) {
        let text: String = (0..4).map(|place| parts[number / parts.len().pow(place) % parts.len()]).collect();
        let mut lines: Vec<_> = lettering.wrap(&text, HEIGHT, 30.0).collect();
        let kept: String = lines.iter().flat_map(|line| line.text.split_whitespace()).collect();
        assert_eq!(kept, text.split_whitespace().collect::<String>());
        lines.push(lettering.unwrapped(&text, HEIGHT));
        for line in lines {
            lettering.write(&mut Vec::new(), line, glam::Vec2::ZERO, HEIGHT, embercast_world::Colour::WHITE);
        }
    }
}
