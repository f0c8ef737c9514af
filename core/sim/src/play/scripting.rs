//! Runs scripts in a room, and gives the words that change it their meaning.

mod reader;
mod reading;
mod screens;
mod senses;
mod world;

use embercast_script::{
    Action, Builtin, Context, Expr, FieldId, Place, Property, Role, Setting, Store, Written,
};
use embercast_world::Problem;
use gameplay_api::abi::EcValue;
use gameplay_api::sdk::Command;
use gameplay_api::{Angle, Element, Entity, Fixed, Name, Number, Type, Value};
pub use reader::Reader;
use reading::{Found, Reading};

use super::damage::LETHAL;
use super::spawning::Spawn;
use super::{Cause, Invocation, Owner, Play};
use crate::fault::Outcome;
use crate::text::TooLong;
use crate::{Fault, Shown, Text};

/// What a call about the room counts as, since it may follow a ray right across that.
const STEPS_TO_ASK_THE_ROOM: usize = 32;
/// Looking at so many entities counts as a step.
const ENTITIES_IN_A_STEP: usize = 32;

struct Script<'s, 'a> {
    play: &'s mut Play<'a>,
    owner: Owner,
    other: Entity,
}

/// What stops a script.
struct Stop(Box<Reason>);

enum Reason {
    /// Its entity is filled in later, if it is a script's.
    Fault(Box<Fault>),
    /// A call can't be made, and its line is not known yet.
    Refused(String),
}

impl Stop {
    /// A fault at the line of the call that is being made.
    fn because(why: impl Into<String>) -> Self {
        Self(Box::new(Reason::Refused(why.into())))
    }

    fn at(self, written: &Written) -> Self {
        if let Reason::Refused(why) = &*self.0 { written.problem(why).into() } else { self }
    }

    fn into_fault(self) -> Box<Fault> {
        match *self.0 {
            Reason::Fault(fault) => fault,
            Reason::Refused(why) => Self::from(Problem::in_file("", why)).into_fault(),
        }
    }
}

impl From<Box<Fault>> for Stop {
    fn from(fault: Box<Fault>) -> Self {
        Self(Box::new(Reason::Fault(fault)))
    }
}

impl From<Problem> for Stop {
    fn from(problem: Problem) -> Self {
        Box::new(Fault::Script { entity: String::new(), problem }).into()
    }
}

impl From<TooLong> for Stop {
    fn from(error: TooLong) -> Self {
        Self::because(error.to_string())
    }
}

/// What making a text counts as, which bounds the memory that a loop can take.
fn steps_to_fill(words: &str) -> usize {
    const LEAST: usize = 8;
    const BYTES_IN_A_STEP: usize = 8;
    LEAST + words.len() / BYTES_IN_A_STEP
}

impl Play<'_> {
    #[inline]
    fn script<T>(
        &mut self,
        owner: Owner,
        other: Entity,
        run: impl FnOnce(&mut Script) -> Result<T, Stop>,
    ) -> Outcome<T> {
        run(&mut Script { play: self, owner, other }).map_err(|stop| {
            let mut fault = stop.into_fault();
            if let Fault::Script { entity, .. } = &mut *fault
                && entity.is_empty()
            {
                *entity = self.world.label_or_cell(owner.entity(), owner.cell());
            }
            fault
        })
    }

    pub(crate) fn eval(&mut self, owner: Owner, other: Entity, expr: &Expr) -> Outcome<Value> {
        self.script(owner, other, |script| expr.eval(script))
    }

    pub(super) fn holds(&mut self, owner: Owner, other: Entity, condition: Option<&Expr>) -> Outcome<bool> {
        self.holds_with(owner, other, condition, &[])
    }

    pub(super) fn run(&mut self, owner: Owner, other: Entity, actions: &[Action]) -> Outcome {
        self.run_with(owner, other, actions, &mut Vec::new())
    }

    #[inline]
    pub(super) fn holds_with(
        &mut self,
        owner: Owner,
        other: Entity,
        condition: Option<&Expr>,
        locals: &[Value],
    ) -> Outcome<bool> {
        let Some(condition) = condition else { return Ok(true) };
        self.script(owner, other, |script| condition.eval_with(script, locals)).map(Value::is_true)
    }

    pub(super) fn run_with(
        &mut self,
        owner: Owner,
        other: Entity,
        actions: &[Action],
        locals: &mut Vec<Value>,
    ) -> Outcome {
        self.script(owner, other, |script| Action::run_all(actions, script, locals))
    }

    /// Runs actions as the player's, and carries out what they order. `what` says in the trace where they stand.
    pub(crate) fn perform_for_player(
        &mut self,
        actions: &[Action],
        locals: &[Value],
        what: &'static str,
    ) -> Outcome {
        let player = self.world.player;
        self.cause = Cause::callback(player, what);
        self.run_with(Owner::Entity(player), player, actions, &mut locals.to_vec())?;
        self.carry_out()
    }

    /// Gives fields their first values: those that are `given`, and the script's for the rest.
    pub(crate) fn initialise(
        &mut self,
        owner: Owner,
        settings: &[Setting],
        given: &[(FieldId, Value)],
    ) -> Outcome {
        let was_initialising = std::mem::replace(&mut self.is_initialising, true);
        let outcome = self.script(owner, Entity::NOBODY, |script| {
            given.iter().for_each(|(field, value)| script.set(None, Place::Field(*field), *value));
            for setting in
                settings.iter().filter(|setting| given.iter().all(|(field, _)| *field != setting.field))
            {
                let value = setting.value.eval(script)?;
                script.set(None, Place::Field(setting.field), value);
            }
            Ok(())
        });
        self.is_initialising = was_initialising;
        outcome
    }
}

impl Script<'_, '_> {
    #[inline]
    fn reading(&self) -> Reading<'_> {
        let Play { rules, world, progress, input, rig, .. } = &*self.play;
        Reading {
            rules,
            world,
            progress,
            input,
            flashlight: rig.flashlight,
            screens: &self.play.sequences.screens,
            owner: self.owner,
            other: self.other,
        }
    }

    /// Whether the `if` that the room gave the owner holds. With `act`, its `do` is then run.
    fn wired(&mut self, act: bool) -> Result<bool, Stop> {
        let world = &*self.play.world;
        let wires = world.stage.wires.clone();
        let placed = &world.stage.room.entities;
        let wiring = match self.owner {
            Owner::Entity(entity) => {
                world.entities.get(entity).and_then(|actor| Some(&placed.get(actor.placed? as usize)?.wiring))
            }
            Owner::Cell(cell) => self.reading().written_cell(cell).map(|cell| &cell.wiring),
        };
        let Some(wire) = wiring.and_then(|wiring| wires.get(wiring)) else { return Ok(true) };
        let holds = wire.condition.as_ref().map_or(Ok(true), |it| it.eval(self).map(Value::is_true))?;
        if act && holds {
            Action::run_all(&wire.actions, self, &mut Vec::new())?;
        }
        Ok(holds)
    }

    fn own<T: From<Value>>(&self, property: Property) -> T {
        self.get(None, Place::Property(property)).into()
    }

    fn text(&self, name: Value) -> String {
        self.play.world.stage.spelling(name.into()).unwrap_or_default().to_owned()
    }

    fn random(&mut self, up_to: Option<&Value>) -> Value {
        let share = Number(i64::from(self.play.progress.random() >> Fixed::FRACTION_BITS));
        share.saturating_mul(up_to.copied().map_or(Number::ONE, Number::from)).into()
    }

    fn fill(&mut self, arguments: &[Value]) -> Result<Value, Stop> {
        let world = &mut *self.play.world;
        let (text, words) = Text::filled(
            arguments,
            &world.store,
            |name| world.stage.spelling(name),
            |name| world.text(name),
        )?;
        world.store.spend(steps_to_fill(&words));
        Ok(world.learn_text(text, &words).into())
    }

    fn spawn_now(&mut self, arguments: &[Value]) -> Result<Value, Stop> {
        if self.play.is_initialising {
            return Err(Stop::because(
                "a variable's first value can't spawn; do that `on signal spawned` or `on arrive`",
            ));
        }
        let rules = self.play.rules;
        let mut spawn =
            Spawn::new(arguments[0].into(), arguments[1].into(), Angle::from_degrees(arguments[2].into()));
        let Some(kind) = rules.kind_named(spawn.kind).map(|kind| rules.kind(kind)) else {
            return Ok(self.play.spawn_now(&spawn)?.into());
        };
        for pair in arguments[3..].chunks(2) {
            let name = self.text(pair[0]);
            let value = pair[1];
            let takes = |id: &&FieldId| rules.program.field(**id).name == name;
            match kind
                .fields
                .iter()
                .find(takes)
                .filter(|id| rules.program.field(**id).initial.ty() == value.ty())
            {
                Some(field) => spawn.values.push((*field, value)),
                None if name == "health" => spawn.health = Some(value.into()),
                None => {
                    return Err(Stop::because(format!(
                        "a {} has no `{name}` that is {}",
                        kind.name,
                        value.ty()
                    )));
                }
            }
        }
        Ok(self.play.spawn_now(&spawn)?.into())
    }

    fn change(&mut self, builtin: Builtin, arguments: &[Value]) -> Result<Value, Stop> {
        if let Some(limit) = self.play.passed_order_limit() {
            return Err(Stop::because(format!(
                "this turn has set off more than the limit of {limit} actions"
            )));
        }
        match builtin {
            Builtin::Act | Builtin::Allowed => return self.wired(builtin == Builtin::Act).map(Value::from),
            Builtin::Random => return Ok(self.random(arguments.first())),
            Builtin::Sound if matches!(arguments, [_, Value::Entity(_)]) => {
                let sound = self.text(arguments[0]);
                self.play.sound_on(&sound, arguments[1].into());
            }
            Builtin::Fill => return self.fill(arguments),
            Builtin::SpawnNow => return self.spawn_now(arguments),
            Builtin::World(call) => return self.change_world(call, arguments),
            Builtin::Screen(call) => return self.change_screens(call, arguments),
            Builtin::Wait => {
                let started = self.play.start_wait(self.owner, self.other, arguments);
                started.map_err(|error| Stop::because(error.to_string()))?;
            }
            _ => self.command(builtin, arguments).into_iter().for_each(|command| self.play.order(command)),
        }
        Ok(Number::ZERO.into())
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
            Builtin::Damage => {
                Command::DamageOf(first.into(), arguments[1].into(), given(2, Name::NONE.into()).into())
            }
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
            Builtin::Clear => Command::ClearCell(self.reading().own_cell()),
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
        self.reading().role(role)
    }

    fn get(&self, of: Option<Entity>, place: Place) -> Value {
        self.reading().get(of, place)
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
        if let Builtin::World(_) = builtin {
            self.play.world.store.spend(STEPS_TO_ASK_THE_ROOM);
        }
        Ok(match self.reading().ask(builtin, arguments) {
            Some(Found::One(value)) => value,
            Some(Found::Many(item, items)) => {
                let searched = if builtin == Builtin::Every { self.play.world.entities.len() } else { 0 };
                self.play.world.store.spend(items.len() + searched / ENTITIES_IN_A_STEP);
                self.play.world.store.make(Type::List(item), items)
            }
            Some(Found::Path(path)) => {
                self.play.world.store.spend(path.searched);
                self.play.world.store.make(Type::List(Element::Vector), path.items())
            }
            Some(Found::Spelt(words)) => self.play.world.learn_text(words.as_str().into(), &words).into(),
            None => self.change(builtin, arguments)?,
        })
    }

    fn store(&mut self) -> &mut Store {
        &mut self.play.world.store
    }

    fn locate(stop: Stop, written: &Written) -> Stop {
        stop.at(written)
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
            spends_steps: true,
            ..Invocation::default()
        };
        let (_, result) = self.play.invoke(rules.mods.functions[index], &about)?;
        let Some(ty) = signature.result else { return Ok(Number::ZERO.into()) };
        let wrong = || self.play.mod_fault(&about, format!("its result is not {ty}")).into();
        result
            .checked()
            .filter(|result| result.ty() == ty && self.play.world.store.knows(*result))
            .ok_or_else(wrong)
    }
}
