//! Checks a tile type.

use embercast_world::Paint;

use super::functions::Home;
use super::machine::origin;
use super::{Checker, Lineage, Owner, members};
use crate::parse::{Member, Trigger};
use crate::{Handler, Tile, TileEvent};

impl Checker<'_> {
    pub(super) fn tile(&mut self, lineage: &Lineage) -> Tile {
        let mut scope = self.variables(Owner::Tile, lineage);
        let mut tile = Tile { name: lineage[lineage.len() - 1].1.name.value.clone(), ..Tile::default() };
        for (site, member) in members(lineage) {
            match member {
                Member::Is(look) => {
                    let advice = "expected a texture's name, or a colour such as \"#3060c0\"";
                    tile.paint = Paint::parse(look).or_else(|| self.refuse(site, &look.span, advice));
                }
                Member::Props(names) => tile.properties = self.properties(site, names),
                Member::Behaviour(name) => {
                    tile.behaviour = self.find(site, name, self.catalog.behaviours.iter())
                }
                Member::Handler(rule) => {
                    let event = match &*rule.trigger {
                        Trigger::Signal(name) => TileEvent::Signal(self.name(name)),
                        Trigger::Plain("enter") => TileEvent::Enter,
                        Trigger::Plain("leave") => TileEvent::Leave,
                        Trigger::Plain("use") => TileEvent::Use,
                        Trigger::Plain("shot") => TileEvent::Shot,
                        _ => TileEvent::Stay,
                    };
                    let (condition, actions) = self.rule(site, &mut scope, rule);
                    let origin = origin(site, rule.trigger.span.start);
                    tile.handlers.push(Handler { event, condition, actions, origin });
                }
                _ => {}
            }
        }
        self.all_functions(&mut scope, Home::Own);
        self.refuse_clashes(lineage, &scope);
        Tile {
            former_fields: self.former_fields(&scope),
            fields: scope.sorted_fields(),
            settings: scope.settings,
            spawns: scope.spawns,
            acts: scope.acts,
            room_names: scope.room_names,
            ..tile
        }
    }
}
