//! Place, walls, buses, volumes and crowds.

use embercast_audio::{Bus, Mixer, Placement, Volumes};

use crate::signal::{RATE, assert_near, is_silent, listen, roughness, strength, tone};

fn at(ahead: f32, right: f32) -> Placement {
    Placement { ahead, right, ..Placement::default() }
}

/// The strength in each ear of a tone at `placement`.
fn heard(hertz: f64, placement: Placement) -> [f32; 2] {
    let mut mixer = Mixer::offline(RATE);
    mixer.play(&tone(hertz, 0.2), Bus::Effects, Some(placement));
    listen(&mut mixer, 0.1).map(|side| strength(&side, hertz))
}

/// A mixer that plays 200, 400, 600 and 800 Hz, softly, on the four buses in order.
fn four_buses() -> Mixer {
    let mut mixer = Mixer::offline(RATE);
    for (bus, hertz) in [(Bus::Effects, 200.0), (Bus::Music, 400.0), (Bus::Scene, 600.0), (Bus::Menu, 800.0)]
    {
        mixer.play(&tone(hertz, 2.0), bus, Some(at(6.0, 0.0)));
    }
    mixer
}

/// How much of each of the four is heard once a change has settled, to the nearest tenth.
fn shares(mixer: &mut Mixer) -> [f32; 4] {
    let ([left, _], [full, _]) = (listen(mixer, 0.3), heard(200.0, at(6.0, 0.0)));
    [200.0, 400.0, 600.0, 800.0].map(|hertz| (10.0 * strength(&left[9_600..], hertz) / full).round() / 10.0)
}

#[test]
fn a_shot_on_the_left_is_louder_in_the_left_channel() {
    let shot =
        embercast_sounds::Clip::decode(include_bytes!("../../../../assets/sounds/pistol.ogg")).unwrap();
    let power = |right| {
        let mut mixer = Mixer::offline(RATE);
        mixer.play(&shot, Bus::Effects, Some(at(1.0, right)));
        listen(&mut mixer, 0.5).map(|side| side.iter().map(|sample| sample * sample).sum::<f32>())
    };
    let [left, right] = power(-4.0);
    assert!(left > 10.0 * right && right > 0.0, "{left} on the left, {right} on the right");
    assert_eq!(power(4.0), [right, left]);
    assert_eq!(power(0.0)[0], power(0.0)[1]);
}

#[test]
fn turning_does_not_change_how_loud_a_sound_is() {
    for eighth in 0..8 {
        let (sin, cos) = (eighth as f32 * std::f32::consts::FRAC_PI_4).sin_cos();
        let [left, right] = heard(200.0, at(2.0 * cos, 2.0 * sin));
        assert_near(left.hypot(right), 1.0);
    }
    assert!(heard(9_000.0, at(-2.0, 0.0))[0] < 0.6 * heard(9_000.0, at(2.0, 0.0))[0], "behind is not duller");
}

#[test]
fn a_sound_halves_as_its_distance_doubles_and_is_gone_far_away() {
    let [near, far] = [5.0, 10.0].map(|ahead| heard(400.0, at(ahead, 0.0))[0]);
    assert_near(far / near, 0.5);
    assert_near(heard(400.0, Placement { up: 10.0, ..at(0.0, 0.0) })[0], far);
    for ahead in [48.0, f32::MAX, f32::INFINITY, f32::NAN] {
        assert_eq!(heard(400.0, at(ahead, 0.0)), [0.0; 2]);
    }
}

#[test]
fn a_wall_muffles() {
    let through =
        |hertz, walls| heard(hertz, Placement { walls, ..at(4.0, 0.0) })[0] / heard(hertz, at(4.0, 0.0))[0];
    assert!((0.4..0.7).contains(&through(200.0, 1)));
    assert!(through(5_000.0, 1) < 0.1 * through(200.0, 1));
    assert!(through(200.0, 3) < 0.6 * through(200.0, 1));
    assert_near(through(200.0, u32::MAX), 0.0);
}

#[test]
fn moving_pausing_and_stopping_make_no_click() {
    let mut mixer = Mixer::offline(RATE);
    let voice = mixer.play(&tone(100.0, 3.0), Bus::Effects, Some(at(0.0, -1.0)));
    let mut left = Vec::new();
    for frame in 0..60 {
        mixer.place(voice, Placement { walls: frame % 3, ..at(0.0, if frame % 4 < 2 { -1.0 } else { 9.0 }) });
        mixer.set_paused(frame % 10 == 7);
        if frame == 53 {
            mixer.stop(Bus::Effects);
        }
        left.extend(&listen(&mut mixer, 0.0171)[0]);
    }
    assert!(roughness(&left, 100.0) < 1.1, "{}", roughness(&left, 100.0));
}

#[test]
fn a_moved_sound_arrives() {
    let mut mixer = Mixer::offline(RATE);
    let voice = mixer.play(&tone(400.0, 1.0), Bus::Effects, Some(at(0.0, -2.0)));
    listen(&mut mixer, 0.1);
    mixer.place(voice, at(0.0, 2.0));
    let [left, right] = listen(&mut mixer, 0.2).map(|side| strength(&side[4_800..], 400.0));
    assert_near(left, 0.2);
    assert_near(right, 1.0);
}

#[test]
fn a_voice_that_has_ended_is_not_playing_and_moves_no_other() {
    let mut mixer = Mixer::offline(RATE);
    let first = mixer.play(&tone(400.0, 0.1), Bus::Effects, None);
    listen(&mut mixer, 0.09);
    assert!(mixer.is_playing(first));
    listen(&mut mixer, 0.02);
    let second = mixer.play(&tone(400.0, 0.2), Bus::Effects, None);
    assert!(!mixer.is_playing(first) && mixer.is_playing(second));
    mixer.place(first, at(99.0, 0.0));
    assert_near(strength(&listen(&mut mixer, 0.1)[0], 400.0), 1.0);
}

#[test]
fn skipping_a_cutscene_stops_its_sounds_and_no_others() {
    let mut mixer = four_buses();
    assert_eq!(shares(&mut mixer), [1.0; 4]);
    mixer.stop(Bus::Scene);
    assert_eq!(shares(&mut mixer), [1.0, 1.0, 0.0, 1.0]);
}

#[test]
fn pausing_holds_the_world_and_the_cutscene_but_not_music_or_menus() {
    let mut mixer = four_buses();
    listen(&mut mixer, 0.1);
    mixer.set_paused(true);
    assert_eq!(shares(&mut mixer), [0.0, 1.0, 0.0, 1.0]);
    let late = mixer.play(&tone(1_000.0, 0.05), Bus::Effects, None);
    assert!(is_silent(&listen(&mut mixer, 2.0)[0][90_000..]));
    assert!(mixer.is_playing(late));
    mixer.set_paused(false);
    assert_eq!(shares(&mut mixer), [1.0, 0.0, 1.0, 0.0]);
    assert!(!mixer.is_playing(late));
}

#[test]
fn volumes_apply_to_their_own_buses_at_once() {
    let mut mixer = four_buses();
    listen(&mut mixer, 0.1);
    mixer.set_volumes(Volumes { master: 0.5, effects: 0.4, music: 0.8 });
    assert_eq!(shares(&mut mixer), [0.2, 0.4, 0.2, 0.2]);
    mixer.set_volumes(Volumes { master: 7.0, effects: f32::NAN, music: 1.0 });
    assert_eq!(shares(&mut mixer), [0.0, 1.0, 0.0, 0.0]);
}

#[test]
fn a_crowd_drops_its_least_audible_sound_and_never_a_cutscenes() {
    let (mut mixer, clip) = (Mixer::offline(RATE), tone(400.0, 1.0));
    let line = mixer.play(&clip, Bus::Scene, Some(at(40.0, 0.0)));
    let near: Vec<_> = (0..46).map(|_| mixer.play(&clip, Bus::Effects, Some(at(4.0, 0.0)))).collect();
    let far = mixer.play(&clip, Bus::Effects, Some(at(20.0, 0.0)));
    listen(&mut mixer, 0.1);
    let farther = mixer.play(&clip, Bus::Effects, Some(at(30.0, 0.0)));
    assert!(mixer.is_playing(far) && !mixer.is_playing(farther));
    let shot = mixer.play(&clip, Bus::Effects, None);
    assert!(!mixer.is_playing(far));
    assert!(near.into_iter().chain([line, shot]).all(|voice| mixer.is_playing(voice)));
}

#[test]
fn a_crowd_is_turned_down_and_not_clipped() {
    let (mut mixer, clip) = (Mixer::offline(RATE), tone(400.0, 0.3));
    for _ in 0..40 {
        mixer.play(&clip, Bus::Effects, None);
    }
    let [left, _] = listen(&mut mixer, 0.3);
    assert!(strength(&left, 400.0) > 1.8);
    assert!(strength(&left, 1_200.0) < 0.02, "the sine has been flattened");
    listen(&mut mixer, 0.6);
    mixer.play(&clip, Bus::Effects, None);
    assert_near(strength(&listen(&mut mixer, 0.2)[0], 400.0), 1.0);
}
