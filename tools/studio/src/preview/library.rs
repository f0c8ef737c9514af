//! Describes a game's kinds, tile types and art for the studio's panels.

use std::path::Path;
use std::sync::Arc;

use embercast_files::{ArtCache, ArtLoader, Texture, TextureId};
use embercast_game::Game;
use embercast_game::settings::Binding;
use embercast_sim::{DeclaredField, Rules};
use embercast_world::{Paint, Problems, Source, name_of, units};
use gameplay_api::{Angle, Value};

use super::messages::{
    Art, Declaration, Declared, InputAction, KindTable, Reel, SpriteView, Thumbnail, Translated,
    Untranslated, Variable,
};
use crate::error::brief;
use crate::text::Data;

/// Texels along a thumbnail's longer edge.
const THUMBNAIL: usize = 56;
/// The same for a frame of a sprite that is looked at by itself, how many of those are shown, and for how long each.
const FRAME: usize = 192;
const MOST_FRAMES: usize = 64;
const USUAL_MILLISECONDS: u32 = 133;

pub(super) fn declared(game: &Game, rules: &Rules) -> Declared {
    let named = |name: &str, found: embercast_sim::Declaration<'_>| {
        let picture = found.picture.map(str::to_owned);
        let variables = found.fields.iter().map(variable).collect();
        let health = units::from_script_number(found.health);
        (name.to_owned(), Declaration { picture, health, acts: found.acts, variables })
    };
    let mods = rules.mods();
    let ids = || mods.list().iter().map(|info| info.id.as_str());
    let file_name =
        |source: &Arc<Source>| source.path().file_name().unwrap_or_default().to_string_lossy().into();
    let action = |binding: Binding| InputAction {
        controls: binding.controls.iter().map(|control| control.name().into()).collect(),
        word: binding.word,
        label: binding.label,
    };
    Declared {
        functions: rules.mod_functions().map(String::from).collect(),
        controllers: rules.controllers().map(String::from).collect(),
        mod_scripts: ids()
            .flat_map(|id| mods.scripts_of(id))
            .map(|it| (file_name(it), it.text().into()))
            .collect(),
        mod_screens: ids()
            .flat_map(|id| mods.screens_of(id))
            .map(|it| (name_of(it.path()), it.text().into()))
            .collect(),
        screens: rules.screens().names().map(String::from).collect(),
        languages: game.languages().known().iter().map(|language| language.code().into()).collect(),
        actions: Binding::all(game.mods()).into_iter().map(action).collect(),
        kinds: rules.kinds().filter_map(|name| Some(named(name, rules.declared_kind(name)?))).collect(),
        tiles: rules.tiles().filter_map(|name| Some(named(name, rules.declared_tile(name)?))).collect(),
        hud: rules.hud_fields().map(String::from).collect(),
        tables: rules.mods().kind_tables().iter().cloned().map(table).collect(),
        catalogue: rules.catalogue(),
    }
}

fn table(embercast_sim::KindTable { name, noun, field, like }: embercast_sim::KindTable) -> KindTable {
    KindTable { name, noun, field, like }
}

fn variable(field: &DeclaredField<'_>) -> Variable {
    let initial = match field.initial {
        Value::Number(number) => Some(Data::Number(units::from_script_number(number))),
        Value::Vector(it) => {
            Some(Data::List([it.x, it.y, it.z].map(|part| units::to_number(part).into()).into()))
        }
        Value::Name(_) => Some(field.spelling.unwrap_or_default().into()),
        Value::Entity(_) | Value::List(..) | Value::Map(..) => None,
    };
    let DeclaredField { computed, scripted, names_kind, .. } = *field;
    Variable { name: field.name.into(), help: field.help.into(), initial, computed, scripted, names_kind }
}

/// A picture that can't be read is left out; `check` reports it if a room uses it.
pub(super) fn art(game: &Game) -> Art {
    let files = game.art();
    let texture = |name: &str| {
        let mut loader = ArtLoader::new(files);
        let id = loader.paint(&Paint::Texture(name.into())).ok()?;
        loader.load(&mut ArtCache::default(), Path::new(name)).ok()?;
        Some((name.to_owned(), thumbnail(&with_its_glow(loader.art(), id), THUMBNAIL)))
    };
    let sprite = |name: &str| {
        let mut loader = ArtLoader::new(files);
        let frames = loader.sprite(name).ok()?;
        loader.load(&mut ArtCache::default(), Path::new(name)).ok()?;
        let picture = with_its_glow(loader.art(), frames.picture("idle", 0, Angle::EAST)?);
        let extent = extent(&picture).map(|texels| texels / f64::from(frames.texels_per_cell));
        Some((name.to_owned(), Thumbnail { extent, ..thumbnail(&picture, THUMBNAIL) }))
    };
    Art {
        textures: files.texture_names().filter_map(texture).collect(),
        sprites: files.sprite_names().filter_map(sprite).collect(),
        sounds: game.sound_names().map(String::from).collect(),
    }
}

/// In texels, how far what is not empty reaches from a sprite's middle, and from its bottom.
fn extent(picture: &Texture) -> [f64; 2] {
    let filled = (0..).zip(&picture.texels).filter(|(_, texel)| **texel != 0);
    let reach = |index: u32| {
        let aside = f64::from(index % picture.width) + 0.5 - f64::from(picture.width) / 2.0;
        [aside.abs(), f64::from(picture.height - index / picture.width)]
    };
    filled.map(|(index, _)| reach(index)).fold([0.0; 2], |a, b| [a[0].max(b[0]), a[1].max(b[1])])
}

pub(super) fn reel(game: &Game, view: &SpriteView) -> Option<Reel> {
    let mut loader = ArtLoader::new(game.art());
    let sprite = loader.sprite(&view.sprite).ok()?;
    loader.load(&mut ArtCache::default(), Path::new(&view.sprite)).ok()?;
    let mut animations = sprite.animations();
    let (animation, sides) =
        sprite.animations().find(|(name, _)| *name == view.animation).or(animations.next())?;
    let viewer = units::from_degrees(360.0 * view.side as f64 / sides as f64);
    let frame = |number: usize| {
        let picture = with_its_glow(loader.art(), sprite.picture(animation, number as u32, viewer)?);
        Some((
            thumbnail(&picture, FRAME),
            sprite.milliseconds(animation, number).unwrap_or(USUAL_MILLISECONDS),
        ))
    };
    Some(Reel {
        animations: sprite.animations().map(|(name, sides)| (name.to_owned(), sides)).collect(),
        frames: (0..sprite.frames(animation).min(MOST_FRAMES)).filter_map(frame).collect(),
    })
}

/// Each language that has a file, but for the one that the texts are written in.
pub(super) fn languages(game: &Game) -> Result<Vec<Translated>, String> {
    let texts = game.texts().map_err(|problems| problems.first().map(brief).unwrap_or_default())?;
    let texts = texts.distinct();
    let root = game.project().root().unwrap_or(Path::new(""));
    let translated = |language: &embercast_words::Language| {
        let words = game.languages().words(language, &mut Problems::default());
        let untranslated = |group: &Vec<&embercast_words::Phrase>| Untranslated {
            text: group[0].text.clone(),
            plural: group.iter().find_map(|phrase| phrase.plural.clone()),
            place: group.iter().filter_map(|phrase| phrase.place.as_ref()).find_map(|(source, span)| {
                Some((source.path().strip_prefix(root).ok()?.to_owned(), source.line_of(span.start)))
            }),
        };
        let mut missing: Vec<Untranslated> =
            texts.iter().filter(|group| !words.has(&group[0].text)).map(untranslated).collect();
        missing.sort_by_key(|text| text.place.is_none());
        Translated { code: language.code().into(), texts: texts.len(), missing }
    };
    let known = game.languages().known().iter();
    Ok(known.filter(|language| **language != Default::default()).map(translated).collect())
}

/// The loader keeps what glows in a sprite as another picture, of the same size.
fn with_its_glow(art: &embercast_files::Art, id: TextureId) -> Texture {
    let mut texture = art.textures[usize::from(id.0)].as_ref().clone();
    let layer = art.glows.get(&id).and_then(|glow| glow.layer());
    let added = layer.iter().flat_map(|layer| &art.textures[usize::from(layer.0)].texels);
    for (texel, glow) in texture.texels.iter_mut().zip(added) {
        let [own, glow] = [*texel, *glow].map(u32::to_be_bytes);
        *texel = u32::from_be_bytes(std::array::from_fn(|at| own[at].saturating_add(glow[at])));
    }
    texture
}

/// Each texel is the mean of those that it covers.
fn thumbnail(texture: &Texture, longest: usize) -> Thumbnail {
    let whole = [texture.width as usize, texture.height as usize];
    let size = whole.map(|edge| (edge * longest / whole[0].max(whole[1])).clamp(1, edge));
    let covered = |axis: usize, at: usize| at * whole[axis] / size[axis]..(at + 1) * whole[axis] / size[axis];
    let texel = |index: usize| {
        let columns = covered(0, index % size[0]);
        let rows = covered(1, index / size[0]);
        let (count, mut sums) = (columns.len() * rows.len(), [0; 4]);
        for texel in rows.flat_map(|row| &texture.texels[row * whole[0]..][columns.clone()]) {
            sums.iter_mut().zip(texel.to_be_bytes()).for_each(|(sum, channel)| *sum += usize::from(channel));
        }
        u32::from_be_bytes(sums.map(|sum| (sum / count) as u8))
    };
    Thumbnail { size, texels: (0..size[0] * size[1]).map(texel).collect(), extent: [0.0; 2] }
}
