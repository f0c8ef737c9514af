//! What is on each shelf of the content browser.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use egui::{Context, Id};
use embercast_world::schema::cell;
use embercast_world::{name_of, shape_names};

use crate::document::is_in;
use crate::editor::tools::Placing;
use crate::editor::{Editor, Shelf};
use crate::preview::Picture;
use crate::room::keys::{self, keys};
use crate::room::prefab::{self, Prefab};
use crate::room::things::Sort;
use crate::room::{Point, shapes};
use crate::text::{Data, Keys};

/// What a click on a tile does.
pub(super) enum Pick {
    /// With whether it adds to a cell.
    Brush(Keys, bool),
    Place(Placing),
    Texture(String),
    Sound(String),
    /// A prefab that can't be read, and why.
    Broken(PathBuf, String),
}

/// What a tile shows.
pub(super) enum Face<'a> {
    Picture(Option<&'a Picture>),
    Icon(Sort),
    Outline(Vec<Point>),
    Plan(Arc<Prefab>),
    Sound,
}

pub(super) struct Item<'a> {
    pub(super) name: String,
    pub(super) face: Face<'a>,
    pub(super) pick: Pick,
}

fn pictured<'a>(name: &str, picture: Option<&'a Picture>, pick: Pick) -> Item<'a> {
    Item { name: name.into(), face: Face::Picture(picture), pick }
}

pub(super) fn items<'a>(context: &Context, editor: &'a Editor) -> Vec<Item<'a>> {
    let preview = &editor.preview;
    let entity = |keys: Keys| Pick::Place(Placing::Entity(keys));
    match editor.browser.shelf {
        Shelf::Basics | Shelf::Files => basics(editor),
        Shelf::Shapes => outlines(editor),
        Shelf::Prefabs => prefabs(context, editor),
        Shelf::Entities => {
            let kinds = preview.declared.kinds.keys().filter(|kind| *kind != "hero");
            kinds
                .map(|kind| {
                    pictured(kind, preview.sprite(kind, None), entity(keys([("kind", kind.as_str().into())])))
                })
                .collect()
        }
        Shelf::Scenery => {
            let prop = |name: &str| entity(keys([("kind", "prop".into()), ("sprite", name.into())]));
            preview.sprites.iter().map(|(name, picture)| pictured(name, Some(picture), prop(name))).collect()
        }
        Shelf::Textures => preview
            .textures
            .iter()
            .map(|(name, it)| pictured(name, Some(it), Pick::Texture(name.clone())))
            .collect(),
        Shelf::Tiles => {
            let tiles = preview.declared.tiles.iter().map(|(name, tile)| {
                let picture = tile.picture.as_ref().and_then(|texture| preview.textures.get(texture));
                pictured(name, picture, Pick::Brush(keys([("tile", name.as_str().into())]), true))
            });
            tiles.collect()
        }
        Shelf::Sounds => {
            let item = |name: &String| Item {
                name: name.clone(),
                face: Face::Sound,
                pick: Pick::Sound(name.clone()),
            };
            preview.sounds.iter().map(item).collect()
        }
    }
}

fn basics(editor: &Editor) -> Vec<Item<'_>> {
    let on = || Data::Flag(true);
    let cells = editor.last_sheet().map(|sheet| sheet.on(editor.storey));
    let mut brushes = vec![
        ("open", cell::FLOOR.holds.0, cells.map(|it| it.open().clone()).unwrap_or_default(), false),
        ("wall", cell::WALL.holds.0, cells.map_or(keys([("wall", on())]), |it| it.wall().clone()), false),
        ("door", "door", keys([("door", on())]), false),
        ("hinged door", "door", keys([("door", on()), ("opens", "swing".into())]), false),
        ("locked door", "door_gold", keys([("door", "door_gold".into()), ("key", "gold".into())]), false),
        ("glass", "glass", keys([("glass", on())]), false),
        ("portal", "portal", keys([("portal", editor.other_room())]), false),
        ("floor", "planks", keys([("floor", "planks".into())]), true),
        ("ceiling", "vault", keys([("ceiling", "vault".into())]), true),
        ("sky", "sky", keys([("ceiling", "sky".into())]), true),
        ("lawn", "grass", keys([("floor", "grass".into()), ("ceiling", "sky".into())]), false),
        ("step", "trim", keys([("low", 0.25.into())]), true),
        ("slope", "cobble", keys([("slope", "north".into()), ("rise", 0.25.into())]), true),
        ("water", "water", keys([("low", (-0.5).into()), ("water", (-0.125).into())]), true),
    ];
    brushes.extend((editor.storey > 0).then(|| ("hole", "", keys::hole(), false)));
    let brushes = brushes.into_iter().map(|(name, texture, keys, adds)| {
        pictured(name, editor.preview.textures.get(texture), Pick::Brush(keys, adds))
    });
    let things = [
        ("light", Sort::Light, Placing::Light),
        ("particles", Sort::Particles, Placing::Particles),
        ("spawn", Sort::Spawn, Placing::Spawn),
        ("camera mark", Sort::Mark, Placing::Mark),
    ];
    let things = things.map(|(name, sort, placing)| Item {
        name: name.into(),
        face: Face::Icon(sort),
        pick: Pick::Place(placing),
    });
    things.into_iter().chain(brushes).collect()
}

/// Each shape that has a name, made of the storey's plain wall.
fn outlines(editor: &Editor) -> Vec<Item<'_>> {
    let wall = editor.last_sheet().and_then(|sheet| sheet.on(editor.storey).wall().get("wall").cloned());
    let item = |name: &str| {
        let brush = keys([("wall", wall.clone().unwrap_or(Data::Flag(true))), ("shape", name.into())]);
        let corners = shapes::corners(&Data::Table(brush.clone()));
        Item {
            name: name.trim_start_matches("diagonal_").replace('_', " "),
            face: Face::Outline(corners),
            pick: Pick::Brush(brush, true),
        }
    };
    shape_names().filter(|name| *name != "full").map(item).collect()
}

/// The project's own come first, and hide stock ones of their names.
fn prefabs<'a>(context: &Context, editor: &'a Editor) -> Vec<Item<'a>> {
    type Known = BTreeMap<String, Arc<Prefab>>;
    let id = Id::unique("prefabs");
    let mut known: Known = context.data_mut(|data| data.remove_temp(id)).unwrap_or_default();
    let own = editor
        .document
        .texts()
        .iter()
        .filter(|(file, _)| is_in(file, "prefabs"))
        .map(|(file, text)| (&**file, &**text));
    let stock = prefab::STOCK.files().map(|file| (file.path(), file.contents_utf8().unwrap_or_default()));
    let mut items: Vec<Item<'a>> = Vec::new();
    for (file, text) in own.chain(stock) {
        let name = name_of(file);
        if items.iter().any(|item| item.name == name) {
            continue;
        }
        let kept = known.get(&name).filter(|prefab| *prefab.sheet.text == *text).cloned();
        items.push(match kept.map_or_else(|| Prefab::read(text.into()).map(Arc::new), Ok) {
            Ok(prefab) => {
                known.insert(name.clone(), prefab.clone());
                Item {
                    face: Face::Plan(prefab.clone()),
                    pick: Pick::Place(Placing::Prefab(name.clone(), prefab)),
                    name,
                }
            }
            Err(why) => pictured(&name, None, Pick::Broken(file.to_owned(), why.to_string())),
        });
    }
    context.data_mut(|data| data.insert_temp(id, known));
    items
}
