//! Gamepads on Linux, through evdev.
//!
//! Opening or closing an input device can take tens of milliseconds. So one thread watches `/dev/input`,
//! each pad has a thread that reads it, and the game only empties a channel.

#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use evdev::{AbsoluteAxisCode as Abs, EventSummary, InputEvent, KeyCode as Key, PropType};

use crate::{Axis, Button, PadId, RawEvent, Source};

const RESCAN: Duration = Duration::from_millis(500);
/// Events that wait for the game. Past this the readers stop, and evdev catches up from the device's state.
const BACKLOG: usize = 4_096;
const SONY: u16 = 0x054c;
const NINTENDO: u16 = 0x057e;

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
            let mut watcher = Watcher::default();
            loop {
                watcher.scan(Path::new("/dev/input"), |path, id| open(path, id, sender.clone()));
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

fn open(path: &Path, id: PadId, sender: SyncSender<Report>) -> Option<JoinHandle<()>> {
    let mut device = evdev::Device::open(path).ok()?;
    let layout = Layout {
        vendor: device.input_id().vendor(),
        senses_motion: device.properties().contains(PropType::ACCELEROMETER),
        keys: device.supported_keys()?.iter().collect(),
        axes: device.get_absinfo().ok()?.map(|(axis, info)| (axis, info.minimum(), info.maximum())).collect(),
    };
    if !layout.is_pad() {
        return None;
    }
    let read = move || layout.relay(id, &sender, || Ok(device.fetch_events()?.collect()));
    thread::Builder::new().name("pad reader".into()).spawn(read).ok()
}

/// What a device says that it has.
struct Layout {
    vendor: u16,
    senses_motion: bool,
    keys: Vec<Key>,
    /// Each with its least and its greatest value.
    axes: Vec<(Abs, i32, i32)>,
}

impl Layout {
    fn has(&self, axis: Abs) -> bool {
        self.axes.iter().any(|known| known.0 == axis)
    }

    /// Gaming mice and drawing tablets may have a pad's buttons too.
    fn is_pad(&self) -> bool {
        let has = |key| self.keys.contains(&key);
        let steers = self.has(Abs::ABS_X) || self.has(Abs::ABS_HAT0X) || has(Key::BTN_DPAD_UP);
        let points = has(Key::BTN_LEFT) || has(Key::BTN_STYLUS);
        has(Key::BTN_SOUTH) && steers && !points && !self.senses_motion
    }

    /// Passes on what `fetch` waits for, until the pad or the game is gone.
    ///
    /// The axes' first values are not sent: until a pad first reports, they read 0, which may be full left.
    fn relay(
        &self,
        id: PadId,
        sender: &SyncSender<Report>,
        mut fetch: impl FnMut() -> io::Result<Vec<InputEvent>>,
    ) {
        let send = |event| sender.send((id, event)).is_ok();
        let mut heard = send(RawEvent::Connected);
        while heard {
            match fetch() {
                Ok(events) => heard = events.into_iter().filter_map(|event| self.translate(event)).all(send),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(_) => break,
            }
        }
        send(RawEvent::Disconnected);
    }

    fn translate(&self, event: InputEvent) -> Option<RawEvent> {
        match event.destructure() {
            EventSummary::Key(_, key, value) => {
                Some(RawEvent::Button(self.button(key)?, f32::from(value != 0)))
            }
            EventSummary::AbsoluteAxis(_, axis, value) => self.movement(axis, value),
            _ => None,
        }
    }

    /// The axes of the left and right triggers, and of the right stick, which differ from driver to driver.
    fn triggers_and_right_stick(&self) -> ([Abs; 2], [Abs; 2]) {
        let z = [Abs::ABS_Z, Abs::ABS_RZ];
        let turn = [Abs::ABS_RX, Abs::ABS_RY];
        let pedals = [Abs::ABS_BRAKE, Abs::ABS_GAS];
        if self.has(Abs::ABS_RX) && self.has(Abs::ABS_Z) {
            (z, turn)
        } else if self.has(Abs::ABS_RX) {
            (pedals, turn)
        } else {
            (pedals, z)
        }
    }

    fn button(&self, key: Key) -> Option<Button> {
        // The kernel's BTN_X is its BTN_NORTH, so drivers that go by an Xbox pad's letters swap two places.
        let by_place = matches!(self.vendor, SONY | NINTENDO);
        let ([left_trigger, right_trigger], _) = self.triggers_and_right_stick();
        let hatless = !self.has(Abs::ABS_HAT0X);
        Some(match key {
            Key::BTN_SOUTH => Button::South,
            Key::BTN_EAST => Button::East,
            Key::BTN_NORTH if by_place => Button::North,
            Key::BTN_WEST if by_place => Button::West,
            Key::BTN_NORTH => Button::West,
            Key::BTN_WEST => Button::North,
            Key::BTN_TL => Button::LeftBumper,
            Key::BTN_TR => Button::RightBumper,
            // A trigger that is also an axis would be pressed and released by each in turn.
            Key::BTN_TL2 if !self.has(left_trigger) => Button::LeftTrigger,
            Key::BTN_TR2 if !self.has(right_trigger) => Button::RightTrigger,
            Key::BTN_START => Button::Start,
            Key::BTN_SELECT | Key::KEY_BACK => Button::Select,
            Key::BTN_THUMBL => Button::LeftStick,
            Key::BTN_THUMBR => Button::RightStick,
            Key::BTN_DPAD_UP => Button::Up,
            Key::BTN_DPAD_DOWN => Button::Down,
            Key::BTN_DPAD_LEFT => Button::Left,
            Key::BTN_DPAD_RIGHT => Button::Right,
            // Older kernels give the d-pad of a wireless Xbox 360 pad these codes.
            Key::BTN_TRIGGER_HAPPY1 if hatless => Button::Left,
            Key::BTN_TRIGGER_HAPPY2 if hatless => Button::Right,
            Key::BTN_TRIGGER_HAPPY3 if hatless => Button::Up,
            Key::BTN_TRIGGER_HAPPY4 if hatless => Button::Down,
            _ => return None,
        })
    }

    fn movement(&self, axis: Abs, value: i32) -> Option<RawEvent> {
        let &(_, least, most) =
            self.axes.iter().find(|&&(known, least, most)| known == axis && least < most)?;
        let depth = ((value as f32 - least as f32) / (most as f32 - least as f32)).clamp(0.0, 1.0);
        let rightward = 2.0 * depth - 1.0;
        let upward = 1.0 - 2.0 * depth;
        let (triggers, stick) = self.triggers_and_right_stick();
        Some(match axis {
            Abs::ABS_X => RawEvent::Axis(Axis::LeftX, rightward),
            Abs::ABS_Y => RawEvent::Axis(Axis::LeftY, upward),
            Abs::ABS_HAT0X => RawEvent::Axis(Axis::HatX, rightward),
            Abs::ABS_HAT0Y => RawEvent::Axis(Axis::HatY, upward),
            _ if axis == stick[0] => RawEvent::Axis(Axis::RightX, rightward),
            _ if axis == stick[1] => RawEvent::Axis(Axis::RightY, upward),
            _ if axis == triggers[0] => RawEvent::Button(Button::LeftTrigger, depth),
            _ if axis == triggers[1] => RawEvent::Button(Button::RightTrigger, depth),
            _ => return None,
        })
    }
}
