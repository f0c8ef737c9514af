//! Who is acting, and in which callback or line, for the trace and for faults.

use embercast_script::{GameRule, Kind, Written};
use gameplay_api::{CellPos, Entity};

use crate::world::World;

/// Who gave an order, and in doing what.
#[derive(Clone, Copy)]
pub(super) struct Cause<'a> {
    entity: Entity,
    by: Doing<'a>,
}

#[derive(Clone, Copy)]
enum Doing<'a> {
    Callback(&'a str),
    /// A rule of the game's own script.
    Game(&'a GameRule),
    /// With the place of the script's line, unless it is the tile's behaviour that runs.
    Tile(&'a str, CellPos, Option<&'a String>),
    /// With the places of the state that it left, and of the transition.
    Transition(&'a Kind, u32, u32),
}

impl Default for Cause<'_> {
    fn default() -> Self {
        Self::callback(Entity::NOBODY, "the room")
    }
}

impl<'a> Cause<'a> {
    pub(super) fn callback(entity: Entity, name: &'a str) -> Self {
        Self { entity, by: Doing::Callback(name) }
    }

    pub(super) fn game(player: Entity, rule: &'a GameRule) -> Self {
        Self { entity: player, by: Doing::Game(rule) }
    }

    pub(super) fn tile(visitor: Entity, name: &'a str, cell: CellPos, origin: Option<&'a String>) -> Self {
        Self { entity: visitor, by: Doing::Tile(name, cell, origin) }
    }

    pub(super) fn transition(entity: Entity, kind: &'a Kind, from: usize, index: usize) -> Self {
        Self { entity, by: Doing::Transition(kind, from as u32, index as u32) }
    }

    /// Whose script or callback it is, or a tile's visitor.
    pub(super) fn entity(self) -> Entity {
        self.entity
    }

    pub(super) fn what(self) -> String {
        match self.by {
            Doing::Callback(name) => name.to_owned(),
            Doing::Game(rule) => rule.origin.clone(),
            Doing::Tile(name, cell, None) => format!("the {name} at {cell}"),
            Doing::Tile(name, cell, Some(origin)) => {
                format!("the {name} at {cell} ({origin})")
            }
            Doing::Transition(kind, from, index) => {
                crate::trace::transition(kind, from as usize, index as usize)
            }
        }
    }

    /// Where the rule is written, if it is the game's or a kind's.
    pub(super) fn written(self) -> Option<Box<Written>> {
        match self.by {
            Doing::Game(rule) => Some(rule.written.clone()),
            Doing::Transition(kind, _, index) => Some(kind.transitions[index as usize].written.clone()),
            Doing::Callback(_) | Doing::Tile(..) => None,
        }
    }

    /// Whose doing it is. A tile's is nobody's, whoever stands on it, and so is the game's.
    pub(super) fn doer(self) -> Entity {
        if matches!(self.by, Doing::Tile(..) | Doing::Game(_)) { Entity::NOBODY } else { self.entity }
    }

    pub(super) fn who_and_what(self, world: &World) -> String {
        match self.by {
            Doing::Tile(..) | Doing::Game(_) => self.what(),
            _ => format!("{}, in {}", world.label_or_cell(self.entity, None), self.what()),
        }
    }
}
