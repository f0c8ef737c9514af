//! What a project says of its art: in `game.toml` of all of it, and in `sprites/NAME.toml` of one sprite.

use std::sync::Arc;

use embercast_world::reader::{Item, Table, read_toml};
use embercast_world::{Located, Name, Problem, Problems, Source, Span, limits};
use glam::UVec2;

/// The most sides that a sheet may have.
const MOST_SIDES: i64 = 32;
/// The longest that a frame may show, in milliseconds.
const LONGEST_FRAME: i64 = 60_000;

/// What `game.toml` says of a project's art.
#[derive(Clone, Copy, Debug, Default)]
pub struct ArtStyle {
    /// How many texels of its own sprites make a cell, if it says.
    pub texels_per_cell: Option<u32>,
    /// Whether texels stay sharp at the highest quality.
    pub pixel_art: bool,
}

impl ArtStyle {
    pub(crate) fn read(top: &mut Table<'_>) -> Self {
        Self {
            texels_per_cell: top.read("texels_per_cell", read_texels_per_cell),
            pixel_art: top.read("pixel_art", Item::flag).unwrap_or(false),
        }
    }
}

/// What a sprite's own file says.
#[derive(Debug)]
pub(super) struct SpriteStyle {
    source: Arc<Source>,
    /// The size of a frame, if its pictures are sheets.
    pub(super) frame: Option<Located<UVec2>>,
    /// How many rows of a sheet are the sides of one frame.
    pub(super) sides: Located<u32>,
    /// Whether the sides that are drawn go from the front to the back, and the rest are those mirrored.
    pub(super) mirror: bool,
    pub(super) texels_per_cell: Option<u32>,
    /// How long a frame shows, where its file doesn't say.
    pub(super) milliseconds: Option<u32>,
    pub(super) animations: Vec<NamedFrames>,
}

/// An animation, by the numbers of its frames in the sprite's one file.
#[derive(Debug)]
pub(super) struct NamedFrames {
    pub(super) name: Name,
    pub(super) frames: Vec<Located<u32>>,
    pub(super) milliseconds: Option<u32>,
}

impl SpriteStyle {
    pub(super) fn parse(source: &Arc<Source>) -> Result<Self, Problems> {
        read_toml(source, |top| {
            let sides = top.read("sides", |item| whole(item, 1, MOST_SIDES));
            let frame = top.read("frame", read_size);
            if let Some(sides) = sides.as_ref().filter(|_| !top.has("frame")) {
                top.complain(sides.span.clone(), "`sides` are the rows of a sheet, so it needs `frame` too");
            }
            Some(Self {
                source: source.clone(),
                frame,
                sides: sides.unwrap_or(Located { value: 1, span: 0..0 }),
                mirror: top.read("mirror", Item::flag).unwrap_or(false),
                texels_per_cell: top.read("texels_per_cell", read_texels_per_cell),
                milliseconds: top.read("milliseconds", read_milliseconds),
                animations: top
                    .get("animations")
                    .into_iter()
                    .flat_map(Item::entries)
                    .filter_map(read_animation)
                    .collect(),
            })
        })
    }

    pub(super) fn problem(&self, span: &Span, message: String) -> Problem {
        self.source.problem(span.clone(), message)
    }
}

/// Reads how many of a sprite's texels make a cell.
fn read_texels_per_cell(item: Item<'_>) -> Option<u32> {
    whole(item, 1, limits::TEXTURE_EDGE.into()).map(|texels| texels.value)
}

fn whole(item: Item<'_>, least: i64, most: i64) -> Option<Located<u32>> {
    Some(Located { value: item.whole(least..=most)? as u32, span: item.span() })
}

fn read_milliseconds(item: Item<'_>) -> Option<u32> {
    whole(item, 1, LONGEST_FRAME).map(|time| time.value)
}

fn read_size(item: Item<'_>) -> Option<Located<UVec2>> {
    let edge = |item| whole(item, 1, limits::TEXTURE_EDGE.into()).map(|edge| edge.value);
    let value = match item.list().collect::<Vec<_>>()[..] {
        [both] => UVec2::splat(edge(both)?),
        [width, height] => UVec2::new(edge(width)?, edge(height)?),
        _ => return item.expected("a width and a height, such as `[32, 48]`"),
    };
    Some(Located { value, span: item.span() })
}

fn read_animation(item: Item<'_>) -> Option<NamedFrames> {
    let frames = |list: Item<'_>| match list.list().len() {
        1..=limits::SPRITE_FRAMES => list.list().map(|frame| whole(frame, 0, i32::MAX.into())).collect(),
        _ => list.expected(&format!("a list of 1 to {} frames, such as `[0, 1, 2]`", limits::SPRITE_FRAMES)),
    };
    let name = item.key_name();
    if !item.raw().is_table() {
        return Some(NamedFrames { name, frames: frames(item)?, milliseconds: None });
    }
    item.table(|keys| {
        let milliseconds = keys.read("milliseconds", read_milliseconds);
        Some(NamedFrames { name, frames: frames(keys.need("frames", "an animation")?)?, milliseconds })
    })
}
