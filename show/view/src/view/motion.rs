//! Where things were in the last two ticks, so that the frames between them can be drawn.

use std::collections::HashMap;

use embercast_sim::{Camera, EntityView, Input, Sim, State};
use embercast_world::{limits, units};
use gameplay_api::{Angle, Fixed, Vec3};
use glam::{FloatExt, Vec2};

/// A rise or drop of the eye in one tick, after a level one, that is taken for a stair and eased.
const STAIR: std::ops::RangeInclusive<Fixed> = Fixed::from_int(6)..=Fixed::from_int(16);
/// What is left, each tick, of the eye's lag behind a stair.
const EASING: Fixed = Fixed(Fixed::ONE.0 * 3 / 4);
/// Something that moves farther than this in a tick was put there, and is not drawn on the way.
const LEAP: Fixed = Fixed::from_int(96);
/// The distance of two steps, in units.
const STRIDE: f32 = 160.0;
/// Units in a tick: of a walk, and the most that the steps keep up with.
const WALK: f32 = 4.0;
const FASTEST_STEPS: f32 = 6.0;
/// The share of the way to the present pace that the sway goes in a tick.
const SWAY_EASING: f32 = 0.15;

/// The ticks that the view takes to fall when the player dies, how far over his feet it ends, and how far up it then looks.
const FALL_TICKS: i32 = 28;
const FALLEN_EYE: Fixed = Fixed::from_int(7);
const FALLEN_PITCH: Fixed = Fixed::from_int(14);

/// The player's walk: how far he has come in strides, and how hard he is going, where a walk is 1.
#[derive(Clone, Copy, Debug, Default)]
struct Gait {
    phase: f32,
    vigour: f32,
}

/// What is drawn of one tick.
#[derive(Debug, Default)]
struct Pose {
    /// With its lag behind a stair.
    eye: Vec3,
    facing: Angle,
    pitch: Angle,
    gait: Gait,
    player: Vec3,
    entities: HashMap<u32, Vec3>,
    /// Ticks of play in this room, with 16 bits after the point: the time that lights keep.
    time: i64,
}

#[derive(Debug)]
pub(super) struct Motion {
    before: Pose,
    latest: Pose,
    /// What the next tick will start in.
    state: State,
    /// How far the eye is drawn from its true height, and how far it truly rose in the last tick.
    lag: Fixed,
    climb: Fixed,
    /// For how many ticks the player has been dead, up to one past the end of his fall.
    dead_ticks: i32,
}

impl Motion {
    /// At rest.
    pub(super) fn new(sim: &Sim) -> Self {
        let mut motion = Self {
            before: Pose::default(),
            latest: Pose::default(),
            state: sim.state(),
            lag: Fixed::ZERO,
            climb: Fixed::ZERO,
            dead_ticks: 0,
        };
        motion.note(sim);
        motion.note(sim);
        motion
    }

    /// Takes the simulation as it is for the latest pose.
    fn note(&mut self, sim: &Sim) {
        std::mem::swap(&mut self.before, &mut self.latest);
        self.before.gait.phase = self.before.gait.phase.fract();
        let Camera { eye, facing, pitch, .. } = sim.camera();
        let mut entities = std::mem::take(&mut self.latest.entities);
        entities.clear();
        entities.extend(sim.entities().map(|entity| (entity.id(), entity.at())));
        let eye = eye + Vec3::up(self.lag);
        self.latest = Pose { eye, facing, pitch, player: sim.player().at(), entities, ..self.before };
        self.state = sim.state();
    }

    /// Lets a tick pass for the lights alone.
    pub(super) fn idle(&mut self, sim: &Sim) {
        self.note(sim);
        self.latest.time += i64::from(Fixed::ONE.0);
    }

    pub(super) fn set_time(&mut self, ticks: u32) {
        self.latest.time = i64::from(ticks) << Fixed::FRACTION_BITS;
        self.before.time = self.latest.time;
    }

    /// Notes the tick that has just run.
    pub(super) fn follow(&mut self, sim: &Sim) {
        let state = self.state;
        let camera = sim.camera();
        self.note(sim);
        self.dead_ticks = if sim.player().health() == 0 { self.dead_ticks.min(FALL_TICKS) + 1 } else { 0 };
        if camera.jumped {
            self.lag = Fixed::ZERO;
            self.before.eye = camera.eye;
            self.before.facing = camera.facing;
            self.before.pitch = camera.pitch;
        } else if state == State::Playing {
            self.ease_stairs();
            self.step(sim.player().walks());
        }
        self.latest.eye = camera.eye + Vec3::up(self.lag);
        if matches!(state, State::Playing | State::Cutscene) {
            self.latest.time += i64::from(Fixed::ONE.0);
        }
    }

    fn ease_stairs(&mut self) {
        let climb = self.latest.eye.z - self.before.eye.z;
        if STAIR.contains(&climb.abs()) && self.climb == Fixed::ZERO {
            self.lag -= climb;
        }
        self.lag = self.lag * EASING;
        self.climb = climb;
    }

    fn step(&mut self, walks: bool) {
        let walked = units::to_number((self.latest.player - self.before.player).level().length()) as f32;
        let walked = walked.min(FASTEST_STEPS);
        let pace = if walks { walked / WALK } else { 0.0 };
        let gait = &mut self.latest.gait;
        gait.phase += walked / STRIDE;
        gait.vigour = gait.vigour.lerp(pace, SWAY_EASING);
    }

    /// The lights' time. Here and below, `blend` is how far it is from the tick before the last to the last.
    pub(super) fn time(&self, blend: Fixed) -> i64 {
        self.before.time
            + (((self.latest.time - self.before.time) * i64::from(blend.0)) >> Fixed::FRACTION_BITS)
    }

    /// How far the walk has swung the player to the right, and dipped him: about 1 at most.
    pub(super) fn sway(&self, blend: Fixed) -> Vec2 {
        let blend = units::to_number(blend) as f32;
        let phase = self.before.gait.phase.lerp(self.latest.gait.phase, blend);
        let swing = (phase * std::f32::consts::TAU).sin();
        Vec2::new(swing, 1.0 - swing * swing) * self.before.gait.vigour.lerp(self.latest.gait.vigour, blend)
    }

    /// `waiting` is the input that no tick has taken yet, whose turn and look show at once.
    pub(super) fn camera(&self, sim: &Sim, blend: Fixed, waiting: &Input) -> Camera {
        let mut camera = sim.camera();
        camera.eye = between(self.before.eye, camera.eye + Vec3::up(self.lag), blend);
        if sim.state() == State::Playing {
            let waiting = sim.stage().rules().mods().allowed(waiting);
            let steepest = units::from_degrees(limits::PITCH.into()).0 as i16;
            let pitch = (camera.pitch.0 as i16).saturating_add(waiting.look.0 as i16);
            camera.pitch = Angle(pitch.clamp(-steepest, steepest) as u16);
            if sim.follows_mouse() {
                camera.facing = camera.facing + waiting.turn;
            }
        } else if sim.state() == State::Cutscene {
            let turned =
                |from: Angle, to: Angle| from + Angle::from_degrees((to - from).signed_degrees() * blend);
            camera.facing = turned(self.before.facing, camera.facing);
            camera.pitch = turned(self.before.pitch, camera.pitch);
        }
        self.fallen(sim, camera, blend)
    }

    /// A camera that has dropped toward a dead player's feet, ever faster, and looks a little upward.
    pub(super) fn fallen(&self, sim: &Sim, mut camera: Camera, blend: Fixed) -> Camera {
        if self.dead_ticks == 0 || sim.in_cutscene() {
            return camera;
        }
        let ticks = Fixed::from_int(self.dead_ticks - 1) + blend;
        let time = Fixed(ticks.0 / FALL_TICKS).min(Fixed::ONE);
        let share = time * time;
        let drop = (camera.eye.z - sim.player().at().z - FALLEN_EYE).max(Fixed::ZERO);
        camera.eye.z -= drop * share;
        camera.pitch =
            camera.pitch + Angle::from_degrees((FALLEN_PITCH - camera.pitch.signed_degrees()) * share);
        camera
    }

    pub(super) fn place_of(&self, entity: EntityView<'_>, blend: Fixed) -> Vec3 {
        between(self.before.entities.get(&entity.id()).copied().unwrap_or(entity.at()), entity.at(), blend)
    }
}

fn between(before: Vec3, now: Vec3, blend: Fixed) -> Vec3 {
    let moved = now - before;
    let leapt = [moved.x, moved.y, moved.z].into_iter().any(|along| along.abs() > LEAP);
    if leapt { now } else { before + moved * blend }
}
