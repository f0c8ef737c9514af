//! Checks the art, the sounds and the controls that mods bring, whether or not any room uses them.

use std::path::Path;
use std::sync::Arc;

use embercast_sim::{Mentioned, Mods, Rules};
use embercast_world::{ArtLoader, Folder, Paint, Problem, Problems, name_of, unknown};

use crate::{Control, Game};

/// Finds every mistake in what `mods` name, and in the files of their `folders`.
pub fn check_furnishings(mods: Arc<Mods>, folders: Vec<Folder>) -> Result<(), Problems> {
    let game = Game::open_with(None, |_| Ok::<_, Problems>((mods.clone(), folders.clone())))?;
    let mut problems = game.unplayable_sounds();
    for folder in &folders {
        let textures = folder.list_files("textures", &["png", "jpg", "jpeg"]);
        let sprites = folder.list("sprites").into_iter().filter(|path| folder.shown(path).is_dir());
        for (path, is_sprite) in
            textures.into_iter().map(|it| (it, false)).chain(sprites.map(|it| (it, true)))
        {
            let (mut loader, name, shown) =
                (ArtLoader::new(game.art_folders()), name_of(&path), folder.shown(&path));
            let found = if is_sprite {
                loader.sprite(&name).map(drop)
            } else {
                loader.paint(&Paint::Texture(name)).map(drop)
            };
            problems.keep(found.map_err(|message| Problem::in_file(&shown, message)));
            problems.keep(loader.load(&shown));
        }
    }
    // A script that can't be read at all is for another check to report.
    for mention in Rules::new(&mods, &[]).iter().flat_map(|rules| rules.mentions()) {
        problems.extend(match mention.what {
            Mentioned::Sound => game.unheard(mention),
            Mentioned::Sprite if *mention.name != "none" => {
                let message = ArtLoader::new(game.art_folders()).sprite(&mention.name).err();
                message.map(|message| mention.source.problem(mention.name.span.clone(), message))
            }
            _ => None,
        });
    }
    for [action, _, controls] in mods.added_actions() {
        for name in controls.split_whitespace().filter(|name| Control::named(name).is_none()) {
            let message = unknown("control", name, Control::names());
            problems.push(Problem::in_file(Path::new(&format!("the input action `{action}`")), message));
        }
    }
    problems.or(())
}
