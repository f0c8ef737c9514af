//! The tools keep a room's storeys and shapes sound.

use embercast_world::{Room, Source, Spaces};
use gameplay_api::CellPos;

use super::{Project, hall};
use crate::room::prefab::{self, Prefab, Stamp};
use crate::room::turn::Turn;
use crate::room::{Area, Cells, Patch, Sheet, moving, rooms};
use crate::text::{Keys, Toml};

const HOUSE: &str = "\
grid = ['#####', '#.w.#', '#####']
legend.w = { wall = 'brick', shape = [[0, 0], [1, 0], [1, 0.25]], faces = { north = 'oak' } }
spawn.start.at = [1.5, 1.5]
entity = [{ kind = 'barrel', at = [3.5, 1.5] }, { kind = 'treasure', at = [3.5, 1.5], storey = 1 }]

[[layer]]
grid = ['.....', '..t..', '.....']
legend.t = { glass = true, top = 0.25 }

[[storey]]
z = 1.5
grid = ['#####', '#O_.#', '#####']
legend.O = { portal = 'yard' }

[[storey.layer]]
grid = ['.....', '...P.', '.....']
legend.P = { portal = 'yard' }
";

fn parsed(text: &str) -> Room {
    Room::parse(&Source::new("hall.toml", text)).unwrap_or_else(|problems| panic!("{problems}"))
}

/// Each shape of a cell, without its place in the file.
fn shapes(room: &Room, x: i32) -> Vec<String> {
    let shapes = room.grid.get(CellPos { x, y: 1 }).unwrap().shapes.iter();
    shapes
        .map(|shape| {
            format!("{:?} {:?}", shape.solid, shape.sides.iter().map(|it| &it.value).collect::<Vec<_>>())
        })
        .collect()
}

#[test]
fn resizing_a_room_resizes_its_storeys_and_their_layers() {
    let mut toml = Toml::parse(HOUSE).unwrap();
    rooms::resize(&mut toml, Area::between([0, 0], [6, 3])).unwrap();
    let grid = parsed(toml.text()).grid;
    assert!(grid.space(CellPos::new(2, 1, 1)).is_hole() && grid.space(CellPos::new(3, 1, 1)).has_portal());
    assert!(grid.get(CellPos::new(6, 3, 1)).unwrap().space.is_wall());
}

#[test]
fn a_cell_keeps_all_its_shapes_when_it_is_changed_or_copied() {
    let before = shapes(&parsed(HOUSE), 2);
    let mut toml = Toml::parse(HOUSE).unwrap();
    let sunk = |keys: &Keys| keys.clone().into_iter().chain([("low".into(), (-0.25).into())]).collect();
    Cells::paint(&mut toml, 0, [[2, 1]], sunk).unwrap();
    let sheet = Sheet::read(toml.text().into()).unwrap();
    let copy = Prefab::of_cells(&sheet, &Patch::new(0, [[2, 1]]), false).unwrap();
    copy.stamp(&mut toml, Stamp { corner: [3.0, 1.0], ..Stamp::default() }).unwrap();
    let room = parsed(toml.text());
    assert_eq!((before.len(), shapes(&room, 2), shapes(&room, 3)), (2, before.clone(), before));
}

#[test]
fn clearing_an_area_leaves_what_is_upstairs() {
    let mut toml = Toml::parse(HOUSE).unwrap();
    moving::clear(&mut toml, &Patch::new(0, [[2, 1], [3, 1]]), false).unwrap();
    let room = parsed(toml.text());
    assert_eq!(room.entities.iter().map(|it| it.kind.as_str()).collect::<Vec<_>>(), ["treasure"]);
    assert_eq!(toml.text().split_once("[[storey]]").unwrap().1, HOUSE.split_once("[[storey]]").unwrap().1);
}

#[test]
fn portals_upstairs_follow_a_room_that_is_renamed() {
    let project = Project::new();
    project.write("rooms/hall.toml", HOUSE);
    let mut document = project.open();
    document
        .edit("rename", None, |draft| rooms::rename(draft, "rooms/yard.toml".as_ref(), "garden"))
        .unwrap();
    assert_eq!(document.texts()[hall()].matches("garden").count(), 2);
}

#[test]
fn the_prefab_of_0_2_0_is_stamped_whole() {
    let prefab =
        Prefab::read(include_str!("../../../../tests/frozen/0.2.0/project/prefabs/nook.toml").into());
    let mut toml = Toml::parse(HOUSE).unwrap();
    prefab.unwrap().stamp(&mut toml, Stamp { corner: [2.0, 1.0], ..Stamp::default() }).unwrap();
    let room = parsed(toml.text());
    assert!(room.grid.get(CellPos { x: 2, y: 1 }).unwrap().space.is_wall() && room.lights.len() == 1);
}

#[test]
fn every_stock_prefab_makes_a_sound_room_however_it_is_turned() {
    const YARD: &str = "grid = ['#####', '#...#', '#...#', '#...#', '#####']\nspawn.start.at = [1.5, 1.5]\n";
    for file in prefab::STOCK.files() {
        let prefab = Prefab::read(file.contents_utf8().unwrap().into()).unwrap();
        for number in 0..8 {
            let mut toml = Toml::parse(YARD).unwrap();
            let turn = Turn { quarters: number % 4, mirrored: number > 3 };
            prefab.stamp(&mut toml, Stamp { corner: [2.0, 2.0], turn, ..Stamp::default() }).unwrap();
            let room = parsed(toml.text());
            let has_shapes = !room.grid.get(CellPos { x: 2, y: 2 }).unwrap().shapes.is_empty();
            assert!(has_shapes || !room.entities.is_empty(), "{}", file.path().display());
        }
    }
}
