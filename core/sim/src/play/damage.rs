//! Takes health from an entity, as much as the hooks of scripts and libraries leave of the damage.

use embercast_script::GameEvent;
use gameplay_api::abi::EcValue;
use gameplay_api::{Entity, Name, Number, Value};

use super::host::Invocation;
use super::machine::Message;
use super::{Cause, Play};
use crate::fault::Outcome;
use crate::mods::Callback;
use crate::world::Entities;

/// Damage that nothing lives through. It is how an entity is killed outright, so no hook can change it.
pub(super) const LETHAL: Number = Number(i64::MAX);

/// Damage on its way.
#[derive(Clone, Copy)]
struct Damage {
    victim: Entity,
    dealer: Entity,
    amount: Number,
    /// Its cause, such as `fire`.
    name: Name,
}

impl Damage {
    /// In the order of [`DAMAGE_LOCALS`](embercast_script::DAMAGE_LOCALS).
    fn locals(self) -> Vec<Value> {
        vec![self.amount.into(), self.name.into(), self.victim.into()]
    }

    fn is_left(self) -> bool {
        self.amount > Number::ZERO
    }
}

impl Play<'_> {
    pub(super) fn damage(&mut self, cause: Cause, victim: Entity, amount: Number, name: Name) -> Outcome {
        if self.world.entities.live(victim).is_none_or(|actor| actor.health() == Number::ZERO) {
            return Ok(());
        }
        let hooks = &self.rules.mods.damage_hooks;
        let mut damage = Damage { victim, dealer: cause.doer(), amount, name };
        if amount != LETHAL {
            let state = self.world.entities[Entities::slot_of(victim)].state_index();
            for owner in (0..self.rules.mods.list().len()).map(Some).chain([None]) {
                self.run_hooks_of(owner, state, &mut damage)?;
            }
        }
        if !damage.is_left() {
            return Ok(());
        }
        let actor = &mut self.world.entities[Entities::slot_of(victim)];
        actor.set_health(Number(actor.health().0 - damage.amount.0));
        let left = actor.health();
        self.tell(victim, |world| {
            let how = world.stage.spelling(name).map_or(String::new(), |name| format!(", with {name}"));
            format!("hurt by {}{how}; {left} health left", cause.who_and_what(world))
        });
        for (index, hook) in hooks.iter().enumerate() {
            self.run_hook(index, hook.after, "after", damage)?;
        }
        if left > Number::ZERO {
            return self.deliver(victim, Message::Hurt, damage.dealer);
        }
        self.deliver(victim, Message::Die, damage.dealer)?;
        if self.world.entities[Entities::slot_of(victim)].health() > Number::ZERO {
            return Ok(());
        }
        self.tell_game(victim, |event| matches!(event, GameEvent::Die))
    }

    /// Lets one mod, or with none the project, change the damage: its library, its game's script, and then what it
    /// adds to the victim's kind, in the `state` that the damage found.
    fn run_hooks_of(&mut self, owner: Option<usize>, state: usize, damage: &mut Damage) -> Outcome {
        let rules = self.rules;
        for (index, hook) in rules.mods.damage_hooks.iter().enumerate() {
            if Some(rules.mods.catalog.damage_hooks[index].owner) == owner
                && damage.is_left()
                && let Some(Value::Number(changed)) = self.run_hook(index, hook.before, "before", *damage)?
            {
                damage.amount = changed;
            }
        }
        for rule in rules.game_rules().filter(|rule| rule.owner == owner) {
            if matches!(rule.event, GameEvent::Damage) && damage.is_left() {
                let mut locals = damage.locals();
                self.run_game_rule(rule, damage.dealer, &mut locals)?;
                damage.amount = locals[0].into();
            }
        }
        let slot = Entities::slot_of(damage.victim);
        let kind = rules.kind(self.world.entities[slot].kind);
        for &index in &kind.states[state].damage_hooks {
            let transition = &kind.transitions[index];
            // Once one has changed the state, only those that stay in any state still apply.
            let applies = transition.to.is_none() || self.world.entities[slot].state_index() == state;
            if transition.owner == owner && applies && damage.is_left() {
                let mut locals = damage.locals();
                self.try_transition_with(slot, index, damage.dealer, &mut locals)?;
                damage.amount = locals[0].into();
            }
        }
        Ok(())
    }

    fn run_hook(
        &mut self,
        index: usize,
        callback: Callback,
        title: &str,
        damage: Damage,
    ) -> Outcome<Option<Value>> {
        let rules = self.rules;
        let declared = &rules.mods.catalog.damage_hooks[index];
        self.cause = Cause::callback(damage.victim, &declared.name);
        let arguments =
            [Value::from(damage.amount), damage.dealer.into(), damage.name.into()].map(EcValue::from);
        let about = Invocation {
            owner: declared.owner,
            title: (&declared.name, title),
            entity: damage.victim,
            fields: &rules.program.hook_fields[index],
            arguments: &arguments,
            ..Invocation::default()
        };
        Ok(self.invoke(callback, &about)?.1.checked())
    }
}
