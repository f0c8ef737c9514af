//! The studio's side of the preview: it keeps a child process supplied with the document, and takes its frames.
//!
//! One request is under way at a time, and the next is made from the newest state. So a slow room makes the picture
//! lag, and never the tools.

mod library;
mod messages;
mod mirror;
mod server;

use std::collections::BTreeMap;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout};
use std::sync::mpsc::{Receiver, Sender, channel};

use egui::{Color32, ColorImage, Context, TextureHandle, TextureOptions};
use embercast_disk::Scratch;
pub(crate) use messages::{Declaration, Declared, Eye, Footing, KindTable, Note, Pose, Variable, View};
use messages::{Load, Loaded, REPLY, Reply, Request, Thumbnail};
pub use server::serve;

use crate::Setup;
use crate::document::Document;
use crate::jobs::{self, Log};

enum Heard {
    Reply(Reply, ColorImage),
    Line(String),
    End,
}

struct Process {
    child: Child,
    requests: Sender<Request>,
    heard: Receiver<Heard>,
}

/// A texture's or a sprite's thumbnail.
pub(crate) struct Picture {
    pub(crate) texture: TextureHandle,
    pub(crate) mean: Color32,
}

pub(crate) struct ViewportImage {
    pub(crate) image: std::sync::Arc<ColorImage>,
    pub(crate) texture: TextureHandle,
    pub(crate) pose: Pose,
}

#[derive(Default)]
pub(crate) struct Preview {
    process: Option<Process>,
    mirror: Option<Scratch>,
    busy: bool,
    /// The document's revision and the room that were last sent, and the view that was last asked for.
    sent: Option<(u64, PathBuf)>,
    drawn: Option<View>,
    /// Whether the files are to be looked at again, and the libraries that the user has just trusted.
    pub(crate) look_again: bool,
    pub(crate) agreed: Vec<PathBuf>,
    /// Counts the loads that found something new.
    pub(crate) version: u64,
    /// Why the process ended, if it has.
    pub(crate) stopped: Option<String>,
    /// Where the player is to start, and then the answer: the nearest place at which he can.
    pub(crate) wanted_footing: Option<Pose>,
    pub(crate) footing: Option<Footing>,
    /// What the viewport wants.
    pub(crate) view: Option<View>,
    pub(crate) frame: Option<ViewportImage>,
    pub(crate) no_frame: String,
    pub(crate) notes: Vec<Note>,
    pub(crate) untrusted: Vec<PathBuf>,
    pub(crate) mods: Vec<PathBuf>,
    pub(crate) installed: Vec<String>,
    pub(crate) declared: Declared,
    pub(crate) textures: BTreeMap<String, Picture>,
    pub(crate) sprites: BTreeMap<String, Picture>,
    pub(crate) sounds: Vec<String>,
}

impl Preview {
    /// The folder with a copy of the project, unsaved texts included.
    pub(crate) fn mirror(&self) -> &Path {
        self.mirror.as_ref().map_or(Path::new(""), Scratch::path)
    }

    /// Whether the mirror and all that is known here are of the document as it is.
    pub(crate) fn is_current(&self, document: &Document) -> bool {
        !self.busy && self.sent.as_ref().is_some_and(|(revision, _)| *revision == document.revision())
    }

    pub(crate) fn update(
        &mut self,
        context: &Context,
        setup: &Setup,
        document: &Document,
        room: &Path,
        log: &mut Log,
    ) {
        if self.process.is_none() && self.stopped.is_none() {
            self.stopped =
                self.start(context, setup).err().map(|error| format!("The preview can't start: {error}"));
        }
        while let Some(heard) = self.process.as_ref().and_then(|process| process.heard.try_recv().ok()) {
            self.busy &= matches!(heard, Heard::Line(_));
            match heard {
                Heard::Line(line) => log.say(&line),
                Heard::Reply(Reply::Loaded(loaded), _) => self.take(context, *loaded),
                Heard::Reply(Reply::Footing(footing), _) => self.footing = Some(footing),
                Heard::Reply(Reply::NoFrame(why), _) => {
                    self.frame = None;
                    self.no_frame = why;
                }
                Heard::Reply(Reply::Frame { pose, .. }, image) => {
                    let image = std::sync::Arc::new(image);
                    let texture = context.load_texture("viewport", image.clone(), TextureOptions::NEAREST);
                    self.frame = Some(ViewportImage { image, texture, pose });
                }
                Heard::End => {
                    self.stopped = Some("The preview has stopped; the output log may say why.".into());
                    self.process = None;
                    self.sent = None;
                    self.frame = None;
                    self.wanted_footing = None;
                }
            }
        }
        let Some(process) = self.process.as_ref().filter(|_| !self.busy) else { return };
        let now = Some((document.revision(), room.to_owned()));
        // Each load is drawn before the next, or a long drag would show nothing until its end.
        let request =
            if let Some(view) = self.view.clone().filter(|_| self.sent.is_some() && self.drawn.is_none()) {
                Request::Draw(self.drawn.insert(view).clone())
            } else if std::mem::take(&mut self.look_again) || self.sent != now {
                self.version += u64::from(self.sent != now);
                self.sent = now;
                Request::Load(Load {
                    root: document.root().into(),
                    mirror: self.mirror().into(),
                    lone: document.lone().is_some(),
                    room: room.into(),
                    unsaved: document
                        .unsaved()
                        .into_iter()
                        .map(|(path, text)| (path, text.as_deref().map(Into::into)))
                        .collect(),
                    mods: setup.mods.clone(),
                    trust: setup.trust,
                    agreed: std::mem::take(&mut self.agreed),
                })
            } else if let Some(pose) = self.wanted_footing.take() {
                Request::Footing(pose)
            } else if let Some(view) = self.view.clone().filter(|view| self.drawn.as_ref() != Some(view)) {
                Request::Draw(self.drawn.insert(view).clone())
            } else {
                return;
            };
        self.busy = process.requests.send(request).is_ok();
    }

    fn take(&mut self, context: &Context, loaded: Loaded) {
        self.version += u64::from(loaded.changed || loaded.notes != self.notes);
        self.drawn.take_if(|_| loaded.changed);
        self.notes = loaded.notes;
        self.untrusted = loaded.untrusted;
        self.mods = loaded.mods;
        self.installed = loaded.installed;
        if let Some(declared) = loaded.declared {
            self.declared = declared;
        }
        if let Some(art) = loaded.art {
            let pictures = |all: BTreeMap<String, Thumbnail>| {
                all.into_iter().map(|(name, small)| (name, Picture::new(context, &small))).collect()
            };
            self.textures = pictures(art.textures);
            self.sprites = pictures(art.sprites);
            self.sounds = art.sounds;
        }
    }

    fn start(&mut self, context: &Context, setup: &Setup) -> io::Result<()> {
        self.mirror = Some(Scratch::temporary()?);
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
        self.process = Some(Process { child, requests, heard });
        self.drawn = None;
        Ok(())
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
            let mut bytes = vec![0; size[0] * size[1] * 4];
            output.read_exact(&mut bytes)?;
            let pixels = bytes.as_chunks().0.iter().map(|[_, r, g, b]| Color32::from_rgb(*r, *g, *b));
            tell(Heard::Reply(reply, ColorImage::new(size, pixels.collect())));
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

impl Picture {
    fn new(context: &Context, small: &Thumbnail) -> Self {
        let colour = |texel: &u32| {
            let [alpha, r, g, b] = texel.to_be_bytes();
            Color32::from_rgba_premultiplied(r, g, b, alpha)
        };
        let pixels: Vec<Color32> = small.texels.iter().map(colour).collect();
        let mean =
            |channel| (pixels.iter().map(|it| usize::from(it[channel])).sum::<usize>() / pixels.len()) as u8;
        let mean = Color32::from_rgb(mean(0), mean(1), mean(2));
        Self {
            texture: context.load_texture("art", ColorImage::new(small.size, pixels), TextureOptions::LINEAR),
            mean,
        }
    }
}
