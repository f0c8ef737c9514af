//! Which files each texture and sprite of a game is made of. They are listed once, and none is opened.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use embercast_world::{Problems, folded, unknown};

use super::ArtError;
use super::names::{Formats, FrameName, IDLE, Listing, hidden_by, last_number, unused};
use super::picture::PictureFile;
use super::recipe::{Origin, Recipe, Role};
use crate::Folder;

/// The folder, beside some pictures, of the masks that make them glow.
const GLOW_FOLDER: &str = "glow";
/// The same, of their normal maps.
const NORMAL_FOLDER: &str = "normal";
/// The folder, in a sprite's, of its frames that are added to what is behind them.
const ADDITIVE_FOLDER: &str = "additive";
/// A suggestion compares every known name, so a flood of mistakes goes without.
const MOST_ADVISED: usize = 100;

/// A sprite's pictures.
pub(super) type SpriteFiles = BTreeMap<FrameName, Recipe>;

/// The art of a project, of its mods and of the stock.
#[derive(Debug, Default)]
pub struct ArtFiles {
    /// Each one's frames.
    textures: BTreeMap<String, Vec<Recipe>>,
    sprites: BTreeMap<String, SpriteFiles>,
    /// Files of formats that are not read, by the texture or the sprite that each was meant for.
    unread_textures: BTreeMap<String, PathBuf>,
    unread_sprites: BTreeMap<String, PathBuf>,
    /// The file of the first frame of each animation on disk, by its sprite's name and its own.
    animations: BTreeMap<(String, String), PathBuf>,
    warnings: Problems,
    mistakes: AtomicUsize,
}

impl ArtFiles {
    /// Lists each folder's `textures` and `sprites`. A name in an earlier one hides the same name in a later one.
    pub fn list(folders: &[Folder]) -> Self {
        let mut files = Self::default();
        for folder in folders {
            let mut lister = Lister { folder: Arc::new(folder.clone()), files: &mut files };
            if let Some(path) = folder.find("textures") {
                lister.textures(&path);
            }
            if let Some(path) = folder.find("sprites") {
                lister.sprites(&path);
            }
            for (slip, meant) in [("texture", "textures"), ("sprite", "sprites"), ("sound", "sounds")] {
                let misnamed = folder.find(slip).filter(|path| !folder.names(path).is_empty());
                let why = format!("the folder that is read is `{meant}`");
                files.warnings.extend(misnamed.map(|path| unused(folder, &path, &why)));
            }
        }
        files
    }

    /// The files that were meant to be art and are not used, each with the reason.
    pub fn warnings(&self) -> &Problems {
        &self.warnings
    }

    /// The name of each texture.
    pub fn texture_names(&self) -> impl Iterator<Item = &str> {
        self.textures.keys().map(String::as_str)
    }

    /// The name of each sprite.
    pub fn sprite_names(&self) -> impl Iterator<Item = &str> {
        self.sprites.keys().map(String::as_str)
    }

    /// The first file of each animation that can never show, if only those in `shown` are asked for.
    pub fn animations_besides(&self, shown: &BTreeSet<String>) -> impl Iterator<Item = (&str, &Path)> {
        let is_fallback = |sprite: &String, animation: &String| {
            let names = || self.sprites[sprite].keys().map(|name| &name.animation);
            names().find(|name| *name == IDLE).or(names().next()) == Some(animation)
        };
        self.animations
            .iter()
            .filter(move |((sprite, animation), _)| {
                !shown.contains(animation) && !is_fallback(sprite, animation)
            })
            .map(|((_, animation), file)| (animation.as_str(), file.as_path()))
    }

    /// Every picture of every texture and sprite.
    pub(super) fn recipes(&self) -> impl Iterator<Item = &Recipe> {
        self.textures.values().flatten().chain(self.sprites.values().flat_map(BTreeMap::values))
    }

    /// A texture's frames; at least one.
    pub(super) fn texture(&self, name: &str) -> Result<&[Recipe], ArtError> {
        match (self.textures.get(name), self.unread_textures.get(name)) {
            (Some(frames), _) => Ok(frames),
            (None, Some(file)) => Err(ArtError::OtherFormat { name: name.into(), file: file.clone() }),
            (None, None) => Err(self.unknown("texture", name, self.texture_names())),
        }
    }

    /// A sprite's pictures, by its name in any letter case; at least one.
    pub(super) fn sprite(&self, name: &str) -> Result<&SpriteFiles, ArtError> {
        let key = folded(name);
        match self.sprites.get(&key) {
            Some(frames) => Ok(frames),
            None if self.unread_sprites.contains_key(&key) => Err(ArtError::NoFrames { name: name.into() }),
            None => Err(self.unknown("sprite", name, self.sprite_names())),
        }
    }

    fn unknown<'a>(&self, sort: &str, name: &str, known: impl Iterator<Item = &'a str>) -> ArtError {
        let is_advised = self.mistakes.fetch_add(1, Ordering::Relaxed) < MOST_ADVISED;
        ArtError::Unknown(unknown(sort, name, known.take(if is_advised { usize::MAX } else { 0 })))
    }
}

/// Adds one folder's art.
struct Lister<'a> {
    folder: Arc<Folder>,
    files: &'a mut ArtFiles,
}

impl Lister<'_> {
    fn list(&mut self, path: &Path) -> Listing {
        Listing::of(&self.folder, path, Formats::PICTURES, &mut self.files.warnings)
    }

    fn warn(&mut self, path: &Path, why: &str) {
        self.files.warnings.push(unused(&self.folder, path, why));
    }

    fn picture(&self, path: &Path) -> PictureFile {
        PictureFile { folder: self.folder.clone(), path: path.to_owned() }
    }

    /// The masks or normal maps of a listing's pictures, by name. Their folder is taken out of the listing.
    fn companions(&mut self, listing: &mut Listing, within: &str) -> BTreeMap<String, PictureFile> {
        let Some(path) = listing.folders.remove(within) else { return BTreeMap::new() };
        let mut companions = BTreeMap::new();
        for (name, file) in self.list(&path).files {
            if listing.files.contains_key(&name) {
                companions.insert(name, self.picture(&file));
            } else {
                self.warn(&file, &format!("there is no picture `{name}` in the folder above it"));
            }
        }
        companions
    }

    /// Each picture with the mask and the normal map of its name, from its own folder alone: a picture that
    /// replaces a stock one has no use for that one's.
    fn recipes(&mut self, listing: &mut Listing, role: Role) -> BTreeMap<String, Recipe> {
        let mut masks = BTreeMap::new();
        let mut normals = BTreeMap::new();
        if role != Role::Additive {
            masks = self.companions(listing, GLOW_FOLDER);
        }
        if role == Role::Surface {
            normals = self.companions(listing, NORMAL_FOLDER);
        }
        let recipe = |(name, file): (&String, &PathBuf)| {
            let plain = Recipe::plain(Origin::File(self.picture(file)), role);
            (name.clone(), Recipe { mask: masks.remove(name), normals: normals.remove(name), ..plain })
        };
        listing.files.iter().map(recipe).collect()
    }

    fn textures(&mut self, path: &Path) {
        let mut listing = self.list(path);
        let firsts = self.recipes(&mut listing, Role::Surface);
        let mut textures: BTreeMap<String, Vec<Recipe>> =
            firsts.into_iter().map(|(name, first)| (name, vec![first])).collect();
        for (name, inner) in &listing.folders {
            let later = self.texture_frames(inner, textures.contains_key(name));
            if !later.is_empty() {
                textures.entry(name.clone()).or_default().extend(later);
            }
        }
        for (name, file) in &listing.files {
            let frames = textures[name].clone();
            self.files.textures.entry(embercast_world::name_of(file)).or_insert(frames);
        }
        for (name, frames) in textures {
            self.files.textures.entry(name).or_insert(frames);
        }
        self.files.unread_textures.extend(listing.unread);
    }

    /// The numbered pictures in the folder of a texture's name, in order.
    fn texture_frames(&mut self, path: &Path, has_first: bool) -> Vec<Recipe> {
        let mut listing = self.list(path);
        let mut frames: BTreeMap<u32, (&PathBuf, Recipe)> = BTreeMap::new();
        let recipes = self.recipes(&mut listing, Role::Surface);
        for inner in listing.folders.values() {
            self.warn(inner, "a texture lies in `textures` itself");
        }
        for (name, recipe) in recipes {
            let file = &listing.files[&name];
            // With no picture of the folder's name, `brick1.png` is more likely a texture that was sorted into it.
            let number = last_number(&name).filter(|(rest, _)| has_first || rest.is_empty());
            match number.map(|(_, number)| frames.entry(number)) {
                Some(Entry::Vacant(place)) => drop(place.insert((file, recipe))),
                Some(Entry::Occupied(used)) => {
                    self.files.warnings.push(hidden_by(&self.folder, file, used.get().0));
                }
                None => self.warn(
                    file,
                    "a texture lies in `textures` itself, and its frames are `1.png`, `2.png`, …",
                ),
            }
        }
        frames.into_values().map(|(_, recipe)| recipe).collect()
    }

    fn sprites(&mut self, path: &Path) {
        let mut listing = self.list(path);
        // The folder `glow` is a sprite like any other, unless it has the mask of a picture that lies beside it.
        let masks =
            listing.folders.get(GLOW_FOLDER).map(|inner| self.folder.names(inner)).unwrap_or_default();
        let has_masks =
            masks.iter().any(|mask| listing.files.contains_key(&embercast_world::name_of(Path::new(mask))));
        let mut masks = if has_masks { self.companions(&mut listing, GLOW_FOLDER) } else { BTreeMap::new() };
        for (name, inner) in &listing.folders {
            if !self.files.sprites.contains_key(name) {
                self.sprite(name, inner);
            }
        }
        for (name, file) in listing.files {
            if listing.folders.contains_key(&name) && self.files.sprites.contains_key(&name) {
                self.warn(&file, &format!("the folder `{name}` beside it is the sprite"));
            }
            let plain = Recipe::plain(Origin::File(self.picture(&file)), Role::Sprite);
            let recipe = Recipe { mask: masks.remove(&name), ..plain };
            self.files.sprites.entry(name).or_insert_with(|| [(FrameName::exact(IDLE), recipe)].into());
        }
        self.files.unread_sprites.extend(listing.unread);
    }

    fn sprite(&mut self, sprite: &str, path: &Path) {
        let mut listing = self.list(path);
        let mut pictures = Vec::from_iter(self.recipes(&mut listing, Role::Sprite));
        if let Some(inner) = listing.folders.remove(ADDITIVE_FOLDER) {
            let mut additive = self.list(&inner);
            pictures.splice(..0, self.recipes(&mut additive, Role::Additive));
        }
        for inner in listing.folders.values() {
            if !self.list(inner).files.is_empty() {
                self.warn(inner, "a sprite's frames lie in its own folder, with names such as `walk_0.png`");
            }
        }
        let is_exact = |name: &&String| FrameName::loose(name).is_none();
        let names = pictures.iter().map(|(name, _)| name);
        let exact: BTreeSet<String> =
            names.filter(is_exact).map(|name| FrameName::exact(name).animation).collect();
        let mut frames = SpriteFiles::new();
        let mut second_names = SpriteFiles::new();
        for (name, recipe) in pictures {
            // Beside `attack_0.png`, `attack2.png` is another animation and no frame of that one.
            let frame = match FrameName::loose(&name).filter(|loose| !exact.contains(&loose.animation)) {
                Some(loose) => {
                    second_names.insert(FrameName::exact(&name), recipe.clone());
                    loose
                }
                None => FrameName::exact(&name),
            };
            self.add_frame(sprite, &mut frames, frame, recipe);
        }
        if frames.is_empty() {
            self.files.unread_sprites.insert(sprite.to_owned(), path.to_owned());
        } else {
            // A script may still ask for `pose2.png` as the animation `pose2`.
            second_names.retain(|name, _| name.animation.starts_with(char::is_alphabetic));
            frames.extend(second_names);
            self.files.sprites.insert(sprite.to_owned(), frames);
        }
    }

    fn add_frame(&mut self, sprite: &str, frames: &mut SpriteFiles, name: FrameName, recipe: Recipe) {
        let Some(file) = recipe.file().map(|file| file.path.clone()) else { return };
        if let Some(used) = frames.get(&name).and_then(Recipe::file) {
            return self.files.warnings.push(hidden_by(&self.folder, &file, &used.path));
        }
        if let Folder::Disk(_) = *self.folder {
            let key = (sprite.to_owned(), name.animation.clone());
            self.files.animations.entry(key).or_insert_with(|| self.folder.shown(&file));
        }
        frames.insert(name, recipe);
    }
}
