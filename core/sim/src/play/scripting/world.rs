//! What the calls that change the room's cells and lights, the camera and the sounds do. Each takes effect at once.

use std::fmt::Display;

use embercast_script::{Property, WorldCall};
use embercast_world::{Colour, Paint, Spaces, unknown};
use gameplay_api::{Angle, CellPos, Fixed, Name, Number, Value, Vec3};

use super::{Script, Stop};
use crate::world::{Glide, Lamp, LampChange, Plane};
use crate::{Emitter, Surface};

/// What changing one cell counts as, in a script's steps, and how many lights or loops can be looked through in one.
const STEPS_FOR_A_CELL: usize = 8;
const LISTED_IN_A_STEP: usize = 32;
/// The ways in which a surface is sought for a decal. Each cell along each is a step.
const WAYS_TO_A_SURFACE: usize = 6;
/// For how many ticks the camera shakes, and how far a light reaches, unless a script says.
const SHAKE_TICKS: u32 = 30;
const LIGHT_RADIUS: Fixed = Fixed(Fixed::CELL.0 * 6);
/// How far from its place a surface is sought for a decal, unless a script says; and the most that it can say.
const DECAL_REACH: Fixed = Fixed::from_int(32);
const FARTHEST_DECAL: Fixed = Fixed(Fixed::CELL.0 * 16);

fn refused(why: impl Display) -> Stop {
    Stop::because(why.to_string())
}

impl Script<'_, '_> {
    pub(super) fn change_world(&mut self, call: WorldCall, arguments: &[Value]) -> Result<Value, Stop> {
        let first = arguments[0];
        let number = |index: usize| arguments.get(index).copied().map(Fixed::from);
        let ticks =
            |index: usize| arguments.get(index).map(|it| Number::from(*it).whole().max(0).unsigned_abs());
        let emitter = |index: usize| match *arguments.get(index)? {
            Value::Entity(entity) => Some(Emitter::Entity(entity)),
            place => Some(Emitter::Place(place.into())),
        };
        let world = &mut *self.play.world;
        world.store.spend(
            (world.lamps.added.len() + world.stage.room.lights.len() + world.loops.len()) / LISTED_IN_A_STEP,
        );
        match call {
            WorldCall::SetCell => {
                let mark = self.text(arguments[1]);
                for cell in self.cells(first) {
                    self.play.set_cell(cell, &mark).map_err(refused)?;
                }
            }
            WorldCall::MoveFloor | WorldCall::MoveCeiling => {
                let plane = if call == WorldCall::MoveFloor { Plane::Floor } else { Plane::Ceiling };
                let speed = number(2).unwrap_or_default();
                let glide = Glide::new(&self.play.world.terrain, arguments[1].into(), speed);
                for cell in self.cells(first) {
                    self.play.world.start_glide(cell, plane, glide);
                }
            }
            WorldCall::SetTexture => self.set_texture(first, arguments[1], arguments[2])?,
            WorldCall::AddDecal => {
                let sprite = self.text(first);
                self.add_decal(
                    &sprite,
                    arguments[1],
                    number(2).unwrap_or_default(),
                    number(3).unwrap_or(DECAL_REACH),
                );
            }
            WorldCall::RemoveDecals => {
                world.store.spend(world.terrain.decals.len());
                if let Some(at) = self.reading().place_of(first) {
                    self.play.world.terrain.remove_decals(at, arguments[1].into());
                }
            }
            WorldCall::AddLight => {
                let colour = arguments.get(2).map(|colour| self.colour(*colour)).transpose()?.flatten();
                if let Some(at) = self.hanging_place(arguments[1]) {
                    let lamp = Lamp {
                        name: first.into(),
                        at,
                        colour: colour.unwrap_or(Colour::WHITE).with_alpha(u8::MAX),
                        radius: number(3).unwrap_or(LIGHT_RADIUS),
                        intensity: number(4).unwrap_or(Fixed::ONE),
                    };
                    self.play.world.add_lamp(lamp).map_err(refused)?;
                }
            }
            WorldCall::MoveLight => {
                let at = self.hanging_place(arguments[1]);
                self.change_lamps(first.into(), LampChange { at, ..LampChange::default() });
            }
            WorldCall::ColourLight => {
                let colour = self.colour(arguments[1])?.map(|colour| colour.with_alpha(u8::MAX));
                self.change_lamps(first.into(), LampChange { at: None, colour, radius: number(2) });
            }
            WorldCall::RemoveLight => drop(world.remove_lamps(first.into())),
            WorldCall::Shake => self.play.rig.lens.start_shake(first.into(), ticks(1).unwrap_or(SHAKE_TICKS)),
            WorldCall::Zoom => self.play.rig.lens.zoom_to(first.into(), ticks(1).unwrap_or_default()),
            WorldCall::Tint => {
                let colour = self.colour(first)?;
                self.play.rig.lens.set_tint(colour, ticks(1).unwrap_or_default());
            }
            WorldCall::SetFlashlight => self.play.rig.flashlight = first.is_true(),
            WorldCall::SetSprite => {
                let sprite = self.text(arguments[1]);
                self.play.world.set_sprite(first.into(), &sprite);
            }
            WorldCall::LoopSound => {
                let sound = self.text(first).to_lowercase();
                let from = emitter(1).unwrap_or(Emitter::Everywhere);
                self.play.world.start_loop(sound, from, number(2).unwrap_or(Fixed::ONE)).map_err(refused)?;
            }
            WorldCall::FadeSound => {
                let sound = self.text(first);
                self.play.fade_sound(&sound, emitter(3), arguments[1].into(), ticks(2).unwrap_or_default());
            }
            WorldCall::StopSound => {
                let sound = self.text(first);
                self.play.fade_sound(&sound, emitter(1), Fixed::ZERO, 0);
            }
            // The rest only read, and have been answered.
            _ => {}
        }
        Ok(Number::ZERO.into())
    }

    /// Those inside the room.
    fn cells(&mut self, cells: Value) -> Vec<CellPos> {
        let mut found = self.reading().cells(cells);
        if let (Value::Name(name), []) = (cells, &found[..]) {
            self.play.miss("entity or cell", name);
        }
        let world = &mut *self.play.world;
        world.store.spend(found.len() * STEPS_FOR_A_CELL);
        found.retain(|cell| world.terrain.contains(*cell));
        found
    }

    fn set_texture(&mut self, cells: Value, surface: Value, texture: Value) -> Result<(), Stop> {
        let word = self.text(surface);
        let known = WorldCall::SURFACES.into_iter().zip(Surface::ALL).find(|(known, _)| *known == word);
        let (_, surface) = known.ok_or_else(|| refused(unknown("surface", &word, WorldCall::SURFACES)))?;
        let texture = self.text(texture);
        let paint = Paint::parse(&texture);
        if paint.is_none() && !texture.is_empty() {
            return Err(refused(format!(
                "`{texture}` is no texture's name, and no colour such as \"#ff0000\""
            )));
        }
        for cell in self.cells(cells) {
            self.play.world.terrain.paint(cell, surface, paint.clone());
        }
        Ok(())
    }

    /// Paints a sprite on the surface that is nearest to a place. On a floor it is turned as the script's owner is.
    fn add_decal(&mut self, sprite: &str, spot: Value, width: Fixed, reach: Fixed) {
        let up = Angle::from_degrees(self.own(Property::Facing));
        let place = self.reading().place_of(spot);
        let reach = reach.clamp(Fixed::ZERO, FARTHEST_DECAL);
        self.play.world.store.spend(STEPS_FOR_A_CELL + WAYS_TO_A_SURFACE * (reach.cell() as usize + 1));
        let terrain = &mut self.play.world.terrain;
        if let Some(hit) = place.and_then(|place| terrain.nearest_surface(place, reach)) {
            terrain.add_decal(sprite, hit, up, width);
        }
    }

    /// `none` and the empty text are no colour.
    fn colour(&self, colour: Value) -> Result<Option<Colour>, Stop> {
        if let Value::Vector(Vec3 { x, y, z }) = colour {
            let rgb = [x, y, z].map(|part| Number::from(part).whole().clamp(0, u8::MAX.into()) as u8);
            return Ok(Some(Colour { rgb, alpha: u8::MAX }));
        }
        match &*self.text(colour) {
            "" | "none" => Ok(None),
            text => Colour::parse(text)
                .map(Some)
                .ok_or_else(|| refused(format!("`{text}` is no colour such as \"#ff8000\""))),
        }
    }

    /// Where a light goes: at an entity's eyes, or at a place. One on the floor hangs where a room's own light would.
    fn hanging_place(&self, spot: Value) -> Option<Vec3> {
        let world = &*self.play.world;
        match spot {
            Value::Entity(entity) => world.entities.get(entity).map(|actor| actor.body.eye()),
            place => {
                let place = Vec3::from(place);
                Some(if place.z <= world.terrain.floor_at(place) {
                    world.terrain.light_over(place)
                } else {
                    place
                })
            }
        }
    }

    fn change_lamps(&mut self, name: Name, change: LampChange) {
        if !self.play.world.change_lamps(name, change) {
            self.play.miss("light", name);
        }
    }
}
