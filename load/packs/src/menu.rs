//! The Mods menu: which installed mods are on, for each game.

use std::sync::Arc;

use embercast_loader::is_sandboxed;
use embercast_world::reader::read_toml;
use embercast_world::{Problem, Problems, Source};
use toml_edit::{Array, DocumentMut, value};

use crate::Home;
use crate::home::table_in;

const FILE: &str = "mods.toml";
/// A table of lists of mods' ids, by the game's id.
const KEY: &str = "games";

/// An installed mod, as one game's menu shows it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MenuRow {
    /// Its id.
    pub id: String,
    /// Its own version.
    pub version: String,
    /// What players call it.
    pub title: String,
    /// A line about it, which may be empty.
    pub description: String,
    /// Whether the menu has it on.
    pub on: bool,
    /// Whether it would run native code.
    pub is_native: bool,
    /// Whether it would run code in the sandbox.
    pub is_sandboxed: bool,
}

impl Home {
    /// The installed mods, in the order of their ids, for the game with this id. A damaged one is left out.
    pub fn menu(&self, game: &str) -> Result<Vec<MenuRow>, Problems> {
        let on = self.turned_on(game)?;
        let folders = self.ids().into_iter().filter_map(|id| self.installed(&id).ok()?.ok());
        let row = |folder: crate::ModFolder| {
            let library = folder.libraries().ok().and_then(|libraries| self.choose(libraries));
            MenuRow {
                on: on.contains(&folder.identity.id),
                is_native: library.as_deref().is_some_and(|library| !is_sandboxed(library)),
                is_sandboxed: library.as_deref().is_some_and(is_sandboxed),
                id: folder.identity.id,
                version: folder.identity.version,
                title: folder.title,
                description: folder.description,
            }
        };
        Ok(folders.map(row).collect())
    }

    /// Turns a mod on for a game, with the installed mods that it needs; or off, with those that need it.
    /// That holds from the next time that the game is opened.
    pub fn switch(&self, game: &str, id: &str, on: bool) -> Result<(), Problems> {
        self.edit_settings(FILE, |source, document| {
            let mut list = list_of(source, game)?;
            let installed = self.ids();
            let named = self.installed(id).map_err(|why| Problem::in_file(source.path(), why.to_string()))?;
            if on {
                named?.libraries()?;
            }
            let mut switched = vec![id.to_owned()];
            let mut next = 0;
            while let Some(last) = switched.get(next).cloned() {
                let follows = |other: &&String| {
                    if on {
                        self.needs_of(&last).contains(other)
                    } else {
                        self.needs_of(other).contains(&last)
                    }
                };
                let more: Vec<String> = installed
                    .iter()
                    .filter(|other| !switched.contains(other))
                    .filter(follows)
                    .cloned()
                    .collect();
                switched.extend(more);
                next += 1;
            }
            if on {
                switched.retain(|id| !list.contains(id));
                list.extend(switched.into_iter().rev());
            } else {
                list.retain(|id| !switched.contains(id));
            }
            store(document, game, &list);
            Ok(())
        })
    }

    /// The ids that a game's menu has on, in the order in which they were turned on.
    pub(crate) fn turned_on(&self, game: &str) -> Result<Vec<String>, Problems> {
        list_of(&self.settings(FILE)?, game)
    }

    /// Takes a mod out of every game's menu, so that a later one with its id is not loaded unasked.
    pub fn turn_off_everywhere(&self, id: &str) -> Result<(), Problems> {
        if lists(&self.settings(FILE)?)?.iter().all(|(_, list)| list.iter().all(|on| on != id)) {
            return Ok(());
        }
        self.edit_settings(FILE, |source, document| {
            for (game, mut list) in lists(source)? {
                list.retain(|on| on != id);
                store(document, &game, &list);
            }
            Ok(())
        })
    }
}

fn lists(source: &Arc<Source>) -> Result<Vec<(String, Vec<String>)>, Problems> {
    read_toml(source, |top| {
        let games = top.get(KEY).into_iter().flat_map(|games| games.entries());
        Some(
            games
                .map(|game| (game.key.into(), game.list().filter_map(|id| Some(id.name()?.value)).collect()))
                .collect(),
        )
    })
}

fn list_of(source: &Arc<Source>, game: &str) -> Result<Vec<String>, Problems> {
    Ok(lists(source)?.into_iter().find(|(id, _)| id == game).map(|(_, list)| list).unwrap_or_default())
}

fn store(document: &mut DocumentMut, game: &str, list: &[String]) {
    table_in(document, KEY)[game] = value(Array::from_iter(list));
}
