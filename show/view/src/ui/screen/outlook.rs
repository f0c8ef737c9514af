//! Tells a screen which places can be seen, so that it makes no items for the rest.

use embercast_game::Explored;
use embercast_scene::Camera;
use embercast_screens::{Backdrop, Fact, PlayerSide, Row};
use embercast_sim::{Audience, Sim, Text};
use embercast_world::Spaces;
use gameplay_api::Vec3;
use glam::Vec2;

use super::Facts;
use super::map::{cell_showing, may_hold};
use crate::ui::projection;

/// The facts of a moment, for a picture that is being drawn.
pub(crate) struct Outlook<'a> {
    pub(crate) facts: &'a Facts<'a>,
    pub(crate) sim: &'a Sim,
    pub(crate) camera: &'a Camera,
    /// In points.
    pub(crate) picture: Vec2,
    /// With none, a map shows every cell.
    pub(crate) explored: Option<&'a Explored>,
}

impl PlayerSide for Outlook<'_> {
    fn fact(&self, name: &str) -> Option<Fact> {
        self.facts.fact(name)
    }

    fn rows(&self, list: &str) -> Vec<Row> {
        self.facts.rows(list)
    }

    fn shows(&self, place: Vec3, backdrop: Backdrop) -> bool {
        match backdrop {
            Backdrop::World { through_walls } => {
                projection::point(self.picture, self.camera, place).is_some()
                    && (through_walls || self.sim.walls_to(place) == 0)
            }
            Backdrop::Map { shows_all, zoom, size } => {
                let Some(cell) = cell_showing(self.sim, place) else { return false };
                let room = self.sim.stage().room();
                let is_seen = |explored: &Explored| room.grid.contains(cell) && explored.has(&room.id, cell);
                may_hold(self.sim, place, zoom, size, self.picture)
                    && (shows_all || self.explored.is_none_or(is_seen))
            }
        }
    }
}

impl Audience for Outlook<'_> {
    fn words(&self, text: &Text, plural: Option<&Text>, verbatim: &[&str]) -> String {
        self.facts.words(text, plural, verbatim)
    }
}
