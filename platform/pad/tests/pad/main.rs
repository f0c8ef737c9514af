//! Feeds raw events to `Pads`, and checks what a game would see.

use std::sync::mpsc::{Sender, channel};

use embercast_pad::PadEvent::{Connected, Disconnected, Pressed, Released};
use embercast_pad::{Axis, Button, PadEvent, PadId, Pads, RawEvent};

struct Bench {
    pads: Pads,
    wire: Sender<(PadId, RawEvent)>,
}

impl Bench {
    fn with(count: usize) -> Self {
        let (wire, source) = channel();
        let mut bench = Self { pads: Pads::with_source(source), wire };
        (0..count).for_each(|id| assert_eq!(bench.feed(id, [RawEvent::Connected]), [Connected]));
        bench
    }

    fn feed<const N: usize>(&mut self, id: usize, events: [RawEvent; N]) -> Vec<PadEvent> {
        events.into_iter().for_each(|event| self.wire.send((PadId(id), event)).unwrap());
        self.pads.poll().collect()
    }

    fn push(&mut self, id: usize, x: f32, y: f32) -> [f32; 2] {
        assert_eq!(self.feed(id, [RawEvent::Axis(Axis::LeftX, x), RawEvent::Axis(Axis::LeftY, y)]), []);
        self.pads.left_stick().map(|part| (part * 1_000.0).round() / 1_000.0)
    }
}

fn south(depth: f32) -> RawEvent {
    RawEvent::Button(Button::South, depth)
}

#[test]
fn a_pad_plugged_in_late_works() {
    let mut bench = Bench::with(0);
    assert_eq!(bench.feed(4, []), []);
    assert!(!bench.pads.is_connected());
    assert_eq!(bench.feed(4, [RawEvent::Connected, south(1.0)]), [Connected, Pressed(Button::South)]);
    assert!(bench.pads.is_connected() && bench.pads.is_held(Button::South));
    assert_eq!(bench.feed(4, [RawEvent::Connected]), []);
}

#[test]
fn a_pad_pulled_out_releases_everything_and_centres_its_sticks() {
    let mut bench = Bench::with(1);
    bench.feed(0, [south(1.0), RawEvent::Axis(Axis::HatY, 1.0), RawEvent::Axis(Axis::RightY, -1.0)]);
    assert_eq!([bench.push(0, 1.0, 0.0), bench.pads.right_stick()], [[1.0, 0.0], [0.0, -1.0]]);
    let events = bench.feed(0, [RawEvent::Disconnected, south(1.0)]);
    assert_eq!(events, [Released(Button::South), Released(Button::Up), Disconnected]);
    assert!(!bench.pads.is_connected());
    assert_eq!([bench.pads.left_stick(), bench.pads.right_stick()], [[0.0; 2]; 2]);
    assert_eq!(bench.feed(0, [RawEvent::Connected]), [Connected]);
    assert_eq!(bench.pads.left_stick(), [0.0; 2]);
}

#[test]
fn a_pad_that_drifts_stays_still() {
    let mut bench = Bench::with(3);
    (0..3).for_each(|id| assert_eq!(bench.push(id, 0.13, -0.12), [0.0; 2]));
    assert_eq!(bench.push(1, -1.0, 0.0), [-1.0, 0.0]);
}

#[test]
fn the_dead_zone_is_round_and_the_rest_of_the_travel_is_rescaled() {
    let mut bench = Bench::with(1);
    assert_eq!(bench.push(0, 0.208, 0.0), [0.01, 0.0]);
    assert_eq!(bench.push(0, 0.36, 0.48), [0.3, 0.4]);
    assert_eq!(bench.push(0, 1.0, 0.05), [0.999, 0.05]);
    assert_eq!(bench.push(0, -1.0, 1.0), [-0.707, 0.707]);
}

#[test]
fn the_dead_zone_can_be_set_and_no_value_breaks_it() {
    let mut bench = Bench::with(1);
    for (radius, at_three_fifths) in [(0.5, 0.2), (0.0, 0.6), (-1.0, 0.6), (1.0, 0.0), (f32::NAN, 0.5)] {
        bench.pads.set_dead_zone(radius);
        let sticks = [0.0, 0.6, 1.0, f32::NAN].map(|x| bench.push(0, x, 0.0)[0]);
        assert_eq!(sticks, [0.0, at_three_fifths, 1.0, 1.0], "with a dead zone of {radius}");
    }
}

#[test]
fn a_trembling_trigger_fires_once() {
    let depths = [0.1, 0.39, 0.42, 0.37, 0.43, 0.3, 1.0, 0.27, 0.2, 0.3, 0.0];
    let events = Bench::with(1).feed(0, depths.map(|depth| RawEvent::Button(Button::RightTrigger, depth)));
    assert_eq!(events, [Pressed(Button::RightTrigger), Released(Button::RightTrigger)]);
}

#[test]
fn a_hat_is_four_buttons() {
    let events = Bench::with(1).feed(0, [1.0, -1.0, 0.0].map(|value| RawEvent::Axis(Axis::HatX, value)));
    assert_eq!(
        events,
        [Pressed(Button::Right), Released(Button::Right), Pressed(Button::Left), Released(Button::Left)]
    );
}

#[test]
fn a_button_is_held_until_the_last_pad_lets_go() {
    let mut bench = Bench::with(2);
    assert_eq!(bench.feed(0, [south(1.0)]), [Pressed(Button::South)]);
    assert_eq!(bench.feed(1, [south(1.0)]), []);
    assert_eq!(bench.feed(0, [RawEvent::Disconnected]), [Disconnected]);
    assert_eq!(bench.feed(1, [south(0.0)]), [Released(Button::South)]);
}
