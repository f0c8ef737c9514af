//! Which pictures each texture and sprite of a game is made of. A file is opened only when its name is asked for.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use embercast_world::{Problem, Problems, folded, unknown};

use super::cutting::Animations;
use super::listing::{Found, ListedSprite};
use super::names::IDLE;
use super::picture::Cut;
use super::recipe::Recipe;
use super::style::ArtStyle;
use super::{ArtError, SpriteFrames};
use crate::Folder;

/// A suggestion compares every known name, so a flood of mistakes goes without.
const MOST_ADVISED: usize = 100;

/// The art of a project, of its mods and of the stock.
#[derive(Debug, Default)]
pub struct ArtFiles {
    found: Found,
    style: ArtStyle,
    mistakes: AtomicUsize,
}

impl ArtFiles {
    /// Lists each folder's `textures` and `sprites`. A name in an earlier one hides the same name in a later one.
    ///
    /// The style's texels to a cell are for the sprites of the first folder, the project's.
    pub fn list(folders: &[Folder], style: ArtStyle) -> Self {
        let mut texels_per_cell = style.texels_per_cell;
        let mut found = Found::default();
        for folder in folders {
            found.add(folder, texels_per_cell.take().unwrap_or(SpriteFrames::TEXELS_PER_CELL));
        }
        Self { found, style, mistakes: AtomicUsize::default() }
    }

    /// What the project says of its art.
    pub fn style(&self) -> ArtStyle {
        self.style
    }

    /// The files that were meant to be art and are not used, each with the reason.
    pub fn warnings(&self) -> &Problems {
        &self.found.warnings
    }

    /// The name of each texture.
    pub fn texture_names(&self) -> impl Iterator<Item = &str> {
        self.found.textures.keys().map(String::as_str)
    }

    /// The name of each sprite.
    pub fn sprite_names(&self) -> impl Iterator<Item = &str> {
        self.found.sprites.keys().map(String::as_str)
    }

    /// The first file of each animation that can never show, if only those in `shown` are asked for.
    pub fn animations_besides(&self, shown: &BTreeSet<String>) -> impl Iterator<Item = (&str, &Path)> {
        let is_lost = |sprite: &str, animation: &String| {
            let Ok((animations, _)) = self.sprite(sprite) else { return false };
            let fallback = animations.keys().find(|name| *name == IDLE).or(animations.keys().next());
            animations.contains_key(animation) && !shown.contains(animation) && fallback != Some(animation)
        };
        let lost =
            self.found.animations.iter().filter(move |((sprite, animation), _)| is_lost(sprite, animation));
        lost.map(|((_, animation), file)| (animation.as_str(), file.as_path()))
    }

    /// Every file of every texture and sprite.
    pub(super) fn recipes(&self) -> impl Iterator<Item = &Recipe> {
        let of_sprites = self.found.sprites.values().flat_map(|sprite| sprite.files.values());
        self.found.textures.values().flatten().chain(of_sprites)
    }

    /// The mistakes in the sprites' own files.
    pub(super) fn cutting_problems(&self) -> impl Iterator<Item = Problem> {
        let styled = self.found.sprites.values().filter(|sprite| sprite.style.is_some());
        styled.filter_map(|sprite| sprite.cut().as_ref().err().cloned()).flatten()
    }

    /// A texture's frames; at least one.
    pub(super) fn texture(&self, name: &str) -> Result<Vec<Recipe>, ArtError> {
        match (self.found.textures.get(name), self.found.unread_textures.get(name)) {
            (Some(files), _) => Ok(files.iter().flat_map(frames_in).collect()),
            (None, Some(file)) => Err(ArtError::OtherFormat { name: name.into(), file: file.clone() }),
            (None, None) => Err(self.unknown("texture", name, self.texture_names())),
        }
    }

    /// A sprite's animations and its texels to a cell, by its name in any letter case.
    pub(super) fn sprite(&self, name: &str) -> Result<(&Animations, u32), ArtError> {
        let key = folded(name);
        match self.found.sprites.get(&key).map(ListedSprite::cut) {
            Some(Ok((animations, texels_per_cell))) => Ok((animations, *texels_per_cell)),
            Some(Err(problems)) => Err(ArtError::Uncut {
                name: name.into(),
                problems: problems.to_string().trim_start_matches("error: ").into(),
            }),
            None if self.found.unread_sprites.contains_key(&key) => {
                Err(ArtError::NoFrames { name: name.into() })
            }
            None => Err(self.unknown("sprite", name, self.sprite_names())),
        }
    }

    fn unknown<'a>(&self, sort: &str, name: &str, known: impl Iterator<Item = &'a str>) -> ArtError {
        let is_advised = self.mistakes.fetch_add(1, Ordering::Relaxed) < MOST_ADVISED;
        ArtError::Unknown(unknown(sort, name, known.take(if is_advised { usize::MAX } else { 0 })))
    }
}

/// Each frame in one of a texture's files.
fn frames_in(recipe: &Recipe) -> impl Iterator<Item = Recipe> {
    let outline = recipe.file().filter(|file| !file.is_stock()).and_then(|file| file.outline().ok());
    let count = outline.map_or(0, |outline| outline.durations.len()).max(1);
    (0..count as u32).map(|frame| recipe.cut(Cut { frame, ..Cut::WHOLE }))
}
