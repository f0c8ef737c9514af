//! What can be read from a game between ticks, to draw it or to report on it.

use std::fmt;

use embercast_script::{Animation, FieldId, Glow};
use embercast_world::{Cell, Light, Paint, Space, Spaces};
use gameplay_api::abi::{EC_DISCARDED, EC_GROUNDED};
use gameplay_api::{Angle, CellPos, Fixed, Name, Number, Value, Vec3};

use crate::world::{Actor, Change, World};
use crate::{Actions, Blank, Fault, Sim, Stage, Surface, Text};

/// A cell whose shape is not the room file's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ChangedCell {
    /// Which.
    pub cell: CellPos,
    /// Its space now.
    pub space: Space,
    /// Whether its wall, glass, door and tile are gone.
    pub cleared: bool,
    /// If a wall has slid into it, the cell that the room has that wall in.
    pub wall: Option<CellPos>,
}

/// A wall that is between two cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SlidingWall {
    /// The cell that it is leaving.
    pub from: CellPos,
    /// East, south, west or north.
    pub way: Angle,
    /// How far it has gone, from 0 to 1.
    pub amount: Fixed,
}

/// One sprite of an entity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Part<'a> {
    /// The sprite.
    pub sprite: &'a str,
    /// Which of its sets of frames. Art that has none such shows `idle`.
    pub animation: &'a str,
    /// Which frame of that set.
    pub frame: Frame,
    /// From the entity's feet to this sprite's, along the room's axes.
    pub offset: Vec3,
}

/// Which frame a sprite shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Frame {
    /// This one, from 0.
    Number(u32),
    /// The script does not say: the art's frames have played in turn for so many ticks.
    Clock(u32),
}

impl Frame {
    /// Its place among `count` frames.
    pub fn among(self, count: usize) -> usize {
        let number = match self {
            Self::Number(number) => number,
            Self::Clock(ticks) => ticks / Animation::PLAIN_FRAME_TICKS,
        };
        number as usize % count.max(1)
    }
}

/// A rope, a chain or a beam: one sprite, repeated along a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link<'a> {
    /// The sprite.
    pub sprite: &'a str,
    /// The top of the entity that shows it.
    pub from: Vec3,
    /// Its far end.
    pub to: Vec3,
}

/// A variable's value, for people to read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shown {
    /// A number.
    Number(Number),
    /// A place or a velocity, in units.
    Vector(Vec3),
    /// A name, a text, or which entity.
    Text(String),
    /// A list's items.
    List(Vec<Shown>),
    /// A map's keys and values.
    Map(Vec<(Shown, Shown)>),
}

impl Shown {
    pub(crate) fn new(world: &World, value: Value) -> Self {
        match value {
            Value::Number(number) => Self::Number(number),
            Value::Vector(vector) => Self::Vector(vector),
            Value::Entity(entity) => Self::Text(world.label(entity)),
            Value::Name(name) => Self::Text(world.stage.spelling(name).unwrap_or_default().to_owned()),
            Value::List(..) => {
                Self::List(world.store.items(value).iter().map(|it| Self::new(world, *it)).collect())
            }
            Value::Map(..) => {
                let entry = |pair: &[Value]| (Self::new(world, pair[0]), Self::new(world, pair[1]));
                Self::Map(world.store.items(value).chunks(2).map(entry).collect())
            }
        }
    }
}

impl fmt::Display for Shown {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(out),
            Self::Vector(vector) => Blank::Vector(*vector).fmt(out),
            Self::Text(text) => text.fmt(out),
            Self::List(items) => {
                write!(out, "[{}]", items.iter().map(Self::to_string).collect::<Vec<_>>().join(", "))
            }
            Self::Map(entries) => {
                let entries: Vec<String> =
                    entries.iter().map(|(key, value)| format!("{key}: {value}")).collect();
                write!(out, "[{}]", entries.join(", "))
            }
        }
    }
}

/// One entity, as it is now.
#[derive(Clone, Copy, Debug)]
pub struct EntityView<'a> {
    pub(crate) world: &'a World,
    pub(crate) actor: &'a Actor,
}

impl<'a> EntityView<'a> {
    /// A number that no other entity has had during this [`visit`](Sim::visit).
    pub fn id(self) -> u32 {
        self.actor.id()
    }

    /// What scripts know it by.
    pub fn handle(self) -> gameplay_api::Entity {
        self.actor.handle
    }

    /// What the room calls it.
    pub fn name(self) -> Option<&'a str> {
        self.world.stage.spelling(self.actor.name)
    }

    /// Its kind's name.
    pub fn kind(self) -> &'a str {
        &self.world.stage.rules.kind(self.actor.kind).name
    }

    /// Its state's name.
    pub fn state(self) -> &'a str {
        &self.actor.state(&self.world.stage.rules).name
    }

    /// The middle of its feet.
    pub fn at(self) -> Vec3 {
        self.actor.body.at
    }

    /// Where it faces.
    pub fn facing(self) -> Angle {
        self.actor.body.facing
    }

    /// How much larger than usual it is.
    pub fn scale(self) -> Fixed {
        self.actor.body.scale
    }

    /// How many of its sprites' texels go to a cell, if its kind says.
    pub fn texels_per_cell(self) -> Option<u32> {
        self.world.stage.rules.kind(self.actor.kind).texels_per_cell
    }

    /// Its box's half-width and height.
    pub fn size(self) -> (Fixed, Fixed) {
        (self.actor.body.half_width, self.actor.body.height)
    }

    /// Rounded up, so that it is 0 only when it is dead.
    pub fn health(self) -> i32 {
        self.actor.body.health
    }

    /// Its health as scripts read it.
    pub fn exact_health(self) -> Number {
        self.actor.health()
    }

    /// The variables that its script declares, in order.
    pub fn vars(self) -> impl Iterator<Item = (&'a str, Shown)> {
        self.show(&self.world.stage.rules.kind(self.actor.kind).variables)
    }

    pub(crate) fn show(self, fields: &'a [FieldId]) -> impl Iterator<Item = (&'a str, Shown)> {
        let rules = &*self.world.stage.rules;
        fields.iter().filter_map(move |field| {
            Some((
                rules.program.field(*field).name.as_str(),
                Shown::new(self.world, self.actor.field(rules, *field)?),
            ))
        })
    }

    /// The whole part of one of its script's variables; 0 if it has none such.
    pub fn count(self, variable: &str) -> i32 {
        self.actor.variable(&self.world.stage.rules, variable).map_or(0, i32::from)
    }

    /// The name that one of its fields holds, unless that is empty.
    pub fn name_in(self, field: &str) -> Option<&'a str> {
        self.world.stage.spelling(self.actor.field_named(&self.world.stage.rules, field)?.into())
    }

    /// Whether it is on the ground, and moving under its own power.
    pub fn walks(self) -> bool {
        self.actor.body.is(EC_GROUNDED) && self.actor.body.vel.level() != Vec3::ZERO
    }

    /// The light that it gives.
    pub fn glow(self) -> Option<Glow> {
        self.actor.state(&self.world.stage.rules).glow
    }

    /// The sprites to draw for it.
    pub fn parts(self) -> impl Iterator<Item = Part<'a>> {
        self.parts_after(0)
    }

    /// Those that it would show so many ticks later, if nothing but its animation went on.
    pub fn parts_after(self, ticks: u32) -> impl Iterator<Item = Part<'a>> {
        let kind = self.world.stage.rules.kind(self.actor.kind);
        let body = &self.actor.body;
        let own = self.world.sprite_of(self.actor);
        let (animation, clock) = self.actor.showing(kind);
        let clock = clock.wrapping_add(ticks);
        let plain = own.filter(|sprite| animation.tracks.is_empty() && *sprite != "none").map(|sprite| {
            Part { sprite, animation: &animation.name, frame: Frame::Clock(clock), offset: Vec3::ZERO }
        });
        plain.into_iter().chain(animation.tracks.iter().filter_map(move |track| {
            let (key, _) = track.at(clock % animation.ticks);
            let offset = body.facing.step(key.offset.x)
                + (body.facing + Angle::SOUTH).step(key.offset.y)
                + Vec3::up(key.offset.z);
            Some(Part {
                sprite: track.sprite.as_deref().or(own).filter(|sprite| *sprite != "none")?,
                animation: &track.frames,
                frame: Frame::Number(key.frame),
                offset: offset * body.scale,
            })
        }))
    }

    /// The rope, chain or beam to draw for it.
    pub fn link(self) -> Option<Link<'a>> {
        let (sprite, to) = self.actor.link()?;
        Some(Link { sprite, from: self.at() + Vec3::up(self.actor.body.height), to: *to })
    }
}

impl Sim {
    /// How many ticks it has been given, blocked ones too.
    pub fn ticks(&self) -> u64 {
        self.globals.trace.tick
    }

    /// The room that the player is in.
    pub fn stage(&self) -> &Stage {
        &self.world.stage
    }

    /// A number that changes whenever a room is entered or restarted.
    pub fn visit(&self) -> u32 {
        self.visit
    }

    /// Whether the last tick paused, resumed or restarted the game, or opened or closed a dialogue, so that the clock should forget what it is owed.
    pub fn resets_clock(&self) -> bool {
        self.resets_clock
    }

    /// Whether the game has been won.
    pub fn won(&self) -> bool {
        self.globals.progress.won
    }

    /// The game's flags that are not zero.
    pub fn flags(&self) -> impl Iterator<Item = (&str, Number)> {
        self.globals.progress.flags.values().map(|(name, value)| (name.as_str(), *value))
    }

    /// The player's keys, in order.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.globals.progress.keys.iter().map(String::as_str)
    }

    /// The messages to show, the oldest first, each with the ticks that it has left.
    pub fn toasts(&self) -> impl Iterator<Item = (&str, u32)> {
        self.globals.presentation.toasts.iter().map(|toast| (toast.words.as_str(), toast.ticks_left))
    }

    /// The same, each as it was written and with its values, to be translated.
    pub fn toast_texts(&self) -> impl Iterator<Item = (&Text, u32)> {
        self.globals.presentation.toasts.iter().map(|toast| (&toast.text, toast.ticks_left))
    }

    /// The bug that has paused the game. Resuming or restarting clears it.
    pub fn fault(&self) -> Option<&Fault> {
        self.fault.as_ref()
    }

    /// The player.
    pub fn player(&self) -> EntityView<'_> {
        EntityView { world: &self.world, actor: self.hero() }
    }

    /// Every entity in the room but the player.
    pub fn entities(&self) -> impl Iterator<Item = EntityView<'_>> {
        let world = &self.world;
        let shown = |actor: &&Actor| actor.handle != world.player && !actor.body.is(EC_DISCARDED);
        world.entities.iter().filter(shown).map(move |actor| EntityView { world, actor })
    }

    /// Each door, row by row, and how far it is open, from 0 to 1.
    pub fn doors(&self) -> impl Iterator<Item = (CellPos, Fixed)> {
        self.world.terrain.doors.iter().map(|cell| (*cell, self.world.terrain.space(*cell).opening()))
    }

    /// The room's space as it is now.
    pub fn spaces(&self) -> &impl Spaces {
        &self.world.terrain
    }

    /// The legend's entry that a cell was last set to, or else what the room's file has there.
    pub fn written_cell(&self, at: CellPos) -> Option<&Cell> {
        self.world.terrain.written(at)
    }

    /// A number that changes, within a [`visit`](Self::visit), whenever a cell is set or given a texture.
    pub fn revision(&self) -> u32 {
        self.world.terrain.revision
    }

    /// The cells that have been set from the legend, each with its character.
    pub fn set_cells(&self) -> impl Iterator<Item = (CellPos, char)> {
        self.world.terrain.edits.marks.iter().map(|(at, mark)| (*at, *mark))
    }

    /// The surfaces that have been given another texture.
    pub fn painted(&self) -> impl Iterator<Item = (CellPos, Surface, &Paint)> {
        self.world.terrain.edits.paints.iter().map(|((at, surface), paint)| (*at, *surface, paint))
    }

    /// The room's own lights and then the added ones, as they burn now, without their names. Each keeps its place.
    pub fn lights(&self) -> impl Iterator<Item = Light> {
        self.world.burning()
    }

    /// The cells whose shape is not the room file's.
    pub fn changed_cells(&self) -> impl Iterator<Item = ChangedCell> {
        let terrain = &self.world.terrain;
        terrain.changed.iter().map(|(&cell, &change)| ChangedCell {
            cell,
            space: *terrain.space(cell),
            cleared: change == Change::Cleared,
            wall: if let Change::Wall(origin) = change { Some(origin) } else { None },
        })
    }

    /// The walls that are between two cells.
    pub fn sliding_walls(&self) -> impl Iterator<Item = SlidingWall> {
        self.world.terrain.sliding.iter().map(|(&from, &(way, amount))| SlidingWall { from, way, amount })
    }

    /// What the last tick's input held.
    pub fn held(&self) -> Actions {
        self.held
    }

    /// What the brightness of the room's lights with this name is multiplied by; 1 until a script sets it.
    pub fn light_level(&self, name: &str) -> Fixed {
        self.world.lights.get(&Name::of(name)).copied().unwrap_or(Fixed::ONE)
    }

    /// Starts keeping the trace, with a line for each entity that is in the room.
    pub fn start_trace(&mut self) {
        let opening = self.globals.trace.start();
        self.trace_entities();
        self.globals.trace.lines.extend(opening);
    }

    /// The trace's lines since the last call: transitions, spawns, removals, attachments and damage.
    pub fn take_trace(&mut self) -> Vec<String> {
        self.globals.trace.take()
    }
}
