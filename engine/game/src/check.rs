//! Finds every mistake in a game, the ones between its rooms included.

use std::collections::BTreeMap;
use std::sync::Arc;

use embercast_sim::ScenarioTest;
use embercast_world::{Portal, Problems, Room, Shape, unknown};

use crate::Game;

/// What checking a game found.
#[derive(Debug, Default)]
pub struct Findings {
    /// The mistakes, in the order of their files and lines.
    pub problems: Problems,
    /// Each room that could be read.
    pub rooms: Vec<Arc<Room>>,
}

impl Game {
    /// Checks every room and scenario of a project, or one room file and all that its portals lead to.
    pub fn check(&self) -> Findings {
        let project = self.project();
        let mut checker = Checker { game: self, read: BTreeMap::new(), findings: Findings::default() };
        let ids = if project.is_one_room() { vec![project.start.clone()] } else { project.room_ids() };
        ids.iter().for_each(|id| drop(checker.room(id)));
        for scenario in if project.is_one_room() { Vec::new() } else { project.scenarios() } {
            if let Some(room) = checker.findings.problems.keep(scenario) {
                checker.check(&Arc::new(room));
            }
        }
        // Checking a room adds the rooms that it leads to.
        let mut checked = 0;
        while let Some(room) = checker.findings.rooms.get(checked).cloned() {
            checker.check(&room);
            checked += 1;
        }
        Findings { problems: checker.findings.problems.sorted(), ..checker.findings }
    }
}

struct Checker<'a> {
    game: &'a Game,
    /// By id in lower case. A room that can't be read is there too, so that it is reported once.
    read: BTreeMap<String, Option<Arc<Room>>>,
    findings: Findings,
}

impl Checker<'_> {
    /// The room with this id, if it can be read; or why there is no such file.
    fn room(&mut self, id: &str) -> Result<Option<Arc<Room>>, String> {
        if let Some(known) = self.read.get(&id.to_lowercase()) {
            return Ok(known.clone());
        }
        let source = self.game.project().room_source(id)?;
        let room = source.map_err(Problems::from).and_then(|source| Room::parse(&source));
        let room = self.findings.problems.keep(room).map(Arc::new);
        self.findings.rooms.extend(room.clone());
        self.read.insert(id.to_lowercase(), room.clone());
        Ok(room)
    }

    fn check(&mut self, room: &Arc<Room>) {
        let stage = self.findings.problems.keep(self.game.stage(room.clone()));
        if let Some(stage) = stage.filter(|_| room.test.is_some()) {
            self.findings.problems.keep(ScenarioTest::new(&stage));
        }
        for cell in room.grid.palette() {
            if let Shape::Portal(portal) = &cell.shape {
                self.check_portal(room, portal);
            }
        }
    }

    fn check_portal(&mut self, from: &Room, portal: &Portal) {
        let (span, message) = match self.room(&portal.room) {
            Err(message) => (&portal.room.span, message),
            Ok(Some(to)) if to.spawn(&portal.spawn).is_none() => {
                let known = to.spawns.iter().map(|spawn| spawn.name.as_str());
                (
                    &portal.spawn.span,
                    format!("in room `{}`, {}", to.id, unknown("spawn", &portal.spawn, known)),
                )
            }
            Ok(_) => return,
        };
        self.findings.problems.push(from.source.problem(span.clone(), message));
    }
}
