//! The game as a whole: how it starts, and the gate that decides what each tick runs.

use std::collections::BTreeMap;

use embercast_world::Problems;
use gameplay_api::{Angle, Fixed, Vec3};
use serde::{Deserialize, Serialize};

use crate::fault::Outcome;
use crate::play::{Backstage, Play};
use crate::snapshot::Alignment;
use crate::travel::{self, Entrance};
use crate::world::{Actor, Entities, World};
use crate::{Action, Actions, Fault, Input, Stage};

/// How many spellings a library may add before the unused ones are looked for.
const SPARE_SPELLINGS: usize = 4096;

/// Where rooms come from. Any `Fn(&str) -> Result<Stage, Problems>` will do.
pub trait Rooms {
    /// The room with this id, checked.
    fn load(&self, id: &str) -> Result<Stage, Problems>;

    /// If the game has no room with this id any longer, the one in which a player who saved there goes on.
    fn stand_in_for(&self, _id: &str) -> Option<String> {
        None
    }
}

impl<F: Fn(&str) -> Result<Stage, Problems>> Rooms for F {
    fn load(&self, id: &str) -> Result<Stage, Problems> {
        self(id)
    }
}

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
            Self::Playing => "playing",
        }
    }
}

/// How hard the game is. Scripts read it as `skill`: 1, 2 or 3.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum Skill {
    Easy = 1,
    #[default]
    Medium,
    Hard,
}

impl Skill {
    /// From the easiest.
    pub const ALL: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];

    /// Its name in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
        }
    }
}

/// How a game begins.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Start {
    /// In which room, if not the project's first. It is for whoever makes the stage.
    pub room: Option<String>,
    /// At which spawn, if not the room's start.
    pub spawn: Option<String>,
    /// The seed of its random numbers.
    pub seed: u64,
    /// How hard it is.
    pub skill: Skill,
}

/// A game in progress.
#[derive(Clone, Debug)]
pub struct Sim {
    pub(crate) world: World,
    /// The other rooms that the player has been in, as he left them, by id in lower case.
    pub(crate) remembered: BTreeMap<String, World>,
    /// By id, the rooms whose cells had moved when the game was restored.
    pub(crate) realigned: BTreeMap<String, Alignment>,
    pub(crate) backstage: Backstage,
    pub(crate) entrance: Entrance,
    pub(crate) flashlight: bool,
    pub(crate) paused: bool,
    /// What the last tick's input held.
    pub(crate) held: Actions,
    pub(crate) fault: Option<Fault>,
    pub(crate) visit: u32,
    pub(crate) broke_time: bool,
    focused: bool,
    /// How many learnt spellings the room may have before those that nothing holds are forgotten.
    spelling_limit: usize,
}

impl Sim {
    /// Starts a game on a stage.
    pub fn new(stage: &Stage, start: &Start) -> Result<Self, Problems> {
        let mut backstage = Backstage::new(start);
        let spawn = start.spawn.as_deref().map_or(stage.room.start().name.value.clone(), str::to_lowercase);
        let entrance = Entrance { spawn, progress: backstage.progress.clone(), belongings: BTreeMap::new() };
        let world = travel::arrive(travel::fresh(stage, &mut backstage)?, &entrance, None, &mut backstage)?;
        Ok(Self::at(world, backstage, entrance))
    }

    pub(crate) fn at(world: World, backstage: Backstage, entrance: Entrance) -> Self {
        Self {
            world,
            remembered: BTreeMap::new(),
            realigned: BTreeMap::new(),
            backstage,
            entrance,
            flashlight: false,
            paused: false,
            held: Actions::default(),
            fault: None,
            visit: 0,
            broke_time: false,
            focused: true,
            spelling_limit: SPARE_SPELLINGS,
        }
    }

    /// Whether gameplay runs, and if not, why.
    pub fn state(&self) -> State {
        let drama = &self.backstage.drama;
        match () {
            () if !self.focused => State::Unfocused,
            () if self.paused => State::Paused,
            () if drama.talk.is_some() => State::Dialog,
            () if drama.passage.is_some() => State::Transition,
            () if self.hero().body.health == 0 => State::Dead,
            () if !drama.cutscenes.is_empty() => State::Cutscene,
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
    pub fn tick(&mut self, input: &Input, rooms: &impl Rooms) {
        self.backstage.story.tick = self.backstage.story.tick.saturating_add(1);
        self.backstage.story.steps.clear();
        self.backstage.screen.begin_tick();
        self.held = input.held;
        self.broke_time = false;
        if self.state() == State::Dialog {
            self.backstage.screen.age_toasts();
        }
        let talked = self.backstage.drama.talk.is_some();
        match self.state() {
            State::Paused | State::Dead if input.pressed.has(Action::RESTART) => self.restart(rooms),
            State::Paused | State::Dialog | State::Cutscene | State::Playing
                if input.pressed.has(Action::PAUSE) =>
            {
                self.paused = !self.paused;
                self.fault = None;
                self.broke_time = true;
            }
            State::Dialog => self.run(input, |play| play.tick_dialogue()),
            State::Transition => self.pass_through(rooms),
            State::Cutscene => self.run(input, |play| play.tick_cutscene()),
            State::Playing => self.play(input),
            State::Unfocused | State::Paused | State::Dead => {}
        }
        self.broke_time |= talked != self.backstage.drama.talk.is_some();
        if self.world.stage.learnt_count() > self.spelling_limit {
            self.world.forget_spellings(self.entrance.belongings.values().copied());
            self.spelling_limit = self.world.stage.learnt_count() + SPARE_SPELLINGS;
        }
    }

    /// Puts the player's feet at a place, on the floor unless `z` is given. The error says what is in the way.
    pub fn place_player(&mut self, x: Fixed, y: Fixed, z: Option<Fixed>) -> Result<(), String> {
        let mut moved = self.hero().clone();
        let level = Vec3::new(x, y, Fixed::ZERO);
        moved.body.at = Vec3 {
            z: z.unwrap_or(self.world.terrain.at(level.cell()).floor_at(level.cell(), level)),
            ..level
        };
        let at = self.world.place_for(&moved, self.world.on_slope(&moved));
        let at = at.ok_or_else(|| {
            format!("there the player {}", self.world.why_no_room(&moved).unwrap_or_default())
        })?;
        self.world.put(self.world.player, at);
        self.backstage.screen.jumped = true;
        Ok(())
    }

    /// Turns the player.
    pub fn face_player(&mut self, facing: Angle) {
        self.world.entities[Entities::slot_of(self.world.player)].body.facing = facing;
        self.backstage.screen.jumped = true;
    }

    pub(crate) fn hero(&self) -> &Actor {
        &self.world.entities[Entities::slot_of(self.world.player)]
    }

    fn play(&mut self, input: &Input) {
        self.flashlight ^= input.pressed.has(Action::FLASHLIGHT);
        self.backstage.drama.shown = Default::default();
        self.run(input, |play| play.tick());
        if self.state() == State::Playing {
            self.backstage.screen.age();
            self.run(input, |play| play.look_for_portal());
        }
    }

    /// Lets `work` play in the room. A fault pauses the game.
    fn run(&mut self, input: &Input, work: impl FnOnce(&mut Play<'_>) -> Outcome) {
        let rules = self.world.stage.rules.clone();
        let mut play = Play::new(&rules, &mut self.world, &mut self.backstage);
        play.input = *input;
        if let Err(fault) = work(&mut play) {
            self.backstage.story.add("the game", &fault.to_string());
            self.paused = true;
            self.fault = Some(*fault);
            self.broke_time = true;
        }
    }
}
