//! Gives each picture that a room asks for its place, and only later decodes it.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use embercast_world::{Paint, Problem, Problems, limits};
use glam::{IVec3, UVec2};

use super::error::ArtError;
use super::files::TextureRecipes;
use super::names::IDLE;
use super::recipe::{Decoded, Origin, Recipe, Role};
use super::sprite::SpriteFrame;
use super::tiling::{Lie, Variants};
use super::{ArtCache, ArtFiles, SpriteFrames};
use crate::{Art, Glow, TextureId};

/// The opacity, of 255, that a picture with no transparency of its own gets as glass.
const GLASS_OPACITY: u32 = 96;
/// The same, as water.
const WATER_OPACITY: u32 = 150;

/// Gathers one room's [`Art`], which only grows. Asking twice for the same surface gives the same texture.
#[derive(Clone, Debug)]
pub struct ArtLoader {
    files: Arc<ArtFiles>,
    painted: HashMap<(Paint, Role, Option<Paint>), TextureId>,
    /// All that was asked for, in order, and how many textures that makes.
    recipes: Vec<Recipe>,
    places: usize,
    frames: BTreeMap<TextureId, u16>,
    /// Of each texture that has several, by the place of its first, in order.
    variants: Vec<(TextureId, Variants)>,
    /// The first so many recipes, decoded, and what they count for against the limit.
    art: Arc<Art>,
    loaded: usize,
    texels: u64,
}

impl ArtLoader {
    /// One that has been asked for nothing.
    pub fn new(files: &Arc<ArtFiles>) -> Self {
        Self {
            files: files.clone(),
            painted: HashMap::new(),
            recipes: Vec::new(),
            places: 0,
            frames: BTreeMap::new(),
            variants: Vec::new(),
            art: Arc::default(),
            loaded: 0,
            texels: 0,
        }
    }

    /// The files that it loads from.
    pub fn files(&self) -> &ArtFiles {
        &self.files
    }

    /// The texture for a surface.
    pub fn paint(&mut self, paint: &Paint) -> Result<TextureId, ArtError> {
        self.texture(paint, Role::Surface, None)
    }

    /// Whether there is such a picture. It is not asked for.
    pub fn has(&self, paint: &Paint) -> bool {
        self.recipes_of(paint).is_ok()
    }

    /// The texture for a surface, with a decal laid over each of its frames.
    pub fn marked(&mut self, paint: &Paint, decal: &Paint) -> Result<TextureId, ArtError> {
        self.texture(paint, Role::Surface, Some(decal))
    }

    /// The texture for something that is seen through. A picture that is opaque all over is made translucent.
    pub fn glass(&mut self, paint: &Paint) -> Result<TextureId, ArtError> {
        self.texture(paint, Role::SeenThrough(GLASS_OPACITY), None)
    }

    /// The texture for water's surface: as for glass, but less clear.
    pub fn water(&mut self, paint: &Paint) -> Result<TextureId, ArtError> {
        self.texture(paint, Role::SeenThrough(WATER_OPACITY), None)
    }

    /// Whether any texture that has been asked for has variants.
    pub fn has_variants(&self) -> bool {
        !self.variants.is_empty()
    }

    /// The variant of a texture that shows in a column, a row and a storey. That depends on nothing else.
    pub fn variant(&self, texture: TextureId, place: IVec3, lie: Lie) -> TextureId {
        let found = self.variants.binary_search_by_key(&texture, |(first, _)| *first).ok();
        found.and_then(|index| self.variants[index].1.at(place, lie)).unwrap_or(texture)
    }

    /// The frames of the sprite with this name.
    pub fn sprite(&mut self, name: &str) -> Result<SpriteFrames, ArtError> {
        let files = self.files.clone();
        let (cut, texels_per_cell) = files.sprite(name)?;
        let mut animations = BTreeMap::new();
        // One picture may be several frames.
        let mut places: HashMap<&Recipe, TextureId> = HashMap::new();
        for (animation, recipes) in cut {
            let mut frames = Vec::new();
            for frame in recipes.values() {
                let mut sides = Vec::new();
                for recipe in frame.sides.values() {
                    if !places.contains_key(recipe) {
                        places.insert(recipe, self.ask(recipe.clone())?);
                    }
                    sides.push(places[recipe]);
                }
                frames.push(SpriteFrame { sides, milliseconds: frame.milliseconds });
            }
            animations.insert(animation.clone(), frames);
        }
        Ok(SpriteFrames { animations, texels_per_cell })
    }

    /// What shows in place of a sprite that can't be had.
    pub fn stand_in(&mut self) -> SpriteFrames {
        let place = self.ask(Recipe::plain(Origin::StandIn, Role::Sprite));
        let idle = |id| (IDLE.into(), vec![SpriteFrame { sides: vec![id], milliseconds: None }]);
        SpriteFrames { animations: place.into_iter().map(idle).collect(), ..SpriteFrames::default() }
    }

    fn recipes_of(&self, paint: &Paint) -> Result<TextureRecipes, ArtError> {
        match paint {
            Paint::Flat(colour) => {
                Ok(TextureRecipes::plain(vec![Recipe::plain(Origin::Flat(*colour), Role::Surface)]))
            }
            Paint::Texture(name) => self.files.texture(name),
        }
    }

    fn texture(&mut self, paint: &Paint, role: Role, decal: Option<&Paint>) -> Result<TextureId, ArtError> {
        let key = (paint.clone(), role, decal.cloned());
        if let Some(id) = self.painted.get(&key) {
            return Ok(*id);
        }
        let decal = decal.map(|decal| self.recipes_of(decal)).transpose()?;
        let decal = decal.map(|decal| decal.variants[0].0[0].origin.clone());
        let TextureRecipes { cells, variants } = self.recipes_of(paint)?;
        let cells = if role == Role::Surface { cells } else { UVec2::ONE };
        let mut pictures = Vec::new();
        for (frames, weight) in variants {
            let mut ids = Vec::new();
            for frame in frames {
                let frame = if role == Role::Surface { frame } else { Recipe::plain(frame.origin, role) };
                ids.push(self.ask(Recipe { decal: decal.clone(), cells, ..frame })?);
            }
            if ids.len() > 1 {
                self.frames.insert(ids[0], ids.len() as u16);
            }
            pictures.push((ids[0], weight));
        }
        let (first, _) = pictures[0];
        if pictures.len() > 1 {
            self.variants.push((first, Variants { cells, pictures }));
        }
        self.painted.insert(key, first);
        Ok(first)
    }

    /// A sprite's glow takes the place after the sprite's own.
    fn ask(&mut self, recipe: Recipe) -> Result<TextureId, ArtError> {
        let id = self.places;
        let end = id + 1 + usize::from(recipe.has_layer());
        if end > limits::ROOM_TEXTURES {
            return Err(ArtError::TooManyTextures);
        }
        self.recipes.push(recipe);
        self.places = end;
        Ok(TextureId(id as u16))
    }

    pub(super) fn recipes(&self) -> &[Recipe] {
        &self.recipes
    }

    /// The file of each picture that has been asked for, as messages call it.
    pub fn files_asked_for(&self) -> impl Iterator<Item = PathBuf> {
        let pictures = self.recipes.iter().flat_map(Recipe::pictures);
        pictures.map(|picture| picture.file.folder.shown(&picture.file.path))
    }

    /// All that has been loaded. When that grows it is another `Arc`, whose first pictures are the same.
    pub fn art(&self) -> &Arc<Art> {
        &self.art
    }

    /// Adds a sprite that may never be shown, unless anything is wrong with it or it would crowd out one that is.
    pub fn load_ahead(&mut self, name: &str, cache: &mut ArtCache) -> Option<SpriteFrames> {
        let mut trial = self.clone();
        let frames = trial.sprite(name).ok()?;
        let new = trial.recipes[trial.loaded..].iter();
        let added: u64 = new.map(|recipe| cache.texel_count(recipe).ok()).sum::<Option<u64>>()?;
        if trial.texels + added > limits::ROOM_TEXELS / 2 || trial.places > limits::ROOM_TEXTURES / 2 {
            return None;
        }
        trial.load(cache, Path::new("")).ok()?;
        *self = trial;
        Some(frames)
    }

    /// Loads what has been asked for since the last call. A picture that can't be had gets a stand-in, and the
    /// error says why. `room` is the file to blame if it is too much together.
    pub fn load(&mut self, cache: &mut ArtCache, room: &Path) -> Result<(), Problems> {
        let new = &self.recipes[self.loaded..];
        if new.is_empty() {
            return Ok(());
        }
        let mut problems = Problems::default();
        let added: u64 = new.iter().filter_map(|recipe| problems.keep(cache.texel_count(recipe))).sum();
        let pictures = if self.texels + added <= limits::ROOM_TEXELS {
            self.texels += added;
            cache.pictures(new)
        } else {
            let problem = Problem::in_file(room, ArtError::TooManyTexels(self.texels + added).to_string());
            vec![Err(problem); new.len()]
        };
        let art = Arc::make_mut(&mut self.art);
        art.frames.clone_from(&self.frames);
        for (recipe, picture) in new.iter().zip(pictures) {
            add(art, recipe, problems.keep(picture).unwrap_or_else(|| recipe.stand_in()));
        }
        self.loaded = self.recipes.len();
        problems.or(())
    }
}

fn add(art: &mut Art, recipe: &Recipe, picture: Decoded) {
    let id = TextureId(art.textures.len() as u16);
    let glow = match (picture.mask, &picture.layer) {
        (Some(mask), _) => Some(Glow::Mask(mask)),
        (None, Some(_)) => Some(Glow::Layer(TextureId(id.0 + 1))),
        (None, None) => (recipe.role == Role::Additive).then_some(Glow::Whole),
    };
    art.glows.extend(glow.map(|glow| (id, glow)));
    art.normals.extend(picture.normals.map(|normals| (id, normals)));
    art.spans.extend((recipe.cells != UVec2::ONE).then_some((id, recipe.cells)));
    art.textures.push(picture.texture);
    art.textures.extend(picture.layer);
}
