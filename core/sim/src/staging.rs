//! What is shown and heard besides the room: the camera, captions, dialogue, the hand, the HUD's numbers and sounds.

use embercast_world::{Cutscene, Mark, Spaces};
use gameplay_api::{Angle, Entity, Fixed, Value, Vec3};

use crate::mods::Role;
use crate::{Emitter, Feedback, Report, Shown, Sim, Skill, SoundFade, SoundLoop};

/// Where the picture is seen from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Camera {
    /// The eye.
    pub eye: Vec3,
    /// Where it faces.
    pub facing: Angle,
    /// How far it looks up, within 40 degrees. Down wraps: see [`Angle::signed_degrees`].
    pub pitch: Angle,
    /// Whether the last tick put it there, so that the picture must not be interpolated from where it was.
    pub jumped: bool,
}

/// A sound that has just started.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cue {
    /// Its name.
    pub sound: String,
    /// Where, unless it goes with the listener.
    pub at: Option<Vec3>,
    /// The entity that it goes with.
    pub on: Option<Entity>,
    /// Whether it ends when its cutscene is skipped.
    pub of_cutscene: bool,
}

/// What the player holds in front of him, from the fields to which mods give the hand's roles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hand<'a> {
    /// The sprite.
    pub sprite: &'a str,
    /// How much of its animation `attack` is left, from 1 down to 0, when it shows `idle`.
    pub attack: Fixed,
    /// How far it is below the picture's edge, from 0 to 1.
    pub lowered: Fixed,
}

/// One of the player's numbers, for the HUD.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gauge<'a> {
    /// The player's variable.
    pub field: &'a str,
    /// What players call it.
    pub label: &'a str,
    /// Its whole part.
    pub value: i32,
    /// What fills its bar, unless it is a counter.
    pub most: Option<i32>,
}

/// The open page of a dialogue.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Speech<'a> {
    /// Who speaks.
    pub speaker: Option<&'a str>,
    /// The words.
    pub text: &'a str,
    /// What can be answered. The first is choice 1.
    pub choices: Vec<&'a str>,
}

/// A cutscene's camera at a tick, with its feet in place of its eye, and how dark the picture is.
fn flight(cutscene: &Cutscene, tick: u32) -> (Camera, Fixed) {
    let path = &cutscene.path;
    let next = path.partition_point(|mark| mark.tick <= tick);
    let mark = |offset: usize| &path[(next + offset).saturating_sub(2).min(path.len() - 1)];
    let marks @ [_, from, to, _] = [0, 1, 2, 3].map(mark);
    let gone = tick.saturating_sub(from.tick).min(to.tick - from.tick);
    let length = (to.tick - from.tick).max(1);
    let share = Fixed::saturate((i64::from(gone) << Fixed::FRACTION_BITS) / i64::from(length));
    // `change` is from one mark to the next. A smooth path is a Hermite curve that starts and ends at rest.
    let moved = |change: &dyn Fn(&Mark, &Mark) -> Fixed| {
        let own = change(from, to);
        let speed = |[a, b, c]: [&Mark; 3]| {
            let across = i64::from((change(a, b) + change(b, c)).0) * i64::from(length)
                / i64::from((c.tick - a.tick).max(1));
            if a.tick == b.tick || b.tick == c.tick { Fixed::ZERO } else { Fixed::saturate(across) }
        };
        let out = speed([marks[0], from, to]);
        let into = speed([from, to, marks[3]]);
        let rest = Fixed::ONE - share;
        let bend = (share * rest) * ((out - own) * rest - (into - own) * share);
        own * share + if cutscene.smooth { bend } else { Fixed::ZERO }
    };
    let along = |part: fn(&Vec3) -> Fixed| part(&from.at) + moved(&|a, b| part(&b.at) - part(&a.at));
    let turned = |angle: fn(&Mark) -> Angle| {
        angle(from) + Angle::from_degrees(moved(&|a, b| (angle(b) - angle(a)).signed_degrees()))
    };
    let eye = Vec3::new(along(|at| at.x), along(|at| at.y), along(|at| at.z));
    let camera = Camera {
        eye,
        facing: turned(|mark| mark.facing),
        pitch: turned(|mark| mark.pitch),
        jumped: length == 1,
    };
    (camera, from.fade + (to.fade - from.fade) * share)
}

impl Sim {
    fn cutscene(&self) -> Option<&Cutscene> {
        self.globals.sequences.cutscene(&self.world.stage.room)
    }

    /// The view: a cutscene's, or else the player's.
    pub fn camera(&self) -> Camera {
        let body = &self.hero().body;
        let jumped = self.globals.presentation.jumped;
        let own = Camera { eye: body.eye(), facing: body.facing, pitch: body.pitch, jumped };
        self.cutscene().map_or(own, |cutscene| {
            let (flown, _) = self.flown(cutscene, self.globals.sequences.tick);
            Camera { jumped: jumped || flown.jumped, ..flown }
        })
    }

    /// Whether the player turns with the mouse, so that a picture may show a turn before a tick has taken it.
    pub fn follows_mouse(&self) -> bool {
        self.follows_mouse
    }

    /// The view at one tick of a cutscene, whether or not that is playing, and how dark it makes the picture.
    pub fn flown(&self, cutscene: &Cutscene, tick: u32) -> (Camera, Fixed) {
        let ((flown, fade), body) = (flight(cutscene, tick), &self.hero().body);
        if cutscene.from_player {
            let Vec3 { x, y, z } = flown.eye;
            let eye = body.eye() + body.facing.step(x) + (body.facing + Angle::SOUTH).step(y) + Vec3::up(z);
            return (Camera { eye, facing: body.facing + flown.facing, ..flown }, fade);
        }
        (Camera { eye: flown.eye + (body.eye() - body.at), ..flown }, fade)
    }

    /// Whether a cutscene has the camera, even if it waits for a pause or a dialogue to end.
    pub fn in_cutscene(&self) -> bool {
        self.cutscene().is_some()
    }

    /// How dark the picture is, from 0 to 1.
    pub fn fade(&self) -> Fixed {
        let fades =
            [self.globals.sequences.passage.as_ref().map(|(fade, _)| *fade), self.globals.presentation.fade];
        let staged = self.cutscene().map(|cutscene| flight(cutscene, self.globals.sequences.tick).1);
        fades.into_iter().flatten().map(|fade| fade.darkness()).chain(staged).max().unwrap_or_default()
    }

    /// The cutscene's caption.
    pub fn caption(&self) -> Option<&str> {
        self.cutscene()?
            .path
            .iter()
            .rfind(|mark| mark.tick <= self.globals.sequences.tick)?
            .caption
            .as_deref()
    }

    /// The open page of a dialogue.
    pub fn speech(&self) -> Option<Speech<'_>> {
        let (page, choices) = self.globals.sequences.talk.as_ref()?.lines(&self.world.stage.room)?;
        let choices = choices.iter().map(|choice| choice.text.as_str()).collect();
        Some(Speech { speaker: page.speaker.as_deref(), text: &page.text, choices })
    }

    /// The sounds that started in the last tick.
    pub fn cues(&self) -> &[Cue] {
        &self.globals.presentation.cues
    }

    /// The sounds that play over and over.
    pub fn loops(&self) -> &[SoundLoop] {
        &self.world.loops
    }

    /// The fades that started in the last tick. The loops have taken them already.
    pub fn fades(&self) -> &[SoundFade] {
        &self.globals.rig.fades
    }

    /// Where a sound is, unless it goes with the listener, or its entity is gone.
    pub fn place_of(&self, emitter: Emitter) -> Option<Vec3> {
        match emitter {
            Emitter::Place(at) => Some(at),
            Emitter::Entity(entity) if entity != self.world.player => {
                Some(self.world.entities.get(entity)?.body.at)
            }
            Emitter::Entity(_) | Emitter::Everywhere => None,
        }
    }

    /// Whether the last tick skipped a cutscene, whose sounds should then stop.
    pub fn skipped(&self) -> bool {
        self.globals.presentation.skipped
    }

    /// The name of the sound that is the music.
    pub fn music(&self) -> Option<&str> {
        self.world.music.as_deref()
    }

    /// How many walls and closed doors, up to 8, a sound from this place passes on its way to the camera.
    pub fn walls_to(&self, place: Vec3) -> u32 {
        self.world.terrain.walls_between(self.camera().eye, place, 8)
    }

    /// The effects that mods have asked for.
    pub fn feedback(&self) -> Feedback {
        self.globals.presentation.feedback
    }

    /// Whether a mod has put a sight in the middle of the picture.
    pub fn shows_sight(&self) -> bool {
        let rules = &self.world.stage.rules;
        rules.mods.sight.as_ref().is_some_and(|sight| !(sight.warlike && rules.peaceful))
    }

    /// What the player holds in front of him.
    pub fn hand(&self) -> Option<Hand<'_>> {
        let field = |role: Role| self.hero().field_for(&self.world.stage.rules, role);
        let share = |role: Role| field(role).map_or(Fixed::ZERO, Fixed::from).clamp(Fixed::ZERO, Fixed::ONE);
        let sprite = self.world.stage.spelling(field(Role::Hand)?.into())?;
        Some(Hand { sprite, attack: share(Role::HandAction), lowered: share(Role::HandLowered) })
    }

    /// The player's fields that mods have reported, in the order of loading.
    pub fn reports(&self) -> impl DoubleEndedIterator<Item = (&Report, Shown)> {
        self.reported().map(|(report, value)| (report, Shown::new(&self.world, value)))
    }

    pub(crate) fn reported(&self) -> impl DoubleEndedIterator<Item = (&Report, Value)> {
        let rules = &self.world.stage.rules;
        rules.mods.reports.iter().map(|report| {
            let own = self.hero().field_named(rules, &report.field);
            (report, own.filter(|own| own.ty() == report.absent.ty()).unwrap_or(report.absent))
        })
    }

    /// The numbers that the HUD shows, in order.
    pub fn gauges(&self) -> impl Iterator<Item = Gauge<'_>> {
        let rules = &self.world.stage.rules;
        let hero = self.hero();
        rules.hud.iter().filter_map(|item| {
            let value = if item.field == "health" {
                hero.body.health
            } else {
                hero.field_named(rules, &item.field)?.into()
            };
            Some(Gauge { field: &item.field, label: &item.label, value, most: item.most })
        })
    }

    /// How hard the game is.
    pub fn skill(&self) -> Skill {
        self.globals.progress.skill
    }
}
