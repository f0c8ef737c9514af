//! Finds the pictures that a room asks for, counts them against the limits, and only then decodes them.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::glow;
use super::picture::PictureFile;
use super::wanted::{Decoded, Origin, Role, Wanted};
use crate::folder::name_of;
use crate::{Art, Folder, Glow, Paint, Problem, Problems, SpriteFrames, TextureId, limits, unknown};

/// The opacity, of 255, that a picture with no transparency of its own gets as glass.
const GLASS_OPACITY: u32 = 96;
/// The same, as water.
const WATER_OPACITY: u32 = 150;
/// The folder, beside some pictures, of the masks that make them glow.
const GLOW_FOLDER: &str = "glow";
/// The same, of their normal maps.
const NORMAL_FOLDER: &str = "normal";
/// The folder, in a sprite's, of its frames that are added to what is behind them.
const ADDITIVE_FOLDER: &str = "additive";

/// Gathers one room's [`Art`]. Asking twice for the same thing gives the same texture.
pub struct ArtLoader<'a> {
    /// A name in an earlier folder hides the same name in a later one.
    folders: &'a [Folder],
    texture_files: BTreeMap<String, PictureFile<'a>>,
    painted: HashMap<(Paint, Role, Option<Paint>), TextureId>,
    wanted: Vec<Wanted<'a>>,
    /// How many textures those make.
    places: usize,
    frames: BTreeMap<TextureId, u16>,
}

impl<'a> ArtLoader<'a> {
    /// A loader that looks in each folder's `textures` and `sprites`, in order.
    pub fn new(folders: &'a [Folder]) -> Self {
        let mut texture_files = BTreeMap::new();
        for folder in folders {
            for path in folder.list_files("textures", &PictureFile::EXTENSIONS) {
                texture_files.entry(name_of(&path)).or_insert(PictureFile { folder, path });
            }
        }
        Self {
            folders,
            texture_files,
            painted: HashMap::new(),
            wanted: Vec::new(),
            places: 0,
            frames: BTreeMap::new(),
        }
    }

    /// The texture for a surface, or why there is none.
    pub fn paint(&mut self, paint: &Paint) -> Result<TextureId, String> {
        self.texture(paint, Role::Surface, None)
    }

    /// Why a picture can't be had, if it can't. It is not loaded.
    pub fn check(&self, paint: &Paint) -> Result<(), String> {
        self.origin(paint).map(drop)
    }

    /// The texture for a surface, with a decal laid over each of its frames.
    pub fn marked(&mut self, paint: &Paint, decal: &Paint) -> Result<TextureId, String> {
        self.texture(paint, Role::Surface, Some(decal))
    }

    /// The texture for something that is seen through. A picture that is opaque all over is made translucent.
    pub fn glass(&mut self, paint: &Paint) -> Result<TextureId, String> {
        self.texture(paint, Role::SeenThrough(GLASS_OPACITY), None)
    }

    /// The texture for water's surface: as for glass, but less clear.
    pub fn water(&mut self, paint: &Paint) -> Result<TextureId, String> {
        self.texture(paint, Role::SeenThrough(WATER_OPACITY), None)
    }

    fn origin(&self, paint: &Paint) -> Result<Origin<'a>, String> {
        match paint {
            Paint::Flat(colour) => Ok(Origin::Flat(*colour)),
            Paint::Texture(name) => {
                (self.texture_files.get(name).cloned().map(Origin::File)).ok_or_else(|| {
                    match self.lookalike("textures", name) {
                        Some(file) => {
                            format!("unknown texture `{name}`; save `{}` as a PNG or a JPEG", file.display())
                        }
                        None => unknown("texture", name, self.texture_files.keys().map(String::as_str)),
                    }
                })
            }
        }
    }

    fn lookalike(&self, within: &str, name: &str) -> Option<PathBuf> {
        self.folders.iter().find_map(|folder| folder.lookalike(within, name))
    }

    fn texture(&mut self, paint: &Paint, role: Role, decal: Option<&Paint>) -> Result<TextureId, String> {
        let key = (paint.clone(), role, decal.cloned());
        if let Some(id) = self.painted.get(&key) {
            return Ok(*id);
        }
        let (decal, first) = (decal.map(|decal| self.origin(decal)).transpose()?, self.wanted.len());
        let id = match self.origin(paint)? {
            Origin::File(file) => self.want_frames(file, role)?,
            origin => self.want(Wanted { origin, role, mask: None, normals: None, decal: None })?,
        };
        self.wanted[first..].iter_mut().for_each(|frame| frame.decal.clone_from(&decal));
        self.painted.insert(key, id);
        Ok(id)
    }

    /// A texture, and after it the numbered pictures in the folder of its name.
    fn want_frames(
        &mut self,
        PictureFile { folder, path }: PictureFile<'a>,
        role: Role,
    ) -> Result<TextureId, String> {
        let later = pictures_in(folder, &path.with_extension(""));
        let mut later: Vec<(u32, PathBuf)> =
            later.into_iter().filter_map(|path| Some((name_of(&path).parse().ok()?, path))).collect();
        later.sort();
        let ids =
            self.want_files(folder, [path].into_iter().chain(later.into_iter().map(|(_, path)| path)), role)?;
        self.frames.extend((ids.len() > 1).then_some((ids[0], ids.len() as u16)));
        Ok(ids[0])
    }

    /// Each file comes with the mask and the normal map of its name, from its own folder alone: a picture that replaces a stock one
    /// has no use for that one's.
    fn want_files(
        &mut self,
        folder: &'a Folder,
        paths: impl IntoIterator<Item = PathBuf>,
        role: Role,
    ) -> Result<Vec<TextureId>, String> {
        let mut listed: HashMap<PathBuf, HashMap<String, PathBuf>> = HashMap::new();
        let mut companion = |path: &Path, within: &str| {
            let files = listed.entry(path.with_file_name(within)).or_insert_with_key(|within| {
                pictures_in(folder, within).into_iter().map(|file| (name_of(&file), file)).collect()
            });
            Some(PictureFile { folder, path: files.get(&name_of(path))?.clone() })
        };
        let want = |path: PathBuf| {
            let mask = companion(&path, GLOW_FOLDER).filter(|_| matches!(role, Role::Surface | Role::Sprite));
            let normals = companion(&path, NORMAL_FOLDER).filter(|_| role == Role::Surface);
            self.want(Wanted {
                origin: Origin::File(PictureFile { folder, path }),
                role,
                mask,
                normals,
                decal: None,
            })
        };
        paths.into_iter().map(want).collect()
    }

    /// A sprite's glow takes the place after the sprite's own.
    fn want(&mut self, wanted: Wanted<'a>) -> Result<TextureId, String> {
        let (id, count) =
            (self.places, 1 + usize::from(wanted.role == Role::Sprite && wanted.mask.is_some()));
        if id + count > limits::ROOM_TEXTURES {
            return Err(format!("this room has more than the limit of {} textures", limits::ROOM_TEXTURES));
        }
        self.wanted.push(wanted);
        self.places += count;
        Ok(TextureId(id as u16))
    }

    /// The frames of the sprite called `name`, from the first folder that has any.
    pub fn sprite(&mut self, name: &str) -> Result<SpriteFrames, String> {
        let Some((folder, files)) = self.folders.iter().find_map(|folder| {
            let list = |within: String| folder.list_files(&within, &PictureFile::EXTENSIONS);
            let files = [
                (Role::Sprite, list(format!("sprites/{name}"))),
                (Role::Additive, list(format!("sprites/{name}/{ADDITIVE_FOLDER}"))),
            ];
            files.iter().any(|(_, paths)| !paths.is_empty()).then_some((folder, files))
        }) else {
            let is_there =
                self.folders.iter().any(|folder| folder.find(&format!("sprites/{name}")).is_some());
            if is_there || self.lookalike("sprites", name).is_some() {
                return Err(format!(
                    "the sprite `{name}` has no frames; it is a folder of PNGs, such as `sprites/{name}/idle_0.png`"
                ));
            }
            let known = self.folders.iter().flat_map(|folder| folder.list("sprites"));
            let known: Vec<String> = known.map(|path| name_of(&path)).collect();
            return Err(unknown("sprite", name, known.iter().map(String::as_str)));
        };
        let mut sorted: BTreeMap<String, BTreeMap<u32, BTreeMap<u32, TextureId>>> = BTreeMap::new();
        for (role, paths) in files {
            for (path, id) in paths.iter().zip(self.want_files(folder, paths.clone(), role)?) {
                let (animation, frame, side) = parse_frame_name(path);
                sorted.entry(animation).or_default().entry(frame).or_default().insert(side, id);
            }
        }
        let in_order = |frames: BTreeMap<u32, BTreeMap<u32, TextureId>>| {
            frames.into_values().map(|sides| sides.into_values().collect()).collect()
        };
        Ok(SpriteFrames {
            animations: sorted.into_iter().map(|(name, frames)| (name, in_order(frames))).collect(),
        })
    }

    /// Decodes everything that was asked for. `room` is the file to blame if it is too much together.
    pub fn load(self, room: &Path) -> Result<Art, Problems> {
        let mut problems = Problems::default();
        let texels: u64 = self.wanted.iter().filter_map(|wanted| problems.keep(wanted.texel_count())).sum();
        if texels > limits::ROOM_TEXELS {
            let limit = limits::ROOM_TEXELS / 1_000_000;
            let message = format!("its art has {texels} texels, over the limit of {limit} million");
            problems.push(Problem::in_file(room, message));
            return Err(problems.sorted());
        }
        let decoded: Vec<_> = self.wanted.par_iter().map(Wanted::decode).collect();
        let mut art = Art { frames: self.frames, ..Art::default() };
        for (wanted, decoded) in self.wanted.iter().zip(decoded) {
            let Some(Decoded { mut texture, mask, normals }) = problems.keep(decoded) else { continue };
            let id = TextureId(art.textures.len() as u16);
            let (glow, layer) = match (wanted.role, mask) {
                (Role::Sprite, Some(mask)) => {
                    (Some(Glow::Layer(TextureId(id.0 + 1))), Some(glow::split(&mut texture, &mask)))
                }
                (Role::Additive, _) => (Some(Glow::Whole), None),
                (_, mask) => (mask.map(|mask| Glow::Mask(mask.into())), None),
            };
            art.normals.extend(normals.map(|normals| (id, normals.into())));
            art.glows.extend(glow.map(|glow| (id, glow)));
            art.textures.extend([texture].into_iter().chain(layer).map(Into::into));
        }
        problems.or(art)
    }
}

fn pictures_in(folder: &Folder, within: &Path) -> Vec<PathBuf> {
    let parts: Vec<_> = within.iter().map(|part| part.to_string_lossy()).collect();
    folder.list_files(&parts.join("/"), &PictureFile::EXTENSIONS)
}

/// Splits `ANIMATION_FRAME[_SIDE]`. A name with no number is its animation's only frame.
fn parse_frame_name(path: &Path) -> (String, u32, u32) {
    fn last_number(name: &str) -> Option<(&str, u32)> {
        let (rest, number) = name.rsplit_once('_')?;
        Some((rest, number.parse().ok()?))
    }
    let name = name_of(path);
    let (animation, frame, side) = match last_number(&name) {
        Some((rest, last)) => last_number(rest).map_or((rest, last, 0), |(rest, frame)| (rest, frame, last)),
        None => (&*name, 0, 0),
    };
    (animation.to_owned(), frame, side)
}
