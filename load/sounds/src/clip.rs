//! A sound that is ready to play: decoded whole if it is short, and as it plays if it is long.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use crate::ClipError;
use crate::StereoSample;
use crate::file::{Reader, SoundFile};

/// Up to this many frames are decoded at once. That is about five seconds, and 2 MiB.
const SHORT: u64 = 1 << 18;

/// A sound or a piece of music. Clones share their data, and clips made from the same bytes are equal.
#[derive(Clone)]
pub struct Clip {
    hash: u128,
    rate: u32,
    frames: u64,
    data: Data,
}

#[derive(Clone)]
enum Data {
    Decoded(Arc<[StereoSample]>),
    Encoded(SoundFile),
}

impl Clip {
    /// Reads a WAV, Ogg Vorbis, FLAC or MP3 file, mono or stereo. The content decides which it is.
    ///
    /// A long file is only checked here, and is decoded on the device's thread as it plays.
    pub fn decode(bytes: &[u8]) -> Result<Self, ClipError> {
        let file = SoundFile::check(bytes)?;
        let hash = xxhash_rust::xxh3::xxh3_128(bytes);
        let rate = file.rate;
        let frames = file.frames;
        if frames > SHORT {
            return Ok(Self { hash, rate, frames, data: Data::Encoded(file) });
        }
        let mut reader = file.read()?;
        let mut decoded = Vec::with_capacity(frames as usize);
        while (decoded.len() as u64) < frames && reader.next(&mut decoded)? {}
        Ok(Self { hash, rate, frames, data: Data::Decoded(decoded.into()) })
    }

    /// Tests a file's headers, length, limits and checksums, without decoding the rest of it.
    pub fn check(bytes: &[u8]) -> Result<(), ClipError> {
        SoundFile::check(bytes).map(drop)
    }

    /// How long it plays.
    pub fn duration(&self) -> Duration {
        Duration::from_secs(self.frames) / self.rate
    }

    /// About how much memory it takes: all of that if it is decoded, and else a sixth, as in Ogg Vorbis at its finest.
    pub fn bytes(&self) -> usize {
        let decoded = self.frames as usize * size_of::<StereoSample>();
        if matches!(self.data, Data::Decoded(_)) { decoded } else { decoded / 6 }
    }

    /// Samples in a second, for each ear.
    pub fn rate(&self) -> u32 {
        self.rate
    }
}

impl PartialEq for Clip {
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash
    }
}

impl Eq for Clip {}

impl fmt::Debug for Clip {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Clip({:?} at {} Hz)", self.duration(), self.rate)
    }
}

/// A clip's frames in order.
pub struct Samples {
    /// What is being played.
    pub clip: Clip,
    /// How many have been given out.
    given: u64,
    reader: Option<Reader>,
    /// What is left of the last packet, in reverse.
    waiting: Vec<StereoSample>,
}

impl Samples {
    /// From the clip's start.
    pub fn new(clip: Clip) -> Self {
        Self { clip, given: 0, reader: None, waiting: Vec::new() }
    }

    /// From 1 at the start to 0 at the end.
    pub fn share_left(&self) -> f32 {
        1.0 - self.given as f32 / self.clip.frames as f32
    }

    /// A long clip ends early at a packet that can't be decoded.
    #[inline]
    pub fn next_once(&mut self) -> Option<StereoSample> {
        let frame = match &self.clip.data {
            Data::Decoded(frames) => *frames.get(self.given as usize)?,
            Data::Encoded(file) => {
                if self.given == 0 {
                    self.reader = file.read().ok();
                }
                while self.waiting.is_empty() {
                    if self.reader.as_mut()?.next(&mut self.waiting) != Ok(true) {
                        self.reader = None;
                    }
                    self.waiting.reverse();
                }
                self.waiting.pop()?
            }
        };
        self.given += 1;
        Some(frame)
    }

    /// Starts again after the last frame, unless the clip has none.
    pub fn next_in_loop(&mut self) -> Option<StereoSample> {
        self.next_once().or_else(|| if std::mem::take(&mut self.given) > 0 { self.next_once() } else { None })
    }
}
