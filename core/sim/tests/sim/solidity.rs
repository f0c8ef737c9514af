//! In random rooms of storeys and shapes, no body is ever inside anything solid, and a save changes nothing.

use embercast_sim::{Rooms, Sim};
use embercast_world::Spaces;
use gameplay_api::{CellPos, Fixed, Vec3};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::kit::{Game, any_play, seeded, storeys};

const SIDE: usize = 5;
const TICKS: usize = 400;

const LEGEND: &str = r#"
legend."." = { high = 1.375 }
legend.a = { wall = true, shape = "diagonal_southeast" }
legend.b = { wall = true, shape = "diagonal_northwest", tile = "breakable" }
legend.o = { wall = true, shape = "round_pillar" }
legend.n = { glass = true, shape = "thin_north_south" }
legend.k = { wall = true, shape = "diagonal_southwest", top = 0.2 }
legend.w.shapes = [{ wall = true, shape = "thin_north", top = 0.3 }, { wall = true, shape = "thin_north", bottom = 0.95 }]
legend.1 = { low = 0.25, high = 1.375 }
legend.2 = { low = -0.25, water = 0 }
legend.s = { slope = "east", rise = 0.5, high = 1.375 }
legend.H = { tile = "ladder", high = 1.375 }
legend.c = { tile = "crumble", vars = { drop = 20 } }
legend.S = { wall = true, push = true }
legend.D = { door = true, opens = "swing" }
"#;

/// A plank over a hole, which only a storey's own legend can have.
const PLANK: &str = "legend.p = { hole = true, wall = true, shape = 'thin_east_west', top = 0.05 }";

/// Balls that are thrown about, and a room that keeps changing round them.
const SCRIPT: &str = r##"
kind ball {
  sprite shell
  body 9 14
  solid
  restless
  state fly { using freemove, gravity }
  fly -> fly on fail (vel.x -= impact.x, vel.y -= impact.y)
  fly -> fly on after 40 (vel = toward(random(360), random(30)) + (0, 0, random(14)), signal(self, again))
  fly -> rest on signal again
  state rest { using gravity }
  rest -> fly on tick
}
kind builder {
  ghost
  floats
  var marks = [".", "#", "a", "o", "t", "1"]
  state wait
  state work
  wait -> work on after 8 (
    let storey = floor(random(3)),
    let place = cell(1 + random(5), 1 + random(5), storey),
    let choice = random(4),
    if choice < 1 { move_floor(place, place.z + random(120) - 50, 2) }
    else if choice < 2 { move_ceiling(place, place.z + random(120), 3) }
    else if storey > 0 and choice < 3 { set_cell(place, "_") }
    else { set_cell(place, marks[floor(random(6))]) }
  )
  work -> wait on tick
}
game {
  on arrive (
    for index in range(0, 16) {
      let place = cell(1 + random(5), 1 + random(5), random(3)),
      if index < 10 { spawn(ball, place) } else if index < 13 { spawn(biter, place, 0, alerted = true) } else { spawn(crate, place) }
    },
    spawn(builder, player.at)
  )
}
kind hero : hero { health 100000 }
"##;

/// A walled grid of these marks, with the first cell plain.
fn any_grid(marks: &'static str) -> impl Strategy<Value = String> {
    vec(select(marks.chars().collect::<Vec<_>>()), SIDE * SIDE).prop_map(|mut cells| {
        cells[0] = '.';
        let rows: String = cells.chunks(SIDE).map(|row| format!("#{}# ", String::from_iter(row))).collect();
        format!("{0} {rows}{0}", "#".repeat(SIDE + 2))
    })
}

/// The legend's entry for a shape `t`: a triangle with a corner on each of three sides of its cell, at any heights.
fn any_triangle() -> impl Strategy<Value = String> {
    (1..100, 1..100, 1..100, 0..80, 5..60).prop_map(|(north, east, south, bottom, height)| {
        let [north, east, south, top, bottom] = [north, east, south, bottom + height, bottom].map(|part: i32| format!("{}.{:02}", part / 100, part % 100));
        format!("legend.t = {{ wall = true, shape = [[{north}, 0], [1, {east}], [{south}, 1]], bottom = {bottom}, top = {top} }}\n")
    })
}

/// The ground's grid, and the rest of the room.
fn any_house() -> impl Strategy<Value = (String, String)> {
    let upstairs = || any_grid("......_____#abonkwtp12sHcSD");
    (any_grid("........#abonkwtt12sHcSD"), upstairs(), upstairs(), any_triangle(), 0..3).prop_map(
        |(ground, first, second, triangle, storey)| {
            let spawn = format!("spawn.start = {{ at = [1.5, 1.5], storey = {storey} }}\n");
            let upstairs = storeys(&[&first, &second]).replace("{ z", &format!("{{ {PLANK}, z"));
            (ground, upstairs + &spawn + &triangle + LEGEND)
        },
    )
}

/// A solid body that something solid reaches into. It goes by points, and so not by the sums that move bodies.
fn buried(sim: &Sim) -> Option<String> {
    let hair = Fixed(2);
    let bodies = sim.entities().chain([sim.player()]);
    bodies.filter(|it| ["hero", "ball", "crate", "biter"].contains(&it.kind()) && it.health() > 0).find_map(
        |body| {
            let (half_width, height) = body.size();
            let across = |quarter: i16| (half_width - hair) * Fixed::ratio(quarter, 2);
            let feet = body.at();
            let mut points = Vec::new();
            for (x, y) in (-2..=2).flat_map(|x| (-2..=2).map(move |y| (x, y))) {
                points.push(feet + Vec3::new(across(x), across(y), Fixed::ZERO));
            }
            let cell = feet.cell();
            for storey in 0..3 {
                for (x, y) in (-1..=1).flat_map(|x| (-1..=1).map(move |y| (x, y))) {
                    for prism in sim.spaces().prisms_in(CellPos::new(cell.x + x, cell.y + y, storey)) {
                        let is_within = |corner: &Vec3| {
                            (corner.x - feet.x).abs().max((corner.y - feet.y).abs()) < half_width - hair
                        };
                        let is_level = prism.bottom < feet.z + height && feet.z < prism.top;
                        if is_level && prism.corners().any(|corner| is_within(&corner)) {
                            return Some(format!(
                                "a corner of {} is in {} at {feet:?}",
                                prism.cell,
                                body.kind()
                            ));
                        }
                    }
                }
            }
            let is_stopped = |foot: &Vec3| {
                let [low, high] = [hair, height - hair].map(|z| *foot + Vec3::up(z));
                sim.spaces().is_solid(low) || sim.spaces().trace(low, high, false).is_some()
            };
            points
                .into_iter()
                .find(is_stopped)
                .map(|point| format!("{} at {feet:?} is solid over {point:?}", body.kind()))
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(12) })]

    #[test]
    fn no_body_is_ever_inside_anything_solid((ground, rest) in any_house(), inputs in any_play()) {
        let mut game = Game::scripted(SCRIPT, &ground, &rest);
        for (tick, input) in inputs.iter().take(TICKS).enumerate() {
            game.shelf.tick(&mut game.sim, input);
            prop_assert_eq!(game.sim.fault().map(ToString::to_string), None);
            if tick % 5 == 0 {
                prop_assert_eq!(buried(&game.sim), None, "in tick {}", tick);
            }
        }
        prop_assert!(game.sim.entities().any(|it| it.kind() == "ball"));
    }

    #[test]
    fn a_save_at_any_tick_changes_nothing((ground, rest) in any_house(), inputs in any_play(), every in 40..120_usize) {
        let mut game = Game::scripted(SCRIPT, &ground, &rest);
        let mut other = game.sim.clone();
        for (tick, input) in inputs.iter().take(TICKS).enumerate() {
            if tick % every == 0 {
                let text = serde_json::to_string(&other.snapshot()).unwrap();
                other = Sim::restore(&serde_json::from_str(&text).unwrap(), &game.shelf).unwrap();
                prop_assert_eq!(&serde_json::to_string(&other.snapshot()).unwrap(), &text, "in tick {}", tick);
                prop_assert_eq!(other.hash(), game.sim.hash(), "in tick {}", tick);
            }
            game.shelf.tick(&mut game.sim, input);
            game.shelf.tick(&mut other, input);
        }
        prop_assert_eq!(other.hash(), game.sim.hash());
        prop_assert!(other.decals().eq(game.sim.decals()));
    }
}
