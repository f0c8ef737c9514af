//! Stores what scripts and mods have made of a room's cells, lights, sounds and decals, and makes it again.

use embercast_world::{Colour, Paint, Spaces, limits};
use gameplay_api::{Angle, CellPos, Entity, Fixed, Name};

use super::format::{
    Cell, Rgb, SavedDecal, SavedEdits, SavedLamp, SavedLampChange, SavedLoop, cell, pair, parts, vector,
};
use crate::alignment::Alignment;
use crate::world::{Glide, LOOP_LIMIT, Lamp, LampChange, World};
use crate::{Decal, Emitter, Lies, SoundLoop, Surface};

fn opaque(rgb: Rgb) -> Colour {
    Colour { rgb, alpha: u8::MAX }
}

fn written(paint: &Paint) -> String {
    match paint {
        Paint::Texture(name) => name.clone(),
        Paint::Flat(Colour { rgb: [r, g, b], alpha }) => format!("#{r:02x}{g:02x}{b:02x}{alpha:02x}"),
    }
}

fn runs_of_marks(world: &World) -> Vec<(Cell, String)> {
    let mut marks: Vec<(&CellPos, &char)> = world.terrain.edits.marks.iter().collect();
    marks.sort_by_key(|(at, _)| (at.y, at.x));
    let runs = marks.chunk_by(|(west, _), (east, _)| west.y == east.y && west.x + 1 == east.x);
    runs.map(|run| (pair(*run[0].0), run.iter().map(|(_, mark)| **mark).collect())).collect()
}

impl SavedDecal {
    fn of(decal: &Decal) -> Self {
        let (on, Angle(angle)) = match decal.lies {
            Lies::Wall(facing) => (Surface::Wall, facing),
            Lies::Floor(up) => (Surface::Floor, up),
            Lies::Ceiling(up) => (Surface::Ceiling, up),
        };
        Self {
            sprite: decal.sprite.clone(),
            at: parts(decal.at),
            width: decal.width.unwrap_or_default().0,
            on,
            angle,
        }
    }

    /// Paints it again, if its surface is still there.
    fn restore(&self, world: &mut World, alignment: &Alignment) {
        let lies = match self.on {
            Surface::Wall | Surface::Side => Lies::Wall,
            Surface::Floor => Lies::Floor,
            Surface::Ceiling => Lies::Ceiling,
        };
        if let Some(at) = alignment.point(vector(self.at)) {
            world.terrain.lay_decal(&self.sprite, at, lies(Angle(self.angle)), Fixed(self.width));
        }
    }
}

impl SavedEdits {
    pub(super) fn of(world: &World) -> Self {
        let edits = &world.terrain.edits;
        let lamp = |lamp: Lamp| SavedLamp {
            name: lamp.name.0,
            at: parts(lamp.at),
            colour: lamp.colour.rgb,
            radius: lamp.radius.0,
            intensity: lamp.intensity.0,
        };
        let change = |(name, change): (&Name, &LampChange)| SavedLampChange {
            name: name.0,
            at: change.at.map(parts),
            colour: change.colour.map(|colour| colour.rgb),
            radius: change.radius.map(|radius| radius.0),
        };
        let looped = |it: &SoundLoop| SavedLoop {
            sound: it.sound.clone(),
            at: if let Emitter::Place(at) = it.from { Some(parts(at)) } else { None },
            on: if let Emitter::Entity(entity) = it.from { Some(entity.0) } else { None },
            volume: it.volume,
        };
        Self {
            marks: runs_of_marks(world),
            paints: edits
                .paints
                .iter()
                .map(|((at, surface), it)| (pair(*at), *surface, written(it)))
                .collect(),
            ceilings: edits.ceilings.iter().map(|(at, high)| (pair(*at), high.0)).collect(),
            glides: edits
                .glides
                .iter()
                .map(|((at, plane), it)| (pair(*at), *plane, it.to.0, it.speed.0))
                .collect(),
            lamps: world.lamps.added.iter().map(|slot| slot.map(lamp)).collect(),
            lamp_changes: world.lamps.changes.iter().map(change).collect(),
            loops: world.loops.iter().map(looped).collect(),
            decals: world.terrain.decals.iter().map(SavedDecal::of).collect(),
        }
    }

    /// The cells that have been set from the legend, where they are now.
    pub(super) fn marks(&self, alignment: &Alignment) -> Vec<(CellPos, char)> {
        let runs = self.marks.iter().flat_map(|([x, y], run)| {
            (0..limits::ROOM_EDGE as i32)
                .zip(run.chars())
                .map(move |(east, mark)| ([x.saturating_add(east), *y], mark))
        });
        runs.filter_map(|(at, mark)| Some((alignment.cell(cell(at))?, mark))).collect()
    }

    /// The height of a ceiling that had been moved, by the cell that the saved room had it in.
    pub(super) fn ceilings(&self) -> impl Iterator<Item = (Cell, Fixed)> {
        self.ceilings.iter().map(|(at, high)| (*at, Fixed(*high)))
    }

    /// Makes all again but the marks and the ceilings, which other changes to the cells depend on.
    pub(super) fn restore(&self, world: &mut World, alignment: &Alignment) {
        let inside =
            |world: &World, at: &Cell| alignment.cell(cell(*at)).filter(|at| world.terrain.contains(*at));
        let place = |at: [i32; 3]| alignment.point(vector(at));
        for (at, surface, paint) in &self.paints {
            if let Some((at, paint)) = inside(world, at).zip(Paint::parse(paint)) {
                world.terrain.edits.paints.insert((at, *surface), paint);
            }
        }
        for (at, plane, to, speed) in &self.glides {
            let to = Fixed(*to) + alignment.rise(cell(*at).storey());
            if let Some(at) = inside(world, at) {
                let glide = Glide::new(&world.terrain, to, Fixed(*speed));
                world.terrain.edits.glides.insert((at, *plane), glide);
            }
        }
        let lamp = |saved: SavedLamp| {
            Some(world.within_limits(Lamp {
                name: Name(saved.name),
                at: place(saved.at)?,
                colour: opaque(saved.colour),
                radius: Fixed(saved.radius),
                intensity: Fixed(saved.intensity),
            }))
        };
        let spare = limits::LIGHTS.saturating_sub(world.stage.room.lights.len());
        let added = self.lamps.iter().take(spare).map(|slot| slot.and_then(lamp)).collect();
        for SavedLampChange { name, at, colour, radius } in self.lamp_changes.iter().take(limits::LIGHTS) {
            let change =
                LampChange { at: at.and_then(place), colour: colour.map(opaque), radius: radius.map(Fixed) };
            world.change_lamps(Name(*name), change);
        }
        world.lamps.added = added;
        let looped = |saved: &SavedLoop| {
            let from = match (saved.on, saved.at) {
                (Some(entity), _) => Emitter::Entity(Entity(entity)),
                (None, Some(at)) => Emitter::Place(place(at)?),
                (None, None) => Emitter::Everywhere,
            };
            Some(SoundLoop { sound: saved.sound.clone(), from, volume: saved.volume })
        };
        world.loops = self.loops.iter().take(LOOP_LIMIT).filter_map(looped).collect();
        for decal in self.decals.iter().take(Decal::LIMIT) {
            decal.restore(world, alignment);
        }
    }
}
