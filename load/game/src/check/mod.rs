//! Finds every mistake in a game, the ones between its rooms included, and warns of what is likely one.

mod controls;
mod doors;
mod mod_assets;
mod names;
mod placing;
mod route;
mod screens;
mod texts;
mod ways;
mod words;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use embercast_files::{ArtAudit, ArtLoader, RoomFiles, UnknownRoom};
use embercast_sim::{Mention, Mentioned, Rules, ScenarioTest, Stage, Survey};
use embercast_words::Phrases;
use embercast_world::{Name, Problem, Problems, Room, Source, folded, unknown};
pub use mod_assets::check_mod_assets;

use self::texts::Texts;
use crate::loading::{Game, icon};
use crate::store::settings::{Control, Settings};

/// What checking a game found.
#[derive(Debug, Default)]
pub struct Findings {
    /// The mistakes, in the order of their files and lines.
    pub problems: Problems,
    /// What is likely a mistake, but does not stop the game, and may be made right by a mod.
    pub warnings: Problems,
    /// Each room that could be read.
    pub rooms: Vec<Arc<Room>>,
}

/// A room that can be played, and what it can do.
struct Surveyed {
    room: Arc<Room>,
    survey: Survey,
    /// What its wiring names.
    mentions: Vec<Mention>,
    /// What the scripts that run in it name, and it lacks.
    missing: Vec<Mention>,
}

impl Game {
    /// Checks every room and scenario of a project, or one room file and all that its portals lead to.
    pub fn check(&self) -> Findings {
        let (mut checker, surveyed, texts) = self.check_rooms();
        checker.check_settings_and_sounds();
        checker.warn(&surveyed);
        let texts = texts.finish(self, &mut checker.findings.problems);
        words::check(self, texts, &mut checker.findings);
        let Findings { problems, mut warnings, rooms } = checker.findings;
        warnings.extend(icon(self.project()).err().map(Problem::into_warning));
        Findings { problems: problems.sorted(), warnings: warnings.sorted(), rooms }
    }

    /// Every text that a player can see, unless a room or a script has a mistake.
    pub fn texts(&self) -> Result<Phrases, Problems> {
        let (checker, _, texts) = self.check_rooms();
        let mut problems = checker.findings.problems;
        let texts = texts.finish(self, &mut problems);
        problems.or(texts)
    }

    fn check_rooms(&self) -> (Checker<'_>, Vec<Surveyed>, Texts) {
        let project = self.project();
        let mut checker = Checker::new(self);
        let mut texts = Texts::default();
        let mut scenarios = Vec::new();
        if project.is_one_room() {
            _ = checker.room(&project.start);
        } else {
            project.room_ids().iter().for_each(|id| _ = checker.room(id));
            let read =
                project.scenarios().into_iter().filter_map(|room| checker.findings.problems.keep(room));
            scenarios = read.map(Arc::new).collect();
        }
        for scenario in &scenarios {
            checker.check(scenario);
        }
        // Checking a room adds the rooms that it leads to.
        let mut surveyed = Vec::new();
        let mut next = 0;
        while let Some(room) = checker.findings.rooms.get(next).cloned() {
            if let Some(stage) = checker.check(&room) {
                let survey = stage.survey();
                texts.add_room(&stage, &survey);
                surveyed.push(Surveyed {
                    room,
                    survey,
                    mentions: stage.mentions().to_vec(),
                    missing: stage.missing_names(),
                });
            }
            next += 1;
        }
        if checker.read.values().all(Option::is_some) {
            checker.check_names_in_scripts(&scenarios);
        }
        (checker, surveyed, texts)
    }

    /// Checks one room, and that the rooms which it leads to are there. It stands in for the file of its id.
    pub fn check_room(&self, room: Arc<Room>) -> Problems {
        let mut checker = Checker::new(self);
        checker.read.insert(folded(&room.id), Some(room.clone()));
        checker.check(&room);
        checker.findings.problems.sorted()
    }
}

struct Checker<'a> {
    game: &'a Game,
    files: RoomFiles,
    /// By folded id. A room that can't be read is there too, so that it is reported once.
    read: BTreeMap<String, Option<Arc<Room>>>,
    audit: ArtAudit,
    scripts: Scripts,
    findings: Findings,
}

/// What the scripts of the rooms that have been checked say.
#[derive(Default)]
struct Scripts {
    /// The last that were taken in.
    rules: Option<Arc<Rules>>,
    /// The files of the project's own, and those of any whose mentions are here.
    own: BTreeSet<PathBuf>,
    seen: BTreeSet<PathBuf>,
    sources: Vec<Arc<Source>>,
    /// What they name outside themselves.
    mentions: Vec<Mention>,
    animations: BTreeSet<String>,
    /// The names that rooms have in play besides their own: the game's dialogues and cutscenes, and added lights.
    in_play: Vec<(Mentioned, BTreeSet<String>)>,
    /// What the game's own dialogues and cutscenes name, by where it stands.
    shared_mentions: BTreeMap<usize, Mention>,
}

impl Scripts {
    /// A mod's scripts serve other games too, so what they name need not be in this one.
    fn own_mentions(&self) -> impl Iterator<Item = &Mention> {
        self.mentions.iter().filter(|mention| self.own.contains(mention.source.path()))
    }
}

/// Each room that some mentions travel to, with its spawn, and the file that says so.
fn travels(mentions: &[Mention]) -> impl Iterator<Item = (&Mention, Name)> {
    mentions.iter().enumerate().filter(|(_, mention)| mention.what == Mentioned::Room).map(|(index, room)| {
        let start = Name { value: Room::START.into(), span: room.name.span.clone() };
        let spawn = mentions.get(index + 1).filter(|next| next.what == Mentioned::Spawn);
        (room, spawn.map_or(start, |spawn| spawn.name.clone()))
    })
}

impl<'a> Checker<'a> {
    fn new(game: &'a Game) -> Self {
        Self {
            game,
            files: game.project().room_files(),
            read: BTreeMap::new(),
            audit: ArtAudit::default(),
            scripts: Scripts::default(),
            findings: Findings::default(),
        }
    }

    /// The room with this id, if it can be read.
    fn room(&mut self, id: &str) -> Result<Option<Arc<Room>>, UnknownRoom> {
        if let Some(known) = self.read.get(&folded(id)) {
            return Ok(known.clone());
        }
        let room = self.files.source(id)?.map_err(Problems::from).and_then(|source| Room::parse(&source));
        let room = self.findings.problems.keep(room).map(Arc::new);
        self.findings.rooms.extend(room.clone());
        self.read.insert(folded(id), room.clone());
        Ok(room)
    }

    fn check(&mut self, room: &Arc<Room>) -> Option<Stage> {
        let (stage, art, problems) = self.game.try_room(room.clone());
        self.findings.problems.extend(problems);
        self.findings.problems.extend(self.audit.room(&art.loader, room.source.path()));
        let legend = stage.iter().flat_map(Stage::legend_in_use).map(|entry| &entry.cell);
        for cell in room.grid.palette().iter().chain(legend) {
            if let Some(portal) = &cell.portal {
                self.check_way(&room.source, &portal.room, &portal.spawn);
            }
        }
        let stage = stage?;
        self.findings.problems.keep(room.test.as_ref().map(|_| ScenarioTest::new(&stage)).transpose());
        self.check_travel(stage.mentions());
        self.take_in_scripts(&stage);
        self.take_in_names(&stage);
        Some(stage)
    }

    fn take_in_scripts(&mut self, stage: &Stage) {
        self.findings.warnings.extend(stage.warnings().iter().cloned().map(Problem::into_warning));
        let rules = stage.rules();
        let scripts = &mut self.scripts;
        if scripts.rules.replace(rules.clone()).is_some_and(|last| Arc::ptr_eq(&last, rules)) {
            return;
        }
        for source in self.game.project().scripts(stage.room()).unwrap_or_default() {
            if scripts.own.insert(source.path().to_owned()) {
                scripts.sources.push(source);
            }
        }
        for source in &self.game.project().rules.screens {
            if scripts.own.insert(source.path().to_owned()) {
                scripts.sources.push(source.clone());
            }
        }
        let is_new = |mention: &&Mention| !scripts.seen.contains(mention.source.path());
        let new: Vec<Mention> = rules.mentions().iter().filter(is_new).cloned().collect();
        scripts.seen.extend(new.iter().map(|mention| mention.source.path().to_owned()));
        scripts.animations.extend(rules.animations().map(str::to_owned));
        self.check_travel(&new);
        self.scripts.mentions.extend(new);
    }

    fn take_in_names(&mut self, stage: &Stage) {
        let scripts = &mut self.scripts;
        for what in [Mentioned::Light, Mentioned::Cutscene, Mentioned::Dialogue] {
            scripts
                .in_play
                .push((what, stage.names(what).into_iter().flatten().map(str::to_owned).collect()));
        }
        let is_shared = |mention: &&Mention| mention.source.path() != stage.room().source.path();
        let shared = stage.mentions().iter().filter(is_shared);
        scripts.shared_mentions.extend(shared.map(|mention| (mention.name.span.start, mention.clone())));
    }

    fn check_travel(&mut self, mentions: &[Mention]) {
        for (room, spawn) in travels(mentions) {
            self.check_way(&room.source, &room.name, &spawn);
        }
    }

    fn check_way(&mut self, from: &Arc<Source>, room: &Name, spawn: &Name) {
        let problem = match self.room(room) {
            Err(error) => from.problem(room.span.clone(), error.to_string()),
            Ok(Some(to)) if to.spawn(spawn).is_none() => {
                let known = to.spawns.iter().map(|spawn| spawn.name.as_str());
                from.problem(
                    spawn.span.clone(),
                    format!("in room `{}`, {}", to.id, unknown("spawn", spawn, known)),
                )
            }
            Ok(_) => return,
        };
        self.findings.problems.push(problem);
    }

    /// A script serves every room, so what it names need only be in one.
    fn check_names_in_scripts(&mut self, scenarios: &[Arc<Room>]) {
        let Findings { problems, rooms, .. } = &mut self.findings;
        for mention in self.scripts.own_mentions().chain(self.scripts.shared_mentions.values()) {
            if mention.what == Mentioned::Control && Control::named(&mention.name).is_none() {
                problems.extend(mention.among(Control::names().collect::<Vec<_>>().into_iter()));
            }
            let mut known: Option<Vec<_>> =
                rooms.iter().chain(scenarios).map(|room| mention.what.names_in(room)).collect();
            if let Some(known) = &mut known {
                let in_play = self.scripts.in_play.iter().filter(|(what, _)| *what == mention.what);
                known.extend(in_play.map(|(_, names)| names.iter().map(String::as_str).collect()));
            }
            problems.extend(known.and_then(|known| mention.among(known.iter().flatten().copied())));
        }
    }

    fn check_settings_and_sounds(&mut self) {
        let project = self.game.project();
        let music = project.music.clone().zip(project.source.clone());
        let music = music.map(|(name, source)| Mention { what: Mentioned::Sound, name, source });
        let problems = &mut self.findings.problems;
        problems.extend(self.game.sounds().unplayable());
        problems.extend(self.scripts.rules.iter().flat_map(|rules| screens::wrong_names(self.game, rules)));
        problems.extend(Settings::open(self.game, None, false).1);
        problems.extend(music.and_then(|music| self.game.sounds().missing(&music)));
    }

    fn warn(&mut self, rooms: &[Surveyed]) {
        let mut found = self.game.unused_files();
        found.extend(self.scripts.rules.iter().flat_map(|rules| rules.warnings()).cloned());
        found.extend(self.scripts.rules.iter().flat_map(|rules| &rules.screens().warnings).cloned());
        found.extend(controls::shared(self.game));
        found.extend(Settings::displaced_controls(self.game));
        let settings = Settings::of_game(self.game);
        for source in rooms.iter().map(|it| &it.room.source).chain(&self.scripts.sources) {
            found.extend(settings.hints(false).mistakes_in(source));
        }
        for Surveyed { room, survey, .. } in rooms {
            found.extend(placing::lights_that_light_nothing(room));
            found.extend(placing::pickups_out_of_reach(room, survey));
        }
        // The rest would be wrong if a room were left out.
        let project = self.game.project();
        let is_part = project.is_one_room() && project.art_folder().is_some();
        if self.findings.problems.is_empty() && !is_part {
            found.extend(self.art_that_never_shows());
            found.extend(names::keys_and_flags(rooms, self.scripts.own_mentions()));
            found.extend(names::missing_from_rooms(rooms));
            if let Some(rules) = &self.scripts.rules {
                let of_rooms = rooms.iter().flat_map(|it| &it.mentions);
                found.extend(screens::never_opened(rules, of_rooms.chain(&self.scripts.mentions)));
            }
            found.extend(route::dead_ends(project, rooms, &self.scripts.mentions));
        }
        self.findings.warnings.extend(found.into_iter().map(Problem::into_warning));
    }

    /// What is wrong with art that no room is known to need. A library may still show it.
    fn art_that_never_shows(&mut self) -> Problems {
        let files = self.game.art();
        let mut found = self.audit.the_rest(files);
        for mention in
            self.scripts.own_mentions().filter(|it| it.what == Mentioned::Sprite && *it.name != "none")
        {
            let error = ArtLoader::new(files).sprite(&mention.name).err();
            found.extend(
                error.map(|error| mention.source.problem(mention.name.span.clone(), error.to_string())),
            );
        }
        let mut shown = self.scripts.animations.clone();
        // What the player holds plays this one.
        shown.insert("attack".into());
        // What lies on a wall plays these.
        let on_walls: Vec<String> = shown.iter().map(|animation| format!("wall_{animation}")).collect();
        shown.extend(on_walls.into_iter().chain(["wall".into()]));
        for (animation, file) in files.animations_besides(&shown) {
            let why = unknown("animation", animation, shown.iter().map(String::as_str));
            found.push(Problem::in_file(
                file,
                format!("this never shows, since no script asks for it: {why}"),
            ));
        }
        found
    }
}
