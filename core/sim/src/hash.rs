//! The state's hash. It goes by names and not by places in tables, so it does not depend on what else is loaded.

use std::hash::{Hash, Hasher};

use embercast_script::{FieldId, Program};
use gameplay_api::abi::EcCell;
use gameplay_api::{Name, Value};
use xxhash_rust::xxh3::Xxh3Default;

use crate::Sim;
use crate::sim::Entrance;
use crate::world::{Actor, Edits, Lamps, Wait, World};

/// Takes numbers low byte first, and lengths as 64 bits, on every machine.
#[derive(Default)]
struct Portable(Xxh3Default);

macro_rules! low_byte_first {
    ($($method:ident: $number:ty),*) => {
        $(fn $method(&mut self, number: $number) {
            self.0.update(&number.to_le_bytes());
        })*
    };
}

impl Hasher for Portable {
    low_byte_first!(write_u16: u16, write_u32: u32, write_u64: u64);

    fn write_usize(&mut self, number: usize) {
        self.write_u64(number as u64);
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0.update(bytes);
    }

    fn finish(&self) -> u64 {
        self.0.digest()
    }
}

impl Sim {
    /// A hash of all that decides what happens next. It leaves out the tick count, pausing, focus, toasts and sound.
    pub fn hash(&self) -> u64 {
        let mut hasher = Portable::default();
        let Entrance { spawn, progress, belongings, waits } = &self.entrance;
        (&self.globals.progress, spawn, progress, belongings).hash(&mut hasher);
        hash_waits(waits, &mut hasher);
        (&self.globals.sequences, self.flashlight()).hash(&mut hasher);
        for world in [&self.world].into_iter().chain(self.remembered.values()) {
            hash_world(world, &mut hasher);
        }
        hasher.finish()
    }
}

fn hash_world(world: &World, hasher: &mut Portable) {
    let program = &world.stage.rules.program;
    (&world.stage.room.id, world.player, world.entities.serial, &world.lights, &world.discarded).hash(hasher);
    (&world.terrain.woken, &world.terrain.changed, &world.terrain.sliding, world.last_cell).hash(hasher);
    // Only where there are any, so that a game which makes none has the hashes that it always had.
    if world.terrain.edits != Edits::default() || world.lamps != Lamps::default() {
        (&world.terrain.edits, &world.lamps).hash(hasher);
    }
    for (ground, tile) in world.terrain.cells() {
        let EcCell { flags, low, water, open, .. } = ground.told_with(&ground.space);
        (flags, low, water, open).hash(hasher);
        if let Some(tile) = tile {
            hash_fields(program, &program.tiles[tile.tile].fields, &tile.values, hasher);
        }
    }
    hash_waits(&world.waits, hasher);
    for actor in world.entities.iter() {
        let Actor { handle, body, ticks, asleep, clock, name, sprite, visiting, .. } = actor;
        (handle, body, ticks, asleep, clock, name, sprite, actor.carrier_was(), visiting, actor.link())
            .hash(hasher);
        (actor.health(), actor.facing(), actor.pitch(), actor.sweep).hash(hasher);
        let kind = &program.kinds[actor.kind];
        let interlude =
            actor.interlude.map(|(animation, clock)| (&kind.animations[animation as usize].name, clock));
        (&kind.name, &kind.states[actor.state_index()].name, interlude).hash(hasher);
        hash_fields(program, &kind.fields, &actor.values, hasher);
    }
}

fn hash_waits(waits: &[Wait], hasher: &mut Portable) {
    for Wait { ticks_left, sequel, owner, other, locals } in waits {
        (ticks_left, sequel.id, owner, other, locals).hash(hasher);
    }
}

/// The order of fields depends on the order in which mods were loaded, so each is hashed alone, and those are added.
fn hash_fields(program: &Program, fields: &[FieldId], values: &[Value], hasher: &mut Portable) {
    let alone = |(field, value): (&FieldId, &Value)| {
        let held = gameplay_api::abi::EcValue::from(*value);
        let [x, y, z] = [held.vector.x, held.vector.y, held.vector.z].map(|part| i64::from(part.0));
        let bytes = [held.word, x, y, z].map(i64::to_le_bytes);
        xxhash_rust::xxh3::xxh3_64_with_seed(bytes.as_flattened(), Name::of(&program.field(*field).name).0)
    };
    hasher.write_u64(fields.iter().zip(values).map(alone).fold(0, u64::wrapping_add));
}
