//! Reads a sound file a packet at a time, and says what is wrong with a bad one.

use std::io::{Cursor, ErrorKind};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use symphonia::core::codecs::audio::{AudioDecoder, AudioDecoderOptions};
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatOptions, FormatReader, TrackType};
use symphonia::core::io::{MediaSource, MediaSourceStream, ReadOnlySource};
use symphonia::core::packet::Packet;
use symphonia::default::formats::{FlacReader, MpaReader, OggReader, WavReader};

use crate::StereoSample;
use crate::container::{Format, identify};
use crate::error::{ClipError, LEAST_RATE, MOST_MEBIBYTES, MOST_MINUTES, MOST_RATE};

/// Floating-point files may pass full scale, but not by so much that one sample silences the mix.
const LOUDEST: f32 = 4.0;
/// Frames that an MP3's header can say were added, before and after the sound together.
const MOST_MP3_PADDING: u64 = 2 << 12;
const SEVERAL_STREAMS: &str = "several streams follow one another";

/// Runs a step of the decoder. Should a strange file make it panic, that costs one sound and not the game.
fn attempt<T>(step: impl FnOnce() -> Result<T, Error>) -> Result<T, ClipError> {
    let result =
        catch_unwind(AssertUnwindSafe(step)).unwrap_or(Err(Error::DecodeError("the decoder gave up")));
    result.map_err(|error| match error {
        Error::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => ClipError::Incomplete,
        Error::Unsupported(what) => ClipError::Unsupported(what.trim_start_matches("core (codec): ").into()),
        Error::ResetRequired => ClipError::Unsupported(SEVERAL_STREAMS.into()),
        Error::DecodeError(what) | Error::LimitError(what) => ClipError::Damaged(what.into()),
        other => ClipError::Damaged(other.to_string()),
    })
}

/// A whole file that has been checked.
#[derive(Clone)]
pub(crate) struct SoundFile {
    bytes: Arc<[u8]>,
    format: Format,
    pub(crate) rate: u32,
    pub(crate) frames: u64,
}

impl SoundFile {
    /// Walks every packet, which tests the checksums of Ogg and FLAC, but decodes only one or two.
    pub(crate) fn check(bytes: &[u8]) -> Result<Self, ClipError> {
        if bytes.len() > MOST_MEBIBYTES << 20 {
            return Err(ClipError::TooLarge);
        }
        let (format, bytes) = identify(bytes)?;
        let bytes: Arc<[u8]> = bytes.into();
        let mut reader = Reader::open(bytes.clone(), format)?;
        let frames = reader.count(format)?;
        Ok(Self { bytes, format, rate: reader.rate, frames })
    }

    pub(crate) fn read(&self) -> Result<Reader, ClipError> {
        Reader::open(self.bytes.clone(), self.format)
    }
}

pub(crate) struct Reader {
    packets: Box<dyn FormatReader>,
    decoder: Box<dyn AudioDecoder>,
    track: u32,
    rate: u32,
    /// The number of frames, if the file states it.
    promised: Option<u64>,
    samples: Vec<f32>,
}

impl Reader {
    fn open(bytes: Arc<[u8]>, format: Format) -> Result<Self, ClipError> {
        let source: Box<dyn MediaSource> = match format {
            // If it could seek, the reader would guess a length from the first frames, and cut the sound to that.
            Format::Mp3 => Box::new(ReadOnlySource::new(Cursor::new(bytes))),
            _ => Box::new(Cursor::new(bytes)),
        };
        let stream = MediaSourceStream::new(source, Default::default());
        let options = FormatOptions::default();
        let packets = attempt(|| -> Result<Box<dyn FormatReader>, Error> {
            Ok(match format {
                Format::Wav => Box::new(WavReader::try_new(stream, options)?),
                Format::Ogg => Box::new(OggReader::try_new(stream, options)?),
                Format::Flac => Box::new(FlacReader::try_new(stream, options)?),
                Format::Mp3 => Box::new(MpaReader::try_new(stream, options)?),
            })
        })?;
        let track = packets.default_track(TrackType::Audio).ok_or(ClipError::UnknownFormat)?;
        let codec =
            track.codec_params.as_ref().and_then(|codec| codec.audio()).ok_or(ClipError::UnknownFormat)?;
        let channels = codec.channels.as_ref().map_or(0, |channels| channels.count());
        if !(1..=2).contains(&channels) {
            return Err(ClipError::Channels(channels));
        }
        let rate = codec.sample_rate.unwrap_or(0);
        if !(LEAST_RATE..=MOST_RATE).contains(&rate) {
            return Err(ClipError::Rate(rate));
        }
        let codecs = symphonia::default::get_codecs();
        let decoder = attempt(|| codecs.make_audio_decoder(codec, &AudioDecoderOptions::default()))?;
        Ok(Self { track: track.id, promised: track.num_frames, packets, decoder, rate, samples: Vec::new() })
    }

    fn count(&mut self, format: Format) -> Result<u64, ClipError> {
        let most = MOST_MINUTES * 60 * u64::from(self.rate);
        if self.promised.is_some_and(|frames| frames > most) {
            return Err(ClipError::TooLong);
        }
        let mut frames = 0;
        let mut last = None;
        while let Some(packet) = self.packet()? {
            if frames == 0 {
                attempt(|| self.decoder.decode(&packet).map(drop))?;
            } else if frames > most {
                return Err(ClipError::TooLong);
            }
            frames += packet.dur.get();
            last = Some(packet);
        }
        // A WAV file's last packet claims its full length, however much of it is there.
        if let (Format::Wav, Some(last)) = (format, last) {
            let decoded = attempt(|| Ok(self.decoder.decode(&last)?.frames()))?;
            frames = frames - last.dur.get() + decoded as u64;
        }
        // An MP3's packets count in the silence that its encoder added, and which the decoder leaves out.
        if let (Format::Mp3, Some(promised)) = (format, self.promised) {
            if frames > promised + MOST_MP3_PADDING {
                return Err(ClipError::Unsupported(SEVERAL_STREAMS.into()));
            }
            frames = frames.min(promised);
        }
        match frames {
            _ if self.promised.is_some_and(|promised| frames < promised) => Err(ClipError::Incomplete),
            _ if frames > most => Err(ClipError::TooLong),
            0 => Err(ClipError::Empty),
            _ => Ok(frames),
        }
    }

    fn packet(&mut self) -> Result<Option<Packet>, ClipError> {
        loop {
            match attempt(|| self.packets.next_packet()) {
                Ok(Some(packet)) if packet.track_id != self.track => {}
                // A file that was written to a pipe states no length, and just stops.
                Err(ClipError::Incomplete) => return Ok(None),
                other => return other,
            }
        }
    }

    /// Appends one packet's frames, of which there may be none. Returns false at the end of the file.
    pub(crate) fn next(&mut self, frames: &mut Vec<StereoSample>) -> Result<bool, ClipError> {
        let Some(packet) = self.packet()? else { return Ok(false) };
        let channels = attempt(|| {
            let decoded = self.decoder.decode(&packet)?;
            decoded.copy_to_vec_interleaved(&mut self.samples);
            Ok(decoded.spec().channels().count())
        })?;
        let tame = |sample: f32| if sample.is_finite() { sample.clamp(-LOUDEST, LOUDEST) } else { 0.0 };
        frames.extend(
            self.samples.chunks_exact(channels).map(|frame| [frame[0], frame[channels - 1]].map(tame)),
        );
        Ok(true)
    }
}
