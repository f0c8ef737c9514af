//! Finds the dialogues, cutscenes, lights and receivers that a script counts on, in a room that lacks them.

use std::collections::{BTreeMap, BTreeSet};

use embercast_script::{FieldId, Mention, Mentioned, RoomName};
use embercast_world::{Located, Span};
use gameplay_api::Value;

use crate::play::Globals;
use crate::world::World;
use crate::{Stage, Start};

impl Stage {
    /// What the scripts of the player, of the room's entities and tiles, and of all that those may spawn, name in
    /// vain here. Such an action does nothing. A name that the room gives to a variable is blamed on the room.
    pub fn missing_names(&self) -> Vec<Mention> {
        let (world, _) = World::lay_out(self, &mut Globals::new(&Start::default()));
        let rules = &*self.rules;
        let program = &self.rules.program;
        let mut search = Search { stage: self, known: Vec::new(), missing: BTreeMap::new() };

        let mut waiting = vec![rules.hero];
        let mut spawned = self.wires.needs.spawns.clone();
        for actor in world.entities.iter() {
            let Some(placed) = actor.placed.map(|placed| &self.room.entities[placed as usize]) else {
                continue;
            };
            search.in_fields(&rules.kind(actor.kind).room_names, &placed.span, |field| {
                actor.field(rules, field)
            });
            waiting.push(actor.kind);
            spawned.extend(
                actor
                    .values
                    .iter()
                    .filter_map(|it| if let Value::Name(name) = it { Some(*name) } else { None }),
            );
        }
        let mut palette_seen = BTreeSet::new();
        for (at, cell) in
            self.room.grid.cells().filter(|(at, _)| palette_seen.insert(self.room.grid.palette_index(*at)))
        {
            let Some(tile) = self.tile_of(cell).map(|tile| &program.tiles[tile]) else { continue };
            let span = cell.tile.as_ref().map_or(&cell.face.span, |name| &name.span);
            search.in_fields(&tile.room_names, span, |field| world.terrain.field(rules, at, field));
            search.written(&tile.room_names);
            spawned.extend(&tile.spawns);
        }
        waiting.extend(spawned.into_iter().filter_map(|name| rules.kind_named(name)));
        let mut seen = BTreeSet::new();
        while let Some(index) = waiting.pop() {
            if seen.insert(index) {
                search.written(&rules.kind(index).room_names);
                waiting.extend(rules.kind(index).spawns.iter().filter_map(|name| rules.kind_named(*name)));
            }
        }
        search.missing.into_values().collect()
    }
}

struct Search<'a> {
    stage: &'a Stage,
    /// The room's names of each sort that has been asked for.
    known: Vec<(Mentioned, BTreeSet<&'a str>)>,
    /// By file, place and name, so that a line which several kinds inherit comes once.
    missing: BTreeMap<(String, usize, String), Mention>,
}

impl Search<'_> {
    fn look_for(&mut self, mention: Mention) {
        let what = mention.what;
        if self.known.iter().all(|(sort, _)| *sort != what) {
            self.known.push((what, self.stage.names(what).unwrap_or_default()));
        }
        if !self.known.iter().any(|(sort, names)| *sort == what && names.contains(mention.name.as_str())) {
            let file = mention.source.path().display().to_string();
            self.missing.insert((file, mention.name.span.start, mention.name.value.clone()), mention);
        }
    }

    fn written(&mut self, names: &[RoomName]) {
        for name in names {
            if let RoomName::Written(mention) = name {
                self.look_for(mention.clone());
            }
        }
    }

    fn in_fields(&mut self, names: &[RoomName], span: &Span, value: impl Fn(FieldId) -> Option<Value>) {
        for name in names {
            if let RoomName::InField(what, field) = *name
                && let Some(text) = value(field).and_then(|name| self.stage.spelling(name.into()))
            {
                let name = Located { value: text.to_owned(), span: span.clone() };
                self.look_for(Mention { what, name, source: self.stage.room.source.clone() });
            }
        }
    }
}
