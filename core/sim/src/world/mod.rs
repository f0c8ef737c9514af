//! One room in play: its terrain, its entities, and the questions that can be asked of both.

mod actor;
mod aim;
mod blockmap;
mod edits;
mod entities;
mod lamps;
mod ledges;
mod lookahead;
mod loops;
mod motion;
mod mover;
mod open;
mod paths;
mod placing;
mod routes;
mod sliding;
mod slots;
mod terrain;
mod values;
mod waking;
mod walker;
mod weight;

use std::collections::BTreeMap;
use std::ops::ControlFlow;

pub(crate) use actor::{Actor, Degrees};
pub(crate) use aim::FARTHEST_AIM;
use blockmap::Blockmap;
pub(crate) use blockmap::Patch;
pub use edits::Surface;
pub(crate) use edits::{Edits, Glide, Plane};
use embercast_script::Store;
pub(crate) use embercast_world::Bounds;
use embercast_world::{Spaces, limits};
pub(crate) use entities::Entities;
use gameplay_api::abi::{EC_DISCARDED, EC_SOLID};
use gameplay_api::{CellPos, Entity, Fixed, Name, Vec3};
pub(crate) use lamps::{Lamp, LampChange, Lamps};
pub(crate) use lookahead::Lookahead;
pub(crate) use loops::LOOP_LIMIT;
pub use loops::{SoundFade, SoundLoop};
pub(crate) use placing::Obstruction;
pub(crate) use routes::Path;
pub(crate) use slots::Slots;
pub(crate) use terrain::{Change, Ground, Terrain, normal_of};
pub use terrain::{Decal, Lies};
pub(crate) use values::{Owner, Texts, Wait};
pub(crate) use walker::{Doors, Walker};

use crate::Stage;
use crate::fault::Crowding;

/// The state of one room. It is kept as it is while the player is elsewhere.
#[derive(Clone, Debug)]
pub(crate) struct World {
    pub(crate) stage: Stage,
    pub(crate) terrain: Terrain,
    pub(crate) entities: Entities,
    pub(crate) blockmap: Blockmap,
    /// How many entities of each kind are in play.
    pub(crate) census: Vec<i32>,
    pub(crate) player: Entity,
    /// The named lights that have been switched or dimmed.
    pub(crate) lights: BTreeMap<Name, Fixed>,
    pub(crate) lamps: Lamps,
    pub(crate) loops: Vec<SoundLoop>,
    /// The cell in which the player was last looked for a portal. One fires when he comes in from outside it.
    pub(crate) last_cell: CellPos,
    /// What plays. No rule reads it.
    pub(crate) music: Option<String>,
    /// Those removed in this tick, and in the one before.
    pub(crate) discarded: [Vec<Entity>; 2],
    /// The items of its lists and maps.
    pub(crate) store: Store,
    pub(crate) texts: Texts,
    /// In the order in which they began.
    pub(crate) waits: Vec<Wait>,
}

impl World {
    /// The room's cells, whose tiles' fields have not been worked out yet.
    pub(crate) fn empty(stage: &Stage) -> Self {
        let terrain = Terrain::new(stage);
        Self {
            stage: stage.clone(),
            blockmap: Blockmap::new(terrain.width, terrain.height),
            terrain,
            entities: Entities::default(),
            census: vec![0; stage.rules.program.kinds.len()],
            player: Entity::NOBODY,
            lights: BTreeMap::new(),
            lamps: Lamps::default(),
            loops: Vec::new(),
            last_cell: CellPos::default(),
            music: stage.room.music.as_ref().map(|music| music.value.clone()),
            discarded: Default::default(),
            store: Store::default(),
            texts: Texts::default(),
            waits: Vec::new(),
        }
    }

    /// Adds an entity, unless the room is full.
    pub(crate) fn add(&mut self, actor: Actor) -> Option<Entity> {
        let restless = self.stage.rules.kind(actor.kind).restless;
        let actor = self.entities.insert(actor, restless)?;
        self.blockmap.enter(actor);
        self.census[actor.kind] += 1;
        Some(actor.handle)
    }

    /// Adds a saved entity under its own handle, unless that is taken or impossible.
    pub(crate) fn restore(&mut self, actor: Actor) -> Option<()> {
        let restless = self.stage.rules.kind(actor.kind).restless;
        let actor = self.entities.restore(actor, restless)?;
        if !actor.body.is(EC_DISCARDED) {
            self.blockmap.enter(actor);
            self.census[actor.kind] += 1;
        }
        Some(())
    }

    /// Takes an entity out of play. Its handle works until the end of the next tick.
    pub(crate) fn discard(&mut self, entity: Entity) {
        if let Some(actor) = self.entities.get_mut(entity).filter(|actor| !actor.body.is(EC_DISCARDED)) {
            self.blockmap.leave(actor);
            self.census[actor.kind] -= 1;
            actor.body.flags = actor.body.flags & !EC_SOLID | EC_DISCARDED;
            self.discarded[0].push(entity);
        }
    }

    /// Ends a tick: frees those that were discarded in the one before.
    pub(crate) fn sweep(&mut self) {
        self.discarded.swap(0, 1);
        for entity in self.discarded[0].drain(..) {
            self.entities.free(entity);
        }
    }

    /// Puts an entity somewhere at once. Its followers do not take the jump for a ride.
    pub(crate) fn put(&mut self, entity: Entity, at: Vec3) {
        if self.entities.get(entity).is_none() {
            return;
        }
        let slot = Entities::slot_of(entity);
        self.drop_riders(slot);
        let actor = &mut self.entities[slot];
        actor.body.at = at;
        actor.body.vel = Vec3::ZERO;
        actor.body.drift = Vec3::ZERO;
        actor.body.impact = Vec3::ZERO;
        actor.sweep = Vec3::ZERO;
        self.blockmap.update(actor);
        for follower in actor.followers().to_vec() {
            if let Some(follower) = self.entities.get_mut(follower) {
                follower.set_carrier_was(at);
            }
        }
        self.find_footing(entity);
    }

    /// The limit that one more spawn at a place would pass, if any.
    pub(crate) fn crowding_at(&self, at: Vec3) -> Option<Crowding> {
        // The player needs a slot when he comes back.
        if self.entities.len() >= limits::ENTITIES {
            return Some(Crowding::Room);
        }
        let listed = self.blockmap.listed_at(at);
        let crowded = listed.len() >= Crowding::MOST_IN_ONE_PLACE
            && listed.filter(|slot| self.entities[*slot].placed.is_none()).count()
                >= Crowding::MOST_IN_ONE_PLACE;
        crowded.then_some(Crowding::Place)
    }

    /// Visits the entities whose boxes overlap a square, at any height, in a fixed order.
    pub(crate) fn each_near(
        &self,
        at: Vec3,
        half_width: Fixed,
        mut visit: impl FnMut(&Actor) -> ControlFlow<()>,
    ) {
        let square = Bounds::standing(at, half_width.abs(), Fixed::ZERO);
        self.blockmap.each_in(&square, Entity::NOBODY, |index| {
            let actor = &self.entities[index];
            if actor.bounds().overlaps_from_above(&square) { visit(actor) } else { ControlFlow::Continue(()) }
        });
    }

    /// Whether a body that passes this test reaches into a cell, and not only over or under it.
    pub(crate) fn is_occupied(&self, cell: CellPos, counts: impl Fn(&Actor) -> bool) -> bool {
        let mut found = false;
        let owned = self.terrain.owned(cell);
        self.each_near(cell.middle(), Fixed(Fixed::CELL.0 / 2), |actor| {
            found = owned.contains(&actor.body.at.z) && counts(actor);
            if found { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        found
    }

    pub(crate) fn has_property(&self, cell: CellPos, property: Name) -> bool {
        self.stage
            .rules
            .program
            .property(property)
            .is_some_and(|wanted| self.terrain.at(cell).properties.meets(wanted))
    }

    /// The sprite that an entity has been given, or else its kind's.
    pub(crate) fn sprite_of(&self, actor: &Actor) -> Option<&str> {
        self.stage.spelling(actor.sprite).or(self.stage.rules.kind(actor.kind).sprite.as_deref())
    }

    /// The empty text gives an entity its kind's sprite.
    pub(crate) fn set_sprite(&mut self, entity: Entity, sprite: &str) {
        let name = if sprite.is_empty() { Name::NONE } else { self.stage.learn(&sprite.to_lowercase()) };
        if let Some(actor) = self.entities.get_mut(entity) {
            actor.sprite = name;
        }
    }

    /// What messages call an entity, such as ``shell#3 `it` ``.
    pub(crate) fn label(&self, entity: Entity) -> String {
        let Some(actor) = self.entities.get(entity) else { return "nobody".into() };
        let name = self.stage.spelling(actor.name).map_or(String::new(), |name| format!(" `{name}`"));
        format!("{}#{}{name}", self.stage.rules.kind(actor.kind).name, actor.id())
    }

    /// What messages call whomever a callback or a script runs for.
    pub(crate) fn label_or_cell(&self, entity: Entity, cell: Option<CellPos>) -> String {
        match (self.entities.get(entity), cell) {
            (Some(_), None) => self.label(entity),
            (Some(_), Some(cell)) => format!("{} in cell {cell}", self.label(entity)),
            (None, Some(cell)) => format!("cell {cell}"),
            (None, None) => "the game".into(),
        }
    }
}
