//! Sets a room up from its file, and says what in it does not agree with the rules.

use std::sync::Arc;

use embercast_script::{FieldId, ITEM_LIMIT, Setting};
use embercast_world::{
    self as file, Cell, LegendEntry, Placement, Problem, Problems, Room, Spaces, Span, Spawn, Var, Wiring,
    unknown,
};
use gameplay_api::abi::{EC_GHOST, EC_SOLID};
use gameplay_api::{Angle, CellPos, Entity, Fixed, Name, Type, Value, Vec3};

use crate::fault::Outcome;
use crate::given::{GivenValue, Misfit, Receiver};
use crate::mods::Role;
use crate::play::{Globals, Owner, Play};
use crate::world::{Actor, Entities, World};
use crate::{Fault, Rules, Stage, Start};

/// The problems after which the rest are found as cheaply as may be.
const MOST_ADVISED: usize = 100;

/// Values that the room gives to fields, in place of the script's.
type Given = Vec<(FieldId, Value)>;

impl Stage {
    /// Checks a room's kinds, tiles, variables, links and bodies, or finds every mistake in them.
    pub fn new(room: Arc<Room>, rules: Arc<Rules>) -> Result<Self, Problems> {
        let (stage, mut problems) = Self::wired(room, rules);
        let (world, in_world) = World::build(&stage, &mut Globals::new(&Start::default()));
        problems.extend(in_world);
        for spawn in &stage.room.spawns {
            problems.extend(world.check_spawn(spawn));
        }
        problems.extend(world.check_legend());
        problems.or(stage)
    }
}

impl World {
    /// The room as its file has it, with no player yet, and all that is wrong with it.
    pub(crate) fn build(stage: &Stage, globals: &mut Globals) -> (Self, Problems) {
        let (mut world, mut problems) = Self::lay_out(stage, globals);
        let placed: Vec<Entity> = world.entities.iter().map(|actor| actor.handle).collect();
        problems.extend(world.greet(globals, placed));
        (world, problems)
    }

    /// The same, before any entity has had the signal `placed`.
    pub(crate) fn lay_out(stage: &Stage, globals: &mut Globals) -> (Self, Problems) {
        let mut world = Self::empty(stage);
        let mut play = Play::new(&stage.rules, &mut world, globals);
        let mut builder = Builder::new(stage, &mut play);
        let listed = stage.room.entities.iter().enumerate();
        let placed: Vec<_> =
            listed.filter_map(|(index, placed)| Some((builder.place(index, placed)?, placed))).collect();
        builder.tiles();
        for (entity, placement) in placed {
            builder.connect(entity, placement);
        }
        let problems = builder.problems;
        (world, problems)
    }

    /// Sets cells from the legend, with their tiles' first values and without their entities, whatever stands there.
    pub(crate) fn set_cells(&mut self, globals: &mut Globals, marks: &[(CellPos, char)]) {
        let stage = &self.stage.clone();
        let mut play = Play::new(&stage.rules, self, globals);
        let mut builder = Builder::new(stage, &mut play);
        for &(at, mark) in marks {
            if let Some(entry) =
                stage.room.grid.legend_of(at.storey()).get(&mark).filter(|it| it.contradiction.is_none())
            {
                builder.play.world.terrain.write(stage, at, mark);
                let given = builder.cell_vars(&entry.cell);
                builder.settle_tile(at, &entry.cell, &given);
            }
        }
    }

    /// Sends the signal `placed` to some of the room file's entities, and gives what goes wrong.
    pub(crate) fn greet(
        &mut self,
        globals: &mut Globals,
        entities: impl IntoIterator<Item = Entity>,
    ) -> Problems {
        let stage = &self.stage.clone();
        let mut play = Play::new(&stage.rules, self, globals);
        let mut builder = Builder::new(stage, &mut play);
        for entity in entities {
            if let Some(placed) = builder.play.world.entities.get(entity).and_then(|actor| actor.placed) {
                let greeted = builder.play.greet(entity);
                builder.report(greeted, &stage.room.entities[placed as usize].span);
            }
        }
        builder.problems
    }

    /// What is wrong with the entries of the legend, if scripts set cells to them.
    fn check_legend(mut self) -> Problems {
        let stage = &self.stage.clone();
        let mut globals = Globals::new(&Start::default());
        let mut play = Play::new(&stage.rules, &mut self, &mut globals);
        let mut builder = Builder::new(stage, &mut play);
        for entry in stage.legend_in_use() {
            builder.cell_vars(&entry.cell);
            if let Some(contradiction) = &entry.contradiction {
                builder.refuse::<()>(&entry.span, contradiction.clone());
            }
            if let Some(placed) = &entry.entity
                && let Some(kind) = builder.kind_of(placed).map(|kind| stage.rules.kind(kind))
            {
                builder.vars(&kind.name, &kind.fields, &placed.vars);
            }
        }
        builder.problems
    }

    /// What is wrong, if the player does not fit at a spawn.
    fn check_spawn(&self, spawn: &Spawn) -> Option<Problem> {
        let hero = Actor::new(&self.stage.rules, self.stage.rules.hero, *spawn.at, Angle::EAST, Fixed::ONE);
        let why = self.why_no_room(&hero)?;
        Some(
            self.stage
                .room
                .source
                .problem(spawn.at.span.clone(), format!("at spawn `{}` the player {why}", *spawn.name)),
        )
    }
}

impl Play<'_> {
    /// Gives a cell that has just been set its tile's fields and its entity, and gives what is wrong with those.
    pub(crate) fn fill_cell(&mut self, stage: &Stage, at: CellPos, entry: &LegendEntry) -> Problems {
        let mut builder = Builder::new(stage, self);
        let given = builder.cell_vars(&entry.cell);
        builder.settle_tile(at, &entry.cell, &given);
        if let Some(placed) = &entry.entity {
            builder.add_in_play(&Placement {
                x: at.middle().x,
                y: at.middle().y,
                storey: at.storey(),
                ..placed.clone()
            });
        }
        builder.problems
    }
}

struct Builder<'a, 'p> {
    stage: &'a Stage,
    play: &'a mut Play<'p>,
    problems: Problems,
    /// Whether one has been placed. Until then a ghost needs no search for one.
    has_platforms: bool,
}

impl<'a, 'p> Builder<'a, 'p> {
    fn new(stage: &'a Stage, play: &'a mut Play<'p>) -> Self {
        Self { stage, play, problems: Problems::default(), has_platforms: false }
    }

    fn refuse<T>(&mut self, span: &Span, message: String) -> Option<T> {
        self.problems.push(self.stage.room.source.problem(span.clone(), message));
        None
    }

    fn unknown<'k, T>(
        &mut self,
        what: &str,
        name: &file::Name,
        known: impl Iterator<Item = &'k str>,
    ) -> Option<T> {
        // A suggestion compares every known name, so a flood of mistakes goes without.
        let known = known.take(if self.problems.len() < MOST_ADVISED { usize::MAX } else { 0 });
        self.refuse(&name.span, unknown(what, name, known))
    }

    fn kind_of(&mut self, placed: &Placement) -> Option<usize> {
        let rules = &self.stage.rules;
        let known = rules.program.kind_names.get(&placed.kind.value).copied();
        known.or_else(|| self.unknown("kind", &placed.kind, rules.kinds()))
    }

    /// Adds the entity of a cell that has just been set, if there is room for it.
    fn add_in_play(&mut self, placed: &Placement) {
        let Some(kind) = self.kind_of(placed) else { return };
        let world = &mut *self.play.world;
        let at = world.terrain.ground_on(placed.x, placed.y, placed.storey);
        let mut actor = Actor::new(&self.stage.rules, kind, at, placed.facing, placed.scale);
        let Some(place) = world.place_for(&actor, world.on_slope(&actor)) else { return };
        actor.body.at = place;
        if let Some(limit) = world.crowding_at(place) {
            self.refuse::<()>(&placed.span, format!("one more {} passes {limit}", *placed.kind));
        } else if let Some(entity) = world.add(actor) {
            self.connect(entity, placed);
            self.play.greet_later(entity);
        }
    }

    fn place(&mut self, index: usize, placed: &Placement) -> Option<Entity> {
        let Stage { room, rules, .. } = self.stage;
        let kind = self.kind_of(placed)?;
        let z = placed.z.unwrap_or(room.grid.ground_on(placed.x, placed.y, placed.storey).z);
        let mut actor =
            Actor::new(rules, kind, Vec3::new(placed.x, placed.y, z), placed.facing, placed.scale);
        let name_of = |name: &Option<file::Name>| name.as_ref().map_or(Name::NONE, |name| Name::of(name));
        actor.name = name_of(&placed.name);
        actor.sprite = name_of(&placed.sprite);
        actor.placed = Some(index as u32);
        actor.set_health(placed.health.unwrap_or(actor.health()));

        let world = &*self.play.world;
        if placed.z.is_none() && !actor.body.is(EC_GHOST) {
            let mut raised = actor.clone();
            world.stack(&mut raised);
            // With no room on top of another, that other is what is in its way.
            if world.why_no_room(&raised).is_none() {
                actor = raised;
            }
        } else if placed.z.is_none() && self.has_platforms {
            world.stand_on_platform(&mut actor);
        }
        self.has_platforms |= actor.is_platform();
        match world.why_no_room(&actor) {
            None => actor.body.at = world.place_for(&actor, world.on_slope(&actor))?,
            Some(why) => {
                let name = placed.name.as_ref().map_or(String::new(), |name| format!(" `{}`", name.value));
                self.refuse::<()>(&placed.span, format!("this {}{name} {why}", *placed.kind));
                // Each in a heap is tried against all before it, so of a flood only those that links need stay.
                if self.problems.len() > MOST_ADVISED && placed.name.is_none() {
                    return None;
                }
                // It stays for links to find, but must not make others look misplaced too.
                actor.body.flags &= !EC_SOLID;
            }
        }
        self.play.world.add(actor)
    }

    /// Gives an entity its link and its variables, once all that they may name is there.
    fn connect(&mut self, entity: Entity, placed: &Placement) {
        let rules = &*self.stage.rules;
        self.play.world.find_footing(entity);
        let kind = rules.kind(self.play.world.entities[Entities::slot_of(entity)].kind);
        self.check_wiring(&kind.name, kind.acts, &placed.wiring);
        let mut given = self.vars(&kind.name, &kind.fields, &placed.vars);
        let own = |name: &str, ty: Type| {
            let matches = |field: &embercast_script::Field| field.name == name && field.initial.ty() == ty;
            kind.fields.iter().copied().find(|field| matches(rules.program.field(*field)))
        };
        if let Some(key) = &placed.key {
            let message = format!("a {} has no use for `key`: its script has no `var key`", kind.name);
            given.extend(
                own("key", Type::Name)
                    .or_else(|| self.refuse(&key.span, message))
                    .map(|field| (field, Name::of(key).into())),
            );
        }
        if let Some((link, other)) =
            placed.link.as_ref().and_then(|link| Some((link, self.entity_named(link)?)))
        {
            match own("link", Type::Entity) {
                Some(field) => given.push((field, other.into())),
                None if self.play.world.entities.attach(entity, other) => {}
                None => drop(
                    self.refuse::<()>(&link.span, format!("this link to `{}` closes a loop", link.value)),
                ),
            }
        }
        self.settle(Owner::Entity(entity), &kind.settings, &given, &placed.span);
    }

    fn entity_named(&mut self, name: &file::Name) -> Option<Entity> {
        let known = self.stage.room.entities.iter().filter_map(|placed| Some(placed.name.as_ref()?.as_str()));
        let found = self.play.world.entities.named(Name::of(name)).next();
        found.or_else(|| self.unknown("entity", name, known))
    }

    fn tiles(&mut self) {
        let grid = &self.stage.room.grid;
        let given: Vec<Given> = grid.palette().iter().map(|cell| self.cell_vars(cell)).collect();
        for (at, cell) in grid.cells() {
            if let Some(index) = grid.palette_index(at) {
                self.settle_tile(at, cell, &given[index]);
            }
        }
    }

    fn settle_tile(&mut self, at: CellPos, cell: &Cell, given: &Given) {
        if let Some(tile) = self.play.world.terrain.tile(at).map(|state| state.tile) {
            let span = cell.tile.as_ref().map_or(&cell.face.span, |name| &name.span);
            self.settle(Owner::Cell(at), &self.stage.rules.program.tiles[tile].settings, given, span);
        }
    }

    fn cell_vars(&mut self, cell: &Cell) -> Given {
        let program = &self.stage.rules.program;
        let Some(tile) = self.stage.tile_of(cell).map(|tile| &program.tiles[tile]) else {
            match (&cell.tile, cell.vars.first()) {
                (Some(name), _) => self.unknown::<()>("tile", name, self.stage.rules.tiles()),
                (None, Some(var)) => {
                    self.refuse(&var.name.span, "this cell has `vars`, but no `tile` to take them".into())
                }
                (None, None) if cell.portal.is_some() => None,
                (None, None) => cell.wiring.first().and_then(|text| {
                    self.refuse(
                        &text.span,
                        "no loaded mod acts on this cell; give it a `tile` that says `act`".into(),
                    )
                }),
            };
            return Given::new();
        };
        self.check_wiring(&tile.name, tile.acts || cell.portal.is_some(), &cell.wiring);
        let mut given = self.vars(&tile.name, &tile.fields, &cell.vars);
        if let Some(door) = &cell.door {
            let key = door.key.as_ref().map(|key| (Role::DoorKey, Name::of(key).into()));
            let manual = (!door.manual).then_some((Role::DoorManual, Value::from(false)));
            for (role, value) in key.into_iter().chain(manual) {
                let takes = |id: &&FieldId| {
                    let field = program.field(**id);
                    Some(field.name.as_str()) == self.stage.rules.mods.role(role)
                        && field.initial.ty() == value.ty()
                };
                given.extend(tile.fields.iter().find(takes).map(|field| (*field, value)));
            }
        }
        given
    }

    fn check_wiring(&mut self, owner: &str, acts: bool, wiring: &Wiring) {
        if let Some(text) = wiring.first().filter(|_| !acts) {
            let message = format!("a {owner} has no use for `do` and `if`: its script never says `act`");
            self.refuse::<()>(&text.span, message);
        }
    }

    fn vars(&mut self, owner: &str, fields: &[FieldId], vars: &[Var]) -> Given {
        let Stage { room, rules, .. } = self.stage;
        let world = &*self.play.world;
        let advised = if self.problems.len() < MOST_ADVISED { usize::MAX } else { 0 };
        let entity = |name: &file::Name| {
            let known =
                room.entities.iter().filter_map(|placed| Some(placed.name.as_ref()?.as_str())).take(advised);
            let found = world.entities.named(Name::of(name)).next();
            found.ok_or_else(|| Misfit::new(&name.span, unknown("entity", name, known)))
        };
        let (given, misfits) =
            Receiver { program: &rules.program, owner, fields, entity: &entity }.read(vars);
        for misfit in misfits {
            self.refuse::<()>(&misfit.span, misfit.to_string());
        }
        let whole = |GivenValue { field, values, span, .. }| match rules.program.field(field).initial.ty() {
            ty @ (Type::List(_) | Type::Map(..)) => {
                let made = self.play.world.store.make_checked(ty, values, ITEM_LIMIT);
                Some((field, made.or_else(|| self.refuse(span, "a key is given twice".into()))?))
            }
            _ => Some((field, values[0])),
        };
        given.into_iter().filter_map(whole).collect()
    }

    fn settle(&mut self, owner: Owner, settings: &[Setting], given: &Given, span: &Span) {
        let settled = self.play.initialise(owner, settings, given);
        self.report(settled, span);
    }

    /// Takes a fault for a mistake in its script, or else at this place in the room.
    fn report(&mut self, outcome: Outcome, span: &Span) {
        match outcome.map_err(|fault| *fault) {
            Ok(()) => {}
            Err(Fault::Script { problem, .. }) => self.problems.push(problem),
            Err(other) => drop(self.refuse::<()>(span, other.to_string())),
        }
    }
}
