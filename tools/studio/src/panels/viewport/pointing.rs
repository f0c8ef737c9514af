//! Draws in the viewport what the game does not: things with no picture, and outlines of what is pointed at.

use egui::{Align2, Color32, FontId, Stroke, StrokeKind, vec2};

use crate::editor::lens::Perspective;
use crate::editor::tools::Tool;
use crate::panels::icons;
use crate::panels::marks::{Marks, side_of};
use crate::room::solids::{CUT_HEIGHT, Facing, Hit, Part};
use crate::room::things::{Sort, Thing};
use crate::room::{Point, SIDES, shapes, surfaces};
use crate::theme;

/// Icons are drawn for the things that are so near, in cells.
const NEAR: f64 = 16.0;
const ICON: f32 = 10.0;
const SIDES_OF_A_CIRCLE: u32 = 48;

pub(super) fn draw(marks: &Marks<'_>, eye: Perspective, is_looking: bool) {
    let Marks { painter, lens, editor, room } = *marks;
    for thing in room.sheet.things.iter().filter(|thing| !editor.is_cut_away(thing)) {
        let Some(outline) = editor.outline(room, lens, thing).filter(|it| it.intersects(eye.rect)) else {
            continue;
        };
        let depth = eye.depth(room.place_of(thing));
        let is_selected = editor.selection.items().contains(&thing.address);
        let is_hidden = || {
            let way = eye.ray(outline.center());
            room.solids
                .as_ref()
                .is_some_and(|solids| solids.cast(eye.pose.at, way, depth - 0.2, editor.cut()).is_some())
        };
        if editor.extent(thing).is_none() && (is_selected || depth < NEAR && !is_hidden()) {
            icons::sort(painter, thing.sort, outline.center(), ICON, icons::light_colour(thing));
        }
        if is_selected {
            painter.rect_stroke(outline, 2, Stroke::new(2.0, theme::SELECTED), StrokeKind::Outside);
            reach_of_light(marks, thing);
        }
    }
    let Some(pointer) = editor.hovered.as_ref().filter(|it| !it.is_on_grid() && !is_looking) else { return };
    let stroke = Stroke::new(1.5, Color32::from_white_alpha(200));
    let thing = pointer.things.first().and_then(|it| room.sheet.thing(it));
    let said = match (thing.filter(|_| matches!(editor.tools.tool, Tool::Select | Tool::Link)), pointer.hit) {
        (Some(thing), _) => {
            editor
                .outline(room, lens, thing)
                .into_iter()
                .for_each(|it| _ = painter.rect_stroke(it, 2, stroke, StrokeKind::Outside));
            thing.label.clone()
        }
        (None, Some(hit)) => {
            surface(marks, hit, stroke);
            described(marks, hit)
        }
        (None, None) => return,
    };
    let galley = painter.layout_no_wrap(said, FontId::proportional(12.0), theme::TEXT);
    let rect = Align2::LEFT_BOTTOM.anchor_size(eye.rect.left_bottom() + vec2(8.0, -6.0), galley.size());
    painter.rect_filled(rect.expand(3.0), 3, Color32::from_black_alpha(190));
    painter.galley(rect.min, galley, theme::TEXT);
}

fn reach_of_light(marks: &Marks<'_>, thing: &Thing) {
    if thing.sort != Sort::Light {
        return;
    }
    let radius =
        thing.data.number_of("radius").unwrap_or(embercast_world::schema::things::RADIUS.holds.usual);
    let floor = marks.room.ground(thing.at, thing.storey());
    let corner = |number: u32| {
        let (sin, cos) = (std::f64::consts::TAU * f64::from(number) / f64::from(SIDES_OF_A_CIRCLE)).sin_cos();
        [thing.at[0] + cos * radius, thing.at[1] + sin * radius, floor]
    };
    marks.ring(
        &(0..SIDES_OF_A_CIRCLE).map(corner).collect::<Vec<_>>(),
        Stroke::new(1.0, icons::light_colour(thing)),
    );
}

fn surface(marks: &Marks<'_>, Hit { surface, at, .. }: Hit, stroke: Stroke) {
    let room = marks.room;
    let [low, high] = room.heights(surface.cell, surface.storey);
    let [front_low, front_high] = room.heights(surface.front(), surface.storey);
    let cut = marks.editor.cut().map_or(f64::MAX, |storey| room.sheet.level(storey) + CUT_HEIGHT);
    match (surface.part, surface.facing) {
        (Part::Shape(index), _) => {
            let listed =
                room.sheet.on(surface.storey).get(surface.cell).map(shapes::listed).unwrap_or_default();
            let Some(shape) = listed.get(index) else { return };
            let height = |key: &str| Some(shape.number_of(key)? + room.sheet.level(surface.storey));
            let placed = |corner: Point| [0, 1].map(|axis| f64::from(surface.cell[axis]) + corner[axis]);
            let corners: Vec<Point> = shapes::corners(shape).into_iter().map(placed).collect();
            marks.prism(
                &corners,
                [height("bottom").unwrap_or(low), height("top").unwrap_or(high).min(cut)],
                stroke,
            );
        }
        (part, Facing::Side(side)) => {
            let heights = match part {
                Part::Floor => [front_low.min(at[2]), low],
                Part::Ceiling => [high, front_high.max(at[2])],
                _ => [front_low, front_high.min(cut)],
            };
            marks.prism(&side_of(surface.cell, side), heights, stroke);
        }
        _ => {
            let corners = (0..SIDES.len()).map(|side| side_of(surface.cell, side)[0]);
            marks.ring(&corners.map(|[x, y]| [x, y, at[2]]).collect::<Vec<_>>(), stroke);
        }
    }
}

fn described(marks: &Marks<'_>, Hit { surface, at, .. }: Hit) -> String {
    let sheet = &marks.room.sheet;
    let block = sheet.on(surface.storey).get(surface.cell).and_then(shapes::block).unwrap_or("wall");
    let height = ((at[2] - sheet.level(surface.storey)) * 1000.0).round() / 1000.0 + 0.0;
    let what = match (surface.part, surface.facing) {
        (Part::Shape(index), _) => format!("shape {}", index + 1),
        (Part::Block, Facing::Side(side)) => format!("{} face of the {block}", SIDES[side].0),
        (Part::Block, _) => block.into(),
        (_, Facing::Side(side)) => format!("{} side of a step", SIDES[side].0),
        (Part::Floor, _) => format!("floor at {height}"),
        (Part::Ceiling, _) => format!("ceiling at {height}"),
    };
    let [x, y] = surface.cell;
    let storey = if sheet.top() > 0 { format!(" on storey {}", surface.storey) } else { String::new() };
    format!("{x}, {y}{storey}: {what}, {}", surfaces::texture(sheet, surface).unwrap_or_default())
}
