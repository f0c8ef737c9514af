//! Checks the `game` blocks, which are the script of the game as a whole.

use std::collections::BTreeMap;

use gameplay_api::Type;

use super::functions::Home;
use super::machine::origin;
use super::scope::GAME_PREFIX;
use super::{Checker, Lineage, Owner, Scope, Site, members};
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
        self.doubt_shared_variables(blocks);
        Some(scope)
    }

    /// Warns of each variable that two mods declare, where the later needs no mod that does.
    fn doubt_shared_variables(&mut self, blocks: &Lineage) {
        let mut declared = BTreeMap::<&str, Vec<(Site, usize)>>::new();
        for (site, member) in members(blocks) {
            let (Member::Variable { name, .. }, Some(owner)) = (member, site.owner) else { continue };
            let earlier = declared.entry(name).or_default();
            if !earlier.iter().any(|(other, _)| self.sees(site.owner, other.owner))
                && let Some(&(first @ Site { owner: Some(stranger), .. }, offset)) = earlier.first()
            {
                let [own, stranger] = [owner, stranger].map(|place| &self.catalog.mods[place].id);
                let file = first.source.path().display();
                let line = first.source.line_of(offset);
                let message = format!(
                    "mod `{stranger}` declares `{GAME_PREFIX}{name}` too, in {file} at line {line}, so the two mods \
                     share it; call this one `{own}_{name}`, or need that mod",
                    name = name.value,
                    own = own.replace('-', "_"),
                );
                self.program.warnings.push(site.written(&name.span).problem(message));
            }
            earlier.push((site, name.span.start));
        }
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
                written: site.written(span),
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
