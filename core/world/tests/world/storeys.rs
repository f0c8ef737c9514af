//! Storeys, as they are read.

use embercast_scene::{self as scene, IVec2, Scene, UVec2};
use embercast_world::units::{from_cells, to_cells};
use embercast_world::{Face, Paint, Room, Spaces};
use gameplay_api::{Angle, CellPos, Fixed};

use super::{mistake, place, room, storey, text};

const HALL: &str = "##### #...# #####";

fn house(upstairs: &str, more: &str) -> Room {
    room(HALL, &format!("{more}\n{}", storey(1.5, upstairs)))
}

fn heights(room: &Room, at: CellPos) -> [f64; 2] {
    let cut = room.grid.cut(at);
    [cut.foot(), cut.top()].map(to_cells)
}

#[test]
fn a_storey_cuts_off_what_is_below_and_counts_from_its_own_floor() {
    let room = house("##### #.p.# #####", "legend = { '.' = { high = 3 }, p = { low = -0.25, water = 0 } }");
    assert_eq!(heights(&room, CellPos::new(1, 1, 0)), [0.0, 1.375]);
    assert_eq!(heights(&room, CellPos::new(1, 1, 1)), [1.5, 4.5]);
    assert_eq!(heights(&room, CellPos::new(2, 1, 0)), [0.0, 1.125]);
    assert_eq!(room.grid.depth(place(2.5, 1.5, 1.25)), from_cells(0.25));
    assert_eq!(room.grid.depth(place(2.5, 1.5, 0.5)), Fixed::ZERO);
    assert_eq!(
        room.grid.cells().map(|(at, _)| room.grid.index(at).unwrap()).collect::<Vec<_>>(),
        Vec::from_iter(0..30)
    );
}

#[test]
fn a_step_past_an_edge_stays_on_its_storey_and_is_outside() {
    let grid = house(HALL, "").grid;
    let beyond = CellPos::new(1, 0, 1).toward(Angle::NORTH);
    assert_eq!((beyond.storey(), beyond.row(), beyond.to_string()), (1, -1, "[1, -1] on storey 1".into()));
    assert!(!grid.contains(beyond) && !grid.contains(CellPos::new(1, 1, 2)));
    for y in [i32::MIN, -1, 511, 512, i32::MAX] {
        assert!(grid.cut(CellPos { x: 1, y }).is_wall());
    }
}

#[test]
fn a_hole_lets_the_space_below_go_on_up_and_over_a_wall_is_a_floor() {
    let room = house("_#### #_..# #####", "");
    assert_eq!(heights(&room, CellPos::new(1, 1, 0)), [0.0, 2.5]);
    assert_eq!(room.grid.cell_at(place(1.5, 1.5, 2.0)), CellPos::new(1, 1, 0));
    assert_eq!(room.grid.get(CellPos::new(0, 0, 1)), room.grid.get(CellPos::new(2, 1, 1)));
}

#[test]
fn a_hole_keeps_the_sky_below_it_unless_it_names_a_ceiling() {
    let legend = "legend = { ',' = { ceiling = 'sky' }, r = { hole = true, ceiling = 'thatch' } }";
    let room = room("##### #,,,# #####", &format!("{legend}\n{}", storey(1.5, "##### #_r.# #####")));
    assert_eq!([1, 2, 3].map(|x| room.grid.cut(CellPos::new(x, 1, 0)).has_sky()), [true, false, false]);
}

#[test]
fn a_rooms_own_underscore_is_its_own_on_the_ground_only() {
    let more = format!("legend._ = {{ low = 0.25 }}\n{}", storey(1.5, "##### #._.# #####"));
    let room = room("##### #._.# #####", &more);
    assert_eq!(heights(&room, CellPos::new(2, 1, 0)), [0.25, 2.5]);
}

#[test]
fn a_storeys_legend_and_layers_add_to_the_rooms() {
    let upstairs = storey(1.5, "##### #.D_# #####")
        + "legend = { '.' = { floor = 'boards' }, _ = { high = 2 } }
        [[storey.layer]]
        grid = ['.....', '.g...', '.....']
        legend.g = { entity = 'guard' }";
    let room = room(HALL, &upstairs);
    let floor = |storey| room.grid.get(CellPos::new(2, 1, storey)).unwrap().floor.value.clone();
    assert_eq!([0, 1].map(floor), ["flagstone", "boards"].map(|name| Paint::Texture(name.into())));
    assert_eq!(heights(&room, CellPos::new(3, 1, 0)), [0.0, 3.5]);
    assert_eq!((room.entities[0].storey, to_cells(room.entities[0].y)), (1, 1.5));
    assert_eq!(room.grid.legend_of(1)[&'D'].cell.space.foot(), from_cells(1.5));
}

#[test]
fn a_stair_under_a_hole_needs_no_ceiling_of_its_own() {
    let stair = "legend.s = { low = 1.25 }\n";
    let open = room("##### #.s.# #####", &format!("{stair}{}", storey(1.5, "##### #._.# #####")));
    assert_eq!(heights(&open, CellPos::new(2, 1, 0)), [1.25, 2.5]);
    let covered = text("##### #.s.# #####", &format!("{stair}{}", storey(1.5, HALL)));
    assert!(mistake(&covered).0.contains("raise `high`"));
}

#[test]
fn things_are_placed_on_their_storeys() {
    let things = "
        spawn.up = { at = [1.5, 1.5], storey = 1 }
        light = [{ at = [1.5, 1.5], storey = 1 }, { at = [2.5, 1.5], storey = 1 }, { at = [1.5, 1.5, 0.5], storey = 1 }]
        entity = { kind = 'barrel', at = [1.5, 1.5], storey = 1, z = 0.25 }
        particles = { at = [1.5, 1.5], storey = 1 }
        cutscene.a.path = [{ tick = 0, at = [1.5, 1.5], storey = 1 }, { tick = 1 }, { tick = 2, at = [1.5, 1.5] }]
        test = { input = '1 wait', forbid.cells = [[1, 1], [1, 1, 1]] }";
    let room = house("##### #._.# #####", things);
    assert_eq!(to_cells(room.spawn("up").unwrap().at.z), 1.5);
    assert_eq!(room.lights.iter().map(|light| to_cells(light.at.z)).collect::<Vec<_>>(), [2.25, 2.25, 2.0]);
    assert_eq!((room.entities[0].z, room.particles[0].at.z), (Some(from_cells(1.75)), from_cells(1.5)));
    assert_eq!(
        room.cutscenes[0].path.iter().map(|mark| to_cells(mark.at.z)).collect::<Vec<_>>(),
        [1.5, 1.5, 0.0]
    );
    assert_eq!(*room.test.unwrap().forbidden_cells[1], CellPos::new(1, 1, 1));
}

#[test]
fn a_floor_stops_a_line_and_a_sound_and_a_hole_does_not() {
    let grid = house("##### #._.# #####", "").grid;
    let upward = |x| (place(x, 1.5, 0.5), place(x, 1.5, 2.0));
    let (low, high) = upward(1.5);
    let ceiling = grid.strike(low, high, false).unwrap();
    assert_eq!(
        (to_cells(ceiling.at.z), ceiling.face, ceiling.cell),
        (1.0, Face::Ceiling, CellPos::new(1, 1, 0))
    );
    let floor = grid.strike(high, low, false).unwrap();
    assert_eq!((to_cells(floor.at.z), floor.face, floor.cell), (1.5, Face::Floor, CellPos::new(1, 1, 1)));
    assert_eq!(grid.walls_between(low, high, 8), 1);
    let (low, high) = upward(2.5);
    assert_eq!((grid.strike(low, high, false), grid.walls_between(low, high, 8)), (None, 0));
}

#[test]
fn a_walk_goes_up_a_stair_onto_the_storey_and_not_off_its_edge() {
    let more = format!("legend.s = {{ slope = 'east', rise = 1.25 }}\n{}", storey(1.5, "##### #__.# #####"));
    let grid = room("##### #.s## #####", &more).grid;
    let walk = |from, way| grid.walk_on(from, way, from_cells(0.75), from_cells(0.25));
    let on_stair = walk(place(1.5, 1.5, 0.0), Angle::EAST).unwrap();
    let upstairs = walk(on_stair, Angle::EAST).unwrap();
    assert_eq!((upstairs, walk(upstairs, Angle::WEST)), (place(3.5, 1.5, 1.5), Some(on_stair)));
    let ledge = house("##### #._.# #####", "").grid;
    assert_eq!(ledge.walk_on(place(1.5, 1.5, 1.5), Angle::EAST, from_cells(0.75), from_cells(0.25)), None);
}

#[test]
fn a_floor_moves_as_far_as_the_storeys_leave_room() {
    let two = format!("{}{}", storey(1.5, "##### #._.# #####"), storey(3.0, HALL));
    let grid = room(HALL, &two).grid;
    let foot = |x, storey, to| to_cells(grid.with_foot_at(CellPos::new(x, 1, storey), from_cells(to)).foot());
    assert_eq!([foot(1, 0, 9.0), foot(2, 0, 1.5), foot(2, 0, 9.0)], [1.0, 1.5, 2.5]);
    assert_eq!([foot(1, 1, 0.0), foot(1, 2, 0.0), foot(2, 2, 0.0)], [0.0, 1.5, 0.0]);
    let roof = grid.with_top_at(CellPos::new(2, 1, 0), from_cells(0.5));
    assert_eq!((roof.is_hole(), to_cells(roof.top())), (true, 0.5));
}

#[test]
fn a_scene_cuts_its_storeys_as_play_does() {
    let legend = "legend = { ',' = { ceiling = 'sky' }, s = { low = 1.45, high = 2 }, p = { low = -0.5 } }";
    let two = storey(1.5, "###### #_.._# #p_.=#") + &storey(3.0, "______ #__..# #._,_#");
    let grid = room("###### #.,s,# #...,#", &format!("{legend}\n{two}")).grid;
    let drawn = |space: &embercast_world::Space| scene::Cell {
        shape: space.drawn_shape(true),
        ..space.drawn_heights(scene::Cell::default())
    };
    let cells = grid.cells().map(|(_, cell)| drawn(&cell.space)).collect();
    let scene = Scene::new(Default::default(), UVec2::new(6, 3), cells);
    for (at, _) in grid.cells() {
        assert_eq!(
            scene.space(IVec2::new(at.x, at.row()), at.storey()).unwrap().cell,
            drawn(&grid.cut(at)),
            "{at}"
        );
    }
}

#[test]
fn each_mistake_with_storeys_is_named_on_its_line() {
    let upstairs = storey(1.5, HALL);
    let cases = [
        (storey(1.5, "#### #..# ####"), "this storey is 4 × 3 cells", "grid = ['####', '#..#', '####']"),
        (upstairs.clone() + &storey(1.6, HALL), "crosses the one before", "z = 1.6"),
        (storey(0.0, "##### #_.## #####"), "storeys cross at [2, 1] on storey 1", "#_.##"),
        (
            format!("legend.p = {{ low = -2 }}\n{}", storey(1.5, "##### #.p.# #####")),
            "storeys cross",
            "#.p.#",
        ),
        ((1..18).map(|n| storey(f64::from(n) / 2.0, HALL)).collect(), "limit of 16 storeys", "[[storey]]"),
        ("[[storey]]\ngrid = ['.....', '.....', '.....']".into(), "a storey needs `z`", "[[storey]]"),
        (upstairs.clone() + "thickness = 0", "outside the limit", "thickness"),
        (
            format!("spawn.b = {{ at = [1.5, 1.5, 1.45] }}\n{upstairs}"),
            "inside the floor of storey 1",
            "spawn.b",
        ),
        (
            format!("spawn.b = {{ at = [1.5, 1.5, 1.2] }}\n{upstairs}"),
            "inside the floor of storey 1",
            "spawn.b",
        ),
        (format!("spawn.b = {{ at = [0.5, 0.5], storey = 1 }}\n{upstairs}"), "inside a wall", "spawn.b"),
        (format!("[light]\nat = [1, 1]\nstorey = 2\n{upstairs}"), "only the storeys from 0", "storey = 2"),
        ("[light]\nat = [1, 1]\nstorey = 1".into(), "has no `[[storey]]`", "storey = 1"),
        ("legend.'.' = { hole = true }".into(), "the ground can't have a `hole`", "hole = true"),
        (
            storey(1.5, "##### #._.# #####") + "legend._ = { tile = 'ladder' }",
            "give `tile` to that cell",
            "ladder",
        ),
        (storey(1.5, "##### #._.# #####") + "legend._ = { high = -2 }", "raise the hole's `high`", "#._.#"),
    ];
    for (more, said, line) in cases {
        let (message, source) = mistake(&text(HALL, &more));
        assert!(message.contains(said) && source.contains(line), "{said}: {message} at {source}");
    }
}

#[test]
fn sixteen_storeys_fit_at_their_usual_spacing() {
    let room = room(HALL, &(1..=16).map(|n| storey(f64::from(n) * 1.5, HALL)).collect::<String>());
    assert_eq!((room.grid.storeys(), heights(&room, CellPos::new(1, 1, 16))), (17, [24.0, 25.0]));
}

#[test]
fn heights_reach_31_only_in_a_room_with_storeys() {
    let sky_over = |more: &str| {
        let room = room("##### #,,,# #####", &format!("legend.',' = {{ ceiling = 'sky' }}\n{more}"));
        to_cells(room.grid.ceiling_at(place(1.5, 1.5, 0.5)))
    };
    assert_eq!(["", "storey = []", &storey(1.5, "##### #___# #####")].map(sky_over), [16.0, 16.0, 31.0]);
    let top = storey(30.0, "##### #.p.# #####");
    let tall = room(HALL, &format!("legend.p = {{ high = 4 }}\n{top}"));
    assert_eq!(heights(&tall, CellPos::new(2, 1, 1)), [30.0, 31.0]);
    for more in
        ["legend.p = { low = 2, high = 3 }", "legend.p = {}\nlight = { at = [1.5, 1.5, 2], storey = 1 }"]
    {
        let (message, _) = mistake(&text(HALL, &format!("{more}\n{top}")));
        assert!(message.contains("height limit of -16 to 31 cells"), "{message}");
    }
}

#[test]
fn a_storeys_layer_can_cut_a_hole() {
    let room = room(HALL, &(storey(1.5, HALL) + "layer = { grid = ['.....', '.._..', '.....'] }"));
    assert_eq!(heights(&room, CellPos::new(2, 1, 0)), [0.0, 2.5]);
}

#[test]
fn a_message_gives_heights_as_they_were_written() {
    let (message, _) = mistake(&text(HALL, &(storey(1.2, HALL) + &storey(1.1, HALL))));
    assert!(message.contains("underside is at 0.975, and that one's floor at 1.2;"), "{message}");
}
