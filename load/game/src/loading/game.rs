//! A project together with its mods and the stock files. It loads rooms, and decodes no picture.

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use embercast_files::{ArtAudit, ArtFiles, Folder, ModFiles, Project, RoomFiles};
use embercast_sim::{Mentioned, Mods, Rooms, Rules, Sim, Stage, Start};
use embercast_sounds::Clip;
use embercast_world::{Problem, Problems, Room, Source};

use super::fonts::Fonts;
use super::languages::Languages;
use super::room_art::RoomArt;
use super::sounds::SoundFiles;
use super::strays;

/// The demo game.
pub fn demo() -> Result<Project, Problems> {
    Project::in_folder(Folder::BuiltIn(&embercast_assets::DEMO))
}

/// The folder of a web page's files that has the stock art, sounds and texts.
pub const SERVED_STOCK: &str = "built-in";

/// The stock art, sounds and texts.
pub fn stock() -> Folder {
    if cfg!(target_family = "wasm") {
        Folder::Served(SERVED_STOCK.into())
    } else {
        Folder::BuiltIn(&embercast_assets::STOCK)
    }
}

/// An open game.
#[derive(Debug)]
pub struct Game {
    project: Project,
    rooms: RoomFiles,
    mods: Arc<Mods>,
    /// The project's art, its mods', and then the stock art.
    art_folders: Vec<Folder>,
    art: Arc<ArtFiles>,
    sounds: SoundFiles,
    languages: Languages,
    fonts: Fonts,
    broken_fonts: Problems,
    compiled: Mutex<CompiledRules>,
}

/// The rules that some room is still played by, so that rooms with the same scripts share them.
#[derive(Debug, Default)]
struct CompiledRules {
    by_scripts: Vec<(Vec<Arc<Source>>, Weak<Rules>)>,
    /// Keeps the last ones for the next room, when each room is let go before that.
    last: Option<Arc<Rules>>,
}

impl CompiledRules {
    fn find(&self, scripts: &[Arc<Source>]) -> Option<Arc<Rules>> {
        let is_same = |(a, b): (&Arc<Source>, &Arc<Source>)| a.path() == b.path() && a.text() == b.text();
        let are_same =
            |known: &[Arc<Source>]| known.len() == scripts.len() && known.iter().zip(scripts).all(is_same);
        self.by_scripts.iter().filter(|(known, _)| are_same(known)).find_map(|(_, rules)| rules.upgrade())
    }

    fn add(&mut self, scripts: Vec<Arc<Source>>, rules: &Arc<Rules>) {
        self.last = Some(rules.clone());
        self.by_scripts.retain(|(_, rules)| rules.strong_count() > 0);
        self.by_scripts.push((scripts, Arc::downgrade(rules)));
    }
}

/// The scripts that a project starts with.
fn first_scripts(project: &Project) -> Result<Vec<Arc<Source>>, Problems> {
    match project.art_folder().filter(|_| !project.is_one_room()) {
        Some(folder) => folder.read_scripts(&folder.script_files()?),
        None => project.scripts(&project.room(&project.start)?),
    }
}

impl Game {
    /// Opens a project's folder or one room file, or with no path the built-in demo.
    pub fn open(path: Option<&Path>, mods: Arc<Mods>) -> Result<Self, Problems> {
        Self::open_with(path, |_| Ok((mods, Vec::new())))
    }

    /// The same, with the mods that `choose` loads for the project, and the folders of their art, the last mod's first.
    pub fn open_with<E: From<Problems>>(
        path: Option<&Path>,
        choose: impl FnOnce(&Project) -> Result<(Arc<Mods>, Vec<ModFiles>), E>,
    ) -> Result<Self, E> {
        Self::new(path.map_or_else(demo, Project::open)?, choose)
    }

    /// The same for a project that is open already.
    pub fn new<E: From<Problems>>(
        mut project: Project,
        choose: impl FnOnce(&Project) -> Result<(Arc<Mods>, Vec<ModFiles>), E>,
    ) -> Result<Self, E> {
        let (mods, from_mods) = choose(&project)?;
        project.add_rooms_of(&from_mods);
        // What is wrong with the scripts is found when a room is loaded.
        let (mods, _) = mods.with_input_of(&first_scripts(&project).unwrap_or_default());
        let own = project.art_folder().cloned().into_iter();
        let art_folders: Vec<Folder> =
            own.chain(from_mods.into_iter().map(|it| it.folder)).chain([stock()]).collect();
        let mut broken_fonts = Problems::default();
        Ok(Self {
            rooms: project.room_files(),
            art: Arc::new(ArtFiles::list(&art_folders, project.art)),
            sounds: SoundFiles::list(&art_folders),
            languages: Languages::list(&art_folders),
            fonts: Fonts::read(&art_folders, &mut broken_fonts),
            broken_fonts,
            art_folders,
            project,
            mods,
            compiled: Mutex::default(),
        })
    }

    /// Its files and settings.
    pub fn project(&self) -> &Project {
        &self.project
    }

    /// The mods that it is played with.
    pub fn mods(&self) -> &Arc<Mods> {
        &self.mods
    }

    /// The folders of its art and sounds. A name in an earlier one hides the same name in a later one.
    pub fn art_folders(&self) -> &[Folder] {
        &self.art_folders
    }

    /// Its textures and sprites.
    pub fn art(&self) -> &Arc<ArtFiles> {
        &self.art
    }

    pub(crate) fn sounds(&self) -> &SoundFiles {
        &self.sounds
    }

    /// Its translations.
    pub fn languages(&self) -> &Languages {
        &self.languages
    }

    /// The same, to say which is wanted before its settings are opened.
    pub fn languages_mut(&mut self) -> &mut Languages {
        &mut self.languages
    }

    /// Those of its fonts that can be read.
    pub fn fonts(&self) -> &Fonts {
        &self.fonts
    }

    /// What is wrong with the others.
    pub fn broken_fonts(&self) -> &Problems {
        &self.broken_fonts
    }

    /// Whether each of its fonts and translations can be read.
    pub(crate) fn check_words(&self) -> Result<(), Problems> {
        let mut problems = self.broken_fonts.clone();
        self.languages.translations(&mut problems);
        problems.or(())
    }

    /// A warning for each file that was meant to be part of the game, and is not used.
    pub fn unused_files(&self) -> Problems {
        let mut warnings = self.art.warnings().clone();
        warnings.extend(self.sounds.warnings().clone());
        warnings.extend(self.art_folders.iter().flat_map(Fonts::unused_files));
        warnings.extend(self.art_folders.iter().flat_map(Languages::unused_files));
        warnings.extend(strays::unused_files(&self.project));
        warnings.sorted()
    }

    /// Starts play in a room, or in the project's first.
    pub fn start(&self, room: Option<&str>) -> Result<Sim, Problems> {
        self.begin(&Start { room: room.map(str::to_owned), ..Start::default() })
    }

    /// Starts play with a seed and a skill level too.
    pub fn begin(&self, start: &Start) -> Result<Sim, Problems> {
        Sim::new(&self.load(start.room.as_ref().unwrap_or(&self.project.start))?, start)
    }

    /// Checks a room against the scripts and the mods, and that the art and the sounds which it names are there.
    pub fn stage(&self, room: Arc<Room>) -> Result<Stage, Problems> {
        let (stage, _, problems) = self.try_room(room);
        stage.filter(|_| problems.is_empty()).ok_or(problems)
    }

    /// A room as far as it can be made ready, the art that it is known to need, and all that is wrong with either.
    pub(crate) fn try_room(&self, room: Arc<Room>) -> (Option<Stage>, RoomArt, Problems) {
        let mut problems = Problems::default();
        let stage = problems.keep(self.rules(&room).and_then(|rules| Stage::new(room.clone(), rules)));
        let mut art = RoomArt::of_surfaces(&room, stage.as_ref(), &self.art, &mut problems);
        art.ask_for_known_sprites(&room, stage.as_ref(), &mut problems);
        art.ask_for_boxes(&room, &mut problems);
        if let Some(stage) = &stage {
            art.ask_for_changes(stage, &mut problems);
        }
        let mentions = stage.iter().flat_map(|stage| stage.mentions().iter().chain(stage.rules().mentions()));
        let sounds = mentions.filter(|mention| mention.what == Mentioned::Sound);
        problems.extend(sounds.filter_map(|sound| self.sounds.missing(sound)));
        (stage, art, problems.sorted())
    }

    /// Whether each picture that a room is known to need can be decoded.
    pub(crate) fn check_pictures(&self, stage: &Stage) -> Result<(), Problems> {
        let room = stage.room();
        let mut problems = Problems::default();
        let mut art = RoomArt::of_surfaces(room, Some(stage), &self.art, &mut problems);
        art.ask_for_known_sprites(room, Some(stage), &mut problems);
        art.ask_for_boxes(room, &mut problems);
        problems.extend(ArtAudit::default().room(&art.loader, room.source.path()));
        problems.or(())
    }

    fn rules(&self, room: &Room) -> Result<Arc<Rules>, Problems> {
        let scripts = self.project.scripts(room)?;
        let compiled = || self.compiled.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(rules) = compiled().find(&scripts) {
            return Ok(rules);
        }
        let rules = Rules::for_project(&self.mods, &scripts, &self.project.rules)?;
        compiled().add(scripts, &rules);
        Ok(rules)
    }

    /// The name of each sound.
    pub fn sound_names(&self) -> impl Iterator<Item = &str> {
        self.sounds.names()
    }

    /// Whether a web page is still fetching the sound with this name.
    pub fn awaits_sound(&self, name: &str) -> bool {
        self.sounds.is_on_its_way(name)
    }

    /// The sound with this name, ready to play.
    pub fn sound(&self, name: &str) -> Result<Clip, Problem> {
        self.sounds.clip(name)
    }
}

impl Rooms for Game {
    fn load(&self, id: &str) -> Result<Stage, Problems> {
        // A room may have been added since they were listed.
        let room = if self.rooms.has(id) { self.rooms.room(id) } else { self.project.room(id) };
        self.stage(Arc::new(room?))
    }

    fn stand_in_for(&self, id: &str) -> Option<String> {
        (!self.rooms.has(id)).then(|| self.project.start.clone())
    }
}
