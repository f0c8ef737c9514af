//! The rows of a column that are still to be filled.
//!
//! A window is a run of them, all of whose rays are in one space. Floors and steps narrow it from below, and ceilings from
//! above. Whatever stands across its middle cuts it in two: the upper part is followed to its end, and then the lower.

use embercast_shaders::{FRAMES, MOST_PANES, Span};
use glam::IVec2;

use crate::cpu::Inputs;
use crate::cpu::grid::Grid;
use crate::cpu::ray::{Ray, Unlit, Way};
use crate::data::View;

#[derive(Clone, Copy, Default)]
pub(super) struct Window {
    /// Its first row, and the one after its last.
    pub(super) top: i32,
    pub(super) bottom: i32,
    /// The place and the storey of its space.
    pub(super) at: IVec2,
    pub(super) storey: i32,
    /// The depth that it has come to, and that at which it came into the space.
    pub(super) near: i32,
    pub(super) entered: i32,
    /// Of the space's prisms that start at that very depth, the number of the last that it has met; or -1.
    pub(super) last: i32,
    /// Whether it was inside a prism of glass as it came into the space.
    pub(super) in_glass: bool,
}

/// What is kept from ray to ray, so that casting allocates little.
#[derive(Default)]
pub(super) struct Lists {
    /// The windows that wait their turn, each with the count of the spans below it.
    waiting: Vec<(Window, i32)>,
    /// What the ray's uprights need to be lit. Until then, each has one more than its number here as its `lean`.
    pub(super) unlit: Vec<Unlit>,
}

pub(super) struct Caster<'a, 'b> {
    pub(super) view: &'a View,
    pub(super) grid: Grid<'a>,
    pub(super) ray: &'b mut Ray,
    pub(super) lists: &'b mut Lists,
    pub(super) window: Window,
}

impl<'a, 'b> Caster<'a, 'b> {
    #[inline(always)]
    pub(super) fn new(
        inputs: &'a Inputs<'a>,
        grid: Grid<'a>,
        ray: &'b mut Ray,
        lists: &'b mut Lists,
    ) -> Self {
        let view = &inputs.view;
        let window =
            Window { bottom: view.size.y, at: view.eye.truncate() >> 16, last: -1, ..Window::default() };
        Self { view, grid, ray, lists, window }
    }

    /// A span with the frame of its texture that shows now.
    #[inline(always)]
    pub(super) fn animated(&self, span: Span) -> Span {
        let frames = self.grid.about(span.texture, FRAMES).max(1);
        Span { texture: span.texture + (self.view.frame as u32 % frames) as i32, ..span }
    }

    /// Adds those of a surface's rows that are in the window.
    #[inline(always)]
    pub(super) fn add_span(&mut self, way: Way, top: i32, bottom: i32, surface: Span) {
        let top = top.max(self.window.top);
        let bottom = bottom.min(self.window.bottom);
        if top >= bottom {
            return;
        }
        let span = Span { top, bottom, ..self.animated(surface) };
        match way {
            Way::Upper => self.window.top = bottom,
            Way::Lower => self.window.bottom = top,
            Way::Pane => {
                return self
                    .ray
                    .add_pane(span, if self.grid.shaped { MOST_PANES as usize } else { usize::MAX });
            }
        }
        self.ray.add(way, span);
    }

    /// Leaves the window's rows from one down for later.
    pub(super) fn cut_window(&mut self, row: i32) {
        let below = self.ray.column.spans - self.ray.column.uppers;
        self.lists.waiting.push((Window { top: row, ..self.window }, below));
        self.window.bottom = row;
    }

    /// Turns to the highest window that waits, and tells whether there is one.
    pub(super) fn resume(&mut self) -> bool {
        let Some((window, below)) = self.lists.waiting.pop() else { return false };
        self.ray.column.uppers = self.ray.column.spans - below;
        self.window = window;
        true
    }
}
