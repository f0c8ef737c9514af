//! What the player can open over a running game: the map, the inspector and the frame times.

mod automap;
mod inspector;
mod times;

use std::time::Duration;

use embercast_scene::Scene;
use embercast_sim::Sim;
use inspector::Inspector;
pub use times::Lap;
use times::Times;

use crate::ui::draw::Canvas;
use crate::ui::hud::is_in_control;
use embercast_game::Explored;
use embercast_game::settings::{Hints, Intent};

/// Which of them are open.
#[derive(Debug, Default)]
pub struct Overlays {
    shows_map: bool,
    inspector: Option<Inspector>,
    times: Option<Times>,
}

impl Overlays {
    /// Opens, closes or works one, if that is what is meant.
    pub fn press(&mut self, intent: Intent, sim: &Sim, now: Duration) {
        match (intent, &mut self.inspector) {
            (Intent::Map, _) => self.shows_map = !self.shows_map && is_in_control(sim),
            (Intent::Times, _) => self.times = self.times.is_none().then(|| Times::new(now)),
            (Intent::Inspector, open) => *open = open.is_none().then(|| Inspector::new(sim)),
            (Intent::Pick, Some(inspector)) => inspector.pick(sim),
            (Intent::NextEntity, Some(inspector)) => inspector.cycle(sim, true),
            (Intent::PreviousEntity, Some(inspector)) => inspector.cycle(sim, false),
            (Intent::Hold, Some(inspector)) => inspector.holds = !inspector.holds,
            (Intent::Step, Some(inspector)) => inspector.holds = true,
            _ => {}
        }
    }

    /// Death, a dialogue and a cutscene each close the map.
    pub fn follow(&mut self, sim: &Sim, is_new_visit: bool) {
        self.shows_map &= is_in_control(sim);
        if let Some(inspector) = self.inspector.as_mut().filter(|_| is_new_visit) {
            inspector.pick(sim);
        }
    }

    /// Closes what tells of one game, when another takes its place.
    pub fn leave_game(&mut self) {
        self.shows_map = false;
        self.inspector = None;
    }

    pub fn shows_map(&self) -> bool {
        self.shows_map
    }

    pub fn close_map(&mut self) {
        self.shows_map = false;
    }

    /// Whether ticks wait to be asked for.
    pub fn holds_ticks(&self) -> bool {
        self.inspector.is_some_and(|inspector| inspector.holds)
    }

    pub fn inspection(&self, sim: &Sim) -> Option<String> {
        Some(self.inspector?.text(sim))
    }

    pub fn times(&self) -> Option<&[Lap]> {
        Some(&self.times.as_ref()?.means)
    }

    pub fn timed(&mut self, now: Duration, laps: &[Lap]) {
        if let Some(times) = &mut self.times {
            times.add(now, laps);
        }
    }

    pub fn draw(
        &self,
        canvas: &mut Canvas<'_>,
        scene: &Scene,
        sim: &Sim,
        explored: &Explored,
        hints: Hints<'_>,
    ) {
        if self.shows_map {
            automap::draw(canvas, scene, sim, explored);
        }
        if let Some(inspector) = &self.inspector {
            inspector.draw(canvas, &scene.camera, sim, hints);
        }
        if let Some(times) = &self.times {
            times.draw(canvas);
        }
    }
}
