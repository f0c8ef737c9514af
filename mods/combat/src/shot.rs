//! Aiming and shooting, for the player and his enemies alike. Whoever shoots does so with its own `weapon.` fields.

use gameplay_api::abi::EC_SOLID;
use gameplay_api::sdk::{Body, Call, Command, Field, Function, Hit};
use gameplay_api::{Angle, Entity, Fixed, Name, Number, Type, Value, Vec3, fields};

use crate::blast::{is_target, make_noise};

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
    DAMAGE: Number = "weapon.damage", Number::from_int(10);
    /// What its damage is called. With none, that is `shot`.
    CAUSE: Name = "weapon.cause", Name::NONE;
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
    /// The sprite that it paints where it hits a wall, or `none`. Left empty, a `shot` paints `bullet_hole`.
    DECAL: Name = "weapon.decal", Name::NONE;
    /// An entity's variable: whether it stops a shot that crosses its box, if it is solid.
    STOPS: bool = "stops_shots", true;
}

/// What a shot comes to, and where.
enum Struck {
    Target(Entity, Vec3),
    /// A solid body that can't be hurt.
    Cover(Vec3),
    Cell(Hit),
}

/// The first of these bodies that a straight line goes into, and where. One that it starts in lets it out.
fn first_crossed(bodies: &[(Entity, Body)], from: Vec3, to: Vec3) -> Option<(Entity, Body, Vec3)> {
    let crossed = bodies.iter().filter_map(|(entity, body)| Some((body.crossed(from, to)?, *entity, *body)));
    let (share, entity, body) = crossed
        .filter(|(share, ..)| *share > Fixed::ZERO)
        .min_by_key(|(share, entity, _)| (*share, *entity))?;
    Some((entity, body, from + (to - from) * share))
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

    /// The nearest living target that is within `width` of it and not hidden; or else whatever stops it.
    fn strike(&self, call: &Call, width: Fixed, reach: Fixed) -> Option<Struck> {
        let ahead = self.facing.step(Fixed::ONE);
        let right = (self.facing + Angle::SOUTH).step(Fixed::ONE);
        let half = reach * Fixed::ratio(1, 2);
        let mut near = call.all_nearby(self.point(half), half + width * 16);
        near.retain(|(entity, _)| *entity != call.entity());
        let aside = |body: &Body| (body.at - self.eye).level().dot(right).abs();
        let in_width = |body: &Body| aside(body) <= width * body.scale;
        // A target is no wider from a corner than from a side, so that it is as hard to hit from everywhere.
        let is_wide_of_it = |body: &Body| !in_width(body) && aside(body) <= body.half_width;
        let is_cover = |(entity, body): &(Entity, Body)| {
            body.is(EC_SOLID)
                && body.attached != call.entity()
                && (!is_target(body) || is_wide_of_it(body))
                && call.get_from(*entity, STOPS) != Some(false)
        };
        let cover: Vec<(Entity, Body)> = near.iter().copied().filter(is_cover).collect();

        let in_line = |(entity, body): (Entity, Body)| {
            let run = (body.at - self.eye).level().dot(ahead);
            let in_line = (Fixed::ZERO..=reach).contains(&run) && in_width(&body);
            (in_line && is_target(&body)).then_some((run, entity, body))
        };
        let mut targets: Vec<(Fixed, Entity, Body)> = near.into_iter().filter_map(in_line).collect();
        targets.sort_by_key(|(run, entity, _)| (*run, *entity));
        for (run, target, body) in targets {
            let shows = |at: &Vec3| first_crossed(&cover, self.eye, *at).is_none();
            if let Some(at) = self.hits(call, run, &body).find(shows) {
                return Some(Struck::Target(target, at));
            }
        }

        let wall = call.trace(self.eye, self.point(reach), 0);
        match first_crossed(&cover, self.eye, wall.map_or(self.point(reach), |wall| wall.at)) {
            Some((entity, body, at)) if is_target(&body) => Some(Struck::Target(entity, at)),
            Some((.., at)) => Some(Struck::Cover(at)),
            None => wall.map(Struck::Cell),
        }
    }

    /// Where the grid lets it hit a body that it crosses after `run`. If it passes above or below, it is bent to
    /// whatever part shows.
    fn hits(&self, call: &Call, run: Fixed, body: &Body) -> impl Iterator<Item = Vec3> {
        let on_line = self.point(run);
        let top = body.at.z + body.height;
        let nearest = on_line.z.clamp(body.at.z + Fixed::ONE.min(body.height), top);
        let bent = [body.middle().z, top].into_iter().filter(move |_| nearest != on_line.z);
        let clear = move |at: &Vec3| {
            call.trace(self.eye, *at, 0).is_none()
                && call.trace(*at, Vec3 { z: at.z, ..body.at }, 0).is_none()
        };
        let heights = [nearest]
            .into_iter()
            .chain(bent)
            .filter(move |_| (nearest - on_line.z).abs() <= HEIGHT_SLACK + run);
        heights.map(move |z| Vec3 { z, ..on_line }).filter(clear)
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
        let body = call.body();
        let reach = call.get(REACH).clamp(Fixed::ZERO, FARTHEST);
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
        } else {
            match line.strike(call, call.get(WIDTH), reach) {
                Some(Struck::Target(target, at)) => {
                    let cause = Some(call.get(CAUSE)).filter(|cause| *cause != Name::NONE);
                    call.queue(Command::DamageOf(
                        target,
                        call.get(DAMAGE),
                        cause.unwrap_or_else(|| call.name("shot")),
                    ));
                    if target != call.player() {
                        mark(call, call.get(BODY_MARK), at, MARK_GAP * 2);
                    }
                }
                Some(Struck::Cover(at)) => mark(call, call.get(WALL_MARK), at, MARK_GAP),
                Some(Struck::Cell(wall)) => {
                    call.queue(Command::ShootCell(wall.cell));
                    mark(call, call.get(WALL_MARK), wall.at, MARK_GAP);
                    leave_decal(call, line.eye, line.point(reach));
                }
                None => {}
            }
        }
        make_noise(call, call.get(NOISE));
        None
    }
}

/// Paints the weapon's mark on whatever of the grid stops a line.
fn leave_decal(call: &mut Call, from: Vec3, to: Vec3) {
    let fires_bullets = [Name::NONE, Name::of("shot")].contains(&call.get(CAUSE));
    if let Some(sprite) =
        call.spelling(call.get(DECAL)).or_else(|| fires_bullets.then(|| "bullet_hole".into()))
    {
        call.add_decal(&sprite, from, to, None);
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
        call.set(DAMAGE, call.get_kind(kind, DAMAGE).unwrap_or_default());
        for key in [WIDTH, REACH, NOISE, FLASH] {
            call.set(key, call.get_kind(kind, key).unwrap_or_default());
        }
        for key in [CAUSE, PROJECTILE, SOUND, WALL_MARK, BODY_MARK, DECAL] {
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
        body.facing = line.facing;
        body.pitch = Vec3::new(Fixed::ONE, line.slope, Fixed::ZERO).heading();
        None
    }
}

pub(crate) struct InLine;

impl Function for InLine {
    const NAME: &str = "in_line";
    const HELP: &str = "Whether a shot at an entity would hit it: it is in reach, with no wall, glass, cover or other target between.";
    const FIELDS: &[Field] = FIELDS;
    const PARAMETERS: &[Type] = &[Type::Entity];
    const RESULT: Option<Type> = Some(Type::Number);

    fn run(call: &mut Call) -> Option<Value> {
        let body = call.body();
        let wanted = call.argument::<Entity>(0);
        let reach = call.get(REACH).min(FARTHEST);
        let hits = |target: Body| {
            let line = Line::toward(&body, &target);
            let run = (target.at - body.at).level().length();
            // The grid is asked first, since it is far cheaper than a search for all who may be in the way.
            run <= reach
                && line.hits(call, run, &target).next().is_some()
                && matches!(line.strike(call, call.get(WIDTH), run + Fixed::ONE), Some(Struck::Target(hit, _)) if hit == wanted)
        };
        Some(call.body_of(wanted).is_some_and(hits).into())
    }
}
