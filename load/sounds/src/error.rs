//! Why a sound file can't be played, and the limits that it may have passed.

/// Their formats, for a message.
pub const FORMATS: &str = "Ogg Vorbis, WAV, FLAC or MP3";

pub(crate) const MOST_MEBIBYTES: usize = 256;
pub(crate) const MOST_MINUTES: u64 = 20;
pub(crate) const LEAST_RATE: u32 = 4_000;
pub(crate) const MOST_RATE: u32 = 192_000;

/// Why a file can't be played. Each message reads on from the file's name and a colon.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ClipError {
    /// No bytes, or no samples.
    #[error("the file holds no sound")]
    Empty,
    /// Some other kind of file.
    #[error("this is not an {FORMATS} file; convert it to one of those")]
    UnknownFormat,
    /// A known container around something else, such as Opus in Ogg.
    #[error("the sound can't be decoded ({0}); export it as plain {FORMATS}")]
    Unsupported(String),
    /// The file stops early.
    #[error("part of the sound is missing; the file is cut short or damaged")]
    Incomplete,
    /// The file contradicts itself.
    #[error("the file is damaged: {0}")]
    Damaged(String),
    /// Neither mono nor stereo.
    #[error("the sound has {0} channels; export it as mono or stereo")]
    Channels(usize),
    /// A sample rate out of range.
    #[error("the sample rate is {0} Hz; it must be from {LEAST_RATE} to {MOST_RATE}")]
    Rate(u32),
    /// Too many samples.
    #[error("the sound is longer than the limit of {MOST_MINUTES} minutes")]
    TooLong,
    /// Too many bytes.
    #[error("the file is larger than the limit of {MOST_MEBIBYTES} MiB")]
    TooLarge,
}
