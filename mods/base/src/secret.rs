//! What a secret wall does: it slides away from whoever pushes it, as far as it safely can.

use std::collections::{BTreeSet, VecDeque};

use gameplay_api::abi::{
    EC_CELL_DOOR, EC_CELL_HOLE, EC_CELL_PORTAL, EC_CELL_SHAPED, EC_CELL_SOLID, EC_SOLID,
};
use gameplay_api::sdk::{Body, Call, Command, Field, Tile};
use gameplay_api::{Angle, CellPos, Entity, Fixed, Name, Number, Vec3, fields};

use crate::sound_here;

const WAYS: [Angle; 4] = [Angle::EAST, Angle::SOUTH, Angle::WEST, Angle::NORTH];
/// The tallest step that it slides over.
const STEP: Fixed = Fixed::from_int(16);
/// While it is held up, the ticks from one look at its way to the next.
const RETRY: i32 = 10;
/// The ticks for which it waits, before it shoves a body that the player can't get at.
const PATIENCE: i32 = 300;

pub(crate) struct Secret;

fields! {
    FIELDS:
    /// How many more cells it slides.
    CELLS: i32 = "secret.cells", 2;
    /// How many ticks it takes over each.
    TRAVEL: i32 = "secret.travel", 40;
    /// Whether it has been pushed.
    MOVED: bool = "secret.moved", false;
    /// The way that it slides, in degrees.
    WAY: Fixed = "secret.way", Fixed::ZERO;
    /// How many ticks of the way into the next cell it has made.
    PROGRESS: i32 = "secret.progress", 0;
    /// How many ticks it has been held up for.
    WAITED: i32 = "secret.waited", 0;
    /// The speed that it heads for along its wish, in units a tick.
    MOVES: Fixed = "momentum.speed", Fixed::from_int(4);
    /// An entity's variable: whether it stops the wall although it is not solid.
    STOPS: bool = "stops_secrets", false;
}

impl Tile for Secret {
    const NAME: &str = "secret";
    const HELP: &str =
        "A wall that slides away when it is used. It waits for a body in its way, and shuts nobody in.";
    const FIELDS: &[Field] = FIELDS;
    const USABLE: bool = true;

    fn used(call: &mut Call) {
        if call.get_here(WAITED) > 0 {
            call.set_here(WAITED, call.get_here(WAITED).max(PATIENCE));
        }
        push(call, (call.here().middle() - call.body().at).heading());
    }

    fn signal(call: &mut Call) {
        if call.signal() == Name::of("open") {
            push(call, call.cell(call.here()).facing);
        }
    }

    fn tick(call: &mut Call) {
        let way = Angle::from_degrees(call.get_here(WAY));
        let waited = call.get_here(WAITED);
        if call.get_here(PROGRESS) > 0 {
            return advance(call, way);
        }
        if waited % RETRY == 0 {
            match look_ahead(call, way) {
                Ahead::Clear => return advance(call, way),
                Ahead::End => return,
                Ahead::Passing(bodies) if waited >= PATIENCE => shove(call, way, &bodies, waited / RETRY),
                Ahead::Passing(_) | Ahead::Blocked => {}
            }
        }
        call.set_here(WAITED, waited.saturating_add(1));
        call.queue(Command::WakeCell(call.here()));
    }
}

/// What is in a wall's way.
enum Ahead {
    Clear,
    /// Bodies that move: it has only to wait.
    Passing(Vec<(Entity, Body)>),
    /// A body that stays, unless it is destroyed.
    Blocked,
    /// Something that stops it for good.
    End,
}

fn push(call: &mut Call, way: Angle) {
    if call.get_here(MOVED) {
        return;
    }
    match look_ahead(call, way.quarter()) {
        Ahead::Blocked | Ahead::End => return,
        Ahead::Passing(_) => {}
        Ahead::Clear => {
            // The next cell is taken at once, before anything can step into it.
            call.set_here(PROGRESS, 1);
            call.queue(Command::SlideWall(call.here(), way, Fixed::ZERO));
        }
    }
    call.set_here(MOVED, true);
    call.set_here(WAY, way.quarter().degrees());
    sound_here(call, "secret");
    call.queue(Command::WakeCell(call.here()));
}

/// If the player has no way to the bodies ahead, tries to put them in a cell nearby, another on each `attempt`.
fn shove(call: &mut Call, way: Angle, bodies: &[(Entity, Body)], attempt: i32) {
    let here = call.here();
    let next = call.here().toward(way);
    if player_reaches(call, next, None) {
        return;
    }
    let places = [
        next.toward(way),
        next.toward(way + Angle::SOUTH),
        next.toward(way + Angle::NORTH),
        here.toward(way + Angle::WEST),
    ];
    let open =
        places.into_iter().filter(|cell| !call.cell(*cell).is(EC_CELL_SOLID | EC_CELL_PORTAL | EC_CELL_HOLE));
    let open: Vec<CellPos> = open.collect();
    let Some(cell) = open.get((attempt - PATIENCE / RETRY) as usize % open.len().max(1)) else { return };
    let ground = call.cell(*cell);
    let at = cell.middle() + Vec3::up(ground.low + ground.rise);
    for (entity, body) in bodies {
        // Only the last place has to take them all, so elsewhere they don't pile up.
        let command = if Some(cell) == open.last() { Command::Arrive } else { Command::Teleport };
        call.queue(command(*entity, at, body.facing));
    }
}

fn advance(call: &mut Call, way: Angle) {
    let here = call.here();
    let travel = call.get_here(TRAVEL).max(2);
    let progress = call.get_here(PROGRESS).saturating_add(1).min(travel);
    call.set_here(PROGRESS, progress % travel);
    let share = Number::from_int(progress).checked_div(Number::from_int(travel)).unwrap_or_default();
    call.queue(Command::SlideWall(here, way, share.fixed()));
    if progress == travel {
        call.set_here(CELLS, call.get_here(CELLS) - 1);
    }
    call.queue(Command::WakeCell(if progress == travel { here.toward(way) } else { here }));
}

fn look_ahead(call: &Call, way: Angle) -> Ahead {
    let here = call.here();
    let next = call.here().toward(way);
    let own = call.cell(here);
    let there = call.cell(next);
    let mut bodies = call.bodies_in(next);
    if call.get_here(CELLS) <= 0
        || there.is(EC_CELL_SOLID | EC_CELL_DOOR | EC_CELL_PORTAL | EC_CELL_HOLE | EC_CELL_SHAPED)
        || there.low + there.rise > own.low + STEP
        || bodies.iter().any(|(entity, _)| call.get_from(*entity, STOPS) == Some(true))
    {
        return Ahead::End;
    }
    bodies.retain(|(entity, body)| body.is(EC_SOLID) || *entity == call.player());
    let would_trap = || !player_reaches(call, here, Some(next)) && player_reaches(call, here, None);
    if bodies.iter().any(|(entity, _)| *entity != call.player() && call.get_from(*entity, MOVES).is_none()) {
        Ahead::Blocked
    } else if bodies.is_empty() && !would_trap() {
        Ahead::Clear
    } else {
        Ahead::Passing(bodies)
    }
}

/// Whether open cells and doors lead from the player to a cell, if there were a wall in `shut`.
fn player_reaches(call: &Call, goal: CellPos, shut: Option<CellPos>) -> bool {
    let Some(player) = call.body_of(call.player()) else { return false };
    let start = call.cell_at(player.at);
    let mut seen = BTreeSet::from([start]);
    let mut waiting = VecDeque::from([start]);
    while let Some(cell) = waiting.pop_front() {
        // The top of a stair is beside the floor that it leads to.
        let floor = call.cell(cell);
        let over_floor = Vec3::up(floor.low + floor.rise + STEP);
        for beside in WAYS.map(|way| call.cell_at(cell.toward(way).middle() + over_floor)) {
            if goal == cell || goal == beside {
                return true;
            }
            let ground = call.cell(beside);
            let open = Some(beside) != shut && (!ground.is(EC_CELL_SOLID) || ground.is(EC_CELL_DOOR));
            waiting.extend((open && seen.insert(beside)).then_some(beside));
        }
    }
    false
}
