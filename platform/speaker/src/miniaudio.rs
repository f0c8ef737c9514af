//! A device of miniaudio's.
#![allow(unsafe_code)]

use std::ffi::c_void;
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr::null;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use maudio_sys::ffi as ma;

use crate::{CHANNELS, RATE, Source};

pub(crate) type Backend = ma::ma_backend;

/// In order of preference, for every system. miniaudio's null backend is left out, since it always opens.
pub(crate) const BACKENDS: [Backend; 10] = [
    ma::ma_backend_ma_backend_wasapi,
    ma::ma_backend_ma_backend_dsound,
    ma::ma_backend_ma_backend_winmm,
    ma::ma_backend_ma_backend_coreaudio,
    ma::ma_backend_ma_backend_sndio,
    ma::ma_backend_ma_backend_audio4,
    ma::ma_backend_ma_backend_oss,
    ma::ma_backend_ma_backend_pulseaudio,
    ma::ma_backend_ma_backend_alsa,
    ma::ma_backend_ma_backend_jack,
];

/// One of miniaudio's objects. It stays at one address, where miniaudio's threads use it, until it is dropped.
struct Object<T> {
    place: *mut T,
    close: unsafe fn(*mut T),
}

impl<T> Object<T> {
    /// # Safety
    ///
    /// If `open` succeeds, it must have made an object that `close` may be called on.
    unsafe fn new(open: impl FnOnce(*mut T) -> ma::ma_result, close: unsafe fn(*mut T)) -> Option<Self> {
        let mut object = Self { place: Box::into_raw(Box::<T>::new_zeroed()).cast(), close: |_| {} };
        (open(object.place) == ma::ma_result_MA_SUCCESS).then(|| {
            object.close = close;
            object
        })
    }
}

impl<T> Drop for Object<T> {
    fn drop(&mut self) {
        // SAFETY: the place is the box that `new` made, and nothing uses it once it is closed.
        unsafe {
            (self.close)(self.place);
            drop(Box::from_raw(self.place.cast::<MaybeUninit<T>>()));
        }
    }
}

/// What the device's thread is lent.
pub(crate) struct Feed {
    pub(crate) source: Source,
    /// Set each time that it takes samples.
    pub(crate) has_asked: AtomicBool,
}

/// Plays until it is dropped.
pub(crate) struct Playback {
    backend: Backend,
    /// It is dropped before the two that it uses.
    device: Object<ma::ma_device>,
    _context: Object<ma::ma_context>,
    _feed: Arc<Feed>,
}

impl Playback {
    /// Starts a backend's default device. A backend may be present and have none.
    pub(crate) fn start(backend: Backend, feed: &Arc<Feed>) -> Option<Self> {
        // SAFETY: each object is closed by its own call, and the context and the feed outlive the device.
        unsafe {
            let context = Object::new(
                |context| ma::ma_context_init(&raw const backend, 1, null(), context),
                |context| _ = ma::ma_context_uninit(context),
            )?;
            let mut config = ma::ma_device_config_init(ma::ma_device_type_ma_device_type_playback);
            config.playback.format = ma::ma_format_ma_format_f32;
            config.playback.channels = CHANNELS;
            config.sampleRate = RATE;
            config.dataCallback = Some(fill);
            config.pUserData = Arc::as_ptr(feed).cast_mut().cast();
            let device = Object::new(
                |device| ma::ma_device_init(context.place, &raw const config, device),
                |device| ma::ma_device_uninit(device),
            )?;
            if ma::ma_device_start(device.place) != ma::ma_result_MA_SUCCESS {
                return None;
            }
            Some(Self { backend, device, _context: context, _feed: Arc::clone(feed) })
        }
    }
}

impl Drop for Playback {
    fn drop(&mut self) {
        // Closing waits for the device's thread, and only stopping wakes that once PulseAudio's server has gone.
        if self.backend == ma::ma_backend_ma_backend_pulseaudio {
            // SAFETY: the device is open, and this is not its own thread.
            unsafe { ma::ma_device_stop(self.device.place) };
        }
    }
}

unsafe extern "C" fn fill(device: *mut ma::ma_device, output: *mut c_void, _: *const c_void, frames: u32) {
    // SAFETY: the device has its feed, and miniaudio gives a silent buffer of so many frames in the format asked for.
    let (feed, output) = unsafe {
        let samples = std::slice::from_raw_parts_mut(output.cast::<f32>(), (frames * CHANNELS) as usize);
        (&*(*device).pUserData.cast::<Feed>(), samples)
    };
    feed.has_asked.store(true, Ordering::Relaxed);
    // A source that panics is silent from then on, and the game goes on.
    _ = catch_unwind(AssertUnwindSafe(|| feed.source.lock().map(|mut source| source(output)).is_ok()));
}
