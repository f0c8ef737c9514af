//! Works expressions out between ticks, without changing the game.

use std::cell::RefCell;
use std::collections::BTreeMap;

use embercast_script::{Builtin, Context, Expr, Place, Role, Store};
use embercast_world::Problem;
use gameplay_api::{Element, Entity, Name, Type, Value, Vec3};

use super::{Found, Reading, Stop};
use crate::play::Globals;
use crate::world::{Owner, World};
use crate::{Actions, Blank, Fault, Input, Text};

/// Reads a game through expressions that only read it. The values that it gives mean something only to it.
pub struct Reader<'a> {
    world: &'a World,
    globals: &'a Globals,
    /// What the last tick held.
    input: Input,
    /// The lists and maps that it has made, and those of the room's that it has worked with.
    store: Store,
    /// Those of the room's that it has met, and not yet copied.
    met: RefCell<Vec<Value>>,
    /// The texts that it has made, or been given.
    texts: BTreeMap<Name, Text>,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(world: &'a World, globals: &'a Globals, held: Actions) -> Self {
        let input = Input { held, ..Input::default() };
        Self {
            world,
            globals,
            input,
            store: Store::default(),
            met: RefCell::default(),
            texts: BTreeMap::new(),
        }
    }

    /// Notes a value that an expression is given, which may be one of the room's lists or maps.
    fn meet(&self, value: Value) -> Value {
        if !self.store.knows(value) && !self.met.borrow().contains(&value) {
            self.met.borrow_mut().push(value);
        }
        value
    }

    /// Its own store, with all that it has met. The rest of the room's is never copied.
    fn own_store(&mut self) -> &mut Store {
        for value in self.met.get_mut().drain(..) {
            self.store.copy_from(&self.world.store, value);
        }
        &mut self.store
    }

    /// The store that has a value's items.
    fn store_of(&self, value: Value) -> &Store {
        if self.store.knows(value) { &self.store } else { &self.world.store }
    }

    /// An expression's value, given those of its locals.
    pub fn value(&mut self, expr: &Expr, locals: &[Value]) -> Result<Value, Problem> {
        locals.iter().for_each(|local| _ = self.meet(*local));
        expr.eval_with(&mut Evaluation(self), locals).map_err(|stop| match *stop.into_fault() {
            Fault::Script { problem, .. } => problem,
            other => Problem::in_file("", other.to_string()),
        })
    }

    /// The same as a text, with any values in it kept apart.
    pub fn text(&mut self, expr: &Expr, locals: &[Value]) -> Result<Text, Problem> {
        self.value(expr, locals).map(|value| self.text_of(value))
    }

    /// A value as a text.
    pub fn text_of(&self, value: Value) -> Text {
        match value {
            Value::Name(name) => self.texts.get(&name).cloned().unwrap_or_else(|| self.world.text(name)),
            Value::Entity(entity) => self.world.label(entity).as_str().into(),
            other => Blank::of(other, self.store_of(other), &|name| self.text_of(name.into()))
                .map_or_else(|_| Text::default(), Blank::into_text),
        }
    }

    /// A value in words, filled in and not translated.
    pub fn spelling(&self, value: Value) -> String {
        self.text_of(value).to_string()
    }

    /// A list's indices and items, or a map's keys and values. Any other value has none.
    pub fn entries(&self, collection: Value) -> Vec<(Value, Value)> {
        let items = self.store_of(collection).items(collection);
        match collection {
            Value::Map(..) => items.chunks(2).map(|pair| (pair[0], pair[1])).collect(),
            _ => (0..).map(|index: i32| index.into()).zip(items.iter().copied()).collect(),
        }
    }

    /// Some words of the caller's, as a value for a local.
    pub fn name(&mut self, words: &str) -> Value {
        self.name_of(words.into())
    }

    /// The same for a text with values.
    pub fn name_of(&mut self, text: Text) -> Value {
        let name = Name::of(&text.to_string());
        self.texts.insert(name, text);
        name.into()
    }

    /// The top of an entity, unless it is gone; or a vector itself.
    pub fn place(&self, spot: Value) -> Option<Vec3> {
        let Value::Entity(entity) = spot else { return Some(spot.into()) };
        self.world.entities.live(entity).map(|actor| actor.body.at + Vec3::up(actor.body.height))
    }

    fn reading(&self) -> Reading<'_> {
        let world = self.world;
        Reading {
            rules: &world.stage.rules,
            world,
            progress: &self.globals.progress,
            flashlight: self.globals.rig.flashlight,
            input: &self.input,
            screens: &self.globals.sequences.screens,
            owner: Owner::Entity(world.player),
            other: world.player,
        }
    }
}

struct Evaluation<'r, 'a>(&'r mut Reader<'a>);

fn would_change_the_game() -> Stop {
    Stop::because("this would change the game, which may only be read here")
}

impl Context for Evaluation<'_, '_> {
    type Fault = Stop;

    fn role(&self, role: Role) -> Entity {
        self.0.reading().role(role)
    }

    fn get(&self, of: Option<Entity>, place: Place) -> Value {
        self.0.meet(self.0.reading().get(of, place))
    }

    fn set(&mut self, _: Option<Entity>, _: Place, _: Value) {}

    fn builtin(&mut self, builtin: Builtin, arguments: &[Value]) -> Result<Value, Stop> {
        let reader = &mut *self.0;
        if builtin == Builtin::Fill {
            reader.own_store();
            let (text, words) = Text::filled(
                arguments,
                &reader.store,
                |name| reader.world.stage.spelling(name),
                |name| reader.text_of(name.into()),
            )?;
            reader.store.spend(super::steps_to_fill(&words));
            return Ok(reader.name_of(text));
        }
        if let Builtin::World(_) = builtin {
            reader.store.spend(super::STEPS_TO_ASK_THE_ROOM);
        }
        Ok(match reader.reading().ask(builtin, arguments).ok_or_else(would_change_the_game)? {
            Found::One(value) => reader.meet(value),
            Found::Many(item, items) => reader.store.make(Type::List(item), items),
            Found::Path(path) => {
                reader.store.spend(path.searched);
                reader.store.make(Type::List(Element::Vector), path.items())
            }
            Found::Spelt(words) => reader.name(&words),
        })
    }

    fn function(&mut self, _: usize, _: &[Value]) -> Result<Value, Stop> {
        Err(would_change_the_game())
    }

    fn store(&mut self) -> &mut Store {
        self.0.own_store()
    }

    fn locate(stop: Stop, written: &embercast_script::Written) -> Stop {
        stop.at(written)
    }
}
