//! Which pictures each texture and sprite of a game is made of. A file is opened only when its name is asked for.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use embercast_world::{Problem, Problems, folded, unknown};
use glam::UVec2;

use super::cutting::Animations;
use super::listing::{Found, ListedSprite, ListedTexture};
use super::names::IDLE;
use super::picture::Cut;
use super::recipe::Recipe;
use super::style::ArtStyle;
use super::{ArtError, SpriteFrames};
use crate::Folder;

/// A suggestion compares every known name, so a flood of mistakes goes without.
const MOST_ADVISED: usize = 100;

/// What a texture is made of.
pub(super) struct TextureRecipes {
    /// Across and down.
    pub(super) cells: UVec2,
    /// The frames of each of its pictures, with that picture's weight. There is at least one of each.
    pub(super) variants: Vec<(Vec<Recipe>, u32)>,
}

impl TextureRecipes {
    /// One picture, which covers one cell.
    pub(super) fn plain(frames: Vec<Recipe>) -> Self {
        Self { cells: UVec2::ONE, variants: vec![(frames, 1)] }
    }
}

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

    /// The names of the sprites whose pictures have few texels in all. It reads headers only as far as it is taken.
    pub fn small_sprites(&self) -> impl Iterator<Item = &str> {
        const MOST_TEXELS: u32 = 128 * 128;
        self.sprite_names().filter(|name| {
            let Ok((animations, _)) = self.sprite(name) else { return false };
            let mut pictures =
                animations.values().flat_map(|frames| frames.values()).flat_map(|frame| frame.sides.values());
            let spend =
                |left: u32, picture: &Recipe| left.checked_sub(picture.origin.size().ok()?.element_product());
            pictures.try_fold(MOST_TEXELS, spend).is_some()
        })
    }

    /// Whether a project or a mod has a sprite of its own in place of the stock one of this name.
    pub fn replaces_stock_sprite(&self, name: &str) -> bool {
        self.found.sprites.get(name).is_some_and(|sprite| sprite.replaces_stock)
    }

    /// Whether the texture of this name is the stock one.
    pub fn is_stock_texture(&self, name: &str) -> bool {
        self.found.textures.get(name).and_then(|texture| texture.files.first()).is_some_and(Recipe::is_stock)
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
        self.found.textures.values().flat_map(|texture| &texture.files).chain(of_sprites)
    }

    /// The mistakes in the sprites' and the textures' own files.
    pub(super) fn description_problems(&self) -> impl Iterator<Item = Problem> {
        let styled = self.found.sprites.values().filter(|sprite| sprite.style.is_some());
        let of_sprites = styled.filter_map(|sprite| sprite.cut().as_ref().err().cloned());
        let tiled = self.found.textures.iter().filter(|(_, texture)| texture.tiling.is_some());
        let of_textures = tiled.filter_map(|(name, texture)| self.tiled(name, texture).err());
        of_sprites.chain(of_textures).flatten()
    }

    pub(super) fn texture(&self, name: &str) -> Result<TextureRecipes, ArtError> {
        let listed = self.found.textures.get(name).ok_or_else(|| self.missing_texture(name))?;
        self.tiled(name, listed).map_err(|problems| misdescribed("texture", name, &problems))
    }

    fn missing_texture(&self, name: &str) -> ArtError {
        match self.found.unread_textures.get(name) {
            Some(file) => ArtError::OtherFormat { name: name.into(), file: file.clone() },
            None => self.unknown("texture", name, self.texture_names()),
        }
    }

    /// A texture's own picture comes first. It weighs 1, unless its file lists it.
    fn tiled(&self, name: &str, listed: &ListedTexture) -> Result<TextureRecipes, Problems> {
        let Some(file) = &listed.tiling else { return Ok(TextureRecipes::plain(frames_of(listed))) };
        let tiling = file.read()?;
        let mut problems = Problems::default();
        let mut variants = Vec::new();
        let own = tiling.variants.iter().filter(|(variant, _)| **variant == *name);
        if !listed.files.is_empty() {
            variants.push((frames_of(listed), own.map(|(_, weight)| weight).sum::<u32>().max(1)));
        }
        for (variant, weight) in &tiling.variants {
            match self.found.textures.get(variant.as_str()) {
                Some(other) if other.files.is_empty() => {
                    let why = format!("`{}` has no picture of its own; list its variants here", **variant);
                    problems.push(tiling.problem(&variant.span, why));
                }
                Some(_) if **variant == *name => {}
                Some(other) => variants.push((frames_of(other), *weight)),
                None => {
                    problems.push(tiling.problem(&variant.span, self.missing_texture(variant).to_string()))
                }
            }
        }
        if listed.files.is_empty() && tiling.variants.is_empty() {
            let why = format!("there is no picture `{name}`; add `textures/{name}.png`, or list `variants`");
            problems.push(tiling.problem_in_file(why));
        }
        problems.or(TextureRecipes { cells: tiling.cells, variants })
    }

    /// A sprite's animations and its texels to a cell, by its name in any letter case.
    pub(super) fn sprite(&self, name: &str) -> Result<(&Animations, u32), ArtError> {
        let key = folded(name);
        match self.found.sprites.get(&key).map(ListedSprite::cut) {
            Some(Ok((animations, texels_per_cell))) => Ok((animations, *texels_per_cell)),
            Some(Err(problems)) => Err(misdescribed("sprite", name, problems)),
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

fn misdescribed(sort: &'static str, name: &str, problems: &Problems) -> ArtError {
    let problems = problems.to_string().trim_start_matches("error: ").into();
    ArtError::Misdescribed { sort, name: name.into(), problems }
}

fn frames_of(texture: &ListedTexture) -> Vec<Recipe> {
    texture.files.iter().flat_map(frames_in).collect()
}

/// Each frame in one of a texture's files.
fn frames_in(recipe: &Recipe) -> impl Iterator<Item = Recipe> {
    let outline = recipe.file().filter(|file| !file.is_stock()).and_then(|file| file.outline().ok());
    let count = outline.map_or(0, |outline| outline.durations.len()).max(1);
    (0..count as u32).map(|frame| recipe.cut(Cut { frame, ..Cut::WHOLE }))
}
