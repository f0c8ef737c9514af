//! Cuts a sprite's files into its animations, their frames and their sides.

use std::collections::BTreeMap;

use embercast_world::{Problem, Problems, limits};
use glam::UVec2;

use super::names::{FrameName, IDLE};
use super::picture::{Cut, PictureFile};
use super::recipe::Recipe;
use super::style::SpriteStyle;

/// One frame of an animation.
#[derive(Clone, Debug, Default)]
pub(super) struct FrameRecipes {
    /// By their numbers, clockwise from the front.
    pub(super) sides: BTreeMap<u32, Recipe>,
    /// How long it shows, if the art says.
    pub(super) milliseconds: Option<u32>,
}

/// A sprite's animations, each with its frames by their numbers. None is empty, at any level.
pub(super) type Animations = BTreeMap<String, BTreeMap<u32, FrameRecipes>>;

/// The frames of a file that has several, or is a sheet.
struct Strip {
    /// Each with its sides, and its own duration.
    frames: Vec<(Vec<Cut>, Option<u32>)>,
    tags: Vec<(String, Vec<u32>)>,
}

/// The animations that some files make. A file of several frames gives only animations that no stills do.
pub(super) fn cut(
    files: &BTreeMap<FrameName, Recipe>,
    style: Option<&SpriteStyle>,
) -> Result<Animations, Problems> {
    let mut stills = Animations::new();
    let mut animations = Animations::new();
    let named = style.map_or(&[][..], |style| &style.animations);
    if let Some((style, first)) = style.zip(named.first()).filter(|_| files.len() > 1) {
        let why =
            "`animations` are for a sprite that is one file; in a folder, each file is named for its own";
        return Err(style.problem(&first.name.span, why.into()).into());
    }
    for (name, recipe) in files {
        let Some(strip) = recipe.file().map(|file| Strip::of(file, style)).transpose()?.flatten() else {
            let frame = stills.entry(name.animation.clone()).or_default().entry(name.frame).or_default();
            frame.sides.insert(name.side, recipe.clone());
            continue;
        };
        // The number that ends the name of a whole animation is its side.
        let mut add = |name: &FrameName, numbers: &[u32], milliseconds: Option<u32>| {
            let frames = animations.entry(name.animation.clone()).or_default();
            for (place, number) in (0..).zip(numbers) {
                let (sides, own_time) = &strip.frames[*number as usize];
                let frame = frames.entry(place).or_default();
                frame.milliseconds = milliseconds.or(*own_time);
                frame.sides.extend((name.frame..).zip(sides.iter().map(|cut| recipe.cut(*cut))));
            }
        };
        for (tag, numbers) in &strip.tags {
            if !named.iter().any(|animation| *animation.name == *tag) {
                add(&FrameName::exact(tag), numbers, None);
            }
        }
        for (animation, style) in named.iter().zip(style.into_iter().cycle()) {
            let count = strip.frames.len();
            if let Some(beyond) = animation.frames.iter().find(|number| number.value as usize >= count) {
                let mut why =
                    format!("there is no frame {}: they count from 0 to {}", beyond.value, count - 1);
                if *animation.name == "milliseconds" {
                    why += "; if this is for the whole file, move it above `[animations]`";
                }
                return Err(style.problem(&beyond.span, why).into());
            }
            let numbers: Vec<u32> = animation.frames.iter().map(|number| number.value).collect();
            add(&FrameName::exact(&animation.name), &numbers, animation.milliseconds);
        }
        if strip.tags.is_empty() && named.is_empty() {
            add(name, &Vec::from_iter(0..strip.frames.len() as u32), None);
        } else if !animations.contains_key(IDLE) && name.animation == IDLE {
            let sides = (0..).zip(strip.frames[0].0.iter().map(|cut| recipe.cut(*cut))).collect();
            animations.insert(IDLE.into(), [(0, FrameRecipes { sides, milliseconds: None })].into());
        }
    }
    animations.extend(stills);
    for (frame, style) in
        animations.values_mut().flat_map(BTreeMap::values_mut).zip(style.into_iter().cycle())
    {
        frame.milliseconds = frame.milliseconds.or(style.milliseconds);
        if style.mirror {
            add_mirrored_sides(&mut frame.sides);
        }
    }
    Ok(animations)
}

/// The sides go from the front to the back. This carries them on round to the front again.
fn add_mirrored_sides(sides: &mut BTreeMap<u32, Recipe>) {
    let drawn: Vec<Recipe> = std::mem::take(sides).into_values().collect();
    let between = drawn.get(1..drawn.len() - 1).unwrap_or_default();
    let mirrored = between.iter().rev().map(Recipe::mirrored);
    sides.extend((0..).zip(drawn.iter().cloned().chain(mirrored)));
}

impl Strip {
    /// There is none in a plain still. One that can't be read is taken for that, and is reported when it is decoded.
    fn of(file: &PictureFile, style: Option<&SpriteStyle>) -> Result<Option<Self>, Problem> {
        if file.is_stock() {
            return Ok(None);
        }
        let Ok(outline) = file.outline() else { return Ok(None) };
        if let Some((style, frame)) = style.and_then(|style| Some((style, style.frame.as_ref()?))) {
            let size = outline.size;
            let name = file.path.file_name().unwrap_or_default().display();
            if size % frame.value != UVec2::ZERO {
                let why =
                    format!("`{name}` is {} × {} texels, which is no whole number of frames", size.x, size.y);
                return Err(style.problem(&frame.span, why));
            }
            let tiles = size / frame.value;
            if !tiles.y.is_multiple_of(style.sides.value) {
                let why = format!("`{name}` has {} rows of frames, and each side needs as many", tiles.y);
                return Err(style.problem(&style.sides.span, why));
            }
            if tiles.element_product() as usize > limits::SPRITE_FRAMES {
                let why = format!(
                    "this cuts `{name}` into more than the limit of {} frames",
                    limits::SPRITE_FRAMES
                );
                return Err(style.problem(&frame.span, why));
            }
            return Self::of_sheet(file, tiles, style).map(Some);
        }
        let frame = |(frame, time): (u32, &u32)| (vec![Cut { frame, ..Cut::WHOLE }], Some(*time));
        let mut frames: Vec<_> = (0..).zip(&outline.durations).map(frame).collect();
        if frames.is_empty() && style.is_some_and(|style| !style.animations.is_empty()) {
            frames.push((vec![Cut::WHOLE], None));
        }
        Ok((!frames.is_empty()).then(|| Self { frames, tags: outline.tags.clone() }))
    }

    /// Frames are counted along the rows. With several sides, the rows under a frame's are its other sides.
    fn of_sheet(file: &PictureFile, tiles: UVec2, style: &SpriteStyle) -> Result<Self, Problem> {
        let sides = style.sides.value;
        let frame = |number: u32| {
            let first = number / tiles.x * sides * tiles.x + number % tiles.x;
            let side = |side: u32| Cut { tiles, tile: first + side * tiles.x, ..Cut::WHOLE };
            ((0..sides).map(side).collect::<Vec<Cut>>(), None)
        };
        let mut frames: Vec<_> = (0..tiles.element_product() / sides).map(frame).collect();
        if style.animations.is_empty() {
            let sheet = file.frames()?;
            let is_blank = |cut: &Cut| cut.of(&sheet).texels.iter().all(|texel| *texel == 0);
            let last_drawn = frames.iter().rposition(|(sides, _)| !sides.iter().all(is_blank));
            frames.truncate(last_drawn.unwrap_or(0) + 1);
        }
        Ok(Self { frames, tags: Vec::new() })
    }
}
