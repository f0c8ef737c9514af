//! What an input device says that it is and has.

use evdev::{AbsoluteAxisCode as Abs, KeyCode as Key, PropType};

pub(super) const MICROSOFT: u16 = 0x045e;
pub(super) const NINTENDO: u16 = 0x057e;
pub(super) const SONY: u16 = 0x054c;

#[derive(Clone, Default)]
pub(super) struct Layout {
    pub(super) name: String,
    pub(super) bus: u16,
    pub(super) vendor: u16,
    pub(super) product: u16,
    pub(super) version: u16,
    pub(super) senses_motion: bool,
    /// In order of their codes, as the axes are.
    pub(super) keys: Vec<Key>,
    pub(super) axes: Vec<Range>,
}

/// An axis, and the values that it takes.
#[derive(Clone, Copy)]
pub(super) struct Range {
    pub(super) axis: Abs,
    pub(super) least: i32,
    pub(super) most: i32,
    /// Whether its driver says nothing of noise, slack or resolution, as for a switch.
    pub(super) is_exact: bool,
}

impl Range {
    /// How far along it a value is, from 0 to 1.
    pub(super) fn share(self, value: i32) -> Option<f32> {
        let length = self.most as f32 - self.least as f32;
        (length > 0.0).then(|| ((value as f32 - self.least as f32) / length).clamp(0.0, 1.0))
    }
}

impl Layout {
    pub(super) fn of(device: &evdev::Device) -> Option<Self> {
        let id = device.input_id();
        let axes = device.get_absinfo().ok()?.map(|(axis, info)| Range {
            axis,
            least: info.minimum(),
            most: info.maximum(),
            is_exact: [info.fuzz(), info.flat(), info.resolution()] == [0; 3],
        });
        Some(Self {
            name: device.name().unwrap_or_default().into(),
            bus: id.bus_type().0,
            vendor: id.vendor(),
            product: id.product(),
            version: id.version(),
            senses_motion: device.properties().contains(PropType::ACCELEROMETER),
            keys: device.supported_keys()?.iter().collect(),
            axes: axes.collect(),
        })
    }

    pub(super) fn range(&self, axis: Abs) -> Option<Range> {
        self.axes.iter().find(|range| range.axis == axis).copied()
    }

    pub(super) fn has(&self, axis: Abs) -> bool {
        self.range(axis).is_some()
    }

    /// Whether it has a joystick's or a pad's buttons. Gaming mice and drawing tablets may have those too.
    pub(super) fn may_be_pad(&self) -> bool {
        let is_for_games = |key: &Key| {
            (Key::BTN_TRIGGER.0..=Key::BTN_THUMBR.0).contains(&key.0)
                || (Key::BTN_TRIGGER_HAPPY1.0..=Key::BTN_TRIGGER_HAPPY40.0).contains(&key.0)
        };
        let points = [Key::BTN_LEFT, Key::BTN_STYLUS].iter().any(|key| self.keys.contains(key));
        self.keys.iter().any(is_for_games) && !points && !self.senses_motion
    }
}
