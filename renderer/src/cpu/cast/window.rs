//! The rows of a column that are still to be filled.
//!
//! A window is a run of them, all of whose rays are in one space. Floors and steps narrow it from below, and ceilings from
//! above. Whatever stands across its middle cuts it in two: the upper part is followed to its end, and then the lower.

use embercast_shaders::{FAR, FRAMES, GLOWING, MOST_PANES, Span};
use glam::IVec2;

use crate::cpu::Inputs;
use crate::cpu::grid::Grid;
use crate::cpu::lanes::{Lanes, MOST_LANES, Xy, lanes_in};
use crate::cpu::ray::{Ray, Unlit, Way};
use crate::cpu::spans::{Columns, Rows, SpanLanes, Spans};
use crate::data::{Column, View};

#[derive(Clone, Copy, Debug)]
pub(super) struct Window<N> {
    /// Its first row, and the one after its last.
    pub(super) top: N,
    pub(super) bottom: N,
    /// The depth that it has come to.
    pub(super) near: N,
    pub(super) place: Place,
}

/// Where a window is, among storeys and prisms.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Place {
    /// The place and the storey of its space, and the depth at which it came into that.
    pub(super) at: IVec2,
    pub(super) storey: i32,
    pub(super) entered: i32,
    /// Of the space's prisms that start at the window's very depth, the number of the last that it has met; or -1.
    pub(super) last: i32,
    /// Whether it was inside a prism of glass as it came into the space.
    pub(super) in_glass: bool,
}

/// What is kept from ray to ray, so that casting allocates little.
#[derive(Debug, Default)]
pub(in crate::cpu) struct Lists {
    /// The windows that wait their turn, each with the count of the spans below it.
    waiting: Vec<(Window<i32>, usize)>,
    /// The span that each lane is adding.
    pub(super) added: [Span; MOST_LANES],
    /// What the rays' uprights need to be lit.
    pub(in crate::cpu) unlit: Vec<Unlit>,
}

/// Casts a ray in each lane.
pub(super) struct Caster<'a, 'b, N> {
    pub(super) view: &'a View,
    pub(super) grid: Grid<'a>,
    pub(super) rays: &'b mut [Ray],
    pub(super) lists: &'b mut Lists,
    pub(super) columns: Columns<N>,
    pub(super) window: Window<N>,
    /// The greatest depth that each ray has come to.
    pub(super) reach: N,
    /// A mask of the rays in hand. They are all in one space, and meet the same thing there.
    pub(super) lanes: N,
}

impl<'a, 'b, N: Lanes> Caster<'a, 'b, N> {
    /// For the columns from `left` on. Lanes that have no ray have no rows.
    #[inline(always)]
    pub(super) fn new(
        inputs: &'a Inputs<'a>,
        grid: Grid<'a>,
        left: i32,
        rays: &'b mut [Ray],
        lists: &'b mut Lists,
    ) -> Self {
        let view = &inputs.view;
        let lanes = N::numbers().below(rays.len() as i32);
        let side = view.column_tangent(N::numbers() + left);
        let direction = Xy::from(view.forward) + Xy::from(view.forward.perp()).scaled(side);
        let place = Place { at: view.eye.truncate() >> 16, last: -1, ..Place::default() };
        let window = Window { top: 0.into(), bottom: lanes & view.size.y, near: 0.into(), place };
        for ray in &mut *rays {
            ray.spans.clear();
            ray.panes.clear();
        }
        Self { view, grid, rays, lists, columns: Columns { direction, side }, window, reach: 0.into(), lanes }
    }

    /// The frame of a texture that shows now.
    #[inline(always)]
    pub(super) fn animated(&self, texture: i32) -> i32 {
        let frames = self.grid.about(texture, FRAMES);
        texture + if frames > 1 { (self.view.frame as u32 % frames) as i32 } else { 0 }
    }

    /// How many panes a ray keeps.
    pub(super) fn most_panes(&self) -> usize {
        if self.grid.shaped { MOST_PANES as usize } else { usize::MAX }
    }

    /// Those of some rows that are in the windows of the rays in hand.
    #[inline(always)]
    pub(super) fn in_window(&self, rows: Rows<N>) -> Rows<N> {
        Rows { top: rows.top.at_least(self.window.top), bottom: rows.bottom.at_most(self.window.bottom) }
            .only_in(self.lanes)
    }

    /// Adds those of a surface's rows that are in the window. It has one texture in all lanes.
    #[inline(always)]
    pub(super) fn add_span(&mut self, way: Way, rows: Rows<N>, surface: &Spans<N>) {
        let rows @ Rows { top, bottom } = self.in_window(rows);
        let shown = rows.some();
        if !shown.any() {
            return;
        }
        match way {
            Way::Upper => self.window.top = shown.select(bottom, self.window.top),
            Way::Lower => self.window.bottom = shown.select(top, self.window.bottom),
            Way::Pane => {}
        }
        let texture = self.animated(surface.texture.first()).into();
        let most_panes = self.most_panes();
        let added = &mut self.lists.added;
        Spans { top, bottom, texture, ..*surface }.put_in(added);
        for lane in lanes_in(shown) {
            let ray = &mut self.rays[lane];
            match way {
                Way::Upper => ray.spans.push(added[lane]),
                Way::Lower => ray.lowers.push(added[lane]),
                Way::Pane => ray.add_pane(added[lane], most_panes),
            }
        }
    }

    /// Closes any column that has met nothing, and tells each ray what it has found.
    #[inline(always)]
    pub(super) fn finish(&mut self) {
        self.lanes = N::mask(true);
        let nothing = Spans::from(&Span { kind: GLOWING, ..Span::default() });
        self.add_span(Way::Upper, Rows { top: 0.into(), bottom: FAR.into() }, &nothing);
        let Columns { direction, side } = self.columns;
        N::records(
            [direction.x, direction.y, side, self.reach],
            #[inline(always)]
            |lane, [x, y, side, reach]| {
                if let Some(ray) = self.rays.get_mut(lane) {
                    ray.column = Column { direction: IVec2::new(x, y), side, reach, ..Column::default() };
                }
            },
        );
        self.rays.iter_mut().for_each(Ray::finish);
    }
}

impl Caster<'_, '_, i32> {
    /// Leaves the window's rows from one down for later.
    pub(super) fn cut_window(&mut self, row: i32) {
        self.lists.waiting.push((Window { top: row, ..self.window }, self.rays[0].lowers.len()));
        self.window.bottom = row;
    }

    /// Turns to the highest window that waits, and tells whether there is one.
    pub(super) fn resume(&mut self) -> bool {
        let Some((window, below)) = self.lists.waiting.pop() else { return false };
        let ray = &mut self.rays[0];
        ray.spans.extend(ray.lowers.drain(below..).rev());
        self.window = window;
        true
    }
}
