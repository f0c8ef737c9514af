//! Saves that are loaded after the game has been updated.

use embercast_sim::{Rooms, Sim, State};
use gameplay_api::{Fixed, Number};
use proptest::prelude::*;

use crate::kit::{Game, any_play, busy, rounded, seeded, walled};

const CORRIDOR: &str = "########## #........# ##########";

/// The game of `new`, with a save of `old` loaded into it.
fn updated(old: &Game, mut new: Game) -> Game {
    let text = serde_json::to_string(&old.sim.snapshot()).unwrap();
    let restored = Sim::restore(&serde_json::from_str(&text).unwrap(), &new.shelf);
    new.sim = restored.unwrap_or_else(|problems| panic!("{problems}"));
    new
}

fn played(mut game: Game, moves: &str) -> Game {
    game.play(moves);
    game
}

fn kinds(game: &Game) -> Vec<&str> {
    game.sim.entities().map(|entity| entity.kind()).collect()
}

fn doors(game: &Game) -> Vec<(i32, bool)> {
    game.sim.doors().map(|(at, open)| (at.x, open == Fixed::ONE)).collect()
}

fn was_told(game: &Game) -> bool {
    game.sim.toasts().any(|(words, _)| words.contains("changed"))
}

#[test]
fn what_was_taken_stays_taken_whichever_key_of_its_line_is_edited() {
    let version = |line: &str| {
        Game::new(CORRIDOR, &format!("entity = [{{ {line} }}, {{ kind = 'treasure', at = [8.5, 1.5] }}]"))
    };
    let unnamed = played(version("kind = 'treasure', at = [2.5, 1.5]"), "30 forward");
    for keys in [
        "scale = 1.2",
        "facing = 'north'",
        "name = 'it'",
        "sprite = 'key'",
        "z = 0.25",
        "vars = { amount = 5 }",
        "do = 'win'",
    ] {
        let game = updated(&unnamed, version(&format!("kind = 'treasure', at = [2.5, 1.5], {keys}")));
        assert_eq!((kinds(&game).len(), was_told(&game)), (1, false), "{keys}");
    }
    assert_eq!(kinds(&updated(&unnamed, version("kind = 'treasure', at = [3.5, 1.4]"))).len(), 1, "nudged");
    assert_eq!(kinds(&updated(&unnamed, version("kind = 'treasure', at = [6.5, 1.5]"))).len(), 2, "another");
    let named = played(version("kind = 'treasure', name = 'it', at = [2.5, 1.5]"), "30 forward");
    assert_eq!(kinds(&updated(&named, version("kind = 'key', name = 'it', at = [6.5, 1.5]"))), ["treasure"]);
}

#[test]
fn of_two_in_one_place_the_one_that_was_taken_stays_taken_though_their_lines_change_places() {
    let (free, barred) = (
        "{ kind = 'key', key = 'a', at = [2.5, 1.5] }",
        "{ kind = 'key', key = 'b', at = [2.5, 1.5], if = 'flag.x' }",
    );
    let old = played(Game::new(CORRIDOR, &format!("entity = [{free}, {barred}]")), "30 forward");
    let game = updated(&old, Game::new(CORRIDOR, &format!("entity = [{barred}, {free}]")));
    assert_eq!(game.sim.entities().map(|key| key.name_in("key")).collect::<Vec<_>>(), [Some("b")]);
}

#[test]
fn the_dead_stay_dead_whatever_becomes_of_their_states() {
    let version = |states: &str| {
        let script = format!("kind rat {{ health 20  state alive {{ passive hurt }}  {states} }}");
        Game::scripted(&script, CORRIDOR, "entity = [{ kind = 'rat', name = 'it', at = [4.5, 1.5] }]")
    };
    let old = played(version("state dead  alive -> dead on die"), "1 attack, 5 wait");
    let longer = "state angry  state falling  state corpse  any -> falling on die (flag.paid += 1)  falling -> corpse on done";
    let game = played(updated(&old, version(longer)), "60 wait");
    assert_eq!((game.named("it").state(), game.health("it"), game.flag("paid")), ("corpse", 0, 0));
    assert!(!kinds(&updated(&old, version("any -> any on die (remove)"))).contains(&"rat"));
}

#[test]
fn a_state_that_is_only_renamed_is_kept() {
    let version = |last: &str| {
        let script =
            format!("kind chest {{ state shut  state {last}  shut -> {last} on tick (flag.gold += 5) }}");
        Game::scripted(&script, CORRIDOR, "entity = [{ kind = 'chest', name = 'it', at = [4.5, 1.5] }]")
    };
    let game = played(updated(&played(version("open"), "2 wait"), version("looted")), "2 wait");
    assert_eq!((game.named("it").state(), game.flag("gold")), ("looted", 5));
}

#[test]
fn a_value_that_play_never_changed_follows_its_first_value() {
    let version = |n: i32| {
        let script = format!(
            "kind hero : hero {{ momentum.speed = {n}  keep arrows = {n}  keep spent = {n}  health {n}0
               any -> any on tick (spent = 0) }}
             kind imp {{ ghost  health {n}  var pace = {n} * skill  var twice = 2 * pace  var given = 0  var age = {n}
               var roll = random(1000)  var late = 0
               any -> any on tick (age += 1, pace = 1)  any -> any on signal placed (late = {n}) }}"
        );
        let imp = format!(
            "{{ kind = 'imp', name = 'it', at = [4.5, 1.5], facing = {n}0, vars = {{ given = {n} }} }}"
        );
        Game::scripted(
            &script,
            CORRIDOR,
            &format!("entity = [{imp}, {{ kind = 'trigger', at = [1.5, 1.5], do = 'spawn(imp)' }}]"),
        )
    };
    let old = played(version(4), "3 wait");
    let mut game = updated(&old, version(8));
    let (it, hero) = (game.named("it"), game.sim.player());
    assert_eq!(["pace", "twice", "given", "age", "late"].map(|name| it.count(name)), [1, 32, 8, 7, 8]);
    assert_eq!((it.health(), it.count("roll")), (8, old.named("it").count("roll")));
    assert_eq!(Number::from(it.facing().round_degrees()).whole(), 80);
    let spawned = game.sim.entities().find(|it| it.kind() == "imp" && it.name().is_none()).unwrap();
    assert_eq!((spawned.count("twice"), spawned.count("pace"), spawned.health()), (32, 1, 8));
    assert_eq!((hero.count("arrows"), hero.count("spent"), hero.health()), (8, 0, 80));
    assert_eq!(game.play("10 forward").feet()[0], 96 + 80);
}

#[test]
fn a_restart_after_an_update_gives_the_new_first_values_of_what_he_had_not_used() {
    let version = |n: i32| {
        let script = format!("kind hero : hero {{ keep arrows = {n} }}");
        Game::scripted(&script, "#### #.O# ####", "legend.O.portal = 'room'")
    };
    let mut game = updated(&played(version(4), "1 attack, 20 forward, 70 wait"), version(9));
    let hero = game.play("1 pause, 1 restart").sim.player();
    assert_eq!((hero.count("arrows"), hero.count("ammo")), (9, 23));
}

#[test]
fn a_lock_that_was_removed_is_gone_and_one_that_was_added_holds() {
    let version =
        |key: &str| Game::new("###### #.K..# ######", &format!("legend.K = {{ door = true {key} }}"));
    for (before, after, opens) in [(", key = 'gold'", "", true), ("", ", key = 'gold'", false)] {
        let game = played(updated(&played(version(before), "5 wait"), version(after)), "1 use, 40 wait");
        assert_eq!(doors(&game), [(2, opens)]);
    }
}

#[test]
fn no_hole_is_cut_into_a_wall_that_stands_where_another_was_broken_or_pushed() {
    let legend = "legend.B = { wall = true, tile = 'breakable' }\nlegend.S = { wall = true, push = true }";
    for (grid, moves) in [("#.B....#", "1 attack, 5 wait"), ("#.S....#", "1 use, 120 wait")] {
        let old = played(Game::new(&format!("######## {grid} ########"), legend), moves);
        assert!(old.sim.changed_cells().next().is_some());
        let game = updated(&old, Game::new("######## #.#....# ########", legend));
        assert!(game.sim.changed_cells().all(|it| it.cell.x != 2 && it.wall.is_none()), "{grid}");
    }
}

#[test]
fn a_door_that_has_moved_is_as_open_as_it_was() {
    let rest = |name: &str| {
        format!(
            "legend.G = {{ door = true, name = '{name}', manual = false }}
             entity = [{{ kind = 'trigger', at = [1.5, 1.5], do = 'open({name}), flag.paid += 1' }}]"
        )
    };
    let old = played(Game::new("######### #..G....# #########", &rest("gate")), "50 wait");
    for (grid, name, open) in [
        ("#....G..#", "gate", vec![(5, true)]),
        ("#....G..#", "bars", vec![(5, true)]),
        ("#..GG...#", "gate", vec![(3, true), (4, true)]),
    ] {
        let game =
            played(updated(&old, Game::new(&format!("######### {grid} #########"), &rest(name))), "50 wait");
        assert_eq!((doors(&game), game.flag("paid")), (open, 1), "{grid} {name}");
    }
}

#[test]
fn a_new_gate_opens_if_a_spent_trigger_would_have_opened_it_and_nothing_is_paid_twice() {
    let version = |grid: &str, deed: &str| {
        let rest = format!(
            "legend.G = {{ door = true, name = 'gate', manual = false }}
             entity = [{{ kind = 'trigger', at = [1.5, 1.5], do = 'cutscene(look)' }}]
             cutscene.look = {{ path = [{{ tick = 0, at = [1.5, 1.5] }}], do = '{deed}' }}"
        );
        Game::new(&format!("####### {grid} #######"), &rest)
    };
    let game = updated(
        &played(version("#.....#", "flag.seen = 1"), "9 wait"),
        version("#...G.#", "open(gate), flag.seen += 1"),
    );
    let game = played(game, "50 wait");
    assert_eq!((doors(&game), game.flag("seen")), (vec![(4, true)], 1));
}

#[test]
fn rows_and_columns_may_be_added_anywhere() {
    let version = |grid: &str, [x, y]: [i32; 2], far: i32| {
        let rest = format!(
            "spawn.start.at = [{x}.5, {y}.5]
             entity = [{{ kind = 'treasure', at = [{}.5, {y}.5] }}, {{ kind = 'ammo', at = [{far}.5, {y}.5] }}, {{ kind = 'prop', at = [{}.5, {y}.5] }}]",
            x + 1,
            far + 1
        );
        Game::new(grid, &rest)
    };
    let old = version("######### #.......# ######### #...D...# #########", [1, 3], 5);
    let old = played(old, "30 forward, 1 use, 40 wait, 40 forward");
    assert_eq!((old.feet(), kinds(&old)), ([376, 224, 0], vec!["prop"]));
    for (grid, spawn, far, feet) in [
        ("######### ######### ######### #.......# ######### #...D...# #########", [1, 5], 5, [376, 352, 0]),
        ("########### ###.......# ########### ###...D...# ###########", [3, 3], 7, [504, 224, 0]),
        (
            "############ #..........# #..........# ############ #......D...# ############",
            [1, 4],
            8,
            [568, 288, 0],
        ),
        ("######### #...D...# #########", [1, 1], 5, [376, 96, 0]),
    ] {
        let game = updated(&old, version(grid, spawn, far));
        assert_eq!((game.feet(), kinds(&game), doors(&game)[0].1), (feet, vec!["prop"], true), "{grid}");
        assert!(!was_told(&game));
    }
}

#[test]
fn a_platform_on_its_way_goes_on_to_the_right_place_in_a_room_that_has_grown() {
    let version = |grid: &str, y: i32| {
        let rest = format!(
            "spawn.start.at = [1.5, {y}.5]\nentity = [{{ kind = 'platform', name = 'it', at = [3.5, {y}.5] }}]"
        );
        Game::new(grid, &rest)
    };
    let mut old = played(version(CORRIDOR, 1), "70 wait");
    let mut game = updated(&old, version(&format!("########## ########## {CORRIDOR}"), 3));
    for _ in 0..5 {
        let [x, y, z] = rounded(old.play("50 wait").named("it").at());
        assert_eq!(rounded(game.play("50 wait").named("it").at()), [x, y + 128, z]);
    }
}

#[test]
fn things_rise_and_sink_with_their_floor() {
    let version = |low: i32| {
        let entities = "[{ kind = 'guard', at = [3.5, 1.5], health = 1, vars = { drops = 'key' } }, { kind = 'medkit', at = [7.5, 1.5] }]";
        Game::new(CORRIDOR, &format!("legend.'.' = {{ low = {low}, high = 4 }}\nentity = {entities}"))
    };
    let old = played(version(0), "1 attack, 60 wait");
    for (low, z) in [(2, 128), (-1, -64)] {
        let game = updated(&old, version(low));
        assert_eq!(game.sim.entities().map(|it| rounded(it.at())[2]).collect::<Vec<_>>(), [z; 3]);
        assert_eq!((game.feet()[2], was_told(&game)), (z, false));
    }
}

#[test]
fn a_drop_is_moved_out_of_a_new_wall() {
    let rest =
        "entity = [{ kind = 'trigger', at = [1.5, 1.5], do = 'spawn(key, (8.5 cells, 1.5 cells, 0))' }]";
    let game = updated(
        &played(Game::new(CORRIDOR, rest), "2 wait"),
        Game::new("########## #......#.# ##########", rest),
    );
    assert_eq!(game.sim.entities().find(|it| it.kind() == "key").unwrap().at().cell().x, 6);
}

#[test]
fn a_player_who_is_walled_in_locked_out_or_over_a_pit_goes_to_his_spawn_and_is_told() {
    let legend = "legend.K = { door = true, key = 'gold' }\nlegend.p.low = -2";
    let old = played(Game::new(CORRIDOR, legend), "80 forward");
    for (row, x) in
        [("#.....#..#", 96), ("#..#.....#", 96), ("#..K.....#", 96), ("#.....p..#", 96), ("#..D.....#", 416)]
    {
        let game = updated(&old, Game::new(&format!("########## {row} ##########"), legend));
        assert_eq!((game.feet()[0], was_told(&game)), (x, x == 96), "{row}");
    }
}

#[test]
fn in_a_rebuilt_room_what_has_a_name_is_known_and_the_rest_starts_afresh() {
    let version = |grid: &str, spawn: &str, [a, b, c]: [&str; 3]| {
        let rest = format!(
            "spawn.start.at = {spawn}
             legend.G = {{ door = true, name = 'gate', manual = false }}
             entity = [{{ kind = 'treasure', name = 'crown', at = {a}, do = 'open(gate)' }}, {{ kind = 'ammo', at = {b} }},
               {{ kind = 'guard', name = 'it', at = {c}, health = 1, vars = {{ drops = 'key' }} }}]"
        );
        Game::new(grid, &rest)
    };
    let old =
        version("########## #......G.# ##########", "[1.5, 1.5]", ["[2.5, 1.5]", "[3.5, 1.5]", "[6.5, 1.5]"]);
    let old = played(old, "1 attack, 35 forward, 60 wait");
    let tower = "### #.# #.# #.# #.# #.# #G# #.# ###";
    let mut game = updated(&old, version(tower, "[1.5, 5.5]", ["[1.5, 1.5]", "[1.5, 2.5]", "[1.5, 3.5]"]));
    assert!(was_told(&game));
    assert_eq!(
        (game.feet(), kinds(&game), game.health("it")),
        ([96, 352, 0], vec!["ammo", "guard", "key"], 0)
    );
    assert_eq!((doors(&game), game.sim.player().count("score")), (vec![(1, true)], 200));
    assert_eq!(game.play("2 wait").sim.keys().collect::<Vec<_>>(), ["gold"], "the drop lies at his feet");
}

#[test]
fn a_floor_that_gives_way_is_not_taken_for_a_new_pit_at_any_tick() {
    let mut game = played(Game::new("##### #.c.# #####", "legend.c.tile = 'crumble'"), "16 forward");
    for _ in 0..90 {
        let saved = game.play("1 wait").sim.snapshot();
        assert_eq!(Sim::restore(&saved, &game.shelf).unwrap().hash(), game.sim.hash());
    }
    assert_eq!(game.feet()[2], -128);
}

#[test]
fn a_new_secret_wall_far_from_one_that_has_gone_is_whole() {
    let version = |row: &str| {
        Game::new(&format!("############ {row} ############"), "legend.S = { wall = true, push = true }")
    };
    let game = updated(&played(version("#.S........#"), "1 use, 120 wait"), version("#.......S..#"));
    assert!(game.sim.changed_cells().all(|it| it.cell.x != 8));
}

#[test]
fn a_lock_that_is_added_behind_the_player_does_not_shut_him_in() {
    let version =
        |key: &str| Game::new("######## #.K....# ########", &format!("legend.K = {{ door = true {key} }}"));
    let old = played(version(""), "1 use, 40 wait, 60 forward, 400 wait");
    assert_eq!([version(""), version(", key = 'gold'")].map(|new| updated(&old, new).feet()[0]), [336, 96]);
}

#[test]
fn a_platform_on_its_way_starts_again_when_its_floor_or_its_path_changes() {
    let version = |low: i32, path: i32| {
        let platform = format!(
            "{{ kind = 'platform', name = 'it', at = [3.5, 1.5], vars = {{ path = [{path}, 0, 0] }} }}"
        );
        Game::new(CORRIDOR, &format!("legend.'.' = {{ low = {low}, high = 4 }}\nentity = [{platform}]"))
    };
    let old = played(version(0, 256), "70 wait");
    for (low, path) in [(1, 256), (0, 64)] {
        let game = played(updated(&old, version(low, path)), "130 wait");
        assert_eq!(game.named("it").at(), played(version(low, path), "130 wait").named("it").at());
    }
}

#[test]
fn a_room_whose_grid_is_alike_but_whose_entities_are_all_elsewhere_has_been_rebuilt() {
    let version = |grid: &str, row: i32| {
        let props: Vec<String> =
            (1..9).map(|x| format!("{{ kind = 'prop', at = [{x}.5, {}.5] }}", row + x % 2)).collect();
        Game::new(grid, &format!("entity = [{}]", props.join(", ")))
    };
    let old = played(version(&walled(10, 8), 1), "40 forward");
    assert_eq!(updated(&old, version(&walled(10, 8), 5)).feet()[0], 256, "the grid is the very same");
    let pillared = walled(10, 8).replacen("#........#", "#......#.#", 1);
    let game = updated(&old, version(&pillared, 5));
    assert_eq!((game.feet()[0], was_told(&game)), (96, true));
}

#[test]
fn the_parts_that_an_entity_has_spawned_go_with_it() {
    let script = "kind plank { ghost  any -> any on signal spawned (attach(other)) }
        kind raft { ghost  any -> any on signal placed (spawn(plank)) }";
    let version = |x: i32| {
        Game::scripted(script, CORRIDOR, &format!("entity = [{{ kind = 'raft', at = [{x}.5, 1.5] }}]"))
    };
    let game = updated(&played(version(3), "1 wait"), version(7));
    assert_eq!(game.sim.entities().map(|it| it.at().cell().x).collect::<Vec<_>>(), [7, 7]);
}

#[test]
fn what_was_spawned_of_a_kind_that_has_gone_is_dropped_and_what_is_new_is_greeted() {
    let rest = "entity = [{ kind = 'trigger', at = [1.5, 1.5], do = 'spawn(imp)' }]";
    let old = played(Game::scripted("kind imp { ghost }", &walled(5, 3), rest), "1 wait");
    let script = "kind elf { ghost  any -> any on signal placed (flag.elves += 1) }";
    let game =
        updated(&old, Game::scripted(script, &walled(5, 3), "entity = [{ kind = 'elf', at = [2.5, 1.5] }]"));
    assert_eq!((kinds(&game), game.flag("elves")), (vec!["elf"], 1));
}

#[test]
fn each_reward_of_a_dialogue_is_given_once_however_its_pages_are_edited() {
    let version = |pages: &str| {
        let pages = pages.replace("GIFT", "{ text = 'Take this.', do = 'flag.gifts += 1' }");
        let pages = pages.replace("BYE", "{ text = 'Bye.', do = 'flag.byes += 1' }");
        let trigger = "entity = [{ kind = 'trigger', at = [1.5, 1.5], do = 'dialogue(chat)' }]";
        Game::new(
            CORRIDOR,
            &format!("{trigger}\ndialogue.chat = {{ pages = [{pages}], do = 'flag.ends += 1' }}"),
        )
    };
    let old = played(version("GIFT, 'Well.', BYE"), "1 wait, 1 use");
    for (pages, shown) in [
        ("'Hello.', GIFT, 'Well.', BYE", "Well."),
        ("'Hello.', { text = 'Have this.', do = 'flag.gifts += 2' }, 'So.', BYE", "So."),
        ("'Well.', GIFT, BYE", "Well."),
        ("BYE, GIFT, 'Well.'", "Bye."),
        ("GIFT, BYE", "Bye."),
    ] {
        let mut game = updated(&old, version(pages));
        assert_eq!(game.sim.speech().unwrap().text, shown, "{pages}");
        // A second save must remember which pages have been turned.
        game = updated(&game, version(pages));
        game.play("1 wait, 1 use, 1 wait, 1 use, 1 wait, 1 use, 1 wait, 1 use");
        assert_eq!(["gifts", "byes", "ends"].map(|flag| game.flag(flag)), [1; 3], "{pages}");
    }
}

#[test]
fn each_mark_of_a_cutscene_acts_once_however_it_is_retimed() {
    let version = |marks: [(u32, &str); 2]| {
        let marks =
            marks.map(|(tick, flag)| format!("{{ tick = {tick}, do = 'flag.{flag} += 1' }}")).join(", ");
        let trigger = "entity = [{ kind = 'trigger', at = [1.5, 1.5], do = 'cutscene(look)' }]";
        Game::new(
            CORRIDOR,
            &format!("{trigger}\ncutscene.look.path = [{{ tick = 0, at = [1.5, 1.5] }}, {marks}]"),
        )
    };
    let old = played(version([(10, "a"), (40, "b")]), "25 wait");
    for marks in [[(30, "a"), (60, "b")], [(2, "a"), (5, "b")], [(5, "b"), (50, "a")]] {
        let game = played(updated(&old, version(marks)), "70 wait");
        assert_eq!((game.flag("a"), game.flag("b"), game.sim.state()), (1, 1, State::Playing), "{marks:?}");
    }
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn a_busy_room_that_has_only_been_moved_is_as_it_was(inputs in any_play(), rows in 1..4_i32, columns in 0..3_i32) {
        let mut old = busy();
        inputs.iter().for_each(|input| old.shelf.tick(&mut old.sim, input));
        let new = busy();
        let moved = moved_room(&new.shelf.texts.borrow()["room"], columns, rows);
        new.shelf.texts.borrow_mut().insert("room".into(), moved);
        let game = updated(&old, new);
        let by = if old.sim.stage().room().id == "room" { [64 * columns, 64 * rows] } else { [0, 0] };
        let cast = |game: &Game, [dx, dy]: [i32; 2]| -> Vec<_> {
            let all = game.sim.entities().chain([game.sim.player()]);
            all.map(|it| (it.id(), it.state().to_owned(), it.health(), rounded(it.at())))
                .map(|(id, state, health, [x, y, z])| (id, state, health, [x + dx, y + dy, z]))
                .collect()
        };
        prop_assert_eq!(cast(&game, [0, 0]), cast(&old, by));
        prop_assert_eq!((game.sim.changed_cells().count(), game.sim.state()), (old.sim.changed_cells().count(), old.sim.state()));
        prop_assert!(!was_told(&game));
    }
}

/// A room's text with walls added to its west and north, and every `at` moved along.
fn moved_room(text: &str, columns: i32, rows: i32) -> String {
    let [before, grid, rest] = text.splitn(3, "'''").collect::<Vec<_>>()[..] else { panic!("it has a grid") };
    let lines: Vec<String> = grid.split_whitespace().map(|row| "#".repeat(columns as usize) + row).collect();
    let top = format!("{}\n", "#".repeat(lines[0].len())).repeat(rows as usize);
    let mut parts = rest.split("at = [");
    let mut moved = format!("{before}'''\n{top}{}\n'''{}", lines.join("\n"), parts.next().unwrap());
    for part in parts {
        let (x, part) = part.split_once('.').unwrap();
        let (fraction, part) = part.split_once(", ").unwrap();
        let (y, part) = part.split_once('.').unwrap();
        let (x, y) = (x.parse::<i32>().unwrap() + columns, y.parse::<i32>().unwrap() + rows);
        moved += &format!("at = [{x}.{fraction}, {y}.{part}");
    }
    moved
}
