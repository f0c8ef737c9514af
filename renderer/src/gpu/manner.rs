//! How a renderer shares out its work, to suit a kind of adapter.

use std::num::NonZero;

use embercast_shaders::{BLOCK, TILE};
use glam::IVec3;

use super::Gpu;
use super::pass::Groups;
use super::pipelines::{LIGHT, LIGHT_IN_TEAMS};

/// Mesa's software adapter uses no more cores than this.
const MOST_CORES: usize = 32;
/// One thread paints no more tiles of a column than this, which is all of 1080 rows. Mesa ends a thread's loops after
/// 65,535 turns, so it can't be far more.
const MOST_TILES_PAINTED: i32 = 17;
/// Up to so many cores, the columns alone give each core enough workgroups to even out their costs.
const FEW_CORES: i32 = 2;

/// How a renderer shares out its work, to suit a kind of adapter. Each gives the same picture.
#[derive(Clone, Copy, Debug)]
pub struct Manner {
    /// The rows of a column that one thread paints.
    pub(super) rows: i32,
    /// Those that it lays billboards or quads over.
    pub(super) laid_rows: i32,
    /// The columns that lie side by side in the frame's memory.
    pub(super) strip: i32,
    /// Those among which a pass's workgroups are interleaved.
    pub(super) cores: i32,
    /// The entry points for light.
    pub(super) light: [&'static str; 4],
    pub(super) pays_for_unused_code: bool,
}

impl Manner {
    /// For thousands of threads, which run 32 or 64 in step.
    pub const HARDWARE: Self = Self {
        rows: TILE,
        laid_rows: BLOCK,
        strip: TILE,
        cores: 1,
        light: LIGHT_IN_TEAMS,
        pays_for_unused_code: false,
    };

    /// For so many cores, whose threads run 8 in step, cost much to start, and take both sides of every branch.
    pub fn software(cores: usize) -> Self {
        let cores = cores.clamp(1, MOST_CORES) as i32;
        let tiles = MOST_TILES_PAINTED * FEW_CORES / cores.max(FEW_CORES);
        Self {
            rows: tiles * TILE,
            laid_rows: TILE,
            // A row of it fills a line of the cache.
            strip: 16,
            cores,
            light: LIGHT,
            pays_for_unused_code: true,
        }
    }

    pub(super) fn of(gpu: &Gpu) -> Self {
        if Gpu::is_software(&gpu.info()) {
            Self::software(std::thread::available_parallelism().map_or(1, NonZero::get))
        } else {
            Self::HARDWARE
        }
    }

    /// The workgroups for so many columns, in so many rows of workgroups, as `interleave.wgsl` numbers them.
    pub(super) fn interleave(&self, columns: i32, rows: i32) -> Groups {
        let in_all_cores = TILE * self.cores;
        Groups::Counted(IVec3::new((columns + in_all_cores - 1) / in_all_cores, rows, self.cores))
    }

    /// Those that paint so many columns and rows of pixels.
    pub(super) fn painting(&self, columns: i32, rows: i32) -> Groups {
        self.interleave(columns, (rows + self.rows - 1) / self.rows)
    }
}
