//! Edits change the bytes that they concern, and can all be undone.

use std::path::Path;

use embercast_world::{Room, Source};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{HALL, Project, YARD, hall, utf16};
use crate::document::Draft;
use crate::error::EditError;
use crate::room::prefab::{Prefab, Stamp};
use crate::room::solids::{Facing, Part, Surface};
use crate::room::turn::Turn;
use crate::room::{
    Area, Cell, Cells, Patch, Sheet, curves, moving, rooms, stairs, storeys, surfaces, things,
};
use crate::text::{Address, Data, Keys, Toml};

/// Checks that `edit` turns `old` into `new` in the hall, and changes nothing else.
#[track_caller]
fn changes<T>(old: &str, new: &str, edit: impl FnOnce(&mut Toml) -> Result<T, EditError>) {
    let mut toml = Toml::parse(HALL).unwrap();
    edit(&mut toml).unwrap();
    assert_eq!(HALL.matches(old).count(), 1);
    assert_eq!(toml.text(), HALL.replace(old, new));
    Room::parse(&Source::new("hall.toml", toml.text())).unwrap();
}

fn keys(key: &str, value: Data) -> Keys {
    Keys::from([(key.to_owned(), value)])
}

#[test]
fn a_value_is_set_in_the_style_of_its_neighbours() {
    let (guard, start) = (Address::of("entity").index(0), Address::of("spawn").key("start"));
    let at = |place| Data::table([("at", Data::from(place))]);
    changes("[1.5, 1.5]", "[2, 1.25]", |toml| things::move_to(toml, &start, [2.0, 1.25]));
    changes("'Hall'", r#"'A "hall"'"#, |toml| toml.set(&Address::of("name"), &"A \"hall\"".into()));
    changes("\"east\"", "\"east\"\nspawn.start.z = 0", |toml| toml.set(&start.key("z"), &0.0.into()));
    changes("= 2 }", "= 2, vars.deaf = true }", |toml| {
        toml.set(&guard.key("vars").key("deaf"), &Data::Flag(true))
    });
    changes("\nat = [2.5, 1.5]\n", "\nat = [2.5, 1.5]\n\n[[light]]\nat = [1, 1]\n", |toml| {
        toml.push(&Address::of("light"), &at([1.0; 2]))
    });
    changes("1.5] }\n", "1.5] },\n  { kind = \"key\", at = [1, 1] },\n", |toml| {
        toml.push(&Address::of("entity"), &Data::table([("kind", "key".into()), ("at", [1.0; 2].into())]))
    });
}

#[test]
fn a_removal_takes_its_own_line_and_leaves_the_comments_above() {
    let guard = Address::of("entity").index(0);
    changes("  { kind = \"guard\", at = [2.5, 2.5], vars.speed = 2 },   # quick\n", "", |toml| {
        toml.remove(&guard)
    });
    changes(", vars.speed = 2", "", |toml| toml.remove(&guard.key("vars")));
    changes("[[light]]   # warm\nat = [2.5, 1.5]\n", "", |toml| toml.remove(&Address::of("light").index(0)));
    changes("Name = 'Hall'\n", "", |toml| toml.remove(&Address::of("name")));
}

#[test]
fn painting_keeps_a_grids_spacing_and_reuses_its_legend() {
    changes("# . . . O", "# a . . O", |toml| {
        Cells::paint(toml, 0, [[1, 2], [9, 9]], |_| keys("low", 0.25.into()))
    });
    changes("'..w...'", "'......'", |toml| Cells::paint(toml, 0, [[2, 1]], |_| Keys::new()));
    changes("# . . a", "# . a a", |toml| {
        Cells::paint(toml, 0, [[2, 1]], |old| {
            old.clone().into_iter().chain(keys("low", 0.25.into())).collect()
        })
    });
}

#[test]
fn portals_and_travel_follow_a_room_and_a_spawn_that_are_renamed_or_deleted() {
    let project = Project::new();
    let mut document = project.open();
    let rename = |draft: &mut Draft| {
        rooms::rename_in(draft, Path::new("rooms/yard.toml"), "spawn", "gate", "arch")?;
        rooms::rename(draft, Path::new("rooms/yard.toml"), "court")?;
        rooms::rename(draft, hall(), "lobby")
    };
    document.edit("rename", None, rename).unwrap();
    document.save().unwrap();
    assert_eq!(project.text("rooms/lobby.toml"), HALL.replace("yard", "court").replace("gate", "arch"));
    assert_eq!(project.text("rooms/court.toml"), YARD.replace("'HALL'", "\"lobby\"").replace("gate", "arch"));
    assert_eq!(project.text("scripts/exit.gob"), "tile exit { on enter (travel(court, arch)) }\n");
    assert!(
        project.text("game.toml") == "# Ours.\nstart = \"lobby\"\n"
            && !project.path("rooms/hall.toml").exists()
    );

    assert!(
        document
            .edit("", None, |draft| rooms::add(draft, "LOBBY", [5, 5]))
            .unwrap_err()
            .to_string()
            .contains("already")
    );
    assert!(
        document
            .edit("", None, |draft| rooms::add(draft, "../up", [5, 5]))
            .unwrap_err()
            .to_string()
            .contains("a name")
    );
    document.edit("delete", None, |draft| rooms::delete(draft, Path::new("rooms/lobby.toml"))).unwrap();
    document.save().unwrap();
    assert!(
        project.text("rooms/court.toml").contains("H = {}") && project.text("game.toml").contains("court")
    );
}

#[test]
fn a_name_changes_wherever_it_is_spelt_and_the_comments_stay() {
    let mut toml = Toml::parse(HALL).unwrap();
    toml.rename("spawn", "start", "porch").unwrap();
    assert_eq!(toml.text(), HALL.replace("start", "porch"));

    let text =
        "[cutscene.a] # one\n[[cutscene.a.path]] # two\ntick = 0\n[[cutscene.a.path]]\ntick = 9 # three\n";
    let mut toml = Toml::parse(text).unwrap();
    toml.rename("cutscene", "a", "b").unwrap();
    assert_eq!(toml.text(), text.replace(".a", ".b"));
}

#[test]
fn callers_follow_a_renamed_dialogue_unless_they_serve_another_rooms_too() {
    const TALK: &str = "\n[dialogue.talk]\npages = ['talk']\ndo = 'Dialogue (\"talk\"), cutscene(talk)'\n";
    const SCRIPT: &str =
        "kind bell { any -> any on use (dialogue(talk), my_dialogue(talk), dialogue(talks)) }";
    for (yard, script) in [("", SCRIPT.replacen("talk", "chat", 1)), (TALK, SCRIPT.into())] {
        let project = Project::new();
        project.write("rooms/hall.toml", format!("{HALL}{TALK}"));
        project.write("rooms/yard.toml", format!("{YARD}{yard}"));
        project.write("scripts/bell.gob", SCRIPT);
        let mut document = project.open();
        document.edit("", None, |draft| rooms::rename_in(draft, hall(), "dialogue", "talk", "chat")).unwrap();
        document.save().unwrap();
        let renamed = TALK.replace(".talk", ".chat").replace("\"talk", "\"chat");
        assert_eq!(project.text("rooms/hall.toml"), format!("{HALL}{renamed}"));
        assert_eq!(project.text("rooms/yard.toml"), format!("{YARD}{yard}"));
        assert_eq!(project.text("scripts/bell.gob"), script);
    }
}

#[test]
fn a_room_is_not_cut_from_under_its_things() {
    let mut toml = Toml::parse(HALL).unwrap();
    assert!(
        rooms::resize(&mut toml, Area::between([0, 0], [3, 3])).unwrap_err().to_string().contains("barrel")
    );
    rooms::resize(&mut toml, Area::between([0, 0], [6, 2])).unwrap();
    let room = Room::parse(&Source::new("hall.toml", toml.text())).unwrap();
    assert_eq!((room.grid.width(), room.grid.height()), (7, 3));
    assert!(toml.text().contains("# . . a . # #\n"));
}

#[test]
fn a_gesture_is_one_step_and_leaves_no_trace_of_what_it_passed_through() {
    let mut document = Project::new().open();
    for low in [0.1, 0.2, 0.3] {
        let paint = |toml: &mut Toml| Cells::paint(toml, 0, [[1, 2]], |_| keys("low", low.into()));
        document.edit("low", Some(egui::Id::NULL), |draft| draft.toml(hall(), paint)).unwrap();
    }
    assert_eq!(document.texts()[hall()].matches("low =").count(), 2);
    document.undo();
    assert_eq!((&*document.texts()[hall()], document.next_steps()), (HALL, [None, Some("low")]));
}

/// Makes the edit that some random numbers stand for, and checks that it did what was asked.
fn random_edit(
    draft: &mut Draft,
    room: &Path,
    (sort, number, a, b): (u8, usize, Cell, Cell),
) -> Result<(), EditError> {
    let sheet = Sheet::read(draft.texts[room].clone()).unwrap();
    let inside = |[x, y]: Cell| [x % sheet.on(0).width, y % sheet.on(0).height];
    let (area, at) = (Area::between(inside(a), inside(b)), inside(a).map(|along| f64::from(along) + 0.5));
    let thing = &sheet.things[number % sheet.things.len()].address;
    let text = Data::from(["plain", "it's \"odd\" # \\", "two\nlines", "日本"][number % 4]);
    let brush =
        [Keys::new(), keys("wall", Data::Flag(true)), keys("floor", text.clone()), keys("water", 0.5.into())];
    let (brush, name) = (&brush[number / 4 % 4], format!("name{}", number % 5));
    let patch = Patch::new(0, area.cells());
    let floor = Surface { storey: 0, cell: inside(a), part: Part::Floor, facing: Facing::Up };
    let room_edit = |toml: &mut Toml| match sort {
        0..=2 => {
            let cells: Vec<Cell> =
                if sort == 0 { sheet.on(0).region(area.first) } else { area.cells().collect() };
            Cells::paint(toml, 0, cells.clone(), |_| brush.clone())?;
            let after = Cells::read(&toml.data(), 0)?;
            for cell in after.area().cells() {
                assert_eq!(
                    after.get(cell),
                    if cells.contains(&cell) { Some(brush) } else { sheet.on(0).get(cell) }
                );
            }
            Ok(())
        }
        3 => toml
            .push(&Address::of(["entity", "light"][number % 2]), &Data::table([("at", at.into())]))
            .map(drop),
        4 => things::add_named(toml, "spawn", "entry", &Data::table([("at", at.into())])).map(drop),
        5 => things::add_mark(toml, Some(&Address::of("cutscene").key("scene")), &keys("at", at.into()))
            .map(drop),
        6 => toml.push(&Address::of("dialogue").key("talk").key("pages"), &text).map(drop),
        7 => things::move_to(toml, thing, at),
        8 => {
            let variable = thing.key("vars").key(&name);
            toml.set(&variable, &text).map(|()| assert_eq!(toml.get(&variable), Some(text.clone())))
        }
        9 => toml.remove(&thing.key("vars")).map(|()| assert_eq!(toml.get(&thing.key("vars")), None)),
        10 => things::link(toml, thing, &sheet.things[0].address),
        11 => {
            let turn = Turn { quarters: number as u8 % 4, mirrored: number % 8 > 3 };
            let stamp = Stamp { corner: inside(b).map(f64::from), turn, ..Stamp::default() };
            Prefab::of_cells(&sheet, &patch, true)?.stamp(toml, stamp).map(drop)
        }
        12 => moving::shift(toml, &patch, true, [-area.first[0], 0]),
        20 => curves::draw(toml, 0, &curves::ellipse(area, 0.25), &keys("wall", "oak".into())),
        21 => surfaces::raise(toml, &[floor], 0.125),
        22 => surfaces::paint(toml, &surfaces::alike(&sheet, floor), &name),
        _ => moving::clear(toml, &patch, true),
    };
    let spawn = sheet.things[0].address.name(1);
    // These may be refused, as for a name that is taken. The others may not.
    match sort {
        14 => draft.toml(room, |toml| rooms::resize(toml, Area::between([0, -1], a.map(|edge| edge + 2)))),
        15 => rooms::add(draft, &name, [5, 4]).map(drop),
        16 => rooms::rename(draft, room, &name).map(drop),
        17 => rooms::delete(draft, room),
        18 => rooms::rename_in(draft, room, "spawn", spawn, &name),
        19 => rooms::delete_spawn(draft, room, spawn),
        23 => draft.toml(room, |toml| storeys::add(toml, None).map(drop)),
        24 => draft.toml(room, |toml| stairs::build(toml, 0, inside(a), inside(b))),
        _ => draft.toml(room, room_edit).map_err(|why| panic!("{why}, in:\n{}", sheet.text)),
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn undoing_every_edit_gives_the_first_bytes_and_redoing_them_the_last(
        edits in prop::collection::vec((0..3usize, (0..25u8, 0..80usize, [0..7i32, 0..7], [0..7i32, 0..7])), 1..40),
    ) {
        let project = Project::new();
        project.write("rooms/hall.toml", utf16(&format!("\u{feff}{}", HALL.replace('\n', "\r\n"))));
        let (first, mut document) = (project.files(), project.open());
        for (which, numbers) in edits {
            let rooms = document.rooms();
            _ = document.edit("edit", None, |draft| random_edit(draft, &rooms[which % rooms.len()], numbers));
        }
        document.save().unwrap();
        let last = project.files();
        prop_assert_eq!(project.open().texts().clone(), document.texts().clone());
        while document.undo().is_some() {}
        document.save().unwrap();
        prop_assert!(project.files() == first);
        while document.redo().is_some() {}
        document.save().unwrap();
        prop_assert!(project.files() == last);
    }
}

#[test]
fn a_renamed_room_keeps_its_line_ends_and_the_conditions_that_ask_for_it() {
    let project = Project::new();
    project.write("rooms/hall.toml", HALL.replace('\n', "\r\n"));
    project.write("scripts/where.gob", "function is_home() { room() == hall or room() != \"hall\" }");
    let mut document = project.open();
    document.edit("rename", None, |draft| rooms::rename(draft, hall(), "lobby")).unwrap();
    document.save().unwrap();
    assert_eq!(project.text("rooms/lobby.toml"), HALL.replace('\n', "\r\n"));
    assert_eq!(project.text("scripts/where.gob").matches("lobby").count(), 2);
}
