//! A project together with its mods and the stock art: all that is needed to play.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};

use embercast_audio::{Clip, ClipError};
use embercast_sim::{Mention, Mentioned, Mods, Rooms, Rules, Sim, Stage, Start};
use embercast_world::{Folder, Problem, Problems, Project, Room, limits, name_of, unknown};
use include_dir::{Dir, include_dir};

use crate::scenery::Scenery;

static ASSETS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../../assets");

/// An open game.
#[derive(Debug)]
pub struct Game {
    project: Project,
    mods: Arc<Mods>,
    /// The project's art, its mods', and then the stock art.
    pub(crate) art_folders: Vec<Folder>,
    /// Each sound's file, and the place in `art_folders` of the first that has one of that name.
    pub(crate) sounds: BTreeMap<String, (usize, PathBuf)>,
    /// The scenery of each room that something still plays.
    sceneries: RefCell<Vec<(Weak<Room>, Arc<Scenery>)>>,
}

impl Game {
    /// Opens a project's folder or one room file, or with no path the built-in demo.
    pub fn open(path: Option<&Path>, mods: Arc<Mods>) -> Result<Self, Problems> {
        Self::open_with(path, |_| Ok((mods, Vec::new())))
    }

    /// The same, with the mods that `choose` loads for the project, and the folders of their art, the last mod's first.
    pub fn open_with<E: From<Problems>>(
        path: Option<&Path>,
        choose: impl FnOnce(&Project) -> Result<(Arc<Mods>, Vec<Folder>), E>,
    ) -> Result<Self, E> {
        let demo = || Project::in_folder(Folder::BuiltIn(ASSETS.get_dir("game").unwrap_or(&ASSETS)));
        let project = path.map_or_else(demo, Project::open)?;
        let (mods, from_mods) = choose(&project)?;
        let own = project.art_folder().cloned().into_iter();
        let art_folders: Vec<Folder> = own.chain(from_mods).chain([Folder::BuiltIn(&ASSETS)]).collect();
        let mut sounds = BTreeMap::new();
        for (index, folder) in art_folders.iter().enumerate() {
            for file in folder.list_files("sounds", &["ogg", "wav", "flac"]) {
                sounds.entry(name_of(&file)).or_insert((index, file));
            }
        }
        Ok(Self { project, mods, art_folders, sounds, sceneries: RefCell::default() })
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

    /// Starts play in a room, or in the project's first.
    pub fn start(&self, room: Option<&str>) -> Result<Sim, Problems> {
        self.begin(&Start { room: room.map(str::to_owned), ..Start::default() })
    }

    /// Starts play with a seed and a skill level too.
    pub fn begin(&self, start: &Start) -> Result<Sim, Problems> {
        Sim::new(&self.load(start.room.as_ref().unwrap_or(&self.project.start))?, start)
    }

    /// Checks a room against the scripts, the mods and the art, and makes it ready to play and to draw.
    pub fn stage(&self, room: Arc<Room>) -> Result<Stage, Problems> {
        let rules = self
            .project
            .scripts(&room)
            .and_then(|scripts| Rules::for_project(&self.mods, &scripts, &self.project));
        let mut problems = Problems::default();
        let stage = problems.keep(rules.and_then(|rules| Stage::new(room.clone(), rules)));
        let scenery = problems.keep(Scenery::new(&room, stage.as_ref(), &self.art_folders));
        let mentions = stage.iter().flat_map(|stage| stage.mentions().iter().chain(stage.rules().mentions()));
        let unheard = |mention: &Mention| self.unheard(mention);
        problems.extend(mentions.filter(|mention| mention.what == Mentioned::Sound).filter_map(unheard));
        let Some((stage, scenery)) = stage.zip(scenery).filter(|_| problems.is_empty()) else {
            return Err(problems.sorted());
        };
        let mut sceneries = self.sceneries.borrow_mut();
        sceneries.retain(|(room, _)| room.strong_count() > 0);
        sceneries.push((Arc::downgrade(&room), Arc::new(scenery)));
        Ok(stage)
    }

    /// Why there is no sound of this name, if there is none.
    pub(crate) fn unheard(&self, sound: &Mention) -> Option<Problem> {
        let problem = sound.among(self.sounds.keys().map(String::as_str))?;
        let name = sound.name.as_str();
        let lookalike = self.art_folders.iter().find_map(|folder| folder.lookalike("sounds", name));
        Some(lookalike.map_or(problem, |file| {
            let message =
                format!("unknown sound `{name}`; save `{}` as Ogg Vorbis, WAV or FLAC", file.display());
            sound.source.problem(sound.name.span.clone(), message)
        }))
    }

    /// The sound with this name, ready to play.
    pub fn sound(&self, name: &str) -> Result<Clip, Problem> {
        self.read_sound(name, Clip::decode)
    }

    pub(crate) fn read_sound<T>(
        &self,
        name: &str,
        read: fn(&[u8]) -> Result<T, ClipError>,
    ) -> Result<T, Problem> {
        let missing =
            || Problem::in_file("sounds", unknown("sound", name, self.sounds.keys().map(String::as_str)));
        let (folder, file) = self
            .sounds
            .get(name)
            .map(|(index, file)| (&self.art_folders[*index], file))
            .ok_or_else(missing)?;
        read(&folder.read(file, limits::SOUND_BYTES)?)
            .map_err(|error| Problem::in_file(folder.shown(file), error.to_string()))
    }

    pub(crate) fn scenery(&self, stage: &Stage) -> Arc<Scenery> {
        let mut sceneries = self.sceneries.borrow_mut();
        // A load or a restart has just let go of its old rooms, whose art is large.
        sceneries.retain(|(room, _)| room.strong_count() > 0);
        let found = sceneries.iter().find(|(room, _)| room.as_ptr() == Arc::as_ptr(stage.room()));
        found.expect("a simulation is viewed with the game that staged its rooms").1.clone()
    }
}

impl Rooms for Game {
    fn load(&self, id: &str) -> Result<Stage, Problems> {
        self.stage(Arc::new(self.project.room(id)?))
    }
}
