//! Understands a pad by a mapping of SDL's, which names its buttons, axes and hats by the numbers that SDL gives them.

use evdev::{AbsoluteAxisCode as Abs, EventSummary, InputEvent, KeyCode as Key};

use super::layout::{Layout, Range};
use crate::{Axis, Button, RawEvent};

const BUTTONS: [(&str, Button); 16] = [
    ("a", Button::South),
    ("b", Button::East),
    ("x", Button::West),
    ("y", Button::North),
    ("leftshoulder", Button::LeftBumper),
    ("rightshoulder", Button::RightBumper),
    ("lefttrigger", Button::LeftTrigger),
    ("righttrigger", Button::RightTrigger),
    ("start", Button::Start),
    ("back", Button::Select),
    ("leftstick", Button::LeftStick),
    ("rightstick", Button::RightStick),
    ("dpup", Button::Up),
    ("dpdown", Button::Down),
    ("dpleft", Button::Left),
    ("dpright", Button::Right),
];
/// Each with its sign, since down is positive to SDL.
const AXES: [(&str, Axis, f32); 4] = [
    ("leftx", Axis::LeftX, 1.0),
    ("lefty", Axis::LeftY, -1.0),
    ("rightx", Axis::RightX, 1.0),
    ("righty", Axis::RightY, -1.0),
];
/// An older mapping with this field names the face buttons by a Nintendo pad's letters, and not by their places.
const BY_LETTERS: &str = "hint:SDL_GAMECONTROLLER_USE_BUTTON_LABELS";

/// Where an input or an output is when it is not pushed at all, and when it is pushed fully.
type Travel = [f32; 2];
const WHOLE: Travel = [-1.0, 1.0];
const POSITIVE: Travel = [0.0, 1.0];
const NEGATIVE: Travel = [0.0, -1.0];

#[derive(Clone, Copy)]
enum Input {
    Key(Key),
    Axis(Range, Travel),
}

#[derive(Clone, Copy, PartialEq)]
enum Output {
    Button(Button),
    Axis(Axis),
}

struct Binding {
    input: Input,
    output: Output,
    travel: Travel,
    /// What it gives its output now. Two may share one, as two buttons do that stand for a stick's two ways.
    value: f32,
}

pub(super) struct Mapping(Vec<Binding>);

impl Mapping {
    /// A field that is not understood, or names an input that the pad lacks, is passed over. None if all are.
    pub(super) fn new(fields: &str, layout: &Layout) -> Option<Self> {
        let numbered = Numbered::of(layout);
        let by_letters = fields.contains(BY_LETTERS);
        let bind = |field: &str| {
            let (control, input) = field.trim().split_once(':')?;
            let (output, travel) = output(control, by_letters)?;
            Some(Binding { input: numbered.input(input)?, output, travel, value: 0.0 })
        };
        let bindings: Vec<Binding> = fields.split(',').filter_map(bind).collect();
        (!bindings.is_empty()).then_some(Self(bindings))
    }

    pub(super) fn translate(&mut self, event: InputEvent) -> Vec<RawEvent> {
        let mut changed = Vec::new();
        for binding in &mut self.0 {
            let Some(depth) = binding.input.depth(event) else { continue };
            let [rest, full] = binding.travel;
            let value = rest + (full - rest) * depth;
            if std::mem::replace(&mut binding.value, value) != value {
                changed.push(binding.output);
            }
        }
        let report = |output: Output| {
            let sum: f32 = self.0.iter().filter(|it| it.output == output).map(|it| it.value).sum();
            match output {
                Output::Button(button) => RawEvent::Button(button, sum.min(1.0)),
                Output::Axis(axis) => RawEvent::Axis(axis, sum.clamp(-1.0, 1.0)),
            }
        };
        changed.into_iter().map(report).collect()
    }
}

impl Input {
    /// How far an event pushes it, from 0 to 1, if the event is its own.
    fn depth(self, event: InputEvent) -> Option<f32> {
        match (self, event.destructure()) {
            (Self::Key(own), EventSummary::Key(_, key, value)) if key == own => Some(f32::from(value != 0)),
            (Self::Axis(range, [rest, full]), EventSummary::AbsoluteAxis(_, axis, value))
                if axis == range.axis =>
            {
                let place = 2.0 * range.share(value)? - 1.0;
                Some(((place - rest) / (full - rest)).clamp(0.0, 1.0))
            }
            _ => None,
        }
    }
}

/// A sign before a name takes half of an axis.
fn half(name: &str) -> (Travel, &str) {
    match name.split_at_checked(1) {
        Some(("+", rest)) => (POSITIVE, rest),
        Some(("-", rest)) => (NEGATIVE, rest),
        _ => (WHOLE, name),
    }
}

fn output(control: &str, by_letters: bool) -> Option<(Output, Travel)> {
    let (travel, name) = half(control);
    let name = match name {
        "a" if by_letters => "b",
        "b" if by_letters => "a",
        "x" if by_letters => "y",
        "y" if by_letters => "x",
        name => name,
    };
    if let Some((_, button)) = BUTTONS.iter().find(|(known, _)| *known == name) {
        return Some((Output::Button(*button), POSITIVE));
    }
    let (_, axis, sign) = AXES.iter().find(|(known, ..)| *known == name)?;
    Some((Output::Axis(*axis), travel.map(|end| end * sign)))
}

/// A device's inputs, in the order in which SDL numbers them.
struct Numbered {
    buttons: Vec<Key>,
    axes: Vec<Range>,
    /// Each one's sideways axis and its upright one.
    hats: Vec<[Option<Range>; 2]>,
}

impl Numbered {
    fn of(layout: &Layout) -> Self {
        let mut buttons = layout.keys.clone();
        buttons.sort_by_key(|key| (key.0 < Key::BTN_TRIGGER.0, key.0));
        let pairs = (Abs::ABS_HAT0X.0..Abs::ABS_HAT3Y.0).step_by(2);
        let mut hats: Vec<_> =
            pairs.map(|code| [code, code + 1].map(|code| layout.range(Abs(code)))).collect();
        // Some drivers give a hat's codes to triggers or touch pads.
        hats.retain(|pair| {
            let ranges = || pair.iter().flatten();
            let is_switch =
                ranges().all(|it| (it.least, it.most) == (-1, 1)) || ranges().all(|it| it.is_exact);
            ranges().next().is_some() && is_switch
        });
        let mut axes = layout.axes.clone();
        axes.retain(|range| !hats.iter().flatten().flatten().any(|part| part.axis == range.axis));
        Self { buttons, axes, hats }
    }

    /// Such as `b3`, `a2`, `-a1`, `a5~` for an axis that is upside down, or `h0.4` for a way of a hat.
    fn input(&self, name: &str) -> Option<Input> {
        let (travel, name) = half(name);
        let (name, travel) =
            name.strip_suffix('~').map_or((name, travel), |name| (name, [travel[1], travel[0]]));
        match name.split_at_checked(1)? {
            ("b", number) => Some(Input::Key(*self.buttons.get(number.parse::<usize>().ok()?)?)),
            ("a", number) => Some(Input::Axis(*self.axes.get(number.parse::<usize>().ok()?)?, travel)),
            ("h", place) => {
                let (number, way) = place.split_once('.')?;
                let [sideways, upright] = *self.hats.get(number.parse::<usize>().ok()?)?;
                match way {
                    "1" => Some(Input::Axis(upright?, NEGATIVE)),
                    "2" => Some(Input::Axis(sideways?, POSITIVE)),
                    "4" => Some(Input::Axis(upright?, POSITIVE)),
                    "8" => Some(Input::Axis(sideways?, NEGATIVE)),
                    _ => None,
                }
            }
            _ => None,
        }
    }
}
