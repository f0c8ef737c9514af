//! Warns of input actions that start out on one control, so that a press does both.

use embercast_world::Problem;

use crate::loading::Game;
use crate::store::settings::{Binding, Intent, Settings};

/// The engine's actions that do nothing in ordinary play.
const SELDOM: [&str; 2] = ["skip", "restart"];

/// Whether its controls do something in ordinary play.
fn is_at_hand(binding: &Binding) -> bool {
    let is_of_map = matches!(binding.intent, Intent::ZoomIn | Intent::ZoomOut);
    let is_within_inspector = binding.intent.is_of_inspector() && binding.intent != Intent::Inspector;
    !is_of_map && !is_within_inspector && !SELDOM.contains(&binding.word.as_str())
}

/// A warning for each added action that shares a control with one of the engine's, or with an earlier added one.
pub(super) fn shared(game: &Game) -> Vec<Problem> {
    let mods = game.mods();
    let settings = Settings::of_game(game);
    let mut bindings = Binding::all(mods);
    bindings.retain(is_at_hand);
    // What a project's `[settings.controls]` changes is its maker's choice.
    for binding in &mut bindings {
        let now = settings.bindings().iter().find(|now| now.word == binding.word);
        binding.controls.retain(|control| now.is_some_and(|now| now.controls.contains(control)));
    }
    let is_added = |binding: &Binding| mods.added_actions().any(|[word, ..]| word == binding.word);
    let (added, mut earlier): (Vec<_>, Vec<_>) = bindings.into_iter().partition(is_added);
    let mut found = Vec::new();
    for binding in added {
        for control in &binding.controls {
            let Some(other) = earlier.iter().find(|other| other.controls.contains(control)) else { continue };
            let message = format!(
                "`{}` and `{}` both start out on {}; give one of them another control, under `[settings.controls]` in game.toml",
                binding.word,
                other.word,
                control.label()
            );
            let file = game.project().source.as_ref().map_or("game.toml".as_ref(), |source| source.path());
            found.push(
                mods.action_problem(&binding.word, &message)
                    .unwrap_or_else(|| Problem::in_file(file, message)),
            );
        }
        earlier.push(binding);
    }
    found
}
