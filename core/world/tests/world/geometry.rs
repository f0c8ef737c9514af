//! Boxes and lines in random rooms, against plain floating-point geometry that knows only the rooms' texts.

use embercast_world::units::{from_cells, to_cells};
use embercast_world::{Bounds, Face, Room, Spaces};
use gameplay_api::{CellPos, Fixed, Vec3};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{parse, place};

const EDGE: usize = 4;
const LEVELS: [f64; 3] = [0.0, 1.5, 3.0];
const THICKNESS: f64 = 0.125;
/// Nearer to a surface than this, rounding may put a point on either side.
const MARGIN: f64 = 1e-4;

type Point = [f64; 3];

#[derive(Clone, Debug)]
struct Block {
    corners: Vec<[f64; 2]>,
    bottom: f64,
    top: f64,
}

#[derive(Clone, Debug)]
enum Kind {
    Wall,
    Hole,
    Open { low: f64, rise: f64, high: f64, blocks: Vec<Block> },
}

/// The cells of each storey, row by row.
#[derive(Clone, Debug)]
struct Model(Vec<Vec<Kind>>);

fn any_block() -> impl Strategy<Value = Block> {
    let angles = prop::collection::btree_set(0..9, 3..7);
    (angles, 0..40, 0.1..0.5, 0..4, 1..4).prop_map(
        |(angles, turn, radius, bottom, height): (_, i32, f64, i32, i32)| {
            let corner = |step: i32| f64::from(step * 40 + turn).to_radians().sin_cos().into();
            let corners =
                angles.into_iter().map(corner).map(|way: [f64; 2]| way.map(|part| 0.5 + part * radius));
            Block {
                corners: corners.collect(),
                bottom: f64::from(bottom) / 8.0,
                top: f64::from(bottom + height + 2) / 8.0,
            }
        },
    )
}

fn any_kind(most_blocks: usize) -> impl Strategy<Value = Kind> {
    let open = (-2..2, 0..2, 6..16, prop::collection::vec(any_block(), 0..=most_blocks));
    let open = open.prop_map(|(low, rise, high, blocks): (i32, i32, i32, _)| Kind::Open {
        low: f64::from(low) / 8.0,
        rise: f64::from(rise) / 4.0,
        high: f64::from(high) / 8.0,
        blocks,
    });
    prop_oneof![1 => Just(Kind::Wall), 3 => Just(Kind::Hole), 5 => open]
}

fn any_model(storeys: usize, most_blocks: usize) -> impl Strategy<Value = Model> {
    prop::collection::vec(prop::collection::vec(any_kind(most_blocks), EDGE * EDGE), storeys).prop_map(
        |mut cells| {
            let plain = Kind::Open { low: 0.0, rise: 0.0, high: 1.0, blocks: Vec::new() };
            cells[0][0] = plain.clone();
            // Nothing is under the ground, and a hole over a wall is read as a floor.
            let mut is_held_up = [true; EDGE * EDGE];
            for storey in &mut cells {
                for (kind, is_held_up) in storey.iter_mut().zip(&mut is_held_up) {
                    if *is_held_up && matches!(kind, Kind::Hole) {
                        *kind = plain.clone();
                    }
                    *is_held_up = matches!(kind, Kind::Wall);
                }
            }
            Model(cells)
        },
    )
}

fn any_point() -> impl Strategy<Value = Point> {
    [0.3..3.7, 0.3..3.7, 0.0..4.0].prop_map(|point| point.map(|part| to_cells(from_cells(part))))
}

fn fixed([x, y, z]: Point) -> Vec3 {
    place(x, y, z)
}

fn plain(point: Vec3) -> Point {
    [point.x, point.y, point.z].map(to_cells)
}

fn between(from: Point, to: Point, share: f64) -> Point {
    [0, 1, 2].map(|axis| from[axis] + (to[axis] - from[axis]) * share)
}

impl Block {
    fn covers(&self, x: f64, y: f64) -> bool {
        let sides = self.corners.iter().zip(self.corners.iter().cycle().skip(1));
        let turns: Vec<f64> =
            sides.map(|(a, b)| (b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0])).collect();
        turns.iter().all(|turn| *turn > 0.0) || turns.iter().all(|turn| *turn < 0.0)
    }
}

impl Model {
    fn room(&self) -> Room {
        let mut text = "spawn.start.at = [0.5, 0.5]\n".to_owned();
        for (storey, cells) in self.0.iter().enumerate() {
            if storey > 0 {
                text += &format!("[[storey]]\nz = {}\n", LEVELS[storey]);
            }
            text += "grid = ['abcd', 'efgh', 'ijkl', 'mnop']\n";
            for (mark, kind) in ('a'..).zip(cells) {
                let keys = match kind {
                    Kind::Wall => "wall = true".to_owned(),
                    Kind::Hole => "hole = true".to_owned(),
                    Kind::Open { low, rise, high, blocks } => {
                        let shape = |Block { corners, bottom, top }: &Block| {
                            format!("{{ shape = {corners:?}, bottom = {bottom}, top = {top} }},")
                        };
                        let shapes: String = blocks.iter().map(shape).collect();
                        format!(
                            "low = {low}, slope = 'south', rise = {rise}, high = {high}, shapes = [{shapes}]"
                        )
                    }
                };
                text += &format!("legend.{mark} = {{ {keys} }}\n");
            }
        }
        parse(&text).unwrap_or_else(|problems| panic!("{problems}"))
    }

    fn is_solid(&self, [x, y, z]: Point) -> bool {
        if x.min(y) < 0.0 || x.max(y) >= EDGE as f64 {
            return true;
        }
        let mut is_solid = true;
        // The floor under the point, while the holes over that go on raising its ceiling.
        let mut open_from = None;
        let mut ceiling = 0.0;
        for (level, cells) in LEVELS.into_iter().zip(&self.0) {
            let kind = &cells[y as usize * EDGE + x as usize];
            let underside =
                level - THICKNESS + if let Kind::Open { low, .. } = kind { low.min(0.0) } else { 0.0 };
            match kind {
                Kind::Hole => ceiling = level + 1.0,
                _ if level > 0.0 && z < underside => break,
                Kind::Wall => open_from = None,
                Kind::Open { low, rise, high, blocks } => {
                    open_from = Some(level + low + rise * y.fract());
                    ceiling = level + high;
                    let holds = |it: &Block| {
                        (it.bottom..it.top).contains(&(z - level)) && it.covers(x.fract(), y.fract())
                    };
                    is_solid = blocks.iter().any(holds);
                }
            }
        }
        is_solid || !open_from.is_some_and(|floor| (floor..=ceiling).contains(&z))
    }

    /// Whether each point round one is solid.
    fn round(&self, point: Point) -> impl Iterator<Item = bool> {
        (0..27).map(move |n| {
            self.is_solid(
                [0, 1, 2].map(|axis| point[axis] + f64::from([n, n / 3, n / 9][axis] % 3 - 1) * MARGIN),
            )
        })
    }

    fn is_surely_solid(&self, point: Point) -> bool {
        self.is_solid(point) && self.round(point).all(|is_solid| is_solid)
    }
}

/// Points all through a box, just short of its faces.
fn points_in(bounds: &Bounds) -> impl Iterator<Item = Point> {
    let (min, max) = (plain(bounds.min), plain(bounds.max));
    let along =
        move |axis: usize, step: i32| between(min, max, 0.001 + f64::from(step % 8) * 0.998 / 7.0)[axis];
    (0..512).map(move |n| [along(0, n), along(1, n / 8), along(2, n / 64)])
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 100, ..Default::default() })]

    #[test]
    fn a_line_is_stopped_at_the_first_solid_point(model in any_model(3, 2), ends in prop::collection::vec([any_point(), any_point()], 40)) {
        let grid = model.room().grid;
        for [from, to] in ends {
            let hit = grid.strike(fixed(from), fixed(to), false);
            let end = hit.map_or(to, |hit| plain(hit.at));
            prop_assert_eq!(grid.is_solid(fixed(from)), model.is_solid(from));
            prop_assert_eq!(hit.is_some_and(|hit| hit.face == Face::Inside), model.is_solid(from));
            let Some(hit) = hit.filter(|hit| hit.face != Face::Inside) else {
                prop_assert!(hit.is_some() || (0..200).all(|n| !model.is_surely_solid(between(from, to, f64::from(n) / 200.0))));
                prop_assert!(hit.is_some() || grid.walls_between(fixed(from), fixed(to), 8) == 0);
                continue;
            };
            prop_assert!((0..200).all(|n| !model.is_surely_solid(between(from, end, f64::from(n) / 200.0))));
            let depth = from_cells(MARGIN);
            let out = match hit.face {
                Face::Wall(facing) => facing.step(depth),
                Face::Floor => Vec3::up(depth),
                _ => Vec3::up(-depth),
            };
            prop_assert!(model.round(plain(hit.at - out)).any(|is_solid| is_solid), "{hit:?}");
            prop_assert!(!model.is_surely_solid(plain(hit.at + out)), "{hit:?}");
        }
    }

    #[test]
    fn a_box_has_a_gap_exactly_where_nothing_solid_is_in_it(model in any_model(3, 2), places in prop::collection::vec(any_point(), 40)) {
        let grid = model.room().grid;
        for feet in places {
            let bounds = Bounds::standing(fixed(feet), from_cells(0.15), from_cells(0.4));
            let gap = grid.gap(&bounds, |_| true);
            if let Some((floor, ceiling)) = gap.filter(|(floor, ceiling)| floor < ceiling) {
                let free = Bounds { min: Vec3 { z: floor, ..bounds.min }, max: Vec3 { z: ceiling, ..bounds.max } };
                prop_assert!(!points_in(&free).any(|point| model.is_surely_solid(point)), "{free:?}");
            }
            let grown = Bounds::standing(fixed(feet) - Vec3::up(from_cells(0.1)), from_cells(0.25), from_cells(0.6));
            let fits = gap.is_some_and(|(floor, ceiling)| floor <= bounds.min.z && bounds.max.z <= ceiling);
            let has_shapes = { let mut found = false; grid.each_prism_near(&bounds, |_| found = true); found };
            // A shape may be too slender for the points to find.
            prop_assert!(fits || has_shapes || points_in(&grown).any(|point| model.is_solid(point)), "{bounds:?}");
        }
    }

    #[test]
    fn a_box_overlaps_a_shape_where_clipping_leaves_an_area(block in any_block(), places in prop::collection::vec([0.5..2.5, 0.5..2.5], 100)) {
        let room = room_of(&block);
        let prism = room.grid.prisms_in(CellPos { x: 1, y: 1 }).next().unwrap();
        for [x, y] in places {
            let overlaps = prism.overlaps_from_above(&Bounds::standing(place(x, y, 0.0), from_cells(0.2), Fixed::ZERO));
            let is_left = |half: f64| clipped(&block.corners, [x - 1.0, y - 1.0], half).len() > 2;
            prop_assert!(is_left(0.2 + MARGIN) != is_left(0.2 - MARGIN) || overlaps == is_left(0.2));
        }
    }

    #[test]
    fn a_clear_run_ends_a_hair_before_an_overlap(block in any_block(), places in prop::collection::vec([0.5..2.5, 0.5..2.5], 30)) {
        let room = room_of(&block);
        let prism = room.grid.prisms_in(CellPos { x: 1, y: 1 }).next().unwrap();
        for ([x, y], (axis, sign)) in places.into_iter().zip([(0, 1), (0, -1), (1, 1), (1, -1)].into_iter().cycle()) {
            let way = if axis == 0 { place(1.0, 0.0, 0.0) } else { place(0.0, 1.0, 0.0) };
            let after = |run: Fixed| Bounds::standing(place(x, y, 0.0) + way.with_length(run * sign), from_cells(0.2), Fixed::ZERO);
            let overlaps = |run| prism.overlaps_from_above(&after(run));
            match prism.clear_run(&after(Fixed::ZERO), axis, sign) {
                Some((run, normal)) => {
                    prop_assert!(!overlaps(run) && overlaps(run + Fixed(1)));
                    prop_assert_eq!([normal.x, normal.y][axis].signum(), -sign);
                }
                None => prop_assert!(overlaps(Fixed::ZERO) || !(0..128).any(|units| overlaps(Fixed::from_int(units)))),
            }
        }
    }

    #[test]
    fn an_unused_shape_in_the_legend_changes_no_answer(model in any_model(1, 0), ends in prop::collection::vec([any_point(), any_point()], 40)) {
        let short = model.room();
        let long = parse(&format!("{}legend.z = {{ wall = true, top = 0.5 }}", short.source.text())).unwrap().grid;
        prop_assert!(short.grid.is_plain() && !long.is_plain());
        for ends in ends {
            let [from, to] = ends.map(|[x, y, z]| place(x, y, z / 4.0));
            let bounds = Bounds::standing(from, from_cells(0.2), from_cells(0.5));
            let answers = |grid: &embercast_world::Grid| {
                let feet = grid.ground_on(from.cell().middle().x, from.cell().middle().y, 0);
                (
                    grid.trace(from, to, false).map(|hit| (hit.at, hit.cell)),
                    grid.walls_between(from, to, 8),
                    grid.gap(&bounds, |_| true),
                    grid.floor_below(from, &bounds),
                    grid.walk_on(feet, (to - from).heading().quarter(), from_cells(0.5), from_cells(0.25)),
                )
            };
            prop_assert_eq!(answers(&short.grid), answers(&long));
        }
    }
}

fn room_of(block: &Block) -> Room {
    let legend = format!("legend.a = {{ wall = true, shape = {:?} }}", block.corners);
    parse(&format!("grid = ['...', '.a.', '...']\nspawn.start.at = [0.5, 0.5]\n{legend}")).unwrap()
}

/// What is left of a polygon inside a square.
fn clipped(corners: &[[f64; 2]], middle: [f64; 2], half: f64) -> Vec<[f64; 2]> {
    let mut corners = corners.to_vec();
    for (axis, sign) in [(0, 1.0), (0, -1.0), (1, 1.0), (1, -1.0)] {
        let inside = |corner: &[f64; 2]| half - (corner[axis] - middle[axis]) * sign;
        let mut kept = Vec::new();
        for (a, b) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            kept.extend((inside(a) > 0.0).then_some(*a));
            if (inside(a) > 0.0) != (inside(b) > 0.0) {
                let share = inside(a) / (inside(a) - inside(b));
                kept.push([0, 1].map(|axis| a[axis] + (b[axis] - a[axis]) * share));
            }
        }
        corners = kept;
    }
    corners
}
