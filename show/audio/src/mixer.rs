//! What the game holds: it starts, moves and stops sounds by editing the orders that the mixdown follows.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::device::{self, Device, NoDevice};
use crate::mixdown::Mixdown;
use crate::{Clip, Placement};

/// How many sounds play at once, besides the music.
pub(crate) const MOST_VOICES: usize = 48;

/// A group of sounds that stop and pause together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bus {
    /// The world's sounds. They pause with the game.
    Effects,
    /// The looping music, and anything else that should follow its volume.
    Music,
    /// A cutscene's sounds. They pause with the game, and follow the effects' volume.
    Scene,
    /// The menus' sounds. They follow the effects' volume, and never pause.
    Menu,
}

/// One playing of a clip. Once that has ended, the voice refers to nothing and is harmless.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Voice(u64);

/// Gains from 0, silent, to 1, as recorded. All start at 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Volumes {
    /// For everything.
    pub master: f32,
    /// For every bus but [`Bus::Music`].
    pub effects: f32,
    /// For [`Bus::Music`].
    pub music: f32,
}

impl Default for Volumes {
    fn default() -> Self {
        Self { master: 1.0, effects: 1.0, music: 1.0 }
    }
}

impl Volumes {
    pub(crate) fn of(self, bus: Bus) -> f32 {
        let sane = |volume: f32| if volume > 0.0 { volume.min(1.0) } else { 0.0 };
        sane(self.master) * sane(if bus == Bus::Music { self.music } else { self.effects })
    }
}

/// What should be heard. It is a state and not a queue, so it can't pile up behind a device that has stalled.
#[derive(Default)]
pub(crate) struct Orders {
    /// Oldest first.
    pub(crate) sounds: Vec<Order>,
    pub(crate) music: Option<Clip>,
    pub(crate) volumes: Volumes,
    pub(crate) paused: bool,
}

pub(crate) struct Order {
    pub(crate) voice: Voice,
    pub(crate) clip: Clip,
    pub(crate) bus: Bus,
    pub(crate) placement: Option<Placement>,
    /// From 1 to 0, as the mixdown reports it.
    pub(crate) share_left: f32,
}

impl Order {
    /// Most sounds die away, so one near its end is missed least. No fight cuts off a cutscene's line.
    fn audibility(&self) -> f32 {
        let rank = if self.bus == Bus::Effects { 0.0 } else { 2.0 };
        rank + self.placement.map_or(1.0, Placement::gain) * self.share_left
    }
}

enum Output {
    Device { _playing: Device },
    Buffer(Mixdown),
}

/// Plays clips. No call waits for the device, or for a decoder.
pub struct Mixer {
    orders: Arc<Mutex<Orders>>,
    output: Output,
    voices_made: u64,
}

impl Mixer {
    /// A mixer that plays on the system's default device, until it is dropped.
    ///
    /// On Unix, the process's standard error is discarded while this runs, because ALSA and JACK print
    /// there. So call it before starting threads that have something to say.
    pub fn on_device() -> Result<Self, NoDevice> {
        let orders = Arc::default();
        let device = device::open(|rate| Mixdown::new(Arc::clone(&orders), rate))?;
        Ok(Self { orders, output: Output::Device { _playing: device }, voices_made: 0 })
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
            Output::Device { .. } => output.fill(0.0),
            Output::Buffer(mixdown) => mixdown.render(output),
        }
    }

    /// Plays `clip` once. With no placement it is in the listener's head.
    ///
    /// Beyond 48 sounds at once the least audible is dropped, which may be this one.
    pub fn play(&mut self, clip: &Clip, bus: Bus, placement: Option<Placement>) -> Voice {
        self.voices_made += 1;
        let voice = Voice(self.voices_made);
        let sounds = &mut self.orders().sounds;
        sounds.push(Order { voice, clip: clip.clone(), bus, placement, share_left: 1.0 });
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
