//! The pictures that have been decoded, kept so that rooms share them.

use std::collections::{HashMap, HashSet};

use embercast_system::threads::parallel::*;
use embercast_world::Problem;

use super::picture::SharedFiles;
use super::recipe::{Decoded, Recipe};

/// Texels that are kept though the present room has no use for them. All the stock art fits.
const SPARE_TEXELS: usize = 16 << 20;

#[derive(Clone, Debug)]
struct Kept {
    picture: Result<Decoded, Problem>,
    /// The last room that used it.
    room: u64,
}

/// Decoded pictures. It belongs to whoever shows the game.
#[derive(Clone, Debug, Default)]
pub struct ArtCache {
    texel_counts: HashMap<Recipe, Result<u64, Problem>>,
    kept: HashMap<Recipe, Kept>,
    /// How many rooms have been shown.
    room: u64,
}

impl ArtCache {
    /// Starts on another room. Of the pictures that earlier rooms used, the least recent are let go.
    pub fn enter_room(&mut self) {
        let weight = |kept: &Kept| kept.picture.as_ref().map_or(0, Decoded::weight);
        let mut by_age: Vec<(u64, usize)> =
            self.kept.values().map(|kept| (kept.room, weight(kept))).collect();
        by_age.sort_unstable_by(|a, b| b.cmp(a));
        let mut held = 0;
        let too_old = by_age.into_iter().find(|(room, weight)| {
            held += weight;
            // The room that is left keeps all of its own, so that a restart decodes nothing.
            held > SPARE_TEXELS && *room < self.room
        });
        if let Some((too_old, _)) = too_old {
            self.kept.retain(|_, kept| kept.room > too_old);
        }
        self.room += 1;
    }

    /// What a picture counts for against a room's limit.
    pub(super) fn texel_count(&mut self, recipe: &Recipe) -> Result<u64, Problem> {
        self.texel_counts.entry(recipe.clone()).or_insert_with(|| recipe.texel_count()).clone()
    }

    /// Some pictures, in order. Those that are not here yet are decoded side by side.
    pub(super) fn pictures(&mut self, recipes: &[Recipe]) -> Vec<Result<Decoded, Problem>> {
        let new: HashSet<&Recipe> = recipes.iter().filter(|recipe| !self.kept.contains_key(recipe)).collect();
        let shared = SharedFiles::default();
        let decode =
            |recipe: &Recipe| (recipe.clone(), Kept { picture: recipe.decode(&shared), room: self.room });
        let decoded: Vec<(Recipe, Kept)> = new.into_par_iter().map(decode).collect();
        self.kept.extend(decoded);
        let picture = |recipe: &Recipe| {
            let kept = self.kept.get_mut(recipe)?;
            kept.room = self.room;
            Some(kept.picture.clone())
        };
        recipes.iter().filter_map(picture).collect()
    }
}
