//! Chooses where a chaser heads in a room with storeys or shapes, where the host finds the way.

use gameplay_api::abi::{EC_MAX_ITEMS, EC_SOLID, EC_THROUGH_UNLOCKED_DOORS};
use gameplay_api::sdk::{Body, Call, Walk};
use gameplay_api::{Entity, Fixed, Vec3};

use crate::route::REACH;

/// How far off the bodies are that it takes care to go round.
const FORESIGHT: Fixed = Fixed(Fixed::CELL.0 * 12);
/// How many places of its way it looks along for one that it can walk straight to.
const LOOK_AHEAD: usize = 6;
/// How near a place must be for it to be heading for the next already.
const PASSED: Fixed = Fixed::from_int(8);

/// The solid bodies round the call's own that stand still, but for its quarry.
pub(crate) fn standing(call: &Call, quarry: Entity) -> Vec<(Entity, Body)> {
    let mut bodies = call.all_nearby(call.body().at, FORESIGHT);
    bodies.retain(|(entity, body)| {
        let is_still = body.vel.level() == Vec3::ZERO;
        *entity != quarry && *entity != call.entity() && body.is(EC_SOLID) && is_still
    });
    bodies.truncate(EC_MAX_ITEMS as usize);
    bodies
}

/// The place to head for on a way to a target that goes round some bodies, if there is such a way.
pub(crate) fn next_place(call: &Call, target: &Body, avoid: &[Entity]) -> Option<Vec3> {
    let from = call.body().at;
    let walk =
        Walk { from, to: target.at, range: Fixed::CELL * REACH, options: EC_THROUGH_UNLOCKED_DOORS, avoid };
    let mut places = call.route(walk);
    if places.is_empty() {
        return None;
    }
    places.push(target.at);
    places.truncate(LOOK_AHEAD);
    let leads_straight_to = |to: &&Vec3| {
        call.walk(Walk { to: **to, ..walk }).is_some_and(|end| (end.z - to.z).abs() <= call.body().step)
    };
    let is_ahead = |place: &&Vec3| (**place - from).level().length() > PASSED;
    let straight = places.iter().rev().filter(is_ahead).find(leads_straight_to);
    straight.or_else(|| places.iter().find(is_ahead)).or(places.last()).copied()
}
