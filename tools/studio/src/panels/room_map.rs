//! The rooms panel: a map of the project's rooms, with an arrow for each way from one to another.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use egui::{Button, Rect, RichText, ScrollArea, Sense, Stroke, Ui, Vec2, vec2};
use embercast_world::folded;

use super::marks::arrow;
use crate::editor::{Editor, Selection};
use crate::room::{Sheet, rooms, wires};
use crate::theme;

const BOX: Vec2 = vec2(112.0, 26.0);
/// From one box to the next.
const STEP: Vec2 = vec2(136.0, 58.0);

/// For each room, the text that it was last read from and the rooms that it leads to.
type Exits = BTreeMap<PathBuf, (Arc<str>, BTreeSet<String>)>;

fn exits(ui: &Ui, editor: &Editor) -> Exits {
    let mut known: Exits = ui.data_mut(|data| data.remove_temp(ui.scope_id())).unwrap_or_default();
    let read = |file: PathBuf| {
        let text = editor.document.texts()[&file].clone();
        let own = known.remove(&file).filter(|(old, _)| *old == text).unwrap_or_else(|| {
            (text.clone(), Sheet::read(text).map(|sheet| wires::exits(&sheet)).unwrap_or_default())
        });
        (file, own)
    };
    let exits: Exits = editor.document.rooms().into_iter().map(read).collect();
    ui.data_mut(|data| data.insert_temp(ui.scope_id(), exits.clone()));
    exits
}

/// The rooms by how many steps they are from the start, and how many of those rows can be reached from it.
fn rows(exits: &BTreeMap<String, &BTreeSet<String>>, start: &str) -> (Vec<Vec<String>>, usize) {
    let mut left: BTreeSet<&String> = exits.keys().collect();
    let mut rows: Vec<Vec<String>> = Vec::new();
    let mut reached = None;
    while !left.is_empty() {
        let next = |name: &&String| match rows.last() {
            Some(row) => row.iter().any(|from| exits[from].contains(*name)),
            None => **name == start || exits.len() == 1,
        };
        let mut row: Vec<String> = left.extract_if(.., next).cloned().collect();
        if row.is_empty() {
            reached.get_or_insert(rows.len());
            row.extend(left.pop_first().cloned());
        }
        rows.push(row);
    }
    let reached = reached.unwrap_or(rows.len());
    (rows, reached)
}

pub(super) fn show(ui: &mut Ui, editor: &mut Editor) {
    let exits = exits(ui, editor);
    let id = |file: &PathBuf| folded(&rooms::id(file));
    let by_id: BTreeMap<String, &BTreeSet<String>> =
        exits.iter().map(|(file, (_, to))| (id(file), to)).collect();
    let start = editor.document.start().unwrap_or_default();
    let (rows, reached) = rows(&by_id, &start);
    ScrollArea::both().auto_shrink(false).show(ui, |ui| {
        let widest = rows.iter().map(Vec::len).max().unwrap_or(0);
        let size = vec2((widest as f32 * STEP.x).max(ui.available_width()), rows.len() as f32 * STEP.y);
        let (response, painter) = ui.allocate_painter(size, Sense::hover());
        let mut boxes: BTreeMap<&String, (Rect, bool)> = BTreeMap::new();
        for (down, row) in rows.iter().enumerate() {
            for (across, name) in row.iter().enumerate() {
                let offset = vec2(across as f32 - (row.len() - 1) as f32 / 2.0, down as f32 + 0.5) * STEP;
                boxes.insert(
                    name,
                    (Rect::from_center_size(response.rect.center_top() + offset, BOX), down < reached),
                );
            }
        }
        for (from, to) in by_id.iter().flat_map(|(from, all)| all.iter().map(move |to| (from, to))) {
            if let Some(((from, _), (to, _))) = boxes.get(from).zip(boxes.get(to)).filter(|_| from != to) {
                join(&painter, *from, *to);
            }
        }
        for (file, (_, to)) in &exits {
            let (rect, is_reached) = boxes[&id(file)];
            let leads = Vec::from_iter(to.iter().map(String::as_str)).join(", ");
            let leads = format!(
                "{} leads to {}",
                rooms::id(file),
                if leads.is_empty() { "no other room" } else { &leads }
            );
            let colour = match () {
                () if !is_reached => theme::BAD,
                () if id(file) == start => theme::GOOD,
                () => theme::TEXT,
            };
            let button = Button::new(RichText::new(rooms::id(file)).color(colour))
                .selected(*file == editor.room)
                .truncate();
            let help = if is_reached {
                leads.clone()
            } else {
                format!("{leads}. No way from the start leads to it")
            };
            if ui.put(rect, button).accessible_name(leads).on_hover_text(help).clicked() {
                editor.show_room(file.clone());
                editor.select(Selection::Room);
            }
        }
    });
}

/// A way back to an earlier row goes round at the side, so that it crosses no box.
fn join(painter: &egui::Painter, from: Rect, to: Rect) {
    const BESIDE: Vec2 = vec2(8.0, 0.0);
    let stroke = Stroke::new(1.5, theme::PATH);
    let rows = ((to.center().y - from.center().y) / STEP.y).round();
    if rows == 1.0 {
        arrow(painter, from.center_bottom() - BESIDE, to.center_top() - BESIDE, stroke);
    } else if rows == -1.0 {
        arrow(painter, from.center_top() + BESIDE, to.center_bottom() + BESIDE, stroke);
    } else {
        let (start, end, out) = match rows {
            0.0 => (from.center_bottom(), to.center_bottom() + BESIDE * 3.0, vec2(0.0, BOX.y / 2.0)),
            _ => (from.right_center(), to.right_center(), BESIDE * (1.0 + rows.abs())),
        };
        painter.line(vec![start, start + out, end + out], stroke);
        arrow(painter, end + out, end, stroke);
    }
}
