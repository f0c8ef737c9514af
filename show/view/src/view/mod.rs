//! Watches a simulation, and keeps a scene of it up to date. It is only ever lent the simulation to read.

mod ahead;
mod corpses;
mod ground;
mod lamps;
mod lens;
mod motion;
mod particles;
mod poses;
mod radiance;
mod scenery;
mod screens;
mod shadows;
mod shapes;
mod sprites;
mod tour;

use std::collections::BTreeSet;
use std::sync::Arc;

pub use ahead::{ReadyRoom, RoomLoader};
use corpses::Corpses;
use embercast_files::{Art, ArtCache, ArtFiles};
use embercast_game::settings::Settings;
use embercast_game::{Explored, Game};
use embercast_scene as scene;
use embercast_scene::Scene;
use embercast_sim::{Camera, EntityView, Input, Sim};
use embercast_world::{Problems, units};
use gameplay_api::{Angle, Fixed};
use glam::{UVec2, Vec2};
use ground::Ground;
use motion::Motion;
use scenery::Scenery;
use sprites::{Lacking, SpriteList};
pub use tour::tour;

use crate::ui::draw::{Canvas, Lettering};
use crate::ui::screen::Solver;

/// Ticks for which an animated texture shows each frame.
const TICKS_TO_A_FRAME: i64 = 60 / Art::FRAMES_PER_SECOND as i64;
/// How far the eye dips with each step of a walk, in units.
const BOB: f32 = 0.9;
/// What twice the usual brightness adds to the light that is everywhere, where 1 shows a texture as it is.
const BRIGHTENING: f32 = 0.45;

/// How the player likes the picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Look {
    /// From top to bottom.
    pub field_of_view: Angle,
    /// Whether the view dips with each step.
    pub head_bob: bool,
    /// Whether flames hold still, guns don't light the room, and pain only tints it.
    pub reduced_flashes: bool,
    /// Over 1, the dark is lit. Under 1 it is for a session to dim the world.
    pub brightness: f32,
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
            brightness: 1.0,
            quality: scene::Quality::default(),
        }
    }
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

/// The pictures of a game, and what has gone wrong in loading them.
#[derive(Debug)]
struct Pictures {
    files: Arc<ArtFiles>,
    cache: ArtCache,
    problems: Problems,
}

impl Pictures {
    fn new(game: &Game) -> Self {
        Self { files: game.art().clone(), cache: ArtCache::default(), problems: Problems::default() }
    }

    fn scenery(&mut self, sim: &Sim) -> Scenery {
        Scenery::new(sim.stage(), &self.files, &mut self.cache, &mut self.problems)
    }
}

/// A picture of a game in progress. It loads art when a scene first shows it, and rooms share what it has loaded.
#[derive(Debug)]
pub struct Viewer {
    pictures: Pictures,
    visit: u32,
    scenery: Scenery,
    /// Whether `scenery` is still that of an earlier visit.
    is_stale: bool,
    scene: Scene,
    motion: Motion,
    ground: Ground,
    corpses: Corpses,
    /// That of the last scene.
    sway: Vec2,
    /// The sprites that have been in the player's hand. He may take them to a room that doesn't name them.
    held: BTreeSet<String>,
    /// The first quad of the last scene's overlay, if the world is tinted.
    tint: Option<scene::Quad>,
    lettering: Lettering,
    solver: Solver,
    /// The game's own, for the controls that a HUD names.
    settings: Arc<Settings>,
    title: String,
    /// What has gone wrong in screens, so that each thing is said once.
    told: BTreeSet<String>,
    /// The tick that an editor shows, of a room that it does not play.
    unplayed_ticks: u32,
    /// Whether the last scene is seen through the game's own camera.
    is_own_eye: bool,
    /// What has been seen, if it has been asked to [`explore`](Self::explore).
    explored: Option<Explored>,
    /// How the player likes the picture.
    pub look: Look,
}

impl Viewer {
    /// Starts to watch a simulation of this game, unless a picture that shows now can't be loaded.
    pub fn new(game: &Game, sim: &Sim) -> Result<Self, Problems> {
        let mut viewer = Self::with_pictures(game, sim, Pictures::new(game));
        viewer.scene(sim, Moment::Tick, None);
        viewer.pictures.problems.extend(game.broken_fonts().clone());
        viewer.take_problems().or(viewer)
    }

    fn with_pictures(game: &Game, sim: &Sim, mut pictures: Pictures) -> Self {
        let scenery = pictures.scenery(sim);
        Self {
            pictures,
            visit: sim.visit(),
            scene: scenery.scene.clone(),
            scenery,
            is_stale: false,
            motion: Motion::new(sim),
            ground: Ground::new(sim),
            corpses: Corpses::default(),
            sway: Vec2::ZERO,
            held: BTreeSet::new(),
            tint: None,
            lettering: Lettering::new(game.fonts().clone()),
            solver: Solver::default(),
            settings: Arc::new(Settings::of_game(game)),
            title: game.project().title.clone(),
            told: BTreeSet::new(),
            unplayed_ticks: 0,
            is_own_eye: true,
            explored: None,
            look: Look::default(),
        }
    }

    /// Watches another simulation in the same way.
    pub fn watch(&mut self, game: &Game, sim: &Sim) {
        if !Arc::ptr_eq(&self.pictures.files, game.art()) {
            self.pictures = Pictures::new(game);
            self.lettering = Lettering::new(game.fonts().clone());
            self.take_words(game);
        }
        self.start_visit(sim);
    }

    /// As [`watch`](Self::watch), for a game that was opened again in the same room, whose clock runs on.
    pub fn watch_reloaded(&mut self, game: &Game, sim: &Sim) {
        let watched = u32::try_from(self.room_ticks()).unwrap_or(u32::MAX);
        self.watch(game, sim);
        self.motion.set_time(watched);
    }

    /// Takes up a game's texts and settings again, after they have changed.
    pub fn take_words(&mut self, game: &Game) {
        self.solver = Solver::default();
        self.settings = Arc::new(Settings::of_game(game));
        self.title.clone_from(&game.project().title);
        self.told.clear();
    }

    /// Watches another version of its room, with the same art. A renderer then bakes only round what has changed.
    pub fn watch_edited(&mut self, sim: &Sim) {
        self.start_visit(sim);
        self.is_stale = false;
        self.scenery =
            self.scenery.edited(sim.stage(), &mut self.pictures.cache, &mut self.pictures.problems);
        self.scene = self.scenery.scene.clone();
        self.corpses = Corpses::default();
    }

    /// Shows the flames, the water and the animations of a room that is not played as they would be after so many ticks.
    pub fn skip_to(&mut self, ticks: u32) {
        self.unplayed_ticks = ticks;
        self.motion.set_time(ticks);
    }

    fn start_visit(&mut self, sim: &Sim) {
        self.visit = sim.visit();
        self.is_stale = true;
        self.motion = Motion::new(sim);
        self.ground = Ground::new(sim);
    }

    /// Notes the tick that has just run, to draw the frames that lead up to it. Call it after each one.
    pub fn follow(&mut self, sim: &Sim) {
        if sim.visit() == self.visit {
            self.motion.follow(sim);
            self.ground.follow(sim);
        } else {
            self.start_visit(sim);
        }
    }

    /// Notes what the player sees, for the maps of a game that has no session. Call it at the start and after each tick.
    pub fn explore(&mut self, sim: &Sim) {
        if self.explored.is_none() || Explored::is_due(sim) {
            self.last_scene(sim);
            self.ground.shape(&mut self.scene, &self.scenery, sim, Fixed::ONE);
            self.explored.get_or_insert_default().look(sim, &self.scene);
        }
    }

    /// Lets a tick pass for the lights alone, as behind a title screen.
    pub fn idle(&mut self, sim: &Sim) {
        self.motion.idle(sim);
        self.ground.follow(sim);
    }

    /// Why each picture that has been shown as a stand-in since the last call could not be loaded.
    pub fn take_problems(&mut self) -> Problems {
        std::mem::take(&mut self.pictures.problems).sorted()
    }

    /// The world at a moment, with the HUD laid out for a picture of some size if one is given.
    pub fn scene(&mut self, sim: &Sim, moment: Moment, hud: Option<UVec2>) -> &mut Scene {
        self.last_scene(sim);
        let (blend, mut camera) = match moment {
            Moment::Tick => (Fixed::ONE, self.motion.fallen(sim, sim.camera(), Fixed::ONE)),
            Moment::From(camera) => (Fixed::ONE, camera),
            Moment::Between { blend, waiting } => (blend, self.motion.camera(sim, blend, &waiting)),
        };
        self.sway =
            if self.look.head_bob && !sim.in_cutscene() { self.motion.sway(blend) } else { Vec2::ZERO };
        camera.eye.z -= units::from_number((self.sway.y * BOB).into());
        self.is_own_eye = !matches!(moment, Moment::From(from) if from != sim.camera());
        if self.is_own_eye && !self.look.reduced_flashes {
            camera = lens::shaken(camera, sim.lens(), self.motion.time(blend));
        }
        self.scene.camera = scene::Camera {
            at: scene::place(camera.eye),
            facing: camera.facing,
            pitch: camera.pitch.sin().checked_div(camera.pitch.cos()).unwrap_or_default().0,
            field_of_view: lens::zoomed(self.look.field_of_view, sim.lens()),
            flashlight: sim.flashlight(),
        };
        self.scene.quality = self.look.quality;
        let added = units::from_number(((self.look.brightness - 1.0).max(0.0) * BRIGHTENING).into());
        self.scene.ambient = self.scenery.scene.ambient + scene::light_of(scene::Colour::WHITE, added);
        self.ground.shape(&mut self.scene, &self.scenery, sim, blend);
        // A cutscene's camera leaves the player behind, who shows if he has a sprite.
        let is_apart =
            sim.in_cutscene() || matches!(moment, Moment::From(from) if from.eye != sim.camera().eye);
        loop {
            // What is loaded in one round may want more in the next, as a body wants its shadow.
            let lacking = self.add_lights_and_sprites(sim, blend, camera, is_apart);
            if lacking.is_empty() {
                break;
            }
            for paint in lacking.paints {
                self.scenery.ask_for_box_face(sim.stage().room(), paint, &mut self.pictures.problems);
            }
            self.load_sprites(sim, lacking.sprites);
        }
        self.scene.overlay.quads.clear();
        self.tint = lens::tint(sim.lens());
        self.scene.overlay.quads.extend(self.tint);
        if let Some(size) = hud {
            self.draw_unplayed(sim, size, None);
        }
        &mut self.scene
    }

    /// It gives what should show and is not loaded yet.
    fn add_lights_and_sprites<'sim>(
        &mut self,
        sim: &'sim Sim,
        blend: Fixed,
        camera: Camera,
        shows_player: bool,
    ) -> Lacking<'sim> {
        let time = self.motion.time(blend);
        self.scene.frame = ((time >> Fixed::FRACTION_BITS) / TICKS_TO_A_FRAME) as u32;
        lamps::light(&mut self.scene, &self.scenery, sim, time, self.look.reduced_flashes);
        self.ground.carry_glow(&mut self.scene, &self.scenery, sim);
        self.scene.sprites.clear();
        self.scene.decals.clear();
        self.ground.keep_only_leaves(&mut self.scene);
        particles::add(&mut self.scene, &self.scenery, sim.stage().room(), time);
        let mut sprites = SpriteList::new(&mut self.scene, &self.scenery, &mut self.corpses);
        sprites.ticks_later = self.unplayed_ticks;
        for entity in sim.entities().chain(shows_player.then(|| sim.player())) {
            sprites.add_entity(entity, self.motion.place_of(entity, blend), camera.eye);
        }
        for link in sim.entities().chain([sim.player()]).filter_map(EntityView::link) {
            sprites.add_link(link);
        }
        sim.decals().for_each(|mark| sprites.add_mark(mark));
        sprites.finish(sim)
    }

    fn load_sprites<'a>(&mut self, sim: &Sim, names: impl IntoIterator<Item = &'a str>) {
        let loaded = self.scenery.load_sprites(names, sim.stage().room(), &mut self.pictures.cache);
        self.pictures.problems.keep(loaded);
        self.scene.art = self.scenery.scene.art.clone();
    }

    /// Draws over the last scene, which `draw` sees without its overlay.
    fn paint<T>(&mut self, size: UVec2, draw: impl FnOnce(&mut Canvas<'_>, &Scene) -> T) -> T {
        let mut quads = std::mem::take(&mut self.scene.overlay.quads);
        // A canvas takes an empty list for the start of a frame.
        let tint = self.tint.filter(|tint| quads.first() == Some(tint)).map(|_| quads.remove(0));
        let result = draw(&mut Canvas::new(&mut self.lettering, &mut quads, size), &self.scene);
        quads.splice(..0, tint);
        self.scene.overlay = scene::Overlay { sheet: self.lettering.sheet(), quads };
        result
    }

    /// The scene as it was last made, or the bare room if none has been made of it yet.
    pub fn last_scene(&mut self, sim: &Sim) -> &Scene {
        if std::mem::take(&mut self.is_stale) {
            self.scenery = self.pictures.scenery(sim);
            self.scene = self.scenery.scene.clone();
            self.corpses = Corpses::default();
        }
        if self.scenery.follow(sim, &mut self.pictures.cache, &mut self.pictures.problems) {
            for index in self.scenery.rewritten() {
                *self.scene.cells.edit(index) = self.scenery.cells[index];
            }
            self.scene.art = self.scenery.scene.art.clone();
            self.scene.sky = self.scenery.scene.sky;
            self.scene.water = self.scenery.scene.water;
        }
        &self.scene
    }
}
