//! Shapes, faces and doors' leaves, as they are read.

use embercast_scene::{IVec2, ONE, TextureId};
use embercast_world::units::{from_cells, from_number, to_cells};
use embercast_world::{Bounds, Cell, Compass, Face, Paint, Room, Spaces, shape_names};
use gameplay_api::{Angle, CellPos, Fixed};

use super::{mistake, place, room, storey, text};

const HALL: &str = "##### #.a.# #####";
const AT: CellPos = CellPos { x: 2, y: 1 };

fn with(entry: &str) -> Room {
    room(HALL, &format!("legend.a = {entry}"))
}

fn cell(room: &Room) -> &Cell {
    room.grid.get(AT).unwrap()
}

fn spans(room: &Room) -> Vec<[f64; 2]> {
    room.grid.prisms_in(AT).map(|prism| [prism.bottom, prism.top].map(to_cells)).collect()
}

fn name(paint: &Paint) -> &str {
    if let Paint::Texture(name) = paint { name } else { "a colour" }
}

#[test]
fn the_rest_of_a_shaped_cell_is_the_rooms_plain_ground() {
    let legend = "legend = { '.' = { low = -0.5, high = 2, ceiling = 'sky' }, a = { wall = true, shape = 'round_pillar' } }";
    let room = room(HALL, legend);
    let space = cell(&room).space;
    assert!(space.has_sky() && !space.is_shut() && space.foot() == from_cells(-0.5));
    assert_eq!(spans(&room), [[-0.5, 2.0]]);
    assert!(room.grid.is_solid(place(2.5, 1.5, 1.0)) && !room.grid.is_solid(place(2.3, 1.3, 1.0)));
}

#[test]
fn each_named_shape_is_where_its_name_says() {
    let sides =
        [("north", [0.5, 0.05]), ("east", [0.95, 0.5]), ("south", [0.5, 0.95]), ("west", [0.05, 0.5])];
    for shape in shape_names() {
        let grid = with(&format!("{{ wall = true, shape = '{shape}' }}")).grid;
        for (side, [x, y]) in sides {
            assert_eq!(
                grid.is_solid(place(2.0 + x, 1.0 + y, 0.5)),
                shape.contains(side) || shape == "full",
                "{shape}"
            );
        }
    }
}

#[test]
fn corners_may_run_either_way_and_repeat_or_lie_along_a_side() {
    let ways = [
        "[[0, 0], [1, 0], [1, 1]]",
        "[[1, 1], [1, 0], [0, 0], [1, 1]]",
        "[[0, 0], [1, 0], [1, 0], [1, 1], [0.3, 0.3]]",
    ];
    for corners in ways {
        let room = with(&format!("{{ glass = true, shape = {corners} }}"));
        assert_eq!(cell(&room).shapes[0].solid.outline.corners().len(), 3);
        assert!(room.grid.is_solid(place(2.8, 1.2, 0.5)) && !room.grid.is_solid(place(2.2, 1.8, 0.5)));
    }
}

#[test]
fn a_window_is_walked_past_by_sight_but_not_by_shots() {
    let room = with(
        "{ wall = 'brick', shapes = [
            { shape = 'thin_west', top = 0.25 },
            { shape = 'thin_west', bottom = 0.25, top = 0.75, glass = true },
            { shape = 'thin_west', bottom = 0.75 },
        ] }",
    );
    assert_eq!(spans(&room), [[0.0, 0.25], [0.25, 0.75], [0.75, 1.0]]);
    assert_eq!(
        cell(&room).shapes.iter().map(|shape| name(&shape.cap)).collect::<Vec<_>>(),
        ["brick", "glass", "brick"]
    );
    let across = |z, through_glass| room.grid.strike(place(3.5, 1.5, z), place(1.5, 1.5, z), through_glass);
    let shot = across(0.5, false).unwrap();
    assert_eq!((shot.at, shot.face, shot.shape), (place(2.125, 1.5, 0.5), Face::Wall(Angle::EAST), Some(1)));
    assert!(across(0.5, true).is_none() && across(0.75, true).is_some() && across(0.25, false).is_some());
    assert_eq!(room.grid.walls_between(place(3.5, 1.5, 0.5), place(1.5, 1.5, 0.5), 8), 1);
}

#[test]
fn no_line_slips_through_the_seam_of_a_diagonal_wall() {
    let grid = room("#### #.a# #a.# ####", "legend.a = { wall = true, shape = 'diagonal_southeast' }").grid;
    let hit = grid.strike(place(1.5, 1.5, 0.5), place(2.5, 2.5, 0.5), false).unwrap();
    assert_eq!(hit.at, place(2.0, 2.0, 0.5));
}

#[test]
fn a_top_is_stood_on_and_an_underside_stops_a_head() {
    let room = room(
        HALL,
        "legend.a = { wall = true, shapes = [{ top = 0.125 }, { bottom = 0.875 }] }\nspawn.b.at = [2.5, 1.5]",
    );
    let body = Bounds::standing(place(2.0, 1.5, 0.0), from_cells(0.2), from_cells(0.5));
    assert_eq!(room.grid.gap(&body, |_| true), Some((from_cells(0.125), from_cells(0.875))));
    assert_eq!(room.spawn("b").unwrap().at.z, from_cells(0.125));
}

#[test]
fn a_walk_passes_along_a_thin_wall_and_over_a_low_shape_but_not_through_a_pillar() {
    let walk = |entry: &str| {
        let grid = with(&format!("{{ wall = true, {entry} }}")).grid;
        grid.walk_on(place(1.5, 1.5, 0.0), Angle::EAST, from_cells(0.75), from_cells(0.25))
            .map(|at| to_cells(at.z))
    };
    let entries = [
        "shape = 'thin_north'",
        "top = 0.125",
        "shape = 'thin_west'",
        "shape = 'round_pillar'",
        "bottom = 0.5",
    ];
    assert_eq!(entries.map(walk), [Some(0.0), Some(0.125), None, None, None]);
}

#[test]
fn a_pillar_goes_up_through_a_hole_and_a_hole_may_hold_a_beam() {
    let legend = "legend = { a = { wall = true, shape = 'square_pillar' }, b = { hole = true, wall = true, top = 0 } }";
    let room = room(HALL, &format!("{legend}\n{}", storey(1.5, "##### #b_.# #####")));
    assert_eq!(spans(&room), [[0.0, 2.5]]);
    let grid = &room.grid;
    assert_eq!(
        (grid.ceiling_at(place(1.5, 1.5, 0.5)), grid.floor_at(place(1.5, 1.5, 2.0))),
        (from_cells(1.375), from_cells(1.5))
    );
}

#[test]
fn a_layers_shape_is_added_to_those_below_and_keeps_their_floor() {
    let layer = "layer = { grid = ['.....', '..t..', '.....'], legend.t = { glass = true, top = 0.5 } }";
    let spans_under = |entry: &str| spans(&room(HALL, &format!("legend.a = {entry}\n{layer}")));
    assert_eq!(spans_under("{ wall = true, shape = 'thin_north' }"), [[0.0, 1.0], [0.0, 0.5]]);
    assert_eq!(spans_under("{ low = 0.25 }"), [[0.25, 0.5]]);
    assert_eq!(spans_under("{ wall = true }"), [[0.0, 0.5]]);
}

#[test]
fn a_side_takes_the_face_of_the_way_that_it_looks() {
    let wall = with("{ wall = 'brick', faces = { north = 'poster' } }");
    assert_eq!(
        cell(&wall).faces.iter().map(|(side, paint)| (*side, name(paint))).collect::<Vec<_>>(),
        [(Compass::North, "poster")]
    );
    let shaped =
        with("{ wall = 'brick', shape = 'diagonal_northeast', faces = { west = 'poster', top = 'oak' } }");
    let shape = &cell(&shaped).shapes[0];
    assert_eq!(shape.sides.iter().map(|paint| name(paint)).collect::<Vec<_>>(), ["brick", "brick", "poster"]);
    assert_eq!(name(&shape.cap), "oak");
}

#[test]
fn a_door_swings_within_its_cell_or_rises_into_the_ceiling() {
    let leaf = |keys: &str, opening| {
        let room = with(&format!("{{ door = true, {keys} }}"));
        let door = cell(&room).door.as_ref().unwrap();
        let leaf = room.grid.drawn_leaf(
            AT,
            door,
            door.east_west,
            from_number(opening),
            TextureId(1),
            TextureId(2),
        )?;
        let [least, most] = leaf.extent().map(|corner| (corner - IVec2::new(2, 1) * ONE) / (ONE / 32));
        Some([least.x, least.y, most.x, most.y, leaf.bottom / (ONE / 32)])
    };
    assert_eq!(leaf("opens = 'swing'", 0.0), Some([0, 0, 2, 32, 0]));
    assert_eq!(leaf("opens = 'swing'", 1.0), Some([0, 0, 32, 2, 0]));
    assert_eq!(leaf("hinge = 'southeast'", 0.0), Some([30, 0, 32, 32, 0]));
    assert_eq!(leaf("hinge = 'southeast'", 1.0), Some([0, 30, 32, 32, 0]));
    assert_eq!(leaf("opens = 'rise'", 0.75), Some([15, 0, 17, 32, 30]));
    assert_eq!([leaf("opens = 'rise'", 1.0), leaf("opens = 'slide'", 0.0)], [None, None]);
}

#[test]
fn two_swinging_doors_in_a_row_open_away_from_each_other() {
    let room = room("##### #.a.# #.a.# #####", "legend.a = { door = true, opens = 'swing' }");
    let north_edge = |y| {
        let at = CellPos { x: 2, y };
        let door = room.grid.get(at).unwrap().door.as_ref().unwrap();
        room.grid.drawn_leaf(at, door, true, Fixed::ONE, TextureId(1), TextureId(2)).unwrap().extent()[0].y
    };
    assert_eq!([1, 2].map(north_edge), [ONE, 3 * ONE - ONE / 16]);
}

#[test]
fn each_mistake_with_shapes_is_named_on_its_line() {
    let seventeen = format!("wall = true\nshapes = [{}]", "{ top = 0.5 }, ".repeat(17));
    let many = format!("wall = true\nshape = [{}[1, 1]]", "[0, 0], ".repeat(16));
    let cases = [
        ("wall = true\nshape = [[0, 0], [1, 0], [0.4, 0.4], [0, 1]]", "not convex", "shape ="),
        ("wall = true\nshape = [[0, 0], [1, 1], [1, 0], [0, 1]]", "not convex", "shape ="),
        ("wall = true\nshape = [[0.5, 0], [0.8, 1], [0, 0.4], [1, 0.4], [0.2, 1]]", "not convex", "shape ="),
        ("wall = true\nshape = [[0, 0], [0.5, 0.5], [1, 1]]", "no area", "shape ="),
        ("wall = true\nshape = []", "no area", "shape ="),
        ("wall = true\nshape = [[0, 0],\n[1.5, 0],\n[1, 1]]", "leaves its cell", "[1.5, 0]"),
        ("wall = true\nshape = [0, 1]", "a list of corners", "shape ="),
        ("wall = true\nshape = 'round_pilar'", "round_pillar", "shape ="),
        (&many, "limit of 16", "shape ="),
        (&seventeen, "limit of 16 shapes", "shapes ="),
        ("shape = 'full'", "needs `wall` or `glass`", "legend.a"),
        ("wall = true\nbottom = 0.5\ntop = 0.25", "has no height", "legend.a"),
        ("wall = true\nshapes = [{ top = 0.5 },\n{ bottom = 2 }]", "has no height", "bottom = 2"),
        ("wall = true\npush = true\ntop = 0.5", "secret wall fills its cell", "legend.a"),
        ("wall = true\nfaces = { nort = 'x' }", "north", "faces ="),
        ("opens = 'swing'", "needs `door`", "legend.a"),
        ("door = true\nopens = 'rise'\nhinge = 'north'", "has a `hinge`", "legend.a"),
        ("wall = true\nshape = 'round_pillar'\n[spawn.b]\nat = [2.5, 1.5]", "inside a shape", "at = [2.5"),
    ];
    for (keys, said, line) in cases {
        let (message, source) = mistake(&text(HALL, &format!("[legend.a]\n{keys}")));
        assert!(message.contains(said) && source.contains(line), "{said}: {message} at {source}");
    }
}

#[test]
fn a_hinge_is_spelt_as_a_direction_is() {
    let door = |hinge: &str| format!("legend.d = {{ door = true, hinge = '{hinge}' }}");
    let read = |hinge: &str| {
        room("##### #.d.# #####", &door(hinge))
            .grid
            .get(CellPos::new(2, 1, 0))
            .unwrap()
            .door
            .as_ref()
            .unwrap()
            .hinge
    };
    assert_eq!(["SE", "south-east", "South East"].map(read), [read("southeast"); 3]);
    assert_ne!(read("se"), read("nw"));
    assert!(mistake(&text("##### #.d.# #####", &door("left"))).0.contains("unknown hinge `left`"));
}

#[test]
fn an_outline_among_the_shapes_is_shown_where_it_goes() {
    let (message, _) =
        mistake(&text("##### #.o.# #####", "legend.o = { wall = true, shapes = ['round_pillar'] }"));
    assert!(message.contains("one outline goes in `shape`"), "{message}");
}
