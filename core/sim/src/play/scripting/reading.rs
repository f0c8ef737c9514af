//! What the words of a script that only read mean in a room.

use std::ops::ControlFlow;

use embercast_script::{Builtin, Place, Property, Role};
use embercast_world::Spaces;
use gameplay_api::abi::{EC_DISCARDED, EC_GROUNDED};
use gameplay_api::{Angle, CellPos, Element, Entity, Fixed, Name, Number, Value, Vec3};

use crate::play::{OpenScreens, Progress};
use crate::world::{Actor, Owner, Path, World};
use crate::{Input, Rules};

/// A room, as one entity's or one cell's script sees it.
#[derive(Clone, Copy)]
pub(super) struct Reading<'a> {
    pub(super) rules: &'a Rules,
    pub(super) world: &'a World,
    pub(super) progress: &'a Progress,
    pub(super) input: &'a Input,
    pub(super) flashlight: bool,
    pub(super) screens: &'a OpenScreens,
    pub(super) owner: Owner,
    pub(super) other: Entity,
}

/// The answer to a question.
pub(super) enum Found {
    One(Value),
    /// The items of a list.
    Many(Element, Vec<Value>),
    Path(Path),
    /// A name that the room may not know the spelling of.
    Spelt(String),
}

impl<T: Into<Value>> From<T> for Found {
    fn from(value: T) -> Self {
        Self::One(value.into())
    }
}

impl<'a> Reading<'a> {
    #[inline]
    pub(super) fn role(&self, role: Role) -> Entity {
        match role {
            Role::Own => self.owner.entity(),
            Role::Other => self.other,
            Role::Player => self.world.player,
        }
    }

    #[inline]
    pub(super) fn get(&self, of: Option<Entity>, place: Place) -> Value {
        let world = self.world;
        let rules = self.rules;
        match (of.map_or(self.owner, Owner::Entity), place) {
            (_, Place::Flag(name)) => self.progress.flag(name).into(),
            (Owner::Cell(cell), Place::Property(property)) => self.of_cell(cell, property),
            (Owner::Entity(entity), Place::Property(property)) => match world.entities.get(entity) {
                Some(actor) => self.of_entity(actor, property),
                None => property.ty().zero(),
            },
            (owner, Place::Field(field)) => {
                let value = match owner {
                    Owner::Entity(entity) => {
                        world.entities.get(entity).and_then(|actor| actor.field(rules, field))
                    }
                    Owner::Cell(cell) => world.terrain.field(rules, cell, field),
                };
                value.map_or_else(
                    || rules.program.field(field).initial.ty().zero(),
                    |value| self.unless_gone(value),
                )
            }
        }
    }

    #[inline]
    fn of_entity(&self, actor: &Actor, property: Property) -> Value {
        let body = &actor.body;
        let rules = self.rules;
        match property {
            Property::At => body.at.into(),
            Property::Vel => body.vel.into(),
            Property::Impact => body.impact.into(),
            Property::Facing => actor.facing().into(),
            Property::Pitch => actor.pitch().into(),
            Property::Health => actor.health().into(),
            Property::HalfWidth => body.half_width.into(),
            Property::Height => body.height.into(),
            Property::Grounded => body.is(EC_GROUNDED).into(),
            Property::Depth => self.world.terrain.depth(body.at).into(),
            Property::Discarded => body.is(EC_DISCARDED).into(),
            Property::Attached => body.attached.into(),
            Property::Support => self.unless_gone(body.support.into()),
            Property::Ticks => i32::try_from(actor.ticks).unwrap_or(i32::MAX).into(),
            Property::State => Name::of(&actor.state(rules).name).into(),
            Property::Kind => Name::of(&rules.kind(actor.kind).name).into(),
            Property::Name => actor.name.into(),
            Property::Cast => rules.kind(actor.kind).cast.into(),
        }
    }

    fn of_cell(&self, cell: CellPos, property: Property) -> Value {
        let terrain = &self.world.terrain;
        match property {
            Property::Facing => terrain.at(cell).facing.degrees().into(),
            Property::Name => {
                let name = self.written_cell(cell).and_then(|cell| cell.name.as_ref());
                name.map_or(Name::NONE, |name| Name::of(name)).into()
            }
            Property::At => terrain.floor_of(cell).into(),
            _ => property.ty().zero(),
        }
    }

    /// The script's own cell, or the one that its entity is in.
    pub(super) fn own_cell(&self) -> CellPos {
        let of_entity = || Some(self.world.terrain.cell_of(self.world.entities.get(self.owner.entity())?));
        self.owner.cell().or_else(of_entity).unwrap_or_default()
    }

    pub(super) fn written_cell(&self, cell: CellPos) -> Option<&'a embercast_world::Cell> {
        self.world.terrain.written(self.world.terrain.origin(cell))
    }

    /// A variable that holds an entity which has been removed holds nobody.
    fn unless_gone(&self, value: Value) -> Value {
        match value {
            Value::Entity(entity) if self.world.entities.live(entity).is_none() => Entity::NOBODY.into(),
            _ => value,
        }
    }

    pub(super) fn own<T: From<Value>>(&self, property: Property) -> T {
        self.get(None, Place::Property(property)).into()
    }

    /// The answer to a call, if it is one that only reads.
    #[inline]
    pub(super) fn ask(&self, builtin: Builtin, arguments: &[Value]) -> Option<Found> {
        let world = self.world;
        let first = arguments.first().copied().unwrap_or(Number::ONE.into());
        let here = || self.own::<Vec3>(Property::At);
        Some(match builtin {
            Builtin::Distance => {
                let place = self.place_of(arguments.first().copied().unwrap_or(world.player.into()));
                place.map_or(Fixed(i32::MAX), |place| (place - here()).length()).into()
            }
            Builtin::Solid => {
                let offset = Vec3::new(first.into(), arguments[1].into(), arguments[2].into());
                world.terrain.is_solid(here() + offset).into()
            }
            Builtin::Ahead => Angle::from_degrees(self.own(Property::Facing)).step(first.into()).into(),
            Builtin::Named => world.entities.named(first.into()).next().unwrap_or_default().into(),
            Builtin::Count => {
                let kind = self.rules.kind_named(first.into());
                kind.map_or(0, |kind| world.census[kind]).into()
            }
            Builtin::Opening => {
                let cells = world.terrain.named.get(&first.into()).into_iter().flatten();
                let door = cells.map(|cell| world.terrain.space(*cell)).find(|space| space.has_door());
                door.map_or(Fixed::ZERO, |door| door.opening()).into()
            }
            Builtin::Carries => {
                world.entities.carriers(first.into()).any(|above| above.handle == self.owner.entity()).into()
            }
            Builtin::Inside => world.has_property(self.own_cell(), first.into()).into(),
            Builtin::HasKey => self.progress.has_key(first.into()).into(),
            Builtin::Won => self.progress.won.into(),
            Builtin::Skill => (self.progress.skill as i32).into(),
            Builtin::Peaceful => self.rules.peaceful.into(),
            Builtin::Held | Builtin::Pressed => {
                let actions = if builtin == Builtin::Held { self.input.held } else { self.input.pressed };
                self.rules.action(first.into()).is_some_and(|action| actions.has(action)).into()
            }
            Builtin::Nearby => self.nearby(first, arguments[1].into()),
            Builtin::Within => self.within(first.into(), arguments[1].into()),
            Builtin::Every => self.every(first.into()),
            Builtin::IsA => world
                .entities
                .get(first.into())
                .is_some_and(|it| self.rules.is_a(it.kind, arguments[1].into()))
                .into(),
            Builtin::Room => Found::Spelt(world.stage.room.id.to_lowercase()),
            Builtin::Turning => self.input.turn.signed_degrees().into(),
            Builtin::World(call) => return self.ask_world(call, arguments),
            Builtin::Screen(call) => return self.ask_screens(call, arguments),
            _ => return None,
        })
    }

    /// Those of the entities over a square that pass a test, the nearest to its middle first.
    fn entities_near(&self, middle: Vec3, half_width: Fixed, passes: impl Fn(&Actor) -> bool) -> Found {
        let mut found = Vec::new();
        self.world.each_near(middle, half_width.max(Fixed::ONE), |actor| {
            found.extend(passes(actor).then(|| ((actor.body.at - middle).length(), actor.handle)));
            ControlFlow::Continue(())
        });
        found.sort_unstable();
        Found::Many(Element::Entity, found.into_iter().map(|(_, entity)| entity.into()).collect())
    }

    /// An entity that is the middle is left out.
    fn nearby(&self, middle: Value, radius: Fixed) -> Found {
        let Some(place) = self.place_of(middle) else { return Found::Many(Element::Entity, Vec::new()) };
        let is_near =
            |actor: &Actor| middle != actor.handle.into() && (actor.body.at - place).length() <= radius;
        self.entities_near(place, radius, is_near)
    }

    fn within(&self, one: Vec3, other: Vec3) -> Found {
        let half = (other - one) * Fixed::ratio(1, 2);
        let is_between = |at: Fixed, a: Fixed, b: Fixed| (a.min(b)..=a.max(b)).contains(&at);
        self.entities_near(one + half, half.x.abs().max(half.y.abs()), |actor| {
            is_between(actor.body.at.x, one.x, other.x) && is_between(actor.body.at.y, one.y, other.y)
        })
    }

    /// In the order in which they were made.
    fn every(&self, ancestor: Name) -> Found {
        let census = &self.world.census;
        let counts: Vec<bool> =
            (0..census.len()).map(|kind| census[kind] > 0 && self.rules.is_a(kind, ancestor)).collect();
        let mut found = Vec::new();
        if counts.contains(&true) {
            let wanted = |actor: &&Actor| counts[actor.kind] && !actor.body.is(EC_DISCARDED);
            found.extend(self.world.entities.iter().filter(wanted).map(|actor| actor.handle));
        }
        found.sort_unstable();
        Found::Many(Element::Entity, found.into_iter().map(Value::from).collect())
    }

    /// An entity's feet, unless it is gone; or a vector itself.
    pub(super) fn place_of(&self, spot: Value) -> Option<Vec3> {
        match spot {
            Value::Entity(entity) => self.world.entities.get(entity).map(|actor| actor.body.at),
            place => Some(place.into()),
        }
    }
}
