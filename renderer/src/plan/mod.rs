//! Turns a scene into the work that both renderers then do: a view, an atlas, lights to add, sprites and quads.

mod air;
mod atlas;
mod backlog;
mod batch;
mod cells;
mod clearing;
mod crowding;
mod demand;
mod differing;
mod floors;
mod lamp;
mod layout;
mod lights;
mod moving;
mod outline;
mod patches;
mod prisms;
mod quads;
mod sheet;
mod showing;
mod sight;
mod sprites;
mod volume;

use atlas::Atlas;
pub(crate) use batch::{BATCH_ITEMS, Batch, LightPass};
pub(crate) use cells::{Cells, Space};
pub(crate) use crowding::Crowding;
use embercast_scene::{self as scene, Camera, Lighting, Scene};
use embercast_shaders::{FRACTION, ON_WALL, ONE, PIXEL_SHIFT, STEEPEST, TILE};
use floors::Floors;
use gameplay_api::Angle;
use glam::{IVec2, IVec3, UVec3, Vec2};
use layout::Layout;
use lights::LightPlan;
use patches::Patches;
use prisms::Prisms;
use sheet::SheetTexels;
use sight::Sight;

use crate::data::{Quad, Sprite, View};
use crate::listing::Listing;
use crate::{PictureSize, Work};

/// Nothing that is drawn is farther than this from the room's corner, which keeps every sum within 32 bits.
const BOUNDS: IVec3 = IVec3::new(512 * ONE, 512 * ONE, 64 * ONE);
/// So many sides of prisms cost a shadow ray about as much as a step among storeys does.
const SIDES_IN_A_STEP: i32 = 48;

/// What a renderer must copy again before it draws, besides the cells, the prisms and the sheet, which keep their own account.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Changed {
    /// Whether any cell differs in more than how far it is open.
    pub(crate) shapes: bool,
    /// The first word of the atlas that is new, besides those of its table.
    pub(crate) atlas_from: Option<usize>,
}

/// What stands in a scene.
#[derive(Clone, Copy)]
struct Room<'a> {
    cells: Cells<'a>,
    prisms: &'a Prisms,
    /// The places whose cells differ from the last scene's.
    changed: &'a [IVec2],
    /// Those that differ in more than how far they are open.
    reshaped: &'a [IVec2],
}

impl<'a> Room<'a> {
    fn of(layout: &'a Layout, prisms: &'a Prisms) -> Self {
        Self {
            cells: layout.cells(),
            prisms,
            changed: &layout.changes.places,
            reshaped: &layout.changes.reshaped,
        }
    }
}

/// What the stages look things up in.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tables<'a> {
    pub(crate) cells: Cells<'a>,
    pub(crate) prisms: Listing<'a>,
    pub(crate) atlas: &'a [u32],
    /// Two words for each patch, which lead to its slots.
    pub(crate) stacks: &'a [i32],
}

impl<'a> Tables<'a> {
    fn of(layout: &'a Layout, prisms: &'a Prisms, atlas: &'a Atlas, stacks: &'a [[i32; 2]]) -> Self {
        Self {
            cells: layout.cells(),
            prisms: prisms.listing(),
            atlas: &atlas.words,
            stacks: stacks.as_flattened(),
        }
    }
}

/// One frame's work. It is kept from frame to frame, to know what has changed and to allocate little.
#[derive(Debug, Default)]
pub(crate) struct Plan {
    pub(crate) view: View,
    pub(crate) atlas: Atlas,
    pub(crate) sheet: SheetTexels,
    pub(crate) layout: Layout,
    pub(crate) prisms: Prisms,
    pub(crate) lights: LightPlan,
    /// From near to far.
    pub(crate) sprites: Vec<Sprite>,
    /// From front to back.
    pub(crate) quads: Vec<Quad>,
    /// Two to this power light cells lie along a cell's edge, by the scene's own detail. The view's may differ.
    pub(crate) scene_shift: u32,
    /// The same power as the room's doors and shapes want it, and as the slots have room for.
    wanted_shift: u32,
    fitting_shift: u32,
    needs: air::Needs,
    /// How many words the last scene added to the atlas.
    new_words: usize,
    sight: Sight,
    order: Vec<u64>,
}

impl Plan {
    pub(crate) fn update(&mut self, scene: &Scene, size: PictureSize) -> Changed {
        let changed = self.compare(scene);
        let new_art = changed.atlas_from == Some(0);
        if changed.shapes || changed.atlas_from.is_some() {
            self.needs = air::Needs::of(scene, self.layout.census);
        }
        self.prisms.update(scene, &self.layout, new_art);
        self.view = view_of(scene, size);
        if self.view.storeys > 1 || self.prisms.any_fixed() || self.prisms.any_shading() {
            self.view.stacked = 1 + self.prisms.most_sides / SIDES_IN_A_STEP;
        }
        let floors = self.choose_detail(self.layout.changes.resized || new_art);
        let cells = self.layout.cells();
        air::fill(&mut self.view, scene, cells, self.needs);
        self.sight.update(&self.view, cells);
        self.prisms.add_passing(scene, cells, &self.sight);
        self.view.shaped = (self.has_storeys_or_shapes() || !self.prisms.in_view.is_empty()).into();
        let room = Room::of(&self.layout, &self.prisms);
        self.lights.compare(scene, &self.view, room, floors, new_art);
        let projector =
            sprites::Projector { view: &self.view, scene, room, atlas: &self.atlas, sight: &self.sight };
        projector.project(&mut self.order, &mut self.sprites);
        let coming = self.lights.coming(scene, |sprite| projector.footing(sprite));
        self.lights.fit(&mut self.view, scene, room, &self.sight, &self.sprites, &coming);
        quads::cut(&self.view, scene, &self.atlas, &mut self.quads);
        changed
    }

    /// Plans to bake all of a scene's light afresh, and to draw nothing.
    pub(crate) fn update_for_bake(&mut self, scene: &Scene) -> Changed {
        let changed = self.update(scene, PictureSize::LEAST);
        self.lights.forget();
        changed
    }

    /// Hands out the jobs that bring the light cells and the light map up to date, and tells whether any baked.
    pub(crate) fn light(&mut self, mut run: impl FnMut(Tables<'_>, LightPass, &Batch)) -> bool {
        let room = Room::of(&self.layout, &self.prisms);
        self.lights.run(&self.view, room, |stacks, pass, batch| {
            run(Tables::of(&self.layout, &self.prisms, &self.atlas, stacks), pass, batch);
        })
    }

    pub(crate) fn tables(&self) -> Tables<'_> {
        Tables::of(&self.layout, &self.prisms, &self.atlas, self.lights.volume().table())
    }

    pub(crate) fn work(&self) -> Work {
        let places = |[first, last]: [IVec2; 2]| (last - first + 1).element_product() as usize;
        Work {
            cells_compared: self.layout.changes.compared,
            places_copied: self.layout.changed_rectangles().into_iter().map(places).sum(),
            sheet_texels: self.sheet.changed.map_or(0, |area| area.size.element_product() as usize),
            atlas_words: self.new_words,
            ..self.lights.work()
        }
    }

    fn has_storeys_or_shapes(&self) -> bool {
        self.view.storeys > 1 || self.prisms.any_fixed()
    }

    /// Whether any cell has a texture for one side, or any texture spans several cells.
    pub(crate) fn has_varied_textures(&self) -> bool {
        self.needs.varied
    }

    /// Whether any decal is in view, other than a shadow.
    pub(crate) fn shows_decals(&self) -> bool {
        self.sprites.iter().any(|sprite| sprite.placing >= ON_WALL)
    }

    /// The most that a column may have in this frame, for each column of screen tiles.
    pub(crate) fn crowding(&self) -> Vec<Crowding> {
        crowding::of_tiles(&self.view, Room::of(&self.layout, &self.prisms), &self.sight)
    }

    fn compare(&mut self, scene: &Scene) -> Changed {
        self.layout.update(scene);
        self.sheet.update(&scene.overlay.sheet);
        let atlas_from = self.atlas.update(&scene.art, scene.quality == scene::Quality::High);
        self.new_words = atlas_from.map_or(0, |first| self.atlas.words.len() - first);
        Changed { shapes: self.layout.changes.any_shapes(), atlas_from }
    }

    /// Settles the size of a light cell. If the whole room must be surveyed again, it gives the floors that need light.
    fn choose_detail(&mut self, is_other_room: bool) -> Option<Vec<Floors>> {
        let reshaped = self.layout.changes.any_shapes() || self.prisms.relisted;
        self.lights.start_frame();
        let view = &mut self.view;
        self.scene_shift = view.detail_shift;
        // Dark corners need two light cells to a cell. So does a door, to be lit on one side only, and a shape needs four.
        if view.detail_shift == 0 {
            view.corners = 0;
        }
        let has_door = self.layout.census.doors > 0 || self.prisms.any_shading();
        let wanted = view.detail_shift.max(if self.prisms.any_fixed() { 2 } else { has_door.into() });
        if !is_other_room && self.wanted_shift == wanted {
            view.detail_shift = self.fitting_shift;
            // A room that has had to make do with less detail may now have slots for more.
            let room = Room::of(&self.layout, &self.prisms);
            if !reshaped || (self.fitting_shift == wanted && self.lights.survey_changes(view, room)) {
                return None;
            }
        }
        view.detail_shift = wanted;
        loop {
            let floors = Floors::of(view, self.layout.cells(), self.prisms.listing());
            let patches = Patches::of(view);
            // At the least detail, any room's floors fit.
            if view.detail_shift == 0 || volume::has_room_for_floors(Floors::slots(&floors, patches), patches)
            {
                self.wanted_shift = wanted;
                self.fitting_shift = view.detail_shift;
                return Some(floors);
            }
            view.detail_shift -= 1;
        }
    }
}

fn view_of(scene: &Scene, size: PictureSize) -> View {
    const FOCAL_BITS: u32 = 8;
    let Camera { at, facing, pitch, field_of_view, flashlight } = scene.camera;
    let size = IVec2::new(size.width() as i32, size.height() as i32);
    let half_angle = Angle(field_of_view.0.clamp(Camera::NARROWEST_VIEW.0, Camera::WIDEST_VIEW.0) / 2);
    let half_height = (i64::from(half_angle.sin().0) << (16 + PIXEL_SHIFT)) / i64::from(half_angle.cos().0);
    // A picture more than about 14 times as wide as it is high shows less from top to bottom.
    let half_pixel =
        (half_height / i64::from(size.y)).min((i64::from(STEEPEST) << PIXEL_SHIFT) / i64::from(size.x));
    let low = scene.quality == scene::Quality::Low;
    let pitch = pitch.clamp(-ONE, ONE);
    let horizon = size.y / 2 + ((i64::from(pitch) << PIXEL_SHIFT) / (2 * half_pixel)) as i32;
    View {
        size,
        grid: scene.size.as_ivec2(),
        storeys: scene.storeys() as i32,
        eye: at.clamp(-BOUNDS, BOUNDS),
        facing: facing.0.into(),
        forward: IVec2::new(facing.cos().0, facing.sin().0),
        pitch,
        horizon: tiles_round(horizon, size.y / 8),
        half_pixel: half_pixel as i32,
        ambient: scene.ambient.min(UVec3::splat(FRACTION as u32)).as_ivec3(),
        focal: ((1 << (16 + PIXEL_SHIFT + FOCAL_BITS)) / (2 * half_pixel)) as i32,
        detail_shift: scene.detail.clamp(1, 8).ilog2(),
        stride: stride_for(size.y) << i32::from(low),
        classic: (scene.lighting == Lighting::Classic).into(),
        flashlight: flashlight.into(),
        sky: scene.sky.0.into(),
        tiles_across: (size.x + TILE - 1) / TILE,
        frame: (scene.frame & i32::MAX as u32) as i32,
        bounce: if low { 0 } else { scene.bounce.clamp(0, ONE) },
        corners: if low { 0 } else { scene.corners.clamp(0, ONE) },
        ..View::default()
    }
}

/// The first row of the tiles that come so near to a row, and the row after their last.
fn tiles_round(row: i32, near: i32) -> IVec2 {
    IVec2::new(row - near, row + near + TILE) & -TILE
}

/// The closest knots lie at most a ninetieth of the picture apart, so it looks the same at any size.
fn stride_for(rows: i32) -> i32 {
    1 << (rows / 90).clamp(2, 16).ilog2()
}

impl View {
    pub(crate) fn tiles_down(&self) -> i32 {
        (self.size.y + TILE - 1) / TILE
    }

    /// The words in which a GPU keeps the picture.
    pub(crate) fn frame_words(&self) -> usize {
        (self.tiles_across * TILE * self.size.y) as usize
    }

    pub(crate) fn tiles(&self) -> usize {
        (self.tiles_across * self.tiles_down()) as usize
    }

    /// The ways that the left edge and the right edge of a column of screen tiles go.
    pub(crate) fn tile_edges(&self, tile: i32) -> [Vec2; 2] {
        let forward = self.forward.as_vec2() / ONE as f32;
        [tile * TILE, self.size.x.min((tile + 1) * TILE)].map(|x| {
            let side = ((2 * x - self.size.x) * self.half_pixel) >> PIXEL_SHIFT;
            forward + forward.perp() * side as f32 / ONE as f32
        })
    }

    /// The edge between two columns that is nearest to going some way, if that is in the picture.
    pub(crate) fn edge_toward(&self, way: Vec2) -> Option<i32> {
        let forward = self.forward.as_vec2();
        let pixel = 2.0 * self.half_pixel as f32 / (ONE << PIXEL_SHIFT) as f32;
        let ahead = forward.dot(way);
        let x = (forward.perp_dot(way) / ahead / pixel + self.size.x as f32 / 2.0).round() as i32;
        (ahead > 0.0 && (0..=self.size.x).contains(&x)).then_some(x)
    }

    /// A point's depth, and its distance to the right of the line of sight.
    fn ahead_and_aside(&self, point: IVec2) -> (i64, i64) {
        let offset = (point - self.eye.truncate()).as_i64vec2();
        let forward = self.forward.as_i64vec2();
        (offset.dot(forward) >> 16, offset.dot(forward.perp()) >> 16)
    }
}
