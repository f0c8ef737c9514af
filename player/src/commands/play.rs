//! `embercast play`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, anyhow};
use embercast_audio::Mixer;
use embercast_disk::places;
use embercast_game::settings::Setting;
use embercast_game::{Reloader, Save};
use embercast_renderer::PictureSize;
use embercast_scene::Quality;
use embercast_session::{Launch, Session};
use embercast_sim::{Skill, Start};
use embercast_system::background::Background;
use embercast_world::units;
use gameplay_api::{Angle, Vec3};

use super::Place;
use crate::devices::DeviceArgs;
use crate::opening::RoomArgs;
use crate::playing::{Playing, ProgramHost, Renderers};
use crate::{output, window};

/// Play in a window. This is what runs when no command is given
#[derive(Debug, clap::Args)]
pub struct Play {
    #[command(flatten)]
    room: RoomArgs,
    /// Fill the screen
    #[arg(long)]
    fullscreen: bool,
    /// The window's size in pixels
    #[arg(long, value_name = "WxH")]
    size: Option<PictureSize>,
    /// How finely to draw, for this run
    #[arg(long, value_name = "low|default|high")]
    quality: Option<Quality>,
    /// Start at once, at this skill level
    #[arg(long, value_name = "easy|medium|hard")]
    skill: Option<Skill>,
    /// Start here, in cells; Z is the height of the feet
    #[arg(long, value_name = "X,Y[,Z]", allow_hyphen_values = true, conflicts_with_all = ["record", "replay"])]
    at: Option<Place>,
    /// Start on this storey, which Z counts from; the ground is 0
    #[arg(long, value_name = "N", conflicts_with_all = ["record", "replay"])]
    storey: Option<usize>,
    /// Start looking this way: a compass word, or degrees clockwise from east
    #[arg(long, value_name = "DIR", value_parser = units::direction, allow_hyphen_values = true, conflicts_with_all = ["record", "replay"])]
    facing: Option<Angle>,
    /// Start from this save
    #[arg(long, value_name = "FILE", conflicts_with_all = ["room", "skill", "at", "storey", "facing", "record", "replay"])]
    load: Option<PathBuf>,
    /// Record a new game into this file
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Play this recording or input file, and then hand over
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    #[command(flatten)]
    device: DeviceArgs,
}

impl Play {
    /// Runs the command, and gives the exit status.
    pub fn run(self) -> Result<ExitCode> {
        if self.device.adapter.listed()? {
            return Ok(ExitCode::SUCCESS);
        }
        let game = self.room.game.open()?;
        let (file, start) = self.room.read_input(&game, self.replay.as_deref())?;
        let chance = embercast_system::clock::since_1970().as_micros() as u64;
        let seed = if self.replay.is_some() { start.seed } else { chance };
        let start = Start { seed, skill: self.skill.unwrap_or(start.skill), ..start };
        let mut sim = game.begin(&start)?;
        let feet = super::feet_at(&sim, self.at, self.storey)?;
        if let Some(Vec3 { x, y, z }) = feet {
            let flag = if self.at.is_some() { "--at" } else { "--storey" };
            sim.place_player(x, y, Some(z)).map_err(|why| anyhow!("{flag} can't be used: {why}"))?;
        }
        self.facing.into_iter().for_each(|facing| sim.face_player(facing));
        let save = self.load.as_deref().map(Save::read).transpose()?;

        let display = window::connect()?;
        let mixer = Mixer::on_device();
        if !mixer.found_device() {
            output::say("There is no sound device, so the game is silent until there is one.");
        }
        let files = [&self.load, &self.record, &self.replay];
        let placed =
            self.room.room.is_some() || self.skill.is_some() || feet.is_some() || self.facing.is_some();
        let launch = Launch {
            start,
            title: !(placed || game.project().is_one_room() || files.into_iter().any(Option::is_some)),
            replay: self.replay.is_some().then_some(file),
            record: self.record,
            settings: places::settings().map(|folder| folder.join("settings.toml")),
            saves: places::data("saves"),
            mixer: Some(mixer),
            standalone: self.room.game.exported().is_some(),
            background: Background::with_threads(),
        };
        let renderers = Renderers::default();
        let mut session = Session::new(game, sim, launch, Box::new(ProgramHost(renderers.clone())))?;
        save.map(|save| session.resume_from(&save)).transpose()?;
        if self.fullscreen {
            session.settings().set_for_now(Setting::FullScreen, 1);
        }
        if let Some(quality) = self.quality {
            session.settings().set_for_now(Setting::Quality, quality as i32);
        }
        let options = window::Options { size: self.size, device: self.device, renderers };
        let arguments = self.room.game.clone();
        let reloader = Reloader::new(session.game(), session.sim(), move || arguments.reopen());
        let mut playing = Playing::new(session, reloader);
        let played = window::play(display, &mut playing, options);
        let finished = playing.finish();
        played?;
        if self.room.game.json {
            let session = &mut playing.session;
            let settings = session.settings().clone();
            output::print(super::sim::report(session.game(), session.sim(), &settings))?;
        }
        finished.map(|()| ExitCode::SUCCESS)
    }
}
