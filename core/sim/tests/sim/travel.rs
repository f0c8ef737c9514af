//! What goes with the player from room to room, and what stays behind.
#![allow(unsafe_code)]

use std::sync::{Arc, LazyLock};

use embercast_sim::{Mods, Rooms, Sim};
use gameplay_api::sdk::{Call, Command, Field, GameTick, Registry};
use gameplay_api::{Entity, Name, Number, entry, fields};

use crate::kit::{Game, STOCK, room};

const THERE: &str = "30 forward, 70 wait";

struct Watch;

fields! {
    WATCH:
    /// How many ticks it has run.
    TICKS: i32 = "watch_clock.ticks", 0;
    /// The player, as it first saw him.
    OWNER: Entity = "watch_clock.owner", Entity::NOBODY;
    /// A name that no script spells.
    MOTTO: Name = "watch_clock.motto", Name::NONE;
}

impl GameTick for Watch {
    const NAME: &str = "watch_clock";
    const HELP: &str = "Counts ticks.";
    const FIELDS: &[Field] = WATCH;

    fn tick(call: &mut Call) {
        if call.get(TICKS) == 0 {
            call.set(OWNER, call.player());
            call.set(MOTTO, call.name("tempus fugit"));
        }
        assert_eq!(call.get(OWNER), call.player());
        call.name(&format!("passing {}", call.get(TICKS)));
        call.set(TICKS, call.get(TICKS) + 1);
        call.queue(Command::SetFlagTo("micros", Number::from_int(call.get(TICKS) * 16_667)));
    }
}

entry!(id: "watch", version: "1.0.0", needs: "base", declare: |it: &mut Registry| it.game_tick::<Watch>());

// SAFETY: the manifest comes from `entry!`.
static WATCHED: LazyLock<Arc<Mods>> =
    LazyLock::new(|| unsafe { embercast_loader::linked(&[&ENTRY]) }.unwrap());

/// A room with this `rest`, whose portal leads to a yard, whose portal leads back.
fn two_rooms(mods: &Arc<Mods>, script: &str, rest: &str) -> Game {
    let rest = format!("legend.O.portal = 'yard'\n{rest}");
    let game =
        Game::open(mods, script, &room("##### #.tO# #####", &format!("legend.t.floor = '#111111'\n{rest}")));
    let game = game.unwrap_or_else(|problems| panic!("{problems}"));
    game.shelf
        .texts
        .borrow_mut()
        .insert("yard".into(), room("##### #..O# #####", "legend.O.portal = 'room'"));
    game
}

fn toasts(game: &Game) -> Vec<&str> {
    game.sim.toasts().map(|(words, _)| words).collect()
}

fn save_and_load(game: &mut Game) {
    game.sim = Sim::restore(&game.sim.snapshot(), &game.shelf).unwrap();
}

#[test]
fn a_field_that_holds_the_player_still_does_when_he_comes_back() {
    let script = "
        kind pet { ghost  var owner = nobody  state stray  state tame
          stray -> tame on tick (owner = player)
          tame -> tame on tick (flag.known = owner == player) }
        tile mat { var guest = nobody  on enter (flag.again += guest == other, guest = other) }";
    let mut game =
        two_rooms(&STOCK, script, "legend.t.tile = 'mat'\nentity = [{ kind = 'pet', at = [1.5, 1.5] }]");
    for round in 0..3 {
        game.play(THERE);
        save_and_load(&mut game);
        game.play(THERE);
        assert_eq!(
            (&*game.sim.stage().room().id, game.flag("known"), game.flag("again")),
            ("room", 1, round)
        );
    }
}

#[test]
fn a_game_ticks_fields_last_through_portals_and_a_restart_takes_them_back_to_the_entrance() {
    let script = "kind hero : hero { any -> any on tick (flag.ticks = watch_clock.ticks) }";
    let mut game = two_rooms(&WATCHED, script, "");
    assert!(game.play("500 wait").play(THERE).flag("ticks") > 530);
    let later = game.play("100 wait").flag("ticks");
    assert!((520..later - 100).contains(&game.play("1 pause, 1 restart, 1 wait").flag("ticks")));
}

#[test]
fn a_library_sets_a_flag_to_any_number_that_a_script_can() {
    assert_eq!(two_rooms(&WATCHED, "", "").play("60 wait").flag("micros"), 1_000_020);
}

#[test]
fn a_name_that_a_library_made_keeps_its_spelling_in_other_rooms_and_saves_however_many_more_it_makes() {
    let mut game = two_rooms(&WATCHED, "", "");
    game.play("5000 wait").play(THERE);
    save_and_load(&mut game);
    assert_eq!(
        game.play("1 pause, 1 restart").sim.player().name_in("watch_clock.motto"),
        Some("tempus fugit")
    );
}

#[test]
fn text_that_a_room_gave_the_player_can_be_shown_in_the_next() {
    let script = "kind hero : hero { keep note = \"\"  any -> any on tick [pressed(use)] (toast(note)) }";
    let mut game = two_rooms(&STOCK, script, "legend.t.do = 'player.note = \"Meet me at dawn.\"'");
    assert_eq!(toasts(game.play(THERE).play("1 use")), ["Meet me at dawn."]);
}

#[test]
fn a_tick_only_asks_for_a_room_and_the_game_waits_until_it_is_supplied() {
    let mut game = two_rooms(&STOCK, "", "");
    game.play("33 forward");
    (0..200).for_each(|_| game.sim.tick(&Default::default()));
    assert_eq!((game.sim.wanted_room(), &*game.sim.stage().room().id), (Some("yard"), "room"));
    save_and_load(&mut game);
    game.sim.supply_room(game.shelf.load("yard"));
    assert_eq!((game.sim.wanted_room(), &*game.sim.stage().room().id), (None, "yard"));

    game.play("40 wait, 33 forward");
    (0..60).for_each(|_| game.sim.tick(&Default::default()));
    assert_eq!((game.sim.wanted_room(), &*game.sim.stage().room().id), (None, "room"), "he knows that one");
}

#[test]
fn a_toast_ends_with_its_room_unless_it_came_with_the_leaving() {
    let mut game =
        two_rooms(&STOCK, "", "legend.t.do = 'toast(\"Here.\")'\nlegend.O.do = 'toast(\"There.\")'");
    assert_eq!(toasts(game.play("20 forward")), ["Here."]);
    assert_eq!(toasts(game.play(THERE)), ["There."]);
}

#[test]
fn a_toast_runs_out_during_a_dialogue() {
    let mut game = two_rooms(
        &STOCK,
        "",
        "legend.t.do = 'toast(\"Hm.\"), dialogue(chat)'\ndialogue.chat.pages = ['Well?']",
    );
    assert_eq!(toasts(game.play("20 forward")), ["Hm."]);
    assert!(toasts(game.play("180 wait")).is_empty() && game.sim.speech().is_some());
}

#[test]
fn a_toast_of_a_variable_shows_its_value_and_of_any_other_word_that_word() {
    let script = "kind hero : hero { var battery = 7.5  any -> any on tick (toast(battery), toast(hello), toast(ammo + 1)) }";
    assert_eq!(toasts(two_rooms(&STOCK, script, "").play("1 wait")), ["7.5", "hello", "25"]);
}

#[test]
fn a_room_that_cannot_be_entered_is_told_of_in_a_whole_sentence() {
    let mut game = two_rooms(&STOCK, "", "");
    let nowhere = |_: &str| Err(embercast_world::Problem::in_file("", "unknown room `yard`").into());
    game.play("33 forward");
    (0..60).for_each(|_| nowhere.tick(&mut game.sim, &Default::default()));
    assert_eq!(toasts(&game), ["The room \"yard\" can't be entered: unknown room \"yard\""]);
}

#[test]
fn what_a_script_names_in_vain_is_found_for_each_room_and_noted_in_the_trace() {
    let script = "
        kind hero : hero { any -> any on tick [pressed(use)] (dialogue(pad)) }
        kind egg { ghost  any -> any on use (spawn(chick)) }
        kind chick { ghost  any -> any on use (light(lamp, 0), cutscene(hatch)) }
        kind talker { ghost  var topic = \"pad\"  any -> any on use (dialogue(topic)) }
        kind absent { any -> any on use (open(gate)) }
        tile alarm { on enter (close(bars)) }";
    let rest = "legend.t.tile = 'alarm'\ndialogue.pad.pages = ['Beep.']
        entity = [{ kind = 'egg', at = [1.5, 1.5] }, { kind = 'talker', at = [1.5, 1.5], vars = { topic = 'news' } }]";
    let mut game = two_rooms(&STOCK, script, rest);
    let missing = |id: &str| -> Vec<String> {
        game.shelf.load(id).unwrap().missing_names().into_iter().map(|mention| mention.name.value).collect()
    };
    assert_eq!(missing("room"), ["news", "lamp", "hatch", "bars"]);
    assert_eq!(missing("yard"), ["pad"]);
    game.play(THERE).sim.start_trace();
    let trace = game.play("1 use").sim.take_trace().join("\n");
    assert!(trace.contains("the room `yard` has no dialogue `pad`"), "{trace}");
}
