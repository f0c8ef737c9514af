//! Checks the watcher against a folder of plain files, and the layouts against what real drivers declare.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use evdev::EventType;

use super::*;

fn layout(vendor: u16, keys: &[Key], axes: &[(Abs, i32, i32)]) -> Layout {
    Layout { vendor, senses_motion: false, keys: keys.into(), axes: axes.into() }
}

fn bytes(axes: &[Abs]) -> Vec<(Abs, i32, i32)> {
    axes.iter().map(|&axis| (axis, 0, 255)).collect()
}

fn xbox() -> Layout {
    let sticks = [Abs::ABS_X, Abs::ABS_Y, Abs::ABS_RX, Abs::ABS_RY].map(|axis| (axis, -32_768, 32_767));
    let hat = [(Abs::ABS_HAT0X, -1, 1), (Abs::ABS_HAT0Y, -1, 1)];
    layout(0x045e, &[Key::BTN_SOUTH], &[&sticks[..], &hat, &bytes(&[Abs::ABS_Z, Abs::ABS_RZ])].concat())
}

fn playstation() -> Layout {
    let axes = bytes(&[Abs::ABS_X, Abs::ABS_Y, Abs::ABS_Z, Abs::ABS_RX, Abs::ABS_RY, Abs::ABS_RZ]);
    layout(SONY, &[Key::BTN_SOUTH, Key::BTN_TL2, Key::BTN_TR2], &axes)
}

fn key(key: Key, value: i32) -> InputEvent {
    InputEvent::new(EventType::KEY.0, key.0, value)
}

fn axis(axis: Abs, value: i32) -> InputEvent {
    InputEvent::new(EventType::ABSOLUTE.0, axis.0, value)
}

#[test]
fn keyboards_mice_tablets_and_motion_sensors_are_not_pads() {
    let plane = bytes(&[Abs::ABS_X, Abs::ABS_Y]);
    assert!(xbox().is_pad() && playstation().is_pad());
    assert!(layout(1, &[Key::BTN_SOUTH, Key::BTN_DPAD_UP], &[]).is_pad());
    assert!(!layout(1, &[Key::KEY_A, Key::BTN_SOUTH], &bytes(&[Abs::ABS_VOLUME])).is_pad());
    assert!(!layout(1, &[Key::BTN_LEFT, Key::BTN_SOUTH], &plane).is_pad());
    assert!(!layout(1, &[Key::BTN_STYLUS, Key::BTN_SOUTH], &plane).is_pad());
    assert!(!layout(1, &[Key::BTN_TOUCH], &plane).is_pad());
    assert!(!Layout { senses_motion: true, ..playstation() }.is_pad());
}

#[test]
fn the_top_button_is_north_on_every_make() {
    let north = Some(RawEvent::Button(Button::North, 1.0));
    // An Xbox pad's Y is 0x134, and a PlayStation pad's triangle 0x133.
    assert_eq!(xbox().translate(key(Key(0x134), 1)), north);
    assert_eq!(playstation().translate(key(Key(0x133), 1)), north);
    assert_eq!(xbox().translate(key(Key(0x133), 0)), Some(RawEvent::Button(Button::West, 0.0)));
}

#[test]
fn axes_of_any_range_come_out_with_right_and_up_positive() {
    assert_eq!(xbox().translate(axis(Abs::ABS_Y, -32_768)), Some(RawEvent::Axis(Axis::LeftY, 1.0)));
    assert_eq!(xbox().translate(axis(Abs::ABS_HAT0Y, 1)), Some(RawEvent::Axis(Axis::HatY, -1.0)));
    assert_eq!(xbox().translate(axis(Abs::ABS_HAT0X, 0)), Some(RawEvent::Axis(Axis::HatX, 0.0)));
    assert_eq!(playstation().translate(axis(Abs::ABS_RX, 999)), Some(RawEvent::Axis(Axis::RightX, 1.0)));
    assert_eq!(layout(1, &[], &[(Abs::ABS_X, 0, 0)]).translate(axis(Abs::ABS_X, 0)), None);
}

#[test]
fn triggers_and_the_right_stick_are_found_wherever_the_driver_puts_them() {
    let fired = Some(RawEvent::Button(Button::RightTrigger, 1.0));
    assert_eq!(playstation().translate(axis(Abs::ABS_RZ, 255)), fired);
    assert_eq!(playstation().translate(key(Key::BTN_TR2, 1)), None);
    let bluetooth = layout(0x045e, &[], &bytes(&[Abs::ABS_Z, Abs::ABS_RZ, Abs::ABS_GAS, Abs::ABS_BRAKE]));
    assert_eq!(bluetooth.translate(axis(Abs::ABS_GAS, 255)), fired);
    assert_eq!(bluetooth.translate(axis(Abs::ABS_RZ, 0)), Some(RawEvent::Axis(Axis::RightY, 1.0)));
    let switch = layout(NINTENDO, &[], &bytes(&[Abs::ABS_RX, Abs::ABS_RY]));
    assert_eq!(switch.translate(key(Key::BTN_TR2, 1)), fired);
}

#[test]
fn a_d_pad_may_be_buttons() {
    let up = Some(RawEvent::Button(Button::Up, 1.0));
    assert_eq!(playstation().translate(key(Key::BTN_DPAD_UP, 1)), up);
    assert_eq!(layout(0x045e, &[], &[]).translate(key(Key::BTN_TRIGGER_HAPPY3, 1)), up);
    assert_eq!(xbox().translate(key(Key::BTN_TRIGGER_HAPPY3, 1)), None);
}

#[test]
fn a_failed_read_disconnects_the_pad_but_a_signal_does_not() {
    let (sender, reports) = mpsc::sync_channel(8);
    let reads =
        [Err(ErrorKind::Interrupted.into()), Ok(vec![key(Key::BTN_SOUTH, 1)]), Err(io::Error::other("gone"))];
    let mut reads = reads.into_iter();
    xbox().relay(PadId(1), &sender, || reads.next().unwrap());
    let events: Vec<_> = reports.try_iter().map(|(_, event)| event).collect();
    assert_eq!(events, [RawEvent::Connected, RawEvent::Button(Button::South, 1.0), RawEvent::Disconnected]);
}

#[test]
fn a_node_is_tried_when_it_appears_and_again_only_when_it_changes() {
    let temporary = tempfile::tempdir().unwrap();
    let (folder, mut watcher) = (temporary.path().join("input"), Watcher::default());
    let mut tries = || {
        watcher.scan(&folder, |path, id| open(path, id, mpsc::sync_channel(1).0));
        watcher.tried
    };
    assert_eq!(tries(), 0);
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("mouse0"), "").unwrap();
    fs::write(folder.join("event7"), "").unwrap();
    assert_eq!([tries(), tries()], [1, 1]);
    fs::set_permissions(folder.join("event7"), Permissions::from_mode(0o750)).unwrap();
    assert_eq!([tries(), tries()], [2, 2]);
}

#[test]
fn a_pad_is_opened_once_and_its_node_is_free_again_when_it_goes() {
    let (folder, mut watcher) = (tempfile::tempdir().unwrap(), Watcher::default());
    fs::write(folder.path().join("event3"), "").unwrap();
    let (cable, socket) = mpsc::channel::<()>();
    let mut reader = Some(thread::spawn(move || socket.iter().for_each(drop)));
    watcher.scan(folder.path(), |_, _| reader.take());
    watcher.scan(folder.path(), |_, _| panic!("the pad was opened twice"));
    drop(cable);
    while watcher.nodes.values().any(|node| matches!(node, Node::Pad(reader) if !reader.is_finished())) {
        thread::yield_now();
    }
    watcher.scan(folder.path(), |_, _| None);
    assert_eq!(watcher.tried, 2);
}
