//! Checking a room against the rules, and what a stage says about its art.

use embercast_sim::Sim;
use embercast_world::Paint;
use gameplay_api::CellPos;

use crate::kit::{Game, STOCK, room, rounded, units, walled};

fn messages(grid: &str, rest: &str) -> Vec<String> {
    let problems = Game::open(&STOCK, "", &room(grid, rest)).err().expect("the room is refused");
    assert!(problems.iter().all(|problem| problem.line().is_some()), "{problems}");
    problems.iter().map(|problem| problem.message().to_owned()).collect()
}

#[test]
fn every_mistake_in_a_room_is_reported_with_the_nearest_name() {
    let rest = "legend.a.tile = 'blet'
        legend.b = { tile = 'belt', vars.sped = 3 }
        legend.c.vars.speed = 1
        entity = [
          { kind = 'crat', at = [1.5, 2.5] },
          { kind = 'shell', at = [2.5, 2.5], vars = { bounce = 1, speed = 'fast' } },
          { kind = 'wisp', name = 'moth', link = 'lamb', at = [3.5, 2.5] },
          { kind = 'wisp', name = 'lamp', link = 'lamp', at = [3.5, 2.5] },
          { kind = 'prop', key = 'gold', at = [3.5, 2.5] },
          { kind = 'crate', name = 'stuck', at = [4.9, 2.5] },
        ]";
    let found = messages("###### #.abc# #....# ######", rest);
    let expected = [
        "`belt`?",
        "`speed`?",
        "no `tile`",
        "`crate`?",
        "`bounces`?",
        "must be a number",
        "`lamp`?",
        "loop",
        "no use for `key`",
        "`stuck` is inside",
    ];
    assert_eq!(found.len(), expected.len(), "{found:#?}");
    for (message, words) in found.iter().zip(expected) {
        assert!(message.contains(words), "{words} is not in: {message}");
    }
}

#[test]
fn a_spawn_inside_something_solid_is_an_error_that_names_it() {
    for (rest, words) in [
        ("spawn.side.at = [2.9, 1.5]", "something solid"),
        ("spawn.side.at = [2.5, 1.5]\nlegend.x.tile = 'breakable'", "something solid"),
        ("spawn.side.at = [2.5, 1.5]\nlegend.x.high = 0.5", "ceiling"),
        (
            "spawn.side.at = [2.5, 1.5]\nentity = [{ kind = 'obstacle', name = 'pillar', at = [2.5, 1.5] }]",
            "`pillar`",
        ),
    ] {
        let found = messages(if rest.contains("legend") { "#### #.x# ####" } else { "#### #..# ####" }, rest);
        assert!(
            found.len() == 1 && found[0].contains("spawn `side`") && found[0].contains(words),
            "{found:?}"
        );
    }
}

#[test]
fn play_can_start_at_a_named_spawn() {
    let game = Game::new(&walled(5, 5), "spawn.gate.at = [3.5, 2.5]");
    let at = |spawn: &str| embercast_sim::Start { spawn: Some(spawn.into()), ..Default::default() };
    assert_eq!(rounded(Sim::new(game.sim.stage(), &at("Gate")).unwrap().player().at()), [224, 160, 0]);
    assert!(Sim::new(game.sim.stage(), &at("gait")).unwrap_err()[0].message().contains("`gate`"));
}

#[test]
fn a_stage_names_every_sprite_that_it_may_come_to_show() {
    let script = "
        kind nest { animation idle { show twig 0 for 4 } any -> any on use (spawn(egg)) }
        kind egg { sprite egg state hang { using link(sprite to chain) } }
        kind unused { sprite unused }";
    let things = "entity = [{ kind = 'nest', at = [2, 2] }, { kind = 'prop', sprite = 'Tree', at = [3, 3] }]";
    let game = Game::scripted(script, &walled(5, 5), things);
    assert_eq!(
        Vec::from_iter(game.sim.stage().sprites()),
        [
            "chain",
            "egg",
            "knife",
            "knife_view",
            "pistol",
            "pistol_view",
            "prop",
            "puff",
            "rope",
            "scratch",
            "spark",
            "tree",
            "twig"
        ]
    );
}

#[test]
fn a_stage_tells_how_each_tile_looks_and_the_game_which_cells_have_changed() {
    let script = "kind hero : hero { any -> any on after 2 (strike(96)) }";
    let mut game = Game::scripted(
        script,
        "##### #.B~# #####",
        "legend.B.tile = 'breakable'\nlegend.'~' = { tile = 'current', low = 0.5 }",
    );
    let stage = game.sim.stage().clone();
    let look = |x| {
        let look = stage.tile_look(stage.room().grid.get(CellPos { x, y: 1 }).unwrap())?;
        Some((look.paint.cloned(), look.space.is_wall(), look.space.water()))
    };
    let paint = |name: &str| Paint::Texture(name.into());
    assert_eq!(look(1), None);
    assert_eq!(look(2), Some((Some(paint("breakable")), true, None)));
    assert_eq!(look(3), Some((Some(paint("water")), false, Some(units(48)))));
    let changed: Vec<_> =
        game.play("2 wait").sim.changed_cells().map(|changed| (changed.cell.x, changed.cleared)).collect();
    assert_eq!(changed, [(2, true)]);
}

#[test]
fn the_hash_covers_the_state_and_not_what_else_is_loaded() {
    let hash = |script, moves| Game::scripted(script, &walled(6, 4), "").play(moves).sim.hash();
    assert_eq!(hash("", "9 forward"), hash("kind unused { var a = 1 state s { using orbit } }", "9 forward"));
    let others = [
        hash("", "8 forward"),
        hash("", "9 forward flashlight"),
        hash("kind hero : hero { any -> any on tick (flag.a = 1) }", "9 forward"),
    ];
    assert!(!others.contains(&hash("", "9 forward")));
}
