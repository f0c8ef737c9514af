//! The rules that makers own: damage, coming and going, the game's script, spawns, waits, input and renamings.

use std::sync::Arc;

use embercast_sim::{ModInfo, Mods, Sim};
use embercast_world::Source;

use crate::kit::{Game, STOCK, cast, room, walled};

const THROUGH: &str = "30 forward, 90 wait";

fn with_scripts(scripts: &[&str]) -> Arc<Mods> {
    let add = |mods: Mods, (number, script): (usize, &&str)| {
        let info = ModInfo { id: format!("mod{number}"), version: "1.0.0".into(), path: None };
        mods.with(info, &["combat"], None, vec![Source::new("mod.gob", *script)]).unwrap()
    };
    Arc::new(scripts.iter().enumerate().fold(Mods::clone(&STOCK), add))
}

fn two_rooms(script: &str, rest: &str) -> Game {
    let game = Game::scripted(script, "##### #..O# #####", &format!("legend.O.portal = 'yard'\n{rest}"));
    game.shelf
        .texts
        .borrow_mut()
        .insert("yard".into(), room("##### #..O# #####", "legend.O.portal = 'room'"));
    game
}

fn toasts(game: &Game) -> Vec<&str> {
    game.sim.toasts().map(|(words, _)| words).collect()
}

/// The same game, saved and then loaded with another script.
fn updated(game: &Game, script: &str) -> Game {
    let mut next = Game::scripted(script, "### #.# ###", "");
    next.shelf.texts = game.shelf.texts.clone();
    let saved = serde_json::to_string(&game.sim.snapshot()).unwrap();
    next.sim = Sim::restore(&serde_json::from_str(&saved).unwrap(), &next.shelf).unwrap();
    next
}

#[test]
fn damage_hooks_add_up_in_the_order_of_loading() {
    let halves = "kind hero : hero { any -> any on damage [damage.cause == fire] (damage.amount /= 2) }";
    let blunts = "game { on damage [damage.victim == player] (damage.amount -= 6) }";
    let burns = "game { on start (damage(player, 40, fire), damage(player, 5, cold)) }";
    for (mods, health) in
        [(&[][..], 55), (&[halves, halves], 85), (&[halves, blunts], 86), (&[blunts, halves], 83)]
    {
        let game = Game::open(&with_scripts(mods), burns, &room(&walled(3, 3), "")).unwrap();
        assert_eq!(game.sim.player().health(), health, "{mods:?}");
    }
}

#[test]
fn cancelled_damage_hurts_nobody_and_stock_weapons_and_hazards_name_their_causes() {
    let script =
        "game { on damage (toast(\"{damage.victim.kind} {damage.cause} {other.kind}\"), damage.amount = 0) }";
    let rest = format!("legend.L.tile = 'lava'\n{}", cast("dummy d 2.5 1.5"));
    let mut game = Game::scripted(script, "#### #..# #L.# ####", &rest);
    game.play("30 wait, 1 attack, 30 wait, 1 weapon1, 40 wait, 1 attack, 20 right, 30 wait");
    assert_eq!(toasts(&game), ["dummy shot hero", "dummy melee hero", "hero fire "]);
    assert_eq!((game.health("d"), game.sim.player().health(), game.sim.feedback().tint), (100, 100, None));
}

#[test]
fn all_hear_the_player_come_and_go_but_not_a_save_being_loaded() {
    let script = "kind bell { ghost  any -> any on arrive (flag.came += 1)  any -> any on depart [other == player] (flag.left += 1) }
        kind hero : hero { keep exits = 0  any -> any on depart (exits += 1, health -= 1) }
        game { var path = list of name  on start (flag.starts += 1)  on arrive (add(path, room()), toast(path)) }";
    let mut game = two_rooms(script, &cast("bell b 1.5 1.5"));
    game.play(THROUGH).reload().play(THROUGH).reload();
    assert_eq!(["came", "left", "starts"].map(|flag| game.flag(flag)), [2, 1, 1]);
    assert_eq!((game.sim.player().count("exits"), game.sim.player().health()), (2, 98));
    assert_eq!(toasts(&game), ["[room, yard, room]"]);
    game.play("1 pause, 1 restart");
    assert_eq!((game.flag("came"), toasts(&game)), (2, vec!["[room, yard, room]"]));
}

#[test]
fn a_room_can_send_the_player_straight_on() {
    let mut game = two_rooms("game { on arrive [room == yard] (flag.seen = 1, travel(\"room\")) }", "");
    game.play(THROUGH).play("60 wait");
    assert_eq!((game.flag("seen"), &*game.sim.stage().room().id), (1, "room"));
}

#[test]
fn the_games_script_counts_time_deaths_and_the_players_signals() {
    let script = "game { var kills = 0  var beats = 0
          on after 10 (beats += 1)  on die [other.cast == monster] (kills += 1)  on signal report (toast(\"{beats} {kills}\")) }
        kind hero : hero { any -> any on tick [game.ticks == 35] (for e in every(dummy) { damage(e, 999) }, signal(self, report)) }";
    let mut game = Game::scripted(script, &walled(5, 3), &cast("dummy a 2.5 1.5 | dummy b 3.5 1.5"));
    assert_eq!(toasts(game.play("20 wait").reload().play("20 wait")), ["3 2"]);
}

#[test]
fn a_spawn_takes_values_and_gives_its_entity_or_nobody() {
    let script = "kind rat { solid  var speed = 1  var run = speed * 2  any -> any on signal spawned (toast(\"{run} {health}\")) }
        game { on start (let e = spawn(rat, at + ahead(64), speed = 4, health = 7), toast(e.kind), toast(spawn(rat, (0, 0)) == nobody)) }";
    assert_eq!(toasts(&Game::scripted(script, &walled(5, 3), "")), ["rat", "1", "8 7"]);
    let endless = Game::open(
        &STOCK,
        "kind k { ghost  var twin = spawn(k) }",
        &room("### #.# ###", &cast("k k 1.5 1.5")),
    );
    assert!(endless.err().unwrap()[0].message().contains("first value can't spawn"));
}

#[test]
fn a_wait_holds_up_the_rest_of_a_do_through_a_save_and_its_owners_removal() {
    let deed = "do = ['let n = 3, flag.a = 1', 'wait(10)', 'flag.b = n, wait 5, other.score = 1']";
    let start = || Game::new(&walled(3, 3), &cast(&format!("treasure t 1.5 1.5 {deed}")));
    let (mut game, mut unsaved) = (start(), start());
    assert_eq!((game.play("10 wait").flag("a"), game.flag("b")), (1, 0));
    assert_eq!(game.reload().sim.hash(), unsaved.play("10 wait").sim.hash());
    assert_eq!(game.play("1 wait").flag("b"), 3);
}

#[test]
fn a_wait_follows_an_edit_on_either_side_of_it() {
    let script = |before: i32, after: i32| {
        format!("game {{ on start (flag.a = {before}, wait(9), flag.b = {after}) }}")
    };
    let mut game = Game::scripted(&script(1, 2), &walled(3, 3), "");
    game.play("3 wait");
    assert_eq!(updated(&game, &script(5, 2)).play("9 wait").flag("b"), 2);
    assert_eq!(updated(&game, &script(1, 7)).play("9 wait").flag("b"), 7);
    assert!(toasts(&updated(&game, ""))[0].contains("changed"));
}

#[test]
fn a_script_adds_and_removes_input_actions_and_reads_the_turn_keys() {
    let script = "action lamp \"Lamp\" \"L\"  remove action forward, look
        game { on tick (flag.lamp += pressed(lamp), flag.left += held(turn_left), flag.turned += turning) }";
    let mut game = Game::scripted(script, &walled(5, 3), "");
    game.play("5 lamp forward look 3, 2 turn_left turn -45");
    assert_eq!(["lamp", "left", "turned"].map(|flag| game.flag(flag)), [1, 2, -90]);
    assert_eq!((game.feet(), game.sim.camera().pitch.0), ([96, 96, 0], 0));
}

#[test]
fn a_save_follows_renamed_variables_and_states_and_keeps_its_lists() {
    let old = "kind hero : hero { keep gold = 0  keep bag = [torch]  any -> any on depart (gold = 5, add(bag, \"{gold} keys\")) }
        kind chest { ghost  var opened = 0  state shut  state open  shut -> open on depart (opened = 3) }";
    let new =
        "kind hero : hero { keep coins = 0  keep bag = [torch]  renamed gold to money  renamed money to coins
          any -> any on arrive (toast(\"{coins} {bag}\")) }
        renamed opened to uses
        kind chest { ghost  var uses = 0  state shut  state locked  state ajar  renamed state open to ajar }";
    let mut game = updated(two_rooms(old, &cast("chest c 1.5 1.5")).play(THROUGH), new);
    assert_eq!(toasts(game.play("1 pause, 1 restart")), ["5 torch, 5 keys"]);
    game.play(THROUGH);
    assert_eq!((game.named("c").state(), game.named("c").count("uses")), ("ajar", 3));
}
