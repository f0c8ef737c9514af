//! Watches a simulation, and keeps a scene of it up to date.

use std::collections::HashMap;
use std::sync::Arc;

use embercast_sim::{Camera, EntityView, Input, Link, Sim, State};
use embercast_world::scene::{self, Sprite};
use embercast_world::{Art, Cutscene, Scene, SpriteFrames, TextureId, limits, units};
use gameplay_api::{Angle, Fixed, Vec3};
use glam::{FloatExt, IVec2, IVec3, UVec2};

use crate::canvas::{BLACK, Canvas, faded};
use crate::ground::Ground;
use crate::hud::{Hud, letterbox};
use crate::lettering::Lettering;
use crate::scenery::Scenery;
use crate::{Game, lamps, particles};

/// A rise or drop of the eye in one tick, after a level one, that is taken for a stair and eased.
const STAIR: std::ops::RangeInclusive<Fixed> = Fixed::from_int(6)..=Fixed::from_int(16);
/// What is left, each tick, of the eye's lag behind a stair.
const EASING: Fixed = Fixed(Fixed::ONE.0 * 3 / 4);
/// Something that moves farther than this in a tick was put there, and is not drawn on the way.
const LEAP: Fixed = Fixed::from_int(96);
/// The most beads that one rope or chain is drawn with.
const MOST_BEADS: i32 = 128;
/// Ticks for which an animated texture shows each frame.
const TICKS_TO_A_FRAME: i64 = 60 / Art::FRAMES_PER_SECOND as i64;
/// The distance of two steps, and how far the eye dips with each at a walk, in units.
const STRIDE: f32 = 160.0;
const BOB: f32 = 0.9;

/// How the player likes the picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Look {
    /// From top to bottom.
    pub field_of_view: Angle,
    /// Whether the view dips with each step.
    pub head_bob: bool,
    /// Whether flames hold still, guns don't light the room, and pain only tints it.
    pub reduced_flashes: bool,
    /// Whether a cutscene's captions show.
    pub captions: bool,
    /// How finely the world is drawn.
    pub quality: scene::Quality,
}

impl Default for Look {
    fn default() -> Self {
        let field_of_view = scene::Camera::default().field_of_view;
        Self {
            field_of_view,
            head_bob: false,
            reduced_flashes: false,
            captions: true,
            quality: scene::Quality::default(),
        }
    }
}

/// The player's walk: how far he has come in strides, and how hard he is going, from 0 to 1.
#[derive(Clone, Copy, Debug, Default)]
struct Gait {
    phase: f32,
    vigour: f32,
}

/// When a scene is wanted for.
#[derive(Clone, Copy, Debug)]
pub enum Moment {
    /// Exactly the last tick.
    Tick,
    /// The last tick, through another eye than the game's own.
    From(Camera),
    /// A frame that falls between ticks.
    Between {
        /// How far from the tick before the last to the last: 0 to 1.
        blend: Fixed,
        /// The input that no tick has taken yet. Its turn and look show at once.
        waiting: Input,
    },
}

/// Where things were before the last tick.
#[derive(Debug, Default)]
struct Before {
    eye: Vec3,
    facing: Angle,
    pitch: Angle,
    gait: Gait,
    entities: HashMap<u32, Vec3>,
    time: i64,
}

/// A picture of a game in progress.
#[derive(Debug)]
pub struct Viewer {
    visit: u32,
    scenery: Arc<Scenery>,
    scene: Scene,
    before: Before,
    /// Ticks of play in this room, with 16 bits after the point: the time that lights keep.
    time: i64,
    /// How far the eye is drawn from its true height, and how far it truly rose in the last tick.
    lag: Fixed,
    climb: Fixed,
    gait: Gait,
    ground: Ground,
    lettering: Lettering,
    /// How the player likes the picture.
    pub look: Look,
}

impl Viewer {
    /// Starts to watch a simulation of this game.
    pub fn new(game: &Game, sim: &Sim) -> Self {
        let scenery = game.scenery(sim.stage());
        let (before, time, lag, climb, gait, ground, lettering, look) = Default::default();
        let (visit, scene) = (sim.visit(), scenery.scene.clone());
        let mut viewer =
            Self { visit, scenery, scene, before, time, lag, climb, gait, ground, lettering, look };
        viewer.remember(sim);
        viewer
    }

    /// Watches another simulation, or another room, in the same way.
    pub fn watch(&mut self, game: &Game, sim: &Sim) {
        *self =
            Self { lettering: std::mem::take(&mut self.lettering), look: self.look, ..Self::new(game, sim) };
    }

    /// Lets a tick pass for the lights alone, as behind a title screen.
    pub fn idle(&mut self, sim: &Sim) {
        self.remember(sim);
        self.time += i64::from(Fixed::ONE.0);
    }

    /// Runs one tick of the simulation, and notes what is needed to draw the frames that lead up to it.
    pub fn tick(&mut self, game: &Game, sim: &mut Sim, input: &Input) {
        self.remember(sim);
        let (state, from) = (sim.state(), sim.player().at());
        sim.tick(input, game);
        if sim.visit() != self.visit {
            self.watch(game, sim);
        } else if sim.camera().jumped {
            let Camera { eye, facing, pitch, .. } = sim.camera();
            (self.before.eye, self.before.facing, self.before.pitch, self.lag) =
                (eye, facing, pitch, Fixed::ZERO);
        } else if state == State::Playing {
            let climb = sim.camera().eye.z + self.lag - self.before.eye.z;
            let stair = STAIR.contains(&climb.abs()) && self.climb == Fixed::ZERO;
            (self.lag, self.climb) = ((self.lag - if stair { climb } else { Fixed::ZERO }) * EASING, climb);
            let walked = units::to_number((sim.player().at() - from).level().length()) as f32;
            let pace = if sim.player().walks() { (walked / 4.0).min(1.5) } else { 0.0 };
            self.gait = Gait {
                phase: self.gait.phase + walked.min(6.0) / STRIDE,
                vigour: self.gait.vigour * 0.85 + pace * 0.15,
            };
        }
        self.time +=
            if matches!(state, State::Playing | State::Cutscene) { i64::from(Fixed::ONE.0) } else { 0 };
    }

    fn remember(&mut self, sim: &Sim) {
        let Camera { eye, facing, pitch, .. } = sim.camera();
        self.gait.phase = self.gait.phase.fract();
        let mut entities = std::mem::take(&mut self.before.entities);
        entities.clear();
        entities.extend(sim.entities().map(|entity| (entity.id(), entity.at())));
        let eye = Vec3 { z: eye.z + self.lag, ..eye };
        self.before = Before { eye, facing, pitch, gait: self.gait, entities, time: self.time };
        self.ground.remember(sim);
    }

    /// The world at a moment, with the HUD laid out for a picture of some size if one is given.
    pub fn scene(&mut self, sim: &Sim, moment: Moment, hud: Option<UVec2>) -> &mut Scene {
        let (blend, mut camera) = match moment {
            Moment::Tick => (Fixed::ONE, sim.camera()),
            Moment::From(camera) => (Fixed::ONE, camera),
            Moment::Between { blend, waiting } => (blend, self.camera_between(sim, blend, &waiting)),
        };
        let sway = self.sway(blend) * f32::from(self.look.head_bob && !sim.in_cutscene());
        camera.eye.z -= units::from_number((sway.y * BOB).into());
        self.scene.camera = scene::Camera {
            at: scene::place(camera.eye),
            facing: camera.facing,
            pitch: camera.pitch.sin().checked_div(camera.pitch.cos()).unwrap_or_default().0,
            field_of_view: self.look.field_of_view,
            flashlight: sim.flashlight(),
        };
        self.ground.shape(&mut self.scene.cells, &self.scenery, sim, blend);
        let time = self.before.time
            + (((self.time - self.before.time) * i64::from(blend.0)) >> Fixed::FRACTION_BITS);
        self.scene.frame = ((time >> Fixed::FRACTION_BITS) / TICKS_TO_A_FRAME) as u32;
        self.scene.quality = self.look.quality;
        lamps::light(&mut self.scene, &self.scenery, sim, time, self.look.reduced_flashes);
        self.scene.sprites.clear();
        particles::add(&mut self.scene, &self.scenery, sim.stage().room(), time);
        // A cutscene's camera leaves the player behind, who shows if he has a sprite.
        let is_apart =
            sim.in_cutscene() || matches!(moment, Moment::From(from) if from.eye != sim.camera().eye);
        let shown = sim.entities().chain(is_apart.then(|| sim.player()));
        shown.for_each(|entity| self.add_entity(entity, blend, camera.eye));
        sim.entities()
            .chain([sim.player()])
            .filter_map(EntityView::link)
            .for_each(|link| self.add_link(link));
        self.scene.overlay.quads.clear();
        if let Some(size) = hud {
            let hud = Hud {
                sim,
                look: self.look,
                ticks: (self.time >> Fixed::FRACTION_BITS) as u64,
                weapon: self.weapon(sim),
                light: lamps::at_hand(&self.scene, sim),
                sway,
            };
            self.paint(size, |canvas, _| hud.draw(canvas));
        }
        &mut self.scene
    }

    /// The world as it is, seen at one tick of a cutscene, with its fade and caption. For an editor, which plays none.
    pub fn with_cutscene(&mut self, sim: &Sim, cutscene: &Cutscene, tick: u32, size: UVec2) -> &mut Scene {
        let (camera, fade) = sim.flown(cutscene, tick);
        let mark = cutscene.path.iter().rfind(|mark| mark.tick <= tick);
        self.scene(sim, Moment::From(camera), None);
        self.paint(size, |canvas, _| {
            canvas.veil(faded(BLACK, units::to_number(fade) as f32));
            letterbox(canvas, mark.and_then(|mark| mark.caption.as_deref()).unwrap_or_default());
        });
        &mut self.scene
    }

    /// Draws over the last scene, which `draw` sees without its overlay.
    pub(crate) fn paint<T>(&mut self, size: UVec2, draw: impl FnOnce(&mut Canvas<'_>, &Scene) -> T) -> T {
        let mut quads = std::mem::take(&mut self.scene.overlay.quads);
        let result = draw(&mut Canvas::new(&mut self.lettering, &mut quads, size), &self.scene);
        self.scene.overlay = scene::Overlay { sheet: self.lettering.sheet(), quads };
        result
    }

    /// The scene as it was last made.
    pub(crate) fn last_scene(&mut self) -> &mut Scene {
        &mut self.scene
    }

    /// How far the walk has swung the player to the right, and dipped him: about 1 at most.
    fn sway(&self, blend: Fixed) -> glam::Vec2 {
        let mix = |part: fn(&Gait) -> f32| {
            part(&self.before.gait).lerp(part(&self.gait), units::to_number(blend) as f32)
        };
        let swing = (mix(|gait| gait.phase) * std::f32::consts::TAU).sin();
        glam::Vec2::new(swing, 1.0 - swing * swing) * mix(|gait| gait.vigour)
    }

    /// The picture of what the player holds, and its size in texels.
    fn weapon(&self, sim: &Sim) -> Option<(TextureId, UVec2)> {
        let hand = sim.hand()?;
        let frames = self.scenery.sprites.get(hand.sprite)?;
        let played = ((Fixed::ONE - hand.attack) * frames.frames("attack") as i32).0 >> Fixed::FRACTION_BITS;
        let (animation, frame) = if hand.attack > Fixed::ZERO { ("attack", played) } else { ("idle", 0) };
        let id = frames.picture(animation, frame as u32, Angle::EAST)?;
        let texture = &self.scene.art.textures[usize::from(id.0)];
        Some((id, UVec2::new(texture.width, texture.height)))
    }

    fn camera_between(&self, sim: &Sim, blend: Fixed, waiting: &Input) -> Camera {
        let mut camera = sim.camera();
        camera.eye = between(self.before.eye, Vec3 { z: camera.eye.z + self.lag, ..camera.eye }, blend);
        if sim.state() == State::Playing {
            let steepest = units::from_degrees(limits::PITCH.into()).0 as i16;
            let pitch =
                (camera.pitch.0 as i16).saturating_add(waiting.look.0 as i16).clamp(-steepest, steepest);
            (camera.facing, camera.pitch) = (camera.facing + waiting.turn, Angle(pitch as u16));
        } else if sim.state() == State::Cutscene {
            let turned =
                |from: Angle, to: Angle| from + Angle::from_degrees((to - from).signed_degrees() * blend);
            (camera.facing, camera.pitch) =
                (turned(self.before.facing, camera.facing), turned(self.before.pitch, camera.pitch));
        }
        camera
    }

    fn add_entity(&mut self, entity: EntityView<'_>, blend: Fixed, eye: Vec3) {
        let at = between(
            self.before.entities.get(&entity.id()).copied().unwrap_or(entity.at()),
            entity.at(),
            blend,
        );
        let middle = scene::place(at + Vec3::up(entity.size().1 * Fixed::ratio(2, 3)));
        self.scene.moving_lights.extend(entity.glow().map(|glow| lamps::glow(glow, middle, Fixed::ONE)));
        let viewer = (eye - at).heading() - entity.facing();
        for part in entity.parts() {
            let frame = part.frame.among(usize::MAX) as u32;
            let picture = self.picture(part.sprite, part.animation, frame, viewer, entity.scale());
            let at = scene::place(at + part.offset);
            self.scene.sprites.extend(picture.map(|(texture, size)| Sprite { at, size, texture }));
        }
    }

    fn add_link(&mut self, link: Link<'_>) {
        let Some((texture, size)) = self.picture(link.sprite, "idle", 0, Angle::EAST, Fixed::ONE) else {
            return;
        };
        let (from, reach) =
            (scene::place(link.from) - IVec3::Z * (size.y / 2), scene::place(link.to - link.from));
        let beads =
            ((reach.as_dvec3().length() / f64::from(size.y.max(1))).ceil() as i32).clamp(1, MOST_BEADS);
        let bead = |number: i32| Sprite { at: from + reach / beads * number, size, texture };
        self.scene.sprites.extend((0..=beads).map(bead));
    }

    /// A sprite's picture, and its size in the world.
    fn picture(
        &self,
        sprite: &str,
        animation: &str,
        frame: u32,
        viewer: Angle,
        scale: Fixed,
    ) -> Option<(TextureId, IVec2)> {
        let id = self.scenery.sprites.get(sprite)?.picture(animation, frame, viewer)?;
        let texture = &self.scene.art.textures[usize::from(id.0)];
        let length =
            |texels: u32| (Fixed(scene::ONE / SpriteFrames::TEXELS_PER_CELL * texels as i32) * scale).0;
        Some((id, IVec2::new(length(texture.width), length(texture.height))))
    }
}

fn between(before: Vec3, now: Vec3, blend: Fixed) -> Vec3 {
    let moved = now - before;
    let leapt = [moved.x, moved.y, moved.z].into_iter().any(|along| along.abs() > LEAP);
    if leapt { now } else { before + moved * blend }
}
