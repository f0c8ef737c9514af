//! Has `taffy` work out where boxes go, and remembers its latest answers, so that an unchanged screen costs little.

use std::collections::VecDeque;

use glam::Vec2;
use taffy::{AvailableSpace, NodeId, Size, Style, TaffyResult, TaffyTree};

use crate::ui::draw::{Canvas, Rect, TextStyle};

/// The narrowest that a row wraps a text to, against the height of its letters.
const NARROWEST_TEXT: f32 = 4.0;
/// The most answers that are remembered, and the most boxes in one of those.
const MOST_ANSWERS: usize = 32;
const MOST_BOXES: usize = 1024;

/// What `taffy` must have measured.
#[derive(Debug, PartialEq)]
pub(super) enum Leaf {
    /// With the height of its letters.
    Text(String, f32),
    Picture(Vec2),
}

/// All that decides where one box goes. In a list of them, each is followed by its children.
#[derive(Debug, PartialEq)]
pub(super) struct Part {
    pub(super) children: usize,
    pub(super) leaf: Option<Leaf>,
    pub(super) style: Style,
}

#[derive(Debug)]
struct Answer {
    scale: f32,
    pixels_per_point: f32,
    parts: Vec<Part>,
    rects: Vec<Rect>,
}

/// Lays boxes out. Its answers hold for one set of fonts.
#[derive(Debug, Default)]
pub(crate) struct Solver {
    /// From the one that was last used.
    answers: VecDeque<Answer>,
}

impl Solver {
    /// Each part's rectangle, from the top left of its parent and before it is scaled.
    pub(super) fn solve(&mut self, canvas: &Canvas<'_>, parts: Vec<Part>, scale: f32) -> Option<Vec<Rect>> {
        let pixels_per_point = canvas.pixels_per_point;
        let is_same = |old: &Answer| {
            old.scale == scale && old.pixels_per_point == pixels_per_point && old.parts == parts
        };
        let answer = match self.answers.iter().position(is_same) {
            Some(place) => self.answers.remove(place)?,
            None => Answer { scale, pixels_per_point, rects: rects_of(canvas, &parts, scale).ok()?, parts },
        };
        let rects = answer.rects.clone();
        if rects.len() <= MOST_BOXES {
            self.answers.push_front(answer);
            self.answers.truncate(MOST_ANSWERS);
        }
        Some(rects)
    }
}

fn rects_of(canvas: &Canvas<'_>, parts: &[Part], scale: f32) -> TaffyResult<Vec<Rect>> {
    let mut tree = TaffyTree::with_capacity(parts.len());
    tree.disable_rounding();
    let mut ids = Vec::new();
    // Taken from the last, a part's children are the latest that have no parent yet.
    let mut orphans: Vec<NodeId> = Vec::new();
    for Part { children, leaf, style } in parts.iter().rev() {
        let children: Vec<NodeId> = orphans.drain(orphans.len() - children..).rev().collect();
        let id = match leaf {
            Some(leaf) => tree.new_leaf_with_context(style.clone(), leaf)?,
            None => tree.new_with_children(style.clone(), &children)?,
        };
        orphans.push(id);
        ids.push(id);
    }
    for root in orphans {
        tree.compute_layout_with_measure(root, Size::max_content(), |inputs, _, leaf, style| {
            let measured =
                |known, available| measure(canvas, leaf.as_deref().copied(), known, available, scale);
            taffy::compute_leaf_layout(inputs, style, |_, _| 0.0, measured)
        })?;
    }
    let rect = |it: &taffy::Layout| Rect::new(it.location.x, it.location.y, it.size.width, it.size.height);
    ids.into_iter().rev().map(|id| tree.layout(id).map(rect)).collect()
}

fn measure(
    canvas: &Canvas<'_>,
    leaf: Option<&Leaf>,
    known: Size<Option<f32>>,
    available: Size<AvailableSpace>,
    scale: f32,
) -> Size<f32> {
    let size = match leaf {
        None => Vec2::ZERO,
        Some(Leaf::Picture(size)) => *size,
        Some(Leaf::Text(text, letters)) => {
            let width = match (known.width, available.width) {
                (_, AvailableSpace::Definite(width)) | (Some(width), _) => width,
                (None, AvailableSpace::MinContent) => letters * NARROWEST_TEXT,
                (None, AvailableSpace::MaxContent) => f32::MAX,
            };
            let style = TextStyle { height: letters * scale, width: (width * scale).max(0.0) };
            (canvas.measure(text, style.with_slack()) / scale).ceil()
        }
    };
    Size { width: size.x, height: size.y }
}
