//! Checks the art, the sounds, the translations and the controls that mods bring, whether or not any room uses them.

use std::sync::Arc;

use embercast_files::{ArtAudit, ArtLoader, ModFiles};
use embercast_sim::{Mentioned, Mods, Rules};
use embercast_world::{Problem, Problems, Room, limits, unknown};

use super::{Findings, words};
use crate::loading::Game;
use crate::store::settings::Control;

/// Finds every mistake in what `mods` name, and in the files of their `folders`. With none, it gives the warnings.
pub fn check_mod_assets(mods: Arc<Mods>, folders: Vec<ModFiles>) -> Result<Problems, Problems> {
    let game = Game::open_with(None, |_| Ok::<_, Problems>((mods.clone(), folders.clone())))?;
    let mut problems = game.sounds().unplayable();
    problems.extend(ArtAudit::default().the_rest(game.art()));
    // A script that can't be read at all is for another check to report.
    let rules = Rules::new(&mods, &[]).ok();
    for mention in rules.iter().flat_map(|rules| rules.mentions()) {
        problems.extend(match mention.what {
            Mentioned::Sound => game.sounds().missing(mention),
            Mentioned::Sprite if *mention.name != "none" => {
                let error = ArtLoader::new(game.art()).sprite(&mention.name).err();
                error.map(|error| mention.source.problem(mention.name.span.clone(), error.to_string()))
            }
            _ => None,
        });
    }
    for [action, _, controls] in mods.added_actions() {
        for name in controls.split_whitespace().filter(|name| Control::named(name).is_none()) {
            let message = unknown("control", name, Control::names());
            problems.push(Problem::in_file(format!("the input action `{action}`"), message));
        }
    }
    let mut warnings = game.unused_files();
    warnings.extend(rules.iter().flat_map(|rules| rules.warnings()).cloned().map(Problem::into_warning));
    for folder in &folders {
        check_rooms(&game, folder, &mut problems, &mut warnings);
    }
    let mut findings = Findings { problems, warnings, rooms: Vec::new() };
    let texts = game.languages().library_texts(&mut findings.problems);
    words::check(&game, texts, &mut findings);
    findings.problems.or(findings.warnings)
}

/// An episode's rooms must stand by themselves. Another mod's may use what only the game that it is made for has.
fn check_rooms(game: &Game, files: &ModFiles, problems: &mut Problems, warnings: &mut Problems) {
    let ModFiles { folder, start } = files;
    for file in folder.list_files("rooms", &["toml"]) {
        let source = problems.keep(folder.read_text(&file, limits::TEXT_BYTES));
        let Some(room) = source.and_then(|source| problems.keep(Room::parse(&source))) else { continue };
        let found = game.stage(Arc::new(room)).err().unwrap_or_default();
        if start.is_some() {
            problems.extend(found);
        } else {
            warnings.extend(found.into_iter().map(Problem::into_warning));
        }
    }
}
