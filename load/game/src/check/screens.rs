//! Checks the names in screens that the simulation knows nothing of: sprites and controls.

use embercast_files::ArtLoader;
use embercast_sim::Rules;
use embercast_world::Problem;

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
