//! Draws a room from above. The work is bounded by the panel's size, and not by the room's.

use std::collections::BTreeMap;

use egui::{
    Align2, Color32, ColorImage, FontId, Mesh, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, TextureId,
    TextureOptions, Vec2, pos2, vec2,
};
use embercast_world::Colour;
use embercast_world::schema::{cell, things::RADIUS};

use crate::editor::map::{Overview, View};
use crate::editor::tools::{Drag, Tool};
use crate::editor::{Editor, Selection};
use crate::preview::{Picture, Preview};
use crate::room::things::{Sort, Thing, degrees};
use crate::room::{Area, SHAPES, Sheet, shapes};
use crate::text::{Data, Keys};
use crate::theme;

/// With fewer points than these to a cell, each is one colour; and has no text.
const TEXTURED: f32 = 10.0;
const LABELLED: f32 = 26.0;
pub(super) const WHOLE: Rect = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
const WATER: Color32 = Color32::from_rgb(0x40, 0x90, 0xff);

/// How one sort of cell is drawn.
struct Look<'a> {
    picture: Option<&'a Picture>,
    tint: Color32,
    outline: Option<Color32>,
    /// The corners of each of its shapes, with that one's colour.
    shapes: Vec<(Vec<[f64; 2]>, Color32)>,
}

fn colour(text: &str) -> Option<Color32> {
    Colour::parse(text).map(|Colour { rgb: [r, g, b], .. }| Color32::from_rgb(r, g, b))
}

impl<'a> Look<'a> {
    fn of(keys: &Keys, sheet: &Sheet, preview: &'a Preview) -> Self {
        let text = |key: &str| keys.get(key).and_then(Data::text);
        let tile = text("tile").and_then(|tile| preview.declared.tiles.get(tile)?.picture.as_deref());
        let usual = sheet.cells.legend('.').get("floor").and_then(Data::text).unwrap_or(cell::FLOOR.holds.0);
        let is_whole = |shape: &str| !shapes::is_shaped(keys) || matches!(shape, "door" | "portal");
        let shape = SHAPES.into_iter().find(|shape| keys.contains_key(*shape) && is_whole(shape));
        let (paint, outline) = match shape {
            Some("wall") => {
                (text("wall").unwrap_or(cell::WALL.holds.0), keys.get("push").map(|_| theme::GOOD))
            }
            Some("glass") => (text("glass").unwrap_or(cell::GLASS.holds.0), Some(WATER)),
            Some("door") => (
                text("door").unwrap_or(cell::DOOR.holds.0),
                Some(if text("key").is_some() { Color32::GOLD } else { theme::TEXT }),
            ),
            Some(_) => (cell::PORTAL_TEXTURE, Some(theme::PATH)),
            None => (text("floor").or(tile).unwrap_or(usual), None),
        };
        // Floors are darker than walls, and the lower the darker.
        let low = keys.get("low").and_then(Data::number).unwrap_or(0.0);
        let shade = if shape.is_some() { 255 } else { (105.0 + low * 70.0).clamp(50.0, 190.0) as u8 };
        let tint = Color32::from_gray(shade) * colour(paint).unwrap_or(Color32::WHITE);
        let tint = if keys.contains_key("water") { tint.lerp_to_gamma(WATER, 0.7) } else { tint };
        let drawn = |shape: &Data| {
            let paint = shape.text_of("wall").unwrap_or(cell::WALL.holds.0);
            let mean = preview.textures.get(&paint.to_lowercase()).map(|picture| picture.mean);
            let fill = shape.get("glass").map(|_| WATER).or(colour(paint)).or(mean);
            (shapes::corners(shape), fill.unwrap_or(Color32::GRAY))
        };
        let shapes = shapes::listed(keys).iter().map(drawn).collect();
        Self { picture: preview.textures.get(&paint.to_lowercase()), tint, outline, shapes }
    }

    fn flat(&self) -> Color32 {
        self.outline.unwrap_or(self.picture.map_or(self.tint, |picture| picture.mean * self.tint))
    }
}

pub(super) fn paint(
    painter: &Painter,
    view: View,
    sheet: &Sheet,
    editor: &mut Editor,
    pointer: Option<Pos2>,
) {
    painter.rect_filled(painter.clip_rect(), 0, theme::WELL);
    let looks: Vec<Look<'_>> =
        sheet.cells.palette.iter().map(|keys| Look::of(keys, sheet, &editor.preview)).collect();
    if view.scale < TEXTURED {
        let flats: Vec<Color32> = looks.iter().map(Look::flat).collect();
        editor.map.overview.take_if(|known| known.0 != sheet.text || known.1 != flats);
        let Overview(.., texture) = editor.map.overview.get_or_insert_with(|| {
            let size = [sheet.cells.width, sheet.cells.height].map(|edge| edge as usize);
            let image = ColorImage::new(
                size,
                sheet.cells.indices.iter().map(|index| flats[*index as usize]).collect(),
            );
            Overview(
                sheet.text.clone(),
                flats,
                painter.ctx().load_texture("overview", image, TextureOptions::NEAREST),
            )
        });
        painter.image(texture.id(), view.rect(sheet.cells.area()), WHOLE, Color32::WHITE);
    } else {
        cells(painter, view, sheet, &looks, &editor.preview);
    }
    connections(painter, view, sheet);
    let selected = editor.selected_thing(sheet).map(|thing| &thing.address);
    let reach = painter.clip_rect().expand(view.handle());
    for thing in sheet.things.iter().filter(|thing| reach.contains(view.to_screen(thing.at))) {
        draw_thing(painter, view, thing, &editor.preview, Some(&thing.address) == selected);
    }
    let outline = |area, width, colour| {
        painter.rect_stroke(view.rect(area), 0, Stroke::new(width, colour), StrokeKind::Outside)
    };
    if let Selection::Cells(area) = editor.selection {
        outline(area, 2.0, theme::SELECTED);
    }
    if let Some(cell) = editor.map.hovered.filter(|_| editor.tools.tool != Tool::Link) {
        outline(Area::between(cell, cell), 1.0, Color32::WHITE);
    }
    if let (Some(Drag::Link(from)), Some(pointer)) = (&editor.tools.drag, pointer) {
        painter.line_segment([view.to_screen(from.at), pointer], Stroke::new(2.0, theme::SELECTED));
    }
    if let Some(pose) = editor.preview.frame.as_ref().map(|frame| frame.pose) {
        let eye = view.to_screen([pose.at[0], pose.at[1]]);
        let edge = |turn: f64| eye + heading(pose.facing + turn) * 34.0;
        painter.add(Shape::convex_polygon(
            vec![eye, edge(-35.0), edge(35.0)],
            Color32::from_white_alpha(36),
            Stroke::NONE,
        ));
    }
}

fn heading(degrees: f64) -> Vec2 {
    Vec2::angled(degrees.to_radians() as f32)
}

fn cells(painter: &Painter, view: View, sheet: &Sheet, looks: &[Look<'_>], preview: &Preview) {
    let corner = |at: Pos2| view.to_room(at).map(|along| along.floor() as i32);
    let seen = Area::between(corner(painter.clip_rect().min), corner(painter.clip_rect().max));
    let seen = || {
        seen.cells().filter_map(|cell| Some((view.rect(Area::between(cell, cell)), sheet.cells.index(cell)?)))
    };
    let mut meshes: BTreeMap<TextureId, Mesh> = BTreeMap::new();
    for (rect, Look { picture, tint, .. }) in seen().map(|(rect, index)| (rect, &looks[index])) {
        let (id, part) =
            picture.map_or((TextureId::default(), Rect::ZERO), |picture| (picture.texture.id(), WHOLE));
        meshes.entry(id).or_insert_with(|| Mesh::with_texture(id)).add_rect_with_uv(
            rect.shrink(0.5),
            part,
            *tint,
        );
    }
    painter.extend(meshes.into_values().map(Shape::mesh));
    for (rect, index) in seen() {
        let keys = &sheet.cells.palette[index];
        if let Some(colour) = looks[index].outline {
            painter.rect_stroke(rect, 0, Stroke::new(1.5, colour), StrokeKind::Inside);
        }
        for (corners, fill) in &looks[index].shapes {
            let corners = corners.iter().map(|[x, y]| rect.lerp_inside(vec2(*x as f32, *y as f32)));
            painter.add(Shape::convex_polygon(corners.collect(), *fill, Stroke::new(1.0, theme::TEXT)));
        }
        if let Some(kind) = keys.get("entity").and_then(Data::text) {
            entity(painter, rect.center(), view.handle(), sprite(preview, kind, None));
        }
        if view.scale < LABELLED {
            continue;
        }
        let way = keys.get("slope").or(keys.get("facing").filter(|_| keys.contains_key("tile")));
        if let Some(way) = way.and_then(degrees).map(|way| heading(way) * view.scale * 0.5) {
            painter.arrow(rect.center() - way / 2.0, way, Stroke::new(1.5, theme::TEXT));
        }
        if let Some(low) = keys.get("low").and_then(Data::number) {
            let corner = rect.left_bottom() + vec2(2.0, -1.0);
            painter.text(
                corner,
                Align2::LEFT_BOTTOM,
                format!("{low}"),
                FontId::proportional(9.0),
                theme::TEXT,
            );
        }
    }
}

/// The links between entities, and the camera paths.
fn connections(painter: &Painter, view: View, sheet: &Sheet) {
    let entities = || sheet.things.iter().filter(|thing| thing.sort == Sort::Entity);
    let named: BTreeMap<String, &Thing> =
        entities().filter_map(|it| Some((it.data.text_of("name")?.to_lowercase(), it))).collect();
    let join = |a: &Thing, b: &Thing, colour| {
        painter.line_segment([view.to_screen(a.at), view.to_screen(b.at)], Stroke::new(1.5, colour));
    };
    for from in entities() {
        from.data
            .text_of("link")
            .and_then(|name| named.get(&name.to_lowercase()))
            .into_iter()
            .for_each(|to| join(from, to, theme::GOOD));
    }
    for [a, b] in sheet.things.array_windows() {
        if a.sort == Sort::Mark && a.address.start(2) == b.address.start(2) {
            join(a, b, theme::PATH);
        }
    }
}

/// The picture of an entity of some kind, unless it has a sprite of its own.
pub(super) fn sprite<'a>(preview: &'a Preview, kind: &str, own: Option<&str>) -> Option<&'a Picture> {
    let of_kind = || preview.declared.kinds.get(&kind.to_lowercase())?.picture.as_deref();
    preview.sprites.get(&own.or_else(of_kind)?.to_lowercase())
}

/// Draws a picture as large as fits.
pub(super) fn fitted(painter: &Painter, picture: &Picture, within: Rect) {
    let size = picture.texture.size_vec2();
    let rect = Rect::from_center_size(within.center(), size * (within.size() / size).min_elem());
    painter.image(picture.texture.id(), rect, WHOLE, Color32::WHITE);
}

fn entity(painter: &Painter, at: Pos2, radius: f32, picture: Option<&Picture>) {
    painter.circle(at, radius * 1.15, Color32::from_black_alpha(190), Stroke::new(1.0, theme::TEXT));
    picture
        .into_iter()
        .for_each(|picture| fitted(painter, picture, Rect::from_center_size(at, Vec2::splat(radius * 2.0))));
}

pub(super) fn light_colour(light: &Thing) -> Color32 {
    light.data.text_of("color").and_then(colour).unwrap_or(Color32::WHITE)
}

/// A small sun.
pub(super) fn light_icon(painter: &Painter, at: Pos2, radius: f32, colour: Color32) {
    painter.circle(at, radius * 0.5, colour, Stroke::new(1.0, Color32::BLACK));
    for ray in (0..8).map(|eighth| heading(f64::from(eighth) * 45.0) * radius) {
        painter.line_segment([at + ray * 0.7, at + ray * 1.1], Stroke::new(1.2, colour));
    }
}

pub(super) fn particles_icon(painter: &Painter, at: Pos2, radius: f32) {
    for third in 0..3 {
        painter.circle_filled(
            at + heading(f64::from(third) * 120.0 + 30.0) * radius * 0.6,
            radius * 0.25,
            theme::BAD,
        );
    }
}

fn draw_thing(painter: &Painter, view: View, thing: &Thing, preview: &Preview, is_selected: bool) {
    let at = view.to_screen(thing.at);
    let radius = view.handle();
    let facing = thing.data.get("facing").and_then(degrees).or((thing.sort == Sort::Spawn).then_some(0.0));
    if let Some(facing) = facing {
        painter.arrow(at, heading(facing) * radius * 2.2, Stroke::new(1.5, Color32::WHITE));
    }
    match thing.sort {
        Sort::Entity => {
            entity(
                painter,
                at,
                radius,
                sprite(preview, thing.data.text_of("kind").unwrap_or(""), thing.data.text_of("sprite")),
            );
        }
        Sort::Light => light_icon(painter, at, radius, light_colour(thing)),
        Sort::Particles => particles_icon(painter, at, radius),
        Sort::Spawn => _ = painter.circle(at, radius * 0.8, theme::GOOD, Stroke::new(1.0, Color32::BLACK)),
        Sort::Mark => {
            _ = painter.rect_filled(Rect::from_center_size(at, Vec2::splat(radius * 1.2)), 2, theme::PATH)
        }
    }
    if thing.storey() > 0 {
        let corner = at + vec2(radius, -radius);
        painter.text(corner, Align2::LEFT_CENTER, thing.storey(), FontId::proportional(11.0), Color32::WHITE);
    }
    if is_selected {
        painter.circle_stroke(at, radius * 1.4, Stroke::new(2.0, theme::SELECTED));
    }
    if is_selected && thing.sort == Sort::Light {
        let reach = thing.data.number_of("radius").unwrap_or(RADIUS.holds.usual) as f32 * view.scale;
        painter.circle_stroke(at, reach, Stroke::new(1.0, light_colour(thing)));
    }
}
