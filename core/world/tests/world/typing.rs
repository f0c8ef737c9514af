//! Files as people type and save them: each gives the same result, or a message that names the cause.

use std::path::Path;

use embercast_world::{Room, Source};

use crate::{parse, room, text};

const BOX: &str = "#### #..# ####";

#[test]
fn a_slip_in_toml_is_named() {
    let cases = [
        ("name = “My Cellar”", "only looks like `\"`"),
        ("name\u{a0}= 'x'", "special space, U+00A0"),
        ("name = 'x'\u{200b}", "invisible character, U+200B"),
        ("lighting = 'ｌｉｔ'", "only looks like `l`"),
        ("bounce = −1", "only looks like `-`"),
        ("```toml", "Markdown"),
        ("<<<<<<< HEAD", "merge"),
        ("name = 'x' // a note", "starts with `#`"),
        ("name = Cellar", "between quotes"),
        ("name: 'x'", "not `:`"),
        ("name = 'x';", "remove the last mark"),
        ("name = \"C:\\dir\"", "backslash"),
        ("name = \"a \"b\" c\"", "quote with `'`"),
        ("name = '''x", "never closed"),
        ("ambient = #181820", "a colour needs quotes"),
        ("glow = yes", "`true` or `false`"),
        ("bounce = 0,5", "as `0.5`"),
        ("bounce = .5", "both sides"),
        ("light = { at = [1.5 1.5] }", "`[2.5, 1.5]`"),
        ("[light]\nat = (1.5, 1.5)", "`[2.5, 1.5]`"),
        ("[light]\n[light]", "`[[light]]`"),
        ("[[light]]\nat = [1, 1]\nambient = '#fff'", "above the first `[heading]`"),
        ("[legend]\nambient = '#fff'", "above `[legend]`"),
        ("[legend]\n^ = { low = 0.25 }", "`\"^\" = …`"),
        ("[legend]\n= = { low = 0.25 }", "`\"=\" = …`"),
        ("[legend]\n  # = { wall = 'brick' }\r\n", "would do nothing"),
    ];
    for (keys, cause) in cases {
        let problems = parse(&text(BOX, keys)).expect_err(keys);
        assert!(problems.len() == 1 && problems[0].message().contains(cause), "{keys}:\n{problems}");
    }
}

#[test]
fn a_comment_or_a_row_that_only_resembles_a_lost_legend_line_is_let_be() {
    let rows = "grid = '''\n# = { }\n# . . #\n'''\nspawn.start.at = [1.5, 1.5]";
    let legend = "legend = { '{' = {}, '}' = {} }\n# = is glass\n# x = { wall = 'brick' }";
    assert_eq!(parse(&format!("{rows}\n{legend}")).unwrap().grid.width(), 4);
}

#[test]
fn a_direction_is_a_word_its_initials_or_degrees() {
    let facing =
        |way: &str| room(BOX, &format!("spawn.b = {{ at = [1, 1], facing = {way} }}")).spawns[1].facing;
    assert_eq!(["'North-East'", "'NE'", "'315°'", "-45"].map(facing), [facing("315"); 4]);
}

#[test]
fn a_word_processors_file_is_refused_with_what_to_do() {
    for saved in [&b"{\\rtf1\\ansi name = 1}"[..], b"PK\x03\x04\x00\x00"] {
        let read =
            Source::decode(Path::new("room.toml"), saved).map_err(Into::into).and_then(|it| Room::parse(&it));
        assert!(read.unwrap_err().to_string().contains("plain text"));
    }
}
