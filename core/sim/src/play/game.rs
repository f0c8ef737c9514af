//! Runs the script of the game as a whole, and tells all who want to know when the player enters or leaves a room.

use embercast_script::{GameEvent, GameRule, Trigger};
use gameplay_api::{Entity, Number, Value};

use super::machine::Message;
use super::{Cause, Invocation, Owner, Play};
use crate::fault::Outcome;
use crate::world::Entities;

/// A place in a room hook's pair of callbacks, and its name.
type Crossing = (usize, &'static str);
const ARRIVE: Crossing = (0, "arrive");
const DEPART: Crossing = (1, "depart");

impl<'a> Play<'a> {
    /// Runs one of the game's rules, if its condition holds. What it orders waits for the end of the turn.
    pub(super) fn run_game_rule(
        &mut self,
        rule: &'a GameRule,
        other: Entity,
        locals: &mut Vec<Value>,
    ) -> Outcome {
        let owner = Owner::Entity(self.world.player);
        self.cause = Cause::game(self.world.player, rule);
        if self.holds_with(owner, other, rule.condition.as_ref(), locals)? {
            self.run_with(owner, other, &rule.actions, locals)?;
        }
        Ok(())
    }

    /// The same for all the rules on an event, in the order of loading.
    #[inline]
    pub(super) fn tell_game(&mut self, other: Entity, is_event: impl Fn(&GameEvent) -> bool) -> Outcome {
        let rules = self.rules.game_rules().filter(|rule| is_event(&rule.event));
        rules.into_iter().try_for_each(|rule| self.run_game_rule(rule, other, &mut Vec::new()))
    }

    /// The game's own turn, which is the last of a tick.
    pub(super) fn tick_game(&mut self) -> Outcome {
        let rules = self.rules;
        let player = self.world.player;
        let Some(game) = &rules.program.game else { return Ok(()) };
        let hero = &mut self.world.entities[Entities::slot_of(player)];
        let ticks = hero.field(rules, game.ticks).map_or(0, i32::from).saturating_add(1);
        hero.set_field(rules, game.ticks, ticks.into());
        for rule in &game.rules {
            let is_due = match &rule.event {
                _ if !self.goes_on() => false,
                GameEvent::Tick => true,
                GameEvent::After(period) => {
                    ticks % Number::from(self.eval(Owner::Entity(player), player, period)?).whole().max(1)
                        == 0
                }
                _ => false,
            };
            if is_due {
                self.run_game_rule(rule, player, &mut Vec::new())?;
                self.carry_out()?;
            }
        }
        Ok(())
    }

    /// The player has just been put in the room.
    pub(crate) fn announce_arrival(&mut self) -> Outcome {
        // A room that sends him on at once needs a fade of its own, and a dialogue should not wait in the dark.
        let fading_in = self.sequences.passage.take();
        let was_talking = self.sequences.talk.is_some();
        let rules = self.rules;
        let player = self.world.player;
        if let Some(game) = &rules.program.game {
            let hero = &mut self.world.entities[Entities::slot_of(player)];
            if !hero.field(rules, game.started).is_some_and(Value::is_true) {
                hero.set_field(rules, game.started, true.into());
                self.tell_game(player, |event| matches!(event, GameEvent::Start))?;
                self.carry_out()?;
            }
        }
        self.tell_game(player, |event| matches!(event, GameEvent::Arrive))?;
        self.announce(ARRIVE, Message::Arrive)?;
        if self.sequences.passage.is_none() && self.sequences.talk.is_some() == was_talking {
            self.sequences.passage = fading_in;
        }
        Ok(())
    }

    /// He is about to be taken out of it.
    pub(crate) fn announce_departure(&mut self) -> Outcome {
        self.close_screens_on_leaving()?;
        self.tell_game(self.world.player, |event| matches!(event, GameEvent::Depart))?;
        self.announce(DEPART, Message::Depart)
    }

    /// Tells the mods, the player, and then the other entities.
    fn announce(&mut self, (which, title): Crossing, message: Message) -> Outcome {
        let rules = self.rules;
        let entity = self.world.player;
        self.carry_out()?;
        for (index, declared) in rules.mods.catalog.room_hooks.iter().enumerate() {
            self.cause = Cause::callback(entity, &declared.name);
            let about = Invocation {
                owner: declared.owner,
                title: (&declared.name, title),
                entity,
                fields: &rules.program.room_hook_fields[index],
                ..Invocation::default()
            };
            self.invoke(rules.mods.room_hooks[index][which], &about)?;
            self.carry_out()?;
        }
        let listens = |(trigger, _): &(Trigger, usize)| matches!(trigger, Trigger::Arrive | Trigger::Depart);
        let others = self
            .world
            .entities
            .iter()
            .filter(|it| it.handle != entity && it.state(rules).exits.iter().any(listens));
        let listeners: Vec<Entity> = [entity].into_iter().chain(others.map(|actor| actor.handle)).collect();
        for listener in listeners {
            self.deliver(listener, message, entity)?;
            self.carry_out()?;
        }
        Ok(())
    }
}
