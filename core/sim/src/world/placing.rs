//! Where a body can be put, and what is in its way where it can't.

use std::ops::ControlFlow;

use embercast_world::Spaces;
use gameplay_api::abi::{EC_FLOATS, EC_GHOST, EC_SOLID};
use gameplay_api::{CellPos, Entity, Number, Vec3};

use super::{Actor, Bounds, World};

/// What is in a body's way. It reads on from "the body".
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum Obstruction {
    #[error("is inside something solid, or a cell that it can't enter: its body is {width} units wide")]
    Cell { width: Number },
    #[error("is inside a shape: its body is {width} units wide and {height} tall")]
    Shape { width: Number, height: Number },
    #[error("is inside {label}, which is solid")]
    Body { label: String },
    #[error("is inside the floor, or a raised cell beside it")]
    Floor,
    #[error("has no room under the ceiling: its body is {height} units tall")]
    Ceiling { height: Number },
}

impl World {
    /// What is in the way of an entity, even if it steps up.
    pub(crate) fn why_no_room(&self, actor: &Actor) -> Option<Obstruction> {
        self.place_for(actor, self.on_slope(actor)).is_none().then(|| self.obstruction(actor))
    }

    /// What is in the way of an entity that does not fit.
    pub(crate) fn obstruction(&self, actor: &Actor) -> Obstruction {
        let at = self.on_slope(actor);
        let body = &actor.body;
        let bounds = Bounds::standing(at, body.half_width, body.height);
        let gap = self.terrain.gap_for(&bounds, self.stage.rules.kind(actor.kind).keeps_to);
        let width = (body.half_width * 2).into();
        let [[left, right], [top, bottom]] = bounds.cells();
        let is_shut = |x, y| self.terrain.cut(self.terrain.cell_for(CellPos { x, y }, &bounds)).is_shut();
        let any_column =
            |holds: &dyn Fn(i32, i32) -> bool| (top..=bottom).any(|y| (left..=right).any(|x| holds(x, y)));
        if gap.is_none() || any_column(&is_shut) {
            return Obstruction::Cell { width };
        }
        let mut is_in_shape = false;
        self.terrain.each_prism_near(&bounds, |prism| {
            is_in_shape |= prism.top > at.z + body.step
                && prism.bottom < bounds.max.z
                && prism.overlaps_from_above(&bounds);
        });
        // A floor that only its head is in is a ceiling to it.
        let is_raised = |x, y| {
            let cell = self.terrain.cell_at(Vec3 { z: at.z + body.step, ..CellPos { x, y }.middle() });
            self.terrain.space(cell).floor_under(cell, &bounds) > at.z + body.step
        };
        match self.solid_in(&bounds, actor.handle) {
            _ if is_in_shape => Obstruction::Shape { width, height: body.height.into() },
            Some(other) => Obstruction::Body { label: self.label(other.handle) },
            None if any_column(&is_raised) => Obstruction::Floor,
            None => Obstruction::Ceiling { height: body.height.into() },
        }
    }

    /// An entity's place, raised onto the slope that its middle is on, if it is on one.
    pub(crate) fn on_slope(&self, actor: &Actor) -> Vec3 {
        let at = actor.body.at;
        let cell = self.terrain.cell_at(at);
        let raised = self.terrain.space(cell).floor_under(cell, &actor.bounds());
        if at.z >= self.terrain.floor_at(at) && !actor.body.is(EC_GHOST) {
            Vec3 { z: at.z.max(raised), ..at }
        } else {
            at
        }
    }

    /// The first solid body, but for `except`, that overlaps a box.
    fn solid_in(&self, bounds: &Bounds, except: Entity) -> Option<&Actor> {
        let mut found = None;
        self.blockmap.each_in(bounds, except, |slot| {
            found = Some(&self.entities[slot])
                .filter(|other| other.body.is(EC_SOLID) && other.bounds().overlaps(bounds));
            if found.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        found
    }

    /// Raises a ghost onto a platform that it would be inside. Inside any other body it may be meant to hide.
    pub(crate) fn stand_on_platform(&self, ghost: &mut Actor) {
        let platform = self.solid_in(&ghost.bounds(), ghost.handle).filter(|below| below.is_platform());
        if let Some(platform) = platform.filter(|_| !ghost.body.is(EC_FLOATS)) {
            ghost.body.at.z = platform.bounds().max.z;
        }
    }

    /// Raises an entity onto the solid bodies that it would be inside, so that things placed together stack.
    pub(crate) fn stack(&self, actor: &mut Actor) {
        actor.body.at = self.on_slope(actor);
        while let Some(below) = self.solid_in(&actor.bounds(), actor.handle) {
            actor.body.at.z = below.bounds().max.z;
            if actor.body.at.z > self.terrain.highest() {
                return;
            }
        }
    }
}
