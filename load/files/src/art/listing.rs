//! Goes through a folder's `textures` and `sprites`, and works out what each file is. None is opened until its sprite is cut.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use embercast_world::{Problems, limits};

use super::cutting::{self, Animations};
use super::names::{Formats, FrameName, IDLE, Listing, hidden_by, last_number, unused};
use super::picture::Picture;
use super::recipe::{Origin, Recipe, Role};
use super::style::SpriteStyle;
use super::tiling::TilingFile;
use crate::Folder;

/// The folder, beside some pictures, of the masks that make them glow.
const GLOW_FOLDER: &str = "glow";
/// The same, of their normal maps.
const NORMAL_FOLDER: &str = "normal";
/// The folder, in a sprite's, of its frames that are added to what is behind them.
const ADDITIVE_FOLDER: &str = "additive";

/// A sprite's files, by what their names say.
pub(super) type SpriteFiles = BTreeMap<FrameName, Recipe>;

#[derive(Debug)]
pub(super) struct ListedSprite {
    folder: Arc<Folder>,
    pub(super) files: SpriteFiles,
    /// Its `sprites/NAME.toml`.
    pub(super) style: Option<PathBuf>,
    /// Unless that says otherwise.
    texels_per_cell: u32,
    /// Whether it hides a stock sprite.
    pub(super) replaces_stock: bool,
    cut: OnceLock<CutSprite>,
}

/// A sprite's animations, and its texels to a cell.
type CutSprite = Result<(Animations, u32), Problems>;

impl ListedSprite {
    /// Its files are opened when this is first asked for.
    pub(super) fn cut(&self) -> &CutSprite {
        self.cut.get_or_init(|| {
            let read = |file| SpriteStyle::parse(&self.folder.read_text(file, limits::TEXT_BYTES)?);
            let style = self.style.as_deref().map(read).transpose()?;
            let texels_per_cell = style.as_ref().and_then(|style| style.texels_per_cell);
            Ok((cutting::cut(&self.files, style.as_ref())?, texels_per_cell.unwrap_or(self.texels_per_cell)))
        })
    }
}

#[derive(Debug, Default)]
pub(super) struct ListedTexture {
    /// Its first frame's file and then the others'. There is none if it is only a mix of its variants.
    pub(super) files: Vec<Recipe>,
    /// Its `textures/NAME.toml`.
    pub(super) tiling: Option<TilingFile>,
}

/// The art in the folders that have been gone through.
#[derive(Debug, Default)]
pub(super) struct Found {
    pub(super) textures: BTreeMap<String, ListedTexture>,
    pub(super) sprites: BTreeMap<String, ListedSprite>,
    /// Files of formats that are not read, by the texture or the sprite that each was meant for.
    pub(super) unread_textures: BTreeMap<String, PathBuf>,
    pub(super) unread_sprites: BTreeMap<String, PathBuf>,
    /// The file of the first frame of each animation on disk, by its sprite's name and its own.
    pub(super) animations: BTreeMap<(String, String), PathBuf>,
    pub(super) warnings: Problems,
}

impl Found {
    /// A name that has been found already hides the same name in this folder.
    pub(super) fn add(&mut self, folder: &Folder, texels_per_cell: u32) {
        let mut lister = Lister { folder: Arc::new(folder.clone()), files: self, texels_per_cell };
        if let Some(path) = folder.find("textures") {
            lister.textures(&path);
        }
        if let Some(path) = folder.find("sprites") {
            lister.sprites(&path);
        }
        for (slip, meant) in [("texture", "textures"), ("sprite", "sprites"), ("sound", "sounds")] {
            let misnamed = folder.find(slip).filter(|path| !folder.names(path).is_empty());
            let why = format!("the folder that is read is `{meant}`");
            self.warnings.extend(misnamed.map(|path| unused(folder, &path, &why)));
        }
    }
}

/// Adds one folder's art.
struct Lister<'a> {
    folder: Arc<Folder>,
    files: &'a mut Found,
    /// Of its sprites, unless their own files say.
    texels_per_cell: u32,
}

impl Lister<'_> {
    fn list(&mut self, path: &Path) -> Listing {
        Listing::of(&self.folder, path, Formats::PICTURES, &mut self.files.warnings)
    }

    fn warn(&mut self, path: &Path, why: &str) {
        self.files.warnings.push(unused(&self.folder, path, why));
    }

    fn picture(&self, path: &Path) -> Picture {
        Picture::new(self.folder.clone(), path.to_owned())
    }

    /// The masks or normal maps of a listing's pictures, by name. Their folder is taken out of the listing.
    fn companions(&mut self, listing: &mut Listing, within: &str) -> BTreeMap<String, Picture> {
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
        // A texture's own file is for a picture beside it or in a later folder, and not for one that replaces those.
        for file in self.folder.list_files("textures", &["toml"]) {
            let listed = self.files.textures.entry(embercast_world::name_of(&file));
            let tiling = Some(TilingFile::new(self.folder.clone(), file));
            listed.or_insert(ListedTexture { files: Vec::new(), tiling });
        }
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
            self.texture(embercast_world::name_of(file), textures[name].clone());
        }
        for (name, frames) in textures {
            self.texture(name, frames);
        }
        self.files.unread_textures.extend(listing.unread);
    }

    fn texture(&mut self, name: String, frames: Vec<Recipe>) {
        let listed = self.files.textures.entry(name).or_default();
        if listed.files.is_empty() {
            listed.files = frames;
        }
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
            match self.files.sprites.get_mut(name) {
                Some(earlier) => earlier.replaces_stock |= self.folder.is_stock(),
                None => self.sprite(name, inner),
            }
        }
        for (name, file) in listing.files {
            if listing.folders.contains_key(&name) && self.files.sprites.contains_key(&name) {
                self.warn(&file, &format!("the folder `{name}` beside it is the sprite"));
            }
            let plain = Recipe::plain(Origin::File(self.picture(&file)), Role::Sprite);
            let recipe = Recipe { mask: masks.remove(&name), ..plain };
            let sprite = self.new_sprite([(FrameName::exact(IDLE), recipe)].into());
            self.files.sprites.entry(name).or_insert(sprite);
        }
        for file in self.folder.list_files("sprites", &["toml"]) {
            self.style(&file);
        }
        self.files.unread_sprites.extend(listing.unread);
    }

    fn new_sprite(&self, files: SpriteFiles) -> ListedSprite {
        ListedSprite {
            folder: self.folder.clone(),
            files,
            style: None,
            replaces_stock: false,
            cut: OnceLock::new(),
            texels_per_cell: self.texels_per_cell,
        }
    }

    /// A sprite's own file is for the pictures beside it, and not for others of the same name.
    fn style(&mut self, file: &Path) {
        let name = embercast_world::name_of(file);
        match self.files.sprites.get_mut(&name) {
            Some(sprite) if Arc::ptr_eq(&sprite.folder, &self.folder) => sprite.style = Some(file.to_owned()),
            _ if self.folder.lookalike("sprites", &name).is_some_and(|other| other != file) => {}
            _ if self.folder.find(&format!("sprites/{name}")).is_some() => {}
            _ => self.warn(file, &format!("there is no sprite `{name}` beside it")),
        }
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
            let listed = self.new_sprite(frames);
            self.files.sprites.insert(sprite.to_owned(), listed);
        }
    }

    fn add_frame(&mut self, sprite: &str, frames: &mut SpriteFiles, name: FrameName, recipe: Recipe) {
        let Some(file) = recipe.file().map(|file| file.path.clone()) else { return };
        if let Some(used) = frames.get(&name).and_then(Recipe::file) {
            return self.files.warnings.push(hidden_by(&self.folder, &file, &used.path));
        }
        if !self.folder.is_stock() {
            let key = (sprite.to_owned(), name.animation.clone());
            self.files.animations.entry(key).or_insert_with(|| self.folder.shown(&file));
        }
        frames.insert(name, recipe);
    }
}
