//! Doors, locks, and what signals do to them.

use gameplay_api::Fixed;

use crate::kit::Game;

const HALL: &str = "####### #..D..# #######";
const BESIDE: &str = "spawn.start.at = [2.5, 1.5]";

fn opening(game: &Game) -> Fixed {
    game.sim.doors().next().unwrap().1
}

fn toasts(game: &Game) -> Vec<&str> {
    game.sim.toasts().map(|(words, _)| words).collect()
}

#[test]
fn use_opens_a_door_in_30_ticks_and_it_closes_after_240() {
    let mut game = Game::new(HALL, BESIDE);
    let seen = ["1 use, 14 wait", "15 wait", "240 wait", "15 wait", "15 wait"]
        .map(|moves| opening(game.play(moves)));
    let half = Fixed::ratio(1, 2);
    assert_eq!(seen, [half, Fixed::ONE, Fixed::ONE, half, Fixed::ZERO]);
}

#[test]
fn use_reaches_a_door_within_96_units_and_only_ahead() {
    let opens = |spawn: &str| opening(Game::new(HALL, spawn).play("1 use, 40 wait")) == Fixed::ONE;
    assert!(opens("spawn.start.at = [1.5, 1.5]"));
    assert!(!opens("spawn.start.at = [1.48, 1.5]"));
    assert!(!opens("spawn.start = { at = [2.5, 1.5], facing = 'west' }"));
}

#[test]
fn door_stays_open_while_a_body_is_in_it() {
    let mut game = Game::new(HALL, BESIDE);
    assert_eq!(opening(game.play("1 use, 40 wait, 5 forward, 900 wait")), Fixed::ONE);
    assert_eq!(opening(game.play("5 back, 40 wait")), Fixed::ZERO);
}

#[test]
fn a_door_never_closes_on_a_dead_body() {
    let script = "
        kind corpse { body 8 8 any -> any on signal spawned (damage(self, 255)) }
        kind hero : hero { any -> any on event dpad [dpad.attack] (spawn(corpse, at + ahead(64))) }";
    let mut game = Game::scripted(script, HALL, BESIDE);
    game.play("1 use, 40 wait, 1 attack, 900 wait");
    assert_eq!((game.sim.entities().next().unwrap().health(), opening(&game)), (0, Fixed::ONE));
}

#[test]
fn stepping_into_a_door_as_it_closes_opens_it_again_and_nobody_is_ever_stuck() {
    let mut got_through = 0;
    for late in 255..300 {
        let mut game = Game::new(HALL, BESIDE);
        match game.play(&format!("1 use, {late} wait, 8 forward, 60 wait")).feet()[0] {
            176 => assert_eq!(opening(&game), Fixed::ZERO),
            _ => {
                assert_eq!((opening(&game), game.play("60 forward").feet()[0]), (Fixed::ONE, 368));
                got_through += 1;
            }
        }
    }
    // The door starts to close on tick 270, and he reaches it five ticks after he sets off.
    assert!(got_through > 270 - 255, "{got_through}");
}

#[test]
fn a_locked_door_names_the_key_that_it_needs() {
    let script = "kind key { var key = \"gold\" ghost active touch hits hero any -> any on found touch (give_key(key), remove) }";
    let rest = format!(
        "{BESIDE}\nlegend.D = {{ door = 'door', key = 'Jade' }}\nentity = [{{ kind = 'key', key = 'jade', at = [1.5, 1.5] }}]"
    );
    let mut game = Game::scripted(script, HALL, &rest);
    game.play("1 use, 1 wait, 1 use, 40 wait");
    assert_eq!((opening(&game), toasts(&game)), (Fixed::ZERO, vec!["You need the jade key."]));
    game.play("20 back, 20 forward, 1 use, 200 wait");
    assert_eq!(
        (opening(&game), toasts(&game), game.sim.keys().collect()),
        (Fixed::ONE, vec![], vec!["jade"])
    );
}

#[test]
fn switches_work_doors_lights_and_platforms_by_name() {
    let script = "kind lever { state off state on
        off -> on on use (open(vault), light(lamp, 0.5))
        on -> off on use (close(vault)) }";
    let rest = "legend.D = { door = 'door', name = 'vault', manual = false }
        entity = [{ kind = 'lever', at = [2.5, 1.5] }, { kind = 'lift', name = 'vault', at = [5.5, 1.5], vars = { path = [0, 0, 16], pause = 999 } }]";
    let mut game = Game::scripted(script, HALL, rest);
    game.play("1 use, 600 wait");
    assert_eq!(
        (opening(&game), game.sim.light_level("lamp"), game.named("vault").state()),
        (Fixed::ONE, Fixed::ratio(1, 2), "far")
    );
    game.play("1 use, 90 wait");
    assert_eq!((opening(&game), game.named("vault").state()), (Fixed::ZERO, "near"));
    assert_eq!(opening(game.play("30 forward, 1 use, 40 wait")), Fixed::ZERO, "`manual = false` ignores use");
}

#[test]
fn a_locked_door_names_its_key_in_words() {
    for (id, words) in [("cellar_key", "cellar key"), ("old-iron", "old iron key"), ("monkey", "monkey key")]
    {
        let mut game = Game::new("##### #.K.# #####", &format!("legend.K = {{ door = true, key = '{id}' }}"));
        assert_eq!(game.play("1 use").sim.toasts().next().unwrap().0, format!("You need the {words}."));
    }
}

#[test]
fn a_door_opens_only_while_its_if_holds_and_acts_once_for_each_opening() {
    let legend = "legend.W = { door = true, if = 'flag.power', do = 'flag.opened += 1' }";
    let switch = "entity = [{ kind = 'switch', at = [1.1, 1.5], do = 'flag.power = 1' }]";
    let mut game = Game::new("##### #.W.# #####", &format!("{legend}\n{switch}"));
    let is_open = |game: &Game| game.sim.doors().all(|(_, open)| open == gameplay_api::Fixed::ONE);
    assert!(!is_open(game.play("1 use, 40 wait")));
    game.play("1 turn 180, 1 use, 1 turn 180, 1 use, 1 wait, 1 use, 10 wait").reload().play("30 wait");
    assert_eq!((is_open(&game), game.flag("opened")), (true, 1));
    assert_eq!(game.play("400 wait, 1 use").flag("opened"), 2);
}

#[test]
fn a_door_that_is_a_portal_leads_on_once_it_is_open() {
    let legend = "legend.W = { door = true, portal = 'yard', do = 'flag.opened += 1' }";
    let mut game = Game::new("### #.W ###", legend);
    game.shelf.texts.borrow_mut().insert("yard".into(), crate::kit::room("### #.# ###", ""));
    assert_eq!(game.play("90 forward").sim.stage().room().id, "room");
    assert_eq!(game.play("1 use, 120 forward").sim.stage().room().id, "yard");
    assert_eq!(game.flag("opened"), 1);
}

#[test]
fn what_can_be_used_has_a_title_and_a_secret_has_none() {
    let seen = |mark: &str, rest: &str| {
        let game = Game::new(&format!("##### #.{mark}.# #####"), rest);
        game.sim.usable().map(|it| (it.title.into_owned(), it.key.map(str::to_owned)))
    };
    assert_eq!(seen("D", ""), Some(("Door".into(), None)));
    let locked = "legend.V = { door = true, key = 'gold', title = 'The Vault' }";
    assert_eq!(seen("V", locked), Some(("The Vault".into(), Some("gold".into()))));
    assert_eq!(seen("w", "legend.w.entity = 'warden'"), Some(("Warden".into(), None)));
    assert_eq!(seen("S", "legend.S = { wall = true, push = true }"), None);
    assert_eq!(seen("#", ""), None);
}
