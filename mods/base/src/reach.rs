//! Using and striking what is straight ahead.

use gameplay_api::abi::{EC_CELL_DOOR, EC_CELL_SOLID, EC_CELL_USABLE, EC_DISCARDED, EC_USABLE, EC_USE};
use gameplay_api::sdk::{Answer, Body, Call, Cell, Command, Controller, Field, Function};
use gameplay_api::{Angle, Entity, Fixed, Type, Value, Vec3, fields};

/// How far to the side of its box an entity can still be picked.
const AIM_SLACK: Fixed = Fixed::from_int(4);
/// How far above or below the user's body an entity can still be reached.
const ARM: Fixed = Fixed::from_int(32);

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

    fn think(call: &mut Call) -> Answer {
        if call.input().pressed & EC_USE == 0 || call.get(RANGE) <= Fixed::ZERO {
            return Answer::None;
        }
        let (body, range) = (call.body(), call.get(RANGE));
        let eye = body.eye();
        // A door that is exactly at the end of its reach counts.
        let wall = call.trace(eye, eye + body.facing.step(range + Fixed(1)), 0);
        let clear = wall.map_or(range, |hit| (hit.at - eye).length());
        let cell = wall
            .map(|hit| hit.cell)
            .into_iter()
            .chain([call.here()])
            .find(|cell| can_use(&body, &call.cell(*cell)));
        let held =
            Some(call.get(HELD)).filter(|held| call.body_of(*held).is_some_and(|it| !it.is(EC_DISCARDED)));
        let command = match held {
            Some(held) => {
                Some(cell.filter(|cell| *cell != call.here()).map_or(Command::Use(held), Command::UseCell))
            }
            None => aimed_at(call, &body, clear).map(Command::Use).or(cell.map(Command::UseCell)),
        };
        Answer::event_if(command.is_some_and(|command| call.queue(command)))
    }
}

/// A wall is there at every height. A door or a floor is only where it is.
fn can_use(user: &Body, cell: &Cell) -> bool {
    let is_wall = cell.is(EC_CELL_SOLID) && !cell.is(EC_CELL_DOOR);
    let eye = user.eye().z;
    cell.is(EC_CELL_USABLE) && (is_wall || (cell.low < eye + ARM && cell.high > eye - ARM))
}

/// Whether nothing of the grid is between an eye and a body, whose box is nearest to the line of sight at `near`.
/// A body may be set into a wall, and then that wall is not in the way.
fn is_exposed(call: &Call, eye: Vec3, near: Vec3, body: &Body) -> bool {
    let clear = |from: Vec3, to: Vec3| call.trace(from, to, 0).is_none_or(|hit| hit.cell == body.at.cell());
    [near.z, body.at.z + body.height].into_iter().any(|z| {
        let (edge, middle) = (Vec3 { z, ..near }, Vec3 { z, ..body.at });
        clear(eye, middle) || (clear(eye, edge) && clear(edge, middle))
    })
}

/// The usable entity ahead that the line of sight passes nearest to in height, and of those the nearest.
fn aimed_at(call: &Call, user: &Body, range: Fixed) -> Option<Entity> {
    let (eye, ahead, right) =
        (user.eye(), user.facing.step(Fixed::ONE), (user.facing + Angle::SOUTH).step(Fixed::ONE));
    let slope = user.pitch.sin().checked_div(user.pitch.cos()).unwrap_or_default();
    let rank = |(entity, other): (Entity, Body)| {
        let (offset, top) = ((other.at - eye).level(), other.at.z + other.height);
        let distance = (offset.dot(ahead) - other.half_width).max(Fixed::ZERO);
        let in_line =
            offset.dot(ahead) >= Fixed::ZERO && offset.dot(right).abs() <= other.half_width + AIM_SLACK;
        let in_reach =
            distance <= range && top >= user.at.z - ARM && other.at.z <= user.at.z + user.height + ARM;
        let sight = eye.z + slope * distance;
        let height = sight.clamp(other.at.z, top);
        let aside = ahead * distance - offset;
        let near = Vec3::new(
            other.at.x + aside.x.limit(other.half_width),
            other.at.y + aside.y.limit(other.half_width),
            height,
        );
        let usable = other.is(EC_USABLE) && entity != call.entity();
        (usable && in_line && in_reach && is_exposed(call, eye, near, &other))
            .then(|| ((sight - height).abs(), distance, entity))
    };
    call.all_nearby(eye, range).into_iter().filter_map(rank).min().map(|(.., entity)| entity)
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
