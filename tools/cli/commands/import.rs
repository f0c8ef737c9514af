//! `embercast import`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use embercast_import::{Destination, Omission, Progress, Report, TiledOptions, import_tiled, import_wolf3d};
use embercast_sim::Skill;
use serde_json::json;

use embercast_player::opening::GameArgs;
use embercast_player::output::{self, counted};

/// Things named for one reason before the rest are only counted. The JSON names them all.
const MOST_NAMED: usize = 8;

/// Make a project from Tiled or Wolfenstein 3D maps
#[derive(Debug, clap::Args)]
pub(crate) struct Import {
    #[command(subcommand)]
    source: Source,
}

#[derive(Debug, clap::Subcommand)]
enum Source {
    /// Import a Tiled map as a room
    Tiled {
        /// The map, as TMX or JSON
        map: PathBuf,
        /// Take this layer or group as the walls; may be repeated [default: those named `walls`]
        #[arg(long, value_name = "LAYER")]
        walls: Vec<String>,
        /// Take the default values of classes from this file [default: the nearest .tiled-project]
        #[arg(long, value_name = "FILE")]
        project: Option<PathBuf>,
        /// For this run, let the libraries in the project's mods/ folder run their code
        #[arg(long)]
        trust: bool,
        #[command(flatten)]
        target: Target,
    },
    /// Import every map of your copy of Wolfenstein 3D or Spear of Destiny
    Wolf3d {
        /// The folder with MAPHEAD, GAMEMAPS or MAPTEMP, and VSWAP; or one of those files, to choose among several games
        #[arg(value_name = "DATA_DIR")]
        data: PathBuf,
        /// Place the enemies of this skill level
        #[arg(long, value_name = "easy|medium|hard", default_value = "medium")]
        skill: Skill,
        #[command(flatten)]
        target: Target,
    },
}

#[derive(Debug, clap::Args)]
struct Target {
    /// The project's folder: absent, empty, or made by an earlier import
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Replace rooms that were edited or came from another map, or add to a project that no import made
    #[arg(long)]
    force: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Import {
    pub(crate) fn run(self) -> Result<ExitCode> {
        let (Source::Tiled { target, .. } | Source::Wolf3d { target, .. }) = &self.source;
        let bar = output::progress("Reading", 1);
        let show = |Progress { doing, done, steps }| {
            bar.set_message(doing);
            bar.set_length(steps as u64);
            bar.set_position(done as u64);
        };
        let destination = Destination { folder: &target.output, force: target.force, progress: &show };
        let report = match &self.source {
            Source::Tiled { map, walls, project, trust, .. } => {
                let open = |project: &Path| {
                    GameArgs {
                        game: Some(project.into()),
                        mods: Vec::new(),
                        trust: *trust,
                        language: None,
                        json: false,
                    }
                    .open()
                };
                let options = TiledOptions { walls: walls.clone(), project: project.clone() };
                import_tiled(map, &options, &destination, open)?
            }
            Source::Wolf3d { data, skill, .. } => import_wolf3d(data, *skill, &destination)?,
        };
        drop(bar);
        if target.json {
            let omission = |Omission { what, why }: &Omission| json!({"what": what, "why": why});
            let left_out: Vec<_> = report.left_out.iter().map(omission).collect();
            let Report { rooms, pictures, sounds, notes, .. } = &report;
            output::print(
                json!({"rooms": rooms, "pictures": pictures, "sounds": sounds, "notes": notes, "left_out": left_out}),
            )?;
        } else {
            output::print(summary(&report, &target.output))?;
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn summary(report: &Report, folder: &Path) -> String {
    let rooms = counted(report.rooms.len(), "room");
    let pictures = counted(report.pictures, "picture");
    let made = match report.sounds {
        0 => format!("{rooms} and {pictures}"),
        sounds => format!("{rooms}, {pictures} and {}", counted(sounds, "sound")),
    };
    let mut lines = vec![format!("Imported {made} into {}.", folder.display())];
    lines.extend(report.notes.iter().cloned());
    let mut sorted: Vec<&Omission> = report.left_out.iter().collect();
    sorted.sort_by_key(|omission| &omission.why);
    lines.extend((!sorted.is_empty()).then(|| "\nLeft out:".to_owned()));
    for alike in sorted.chunk_by(|one, other| one.why == other.why) {
        let named: Vec<&str> = alike.iter().take(MOST_NAMED).map(|omission| omission.what.as_str()).collect();
        let more = match alike.len() - named.len() {
            0 => String::new(),
            more => format!(" and {more} more (`--json` lists all)"),
        };
        lines.push(format!("- {}{more}: {}", named.join(", "), alike[0].why));
    }
    lines.join("\n")
}
