//! State machines: the order of transitions, animations, sleeping, faults and the trace.

use embercast_sim::{Frame, State};

use crate::kit::{Game, rounded, walled};

/// A room with one entity, called `it`, of the kind `thing` that has this body of script.
fn thing(body: &str) -> Game {
    let things = "entity = [{ kind = 'thing', name = 'it', at = [3.5, 2.5] }]";
    Game::scripted(&format!("kind thing {{\nsprite shell\n{body}\n}}"), &walled(12, 5), things)
}

fn showing(game: &Game) -> (&str, Frame) {
    game.named("it").parts().next().map(|part| (part.animation, part.frame)).unwrap()
}

#[test]
fn a_shell_with_no_gravity_bounces_between_two_walls() {
    let script = "
        kind shell {
          sprite shell
          body 12 16
          cast thing
          var speed = 0
          var bounces = 0
          state rest :idle { passive kick }
          state slide :spin {
            using freemove
            active hurt hits hero, monster
          }
          rest -> slide on tick [speed != 0] (vel.x = speed)
          rest -> slide on hit kick (vel.x = other.vel.x * 2, vel.y = other.vel.y * 2)
          slide -> slide on fail [impact.x != 0] (vel.x = -impact.x, bounces += 1) :bump
        }
        tile rapids { is \"#3060c0\" props water swim.flow = (2, 0) }";
    let things = "entity = [{ kind = 'shell', name = 'it', at = [3.5, 3.5], vars.speed = 4 }]";
    let mut game = Game::scripted(script, "####### #.##### ####### #.....# #######", things);
    let it = game.play("160 wait").named("it");
    assert_eq!((it.state(), it.count("bounces"), rounded(it.at())[0]), ("slide", 2, 260));
}

#[test]
fn transitions_are_tried_in_order_each_once_until_one_changes_the_state() {
    let mut game = thing(
        "var log = 0 state a state b
        a -> a on tick (log = log * 10 + 1)
        any -> any on tick (log = log * 10 + 2)
        a -> b on tick (log = log * 10 + 3)
        a, b -> a on tick [log < 1000] (log = 0)",
    );
    assert_eq!((game.play("1 wait").named("it").count("log"), game.named("it").state()), (123, "b"));
}

#[test]
fn events_are_tried_in_chain_order_after_any_fail_until_a_transition_takes_one() {
    let end = |transitions: &str| {
        let chain = "using watch(value to ticks) as first, watch(value to ticks) as second, follow(hold to ticks > 1)";
        let mut game =
            thing(&format!("var count = 0 state a {{ {chain} }} state x state y state z\n{transitions}"));
        (game.play("2 wait").named("it").state().to_owned(), game.named("it").count("count"))
    };
    assert_eq!(end("a -> x on event second a -> y on event first a -> z on fail").0, "z");
    assert_eq!(end("a -> x on event second a -> y on event first").0, "y");
    assert_eq!(end("a -> x on event second a -> y on event first [false]").0, "x");
    assert_eq!(end("a -> x on event second a -> a on event first (count += 1)"), ("a".into(), 1));
}

#[test]
fn fail_does_not_cancel_the_move_nor_clear_speed_on_a_free_axis() {
    let mut game = thing(
        "body 8 8 var lost = 0 var kept = 0 state new state fly { using freemove } state end
        new -> fly on tick (vel = (3, -60))
        fly -> end on fail (lost = impact.y, kept = vel.x)",
    );
    let it = game.play("3 wait").named("it");
    assert_eq!((rounded(it.at()), it.count("lost"), it.count("kept")), ([230, 72, 0], -60, 3));
}

#[test]
fn after_repeats_in_a_transition_that_stays_and_waits_for_its_condition_in_one_that_leaves() {
    let mut game = thing(
        "var count = 0 state a state b a -> a on after 4 (count += 1) a -> b on after 5 ticks [count == 3]",
    );
    assert_eq!((game.play("11 wait").named("it").count("count"), game.named("it").state()), (2, "a"));
    assert_eq!(game.play("1 wait").named("it").state(), "b");
}

#[test]
fn a_transitions_animation_plays_once_and_hands_over_while_the_new_state_is_in_force() {
    let mut game = thing(
        "animation wake { show 5 for 2, 6 for 1 } animation run { show 0 for 2, 1 for 2 }
        state a state b :run state c
        a -> b on tick :wake
        b -> c on done",
    );
    let seen: Vec<String> = (0..8)
        .map(|_| {
            game.play("1 wait");
            format!("{} {:?}", game.named("it").state(), showing(&game).1)
        })
        .collect();
    let frames = [5, 5, 6, 0, 0, 1, 1].map(|frame| format!("b Number({frame})"));
    assert_eq!(seen, [&frames[..], &["c Clock(0)".into()]].concat());
}

#[test]
fn a_transition_to_the_same_state_or_animation_does_not_restart_it() {
    let mut game =
        thing("state a :spin state b :spin state c a -> a on after 2 a -> b on after 5 b -> c on after 5");
    assert_eq!(showing(game.play("9 wait")), ("spin", Frame::Clock(9)));
    assert_eq!(showing(game.play("2 wait")), ("idle", Frame::Clock(1)));
}

#[test]
fn a_compound_animation_has_several_sprites_with_their_own_offsets() {
    let mut game = thing(
        "animation idle { show 0 for 8  show wisp :glow 1 for 2 at (10, 0, 20), 2 for 2 at (0, 4, 22) }
        any -> any on tick (facing = 90)",
    );
    let parts: Vec<_> = game
        .play("6 wait")
        .named("it")
        .parts()
        .map(|part| (part.sprite, part.animation, part.frame, rounded(part.offset)))
        .collect();
    assert_eq!(
        parts,
        [("shell", "idle", Frame::Number(0), [0; 3]), ("wisp", "glow", Frame::Number(2), [-4, 0, 22])]
    );
}

#[test]
fn a_sleeping_state_does_not_think_and_keeps_sliding() {
    let moved = |sleep: &str| {
        let script = format!(
            "animation idle {{ show 0 for 3, 1 for 7 }} state a {{ using momentum(x to 9, grip to 1) {sleep} }}"
        );
        rounded(thing(&script).play("10 wait").named("it").at())[0] - 224
    };
    assert_eq!([moved(""), moved("sleep 4"), moved("sleep frame")], [54, 5 + 2 * 5, 3 + 2 * 7]);
}

#[test]
fn a_child_kind_inherits_and_its_own_transitions_come_first() {
    let script = "
        kind guard { health 30 var anger = 1 var twice = anger * 2 state idle state hunt idle -> hunt on tick }
        kind imp : guard { anger = 4 state flee idle -> flee on tick [health < 20] }";
    let things = "entity = [{ kind = 'imp', name = 'bold', at = [2, 3] }, { kind = 'imp', name = 'hurt', health = 5, at = [3, 3], vars.anger = 6 }]";
    let mut game = Game::scripted(script, &walled(5, 5), things);
    game.play("1 wait");
    let seen =
        ["bold", "hurt"].map(|name| game.named(name)).map(|it| (it.state(), it.health(), it.count("twice")));
    assert_eq!(seen, [("hunt", 30, 8), ("flee", 5, 12)]);
}

#[test]
fn damage_sets_off_hurt_and_at_last_die_which_may_revive() {
    let mut game = thing(
        "health 25 var hurts = 0 var deaths = 0
        any -> any on tick (damage(self, 10))
        any -> any on hurt [other == self] (hurts += 1)
        any -> any on die (deaths += 1, health = 50, win)",
    );
    let it = game.play("9 wait").named("it");
    assert_eq!((it.count("hurts"), it.count("deaths"), it.health()), (7, 2, 40));
    assert!(game.sim.won());
}

#[test]
fn expressions_can_ask_about_the_room() {
    let mut game = thing(
        "var walls = solid(0, -100, 1) + 2 * solid(0, 0, -1) + 4 * solid(0, 0, 65) + 8 * solid(0, 90, 1)
        var near = distance(at + (3, 4)) var low = 1 var high = 0 var far = 0
        any -> any on tick (low = min(low, random), high = max(high, random(6)), far = distance(player))",
    );
    let it = game.play("200 wait").named("it");
    assert_eq!(["walls", "near", "low", "high", "far"].map(|name| it.count(name)), [7, 5, 0, 5, 143]);
}

#[test]
fn a_tile_can_be_handled_in_script_with_state_for_each_cell() {
    let script = "tile toll {
        var visits = 0
        on enter (visits += 1, flag.most = max(flag.most, visits))
        on stay [other == player] (flag.ticks += 1)
        on leave (flag.left = x)
        on signal reset (clear)
    }";
    let mut game = Game::scripted(script, "##### #tt.# #####", "legend.t.tile = 'toll'");
    assert_eq!(
        game.play("1 wait").flag("most"),
        1,
        "a body that is placed in a cell enters it on its first tick"
    );
    game.play("16 forward, 16 back, 1 wait");
    assert_eq!(["most", "ticks", "left"].map(|name| game.flag(name)), [2, 34, 160]);
}

#[test]
fn a_body_moves_only_where_every_cell_that_it_covers_allows_it() {
    let script = "property reef  tile reef { props reef }
        kind fish { body 8 8 keeps_to water, reef state swim { using momentum(x to 4) } }";
    let rest =
        "legend.'~' = { low = -1, water = 0 }\nlegend.r = { tile = 'reef', low = -1 }\nlegend._.low = -1
        entity = [{ kind = 'fish', name = 'it', at = [2.5, 1.5] }]";
    assert_eq!(
        rounded(Game::scripted(script, "####### #.~r__# #######", rest).play("90 wait").named("it").at())[0],
        248
    );
}

#[test]
fn dividing_by_zero_is_a_fault_that_names_the_entity_and_the_line() {
    let mut game = thing("var left = 3\nany -> any on tick (left -= 1, health = 6 / left)");
    let fault = game.try_play("9 wait").sim.fault().unwrap().to_string();
    assert!(
        ["thing#1 `it`", "division by zero", "test.gob:4", "6 / left"]
            .iter()
            .all(|part| fault.contains(part)),
        "{fault}"
    );
    assert_eq!(game.sim.state(), State::Paused);
    assert_eq!(game.play("1 pause, 1 wait").named("it").count("left"), -1);
}

#[test]
fn signals_that_never_end_are_a_fault_and_not_a_hang() {
    let mut game = thing(
        "any -> any on tick (signal(self, ping)) any -> any on signal ping (signal(it, ping), signal(it, ping))",
    );
    assert!(game.try_play("1 wait").sim.fault().unwrap().to_string().contains("for ever"));
}

#[test]
fn the_trace_tells_which_transition_of_which_entity_made_and_removed_each_one() {
    let mut game = thing("state a state b\na -> b on after 2 (spawn(wisp, player.at))");
    game.sim.start_trace();
    let trace = game.play("9 wait").sim.take_trace().join("\n");
    for line in [
        "0  thing#1 `it`: is in `room` at [3, 2], in state a",
        "2  wisp#3: made by thing#1 `it`, in a -> b on after 2 (test.gob:4)",
        "wisp#3: removed by wisp#3, in circle -> circle on found touch (things.gob:",
    ] {
        assert!(trace.contains(line), "{line} is not in:\n{trace}");
    }
    assert!(game.sim.take_trace().is_empty());
}

#[test]
fn the_inspector_picks_what_is_ahead_and_shows_its_state_chain_variables_areas_and_transitions() {
    let mut game = thing(
        "var mood = \"calm\" state a state b { using gravity active bite hits hero passive hurt } a -> b on after 3",
    );
    assert!(game.sim.aimed_at().is_none());
    let picked = game.play("5 turn 5").sim.aimed_at().unwrap().id();
    let seen = game.sim.inspect(game.sim.entity(picked).unwrap());
    let text = seen.to_string();
    for line in [
        "thing#1 `it`\n",
        "state b for 2 ticks",
        "using gravity",
        "mood = calm",
        "active bite hits hero",
        "passive hurt",
        "3: a -> b on after 3",
    ] {
        assert!(text.contains(line), "{line} is not in:\n{text}");
    }
    assert_eq!(
        seen.fields.iter().map(|(name, _)| name.as_str()).collect::<Vec<_>>(),
        ["gravity.limit", "gravity.pull"]
    );
}

#[test]
fn a_tile_gives_values_to_the_fields_of_any_controller() {
    let script = "tile mud { momentum.speed = 2 }  tile moon { gravity.pull = 0.1 }";
    let on = |tile: &str, more: &str| {
        let rest = format!("legend.'.' = {{ tile = '{tile}', high = 8 }}\n{more}");
        Game::scripted(script, "##### #...# #####", &rest)
    };
    assert_eq!(on("mud", "").play("10 forward").feet()[0], 96 + 20);
    assert!(on("moon", "").play("1 jump, 60 wait").feet()[2] > 200);
    // He stands on a platform, clear of the mud.
    let raised = "spawn.start = { at = [1.5, 1.5], z = 0.125 }\n\
        entity = [{ kind = 'platform', at = [1.7, 1.5], vars.shuttles = false }]";
    assert_eq!(on("mud", raised).play("5 forward").feet()[0], 96 + 20);
}

fn with_one(script: &str) -> Game {
    Game::scripted(script, "###### #....# ######", "entity = [{ kind = 'it', name = 'it', at = [3.5, 1.5] }]")
}

#[test]
fn the_player_sets_off_passive_areas_called_touch_and_kick() {
    for area in ["touch", "kick"] {
        let mut game =
            with_one(&format!("kind it {{ passive {area}  any -> any on hit {area} (flag.met = 1) }}"));
        assert_eq!((game.play("20 forward").flag("met"), game.play("10 forward").flag("met")), (0, 1));
    }
}

#[test]
fn health_that_is_set_to_nothing_kills() {
    let mut game = with_one(
        "kind it { any -> any on tick (player.health -= 60, health = 0)  any -> any on die (flag.died += 1) }",
    );
    assert_eq!((game.play("1 wait").sim.player().health(), game.flag("died")), (40, 1));
    assert_eq!((game.play("1 wait").sim.player().health(), game.flag("died")), (0, 1));
}

#[test]
fn a_kind_sets_the_fields_of_the_functions_that_it_calls() {
    let mut game = with_one("kind it { weapon.damage = 5  any -> any on after 5 (facing = 180, shoot) }");
    assert_eq!(game.play("5 wait").sim.player().health(), 95);
}

#[test]
fn a_rooms_entities_are_told_that_they_are_placed_before_the_first_tick() {
    let game =
        with_one("kind it { state new  state ready  new -> ready on signal placed (flag.far = distance) }");
    assert_eq!((game.named("it").state(), game.sim.ticks()), ("ready", 0));
    assert_eq!(
        with_one("kind it { any -> any on tick (flag.far = distance) }").play("1 wait").flag("far"),
        128
    );
}

#[test]
fn with_nothing_recorded_a_thing_circles_where_it_was() {
    let at = with_one("kind it { ghost  state go { using orbit } }").play("90 wait").named("it").at();
    assert_eq!(crate::kit::rounded(at), [224, 72, 0]);
}

#[test]
fn a_large_enemy_still_fits_and_one_inside_another_is_told_so() {
    let guard = |more: &str| format!("{{ kind = 'guard', at = [3.5, 1.5], {more} }}");
    let large = format!("entity = [{}]", guard("scale = 3, name = 'it'"));
    assert_eq!(Game::new("##### #...# #####", &large).play("1 attack").health("it") + 25, {
        Game::new("##### #...# #####", &large).health("it")
    });
    let twins = format!("entity = [{}, {}]", guard("name = 'a'"), guard("name = 'b'"));
    assert!(crate::kit::mistake("##### #...# #####", &twins).0.contains("is inside guard#1 `a`"));
}

#[test]
fn the_inspector_lists_the_last_six_transitions_and_a_repeated_one_once() {
    let mut game = thing("any -> any on tick  any -> any on after 10");
    let mut ticks_after = |moves: &str| -> Vec<u64> {
        game.play(moves);
        game.sim.inspect(game.named("it")).transitions.iter().map(|(tick, _)| *tick).collect()
    };
    assert_eq!(ticks_after("5 wait"), [5]);
    assert_eq!(ticks_after("40 wait"), [20, 30, 30, 40, 40, 45]);
}
