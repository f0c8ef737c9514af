//! Climbing, and telling what a body is touching.

use std::ops::RangeInclusive;

use gameplay_api::abi::{EC_CELL_DOOR, EC_CELL_HOLE, EC_CELL_SOLID, EC_GROUNDED};
use gameplay_api::sdk::{Answer, Call, Controller, Field, Function};
use gameplay_api::{Angle, CellPos, Fixed, Name, Type, Value, Vec3, fields};

use crate::route::WAYS;

const CLIMBABLE: Name = Name::of("climbable");
/// How fast a climber is brought under an opening, in units a tick.
const CENTRING: Fixed = Fixed::from_int(2);

/// Whether a cell that the body covers, or is within a unit of, has a property.
fn touches(call: &Call, property: Name) -> bool {
    let body = call.body();
    let across = |middle: Fixed| {
        (middle - body.half_width - Fixed::ONE).cell()..=(middle + body.half_width + Fixed::ONE).cell()
    };
    let has_it = |column: CellPos| {
        storeys_beside(call, column).any(|storey| call.has_property(column.on(storey), property))
    };
    across(body.at.y).any(|y| across(body.at.x).any(|x| has_it(CellPos { x, y })))
}

/// The storeys of a column that the body's feet are level with. The edge of a floor counts as part of the wall below it.
fn storeys_beside(call: &Call, column: CellPos) -> RangeInclusive<usize> {
    if call.storeys() == 1 {
        return 0..=0;
    }
    let z = call.body().at.z;
    let cell = call.cell_at(Vec3 { z, ..column.middle() });
    let is_at_edge = z < call.cell(cell).low;
    let reached =
        holes_over(call, cell).take_while(|hole| call.level(hole.storey()).is_some_and(|level| level <= z));
    cell.storey().saturating_sub(is_at_edge.into())..=reached.last().unwrap_or(cell).storey()
}

fn holes_over(call: &Call, cell: CellPos) -> impl Iterator<Item = CellPos> {
    let above = (cell.storey() + 1..call.storeys()).map(move |storey| cell.on(storey));
    above.take_while(|cell| call.cell(*cell).is(EC_CELL_HOLE))
}

/// The height of the next floor above that the body could step onto from the holes over its cell, if it is at the edge
/// of its cell that it faces. A ladder there needs no wall behind it.
fn landing(call: &Call) -> Option<Fixed> {
    let body = call.body();
    let way = body.facing.quarter();
    let floors = holes_over(call, call.here()).map(|hole| call.cell(hole.toward(way)));
    let mut floors = floors
        .filter(|floor| !floor.is(EC_CELL_HOLE) && (!floor.is(EC_CELL_SOLID) || floor.is(EC_CELL_DOOR)));
    let height = floors.find(|floor| floor.low > body.at.z)?.low;
    let can_step_off = body.is(EC_GROUNDED) && height - body.at.z <= body.step;
    let is_at_edge = to_edge(call, way) <= CENTRING;
    (is_at_edge && !can_step_off).then_some(height)
}

/// How far the body's box is from one edge of its cell. Past it, that is below zero.
fn to_edge(call: &Call, way: Angle) -> Fixed {
    let body = call.body();
    let to_middle = (call.here().middle() - body.at).level().dot(way.step(Fixed::ONE));
    to_middle + Fixed(Fixed::CELL.0 / 2) - body.half_width
}

pub(crate) struct BelowLanding;

impl Function for BelowLanding {
    const NAME: &str = "below_landing";
    const HELP: &str = "Whether the body is under a hole, at the edge of a floor above that it faces.";
    const RESULT: Option<Type> = Some(Type::Number);

    fn run(call: &mut Call) -> Option<Value> {
        Some(landing(call).is_some().into())
    }
}

pub(crate) struct Touches;

impl Function for Touches {
    const NAME: &str = "touches";
    const HELP: &str = "Whether the body is in, or against, a cell with this property.";
    const PARAMETERS: &[Type] = &[Type::Name];
    const RESULT: Option<Type> = Some(Type::Number);

    fn run(call: &mut Call) -> Option<Value> {
        Some(touches(call, call.argument(0)).into())
    }
}

pub(crate) struct Climb;

fields! {
    FIELDS:
    /// How hard the player pushes forward, from -1 to 1.
    AHEAD: Fixed = "dpad.ahead", Fixed::ZERO;
    /// How fast it climbs, in units a tick.
    SPEED: Fixed = "climb.speed", Fixed::from_int(2);
}

impl Controller for Climb {
    const NAME: &str = "climb";
    const HELP: &str =
        "Forward climbs and back descends. Fails at the top, at the bottom, and off the ladder.";
    const FIELDS: &[Field] = FIELDS;

    fn think(call: &mut Call) -> Answer {
        let ahead = call.get(AHEAD);
        let speed = call.get(SPEED);
        let body = call.body();
        // Until its head is level with the landing, there may be nothing to lean on.
        let hangs_free = landing(call).is_some_and(|landing| body.at.z + body.height < landing);
        let level = if ahead < Fixed::ZERO || hangs_free { Vec3::ZERO } else { body.vel.level() };
        call.body_mut().vel = level + Vec3::up(ahead * speed);
        if ahead > Fixed::ZERO
            && body.impact.z > Fixed::ZERO
            && holes_over(call, call.here()).next().is_some()
        {
            // Its head has met the rim of the opening.
            for way in WAYS {
                let past_edge = to_edge(call, way).clamp(-CENTRING, Fixed::ZERO);
                call.body_mut().drift += way.step(past_edge);
            }
        }
        Answer::None
    }

    fn react(call: &mut Call) -> Answer {
        let body = call.body();
        let ended = if call.get(AHEAD) > Fixed::ZERO {
            body.impact.level() == Vec3::ZERO && landing(call).is_none()
        } else {
            body.is(EC_GROUNDED)
        };
        Answer::fail_if(ended || !touches(call, CLIMBABLE))
    }
}
