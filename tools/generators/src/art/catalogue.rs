//! What makes each file of art, and the choice of files by name.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::bail;
use image::DynamicImage;

use super::figures;
use super::math::V2;
use super::picture::Picture;
use super::relief::{self, Surface};

/// A texture's name, and its painter.
pub(super) type Texture = (&'static str, fn(V2) -> Surface);

/// A texture's name, the cells that it spans across and down, and its painter.
pub(super) type Spanning = (&'static str, [usize; 2], fn(V2) -> Surface);

/// A sprite's name, one of its animations, its number of frames, and the painter of a frame.
pub(super) type Animation = (&'static str, &'static str, u8, fn(u8) -> Picture);

pub(super) fn share(n: u8, of: u8) -> f32 {
    f32::from(n) / f32::from(of)
}

/// Paths are from the top of the checkout.
#[derive(Default)]
pub(super) struct Catalogue {
    pub pictures: BTreeMap<PathBuf, Painter>,
    /// The files that are no pictures.
    pub documents: BTreeMap<PathBuf, Vec<u8>>,
}

pub(super) struct Painter {
    paint: Box<dyn Fn() -> Picture + Sync>,
    glows: bool,
}

impl Painter {
    /// Where the mask of the picture at `path` goes, if it has one.
    pub(super) fn mask(&self, path: &Path) -> Option<PathBuf> {
        let file = path.file_name().filter(|_| self.glows)?;
        Some(path.with_file_name("glow").join(file))
    }

    /// The picture at `path`, and its mask.
    pub(super) fn images(&self, path: &Path) -> Vec<(PathBuf, DynamicImage)> {
        let picture = (self.paint)();
        let mut images = vec![(path.to_owned(), picture.to_image())];
        images.extend(self.mask(path).map(|mask| (mask, picture.glow_mask().to_image())));
        images
    }
}

impl Catalogue {
    /// Lists files in a folder. The textures and sprites that are `glowing` get masks.
    pub(super) fn shelf(&mut self, folder: &'static str, glowing: &'static [&'static str]) -> Shelf<'_> {
        Shelf { catalogue: self, folder, glowing }
    }

    /// The files that [answer to](answers_to) one of the names, or all if there are none.
    pub(super) fn only(mut self, names: &[String]) -> anyhow::Result<Self> {
        for name in names {
            if !self.pictures.keys().chain(self.documents.keys()).any(|path| answers_to(path, name)) {
                bail!(
                    "no art is called `{name}`: name a texture or a sprite, as in `brick`, `guard` or `guard/walk`"
                );
            }
        }
        let is_asked_for = |path: &Path| names.is_empty() || names.iter().any(|name| answers_to(path, name));
        self.pictures.retain(|path, _| is_asked_for(path));
        self.documents.retain(|path, _| is_asked_for(path));
        Ok(self)
    }
}

/// `guard/walk_0_3` answers to that, and to `guard/walk_0`, `guard/walk` and `guard`.
fn answers_to(path: &Path, name: &str) -> bool {
    const FOLDERS: [&str; 6] = ["assets", "game", "textures", "sprites", "fonts", "normal"];
    let path = path.with_extension("");
    let parts = path.iter().filter_map(|part| part.to_str()).skip_while(|part| FOLDERS.contains(part));
    parts.collect::<Vec<_>>().join("/").strip_prefix(name).is_some_and(|rest| {
        rest.is_empty() || rest.starts_with('/') || (name.contains('/') && rest.starts_with('_'))
    })
}

/// One folder of a catalogue.
pub(super) struct Shelf<'a> {
    catalogue: &'a mut Catalogue,
    folder: &'static str,
    glowing: &'static [&'static str],
}

impl Shelf<'_> {
    /// A `file` with no extension is a WebP.
    pub(super) fn picture(&mut self, file: &str, paint: impl Fn() -> Picture + Sync + 'static) {
        let glows = file.split('/').nth(1).is_some_and(|name| self.glowing.contains(&name));
        let mut path = PathBuf::from(format!("{}/{file}", self.folder));
        if path.extension().is_none() {
            path.set_extension("webp");
        }
        self.catalogue.pictures.insert(path, Painter { paint: Box::new(paint), glows });
    }

    pub(super) fn document(&mut self, file: &str, bytes: impl Into<Vec<u8>>) {
        self.catalogue.documents.insert(format!("{}/{file}", self.folder).into(), bytes.into());
    }

    pub(super) fn textures(&mut self, textures: &[Texture]) {
        for &(name, surface) in textures {
            self.picture(&format!("textures/{name}"), move || relief::render(surface));
        }
    }

    pub(super) fn spanning(&mut self, textures: &[Spanning]) {
        for &(name, cells, surface) in textures {
            self.picture(&format!("textures/{name}"), move || {
                relief::render_sized(relief::texels_in(cells), surface)
            });
            self.document(&format!("textures/{name}.toml"), format!("cells = {cells:?}\n"));
        }
    }

    pub(super) fn normals(
        &mut self,
        name: &str,
        size: [usize; 2],
        surface: impl Fn(V2) -> Surface + Sync + 'static,
    ) {
        self.picture(&format!("textures/normal/{name}"), move || relief::normals(size, &surface));
    }

    pub(super) fn sprites(&mut self, sprites: &[Animation]) {
        for &(name, animation, frames, painter) in sprites {
            for n in 0..frames {
                self.picture(&format!("sprites/{name}/{animation}_{n}"), move || painter(n));
            }
        }
    }

    pub(super) fn figure(&mut self, name: &str, figure: figures::Figure, animations: &[figures::Animation]) {
        for &(animation, sides, actions) in animations {
            for (n, &action) in actions.iter().enumerate() {
                for side in 0..sides {
                    let suffix = if sides > 1 { format!("_{side}") } else { String::new() };
                    let painter = move || figures::draw(figure, action, share(side, 8));
                    self.picture(&format!("sprites/{name}/{animation}_{n}{suffix}"), painter);
                }
            }
        }
    }
}
