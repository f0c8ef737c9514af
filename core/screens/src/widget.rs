//! A screen and its items, as they have been checked.

use std::sync::Arc;

use embercast_script::{Action, Snippet};
use gameplay_api::{Name, Type};

use crate::theme::{Changes, Style};
use crate::{Borrowing, Command, List};

/// One screen, with all that other files add to it.
#[derive(Debug, Default)]
pub struct Screen {
    /// Its file's name, in lower case and without the ending.
    pub name: String,
    /// Whether the game stands still while a script has it open.
    pub pauses: bool,
    /// Whether Escape leaves it open.
    pub stays: bool,
    /// The input action that opens and closes it.
    pub key: Option<Name>,
    /// What is done when it closes.
    pub on_close: Option<Arc<[Action]>>,
    /// Whether the engine or a button opens it as a menu, which the simulation is not told of.
    pub is_menu: bool,
    /// Whether it has a button, or includes a screen that does.
    pub has_buttons: bool,
    pub(crate) condition: Option<Condition>,
    pub(crate) widgets: Vec<Widget>,
}

impl Screen {
    /// Whether the keyboard, the mouse and the pad work it while it is open, and not the player.
    pub fn takes_controls(&self) -> bool {
        self.pauses || self.has_buttons
    }

    /// Whether it has no item, as when an empty file has taken it away.
    pub fn is_empty(&self) -> bool {
        self.widgets.is_empty()
    }
}

/// An `if`.
#[derive(Clone, Debug)]
pub(crate) struct Condition {
    pub(crate) snippet: Snippet,
    /// Whether it reads one of the engine's values. The simulation takes such a one to hold.
    pub(crate) reads_facts: bool,
}

/// A text for players.
#[derive(Debug)]
pub struct Wording {
    /// The text, with its blanks.
    pub template: Snippet,
    /// The same, for a count other than 1.
    pub plural: Option<Snippet>,
}

/// A name that may have values in it.
#[derive(Debug)]
pub(crate) enum Naming {
    Plain(String),
    /// With how it is written.
    Made(Snippet, Borrowing),
}

/// What an item is repeated for.
#[derive(Debug)]
pub(crate) enum Repeat {
    /// One of the engine's lists, with the name and the type of each of its fields as the item reads it.
    Rows(&'static List, Vec<(String, Type)>),
    List(Snippet),
    Map(Snippet),
}

/// What an item shows besides its children.
#[derive(Debug, Default)]
pub(crate) enum Showing {
    #[default]
    Nothing,
    Text(Wording),
    Picture(Naming),
    Thumbnail,
    Bar {
        value: Snippet,
        most: Option<Snippet>,
    },
    Map {
        shows_all: bool,
        zoom: Option<Snippet>,
    },
}

/// What pressing an item does.
#[derive(Debug)]
pub(crate) enum Effect {
    Script(Arc<[Action]>),
    Menu(Command),
}

/// What is asked before a button acts.
#[derive(Debug)]
pub(crate) struct Asking {
    pub(crate) title: Wording,
    pub(crate) warning: Option<Wording>,
    pub(crate) condition: Option<Condition>,
}

/// All that makes an item a button.
#[derive(Debug)]
pub(crate) struct Pressing {
    pub(crate) name: Name,
    pub(crate) effect: Effect,
    pub(crate) enabled: Option<Condition>,
    pub(crate) help: Option<Wording>,
    pub(crate) asking: Option<Asking>,
    pub(crate) shortcuts: Vec<String>,
    pub(crate) is_first: bool,
}

/// One `[[item]]`.
#[derive(Debug, Default)]
pub(crate) struct Widget {
    pub(crate) name: Option<String>,
    /// With its `each` as it is written.
    pub(crate) repeat: Option<(Repeat, Borrowing)>,
    pub(crate) condition: Option<Condition>,
    pub(crate) styles: Vec<Naming>,
    pub(crate) own: Style,
    pub(crate) variants: Vec<(Condition, Changes)>,
    pub(crate) showing: Showing,
    pub(crate) at: Option<Snippet>,
    pub(crate) opacity: Option<Snippet>,
    pub(crate) pressing: Option<Pressing>,
    /// The screen whose items come before its own children.
    pub(crate) include: Option<String>,
    pub(crate) children: Vec<Widget>,
    /// Whether it comes from a file with `add_to`, and so knows nothing of the lists around it.
    pub(crate) is_added: bool,
}

impl Widget {
    /// Whether it or an item below it is a button, or includes a screen.
    pub(crate) fn may_have_buttons(&self) -> bool {
        self.pressing.is_some() || self.include.is_some() || self.children.iter().any(Self::may_have_buttons)
    }
}

/// These items and all below them.
pub(crate) fn all(widgets: &[Widget]) -> impl Iterator<Item = &Widget> {
    let mut waiting: Vec<&Widget> = widgets.iter().collect();
    std::iter::from_fn(move || {
        let next = waiting.pop()?;
        waiting.extend(&next.children);
        Some(next)
    })
}
