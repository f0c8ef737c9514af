//! The mixing itself. It runs on the device's thread, or on the caller's for a mixer with no device.

use std::sync::{Arc, Mutex};

use crate::limiter::Limiter;
use crate::orders::{Bus, MOST_VOICES, Orders, Voice};
use crate::placement::Treatment;
use crate::playback::Playback;

/// Seconds in which a sound stops, pauses or resumes: too quick to hear as a fade, too slow to click.
const CUT: f32 = 0.008;
/// Seconds in which one piece of music gives way to another.
const CROSS_FADE: f32 = 1.5;

#[derive(Clone, Copy, PartialEq)]
enum Transport {
    Playing,
    Paused,
    Stopped,
}

pub(crate) struct Mixdown {
    orders: Arc<Mutex<Orders>>,
    rate: f32,
    sounds: Vec<(Voice, Transport, Playback)>,
    music: Vec<(Transport, Playback)>,
    limiter: Limiter,
}

impl Mixdown {
    pub(crate) fn new(orders: Arc<Mutex<Orders>>, rate: u32) -> Self {
        let rate = rate as f32;
        let sounds = Vec::with_capacity(2 * MOST_VOICES);
        Self { orders, rate, sounds, music: Vec::new(), limiter: Limiter::new(rate) }
    }

    /// Fills `output` with left and right samples in turn.
    pub(crate) fn render(&mut self, output: &mut [f32]) {
        // The device can't wait. If the game holds the orders just now, the last ones stand a little longer.
        let orders = self.orders.clone();
        if let Ok(orders) = orders.try_lock() {
            self.follow_sounds(&orders);
            self.follow_music(&orders);
        }
        output.fill(0.0);
        let (mix, _) = output.as_chunks_mut();
        for (_, state, sound) in &mut self.sounds {
            sound.add_to(mix, *state == Transport::Playing, CUT);
        }
        for (state, piece) in &mut self.music {
            piece.add_to(mix, *state == Transport::Playing, CROSS_FADE);
        }
        self.limiter.apply(mix);
        self.music.retain(|(state, piece)| *state == Transport::Playing || piece.presence > 0.0);
        if let Ok(mut orders) = orders.try_lock() {
            self.report(&mut orders);
        }
    }

    fn follow_sounds(&mut self, orders: &Orders) {
        self.sounds.iter_mut().for_each(|(_, state, _)| *state = Transport::Stopped);
        for order in &orders.sounds {
            let volume = orders.volumes.of(order.bus) * order.level;
            let treatment = Treatment::new(order.placement, volume, self.rate);
            let paused = orders.paused && matches!(order.bus, Bus::Effects | Bus::Scene);
            match self.sounds.iter_mut().find(|(voice, ..)| *voice == order.voice) {
                Some((_, state, sound)) => {
                    *state = if paused { Transport::Paused } else { Transport::Playing };
                    sound.target = treatment;
                }
                None if paused => {}
                None => {
                    let sound = Playback::new(order.clip.clone(), order.looped, treatment, self.rate);
                    self.sounds.push((order.voice, Transport::Playing, sound));
                }
            }
        }
    }

    /// A piece that is asked for again while it fades out comes back from where it is.
    fn follow_music(&mut self, orders: &Orders) {
        let treatment = Treatment::new(None, orders.volumes.of(Bus::Music), self.rate);
        if let Some(clip) = &orders.music
            && !self.music.iter().any(|(_, piece)| piece.clip() == clip)
        {
            self.music.push((Transport::Playing, Playback::new(clip.clone(), true, treatment, self.rate)));
        }
        for (state, piece) in &mut self.music {
            *state = if Some(piece.clip()) == orders.music.as_ref() {
                Transport::Playing
            } else {
                Transport::Stopped
            };
            piece.target = treatment;
        }
    }

    /// A sound and its order go together, or the order would start the sound again.
    fn report(&mut self, orders: &mut Orders) {
        orders.sounds.retain_mut(|order| {
            let Some((.., sound)) = self.sounds.iter().find(|(voice, ..)| *voice == order.voice) else {
                return true;
            };
            order.share_left = sound.share_left();
            !sound.has_ended()
        });
        self.sounds.retain(|(_, state, sound)| {
            !sound.has_ended() && (*state != Transport::Stopped || sound.presence > 0.0)
        });
    }
}
