//! Runs the project's scenario tests, and records a new one from play.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use egui::Context;
use embercast_files::read_source;
use embercast_world::limits;
use serde::Deserialize;

use super::{Editor, Tab};
use crate::error::{EditError, brief};
use crate::jobs::{Job, Log};
use crate::room::rooms;
use crate::text::{Address, Data, Toml};

/// Files in the mirror, which a game passes over since they are hidden.
const RECORDING: &str = ".recording.input";
const TRACE: &str = ".trace";
/// The lines of a recording that a scenario has no use for.
const HEADER_WORDS: [&str; 7] = ["#", "format", "engine", "game", "room", "mod", "hash"];

/// How one scenario went, as `test --json` says.
#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Verdict {
    file: PathBuf,
    pub(crate) ticks: Option<u64>,
    pub(crate) failure: Option<String>,
}

#[derive(Deserialize)]
struct Verdicts {
    scenarios: Vec<Verdict>,
}

/// What `sim --json` says of the end of a recording.
#[derive(Deserialize)]
struct Ending {
    room: String,
    won: bool,
    flags: BTreeMap<String, f64>,
    player: Player,
}

#[derive(Deserialize)]
struct Player {
    at: [f64; 3],
    health: f64,
    keys: Vec<String>,
}

/// A scenario that is being recorded.
#[derive(Debug)]
struct Take {
    file: PathBuf,
    room: PathBuf,
}

#[derive(Debug)]
enum Work {
    /// One file, or all.
    Run(Option<PathBuf>),
    Trace(PathBuf),
    Record(Take),
    Replay(Take),
}

#[derive(Debug, Default)]
pub(crate) struct Testing {
    /// It starts once the mirror is up to date.
    wanted: Option<Work>,
    running: Option<(Work, Job)>,
    /// By each file's path in the project.
    pub(crate) verdicts: BTreeMap<PathBuf, Verdict>,
    /// The lines of the failure or the trace that is shown.
    pub(crate) report: Vec<String>,
}

impl Testing {
    pub(crate) fn is_idle(&self) -> bool {
        self.wanted.is_none() && self.running.is_none()
    }

    pub(crate) fn run(&mut self, file: Option<PathBuf>) {
        self.verdicts.retain(|known, _| file.as_ref().is_some_and(|file| file != known));
        self.report.clear();
        self.wanted = Some(Work::Run(file));
    }

    pub(crate) fn trace(&mut self, file: PathBuf) {
        self.wanted = Some(Work::Trace(file));
    }

    pub(crate) fn stop(&mut self) {
        self.wanted = None;
        self.running = None;
    }
}

impl Ending {
    /// Conditions that hold at the end of a scenario which is a copy of `room`.
    fn conditions(&self, room: &str) -> Vec<String> {
        let [column, row, _] = self.player.at.map(f64::floor);
        let mut all =
            vec![format!("floor(player.x / 1 cells) == {column} and floor(player.y / 1 cells) == {row}")];
        all.extend((!self.room.eq_ignore_ascii_case(room)).then(|| format!("room() == \"{}\"", self.room)));
        all.extend(
            (self.player.health.fract() == 0.0).then(|| format!("player.health == {}", self.player.health)),
        );
        all.extend(self.player.keys.iter().map(|key| format!("has_key(\"{key}\")")));
        let flags = self.flags.iter().filter(|(_, value)| value.fract() == 0.0);
        all.extend(flags.map(|(flag, value)| format!("flag.{flag} == {value}")));
        all.extend(self.won.then(|| "won()".into()));
        all
    }
}

fn json<T: for<'a> Deserialize<'a>>(said: &Log) -> Option<T> {
    said.lines.iter().find_map(|line| serde_json::from_str(line).ok())
}

impl Editor {
    /// Plays the open room from its start. What is done there becomes `tests/NAME.toml`.
    pub(crate) fn record_test(&mut self, name: &str) -> Result<(), EditError> {
        rooms::check_name(name)?;
        let file = Path::new("tests").join(format!("{name}.toml"));
        if self.document.texts().keys().any(|known| known.as_os_str().eq_ignore_ascii_case(&file)) {
            return Err(EditError::FileExists(file));
        }
        self.testing.wanted = Some(Work::Record(Take { file, room: self.room.clone() }));
        Ok(())
    }

    pub(super) fn follow_tests(&mut self, context: &Context) {
        if self.preview.stopped.is_some() {
            self.testing.wanted = None;
        }
        if let Some(work) = self.testing.wanted.take_if(|_| self.preview.is_current(&self.document)) {
            self.testing.running = self.start_work(context, &work).map(|job| (work, job));
        }
        let Some(passed) = self.testing.running.as_mut().and_then(|(_, job)| job.poll(&mut Log::default()))
        else {
            return;
        };
        let Some((work, job)) = self.testing.running.take() else { return };
        let done = match work {
            Work::Run(_) => json(&job.said).map(|verdicts| self.take_verdicts(verdicts)),
            Work::Trace(_) => self.read_from_mirror(TRACE).filter(|_| passed).map(|trace| {
                self.testing.report = trace.lines().map(String::from).collect();
            }),
            Work::Record(take) => passed.then(|| self.testing.wanted = Some(Work::Replay(take))),
            Work::Replay(take) => json(&job.said).and_then(|ending| self.keep_recording(&take, &ending)),
        };
        if done.is_none() {
            self.testing.report = job.said.lines.iter().cloned().collect();
            self.complain("The test could not be run.".into());
        }
        self.wanted_tab = Some(Tab::Tests);
    }

    fn start_work(&mut self, context: &Context, work: &Work) -> Option<Job> {
        let recording = self.preview.mirror().join(RECORDING);
        let mut command = match work {
            Work::Run(file) => self.on_the_mirror("test", file.as_deref()),
            Work::Trace(file) => self.on_the_mirror("sim", Some(file)),
            Work::Record(_) => self.on_the_mirror("play", None),
            Work::Replay(_) => self.on_the_mirror("sim", None),
        };
        match work {
            Work::Run(_) => command.arg("--json"),
            Work::Trace(file) => {
                let test = Toml::parse(self.document.texts().get(file)?).ok()?.get(&Address::of("test"))?;
                let lines: Vec<&str> = test.list("input").iter().filter_map(Data::text).collect();
                std::fs::write(&recording, lines.join("\n")).ok()?;
                command.arg("--input").arg(&recording).arg("--trace").arg(self.preview.mirror().join(TRACE))
            }
            Work::Record(take) => {
                _ = std::fs::remove_file(&recording);
                self.say("Recording. Close the game's window to end the test there.".into());
                command
                    .arg(format!("--room={}", rooms::id(&take.room)))
                    .arg("--record")
                    .arg(&recording)
                    .args(&self.setup.device)
            }
            Work::Replay(_) => command.arg("--input").arg(&recording).arg("--json"),
        };
        self.start(&mut command, context)
    }

    fn read_from_mirror(&mut self, name: &str) -> Option<String> {
        let source = read_source(&self.preview.mirror().join(name), limits::SAVE_BYTES);
        source.map(|it| it.text().to_owned()).map_err(|problem| self.complain(brief(&problem))).ok()
    }

    fn take_verdicts(&mut self, Verdicts { scenarios }: Verdicts) {
        let mirror = format!("{}{}", self.preview.mirror().display(), std::path::MAIN_SEPARATOR);
        let failed = scenarios.iter().filter(|verdict| verdict.failure.is_some()).count();
        let summary = format!("{} of {} passed.", scenarios.len() - failed, scenarios.len());
        for mut verdict in scenarios {
            verdict.failure = verdict.failure.map(|failure| failure.replace(&mirror, ""));
            if let Some(failure) = verdict.failure.as_ref().filter(|_| self.testing.report.is_empty()) {
                self.testing.report = failure.lines().map(String::from).collect();
            }
            let file = verdict.file.strip_prefix(self.preview.mirror()).unwrap_or(&verdict.file).to_owned();
            self.testing.verdicts.insert(file, verdict);
        }
        if failed == 0 { self.say(summary) } else { self.complain(summary) }
    }

    /// The scenario is a copy of the room, so that it goes on testing what it did when the room is changed.
    fn keep_recording(&mut self, take: &Take, ending: &Ending) -> Option<()> {
        let recording = self.read_from_mirror(RECORDING)?;
        let is_kept = |line: &&str| line.split(' ').next().is_some_and(|word| !HEADER_WORDS.contains(&word));
        let input: String = recording.lines().filter(is_kept).map(|line| format!("{line}\n")).collect();
        let expect = ending.conditions(&rooms::id(&take.room)).into_iter().map(Data::Text).collect();
        let test = Data::table([("input", Data::Text(input)), ("expect", Data::List(expect))]);
        self.edit("record test", None, |draft| {
            draft.create(
                take.file.clone(),
                draft.texts.get(&take.room).ok_or(EditError::Gone("room"))?.clone(),
            )?;
            draft.toml(&take.file, |toml| toml.set(&Address::of("test"), &test))
        })?;
        self.testing.run(Some(take.file.clone()));
        Some(())
    }
}
