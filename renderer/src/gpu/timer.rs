//! Times a frame's stages by the GPU's own clock. Nothing waits: the times are read some frames later.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use super::Gpu;
use crate::DrawStage;

/// The passes that are timed in one frame. One that has more, such as one that bakes a large room, gives no times.
const MOST_PASSES: u32 = 128;
const BYTES: u64 = 2 * MOST_PASSES as u64 * wgpu::QUERY_SIZE as u64;
/// A frame is not timed while so many wait to be read.
const MOST_WAITING: usize = 8;

/// How long a GPU worked on each stage that it has any part in.
pub type StageTimes = [(DrawStage, Duration); 3];

#[derive(Debug, Default)]
pub(super) struct Timer {
    queries: Option<Queries>,
    /// The stage of each pass so far, while a frame is timed.
    passes: Option<Vec<DrawStage>>,
    /// From the oldest.
    waiting: VecDeque<Timed>,
    latest: Option<StageTimes>,
}

#[derive(Debug)]
struct Queries {
    set: wgpu::QuerySet,
    resolved: wgpu::Buffer,
}

/// A frame whose timestamps are on their way.
#[derive(Debug)]
struct Timed {
    passes: Vec<DrawStage>,
    buffer: wgpu::Buffer,
    mapped: Receiver<Result<(), wgpu::BufferAsyncError>>,
}

impl Timer {
    pub(super) fn start_frame(&mut self, gpu: &Gpu) {
        if !gpu.has_timestamps() || self.waiting.len() >= MOST_WAITING {
            return;
        }
        self.queries.get_or_insert_with(|| Queries {
            set: gpu.device.create_query_set(&wgpu::QuerySetDescriptor {
                label: None,
                ty: wgpu::QueryType::Timestamp,
                count: 2 * MOST_PASSES,
            }),
            resolved: gpu.buffer(
                "timestamps",
                BYTES,
                wgpu::BufferUsages::QUERY_RESOLVE | wgpu::BufferUsages::COPY_SRC,
            ),
        });
        self.passes = Some(Vec::new());
    }

    /// Where the next pass writes when it starts and when it ends, if it is timed.
    pub(super) fn writes_for(&mut self, stage: DrawStage) -> Option<wgpu::ComputePassTimestampWrites<'_>> {
        self.passes.take_if(|passes| passes.len() == MOST_PASSES as usize);
        let passes = self.passes.as_mut()?;
        let first = 2 * passes.len() as u32;
        passes.push(stage);
        Some(wgpu::ComputePassTimestampWrites {
            query_set: &self.queries.as_ref()?.set,
            beginning_of_pass_write_index: Some(first),
            end_of_pass_write_index: Some(first + 1),
        })
    }

    pub(super) fn end_frame(&mut self, gpu: &Gpu) {
        let (Some(passes), Some(queries)) = (self.passes.take(), &self.queries) else { return };
        let buffer = gpu.buffer("times", BYTES, wgpu::BufferUsages::MAP_READ);
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        encoder.resolve_query_set(&queries.set, 0..2 * passes.len() as u32, &queries.resolved, 0);
        encoder.copy_buffer_to_buffer(&queries.resolved, 0, &buffer, 0, BYTES);
        gpu.queue.submit([encoder.finish()]);
        let (sender, mapped) = mpsc::channel();
        buffer.map_async(wgpu::MapMode::Read, .., move |result| _ = sender.send(result));
        self.waiting.push_back(Timed { passes, buffer, mapped });
    }

    /// The times of the last frame whose timestamps have come.
    pub(super) fn latest(&mut self, gpu: &Gpu) -> Option<StageTimes> {
        while let Some(timed) = self.waiting.pop_front_if(|timed| timed.mapped.try_recv().is_ok()) {
            let Ok(bytes) = timed.buffer.get_mapped_range(..) else { continue };
            let ticks: Vec<[u64; 2]> = bytemuck::pod_collect_to_vec(&bytes);
            let time = |stage: DrawStage| {
                let own = timed.passes.iter().zip(&ticks).filter(|(of, _)| **of == stage);
                let ticks: f64 = own.map(|(_, [start, end])| end.saturating_sub(*start) as f64).sum();
                (stage, Duration::from_nanos((ticks * f64::from(gpu.queue.get_timestamp_period())) as u64))
            };
            self.latest = Some([DrawStage::Light, DrawStage::Cast, DrawStage::Shade].map(time));
        }
        self.latest
    }
}
