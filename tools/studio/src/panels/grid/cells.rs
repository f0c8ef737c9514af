//! Draws a storey's cells from above. The work is bounded by the panel's size, and not by the room's.

use std::collections::BTreeMap;

use egui::{
    Align2, Color32, ColorImage, FontId, Mesh, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, TextureId,
    TextureOptions, vec2,
};
use embercast_world::schema::cell;

use crate::editor::Editor;
use crate::editor::map::{Overview, View};
use crate::panels::icons::{self, WHOLE, colour};
use crate::preview::{Picture, Preview};
use crate::room::things::degrees;
use crate::room::{Area, Cells, Point, Sheet, cell_of, keys, shapes};
use crate::text::{Data, Keys};
use crate::theme;

/// With fewer points than these to a cell, each is one colour; and has no text.
const TEXTURED: f32 = 10.0;
const LABELLED: f32 = 26.0;
const WATER: Color32 = Color32::from_rgb(0x40, 0x90, 0xff);
/// How much shows of the storey below.
pub(super) const FAINT: f32 = 0.3;

/// How one sort of cell is drawn.
struct Look<'a> {
    picture: Option<&'a Picture>,
    tint: Color32,
    outline: Option<Color32>,
    /// The corners of each of its shapes, with that one's colour.
    shapes: Vec<(Vec<Point>, Color32)>,
}

impl<'a> Look<'a> {
    fn of(own: &Keys, cells: &Cells, preview: &'a Preview) -> Self {
        let text = |key: &str| own.get(key).and_then(Data::text);
        let tile = text("tile").and_then(|tile| preview.declared.tiles.get(tile)?.picture.as_deref());
        let usual = cells.open().get("floor").and_then(Data::text).unwrap_or(cell::FLOOR.holds.0);
        let block = shapes::block(own);
        let (paint, outline) = match block {
            Some("wall") => {
                (text("wall").unwrap_or(cell::WALL.holds.0), own.get("push").map(|_| theme::GOOD))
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
        let low = own.get("low").and_then(Data::number).unwrap_or(0.0);
        let shade = if block.is_some() { 255 } else { (105.0 + low * 70.0).clamp(50.0, 190.0) as u8 };
        let tint = Color32::from_gray(shade) * colour(paint).unwrap_or(Color32::WHITE);
        let tint = match () {
            () if keys::is_hole(own) => Color32::TRANSPARENT,
            () if own.contains_key("water") => tint.lerp_to_gamma(WATER, 0.7),
            () => tint,
        };
        let drawn = |shape: &Data| {
            let paint = shape.text_of("wall").unwrap_or(cell::WALL.holds.0);
            let mean = preview.textures.get(&paint.to_lowercase()).map(|picture| picture.mean);
            let fill = shape.get("glass").map(|_| WATER).or(colour(paint)).or(mean);
            (shapes::corners(shape), fill.unwrap_or(Color32::GRAY))
        };
        let shapes = shapes::in_drawing_order(own).iter().map(drawn).collect();
        Self { picture: preview.textures.get(&paint.to_lowercase()), tint, outline, shapes }
    }

    fn flat(&self) -> Color32 {
        let shape = self.shapes.first().map(|(_, fill)| *fill);
        self.outline.or(shape).unwrap_or(self.picture.map_or(self.tint, |picture| picture.mean * self.tint))
    }
}

/// The storey below shows faintly through the holes, and its walls are traced over the floor.
pub(super) fn paint(painter: &Painter, view: View, sheet: &Sheet, editor: &mut Editor) {
    painter.rect_filled(painter.clip_rect(), 0, theme::WELL);
    let below = editor.storey.checked_sub(1);
    if let Some(below) = below {
        let mut faint = painter.clone();
        faint.set_opacity(FAINT);
        storey(&faint, view, sheet, below, editor);
    }
    storey(painter, view, sheet, editor.storey, editor);
    if let Some(below) = below.filter(|_| view.scale >= TEXTURED).map(|below| sheet.on(below)) {
        let is_wall: Vec<bool> = below.palette.iter().map(|own| shapes::block(own).is_some()).collect();
        for (rect, _) in seen(painter, view, below).filter(|(_, index)| is_wall[*index]) {
            let stroke = Stroke::new(1.0, Color32::from_white_alpha(50));
            painter.line_segment([rect.left_bottom(), rect.right_top()], stroke);
        }
    }
}

fn storey(painter: &Painter, view: View, sheet: &Sheet, storey: usize, editor: &mut Editor) {
    let cells = sheet.on(storey);
    let looks: Vec<Look<'_>> =
        cells.palette.iter().map(|own| Look::of(own, cells, &editor.preview)).collect();
    if view.scale >= TEXTURED {
        return textured(painter, view, cells, &looks, &editor.preview);
    }
    let colours: Vec<Color32> = looks.iter().map(Look::flat).collect();
    let overviews = &mut editor.map.overviews;
    overviews.retain(|own, known| *own != storey || known.text == sheet.text && known.colours == colours);
    let overview = overviews.entry(storey).or_insert_with(|| {
        let pixels = cells.indices.iter().map(|index| colours[*index as usize]).collect();
        let image = ColorImage::new(cells.area().size().map(|edge| edge as usize), pixels);
        let texture = painter.ctx().load_texture("overview", image, TextureOptions::NEAREST);
        Overview { text: sheet.text.clone(), colours, texture }
    });
    painter.image(overview.texture.id(), view.rect(cells.area()), WHOLE, Color32::WHITE);
}

/// Where each cell in the panel is, and its place in the palette.
fn seen(painter: &Painter, view: View, cells: &Cells) -> impl Iterator<Item = (Rect, usize)> {
    let corner = |at: Pos2| cell_of(view.to_room(at));
    let area = Area::between(corner(painter.clip_rect().min), corner(painter.clip_rect().max));
    area.cells().filter_map(move |cell| Some((view.rect(Area::between(cell, cell)), cells.index(cell)?)))
}

fn textured(painter: &Painter, view: View, cells: &Cells, looks: &[Look<'_>], preview: &Preview) {
    let mut meshes: BTreeMap<TextureId, Mesh> = BTreeMap::new();
    for (rect, index) in seen(painter, view, cells) {
        let Look { picture, tint, .. } = &looks[index];
        let (id, part) =
            picture.map_or((TextureId::default(), Rect::ZERO), |picture| (picture.texture.id(), WHOLE));
        meshes.entry(id).or_insert_with(|| Mesh::with_texture(id)).add_rect_with_uv(
            rect.shrink(0.5),
            part,
            *tint,
        );
    }
    painter.extend(meshes.into_values().map(Shape::mesh));
    for (rect, index) in seen(painter, view, cells) {
        let own = &cells.palette[index];
        if let Some(colour) = looks[index].outline {
            painter.rect_stroke(rect, 0, Stroke::new(1.5, colour), StrokeKind::Inside);
        }
        for (corners, fill) in &looks[index].shapes {
            let corners = corners.iter().map(|[x, y]| rect.lerp_inside(vec2(*x as f32, *y as f32)));
            painter.add(Shape::convex_polygon(corners.collect(), *fill, Stroke::new(1.0, theme::TEXT)));
        }
        if let Some(kind) = own.get("entity").and_then(Data::text) {
            icons::entity(painter, rect.center(), view.handle(), preview.sprite(kind, None));
        }
        if view.scale < LABELLED {
            continue;
        }
        let way = own.get("slope").or(own.get("facing").filter(|_| own.contains_key("tile")));
        if let Some(way) = way.and_then(degrees).map(|way| icons::heading(way) * view.scale * 0.5) {
            painter.arrow(rect.center() - way / 2.0, way, Stroke::new(1.5, theme::TEXT));
        }
        if let Some(low) = own.get("low").and_then(Data::number) {
            let corner = rect.left_bottom() + vec2(2.0, -1.0);
            painter.text(corner, Align2::LEFT_BOTTOM, low, FontId::proportional(9.0), theme::TEXT);
        }
    }
}
