//! What a button can ask of the engine, with `menu`.

use embercast_world::reader::Item;
use embercast_world::{Located, Name, unknown};

/// What a button asks of the engine. Those that act on an element of a list say which list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    /// Closes the screen.
    Back,
    /// Opens another screen over it, as a menu.
    Open(String),
    /// Starts a game, at the skill level with this name if there is one.
    NewGame(Option<String>),
    /// Loads the latest save.
    Continue,
    /// Restarts the room.
    Restart,
    /// Goes to the title screen.
    Title,
    /// Ends the program.
    Quit,
    /// Does what was asked about.
    Yes,
    /// Saves into an element of `slots`.
    Save,
    /// Loads an element of `saves`.
    Load,
    /// Changes an element of `settings`.
    Change,
    /// Waits for a new control for an element of `bindings`.
    Rebind,
    /// Puts every control back.
    ResetControls,
    /// Turns an element of `mods` on or off.
    SwitchMod,
    /// Takes an element of a dialogue's `choices`.
    Answer,
}

const SKILLS: [&str; 3] = ["easy", "medium", "hard"];
const OPEN: &str = "open";
const NEW_GAME: &str = "new_game";
const PLAIN: [(&str, Command); 14] = [
    ("back", Command::Back),
    (NEW_GAME, Command::NewGame(None)),
    ("continue", Command::Continue),
    ("restart", Command::Restart),
    ("title", Command::Title),
    ("quit", Command::Quit),
    ("yes", Command::Yes),
    ("save", Command::Save),
    ("load", Command::Load),
    ("change", Command::Change),
    ("rebind", Command::Rebind),
    ("reset_controls", Command::ResetControls),
    ("switch_mod", Command::SwitchMod),
    ("answer", Command::Answer),
];

impl Command {
    /// A screen that it opens is added to `opened`.
    pub(crate) fn read(item: Item<'_>, opened: &mut Vec<Name>) -> Option<Self> {
        let written = item.name()?;
        let (word, rest) =
            written.split_once(' ').map_or((&**written, ""), |(word, rest)| (word, rest.trim()));
        match (word, rest) {
            (OPEN, "") => item.refuse("say which screen, as in `open settings`"),
            (OPEN, screen) => {
                opened.push(Located { value: screen.to_owned(), span: written.span.clone() });
                Some(Self::Open(screen.to_owned()))
            }
            (NEW_GAME, skill) if SKILLS.contains(&skill) => Some(Self::NewGame(Some(skill.to_owned()))),
            (NEW_GAME, skill) if !skill.is_empty() => item.refuse(unknown("skill level", skill, SKILLS)),
            _ => match PLAIN.into_iter().find(|(known, _)| *known == *written) {
                Some((_, command)) => Some(command),
                None => {
                    let known = PLAIN.map(|(word, _)| word).into_iter().chain([OPEN]);
                    item.refuse(unknown("menu command", &written, known))
                }
            },
        }
    }

    /// The engine's list whose element it acts on.
    pub(crate) fn list(&self) -> Option<&'static str> {
        match self {
            Self::Save => Some("slots"),
            Self::Load => Some("saves"),
            Self::Change => Some("settings"),
            Self::Rebind => Some("bindings"),
            Self::SwitchMod => Some("mods"),
            Self::Answer => Some("choices"),
            _ => None,
        }
    }
}
