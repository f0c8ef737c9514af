//! The controller that finds a way to its target, round corners and bodies and through doors.

use gameplay_api::abi::{EC_CELL_DOOR, EC_CELL_SOLID};
use gameplay_api::sdk::{Answer, Body, Call, Command, Controller, Field};
use gameplay_api::{CellPos, Entity, Fixed, Name, Vec3, fields};

use crate::route::Walker;
use crate::{detour, pursuit};

/// The most ticks between two searches.
const PATIENCE: u32 = 16;
/// The ticks for which it queues behind other chasers, before it looks for a way round them.
const QUEUING: i32 = 45;
/// How far ahead it opens doors, in a room with storeys or shapes.
const ARMS_LENGTH: Fixed = Fixed::from_int(32);

pub(crate) struct Chase;

fields! {
    FIELDS:
    /// Whom it chases, if not the player.
    TARGET: Entity = "chase.target", Entity::NOBODY;
    /// How fast it runs, in units a tick.
    SPEED: Fixed = "chase.speed", Fixed::from_int(2);
    /// How small a gap between the two bodies counts as caught.
    NEAR: Fixed = "chase.near", Fixed::from_int(8);
    /// Whether its last search found a way.
    HAS_WAY: bool = "chase.has_way", false;
    /// Whether that way goes round a solid body.
    DETOURS: bool = "chase.detours", false;
    /// For how many ticks it has been held up since its way was last clear.
    HELD_UP: i32 = "chase.held_up", 0;
    /// The place that it is heading for.
    WAYPOINT: Vec3 = "chase.waypoint", Vec3::ZERO;
    /// The key that unlocks it, if it is locked.
    DOOR_KEY: Name = "door.key", Name::NONE;
    /// Whether `use` opens it.
    DOOR_MANUAL: bool = "door.manual", true;
}

impl Controller for Chase {
    const NAME: &str = "chase";
    const HELP: &str =
        "Runs to the player by the shortest way. Raises an event beside him; fails if there is none.";
    const FIELDS: &[Field] = FIELDS;

    fn think(call: &mut Call) -> Answer {
        let body = call.body();
        let speed = call.get(SPEED);
        call.body_mut().vel = Vec3::up(body.vel.z);
        let chosen = Some(call.get(TARGET)).filter(|target| *target != Entity::NOBODY);
        let quarry = chosen.unwrap_or(call.player());
        let Some(target) = call.body_of(quarry) else { return Answer::Fail };
        let apart = target.at - body.at;
        let gap = apart.x.abs().max(apart.y.abs()) - body.half_width - target.half_width;
        let is_beside = gap <= call.get(NEAR) && apart.z < body.height && -apart.z < target.height;
        // A thin wall may stand in that gap.
        if is_beside && (call.is_plain() || call.trace(body.eye(), target.eye(), 0).is_none()) {
            call.body_mut().facing = apart.heading();
            return Answer::Event;
        }
        let arrived = call.get(HAS_WAY) && (call.get(WAYPOINT) - body.at).level().length() <= speed;
        if arrived || call.state_ticks() % PATIENCE == 1 {
            if call.is_plain() { search(call, quarry, &target) } else { ask_the_way(call, quarry, &target) }
        }
        if !call.get(HAS_WAY) {
            return Answer::Fail;
        }
        let waypoint = call.get(WAYPOINT);
        if let Some(door) = door_ahead(call, waypoint) {
            call.queue(Command::UseCell(door));
        }
        let is_last = if call.is_plain() {
            !call.get(DETOURS) && waypoint.cell() == target.at.cell()
        } else {
            (waypoint - target.at).length() < body.half_width
        };
        let way = if is_last { apart } else { waypoint - body.at }.level();
        let body = call.body_mut();
        body.facing = way.heading();
        body.vel += way.limit(speed);
        Answer::None
    }

    fn react(call: &mut Call) -> Answer {
        let body = call.body();
        if body.impact.level().length() > body.vel.level().length() * 4 {
            call.set(HELD_UP, call.get(HELD_UP).saturating_add(1));
        }
        Answer::None
    }
}

/// The shut door that is in the way to a waypoint, if one is.
fn door_ahead(call: &Call, waypoint: Vec3) -> Option<CellPos> {
    let body = call.body();
    if call.is_plain() {
        let margin = if call.get(DETOURS) { body.half_width } else { Fixed::ZERO };
        return detour::cells_under(waypoint, margin).find(|it| call.cell(*it).is(EC_CELL_SOLID));
    }
    let ahead = body.middle() + (waypoint - body.at).level().limit(ARMS_LENGTH);
    let columns = detour::cells_under(ahead, body.half_width);
    columns.map(|column| call.cell_at(Vec3 { z: ahead.z, ..column.middle() })).find(|cell| {
        let cell = call.cell(*cell);
        cell.is(EC_CELL_DOOR) && cell.is(EC_CELL_SOLID)
    })
}

/// Chooses the next waypoint among storeys or shapes. It queues behind other chasers before it goes round them.
fn ask_the_way(call: &mut Call, quarry: Entity, target: &Body) {
    let at = call.body().at;
    let mut will_stay = Vec::new();
    let mut ahead_in_queue = Vec::new();
    for (entity, body) in pursuit::standing(call, quarry) {
        if call.get_from(entity, SPEED).is_none() {
            will_stay.push(entity);
        } else if (body.at - at).length() <= Fixed::CELL * 2 {
            ahead_in_queue.push(entity);
        }
    }
    let held_up = if ahead_in_queue.is_empty() { 0 } else { call.get(HELD_UP) };
    let all = (held_up >= QUEUING).then(|| [&will_stay[..], &ahead_in_queue].concat());
    let detour = all.and_then(|all| pursuit::next_place(call, target, &all));
    let waypoint = detour.or_else(|| pursuit::next_place(call, target, &will_stay));
    call.set(HAS_WAY, waypoint.is_some());
    call.set(DETOURS, detour.is_some());
    call.set(HELD_UP, held_up);
    call.set(WAYPOINT, waypoint.unwrap_or_default());
}

/// Chooses the next waypoint in a plain room. Whole cells are searched first, and the ground between them only if a body is in the way.
fn search(call: &mut Call, quarry: Entity, target: &Body) {
    let opens = |door: CellPos| {
        call.get_at(door, DOOR_MANUAL) == Some(true) && call.get_at(door, DOOR_KEY) == Some(Name::NONE)
    };
    let walker = Walker { call, body: call.body(), opens: &opens };
    let mut waypoint = None;
    let mut detours = false;
    let mut held_up = call.get(HELD_UP);
    if let Some(route) = walker.route(target.at.cell()) {
        let in_the_way = detour::bodies_on(&walker, quarry, &route);
        let will_move_on = in_the_way.iter().all(|entity| call.get_from(*entity, SPEED).is_some());
        if in_the_way.is_empty() {
            held_up = 0;
        } else if !will_move_on || held_up >= QUEUING {
            waypoint = detour::next_place(&walker, quarry, target);
            detours = waypoint.is_some();
        }
        if !detours && will_move_on {
            waypoint = Some(walker.next_cell(&route).middle());
        }
    }
    call.set(HAS_WAY, waypoint.is_some());
    call.set(DETOURS, detours);
    call.set(HELD_UP, held_up);
    call.set(WAYPOINT, waypoint.unwrap_or_default());
}
