//! Describes a game's kinds, tile types and art for the studio's panels.

use std::path::Path;

use embercast_files::{ArtCache, ArtLoader, Texture, TextureId};
use embercast_game::Game;
use embercast_sim::{DeclaredField, Rules};
use embercast_world::{Paint, units};
use gameplay_api::{Angle, Value};

use super::messages::{Art, Declaration, Declared, KindTable, Thumbnail, Variable};
use crate::text::Data;

/// Texels along a thumbnail's longer edge.
const THUMBNAIL: usize = 56;

pub(super) fn declared(rules: &Rules) -> Declared {
    let named = |name: &str, found: embercast_sim::Declaration<'_>| {
        let picture = found.picture.map(str::to_owned);
        let variables = found.fields.iter().map(variable).collect();
        let health = units::from_script_number(found.health);
        (name.to_owned(), Declaration { picture, health, acts: found.acts, variables })
    };
    Declared {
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
    let picture = |name: &str, ask: fn(&mut ArtLoader, &str) -> Option<TextureId>| {
        let mut loader = ArtLoader::new(files);
        let id = ask(&mut loader, name)?;
        loader.load(&mut ArtCache::default(), Path::new(name)).ok()?;
        Some((name.to_owned(), thumbnail(&with_its_glow(loader.art(), id))))
    };
    let texture = |name| picture(name, |loader, name| loader.paint(&Paint::Texture(name.into())).ok());
    let sprite =
        |name| picture(name, |loader, name| loader.sprite(name).ok()?.picture("idle", 0, Angle::EAST));
    Art {
        textures: files.texture_names().filter_map(texture).collect(),
        sprites: files.sprite_names().filter_map(sprite).collect(),
        sounds: game.sound_names().map(String::from).collect(),
    }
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
fn thumbnail(texture: &Texture) -> Thumbnail {
    let whole = [texture.width as usize, texture.height as usize];
    let size = whole.map(|edge| (edge * THUMBNAIL / whole[0].max(whole[1])).clamp(1, edge));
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
    Thumbnail { size, texels: (0..size[0] * size[1]).map(texel).collect() }
}
