//! Checks the `game` blocks, which are the script of the game as a whole.

use gameplay_api::Type;

use super::functions::Home;
use super::machine::origin;
use super::scope::GAME_PREFIX;
use super::{Checker, Lineage, Owner, Scope, members};
use crate::parse::{Member, Trigger};
use crate::{Expr, Field, GameEvent, GameRule, GameScript};

impl Checker<'_> {
    /// Declares the variables of all the blocks, if there are any.
    pub(super) fn game_variables(&mut self, blocks: &Lineage) -> Option<Scope<'static>> {
        blocks.first()?;
        let mut scope = Scope { is_game: true, ..Scope::new(Owner::Kind, "game") };
        let [ticks, started] = ["ticks", "started"].map(|name| {
            let field =
                Field { name: format!("{GAME_PREFIX}{name}"), help: String::new(), initial: 0.into() };
            let id = self.field(&field, None);
            scope.fields.insert(field.name, id);
            scope.kept.push(id);
            id
        });
        self.program.game = Some(GameScript { rules: Vec::new(), ticks, started });
        self.declare_members(blocks, &mut scope);
        Some(scope)
    }

    pub(super) fn game_rules(&mut self, blocks: &Lineage, scope: &mut Scope) {
        let mut rules = Vec::new();
        for (site, member) in members(blocks) {
            let Member::Handler(rule) = member else { continue };
            let event = match &*rule.trigger {
                Trigger::Signal(name) => Some(GameEvent::Signal(self.name(name))),
                Trigger::After(ticks) => {
                    self.typed(site, scope, ticks, Type::Number).map(Expr).map(GameEvent::After)
                }
                Trigger::Plain("start") => Some(GameEvent::Start),
                Trigger::Plain("arrive") => Some(GameEvent::Arrive),
                Trigger::Plain("depart") => Some(GameEvent::Depart),
                Trigger::Plain("damage") => Some(GameEvent::Damage),
                Trigger::Plain("die") => Some(GameEvent::Die),
                _ => Some(GameEvent::Tick),
            };
            let (condition, actions) = self.rule(site, scope, rule);
            let span = &rule.trigger.span;
            let origin = format!(
                "the game's `on {}` ({})",
                &site.source.text()[span.clone()],
                origin(site, span.start)
            );
            rules.extend(event.map(|event| GameRule {
                event,
                condition,
                actions,
                origin,
                owner: site.owner,
            }));
        }
        self.all_functions(scope, Home::Own);
        if let Some(game) = &mut self.program.game {
            game.rules = rules;
        }
    }

    /// Makes what the game's script has and needs the player's.
    pub(super) fn give_game_to(&self, hero: &mut Scope, game: &Scope) {
        game.fields.values().for_each(|field| self.include(hero, *field));
        let is_own = |field| hero.settings.iter().any(|setting| setting.field == field);
        let settings: Vec<_> =
            game.settings.iter().filter(|setting| !is_own(setting.field)).cloned().collect();
        hero.settings.splice(..0, settings);
        hero.variables.extend(&game.variables);
        hero.kept.extend(&game.kept);
        hero.retained.extend(&game.retained);
        hero.spawns.extend(&game.spawns);
        hero.sprites.extend(&game.sprites);
        hero.renamings.extend(game.renamings.iter().cloned());
    }
}
