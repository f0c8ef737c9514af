//! The mod boundary, as a Rust mod meets it: fields, commands, traces, stale handles and panics.
#![allow(unsafe_code)]

use std::sync::{Arc, LazyLock};

use embercast_sim::{Mods, Sim, State};
use gameplay_api::sdk::{Answer, Call, Command, Controller, Field, Function, GameTick, Registry, Tile};
use gameplay_api::{CellPos, Entity, Fixed, Name, Number, Type, Value, Vec3, entry, fields};
use proptest::prelude::*;

use crate::kit::{Game, room, seeded, walled};

/// Panics if the script has set the flag with this name.
fn panic_if_asked(call: &Call, callback: &str) {
    assert!(call.flag(Name::of(callback)) == Number::ZERO, "asked to in {callback}");
}

struct Moody;

impl Controller for Moody {
    const NAME: &str = "moody";
    const HELP: &str = "Panics when asked to.";

    fn think(call: &mut Call) -> Answer {
        panic_if_asked(call, "think");
        call.body_mut().at = Vec3::ZERO;
        call.note("thinking");
        Answer::None
    }

    fn react(call: &mut Call) -> Answer {
        panic_if_asked(call, "react");
        Answer::None
    }
}

impl Tile for Moody {
    const NAME: &str = "moody";
    const HELP: &str = "Panics when asked to.";

    fn stay(call: &mut Call) {
        panic_if_asked(call, "stay");
    }
}

impl Function for Moody {
    const NAME: &str = "moody";
    const HELP: &str = "Panics when asked to.";

    fn run(call: &mut Call) -> Option<Value> {
        panic_if_asked(call, "run");
        None
    }
}

impl GameTick for Moody {
    const NAME: &str = "moody";
    const HELP: &str = "";

    fn tick(call: &mut Call) {
        panic_if_asked(call, "game");
        let count = call.flag(Name::of("ticks")).fixed() + Fixed::ONE;
        call.queue(Command::SetFlag("ticks", count));
    }
}

struct Ray;

impl Function for Ray {
    const NAME: &str = "ray";
    const HELP: &str = "Where a trace between two places ends.";
    const PARAMETERS: &[Type] = &[Type::Vector, Type::Vector];
    const RESULT: Option<Type> = Some(Type::Vector);

    fn run(call: &mut Call) -> Option<Value> {
        Some(call.trace(call.argument(0), call.argument(1), 0).map_or(call.argument(1), |hit| hit.at).into())
    }
}

/// Holds on to a handle for a while, and checks that it leads to the same entity or to none.
struct Grudge;

fields! {
    GRUDGE:
    /// Whom it remembers.
    WHO: Entity = "grudge.who", Entity::NOBODY;
    /// That entity's `serial`.
    KNOWN: i32 = "grudge.known", 0;
    /// A number that no other entity has.
    SERIAL: i32 = "serial", 0;
}

impl Controller for Grudge {
    const NAME: &str = "grudge";
    const HELP: &str = "Checks an old handle.";
    const FIELDS: &[Field] = GRUDGE;

    fn think(call: &mut Call) -> Answer {
        let who = call.get(WHO);
        let serial = call.get_from(who, SERIAL);
        assert!(serial.is_none_or(|serial| serial == call.get(KNOWN)), "a handle reached another entity");
        let stale = who != Entity::NOBODY && serial.is_none();
        if stale {
            assert!(call.body_of(who).is_none() && !call.queue(Command::Remove(who)));
        }
        if who == Entity::NOBODY || call.random().is_multiple_of(16) {
            let found = call.nearby(call.body().at, Fixed::CELL, &mut [Entity::NOBODY; 16]).to_vec();
            let next = found[call.random() as usize % found.len()];
            call.set(WHO, next);
            call.set(KNOWN, call.get_from(next, SERIAL).unwrap());
        }
        Answer::event_if(stale)
    }
}

struct Mason;

impl Function for Mason {
    const NAME: &str = "mason";
    const HELP: &str =
        "Raises the floors of cells [1, 1] and [2, 1] to a height, and shuts the door at [3, 1].";

    const PARAMETERS: &[Type] = &[Type::Number];

    fn run(call: &mut Call) -> Option<Value> {
        for x in [1, 2] {
            call.queue(Command::SetFloor(CellPos { x, y: 1 }, call.argument(0)));
        }
        call.queue(Command::SetDoor(CellPos { x: 3, y: 1 }, Fixed::ZERO));
        None
    }
}

fn declare(registry: &mut Registry) {
    registry.controller::<Moody>();
    registry.tile::<Moody>();
    registry.function::<Moody>();
    registry.game_tick::<Moody>();
    registry.function::<Ray>();
    registry.function::<Mason>();
    registry.controller::<Grudge>();
    registry.script("trial.gob", "tile moody { behaviour moody }");
}

entry!(id: "trial", version: "1.2.3", needs: "base", declare: declare);

// SAFETY: the manifest comes from `entry!`.
static MODS: LazyLock<Arc<Mods>> = LazyLock::new(|| unsafe { embercast_loader::linked(&[&ENTRY]) }.unwrap());

fn game(script: &str, grid: &str, rest: &str) -> Game {
    Game::open(&MODS, script, &room(grid, rest)).unwrap_or_else(|problems| panic!("{problems}"))
}

fn moody(flag: &str) -> Game {
    let script = format!(
        "kind imp {{ state sulk {{ using trial:moody }} sulk -> sulk on after 3 (flag.{flag} = 1, moody) }}"
    );
    game(&script, "#### #.m# ####", "legend.m = { tile = 'moody', entity = 'imp' }")
}

#[test]
fn a_panic_pauses_the_game_and_names_the_mod_the_callback_and_the_entity() {
    for (flag, callback) in [
        ("think", "`moody` (think), for imp#1:"),
        ("react", "`moody` (react), for imp#1:"),
        ("stay", "`moody` (stay), for imp#1 in cell [2, 1]:"),
        ("run", "`moody` (run), for imp#1:"),
        ("game", "`moody` (game tick), for hero#2:"),
    ] {
        let mut game = moody(flag);
        let fault = game.try_play("9 wait").sim.fault().unwrap().to_string();
        assert_eq!(fault, format!("mod `trial` failed in {callback} asked to in {flag}"));
        assert_eq!(game.sim.state(), State::Paused);
    }
}

#[test]
fn a_controller_sets_velocity_and_not_position_and_can_write_to_the_trace() {
    let mut game = moody("nothing");
    game.sim.start_trace();
    assert_eq!(game.play("5 wait").sim.entities().next().unwrap().at().cell(), CellPos { x: 2, y: 1 });
    assert_eq!(game.flag("ticks"), 5, "the game tick runs once a tick");
    assert!(game.sim.take_trace().iter().any(|line| line.ends_with("imp#1: moody notes: thinking")));
}

#[test]
fn a_panic_while_declaring_refuses_the_mod() {
    entry!(id: "broken", version: "1", needs: "", declare: |_: &mut Registry| panic!("no licence"));
    // SAFETY: the manifest comes from `entry!`.
    let refusal = unsafe { embercast_loader::linked(&[&ENTRY]) }.unwrap_err();
    assert!(refusal.to_string().contains("failed to start: no licence"));
}

#[test]
fn a_mods_scripts_see_only_the_mods_that_it_needs() {
    fn lone(registry: &mut Registry) {
        registry.script("a.gob", "kind a { state s { using walk, swim } }");
    }
    entry!(id: "lone", version: "1", needs: "base", declare: lone);
    // SAFETY: the manifest comes from `entry!`.
    let problems =
        Game::open(&unsafe { embercast_loader::linked(&[&ENTRY]) }.unwrap(), "", "").err().unwrap();
    assert!(
        problems.len() == 1
            && problems[0].message().contains("`swim`")
            && problems[0].file().ends_with("lone/a.gob")
    );
}

#[test]
fn walls_doors_glass_portals_steps_seams_and_the_edge_stop_a_trace() {
    let end = |grid: &str, to: &str| {
        let script = format!("kind hero : hero {{ var end = ray(at + (0, 0, 32), {to}) }}");
        let rest = "legend.O.portal = 'room'\nlegend.a.low = 0.4\nlegend.b.low = 0.6\nlegend.e = { slope = 'east', rise = 1, high = 2 }";
        game(&script, grid, rest).sim.player().vars().last().unwrap().1.to_string()
    };
    for (cell, x) in
        [("#", 192), ("D", 192), ("=", 192), ("O", 192), ("b", 192), ("e", 224), ("a", 320), (".", 320)]
    {
        assert_eq!(
            end(&format!("..... ...{cell}. ....."), "(999, 96, 32)"),
            format!("({x}, 96, 32)"),
            "through {cell}"
        );
    }
    assert_eq!(end("##### #.#.# ##..# #...# #####", "(224, 224, 32)"), "(128, 128, 32)");
    assert_eq!(end(&walled(9, 3), "(296, 96, -32)"), "(196, 96, 0)");
    assert_eq!(end(&walled(9, 3), "(200, 90, 60)"), "(200, 90, 60)");
}

#[test]
fn no_command_can_close_a_door_or_raise_a_floor_into_a_body() {
    let script = "kind hero : hero { any -> any on event dpad [dpad.attack] (mason(20)) }";
    let mut game = game(script, "###### #..D.# ######", "spawn.start.at = [2.5, 1.5]");
    game.play("1 use, 40 wait, 8 forward, 1 attack");
    assert_eq!(game.sim.changed_cells().map(|changed| changed.cell.x).collect::<Vec<_>>(), [1]);
    assert_eq!(game.play("30 forward").feet()[0], 304);
}

#[test]
fn a_floor_that_rises_bit_by_bit_lifts_what_is_on_it_as_far_as_there_is_room() {
    let script = "kind hero : hero { any -> any on tick (mason(2 * ticks)) }";
    let things = crate::kit::cast("barrel keg 2.5 1.5 | key key 2.5 1.5");
    let mut game = game(script, "###### #..D.# ######", &things);
    game.play("30 wait");
    assert_eq!([game.feet()[2], game.place("keg")[2], game.place("key")[2]], [64 - 40, 64 - 32, 64 - 32]);
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn no_stale_handle_reaches_a_live_entity(seed: u64) {
        let script = "
            kind mayfly {
              ghost
              var serial = flag.born
              state live { using grudge }
              live -> live on signal spawned (flag.born += 1)
              live -> live on event grudge (flag.stale += 1)
              live -> live on tick [random < 0.05] (remove)
            }
            kind pond { ghost var serial = -1 any -> any on tick [random < 0.7] (spawn(mayfly)) }";
        let mut game = game(script, &walled(9, 3), "entity = [{ kind = 'pond', at = [6.5, 1.5] }]");
        game.sim = Sim::new(game.sim.stage(), &embercast_sim::Start { seed, ..Default::default() }).unwrap();
        prop_assert!(game.play("400 wait").flag("stale") > 100);
    }
}
