//! Draws over a viewer's scene: the hand, flashes and fades, and screens.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};

use embercast_files::TextureId;
use embercast_game::settings::Hints;
use embercast_scene::Scene;
use embercast_screens::{Content, Fact, Filled, Node, Screens};
use embercast_sim::{Clock, Sim};
use embercast_world::{Cutscene, units};
use gameplay_api::{Angle, Fixed};
use glam::UVec2;

use super::{Moment, Viewer, lamps, sprites};
use crate::ui::draw::{BLACK, faded};
use crate::ui::effects::{self, Held};
use crate::ui::overlay::Overlays;
use crate::ui::screen::{self, Facts, Focus, Keepsakes, Outlook, Surroundings};

const IDLE: &str = "idle";
const MILLISECONDS_A_SECOND: u64 = 1000;

fn sprites_of(node: &Node) -> impl Iterator<Item = &str> {
    let picture = if let Content::Picture(name) = &node.content { Some(name.as_str()) } else { None };
    let focused = node.button.as_ref().and_then(|(_, look)| look.panel.as_deref());
    [picture, node.look.panel.as_deref(), focused].into_iter().flatten()
}

impl Viewer {
    /// For how many ticks the present room has been watched.
    pub fn room_ticks(&self) -> u64 {
        (self.motion.time(Fixed::ONE) >> Fixed::FRACTION_BITS) as u64
    }

    /// Draws all that shows in play over the last scene, but for the messages.
    pub fn draw_play(
        &mut self,
        sim: &Sim,
        size: UVec2,
        facts: &Facts<'_>,
        keepsakes: Keepsakes<'_>,
        focus: Option<&mut Focus>,
    ) {
        let hand = sim.hand().filter(|_| screen::is_in_control(sim));
        self.load_sprites(sim, hand.map(|hand| hand.sprite));
        if let Some(hand) = hand.filter(|hand| !self.held.contains(hand.sprite)) {
            self.held.insert(hand.sprite.to_owned());
        }
        let held = hand.and_then(|hand| {
            Some(Held {
                picture: sprites::of_hand(&self.scenery, hand)?,
                lowered: units::to_number(hand.lowered) as f32,
                light: lamps::at_hand(&self.scene, sim),
                sway: self.sway,
            })
        });
        let is_reduced = self.look.reduced_flashes;
        self.paint(size, |canvas, _| {
            held.inspect(|held| held.draw(canvas));
            effects::flash(canvas, sim, is_reduced);
        });
        self.draw_screens(sim, size, &screen::beneath_a_fade(sim), facts, keepsakes, None);
        self.darken(size, sim.fade());
        self.draw_screens(sim, size, &screen::above_a_fade(sim), facts, keepsakes, focus);
    }

    /// Draws the screens with these names over the last scene. `focus` is for the one of its name.
    pub fn draw_screens(
        &mut self,
        sim: &Sim,
        size: UVec2,
        names: &[&str],
        facts: &Facts<'_>,
        keepsakes: Keepsakes<'_>,
        mut focus: Option<&mut Focus>,
    ) {
        if names.is_empty() {
            return;
        }
        let camera = &self.last_scene(sim).camera;
        let outlook =
            Outlook { facts, sim, camera, picture: screen::in_points(size), explored: keepsakes.explored };
        let screens = sim.fill_screens(names, &outlook);
        for problem in screens.iter().filter_map(|filled| filled.problem.as_ref()) {
            if self.told.insert(problem.to_string()) {
                self.pictures.problems.push(problem.clone());
            }
        }
        let names: BTreeSet<&str> =
            screens.iter().flat_map(|filled| filled.root.all()).flat_map(sprites_of).collect();
        for name in &names {
            self.load_sprite_of_screen(sim, name, &screens);
        }
        let ticks = self.room_ticks();
        let picture = |name| Some((name, self.picture(name, ticks)?));
        let sprites: HashMap<_, _> = names.into_iter().filter_map(picture).collect();
        let solver = RefCell::new(std::mem::take(&mut self.solver));
        self.paint(size, |canvas, scene| {
            let around = Surroundings { sim, scene, sprites: &sprites, keepsakes, solver: &solver };
            for filled in &screens {
                screen::draw(
                    canvas,
                    filled,
                    &around,
                    focus.as_deref_mut().filter(|it| it.screen() == filled.name),
                );
            }
        });
        self.solver = solver.into_inner();
    }

    /// The sprites that the screens of play would show if they were opened now, such as those of an inventory.
    pub(super) fn sprites_of_screens(&self, sim: &Sim) -> BTreeSet<String> {
        const ANY_SIZE: UVec2 = UVec2::new(1280, 720);
        let screens = sim.stage().rules().screens().all().filter(|screen| !screen.is_menu);
        let names: Vec<&str> = screens.map(|screen| screen.name.as_str()).collect();
        let facts = &Facts::new(sim, &self.title, 0, &self.settings, false);
        let picture = screen::in_points(ANY_SIZE);
        let outlook = Outlook { facts, sim, camera: &self.scene.camera, picture, explored: None };
        let filled = sim.fill_screens(&names, &outlook);
        filled.iter().flat_map(|filled| filled.root.all()).flat_map(sprites_of).map(String::from).collect()
    }

    /// If there is no such sprite, that is said at the line of the screen that names it.
    fn load_sprite_of_screen(&mut self, sim: &Sim, name: &str, screens: &[Filled]) {
        if self.scenery.sprites.contains_key(name) {
            return;
        }
        let room = sim.stage().room();
        let made = screens.iter().find_map(|filled| filled.made_sprites.get(name));
        let written =
            made.or_else(|| sim.stage().rules().screens().sprites.iter().find(|it| *it.name == name));
        let problems = self.scenery.load_sprites([name], room, &mut self.pictures.cache).err();
        for problem in problems.into_iter().flatten() {
            let written = written.filter(|_| problem.file() == room.source.path());
            self.pictures.problems.push(match written {
                Some(written) => written.problem(problem.message()),
                None => problem,
            });
        }
        self.scene.art = self.scenery.scene.art.clone();
    }

    /// The frame that a sprite on a screen has come to, and its size in texels.
    fn picture(&self, sprite: &str, ticks: u64) -> Option<(TextureId, UVec2)> {
        let frames = self.scenery.sprites.get(sprite)?;
        let timed = frames.frame_after(IDLE, ticks * MILLISECONDS_A_SECOND / u64::from(Clock::RATE));
        let id = frames.picture(IDLE, timed.unwrap_or(self.scene.frame), Angle::EAST)?;
        let texture = self.scene.art.textures.get(usize::from(id.0))?;
        Some((id, UVec2::new(texture.width, texture.height)))
    }

    /// Lays out the screen that has a focus, so that it learns where the buttons are. The scene stays as it was.
    pub fn arrange(&mut self, sim: &Sim, size: UVec2, facts: &Facts<'_>, focus: &mut Focus) {
        let drawn = self.last_scene(sim).overlay.clone();
        self.scene.overlay.quads.clear();
        let name = focus.screen().to_owned();
        self.draw_screens(sim, size, &[&name], facts, Keepsakes::default(), Some(focus));
        self.scene.overlay = drawn;
    }

    /// Draws what a player with the game's own settings would see over the last scene: one screen, or else all those of play.
    pub fn draw_unplayed(&mut self, sim: &Sim, size: UVec2, only: Option<&str>) {
        let settings = self.settings.clone();
        let mut facts = Facts::new(sim, &self.title, self.room_ticks(), &settings, false);
        if !self.is_own_eye {
            facts.forget_aim();
        }
        let explored = self.explored.take();
        let keepsakes = Keepsakes { explored: explored.as_ref(), thumbnail: None };
        let top =
            only.or(sim.speech().map(|_| Screens::DIALOGUE)).or(sim.top_screen().map(|it| it.name.as_str()));
        let mut focus = top.map(Focus::new);
        if let Some(focus) = &mut focus {
            self.arrange(sim, size, &facts, focus);
            focus.tell(&mut facts);
        }
        if only.is_none() {
            self.draw_play(sim, size, &facts, keepsakes, focus.as_mut());
        }
        self.draw_screens(sim, size, &[only.unwrap_or(Screens::MESSAGES)], &facts, keepsakes, focus.as_mut());
        self.explored = explored;
    }

    /// The world as it is, seen at one tick of a cutscene, with its fade and caption. For an editor, which plays none.
    pub fn with_cutscene(&mut self, sim: &Sim, cutscene: &Cutscene, tick: u32, size: UVec2) -> &mut Scene {
        let (camera, fade) = sim.flown(cutscene, tick);
        let mark = cutscene.path.iter().rfind(|mark| mark.tick <= tick);
        let caption = mark.and_then(|mark| mark.caption.as_deref()).unwrap_or_default();
        let settings = self.settings.clone();
        let mut facts = Facts::new(sim, &self.title, self.room_ticks(), &settings, false);
        facts.set("cutscene.caption", Fact::Verbatim(settings.hints(false).fill(caption)));
        self.scene(sim, Moment::From(camera), None);
        self.darken(size, fade);
        self.draw_screens(sim, size, &[Screens::CUTSCENE], &facts, Keepsakes::default(), None);
        &mut self.scene
    }

    /// Draws the inspector and the frame times over the last scene.
    pub fn draw_tools(&mut self, sim: &Sim, size: UVec2, overlays: &Overlays, hints: Hints<'_>) {
        self.paint(size, |canvas, scene| overlays.draw(canvas, &scene.camera, sim, hints));
    }

    /// Darkens all that has been drawn so far, by a share from 0 to 1.
    pub fn darken(&mut self, size: UVec2, share: Fixed) {
        self.paint(size, |canvas, _| canvas.veil(faded(BLACK, units::to_number(share) as f32)));
    }
}
