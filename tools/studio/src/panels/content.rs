//! The content browser: what can be painted and placed, and the project's files.

use egui::{
    Align2, Color32, FontId, Rect, Role, ScrollArea, Sense, Stroke, StrokeKind, TextEdit, Ui, Vec2,
    WidgetInfo, vec2,
};
use embercast_world::schema::cell;

use super::map_picture::{fitted, light_icon, particles_icon, sprite};
use crate::editor::Question;
use crate::editor::tools::{Placing, Tool};
use crate::editor::{Editor, Shelf};
use crate::preview::Picture;
use crate::room::SHAPES;
use crate::text::{Data, Keys};
use crate::theme;

const TILE: Vec2 = vec2(76.0, 84.0);

/// What a click on a tile takes up.
#[derive(Clone)]
enum Pick {
    /// With whether it adds to a cell.
    Brush(Keys, bool),
    Place(Placing),
}

pub(super) fn show(ui: &mut Ui, editor: &mut Editor) {
    ui.horizontal(|ui| {
        for shelf in
            [Shelf::Basics, Shelf::Entities, Shelf::Scenery, Shelf::Textures, Shelf::Tiles, Shelf::Files]
        {
            ui.selectable_value(&mut editor.browser.shelf, shelf, format!("{shelf:?}"));
        }
        ui.add(TextEdit::singleline(&mut editor.browser.search).hint_text("Search").desired_width(180.0));
    });
    let search = editor.browser.search.to_lowercase();
    ScrollArea::vertical().id_salt(editor.browser.shelf as u8).auto_shrink(false).show(ui, |ui| {
        if editor.browser.shelf == Shelf::Files {
            return files(ui, editor, &search);
        }
        let mut picked = None;
        ui.horizontal_wrapped(|ui| {
            for (name, picture, pick) in shelf(editor).into_iter().filter(|(name, ..)| name.contains(&search))
            {
                let is_in_hand = match &pick {
                    Pick::Brush(keys, _) => editor.tools.tool.paints() && *keys == editor.tools.brush,
                    Pick::Place(placing) => {
                        editor.tools.tool == Tool::Place && *placing == editor.tools.placing
                    }
                };
                if tile(ui, name, picture, is_in_hand) {
                    picked = Some(pick);
                }
            }
        });
        match picked {
            Some(Pick::Brush(keys, adds)) => editor.take_brush(keys, adds),
            Some(Pick::Place(placing)) => (editor.tools.tool, editor.tools.placing) = (Tool::Place, placing),
            None => {}
        }
    });
}

fn keys<const N: usize>(entries: [(&str, Data); N]) -> Keys {
    entries.into_iter().map(|(key, value)| (key.to_owned(), value)).collect()
}

fn shelf(editor: &Editor) -> Vec<(&str, Option<&Picture>, Pick)> {
    let preview = &editor.preview;
    let tools = &editor.tools;
    match editor.browser.shelf {
        Shelf::Basics | Shelf::Files => basics(editor),
        Shelf::Entities => {
            let kinds = preview.declared.kinds.keys().filter(|kind| *kind != "hero");
            let placed = |kind: &str| Pick::Place(Placing::Entity(keys([("kind", kind.into())])));
            kinds.map(|kind| (&**kind, sprite(preview, kind, None), placed(kind))).collect()
        }
        Shelf::Scenery => {
            let placed = |name: &str| {
                Pick::Place(Placing::Entity(keys([("kind", "prop".into()), ("sprite", name.into())])))
            };
            preview.sprites.iter().map(|(name, picture)| (&**name, Some(picture), placed(name))).collect()
        }
        Shelf::Textures => {
            // It goes on what the brush paints now: a wall, a door, glass, or else a surface of an open cell.
            let surfaces = SHAPES[..3].iter().chain(&["floor", "ceiling", "side"]);
            let surface = surfaces.copied().find(|key| tools.brush.contains_key(*key)).unwrap_or("floor");
            let brush = |name: &str| {
                Pick::Brush(
                    tools.brush.clone().into_iter().chain(keys([(surface, name.into())])).collect(),
                    tools.adds,
                )
            };
            preview.textures.iter().map(|(name, picture)| (&**name, Some(picture), brush(name))).collect()
        }
        Shelf::Tiles => {
            let tiles = preview.declared.tiles.iter().map(|(name, tile)| {
                let picture = tile.picture.as_ref().and_then(|texture| preview.textures.get(texture));
                (&**name, picture, Pick::Brush(keys([("tile", name.as_str().into())]), true))
            });
            tiles.collect()
        }
    }
}

fn basics(editor: &Editor) -> Vec<(&str, Option<&Picture>, Pick)> {
    let on = || Data::Flag(true);
    // What `.` and `#` are in this room, which is its own look.
    let own = |mark, usual: Keys| editor.last_sheet().map_or(usual, |sheet| sheet.cells.legend(mark).clone());
    let brushes = [
        ("open", cell::FLOOR.holds.0, own('.', Keys::new()), false),
        ("wall", cell::WALL.holds.0, own('#', keys([("wall", on())])), false),
        ("door", "door", keys([("door", on())]), false),
        ("locked door", "door_gold", keys([("door", "door_gold".into()), ("key", "gold".into())]), false),
        ("glass", "glass", keys([("glass", on())]), false),
        ("portal", "portal", keys([("portal", super::details::other_room(editor))]), false),
        ("floor", "planks", keys([("floor", "planks".into())]), true),
        ("ceiling", "vault", keys([("ceiling", "vault".into())]), true),
        ("sky", "sky", keys([("ceiling", "sky".into())]), true),
        ("step", "trim", keys([("low", 0.25.into())]), true),
        ("slope", "cobble", keys([("slope", "north".into()), ("rise", 0.25.into())]), true),
        ("water", "water", keys([("low", (-0.5).into()), ("water", (-0.125).into())]), true),
    ];
    let brushes = brushes.map(|(name, texture, keys, adds)| {
        (name, editor.preview.textures.get(texture), Pick::Brush(keys, adds))
    });
    let things = [
        ("light", Placing::Light),
        ("particles", Placing::Particles),
        ("spawn", Placing::Spawn),
        ("camera mark", Placing::Mark),
    ];
    things.map(|(name, placing)| (name, None, Pick::Place(placing))).into_iter().chain(brushes).collect()
}

fn tile(ui: &mut Ui, name: &str, picture: Option<&Picture>, is_in_hand: bool) -> bool {
    let (rect, response) = ui.allocate_exact_size(TILE, Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, name));
    let painter = ui.painter_at(rect);
    let fill = if is_in_hand {
        theme::ACCENT
    } else {
        Color32::from_gray(if response.hovered() { 0x48 } else { 0x33 })
    };
    let well = Rect::from_min_size(rect.min, vec2(TILE.x, 66.0)).shrink(2.0);
    painter.rect_filled(rect, 4, fill);
    painter.rect(well, 3, theme::WINDOW, Stroke::NONE, StrokeKind::Inside);
    match (picture, name) {
        (Some(picture), _) => fitted(&painter, picture, well.shrink(3.0)),
        (None, "light") => light_icon(&painter, well.center(), 20.0, theme::SELECTED),
        (None, "particles") => particles_icon(&painter, well.center(), 20.0),
        (None, "spawn") => _ = painter.circle_filled(well.center(), 14.0, theme::GOOD),
        (None, "camera mark") => drop(painter.rect_filled(
            Rect::from_center_size(well.center(), Vec2::splat(24.0)),
            3,
            theme::PATH,
        )),
        (None, _) => _ = painter.circle_stroke(well.center(), 14.0, Stroke::new(1.5, Color32::GRAY)),
    }
    painter.text(
        rect.center_bottom() - vec2(0.0, 3.0),
        Align2::CENTER_BOTTOM,
        name,
        FontId::proportional(11.5),
        Color32::WHITE,
    );
    response.clicked()
}

fn files(ui: &mut Ui, editor: &mut Editor, search: &str) {
    ui.add_enabled_ui(editor.document.lone().is_none(), |ui| {
        ui.horizontal(|ui| {
            if ui.button("Add script…").clicked() {
                editor.dialog = Some(Question::AddScript(String::new()).into());
            }
            if ui.button("Add mod…").clicked() {
                editor.dialog = Some(Question::AddMod(String::new(), false).into());
            }
        });
    });
    let files =
        editor.document.texts().keys().filter(|file| file.to_string_lossy().to_lowercase().contains(search));
    let clicked = files
        .filter(|file| ui.selectable_label(false, file.to_string_lossy()).clicked())
        .fold(None, |_, it| Some(it.clone()));
    clicked.into_iter().for_each(|file| editor.show_code(file, 1));
}
