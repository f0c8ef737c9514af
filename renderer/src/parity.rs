//! Draws a scene on both renderers, and counts what differs at each stage.

use std::ops::AddAssign;

use embercast_scene::{Lighting, Scene};
use glam::IVec2;

use crate::data::within_slot;
use crate::data::{Round, SLOT_CELLS, Slot};
use crate::{CpuRenderer, DrawStage, Gpu, GpuError, GpuRenderer, LightCell, Painter, PictureSize};

/// How many things were compared, and how many of them differed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// How many were compared.
    pub compared: u64,
    /// How many differed.
    pub different: u64,
}

impl Tally {
    fn of(same: impl Iterator<Item = bool>) -> Self {
        same.fold(Self::default(), |tally, same| Self {
            compared: tally.compared + 1,
            different: tally.different + u64::from(!same),
        })
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.compared += other.compared;
        self.different += other.different;
    }
}

/// What was found at each stage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Comparison {
    /// Light cells, each with all its tiers and its words of the light map. They are compared whenever any was baked.
    pub bake: Tally,
    /// Columns, each with every word of its spans and panes.
    pub rays: Tally,
    /// Pixels. One differs unless the GPU, the reference and each vector painter all agree on it.
    pub pixels: Tally,
}

impl Comparison {
    /// The name of the first stage at which anything differed.
    pub fn first_difference(&self) -> Option<&'static str> {
        let stages = [("bake", self.bake), ("cast", self.rays), ("shade", self.pixels)];
        stages.into_iter().find(|(_, tally)| tally.different > 0).map(|(stage, _)| stage)
    }
}

impl AddAssign for Comparison {
    fn add_assign(&mut self, other: Self) {
        self.bake += other.bake;
        self.rays += other.rays;
        self.pixels += other.pixels;
    }
}

/// Both renderers, side by side. Like them it remembers the last scene, so partial bakes are compared too.
#[derive(Debug)]
pub struct Parity {
    gpu: GpuRenderer,
    cpu: CpuRenderer,
    gpu_pixels: Vec<u32>,
    reference_pixels: Vec<u32>,
}

impl Parity {
    /// Compares this GPU with the CPU.
    pub fn new(gpu: &Gpu) -> Self {
        Self::of(GpuRenderer::new(gpu))
    }

    /// Compares a renderer that has drawn nothing with the CPU.
    pub fn of(gpu: GpuRenderer) -> Self {
        Self { gpu, cpu: CpuRenderer::default(), gpu_pixels: Vec::new(), reference_pixels: Vec::new() }
    }

    /// Bakes all of a scene's light on both sides, whatever its lighting, and compares that.
    pub fn compare_bake(&mut self, scene: &Scene) -> Result<Comparison, GpuError> {
        pollster::block_on(self.compare_bake_async(scene))
    }

    /// [`compare_bake`](Self::compare_bake) for a browser, where nothing may wait.
    pub async fn compare_bake_async(&mut self, scene: &Scene) -> Result<Comparison, GpuError> {
        self.gpu.bake(scene)?;
        self.cpu.bake(scene);
        Ok(Comparison { bake: self.light_tally().await?, ..Comparison::default() })
    }

    /// Draws a frame on both sides, and compares every stage.
    pub fn compare(&mut self, scene: &Scene, size: PictureSize) -> Result<Comparison, GpuError> {
        self.compare_apart(scene, scene, size)
    }

    /// [`compare`](Self::compare) for a browser.
    pub async fn compare_async(&mut self, scene: &Scene, size: PictureSize) -> Result<Comparison, GpuError> {
        self.draw_both(scene, scene, size).await
    }

    /// Gives each side a scene of its own, to show that a difference is noticed.
    ///
    /// # Panics
    ///
    /// If the scenes differ in their size or detail.
    pub fn compare_apart(
        &mut self,
        on_gpu: &Scene,
        on_cpu: &Scene,
        size: PictureSize,
    ) -> Result<Comparison, GpuError> {
        pollster::block_on(self.draw_both(on_gpu, on_cpu, size))
    }

    async fn draw_both(
        &mut self,
        on_gpu: &Scene,
        on_cpu: &Scene,
        size: PictureSize,
    ) -> Result<Comparison, GpuError> {
        let baked = self.cpu.prepare(on_cpu, size, Painter::fastest(), &mut |_| {});
        self.reference_pixels.resize(size.pixels(), 0);
        self.cpu.cast(on_cpu, Painter::REFERENCE, &self.reference_pixels);
        let mut rounds = Vec::new();
        let mut read_rays = |gpu: &GpuRenderer, stage: DrawStage, round: &Round| {
            if stage == DrawStage::Cast {
                // A frame that is cast again starts from the left.
                rounds.retain(|(left, _)| *left < round.left as usize);
                rounds.push((round.left as usize, gpu.read_rays(round)));
            }
            Ok(())
        };
        self.gpu.draw_watched(on_gpu, size, Some(&mut read_rays))?;
        let expected = self.cpu.rays();
        let mut rays = Tally::default();
        for (left, found) in rounds {
            let found = found.arrived().await?;
            rays += Tally::of(found.iter().zip(&expected[left..]).map(|(gpu, cpu)| gpu == cpu));
        }
        self.gpu_pixels = self.gpu.read_frame_async().await?;
        self.cpu.shade(on_cpu, Painter::REFERENCE, &mut self.reference_pixels);
        let mut same: Vec<bool> =
            self.reference_pixels.iter().zip(&self.gpu_pixels).map(|(a, b)| a == b).collect();
        for painter in Painter::vector() {
            let mut pixels = vec![u32::MAX; size.pixels()];
            self.cpu.cast(on_cpu, painter, &pixels);
            self.cpu.shade(on_cpu, painter, &mut pixels);
            same.iter_mut()
                .zip(self.reference_pixels.iter().zip(pixels))
                .for_each(|(same, (a, b))| *same &= *a == b);
        }
        let pixels = Tally::of(same.into_iter());
        // Reading all the light back is slow, so if none was baked that is done only to see whether it is to blame.
        let suspect = on_cpu.lighting == Lighting::Lit && rays.different + pixels.different > 0;
        Ok(Comparison {
            bake: if baked || suspect { self.light_tally().await? } else { Tally::default() },
            rays,
            pixels,
        })
    }

    /// The last frame as the GPU drew it, and as the reference did.
    pub fn pictures(&self) -> (&[u32], &[u32]) {
        (&self.gpu_pixels, &self.reference_pixels)
    }

    /// The light cells as the GPU last baked them, and as the CPU did.
    pub fn light_cells(&self) -> Result<(Vec<LightCell>, Vec<LightCell>), GpuError> {
        Ok((self.gpu.read_light_cells()?, self.cpu.light_cells()))
    }

    async fn light_tally(&self) -> Result<Tally, GpuError> {
        let gpu_slots = self.gpu.read_slots().await?;
        let gpu_map = self.gpu.read_light_map().await?;
        let baked = self.cpu.baked();
        let map = self.cpu.light_map();
        let view = &baked.plan.view;
        let same = |at: IVec2| {
            baked.plan.lights.volume().slots_over(at).all(|slot| {
                let cell = |slots: &[Slot]| slots.get(slot as usize).map(|slot| slot[within_slot(at)]);
                let mut words =
                    (view.map_address(slot, at) as usize..map.len()).step_by(view.slots() * SLOT_CELLS);
                cell(baked.slots) == cell(&gpu_slots) && words.all(|word| map.get(word) == gpu_map.get(word))
            })
        };
        Ok(Tally::of(baked.parts().map(|mut parts| parts.all(same))))
    }
}
