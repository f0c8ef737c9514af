//! Takes health from an entity, as much as the mods' hooks leave of the damage.

use gameplay_api::abi::{EcCallback, EcValue};
use gameplay_api::{Entity, Number, Value};

use super::host::Invocation;
use super::machine::Message;
use super::{Cause, Play};
use crate::fault::Outcome;
use crate::world::Entities;

/// Damage that nothing lives through. It is how an entity is killed outright, so no hook can change it.
pub(super) const LETHAL: Number = Number(i64::MAX);

/// Damage on its way.
#[derive(Clone, Copy)]
struct Damage {
    victim: Entity,
    dealer: Entity,
    amount: Number,
}

impl Play<'_> {
    pub(super) fn damage(&mut self, cause: Cause, victim: Entity, amount: Number) -> Outcome {
        if self.world.entities.live(victim).is_none_or(|actor| actor.health() == Number::ZERO) {
            return Ok(());
        }
        let hooks = &self.rules.mods.damage_hooks;
        let mut damage = Damage { victim, dealer: cause.doer(), amount };
        for (index, hook) in hooks.iter().enumerate().filter(|_| amount != LETHAL) {
            if damage.amount > Number::ZERO
                && let Some(Value::Number(changed)) = self.run_hook(index, hook.before, "before", damage)?
            {
                damage.amount = changed;
            }
        }
        if damage.amount <= Number::ZERO {
            return Ok(());
        }
        let actor = &mut self.world.entities[Entities::slot_of(victim)];
        actor.set_health(Number(actor.health().0 - damage.amount.0));
        let left = actor.health();
        self.tell(victim, |world| format!("hurt by {}; {left} health left", cause.who_and_what(world)));
        for (index, hook) in hooks.iter().enumerate() {
            self.run_hook(index, hook.after, "after", damage)?;
        }
        self.deliver(victim, if left > Number::ZERO { Message::Hurt } else { Message::Die }, damage.dealer)
    }

    fn run_hook(
        &mut self,
        index: usize,
        callback: EcCallback,
        title: &str,
        damage: Damage,
    ) -> Outcome<Option<Value>> {
        let rules = self.rules;
        let declared = &rules.mods.catalog.damage_hooks[index];
        self.cause = Cause::callback(damage.victim, &declared.name);
        let arguments = [Value::from(damage.amount), damage.dealer.into()].map(EcValue::from);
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
