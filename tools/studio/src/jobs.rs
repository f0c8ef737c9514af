//! Commands that the studio runs in child processes, and the log of what they say.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::thread::JoinHandle;

use egui::Context;

/// Older lines are dropped.
const LOG_LINES: usize = 20_000;

#[derive(Debug, Default)]
pub(crate) struct Log {
    pub(crate) lines: VecDeque<String>,
}

impl Log {
    pub(crate) fn say(&mut self, text: &str) {
        self.lines.extend(text.lines().map(str::to_owned));
        self.lines.drain(..self.lines.len().saturating_sub(LOG_LINES));
    }
}

pub(crate) fn spawn(command: &mut Command) -> io::Result<Child> {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()
}

/// Reads a pipe to its end on a thread of its own, so that the writer never waits for a panel to be drawn.
pub(crate) fn drain(
    pipe: Option<impl Read + Send + 'static>,
    each: impl Fn(String) + Send + 'static,
) -> JoinHandle<()> {
    std::thread::spawn(move || {
        let lines = pipe.into_iter().flat_map(|pipe| BufReader::new(pipe).split(b'\n')).map_while(Result::ok);
        lines.for_each(|line| each(String::from_utf8_lossy(&line).trim_end().to_owned() + "\n"));
    })
}

/// A command that is running. Dropping it ends it.
#[derive(Debug)]
pub(crate) struct Job {
    child: Child,
    lines: Receiver<String>,
    /// All that it has said, on either stream.
    pub(crate) said: Log,
}

impl Job {
    pub(crate) fn start(command: &mut Command, context: &Context) -> io::Result<Self> {
        let (mut child, (sender, lines), context) = (spawn(command)?, channel(), context.clone());
        let tell = move |line| {
            _ = sender.send(line);
            context.request_repaint();
        };
        drop(child.stdin.take());
        drain(child.stdout.take(), tell.clone());
        drain(child.stderr.take(), tell);
        Ok(Self { child, lines, said: Log::default() })
    }

    /// Takes what it has said since, into `log` too. Once it has ended, tells whether it succeeded.
    pub(crate) fn poll(&mut self, log: &mut Log) -> Option<bool> {
        loop {
            match self.lines.try_recv() {
                Ok(line) => [&mut self.said, &mut *log].into_iter().for_each(|log| log.say(&line)),
                Err(TryRecvError::Empty) => return None,
                Err(TryRecvError::Disconnected) => {
                    return self.child.try_wait().map_or(Some(false), |status| Some(status?.success()));
                }
            }
        }
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
