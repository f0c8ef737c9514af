//! How a texture lies on a room, as `textures/NAME.toml` says: the cells that it spans, and its variants.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use embercast_scene::limits::TEXTURE_SPAN;
use embercast_world::reader::{Item, read_toml};
use embercast_world::{Name, Problem, Problems, Source, Span, limits};
use glam::{IVec2, IVec3, UVec2};

use crate::{Folder, TextureId};

/// The most variants that a texture may list.
const MOST_VARIANTS: usize = 64;
/// The most that one variant may weigh.
const HEAVIEST: i64 = 1000;

/// A texture's own file. It is opened when it is first asked for.
#[derive(Debug)]
pub(super) struct TilingFile {
    folder: Arc<Folder>,
    path: PathBuf,
    read: OnceLock<Result<Tiling, Problems>>,
}

impl TilingFile {
    pub(super) fn new(folder: Arc<Folder>, path: PathBuf) -> Self {
        Self { folder, path, read: OnceLock::new() }
    }

    pub(super) fn read(&self) -> Result<&Tiling, Problems> {
        let read = || Tiling::parse(&self.folder.read_text(&self.path, limits::TEXT_BYTES)?);
        self.read.get_or_init(read).as_ref().map_err(Problems::clone)
    }
}

/// What a texture's own file says.
#[derive(Debug)]
pub(super) struct Tiling {
    source: Arc<Source>,
    /// Across and down.
    pub(super) cells: UVec2,
    /// The textures whose pictures may show in its place, each with its weight.
    pub(super) variants: Vec<(Name, u32)>,
}

impl Tiling {
    fn parse(source: &Arc<Source>) -> Result<Self, Problems> {
        read_toml(source, |top| {
            Some(Self {
                source: source.clone(),
                cells: top.read("cells", read_cells).unwrap_or(UVec2::ONE),
                variants: top.read("variants", read_variants).unwrap_or_default(),
            })
        })
    }

    pub(super) fn problem(&self, span: &Span, message: String) -> Problem {
        self.source.problem(span.clone(), message)
    }

    pub(super) fn problem_in_file(&self, message: String) -> Problem {
        Problem::in_file(self.source.path(), message)
    }
}

fn read_cells(item: Item<'_>) -> Option<UVec2> {
    let count = |item: Item<'_>| item.whole(1..=TEXTURE_SPAN.into()).map(|cells| cells as u32);
    match item.list().collect::<Vec<_>>()[..] {
        [both] => count(both).map(UVec2::splat),
        [across, down] => Some(UVec2::new(count(across)?, count(down)?)),
        _ => item.expected("the cells across and down, such as `[3, 2]`"),
    }
}

fn read_variants(item: Item<'_>) -> Option<Vec<(Name, u32)>> {
    let weighed = |entry: Item<'_>| Some((entry.key_name(), entry.whole(1..=HEAVIEST)? as u32));
    let variants: Vec<(Name, u32)> = if item.raw().is_table() {
        item.entries().filter_map(weighed).collect()
    } else {
        item.list().filter_map(|name| Some((name.name()?, 1))).collect()
    };
    if variants.len() > MOST_VARIANTS {
        return item.refuse(format!("these are more than the limit of {MOST_VARIANTS} variants"));
    }
    Some(variants)
}

/// Which of a cell's surfaces a variant is chosen for. Each has its own choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lie {
    /// A wall, a door or a step.
    Upright,
    /// A floor or a top.
    Floor,
    /// A ceiling.
    Ceiling,
}

/// The pictures of a texture that has several, as places in a room's art.
#[derive(Clone, Debug)]
pub(super) struct Variants {
    pub(super) cells: UVec2,
    /// Each with its weight.
    pub(super) pictures: Vec<(TextureId, u32)>,
}

impl Variants {
    /// The one for a column, a row and a storey. All the cells under one copy of a spanning picture get the same.
    pub(super) fn at(&self, place: IVec3, lie: Lie) -> Option<TextureId> {
        let cells = self.cells.as_ivec2();
        let copy = match lie {
            // A wall may run either way, and a picture that is several cells high may reach into the next storey.
            Lie::Upright => place.truncate().div_euclid(IVec2::splat(cells.x)).extend(if cells.y > 1 {
                0
            } else {
                place.z
            }),
            Lie::Floor | Lie::Ceiling => place.truncate().div_euclid(cells).extend(place.z),
        };
        let words = [copy.x as u32, copy.y as u32, copy.z as u32, lie as u32];
        let total: u32 = self.pictures.iter().map(|(_, weight)| weight).sum();
        let mut left = words.into_iter().fold(0, stirred).checked_rem(total)?;
        for (picture, weight) in &self.pictures {
            match left.checked_sub(*weight) {
                Some(later) => left = later,
                None => return Some(*picture),
            }
        }
        None
    }
}

/// A hash with one more word in it, in which each bit depends on all of both.
fn stirred(hash: u32, word: u32) -> u32 {
    let mut mixed = (hash ^ word).wrapping_add(0x9e37_79b9);
    mixed = (mixed ^ (mixed >> 16)).wrapping_mul(0x7feb_352d);
    mixed = (mixed ^ (mixed >> 15)).wrapping_mul(0x846c_a68b);
    mixed ^ (mixed >> 16)
}
