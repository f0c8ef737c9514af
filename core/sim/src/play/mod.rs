//! One tick of play in a room. This file decides whose turn it is.

mod cause;
mod changes;
mod contact;
mod damage;
mod fade;
mod game;
mod globals;
mod host;
mod machine;
mod orders;
mod screens;
mod scripting;
mod sequences;
mod spawning;
mod tiles;
mod turn;
mod waiting;

use std::collections::VecDeque;

use cause::Cause;
use contact::Contact;
use embercast_script::FieldId;
pub(crate) use fade::Fade;
use gameplay_api::abi::EcInput;
use gameplay_api::{Entity, Value};
pub(crate) use globals::{Globals, Presentation, Progress};
use host::Invocation;
pub use host::{name_running_mod, steps_of_call};
use orders::Order;
pub(crate) use screens::OpenScreens;
pub use scripting::Reader;
pub(crate) use sequences::{Destination, Sequences};
pub(crate) use waiting::WAIT_LIMIT;

use crate::fault::Outcome;
use crate::rig::Rig;
use crate::trace::Trace;
pub(crate) use crate::world::Owner;
use crate::world::{Entities, Lookahead, Slots, World};
use crate::{Input, Rules};

/// A room, with all else that its entities can read and change.
pub(crate) struct Play<'a> {
    pub(crate) rules: &'a Rules,
    pub(crate) world: &'a mut World,
    pub(crate) progress: &'a mut Progress,
    pub(crate) presentation: &'a mut Presentation,
    pub(crate) trace: &'a mut Trace,
    pub(crate) sequences: &'a mut Sequences,
    pub(crate) rig: &'a mut Rig,
    input: Input,
    input_for_mods: EcInput,
    /// Whether the fields of a cell that has just been set are being worked out.
    is_setting_cell: bool,
    /// What is running now.
    cause: Cause<'a>,
    /// What waits for the end of this turn.
    orders: VecDeque<(Cause<'a>, Order)>,
    /// Whom the present entity's active areas touch.
    contacts: Vec<Contact>,
    /// Room for a controller's arguments, kept from one call to the next.
    overrides: Vec<(FieldId, Value)>,
    /// Whether first values are being worked out.
    is_initialising: bool,
}

impl<'a> Play<'a> {
    pub(crate) fn new(rules: &'a Rules, world: &'a mut World, globals: &'a mut Globals) -> Self {
        let Globals { progress, presentation, trace, sequences, rig } = globals;
        world.store.start_counting();
        Self {
            rules,
            world,
            progress,
            presentation,
            trace,
            sequences,
            rig,
            input: Input::default(),
            input_for_mods: EcInput::default(),
            is_setting_cell: false,
            cause: Cause::default(),
            orders: VecDeque::new(),
            contacts: Vec::new(),
            overrides: Vec::new(),
            is_initialising: false,
        }
    }

    pub(crate) fn set_input(&mut self, input: &Input) {
        self.input = *input;
        self.input_for_mods = input.into();
    }

    /// Runs the waits that are over, the player, the other entities, the woken cells, the mods' game ticks and the
    /// game's script, until the gate shuts.
    pub(crate) fn tick(&mut self) -> Outcome {
        if !self.world.waits.is_empty() {
            self.tick_waits()?;
        }
        let mut waiting = self.world.awake();
        self.turn_after_carriers(self.world.player, &mut waiting)?;
        let mut lookahead = Lookahead::start(self.world, &waiting);
        let mut slot = 0;
        while let Some(next) = waiting.first_from(slot) {
            slot = next;
            if let Some(lookahead) = &mut lookahead {
                lookahead.advance(self.world, &waiting, slot);
            }
            let actor = &self.world.entities[slot];
            if actor.body.attached == Entity::NOBODY {
                self.turn_at_gate(slot, &mut waiting)?;
            } else {
                self.turn_after_carriers(actor.handle, &mut waiting)?;
            }
        }
        self.world.tick_glides();
        self.tick_cells()?;
        let mods = &*self.rules.mods;
        let program = &self.rules.program;
        for (index, &(owner, callback)) in mods.game_ticks.iter().enumerate() {
            if self.goes_on() {
                let name = mods.catalog.game_ticks[index].name.as_str();
                let entity = self.world.player;
                self.cause = Cause::callback(entity, name);
                let title = (name, "game tick");
                let fields = &program.tick_fields[index];
                self.invoke(callback, &Invocation { owner, title, entity, fields, ..Invocation::default() })?;
                self.carry_out()?;
            }
        }
        self.tick_game()?;
        if self.rules.collects_entities && !self.world.discarded[0].is_empty() {
            self.world.drop_removed_from_collections();
        }
        self.world.sweep();
        Ok(())
    }

    /// The gate, between the steps of a tick and between entities.
    #[inline]
    fn goes_on(&self) -> bool {
        !self.sequences.blocks()
            && self.world.entities.get(self.world.player).is_some_and(|player| player.body.health > 0)
    }

    fn turn_after_carriers(&mut self, entity: Entity, waiting: &mut Slots) -> Outcome {
        let carriers = self.world.entities.carriers(entity).map(|carrier| Entities::slot_of(carrier.handle));
        let first: Vec<usize> = carriers.take_while(|slot| waiting.has(*slot)).collect();
        for slot in first.into_iter().rev().chain([Entities::slot_of(entity)]) {
            self.turn_at_gate(slot, waiting)?;
        }
        Ok(())
    }

    #[inline]
    fn turn_at_gate(&mut self, slot: usize, waiting: &mut Slots) -> Outcome {
        waiting.remove(slot);
        if self.goes_on() { self.turn(slot) } else { Ok(()) }
    }

    /// Adds a line about an entity to the trace, if that is being kept.
    #[inline]
    pub(crate) fn tell(&mut self, entity: Entity, what: impl FnOnce(&World) -> String) {
        if self.trace.is_kept() {
            self.trace.add(&self.world.label_or_cell(entity, None), &what(self.world));
        }
    }
}
