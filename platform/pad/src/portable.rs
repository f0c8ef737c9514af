//! Gamepads on Windows, on macOS and in a browser, through gilrs.

use gilrs::{EventType, Gilrs, GilrsBuilder};

use crate::{Axis, Button, PadId, RawEvent, Source};

pub(crate) struct Devices {
    gilrs: Option<Gilrs>,
    /// The pads that were there from the start, for which gilrs may send no event.
    unannounced: Vec<PadId>,
}

impl Devices {
    pub(crate) fn new() -> Self {
        // Its filters would add a dead zone of their own to ours.
        let builder = GilrsBuilder::new().with_default_filters(false).with_force_feedback(false);
        let gilrs = builder.add_mappings(&crate::own_mappings::read()).build().ok();
        let unannounced = gilrs.iter().flat_map(Gilrs::gamepads).map(|(id, _)| PadId(id.into())).collect();
        Self { gilrs, unannounced }
    }
}

impl Source for Devices {
    fn next_event(&mut self) -> Option<(PadId, RawEvent)> {
        if let Some(id) = self.unannounced.pop() {
            return Some((id, RawEvent::Connected));
        }
        let gilrs = self.gilrs.as_mut()?;
        std::iter::from_fn(|| gilrs.next_event())
            .find_map(|event| Some((PadId(event.id.into()), translate(event.event)?)))
    }
}

fn translate(event: EventType) -> Option<RawEvent> {
    Some(match event {
        EventType::Connected => RawEvent::Connected,
        EventType::Disconnected => RawEvent::Disconnected,
        // This follows every press and release too.
        EventType::ButtonChanged(which, depth, _) => RawEvent::Button(button(which)?, depth),
        EventType::AxisChanged(which, value, _) => RawEvent::Axis(axis(which)?, value),
        _ => return None,
    })
}

fn button(button: gilrs::Button) -> Option<Button> {
    Some(match button {
        gilrs::Button::South => Button::South,
        gilrs::Button::East => Button::East,
        gilrs::Button::West => Button::West,
        gilrs::Button::North => Button::North,
        gilrs::Button::LeftTrigger => Button::LeftBumper,
        gilrs::Button::RightTrigger => Button::RightBumper,
        gilrs::Button::LeftTrigger2 => Button::LeftTrigger,
        gilrs::Button::RightTrigger2 => Button::RightTrigger,
        gilrs::Button::Start => Button::Start,
        gilrs::Button::Select => Button::Select,
        gilrs::Button::LeftThumb => Button::LeftStick,
        gilrs::Button::RightThumb => Button::RightStick,
        gilrs::Button::DPadUp => Button::Up,
        gilrs::Button::DPadDown => Button::Down,
        gilrs::Button::DPadLeft => Button::Left,
        gilrs::Button::DPadRight => Button::Right,
        _ => return None,
    })
}

fn axis(axis: gilrs::Axis) -> Option<Axis> {
    Some(match axis {
        gilrs::Axis::LeftStickX => Axis::LeftX,
        gilrs::Axis::LeftStickY => Axis::LeftY,
        gilrs::Axis::RightStickX => Axis::RightX,
        gilrs::Axis::RightStickY => Axis::RightY,
        gilrs::Axis::DPadX => Axis::HatX,
        gilrs::Axis::DPadY => Axis::HatY,
        _ => return None,
    })
}
