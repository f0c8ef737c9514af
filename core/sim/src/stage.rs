//! A room together with the rules that it is played by, and what it needs to be drawn.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use embercast_script::{Mention, Mentioned, Phrase, Properties, Sequel};
use embercast_world::{Cell, LegendEntry, Paint, Placement, Problem, Problems, Room, Space, Value};
use gameplay_api::Name;

use crate::Rules;
use crate::mods::Role;
use crate::names::{name_of_text, spelt};
use crate::wiring::{Wires, names_in_play};

/// A room that has been checked against some rules, and can be played. Cloning it is cheap.
#[derive(Clone, Debug)]
pub struct Stage {
    pub(crate) room: Arc<Room>,
    pub(crate) rules: Arc<Rules>,
    pub(crate) wires: Arc<Wires>,
    spellings: Arc<BTreeMap<Name, String>>,
    /// The names that play has brought into one world's copy of the stage: a library's, and those from other rooms.
    learnt: Arc<BTreeMap<Name, String>>,
    learnt_bytes: usize,
}

/// What a cell's tile type adds to its look.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TileLook<'a> {
    /// For its floor, or its wall if it is solid.
    pub paint: Option<&'a Paint>,
    /// The cell's space, with the wall or the water that the tile adds.
    pub space: Space,
    /// Whether the tile is the cell's wall or its shapes, and not its floor.
    pub is_solid: bool,
}

impl Stage {
    /// A stage whose wiring alone has been checked, and what is wrong with that.
    pub(crate) fn wired(room: Arc<Room>, rules: Arc<Rules>) -> (Self, Problems) {
        let room = match &rules.shared {
            Some((shared, _)) => Arc::new(shared.added_to(&room)),
            None => room,
        };
        let (wires, problems) = Wires::new(&room, &rules);
        let mut spellings = spellings(&room);
        spellings.extend(wires.needs.spellings.clone());
        let stage = Self {
            spellings: Arc::new(spellings),
            learnt: Arc::default(),
            learnt_bytes: 0,
            wires: Arc::new(wires),
            room,
            rules,
        };
        (stage, problems)
    }

    /// The room.
    pub fn room(&self) -> &Arc<Room> {
        &self.room
    }

    /// The rules.
    pub fn rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    /// What the room names in its wiring. A stage has checked all but the sounds, the rooms and their spawns.
    pub fn mentions(&self) -> &[Mention] {
        &self.wires.needs.mentions
    }

    /// The entries of the legend, if a script or the room's wiring sets cells. Then each of them must be right.
    pub fn legend_in_use(&self) -> impl Iterator<Item = &LegendEntry> {
        let is_used = self.wires.sets_cells(&self.rules);
        self.room.grid.legend_entries().filter(move |_| is_used)
    }

    /// The names of some sort that the room has, with the lights that play may add, if they are for a room to give.
    pub fn names(&self, what: Mentioned) -> Option<BTreeSet<&str>> {
        names_in_play(what, &self.room, &self.rules, &self.wires.needs.mentions)
    }

    /// Why play can't set a cell to an entry of the legend, as far as that is known before its fields are worked out.
    pub(crate) fn why_not_set(&self, entry: &LegendEntry) -> Option<Problem> {
        let is_miswired = entry.cell.wiring.first().is_some() && self.wires.get(&entry.cell.wiring).is_none();
        let needs_a_line =
            |it: &Placement| it.name.is_some() || it.title.is_some() || it.wiring.first().is_some();
        let message = match &entry.contradiction {
            Some(contradiction) => contradiction,
            None if is_miswired => {
                "there is a mistake in the `do` or the `if` of an entry that the grid does not use"
            }
            None if entry.entity.as_ref().is_some_and(needs_a_line) => {
                "an entity that is set in play can have no `name`, `title`, `do` or `if`; put those in its kind"
            }
            None => return None,
        };
        Some(self.room.source.problem(entry.span.clone(), message))
    }

    /// What the tile type of one of the room's cells adds to its look. Over the palette, these are all the
    /// textures that tiles need.
    pub fn tile_look(&self, cell: &Cell) -> Option<TileLook<'_>> {
        let tile = &self.rules.program.tiles[self.tile_of(cell)?];
        let has = |property| tile.properties.meets(property);
        let wet = if has(Properties::WATER) { cell.space.flooded() } else { cell.space };
        let space = if has(Properties::SOLID) && wet.is_empty() { wet.with_wall() } else { wet };
        Some(TileLook { paint: tile.paint.as_ref(), space, is_solid: has(Properties::SOLID) })
    }

    /// The sprites that the room is known to need, to be checked: its entities', and those of what their scripts spawn.
    pub fn sprites(&self) -> BTreeSet<&str> {
        let program = &self.rules.program;
        let placed = &self.room.entities;
        let tiles = self.room.grid.palette().iter().filter_map(|cell| self.tile_of(cell));
        let from_tiles = tiles.flat_map(|tile| program.tiles[tile].spawns.iter().copied());
        let names = placed.iter().map(|placed| Name::of(&placed.kind)).chain(from_tiles);
        let texts =
            placed.iter().flat_map(|placed| &placed.vars).flat_map(|var| var.value.texts()).map(name_of_text);
        let names = names.chain(texts).chain(self.wires.needs.spawns.iter().copied());
        let mut waiting: Vec<usize> = names.filter_map(|name| self.rules.kind_named(name)).collect();
        waiting.push(self.rules.hero);

        let mut sprites: BTreeSet<&str> =
            placed.iter().filter_map(|placed| Some(placed.sprite.as_ref()?.as_str())).collect();
        for var in placed
            .iter()
            .flat_map(|placed| &placed.vars)
            .filter(|var| var.name.rsplit(['.', '_']).next() == Some("sprite"))
        {
            if let Value::Text(sprite) = &*var.value {
                sprites.extend(self.spelling(name_of_text(sprite)));
            }
        }
        let mut seen = BTreeSet::new();
        while let Some(index) = waiting.pop() {
            if seen.insert(index) {
                let kind = self.rules.kind(index);
                let tracks = kind.animations.iter().flat_map(|animation| &animation.tracks);
                sprites.extend(
                    tracks.map(|track| &track.sprite).chain([&kind.sprite]).flatten().map(String::as_str),
                );
                sprites.extend(kind.other_sprites.iter().filter_map(|name| self.spelling(*name)));
                let fields = kind.fields.iter().map(|field| program.field(*field));
                let defaults = fields.filter(|field| field.name.ends_with(".sprite"));
                sprites.extend(defaults.filter_map(|field| self.spelling(field.initial.into())));
                waiting.extend(kind.spawns.iter().filter_map(|name| self.rules.kind_named(*name)));
            }
        }
        sprites.retain(|sprite| !matches!(*sprite, "" | "none"));
        sprites
    }

    /// The place of a cell's tile type in the program.
    pub(crate) fn tile_of(&self, cell: &Cell) -> Option<usize> {
        let implied = match () {
            () if cell.door.is_some() && cell.wiring.first().is_some() => Some(Role::WiredDoor),
            () if cell.door.is_some() => Some(Role::Door),
            () if cell.is_secret => Some(Role::PushedWall),
            () if cell.portal.is_some() || cell.wiring.first().is_none() => None,
            () if cell.space.is_filled() || cell.space.has_shapes() => Some(Role::WiredWall),
            () => Some(Role::WiredFloor),
        };
        let name = cell.tile.as_ref().map(|name| name.as_str()).or_else(|| self.rules.mods.role(implied?))?;
        self.rules.program.tile_names.get(name).copied()
    }

    /// How a name from the room or from a script is spelt.
    pub(crate) fn spelling(&self, name: Name) -> Option<&str> {
        let mut known = [&self.rules.program.spellings, &self.spellings, &self.learnt].into_iter();
        known.find_map(|spellings| spellings.get(&name)).map(String::as_str).filter(|text| !text.is_empty())
    }

    /// The name that a text stands for, whose spelling is known from now on.
    pub(crate) fn learn(&mut self, text: &str) -> Name {
        let name = name_of_text(text);
        if self.spelling(name).is_none() {
            self.learn_as_spelt(&spelt(text));
        }
        name
    }

    /// The same for words to be shown, which keep their capitals.
    pub(crate) fn learn_words(&mut self, words: &str) -> Name {
        if self.spelling(Name::of(words)).is_none() {
            self.learn_as_spelt(words);
        }
        Name::of(words)
    }

    pub(crate) fn learn_as_spelt(&mut self, spelling: &str) {
        if Arc::make_mut(&mut self.learnt).insert(Name::of(spelling), spelling.to_owned()).is_none() {
            self.learnt_bytes += bytes_for(spelling);
        }
    }

    /// The texts in the room's `do` and `if` that may be shown to the player.
    pub fn phrases(&self) -> &[Phrase] {
        &self.wires.needs.phrases
    }

    /// What is likely to be a mistake in the room's wiring and texts, though it can be played.
    pub fn warnings(&self) -> &[Problem] {
        &self.wires.needs.warnings
    }

    /// All that can follow a `wait` here.
    pub(crate) fn sequels(&self) -> [&BTreeMap<Name, Arc<Sequel>>; 2] {
        [&self.rules.program.sequels, &self.wires.needs.sequels]
    }

    /// About how much memory the spellings that it has learnt take.
    pub(crate) fn learnt_bytes(&self) -> usize {
        self.learnt_bytes
    }

    /// Forgets every name that it has learnt but for these.
    pub(crate) fn forget_all_but(&mut self, kept: &BTreeSet<Name>) {
        Arc::make_mut(&mut self.learnt).retain(|name, _| kept.contains(name));
        self.learnt_bytes = self.learnt.values().map(|spelling| bytes_for(spelling)).sum();
    }
}

fn bytes_for(spelling: &str) -> usize {
    const BOOKKEEPING: usize = 64;
    BOOKKEEPING + spelling.len()
}

fn spellings(room: &Room) -> BTreeMap<Name, String> {
    let mut spellings = BTreeMap::new();
    let mut add = |names: &[&Option<embercast_world::Name>], vars: &[embercast_world::Var]| {
        for name in names.iter().copied().flatten() {
            spellings.insert(Name::of(name), name.value.clone());
        }
        for var in vars {
            // After the dot may come a map's key.
            for text in var.value.texts().chain(var.name.rsplit_once('.').map(|(_, key)| key)) {
                spellings.entry(name_of_text(text)).or_insert_with(|| spelt(text));
            }
        }
    };
    let legend = || room.grid.legend_entries();
    for placed in room.entities.iter().chain(legend().flat_map(|entry| &entry.entity)) {
        add(&[&placed.name, &placed.sprite, &placed.key], &placed.vars);
    }
    for cell in room.grid.palette().iter().chain(legend().map(|entry| &entry.cell)) {
        add(&[&cell.name, &cell.key().cloned()], &cell.vars);
    }
    spellings
}
