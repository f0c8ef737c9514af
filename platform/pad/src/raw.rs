//! What a device reports, in terms that are the same on every system.

use std::sync::mpsc::Receiver;

/// A button, named by its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Button {
    /// A on an Xbox pad, and the cross on a PlayStation's.
    South,
    /// B, or the circle.
    East,
    /// X, or the square.
    West,
    /// Y, or the triangle.
    North,
    /// LB, or L1.
    LeftBumper,
    /// RB, or R1.
    RightBumper,
    /// LT, or L2.
    LeftTrigger,
    /// RT, or R2.
    RightTrigger,
    /// Also called Menu or Options.
    Start,
    /// Also called Back, View or Share.
    Select,
    /// The left stick, pushed in.
    LeftStick,
    /// The right stick, pushed in.
    RightStick,
    /// Up on the d-pad.
    Up,
    /// Down on the d-pad.
    Down,
    /// Left on the d-pad.
    Left,
    /// Right on the d-pad.
    Right,
}

/// Something that moves both ways. Right and up are positive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    /// The left stick, sideways.
    LeftX,
    /// The left stick, up and down.
    LeftY,
    /// The right stick, sideways.
    RightX,
    /// The right stick, up and down.
    RightY,
    /// A d-pad that reports as a hat, sideways.
    HatX,
    /// A d-pad that reports as a hat, up and down.
    HatY,
}

/// Tells one device from the others that are plugged in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PadId(pub usize);

/// One thing that a device did.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RawEvent {
    /// Whatever a device reports before this is ignored.
    Connected,
    /// It was pulled out, or its battery ran down.
    Disconnected,
    /// How far a button is pressed, from 0 to 1.
    Button(Button, f32),
    /// Where an axis is, from -1 to 1, with no dead zone.
    Axis(Axis, f32),
}

/// Where raw events come from: the system, or a test.
pub trait Source {
    /// The oldest event that has not been given yet. It never waits for one.
    fn next_event(&mut self) -> Option<(PadId, RawEvent)>;
}

impl Source for Receiver<(PadId, RawEvent)> {
    fn next_event(&mut self) -> Option<(PadId, RawEvent)> {
        self.try_recv().ok()
    }
}
