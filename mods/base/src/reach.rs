//! Using and striking what is straight ahead.

use gameplay_api::abi::{EC_DISCARDED, EC_USE};
use gameplay_api::sdk::{Aim, Answer, Call, Command, Controller, Field, Function};
use gameplay_api::{Entity, Fixed, Type, Value, fields};

pub(crate) struct Reach;

fields! {
    FIELDS:
    /// How far ahead it can use things, in units. At 0 it uses nothing.
    RANGE: Fixed = "reach.range", Fixed::from_int(96);
    /// What it has in its hands. That is what it uses, unless a door is ahead.
    HELD: Entity = "reach.held", Entity::NOBODY;
}

impl Controller for Reach {
    const NAME: &str = "reach";
    const HELP: &str = "When use is pressed, uses the entity or the door ahead, and raises an event.";
    const FIELDS: &[Field] = FIELDS;
    const REACTS: bool = false;

    fn think(call: &mut Call) -> Answer {
        if call.input().pressed & EC_USE == 0 || call.get(RANGE) <= Fixed::ZERO {
            return Answer::None;
        }
        let Aim { entity, cell, .. } = call.in_reach(call.get(RANGE));
        let held =
            Some(call.get(HELD)).filter(|held| call.body_of(*held).is_some_and(|it| !it.is(EC_DISCARDED)));
        let command = match held {
            Some(held) => {
                Some(cell.filter(|cell| *cell != call.here()).map_or(Command::Use(held), Command::UseCell))
            }
            None => entity.map(Command::Use).or(cell.map(Command::UseCell)),
        };
        Answer::event_if(command.is_some_and(|command| call.queue(command)))
    }
}

pub(crate) struct Strike;

impl Function for Strike {
    const NAME: &str = "strike";
    const HELP: &str = "Hits the wall within so many units ahead, as a shot would.";
    const PARAMETERS: &[Type] = &[Type::Number];

    fn run(call: &mut Call) -> Option<Value> {
        let body = call.body();
        let hit = call.trace(body.eye(), body.eye() + body.facing.step(call.argument(0)), 0)?;
        call.queue(Command::ShootCell(hit.cell));
        None
    }
}
