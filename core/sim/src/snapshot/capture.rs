//! Takes a snapshot: writes down how a game differs from its rooms' blueprints.

use std::collections::BTreeSet;

use embercast_script::{FieldId, Program};
use embercast_world::Spaces;
use gameplay_api::abi::{EC_DISCARDED, EC_FALLING, EC_GROUNDED, EC_HUGS_GROUND};
use gameplay_api::{Angle, CellPos, Entity, Name, Value};

use super::blueprint::{Blueprint, Handles, handles};
use super::format::{
    CellState, Fields, Form, SavedCell, SavedEdits, SavedEntity, SavedGame, SavedRoom, SavedScripts,
    SavedStorey, Water, pair, parts,
};
use super::outline::rows_of;
use super::regions::{Region, is_buried, written_floor};
use super::{cells, matching, scenes};
use crate::Sim;
use crate::world::{Actor, Change, Terrain, World};

/// The body flags that are state. The rest follow from the kind.
pub(super) const OWN_FLAGS: u32 = EC_GROUNDED | EC_HUGS_GROUND | EC_DISCARDED | EC_FALLING;

pub(super) fn game(sim: &Sim) -> SavedGame<SavedRoom> {
    let world = &sim.world;
    let globals = &sim.globals;
    let entrance = &sim.entrance;
    let rules = &*world.stage.rules;
    let blueprint_of = |world: &World| {
        let mut blueprint = Blueprint::new(&world.stage, globals.progress.skill);
        let marks: Vec<_> = world.terrain.edits.marks.iter().map(|(at, mark)| (*at, *mark)).collect();
        blueprint.set_cells(&marks, globals.progress.skill);
        blueprint
    };
    let blueprint = blueprint_of(world);

    let mut belongings: Fields =
        entrance.belongings.iter().map(|(name, value)| (name.clone(), (*value).into())).collect();
    let mut first_belongings = Vec::new();
    for (field, first) in rules.kind(rules.hero).fields.iter().zip(blueprint.spawned_values(rules.hero)) {
        let name = &rules.program.field(*field).name;
        if first.is_some() && entrance.belongings.get(name).copied() == first {
            belongings.remove(name);
            first_belongings.push(name.clone());
        }
    }

    let held = rules.mods.actions().filter(|(_, action)| sim.held.has(*action));
    let toasts = &globals.presentation.toasts;
    SavedGame {
        ticks: globals.trace.tick,
        progress: (&globals.progress).into(),
        room: room(world, &blueprint, entrance.values()),
        remembered: sim
            .remembered
            .values()
            .map(|left| room(left, &blueprint_of(left), std::iter::empty()))
            .collect(),
        spawn: entrance.spawn.clone(),
        progress_on_entry: (&entrance.progress).into(),
        belongings_on_entry: belongings,
        first_belongings_on_entry: first_belongings,
        waits_on_entry: entrance.waits.iter().map(Into::into).collect(),
        sequences: globals.sequences.clone(),
        scenes: Some(scenes::as_written(&globals.sequences, &world.stage.room)),
        flashlight: globals.rig.flashlight,
        lens: globals.rig.lens,
        paused: sim.paused,
        held: held.map(|(word, _)| word.to_owned()).collect(),
        toasts: toasts.iter().map(|toast| toast.words.clone()).collect(),
        toast_texts: toasts
            .iter()
            .filter(|it| !it.text.blanks.is_empty())
            .map(|it| (&it.text).into())
            .collect(),
        fade: globals.presentation.fade,
    }
}

fn room(world: &World, blueprint: &Blueprint, brought: impl Iterator<Item = Value>) -> SavedRoom {
    let file = &*world.stage.room;
    let rules = &*world.stage.rules;
    let capture = Capture {
        world,
        blueprint,
        handles: handles(world),
        reached: Region::round_spawns(world, &BTreeSet::new()),
    };
    let mut entities: Vec<SavedEntity> = world.entities.iter().map(|actor| capture.entity(actor)).collect();
    entities.sort_by_key(|entity| entity.handle);
    let kinds: BTreeSet<usize> = world.entities.iter().map(|actor| actor.kind).collect();
    let states = |kind: usize| rules.kind(kind).states.iter().map(|state| state.name.clone()).collect();
    let (collections, names) = world.hashes_in(world.values().chain(brought));
    let spellings: BTreeSet<&str> = names.iter().filter_map(|name| world.stage.spelling(*name)).collect();
    let has_own_music = world.music != blueprint.laid_out.music;
    SavedRoom {
        id: file.id.clone(),
        rows: rows_of(file, 0),
        storeys: (1..file.grid.storeys())
            .map(|storey| SavedStorey { level: file.grid.level(storey).0, rows: rows_of(file, storey) })
            .collect(),
        spawns: file.spawns.iter().map(|spawn| (spawn.name.value.clone(), pair(spawn.at.cell()))).collect(),
        start_height: Some(file.start().at.z.0),
        placed: file.entities.iter().map(matching::describe).collect(),
        states: kinds.into_iter().map(|kind| (kind_name(&rules.program, kind), states(kind))).collect(),
        spellings: spellings.into_iter().map(str::to_owned).collect(),
        serial: world.entities.serial,
        player: world.player.0,
        last_cell: pair(world.last_cell),
        music: has_own_music.then(|| world.music.clone().unwrap_or_default()),
        lights: world.lights.iter().map(|(name, level)| (name.0, level.0)).collect(),
        discarded: world.discarded.each_ref().map(|list| list.iter().map(|entity| entity.0).collect()),
        cells: capture.cells(),
        edits: SavedEdits::of(world),
        entities,
        scripts: SavedScripts::capture(world, &collections, names.iter().copied()),
    }
}

/// A kind that another has replaced goes by its mod's name too.
fn kind_name(program: &Program, kind: usize) -> String {
    let own = &program.kinds[kind].name;
    if program.kind_names.get(own) == Some(&kind) {
        return own.clone();
    }
    program.kind_names.iter().find(|(_, index)| **index == kind).map_or(own, |(name, _)| name).clone()
}

/// The values that are not the first ones.
fn changed(program: &Program, fields: &[FieldId], values: &[Value], firsts: &[Option<Value>]) -> Fields {
    let all = fields.iter().zip(values).zip(firsts);
    all.filter(|((_, value), first)| Some(**value) != **first)
        .map(|((field, value), _)| (program.field(*field).name.clone(), (*value).into()))
        .collect()
}

struct Capture<'a> {
    world: &'a World,
    blueprint: &'a Blueprint,
    handles: Handles,
    reached: Region,
}

impl Capture<'_> {
    fn entity(&self, actor: &Actor) -> SavedEntity {
        let stage = &self.world.stage;
        let kind = stage.rules.kind(actor.kind);
        let body = &actor.body;
        let first = actor.placed.and_then(|placed| self.blueprint.first(placed));
        let firsts = match first {
            Some(first) => self.blueprint.placed_values(&self.handles, first),
            None => self.blueprint.spawned_values(actor.kind),
        };
        let first_state = first.map_or(0, |first| first.state_index());
        let first_health = first.map_or(kind.health, Actor::health);
        let first_carrier = first
            .map_or(Entity::NOBODY, |first| self.blueprint.handle_in(&self.handles, first.body.attached));
        let has_turned =
            first.is_none_or(|first| (first.facing(), first.pitch()) != (actor.facing(), actor.pitch()));
        let is_dead = body.health == 0;
        let cell = self.world.terrain.cell_at(body.at);
        let interlude = |(index, clock): (u32, u32)| (kind.animations[index as usize].name.clone(), clock);
        SavedEntity {
            handle: actor.handle.0,
            kind: kind_name(&stage.rules.program, actor.kind),
            placed: actor.placed,
            at: parts(body.at),
            unmoved: first.is_some_and(|first| first.body.at == body.at),
            storey: cell.storey() as u8,
            ground: written_floor(&self.world.terrain, body.at, cell.storey()).map(|floor| floor.0),
            buried: is_buried(self.world, actor),
            cut_off: !self.reached.has(self.world, body.at),
            state: (actor.state_index() != first_state || is_dead)
                .then(|| kind.states[actor.state_index()].name.clone()),
            facing: (first.map(|first| first.body.facing) != Some(body.facing)).then_some(body.facing.0),
            degrees: Some([actor.facing().0, actor.pitch().0]).filter(|_| has_turned),
            health: (actor.health() != first_health || is_dead).then_some(actor.health().0),
            attached: (body.attached != first_carrier).then_some(body.attached.0),
            fields: changed(&stage.rules.program, &kind.fields, &actor.values, &firsts),
            vel: parts(body.vel),
            drift: parts(body.drift),
            impact: parts(body.impact),
            carried: parts(body.carried),
            carrier_was: parts(actor.carrier_was()),
            sweep: parts(actor.sweep),
            pitch: body.pitch.0,
            flags: body.flags & OWN_FLAGS,
            support: body.support.0,
            ticks: actor.ticks,
            asleep: actor.asleep,
            clock: actor.clock,
            interlude: actor.interlude.map(interlude),
            visiting: actor.visiting.map(pair),
            given_sprite: (actor.sprite != first.map_or(Name::NONE, |first| first.sprite))
                .then(|| stage.spelling(actor.sprite).unwrap_or_default().to_owned()),
            link: actor.link().map(|(sprite, to)| (sprite.clone(), parts(*to))),
        }
    }

    fn cells(&self) -> Vec<SavedCell> {
        let stage = &self.world.stage;
        let mut bare = self.blueprint.laid_out.terrain.clone();
        for at in self.world.terrain.changed.keys().filter(|at| self.was_cleared(**at)) {
            bare.clear(*at);
        }
        let mut saved = Vec::new();
        for (at, cell) in self.world.terrain.written_cells() {
            let play = self.cell(at, &bare);
            let is_fixture = cell.name.is_some() || matches!(Form::of(cell), Form::Door | Form::Secret);
            if is_fixture || play != CellState::default() {
                saved.push(SavedCell { play, ..cells::describe(stage, at, cell) });
            }
        }
        saved
    }

    /// It stays so if a wall then slides into it.
    fn was_cleared(&self, at: CellPos) -> bool {
        self.world.terrain.space(at).was_cleared()
    }

    /// `bare` is the room's terrain with nothing done to it but the clearing of cells.
    fn cell(&self, at: CellPos, bare: &Terrain) -> CellState {
        let terrain = &self.world.terrain;
        let program = &self.world.stage.rules.program;
        let now = terrain.space(at);
        let change = terrain.changed.get(&at);
        let water = now.water();
        let fields = terrain.tile(at).map(|state| {
            let firsts = self.blueprint.tile_values(&self.handles, terrain.origin(at));
            changed(program, &program.tiles[state.tile].fields, &state.values, &firsts)
        });
        CellState {
            open: if now.has_door() { now.opening().0 } else { 0 },
            cleared: self.was_cleared(at),
            wall: if let Some(Change::Wall(origin)) = change { Some(pair(*origin)) } else { None },
            risen: change.map(|_| (now.foot() - bare.space(at).foot()).0),
            water: (water != bare.space(at).water()).then(|| Water::of(water)),
            sliding: terrain.sliding.get(&at).map(|(Angle(way), amount)| (*way, amount.0)),
            woken: terrain.woken.contains(&at),
            fields: fields.unwrap_or_default(),
        }
    }
}
