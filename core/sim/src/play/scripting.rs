//! What the words of a script mean in a room.

use embercast_script::{Action, Builtin, Context, Expr, FieldId, Place, Property, Role, Setting};
use embercast_world::{Problem, Spaces};
use gameplay_api::abi::{EC_DISCARDED, EC_GROUNDED, EcValue};
use gameplay_api::sdk::Command;
use gameplay_api::{Angle, CellPos, Entity, Fixed, Name, Number, Value, Vec3};

use super::damage::LETHAL;
use super::{Invocation, Play};
use crate::fault::Outcome;
use crate::world::Actor;
use crate::{Fault, Shown};

/// Whose script is running.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Owner {
    /// A condition that stands in the room is nobody's.
    Entity(Entity),
    Cell(CellPos),
}

impl Owner {
    fn entity(self) -> Entity {
        if let Self::Entity(entity) = self { entity } else { Entity::NOBODY }
    }

    fn cell(self) -> Option<CellPos> {
        if let Self::Cell(cell) = self { Some(cell) } else { None }
    }
}

struct Script<'s, 'a> {
    play: &'s mut Play<'a>,
    owner: Owner,
    other: Entity,
}

/// A fault, whose entity is filled in if it is a script's.
struct Stop(Box<Fault>);

impl From<Problem> for Stop {
    fn from(problem: Problem) -> Self {
        Self(Box::new(Fault::Script { entity: String::new(), problem }))
    }
}

impl Play<'_> {
    #[inline]
    fn script<T>(
        &mut self,
        owner: Owner,
        other: Entity,
        run: impl FnOnce(&mut Script) -> Result<T, Stop>,
    ) -> Outcome<T> {
        run(&mut Script { play: self, owner, other }).map_err(|Stop(mut fault)| {
            if let Fault::Script { entity, .. } = &mut *fault {
                *entity = self.world.label_or_cell(owner.entity(), owner.cell());
            }
            fault
        })
    }

    pub(crate) fn eval(&mut self, owner: Owner, other: Entity, expr: &Expr) -> Outcome<Value> {
        self.script(owner, other, |script| expr.eval(script))
    }

    pub(super) fn holds(&mut self, owner: Owner, other: Entity, condition: Option<&Expr>) -> Outcome<bool> {
        condition.map_or(Ok(true), |condition| Ok(self.eval(owner, other, condition)?.is_true()))
    }

    pub(super) fn run(&mut self, owner: Owner, other: Entity, actions: &[Action]) -> Outcome {
        self.script(owner, other, |script| actions.iter().try_for_each(|action| action.run(script)))
    }

    /// Gives fields their first values: those that are `given`, and the script's for the rest.
    pub(crate) fn initialise(
        &mut self,
        owner: Owner,
        settings: &[Setting],
        given: &[(FieldId, Value)],
    ) -> Outcome {
        self.script(owner, Entity::NOBODY, |script| {
            given.iter().for_each(|(field, value)| script.set(None, Place::Field(*field), *value));
            for setting in
                settings.iter().filter(|setting| given.iter().all(|(field, _)| *field != setting.field))
            {
                let value = setting.value.eval(script)?;
                script.set(None, Place::Field(setting.field), value);
            }
            Ok(())
        })
    }
}

impl Script<'_, '_> {
    fn of_entity(&self, actor: &Actor, property: Property) -> Value {
        let (body, rules) = (&actor.body, self.play.rules);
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
            Property::Depth => self.play.world.terrain.depth(body.at).into(),
            Property::Discarded => body.is(EC_DISCARDED).into(),
            Property::Attached => body.attached.into(),
            Property::Support => self.unless_gone(body.support.into()),
            Property::Ticks => i32::try_from(actor.ticks).unwrap_or(i32::MAX).into(),
            Property::State => Name::of(&actor.state(rules).name).into(),
            Property::Kind => Name::of(&rules.kind(actor.kind).name).into(),
            Property::Name => actor.name.into(),
        }
    }

    fn of_cell(&self, cell: CellPos, property: Property) -> Value {
        let (terrain, middle) = (&self.play.world.terrain, cell.middle());
        match property {
            Property::Facing => terrain.at(cell).facing.degrees().into(),
            Property::Name => {
                let name = self.written_cell(cell).and_then(|cell| cell.name.as_ref());
                name.map_or(Name::NONE, |name| Name::of(name)).into()
            }
            _ => terrain.ground_at(middle.x, middle.y).into(),
        }
    }

    fn written_cell(&self, cell: CellPos) -> Option<&embercast_world::Cell> {
        self.play.world.stage.room.grid.get(self.play.world.terrain.origin(cell))
    }

    /// Whether the `if` that the room gave the owner holds. With `act`, its `do` is then run.
    fn wired(&mut self, act: bool) -> Result<bool, Stop> {
        let world = &*self.play.world;
        let (wires, placed) = (world.stage.wires.clone(), &world.stage.room.entities);
        let wiring = match self.owner {
            Owner::Entity(entity) => {
                world.entities.get(entity).and_then(|actor| Some(&placed.get(actor.placed? as usize)?.wiring))
            }
            Owner::Cell(cell) => self.written_cell(cell).map(|cell| &cell.wiring),
        };
        let Some(wire) = wiring.and_then(|wiring| wires.get(wiring)) else { return Ok(true) };
        let holds = wire.condition.as_ref().map_or(Ok(true), |it| it.eval(self).map(Value::is_true))?;
        wire.actions.iter().filter(|_| act && holds).try_for_each(|action| action.run(self))?;
        Ok(holds)
    }

    /// A variable that holds an entity which has been removed holds nobody.
    fn unless_gone(&self, value: Value) -> Value {
        match value {
            Value::Entity(entity) if self.play.world.entities.live(entity).is_none() => Entity::NOBODY.into(),
            _ => value,
        }
    }

    fn own<T: From<Value>>(&self, property: Property) -> T {
        self.get(None, Place::Property(property)).into()
    }

    fn text(&self, name: Value) -> String {
        self.play.world.stage.spelling(name.into()).unwrap_or_default().to_owned()
    }

    fn ask(&mut self, builtin: Builtin, arguments: &[Value]) -> Option<Value> {
        let (world, first) = (&*self.play.world, arguments.first().copied().unwrap_or(Number::ONE.into()));
        let here = || self.own::<Vec3>(Property::At);
        Some(match builtin {
            Builtin::Random => Number(i64::from(self.play.progress.random() >> Fixed::FRACTION_BITS))
                .saturating_mul(first.into())
                .into(),
            Builtin::Distance => {
                let place = match arguments.first().copied().unwrap_or(world.player.into()) {
                    Value::Entity(entity) => world.entities.get(entity).map(|actor| actor.body.at),
                    place => Some(place.into()),
                };
                place.map_or(Fixed(i32::MAX), |place| (place - here()).length()).into()
            }
            Builtin::Solid => {
                let offset = Vec3::new(first.into(), arguments[1].into(), arguments[2].into());
                world.terrain.is_solid(here() + offset).into()
            }
            Builtin::Ahead => Angle::from_degrees(self.own(Property::Facing)).step(first.into()).into(),
            Builtin::Named => world.entities.named(first.into()).next().unwrap_or_default().into(),
            Builtin::Count => {
                let kind = self.play.rules.kind_named(first.into());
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
            Builtin::Inside => world.has_property(here().cell(), first.into()).into(),
            Builtin::HasKey => self.play.progress.has_key(first.into()).into(),
            Builtin::Won => self.play.progress.won.into(),
            Builtin::Skill => (self.play.progress.skill as i32).into(),
            Builtin::Peaceful => self.play.rules.peaceful.into(),
            Builtin::Held | Builtin::Pressed => {
                let actions =
                    if builtin == Builtin::Held { self.play.input.held } else { self.play.input.pressed };
                self.play.rules.action(first.into()).is_some_and(|action| actions.has(action)).into()
            }
            _ => return None,
        })
    }

    fn command(&self, builtin: Builtin, arguments: &[Value]) -> Option<Command<String>> {
        let given = |index: usize, or: Value| arguments.get(index).copied().unwrap_or(or);
        let first = given(0, self.owner.entity().into());
        let signal = |signal: Name| match first {
            Value::Entity(entity) => Command::Signal(entity, signal),
            name => Command::SignalNamed(name.into(), signal),
        };
        let facing =
            |of| Angle::from_degrees(given(2, self.get(of, Place::Property(Property::Facing))).into());
        Some(match builtin {
            Builtin::Spawn => {
                Command::Spawn(first.into(), given(1, self.own(Property::At)).into(), facing(None))
            }
            Builtin::Remove => Command::Remove(first.into()),
            Builtin::Damage => Command::DamageBy(first.into(), arguments[1].into()),
            Builtin::Teleport => {
                Command::Teleport(first.into(), arguments[1].into(), facing(Some(first.into())))
            }
            Builtin::Attach => Command::Attach(first.into()),
            Builtin::Detach => Command::Attach(Entity::NOBODY),
            Builtin::Signal => signal(arguments[1].into()),
            Builtin::Open => signal(Name::of("open")),
            Builtin::Close => signal(Name::of("close")),
            Builtin::Light => Command::SetLight(first.into(), arguments[1].into()),
            Builtin::Toast => Command::Toast(Shown::new(self.play.world, first).to_string()),
            Builtin::GiveKey => Command::GiveKey(self.text(first)),
            Builtin::Fade => Command::Fade(first.into()),
            Builtin::Clear => Command::ClearCell(self.own::<Vec3>(Property::At).cell()),
            Builtin::Win => Command::Win,
            Builtin::Sound => Command::Sound(self.text(first), given(1, self.own(Property::At)).into()),
            Builtin::Music => Command::Music(self.text(first)),
            Builtin::Cutscene => Command::Cutscene(first.into()),
            Builtin::Dialogue => Command::Dialogue(first.into()),
            Builtin::Travel => {
                let parts: Vec<String> = arguments.iter().map(|name| self.text(*name)).collect();
                Command::Travel(parts.join("/"))
            }
            Builtin::TakeKey => Command::TakeKey(self.text(first)),
            _ => return None,
        })
    }
}

impl Context for Script<'_, '_> {
    type Fault = Stop;

    fn role(&self, role: Role) -> Entity {
        match role {
            Role::Own => self.owner.entity(),
            Role::Other => self.other,
            Role::Player => self.play.world.player,
        }
    }

    fn get(&self, of: Option<Entity>, place: Place) -> Value {
        let (world, rules) = (&*self.play.world, self.play.rules);
        match (of.map_or(self.owner, Owner::Entity), place) {
            (_, Place::Flag(name)) => self.play.progress.flag(name).into(),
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

    fn set(&mut self, of: Option<Entity>, place: Place, value: Value) {
        let Play { world, rules, progress, .. } = self.play;
        let owner = of.map_or(self.owner, Owner::Entity);
        match (place, owner.cell(), world.entities.get_mut(owner.entity())) {
            (Place::Flag(name), ..) => {
                progress.set_flag(world.stage.spelling(name).unwrap_or_default(), value.into())
            }
            (Place::Field(field), Some(cell), _) => drop(world.terrain.set_field(rules, cell, field, value)),
            (Place::Field(field), _, Some(actor)) => drop(actor.set_field(rules, field, value)),
            (Place::Property(Property::Vel), _, Some(actor)) => actor.body.vel = value.into(),
            (Place::Property(Property::Facing), _, Some(actor)) => actor.face(value.into()),
            (Place::Property(Property::Pitch), _, Some(actor)) => actor.look(value.into()),
            (Place::Property(Property::Health), _, Some(actor)) if Number::from(value) > Number::ZERO => {
                actor.set_health(value.into())
            }
            // Only damage takes the last of it, so that `die` is never missed.
            (Place::Property(Property::Health), _, Some(actor)) => {
                actor.set_health(actor.health().min(Number::ONE));
                self.play.order(Command::DamageBy(owner.entity(), LETHAL));
            }
            _ => {}
        }
    }

    fn builtin(&mut self, builtin: Builtin, arguments: &[Value]) -> Result<Value, Stop> {
        if let Builtin::Act | Builtin::Allowed = builtin {
            return self.wired(builtin == Builtin::Act).map(Value::from);
        }
        Ok(self.ask(builtin, arguments).unwrap_or_else(|| {
            if let Some(command) = self.command(builtin, arguments) {
                self.play.order(command);
            }
            Number::ZERO.into()
        }))
    }

    fn function(&mut self, index: usize, arguments: &[Value]) -> Result<Value, Stop> {
        let rules = self.play.rules;
        let (declared, signature) = &rules.mods.catalog.functions[index];
        let arguments: Vec<EcValue> = arguments.iter().map(|value| (*value).into()).collect();
        let about = Invocation {
            owner: declared.owner,
            title: (&declared.name, "run"),
            entity: self.owner.entity(),
            tile: self.owner.cell(),
            fields: &rules.program.function_fields[index],
            arguments: &arguments,
            ..Invocation::default()
        };
        let (_, result) = self.play.invoke(rules.mods.functions[index], &about).map_err(Stop)?;
        let Some(ty) = signature.result else { return Ok(Number::ZERO.into()) };
        let wrong = || Stop(self.play.mod_fault(&about, format!("its result is not {ty}")));
        result.checked().filter(|result| result.ty() == ty).ok_or_else(wrong)
    }
}
