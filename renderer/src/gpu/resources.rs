//! The buffers and textures that the shaders name, each made again when it needs another size.

use embercast_scene::{self as scene, Scene};
use embercast_shaders::{ATLAS_PAGE_BITS, ATLAS_ROW_BITS, LIGHT_LAYERS, MAX_COLUMNS, ROUND_IN_VIEW, Span};
use glam::{UVec2, UVec3};
use wgpu::{BindingResource, Buffer, BufferUsages, TextureFormat, TextureUsages, TextureViewDimension};

use super::Gpu;
use crate::data::{Bin, Column, Job, Light, Quad, Round, Slot, Sprite, View};
use crate::plan::{BATCH_ITEMS, Changed, Plan};

/// The bytes of the buffer of rays that come before its spans.
pub(super) const COLUMN_BYTES: usize = MAX_COLUMNS as usize * size_of::<Column>();
const PAGE: usize = 1 << ATLAS_PAGE_BITS;

/// A texture of whole numbers, which is how read-only data reaches a shader without using up a storage buffer.
#[derive(Debug)]
pub(super) struct Table {
    pub(super) texture: wgpu::Texture,
    view: wgpu::TextureView,
}

impl Table {
    fn new(gpu: &Gpu, size: UVec3, format: TextureFormat) -> Self {
        let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: size.z },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: TextureUsages::STORAGE_BINDING | TextureUsages::COPY_SRC | TextureUsages::COPY_DST,
            view_formats: &[],
        });
        let dimension =
            Some(if size.z > 1 { TextureViewDimension::D2Array } else { TextureViewDimension::D2 });
        let view = texture.create_view(&wgpu::TextureViewDescriptor { dimension, ..Default::default() });
        Self { texture, view }
    }

    fn words(gpu: &Gpu, size: UVec3) -> Self {
        Self::new(gpu, size, TextureFormat::R32Uint)
    }

    fn grid(gpu: &Gpu, size: UVec2) -> Self {
        Self::new(gpu, size.extend(1), TextureFormat::Rgba32Uint)
    }

    fn light_map(gpu: &Gpu, size: UVec2) -> Self {
        Self::words(gpu, size.extend(LIGHT_LAYERS))
    }

    fn size(&self) -> UVec2 {
        UVec2::new(self.texture.width(), self.texture.height())
    }

    fn write_layer(&self, gpu: &Gpu, layer: u32, bytes: &[u8]) {
        let size = self.size();
        gpu.queue.write_texture(
            wgpu::TexelCopyTextureInfo {
                origin: wgpu::Origin3d { x: 0, y: 0, z: layer },
                ..self.texture.as_image_copy()
            },
            bytes,
            wgpu::TexelCopyBufferLayout {
                offset: 0,
                bytes_per_row: Some(bytes.len() as u32 / size.y),
                rows_per_image: None,
            },
            wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
        );
    }
}

#[derive(Debug)]
pub(super) struct Resources {
    pub(super) view: Buffer,
    pub(super) jobs: Buffer,
    pub(super) lights: Buffer,
    pub(super) baked: Buffer,
    pub(super) rays: Buffer,
    pub(super) frame: Buffer,
    pub(super) light_map: Table,
    pub(super) round: Buffer,
    pub(super) sprites: Buffer,
    pub(super) quads: Buffer,
    direct: Buffer,
    stacks: Buffer,
    /// That of the plan's table which `stacks` holds.
    stacks_edition: u64,
    bins: Buffer,
    grid: Table,
    waters: Table,
    atlas: Table,
    sheet: Table,
    packed_cells: Vec<u32>,
}

fn storage<T>(gpu: &Gpu, count: usize) -> Buffer {
    let usage = BufferUsages::STORAGE | BufferUsages::COPY_SRC;
    gpu.buffer(std::any::type_name::<T>(), (count * size_of::<T>()) as u64, usage)
}

/// Makes `buffer` hold `count` of `T`, and tells whether that took a new one.
fn resize<T>(gpu: &Gpu, buffer: &mut Buffer, count: usize) -> bool {
    let other = buffer.size() != (count * size_of::<T>()) as u64;
    if other {
        *buffer = storage::<T>(gpu, count);
    }
    other
}

impl Resources {
    pub(super) fn new(gpu: &Gpu) -> Self {
        Self {
            view: gpu.buffer("view", size_of::<View>() as u64, BufferUsages::UNIFORM),
            jobs: storage::<Job>(gpu, BATCH_ITEMS),
            lights: storage::<Light>(gpu, BATCH_ITEMS),
            baked: storage::<Slot>(gpu, 1),
            direct: storage::<Slot>(gpu, 1),
            round: gpu.buffer("round", size_of::<Round>() as u64, BufferUsages::UNIFORM),
            stacks: storage::<i32>(gpu, 1),
            stacks_edition: 0,
            rays: storage::<Span>(gpu, 1),
            frame: storage::<u32>(gpu, 1),
            light_map: Table::light_map(gpu, UVec2::ONE),
            sprites: storage::<Sprite>(gpu, ROUND_IN_VIEW as usize),
            quads: storage::<Quad>(gpu, ROUND_IN_VIEW as usize),
            bins: storage::<Bin>(gpu, 1),
            grid: Table::grid(gpu, UVec2::ONE),
            waters: Table::words(gpu, UVec3::ONE),
            atlas: Table::words(gpu, UVec3::new(1, 1, 2)),
            sheet: Table::words(gpu, UVec3::ONE),
            packed_cells: Vec::new(),
        }
    }

    /// The resource with this name in `data.wgsl`.
    pub(super) fn named(&self, name: &str) -> BindingResource<'_> {
        match name {
            "grid" => BindingResource::TextureView(&self.grid.view),
            "waters" => BindingResource::TextureView(&self.waters.view),
            "atlas" => BindingResource::TextureView(&self.atlas.view),
            "sheet" => BindingResource::TextureView(&self.sheet.view),
            "light_map" | "light_map_out" => BindingResource::TextureView(&self.light_map.view),
            "view" => self.view.as_entire_binding(),
            "this_round" => self.round.as_entire_binding(),
            "stacks" => self.stacks.as_entire_binding(),
            "jobs" => self.jobs.as_entire_binding(),
            "lights" => self.lights.as_entire_binding(),
            "baked" => self.baked.as_entire_binding(),
            "direct" => self.direct.as_entire_binding(),
            "rays" => self.rays.as_entire_binding(),
            "sprites" => self.sprites.as_entire_binding(),
            "quads" => self.quads.as_entire_binding(),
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
        scene: &Scene,
        changed: Changed,
        lit: bool,
        span_places: usize,
    ) -> bool {
        let view = &plan.view;
        let mut replaced = changed.sheet;
        replaced |= resize::<u32>(gpu, &mut self.frame, view.size.element_product() as usize);
        let ray_bytes = COLUMN_BYTES + span_places * size_of::<Span>();
        if !(ray_bytes..4 * ray_bytes).contains(&(self.rays.size() as usize)) {
            self.rays = storage::<u8>(gpu, ray_bytes);
            replaced = true;
        }
        replaced |= resize::<Bin>(gpu, &mut self.bins, view.tiles());
        replaced |= lit && self.upload_slots(gpu, plan);
        if self.grid.size() != scene.size {
            self.grid = Table::grid(gpu, scene.size);
            self.waters = Table::words(gpu, scene.size.extend(1));
            replaced = true;
        }
        if changed.cells {
            self.packed_cells.clear();
            self.packed_cells.extend(scene.cells.iter().flat_map(pack_cell));
            self.grid.write_layer(gpu, 0, bytemuck::cast_slice(&self.packed_cells));
        }
        if changed.cells && view.water >= 0 {
            self.packed_cells.clear();
            self.packed_cells.extend(scene.cells.iter().map(|cell| i32::from(cell.water) as u32));
            self.waters.write_layer(gpu, 0, bytemuck::cast_slice(&self.packed_cells));
        }
        if let Some(first) = changed.atlas_from {
            replaced |= self.upload_atlas(gpu, plan, first);
        }
        if changed.sheet {
            let sheet = &scene.overlay.sheet;
            self.sheet = Table::words(gpu, UVec3::new(sheet.width, sheet.height, 1));
            self.sheet.write_layer(gpu, 0, bytemuck::cast_slice(&sheet.texels));
        }
        gpu.queue.write_buffer(&self.view, 0, bytemuck::bytes_of(view));
        replaced
    }

    /// Makes room for the light, and tells whether any resource had to be replaced.
    fn upload_slots(&mut self, gpu: &Gpu, plan: &Plan) -> bool {
        let view = &plan.view;
        let volume = plan.lights.volume();
        let mut replaced = resize::<i32>(gpu, &mut self.stacks, volume.table().len());
        if std::mem::replace(&mut self.stacks_edition, volume.edition()) != volume.edition() {
            gpu.queue.write_buffer(&self.stacks, 0, bytemuck::cast_slice(volume.table()));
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

/// The words that `cell_at` in `grid.wgsl` takes apart.
fn pack_cell(cell: &scene::Cell) -> [u32; 4] {
    let flags = cell.shape as u16
        | u16::from(cell.sky) << 3
        | (cell.uphill as u16) << 4
        | (cell.walls as u16) << 6
        | u16::from(cell.open) << 8;
    [
        [flags, cell.side.0],
        [cell.low as u16, cell.high as u16],
        [cell.rise, cell.face.0],
        [cell.floor.0, cell.ceiling.0],
    ]
    .map(|[low, high]| u32::from(low) | u32::from(high) << 16)
}
