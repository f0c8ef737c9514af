//! What the inspector shows of one entity.

use std::fmt;

use embercast_script::Area;
use embercast_world::Spaces;
use gameplay_api::abi::EC_GROUNDED;
use gameplay_api::{Angle, Fixed, Vec3};

use crate::world::Entities;
use crate::{EntityView, Shown, Sim, trace};

/// One of an entity's contact areas.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AreaView {
    /// Its name.
    pub name: String,
    /// Whether it looks for others, or is looked for.
    pub active: bool,
    /// The casts that it looks in.
    pub casts: Vec<String>,
    /// Its lowest corner, in the room.
    pub min: Vec3,
    /// Its highest corner.
    pub max: Vec3,
}

/// All about one entity. It displays as lines of text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Inspection {
    /// Its kind, its id and its name.
    pub label: String,
    /// Its state.
    pub state: String,
    /// How many ticks it has been in that state.
    pub ticks: u32,
    /// Whether it is too far from the player to act.
    pub frozen: bool,
    /// Its state's controllers, in order.
    pub chain: Vec<String>,
    /// Its place, velocity, health and so on, by the names that scripts use.
    pub body: Vec<(String, Shown)>,
    /// Its script's variables.
    pub variables: Vec<(String, Shown)>,
    /// The fields of its state's controllers.
    pub fields: Vec<(String, Shown)>,
    /// Its state's areas.
    pub areas: Vec<AreaView>,
    /// Its last transitions, the oldest first, each with its tick.
    pub transitions: Vec<(u64, String)>,
}

impl Sim {
    /// The entity with this id, which may be the player.
    pub fn entity(&self, id: u32) -> Option<EntityView<'_>> {
        self.entities().chain([self.player()]).find(|entity| entity.id() == id)
    }

    /// The entity in view that the middle of the picture is nearest to, within 15 degrees.
    pub fn aimed_at(&self) -> Option<EntityView<'_>> {
        let camera = self.camera();
        let sight = camera.facing.step(camera.pitch.cos()) + Vec3::up(camera.pitch.sin());
        let least = Angle::from_degrees(Fixed::from_int(15)).cos();
        let alignment = |entity: &EntityView| {
            (entity.actor.body.middle() - camera.eye).with_length(Fixed::ONE).dot(sight)
        };
        let in_view = |entity: &EntityView| {
            self.world.terrain.trace(camera.eye, entity.actor.body.middle(), true).is_none()
        };
        self.entities().filter(|entity| alignment(entity) >= least && in_view(entity)).max_by_key(alignment)
    }

    /// All about an entity.
    pub fn inspect(&self, entity: EntityView) -> Inspection {
        let EntityView { world, actor } = entity;
        let kind = world.stage.rules.kind(actor.kind);
        let state = actor.state(&world.stage.rules);
        let body = &actor.body;
        let owned = |(name, value): (&str, Shown)| (name.to_owned(), value);
        let spelt = |name| world.stage.spelling(name).unwrap_or_default().to_owned();
        let view = |area: &Area, active: bool| {
            let bounds = actor.area(area);
            let casts = area.casts.iter().copied().map(spelt).collect();
            AreaView { name: spelt(area.name), active, casts, min: bounds.min, max: bounds.max }
        };
        let body = [
            ("at", body.at.into()),
            ("vel", body.vel.into()),
            ("facing", actor.facing().into()),
            ("health", actor.health().into()),
            ("grounded", body.is(EC_GROUNDED).into()),
            ("attached", body.attached.into()),
        ];
        let mut body: Vec<_> = body.map(|(name, value)| owned((name, Shown::new(world, value)))).into();
        if world.terrain.storeys() > 1 {
            body.insert(1, owned(("storey", Shown::new(world, (entity.storey() as i32).into()))));
        }
        let mut fields: Vec<_> =
            state.chain.iter().flat_map(|step| entity.show(&step.fields)).map(owned).collect();
        fields.sort_by(|a, b| a.0.cmp(&b.0));
        fields.dedup();
        let active = state.active.iter().map(|area| view(area, true));
        Inspection {
            label: world.label(actor.handle),
            state: state.name.clone(),
            ticks: actor.ticks,
            frozen: !world.awake().has(Entities::slot_of(actor.handle)),
            chain: state.chain.iter().map(|step| step.label.clone()).collect(),
            body,
            variables: entity.vars().map(owned).collect(),
            fields,
            areas: active.chain(state.passive.iter().map(|area| view(area, false))).collect(),
            transitions: (actor.recent.iter())
                .map(|taken| {
                    (taken.tick.into(), trace::transition(kind, taken.from.into(), taken.transition.into()))
                })
                .collect(),
        }
    }
}

/// Everything but the controllers' fields, which are many.
impl fmt::Display for Inspection {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "{}{}", self.label, if self.frozen { " (frozen)" } else { "" })?;
        writeln!(out, "state {} for {} ticks", self.state, self.ticks)?;
        if !self.chain.is_empty() {
            writeln!(out, "using {}", self.chain.join(", "))?;
        }
        for (name, value) in self.body.iter().chain(&self.variables) {
            writeln!(out, "{name} = {value}")?;
        }
        for AreaView { name, active, casts, .. } in &self.areas {
            let hits = if casts.is_empty() { String::new() } else { format!(" hits {}", casts.join(", ")) };
            writeln!(out, "{} {name}{hits}", if *active { "active" } else { "passive" })?;
        }
        self.transitions.iter().try_for_each(|(tick, transition)| writeln!(out, "{tick}: {transition}"))
    }
}
