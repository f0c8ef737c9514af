//! Finds every mistake in a game, the ones between its rooms included.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use embercast_sim::{Mention, Mentioned, ScenarioTest};
use embercast_world::{Name, Problems, Room, Shape, Source, unknown};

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
        let mut checker = Checker {
            game: self,
            read: BTreeMap::new(),
            findings: Findings::default(),
            from_scripts: Vec::new(),
        };
        let ids = if project.is_one_room() { vec![project.start.clone()] } else { project.room_ids() };
        ids.iter().for_each(|id| drop(checker.room(id)));
        let mut scenarios = Vec::new();
        for scenario in if project.is_one_room() { Vec::new() } else { project.scenarios() } {
            if let Some(room) = checker.findings.problems.keep(scenario) {
                let room = Arc::new(room);
                checker.check(&room);
                scenarios.push(room);
            }
        }
        // Checking a room adds the rooms that it leads to.
        let mut checked = 0;
        while let Some(room) = checker.findings.rooms.get(checked).cloned() {
            checker.check(&room);
            checked += 1;
        }
        if checker.read.values().all(Option::is_some) {
            checker.check_names_in_scripts(&scenarios);
        }
        let music = project.music.clone().zip(project.source.clone());
        let music = music.map(|(name, source)| Mention { what: Mentioned::Sound, name, source });
        let problems = &mut checker.findings.problems;
        problems.extend(self.unplayable_sounds());
        problems.extend(crate::Settings::open(self, None).1);
        problems.extend(music.and_then(|music| self.unheard(&music)));
        Findings { problems: checker.findings.problems.sorted(), ..checker.findings }
    }

    /// What is wrong with each sound that is not a stock one.
    pub(crate) fn unplayable_sounds(&self) -> Problems {
        let own = self.sounds.iter().filter(|(_, (folder, _))| *folder + 1 < self.art_folders.len());
        let mut problems = Problems::default();
        problems
            .extend(own.filter_map(|(name, _)| self.read_sound(name, embercast_audio::Clip::check).err()));
        problems
    }

    /// Checks one room, and that the rooms which it leads to are there. It stands in for the file of its id.
    pub fn check_room(&self, room: Arc<Room>) -> Problems {
        let read = BTreeMap::from([(room.id.to_lowercase(), Some(room.clone()))]);
        let mut checker =
            Checker { game: self, read, findings: Findings::default(), from_scripts: Vec::new() };
        checker.check(&room);
        checker.findings.problems.sorted()
    }
}

struct Checker<'a> {
    game: &'a Game,
    /// By id in lower case. A room that can't be read is there too, so that it is reported once.
    read: BTreeMap<String, Option<Arc<Room>>>,
    findings: Findings,
    /// What the scripts name outside themselves.
    from_scripts: Vec<Mention>,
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
        if let Some(stage) = stage {
            self.findings.problems.keep(room.test.as_ref().map(|_| ScenarioTest::new(&stage)).transpose());
            self.check_travel(stage.mentions());
            if self.from_scripts.len() < stage.rules().mentions().len() {
                self.from_scripts = stage.rules().mentions().to_vec();
                self.check_travel(stage.rules().mentions());
            }
        }
        for cell in room.grid.palette() {
            if let Shape::Portal(portal) = &cell.shape {
                self.check_way(&room.source, &portal.room, &portal.spawn);
            }
        }
    }

    fn check_travel(&mut self, mentions: &[Mention]) {
        for (index, room) in
            mentions.iter().enumerate().filter(|(_, mention)| mention.what == Mentioned::Room)
        {
            let start = Name { value: Room::START.into(), span: room.name.span.clone() };
            let spawn = mentions.get(index + 1).filter(|next| next.what == Mentioned::Spawn);
            self.check_way(&room.source, &room.name, spawn.map_or(&start, |spawn| &spawn.name));
        }
    }

    fn check_way(&mut self, from: &Arc<Source>, room: &Name, spawn: &Name) {
        let (span, message) = match self.room(room) {
            Err(message) => (&room.span, message),
            Ok(Some(to)) if to.spawn(spawn).is_none() => {
                let known = to.spawns.iter().map(|spawn| spawn.name.as_str());
                (&spawn.span, format!("in room `{}`, {}", to.id, unknown("spawn", spawn, known)))
            }
            Ok(_) => return,
        };
        self.findings.problems.push(from.problem(span.clone(), message));
    }

    /// A script serves every room, so what it names need only be in one. A mod's serves other games too.
    fn check_names_in_scripts(&mut self, scenarios: &[Arc<Room>]) {
        let rooms = || self.findings.rooms.iter().chain(scenarios);
        let scripts = rooms().flat_map(|room| self.game.project().scripts(room).unwrap_or_default());
        let own: BTreeSet<PathBuf> = scripts.map(|script| script.path().to_owned()).collect();
        let mut problems = Problems::default();
        for mention in self.from_scripts.iter().filter(|mention| own.contains(mention.source.path())) {
            let known: Option<Vec<_>> = rooms().map(|room| mention.what.names_in(room)).collect();
            problems.extend(known.and_then(|known| mention.among(known.iter().flatten().copied())));
        }
        self.findings.problems.extend(problems);
    }
}
