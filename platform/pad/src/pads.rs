//! Turns the raw events of any number of devices into the presses and the sticks of one pad.

use std::collections::{BTreeMap, BTreeSet};

use crate::{Axis, Button, PadId, RawEvent, Source, system};

/// A trigger is pressed past the first of these and released below the second, so it can't chatter.
const PRESS: f32 = 0.4;
const RELEASE: f32 = 0.25;
const WIDEST_DEAD_ZONE: f32 = 0.9;

/// Something that the player did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PadEvent {
    /// A pad was plugged in, or was there from the start.
    Connected,
    /// A pad was pulled out. All that it held has been released just before.
    Disconnected,
    /// A button went down that no pad was holding.
    Pressed(Button),
    /// The last pad that held a button let go of it.
    Released(Button),
}

#[derive(Default)]
struct Pad {
    held: BTreeSet<Button>,
    /// Left, then right.
    sticks: [[f32; 2]; 2],
}

/// Every gamepad, as one. The player may pick up whichever is at hand.
pub struct Pads {
    source: Box<dyn Source>,
    pads: BTreeMap<PadId, Pad>,
    dead_zone: f32,
    events: Vec<PadEvent>,
}

impl Default for Pads {
    fn default() -> Self {
        Self::new()
    }
}

impl Pads {
    /// The dead zone until another is set. A worn stick rests at up to about this much.
    const DEAD_ZONE: f32 = 0.2;

    /// The system's pads. Where it has none, or forbids reading them, there are just no events.
    pub fn new() -> Self {
        Self::with_source(system::Devices::new())
    }

    /// Pads that do what `source` says. The receiving end of a channel is a source.
    pub fn with_source(source: impl Source + 'static) -> Self {
        Self {
            source: Box::new(source),
            pads: BTreeMap::new(),
            dead_zone: Self::DEAD_ZONE,
            events: Vec::new(),
        }
    }

    /// What has happened since the last call, in order. It also brings the sticks up to date, and never waits.
    pub fn poll(&mut self) -> impl Iterator<Item = PadEvent> + use<> {
        while let Some((id, event)) = self.source.next_event() {
            self.apply(id, event);
        }
        std::mem::take(&mut self.events).into_iter()
    }

    /// Whether any pad was plugged in at the last poll.
    pub fn is_connected(&self) -> bool {
        !self.pads.is_empty()
    }

    /// Whether any pad held `button` at the last poll.
    pub fn is_held(&self, button: Button) -> bool {
        self.pads.values().any(|pad| pad.held.contains(&button))
    }

    /// How far right and up the left stick is. The length is 0 inside the dead zone, and rises to 1.
    pub fn left_stick(&self) -> [f32; 2] {
        self.stick(0)
    }

    /// The same for the right stick.
    pub fn right_stick(&self) -> [f32; 2] {
        self.stick(1)
    }

    /// Sets the share of a stick's travel that counts as rest. It is kept within 0 and 0.9.
    pub fn set_dead_zone(&mut self, radius: f32) {
        self.dead_zone = if radius.is_nan() { Self::DEAD_ZONE } else { radius.clamp(0.0, WIDEST_DEAD_ZONE) };
    }

    /// Takes the stick that is pushed farthest. A sum would let the drift of idle pads add up.
    fn stick(&self, side: usize) -> [f32; 2] {
        let length = |[x, y]: &[f32; 2]| x.hypot(*y);
        let sticks = self.pads.values().map(|pad| pad.sticks[side]);
        let stick = sticks.max_by(|a, b| length(a).total_cmp(&length(b))).unwrap_or_default();
        let beyond = (length(&stick).min(1.0) - self.dead_zone) / (1.0 - self.dead_zone);
        if beyond > 0.0 { stick.map(|part| part / length(&stick) * beyond) } else { [0.0; 2] }
    }

    fn apply(&mut self, id: PadId, event: RawEvent) {
        let Some(pad) = self.pads.get_mut(&id) else {
            if event == RawEvent::Connected {
                self.pads.insert(id, Pad::default());
                self.events.push(PadEvent::Connected);
            }
            return;
        };
        match event {
            RawEvent::Connected => {}
            RawEvent::Disconnected => {
                pad.held.clone().into_iter().for_each(|button| self.press(id, button, 0.0));
                self.pads.remove(&id);
                self.events.push(PadEvent::Disconnected);
            }
            RawEvent::Button(button, depth) => self.press(id, button, depth),
            RawEvent::Axis(_, value) if !value.is_finite() => {}
            RawEvent::Axis(Axis::LeftX, value) => pad.sticks[0][0] = value,
            RawEvent::Axis(Axis::LeftY, value) => pad.sticks[0][1] = value,
            RawEvent::Axis(Axis::RightX, value) => pad.sticks[1][0] = value,
            RawEvent::Axis(Axis::RightY, value) => pad.sticks[1][1] = value,
            RawEvent::Axis(Axis::HatX, value) => self.tilt(id, Button::Left, Button::Right, value),
            RawEvent::Axis(Axis::HatY, value) => self.tilt(id, Button::Down, Button::Up, value),
        }
    }

    /// A hat that flips over lets go of one side before it presses the other.
    fn tilt(&mut self, id: PadId, negative: Button, positive: Button, value: f32) {
        let (raised, lowered) = if value < 0.0 { (positive, negative) } else { (negative, positive) };
        self.press(id, raised, 0.0);
        self.press(id, lowered, value.abs());
    }

    fn press(&mut self, id: PadId, button: Button, depth: f32) {
        let was_held = self.is_held(button);
        match self.pads.get_mut(&id) {
            Some(pad) if depth > PRESS => pad.held.insert(button),
            Some(pad) if depth < RELEASE => pad.held.remove(&button),
            _ => return,
        };
        match (was_held, self.is_held(button)) {
            (false, true) => self.events.push(PadEvent::Pressed(button)),
            (true, false) => self.events.push(PadEvent::Released(button)),
            _ => {}
        }
    }
}
