//! Gives each of a screen's nodes its rectangle.

use std::borrow::Cow;

use embercast_screens::{Alignment, Anchor, Content, Ink, Node, Sides};
use glam::Vec2;
use taffy::{AvailableSpace, NodeId, Size, TaffyTree};

use super::map::Chart;
use super::{Surroundings, styling};
use crate::ui::draw::{Canvas, Rect, TextStyle};
use crate::ui::projection;

/// The height of letters where no style gives one.
const USUAL_LETTERS: f32 = 22.0;
/// The narrowest that a row wraps a text to, against the height of its letters.
const NARROWEST_TEXT: f32 = 4.0;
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

/// What `taffy` must have measured.
enum Leaf<'a> {
    /// With the height of its letters.
    Text(Cow<'a, str>, f32),
    Picture(Vec2),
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
        let is_seen = |at: &_| node.look.through_walls || self.around.sim.walls_to(*at) == 0;
        let point = node
            .at
            .filter(is_seen)
            .and_then(|at| projection::point(self.canvas, &self.around.scene.camera, at));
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
        let mut tree = TaffyTree::new();
        tree.disable_rounding();
        let ids: Vec<NodeId> =
            nodes.iter().filter_map(|node| self.add(&mut tree, node, false, parent.ink)).collect();
        let style = styling::of_area(area.size / parent.scale, anchor, parent.gap);
        let laid_out = tree.new_with_children(style, &ids).and_then(|root| {
            tree.compute_layout_with_measure(root, Size::max_content(), |inputs, _, leaf, style| {
                let measure =
                    |known, available| self.measure(leaf.as_deref(), known, available, parent.scale);
                taffy::compute_leaf_layout(inputs, style, |_, _| 0.0, measure)
            })
        });
        let placed =
            nodes.iter().zip(ids).filter_map(|(node, id)| self.place(&tree, node, id, area.at, parent));
        placed.filter(|_| laid_out.is_ok()).collect()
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

    fn add<'n>(
        &self,
        tree: &mut TaffyTree<Leaf<'n>>,
        node: &'n Node,
        is_in_row: bool,
        ink: Ink,
    ) -> Option<NodeId> {
        let ink = node.look.ink.under(ink);
        let picture = self.picture_size(node);
        let style = styling::of_node(node, is_in_row, picture);
        let flowing = node.children.iter().filter(|child| is_in_flow(child));
        let children: Vec<NodeId> =
            flowing.filter_map(|child| self.add(tree, child, node.look.is_row, ink)).collect();
        let leaf = match &node.content {
            Content::Text(text) => Some(Leaf::Text(ink.letters(text), ink.size.unwrap_or(USUAL_LETTERS))),
            _ => picture.filter(|_| children.is_empty()).map(Leaf::Picture),
        };
        match leaf {
            Some(leaf) => tree.new_leaf_with_context(style, leaf).ok(),
            None => tree.new_with_children(style, &children).ok(),
        }
    }

    fn measure(
        &self,
        leaf: Option<&Leaf<'_>>,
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
                (self.canvas.measure(text, style.with_slack()) / scale).ceil()
            }
        };
        Size { width: size.x, height: size.y }
    }

    /// `origin` is the top left of its parent.
    fn place<'n>(
        &self,
        tree: &TaffyTree<Leaf<'n>>,
        node: &'n Node,
        id: NodeId,
        origin: Vec2,
        parent: Parent,
    ) -> Option<Placed<'n>> {
        let look = &node.look;
        let scale = parent.scale;
        let found = tree.layout(id).ok()?;
        let rect = Rect {
            at: origin + (Vec2::new(found.location.x, found.location.y) + Vec2::from(look.offset)) * scale,
            size: Vec2::new(found.size.width, found.size.height) * scale,
        };
        let within_border = inset(rect, look.border, scale);
        let inner = inset(within_border, look.padding, scale);
        let own = Parent { ink: look.ink.under(parent.ink), scale, gap: look.gap };

        let flowing = node.children.iter().filter(|child| is_in_flow(child)).zip(tree.children(id).ok()?);
        let mut children: Vec<_> =
            flowing.filter_map(|(child, id)| self.place(tree, child, id, rect.at, own)).collect();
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
