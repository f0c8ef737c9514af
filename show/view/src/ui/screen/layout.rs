//! Gives each of a screen's nodes its rectangle.

use embercast_screens::{Alignment, Anchor, Content, Ink, Node, Sides};
use glam::Vec2;

use super::map::Chart;
use super::solving::{Leaf, Part};
use super::{Surroundings, styling};
use crate::ui::draw::{Canvas, Rect};
use crate::ui::projection;

/// The height of letters where no style gives one.
const USUAL_LETTERS: f32 = 22.0;
/// What the size of all that does not fit in the picture is multiplied by until it does, and the least that this makes it.
const SHRINKING: f32 = 0.85;
const SMALLEST: f32 = 0.1;
/// By how many points things may stick out, and still be said to fit.
const LEEWAY: f32 = 1.0;
/// Where a thing that is over a place in the world stands against that.
const ABOVE: Anchor = Anchor { x: Alignment::Centre, y: Alignment::End };

/// A node with its place in the picture.
pub(super) struct Placed<'a> {
    pub(super) node: &'a Node,
    /// Its box, and what is inside its border and its padding.
    pub(super) rect: Rect,
    pub(super) inner: Rect,
    /// What its lengths have been multiplied by, to fit.
    pub(super) scale: f32,
    /// The height of its letters, with that scale.
    pub(super) letters: f32,
    /// If it scrolls, how far it can, and how far it has.
    pub(super) hidden: f32,
    pub(super) scrolled: f32,
    pub(super) children: Vec<Placed<'a>>,
}

impl Placed<'_> {
    pub(super) fn shift(&mut self, by: Vec2) {
        self.rect.at += by;
        self.inner.at += by;
        self.children.iter_mut().for_each(|child| child.shift(by));
    }
}

fn inset(rect: Rect, sides: Sides, scale: f32) -> Rect {
    let before = Vec2::new(sides.left, sides.top) * scale;
    let after = Vec2::new(sides.right, sides.bottom) * scale;
    Rect { at: rect.at + before, size: (rect.size - before - after).max(Vec2::ZERO) }
}

/// Whether it takes up room among its parent's other children.
fn is_in_flow(node: &Node) -> bool {
    node.look.anchor.is_none() && node.at.is_none()
}

/// What a node's children are laid out within.
#[derive(Clone, Copy)]
struct Parent {
    ink: Ink,
    scale: f32,
    gap: f32,
}

struct Layout<'a, 'c> {
    canvas: &'a Canvas<'c>,
    around: &'a Surroundings<'a>,
}

pub(super) fn screen<'n>(canvas: &Canvas<'_>, root: &'n Node, around: &Surroundings<'_>) -> Placed<'n> {
    let layout = Layout { canvas, around };
    let whole = Rect { at: Vec2::ZERO, size: canvas.size };
    let inner = inset(canvas.middle(), root.look.margin, 1.0);
    let parent = Parent { ink: root.look.ink, scale: 1.0, gap: root.look.gap };
    let mut children = Vec::new();
    for (anchor, group) in groups(root.children.iter()) {
        match group[0].at {
            Some(_) => children.extend(layout.over_the_world(group[0], parent)),
            None if anchor == Anchor::FILL => children.extend(layout.group(&group, anchor, whole, parent)),
            None => children.extend(layout.fitted(&group, anchor, inner, parent)),
        }
    }
    Placed { node: root, rect: whole, inner, scale: 1.0, letters: 0.0, hidden: 0.0, scrolled: 0.0, children }
}

/// The nodes by anchor, in the order of each anchor's first. One in the middle, over all, or at a place, is alone.
fn groups<'n>(nodes: impl Iterator<Item = &'n Node>) -> Vec<(Anchor, Vec<&'n Node>)> {
    let mut groups: Vec<(Anchor, Vec<&Node>)> = Vec::new();
    for node in nodes {
        let anchor = node.look.anchor.unwrap_or(Anchor::TOP_LEFT);
        let stacks = node.at.is_none() && anchor != Anchor::CENTRE && anchor != Anchor::FILL;
        let is_its_own =
            |(known, group): &&mut (Anchor, Vec<&Node>)| *known == anchor && group[0].at.is_none();
        match stacks.then(|| groups.iter_mut().find(is_its_own)).flatten() {
            Some((_, group)) => group.push(node),
            None => groups.push((anchor, vec![node])),
        }
    }
    groups
}

impl Layout<'_, '_> {
    /// A group, made smaller if that is what it takes to keep it inside the area.
    fn fitted<'n>(
        &self,
        nodes: &[&'n Node],
        anchor: Anchor,
        area: Rect,
        mut parent: Parent,
    ) -> Vec<Placed<'n>> {
        loop {
            let placed = self.group(nodes, anchor, area, parent);
            let flowing = |placed: &Placed<'_>| {
                let children =
                    placed.children.iter().filter(|child| is_in_flow(child.node) && !placed.node.look.scroll);
                children.fold(placed.rect, |all, child| all.with(child.rect))
            };
            let taken = placed.iter().map(flowing).reduce(Rect::with).unwrap_or_default();
            if taken.size.cmple(area.size + LEEWAY).all() || parent.scale < SMALLEST {
                return placed;
            }
            parent.scale *= SHRINKING;
        }
    }

    fn over_the_world<'n>(&self, node: &'n Node, parent: Parent) -> Vec<Placed<'n>> {
        let point = node.at.and_then(|at| projection::point(self.canvas.size, &self.around.scene.camera, at));
        point.map_or_else(Vec::new, |point| self.at_point(node, point, ABOVE, parent))
    }

    /// A node with one of its own anchors on a point.
    fn at_point<'n>(&self, node: &'n Node, point: Vec2, usual: Anchor, parent: Parent) -> Vec<Placed<'n>> {
        let anchor = node.look.anchor.unwrap_or(usual);
        let share = |alignment| match alignment {
            Alignment::Start => 0.0,
            Alignment::Centre | Alignment::Across => 0.5,
            Alignment::End => 1.0,
        };
        let size = self.canvas.size / 2.0;
        let area = Rect { at: point - size * Vec2::new(share(anchor.x), share(anchor.y)), size };
        self.group(&[node], anchor, area, parent)
    }

    fn group<'n>(&self, nodes: &[&'n Node], anchor: Anchor, area: Rect, parent: Parent) -> Vec<Placed<'n>> {
        let style = styling::of_area(area.size / parent.scale, anchor, parent.gap);
        let mut parts = vec![Part { children: nodes.len(), leaf: None, style }];
        nodes.iter().for_each(|node| self.add(&mut parts, node, false, parent.ink));
        let rects = self.around.solver.borrow_mut().solve(self.canvas, parts, parent.scale);
        let mut rects = rects.unwrap_or_default().into_iter().skip(1);
        nodes.iter().filter_map(|node| self.place(&mut rects, node, area.at, parent)).collect()
    }

    fn picture_size(&self, node: &Node) -> Option<Vec2> {
        match &node.content {
            Content::Picture(name) => self.around.sprites.get(name.as_str()).map(|(_, size)| size.as_vec2()),
            Content::Thumbnail => {
                self.around.keepsakes.thumbnail.map(|(_, it)| Vec2::new(it.width as f32, it.height as f32))
            }
            _ => None,
        }
    }

    fn add(&self, parts: &mut Vec<Part>, node: &Node, is_in_row: bool, ink: Ink) {
        let ink = node.look.ink.under(ink);
        let picture = self.picture_size(node);
        let flowing = node.children.iter().filter(|child| is_in_flow(child));
        let children = flowing.clone().count();
        let leaf = match &node.content {
            Content::Text(text) => {
                Some(Leaf::Text(ink.letters(text).into_owned(), ink.size.unwrap_or(USUAL_LETTERS)))
            }
            _ => picture.filter(|_| children == 0).map(Leaf::Picture),
        };
        parts.push(Part { children, leaf, style: styling::of_node(node, is_in_row, picture) });
        flowing.for_each(|child| self.add(parts, child, node.look.is_row, ink));
    }

    /// `rects` has its own next, and then its children's. `origin` is the top left of its parent.
    fn place<'n>(
        &self,
        rects: &mut impl Iterator<Item = Rect>,
        node: &'n Node,
        origin: Vec2,
        parent: Parent,
    ) -> Option<Placed<'n>> {
        let look = &node.look;
        let scale = parent.scale;
        let found = rects.next()?;
        let rect =
            Rect { at: origin + (found.at + Vec2::from(look.offset)) * scale, size: found.size * scale };
        let within_border = inset(rect, styling::edges(look), scale);
        let inner = inset(within_border, look.padding, scale);
        let own = Parent { ink: look.ink.under(parent.ink), scale, gap: look.gap };

        let flowing = node.children.iter().filter(|child| is_in_flow(child));
        let mut children: Vec<_> =
            flowing.filter_map(|child| self.place(rects, child, rect.at, own)).collect();
        let bottom = children.iter().map(|child| child.rect.end().y).fold(inner.end().y, f32::max);
        let hidden =
            Some(bottom - inner.end().y).filter(|hidden| look.scroll && *hidden > LEEWAY).unwrap_or(0.0);
        let chart = Chart::of(&node.content, within_border, scale, self.around);
        for (anchor, group) in groups(node.children.iter().filter(|child| !is_in_flow(child))) {
            children.extend(match (group[0].at, &chart) {
                (Some(at), Some(chart)) => chart
                    .point(at)
                    .map_or_else(Vec::new, |point| self.at_point(group[0], point, Anchor::CENTRE, own)),
                (Some(_), None) => self.over_the_world(group[0], own),
                (None, _) => self.group(&group, anchor, within_border, own),
            });
        }
        let letters = own.ink.size.unwrap_or(USUAL_LETTERS) * scale;
        Some(Placed { node, rect, inner, scale, letters, hidden, scrolled: 0.0, children })
    }
}
