//! `embercast mod check`. A child process opens the library, and keeps a diary that outlives a crash.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use anyhow::{Context, Result, anyhow};
use embercast_loader::Identity;
use embercast_packs::{Home, Selection};
use embercast_sim::Trial;
use embercast_world::Problem;
use serde_json::{Value, json};
use wait_timeout::ChildExt;

use embercast_player::opening::stock_folder;
use embercast_player::output;

const TIME_LIMIT: Duration = Duration::from_secs(10);
/// The diary's last entry. A library can end the process with any status, so that proves nothing.
const FINISHED: &str = "finished";

/// Test a mod in a child process: its manifest, its tables, and each callback, twice
#[derive(Debug, clap::Args)]
pub(super) struct Check {
    /// A library, a mod's folder or an installed mod. Its code is run
    #[arg(value_name = "LIB")]
    subject: PathBuf,
    /// Also load this mod, which it needs; may be repeated
    #[arg(long = "mod", value_name = "LIB|ID")]
    mods: Vec<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// Be the child, and write the diary here
    #[arg(long, hide = true)]
    diary: Option<PathBuf>,
}

/// One thing that was tried.
struct Step {
    what: String,
    failure: Option<String>,
    /// Stands for all that happened in a trial.
    digest: Option<u64>,
}

impl Check {
    pub(super) fn run(self, home: &Home) -> Result<ExitCode> {
        if let Some(diary) = &self.diary {
            let mut diary = Diary(File::options().append(true).open(diary)?);
            self.examine(home, &mut diary)?;
            diary.write(json!(FINISHED))?;
            return Ok(ExitCode::SUCCESS);
        }
        let steps = self.try_each_library(home)?;
        let passed = steps.iter().all(|step| step.failure.is_none());
        if self.json {
            let row = |Step { what, failure, .. }: &Step| json!({"what": what, "failure": failure});
            output::print(json!({"passed": passed, "steps": steps.iter().map(row).collect::<Vec<_>>()}))?;
        } else {
            for Step { what, failure, .. } in &steps {
                match failure {
                    None => output::print(format_args!("ok    {what}"))?,
                    Some(why) => output::print(format_args!("FAIL  {what}\n\n{why}\n"))?,
                }
            }
            output::print(format_args!(
                "{} {}.",
                self.subject.display(),
                if passed { "passed" } else { "failed" }
            ))?;
        }
        Ok(embercast_player::commands::status(passed))
    }

    /// Of a mod that has both kinds, the sandboxed library is tried too, and must do just what the native one does.
    fn try_each_library(&self, home: &Home) -> Result<Vec<Step>> {
        let selection = Selection::find(home, None, false, std::slice::from_ref(&self.subject)).ok();
        let chosen = selection.as_ref().and_then(|selection| selection.mods().first());
        let twin =
            chosen.and_then(|chosen| chosen.libraries.sandboxed.as_ref().filter(|it| *it != chosen.path()));
        let mut steps = self.try_twice(&self.subject)?;
        let Some(twin) = twin else { return Ok(steps) };
        for mut step in self.watch_child(twin)? {
            let native =
                steps.iter().find(|native| native.what == step.what).and_then(|native| native.digest);
            if step.failure.is_none() && native.zip(step.digest).is_some_and(|(one, other)| one != other) {
                let why = "the native library gets another result; build both from the same source";
                step.failure = Some(why.into());
            }
            steps.push(Step { what: format!("sandboxed: {}", step.what), ..step });
        }
        Ok(steps)
    }

    /// What a mod reads once, such as the time or the process's number, shows only in another process.
    fn try_twice(&self, subject: &Path) -> Result<Vec<Step>> {
        let mut steps = self.watch_child(subject)?;
        if steps.iter().any(|step| step.failure.is_some()) {
            return Ok(steps);
        }
        let into_second = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().subsec_millis();
        std::thread::sleep(Duration::from_millis((1020 - into_second).into()));
        for (first, second) in steps.iter_mut().zip(self.watch_child(subject)?) {
            let differs = || format!("a second process gets another result. {}", Trial::UNSTEADY);
            first.failure = second.failure.or((first.digest != second.digest).then(differs));
        }
        Ok(steps)
    }

    fn watch_child(&self, subject: &Path) -> Result<Vec<Step>> {
        let diary = tempfile::NamedTempFile::new().context("no temporary file can be made")?;
        let mut command = Command::new(std::env::current_exe()?);
        command.args(["mod", "check", "--diary"]).arg(diary.path());
        for other in &self.mods {
            command.arg([Path::new("--mod=").as_os_str(), other.as_os_str()].join("".as_ref()));
        }
        command.arg("--").arg(subject).stdin(Stdio::null()).stdout(io::stderr());
        let mut child = command.spawn().context("the child process can't be started")?;
        let ending = match child.wait_timeout(TIME_LIMIT)? {
            Some(status) if status.code().is_some_and(|code| (0..=255).contains(&code)) => {
                format!("it ended the process ({status})")
            }
            Some(status) => format!("it crashed ({status})"),
            None => {
                child.kill().and_then(|()| child.wait())?;
                format!("it hung, and was stopped at the limit of {} seconds", TIME_LIMIT.as_secs())
            }
        };

        // A step has failed in that way until the diary says otherwise.
        let ended = |what: &str| Step { what: what.into(), failure: Some(ending.clone()), digest: None };
        let mut steps: Vec<Step> = Vec::new();
        for entry in
            std::fs::read_to_string(diary.path())?.lines().filter_map(|line| serde_json::from_str(line).ok())
        {
            let entry: Value = entry;
            match (entry["begin"].as_str(), steps.last_mut()) {
                _ if entry == FINISHED => return Ok(steps),
                (Some(what), _) => steps.push(ended(what)),
                (None, Some(step)) => {
                    step.failure = entry["failure"].as_str().map(String::from);
                    step.digest = entry["digest"].as_u64();
                }
                (None, None) => {}
            }
        }
        if steps.last().is_none_or(|step| step.failure.as_ref() != Some(&ending)) {
            steps.push(ended("the child process"));
        }
        Ok(steps)
    }

    fn examine(&self, home: &Home, diary: &mut Diary) -> Result<()> {
        let Some(id) = diary.step("manifest", || self.identify(home))? else { return Ok(()) };
        let asked: Vec<PathBuf> = self.mods.iter().chain([&self.subject]).cloned().collect();
        let load = || Selection::find(home, None, false, &asked)?.load(stock_folder().as_deref());
        let Some((mods, art)) = diary.step("needs and tables", || load().map_err(|why| why.to_string()))?
        else {
            return Ok(());
        };
        for trial in Trial::all(&mods, &id) {
            if let Some(digest) = diary.step(trial.title(), || trial.run())? {
                diary.write(json!({"digest": digest}))?;
            }
        }
        let assets = || embercast_game::check_mod_assets(mods, art);
        let warnings = diary.step("art, sounds and controls", assets)?;
        warnings.iter().flat_map(|found| found.iter()).for_each(output::say);
        Ok(())
    }

    /// The mod's id, if its library and its folder agree about it.
    fn identify(&self, home: &Home) -> Result<String> {
        let subject = std::slice::from_ref(&self.subject);
        let selection = Selection::find(home, None, false, subject)?;
        // Nothing is chosen for a stock mod's id, since that is always loaded.
        let Some(chosen) = selection.mods().first() else {
            return Ok(self.subject.to_string_lossy().to_lowercase());
        };
        let stated = chosen.folder.as_ref().map(|folder| &folder.identity);
        let Some(library) = &chosen.library else {
            return Ok(stated.map(|it| it.id.clone()).unwrap_or_default());
        };
        let own = embercast_loader::identify(library).map_err(Problem::from)?;
        Identity::check_version(&own.version)?;
        let Some(stated) = stated else { return Ok(own.id) };
        if own.version != stated.version {
            let own = &own.version;
            let stated = &stated.version;
            return Err(anyhow!("its library has the version {own}, but its mod.toml says {stated}"));
        }
        match own.needs.iter().find(|need| stated.needs.iter().all(|other| other.id != need.id)) {
            Some(need) => {
                Err(anyhow!("its library needs `{need}`, which `needs` in its mod.toml leaves out"))
            }
            None => Ok(own.id),
        }
    }
}

/// One JSON value a line, each written at once.
struct Diary(File);

impl Diary {
    fn write(&mut self, entry: Value) -> io::Result<()> {
        self.0.write_all(format!("{entry}\n").as_bytes())
    }

    fn step<T, E: Display>(
        &mut self,
        what: &str,
        attempt: impl FnOnce() -> Result<T, E>,
    ) -> Result<Option<T>> {
        self.write(json!({"begin": what}))?;
        let result = attempt();
        self.write(json!({"failure": result.as_ref().err().map(E::to_string)}))?;
        Ok(result.ok())
    }
}
