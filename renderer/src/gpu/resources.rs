//! The buffers and textures that the shaders name, each made again when it needs another size.

use embercast_scene::{self as scene, Scene};
use embercast_shaders::{ATLAS_PAGE_BITS, ATLAS_ROW_BITS, LIGHT_LAYERS, MAX_IN_VIEW};
use glam::{UVec2, UVec3};
use wgpu::{BindingResource, Buffer, BufferUsages, TextureFormat, TextureUsages, TextureViewDimension};

use super::Gpu;
use crate::data::{Bin, Job, Light, LightCell, Quad, Ray, Sprite, View};
use crate::plan::{BATCH_JOBS, BATCH_LIGHTS, Changed, Plan};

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
    direct: Buffer,
    sprites: Buffer,
    quads: Buffer,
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
            jobs: storage::<Job>(gpu, BATCH_JOBS),
            lights: storage::<Light>(gpu, BATCH_LIGHTS),
            baked: storage::<LightCell>(gpu, 1),
            direct: storage::<LightCell>(gpu, 1),
            rays: storage::<Ray>(gpu, 1),
            frame: storage::<u32>(gpu, 1),
            light_map: Table::light_map(gpu, UVec2::ONE),
            sprites: storage::<Sprite>(gpu, MAX_IN_VIEW as usize),
            quads: storage::<Quad>(gpu, MAX_IN_VIEW as usize),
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
    ) -> bool {
        let view = &plan.view;
        let mut replaced = changed.atlas | changed.sheet;
        replaced |= resize::<u32>(gpu, &mut self.frame, view.size.element_product() as usize);
        replaced |= resize::<Ray>(gpu, &mut self.rays, view.size.x as usize);
        replaced |= resize::<Bin>(gpu, &mut self.bins, view.tiles());
        if lit && self.light_map.size() != view.light_cells().as_uvec2() {
            self.light_map = Table::light_map(gpu, view.light_cells().as_uvec2());
            let count = view.light_cells().element_product() as usize;
            (self.direct, self.baked) = (storage::<LightCell>(gpu, count), storage::<LightCell>(gpu, count));
            replaced = true;
        }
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
        if changed.atlas {
            self.atlas = upload_atlas(gpu, &plan.atlas);
        }
        if changed.sheet {
            let sheet = &scene.overlay.sheet;
            self.sheet = Table::words(gpu, UVec3::new(sheet.width, sheet.height, 1));
            self.sheet.write_layer(gpu, 0, bytemuck::cast_slice(&sheet.texels));
        }
        gpu.queue.write_buffer(&self.view, 0, bytemuck::bytes_of(view));
        gpu.queue.write_buffer(&self.sprites, 0, bytemuck::cast_slice(&plan.sprites));
        gpu.queue.write_buffer(&self.quads, 0, bytemuck::cast_slice(&plan.quads));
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

fn upload_atlas(gpu: &Gpu, words: &[u32]) -> Table {
    const PAGE: usize = 1 << ATLAS_PAGE_BITS;
    // On GL, a texture with one layer is not an array.
    let pages = words.len().div_ceil(PAGE).max(2) as u32;
    let atlas =
        Table::words(gpu, UVec3::new(1 << ATLAS_ROW_BITS, 1 << (ATLAS_PAGE_BITS - ATLAS_ROW_BITS), pages));
    let mut page = vec![0; PAGE];
    for (layer, words) in (0..).zip(words.chunks(PAGE)) {
        page[..words.len()].copy_from_slice(words);
        atlas.write_layer(gpu, layer, bytemuck::cast_slice(&page));
    }
    atlas
}
