//! Checks that the committed sounds are current, and that they are clean once decoded.

use std::fs::{self, File};
use std::path::Path;

use vorbis_rs::VorbisDecoder;

use super::finish::loudness;
use super::score::pitch;
use super::wave::{Wave, samples};
use super::{EFFECTS, FOLDER, MUSIC, synthesise};

fn root() -> &'static Path {
    crate::checkout()
}

fn decode(name: &str) -> Vec<Wave> {
    let file = File::open(root().join(FOLDER).join(format!("{name}.ogg"))).unwrap();
    let mut decoder = VorbisDecoder::<File>::new(file).unwrap();
    let mut channels = vec![Wave::default(); decoder.channels().get().into()];
    while let Some(block) = decoder.decode_audio_block().unwrap() {
        channels.iter_mut().zip(block.samples()).for_each(|(channel, block)| channel.0.extend(*block));
    }
    channels
}

#[test]
fn committed_sounds_are_what_the_code_synthesises() {
    for sound in synthesise() {
        assert!(
            sound.is_current(root()),
            "{} is missing or out of date: run `cargo xtask sound`",
            sound.name
        );
    }
}

#[test]
fn no_file_outlives_its_recipe_and_all_fit_in_four_megabytes() {
    let names = EFFECTS.iter().map(|effect| effect.0).chain(MUSIC.iter().map(|piece| piece.0));
    let made: Vec<_> = names.map(|name| format!("{name}.ogg")).collect();
    let mut bytes = 0;
    for file in fs::read_dir(root().join(FOLDER)).unwrap().map(Result::unwrap) {
        let name = file.file_name().into_string().unwrap();
        assert!(made.contains(&name), "nothing synthesises {name}: delete it, or add a recipe");
        bytes += file.metadata().unwrap().len();
    }
    assert!(bytes < 4_000_000, "the sounds take {bytes} bytes of the binary");
}

#[test]
fn effects_are_mono_and_at_their_level_with_no_click_or_clipping() {
    for &(name, level, _) in EFFECTS {
        let [wave] = &decode(name)[..] else { panic!("{name} is not mono") };
        assert!(wave.peak() < 1.0, "{name} clips");
        let ends = [wave.0[0], wave.0[wave.0.len() - 1]];
        assert!(ends.iter().all(|end| end.abs() < 0.01), "{name} starts or ends with a step: {ends:?}");
        let measured = loudness(wave, 0.2);
        assert!((measured - level).abs() < 2.0, "{name} is at {measured} dB, not {level}");
    }
}

#[test]
fn music_loops_with_no_seam_or_clipping() {
    for (name, side) in
        MUSIC.iter().flat_map(|&(name, _)| decode(name).into_iter().map(move |side| (name, side)))
    {
        assert!((samples(30.0)..=samples(60.0)).contains(&side.0.len()), "{name} is too short or too long");
        assert!(side.peak() < 1.0, "{name} clips");
        let near = samples(0.02);
        let (end, start) = (&side.0[side.0.len() - near..], &side.0[..near]);
        let steps =
            [end, start].into_iter().flat_map(|run| run.windows(2).map(|pair| (pair[1] - pair[0]).abs()));
        assert!((start[0] - end[near - 1]).abs() <= steps.fold(0.0, f32::max), "{name} clicks as it loops");
        assert!(end.iter().any(|sample| sample.abs() > 0.01), "{name} falls silent before it loops");
    }
}

#[test]
fn notes_are_in_concert_pitch() {
    for (note, hertz) in [("A4", 440.0), ("C4", 261.63), ("F#2", 92.5), ("Bb5", 932.33), ("B3", 246.94)] {
        assert!((pitch(note) - hertz).abs() < 0.01, "{note} is {} Hz", pitch(note));
    }
}
