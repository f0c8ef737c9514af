//! Checks a kind's body, animations and states.

use embercast_world::Look;
use gameplay_api::{Fixed, Name, Number, Type};

use super::functions::Home;
use super::{Checker, Lineage, Scope, Site, bare, members};
use crate::parse::{self, Member, Using, Word};
use crate::{
    Animation, Area, ControllerUse, Expr, Kind, KindState, Mention, Mentioned, Setting, Sleep, Track,
};

/// The most states that a kind may have.
const STATE_LIMIT: usize = 256;
/// The most controllers that a state may have: one bit of a word for each one's event.
const CHAIN_LIMIT: usize = u32::BITS as usize;
/// The state of a kind that declares none, and the animation of a state that names none.
const IDLE: &str = "idle";

impl Checker<'_> {
    pub(super) fn kind(&mut self, lineage: &Lineage, mut scope: Scope) -> Kind {
        let mut kind = Kind {
            name: lineage[lineage.len() - 1].1.name.value.clone(),
            lineage: lineage.iter().map(|(_, definition)| Name::of(&definition.name)).collect(),
            half_width: Fixed::from_int(16),
            height: Fixed::from_int(32),
            step: Fixed::from_int(16),
            health: Number::from_int(100),
            ..Kind::default()
        };
        let mut shared_areas = Vec::new();
        let mut glow = None;
        for (site, member) in members(lineage) {
            match member {
                Member::Sprite(name) => {
                    self.mention_sprite(site, name);
                    kind.sprite = Some(name.value.clone()).filter(|name| name != "none");
                }
                Member::Look(look, textures) => {
                    let mention = |name: &Word| Mention {
                        what: Mentioned::Texture,
                        name: name.clone(),
                        source: site.source.clone(),
                    };
                    self.program.mentions.extend(textures.iter().map(mention));
                    kind.look = look.clone();
                }
                Member::Shadow(shadow) => kind.shadow = Some(*shadow),
                Member::Body(half_width, height) => (kind.half_width, kind.height) = (*half_width, *height),
                Member::Texels(texels) => kind.texels_per_cell = Some(*texels),
                Member::Step(step) => kind.step = *step,
                Member::Health(health) => kind.health = *health,
                Member::Cast(name) => kind.cast = self.name(name),
                Member::Glow(own) => glow = Some(*own),
                Member::Solid(exceptions) => {
                    kind.solid = true;
                    kind.lets_through = self.known_casts(site, exceptions);
                }
                Member::Floats => kind.floats = true,
                Member::Ghost => kind.ghost = true,
                Member::Restless => kind.restless = true,
                Member::KeepsTo(names) => kind.keeps_to = self.properties(site, names),
                Member::Area(area) => shared_areas.push((area.active, self.area(site, area))),
                Member::Animation(name, tracks) => {
                    tracks
                        .iter()
                        .flat_map(|track| &track.sprite)
                        .for_each(|it| self.mention_sprite(site, it));
                    let index = animation(&mut kind, name);
                    kind.animations[index] = timed(name, tracks);
                }
                _ => {}
            }
        }
        if matches!(kind.look, Look::Box { .. }) && sprite_comes_after_look(lineage) {
            kind.look = Look::Turning;
        }
        self.states(lineage, &mut scope, &mut kind);
        for state in &mut kind.states {
            state.glow = state.glow.or(glow);
            for (active, area) in &shared_areas {
                let areas = if *active { &mut state.active } else { &mut state.passive };
                if areas.iter().all(|own| own.name != area.name) {
                    areas.push(area.clone());
                }
            }
        }
        self.transitions(lineage, &mut scope, &mut kind);
        self.all_functions(&mut scope, Home::Own);
        self.refuse_clashes(lineage, &scope);
        Kind {
            former_fields: self.former_fields(&scope),
            former_states: self.former_states(lineage, &kind),
            fields: scope.sorted_fields(),
            settings: scope.settings,
            variables: scope.variables,
            kept: scope.kept,
            retained: scope.retained,
            acts: scope.acts,
            spawns: scope.spawns,
            other_sprites: scope.sprites,
            room_names: scope.room_names,
            ..kind
        }
    }

    /// A child's state takes the place of its parent's of the same name.
    fn states(&mut self, lineage: &Lineage, scope: &mut Scope, kind: &mut Kind) {
        for &(site, definition) in lineage {
            let mut own = Vec::new();
            for member in &definition.members {
                let Member::State(written @ parse::StateDefinition { name, .. }) = member else { continue };
                let state = self.state(site, scope, kind, written);
                match kind.states.iter().position(|known| known.name == name.value) {
                    _ if name.value == "any" => {
                        self.complain(site, &name.span, "`any` stands for every state; choose another name")
                    }
                    _ if own.contains(&&name.value) => {
                        self.complain(site, &name.span, format!("state `{}` is given twice", name.value));
                    }
                    Some(inherited) => kind.states[inherited] = state,
                    None if kind.states.len() < STATE_LIMIT => kind.states.push(state),
                    None => {
                        return self.complain(
                            site,
                            &name.span,
                            format!("this is over the limit of {STATE_LIMIT} states"),
                        );
                    }
                }
                own.push(&name.value);
            }
        }
        if kind.states.is_empty() {
            self.name(IDLE);
            let animation = animation(kind, IDLE);
            kind.states.push(KindState { name: IDLE.into(), animation, ..KindState::default() });
        }
    }

    fn state(
        &mut self,
        site: Site,
        scope: &mut Scope,
        kind: &mut Kind,
        written: &parse::StateDefinition,
    ) -> KindState {
        self.name(&written.name);
        let animation = animation(kind, written.animation.as_ref().map_or(IDLE, |name| name));
        let mut state = KindState { name: written.name.value.clone(), animation, ..KindState::default() };
        state.passable = written.passable;
        state.glow = written.glow;
        for using in &written.chain {
            let step = self.step(site, scope, using);
            let span = &using.controller.span;
            if state.chain.iter().any(|earlier| earlier.label == step.label) {
                self.complain(
                    site,
                    span,
                    format!("this state already uses `{}`; add `as NAME` to one", step.label),
                );
            } else if state.chain.len() == CHAIN_LIMIT {
                self.complain(
                    site,
                    span,
                    format!("this is over the limit of {CHAIN_LIMIT} controllers in a state"),
                );
            } else {
                state.chain.push(step);
            }
        }
        for area in &written.areas {
            if area.active { &mut state.active } else { &mut state.passive }.push(self.area(site, area));
        }
        state.sleep = written.sleep.as_ref().and_then(|length| match length.word() {
            Some(word) if word.value == "frame" => Some(Sleep::Frame),
            _ => self.typed(site, scope, length, Type::Number).map(|ticks| Sleep::Ticks(Expr(ticks))),
        });
        state
    }

    /// An unknown controller still takes its place in the chain, so that its events don't look like mistakes too.
    fn step(&mut self, site: Site, scope: &mut Scope, using: &Using) -> ControllerUse {
        let label = using.alias.as_ref().map_or(bare(&using.controller), |alias| alias).to_owned();
        let Some((controller, fields)) = self.controller(site, using) else {
            return ControllerUse { controller: 0, label, fields: Vec::new(), arguments: Vec::new() };
        };
        let prefix = format!("{label}.");
        let short = |name: &String| name.strip_prefix(&prefix).unwrap_or(name).to_owned();
        let names: Vec<String> = fields.iter().map(|field| short(&self.program.field(*field).name)).collect();
        let mut argument = |(name, value): &(Word, parse::Expr)| {
            let Some(index) = names.iter().position(|known| *known == short(name)) else {
                return self.unknown(
                    site,
                    &format!("argument of `{label}`,"),
                    name,
                    names.iter().map(String::as_str),
                );
            };
            let node = self.typed(site, scope, value, self.type_of(fields[index]))?;
            self.note_art(site, scope, fields[index], &node, value);
            Some(Setting { field: fields[index], value: Expr(node) })
        };
        let arguments = using.arguments.iter().filter_map(&mut argument).collect();
        ControllerUse { controller, label, fields, arguments }
    }

    pub(super) fn known_casts(&mut self, site: Site, casts: &[Word]) -> Vec<Name> {
        let known = std::mem::take(&mut self.program.casts);
        for cast in casts.iter().filter(|cast| !known.contains(&cast.value)) {
            self.unknown::<()>(site, "cast", cast, known.iter().map(String::as_str));
        }
        self.program.casts = known;
        casts.iter().map(|cast| self.name(cast)).collect()
    }

    fn area(&mut self, site: Site, area: &parse::Area) -> Area {
        Area {
            name: self.name(&area.name),
            casts: self.known_casts(site, &area.casts),
            attached_only: area.attached_only,
            size: area.size,
            offset: area.offset,
        }
    }
}

/// Whether a child has given itself a sprite, and left the look to a parent.
fn sprite_comes_after_look(lineage: &Lineage) -> bool {
    let last_with = |is_it: fn(&Member) -> bool| {
        lineage.iter().rposition(|(_, definition)| definition.members.iter().any(is_it))
    };
    last_with(|member| matches!(member, Member::Sprite(_)))
        > last_with(|member| matches!(member, Member::Look(..)))
}

/// The place of a kind's animation, which is added as a plain one if the script does not time it.
pub(super) fn animation(kind: &mut Kind, name: &str) -> usize {
    kind.animations.iter().position(|known| known.name == name).unwrap_or_else(|| {
        kind.animations.push(timed(name, &[]));
        kind.animations.len() - 1
    })
}

fn timed(name: &str, tracks: &[parse::Track]) -> Animation {
    let track = |track: &parse::Track| Track {
        sprite: track.sprite.as_ref().map(|sprite| sprite.value.clone()),
        frames: track.frames.as_ref().map_or(name, |frames| frames).to_owned(),
        keys: track.keys.clone(),
    };
    let longest = tracks.iter().filter_map(|track| track.keys.last()).map(|key| key.end).max();
    Animation {
        name: name.to_owned(),
        tracks: tracks.iter().map(track).collect(),
        ticks: longest.unwrap_or(Animation::PLAIN_TICKS),
    }
}
