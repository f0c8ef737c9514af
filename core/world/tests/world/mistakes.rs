//! Bad rooms: each mistake is reported on its own line, with its cause.

use std::path::Path;

use embercast_world::{Problems, Room, Source};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{SPAWN, parse, text};

const BOX: &str = "#### #..# ####";
/// The line on which the keys after `BOX` start.
const AFTER: usize = 7;

#[track_caller]
fn refused(text: &str, line: usize, cause: &str) {
    let problems = parse(text).expect_err(cause);
    let [problem] = &problems[..] else { panic!("expected one problem, with `{cause}`:\n{problems}") };
    assert!(
        problem.line() == Some(line) && problem.message().contains(cause),
        "expected `{cause}` on line {line}:\n{problem}"
    );
}

#[test]
fn a_problem_shows_its_file_its_line_and_the_text_there() {
    let shown = parse(&text(BOX, "lihgting = 'lit'")).unwrap_err().to_string();
    for part in ["room.toml:7:1", "lihgting = 'lit'", "^^^^^^^^", "did you mean `lighting`?"] {
        assert!(shown.contains(part), "{part} is not in:\n{shown}");
    }
}

#[test]
fn a_bad_grid_is_explained() {
    refused(&text("#### #..# ###", ""), 4, "row 2 (counting from 0) has 3 cells, but others have 4");
    refused(&text("##### #..# ####", ""), 2, "row 0");
    refused(&text("#### #.?# #??#", ""), 3, "`?` (U+003F) in row 1 is not in the legend");
    refused(&text("", ""), 1, "no rows");
    refused(&format!("grid = 7\n{SPAWN}"), 1, "rows of characters");
    refused(SPAWN, 1, "a room needs `grid`");
    refused(
        &text(BOX, "[[layer]]\ngrid = '....'"),
        AFTER + 1,
        "this layer is 4 × 1 cells, but the room's grid is 4 × 3",
    );
}

#[test]
fn a_bad_key_or_value_is_explained() {
    let cases = [
        ("format = 2", "reads up to 1"),
        ("detail = 3", "1, 2, 4 or 8"),
        ("ambient = 'red'", "a colour"),
        ("lighting = 'clasic'", "did you mean `classic`?"),
        ("name = 'a", "not valid TOML"),
        ("legend = { ab = {} }", "one character"),
        ("light = [{ at = [1, 1], colour = '#fff' }]", "did you mean `color`?"),
        ("light = [{ at = [1, 1], radius = '4' }]", "without quotes"),
        ("light = [{ at = [1, nan] }]", "a number"),
        ("light = [{ at = [4, 1] }]", "outside the grid, which is 4 × 3"),
        ("light = [{ at = [1] }]", "a column and a row"),
        ("entity = [{ at = [1, 1] }]", "an entity needs `kind`"),
        ("entity = [{ kind = 'prop', at = [1, 1], facing = 'nort' }]", "did you mean `north`?"),
        ("particles = [{ sprite = 'spark', at = [1, 1], count = 1.5 }]", "a whole number"),
        ("spawn.gate = { at = [0.5, 1.5] }", "spawn `gate` is inside a wall"),
        ("spawn.Start = { at = [1.5, 1.5] }", "given twice"),
    ];
    cases.into_iter().for_each(|(keys, cause)| refused(&text(BOX, keys), AFTER, cause));
}

#[test]
fn keys_that_contradict_each_other_are_explained() {
    let cases = [
        ("wall = 'stone', door = 'door'", "only one of"),
        ("key = 'gold'", "with `key` needs `door`"),
        ("push = true", "with `push` needs `wall`"),
        ("rise = 0.5", "with `rise` needs `slope`"),
        ("slope = 'northeast'", "north, east, south or west"),
        ("wall = true, portal = 'yard'", "cell of its own"),
        ("low = 2", "above the ceiling at 1"),
        ("slope = 'east', low = 10, rise = 10, ceiling = 'sky'", "limit of ±16"),
    ];
    for (keys, cause) in cases {
        refused(&text("#### #.x# ####", &format!("legend = {{ x = {{ {keys} }} }}")), AFTER, cause);
    }
}

#[test]
fn every_mistake_is_found_in_one_reading() {
    let problems =
        parse(&text("#### #.?# ###", "detail = 5\nambeint = '#000'\nlight = [{ radius = 99 }]")).unwrap_err();
    assert_eq!(
        problems.iter().map(|problem| problem.line().unwrap()).collect::<Vec<_>>(),
        [3, 4, 7, 8, 9, 9]
    );
}

#[test]
fn each_limit_holds_just_under_and_is_named_just_over() {
    let grid = |width: usize, height: usize| text(&vec![".".repeat(width); height].join(" "), "");
    let list = |key: &str, item: &str, count: usize| text(BOX, &format!("{key} = [{}]", item.repeat(count)));
    let lights = |count| list("light", "{at=[1,1]},", count);
    let entities = |count| list("entity", "{kind='prop',at=[1,1]},", count);
    let light = |keys: &str| text(BOX, &format!("light = {{ at = [1, 1], {keys} }}"));
    let placed_everywhere = |length: usize| {
        let entry = format!("legend.'.' = {{ entity = 'trigger', do = '{}' }}", "x".repeat(length));
        grid(255, 256) + &entry
    };
    let cases = [
        (grid(256, 256), grid(257, 2), "limit of 256"),
        (grid(2, 256), grid(2, 257), "limit of 256"),
        (lights(4096), lights(4097), "limit of 4096"),
        (entities(65_535), entities(65_536), "limit of 65535"),
        (light("radius = 64"), light("radius = 64.01"), "limit of 0 to 64"),
        (light("intensity = 16"), light("intensity = 17"), "limit of 0 to 16"),
        (placed_everywhere(3_000), placed_everywhere(5_000), "limit of 256 MiB"),
        (light("z = -16"), light("z = -16.1"), "limit of -16 to 16"),
    ];
    for (under, over, limit) in cases {
        assert!(parse(&under).is_ok(), "{limit}");
        assert!(parse(&over).unwrap_err().to_string().contains(limit), "{limit}");
    }
}

#[test]
fn a_flood_of_mistakes_is_cut_short_and_says_so() {
    let keys = |count: usize| text(BOX, &(0..count).map(|at| format!("k{at} = 1\n")).collect::<String>());
    let listed = |count: usize| {
        let problems = parse(&keys(count)).unwrap_err();
        (problems.len(), problems[problems.len() - 1].message().contains("limit of 10000 problems"))
    };
    assert_eq!([10_000, 10_001, 30_000].map(listed), [(10_000, false), (10_001, true), (10_001, true)]);

    let source = Source::new("room.toml", "ab");
    let mut repeated = Problems::default();
    repeated.extend((0..50_000).map(|at| source.problem(at % 2..2, "again")));
    assert_eq!(repeated.sorted().len(), 2);
}

#[test]
fn a_file_that_is_not_unicode_text_is_refused_with_its_line() {
    let decode = |bytes: &[u8]| Source::decode(Path::new("room.toml"), bytes).unwrap_err();
    assert_eq!(decode(b"format = 1\nname = 'Caf\xe9'").line(), Some(2));
    assert!(decode(b"\x00\xff\xfe\x01").message().contains("not a text file"));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_damaged_room_is_read_or_explained(edits in prop::collection::vec((any::<prop::sample::Index>(), 0..4usize, "[-#.=\\[\\]{}'\"\\\\\n\r 0-9eé,🌳]{0,3}"), 1..4)) {
        let mut letters: Vec<char> = text(
            "##### #.^D# #####",
            "legend = { '^' = { slope = 'east', rise = 0.5, tile = 'belt', vars = { a.b = [1, 2] } } }
             light = [{ at = [1.5, 1.5], color = '#ff9040', radius = 6 }]
             test = { input = '3 wait', forbid = { cells = [[1, 1]] } }
             layer = [{ grid = ['.....', '..g..', '.....'], legend = { g = { entity = 'prop' } } }]",
        ).chars().collect();
        for (at, removed, added) in edits {
            let at = at.index(letters.len());
            letters.splice(at..(at + removed).min(letters.len()), added.chars());
        }
        match Room::parse(&Source::new("room.toml", String::from_iter(letters))) {
            Ok(room) => prop_assert!(room.grid.get(room.start().at.cell()).is_some()),
            Err(problems) => prop_assert!(problems.to_string().contains("room.toml:")),
        }
    }
}
