//! The controller that finds a way to its target, round corners and through doors.

use std::collections::VecDeque;

use gameplay_api::abi::{EC_CELL_DOOR, EC_CELL_PORTAL, EC_CELL_SOLID};
use gameplay_api::sdk::{Answer, Body, Call, Cell, Command, Controller, Field};
use gameplay_api::{Angle, CellPos, Entity, Fixed, Name, Vec3, fields};

/// How many cells a search reaches each way from the chaser.
const REACH: i32 = 24;
/// Cells along the edge of the square that is searched.
const SIDE: usize = 2 * REACH as usize + 1;
/// The most ticks between two searches.
const PATIENCE: u32 = 16;
const WAYS: [(i32, i32, Angle); 4] =
    [(1, 0, Angle::EAST), (0, 1, Angle::SOUTH), (-1, 0, Angle::WEST), (0, -1, Angle::NORTH)];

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
    /// The middle of the cell that it is heading for.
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
        let (body, speed) = (call.body(), call.get(SPEED));
        call.body_mut().vel = Vec3::up(body.vel.z);
        let chosen = Some(call.get(TARGET)).filter(|target| *target != Entity::NOBODY);
        let Some(target) = call.body_of(chosen.unwrap_or(call.player())) else { return Answer::Fail };
        let apart = target.at - body.at;
        let gap = apart.x.abs().max(apart.y.abs()) - body.half_width - target.half_width;
        if gap <= call.get(NEAR) && apart.z < body.height && -apart.z < target.height {
            call.body_mut().facing = apart.heading();
            return Answer::Event;
        }
        let arrived = call.get(HAS_WAY) && (call.get(WAYPOINT) - body.at).level().length() <= speed;
        if arrived || call.state_ticks() % PATIENCE == 1 {
            let next = next_cell(call, &body, target.at.cell());
            call.set(HAS_WAY, next.is_some());
            call.set(WAYPOINT, next.unwrap_or_default().middle());
        }
        if !call.get(HAS_WAY) {
            return Answer::Fail;
        }
        let waypoint = call.get(WAYPOINT);
        if call.cell(waypoint.cell()).is(EC_CELL_SOLID) {
            call.queue(Command::UseCell(waypoint.cell()));
        }
        let way = if waypoint.cell() == target.at.cell() { apart } else { waypoint - body.at }.level();
        let body = call.body_mut();
        body.facing = way.heading();
        body.vel += way.limit(speed);
        Answer::None
    }
}

/// The height of a cell's floor at the middle of one side.
fn edge_height(cell: &Cell, side: Angle) -> Fixed {
    cell.low + cell.rise * ((side - cell.uphill).cos() + Fixed::ONE) * Fixed::ratio(1, 2)
}

/// The cell beside `from`, if the body can walk there.
fn step(call: &Call, body: &Body, from: CellPos, (dx, dy, way): (i32, i32, Angle)) -> Option<CellPos> {
    let to = CellPos { x: from.x + dx, y: from.y + dy };
    let (here, there) = (call.cell(from), call.cell(to));
    let opens = || {
        there.is(EC_CELL_DOOR)
            && call.get_at(to, DOOR_MANUAL) == Some(true)
            && call.get_at(to, DOOR_KEY) == Some(Name::NONE)
    };
    let (out, into) = (edge_height(&here, way), edge_height(&there, way + Angle::WEST));
    let fits = (into - out).abs() <= body.step && here.high.min(there.high) - out.max(into) >= body.height;
    (fits && !there.is(EC_CELL_PORTAL) && (!there.is(EC_CELL_SOLID) || opens())).then_some(to)
}

/// The next cell of a shortest way to `goal`, by a breadth-first search. It cuts across open corners.
fn next_cell(call: &Call, body: &Body, goal: CellPos) -> Option<CellPos> {
    let start = call.here();
    let index = |cell: CellPos| {
        let along = |offset: i32| (offset.abs() <= REACH).then_some((offset + REACH) as usize);
        Some(along(cell.y - start.y)? * SIDE + along(cell.x - start.x)?)
    };
    let mut seen = [false; SIDE * SIDE];
    seen[index(start)?] = true;
    index(goal)?;
    // Each cell carries the first two moves of the way that reached it, as places in `WAYS`.
    let mut frontier = VecDeque::from([(start, None, None)]);
    let (first, second) = loop {
        let (cell, first, second) = frontier.pop_front()?;
        if cell == goal {
            break (first, second);
        }
        for (place, way) in WAYS.into_iter().enumerate() {
            let unseen =
                index(CellPos { x: cell.x + way.0, y: cell.y + way.1 }).filter(|index| !seen[*index]);
            if let Some((index, next)) = unseen.and_then(|index| Some((index, step(call, body, cell, way)?)))
            {
                seen[index] = true;
                frontier.push_back((next, first.or(Some(place)), second.or(first.and(Some(place)))));
            }
        }
    };
    let Some(first) = first.map(|place: usize| WAYS[place]) else { return Some(start) };
    let open =
        |from: CellPos, way| step(call, body, from, way).filter(|cell| !call.cell(*cell).is(EC_CELL_DOOR));
    let turn = second.map(|place: usize| WAYS[place]).filter(|second| second.2 != first.2);
    let diagonal = turn.and_then(|second| open(start, first).and(open(open(start, second)?, first)));
    diagonal.or_else(|| step(call, body, start, first))
}
