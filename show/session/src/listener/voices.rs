//! Keeps the mixer's voices in step with the world's sounds: where each is, and how loud.

use std::collections::HashMap;

use embercast_audio::{Bus, Mixer, Placement, Voice};
use embercast_sim::{Emitter, Ramp, Sim};
use embercast_sounds::Clip;
use embercast_world::{Spaces, units};
use gameplay_api::{Angle, Fixed, Vec3};

/// How many loops play at once, so that they leave voices for other sounds. The loudest and nearest are chosen.
const MOST_LOOPS: usize = 16;

/// A sound's place is at the feet of what makes it. It is heard from this far over them too, past the rim of a floor.
const MOUTH: Fixed = Fixed(Fixed::CELL.0 / 2);

/// Where a place is from the camera.
pub(super) fn placement(sim: &Sim, at: Vec3) -> Placement {
    let camera = sim.camera();
    let along = |way: Angle| units::to_cells((at - camera.eye).dot(way.step(Fixed::ONE))) as f32;
    let up = units::to_cells(at.z - camera.eye.z) as f32;
    let walls = match sim.walls_to(at) {
        0 => 0,
        walls if sim.spaces().is_plain() => walls,
        walls => walls.min(sim.walls_to(mouth_over(sim, at))),
    };
    Placement { ahead: along(camera.facing), right: along(camera.facing + Angle::SOUTH), up, walls }
}

fn mouth_over(sim: &Sim, feet: Vec3) -> Vec3 {
    let headroom = sim.spaces().ceiling_at(feet) - feet.z;
    feet + Vec3::up((headroom * Fixed::ratio(3, 4)).clamp(Fixed::ZERO, MOUTH))
}

fn level(volume: Ramp) -> f32 {
    units::to_number(volume.value()) as f32
}

/// A sound of the world that plays once.
struct Passing {
    voice: Voice,
    sound: String,
    from: Emitter,
    /// Where it was last, so that it stays there if its entity goes.
    at: Option<Vec3>,
    volume: Ramp,
}

#[derive(Default)]
pub(super) struct Voices {
    passing: Vec<Passing>,
    loops: HashMap<(String, Emitter), Voice>,
}

impl Voices {
    pub(super) fn add(&mut self, voice: Voice, sound: &str, from: Emitter, at: Option<Vec3>) {
        self.passing.push(Passing {
            voice,
            sound: sound.to_owned(),
            from,
            at,
            volume: Ramp::steady(Fixed::ONE),
        });
    }

    /// Moves the fades on by the last tick, and starts those that it asked for.
    pub(super) fn fade(&mut self, sim: &Sim) {
        for it in &mut self.passing {
            it.volume.advance();
            for fade in sim.fades().iter().filter(|fade| fade.reaches(&it.sound, it.from)) {
                it.volume = it.volume.toward(fade.volume, fade.ticks);
            }
        }
    }

    /// Follows the camera and the entities. `clips` has each of the game's loops that can be played.
    pub(super) fn follow(&mut self, mixer: &mut Mixer, sim: &Sim, clips: &HashMap<String, Option<Clip>>) {
        for it in &mut self.passing {
            it.at = sim.place_of(it.from).or(it.at);
            if let Some(at) = it.at {
                mixer.place(it.voice, placement(sim, at));
            }
            mixer.set_level(it.voice, level(it.volume));
            if it.volume.is_spent() {
                mixer.end(it.voice);
            }
        }
        self.passing.retain(|it| mixer.is_playing(it.voice));
        self.follow_loops(mixer, sim, clips);
    }

    fn follow_loops(&mut self, mixer: &mut Mixer, sim: &Sim, clips: &HashMap<String, Option<Clip>>) {
        let mut wanted = Vec::new();
        for it in sim.loops() {
            let placed = sim.place_of(it.from).map(|at| placement(sim, at));
            wanted.push((it, placed, placed.map_or(1.0, Placement::gain) * level(it.volume)));
        }
        wanted.sort_by(|(.., a), (.., b)| b.total_cmp(a));
        let mut before = std::mem::take(&mut self.loops);
        for (it, placed, _) in wanted.into_iter().take(MOST_LOOPS) {
            let Some(Some(clip)) = clips.get(&it.sound) else { continue };
            let key = (it.sound.clone(), it.from);
            let playing = before.remove(&key).filter(|voice| mixer.is_playing(*voice));
            let voice =
                playing.unwrap_or_else(|| mixer.play_looped(clip, Bus::Effects, placed, level(it.volume)));
            mixer.set_level(voice, level(it.volume));
            if let Some(placed) = placed {
                mixer.place(voice, placed);
            }
            self.loops.insert(key, voice);
        }
        for voice in before.into_values() {
            mixer.end(voice);
        }
    }
}
