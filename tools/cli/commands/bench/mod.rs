//! `embercast bench`.

mod frames;
mod house;
mod play;
mod scaling;
mod schedule;

use std::process::ExitCode;
use std::time::Instant;

use anyhow::Result;
use clap::ValueEnum;
use embercast_game::Game;
use embercast_packs::SANDBOX_TARGET;
use embercast_renderer::{Gpu, Painter, PictureSize};
use embercast_scene::Quality;
use embercast_sim::Crowd;
use embercast_view::{Moment, Viewer};
use serde_json::json;

use embercast_player::devices::AdapterArgs;
use embercast_player::opening::{RoomArgs, stock_folder};
use embercast_player::output;
use frames::Tour;
use schedule::Schedule;

/// The crowds take this many turns each, of this many ticks.
const ROUNDS: u64 = 20;
const TICKS_IN_A_ROUND: usize = 15;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Part {
    Frame,
    Bake,
    Tick,
    /// Each stage of a frame
    Stage,
    /// How time grows with pixels, cells, sprites and lights
    Scale,
    /// A house of three furnished storeys, against its ground floor alone
    House,
    /// Stretches of the demo as a player has them, in real time; only when asked for
    Play,
    /// From an edit in the studio to its frame; only when asked for
    Edit,
}

/// Time frames, bakes and ticks
#[derive(Debug, clap::Args)]
pub(crate) struct Bench {
    #[command(flatten)]
    room: RoomArgs,
    /// Time only this
    #[arg(long)]
    only: Option<Part>,
    /// The frames' size in pixels
    #[arg(long, value_name = "WxH", default_value = "1920x1080")]
    size: PictureSize,
    /// How finely to draw: low, default or high
    #[arg(long, default_value = "default")]
    quality: Quality,
    #[command(flatten)]
    adapter: AdapterArgs,
}

/// The times that one thing took, in milliseconds.
struct Row {
    name: String,
    times: Vec<f64>,
    /// If they are the frames of a game, how even they were.
    evenness: Option<play::Evenness>,
}

impl Row {
    fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), times: Vec::new(), evenness: None }
    }

    fn time<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = work();
        self.times.push(start.elapsed().as_secs_f64() * 1000.0);
        result
    }

    /// The least time that this share of the samples kept to. The first sample only warms things up.
    fn quantile(&self, share: f64) -> f64 {
        let mut times = self.times[1..].to_vec();
        times.sort_by(f64::total_cmp);
        times[(times.len() as f64 * share).ceil() as usize - 1]
    }
}

fn edits(size: PictureSize) -> Result<Vec<Row>> {
    let folder = tempfile::tempdir()?;
    let setup = super::studio::setup(folder.path().to_owned())?;
    let rows = embercast_studio::time_edits(setup, folder.path(), [size.width(), size.height()])?;
    let row = |(name, times): (&str, Vec<std::time::Duration>)| Row {
        times: times.iter().map(|time| time.as_secs_f64() * 1000.0).collect(),
        ..Row::new(format!("edit-{name}"))
    };
    Ok(rows.into_iter().map(row).collect())
}

impl Bench {
    pub(crate) fn run(self) -> Result<ExitCode> {
        if self.adapter.listed()? {
            return Ok(ExitCode::SUCCESS);
        }
        let (game, sim) = self.room.start()?;
        let gpu = self.adapter.open()?;
        hush_panics_of_loss(&gpu);
        let mut viewer = Viewer::new(&game, &sim)?;
        viewer.look.quality = self.quality;
        let scene = &*viewer.scene(&sim, Moment::Tick, None);
        let schedule = Schedule::new(&gpu, scene.clone(), self.size);
        let tour = Tour { game: &game, sim: &sim, size: self.size, quality: self.quality };
        let wanted = |part: Part| self.only.is_none_or(|only| only == part);
        let mut rows = Vec::new();
        if wanted(Part::Frame) {
            rows.extend(tour.frames(&schedule)?);
        }
        if wanted(Part::Stage) {
            rows.extend(tour.stages(&schedule)?);
        }
        if wanted(Part::Scale) {
            rows.extend(scaling::rows(scene, &schedule, self.size)?);
        }
        if wanted(Part::House) {
            rows.extend(house::rows(&schedule, self.size, self.quality)?);
        }
        if wanted(Part::Bake) {
            rows.extend(frames::bakes(scene, &schedule)?);
        }
        if wanted(Part::Tick) {
            rows.extend(ticks(&game)?);
        }
        if self.only == Some(Part::Play) {
            rows.extend(play::rows(&gpu, self.size, self.quality)?);
        }
        if self.only == Some(Part::Edit) {
            rows.extend(edits(self.size)?);
        }
        self.report(&gpu, &rows)?;
        Ok(ExitCode::SUCCESS)
    }

    fn report(&self, gpu: &Gpu, rows: &[Row]) -> Result<()> {
        let median = |name: &str| Some(rows.iter().find(|row| row.name == name)?.quantile(0.5));
        let ratios =
            house::RATIOS.into_iter().filter_map(|(of, to)| Some((of, to, median(of)? / median(to)?)));
        if self.room.game.json {
            let row = |row: &Row| {
                let mut found = json!({"name": row.name, "median_ms": row.quantile(0.5), "p99_ms": row.quantile(0.99), "samples": row.times.len() - 1});
                if let Some(evenness) = &row.evenness {
                    found["hitch"] = json!(evenness.hitch);
                    found["hitch_tick"] = json!(evenness.tick);
                    found["frames_waited"] = json!(evenness.frames_waited);
                }
                found
            };
            return output::print(json!({
                "adapter": gpu.info().name,
                "backend": gpu.info().backend.to_str(),
                "software": Gpu::is_software(&gpu.info()),
                "size": [self.size.width(), self.size.height()],
                "quality": self.quality.name(),
                "painter": Painter::fastest().name(),
                "threads": rayon::current_num_threads(),
                "rows": rows.iter().map(row).collect::<Vec<_>>(),
                "ratios": ratios.map(|(of, to, ratio)| json!({"of": of, "to": to, "ratio": ratio})).collect::<Vec<_>>(),
            }));
        }
        output::print(format_args!("{:<18}{:>12}{:>12}", "", "median ms", "p99 ms"))?;
        rows.iter().try_for_each(|row| {
            output::print(format_args!(
                "{:<18}{:>12.3}{:>12.3}",
                row.name,
                row.quantile(0.5),
                row.quantile(0.99)
            ))
        })?;
        for (name, evenness) in rows.iter().filter_map(|row| Some((&row.name, row.evenness.as_ref()?))) {
            output::print(format_args!("{name}: {evenness}"))?;
        }
        for (of, to, ratio) in ratios {
            output::print(format_args!("{of} takes {ratio:.2} times as long as {to}."))?;
        }
        Ok(())
    }
}

/// wgpu panics when a device is lost while it is waited for. The renderer makes an error of that, which says enough.
fn hush_panics_of_loss(gpu: &Gpu) {
    let has_failed = gpu.failure_check();
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if !has_failed() {
            report(panic);
        }
    }));
}

/// `tick-built-in` is the first crowd again, with only the stock mods, built in. It shows what libraries cost.
/// `tick-sandboxed` has them as WebAssembly.
fn ticks(game: &Game) -> Result<Vec<Row>> {
    let mods = game.mods();
    let mut crowds = vec![
        Crowd::awake(mods, 1000)?,
        Crowd::awake(mods, 10_000)?,
        Crowd::frozen(mods, 10_000)?,
        Crowd::awake(&embercast_loader::load(None, &[])?, 1000)?,
    ];
    let mut rows = Vec::from(["tick-1000", "tick-10000", "tick-frozen", "tick-built-in"].map(Row::new));
    let folder = stock_folder().map(|folder| folder.join(SANDBOX_TARGET));
    let sandboxed = embercast_loader::load(folder.as_deref(), &[])?;
    if sandboxed.list().iter().all(|stock| sandboxed.is_sandboxed(&stock.id)) {
        crowds.push(Crowd::awake(&sandboxed, 1000)?);
        rows.push(Row::new("tick-sandboxed"));
    } else {
        output::say(
            "There is no `tick-sandboxed`: `cargo xtask build` has not put the stock mods in mods/wasm32.",
        );
    }
    for _ in output::progress("Timing ticks", ROUNDS).wrap_iter(0..ROUNDS) {
        for (crowd, row) in crowds.iter_mut().zip(&mut rows) {
            (0..TICKS_IN_A_ROUND).for_each(|_| row.time(|| crowd.tick()));
        }
    }
    crowds.iter().try_for_each(|crowd| embercast_player::commands::no_fault(crowd.sim()))?;
    Ok(rows)
}
