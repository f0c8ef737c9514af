//! `cargo xtask sound`: synthesises the stock sounds and music into `assets/sounds`.
//!
//! The samples are a pure function of this code. The Vorbis encoder's rounding may differ between
//! processors, so each file carries a hash of the samples that went in, and is written only if that changes.

mod creatures;
mod cues;
mod finish;
mod foley;
mod instruments;
mod keep;
mod music;
mod score;
#[cfg(test)]
mod tests;
mod throat;
mod wave;
mod weapons;

use std::num::{NonZeroU8, NonZeroU32};
use std::path::{Path, PathBuf};
use std::{fs, thread};

use anyhow::{Context, Result};
use vorbis_rs::{VorbisBitrateManagementStrategy, VorbisEncoderBuilder};
use xxhash_rust::xxh3::Xxh3;

use wave::{RATE, Wave};

const FOLDER: &str = "assets/sounds";
// On Vorbis's scale, which ends at 1. The music is most of what every export carries of sound.
const EFFECT_QUALITY: f32 = 0.4;
const MUSIC_QUALITY: f32 = 0.25;

// How loud an effect is at its loudest, in dB below full scale.
const FAINT: f32 = -29.0;
const SOFT: f32 = -24.0;
const PLAIN: f32 = -19.0;
const STRONG: f32 = -16.0;
const LOUD: f32 = -13.0;
const HUGE: f32 = -11.0;

type Effect = (&'static str, f32, fn() -> Wave);

const EFFECTS: &[Effect] = &[
    ("step", FAINT, keep::step),
    ("jump", FAINT, keep::jump),
    ("land", SOFT, keep::land),
    ("splash", PLAIN, keep::splash),
    ("door_open", PLAIN, keep::door_open),
    ("door_close", PLAIN, keep::door_close),
    ("locked", PLAIN, keep::locked),
    ("switch", PLAIN, keep::switch),
    ("secret", STRONG, keep::secret),
    ("portal", STRONG, keep::portal),
    ("page", FAINT, keep::page),
    ("knife", SOFT, weapons::knife),
    ("pistol", LOUD, weapons::pistol),
    ("shotgun", HUGE, weapons::shotgun),
    ("empty", FAINT, weapons::empty),
    ("draw", SOFT, weapons::draw),
    ("ricochet", SOFT, weapons::ricochet),
    ("hit", PLAIN, weapons::hit),
    ("explosion", HUGE, weapons::explosion),
    ("fireball", STRONG, weapons::fireball),
    ("guard_shot", LOUD, weapons::guard_shot),
    ("boss_attack", HUGE, weapons::boss_attack),
    ("hurt", STRONG, creatures::hurt),
    ("death", STRONG, creatures::death),
    ("guard_alert", STRONG, creatures::guard_alert),
    ("guard_hurt", STRONG, creatures::guard_hurt),
    ("guard_die", STRONG, creatures::guard_die),
    ("biter_alert", STRONG, creatures::biter_alert),
    ("biter_bite", PLAIN, creatures::biter_bite),
    ("biter_hurt", PLAIN, creatures::biter_hurt),
    ("biter_die", STRONG, creatures::biter_die),
    ("thrower_alert", STRONG, creatures::thrower_alert),
    ("thrower_hurt", PLAIN, creatures::thrower_hurt),
    ("thrower_die", STRONG, creatures::thrower_die),
    ("boss_alert", LOUD, creatures::boss_alert),
    ("boss_hurt", STRONG, creatures::boss_hurt),
    ("boss_die", LOUD, creatures::boss_die),
    ("pickup", SOFT, cues::pickup),
    ("key", PLAIN, cues::key),
    ("treasure", PLAIN, cues::treasure),
    ("medkit", PLAIN, cues::medkit),
    ("menu_move", FAINT, cues::menu_move),
    ("menu_choose", SOFT, cues::menu_choose),
    ("menu_back", SOFT, cues::menu_back),
    ("win", STRONG, cues::win),
];

type Piece = (&'static str, fn() -> Vec<Wave>);

const MUSIC: &[Piece] = &[
    ("music_title", music::title),
    ("music_explore", music::explore),
    ("music_battle", music::battle),
    ("music_deep", music::deep),
    ("music_works", music::works),
];

struct Sound {
    name: &'static str,
    channels: Vec<Wave>,
    quality: f32,
}

/// Writes every stock sound that has changed under `root`, the top of the checkout.
pub(crate) fn run(root: &Path) -> Result<()> {
    let (folder, sounds) = (root.join(FOLDER), synthesise());
    fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
    let stale: Vec<_> = sounds.iter().filter(|sound| !sound.is_current(root)).collect();
    for sound in &stale {
        let path = sound.path(root);
        let written = sound.encode().and_then(|file| Ok(fs::write(&path, file)?));
        written.with_context(|| format!("cannot write {}", path.display()))?;
    }
    println!("Synthesised {} sounds into {}; {} changed.", sounds.len(), folder.display(), stale.len());
    Ok(())
}

fn synthesise() -> Vec<Sound> {
    thread::scope(|scope| {
        let piece = |&(name, play): &Piece| {
            scope.spawn(move || Sound { name, channels: play(), quality: MUSIC_QUALITY })
        };
        let pieces: Vec<_> = MUSIC.iter().map(piece).collect();
        let effect = |&(name, level, make): &Effect| Sound {
            name,
            channels: vec![finish::effect(make(), level)],
            quality: EFFECT_QUALITY,
        };
        let pieces = pieces.into_iter().map(|piece| piece.join().expect("a score has a mistake"));
        EFFECTS.iter().map(effect).chain(pieces).collect()
    })
}

impl Sound {
    fn path(&self, root: &Path) -> PathBuf {
        root.join(FOLDER).join(self.name).with_extension("ogg")
    }

    fn hash(&self) -> String {
        let mut hash = Xxh3::new();
        hash.update(&self.quality.to_le_bytes());
        for channel in &self.channels {
            hash.update(
                channel.0.iter().map(|sample| sample.to_le_bytes()).collect::<Vec<_>>().as_flattened(),
            );
        }
        format!("{:016x}", hash.digest())
    }

    fn is_current(&self, root: &Path) -> bool {
        let hash = self.hash();
        fs::read(self.path(root)).is_ok_and(|file| file.windows(hash.len()).any(|at| at == hash.as_bytes()))
    }

    fn encode(&self) -> Result<Vec<u8>> {
        let rate = NonZeroU32::try_from(RATE as u32)?;
        let count = NonZeroU8::try_from(self.channels.len() as u8)?;
        let mut encoder = VorbisEncoderBuilder::new_with_serial(rate, count, Vec::new(), 1)
            .bitrate_management_strategy(VorbisBitrateManagementStrategy::QualityVbr {
                target_quality: self.quality,
            })
            .comment_tag("SAMPLES_XXH3", self.hash())?
            .build()?;
        // The encoder is far slower when it is given everything at once.
        let length = self.channels[0].0.len();
        for start in (0..length).step_by(4_096) {
            let block = self.channels.iter().map(|channel| &channel.0[start..length.min(start + 4_096)]);
            encoder.encode_audio_block(block.collect::<Vec<_>>())?;
        }
        Ok(encoder.finish()?)
    }
}
