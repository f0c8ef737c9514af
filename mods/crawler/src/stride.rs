//! Walking from the middle of one cell to the middle of the next. Whoever sets out for a cell has it to himself.

use gameplay_api::abi::{EC_CELL_PORTAL, EC_SOLID};
use gameplay_api::sdk::{Answer, Body, Call, Controller, Field, Function, Key};
use gameplay_api::{Angle, CellPos, Entity, Fixed, Type, Value, Vec3, fields};

/// At how many places on the way to the next cell the ground is tried, so that a slope is not taken for a step.
const TRIES: i16 = 4;

fields! {
    FIELDS:
    /// How many ticks a step takes.
    TICKS: i32 = "stride.ticks", 14;
    /// How many ticks of the present step are left; 0 while it stands.
    LEFT: i32 = "stride.left", 0;
    /// Where that step leads.
    GOAL: Vec3 = "stride.goal", Vec3::ZERO;
}

/// The keys of the fields of a stride, in some declaration's list.
#[derive(Clone, Copy)]
pub(crate) struct Legs {
    pub(crate) ticks: Key<i32>,
    pub(crate) left: Key<i32>,
    pub(crate) goal: Key<Vec3>,
}

const LEGS: Legs = Legs { ticks: TICKS, left: LEFT, goal: GOAL };

impl Legs {
    /// Where an entity stands, or will when its step ends.
    fn destination(self, call: &Call, entity: Entity, body: &Body) -> Vec3 {
        let is_walking = call.get_from(entity, self.left).is_some_and(|left| left > 0);
        call.get_from(entity, self.goal).filter(|_| is_walking).unwrap_or(body.at)
    }

    /// The solid body, other than the call's own, that stands in a cell or is on its way there.
    pub(crate) fn holder_of(self, call: &Call, cell: CellPos) -> Option<(Entity, Body)> {
        call.all_nearby(cell.middle(), Fixed::CELL).into_iter().find(|(entity, body)| {
            let destination = self.destination(call, *entity, body);
            // Under a hole, a cell goes on up past other storeys.
            let is_level = call.storeys() == 1 || (body.at.z - call.body().at.z).abs() < Fixed::CELL;
            *entity != call.entity()
                && body.is(EC_SOLID)
                && call.cell_at(destination + Vec3::up(body.step)) == cell
                && is_level
        })
    }

    /// Whether the call's entity can step into the next cell that way.
    pub(crate) fn can_go(self, call: &Call, way: Angle) -> bool {
        let body = call.body();
        let next = next_cell(call, way);
        let is_barred = call.cell(next).is(EC_CELL_PORTAL) && call.entity() != call.player();
        let shift = (next.middle() - body.at).level();
        let mut height = body.at.z;
        for tried in 1..=TRIES {
            let at = Vec3 { z: height, ..body.at + shift * Fixed::ratio(tried, TRIES) };
            match call.floor_at(at) {
                Some(floor) => height = height.max(floor),
                None => return false,
            }
        }
        !is_barred && self.holder_of(call, next).is_none()
    }

    pub(crate) fn set_out(self, call: &mut Call, cell: CellPos) {
        call.set(self.goal, Vec3 { z: call.body().at.z, ..cell.middle() });
        call.set(self.left, call.get(self.ticks).max(1));
    }
}

/// The cell that the call's entity would step into that way. From the top of a stair, it is on the storey above.
pub(crate) fn next_cell(call: &Call, way: Angle) -> CellPos {
    let body = call.body();
    call.cell_at(Vec3 { z: body.middle().z, ..body.at.cell().toward(way).middle() })
}

pub(crate) struct Stride;

impl Controller for Stride {
    const NAME: &str = "stride";
    const HELP: &str =
        "Walks the step that has been started, and else stands. Raises an event when a step ends.";
    const FIELDS: &[Field] = FIELDS;

    fn think(call: &mut Call) -> Answer {
        let left = call.get(LEFT);
        let rest = call.get(GOAL) - call.body().at;
        // The last tick takes all that is left, so a step ends exactly in the middle.
        let share = |length: Fixed| if left > 0 { Fixed(length.0 / left) } else { Fixed::ZERO };
        let vel = &mut call.body_mut().vel;
        vel.x = share(rest.x);
        vel.y = share(rest.y);
        Answer::None
    }

    fn react(call: &mut Call) -> Answer {
        let left = call.get(LEFT);
        call.set(LEFT, (left - 1).max(0));
        if left != 1 {
            return Answer::None;
        }
        let at = call.body().at;
        let goal = call.get(GOAL);
        // Something has got in the way, such as a door that was closing.
        if at.cell() != goal.cell() {
            LEGS.set_out(call, at.cell());
        }
        Answer::Event
    }
}

/// The way from the call's entity toward a place, to the nearest quarter.
fn way_to(call: &Call, place: Vec3) -> Angle {
    (place - call.body().at).heading().quarter()
}

pub(crate) struct CanStride;

impl Function for CanStride {
    const NAME: &str = "can_stride";
    const HELP: &str = "Whether it stands, and the next cell toward a place is free for it.";
    const FIELDS: &[Field] = FIELDS;
    const PARAMETERS: &[Type] = &[Type::Vector];
    const RESULT: Option<Type> = Some(Type::Number);

    fn run(call: &mut Call) -> Option<Value> {
        Some((call.get(LEFT) == 0 && LEGS.can_go(call, way_to(call, call.argument(0)))).into())
    }
}

pub(crate) struct StrideTo;

impl Function for StrideTo {
    const NAME: &str = "stride_to";
    const HELP: &str = "Turns toward a place, and starts a step into the next cell that way if it can.";
    const FIELDS: &[Field] = FIELDS;
    const PARAMETERS: &[Type] = &[Type::Vector];

    fn run(call: &mut Call) -> Option<Value> {
        let way = way_to(call, call.argument(0));
        call.body_mut().facing = way;
        if call.get(LEFT) == 0 && LEGS.can_go(call, way) {
            LEGS.set_out(call, call.body().at.cell().toward(way));
        }
        None
    }
}

pub(crate) struct Destination;

impl Function for Destination {
    const NAME: &str = "destination";
    const HELP: &str = "Where an entity stands, or will when its step ends.";
    const FIELDS: &[Field] = FIELDS;
    const PARAMETERS: &[Type] = &[Type::Entity];
    const RESULT: Option<Type> = Some(Type::Vector);

    fn run(call: &mut Call) -> Option<Value> {
        let entity = call.argument(0);
        Some(call.body_of(entity).map_or(Vec3::ZERO, |body| LEGS.destination(call, entity, &body)).into())
    }
}
