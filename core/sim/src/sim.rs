//! The game as a whole: how it starts, and the gate that decides what each tick runs.

use std::collections::BTreeMap;

use embercast_world::Spaces;
use gameplay_api::{Angle, Fixed, Value, Vec3};

use crate::alignment::Alignment;
use crate::fault::Outcome;
use crate::play::{Globals, Play, Progress};
use crate::world::{Actor, Entities, Obstruction, Wait, World};
use crate::{Action, Actions, Fault, Input};

/// The player does not fit at a place. It says what is in the way.
#[derive(Clone, Debug, thiserror::Error)]
#[error("there the player {0}")]
pub struct NoRoom(Obstruction);

/// Whether gameplay runs. Of those that apply, the first here is the present one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    /// The window is in the background.
    Unfocused,
    /// Paused by the player, or by a fault.
    Paused,
    /// A dialogue is open.
    Dialog,
    /// A portal's fade.
    Transition,
    /// The player has no health left.
    Dead,
    /// A cutscene has the camera.
    Cutscene,
    /// A screen that pauses the game is open.
    Screen,
    /// Everything runs.
    Playing,
}

impl State {
    /// Its name in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Unfocused => "unfocused",
            Self::Paused => "paused",
            Self::Dialog => "dialog",
            Self::Cutscene => "cutscene",
            Self::Transition => "transition",
            Self::Dead => "dead",
            Self::Screen => "screen",
            Self::Playing => "playing",
        }
    }
}

/// How the present room was entered: what a restart goes back to.
#[derive(Clone, Debug)]
pub(crate) struct Entrance {
    pub(crate) spawn: String,
    pub(crate) progress: Progress,
    /// The fields that the player keeps from room to room, by name. One that holds an entity holds him.
    pub(crate) belongings: BTreeMap<String, Value>,
    /// The waits that he brought along. Their entities are still those of the room that he left.
    pub(crate) waits: Vec<Wait>,
}

impl Entrance {
    /// All that he brought along.
    pub(crate) fn values(&self) -> impl Iterator<Item = Value> {
        self.belongings.values().chain(self.waits.iter().flat_map(|wait| &wait.locals)).copied()
    }
}

/// A game in progress.
#[derive(Clone, Debug)]
pub struct Sim {
    pub(crate) world: World,
    /// The other rooms that the player has been in, as he left them, by id in lower case.
    pub(crate) remembered: BTreeMap<String, World>,
    /// By id, the rooms whose cells had moved when the game was restored.
    pub(crate) realigned: BTreeMap<String, Alignment>,
    pub(crate) globals: Globals,
    pub(crate) entrance: Entrance,
    pub(crate) paused: bool,
    /// What the last tick's input held.
    pub(crate) held: Actions,
    pub(crate) fault: Option<Fault>,
    pub(crate) visit: u32,
    pub(crate) resets_clock: bool,
    /// Whether the player has asked for a restart, which waits for the room to be loaded again.
    pub(crate) restarting: bool,
    /// Whether the player turned as far as the last input that turned at all. It is no part of the state.
    pub(crate) follows_mouse: bool,
    focused: bool,
}

impl Sim {
    pub(crate) fn at(world: World, globals: Globals, entrance: Entrance) -> Self {
        Self {
            world,
            remembered: BTreeMap::new(),
            realigned: BTreeMap::new(),
            globals,
            entrance,
            paused: false,
            held: Actions::default(),
            fault: None,
            visit: 0,
            resets_clock: false,
            restarting: false,
            follows_mouse: true,
            focused: true,
        }
    }

    /// Whether gameplay runs, and if not, why.
    pub fn state(&self) -> State {
        let sequences = &self.globals.sequences;
        match () {
            () if !self.focused => State::Unfocused,
            () if self.paused => State::Paused,
            () if sequences.talk.is_some() => State::Dialog,
            () if sequences.passage.is_some() => State::Transition,
            () if self.hero().body.health == 0 => State::Dead,
            () if !sequences.cutscenes.is_empty() => State::Cutscene,
            () if sequences.screens.pauses() => State::Screen,
            () => State::Playing,
        }
    }

    /// Tells it whether the window has focus.
    pub fn set_focused(&mut self, focused: bool) {
        self.focused = focused;
    }

    /// Pauses or resumes the game, as the pause key does. Resuming clears a fault.
    pub fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
        self.fault.take_if(|_| !paused);
    }

    /// Runs one tick. One that starts blocked stays blocked, and still uses up its input.
    ///
    /// It loads nothing. If it comes to need a room, the game waits until the [`wanted_room`](Self::wanted_room) is supplied.
    pub fn tick(&mut self, input: &Input) {
        let input = &self.world.stage.rules.mods.removed.taken_from(input);
        self.globals.trace.tick = self.globals.trace.tick.saturating_add(1);
        self.globals.trace.steps.clear();
        self.globals.presentation.begin_tick();
        self.globals.rig.fades.clear();
        if !matches!(self.state(), State::Paused | State::Unfocused) {
            self.globals.rig.lens.advance();
            self.world.tick_loops();
        }
        self.held = input.held;
        self.resets_clock = false;
        if matches!(self.state(), State::Dialog | State::Screen) {
            self.globals.presentation.age_toasts();
        }
        let talked = self.globals.sequences.talk.is_some();
        match self.state() {
            _ if self.wanted_room().is_some() => {}
            State::Paused | State::Dead if input.pressed.has(Action::RESTART) => self.restarting = true,
            State::Paused | State::Dialog | State::Cutscene | State::Screen | State::Playing
                if input.pressed.has(Action::PAUSE) =>
            {
                self.paused = !self.paused;
                self.fault = None;
                self.resets_clock = true;
            }
            State::Dialog => self.run(input, |play| play.tick_dialogue()),
            State::Transition => self.pass_through(),
            State::Cutscene => self.run(input, |play| play.tick_cutscene()),
            State::Playing => self.play(input),
            State::Screen | State::Paused | State::Dead => self.work_screens(input),
            State::Unfocused => {}
        }
        if self.globals.sequences.screens.has_closed() {
            self.run(input, |play| play.finish_closing());
        }
        self.resets_clock |= talked != self.globals.sequences.talk.is_some();
        self.world.forget_unheld(self.entrance.values());
    }

    /// Puts the player's feet at a place, on the floor unless `z` is given.
    pub fn place_player(&mut self, x: Fixed, y: Fixed, z: Option<Fixed>) -> Result<(), NoRoom> {
        let mut moved = self.hero().clone();
        moved.body.at = z.map_or(self.world.terrain.ground_on(x, y, 0), |z| Vec3::new(x, y, z));
        let at = self.world.place_for(&moved, self.world.on_slope(&moved));
        let at = at.ok_or_else(|| NoRoom(self.world.obstruction(&moved)))?;
        self.world.put(self.world.player, at);
        self.globals.presentation.jumped = true;
        Ok(())
    }

    /// Turns the player.
    pub fn face_player(&mut self, facing: Angle) {
        self.world.entities[Entities::slot_of(self.world.player)].body.facing = facing;
        self.globals.presentation.jumped = true;
    }

    pub(crate) fn hero(&self) -> &Actor {
        &self.world.entities[Entities::slot_of(self.world.player)]
    }

    fn play(&mut self, input: &Input) {
        if input.pressed != Actions::default() || input.button.is_some() || input.choice.is_some() {
            self.work_screens(input);
            if self.state() != State::Playing {
                return;
            }
        }
        self.globals.rig.flashlight ^= input.pressed.has(Action::FLASHLIGHT);
        self.globals.sequences.shown = Default::default();
        let facing = self.hero().body.facing;
        self.run(input, |play| play.tick());
        if input.turn != Angle::default() && !self.globals.presentation.jumped {
            self.follows_mouse = self.hero().body.facing - facing == input.turn;
        }
        if self.state() == State::Playing {
            self.globals.presentation.age();
            self.run(input, |play| play.look_for_portal());
        }
    }

    /// Lets `work` play in the room. A fault pauses the game.
    pub(crate) fn run(&mut self, input: &Input, work: impl FnOnce(&mut Play<'_>) -> Outcome) {
        let rules = self.world.stage.rules.clone();
        let mut play = Play::new(&rules, &mut self.world, &mut self.globals);
        play.set_input(input);
        if let Err(fault) = work(&mut play) {
            self.globals.trace.add("the game", &fault.to_string());
            self.paused = true;
            self.fault = Some(*fault);
            self.resets_clock = true;
        }
    }
}
