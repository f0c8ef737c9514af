//! Plays stretches of the demo's walkthrough as a window would, and finds the frame that stands out most.

use std::fmt;
use std::ops::Range;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use embercast_audio::Mixer;
use embercast_files::Folder;
use embercast_game::settings::Setting;
use embercast_game::{Game, Reloader};
use embercast_player::opening::stock_folder;
use embercast_player::output;
use embercast_player::playing::{Playing, ProgramHost, Renderer, Renderers, Showing, Stretcher};
use embercast_renderer::{Gpu, GpuRenderer, PictureSize};
use embercast_scene::Quality;
use embercast_session::{Launch, Session};
use embercast_sim::{Clock, Input, InputFile, Rooms, Sim};
use embercast_system::background::Background;
use embercast_world::{Problems, limits};

use super::Row;

/// In ticks. The first has a dialogue, a door and the first shots. The second has a portal, the autosave after it and a
/// fight. The third has the shotgun, and what it wakes.
const STRETCHES: [Range<usize>; 3] = [800..1400, 3900..4700, 8500..9100];
/// Each frame counts with its best time of so many runs, so that the machine's noise drops out.
const RUNS: usize = 3;
/// A frame is measured against the median of so many round it.
const NEIGHBOURS: usize = 60;
/// The display has a frame for each tick. This is rounded up, so that none has no tick.
const PERIOD: Duration = Duration::from_nanos(1_000_000_000_u64.div_ceil(Clock::RATE as u64));
const SAMPLE_RATE: u32 = 48_000;

/// How even some frames were.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Evenness {
    /// The most that any took, against the median of those round it.
    pub(super) hitch: f64,
    /// The walkthrough's tick that it showed.
    pub(super) tick: usize,
    /// For how many frames of the best run the ticks waited in the dark, for a room that was not ready.
    pub(super) frames_waited: usize,
}

impl fmt::Display for Evenness {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { hitch, tick, frames_waited } = self;
        write!(out, "the worst frame, at tick {tick}, takes {hitch:.2} times as long as those round it. ")?;
        write!(out, "Ticks waited for a room for {}.", output::counted(*frames_waited, "frame"))
    }
}

/// One playing of a stretch.
struct Run {
    /// For each tick, the milliseconds of the slowest frame that showed it.
    times: Vec<f64>,
    frames_waited: usize,
}

/// What stands in for a window: the pixels that it would lend, or the texture.
enum Target<'a> {
    Pixels(Vec<u32>, Stretcher),
    Texture(&'a Gpu, wgpu::Texture),
}

impl<'a> Target<'a> {
    fn on_gpu(gpu: &'a Gpu, size: PictureSize) -> Self {
        let texture = gpu.device().create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: size.width(), height: size.height(), depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::Rgba8Unorm,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
            view_formats: &[],
        });
        Self::Texture(gpu, texture)
    }

    fn show(&mut self, renderers: &Renderers, frame: Showing<'_>) -> Result<()> {
        match (self, &mut *renderers.shown()) {
            (Self::Pixels(pixels, stretcher), Renderer::Cpu(renderer)) => {
                stretcher.draw(renderer, frame, pixels, None)
            }
            (Self::Texture(gpu, texture), Renderer::Gpu(renderer)) => {
                renderer.draw(frame.scene, frame.size)?;
                renderer.copy_to(texture)?;
                gpu.finish_promptly()?;
            }
            _ => unreachable!("the renderer is chosen for the target"),
        }
        Ok(())
    }
}

pub(super) fn rows(gpu: &Gpu, size: PictureSize, quality: Quality) -> Result<Vec<Row>> {
    let mut targets = vec![("play-cpu", Target::Pixels(vec![0; size.pixels()], Stretcher::default()))];
    if !Gpu::is_software(&gpu.info()) {
        targets.push(("play-gpu", Target::on_gpu(gpu, size)));
    }
    let mods = embercast_loader::load(stock_folder().as_deref(), &[])?;
    let open = move || Game::open(None, mods.clone());
    let game = open()?;
    let source = Folder::BuiltIn(&embercast_assets::DEMO)
        .read_text(Path::new("walkthrough.input"), limits::TEXT_BYTES)?;
    let inputs: Vec<Input> = InputFile::parse(&source, game.mods())?.inputs().collect();
    let bar = output::progress("Playing the demo", (targets.len() * STRETCHES.len() * RUNS) as u64);
    let mut rows = Vec::new();
    for (name, mut target) in targets {
        // The first sample of a row is not counted.
        let mut row = Row { times: vec![0.0], ..Row::new(name) };
        let mut worst = Evenness::default();
        let mut sim = game.start(None)?;
        for stretch in STRETCHES {
            inputs[sim.ticks() as usize..stretch.start].iter().for_each(|input| game.tick(&mut sim, input));
            let mut runs = Vec::new();
            for _ in 0..RUNS {
                let mut player = Player::new(open.clone(), sim.clone(), &mut target, size, quality)?;
                runs.push(player.play(&inputs[stretch.clone()])?);
                bar.inc(1);
            }
            let best = |tick: usize| runs.iter().map(|run| run.times[tick]).fold(f64::INFINITY, f64::min);
            let times: Vec<f64> = (0..stretch.len()).map(best).collect();
            let (place, hitch) = worst_of(&times);
            if hitch > worst.hitch {
                worst = Evenness { hitch, tick: stretch.start + place + 1, ..worst };
            }
            worst.frames_waited += runs.iter().map(|run| run.frames_waited).min().unwrap_or(0);
            row.times.extend(times);
        }
        rows.push(Row { evenness: Some(worst), ..row });
    }
    Ok(rows)
}

/// The place of the time that is greatest against the median of its neighbours, and that ratio.
fn worst_of(times: &[f64]) -> (usize, f64) {
    let ratio = |place: usize| {
        let first = place.saturating_sub(NEIGHBOURS / 2).min(times.len().saturating_sub(NEIGHBOURS + 1));
        let others = (first..times.len()).filter(|other| *other != place).take(NEIGHBOURS);
        let mut round: Vec<f64> = others.map(|other| times[other]).collect();
        round.sort_by(f64::total_cmp);
        (place, times[place] / round[(round.len() - 1) / 2])
    };
    (0..times.len()).map(ratio).max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default()
}

/// A game that has just been opened at the start of a stretch, with nothing left from an earlier run.
struct Player<'a, 'gpu> {
    playing: Playing,
    renderers: Renderers,
    target: &'a mut Target<'gpu>,
    whole: PictureSize,
    now: Duration,
    _saves: tempfile::TempDir,
}

impl<'a, 'gpu> Player<'a, 'gpu> {
    fn new(
        open: impl Fn() -> Result<Game, Problems> + 'static,
        sim: Sim,
        target: &'a mut Target<'gpu>,
        size: PictureSize,
        quality: Quality,
    ) -> Result<Self> {
        let saves = tempfile::tempdir()?;
        let renderers = Renderers::default();
        if let Target::Texture(gpu, _) = target {
            renderers.switch_to(Some(GpuRenderer::new(gpu)));
        }
        let launch = Launch {
            saves: Some(saves.path().to_owned()),
            mixer: Some(Mixer::offline(SAMPLE_RATE)),
            background: Background::with_threads(),
            ..Launch::default()
        };
        let mut session = Session::new(open()?, sim, launch, Box::new(ProgramHost(renderers.clone())))?;
        session.settings().set_for_now(Setting::Quality, quality as i32);
        session.settings().set_for_now(Setting::AdaptScale, 0);
        let reloader = Reloader::new(session.game(), session.sim(), open);
        Ok(Self {
            playing: Playing::new(session, reloader),
            renderers,
            target,
            whole: size,
            now: Duration::ZERO,
            _saves: saves,
        })
    }

    /// The room is opened first, as behind a title screen, and that is not timed.
    fn play(&mut self, inputs: &[Input]) -> Result<Run> {
        while self.playing.session.is_preparing() {
            self.frame()?;
        }
        self.frame()?;
        let first = self.playing.session.sim().ticks();
        self.playing.session.play_for_player(Vec::from(inputs).into_iter());
        let mut run = Run { times: vec![0.0; inputs.len()], frames_waited: 0 };
        let mut ticks = 0;
        while ticks < inputs.len() {
            self.now += PERIOD;
            let took = self.frame()?.as_secs_f64() * 1000.0;
            let sim = self.playing.session.sim();
            ensure!(sim.fault().is_none(), "the demo has stopped at tick {}", sim.ticks());
            let before = std::mem::replace(&mut ticks, (sim.ticks() - first) as usize);
            run.frames_waited += usize::from(ticks == before && sim.ticks_to_crossing().is_some());
            let time = &mut run.times[ticks.clamp(1, inputs.len()) - 1];
            *time = time.max(took);
        }
        self.playing.finish()?;
        Ok(run)
    }

    /// It gives the frame's own time. Then it mixes the sound, which a device's thread would, and waits for the display.
    fn frame(&mut self) -> Result<Duration> {
        let start = Instant::now();
        self.playing.advance(self.now);
        self.playing.show(self.whole.into(), &mut |frame, _| self.target.show(&self.renderers, frame))?;
        self.playing.rest();
        let took = start.elapsed();
        if let Some(mixer) = self.playing.session.mixer() {
            mixer.render(&mut [0.0; (2 * SAMPLE_RATE / Clock::RATE) as usize]);
        }
        std::thread::sleep(PERIOD.saturating_sub(start.elapsed()));
        Ok(took)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hitch_is_a_frame_that_stands_out_from_those_round_it_and_not_a_slower_place() {
        let mut times: Vec<f64> = (0..600).map(|frame| 2.0 + f64::from(frame / 100)).collect();
        assert!(worst_of(&times).1 <= 1.5);
        times[550] = 14.0;
        assert_eq!(worst_of(&times), (550, 2.0));
        times[0] = 6.0;
        assert_eq!(worst_of(&times), (0, 3.0));
    }
}
