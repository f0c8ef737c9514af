//! The hashes that are stored in files. Every later version must work them out to the same bits.
//!
//! So they are spelled out here, over what a player can observe, and use neither [`Hash`] nor any struct's layout.
//! The files in `tests/frozen` hold them to that.

use embercast_world::{Placement, Value};
use gameplay_api::Entity;
use gameplay_api::{Fixed, Number, Vec3};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::{EntityView, Sim};

/// XXH3, with each part's hash as the seed of the next.
#[derive(Clone, Copy, Default)]
struct Digest(u64);

impl Digest {
    fn text(self, text: &str) -> Self {
        Self(xxh3_64_with_seed(text.as_bytes(), self.0))
    }

    fn number(self, number: impl Into<i128>) -> Self {
        Self(xxh3_64_with_seed(&number.into().to_le_bytes(), self.0))
    }

    fn vector(self, Vec3 { x, y, z }: Vec3) -> Self {
        self.number(x.0).number(y.0).number(z.0)
    }

    /// A whole one counts as it is, and any other with its bits after the point too.
    fn health(self, health: Number) -> Self {
        let whole = self.number(health.whole());
        if health == Number::from_int(health.whole()) { whole } else { whole.number(health.0) }
    }

    /// A number counts by its whole part.
    fn value(self, value: gameplay_api::Value) -> Self {
        match value {
            gameplay_api::Value::Number(number) => self.number(number.whole()),
            gameplay_api::Value::Vector(vector) => self.vector(vector),
            gameplay_api::Value::Name(name) => self.number(name.0),
            gameplay_api::Value::Entity(entity) => self.number(entity != Entity::NOBODY),
            gameplay_api::Value::List(_, contents) | gameplay_api::Value::Map(_, _, contents) => {
                self.number(contents)
            }
        }
    }

    fn written(self, value: &Value) -> Self {
        match (value, value.vector()) {
            (_, Some(vector)) => self.vector(vector),
            (Value::Number(number), _) => self.number(number.0),
            (Value::Text(text), _) => self.text(text),
            (Value::List(items), _) => items.iter().fold(self, Self::written),
        }
    }

    /// Parts whose order means nothing.
    fn set(self, parts: impl IntoIterator<Item = Self>) -> Self {
        self.number(parts.into_iter().map(|part| part.0).fold(0, u64::wrapping_add))
    }
}

fn named(name: &str) -> Digest {
    Digest::default().text(name)
}

/// What a recording checks. It leaves out states and variables, to which a later version of a mod may add.
pub(crate) fn checkpoint(sim: &Sim) -> u64 {
    let body =
        |it: EntityView| named(it.kind()).vector(it.at()).number(it.facing().0).health(it.exact_health());
    let player = sim.player();
    let digest = named(&sim.stage().room().id.to_lowercase())
        .number(sim.globals.progress.seed)
        .number(sim.won())
        .set(sim.flags().map(|(name, value)| named(name).number(value.0)))
        .set(sim.keys().map(named))
        .set(sim.doors().map(|(at, open)| Digest::default().number(at.x).number(at.y).number(open.0)))
        .set(sim.entities().map(body))
        .set([body(player).number(sim.hero().body.pitch.0)]);
    // The last to be declared comes first.
    let covered = sim.reported().rev().filter(|(report, _)| report.in_hash);
    covered.fold(digest, |digest, (_, value)| digest.value(value)).0
}

/// All of an entity's line but its place. A save tells those that stand together apart by it.
pub(crate) fn line(placed: &Placement) -> u64 {
    let wiring = placed.wiring.condition.iter().chain(&placed.wiring.actions);
    wiring.fold(Digest(fingerprint(placed, Fixed::ZERO, Fixed::ZERO)), |digest, text| digest.text(text)).0
}

/// What a save of format 1 knows an entity by: its fingerprint, and its number from 1 among those with the same.
pub(crate) fn numbered(fingerprint: u64, twin: u64) -> u64 {
    Digest(fingerprint).number(twin).0
}

/// An entity's line but for its wiring, if it stood at this place. A key that is left out adds nothing, so that entities can gain keys.
pub(crate) fn fingerprint(placed: &Placement, x: Fixed, y: Fixed) -> u64 {
    let names =
        [("name", &placed.name), ("sprite", &placed.sprite), ("link", &placed.link), ("key", &placed.key)];
    let names = names.into_iter().filter_map(|(key, name)| Some(named(key).text(name.as_ref()?)));
    let z = placed.z.map(|z| named("z").number(z.0));
    let numbers = z.into_iter().chain(placed.health.map(|health| named("health").health(health)));
    let vars = placed.vars.iter().map(|var| named(&var.name).written(&var.value));
    let place = named(&placed.kind).number(x.0).number(y.0);
    place.number(placed.facing.0).number(placed.scale.0).set(names.chain(numbers)).set(vars).0
}
