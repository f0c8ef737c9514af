//! What a secret wall does: it slides away from whoever pushes it, as far as it safely can.

use std::collections::BTreeSet;

use gameplay_api::abi::{EC_CELL_DOOR, EC_CELL_PORTAL, EC_CELL_SOLID, EC_SOLID};
use gameplay_api::sdk::{Body, Call, Command, Field, Tile};
use gameplay_api::{Angle, CellPos, Entity, Fixed, Name, Number, fields};

const WAYS: [Angle; 4] = [Angle::EAST, Angle::SOUTH, Angle::WEST, Angle::NORTH];
/// The tallest step that it slides over.
const STEP: Fixed = Fixed::from_int(16);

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
    /// An entity's variable: whether it stops the wall although it is not solid.
    STOPS: bool = "stops_secrets", false;
}

impl Tile for Secret {
    const NAME: &str = "secret";
    const HELP: &str =
        "A wall that slides away when it is used. It stops before anything solid, and shuts nobody in.";
    const FIELDS: &[Field] = FIELDS;
    const USABLE: bool = true;

    fn used(call: &mut Call) {
        push(call, (call.here().middle() - call.body().at).heading());
    }

    fn signal(call: &mut Call) {
        if call.signal() == Name::of("open") {
            push(call, call.cell(call.here()).facing);
        }
    }

    fn tick(call: &mut Call) {
        let (way, progress) = (Angle::from_degrees(call.get_here(WAY)), call.get_here(PROGRESS));
        if progress > 0 || can_go_on(call, way) {
            advance(call, way);
        }
    }
}

fn push(call: &mut Call, way: Angle) {
    if !call.get_here(MOVED) && can_go_on(call, way.quarter()) {
        call.set_here(MOVED, true);
        call.set_here(WAY, way.quarter().degrees());
        call.queue(Command::Sound("secret", call.here().middle()));
        // The next cell is taken at once, before anything can step into it.
        call.set_here(PROGRESS, 1);
        call.queue(Command::SlideWall(call.here(), way, Fixed::ZERO));
        call.queue(Command::WakeCell(call.here()));
    }
}

fn advance(call: &mut Call, way: Angle) {
    let (here, travel) = (call.here(), call.get_here(TRAVEL).max(2));
    let progress = call.get_here(PROGRESS).saturating_add(1).min(travel);
    call.set_here(PROGRESS, progress % travel);
    let share = Number::from_int(progress).checked_div(Number::from_int(travel)).unwrap_or_default();
    call.queue(Command::SlideWall(here, way, share.fixed()));
    if progress == travel {
        call.set_here(CELLS, call.get_here(CELLS) - 1);
    }
    call.queue(Command::WakeCell(if progress == travel { here.toward(way) } else { here }));
}

fn can_go_on(call: &Call, way: Angle) -> bool {
    let (here, next) = (call.here(), call.here().toward(way));
    let (own, there) = (call.cell(here), call.cell(next));
    let bodies = call.all_nearby(next.middle(), Fixed(Fixed::CELL.0 / 2));
    let stops = |(entity, body): &(Entity, Body)| {
        body.is(EC_SOLID) || *entity == call.player() || call.get_from(*entity, STOPS) == Some(true)
    };
    call.get_here(CELLS) > 0
        && !there.is(EC_CELL_SOLID | EC_CELL_DOOR | EC_CELL_PORTAL)
        && there.low + there.rise <= own.low + STEP
        && !bodies.iter().any(stops)
        && !would_trap(call, next)
}

/// Whether a wall in `next` would cut the player off from the cell that this wall is leaving.
fn would_trap(call: &Call, next: CellPos) -> bool {
    let Some(player) = call.body_of(call.player()) else { return false };
    let reaches = |shut: Option<CellPos>| {
        let (mut seen, mut waiting) = (BTreeSet::from([player.at.cell()]), vec![player.at.cell()]);
        while let Some(cell) = waiting.pop() {
            for beside in WAYS.map(|way| cell.toward(way)) {
                if beside == call.here() {
                    return true;
                }
                let ground = call.cell(beside);
                let open = Some(beside) != shut && (!ground.is(EC_CELL_SOLID) || ground.is(EC_CELL_DOOR));
                waiting.extend((open && seen.insert(beside)).then_some(beside));
            }
        }
        false
    };
    !reaches(Some(next)) && reaches(None)
}
