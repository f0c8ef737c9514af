//! What the game holds: it starts, moves and stops sounds by editing the orders that the mixdown follows.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use embercast_sounds::Clip;
#[cfg(not(target_family = "wasm"))]
use embercast_speaker::Speaker;

use crate::Placement;
use crate::mixdown::Mixdown;
use crate::orders::{Bus, MOST_VOICES, Order, Orders, Voice, Volumes, sane};

enum Output {
    #[cfg(not(target_family = "wasm"))]
    Device(Speaker),
    Buffer(Mixdown),
}

/// Plays clips. No call waits for the device, or for a decoder.
pub struct Mixer {
    orders: Arc<Mutex<Orders>>,
    output: Output,
    voices_made: u64,
}

impl Mixer {
    /// A mixer that plays on the system's default device, whenever there is one, until it is dropped.
    #[cfg(not(target_family = "wasm"))]
    pub fn on_device() -> Self {
        let orders = Arc::default();
        let speaker = Speaker::open(|rate| {
            let mut mixdown = Mixdown::new(Arc::clone(&orders), rate);
            move |output: &mut [f32]| mixdown.render(output)
        });
        Self { orders, output: Output::Device(speaker), voices_made: 0 }
    }

    /// Whether it found a device when it was made.
    #[cfg(not(target_family = "wasm"))]
    pub fn found_device(&self) -> bool {
        matches!(&self.output, Output::Device(speaker) if speaker.found_device())
    }

    /// A mixer whose time passes only in [`render`](Self::render), at `rate` frames a second (1,000 at least).
    pub fn offline(rate: u32) -> Self {
        let orders = Arc::default();
        let mixdown = Mixdown::new(Arc::clone(&orders), rate.max(1_000));
        Self { orders, output: Output::Buffer(mixdown), voices_made: 0 }
    }

    /// Fills `output` with the next left and right samples in turn. A mixer on a device gives silence.
    pub fn render(&mut self, output: &mut [f32]) {
        match &mut self.output {
            #[cfg(not(target_family = "wasm"))]
            Output::Device(_) => output.fill(0.0),
            Output::Buffer(mixdown) => mixdown.render(output),
        }
    }

    /// Plays `clip` once. With no placement it is in the listener's head.
    ///
    /// Beyond 48 sounds at once the least audible is dropped, which may be this one.
    pub fn play(&mut self, clip: &Clip, bus: Bus, placement: Option<Placement>) -> Voice {
        self.start(clip, bus, placement, None)
    }

    /// Plays `clip` over and over at a level from 0 to 1, until it is ended or dropped.
    pub fn play_looped(&mut self, clip: &Clip, bus: Bus, placement: Option<Placement>, level: f32) -> Voice {
        self.start(clip, bus, placement, Some(level))
    }

    fn start(
        &mut self,
        clip: &Clip,
        bus: Bus,
        placement: Option<Placement>,
        loop_level: Option<f32>,
    ) -> Voice {
        let looped = loop_level.is_some();
        let level = loop_level.map_or(1.0, sane);
        self.voices_made += 1;
        let voice = Voice(self.voices_made);
        let sounds = &mut self.orders().sounds;
        sounds.push(Order { voice, clip: clip.clone(), bus, placement, level, looped, share_left: 1.0 });
        if sounds.len() > MOST_VOICES
            && let Some(faintest) =
                (0..sounds.len()).min_by(|&a, &b| sounds[a].audibility().total_cmp(&sounds[b].audibility()))
        {
            sounds.remove(faintest);
        }
        voice
    }

    /// Moves a sound. It glides there, so once a frame is often enough.
    pub fn place(&mut self, voice: Voice, placement: Placement) {
        if let Some(order) = self.orders().sounds.iter_mut().find(|order| order.voice == voice) {
            order.placement = Some(placement);
        }
    }

    /// Gives a sound a level from 0 to 1. It glides there, so once a frame is often enough.
    pub fn set_level(&mut self, voice: Voice, level: f32) {
        if let Some(order) = self.orders().sounds.iter_mut().find(|order| order.voice == voice) {
            order.level = sane(level);
        }
    }

    /// Ends one sound.
    pub fn end(&mut self, voice: Voice) {
        self.orders().sounds.retain(|order| order.voice != voice);
    }

    /// False once the sound has ended, or has been stopped or dropped. A paused sound still counts.
    pub fn is_playing(&self, voice: Voice) -> bool {
        self.orders().sounds.iter().any(|order| order.voice == voice)
    }

    /// Ends every sound on `bus`. For [`Bus::Music`], the loop fades out too.
    pub fn stop(&mut self, bus: Bus) {
        let mut orders = self.orders();
        orders.sounds.retain(|order| order.bus != bus);
        orders.music.take_if(|_| bus == Bus::Music);
    }

    /// Holds [`Bus::Effects`] and [`Bus::Scene`] where they are, or lets them go on.
    pub fn set_paused(&mut self, paused: bool) {
        self.orders().paused = paused;
    }

    /// Cross-fades to a loop of `clip`, or to none. If that is the music already, nothing changes.
    pub fn set_music(&mut self, clip: Option<&Clip>) {
        self.orders().music = clip.cloned();
    }

    /// Applies to what is playing too.
    pub fn set_volumes(&mut self, volumes: Volumes) {
        self.orders().volumes = volumes;
    }

    fn orders(&self) -> MutexGuard<'_, Orders> {
        self.orders.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
