//! The queue of changes to the world, and how each is carried out at the end of a turn.

use embercast_script::TileEvent;
use embercast_world::{Colour, Spaces};
use gameplay_api::abi::{EC_INVALID, EC_STALE, EcStatus};
use gameplay_api::sdk::Command;
use gameplay_api::{Angle, Entity, Fixed, Name, Number, Vec3};

use super::damage::LETHAL;
use super::fade::Fade;
use super::machine::Message;
use super::spawning::Spawn;
use super::{Cause, Play};
use crate::fault::Outcome;
use crate::world::{Actor, Entities, World};
use crate::{Countdown, Cue, Fault, Tint};

/// The most orders that one turn may set off: four for each entity of a full room.
const ORDER_LIMIT: usize = 1 << 18;
/// The signal that each of a room's entities gets before the first tick.
const PLACED: Name = Name::of("placed");

pub(super) enum Order {
    Command(Command<String>),
    /// An active area with this name touched the entity.
    Hit(Entity, Name),
}

impl Play<'_> {
    /// Why a mod's command can't be taken, if it can't.
    pub(crate) fn vet(&mut self, command: &Command<String>) -> Result<(), EcStatus> {
        use Command::*;
        match *command {
            _ if self.orders.len() > ORDER_LIMIT => Err(EC_INVALID),
            Attach(Entity::NOBODY) => Ok(()),
            Tint(ref colour, ..) => Colour::parse(colour).map(drop).ok_or(EC_INVALID),
            Remove(entity)
            | Damage(entity, _)
            | DamageBy(entity, _)
            | DamageOf(entity, ..)
            | Teleport(entity, ..)
            | Arrive(entity, ..)
            | Attach(entity)
            | Signal(entity, _)
            | Use(entity) => self.world.entities.get(entity).map(drop).ok_or(EC_STALE),
            UseCell(cell)
            | ShootCell(cell)
            | WakeCell(cell)
            | SetDoor(cell, _)
            | SetFloor(cell, _)
            | SetWater(cell, _)
            | SlideWall(cell, ..)
            | ClearCell(cell) => self.world.terrain.contains(cell).then_some(()).ok_or(EC_INVALID),
            Spawn(kind, ..) if self.rules.kind_named(kind).is_none() => {
                self.tell_failed_spawn(self.cause, kind, "there is no such kind");
                Err(EC_INVALID)
            }
            _ => Ok(()),
        }
    }

    /// The limit on orders, if those that wait have passed it.
    pub(super) fn passed_order_limit(&self) -> Option<usize> {
        (self.orders.len() > ORDER_LIMIT).then_some(ORDER_LIMIT)
    }

    pub(crate) fn order(&mut self, command: Command<String>) {
        self.orders.push_back((self.cause, Order::Command(command)));
    }

    /// Carries out every order, and those that they lead to.
    #[inline]
    pub(crate) fn carry_out(&mut self) -> Outcome {
        if self.orders.is_empty() { Ok(()) } else { self.work_through_orders() }
    }

    fn work_through_orders(&mut self) -> Outcome {
        let first = self.cause.entity();
        let mut count = 0;
        // Who gave the last order that led to more.
        let mut culprit = None;
        while let Some((cause, order)) = self.orders.pop_front() {
            count += 1;
            let waiting = self.orders.len();
            if count + waiting > ORDER_LIMIT {
                return Err(self.runaway(first, culprit.unwrap_or(cause)));
            }
            match order {
                Order::Hit(entity, area) => self.deliver(entity, Message::Hit(area), cause.entity())?,
                Order::Command(command) => self.apply(cause, command)?,
            }
            if self.orders.len() > waiting {
                culprit = Some(cause);
            }
        }
        Ok(())
    }

    #[cold]
    fn runaway(&self, turn_of: Entity, culprit: Cause) -> Box<Fault> {
        Box::new(Fault::Runaway {
            entity: self.world.label_or_cell(turn_of, None),
            cause: culprit.who_and_what(self.world),
            written: culprit.written(),
            limit: ORDER_LIMIT,
        })
    }

    fn apply(&mut self, cause: Cause, command: Command<String>) -> Outcome {
        let sender = cause.entity();
        let world = &mut *self.world;
        match command {
            Command::Spawn(kind, at, facing) => self.spawn(cause, &Spawn::new(kind, at, facing))?,
            Command::Remove(entity) => self.remove(cause, entity)?,
            Command::Damage(entity, amount) => self.damage(cause, entity, amount.into(), Name::NONE)?,
            Command::DamageBy(entity, amount) => self.damage(cause, entity, amount, Name::NONE)?,
            Command::DamageOf(entity, amount, name) => self.damage(cause, entity, amount, name)?,
            Command::Teleport(entity, at, facing) if entity != world.player => {
                self.teleport(entity, at, facing, World::place_for)
            }
            // No body may keep the player from where the game sends him.
            Command::Teleport(entity, at, facing) | Command::Arrive(entity, at, facing) => {
                self.teleport(entity, at, facing, World::arrival_for)
            }
            Command::Attach(carrier) => self.attach(sender, carrier),
            Command::Signal(entity, signal) => self.deliver(entity, Message::Signal(signal), sender)?,
            Command::SignalNamed(name, signal) => {
                let entities: Vec<Entity> = world.entities.named(name).collect();
                if entities.is_empty() && !world.terrain.named.contains_key(&name) {
                    self.miss("entity or cell", name);
                }
                for entity in entities {
                    self.deliver(entity, Message::Signal(signal), sender)?;
                }
                for cell in self.world.terrain.named.get(&name).cloned().unwrap_or_default() {
                    self.tile_event(cell, Some(TileEvent::Signal(signal)), sender)?;
                }
            }
            Command::Use(entity) => self.deliver(entity, Message::Use, sender)?,
            Command::UseCell(cell) => self.tile_event(cell, Some(TileEvent::Use), sender)?,
            Command::ShootCell(cell) => self.tile_event(cell, Some(TileEvent::Shot), sender)?,
            Command::WakeCell(cell) => drop(world.terrain.woken.insert(cell)),
            Command::SetDoor(cell, open) => {
                world.terrain.set_door(cell, open, world.is_occupied(cell, |_| true))
            }
            Command::SetFloor(cell, low) => world.move_floor(cell, low, |actor| actor.body.step),
            Command::SetWater(cell, height) => {
                world.terrain.set_water(world.terrain.owner(cell), Some(height))
            }
            Command::ClearCell(cell) => world.clear_cell(cell),
            Command::SetLight(name, level) => {
                let brightest = Fixed::from_int(embercast_world::limits::LIGHT_INTENSITY);
                world.lights.insert(name, level.clamp(Fixed::ZERO, brightest));
            }
            Command::SetFlag(name, value) => self.progress.set_flag(&name.to_lowercase(), value.into()),
            Command::SetFlagTo(name, value) => self.progress.set_flag(&name.to_lowercase(), value),
            Command::GiveKey(key) => drop(self.progress.keys.insert(key.to_lowercase())),
            Command::Toast(words) => match world.texts.get(Name::of(&words)) {
                Some(text) => self.presentation.toast_text(text.clone()),
                None => self.presentation.toast(words),
            },
            Command::Fade(ticks) => self.presentation.fade = Some(Fade::new(Number::from(ticks).whole())),
            Command::Link(sprite, to) => {
                if let Some(actor) = world.entities.get_mut(sender) {
                    actor.set_link(Some((sprite.to_lowercase(), to)));
                }
            }
            Command::Win => self.progress.won = true,
            Command::Sound(sound, at) => {
                let own = world.entities.get(world.player).is_some_and(|player| player.body.at == at);
                self.presentation.cue(Cue {
                    sound: sound.to_lowercase(),
                    at: (!own).then_some(at),
                    on: None,
                    of_cutscene: false,
                });
            }
            Command::Music(sound) => {
                world.music = Some(sound.to_lowercase()).filter(|sound| !sound.is_empty())
            }
            Command::Cutscene(name) => self.start_cutscene(name)?,
            Command::Dialogue(name) => self.start_dialogue(name)?,
            Command::Travel(place) => {
                let (room, spawn) = place.split_once('/').unwrap_or((&place, embercast_world::Room::START));
                self.sequences.travel(room, spawn);
            }
            Command::TakeKey(key) => drop(self.progress.keys.remove(&key.to_lowercase())),
            Command::Flash(ticks) => {
                self.presentation.feedback.flash = Number::from(ticks).whole().max(0).unsigned_abs()
            }
            Command::Tint(colour, ticks, from) => {
                let from = world.entities.get(from).map(|source| source.body.at);
                let tint = |colour| Tint { colour, from, fading: Countdown::new(ticks) };
                self.presentation.feedback.tint = Colour::parse(&colour).map(tint);
            }
            Command::MarkSight(ticks) => self.presentation.feedback.sight_mark = Countdown::new(ticks),
            Command::SlideWall(cell, way, amount) => world.slide_wall(cell, way, amount),
        }
        Ok(())
    }

    /// Tells an entity of the room's file that all of those are in place.
    pub(crate) fn greet(&mut self, entity: Entity) -> Outcome {
        self.deliver(entity, Message::Signal(PLACED), Entity::NOBODY)?;
        self.carry_out()
    }

    /// The same for one that a cell has just been set with. It hears at the end of the turn.
    pub(crate) fn greet_later(&mut self, entity: Entity) {
        let cause = Cause::callback(Entity::NOBODY, "a cell that was set");
        self.orders.push_back((cause, Order::Command(Command::Signal(entity, PLACED))));
    }

    /// The player can't leave the room that way, so he dies instead.
    fn remove(&mut self, cause: Cause, entity: Entity) -> Outcome {
        if entity == self.world.player {
            return self.damage(cause, entity, LETHAL, Name::NONE);
        }
        self.discard(entity, |world| format!("removed by {}", cause.who_and_what(world)))
    }

    /// Takes the player out of a room that he leaves. What he carries lets go when the room next runs.
    pub(crate) fn dismiss_player(&mut self) -> Outcome {
        let player = std::mem::take(&mut self.world.player);
        self.discard(player, |_| "left through a portal".into())?;
        self.carry_out()
    }

    fn discard(&mut self, entity: Entity, why: impl FnOnce(&World) -> String) -> Outcome {
        let Some(visiting) = self.world.entities.live(entity).map(|actor| actor.visiting) else {
            return Ok(());
        };
        self.tell(entity, why);
        self.world.discard(entity);
        visiting.map_or(Ok(()), |cell| self.tile_event(cell, Some(TileEvent::Leave), entity))
    }

    fn teleport(
        &mut self,
        entity: Entity,
        at: Vec3,
        facing: Angle,
        find: fn(&World, &Actor, Vec3) -> Option<Vec3>,
    ) {
        let Some(actor) = self.world.entities.live(entity) else { return };
        let Some(at) = find(self.world, actor, at) else {
            return self.tell(entity, |_| "was not teleported: it does not fit there".into());
        };
        self.world.put(entity, at);
        self.world.entities[Entities::slot_of(entity)].turn_to(facing);
        self.presentation.jumped |= entity == self.world.player;
    }

    fn attach(&mut self, entity: Entity, carrier: Entity) {
        if self.world.entities.get(entity).is_none_or(|actor| actor.body.attached == carrier) {
            return;
        }
        let done = self.world.entities.attach(entity, carrier);
        self.tell(entity, |world| match (done, carrier) {
            (true, Entity::NOBODY) => "let go".into(),
            (true, _) => format!("attached to {}", world.label(carrier)),
            (false, _) => format!("was not attached to {}: that would be a loop", world.label(carrier)),
        });
    }
}
