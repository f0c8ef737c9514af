//! What the player can open over a running game: the map, the inspector and the frame times.

mod inspector;
mod times;

use std::time::Duration;

use embercast_game::settings::{Hints, Intent};
use embercast_scene::Camera;
use embercast_sim::Sim;
use inspector::Inspector;
pub use times::Lap;
use times::Times;

use crate::ui::draw::Canvas;
use crate::ui::screen::{Facts, is_in_control};

/// The edges of a cell, in points, that the map can be zoomed to.
const ZOOMS: [i32; 8] = [4, 6, 9, 12, Facts::USUAL_ZOOM, 24, 36, 54];

fn may_show_map(sim: &Sim) -> bool {
    is_in_control(sim) && sim.top_screen().is_none()
}

/// Which of them are open.
#[derive(Debug, Default)]
pub struct Overlays {
    shows_map: bool,
    /// One of the zooms, once the player has chosen one.
    zoom: Option<i32>,
    inspector: Option<Inspector>,
    times: Option<Times>,
}

impl Overlays {
    /// Opens, closes or works one, if that is what is meant.
    pub fn press(&mut self, intent: Intent, sim: &Sim, now: Duration) {
        match (intent, &mut self.inspector) {
            (Intent::Map, _) => self.shows_map = !self.shows_map && may_show_map(sim),
            (Intent::ZoomIn | Intent::ZoomOut, _) if self.shows_map => {
                self.step_zoom(intent == Intent::ZoomIn)
            }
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

    fn step_zoom(&mut self, closer: bool) {
        let now = self.zoom();
        let mut zooms = ZOOMS.into_iter();
        let next = if closer { zooms.find(|zoom| *zoom > now) } else { zooms.rfind(|zoom| *zoom < now) };
        self.zoom = next.or(self.zoom);
    }

    /// A cell's edge on the map, in points.
    pub fn zoom(&self) -> i32 {
        self.zoom.unwrap_or(Facts::USUAL_ZOOM)
    }

    /// Death, a dialogue, a cutscene and a screen that takes the controls each close the map.
    pub fn follow(&mut self, sim: &Sim, is_new_visit: bool) {
        self.shows_map &= may_show_map(sim);
        if let Some(inspector) = self.inspector.as_mut().filter(|_| is_new_visit) {
            inspector.pick(sim);
        }
    }

    /// Closes what tells of one game, when another takes its place.
    pub fn leave_game(&mut self) {
        self.shows_map = false;
        self.inspector = None;
    }

    /// Whether the map is open.
    pub fn shows_map(&self) -> bool {
        self.shows_map
    }

    /// Closes the map.
    pub fn close_map(&mut self) {
        self.shows_map = false;
    }

    /// Whether ticks wait to be asked for.
    pub fn holds_ticks(&self) -> bool {
        self.inspector.is_some_and(|inspector| inspector.holds)
    }

    /// What the inspector says, if it is open.
    pub fn inspection(&self, sim: &Sim) -> Option<String> {
        Some(self.inspector?.text(sim))
    }

    /// The mean times that show, if those are open.
    pub fn times(&self) -> Option<&[Lap]> {
        Some(&self.times.as_ref()?.means)
    }

    /// Notes how long each part of a frame took.
    pub fn timed(&mut self, now: Duration, laps: &[Lap]) {
        if let Some(times) = &mut self.times {
            times.add(now, laps);
        }
    }

    /// Draws the inspector and the frame times. The map is a screen.
    pub(crate) fn draw(&self, canvas: &mut Canvas<'_>, camera: &Camera, sim: &Sim, hints: Hints<'_>) {
        if let Some(inspector) = &self.inspector {
            inspector.draw(canvas, camera, sim, hints);
        }
        if let Some(times) = &self.times {
            times.draw(canvas);
        }
    }
}
