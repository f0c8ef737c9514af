//! The adaptive scale, on machines that are only formulas.

use super::*;

const PERIOD: Duration = Duration::from_micros(16_667);

/// A frame takes `fixed` periods, and `of_pixels` more at the full size.
#[derive(Clone, Copy)]
struct Machine {
    fixed: f32,
    of_pixels: f32,
    waits: bool,
}

const QUICK: Machine = Machine { fixed: 0.1, of_pixels: 0.3, waits: false };
const WEAK: Machine = Machine { of_pixels: 1.6, ..QUICK };

/// The share that each frame of some seconds is drawn at.
fn play(scale: &mut AdaptiveScale, machine: Machine, seconds: u64) -> Vec<f32> {
    let mut shares = Vec::new();
    let mut now = Duration::ZERO;
    while now < Duration::from_secs(seconds) {
        shares.push(scale.share());
        let wobble = [0.95, 1.0, 1.05, 1.0, 0.97][shares.len() % 5];
        let load = (machine.fixed + machine.of_pixels * scale.share().powi(2)) * wobble;
        let took = PERIOD.mul_f32(if machine.waits { load.ceil() } else { load });
        scale.note(FrameTime { took, period: PERIOD, waited: machine.waits });
        now += took.max(PERIOD);
    }
    shares
}

fn changes(shares: &[f32]) -> Vec<f32> {
    shares.windows(2).map(|pair| pair[1] - pair[0]).filter(|change| *change != 0.0).collect()
}

#[test]
fn a_few_slow_frames_change_nothing() {
    let mut scale = AdaptiveScale::default();
    for frame in 0..1000 {
        let took = if frame % 20 < 2 { PERIOD * 30 } else { PERIOD / 2 };
        scale.note(FrameTime { took, period: PERIOD, waited: false });
        assert_eq!(scale.share(), 1.0);
    }
}

#[test]
fn it_falls_in_small_steps_to_the_most_that_keeps_up_and_stays_there() {
    let mut scale = AdaptiveScale::default();
    let falling = changes(&play(&mut scale, WEAK, 2));
    assert!(falling.iter().all(|change| (-0.11..0.0).contains(change)), "{falling:?}");
    assert_eq!(scale.share(), 0.7);
    assert!(changes(&play(&mut scale, WEAK, 600)).is_empty());
}

#[test]
fn it_comes_back_up_step_by_step() {
    for waits in [false, true] {
        let mut scale = AdaptiveScale::default();
        play(&mut scale, Machine { waits, ..WEAK }, 5);
        let rising = changes(&play(&mut scale, Machine { waits, ..QUICK }, 15));
        assert!(rising.len() > 3 && scale.share() == 1.0, "{rising:?}");
        assert!(rising.iter().all(|change| change.abs() < 0.06));
    }
}

#[test]
fn behind_a_wait_for_the_display_it_tries_to_rise_ever_more_seldom() {
    let mut scale = AdaptiveScale::default();
    let machine = Machine { waits: true, of_pixels: 1.7, ..WEAK };
    play(&mut scale, machine, 120);
    let shares = play(&mut scale, machine, 600);
    assert!(changes(&shares).len() <= 20);
    assert!(shares.iter().all(|share| [0.7, 0.75].contains(share)));
}

#[test]
fn it_never_goes_under_a_half() {
    let mut scale = AdaptiveScale::default();
    play(&mut scale, Machine { of_pixels: 20.0, ..QUICK }, 60);
    assert_eq!(scale.share(), 0.5);
}

#[test]
fn it_gives_the_pixels_back_when_they_are_not_what_is_slow() {
    let mut scale = AdaptiveScale::default();
    let busy = Machine { fixed: 2.0, of_pixels: 0.2, waits: false };
    play(&mut scale, busy, 10);
    assert!(play(&mut scale, busy, 60).iter().all(|share| *share == 1.0));
    play(&mut scale, QUICK, 1);
    play(&mut scale, WEAK, 3);
    assert_eq!(scale.share(), 0.7);
}
