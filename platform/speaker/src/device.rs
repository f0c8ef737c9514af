//! One open sound device.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

use crate::{CHANNELS, RATE, Source};

/// In order of preference, for every system. miniaudio's null backend is left out, since it always opens.
pub(crate) const BACKENDS: [Backend; 10] = [
    Backend::Wasapi,
    Backend::DSound,
    Backend::WinMm,
    Backend::CoreAudio,
    Backend::Sndio,
    Backend::Audio4,
    Backend::Oss,
    Backend::PulseAudio,
    Backend::Alsa,
    Backend::Jack,
];

/// Plays until it is dropped.
pub(crate) struct Device {
    pub(crate) backend: Backend,
    has_asked: Arc<AtomicBool>,
    _playing: maudio::device::Device<f32>,
}

impl Device {
    /// Starts a backend's default device. A backend may be present and have none.
    pub(crate) fn open(backend: Backend, source: &Source) -> Option<Self> {
        let context = ContextBuilder::new().preferred_backends([backend]).build().ok()?;
        let mut builder = DeviceBuilder::playback().f32();
        builder.context(&context).playback_channels(CHANNELS).sample_rate(SampleRate::Custom(RATE));
        let source = Arc::clone(source);
        let has_asked = Arc::new(AtomicBool::new(true));
        let asks = Arc::clone(&has_asked);
        let fill = move |output: &mut [f32]| {
            asks.store(true, Ordering::Relaxed);
            if let Ok(mut source) = source.lock() {
                source(output);
            }
        };
        let mut playing = builder.with_callback(move |_, output| fill(output)).ok()?;
        playing.device_start().ok()?;
        Some(Self { backend, has_asked, _playing: playing })
    }

    /// Whether it has asked for samples since the last call. Not every backend says when its device has gone, but all
    /// stop asking.
    pub(crate) fn has_asked(&self) -> bool {
        self.has_asked.swap(false, Ordering::Relaxed)
    }
}
