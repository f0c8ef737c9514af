//! One room of a snapshot: its cells and its entities.

use std::collections::{BTreeMap, BTreeSet};

use embercast_script::{FieldId, Program};
use embercast_world::{Problem, Problems, limits, unknown};
use gameplay_api::abi::{EC_DISCARDED, EC_FALLING, EC_GROUNDED, EC_HUGS_GROUND, EC_SOLID};
use gameplay_api::{Angle, CellPos, Entity, Fixed, Name, Number, Value};
use serde::{Deserialize, Serialize};

use super::{Fields, parts, vector};
use crate::digest::fingerprints;
use crate::play::{Backstage, Owner, Play};
use crate::world::{Actor, Change, Degrees, Entities, World};
use crate::{Rooms, Rules};

/// The body flags that are state. The rest follow from the kind.
const OWN_FLAGS: u32 = EC_GROUNDED | EC_HUGS_GROUND | EC_DISCARDED | EC_FALLING;

type Cell = [i32; 2];

fn cell([x, y]: Cell) -> CellPos {
    CellPos { x, y }
}

fn pair(CellPos { x, y }: CellPos) -> Cell {
    [x, y]
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct SavedRoom {
    id: String,
    /// The [`fingerprints`] of the entities that its file had.
    placed: Vec<u64>,
    serial: u32,
    player: u64,
    last_cell: Cell,
    music: Option<String>,
    lights: Vec<(u64, i32)>,
    discarded: [Vec<u64>; 2],
    doors: Vec<(Cell, i32)>,
    changed: Vec<SavedChange>,
    sliding: Vec<(Cell, u16, i32)>,
    woken: Vec<Cell>,
    tiles: Vec<(Cell, String, Fields)>,
    entities: Vec<SavedEntity>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct SavedChange {
    cell: Cell,
    low: i32,
    open: i32,
    cleared: bool,
    wall: Option<Cell>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct SavedEntity {
    handle: u64,
    kind: String,
    state: String,
    /// A place in the room's `placed`.
    placed: Option<u32>,
    name: u64,
    sprite: u64,
    at: [i32; 3],
    vel: [i32; 3],
    drift: [i32; 3],
    impact: [i32; 3],
    carried: [i32; 3],
    carrier_was: [i32; 3],
    facing: u16,
    pitch: u16,
    scale: i32,
    /// The whole part.
    health: i64,
    /// The bits after the point.
    #[serde(default)]
    health_fraction: u16,
    /// Its facing and its pitch as scripts read them.
    #[serde(default)]
    degrees: Option<[i32; 2]>,
    #[serde(default)]
    sweep: [i32; 3],
    flags: u32,
    attached: u64,
    support: u64,
    ticks: u32,
    asleep: u32,
    clock: u32,
    interlude: Option<(String, u32)>,
    visiting: Option<Cell>,
    link: Option<(String, [i32; 3])>,
    fields: Fields,
}

fn by_name(program: &Program, fields: &[FieldId], values: &[Value]) -> Fields {
    fields
        .iter()
        .zip(values)
        .map(|(field, value)| (program.field(*field).name.clone(), (*value).into()))
        .collect()
}

/// The saved values of those of these fields that have kept their names and types.
fn matched(program: &Program, fields: &[FieldId], saved: &Fields) -> Vec<(FieldId, Value)> {
    let value_of = |id: &FieldId| {
        let field = program.field(*id);
        Some((
            *id,
            saved
                .get(&field.name)
                .copied()
                .map(Value::from)
                .filter(|value| value.ty() == field.initial.ty())?,
        ))
    };
    fields.iter().filter_map(value_of).collect()
}

impl SavedRoom {
    pub(super) fn of(world: &World) -> Self {
        let (terrain, rules) = (&world.terrain, &*world.stage.rules);
        let change = |(at, change): (&CellPos, &Change)| SavedChange {
            cell: pair(*at),
            low: terrain.at(*at).cell.low.0,
            open: terrain.at(*at).cell.open.0,
            cleared: *change == Change::Cleared,
            wall: if let Change::Wall(origin) = change { Some(pair(*origin)) } else { None },
        };
        let tile = |at: CellPos| {
            let state = terrain.tile(at).filter(|state| !state.values.is_empty())?;
            let tile = &rules.program.tiles[state.tile];
            Some((pair(at), tile.name.clone(), by_name(&rules.program, &tile.fields, &state.values)))
        };
        let mut entities: Vec<SavedEntity> =
            world.entities.iter().map(|actor| SavedEntity::of(actor, rules)).collect();
        entities.sort_by_key(|entity| entity.handle);
        Self {
            id: world.stage.room.id.clone(),
            placed: fingerprints(&world.stage.room),
            serial: world.entities.serial,
            player: world.player.0,
            last_cell: pair(world.last_cell),
            music: world.music.clone(),
            lights: world.lights.iter().map(|(name, level)| (name.0, level.0)).collect(),
            discarded: world.discarded.each_ref().map(|list| list.iter().map(|entity| entity.0).collect()),
            doors: terrain.doors.iter().map(|at| (pair(*at), terrain.at(*at).cell.open.0)).collect(),
            changed: terrain.changed.iter().map(change).collect(),
            sliding: terrain.sliding.iter().map(|(at, (way, amount))| (pair(*at), way.0, amount.0)).collect(),
            woken: terrain.woken.iter().copied().map(pair).collect(),
            tiles: world.stage.room.grid.cells().filter_map(|(at, _)| tile(at)).collect(),
            entities,
        }
    }

    /// What is worked out afresh uses a copy of `backstage`, so the game's random numbers stay as they were saved.
    pub(super) fn restore(&self, rooms: &impl Rooms, backstage: &Backstage) -> Result<World, Problems> {
        let stage = rooms.load(&self.id)?;
        let (rules, backstage) = (&*stage.rules, &mut backstage.clone());
        let refuse = |message: String| Problem::in_file(stage.room.source.path(), message);
        let mut world = World::empty(&stage);
        world.entities.serial = self.serial;
        (world.player, world.last_cell, world.music) =
            (Entity(self.player), cell(self.last_cell), self.music.clone());
        let brightest = Fixed::from_int(limits::LIGHT_INTENSITY);
        world.lights.extend(
            self.lights
                .iter()
                .map(|(name, level)| (Name(*name), Fixed(*level).clamp(Fixed::ZERO, brightest))),
        );

        let prints = fingerprints(&stage.room);
        let places: BTreeMap<u64, u32> = prints.iter().copied().zip(0..).collect();
        let mut restored = Vec::new();
        for saved in &self.entities {
            let placed =
                saved.placed.map(|place| self.placed.get(place as usize).and_then(|print| places.get(print)));
            if placed != Some(None) {
                let mut actor = saved.restore(rules).map_err(refuse)?;
                (actor.placed, actor.body.at) = (placed.flatten().copied(), world.within_room(actor.body.at));
                world
                    .restore(actor)
                    .ok_or_else(|| refuse(format!("a saved {} has an impossible handle", saved.kind)))?;
                restored.push(saved);
            }
        }
        for saved in &restored {
            let (entity, slot) = (Entity(saved.handle), Entities::slot_of(Entity(saved.handle)));
            world.entities.attach(entity, Entity(saved.attached));
            world.entities[slot].carrier_was = vector(saved.carrier_was);
            let kind = rules.kind(world.entities[slot].kind);
            let given = matched(&rules.program, &kind.fields, &saved.fields);
            let settled = Play::new(rules, &mut world, backstage).initialise(
                Owner::Entity(entity),
                &kind.settings,
                &given,
            );
            settled.map_err(|fault| refuse(fault.to_string()))?;
        }
        let is_discarded =
            |entity: &Entity| world.entities.get(*entity).is_some_and(|actor| actor.body.is(EC_DISCARDED));
        world.discarded = self
            .discarded
            .each_ref()
            .map(|list| list.iter().copied().map(Entity).filter(is_discarded).collect());

        // The stage has passed its checks, so all that can be wrong here is that a newcomer is in somebody's way.
        let known: BTreeSet<u64> = self.placed.iter().copied().collect();
        world.populate(backstage, |index| !known.contains(&prints[index]), true);
        self.restore_cells(&mut world);
        Ok(world)
    }

    fn restore_cells(&self, world: &mut World) {
        let (terrain, rules) = (&mut world.terrain, &*world.stage.rules);
        let fresh = terrain.clone();
        for (at, open) in &self.doors {
            terrain.set_door(cell(*at), Fixed(*open), false);
        }
        for change in self.changed.iter().filter(|change| fresh.contains(cell(change.cell))) {
            let at = cell(change.cell);
            terrain.set_floor(at, Fixed(change.low));
            if change.cleared || Fixed(change.open) == Fixed::ONE && change.wall.is_some() {
                terrain.clear(at);
            }
            if let Some(origin) = change.wall.map(cell).filter(|origin| fresh.contains(*origin)) {
                terrain.put_wall(at, *fresh.at(origin), origin);
            }
        }
        for &(from, way, amount) in &self.sliding {
            let (from, way) = (cell(from), Angle(way).quarter());
            if fresh.contains(from) && fresh.contains(from.toward(way)) {
                terrain.set_sliding(from, way, Fixed(amount).clamp(Fixed::ZERO, Fixed::ONE));
            }
        }
        terrain.woken = self.woken.iter().copied().map(cell).filter(|at| fresh.contains(*at)).collect();
        for (at, name, fields) in &self.tiles {
            let tile = terrain.tile(cell(*at)).map(|state| &rules.program.tiles[state.tile]);
            for tile in tile.filter(|tile| tile.name == *name).into_iter() {
                for (field, value) in matched(&rules.program, &tile.fields, fields) {
                    terrain.set_field(rules, cell(*at), field, value);
                }
            }
        }
    }
}

impl SavedEntity {
    fn of(actor: &Actor, rules: &Rules) -> Self {
        let (kind, body) = (rules.kind(actor.kind), &actor.body);
        // A kind that another has replaced goes by its mod's name too.
        let names = rules.program.kind_names.iter().filter(|(_, index)| **index == actor.kind);
        Self {
            handle: actor.handle.0,
            kind: names.map(|(name, _)| name).min_by_key(|name| name.len()).unwrap_or(&kind.name).clone(),
            state: kind.states[actor.state].name.clone(),
            placed: actor.placed,
            name: actor.name.0,
            sprite: actor.sprite.0,
            at: parts(body.at),
            vel: parts(body.vel),
            drift: parts(body.drift),
            impact: parts(body.impact),
            carried: parts(body.carried),
            carrier_was: parts(actor.carrier_was),
            facing: body.facing.0,
            pitch: body.pitch.0,
            scale: body.scale.0,
            health: actor.health().0 >> Fixed::FRACTION_BITS,
            health_fraction: actor.health().0 as u16,
            degrees: Some([actor.degrees.facing.0, actor.degrees.pitch.0]),
            sweep: parts(actor.sweep),
            flags: body.flags & OWN_FLAGS,
            attached: body.attached.0,
            support: body.support.0,
            ticks: actor.ticks,
            asleep: actor.asleep,
            clock: actor.clock,
            interlude: actor
                .interlude
                .map(|(index, clock)| (kind.animations[index as usize].name.clone(), clock)),
            visiting: actor.visiting.map(pair),
            link: actor.link.as_deref().map(|(sprite, to)| (sprite.clone(), parts(*to))),
            fields: by_name(&rules.program, &kind.fields, &actor.values),
        }
    }

    /// Without its fields and its attachment, which need the others to be there.
    fn restore(&self, rules: &Rules) -> Result<Actor, String> {
        let missing = || format!("the saved game has an {}", unknown("kind", &self.kind, rules.kinds()));
        let index = rules.kind_named(Name::of(&self.kind)).ok_or_else(missing)?;
        let (kind, scale) =
            (rules.kind(index), Fixed(self.scale).clamp(Fixed(1), Fixed::from_int(limits::SCALE)));
        let mut actor = Actor::new(rules, index, vector(self.at), Angle(self.facing), scale);
        if let Some(state) = kind.states.iter().position(|state| state.name == self.state) {
            actor.enter_state(kind, state);
            (actor.ticks, actor.asleep, actor.clock) = (self.ticks, self.asleep, self.clock);
        }
        let animation = |(name, clock): &(String, u32)| {
            Some((kind.animations.iter().position(|it| it.name == *name)? as u32, *clock))
        };
        actor.interlude = self.interlude.as_ref().and_then(animation);
        (actor.handle, actor.name, actor.sprite) = (Entity(self.handle), Name(self.name), Name(self.sprite));
        actor.visiting = self.visiting.map(cell);
        actor.link = self.link.as_ref().map(|(sprite, to)| Box::new((sprite.clone(), vector(*to))));
        actor.look(Angle(self.pitch).signed_degrees());
        if let Some([facing, pitch]) = self.degrees {
            actor.degrees = Degrees { facing: Fixed(facing), pitch: Fixed(pitch) };
        }
        actor.set_health(Number(self.health.saturating_mul(Number::ONE.0) | i64::from(self.health_fraction)));
        actor.sweep = vector(self.sweep);
        let body = &mut actor.body;
        [body.vel, body.drift, body.impact, body.carried] =
            [self.vel, self.drift, self.impact, self.carried].map(vector);
        body.support = Entity(self.support);
        body.flags |= self.flags & OWN_FLAGS;
        if body.is(EC_DISCARDED) {
            body.flags &= !EC_SOLID;
        }
        Ok(actor)
    }
}
