//! Finds the pictures that a room asks for, counts them against the limits, and only then decodes them.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use rayon::prelude::*;

use super::picture::PictureFile;
use crate::folder::name_of;
use crate::{
    Art, Colour, Folder, Paint, Problem, Problems, SpriteFrames, Texture, TextureId, limits, unknown,
};

/// The opacity, of 255, that a picture with no transparency of its own gets as glass.
const GLASS_OPACITY: u32 = 96;

enum Origin<'a> {
    Flat(Colour),
    File(PictureFile<'a>),
}

/// Gathers one room's [`Art`]. Asking twice for the same thing gives the same texture.
pub struct ArtLoader<'a> {
    /// A name in an earlier folder hides the same name in a later one.
    folders: &'a [Folder],
    texture_files: BTreeMap<String, PictureFile<'a>>,
    painted: HashMap<(Paint, bool), TextureId>,
    /// Each texture, and whether it must be seen through.
    wanted: Vec<(Origin<'a>, bool)>,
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
        Self { folders, texture_files, painted: HashMap::new(), wanted: Vec::new() }
    }

    /// The texture for a surface, or why there is none.
    pub fn paint(&mut self, paint: &Paint) -> Result<TextureId, String> {
        self.texture(paint, false)
    }

    /// The texture for something that is seen through. A picture that is opaque all over is made translucent.
    pub fn glass(&mut self, paint: &Paint) -> Result<TextureId, String> {
        self.texture(paint, true)
    }

    fn texture(&mut self, paint: &Paint, see_through: bool) -> Result<TextureId, String> {
        let key = (paint.clone(), see_through);
        if let Some(id) = self.painted.get(&key) {
            return Ok(*id);
        }
        let origin = match paint {
            Paint::Flat(colour) => Origin::Flat(*colour),
            Paint::Texture(name) => match self.texture_files.get(name) {
                Some(file) => Origin::File(file.clone()),
                None => return Err(unknown("texture", name, self.texture_files.keys().map(String::as_str))),
            },
        };
        let id = self.want(origin, see_through)?;
        self.painted.insert(key, id);
        Ok(id)
    }

    fn want(&mut self, origin: Origin<'a>, see_through: bool) -> Result<TextureId, String> {
        if self.wanted.len() >= limits::ROOM_TEXTURES {
            return Err(format!("this room has more than the limit of {} textures", limits::ROOM_TEXTURES));
        }
        self.wanted.push((origin, see_through));
        Ok(TextureId(self.wanted.len() as u16 - 1))
    }

    /// The frames of the sprite called `name`, from the first folder that has any.
    pub fn sprite(&mut self, name: &str) -> Result<SpriteFrames, String> {
        let Some((folder, files)) = self.folders.iter().find_map(|folder| {
            let files = folder.list_files(&format!("sprites/{name}"), &PictureFile::EXTENSIONS);
            (!files.is_empty()).then_some((folder, files))
        }) else {
            let known = self.folders.iter().flat_map(|folder| folder.list("sprites"));
            let known: Vec<String> = known.map(|path| name_of(&path)).collect();
            return Err(unknown("sprite", name, known.iter().map(String::as_str)));
        };
        let mut sorted: BTreeMap<String, BTreeMap<u32, BTreeMap<u32, TextureId>>> = BTreeMap::new();
        for path in files {
            let (animation, frame, side) = parse_frame_name(&path);
            let id = self.want(Origin::File(PictureFile { folder, path }), false)?;
            sorted.entry(animation).or_default().entry(frame).or_default().insert(side, id);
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
        let count = |(origin, _): &(Origin<'_>, bool)| match origin {
            Origin::Flat(_) => Some(1),
            // The limit is for the project's own art. The atlas has room for the stock art besides.
            Origin::File(PictureFile { folder: Folder::BuiltIn(_), .. }) => None,
            Origin::File(file) => problems.keep(file.texel_count()),
        };
        let texels: u64 = self.wanted.iter().filter_map(count).sum();
        if texels > limits::ROOM_TEXELS {
            let limit = limits::ROOM_TEXELS / 1_000_000;
            let message = format!("its art has {texels} texels, over the limit of {limit} million");
            problems.push(Problem::in_file(room, message));
            return Err(problems.sorted());
        }
        let decode = |(origin, see_through): &(Origin<'_>, bool)| {
            let texture = match origin {
                Origin::Flat(colour) => Texture::flat(*colour),
                Origin::File(file) => file.decode()?,
            };
            Ok(if *see_through { as_glass(texture) } else { texture })
        };
        let decoded: Vec<Result<Texture, Problem>> = self.wanted.par_iter().map(decode).collect();
        let textures = decoded.into_iter().filter_map(|texture| problems.keep(texture)).collect();
        problems.or(Art { textures })
    }
}

fn as_glass(mut texture: Texture) -> Texture {
    if texture.texels.iter().all(|texel| texel.to_be_bytes()[0] == u8::MAX) {
        let thin = |channel: u8| (u32::from(channel) * GLASS_OPACITY / 255) as u8;
        texture
            .texels
            .iter_mut()
            .for_each(|texel| *texel = u32::from_be_bytes(texel.to_be_bytes().map(thin)));
    }
    texture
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
