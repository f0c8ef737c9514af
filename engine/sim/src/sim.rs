//! The game as a whole: the state gate, pausing, portals and restarting.

use std::collections::BTreeMap;

use embercast_world::{Portal, Problem, Problems, Shape, Spawn, unknown};
use gameplay_api::{Angle, CellPos, Entity, Fixed, Value, Vec3};

use crate::play::{Backstage, Fade, Owner, Play, Progress, Screen};
use crate::world::{Actor, Entities, World};
use crate::{Action, Fault, Input, Stage};

/// Ticks of a portal's fade, each way.
const PORTAL_TICKS: i32 = 30;

/// Where rooms come from. Any `Fn(&str) -> Result<Stage, Problems>` will do.
pub trait Rooms {
    /// The room with this id, checked.
    fn load(&self, id: &str) -> Result<Stage, Problems>;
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
    /// A portal's fade.
    Transition,
    /// The player has no health left.
    Dead,
    /// Everything runs.
    Playing,
}

impl State {
    /// Its name in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Unfocused => "unfocused",
            Self::Paused => "paused",
            Self::Transition => "transition",
            Self::Dead => "dead",
            Self::Playing => "playing",
        }
    }
}

/// The variables that the player keeps from room to room, by name.
type Belongings = BTreeMap<String, Value>;

/// How the present room was entered: what a restart goes back to.
#[derive(Clone, Debug, Hash)]
pub(crate) struct Entrance {
    spawn: String,
    progress: Progress,
    belongings: Belongings,
}

/// A game in progress.
#[derive(Clone, Debug)]
pub struct Sim {
    pub(crate) world: World,
    /// The other rooms that the player has been in, as he left them, by id in lower case.
    pub(crate) remembered: BTreeMap<String, World>,
    pub(crate) backstage: Backstage,
    pub(crate) entrance: Entrance,
    /// A portal's fade, and the portal's cell until the room beyond it is loaded.
    pub(crate) passage: Option<(Fade, Option<CellPos>)>,
    pub(crate) flashlight: bool,
    pub(crate) paused: bool,
    pub(crate) fault: Option<Fault>,
    pub(crate) visit: u32,
    pub(crate) broke_time: bool,
    focused: bool,
}

impl Sim {
    /// Starts a game at a spawn, or at the room's start, with this seed for its random numbers.
    pub fn new(stage: &Stage, spawn: Option<&str>, seed: u64) -> Result<Self, Problems> {
        let spawn = spawn.map_or(Ok(stage.room.start()), |name| find_spawn(stage, name))?;
        let mut backstage = Backstage::new(seed);
        let entrance = Entrance {
            spawn: spawn.name.value.clone(),
            progress: backstage.progress.clone(),
            belongings: Belongings::new(),
        };
        let world = arrive(fresh(stage, &mut backstage)?, &entrance, None, &mut backstage)?;
        Ok(Self {
            world,
            remembered: BTreeMap::new(),
            backstage,
            entrance,
            passage: None,
            flashlight: false,
            paused: false,
            fault: None,
            visit: 0,
            broke_time: false,
            focused: true,
        })
    }

    /// Whether gameplay runs, and if not, why.
    pub fn state(&self) -> State {
        match () {
            () if !self.focused => State::Unfocused,
            () if self.paused => State::Paused,
            () if self.passage.is_some() => State::Transition,
            () if self.hero().body.health == 0 => State::Dead,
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

    /// Runs one tick as if the game were not paused, and leaves it paused.
    pub fn step(&mut self, input: &Input, rooms: &impl Rooms) {
        self.set_paused(false);
        self.tick(input, rooms);
        self.paused = true;
    }

    /// Runs one tick. One that starts blocked stays blocked, and still uses up its input.
    pub fn tick(&mut self, input: &Input, rooms: &impl Rooms) {
        self.backstage.story.tick += 1;
        self.backstage.story.steps.clear();
        (self.backstage.screen.jumped, self.broke_time) = (false, false);
        match self.state() {
            State::Paused | State::Dead if input.pressed.has(Action::Restart) => self.restart(rooms),
            State::Paused | State::Playing if input.pressed.has(Action::Pause) => {
                (self.paused, self.fault, self.broke_time) = (!self.paused, None, true);
            }
            State::Transition => self.pass_through(rooms),
            State::Playing => self.play(input),
            State::Unfocused | State::Paused | State::Dead => {}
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
        self.flashlight ^= input.pressed.has(Action::Flashlight);
        let (rules, before) = (self.world.stage.rules.clone(), self.hero().body.at.cell());
        let mut play = Play::new(&rules, &mut self.world, &mut self.backstage);
        play.input = input.into();
        if let Err(fault) = play.tick() {
            self.backstage.story.add("the game", &fault.to_string());
            (self.paused, self.fault, self.broke_time) = (true, Some(*fault), true);
            return;
        }
        self.backstage.screen.age();
        let cell = self.hero().body.at.cell();
        if self.state() == State::Playing
            && self.portal(cell).is_some()
            && self.portal(before) != self.portal(cell)
        {
            self.passage = Some((Fade::new(PORTAL_TICKS), Some(cell)));
        }
    }

    fn portal(&self, cell: CellPos) -> Option<&Portal> {
        if let Shape::Portal(portal) = &self.world.stage.room.grid.get(cell)?.shape {
            Some(portal)
        } else {
            None
        }
    }

    fn pass_through(&mut self, rooms: &impl Rooms) {
        self.passage = self.passage.and_then(|(fade, portal)| Some((fade.next()?, portal)));
        let darkest = self.passage.as_mut().filter(|(fade, _)| fade.darkness() == Fixed::ONE);
        let Some(portal) =
            darkest.and_then(|(_, cell)| cell.take()).and_then(|cell| self.portal(cell)).cloned()
        else {
            return;
        };
        if let Err(problems) = self.travel(&portal, rooms) {
            self.report(&format!("The room `{}` can't be entered", *portal.room), &problems);
        }
    }

    /// Works on copies, so that a failure changes nothing.
    fn travel(&mut self, portal: &Portal, rooms: &impl Rooms) -> Result<(), Problems> {
        let (hero, rules) = (self.hero(), &self.world.stage.rules);
        let kept = |field| Some((rules.program.field(field).name.clone(), hero.field(rules, field)?));
        let belongings = rules.kind(hero.kind).kept.iter().copied().filter_map(kept).collect();
        let entrance = Entrance {
            spawn: portal.spawn.value.clone(),
            progress: self.backstage.progress.clone(),
            belongings,
        };

        let (mut left, mut backstage) = (self.world.clone(), self.backstage.clone());
        Play::new(rules, &mut left, &mut backstage)
            .dismiss_player()
            .map_err(|fault| blame(&self.world, &fault))?;
        let left_id = left.stage.room.id.to_lowercase();
        let known = if left_id == *portal.room { Some(&left) } else { self.remembered.get(&*portal.room) };
        let next = known
            .map_or_else(|| fresh(&rooms.load(&portal.room)?, &mut backstage), |known| Ok(known.clone()))?;
        let next = arrive(next, &entrance, Some(hero.body.health), &mut backstage)?;

        self.remembered.insert(left_id, left);
        self.remembered.remove(&*portal.room);
        self.entrance = entrance;
        self.enter(next, backstage);
        Ok(())
    }

    fn restart(&mut self, rooms: &impl Rooms) {
        let mut backstage = Backstage {
            progress: self.entrance.progress.clone(),
            screen: Screen::default(),
            story: self.backstage.story.clone(),
        };
        let world = rooms.load(&self.world.stage.room.id).and_then(|stage| fresh(&stage, &mut backstage));
        match world.and_then(|world| arrive(world, &self.entrance, None, &mut backstage)) {
            Ok(world) => {
                (self.paused, self.fault, self.passage, self.broke_time) = (false, None, None, true);
                self.enter(world, backstage);
            }
            Err(problems) => self.report("The room can't be restarted", &problems),
        }
    }

    fn enter(&mut self, world: World, backstage: Backstage) {
        (self.world, self.backstage, self.visit) = (world, backstage, self.visit.wrapping_add(1));
        self.backstage.screen.jumped = true;
        self.tell_cast();
    }

    /// Starts the story of everyone in the room.
    pub(crate) fn tell_cast(&mut self) {
        let (world, story) = (&self.world, &mut self.backstage.story);
        for actor in world.entities.iter().take(if story.is_kept() { usize::MAX } else { 0 }) {
            let (CellPos { x, y }, state) = (actor.body.at.cell(), &actor.state(&world.stage.rules).name);
            story.add(
                &world.label(actor.handle),
                &format!("is in `{}` at [{x}, {y}], in state {state}", world.stage.room.id),
            );
        }
    }

    fn report(&mut self, what: &str, problems: &Problems) {
        let place = |problem: &Problem| problem.line().map_or(String::new(), |line| format!(", line {line}"));
        let why = problems
            .first()
            .map(|first| format!("{}{}: {}", first.file().display(), place(first), first.message()));
        let message = format!("{what}. {}", why.unwrap_or_default());
        self.backstage.story.add("the game", &message);
        self.backstage.screen.toast(message);
    }
}

fn find_spawn<'a>(stage: &'a Stage, name: &str) -> Result<&'a Spawn, Problem> {
    let (room, known) = (&stage.room, stage.room.spawns.iter().map(|spawn| spawn.name.as_str()));
    room.spawn(name).ok_or_else(|| Problem::in_file(room.source.path(), unknown("spawn", name, known)))
}

fn blame(world: &World, fault: &Fault) -> Problem {
    Problem::in_file(world.stage.room.source.path(), fault.to_string())
}

fn fresh(stage: &Stage, backstage: &mut Backstage) -> Result<World, Problems> {
    let (world, problems) = World::build(stage, backstage);
    problems.or(world)
}

/// Puts the player in a room, with this health or else his kind's.
fn arrive(
    mut world: World,
    entrance: &Entrance,
    health: Option<i32>,
    backstage: &mut Backstage,
) -> Result<World, Problems> {
    let stage = world.stage.clone();
    let (rules, spawn) = (&*stage.rules, find_spawn(&stage, &entrance.spawn)?);
    let mut hero = Actor::new(rules, rules.hero, *spawn.at, spawn.facing, Fixed::ONE);
    hero.body.health = health.unwrap_or(hero.body.health);
    // Something solid may have been left on the spawn. He stands on it if he can, and else walks out of it.
    let (ground, mut raised) = (world.on_slope(&hero), hero.clone());
    world.stack(&mut raised);
    hero.body.at =
        [ground, raised.body.at].into_iter().find_map(|at| world.place_for(&hero, at)).unwrap_or(ground);
    let full =
        || stage.room.source.problem(spawn.at.span.clone(), "the room is too full for the player to enter");
    let player: Entity = world.add(hero).ok_or_else(full)?;
    world.player = player;
    world.find_footing(player);

    let kind = rules.kind(rules.hero);
    let kept = |id: &_| {
        let field = rules.program.field(*id);
        Some((*id, *entrance.belongings.get(&field.name).filter(|value| value.ty() == field.initial.ty())?))
    };
    let given: Vec<_> = kind.kept.iter().filter_map(kept).collect();
    let settled =
        Play::new(rules, &mut world, backstage).initialise(Owner::Entity(player), &kind.settings, &given);
    settled.map_err(|fault| blame(&world, &fault))?;
    Ok(world)
}
