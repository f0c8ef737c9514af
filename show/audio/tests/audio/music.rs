//! Loops and cross-fades.

use embercast_audio::{Bus, Mixer};
use embercast_sounds::Clip;

use crate::signal::{RATE, Recording, assert_near, is_silent, listen, roughness, sine, strength, tone};

fn playing(clip: &Clip) -> Mixer {
    let mut mixer = Mixer::offline(RATE);
    mixer.set_music(Some(clip));
    listen(&mut mixer, 1.6);
    mixer
}

#[test]
fn music_loops_without_a_gap_in_every_format_short_or_long() {
    for seconds in [0.25, 6.0] {
        let sound = Recording(vec![sine(200.0, seconds, 44_100)], 44_100);
        for file in [sound.wav(16), sound.flac(), sound.ogg()] {
            let [left, _] = listen(&mut playing(&Clip::decode(&file).unwrap()), 11.0);
            // A gap would shift the phase, and the rounds would then weaken each other.
            assert_near(strength(&left, 200.0), 1.0);
            assert!(roughness(&left, 200.0) < 1.5, "{}", roughness(&left, 200.0));
        }
    }
}

#[test]
fn one_piece_fades_into_the_next_with_no_dip() {
    let mut mixer = playing(&tone(200.0, 1.0));
    mixer.set_music(Some(&tone(600.0, 1.0)));
    let [left, _] = listen(&mut mixer, 1.7);
    let stages: Vec<_> = left.chunks(4_800).map(|run| [strength(run, 200.0), strength(run, 600.0)]).collect();
    assert!(stages[0][0] > 0.9 && stages[7][0] > 0.6 && stages[7][1] > 0.6, "{stages:?}");
    stages.iter().for_each(|[old, new]| assert!((0.95..1.02).contains(&old.hypot(*new)), "{stages:?}"));
    assert_near(stages[16][0], 0.0);
}

#[test]
fn asking_for_the_same_music_again_changes_nothing() {
    let [mut asked, mut left_alone] = [(); 2].map(|()| playing(&tone(333.0, 0.77)));
    asked.set_music(Some(&tone(333.0, 0.77)));
    assert!(listen(&mut asked, 0.5) == listen(&mut left_alone, 0.5));
}

#[test]
fn a_change_of_mind_turns_the_fade_around() {
    let (calm, fight) = (tone(200.0, 1.0), tone(100.0, 1.0));
    let (mut mixer, mut left) = (playing(&calm), Vec::new());
    for (clip, seconds) in [(&fight, 0.4), (&calm, 0.6)] {
        mixer.set_music(Some(clip));
        left.extend(&listen(&mut mixer, seconds)[0]);
    }
    assert!(roughness(&left, 200.0) < 1.3);
    assert_near(strength(&left[43_200..], 200.0), 1.0);
    assert_near(strength(&left[43_200..], 100.0), 0.0);
}

#[test]
fn music_fades_to_silence() {
    let endings: [fn(&mut Mixer); 2] = [|mixer| mixer.set_music(None), |mixer| mixer.stop(Bus::Music)];
    for end in endings {
        let mut mixer = playing(&tone(200.0, 1.0));
        end(&mut mixer);
        let [left, _] = listen(&mut mixer, 1.7);
        assert!(strength(&left[..4_800], 200.0) > 0.9 && is_silent(&left[76_800..]));
    }
}
