//! Aiming and shooting, for the player and his enemies alike. Whoever shoots does so with its own `weapon.` fields.

use gameplay_api::abi::{EC_DISCARDED, EC_TARGET};
use gameplay_api::sdk::{Body, Call, Command, Field, Function};
use gameplay_api::{Angle, Entity, Fixed, Name, Type, Value, Vec3, fields};

/// How far above or below the line of sight a target is still hit: this much, and as much again as it is away.
const HEIGHT_SLACK: Fixed = Fixed::from_int(32);
/// How far in front of what was hit its mark is put, and how far below, so that its middle is on the line.
const MARK_GAP: Fixed = Fixed::from_int(6);
/// How far below the eyes a projectile's feet start.
const MUZZLE_DROP: Fixed = Fixed::from_int(14);
/// The longest shot, which keeps every product of two lengths' parts in range.
const FARTHEST: Fixed = Fixed::from_int(8192);

fields! {
    FIELDS:
    /// How far to the side of the line a target's middle is still hit, in units, times its scale.
    WIDTH: Fixed = "weapon.width", Fixed::from_int(16);
    /// How far it hits, in units.
    REACH: Fixed = "weapon.reach", Fixed::from_int(1536);
    /// The health that a hit takes.
    DAMAGE: Fixed = "weapon.damage", Fixed::from_int(10);
    /// The kind that it throws, if it does not hit at once.
    PROJECTILE: Name = "weapon.projectile", Name::NONE;
    /// What it sounds like.
    SOUND: Name = "weapon.sound", Name::NONE;
    /// How far enemies hear it, in units.
    NOISE: Fixed = "weapon.noise", Fixed::ZERO;
    /// For how many ticks it lights the room, when the player fires it.
    FLASH: Fixed = "weapon.flash", Fixed::ZERO;
    /// The kind that appears where it hits a wall.
    WALL_MARK: Name = "weapon.wall_mark", Name::NONE;
    /// The kind that appears where it hits a target.
    BODY_MARK: Name = "weapon.body_mark", Name::NONE;
}

/// Whether weapons can hurt it.
pub(crate) fn is_target(body: &Body) -> bool {
    body.is(EC_TARGET) && body.health > 0 && !body.is(EC_DISCARDED)
}

/// Where a shot starts, and where it goes.
struct Line {
    eye: Vec3,
    facing: Angle,
    /// Its rise for each unit of its run.
    slope: Fixed,
}

impl Line {
    fn of(body: &Body) -> Self {
        let slope = body.pitch.sin().checked_div(body.pitch.cos()).unwrap_or_default();
        Self { eye: body.eye(), facing: body.facing, slope }
    }

    fn toward(body: &Body, target: &Body) -> Self {
        let way = target.at + Vec3::up(target.height * Fixed::ratio(3, 4)) - body.eye();
        let slope = way.z.checked_div(way.level().length()).unwrap_or_default();
        Self { eye: body.eye(), facing: way.heading(), slope: slope.limit(Fixed::ONE) }
    }

    fn point(&self, run: Fixed) -> Vec3 {
        self.eye + self.facing.step(run) + Vec3::up(self.slope * run)
    }

    /// The nearest living target that it crosses before the grid stops it, and where.
    fn first_target(&self, call: &Call, width: Fixed, reach: Fixed) -> Option<(Entity, Vec3)> {
        let (ahead, right) = (self.facing.step(Fixed::ONE), (self.facing + Angle::SOUTH).step(Fixed::ONE));
        let crossed = |(entity, body): (Entity, Body)| {
            let offset = (body.at - self.eye).level();
            let (run, aside) = (offset.dot(ahead), offset.dot(right).abs());
            let in_line = (Fixed::ZERO..=reach).contains(&run) && aside <= width * body.scale;
            (in_line && is_target(&body) && entity != call.entity()).then_some((run, entity, body))
        };
        let half = reach * Fixed::ratio(1, 2);
        let near = call.all_nearby(self.point(half), half + width * 16);
        let mut crossed: Vec<(Fixed, Entity, Body)> = near.into_iter().filter_map(crossed).collect();
        crossed.sort_by_key(|(run, entity, _)| (*run, *entity));
        crossed.iter().find_map(|(run, entity, body)| Some((*entity, self.hit(call, *run, body)?)))
    }

    /// Where it hits a body that it crosses after `run`. If it passes above or below, it is bent to whatever part shows.
    fn hit(&self, call: &Call, run: Fixed, body: &Body) -> Option<Vec3> {
        let (on_line, top) = (self.point(run), body.at.z + body.height);
        let nearest = on_line.z.clamp(body.at.z + Fixed::ONE.min(body.height), top);
        let bent = [body.middle().z, top].into_iter().filter(|_| nearest != on_line.z);
        let clear = |at: &Vec3| {
            call.trace(self.eye, *at, 0).is_none()
                && call.trace(*at, Vec3 { z: at.z, ..body.at }, 0).is_none()
        };
        let heights =
            [nearest].into_iter().chain(bent).filter(|_| (nearest - on_line.z).abs() <= HEIGHT_SLACK + run);
        heights.map(|z| Vec3 { z, ..on_line }).find(clear)
    }
}

pub(crate) struct Shoot;

impl Function for Shoot {
    const NAME: &str = "shoot";
    const HELP: &str =
        "Fires the way that it faces, with its own `weapon.` fields. In a peaceful game it does nothing.";
    const FIELDS: &[Field] = FIELDS;

    fn run(call: &mut Call) -> Option<Value> {
        if call.peaceful() {
            return None;
        }
        let (body, reach) = (call.body(), call.get(REACH).clamp(Fixed::ZERO, FARTHEST));
        let line = Line::of(&body);
        if let Some(sound) = call.spelling(call.get(SOUND)) {
            call.queue(Command::Sound(&sound, body.at));
        }
        if call.entity() == call.player() {
            call.queue(Command::Flash(call.get(FLASH)));
        }
        let mark = |call: &mut Call, kind: Name, at: Vec3, gap: Fixed| {
            call.queue(Command::Spawn(kind, at - body.facing.step(gap) - Vec3::up(MARK_GAP), body.facing));
        };
        if call.get(PROJECTILE) != Name::NONE {
            let muzzle = Vec3 { z: (line.eye.z - MUZZLE_DROP).max(body.at.z), ..line.eye };
            call.queue(Command::Spawn(call.get(PROJECTILE), muzzle, body.facing));
        } else if let Some((target, at)) = line.first_target(call, call.get(WIDTH), reach) {
            call.queue(Command::Damage(target, call.get(DAMAGE)));
            if target != call.player() {
                mark(call, call.get(BODY_MARK), at, MARK_GAP * 2);
            }
        } else if let Some(wall) = call.trace(line.eye, line.point(reach), 0) {
            call.queue(Command::ShootCell(wall.cell));
            mark(call, call.get(WALL_MARK), wall.at, MARK_GAP);
        }
        crate::blast::make_noise(call, call.get(NOISE));
        None
    }
}

pub(crate) struct Wield;

impl Function for Wield {
    const NAME: &str = "wield";
    const HELP: &str = "Takes the `weapon.` fields of a kind for its own, to `shoot` with.";
    const FIELDS: &[Field] = FIELDS;
    const PARAMETERS: &[Type] = &[Type::Name];

    fn run(call: &mut Call) -> Option<Value> {
        let kind: Name = call.argument(0);
        for key in [WIDTH, REACH, DAMAGE, NOISE, FLASH] {
            call.set(key, call.get_kind(kind, key).unwrap_or_default());
        }
        for key in [PROJECTILE, SOUND, WALL_MARK, BODY_MARK] {
            call.set(key, call.get_kind(kind, key).unwrap_or_default());
        }
        None
    }
}

pub(crate) struct Aim;

impl Function for Aim {
    const NAME: &str = "aim";
    const HELP: &str = "Turns to an entity, and looks up or down at it.";
    const PARAMETERS: &[Type] = &[Type::Entity];

    fn run(call: &mut Call) -> Option<Value> {
        let line = Line::toward(&call.body(), &call.body_of(call.argument(0))?);
        let body = call.body_mut();
        (body.facing, body.pitch) = (line.facing, Vec3::new(Fixed::ONE, line.slope, Fixed::ZERO).heading());
        None
    }
}

pub(crate) struct InLine;

impl Function for InLine {
    const NAME: &str = "in_line";
    const HELP: &str = "Whether a shot at an entity would hit it: it is in reach, with no wall, glass or other target between.";
    const FIELDS: &[Field] = FIELDS;
    const PARAMETERS: &[Type] = &[Type::Entity];
    const RESULT: Option<Type> = Some(Type::Number);

    fn run(call: &mut Call) -> Option<Value> {
        let (body, wanted, reach) = (call.body(), call.argument::<Entity>(0), call.get(REACH).min(FARTHEST));
        let hits = |target: Body| {
            let (line, run) = (Line::toward(&body, &target), (target.at - body.at).level().length());
            // The grid is asked first, since it is far cheaper than a search for all who may be in the way.
            run <= reach
                && line.hit(call, run, &target).is_some()
                && line
                    .first_target(call, call.get(WIDTH), run + Fixed::ONE)
                    .is_some_and(|(hit, _)| hit == wanted)
        };
        Some(call.body_of(wanted).is_some_and(hits).into())
    }
}
