//! Watches a simulation, and keeps a scene of it up to date.

use std::collections::HashMap;
use std::sync::Arc;

use embercast_sim::{Camera, EntityView, Input, Link, Sim, State};
use embercast_world::scene::{self, Cell, Shape, Sprite};
use embercast_world::{Scene, SpriteFrames, TextureId};
use gameplay_api::{Angle, CellPos, Fixed, Vec3};
use glam::{IVec2, IVec3, UVec2};

use crate::hud::Hud;
use crate::scenery::Scenery;
use crate::{Game, lamps};

/// A rise or drop of the eye in one tick, after a level one, that is taken for a stair and eased.
const STAIR: std::ops::RangeInclusive<Fixed> = Fixed::from_int(6)..=Fixed::from_int(16);
/// What is left, each tick, of the eye's lag behind a stair.
const EASING: Fixed = Fixed(Fixed::ONE.0 * 3 / 4);
/// Something that moves farther than this in a tick was put there, and is not drawn on the way.
const LEAP: Fixed = Fixed::from_int(96);
/// The most beads that one rope or chain is drawn with.
const MOST_BEADS: i32 = 128;

/// When a scene is wanted for.
#[derive(Clone, Copy, Debug)]
pub enum Moment {
    /// Exactly the last tick.
    Tick,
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
    doors: Vec<Fixed>,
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
    hud: Hud,
}

impl Viewer {
    /// Starts to watch a simulation of this game.
    pub fn new(game: &Game, sim: &Sim) -> Self {
        let scenery = game.scenery(sim.stage());
        let (scene, before) = (scenery.scene.clone(), Before::default());
        let (lag, climb) = (Fixed::ZERO, Fixed::ZERO);
        let mut viewer =
            Self { visit: sim.visit(), scenery, scene, before, time: 0, lag, climb, hud: Hud::default() };
        viewer.remember(sim);
        viewer
    }

    /// Runs one tick of the simulation, and notes what is needed to draw the frames that lead up to it.
    pub fn tick(&mut self, game: &Game, sim: &mut Sim, input: &Input) {
        self.remember(sim);
        let playing = sim.state() == State::Playing;
        sim.tick(input, game);
        if sim.visit() != self.visit {
            *self = Self { hud: std::mem::take(&mut self.hud), ..Self::new(game, sim) };
        } else if sim.camera().jumped {
            (self.before.eye, self.lag) = (sim.camera().eye, Fixed::ZERO);
        } else if playing {
            let climb = sim.camera().eye.z + self.lag - self.before.eye.z;
            let stair = STAIR.contains(&climb.abs()) && self.climb == Fixed::ZERO;
            (self.lag, self.climb) = ((self.lag - if stair { climb } else { Fixed::ZERO }) * EASING, climb);
        }
        self.time += if playing { i64::from(Fixed::ONE.0) } else { 0 };
    }

    fn remember(&mut self, sim: &Sim) {
        let eye = sim.camera().eye;
        (self.before.eye, self.before.time) = (Vec3 { z: eye.z + self.lag, ..eye }, self.time);
        self.before.doors.clear();
        self.before.doors.extend(sim.doors().map(|(_, open)| open));
        self.before.entities.clear();
        self.before.entities.extend(sim.entities().map(|entity| (entity.id(), entity.at())));
    }

    /// The world at a moment, with the HUD laid out for a picture of some size if one is given.
    pub fn scene(&mut self, sim: &Sim, moment: Moment, hud: Option<UVec2>) -> &mut Scene {
        let (blend, camera) = match moment {
            Moment::Tick => (Fixed::ONE, sim.camera()),
            Moment::Between { blend, waiting } => (blend, self.camera_between(sim, blend, &waiting)),
        };
        self.scene.camera = scene::Camera {
            at: scene::place(camera.eye),
            facing: camera.facing,
            pitch: camera.pitch.sin().checked_div(camera.pitch.cos()).unwrap_or_default().0,
            flashlight: sim.flashlight(),
            ..scene::Camera::default()
        };
        self.shape_cells(sim, blend);
        let time = self.before.time
            + (((self.time - self.before.time) * i64::from(blend.0)) >> Fixed::FRACTION_BITS);
        lamps::light(&mut self.scene, sim, time);
        self.scene.sprites.clear();
        sim.entities().for_each(|entity| self.add_sprites(entity, blend, camera.eye));
        sim.entities()
            .chain([sim.player()])
            .filter_map(EntityView::link)
            .for_each(|link| self.add_link(link));
        self.scene.overlay.quads.clear();
        if let Some(size) = hud {
            self.hud.draw(&mut self.scene.overlay, size, sim, (self.time >> Fixed::FRACTION_BITS) as u64);
        }
        &mut self.scene
    }

    fn camera_between(&self, sim: &Sim, blend: Fixed, waiting: &Input) -> Camera {
        let mut camera = sim.camera();
        camera.eye = between(self.before.eye, Vec3 { z: camera.eye.z + self.lag, ..camera.eye }, blend);
        if sim.state() == State::Playing {
            let steepest = embercast_world::units::from_degrees(40.0).0 as i16;
            let pitch =
                (camera.pitch.0 as i16).saturating_add(waiting.look.0 as i16).clamp(-steepest, steepest);
            (camera.facing, camera.pitch) = (camera.facing + waiting.turn, Angle(pitch as u16));
        }
        camera
    }

    fn shape_cells(&mut self, sim: &Sim, blend: Fixed) {
        let width = self.scene.size.x as i32;
        let index = |at: CellPos| (at.y * width + at.x) as usize;
        for ((at, open), before) in sim.doors().zip(&self.before.doors) {
            let open = *before + (open - *before) * blend;
            self.scene.cells[index(at)].open = ((open * i32::from(u8::MAX)).0 >> Fixed::FRACTION_BITS) as u8;
        }
        for changed in sim.changed_cells() {
            let cell = &mut self.scene.cells[index(changed.cell)];
            cell.low = Cell::steps(changed.low) as i16;
            cell.shape = if changed.cleared { Shape::Open } else { cell.shape };
        }
    }

    fn add_sprites(&mut self, entity: EntityView<'_>, blend: Fixed, eye: Vec3) {
        let at = between(
            self.before.entities.get(&entity.id()).copied().unwrap_or(entity.at()),
            entity.at(),
            blend,
        );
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
