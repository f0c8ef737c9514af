//! What players call keys and things, and which of them the player can use just now.

use std::borrow::Cow;
use std::collections::BTreeSet;

use embercast_world::Cell;
use gameplay_api::{CellPos, Fixed, Name, Vec3};

use crate::mods::Role;
use crate::world::{Actor, World};
use crate::{EntityView, Look, Rules, Sim, Stage, State};

/// How far ahead the player can use things, unless a field of his says.
const REACH: Fixed = Fixed::from_int(96);
/// The variable in which a kind gives its own title.
const TITLE: &str = "title";

/// What `use` would reach.
#[derive(Clone, Debug)]
pub struct Usable<'a> {
    /// What players call it.
    pub title: Cow<'a, str>,
    /// Its middle.
    pub at: Vec3,
    /// Which entity it is, unless it is a cell.
    pub entity: Option<EntityView<'a>>,
    /// The key that the player lacks for it.
    pub key: Option<&'a str>,
}

fn words_of(id: &str) -> Vec<&str> {
    id.split(['_', '-', ' ']).filter(|word| !word.is_empty()).collect()
}

/// `iron_gate` is "Iron gate".
fn in_words(id: &str) -> String {
    let words = words_of(id).join(" ");
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

impl Rules {
    fn title(&self, id: &str) -> Option<&str> {
        self.titles.get(id).map(String::as_str)
    }

    /// What players call a key. Unless the project says, `gold` is the gold key, and `cellar_key` the cellar key.
    pub fn key_title(&self, key: &str) -> Cow<'_, str> {
        let mut words = words_of(key);
        let says_key = words.iter().any(|word| matches!(*word, "key" | "keys" | "keycard"));
        words.extend((!says_key).then_some("key"));
        self.title(key).map_or_else(|| words.join(" ").into(), Cow::Borrowed)
    }

    /// What players call a kind.
    pub(crate) fn kind_title(&self, kind: &str) -> Cow<'_, str> {
        self.title(kind).map_or_else(|| in_words(kind).into(), Cow::Borrowed)
    }
}

impl Stage {
    /// The titles that are made from the names of the room's keys, kinds and tile types, and the mods' labels.
    pub fn made_up_titles(&self, keys: &BTreeSet<String>) -> BTreeSet<String> {
        let rules = &self.rules;
        let program = &rules.program;
        let palette = self.room.grid.palette();
        let placed: BTreeSet<Name> = self.room.entities.iter().map(|placed| Name::of(&placed.kind)).collect();
        let spawned: BTreeSet<&Name> = program.kinds.iter().flat_map(|kind| &kind.spawns).collect();
        let kinds = program.kinds.iter().filter(|kind| {
            let name = Name::of(&kind.name);
            let has_title = kind.variables.iter().any(|field| program.field(*field).name == TITLE);
            kind.sprite.is_some() && !has_title && (placed.contains(&name) || spawned.contains(&name))
        });
        let tiles = palette.iter().filter_map(|cell| Some(cell.tile.as_ref()?.as_str()));
        let of_cells = [Role::Door, Role::WiredWall].into_iter().filter_map(|role| rules.mods.role(role));
        let names = kinds.map(|kind| kind.name.as_str()).chain(tiles).chain(of_cells);
        let mut titles: BTreeSet<String> = names.map(|name| rules.kind_title(name).into_owned()).collect();
        let locks = palette.iter().filter_map(|cell| Some(&cell.key()?.value));
        titles.extend(keys.iter().chain(locks).map(|key| rules.key_title(key).into_owned()));
        titles.extend(rules.hud.iter().map(|item| item.label.clone()));
        titles.extend(rules.mods.reports.iter().filter_map(|report| report.label.clone()));
        titles
    }
}

impl World {
    /// The title that an entity's variable, its room or the project has given it.
    fn given_title(&self, actor: &Actor) -> Option<&str> {
        let rules = &self.stage.rules;
        let placed = actor.placed.map(|placed| &self.stage.room.entities[placed as usize]);
        let of_room = placed.and_then(|placed| Some(placed.title.as_ref()?.as_str()));
        let of_key = || rules.title(placed?.key.as_ref()?);
        let of_script = || self.stage.spelling(actor.variable(rules, TITLE)?.into());
        of_room.or_else(of_key).or_else(|| rules.title(&rules.kind(actor.kind).name)).or_else(of_script)
    }

    pub(crate) fn title_of(&self, actor: &Actor) -> Cow<'_, str> {
        let rules = &self.stage.rules;
        self.given_title(actor).map_or_else(|| rules.kind_title(&rules.kind(actor.kind).name), Cow::Borrowed)
    }
}

impl<'a> EntityView<'a> {
    /// What players call it.
    pub fn title(self) -> Cow<'a, str> {
        self.world.title_of(self.actor)
    }
}

impl Sim {
    /// What players call a key.
    pub fn key_title(&self, key: &str) -> Cow<'_, str> {
        self.world.stage.rules.key_title(key)
    }

    /// What `use` would reach now. A secret wall, and an entity that is not drawn, count only if they have a title.
    pub fn usable(&self) -> Option<Usable<'_>> {
        let world = &self.world;
        let hero = self.hero();
        let range = hero.field_for(&world.stage.rules, Role::Reach).map_or(REACH, Fixed::from);
        if self.state() != State::Playing || range <= Fixed::ZERO {
            return None;
        }
        let reached = world.in_reach(hero.handle, &hero.body, range);
        let Some(actor) = reached.entity.and_then(|entity| world.entities.get(entity)) else {
            return self.usable_cell(reached.cell?);
        };
        let entity = EntityView { world, actor };
        let is_hidden = entity.parts().next().is_none() && world.given_title(actor).is_none();
        let drawn_at = if let Look::OnWall { at, .. } = entity.look() { at } else { actor.body.at };
        let at = Vec3 { z: actor.body.middle().z, ..drawn_at };
        let usable = Usable { title: entity.title(), at, entity: Some(entity), key: None };
        (!is_hidden).then_some(usable)
    }

    fn usable_cell(&self, at: CellPos) -> Option<Usable<'_>> {
        let rules = &self.world.stage.rules;
        let cell: &Cell = self.written_cell(self.world.terrain.origin(at))?;
        let tile = &rules.program.tiles[self.world.terrain.tile(at)?.tile].name;
        let title = match (&cell.title, &cell.door) {
            (_, Some(door)) if !door.manual || !self.world.terrain.at(at).space.is_shut() => return None,
            (Some(title), _) => Cow::Borrowed(title.as_str()),
            (None, _) if cell.is_secret => return None,
            (None, Some(_)) if cell.tile.is_none() => rules.kind_title(rules.mods.role(Role::Door)?),
            (None, _) => rules.kind_title(tile),
        };
        let key =
            cell.key().map(|key| key.as_str()).filter(|key| !self.globals.progress.has_key(Name::of(key)));
        Some(Usable { title, at: Vec3 { z: self.hero().body.eye().z, ..at.middle() }, entity: None, key })
    }
}
