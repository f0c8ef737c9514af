//! The buffers and textures that the shaders name, each made again when it needs another size.

use embercast_scene::Lighting;
use embercast_shaders::{ATLAS_PAGE_BITS, ATLAS_ROW_BITS, ROUND_IN_VIEW, Span, TILE};
use glam::{UVec2, UVec3};
use wgpu::{BindingResource, Buffer, BufferUsages};

use super::Gpu;
use super::grid::GridTable;
use super::rounds::MOST_TILES;
use super::table::{LightRecord, Table};
use crate::data::{Billboard, Bin, Job, Quad, Round, Slot, Sprite, View};
use crate::plan::{BATCH_ITEMS, Changed, Plan};

const PAGE: usize = 1 << ATLAS_PAGE_BITS;
/// The table of prisms has room for at least so many more words than it was made for.
const SPARE_WORDS: usize = 1 << 14;
/// The bytes that `tallies` has for each list of slats. They start with its workgroups.
pub(super) const LIST_BYTES: u64 = 16;
/// The words of the struct of this name in `data.wgsl`.
type Tallies = [i32; 9];

/// The tallies of a round whose lists are both empty, and that has copied no billboard.
pub(super) fn no_tallies(view: &View) -> Tallies {
    let rows_of_workgroups = TILE / view.laid_rows;
    [0, 1, view.cores, 0, 0, rows_of_workgroups, view.cores, 0, 0]
}

#[derive(Debug)]
pub(super) struct Resources {
    pub(super) view: Buffer,
    pub(super) jobs: Buffer,
    pub(super) lights: Table,
    pub(super) baked: Buffer,
    pub(super) rays: Buffer,
    pub(super) frame: Buffer,
    pub(super) light_map: Table,
    pub(super) round: Buffer,
    pub(super) sprites: Buffer,
    pub(super) quads: Buffer,
    pub(super) tallies: Buffer,
    direct: Buffer,
    stacks: Table,
    /// That of the plan's table which `stacks` holds.
    stacks_edition: u64,
    bins: Buffer,
    /// One for each of a round's sprites.
    billboards: Table,
    /// A copy of each of those for each tile that it may show in.
    copies: Table,
    grid: GridTable,
    prisms: Buffer,
    atlas: Table,
    sheet: Table,
}

fn storage<T>(gpu: &Gpu, count: usize) -> Buffer {
    let usage = BufferUsages::STORAGE | BufferUsages::COPY_SRC;
    gpu.buffer(std::any::type_name::<T>(), (count * size_of::<T>()) as u64, usage)
}

/// Makes `buffer` hold at least `count` of `T`, and tells whether that took a new one.
fn grow<T>(gpu: &Gpu, buffer: &mut Buffer, count: usize) -> bool {
    let is_short = buffer.size() < (count * size_of::<T>()) as u64;
    if is_short {
        *buffer = storage::<T>(gpu, count);
    }
    is_short
}

impl Resources {
    pub(super) fn new(gpu: &Gpu) -> Self {
        Self {
            view: gpu.buffer("view", size_of::<View>() as u64, BufferUsages::UNIFORM),
            jobs: storage::<Job>(gpu, BATCH_ITEMS),
            lights: Table::records::<LightRecord>(gpu, BATCH_ITEMS),
            baked: storage::<Slot>(gpu, 1),
            direct: storage::<Slot>(gpu, 1),
            round: gpu.buffer("round", size_of::<Round>() as u64, BufferUsages::UNIFORM),
            stacks: Table::words(gpu, UVec3::ONE),
            stacks_edition: 0,
            rays: storage::<Span>(gpu, 1),
            frame: storage::<u32>(gpu, 1),
            light_map: Table::light_map(gpu, UVec2::ONE),
            sprites: storage::<Sprite>(gpu, ROUND_IN_VIEW as usize),
            quads: storage::<Quad>(gpu, ROUND_IN_VIEW as usize),
            tallies: gpu.buffer(
                "tallies",
                size_of::<Tallies>() as u64,
                BufferUsages::STORAGE | BufferUsages::INDIRECT,
            ),
            bins: storage::<Bin>(gpu, 1),
            billboards: Table::records::<Billboard>(gpu, ROUND_IN_VIEW as usize),
            copies: Table::records::<Billboard>(gpu, MOST_TILES as usize),
            grid: GridTable::new(gpu),
            prisms: storage::<i32>(gpu, 1),
            atlas: Table::words(gpu, UVec3::new(1, 1, 2)),
            sheet: Table::words(gpu, UVec3::ONE),
        }
    }

    /// The resource with this name in `data.wgsl`. The pass's `entry` decides which table of billboards that is.
    pub(super) fn named(&self, entry: &str, name: &str) -> BindingResource<'_> {
        match name {
            "grid" => BindingResource::TextureView(&self.grid.table.view),
            "stacks" => BindingResource::TextureView(&self.stacks.view),
            "atlas" => BindingResource::TextureView(&self.atlas.view),
            "sheet" => BindingResource::TextureView(&self.sheet.view),
            "light_map" | "light_map_out" => BindingResource::TextureView(&self.light_map.view),
            "billboards_out" if entry == "bin_sprites" => BindingResource::TextureView(&self.copies.view),
            "billboards" if entry == "lay_billboards" => BindingResource::TextureView(&self.copies.view),
            "billboards" | "billboards_out" => BindingResource::TextureView(&self.billboards.view),
            "view" => self.view.as_entire_binding(),
            "this_round" => self.round.as_entire_binding(),
            "prisms" => self.prisms.as_entire_binding(),
            "jobs" => self.jobs.as_entire_binding(),
            "lights" => BindingResource::TextureView(&self.lights.view),
            "baked" => self.baked.as_entire_binding(),
            "direct" => self.direct.as_entire_binding(),
            "rays" => self.rays.as_entire_binding(),
            "sprites" => self.sprites.as_entire_binding(),
            "quads" => self.quads.as_entire_binding(),
            "tallies" => self.tallies.as_entire_binding(),
            "bins" => self.bins.as_entire_binding(),
            "frame" | "finished_frame" => self.frame.as_entire_binding(),
            _ => unreachable!("the shaders bind `{name}`, which the renderer doesn't have"),
        }
    }

    /// Copies a frame's data to the GPU, and tells whether any resource had to be replaced.
    pub(super) fn upload(
        &mut self,
        gpu: &Gpu,
        plan: &Plan,
        changed: Changed,
        lighting: Lighting,
        ray_bytes: usize,
    ) -> bool {
        let view = &plan.view;
        let mut replaced = self.upload_sheet(gpu, plan);
        replaced |= grow::<u32>(gpu, &mut self.frame, view.frame_words());
        if plan.layout.changes.resized && self.rays.size() as usize > ray_bytes {
            self.rays = storage::<u8>(gpu, ray_bytes);
            replaced = true;
        }
        replaced |= grow::<u8>(gpu, &mut self.rays, ray_bytes);
        replaced |= grow::<Bin>(gpu, &mut self.bins, view.tiles());
        replaced |= lighting == Lighting::Lit && self.upload_slots(gpu, plan);
        replaced |= self.grid.upload(gpu, plan);
        replaced |= self.upload_prisms(gpu, plan);
        if let Some(first) = changed.atlas_from {
            replaced |= self.upload_atlas(gpu, plan, first);
        }
        gpu.queue.write_buffer(&self.view, 0, bytemuck::bytes_of(view));
        replaced
    }

    /// Copies what has changed on the overlay's sheet, and tells whether its texture had to be replaced.
    fn upload_sheet(&mut self, gpu: &Gpu, plan: &Plan) -> bool {
        let sheet = &plan.sheet;
        let replaced = self.sheet.size() != sheet.size;
        if replaced {
            self.sheet = Table::words(gpu, sheet.size.extend(1));
        }
        if let Some(area) = sheet.changed {
            self.sheet.write(gpu, area.at.extend(0), area.size, bytemuck::cast_slice(&sheet.cut(area)));
        }
        replaced
    }

    /// Copies what has changed in the table of prisms, and tells whether its buffer had to be replaced.
    fn upload_prisms(&mut self, gpu: &Gpu, plan: &Plan) -> bool {
        let prisms = &plan.prisms;
        let words = &prisms.words;
        let room = self.prisms.size() as usize / size_of::<i32>();
        let replaced = !(words.len()..8 * words.len() + SPARE_WORDS).contains(&room);
        if replaced {
            self.prisms = storage::<i32>(gpu, words.len() * 5 / 4 + SPARE_WORDS);
        }
        let from = if replaced { 0 } else { prisms.changed_from };
        for changed in [from..words.len(), prisms.changed_cells.start..prisms.changed_cells.end.min(from)] {
            if !changed.is_empty() {
                let offset = (changed.start * size_of::<i32>()) as u64;
                gpu.queue.write_buffer(&self.prisms, offset, bytemuck::cast_slice(&words[changed]));
            }
        }
        replaced
    }

    /// Makes room for the light, and tells whether any resource had to be replaced.
    fn upload_slots(&mut self, gpu: &Gpu, plan: &Plan) -> bool {
        let view = &plan.view;
        let volume = plan.lights.volume();
        let mut replaced = false;
        if std::mem::replace(&mut self.stacks_edition, volume.edition()) != volume.edition() {
            let mut words = volume.table().as_flattened().to_vec();
            words.resize(words.len().next_multiple_of(1 << ATLAS_ROW_BITS), 0);
            let size = UVec2::new(1 << ATLAS_ROW_BITS, words.len() as u32 >> ATLAS_ROW_BITS);
            replaced = self.stacks.size() != size;
            if replaced {
                self.stacks = Table::words(gpu, size.extend(1));
            }
            self.stacks.write_layer(gpu, 0, bytemuck::cast_slice(&words));
        }
        if self.light_map.size() != view.map_size().as_uvec2() {
            self.light_map = Table::light_map(gpu, view.map_size().as_uvec2());
            self.direct = storage::<Slot>(gpu, view.slots());
            self.baked = storage::<Slot>(gpu, view.slots());
            replaced = true;
        }
        replaced
    }

    /// Copies the atlas's table, and its pages from that of some word on. Tells whether the texture had to be replaced.
    fn upload_atlas(&mut self, gpu: &Gpu, plan: &Plan, first: usize) -> bool {
        let words = &plan.atlas.words;
        // On GL, a texture with one layer is not an array.
        let pages = words.len().div_ceil(PAGE).max(2) as u32;
        let replaced = first == 0 || pages > self.atlas.texture.depth_or_array_layers();
        if replaced {
            let size = UVec3::new(1 << ATLAS_ROW_BITS, 1 << (ATLAS_PAGE_BITS - ATLAS_ROW_BITS), pages);
            self.atlas = Table::words(gpu, size);
        }
        let mut page = vec![0; PAGE];
        for (layer, words) in words.chunks(PAGE).enumerate() {
            if replaced || layer * PAGE < plan.atlas.table_words() || layer >= first / PAGE {
                page[..words.len()].copy_from_slice(words);
                self.atlas.write_layer(gpu, layer as u32, bytemuck::cast_slice(&page));
            }
        }
        replaced
    }
}
