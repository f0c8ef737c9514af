//! `embercast parity`.

mod report;

use embercast_sim::Rooms;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use embercast_game::Game;
use embercast_renderer::{Comparison, Gpu, PictureSize, Tally};
use embercast_scene::Quality;
use embercast_scene::Scene;
use embercast_view::{Moment, Viewer, tour};
use report::Report;
use serde_json::json;

use crate::devices::AdapterArgs;
use crate::opening::RoomArgs;
use crate::output;

/// A sheet has this many frames across, and as many down.
const SHEET_FRAMES: u32 = 4;

/// Compare the GPU with the CPU: light cells, rays and pixels
#[derive(Debug, clap::Args)]
pub struct Parity {
    #[command(flatten)]
    room: RoomArgs,
    /// Each frame's size in pixels
    #[arg(long, value_name = "WxH", default_value = "640x360")]
    size: PictureSize,
    /// Frames to compare in each room
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = clap::value_parser!(u32).range(1..))]
    views: u32,
    /// Compare frames all through this play instead, with the HUD
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Ticks from one such frame to the next
    #[arg(long, value_name = "TICKS", default_value_t = 5, value_parser = clap::value_parser!(u64).range(1..))]
    every: u64,
    /// Write 16 of the GPU's frames, evenly spaced, as one picture
    #[arg(long, value_name = "FILE.png", value_parser = output::png_path)]
    sheet: Option<PathBuf>,
    /// How finely to draw: low, default or high
    #[arg(long, default_value = "default")]
    quality: Quality,
    /// Write a page into this folder, with both pictures of each room, their difference and the light from above
    #[arg(long, value_name = "DIR")]
    report: Option<PathBuf>,
    /// Stop after this view, counted from 1, or with --input after this tick
    #[arg(long, value_name = "N")]
    until: Option<u64>,
    #[command(flatten)]
    adapter: AdapterArgs,
}

struct Run<'a> {
    asked: &'a Parity,
    gpu: &'a Gpu,
    sides: embercast_renderer::Parity,
    total: Comparison,
    bar: indicatif::ProgressBar,
    report: Option<Report>,
    sheet: Option<(PictureSize, Vec<u32>)>,
}

impl Parity {
    /// Runs the command, and gives the exit status.
    pub fn run(self) -> Result<ExitCode> {
        if self.adapter.listed()? {
            return Ok(ExitCode::SUCCESS);
        }
        let game = self.room.game.open()?;
        let sheet_size =
            PictureSize::new(self.size.width() * SHEET_FRAMES, self.size.height() * SHEET_FRAMES);
        ensure!(self.sheet.is_none() || sheet_size.is_some(), "for a sheet, --size is at most 1920x1080");
        let gpu = self.adapter.open()?;
        let mut run = Run {
            asked: &self,
            gpu: &gpu,
            sides: embercast_renderer::Parity::new(&gpu),
            total: Comparison::default(),
            bar: output::progress("Comparing", 0),
            report: self.report.as_deref().map(Report::in_folder).transpose()?,
            sheet: self.sheet.as_ref().and(sheet_size).map(|size| (size, vec![0; size.pixels()])),
        };
        match &self.input {
            Some(input) => run.play(&game, input)?,
            None => run.rooms(&game)?,
        }
        run.bar.finish_and_clear();
        if let Some((file, (size, pixels))) = self.sheet.as_ref().zip(run.sheet.as_ref()) {
            output::write_png(file, *size, pixels)?;
        }
        if let Some(report) = &run.report {
            let page = report.finish(&Gpu::describe(&gpu.info()), &run.total)?;
            output::say(format_args!("Wrote {}.", page.display()));
        }
        self.print(&gpu, &run.total)?;
        Ok(super::status(run.total.first_difference().is_none()))
    }

    fn print(&self, gpu: &Gpu, total: &Comparison) -> Result<()> {
        if self.room.game.json {
            let info = gpu.info();
            let mut result = output::tallies(total);
            result["adapter"] = json!(info.name);
            result["backend"] = json!(info.backend.to_str());
            result["software"] = json!(Gpu::is_software(&info));
            return output::print(result);
        }
        for (what, Tally { compared, different }) in
            [("light cells", total.bake), ("rays", total.rays), ("pixels", total.pixels)]
        {
            output::print(format_args!("{what:>11}: {different} of {compared} differ"))?;
        }
        output::print(if total.first_difference().is_none() { "Parity is exact." } else { "Parity FAILED." })
    }

    /// The command that runs the same comparisons in a room, up to the frame with this number.
    fn again(&self, gpu: &Gpu, room: Option<&str>, frame: u64) -> String {
        let text = |path: &Path| path.to_string_lossy().into_owned();
        let mut words = vec!["embercast".to_owned(), "parity".to_owned()];
        let mut flag = |name: &str, value: String| words.push(format!("--{name}={value}"));
        self.room.game.mods.iter().for_each(|library| flag("mod", text(library)));
        room.into_iter().for_each(|room| flag("room", room.to_owned()));
        flag("size", self.size.to_string());
        flag("quality", self.quality.name().to_owned());
        match &self.input {
            Some(input) => [("input", text(input)), ("every", self.every.to_string())]
                .into_iter()
                .for_each(|(name, value)| flag(name, value)),
            None => flag("views", self.views.to_string()),
        }
        flag("until", frame.to_string());
        flag("adapter", Gpu::describe(&gpu.info()));
        words.extend(self.room.game.game.iter().flat_map(|game| ["--".to_owned(), text(game)]));
        shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default()
    }
}

impl Run<'_> {
    fn rooms(&mut self, game: &Game) -> Result<()> {
        let asked = self.asked;
        let project = game.project();
        let rooms = match &asked.room.room {
            Some(room) => vec![room.clone()],
            None if project.is_one_room() => vec![project.start.clone()],
            None => project.room_ids(),
        };
        let views = asked.until.unwrap_or(u64::MAX).min(asked.views.into());
        self.bar.set_length(rooms.len() as u64 * views);
        for room in &rooms {
            let sim = game.start(Some(room))?;
            let mut viewer = Viewer::new(game, &sim)?;
            viewer.look.quality = asked.quality;
            let scene = viewer.scene(&sim, Moment::Tick, None);
            let baked = self.sides.compare_bake(scene)?;
            self.note(baked, Some(room), "the bake", 0);
            for (view, camera) in (1..=views).zip(tour(scene)) {
                scene.camera = camera;
                self.frame(scene, Some(room), "view", view)?;
            }
        }
        Ok(())
    }

    fn play(&mut self, game: &Game, input: &Path) -> Result<()> {
        let asked = self.asked;
        let room = self.asked.room.room.as_deref();
        let (file, start) = asked.room.read_input(game, Some(input))?;
        let mut sim = game.begin(&start)?;
        let mut viewer = Viewer::new(game, &sim)?;
        viewer.look.quality = asked.quality;
        let last = asked.until.unwrap_or(u64::MAX).min(file.ticks());
        self.bar.set_length(last.div_ceil(asked.every) + 1);
        let mut inputs = file.inputs();
        for tick in 0..=last {
            if tick > 0 {
                game.tick(&mut sim, &inputs.next().context("the input ended early")?);
                viewer.follow(&sim);
                super::no_fault(&sim)?;
                file.verify(tick, &sim)?;
            }
            if tick.is_multiple_of(asked.every) || tick == last {
                self.frame(viewer.scene(&sim, Moment::Tick, Some(asked.size.into())), room, "tick", tick)?;
            }
        }
        Ok(viewer.take_problems().or(())?)
    }

    fn frame(&mut self, scene: &Scene, room: Option<&str>, unit: &str, number: u64) -> Result<()> {
        let found = self.sides.compare(scene, self.asked.size)?;
        let what = format!("{unit} {number}");
        self.note(found, room, &what, number);
        if let Some(report) = &mut self.report {
            let frame = report::ComparedView { room, what: &what, scene, size: self.asked.size, found };
            report.offer(&frame, &self.sides)?;
        }
        self.add_to_sheet();
        self.bar.inc(1);
        Ok(())
    }

    /// Counts what was found, and explains the first difference of the run.
    fn note(&mut self, found: Comparison, room: Option<&str>, what: &str, number: u64) {
        if let (None, Some(stage)) = (self.total.first_difference(), found.first_difference()) {
            let place = room.map_or(String::new(), |room| format!(" in room {room}"));
            let again = self.asked.again(self.gpu, room, number);
            self.bar.suspend(|| {
                output::say(format_args!(
                    "At {what}{place}, the {stage} stage differs. To see it again:\n  {again}"
                ))
            });
        }
        self.total += found;
    }

    /// Puts the last frame on the sheet, if it is the first of its sixteenth of the run.
    fn add_to_sheet(&mut self) {
        let Some((size, pixels)) = &mut self.sheet else { return };
        let slots = u64::from(SHEET_FRAMES.pow(2));
        let frames = self.bar.length().unwrap_or(0);
        let slot_of = |frame: u64| frame * slots / frames.max(slots);
        let frame = self.bar.position();
        let width = self.asked.size.width() as usize;
        if frame == 0 || slot_of(frame) != slot_of(frame - 1) {
            let row = slot_of(frame) as u32 / SHEET_FRAMES;
            let column = slot_of(frame) as u32 % SHEET_FRAMES;
            let rows =
                pixels.chunks_mut(size.width() as usize).skip((row * self.asked.size.height()) as usize);
            for (to, from) in rows.zip(self.sides.pictures().0.chunks(width)) {
                to[column as usize * width..][..width].copy_from_slice(from);
            }
        }
    }
}
