//! Finds the pictures that are damaged or too large, and keeps none of them.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use embercast_system::threads::parallel::*;
use embercast_world::{Problem, Problems, limits};

use super::picture::{PictureFile, SharedFiles};
use super::recipe::Recipe;
use super::{ArtError, ArtFiles, ArtLoader};

/// Tries each picture once, however many rooms use it.
#[derive(Debug, Default)]
pub struct ArtAudit {
    texel_counts: HashMap<Recipe, u64>,
    tried: HashSet<Recipe>,
}

impl ArtAudit {
    /// What is wrong with the pictures that a room has asked for. `room` is to blame if they are too much together.
    pub fn room(&mut self, loader: &ArtLoader, room: &Path) -> Problems {
        let mut problems = Problems::default();
        let mut texels = 0;
        for recipe in loader.recipes() {
            let count = || problems.keep(recipe.texel_count()).unwrap_or(0);
            texels += *self.texel_counts.entry(recipe.clone()).or_insert_with(count);
        }
        if texels > limits::ROOM_TEXELS {
            problems.push(Problem::in_file(room, ArtError::TooManyTexels(texels).to_string()));
        } else {
            problems.extend(self.decode(loader.recipes().iter()));
        }
        problems.sorted()
    }

    /// What is wrong with the pictures that no room has asked for.
    pub fn the_rest(&mut self, files: &ArtFiles) -> Problems {
        let place = |file: &PictureFile| file.folder.shown(&file.path);
        let asked: HashSet<PathBuf> = self.texel_counts.keys().filter_map(Recipe::file).map(place).collect();
        let is_unasked = |recipe: &&Recipe| recipe.file().is_some_and(|file| !asked.contains(&place(file)));
        let mut problems = self.decode(files.recipes().filter(is_unasked));
        problems.extend(files.description_problems());
        problems.sorted()
    }

    fn decode<'a>(&mut self, recipes: impl Iterator<Item = &'a Recipe>) -> Problems {
        let is_new = |recipe: &&Recipe| !recipe.is_stock() && self.tried.insert((*recipe).clone());
        let new: Vec<&Recipe> = recipes.filter(is_new).collect();
        let shared = SharedFiles::default();
        let found: Vec<Problem> =
            new.into_par_iter().filter_map(|recipe| recipe.decode(&shared).err()).collect();
        let mut problems = Problems::default();
        problems.extend(found);
        problems.sorted()
    }
}
