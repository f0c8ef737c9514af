//! What must hold in every room, at every speed and under any input.

use embercast_sim::{EntityView, InputFile, Rooms, Sim};
use embercast_world::Source;
use gameplay_api::{CellPos, Fixed, Vec3};
use proptest::prelude::*;

use crate::kit::{Game, STOCK, room, rounded, seeded, units, walled};

const LEGEND: &str = r#"
[legend]
"." = { high = 3 }
a = { low = 0.25, high = 3 }
b = { low = 0.6, high = 1.5 }
c = { high = 0.7 }
e = { slope = "east", rise = 0.5, high = 3 }
n = { slope = "north", rise = 1, high = 1.25 }
w = { slope = "west", rise = 2, ceiling = "sky", high = 3 }
p = { low = -1.5, water = -0.1, high = 3 }
i = { tile = "ice", high = 3 }
t = { tile = "belt", facing = 60, high = 3, vars = { speed = 9 } }
s = { tile = "spring", ceiling = "sky" }
l = { tile = "ladder", low = 1, high = 3 }
u = { tile = "crumble", high = 3 }
r = { tile = "current", low = -1, facing = "north", high = 3 }
C = { entity = "crate", high = 3 }
S = { entity = "shell", high = 3, facing = 35, vars = { speed = 50 } }
P = { entity = "platform", high = 3, vars = { path = [90, 40, 150], speed = 6, accel = 1, pause = 3 } }
L = { entity = "lift", high = 1.5 }
R = { entity = "rope", high = 3 }
"#;

/// A room of 7 × 7 cells. The player starts in the middle, on plain ground.
fn any_grid() -> impl Strategy<Value = String> {
    let cell = prop::sample::select("......#=DabcenwpitslurCCCSPPLR".chars().collect::<Vec<_>>());
    prop::collection::vec(cell, 49).prop_map(|mut cells| {
        cells[24] = '.';
        cells.chunks(7).map(String::from_iter).collect::<Vec<_>>().join(" ")
    })
}

fn any_moves() -> impl Strategy<Value = String> {
    let keys =
        prop::sample::subsequence(vec!["forward", "forward", "left", "back", "sprint", "jump", "use"], 0..5);
    let line = (1..25, keys, -12..12, -3..3).prop_map(|(ticks, keys, turn, look)| {
        format!("{ticks} {} turn {turn} look {look}\n", keys.join(" "))
    });
    prop::collection::vec(line, 30).prop_map(|lines| lines.concat())
}

/// The lowest and the highest corner of a body's box.
fn corners(body: EntityView) -> (Vec3, Vec3) {
    let (half, height) = body.size();
    (body.at() - Vec3::new(half, half, Fixed::ZERO), body.at() + Vec3::new(half, half, height))
}

/// What a body is inside, worked out from the room's file and not by the engine's own tests.
fn buried_in(sim: &Sim, body: EntityView) -> Option<String> {
    let (min, max) = corners(body);
    for y in min.y.cell()..=(max.y - Fixed(1)).cell() {
        for x in min.x.cell()..=(max.x - Fixed(1)).cell() {
            let at = CellPos { x, y };
            let Some(cell) = sim.stage().room().grid.get(at) else { return Some("the outside".into()) };
            let shut = sim.doors().any(|(door, open)| door == at && open < Fixed::ratio(3, 4));
            let dropped = sim
                .changed_cells()
                .find(|changed| changed.cell == at)
                .map_or(Fixed::ZERO, |changed| cell.space.foot() - changed.space.foot());
            let floor = [min, max].map(|corner| cell.space.floor_at(at, corner) - dropped);
            let blocked = shut || cell.space.is_filled();
            if blocked || floor.iter().any(|floor| min.z < *floor) || cell.space.is_over_ceiling(max.z) {
                return Some(format!("{at:?}"));
            }
        }
    }
    let is_solid = |body: &EntityView| ["hero", "crate", "platform", "lift"].contains(&body.kind());
    let overlaps = |other: &EntityView| {
        let (low, high) = corners(*other);
        other.id() != body.id()
            && low.x < max.x
            && min.x < high.x
            && low.y < max.y
            && min.y < high.y
            && low.z < max.z
            && min.z < high.z
    };
    sim.entities()
        .filter(|other| is_solid(&body) && is_solid(other))
        .find(overlaps)
        .map(|other| sim.inspect(other).to_string())
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn under_random_input_in_random_rooms_no_body_ends_inside_anything_solid(grid in any_grid(), moves in any_moves()) {
        let mut game = Game::new(&grid, &format!("spawn.start.at = [3.5, 3.5]\n{LEGEND}"));
        for input in InputFile::parse(&Source::new("moves", moves), &STOCK).unwrap().inputs() {
            game.shelf.tick(&mut game.sim, &input);
            let sim = &game.sim;
            prop_assert!(sim.fault().is_none());
            for body in sim.entities().chain([sim.player()]).filter(|body| !["rope", "anchor_point"].contains(&body.kind())) {
                if let Some(what) = buried_in(sim, body) {
                    prop_assert!(false, "at tick {}\n{}\nis inside {what}", sim.ticks(), sim.inspect(body));
                }
            }
        }
    }

    #[test]
    fn a_copy_of_a_game_goes_on_the_same_way(grid in any_grid(), first in any_moves(), second in any_moves()) {
        let text = room(&grid, &format!("spawn.start.at = [3.5, 3.5]\n{LEGEND}"));
        let [mut straight, mut copied] = [(); 2].map(|()| Game::open(&STOCK, "", &text).unwrap());
        copied.sim = straight.play(&first).sim.clone();
        copied.sim.start_trace();
        prop_assert_eq!(straight.play(&second).sim.hash(), copied.play(&second).sim.hash());
    }

    #[test]
    fn any_text_is_an_input_file_or_is_refused(text in "([0-9.,#-]{1,4}|turn|move|use|choose|\\PC|[ \n\r])*") {
        let source = Source::new("moves", text);
        match InputFile::parse(&source, &STOCK) {
            Ok(file) => prop_assert_eq!(file.inputs().take(999).count() as u64, file.ticks().min(999)),
            Err(problems) => prop_assert!(problems.iter().all(|problem| problem.line().is_some() && !problem.to_string().is_empty())),
        }
    }
}

#[test]
fn walk_takes_a_slopes_crest_and_foot_at_every_speed_both_ways_without_a_fall() {
    let script = "kind runner {
        var speed = 0
        var top = 0
        state run { using momentum(x to speed), walk }
        state fall
        run -> fall on fail
        run -> run on tick (top = max(top, z))
        run -> run on tick [impact.x] (speed = -speed, flag.turns += 1)
    }";
    for rise in ["0.25", "0.5", "1", "2"] {
        for speed in 1..=32 {
            let rest = format!(
                "legend.'.'.high = 5\nlegend.'^' = {{ low = {rise}, high = 5 }}
                legend.e = {{ slope = 'east', rise = {rise}, high = 5 }}\nlegend.w = {{ slope = 'west', rise = {rise}, high = 5 }}
                entity = [{{ kind = 'runner', name = 'it', at = [1.5, 3.5], vars.speed = {speed} }}]"
            );
            let mut game =
                Game::scripted(script, "########## #.######## ########## #.e^w.ew.# ##########", &rest);
            game.play(&format!("{} wait", 960 / speed + 4));
            assert_eq!(
                (game.named("it").state(), game.flag("turns")),
                ("run", 2),
                "rise {rise}, speed {speed}"
            );
            assert!(game.named("it").count("top") >= 16);
        }
    }
}

#[test]
fn a_rope_entered_at_any_speed_never_swings_higher_than_its_energy_allows_and_comes_to_rest() {
    let script = "
        kind hero : hero { any -> any on signal grab (vel.x = named(fan).speed) }
        kind fan { ghost var speed = 0 }";
    for speed in [1, 2, 4, 7, 10, 14, 20, 32, 64] {
        let rest = format!(
            "spawn.start.at = [7.4, 2.5, 6]\nlegend.'.'.ceiling = 'sky'
            entity = [{{ kind = 'rope', at = [7.5, 2.5, 6] }}, {{ kind = 'fan', name = 'fan', at = [1, 1], vars.speed = {speed} }}]"
        );
        let mut game = Game::scripted(script, &walled(15, 5), &rest);
        let start = game.sim.player().at().z;
        // With gravity at one half, a speed of v is worth a height of v squared.
        let highest = (0..2400).map(|_| game.play("1 wait").sim.player().at().z).max().unwrap();
        assert!(highest <= start + units(speed * speed), "at {speed} he rose by {:?}", highest - start);
        let rest = game.sim.player().at();
        assert_eq!((game.sim.player().state(), rounded(rest)[0]), ("hang", 480), "at {speed}");
        assert_eq!(game.play("60 wait").sim.player().at(), rest);
    }
}
