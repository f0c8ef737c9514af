//! Gamepads on Linux, through evdev.
//!
//! Opening or closing an input device can take tens of milliseconds. So one thread watches `/dev/input`,
//! each pad has a thread that reads it, and the game only empties a channel.

mod database;
mod layout;
mod mapping;
mod named;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use evdev::InputEvent;
use layout::Layout;
use mapping::Mapping;

use crate::{PadId, RawEvent, Source};

const RESCAN: Duration = Duration::from_millis(500);
/// Events that wait for the game. Past this the readers stop, and evdev catches up from the device's state.
const BACKLOG: usize = 4_096;

type Report = (PadId, RawEvent);

pub(crate) struct Devices {
    reports: Receiver<Report>,
    /// Dropping this ends the watcher. A reader ends at its pad's next event.
    _alive: Sender<()>,
}

impl Devices {
    pub(crate) fn new() -> Self {
        let ((sender, reports), (alive, dropped)) = (mpsc::sync_channel(BACKLOG), mpsc::channel());
        // With no thread there are no pads, and the game is still playable.
        let _ = thread::Builder::new().name("pad watcher".into()).spawn(move || {
            let own_mappings = crate::own_mappings::read();
            let mut watcher = Watcher::default();
            loop {
                watcher
                    .scan(Path::new("/dev/input"), |path, id| open(path, id, &own_mappings, sender.clone()));
                if dropped.recv_timeout(RESCAN) != Err(RecvTimeoutError::Timeout) {
                    return;
                }
            }
        });
        Self { reports, _alive: alive }
    }
}

impl Source for Devices {
    fn next_event(&mut self) -> Option<Report> {
        self.reports.next_event()
    }
}

/// Changes when a node is made anew, and when udev grants access to it a moment later.
type Stamp = (u64, u32, i64, i64);

enum Node {
    /// Not a pad, or not ours to read.
    PassedOver(Stamp),
    Pad(JoinHandle<()>),
}

#[derive(Default)]
struct Watcher {
    nodes: BTreeMap<PathBuf, Node>,
    tried: usize,
}

impl Watcher {
    /// Offers `open` each event node that is new or has changed. It returns the reader's thread for a pad.
    fn scan(&mut self, folder: &Path, mut open: impl FnMut(&Path, PadId) -> Option<JoinHandle<()>>) {
        self.nodes.retain(|_, node| !matches!(node, Node::Pad(reader) if reader.is_finished()));
        let entries = folder.read_dir().into_iter().flatten().flatten();
        for entry in entries.filter(|entry| entry.file_name().as_encoded_bytes().starts_with(b"event")) {
            let (path, Ok(about)) = (entry.path(), entry.metadata()) else { continue };
            let stamp = (about.ino(), about.mode(), about.ctime(), about.ctime_nsec());
            match self.nodes.get(&path) {
                Some(Node::Pad(_)) => {}
                Some(Node::PassedOver(old)) if *old == stamp => {}
                _ => {
                    self.tried += 1;
                    let node = open(&path, PadId(self.tried)).map_or(Node::PassedOver(stamp), Node::Pad);
                    self.nodes.insert(path, node);
                }
            }
        }
    }
}

fn open(path: &Path, id: PadId, own_mappings: &str, sender: SyncSender<Report>) -> Option<JoinHandle<()>> {
    let mut device = evdev::Device::open(path).ok()?;
    let mut translator = Translator::of(Layout::of(&device)?, own_mappings)?;
    let read = move || translator.relay(id, &sender, || Ok(device.fetch_events()?.collect()));
    thread::Builder::new().name("pad reader".into()).spawn(read).ok()
}

/// How a pad's events are understood.
enum Translator {
    Mapped(Mapping),
    /// The database doesn't know it, so its driver is believed.
    Named(Layout),
}

impl Translator {
    /// None if the device is no pad.
    fn of(layout: Layout, own_mappings: &str) -> Option<Self> {
        // A pad's motion sensors and touch pad are devices of their own, with the pad's numbers.
        if !layout.may_be_pad() {
            return None;
        }
        let mapping = database::find(&layout, own_mappings).and_then(|fields| Mapping::new(fields, &layout));
        mapping.map(Self::Mapped).or_else(|| named::is_pad(&layout).then_some(Self::Named(layout)))
    }

    fn translate(&mut self, event: InputEvent) -> Vec<RawEvent> {
        match self {
            Self::Mapped(mapping) => mapping.translate(event),
            Self::Named(layout) => named::translate(layout, event).into_iter().collect(),
        }
    }

    /// Passes on what `fetch` waits for, until the pad or the game is gone.
    ///
    /// The axes' first values are not sent: until a pad first reports, they read 0, which may be full left.
    fn relay(
        &mut self,
        id: PadId,
        sender: &SyncSender<Report>,
        mut fetch: impl FnMut() -> io::Result<Vec<InputEvent>>,
    ) {
        let send = |event| sender.send((id, event)).is_ok();
        let mut heard = send(RawEvent::Connected);
        while heard {
            match fetch() {
                Ok(events) => heard = events.into_iter().flat_map(|event| self.translate(event)).all(send),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(_) => break,
            }
        }
        send(RawEvent::Disconnected);
    }
}
