//! The content browser: what can be painted and placed, and the project's sounds and files.

mod shelves;

use egui::{
    Align2, Color32, FontId, Painter, Rect, Role, ScrollArea, Sense, Shape, Stroke, TextEdit, Ui, Vec2,
    WidgetInfo, vec2,
};
use embercast_files::{FONT_ENDINGS, Formats};
use shelves::{Face, Item, Pick};

use super::icons;
use crate::editor::tools::{Placing, Tool};
use crate::editor::{Editor, Question, Shelf, Tab};
use crate::preview::SpriteView;
use crate::room::prefab::Prefab;
use crate::room::shapes::{self, BLOCKS};
use crate::room::{Point, middle};
use crate::text::Data;
use crate::theme;

const TILE: Vec2 = vec2(76.0, 84.0);
const SHELVES: [Shelf; 9] = {
    use Shelf::{Basics, Entities, Files, Prefabs, Scenery, Shapes, Sounds, Textures, Tiles};
    [Basics, Shapes, Prefabs, Entities, Scenery, Textures, Tiles, Sounds, Files]
};

pub(super) fn show(ui: &mut Ui, editor: &mut Editor) {
    ui.horizontal(|ui| {
        for shelf in SHELVES {
            if ui.selectable_value(&mut editor.browser.shelf, shelf, format!("{shelf:?}")).clicked() {
                editor.browser.search.clear();
            }
        }
        ui.add(TextEdit::singleline(&mut editor.browser.search).hint_text("Search").desired_width(160.0));
        if ui
            .button("Add files…")
            .on_hover_text("Pictures, sounds and fonts. You can also drop them on the window")
            .clicked()
        {
            let endings = [Formats::PICTURES.endings, &embercast_sounds::EXTENSIONS, &FONT_ENDINGS].concat();
            editor.picker.files(Editor::ADDING_FILES, "Pictures, sounds and fonts", &endings);
        }
    });
    let search = editor.browser.search.to_lowercase();
    ScrollArea::vertical().id_salt(editor.browser.shelf as u8).auto_shrink(false).show(ui, |ui| {
        if editor.browser.shelf == Shelf::Files {
            return files(ui, editor, &search);
        }
        let mut picked = None;
        ui.horizontal_wrapped(|ui| {
            for item in
                shelves::items(ui.ctx(), editor).into_iter().filter(|item| item.name.contains(&search))
            {
                if tile(ui, editor, &item) {
                    picked = Some(item.pick);
                }
            }
        });
        picked.into_iter().for_each(|pick| take_up(editor, pick));
    });
}

fn take_up(editor: &mut Editor, pick: Pick) {
    match pick {
        Pick::Brush(keys, adds) => editor.take_brush(keys, adds),
        Pick::Sound(name) => editor.preview.wanted_sound = Some(name),
        Pick::Broken(file, why) => {
            editor.complain(format!("{}: {why}", file.display()));
            editor.show_code(file, 1);
        }
        Pick::Place(placing) => {
            if let Placing::Entity(keys) = &placing {
                let kind = keys
                    .get("kind")
                    .and_then(Data::text)
                    .and_then(|kind| editor.preview.declared.kinds.get(kind));
                let sprite =
                    keys.get("sprite").and_then(Data::text).or(kind.and_then(|it| it.picture.as_deref()));
                editor.preview.reel.wanted =
                    sprite.map(|sprite| SpriteView { sprite: sprite.into(), ..SpriteView::default() });
                editor.wanted_tab = sprite.map(|_| Tab::Sprite);
            }
            editor.take_to_place(placing);
        }
        // With a brush in hand, it goes on what that paints: a wall, a door, glass, or else a surface of an open cell.
        Pick::Texture(name) if editor.tools.tool.paints() => {
            let tools = &mut editor.tools;
            let mut surfaces = BLOCKS[..3].iter().chain(&["floor", "ceiling", "side"]).copied();
            let surface = surfaces.find(|key| tools.brush.contains_key(*key)).unwrap_or("floor");
            tools.brush.insert(surface.into(), name.as_str().into());
            tools.texture = name;
        }
        Pick::Texture(name) => {
            editor.tools.tool = Tool::Texture;
            editor.tools.texture = name;
        }
    }
}

fn tile(ui: &mut Ui, editor: &Editor, Item { name, face, pick }: &Item<'_>) -> bool {
    let (rect, response) = ui.allocate_exact_size(TILE, Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, name));
    if !ui.is_rect_visible(rect) {
        return response.clicked();
    }
    let tools = &editor.tools;
    let is_in_hand = match pick {
        Pick::Brush(keys, _) => tools.tool.paints() && *keys == tools.brush,
        Pick::Place(placing) => tools.tool == Tool::Place && *placing == tools.placing,
        Pick::Texture(name) => (tools.tool == Tool::Texture || tools.tool.paints()) && *name == tools.texture,
        Pick::Sound(_) | Pick::Broken(..) => false,
    };
    let painter = ui.painter_at(rect);
    let fill = if is_in_hand {
        theme::ACCENT
    } else {
        Color32::from_gray(if response.hovered() { 0x48 } else { 0x33 })
    };
    let well = Rect::from_min_size(rect.min, vec2(TILE.x, 66.0)).shrink(2.0);
    painter.rect_filled(rect, 4, fill);
    painter.rect_filled(well, 3, theme::WINDOW);
    let inner = Rect::from_center_size(well.center(), Vec2::splat(well.height() - 8.0));
    match face {
        Face::Picture(Some(picture)) => icons::fitted(&painter, picture, well.shrink(3.0)),
        Face::Picture(None) => {
            _ = painter.circle_stroke(well.center(), 14.0, Stroke::new(1.5, Color32::GRAY))
        }
        Face::Icon(sort) => icons::sort(&painter, *sort, well.center(), 18.0, theme::SELECTED),
        Face::Outline(corners) => {
            painter.rect_filled(inner, 0, theme::PANEL);
            polygon(&painter, inner, corners.iter().copied(), theme::TEXT);
        }
        Face::Plan(prefab) => plan(&painter, editor, prefab, inner),
        Face::Sound => {
            polygon(&painter, inner, [[0.35, 0.25], [0.75, 0.5], [0.35, 0.75]].into_iter(), theme::GOOD)
        }
    }
    let label = painter.layout_no_wrap(name.clone(), FontId::proportional(11.5), Color32::WHITE);
    let place = Align2::CENTER_BOTTOM.anchor_size(rect.center_bottom() - vec2(0.0, 3.0), label.size());
    painter.galley(place.min.max(rect.min), label, Color32::WHITE);
    response.on_hover_text(name).clicked()
}

/// Its corners are shares of a rectangle.
fn polygon(painter: &Painter, within: Rect, corners: impl Iterator<Item = Point>, fill: Color32) {
    let corners = corners.map(|[x, y]| within.lerp_inside(vec2(x as f32, y as f32)));
    painter.add(Shape::convex_polygon(corners.collect(), fill, Stroke::new(0.5, Color32::BLACK)));
}

/// A prefab's lowest storey, from above.
fn plan(painter: &Painter, editor: &Editor, prefab: &Prefab, within: Rect) {
    const MOST_CELLS: usize = 1024;
    let cells = prefab.sheet.on(0);
    let edge = f64::from(cells.width.max(cells.height));
    let share = |[x, y]: Point| [x / edge, y / edge];
    let colour = |table: &Data| {
        let texture = BLOCKS.iter().chain(&["floor"]).find_map(|key| table.text_of(key));
        texture.and_then(|name| icons::colour(name).or(Some(editor.preview.textures.get(name)?.mean)))
    };
    for cell in cells.area().cells().filter(|cell| cells.is_defined(*cell)).take(MOST_CELLS) {
        let Some(own) = cells.get(cell) else { continue };
        let placed = |[x, y]: Point| share([middle(cell)[0] + x - 0.5, middle(cell)[1] + y - 0.5]);
        let whole = shapes::block(own).map(|_| colour(&Data::Table(own.clone())).unwrap_or(Color32::GRAY));
        polygon(
            painter,
            within,
            [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].into_iter().map(placed),
            whole.unwrap_or(theme::PANEL),
        );
        for shape in shapes::in_drawing_order(own) {
            let fill = colour(&shape).unwrap_or(Color32::GRAY).lerp_to_gamma(Color32::WHITE, 0.25);
            polygon(painter, within, shapes::corners(&shape).into_iter().map(placed), fill);
        }
    }
    let radius = (within.width() / edge as f32 * 0.4).clamp(3.0, 24.0);
    for thing in prefab.sheet.things.iter().rev().take(MOST_CELLS) {
        let [x, y] = share(thing.at);
        let at = within.lerp_inside(vec2(x as f32, y as f32));
        match editor
            .preview
            .sprite(thing.data.text_of("kind").unwrap_or_default(), thing.data.text_of("sprite"))
        {
            Some(picture) => {
                icons::fitted(painter, picture, Rect::from_center_size(at, Vec2::splat(radius * 2.0)))
            }
            None => icons::sort(painter, thing.sort, at, radius / 2.0, icons::light_colour(thing)),
        }
    }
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
