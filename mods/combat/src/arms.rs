//! The player's weapons: which he has, which is in his hand, and when it fires.
//!
//! A weapon is a kind. Its `weapon.` fields are its data, and an entity of it is its pick-up.

use gameplay_api::abi::{EC_ATTACK, EC_WEAPON_1};
use gameplay_api::sdk::{Call, Command, Field, Function, GameTick, Key};
use gameplay_api::{Fixed, Name, Number, Type, Value, fields};

/// How much of the way a weapon rises into view in a tick.
const RAISING: Fixed = Fixed::ratio(1, 8);

fields! {
    FIELDS:
    /// The weapon on key 1, by its kind.
    SLOT_1: Name = "arms.slot1", Name::NONE;
    /// The weapon on key 2, by its kind.
    SLOT_2: Name = "arms.slot2", Name::NONE;
    /// The weapon on key 3, by its kind.
    SLOT_3: Name = "arms.slot3", Name::NONE;
    /// The weapon on key 4, by its kind.
    SLOT_4: Name = "arms.slot4", Name::NONE;
    /// The weapon on key 5, by its kind.
    SLOT_5: Name = "arms.slot5", Name::NONE;
    /// The weapon on key 6, by its kind.
    SLOT_6: Name = "arms.slot6", Name::NONE;
    /// The weapon on key 7, by its kind.
    SLOT_7: Name = "arms.slot7", Name::NONE;
    /// The weapon on key 8, by its kind.
    SLOT_8: Name = "arms.slot8", Name::NONE;
    /// The weapon on key 9, by its kind.
    SLOT_9: Name = "arms.slot9", Name::NONE;
    /// The key that a weapon goes on when it is picked up, from 1 to 9.
    SLOT: i32 = "weapon.slot", 1;
    /// The key of the weapon in his hand.
    SELECTED: i32 = "arms.selected", 1;
    /// The kind of the weapon in his hand.
    WEAPON: Name = "arms.weapon", Name::NONE;
    /// The ticks until he can fire again.
    COOLING: i32 = "arms.cooling", 0;
    /// How much ammunition he has.
    AMMO: i32 = "ammo", 0;
    /// The sprite that is drawn in his hand.
    HAND: Name = "hand.sprite", Name::NONE;
    /// How much of that sprite's `attack` is left to play, from 1 down to 0.
    ATTACK: Fixed = "hand.attack", Fixed::ZERO;
    /// How far that sprite is below the picture, from 0 to 1.
    LOWERED: Fixed = "hand.lowered", Fixed::ZERO;
    /// The ticks from one of its shots to the next.
    TICKS: i32 = "weapon.ticks", 20;
    /// The ammunition that a shot takes.
    COST: i32 = "weapon.ammo", 0;
    /// Whether it fires for as long as attack is held.
    AUTOMATIC: bool = "weapon.automatic", false;
    /// Its sprite in the hand.
    SPRITE: Name = "weapon.sprite", Name::NONE;
}

const SLOTS: [Key<Name>; 9] = [SLOT_1, SLOT_2, SLOT_3, SLOT_4, SLOT_5, SLOT_6, SLOT_7, SLOT_8, SLOT_9];

/// The player's weapon on each key.
fn carried(call: &Call) -> [Option<Name>; 9] {
    let weapon =
        |slot| call.get_from(call.player(), slot).filter(|kind| call.get_kind(*kind, SLOT).is_some());
    SLOTS.map(weapon)
}

/// The place among the slots of the selected weapon; or, if he has lost that, of his last.
fn in_hand(call: &Call, carried: &[Option<Name>; 9]) -> Option<usize> {
    let selected = usize::try_from(call.get(SELECTED).saturating_sub(1)).ok();
    let has = |slot: &usize| carried.get(*slot).is_some_and(Option::is_some);
    selected.filter(has).or_else(|| carried.iter().rposition(Option::is_some)).filter(|_| !call.peaceful())
}

pub(crate) struct Arms;

impl Arms {
    /// The slot that the input asks for, if he has a weapon there.
    fn asked_for(call: &Call, carried: &[Option<Name>; 9], now: usize) -> Option<usize> {
        let keyed = (0..SLOTS.len()).filter(|slot| call.input().pressed & EC_WEAPON_1 << slot != 0);
        let mut wheeled =
            (1..SLOTS.len()).map(|step| (now + step) % SLOTS.len()).filter(|slot| carried[*slot].is_some());
        let next = call.pressed(Name::of("next_weapon")).then(|| wheeled.next()).flatten();
        let previous = call.pressed(Name::of("previous_weapon")).then(|| wheeled.next_back()).flatten();
        keyed.chain(next).chain(previous).find(|slot| carried[*slot].is_some())
    }
}

impl GameTick for Arms {
    const NAME: &str = "arms";
    const HELP: &str =
        "Changes the player's weapon, and sends him the signal `fire`, or `empty`, when he attacks.";
    const FIELDS: &[Field] = FIELDS;

    fn tick(call: &mut Call) {
        let carried = carried(call);
        let slot = in_hand(call, &carried).map(|now| Self::asked_for(call, &carried, now).unwrap_or(now));
        let weapon = slot.and_then(|slot| carried[slot]).unwrap_or_default();
        let before = call.get(WEAPON);
        call.set(WEAPON, weapon);
        call.set(HAND, call.get_kind(weapon, SPRITE).unwrap_or_default());
        call.set(COOLING, (call.get(COOLING).saturating_sub(1)).max(0));
        let Some(slot) = slot else { return };
        call.set(SELECTED, slot as i32 + 1);
        if before != weapon && before != Name::NONE {
            call.set(LOWERED, Fixed::ONE);
            call.set(ATTACK, Fixed::ZERO);
            call.queue(Command::Signal(call.entity(), Name::of("draw")));
        }
        call.set(LOWERED, (call.get(LOWERED) - RAISING).max(Fixed::ZERO));

        let ticks = call.get_kind(weapon, TICKS).unwrap_or(1).max(1);
        let cost = call.get_kind(weapon, COST).unwrap_or(0);
        if call.get(ATTACK) > Fixed::ZERO {
            let left = Number::from_int(call.get(COOLING)).checked_div(Number::from_int(ticks));
            call.set(ATTACK, left.unwrap_or_default().fixed());
        }
        let pressed = call.input().pressed & EC_ATTACK != 0;
        let held = call.input().held & EC_ATTACK != 0;
        if call.get(COOLING) > 0 || !(pressed || held && call.get_kind(weapon, AUTOMATIC) == Some(true)) {
            return;
        }
        if call.get(AMMO) >= cost {
            call.set(AMMO, call.get(AMMO).saturating_sub(cost));
            call.set(COOLING, ticks);
            call.set(ATTACK, Fixed::ONE);
            call.set(LOWERED, Fixed::ZERO);
            call.queue(Command::Signal(call.entity(), Name::of("fire")));
        } else if pressed {
            call.queue(Command::Signal(call.entity(), Name::of("empty")));
        }
    }
}

pub(crate) struct Arm;

impl Function for Arm {
    const NAME: &str = "arm";
    const HELP: &str = "In the player's script: gives him a weapon, by its kind, and puts it in his hand.";
    const FIELDS: &[Field] = FIELDS;
    const PARAMETERS: &[Type] = &[Type::Name];

    fn run(call: &mut Call) -> Option<Value> {
        let weapon: Name = call.argument(0);
        let key = call.get_kind(weapon, SLOT)?.clamp(1, SLOTS.len() as i32);
        call.set(SLOTS[key as usize - 1], weapon);
        call.set(SELECTED, key);
        None
    }
}

pub(crate) struct HasWeapon;

impl Function for HasWeapon {
    const NAME: &str = "has_weapon";
    const HELP: &str = "Whether the player has a weapon of this kind.";
    // Whoever asks gets these fields, so it lists no more than it reads: the slots, and `SLOT`.
    const FIELDS: &[Field] = FIELDS.split_at(SLOTS.len() + 1).0;
    const PARAMETERS: &[Type] = &[Type::Name];
    const RESULT: Option<Type> = Some(Type::Number);

    fn run(call: &mut Call) -> Option<Value> {
        Some(carried(call).contains(&Some(call.argument(0))).into())
    }
}

pub(crate) struct View;

impl Function for View {
    const NAME: &str = "weapon_view";
    const HELP: &str = "In the player's script: the sprite of the weapon that he has selected.";
    const FIELDS: &[Field] = FIELDS;
    const RESULT: Option<Type> = Some(Type::Name);

    fn run(call: &mut Call) -> Option<Value> {
        let carried = carried(call);
        let sprite = in_hand(call, &carried).and_then(|slot| call.get_kind(carried[slot]?, SPRITE));
        Some(sprite.unwrap_or_default().into())
    }
}
