//! Each format, whole, cut and altered.

use std::path::Path;
use std::time::Duration;

use embercast_audio::{Bus, Mixer};
use embercast_sounds::{Clip, ClipError};

use crate::signal::{RATE, Recording, assert_near, is_silent, listen, sine, strength};

/// A fifth of a second of 400 Hz on the left and 1,000 Hz on the right, encoded with `lame -m s -b 96`.
const TAGGED_MP3: &[u8] = include_bytes!("mp3/tagged.mp3");
/// Two seconds: noise, which takes many bytes, and then a tone, which takes few. Encoded with `lame -t -V 7`.
const UNTAGGED_MP3: &[u8] = include_bytes!("mp3/untagged.mp3");

fn two_tones(seconds: f64, rate: u32) -> Recording {
    Recording(vec![sine(400.0, seconds, rate), sine(1_000.0, seconds, rate)], rate)
}

fn play(file: &[u8], seconds: f32) -> [Vec<f32>; 2] {
    let mut mixer = Mixer::offline(RATE);
    mixer.play(&Clip::decode(file).unwrap(), Bus::Effects, None);
    listen(&mut mixer, seconds)
}

#[track_caller]
fn refusal(file: &[u8]) -> ClipError {
    let error = Clip::decode(file).unwrap_err();
    assert_eq!(Clip::check(file), Err(error.clone()));
    error
}

#[test]
fn every_format_plays_at_its_own_pitch_and_length() {
    for rate in [8_000, 22_050, 44_100, 48_000, 96_000] {
        let sound = two_tones(0.2, rate);
        for file in [sound.wav(8), sound.wav(16), sound.wav(24), sound.wav(32), sound.flac(), sound.ogg()] {
            assert_eq!(Clip::decode(&file).unwrap().duration(), Duration::from_millis(200));
            let [left, right] = play(&file, 0.3);
            assert_near(strength(&left[..9_600], 400.0), 1.0);
            assert_near(strength(&right[..9_600], 1_000.0), 1.0);
            assert_near(strength(&left[..9_600], 1_000.0), 0.0);
            assert!(is_silent(&left[9_800..]));
        }
    }
}

#[test]
fn a_long_file_plays_to_its_end() {
    let sound = Recording(vec![sine(400.0, 6.0, RATE)], RATE);
    for file in [sound.wav(16), sound.flac(), sound.ogg()] {
        let [_, right] = play(&file, 6.1);
        assert_near(strength(&right[..288_000], 400.0), 1.0);
        assert_near(strength(&right[286_800..288_000], 400.0), 1.0);
        assert!(is_silent(&right[288_100..]));
    }
}

#[test]
fn every_stock_sound_decodes_and_is_heard() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets/sounds");
    let paths: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!paths.is_empty());
    for path in paths {
        assert!(!is_silent(&play(&std::fs::read(&path).unwrap(), 0.1)[0]), "{} is silent", path.display());
    }
}

#[test]
fn a_wav_that_was_written_to_a_pipe_plays_whole() {
    // As ffmpeg, SoX, arecord and GStreamer write them, and programs that leave both lengths at nothing.
    let lengths: [[u32; 2]; 6] = [
        [u32::MAX, u32::MAX],
        [0x7fff_f024, 0x7fff_f000],
        [0x8000_0024, 0x8000_0000],
        [0x7fff_0024, 0x7fff_0000],
        [36, 0],
        [0, 0],
    ];
    for [whole, data] in lengths {
        let mut file = two_tones(0.2, RATE).wav(16);
        file[4..8].copy_from_slice(&whole.to_le_bytes());
        file[40..44].copy_from_slice(&data.to_le_bytes());
        assert_eq!(Clip::decode(&file).unwrap().duration(), Duration::from_millis(200), "{data:x}");
        file.splice(36..36, [*b"fact", 4_u32.to_le_bytes(), (data / 4).to_le_bytes()].concat());
        let whole = if data == 0 { 0 } else { whole };
        file[4..8].copy_from_slice(&whole.to_le_bytes());
        assert_eq!(Clip::decode(&file).unwrap().duration(), Duration::from_millis(200), "{data:x}");
    }
}

#[test]
fn an_mp3_plays_at_its_own_pitch_and_length_without_its_encoders_padding() {
    let tags = [&b"ID3\x03\0\0\0\0\0\x04"[..], &[0; 9], b"ID3\x04\0\0\0\0\0\0"].concat();
    for file in [TAGGED_MP3.to_vec(), [&tags, TAGGED_MP3, b"TAG", &[b' '; 125]].concat()] {
        assert_eq!(Clip::decode(&file).unwrap().duration(), Duration::from_millis(200));
        let [left, right] = play(&file, 0.3);
        assert!(strength(&left[..9_600], 400.0) > 20.0 * strength(&left[..9_600], 1_000.0));
        assert!(strength(&right[..9_600], 1_000.0) > 20.0 * strength(&right[..9_600], 400.0));
        assert!(!is_silent(&left[..200]) && is_silent(&left[9_800..]));
    }
    assert_eq!(refusal(&TAGGED_MP3[..TAGGED_MP3.len() / 2]), ClipError::Incomplete);
    assert!(matches!(refusal(&TAGGED_MP3.repeat(3)), ClipError::Unsupported(_)));
}

#[test]
fn an_mp3_that_states_no_length_is_not_cut_to_a_guess() {
    let seconds = Clip::decode(UNTAGGED_MP3).unwrap().duration().as_secs_f32();
    assert!((2.0..2.15).contains(&seconds), "{seconds}");
    assert!(!is_silent(&play(UNTAGGED_MP3, 2.0)[0][95_000..]));
}

#[test]
fn an_mp3_may_start_with_zeros_or_in_the_middle_of_a_frame() {
    let padded = [&[0; 5_000], TAGGED_MP3].concat();
    assert_eq!(Clip::decode(&padded).unwrap().duration(), Duration::from_millis(200));
    for cut in [1, 100, 777] {
        assert!(
            Clip::decode(&UNTAGGED_MP3[cut..]).unwrap().duration() > Duration::from_millis(1_700),
            "{cut}"
        );
    }
}

#[test]
fn tags_around_a_file_do_no_harm() {
    let sound = two_tones(0.2, RATE);
    let before = [&b"ID3\x04\0\0\0\0\x01\x02"[..], &[0; 130], &sound.flac()].concat();
    let after = [&sound.ogg()[..], b"TAG", &[b' '; 125]].concat();
    for file in [before, after] {
        assert_eq!(Clip::decode(&file).unwrap().duration(), Duration::from_millis(200));
    }
}

#[test]
fn what_is_not_a_playable_sound_is_refused_with_the_reason() {
    assert_eq!(refusal(b""), ClipError::Empty);
    assert_eq!(refusal(&two_tones(0.0, RATE).wav(16)), ClipError::Empty);
    assert_eq!(refusal(b"\x89PNG\r\n\x1a\n"), ClipError::UnknownFormat);
    assert_eq!(refusal(b"ID3\x03\0\0\0\0\0\0\xff\xfb\x90\x64"), ClipError::Incomplete);
    assert_eq!(refusal(&Recording(vec![vec![0.0; 9]; 6], RATE).wav(16)), ClipError::Channels(6));
    assert_eq!(refusal(&two_tones(1.0, 50).wav(16)), ClipError::Rate(50));
    // So many channels overflow the decoder's arithmetic.
    let mut crowded = two_tones(0.1, RATE).wav(16);
    crowded[22..24].fill(0xff);
    assert!(matches!(refusal(&crowded), ClipError::Damaged(_) | ClipError::Unsupported(_)));
    let mut mp3_in_wav = two_tones(0.1, RATE).wav(16);
    mp3_in_wav[20] = 0x55;
    assert!(matches!(refusal(&mp3_in_wav), ClipError::Unsupported(_)));
}

#[test]
fn a_file_past_a_limit_is_refused() {
    assert_eq!(refusal(&vec![0; (256 << 20) + 1]), ClipError::TooLarge);
    let mut file = Recording(vec![vec![0.0; 8]], 4_000).wav(8);
    file[40..44].copy_from_slice(&(20 * 60 * 4_000 + 1_u32).to_le_bytes());
    file[4..8].fill(0xff);
    assert_eq!(refusal(&file), ClipError::TooLong);
    file[40..44].fill(0xff);
    file.resize(44 + 20 * 60 * 4_000, 128);
    assert_eq!(Clip::check(&file), Ok(()));
    file.push(128);
    assert_eq!(refusal(&file), ClipError::TooLong);
}

#[test]
fn a_file_cut_anywhere_is_refused() {
    let sound = two_tones(0.3, 8_000);
    for (format, file) in [("WAV", sound.wav(8)), ("FLAC", sound.flac()), ("Ogg", sound.ogg())] {
        for length in 0..file.len() {
            assert!(Clip::check(&file[..length]).is_err(), "{format} cut at {length} of {}", file.len());
        }
    }
}

#[test]
fn an_altered_byte_fails_a_checksum() {
    let sound = two_tones(0.3, 8_000);
    // FLAC's first 42 bytes have no checksum.
    for (format, file, start) in [("FLAC", sound.flac(), 42), ("Ogg", sound.ogg(), 0)] {
        for place in start..file.len() {
            let mut file = file.clone();
            file[place] ^= 1 << (place % 8);
            assert!(Clip::check(&file).is_err(), "{format} altered at {place} of {}", file.len());
        }
    }
}

#[test]
fn an_altered_header_is_refused_or_plays_safely() {
    let sound = two_tones(0.15, 8_000);
    let mut refused = 0;
    for file in [sound.wav(16), sound.wav(32), sound.flac(), TAGGED_MP3.to_vec()] {
        for (place, byte) in (0..72).flat_map(|place| [0, 1, 0x7f, 0xff].map(|byte| (place, byte))) {
            let mut file = file.clone();
            file[place] = byte;
            match Clip::decode(&file) {
                Ok(_) => drop(play(&file, 0.02)),
                Err(_) => refused += 1,
            }
        }
    }
    assert!(refused > 200, "only {refused} were refused");
}

#[test]
fn samples_that_are_not_numbers_do_not_poison_the_mix() {
    let mut samples = sine(400.0, 0.7, RATE);
    samples[..3].copy_from_slice(&[f32::NAN, f32::INFINITY, 1e30]);
    let [left, _] = play(&Recording(vec![samples], RATE).wav(32), 0.6);
    assert_near(strength(&left[24_000..], 400.0), 1.0);
}
