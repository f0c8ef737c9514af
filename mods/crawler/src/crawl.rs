//! The controller that turns the player's input into steps, quarter turns and blows, one at a time.

use gameplay_api::abi::{
    EC_ATTACK, EC_BACK, EC_CELL_DOOR, EC_CELL_SOLID, EC_FORWARD, EC_JUMP, EC_LEFT, EC_RIGHT, EC_TARGET,
};
use gameplay_api::sdk::{Answer, Call, Command, Controller, Field};
use gameplay_api::{Angle, Entity, Fixed, Name, Vec3, fields};

use crate::stride::{Legs, next_cell};

const QUARTER: Fixed = Fixed::from_int(90);
/// The degrees by which the mouse or the stick must turn for it to count.
const FLICK: Fixed = Fixed::from_int(20);
/// How far the left stick must be pushed for it to count.
const PUSH: Fixed = Fixed::ratio(1, 2);
const TURN_LEFT: Name = Name::of("turn_left");
const TURN_RIGHT: Name = Name::of("turn_right");

fields! {
    FIELDS:
    /// How many ticks a step takes.
    TICKS: i32 = "stride.ticks", 14;
    /// How many ticks of the present step are left; 0 while it stands.
    LEFT: i32 = "stride.left", 0;
    /// Where that step leads.
    GOAL: Vec3 = "stride.goal", Vec3::ZERO;
    /// How many degrees it turns in a tick.
    TURN_SPEED: Fixed = "crawl.turn_speed", Fixed::ratio(45, 4);
    /// How many ticks a blow, or a turn spent waiting, takes.
    BLOW_TICKS: i32 = "crawl.blow_ticks", 24;
    /// Whom it strikes in this turn.
    TARGET: Entity = "crawl.target", Entity::NOBODY;
    /// The degrees of the present turn that are left.
    SWING: Fixed = "crawl.swing", Fixed::ZERO;
    /// The degrees that the mouse has gone toward the next.
    AIMED: Fixed = "crawl.aimed", Fixed::ZERO;
    /// The ticks of the present blow that are left.
    REST: i32 = "crawl.rest", 0;
    /// What was pressed while it was busy, and is done next; 0 for nothing.
    NEXT: i32 = "crawl.next", 0;
}

const LEGS: Legs = Legs { ticks: TICKS, left: LEFT, goal: GOAL };

/// One thing that the player can do.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Deed {
    /// To this side of where he faces.
    Walk(Angle),
    /// By so many quarters clockwise.
    Turn(i32),
    Strike,
    Wait,
}

/// Of those that are asked for at once, the first counts.
const DEEDS: [Deed; 8] = [
    Deed::Strike,
    Deed::Turn(-1),
    Deed::Turn(1),
    Deed::Walk(Angle::EAST),
    Deed::Walk(Angle::WEST),
    Deed::Walk(Angle::NORTH),
    Deed::Walk(Angle::SOUTH),
    Deed::Wait,
];

/// For each of [`DEEDS`], whether its key has just been pressed; or with `held`, whether it is down.
fn asked(call: &Call, held: bool) -> [bool; DEEDS.len()] {
    let input = call.input();
    let buttons = if held { input.held } else { input.pressed };
    let button = |button: u32| buttons & button != 0;
    let key = |action: Name| if held { call.held(action) } else { call.pressed(action) };
    let stick = |push: Fixed| held && push > PUSH;
    [
        button(EC_ATTACK),
        key(TURN_LEFT),
        key(TURN_RIGHT),
        button(EC_FORWARD) || stick(input.ahead),
        button(EC_BACK) || stick(-input.ahead),
        button(EC_LEFT) || stick(-input.aside),
        button(EC_RIGHT) || stick(input.aside),
        button(EC_JUMP),
    ]
}

pub(crate) struct Crawl;

impl Controller for Crawl {
    const NAME: &str = "crawl";
    const HELP: &str = "Reads the input, and starts a step, a quarter turn or a blow. Raises an event when that spends a \
                        turn, as all but turning round does.";
    const FIELDS: &[Field] = FIELDS;
    const REACTS: bool = false;

    fn think(call: &mut Call) -> Answer {
        if let Some(pressed) = asked(call, false).into_iter().position(|is_pressed| is_pressed) {
            call.set(NEXT, pressed as i32 + 1);
        }
        call.set(TARGET, Entity::NOBODY);
        call.set(REST, (call.get(REST) - 1).max(0));
        let is_free = call.get(SWING) == Fixed::ZERO && call.get(LEFT) == 0 && call.get(REST) == 0;
        let deed = if is_free { choose(call) } else { None };
        let spends_turn = deed.is_some_and(|deed| begin(call, deed));
        swing(call);
        Answer::event_if(spends_turn)
    }
}

/// What was pressed last, or else what is held, or else a turn by the mouse.
fn choose(call: &mut Call) -> Option<Deed> {
    let pressed = usize::try_from(call.get(NEXT) - 1).ok();
    call.set(NEXT, 0);
    let by_key = pressed.or_else(|| asked(call, true).into_iter().position(|is_held| is_held));
    let aimed = call.get(AIMED) + call.input().turn.signed_degrees();
    let quarters = (aimed.abs().0 + QUARTER.0 / 2) / QUARTER.0;
    let flicked = (aimed.abs() >= FLICK).then(|| Deed::Turn(quarters.max(1) * aimed.signum()));
    let deed = by_key.and_then(|number| DEEDS.get(number).copied()).or(flicked);
    call.set(AIMED, if deed.is_some() { Fixed::ZERO } else { aimed });
    deed
}

/// Gives whether it spends a turn.
fn begin(call: &mut Call, deed: Deed) -> bool {
    let body = call.body();
    let way = body.facing.quarter() + if let Deed::Walk(side) = deed { side } else { Angle::EAST };
    let next = next_cell(call, way);
    let foe = LEGS.holder_of(call, next).filter(|(_, other)| other.is(EC_TARGET)).map(|(entity, _)| entity);
    match deed {
        Deed::Turn(quarters) => {
            call.set(SWING, QUARTER * quarters);
            return false;
        }
        Deed::Walk(_) if LEGS.can_go(call, way) => {
            LEGS.set_out(call, next);
            return true;
        }
        Deed::Walk(Angle::EAST) if foe.is_none() => {
            let cell = call.cell(next);
            if cell.is(EC_CELL_DOOR) && cell.is(EC_CELL_SOLID) && cell.open == Fixed::ZERO {
                call.queue(Command::UseCell(next));
                call.set(REST, call.get(BLOW_TICKS));
            }
            return false;
        }
        Deed::Walk(Angle::EAST) | Deed::Strike => drop(call.set(TARGET, foe.unwrap_or_default())),
        Deed::Walk(_) => return false,
        Deed::Wait => {}
    }
    call.set(REST, call.get(BLOW_TICKS));
    true
}

/// Goes on with a turn. At its end, and whenever else it is not turning, it faces a side of its cell exactly.
fn swing(call: &mut Call) {
    let left = call.get(SWING);
    let now = left.limit(call.get(TURN_SPEED).max(Fixed::ONE));
    call.set(SWING, left - now);
    let body = call.body_mut();
    let facing = body.facing + Angle::from_degrees(now);
    body.facing = if now == left { facing.quarter() } else { facing };
}
