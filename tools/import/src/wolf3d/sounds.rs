//! The digitised sounds: what each is called in a project, and who makes which.

use std::io::Cursor;

use super::files::Edition;

/// Samples to a second. Each is an unsigned byte.
const RATE: u32 = 7042;

/// By number. One that has a stock sound's name takes its place.
#[rustfmt::skip]
const WOLFENSTEIN: [&str; 46] = [
    "soldier_alert", "dog_alert", "door_close", "door_open", "machine_gun_shot",
    "pistol", "chain_gun_shot", "ss_alert", "hans_alert", "hans_die",
    "boss_shot", "ss_shot", "soldier_die", "soldier_die_2", "player_pain",
    "secret", "dog_die", "mutant_die", "hitler_alert", "hitler_die",
    "ss_die", "guard_shot", "slurp", "fake_hitler_alert", "schabbs_die",
    "schabbs_alert", "fake_hitler_die", "officer_alert", "officer_die", "dog_shot",
    "level_done", "armour_step", "cheer", "armour_break", "soldier_die_3",
    "soldier_die_4", "giftmacher_die", "giftmacher_alert", "fettgesicht_alert", "soldier_die_5",
    "soldier_die_6", "soldier_die_7", "soldier_die_8", "gretel_alert", "gretel_die",
    "fettgesicht_die",
];

#[rustfmt::skip]
const SPEAR: [&str; 40] = [
    "soldier_alert", "dog_alert", "door_close", "door_open", "machine_gun_shot",
    "pistol", "chain_gun_shot", "ss_alert", "boss_shot", "ss_shot",
    "soldier_die", "soldier_die_2", "player_pain", "secret", "dog_die",
    "mutant_die", "ss_die", "guard_shot", "slurp", "officer_alert",
    "officer_die", "dog_shot", "level_done", "soldier_die_3", "soldier_die_4",
    "soldier_die_5", "soldier_die_6", "soldier_die_7", "soldier_die_8", "trans_grosse_alert",
    "trans_grosse_die", "wilhelm_alert", "wilhelm_die", "ubermutant_die", "death_knight_alert",
    "death_knight_die", "angel_of_death_alert", "angel_of_death_die", "chain_gun_taken", "spear_of_destiny_taken",
];

/// What the sound with this number is called. A kind's own are its name and then `_alert`, `_die`, `_shot` or `_taken`.
pub(super) fn name(edition: Edition, number: usize) -> String {
    let names = if edition == Edition::Spear { &SPEAR[..] } else { &WOLFENSTEIN };
    names.get(number).map_or_else(|| format!("sound{number}"), |name| (*name).to_owned())
}

/// A WAV file of these samples.
pub(super) fn wav(samples: &[u8]) -> Vec<u8> {
    let format = hound::WavSpec {
        channels: 1,
        sample_rate: RATE,
        bits_per_sample: 8,
        sample_format: hound::SampleFormat::Int,
    };
    let mut file = Cursor::new(Vec::new());
    let written = hound::WavWriter::new(&mut file, format).and_then(|mut writer| {
        for sample in samples {
            writer.write_sample(i16::from(*sample) + i16::from(i8::MIN))?;
        }
        writer.finalize()
    });
    written.expect("bytes can be written to memory");
    file.into_inner()
}
