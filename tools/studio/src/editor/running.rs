//! Checks, plays, builds and exports the open project, each through the program's own command.

use std::path::{Path, PathBuf};
use std::process::Command;

use egui::Context;

use super::{Editor, Export, Tab, Target};
use crate::error::EditError;
use crate::jobs::{Job, Log};
use crate::preview::{Footing, Note, Pose};
use crate::room::rooms;

/// Seconds without an edit before the whole project is checked.
const QUIET: f64 = 0.5;

/// What `check --json` prints.
#[derive(serde::Deserialize)]
struct Findings {
    problems: Vec<Note>,
    warnings: Vec<Note>,
}

impl Findings {
    fn notes(self) -> Vec<Note> {
        let warnings = self.warnings.into_iter().map(|note| Note { is_warning: true, ..note });
        self.problems.into_iter().chain(warnings).collect()
    }
}

/// Where play starts.
#[derive(Clone, Copy, Debug)]
enum PlayFrom {
    Start,
    /// Under the viewport's eye, once the preview has found room for the player there.
    Eye,
}

#[derive(Debug, Default)]
pub(crate) struct Running {
    check: Option<Job>,
    /// The preview's version that was last checked; and the newest, with the time at which it came.
    checked: u64,
    newest: (u64, f64),
    found: Vec<Note>,
    /// A game that starts once the mirror is up to date.
    wanted_play: Option<PlayFrom>,
    pub(crate) play: Option<Job>,
    /// With the mod's folder.
    pub(crate) build: Option<(Job, PathBuf)>,
    compiler_notes: Vec<Note>,
    pub(crate) export: Option<Job>,
}

impl Running {
    pub(crate) fn is_idle(&self, version: u64) -> bool {
        let working = self.check.is_some() || self.build.is_some() || self.export.is_some();
        !working && self.wanted_play.is_none() && self.checked == version
    }
}

impl Editor {
    /// What is wrong now, with files named from the project's folder.
    pub(crate) fn problems(&self) -> Vec<Note> {
        let mut notes: Vec<Note> = Vec::new();
        for note in self.running.compiler_notes.iter().chain(&self.preview.notes).chain(&self.running.found) {
            let roots = [self.preview.mirror(), self.document.root()];
            let file = roots.iter().find_map(|root| note.file.strip_prefix(root).ok()).unwrap_or(&note.file);
            notes.push(Note { file: file.into(), ..note.clone() });
        }
        notes.sort_by(|a, b| (&a.file, a.line, &a.message).cmp(&(&b.file, b.line, &b.message)));
        notes.dedup();
        notes
    }

    /// Plays the project with its unsaved edits, from its start or from under an eye in this room.
    pub(crate) fn play(&mut self, from: Option<Pose>) {
        self.preview.wanted_footing = from;
        self.preview.footing = None;
        self.running.wanted_play = Some(if from.is_some() { PlayFrom::Eye } else { PlayFrom::Start });
    }

    /// Plays from where the viewport's eye is.
    pub(crate) fn play_from_here(&mut self) {
        match self.pose() {
            Some(pose) => self.play(Some(pose)),
            None => self.complain("There is no view to play from.".into()),
        }
    }

    fn start_play(&mut self, context: &Context, footing: Option<Footing>) {
        let mut command = self.on_the_mirror("play", None);
        if let Some(Footing::There(pose, storey) | Footing::Nearby(pose, storey)) = footing {
            command.arg(format!("--room={}", rooms::id(&self.room)));
            command
                .arg(format!("--at={},{}", pose.at[0], pose.at[1]))
                .arg(format!("--facing={}", pose.facing));
            command.args((storey > 0).then(|| format!("--storey={storey}")));
        }
        let said = match footing {
            Some(Footing::Nowhere) => {
                return self.complain("The player fits nowhere near the viewport.".into());
            }
            Some(Footing::Nearby(Pose { at: [x, y, _], .. }, _)) => {
                format!("Playing from {x}, {y}, since the player doesn't fit where the viewport is.")
            }
            _ => "Playing, in a window of its own.".into(),
        };
        self.say(said);
        self.running.play = self.start(command.args(&self.setup.device), context);
    }

    /// Saves, and then builds the mod in `folder`.
    pub(crate) fn build(&mut self, context: &Context, folder: &Path) {
        if self.save() {
            let mut command = (self.setup.program)();
            command.args(["mod", "build"]).arg(self.document.root().join(folder));
            self.running.build = self.start(&mut command, context).map(|job| (job, folder.to_owned()));
            self.say(format!("Building {}…", folder.display()));
        }
    }

    /// Saves, and then exports.
    pub(crate) fn export(&mut self, context: &Context, export: &Export) -> Result<(), EditError> {
        let archive = Some(Path::new(&export.archive)).filter(|_| !export.archive.is_empty());
        match (export.target, archive) {
            (Target::System(wanted), Some(archive)) => {
                let found = embercast_export::Runtime::released(archive)?.system();
                if found != wanted {
                    return Err(EditError::WrongRelease { found, wanted });
                }
            }
            (Target::System(wanted), None) if export.target != Target::HERE => {
                return Err(EditError::NoRelease(wanted));
            }
            _ => {}
        }
        let needs_ending = export.zipped && !export.output.to_lowercase().ends_with(".zip");
        let output = format!("{}{}", export.output, if needs_ending { ".zip" } else { "" });
        if self.save() {
            let mut command = (self.setup.program)();
            command.arg("export").arg(self.document.game()).arg(format!("--output={output}"));
            command.args((export.target == Target::Web).then_some("--web"));
            command.args(archive.iter().flat_map(|archive| ["--runtime".as_ref(), archive.as_os_str()]));
            command.args(self.setup.trust.then_some("--trust")).args(mod_flags(&self.setup.mods));
            self.running.export = self.start(&mut command, context);
            self.say(format!("Exporting to {output}…"));
        }
        Ok(())
    }

    pub(super) fn start(&mut self, command: &mut Command, context: &Context) -> Option<Job> {
        Job::start(command, context)
            .map_err(|error| self.complain(format!("Embercast can't be run: {error}")))
            .ok()
    }

    /// A command for the mirror's copy of the game, or of one of its files.
    pub(super) fn on_the_mirror(&self, verb: &str, file: Option<&Path>) -> Command {
        let mut command = (self.setup.program)();
        let game = self.preview.mirror().join(file.or(self.document.lone()).unwrap_or(Path::new(".")));
        command.arg(verb).arg(game.components().as_path()).args(mod_flags(&self.preview.mods));
        command
    }

    /// Takes in what the jobs have said, and starts those that were waiting.
    pub(crate) fn follow_jobs(&mut self, context: &Context) {
        self.follow_check(context);
        let is_ready = |from: &mut PlayFrom| {
            let has_place = matches!(from, PlayFrom::Start) || self.preview.footing.is_some();
            self.preview.is_current(&self.document) && has_place || self.preview.stopped.is_some()
        };
        if self.running.wanted_play.take_if(is_ready).is_some() {
            if let Some(why) =
                self.preview.stopped.clone().or(self.preview.notes.first().map(|it| it.message.clone()))
            {
                self.complain(format!("It can't be played: {why}"));
                self.wanted_tab = Some(Tab::Problems);
            } else {
                self.start_play(context, self.preview.footing);
            }
        }
        if let Some(passed) = self.running.play.as_mut().and_then(|job| job.poll(&mut self.log)) {
            self.running.play = None;
            self.report(passed, "The game", Tab::Log);
        }
        if let Some(passed) = self.running.export.as_mut().and_then(|job| job.poll(&mut self.log)) {
            self.running.export = None;
            self.report(passed, "The export", Tab::Log);
            // It says how to play or to serve what it has written.
            self.wanted_tab = Some(Tab::Log);
        }
        if let Some(passed) = self.running.build.as_mut().and_then(|(job, _)| job.poll(&mut self.log))
            && let Some((job, folder)) = self.running.build.take()
        {
            self.running.compiler_notes = compiler_notes(&job.said, &folder);
            self.preview.look_again = true;
            self.report(
                passed,
                "The build",
                if self.running.compiler_notes.is_empty() { Tab::Log } else { Tab::Problems },
            );
        }
    }

    fn report(&mut self, passed: bool, what: &str, explanation: Tab) {
        if passed {
            self.say(format!("{what} has finished."));
        } else {
            self.complain(format!("{what} has failed."));
            self.wanted_tab = Some(explanation);
        }
    }

    fn follow_check(&mut self, context: &Context) {
        let now = context.time();
        let version = self.preview.version;
        if self.running.newest.0 != version {
            self.running.newest = (version, now);
            self.running.check = None;
        }
        if self.running.check.as_mut().is_some_and(|job| job.poll(&mut Log::default()).is_some()) {
            let said = self.running.check.take().map(|mut job| std::mem::take(&mut job.said.lines));
            let report = said.iter().flatten().find_map(|line| serde_json::from_str::<Findings>(line).ok());
            let failed = || {
                let message = "`embercast check` stopped early".into();
                vec![Note { file: PathBuf::new(), line: 0, message, is_warning: false }]
            };
            self.running.found = report.map_or_else(failed, Findings::notes);
        }
        let is_quiet = now - self.running.newest.1 >= QUIET && self.preview.is_current(&self.document);
        if self.running.checked != version && is_quiet {
            let mut command = self.on_the_mirror("check", None);
            self.running.check = self.start(command.arg("--json"), context);
            self.running.checked = version;
        }
    }
}

fn mod_flags(mods: &[PathBuf]) -> impl Iterator<Item = &Path> {
    mods.iter().flat_map(|path| [Path::new("--mod"), path])
}

/// The places in a compiler's output: C's `FILE:LINE:COLUMN: what`, and Rust's `what` above `--> FILE:LINE:COLUMN`.
fn compiler_notes(said: &Log, folder: &Path) -> Vec<Note> {
    let note = |(before, line): (&String, &String)| {
        let (place, message) = match line.trim_start().strip_prefix("--> ") {
            Some(place) => (place, &**before),
            None => line.split_once(": ")?,
        };
        let [_column, line, file] = place.rsplitn(3, ':').collect::<Vec<_>>()[..] else { return None };
        let is_trouble = ["error", "warning", "fatal"].iter().any(|word| message.starts_with(word));
        Some(Note {
            file: folder.join(file),
            line: line.parse().ok()?,
            message: message.into(),
            is_warning: false,
        })
        .filter(|_| is_trouble)
    };
    let nothing = String::new();
    [&nothing].into_iter().chain(&said.lines).zip(&said.lines).filter_map(note).collect()
}
