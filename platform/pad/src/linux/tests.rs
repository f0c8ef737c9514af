//! Checks the watcher against a folder of plain files, and the layouts against what real drivers declare.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use evdev::{AbsoluteAxisCode as Abs, EventType, KeyCode as Key};

use super::layout::{NINTENDO, Range, SONY};
use super::*;
use crate::{Axis, Button};

fn layout(vendor: u16, keys: &[Key], axes: &[(Abs, i32, i32)]) -> Layout {
    let mut axes: Vec<_> =
        axes.iter().map(|&(axis, least, most)| Range { axis, least, most, is_exact: false }).collect();
    axes.sort_by_key(|range| range.axis.0);
    Layout { vendor, keys: keys.into(), axes, ..Layout::default() }
}

/// What the kernel's generic driver makes of a USB pad: buttons in a row from `first`, some axes and a hat.
fn generic([vendor, product, version]: [u16; 3], first: Key, axes: &[Abs]) -> Layout {
    let keys: Vec<Key> = (first.0..first.0 + 13).map(Key).collect();
    let axes = [&bytes(axes)[..], &[(Abs::ABS_HAT0X, -1, 1), (Abs::ABS_HAT0Y, -1, 1)]].concat();
    Layout { bus: 3, product, version, name: "Some pad".into(), ..layout(vendor, &keys, &axes) }
}

const TWO_STICKS: [Abs; 4] = [Abs::ABS_X, Abs::ABS_Y, Abs::ABS_Z, Abs::ABS_RZ];

fn is_pad(layout: Layout) -> bool {
    Translator::of(layout, "").is_some()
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
    assert!(is_pad(xbox()) && is_pad(playstation()));
    assert!(is_pad(layout(1, &[Key::BTN_SOUTH, Key::BTN_DPAD_UP], &[])));
    assert!(!is_pad(layout(1, &[Key::KEY_A, Key::BTN_SOUTH], &bytes(&[Abs::ABS_VOLUME]))));
    assert!(!is_pad(layout(1, &[Key::BTN_LEFT, Key::BTN_SOUTH], &plane)));
    assert!(!is_pad(layout(1, &[Key::BTN_STYLUS, Key::BTN_SOUTH], &plane)));
    assert!(!is_pad(layout(1, &[Key::BTN_TOUCH], &plane)));
    assert!(!is_pad(Layout { senses_motion: true, ..playstation() }));
    assert!(!is_pad(generic([0x7777, 1, 1], Key::BTN_TRIGGER, &TWO_STICKS)), "it may be a flight stick");
}

#[test]
fn a_generic_pad_with_a_joysticks_buttons_is_known_by_the_database_in_any_version() {
    for version in [0x0111, 0x0999] {
        // Logitech's Dual Action, whose first button is its left one.
        let mut pad =
            Translator::of(generic([0x046d, 0xc216, version], Key::BTN_TRIGGER, &TWO_STICKS), "").unwrap();
        assert_eq!(pad.translate(key(Key::BTN_TRIGGER, 1)), [RawEvent::Button(Button::West, 1.0)]);
        assert_eq!(pad.translate(key(Key::BTN_THUMB, 1)), [RawEvent::Button(Button::South, 1.0)]);
        assert_eq!(pad.translate(axis(Abs::ABS_RZ, 0)), [RawEvent::Axis(Axis::RightY, 1.0)]);
        assert_eq!(pad.translate(axis(Abs::ABS_HAT0Y, -1)), [RawEvent::Button(Button::Up, 1.0)]);
        assert_eq!(pad.translate(axis(Abs::ABS_HAT0Y, 0)), [RawEvent::Button(Button::Up, 0.0)]);
    }
}

#[test]
fn the_database_overrules_the_kernels_names() {
    // An arcade stick, whose left button the generic driver calls south.
    let mut pad = Translator::of(generic([0x0079, 0x1830, 0x0111], Key::BTN_SOUTH, &TWO_STICKS), "").unwrap();
    assert_eq!(pad.translate(key(Key::BTN_SOUTH, 1)), [RawEvent::Button(Button::West, 1.0)]);
}

#[test]
fn pads_that_share_their_numbers_are_told_apart_by_name() {
    let remote = |name: &str| Layout {
        bus: 5,
        name: name.into(),
        ..generic([NINTENDO, 0x0306, 0x0600], Key::BTN_SOUTH, &[])
    };
    let found = |name| database::find(&remote(name), "");
    assert!(found("Nintendo Wii Remote").unwrap().contains("crc:60be"));
    assert!(found("Nintendo Wii Remote Classic Controller").unwrap().contains("crc:0d8a"));
    assert_eq!(found("Nintendo Wii Remote Nunchuk"), None);
}

#[test]
fn the_players_own_mapping_counts_for_most_and_may_halve_turn_and_join_inputs() {
    let own = "# A comment\nnonsense,,\n\
        030000006d04000016c2000011010000,Mine,a:b99,b:é,y:b0,dpleft:-a0,righttrigger:a2~,-lefty:b1,+lefty:b2,\r\n\
        030000006d04000016c2000011010000,Not mine,a:b0,platform:Windows,";
    let mut pad =
        Translator::of(generic([0x046d, 0xc216, 0x0111], Key::BTN_TRIGGER, &TWO_STICKS), own).unwrap();
    assert_eq!(pad.translate(key(Key::BTN_TRIGGER, 1)), [RawEvent::Button(Button::North, 1.0)]);
    assert_eq!(pad.translate(axis(Abs::ABS_X, 255)), []);
    assert_eq!(pad.translate(axis(Abs::ABS_X, 0)), [RawEvent::Button(Button::Left, 1.0)]);
    assert_eq!(pad.translate(axis(Abs::ABS_Z, 0)), [RawEvent::Button(Button::RightTrigger, 1.0)]);
    assert_eq!(pad.translate(key(Key::BTN_THUMB, 1)), [RawEvent::Axis(Axis::LeftY, 1.0)]);
    assert_eq!(pad.translate(key(Key::BTN_THUMB2, 1)), [RawEvent::Axis(Axis::LeftY, 0.0)]);
    assert_eq!(pad.translate(key(Key::BTN_THUMB, 0)), [RawEvent::Axis(Axis::LeftY, -1.0)]);
}

#[test]
fn hundreds_of_mappings_are_built_in_and_each_binds_something() {
    let pad = generic([1, 1, 1], Key::BTN_TRIGGER, &TWO_STICKS);
    let mappings: Vec<_> = database::BUILT_IN.lines().filter_map(database::parse).collect();
    assert!(mappings.len() > 250, "{}", mappings.len());
    for (_, fields) in mappings {
        assert!(Mapping::new(fields, &pad).is_some(), "{fields}");
    }
}

#[test]
fn the_top_button_is_north_on_every_make() {
    let north = Some(RawEvent::Button(Button::North, 1.0));
    // An Xbox pad's Y is 0x134, and a PlayStation pad's triangle 0x133.
    assert_eq!(named::translate(&xbox(), key(Key(0x134), 1)), north);
    assert_eq!(named::translate(&playstation(), key(Key(0x133), 1)), north);
    assert_eq!(named::translate(&xbox(), key(Key(0x133), 0)), Some(RawEvent::Button(Button::West, 0.0)));
}

#[test]
fn axes_of_any_range_come_out_with_right_and_up_positive() {
    assert_eq!(named::translate(&xbox(), axis(Abs::ABS_Y, -32_768)), Some(RawEvent::Axis(Axis::LeftY, 1.0)));
    assert_eq!(named::translate(&xbox(), axis(Abs::ABS_HAT0Y, 1)), Some(RawEvent::Axis(Axis::HatY, -1.0)));
    assert_eq!(named::translate(&xbox(), axis(Abs::ABS_HAT0X, 0)), Some(RawEvent::Axis(Axis::HatX, 0.0)));
    assert_eq!(
        named::translate(&playstation(), axis(Abs::ABS_RX, 999)),
        Some(RawEvent::Axis(Axis::RightX, 1.0))
    );
    assert_eq!(named::translate(&layout(1, &[], &[(Abs::ABS_X, 0, 0)]), axis(Abs::ABS_X, 0)), None);
}

#[test]
fn triggers_and_the_right_stick_are_found_wherever_the_driver_puts_them() {
    let fired = Some(RawEvent::Button(Button::RightTrigger, 1.0));
    assert_eq!(named::translate(&playstation(), axis(Abs::ABS_RZ, 255)), fired);
    assert_eq!(named::translate(&playstation(), key(Key::BTN_TR2, 1)), None);
    let bluetooth = layout(0x045e, &[], &bytes(&[Abs::ABS_Z, Abs::ABS_RZ, Abs::ABS_GAS, Abs::ABS_BRAKE]));
    assert_eq!(named::translate(&bluetooth, axis(Abs::ABS_GAS, 255)), fired);
    assert_eq!(named::translate(&bluetooth, axis(Abs::ABS_RZ, 0)), Some(RawEvent::Axis(Axis::RightY, 1.0)));
    let switch = layout(NINTENDO, &[], &bytes(&[Abs::ABS_RX, Abs::ABS_RY]));
    assert_eq!(named::translate(&switch, key(Key::BTN_TR2, 1)), fired);
}

#[test]
fn a_d_pad_may_be_buttons() {
    let up = Some(RawEvent::Button(Button::Up, 1.0));
    assert_eq!(named::translate(&playstation(), key(Key::BTN_DPAD_UP, 1)), up);
    assert_eq!(named::translate(&layout(0x045e, &[], &[]), key(Key::BTN_TRIGGER_HAPPY3, 1)), up);
    assert_eq!(named::translate(&xbox(), key(Key::BTN_TRIGGER_HAPPY3, 1)), None);
}

#[test]
fn a_failed_read_disconnects_the_pad_but_a_signal_does_not() {
    let (sender, reports) = mpsc::sync_channel(8);
    let reads =
        [Err(ErrorKind::Interrupted.into()), Ok(vec![key(Key::BTN_SOUTH, 1)]), Err(io::Error::other("gone"))];
    let mut reads = reads.into_iter();
    Translator::Named(xbox()).relay(PadId(1), &sender, || reads.next().unwrap());
    let events: Vec<_> = reports.try_iter().map(|(_, event)| event).collect();
    assert_eq!(events, [RawEvent::Connected, RawEvent::Button(Button::South, 1.0), RawEvent::Disconnected]);
}

#[test]
fn a_node_is_tried_when_it_appears_and_again_only_when_it_changes() {
    let temporary = tempfile::tempdir().unwrap();
    let (folder, mut watcher) = (temporary.path().join("input"), Watcher::default());
    let mut tries = || {
        watcher.scan(&folder, |path, id| open(path, id, "", mpsc::sync_channel(1).0));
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
