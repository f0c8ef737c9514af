//! A stranger's mod can declare whatever a stock one does.

use std::sync::{Arc, LazyLock};

use embercast_sim::{Mods, Recorder, Shown, Start};
use gameplay_api::sdk::{Call, Command, DamageHook, Field, GameTick, Registry, Report};
use gameplay_api::{Entity, Fixed, Name, Number, abi, entry, fields};

use crate::kit::{Game, cast, room, walled};

/// A button that no stock mod has.
const WHISTLE: u32 = abi::EC_WEAPON_1 << 9;

struct Armour;

fields! {
    ARMOUR:
    /// What it takes off each blow.
    THICKNESS: Number = "armour", Number::ZERO;
}

impl DamageHook for Armour {
    const NAME: &str = "armour";
    const HELP: &str = "Takes some damage off.";
    const FIELDS: &[Field] = ARMOUR;

    fn before(call: &mut Call, amount: Number, _: Entity) -> Number {
        Number(amount.0 - call.get(THICKNESS).0)
    }

    fn after(call: &mut Call, amount: Number, _: Entity) {
        call.queue(Command::SetFlagTo("landed", amount));
    }
}

struct Frailty;

impl DamageHook for Frailty {
    const NAME: &str = "frailty";
    const HELP: &str = "Doubles damage.";

    fn before(_: &mut Call, amount: Number, _: Entity) -> Number {
        Number(amount.0 * 2)
    }
}

struct Whistle;

impl GameTick for Whistle {
    const NAME: &str = "whistle";
    const HELP: &str = "Tints the picture when its button is pressed.";

    fn tick(call: &mut Call) {
        if call.input().pressed & WHISTLE != 0 {
            call.queue(Command::Tint("#00ff00", Fixed::from_int(10), Entity::NOBODY));
        }
    }
}

fn declare(registry: &mut Registry) {
    registry.damage_hook::<Armour>();
    registry.damage_hook::<Frailty>();
    registry.game_tick::<Whistle>();
    registry.button("whistle", "Whistle", "H", WHISTLE);
    registry.warlike_report(Report {
        field: "fuel",
        absent: 0.into(),
        key: "fuel",
        label: "Fuel",
        in_hash: true,
    });
    registry.role(abi::EC_ROLE_HAND, "torch");
    registry.role(abi::EC_ROLE_WIRED_FLOOR, "rune");
    registry.script("stranger.gob", "tile rune { on stay (flag.rune = 1, act) }");
}

entry!(id: "stranger", version: "1.0.0", needs: "", declare: declare);

// SAFETY: the manifest comes from `entry!`.
#[allow(unsafe_code)]
static MODS: LazyLock<Arc<Mods>> = LazyLock::new(|| unsafe { embercast_loader::linked(&[&ENTRY]) }.unwrap());

fn game(script: &str, rest: &str) -> Game {
    Game::open(&MODS, script, &room(&walled(7, 3), rest)).unwrap_or_else(|problems| panic!("{problems}"))
}

#[test]
fn damage_hooks_change_the_amount_in_the_order_of_loading_and_can_cancel_it() {
    for (armour, landed) in [(0, 50), (10, 30), (25, 0)] {
        let mut game =
            game(&format!("kind knight : dummy {{ var armour = {armour} }}"), &cast("knight it 4.5 1.5"));
        game.play("1 attack");
        assert_eq!([game.health("it"), game.flag("landed")], [100 - landed, landed]);
        assert_eq!(game.sim.feedback().sight_mark.left > 0, landed > 0);
    }
}

#[test]
fn no_hook_saves_an_entity_whose_health_is_set_to_zero() {
    let script = "kind knight : dummy { var armour = 1000  stand -> stand on tick (health = 0) }";
    assert_eq!(game(script, &cast("knight it 4.5 1.5")).play("1 wait").named("it").state(), "dead");
}

#[test]
fn a_mods_button_reaches_its_input_and_its_tint_fades() {
    let mut game = game("", "");
    assert_eq!(game.play("1 whistle").sim.feedback().tint.unwrap().colour.rgb, [0, 255, 0]);
    assert_eq!(game.play("10 wait").sim.feedback().tint, None);
}

#[test]
fn the_player_is_shown_who_hurt_him() {
    let mut game = game("kind gas { any -> any on tick (damage(player, 1)) }", &cast("gas it 4.5 1.5"));
    let tint = game.play("1 wait").sim.feedback().tint.unwrap();
    assert_eq!(tint.from, Some(game.named("it").at()));
}

#[test]
fn a_reported_field_is_listed_and_is_part_of_a_recordings_hash() {
    let recorded = |fuel: i32, other: i32| {
        let game = game(&format!("kind hero : hero {{ var fuel = {fuel}  var unreported = {other} }}"), "");
        let (report, value) = game.sim.reports().next_back().unwrap();
        assert_eq!((report.key.as_deref(), value), (Some("fuel"), Shown::Number(Number::from_int(fuel))));
        Recorder::new("game", &Start::default(), &game.sim).text(&game.sim)
    };
    assert_ne!(recorded(1, 0), recorded(2, 0));
    assert_eq!(recorded(1, 0), recorded(1, 5));
}

#[test]
fn the_last_mod_to_give_a_role_has_it() {
    let mut game = game("kind hero : hero { var torch = \"lamp\" }", "legend.'.'.do = 'flag.done = 1'");
    game.play("1 wait");
    assert_eq!(Name::of(game.sim.hand().unwrap().sprite), Name::of("lamp"));
    assert_eq!([game.flag("rune"), game.flag("done")], [1, 1]);
}
