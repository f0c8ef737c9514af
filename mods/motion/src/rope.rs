//! The controllers that tie a body to another, and show the tie.

use gameplay_api::abi::EC_DISCARDED;
use gameplay_api::sdk::{Answer, Call, Command, Controller, Field};
use gameplay_api::{Entity, Fixed, Name, Vec3, fields};

use crate::steer::carrier;

/// A swing that is slower than this, and within four times as far of the bottom, has come to rest.
const STILL: Fixed = Fixed::ratio(1, 32);
/// More than rounding can add to a rope in one tick. It is taken back, so that a rope never creeps.
const ROUNDING: Fixed = Fixed(4);

pub(crate) struct Radius;

fields! {
    RADIUS:
    /// How long the rope is. A body that starts further away keeps its distance.
    LENGTH: Fixed = "radius.length", Fixed::from_int(96);
    /// How far above its feet the rope is tied.
    TIE: Fixed = "radius.tie", Fixed::ZERO;
    /// The share of its speed that it loses in each tick that the rope is taut.
    DAMPING: Fixed = "radius.damping", Fixed::ratio(1, 128);
    /// The speed gained in a tick for each unit of stretch. At 0 the rope does not stretch.
    ELASTIC: Fixed = "radius.elastic", Fixed::ZERO;
    /// How fast a body that is too far away is wound in, in units a tick.
    REEL: Fixed = "radius.reel", Fixed::ZERO;
}

impl Controller for Radius {
    const NAME: &str = "radius";
    const HELP: &str =
        "A rope to the attached entity; put it after `gravity`. Fails when that entity is gone.";
    const FIELDS: &[Field] = RADIUS;
    const REACTS: bool = false;

    fn think(call: &mut Call) -> Answer {
        let Some(anchor) = carrier(call) else { return Answer::Fail };
        let body = call.body();
        let length = call.get(LENGTH);
        let elastic = call.get(ELASTIC);
        let rope = body.at + Vec3::up(call.get(TIE)) - anchor.at;
        let damped = body.vel * (Fixed::ONE - call.get(DAMPING));
        // Snatching a body in would add energy, so the rope is as long as it was before the anchor moved.
        let most = length.max((rope + body.carried).length() - call.get(REEL) - ROUNDING);
        let hangs_straight = rope.level().length() < STILL * 4 && (rope.z + most).abs() < STILL;
        let at_rest = hangs_straight && body.vel.level().length() < STILL;
        call.body_mut().vel = if elastic > Fixed::ZERO {
            let stretch = rope.length() - length;
            if stretch > Fixed::ZERO { damped - rope.with_length(stretch * elastic) } else { body.vel }
        } else if (rope + body.vel).length() <= most {
            body.vel
        } else if at_rest {
            Vec3::ZERO
        } else {
            (rope + damped).limit(most) - rope
        };
        Answer::None
    }
}

pub(crate) struct Link;

fields! {
    LINK:
    /// The sprite that is repeated along it.
    SPRITE: Name = "link.sprite", Name::of("rope");
    /// Where it leads, if not to the attached entity.
    TARGET: Entity = "link.target", Entity::NOBODY;
}

impl Controller for Link {
    const NAME: &str = "link";
    const HELP: &str = "Shows a rope, chain or beam to the attached entity.";
    const FIELDS: &[Field] = LINK;
    const THINKS: bool = false;

    fn react(call: &mut Call) -> Answer {
        let target = call.body_of(call.get(TARGET)).filter(|target| !target.is(EC_DISCARDED));
        if let Some((end, sprite)) = target.or_else(|| carrier(call)).zip(call.spelling(call.get(SPRITE))) {
            call.queue(Command::Link(&sprite, end.at));
        }
        Answer::None
    }
}
