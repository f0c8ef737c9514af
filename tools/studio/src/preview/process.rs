//! Starts the preview's process, and carries what is said to and from it on threads of their own.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout};
use std::sync::mpsc::{Receiver, Sender, channel};

use egui::{ColorImage, Context};

use super::messages::{REPLY, Reply, Request};
use crate::{Setup, jobs};

pub(super) enum Heard {
    Reply(Reply, ColorImage),
    Line(String),
    End,
}

/// Dropping it ends it.
pub(super) struct Process {
    child: Child,
    pub(super) requests: Sender<Request>,
    pub(super) heard: Receiver<Heard>,
}

impl Process {
    pub(super) fn start(context: &Context, setup: &Setup) -> io::Result<Self> {
        let mut child = jobs::spawn((setup.program)().args(["studio", "--serve"]).args(&setup.device))?;
        let ((requests, waiting), (sender, heard)) = (channel::<Request>(), channel());
        let input = child.stdin.take();
        let output = child.stdout.take();
        let errors = child.stderr.take();
        let context = context.clone();
        let tell = move |heard| {
            _ = sender.send(heard);
            context.request_repaint();
        };
        std::thread::spawn(move || {
            let mut input = input?;
            // Whatever fails, the process then finds its input closed, and ends.
            waiting
                .iter()
                .try_for_each(|request| writeln!(input, "{}", serde_json::to_string(&request).ok()?).ok())
        });
        let say = tell.clone();
        let errors = jobs::drain(errors, move |line| say(Heard::Line(line)));
        std::thread::spawn(move || {
            if output.is_some_and(|output| listen(output, &tell).is_ok()) {
                _ = errors.join();
            }
            tell(Heard::End);
        });
        Ok(Self { child, requests, heard })
    }
}

fn listen(output: ChildStdout, tell: impl Fn(Heard)) -> io::Result<()> {
    let mut output = BufReader::new(output);
    let mut line = Vec::new();
    while output.read_until(b'\n', &mut line)? > 0 {
        if let Some(json) = line.strip_prefix(REPLY) {
            let reply = serde_json::from_slice(json)?;
            let size =
                if let Reply::Frame { size, .. } = reply { size.map(|edge| edge as usize) } else { [0, 0] };
            let mut image = ColorImage::filled(size, egui::Color32::BLACK);
            output.read_exact(image.as_raw_mut())?;
            tell(Heard::Reply(reply, image));
        } else if line != b"\n" {
            tell(Heard::Line(String::from_utf8_lossy(&line).into_owned()));
        }
        line.clear();
    }
    Ok(())
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
