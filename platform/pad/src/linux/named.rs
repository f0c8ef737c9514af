//! Understands a pad by the kernel's names for its controls. Those are right where the pad has a driver of its own.

use evdev::{AbsoluteAxisCode as Abs, EventSummary, InputEvent, KeyCode as Key};

use super::layout::{Layout, NINTENDO, SONY};
use crate::{Axis, Button, RawEvent};

/// A flight stick or a wheel has other buttons, and a throttle that would never rest.
pub(super) fn is_pad(layout: &Layout) -> bool {
    let has = |key| layout.keys.contains(&key);
    has(Key::BTN_SOUTH) && (layout.has(Abs::ABS_X) || layout.has(Abs::ABS_HAT0X) || has(Key::BTN_DPAD_UP))
}

pub(super) fn translate(layout: &Layout, event: InputEvent) -> Option<RawEvent> {
    match event.destructure() {
        EventSummary::Key(_, key, value) => {
            Some(RawEvent::Button(button(layout, key)?, f32::from(value != 0)))
        }
        EventSummary::AbsoluteAxis(_, axis, value) => movement(layout, axis, value),
        _ => None,
    }
}

/// The axes of the left and right triggers, and of the right stick, which differ from driver to driver.
fn triggers_and_right_stick(layout: &Layout) -> ([Abs; 2], [Abs; 2]) {
    let z = [Abs::ABS_Z, Abs::ABS_RZ];
    let turn = [Abs::ABS_RX, Abs::ABS_RY];
    let pedals = [Abs::ABS_BRAKE, Abs::ABS_GAS];
    if layout.has(Abs::ABS_RX) && layout.has(Abs::ABS_Z) {
        (z, turn)
    } else if layout.has(Abs::ABS_RX) {
        (pedals, turn)
    } else {
        (pedals, z)
    }
}

fn button(layout: &Layout, key: Key) -> Option<Button> {
    // The kernel's BTN_X is its BTN_NORTH, so drivers that go by an Xbox pad's letters swap two places.
    let by_place = matches!(layout.vendor, SONY | NINTENDO);
    let ([left_trigger, right_trigger], _) = triggers_and_right_stick(layout);
    let hatless = !layout.has(Abs::ABS_HAT0X);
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
        Key::BTN_TL2 if !layout.has(left_trigger) => Button::LeftTrigger,
        Key::BTN_TR2 if !layout.has(right_trigger) => Button::RightTrigger,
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

fn movement(layout: &Layout, axis: Abs, value: i32) -> Option<RawEvent> {
    let depth = layout.range(axis)?.share(value)?;
    let rightward = 2.0 * depth - 1.0;
    let upward = 1.0 - 2.0 * depth;
    let (triggers, stick) = triggers_and_right_stick(layout);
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
