//! How a renderer shares out its work, to suit a kind of adapter.

use std::num::NonZero;

use embercast_shaders::{BLOCK, TILE};
use glam::IVec3;

use super::Gpu;
use super::pass::Groups;
use super::pipelines::{LIGHT, LIGHT_IN_TEAMS};

/// Mesa's software adapter uses no more cores than this.
const MOST_CORES: usize = 32;
/// The tiles in a column of 1080 rows. No thread paints more, since Mesa ends any thread's loops after 65,535 turns.
const TALLEST_RUN: i32 = 17;

/// How a renderer shares out its work, to suit a kind of adapter. Each gives the same picture.
#[derive(Clone, Copy, Debug)]
pub struct Manner {
    /// The rows of a column that one thread paints.
    pub(super) rows: i32,
    /// Those that it lays billboards or quads over.
    pub(super) laid_rows: i32,
    /// The columns that lie side by side in the frame's memory.
    pub(super) strip: i32,
    /// The hands that a pass's workgroups are dealt into.
    pub(super) hands: i32,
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
        hands: 1,
        light: LIGHT_IN_TEAMS,
        pays_for_unused_code: false,
    };

    /// For so many cores, whose threads run 8 in step, cost much to start, and take both sides of every branch.
    pub fn software(cores: usize) -> Self {
        let hands = cores.clamp(1, MOST_CORES) as i32;
        // At 1920 × 1080, each core has about 15 workgroups to paint.
        let tiles = (2 * TALLEST_RUN / hands).min(TALLEST_RUN);
        Self {
            rows: tiles * TILE,
            laid_rows: TILE,
            strip: 16,
            hands,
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

    /// The workgroups for so many columns, and so many rows of workgroups, as `dealt` numbers them.
    pub(super) fn deal(&self, columns: i32, rows: i32) -> Groups {
        let in_a_turn = TILE * self.hands;
        Groups::Counted(IVec3::new((columns + in_a_turn - 1) / in_a_turn, rows, self.hands))
    }
}
