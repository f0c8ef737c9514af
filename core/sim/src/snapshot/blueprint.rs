//! A room as it is before play: the first values that a snapshot holds the differences from.

use std::cell::Cell;
use std::collections::BTreeMap;

use embercast_script::{Builtin, Context, FieldId, Place, Role, Setting, Store};
use embercast_world::{Problem, Var};
use gameplay_api::abi::EC_DISCARDED;
use gameplay_api::{CellPos, Entity, Value};

use crate::play::Globals;
use crate::world::{Actor, World};
use crate::{Rules, Skill, Stage, Start};

/// What a field's first value depends on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum First {
    /// On nothing but the scripts and the skill.
    Constant(Value),
    /// On where its owner starts, or on what else the room has.
    OfPlace,
    /// On chance, or on what the player had done by then. It is a result of play, and can't be worked out again.
    OfPlay,
}

/// What the first value of each of these fields depends on.
fn firsts(
    rules: &Rules,
    skill: Skill,
    fields: &[FieldId],
    settings: &[Setting],
    store: &mut Store,
) -> Vec<First> {
    store.start_counting();
    let firsts = fields.iter().map(|field| First::Constant(rules.program.field(*field).initial)).collect();
    let mut probe = Probe { rules, skill, fields, firsts, needs: Cell::new(None), store };
    for setting in settings {
        let value = setting.value.eval(&mut probe).map_or(First::OfPlace, First::Constant);
        let first = probe.needs.take().unwrap_or(value);
        if let Ok(slot) = fields.binary_search(&setting.field) {
            probe.firsts[slot] = first;
        }
    }
    probe.firsts
}

/// Works a first value out with no room, and notes what it asks for.
struct Probe<'a> {
    rules: &'a Rules,
    skill: Skill,
    fields: &'a [FieldId],
    firsts: Vec<First>,
    needs: Cell<Option<First>>,
    store: &'a mut Store,
}

impl Probe<'_> {
    /// Gives a value to go on with.
    fn note(&self, need: First) -> Value {
        if self.needs.get() != Some(First::OfPlay) {
            self.needs.set(Some(need));
        }
        1.into()
    }
}

impl Context for Probe<'_> {
    type Fault = Problem;

    fn role(&self, role: Role) -> Entity {
        self.note(if role == Role::Player { First::OfPlay } else { First::OfPlace });
        Entity::NOBODY
    }

    fn get(&self, of: Option<Entity>, place: Place) -> Value {
        match (of, place) {
            (_, Place::Flag(_)) => self.note(First::OfPlay),
            (None, Place::Field(field)) => {
                match self.fields.binary_search(&field).map(|slot| self.firsts[slot]) {
                    Ok(First::Constant(value)) => value,
                    Ok(need) => self.note(need),
                    Err(_) => self.note(First::OfPlace),
                }
            }
            _ => self.note(First::OfPlace),
        }
    }

    fn set(&mut self, _: Option<Entity>, _: Place, _: Value) {}

    fn builtin(&mut self, builtin: Builtin, _: &[Value]) -> Result<Value, Problem> {
        Ok(match builtin {
            Builtin::Skill => (self.skill as i32).into(),
            Builtin::Peaceful => self.rules.peaceful.into(),
            Builtin::Random | Builtin::HasKey | Builtin::Won | Builtin::Allowed | Builtin::Fill => {
                self.note(First::OfPlay)
            }
            _ => self.note(First::OfPlace),
        })
    }

    fn store(&mut self) -> &mut Store {
        self.store
    }

    fn function(&mut self, _: usize, _: &[Value]) -> Result<Value, Problem> {
        Ok(self.note(First::OfPlay))
    }
}

/// For each of a room's entities that is in a world, by its place in the room's list, its handle there.
pub(super) type Handles = BTreeMap<u32, Entity>;

pub(super) fn handles(world: &World) -> Handles {
    world.entities.iter().filter_map(|actor| Some((actor.placed?, actor.handle))).collect()
}

/// A room as it is before play. It is the same every time, for the same files and skill.
pub(super) struct Blueprint {
    /// With its entities in place, before they have had the signal `placed`.
    pub(super) laid_out: World,
    /// Once they have.
    greeted: World,
    /// The same in both.
    handles: Handles,
    /// By place in the program.
    kinds: Vec<Vec<First>>,
    tiles: Vec<Vec<First>>,
    /// The items of the lists and maps among those.
    pub(super) store: Store,
}

impl Blueprint {
    pub(super) fn new(stage: &Stage, skill: Skill) -> Self {
        let mut globals = Globals::new(&Start { skill, ..Start::default() });
        // The stage has passed its checks. What goes wrong only at this skill is reported by the room's start.
        let (laid_out, _) = World::lay_out(stage, &mut globals);
        let mut greeted = laid_out.clone();
        greeted.greet(&mut globals, handles(&laid_out).into_values());
        let rules = &*stage.rules;
        let program = &stage.rules.program;
        let mut store = Store::default();
        Self {
            handles: handles(&laid_out),
            laid_out,
            greeted,
            kinds: program
                .kinds
                .iter()
                .map(|it| firsts(rules, skill, &it.fields, &it.settings, &mut store))
                .collect(),
            tiles: program
                .tiles
                .iter()
                .map(|it| firsts(rules, skill, &it.fields, &it.settings, &mut store))
                .collect(),
            store,
        }
    }

    /// Takes these cells, which play has set from the legend, for what the room has there.
    pub(super) fn set_cells(&mut self, marks: &[(CellPos, char)], skill: Skill) {
        self.laid_out.set_cells(&mut Globals::new(&Start { skill, ..Start::default() }), marks);
    }

    pub(super) fn stage(&self) -> &Stage {
        &self.laid_out.stage
    }

    /// What the first values of a kind's fields depend on, in their order.
    pub(super) fn of_kind(&self, kind: usize) -> &[First] {
        &self.kinds[kind]
    }

    /// The same for a tile type.
    pub(super) fn of_tile(&self, tile: usize) -> &[First] {
        &self.tiles[tile]
    }

    /// One of the room's entities, before it has had the signal `placed`.
    pub(super) fn newcomer(&self, placed: u32) -> Option<&Actor> {
        self.laid_out.entities.get(*self.handles.get(&placed)?)
    }

    /// One of the room's entities, as the first tick finds it.
    pub(super) fn first(&self, placed: u32) -> Option<&Actor> {
        let greeted = self.greeted.entities.get(*self.handles.get(&placed)?);
        greeted.filter(|actor| !actor.body.is(EC_DISCARDED)).or_else(|| self.newcomer(placed))
    }

    /// What a handle of the blueprint's is in a world with these.
    pub(super) fn handle_in(&self, handles: &Handles, entity: Entity) -> Entity {
        let placed = self.laid_out.entities.get(entity).and_then(|actor| actor.placed);
        placed.and_then(|placed| handles.get(&placed).copied()).unwrap_or_default()
    }

    /// The first values of a kind's fields, for one that is spawned, as far as they can be known.
    pub(super) fn spawned_values(&self, kind: usize) -> Vec<Option<Value>> {
        let constant = |first: &First| if let First::Constant(value) = first { Some(*value) } else { None };
        self.kinds[kind].iter().map(constant).collect()
    }

    /// The same for one of the blueprint's entities, in a world with these handles.
    pub(super) fn placed_values(&self, handles: &Handles, actor: &Actor) -> Vec<Option<Value>> {
        let stage = self.stage();
        let vars = actor.placed.map_or(&[][..], |placed| &stage.room.entities[placed as usize].vars);
        self.known(
            handles,
            &stage.rules.kind(actor.kind).fields,
            &self.kinds[actor.kind],
            &actor.values,
            vars,
        )
    }

    /// The same for the tile that the room's file has in a cell.
    pub(super) fn tile_values(&self, handles: &Handles, at: CellPos) -> Vec<Option<Value>> {
        let stage = self.stage();
        let Some((state, cell)) = self.laid_out.terrain.tile(at).zip(self.laid_out.terrain.written(at))
        else {
            return Vec::new();
        };
        let fields = &stage.rules.program.tiles[state.tile].fields;
        self.known(handles, fields, &self.tiles[state.tile], &state.values, &cell.vars)
    }

    fn known(
        &self,
        handles: &Handles,
        fields: &[FieldId],
        firsts: &[First],
        values: &[Value],
        vars: &[Var],
    ) -> Vec<Option<Value>> {
        let program = &self.stage().rules.program;
        let known = |((field, first), value): ((&FieldId, &First), &Value)| {
            let is_given = || vars.iter().any(|var| *var.name == program.field(*field).name);
            match *value {
                _ if *first == First::OfPlay && !is_given() => None,
                // Only a constant list's items are known to a room that is being restored.
                Value::List(..) | Value::Map(..) if *first != First::Constant(*value) => None,
                Value::Entity(entity) => Some(self.handle_in(handles, entity).into()),
                value => Some(value),
            }
        };
        fields.iter().zip(firsts).zip(values).map(known).collect()
    }
}
