//! Makes tones and their files, and measures mixes.

use std::f64::consts::TAU;
use std::io::Cursor;

use embercast_audio::Mixer;
use embercast_sounds::Clip;
use flacenc::component::BitRepr;
use flacenc::error::Verify;
use hound::{SampleFormat, WavSpec, WavWriter};
use vorbis_rs::VorbisBitrateManagementStrategy::QualityVbr;

pub(crate) const RATE: u32 = 48_000;

/// Samples of equal length for each channel, and their rate.
pub(crate) struct Recording(pub(crate) Vec<Vec<f32>>, pub(crate) u32);

/// A sine at half of full scale.
pub(crate) fn sine(hertz: f64, seconds: f64, rate: u32) -> Vec<f32> {
    let rate = f64::from(rate);
    (0..(seconds * rate) as u32).map(|n| 0.5 * (TAU * hertz * f64::from(n) / rate).sin() as f32).collect()
}

pub(crate) fn tone(hertz: f64, seconds: f64) -> Clip {
    Clip::decode(&Recording(vec![sine(hertz, seconds, RATE)], RATE).wav(32)).unwrap()
}

impl Recording {
    fn interleaved(&self) -> impl Iterator<Item = f32> {
        (0..self.0[0].len()).flat_map(|n| self.0.iter().map(move |channel| channel[n]))
    }

    /// 32 bits are floating point.
    pub(crate) fn wav(&self, bits: u16) -> Vec<u8> {
        let sample_format = if bits == 32 { SampleFormat::Float } else { SampleFormat::Int };
        let spec = WavSpec {
            channels: self.0.len() as u16,
            sample_rate: self.1,
            bits_per_sample: bits,
            sample_format,
        };
        let mut file = Cursor::new(Vec::new());
        let mut writer = WavWriter::new(&mut file, spec).unwrap();
        for sample in self.interleaved() {
            match bits {
                32 => writer.write_sample(sample).unwrap(),
                _ => writer.write_sample((sample * (1 << (bits - 1)) as f32) as i32).unwrap(),
            }
        }
        writer.finalize().unwrap();
        file.into_inner()
    }

    pub(crate) fn flac(&self) -> Vec<u8> {
        let samples: Vec<_> = self.interleaved().map(|sample| (sample * 32_768.0) as i32).collect();
        let source = flacenc::source::MemSource::from_samples(&samples, self.0.len(), 16, self.1 as usize);
        let config = flacenc::config::Encoder::default().into_verified().unwrap();
        let mut stream = flacenc::encode_with_fixed_block_size(&config, source, 1_024).unwrap();
        // The encoder counts the last, short block in the least size, which the format says to leave out.
        stream.stream_info_mut().set_block_sizes(1_024, 1_024).unwrap();
        let mut file = flacenc::bitsink::ByteSink::new();
        stream.write(&mut file).unwrap();
        file.into_inner()
    }

    pub(crate) fn ogg(&self) -> Vec<u8> {
        let (rate, count) = (self.1.try_into().unwrap(), (self.0.len() as u8).try_into().unwrap());
        let mut builder = vorbis_rs::VorbisEncoderBuilder::new_with_serial(rate, count, Vec::new(), 1);
        builder.bitrate_management_strategy(QualityVbr { target_quality: 1.0 });
        let mut encoder = builder.minimum_page_data_size(Some(256)).build().unwrap();
        for n in 0..self.0[0].len().div_ceil(1_024) {
            let block: Vec<_> = self.0.iter().map(|channel| channel.chunks(1_024).nth(n).unwrap()).collect();
            encoder.encode_audio_block(block).unwrap();
        }
        encoder.finish().unwrap()
    }
}

/// The next `seconds` of the left and the right channel, asked for in pieces as a device does.
pub(crate) fn listen(mixer: &mut Mixer, seconds: f32) -> [Vec<f32>; 2] {
    let mut output = vec![f32::NAN; 2 * (seconds * RATE as f32).round() as usize];
    output.chunks_mut(2 * 441).for_each(|piece| mixer.render(piece));
    assert!(output.iter().all(|sample| sample.abs() <= 1.0), "the mix clips, or is not a number");
    [0, 1].map(|side| output.iter().copied().skip(side).step_by(2).collect())
}

/// The amplitude of `hertz` in `samples`, where that of [`sine`] is 1.
pub(crate) fn strength(samples: &[f32], hertz: f64) -> f32 {
    let (x, y) = samples.iter().enumerate().fold((0.0, 0.0), |(x, y), (n, &sample)| {
        let (sin, cos) = (TAU * hertz * n as f64 / f64::from(RATE)).sin_cos();
        (x + cos * f64::from(sample), y + sin * f64::from(sample))
    });
    4.0 * x.hypot(y) as f32 / samples.len() as f32
}

/// The largest step from one sample to the next, where that of a [`sine`] of `hertz` is 1.
pub(crate) fn roughness(samples: &[f32], hertz: f64) -> f32 {
    let steps = samples.windows(2).map(|pair| (pair[1] - pair[0]).abs());
    steps.fold(0.0, f32::max) / (0.5 * TAU * hertz / f64::from(RATE)) as f32
}

pub(crate) fn is_silent(samples: &[f32]) -> bool {
    samples.iter().all(|sample| sample.abs() < 1e-5)
}

#[track_caller]
pub(crate) fn assert_near(measured: f32, expected: f32) {
    assert!((measured - expected).abs() < 0.03, "measured {measured}, expected {expected}");
}
