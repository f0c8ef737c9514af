//! Opens the system's sound device through miniaudio, which finds the sound libraries at run time.

use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

/// The stock sounds' rate, and most devices'. miniaudio converts for the others.
const RATE: u32 = 48_000;

/// In order of preference, for every system. miniaudio's null backend is left out, since it always opens.
const BACKENDS: [Backend; 10] = [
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
pub struct Speaker {
    _device: maudio::device::Device<f32>,
}

/// There is nothing to play sound on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no sound device could be opened")]
pub struct NoDevice;

impl Speaker {
    /// Starts the first device that works. `source` is told its rate, and gives what fills a buffer with left and right
    /// samples in turn, on the device's thread.
    pub fn open<F: FnMut(&mut [f32]) + Send + 'static>(source: impl Fn(u32) -> F) -> Result<Self, NoDevice> {
        #[cfg(unix)]
        let _hush = Hush::new();
        // A backend may be present and have no device, so each is tried to the end.
        let start = |backend| {
            let context = ContextBuilder::new().preferred_backends([backend]).build().ok()?;
            let mut fill = source(RATE);
            let mut builder = DeviceBuilder::playback().f32();
            builder.context(&context).playback_channels(2).sample_rate(SampleRate::Custom(RATE));
            let mut device = builder.with_callback(move |_, output| fill(output)).ok()?;
            device.device_start().ok()?;
            Some(Self { _device: device })
        };
        BACKENDS.into_iter().find_map(start).ok_or(NoDevice)
    }
}

/// Discards standard error until it is dropped. ALSA alone prints dozens of lines when it finds no card.
#[cfg(unix)]
struct Hush(std::os::fd::OwnedFd);

#[cfg(unix)]
impl Hush {
    fn new() -> Option<Self> {
        let original = rustix::io::fcntl_dupfd_cloexec(std::io::stderr(), 0).ok()?;
        let nowhere = std::fs::File::options().write(true).open("/dev/null").ok()?;
        rustix::stdio::dup2_stderr(nowhere).ok()?;
        Some(Self(original))
    }
}

#[cfg(unix)]
impl Drop for Hush {
    fn drop(&mut self) {
        // If this fails, there is nowhere left to say so.
        let _ = rustix::stdio::dup2_stderr(&self.0);
    }
}
