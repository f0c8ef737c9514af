//! Processes that end with their test, and the log of a game that is running.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use crate::kit::{Machine, said};

/// Only a broken game takes this long to answer, even in an emulator on a busy machine.
const PATIENCE: Duration = Duration::from_secs(300);

pub(crate) struct Running(pub(crate) Child);

impl Running {
    #[track_caller]
    pub(crate) fn start(command: &mut Command) -> Self {
        Self(command.spawn().unwrap_or_else(|error| panic!("{command:?}: {error}")))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// The standard output of a command that must succeed.
#[track_caller]
pub(crate) fn output(command: &mut Command) -> String {
    let done = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(done.status.success(), "{command:?} failed:\n{}", said(&done));
    String::from_utf8_lossy(&done.stdout).into_owned()
}

#[track_caller]
pub(crate) fn wait_for(what: &str, mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !holds() {
        assert!(Instant::now() < deadline, "there never was {what}");
        std::thread::sleep(Duration::from_millis(200));
    }
}

/// Writes `hall.toml`, an open floor in plain colours, and `settings`, with which its picture stays at full size.
pub(crate) fn write_hall(machine: &Machine, settings: &str) {
    let grid = format!("{}\n", ".".repeat(32)).repeat(32);
    let rest = "legend.'.' = { floor = '#1e9646', ceiling = '#2850dc' }\nspawn.start.at = [16.5, 16.5]";
    machine.write("hall.toml", format!("grid = '''\n{grid}'''\n{rest}\n"));
    machine.write("home/.config/embercast/settings.toml", format!("{STEADY}{settings}\n"));
}

/// Settings with which a slow machine does not draw smaller.
pub(crate) const STEADY: &str = "adapt_scale = false\n";

/// A line of a game's log.
pub(crate) struct Line(String);

impl Line {
    pub(crate) fn has(&self, words: &str) -> bool {
        self.0.contains(words)
    }

    pub(crate) fn is_frame(&self) -> bool {
        self.has(": frame ")
    }

    pub(crate) fn number(&self, key: &str) -> Option<f64> {
        self.0.split(' ').find_map(|field| field.strip_prefix(key)?.strip_prefix('=')?.parse().ok())
    }
}

pub(crate) struct Game {
    pub(crate) process: Running,
    lines: Receiver<String>,
    /// All that it has said, but for its frames.
    pub(crate) said: String,
}

impl Game {
    /// Starts it, and waits for its first frame.
    #[track_caller]
    pub(crate) fn start(command: &mut Command) -> Self {
        command.env("EMBERCAST_LOG", "embercast=trace").stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut process = Running::start(command);
        let log = BufReader::new(process.0.stderr.take().unwrap());
        let (sender, lines) = channel();
        std::thread::spawn(move || log.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        let mut game = Self { process, lines, said: String::new() };
        game.until("a first frame", Line::is_frame);
        game
    }

    /// The next line of which something holds.
    #[track_caller]
    pub(crate) fn until(&mut self, what: &str, holds: impl Fn(&Line) -> bool) -> Line {
        let deadline = Instant::now() + PATIENCE;
        let mut last = String::new();
        while let Ok(text) = self.lines.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            let line = Line(text);
            if !line.has("TRACE") {
                self.said += &format!("{}\n", line.0);
            }
            if holds(&line) {
                return line;
            }
            last = line.0;
        }
        panic!("there was no line with {what}. The last was: {last}\n{}", self.said);
    }

    /// Passes over what it has logged so far, and gives the next frame.
    #[track_caller]
    pub(crate) fn fresh_frame(&mut self) -> Line {
        let earlier: Vec<String> = self.lines.try_iter().filter(|line| !line.contains("TRACE")).collect();
        self.said += &earlier.join("\n");
        self.until("a frame", Line::is_frame)
    }
}
