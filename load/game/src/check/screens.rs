//! Checks the names in screens that the simulation knows nothing of: sprites and controls. It also finds
//! the screens that nothing opens.

use embercast_files::ArtLoader;
use embercast_sim::{Mention, Mentioned, Rules};
use embercast_world::{Problem, name_of, unknown};

use crate::loading::Game;
use crate::store::settings::{Control, Settings};

pub(super) fn wrong_names(game: &Game, rules: &Rules) -> Vec<Problem> {
    let screens = rules.screens();
    let mut found = Vec::new();
    for sprite in &screens.sprites {
        let error = ArtLoader::new(game.art()).sprite(&sprite.name).err();
        found.extend(error.map(|error| sprite.source.problem(sprite.name.span.clone(), error.to_string())));
    }
    let settings = Settings::of_game(game);
    let mut known: Vec<&str> = settings.bindings().iter().map(|binding| binding.word.as_str()).collect();
    known.extend(Control::names().map(|name| -> &str { name }));
    // A mod's screen may name an action that this game has removed.
    let is_own = |source| game.project().rules.screens.iter().any(|own| std::sync::Arc::ptr_eq(own, source));
    let shortcuts = screens.shortcuts.iter().filter(|shortcut| is_own(&shortcut.source));
    found.extend(shortcuts.filter_map(|shortcut| shortcut.among("control or action", known.iter().copied())));
    found
}

/// A warning for each of a project's screens that nothing opens or includes.
pub(super) fn never_opened<'a>(rules: &Rules, mentions: impl Iterator<Item = &'a Mention>) -> Vec<Problem> {
    let screens = rules.screens();
    let opened: Vec<&Mention> = mentions.filter(|mention| mention.what == Mentioned::Screen).collect();
    let mut found = Vec::new();
    for source in &screens.left_to_scripts {
        let name = name_of(source.path());
        if opened.iter().all(|mention| !mention.name.eq_ignore_ascii_case(&name)) {
            let why = unknown("screen", &name, screens.names().filter(|other| *other != name));
            let message = format!("nothing opens or includes this, and it replaces nothing: {why}");
            found.push(Problem::in_file(source.path(), message));
        }
    }
    found
}
