//! Draws a frame on the CPU: straight into the window's pixels, or smaller and then stretched over them.

use embercast_renderer::{CpuRenderer, DrawStage, Painter, PictureSize};
use embercast_system::threads::parallel::*;
use glam::UVec2;

use super::Showing;
use crate::laps::Laps;

/// Rows that one thread stretches at a time.
const BAND: usize = 32;

/// What drawing on the CPU keeps from frame to frame.
#[derive(Debug, Default)]
pub struct Stretcher {
    /// It starts with the frame, when that is drawn smaller than the window.
    smaller: Vec<u32>,
}

impl Stretcher {
    /// Fills `pixels`, which are the whole window's.
    pub fn draw(
        &mut self,
        renderer: &mut CpuRenderer,
        frame: Showing<'_>,
        pixels: &mut [u32],
        mut laps: Option<&mut Laps>,
    ) {
        let Showing { scene, size, whole } = frame;
        let done = |stage: DrawStage| laps.iter_mut().for_each(|laps| laps.end(stage.name()));
        if pixels.len() == size.pixels() {
            return renderer.draw_by_stages(scene, size, Painter::fastest(), pixels, done);
        }
        if self.smaller.len() < size.pixels() {
            // Room for any scale, so that no change of it allocates again.
            self.smaller = vec![0; pixels.len().max(size.pixels())];
        }
        let smaller = &mut self.smaller[..size.pixels()];
        renderer.draw_by_stages(scene, size, Painter::fastest(), smaller, done);
        stretch(smaller, size, pixels, whole);
    }
}

/// Gives each of the window's pixels the colour of the nearest in the smaller picture.
fn stretch(smaller: &[u32], size: PictureSize, pixels: &mut [u32], whole: UVec2) {
    let width = whole.x as usize;
    let columns: Vec<u32> = (0..whole.x).map(|x| x * size.width() / whole.x).collect();
    let row_of = |y: usize| y * size.height() as usize / whole.y as usize;
    pixels.par_chunks_mut(width * BAND).enumerate().for_each(|(band, pixels)| {
        for (y, start) in (band * BAND..).zip((0..pixels.len()).step_by(width)) {
            if start > 0 && row_of(y) == row_of(y - 1) {
                pixels.copy_within(start - width..start, start);
                continue;
            }
            let from = &smaller[row_of(y) * size.width() as usize..];
            for (pixel, column) in pixels[start..].iter_mut().zip(&columns) {
                *pixel = from[*column as usize];
            }
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_pixel_takes_the_one_that_it_lies_over() {
        let size = PictureSize::new(35, 50).unwrap();
        let smaller: Vec<u32> = (0..35 * 50).collect();
        let mut pixels = vec![0; 50 * 71];
        stretch(&smaller, size, &mut pixels, UVec2::new(50, 71));
        let expected = |index: u32| index / 50 * 50 / 71 * 35 + index % 50 * 35 / 50;
        assert!(pixels.into_iter().eq((0..50 * 71).map(expected)));
    }
}
