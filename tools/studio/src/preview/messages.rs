//! What the studio and its preview process say to each other: a line of JSON each, and after a frame's its pixels.

use std::collections::BTreeMap;
use std::path::PathBuf;

use embercast_world::Problem;
use serde::{Deserialize, Serialize};

use crate::text::Data;

/// Starts the line of a reply. A mod may print too, and that goes to the log.
pub(super) const REPLY: &[u8] = b"\x01reply ";

#[derive(Debug, Serialize, Deserialize)]
pub(super) enum Request {
    Load(Load),
    Draw(View),
    /// Where could the player stand, under this eye?
    Footing(Pose),
    Sprite(SpriteView),
    /// Plays the sound of this name, and ends the last.
    Sound(String),
    /// What is not translated yet?
    Languages,
}

/// A project as it is in the studio.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Load {
    pub(super) root: PathBuf,
    /// The folder in which to keep a copy of it, with the unsaved texts.
    pub(super) mirror: PathBuf,
    /// Whether `room` is outside any project.
    pub(super) lone: bool,
    pub(super) room: PathBuf,
    pub(super) unsaved: Vec<(PathBuf, Option<String>)>,
    /// Whether the project's files may have changed since the last load.
    pub(super) looks_at_disk: bool,
    /// As `--mod` and `--trust`.
    pub(super) mods: Vec<PathBuf>,
    pub(super) trust: bool,
    /// The libraries that the user has just agreed to trust.
    pub(super) agreed: Vec<PathBuf>,
}

/// An eye, in cells and degrees.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Pose {
    pub(crate) at: [f64; 3],
    pub(crate) facing: f64,
    /// The tangent of how far it looks up.
    pub(crate) pitch: f64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Eye {
    /// The player's, as the room starts.
    #[default]
    Start,
    Free(Pose),
    /// A cutscene's, at a tick.
    Cutscene(String, u32),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct View {
    pub(crate) eye: Eye,
    pub(crate) size: [u32; 2],
    /// How long the flames, the water and the animations have run.
    pub(crate) tick: u32,
    /// Whether all is shown as it was painted, with no light or fog.
    pub(crate) unlit: bool,
    /// The storey over which all is cut away.
    pub(crate) cut: Option<usize>,
    /// A screen to draw over it, and the code of the language for that.
    pub(crate) screen: Option<String>,
    pub(crate) language: String,
}

/// One of a sprite's animations, from one of its sides.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct SpriteView {
    pub(crate) sprite: String,
    pub(crate) animation: String,
    pub(crate) side: usize,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Reel {
    /// Each of the sprite's, with its number of sides.
    pub(super) animations: BTreeMap<String, usize>,
    /// Each with the milliseconds that it shows for.
    pub(super) frames: Vec<(Thumbnail, u32)>,
}

/// One of a game's languages.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Translated {
    pub(crate) code: String,
    /// How many texts the game has.
    pub(crate) texts: usize,
    pub(crate) missing: Vec<Untranslated>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Untranslated {
    pub(crate) text: String,
    pub(crate) plural: Option<String>,
    /// The file and the line that it is first written at, if that is the project's.
    pub(crate) place: Option<(PathBuf, usize)>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) enum Reply {
    Loaded(Box<Loaded>),
    /// Red, green, blue and 255 follow for each pixel.
    Frame {
        pose: Pose,
        size: [u32; 2],
    },
    NoFrame(String),
    Footing(Footing),
    Sprite(Reel),
    /// What there is to say of the sound, or why it can't be played.
    Sound(Result<String, String>),
    Languages(Result<Vec<Translated>, String>),
}

/// Where the player can start, of all places nearest to an eye.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum Footing {
    /// With the storey that the viewport is on.
    There(Pose, usize),
    Nearby(Pose, usize),
    Nowhere,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Loaded {
    /// Whether the room can be drawn otherwise than before.
    pub(super) changed: bool,
    /// Why the room can't be played.
    pub(super) notes: Vec<Note>,
    pub(super) untrusted: Vec<PathBuf>,
    /// The project's own mods, if they may run, and those of `--mod`.
    pub(super) mods: Vec<PathBuf>,
    /// The ids of the mods that the user has installed.
    pub(super) installed: Vec<String>,
    /// Each of these only when it is new.
    pub(super) declared: Option<Declared>,
    pub(super) art: Option<Art>,
}

/// A problem, in the form in which `check --json` gives one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Note {
    pub(crate) file: PathBuf,
    /// 0 for the file as a whole.
    pub(crate) line: usize,
    pub(crate) message: String,
    /// Whether the game can be played and exported all the same.
    #[serde(skip)]
    pub(crate) is_warning: bool,
}

impl From<&Problem> for Note {
    fn from(problem: &Problem) -> Self {
        Self {
            file: problem.file().into(),
            line: problem.line().unwrap_or(0),
            message: problem.message().into(),
            is_warning: false,
        }
    }
}

/// What the mods and the scripts declare.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Declared {
    pub(crate) kinds: BTreeMap<String, Declaration>,
    pub(crate) tiles: BTreeMap<String, Declaration>,
    /// The player's numbers that the HUD shows, in order.
    pub(crate) hud: Vec<String>,
    /// The tables that mods add to `game.toml`.
    pub(crate) tables: Vec<KindTable>,
    /// As Markdown.
    pub(crate) catalogue: String,
    /// What the mods add to the language.
    pub(crate) functions: Vec<String>,
    pub(crate) controllers: Vec<String>,
    /// The texts of the mods' scripts by their files' names, and of their screens by their own.
    pub(crate) mod_scripts: BTreeMap<String, String>,
    pub(crate) mod_screens: BTreeMap<String, String>,
    pub(crate) screens: Vec<String>,
    pub(crate) languages: Vec<String>,
    pub(crate) actions: Vec<InputAction>,
}

/// Something that a player can press.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct InputAction {
    /// What `[settings.controls]` calls it.
    pub(crate) word: String,
    pub(crate) label: String,
    /// What it is on unless the project says otherwise.
    pub(crate) controls: Vec<String>,
}

/// A table of `game.toml` in which a project tunes kinds, as the simulation's type of this name describes it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct KindTable {
    pub(crate) name: String,
    pub(crate) noun: String,
    pub(crate) field: String,
    pub(crate) like: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Declaration {
    pub(crate) picture: Option<String>,
    pub(crate) health: f64,
    pub(crate) acts: bool,
    pub(crate) variables: Vec<Variable>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Variable {
    pub(crate) name: String,
    pub(crate) help: String,
    /// With none, it holds an entity.
    pub(crate) initial: Option<Data>,
    /// Whether its script works it out as the room starts, so that `initial` gives only its type.
    pub(crate) computed: bool,
    pub(crate) scripted: bool,
    pub(crate) names_kind: bool,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Art {
    pub(super) textures: BTreeMap<String, Thumbnail>,
    pub(super) sprites: BTreeMap<String, Thumbnail>,
    pub(super) sounds: Vec<String>,
}

/// A small picture, with texels as a texture has them.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Thumbnail {
    pub(super) size: [usize; 2],
    pub(super) texels: Vec<u32>,
    /// Of a sprite in the world: the half width and the height of what is not empty, in cells.
    pub(super) extent: [f64; 2],
}
