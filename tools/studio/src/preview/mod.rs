//! The studio's side of the preview: it keeps a child process supplied with the document, and takes its frames.
//!
//! An edit is sent at once, with a request for its frame behind it. Only one is under way at a time, and the next is
//! made from the newest state. So a slow room makes the picture lag, and never the tools.

mod footing;
mod library;
mod messages;
mod mirror;
mod picture;
mod process;
mod server;
mod styling;

use std::collections::{BTreeMap, VecDeque};
use std::io;
use std::path::{Path, PathBuf};

use egui::{ColorImage, Context};
use embercast_disk::Scratch;
pub(crate) use messages::{
    Declaration, Declared, Eye, Footing, KindTable, Note, Pose, SpriteView, Translated, Untranslated,
    Variable, View,
};
use messages::{Load, Loaded, Reply, Request, Thumbnail};
pub(crate) use picture::{Display, Picture};
use process::{Heard, Process};
pub use server::serve;

use crate::Setup;
use crate::document::Document;
use crate::jobs::Log;

/// Which of the two pictures of the room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Panel {
    Viewport,
    Screen,
}

/// A request that has not been answered yet. They are answered in order.
#[derive(Debug, PartialEq)]
enum Pending {
    /// With whether it has an edit, and so has had the pictures asked for again.
    Load(bool),
    Draw(Panel, View),
    Other,
}

/// The sprite that is looked at by itself.
#[derive(Default)]
pub(crate) struct SpriteReel {
    pub(crate) wanted: Option<SpriteView>,
    asked: Option<SpriteView>,
    /// Each with its number of sides.
    pub(crate) animations: BTreeMap<String, usize>,
    /// Each with the milliseconds that it shows for.
    pub(crate) frames: Vec<(Picture, u32)>,
}

#[derive(Default)]
pub(crate) struct Preview {
    process: Option<Process>,
    mirror: Option<Scratch>,
    pending: VecDeque<Pending>,
    /// The document's revision and the room that were last sent, and the files that were unsaved then.
    sent: Option<(u64, PathBuf)>,
    sent_unsaved: Vec<PathBuf>,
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
    pub(crate) viewport: Display,
    pub(crate) screen: Display,
    pub(crate) reel: SpriteReel,
    /// A sound to play, and then what there is to say of it.
    pub(crate) wanted_sound: Option<String>,
    pub(crate) played: Option<Result<String, String>>,
    /// Whether a panel shows the languages, the version that they were last asked for at, and what is known of them.
    pub(crate) wants_languages: bool,
    languages_version: Option<u64>,
    pub(crate) languages: Option<Result<Vec<Translated>, String>>,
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

    fn is_loading(&self) -> bool {
        self.pending.iter().any(|pending| matches!(pending, Pending::Load(_)))
    }

    /// Whether the mirror and all that is known here are of the document as it is.
    pub(crate) fn is_current(&self, document: &Document) -> bool {
        !self.is_loading() && self.sent.as_ref().is_some_and(|(revision, _)| *revision == document.revision())
    }

    /// Whether every panel also has what it has asked for.
    pub(crate) fn is_settled(&self, document: &Document) -> bool {
        let are_drawn = self.viewport.is_current() && self.screen.is_current();
        self.is_current(document) && are_drawn && !self.pending.contains(&Pending::Other)
    }

    /// The picture of an entity of some kind, unless it has a sprite of its own.
    pub(crate) fn sprite(&self, kind: &str, own: Option<&str>) -> Option<&Picture> {
        let of_kind = || self.declared.kinds.get(&kind.to_lowercase())?.picture.as_deref();
        self.sprites.get(&own.or_else(of_kind)?.to_lowercase())
    }

    fn display(&mut self, panel: Panel) -> &mut Display {
        if panel == Panel::Viewport { &mut self.viewport } else { &mut self.screen }
    }

    /// Takes in what the process has said. Call it before the panels are drawn.
    pub(crate) fn listen(&mut self, context: &Context, log: &mut Log) {
        while let Some(heard) = self.process.as_ref().and_then(|process| process.heard.try_recv().ok()) {
            match heard {
                Heard::Line(line) => log.say(&line),
                Heard::Reply(reply, image) => self.take_reply(context, reply, image),
                Heard::End => {
                    self.stopped = Some("The preview has stopped; the output log may say why.".into());
                    self.process = None;
                    self.pending.clear();
                    self.sent = None;
                    self.viewport = Display::default();
                    self.screen = Display::default();
                    self.wanted_footing = None;
                }
            }
        }
    }

    fn take_reply(&mut self, context: &Context, reply: Reply, image: ColorImage) {
        match (self.pending.pop_front(), reply) {
            (Some(Pending::Load(is_edit)), Reply::Loaded(loaded)) => {
                if loaded.changed && !is_edit {
                    self.outdate_pictures();
                }
                self.take_loaded(context, *loaded);
            }
            (Some(Pending::Draw(panel, view)), reply) => {
                let is_outdated = self.pending.contains(&Pending::Load(true));
                let display = self.display(panel);
                display.answered = (!is_outdated).then(|| view.clone());
                match reply {
                    Reply::Frame { pose, .. } => display.show(context, image, pose, view),
                    Reply::NoFrame(why) => {
                        display.frame = None;
                        display.trouble = why;
                    }
                    _ => {}
                }
            }
            (_, Reply::Footing(footing)) => self.footing = Some(footing),
            (_, Reply::Sound(played)) => self.played = Some(played),
            (_, Reply::Languages(languages)) => self.languages = Some(languages),
            (_, Reply::Sprite(reel)) => {
                let frame =
                    |(small, milliseconds): &(Thumbnail, u32)| (Picture::new(context, small), *milliseconds);
                self.reel.frames = reel.frames.iter().map(frame).collect();
                self.reel.animations = reel.animations;
            }
            (_, Reply::Loaded(_) | Reply::Frame { .. } | Reply::NoFrame(_)) => {}
        }
    }

    fn outdate_pictures(&mut self) {
        for display in [&mut self.viewport, &mut self.screen] {
            display.asked = None;
            display.answered = None;
        }
    }

    fn take_loaded(&mut self, context: &Context, loaded: Loaded) {
        self.version += u64::from(loaded.changed || loaded.notes != self.notes);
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
            self.reel.asked = None;
        }
    }

    /// Sends what has changed, and asks for what the panels want. Call it after they are drawn.
    pub(crate) fn ask(&mut self, context: &Context, setup: &Setup, document: &Document, room: &Path) {
        if self.process.is_none() && self.stopped.is_none() {
            self.stopped =
                self.start(context, setup).err().map(|error| format!("The preview can't start: {error}"));
        }
        if self.process.is_none() || self.is_loading() {
            return;
        }
        let now = Some((document.revision(), room.to_owned()));
        let is_edit = self.sent != now;
        if is_edit || self.look_again {
            let load = self.load(setup, document, room);
            self.send(Request::Load(load), Pending::Load(is_edit));
        }
        if is_edit {
            self.sent = now;
            self.version += 1;
            self.outdate_pictures();
        }
        for panel in [Panel::Viewport, Panel::Screen] {
            let is_drawing =
                self.pending.iter().any(|it| matches!(it, Pending::Draw(own, _) if *own == panel));
            let display = self.display(panel);
            if let Some(view) = display.wanted.clone().filter(|_| is_edit || !is_drawing)
                && display.asked.replace(view.clone()).as_ref() != Some(&view)
            {
                self.send(Request::Draw(view.clone()), Pending::Draw(panel, view));
            }
        }
        if let Some(pose) = self.wanted_footing.take() {
            self.send(Request::Footing(pose), Pending::Other);
        }
        if let Some(name) = self.wanted_sound.take() {
            self.send(Request::Sound(name), Pending::Other);
        }
        if self.pending.contains(&Pending::Other) {
            return;
        }
        if let Some(view) = self.reel.wanted.clone().filter(|view| self.reel.asked.as_ref() != Some(view)) {
            self.reel.asked = Some(view.clone());
            self.send(Request::Sprite(view), Pending::Other);
        } else if self.wants_languages && !self.is_loading() && self.languages_version != Some(self.version) {
            self.languages_version = Some(self.version);
            self.send(Request::Languages, Pending::Other);
        }
    }

    fn load(&mut self, setup: &Setup, document: &Document, room: &Path) -> Load {
        let unsaved = document.unsaved();
        let files: Vec<PathBuf> = unsaved.iter().map(|(path, _)| path.clone()).collect();
        // A file that is no longer unsaved has been written, or is to be read again.
        let was_saved =
            std::mem::replace(&mut self.sent_unsaved, files.clone()).iter().any(|it| !files.contains(it));
        let is_other_room = self.sent.as_ref().is_none_or(|(_, sent)| sent != room);
        Load {
            root: document.root().into(),
            mirror: self.mirror().into(),
            lone: document.lone().is_some(),
            room: room.into(),
            unsaved: unsaved
                .into_iter()
                .map(|(path, text)| (path, text.as_deref().map(Into::into)))
                .collect(),
            looks_at_disk: std::mem::take(&mut self.look_again) || was_saved || is_other_room,
            mods: setup.mods.clone(),
            trust: setup.trust,
            agreed: std::mem::take(&mut self.agreed),
        }
    }

    fn send(&mut self, request: Request, pending: Pending) {
        if self.process.as_ref().is_some_and(|process| process.requests.send(request).is_ok()) {
            self.pending.push_back(pending);
        }
    }

    fn start(&mut self, context: &Context, setup: &Setup) -> io::Result<()> {
        self.mirror = Some(Scratch::temporary()?);
        self.process = Some(Process::start(context, setup)?);
        Ok(())
    }
}
