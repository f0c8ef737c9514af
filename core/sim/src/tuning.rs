//! What a project's `game.toml` changes of the kinds and the HUD, and what a kind's fields start as.

use std::sync::Arc;

use embercast_script::{
    Builtin, Catalog, Context, Expr, HudItem, Kind, KindCopy, Place, Program, Role, Setting, Store,
};
use embercast_world::{
    self as file, Problem, Problems, ProjectRules, Source, Span, Tuning, TuningTable, Var, unknown,
};
use gameplay_api::{Entity, Type, Value};

use crate::given::{GivenValue, Misfit, Receiver};
use crate::names::{name_of_text, spelt};
use crate::{Mods, Skill};

fn blame(project: &ProjectRules, span: &Span, message: String) -> Problem {
    match &project.source {
        Some(source) => source.problem(span.clone(), message),
        None => Problem::in_file("game.toml", message),
    }
}

/// Each entry of the tables that mods declare, with what one such is called.
fn entries<'a>(mods: &'a Mods, project: &'a ProjectRules) -> Result<Vec<(&'a str, &'a Tuning)>, Problems> {
    let mut entries = Vec::new();
    let mut problems = Problems::default();
    for TuningTable { name, tunings } in &project.tables {
        let Some(table) = mods.kind_tables().iter().find(|table| table.name == name.value) else {
            let declared = mods.kind_tables().iter().map(|table| table.name.as_str());
            let known = project.own_keys.iter().copied().chain(declared);
            problems.push(blame(project, &name.span, unknown("key", name, known)));
            continue;
        };
        for tuning in tunings.iter().filter(|tuning| tuning.vars.is_none()) {
            let message =
                format!("expected a table for one {}, as in `[{}.{}]`", table.noun, table.name, table.like);
            problems.push(blame(project, &tuning.kind.span, message));
        }
        entries.extend(tunings.iter().map(|tuning| (table.noun.as_str(), tuning)));
    }
    problems.or(entries)
}

/// Checks the scripts, with a kind added for each entry that the project makes `like` another.
pub(crate) fn compile(
    mods: &Mods,
    scripts: &[Arc<Source>],
    project: Option<&ProjectRules>,
) -> Result<Program, Problems> {
    let program = Program::compile(&mods.catalog, scripts)?;
    let Some((project, source)) = project.and_then(|it| Some((it, it.source.as_ref()?))) else {
        return Ok(program);
    };
    let is_word = |name: &str| {
        name.starts_with(char::is_alphabetic) && name.chars().all(|c| c.is_alphanumeric() || c == '_')
    };
    let mut copies = Vec::new();
    let mut problems = Problems::default();
    for (noun, Tuning { kind, like, .. }) in entries(mods, project)? {
        let Some(like) = like else { continue };
        let (span, message) = if !program.kind_names.contains_key(like.as_str()) {
            (&like.span, unknown(noun, like, program.kind_names.keys().map(String::as_str)))
        } else if program.kind_names.contains_key(kind.as_str()) {
            (&kind.span, format!("there is a kind `{}` already; leave `like` out to change it", kind.value))
        } else if !is_word(kind) {
            (&kind.span, format!("a {noun}'s name is one word, of letters, digits and `_`"))
        } else {
            copies.push(KindCopy { source: source.clone(), name: kind.clone(), parent: like.clone() });
            continue;
        };
        problems.push(blame(project, span, message));
    }
    problems.or(())?;
    if copies.is_empty() { Ok(program) } else { Program::compile_with(&mods.catalog, scripts, &copies) }
}

/// Gives the project's values to the kinds, in place of their scripts'.
pub(crate) fn apply(
    program: &mut Program,
    mods: &Mods,
    hero: usize,
    project: &ProjectRules,
) -> Result<(), Problems> {
    let mut problems = Problems::default();
    let mut tuned = Vec::new();
    for (noun, Tuning { kind, vars, .. }) in entries(mods, project)? {
        match program.kind_names.get(kind.as_str()) {
            Some(index) => tuned.extend(vars.iter().map(|vars| (*index, vars))),
            None => {
                let message = unknown(noun, kind, program.kind_names.keys().map(String::as_str));
                problems.push(blame(project, &kind.span, format!("{message}; a new one needs `like`")));
            }
        }
    }
    let source = project.source.clone().unwrap_or_else(|| Source::new("game.toml", ""));
    for (index, vars) in tuned.into_iter().chain([(hero, &project.player)]) {
        let misfits = tune(program, index, vars, &source);
        problems.extend(misfits.into_iter().map(|misfit| blame(project, &misfit.span, misfit.to_string())));
    }
    problems.or(())
}

/// Gives a kind other first values, and gives what is wrong with them.
fn tune(program: &mut Program, index: usize, vars: &[Var], source: &Arc<Source>) -> Vec<Misfit> {
    let kind = &program.kinds[index];
    let entity = |name: &file::Name| Err(Misfit::new(&name.span, "only a room can name an entity".into()));
    let (given, misfits) =
        Receiver { program, owner: &kind.name, fields: &kind.fields, entity: &entity }.read(vars);
    for GivenValue { field, values, texts, span } in given {
        let declared = program.field(field);
        let is_sprite = declared.name.ends_with("sprite") || declared.name == "weapon.decal";
        let value = match declared.initial.ty() {
            ty @ (Type::List(_) | Type::Map(..)) => {
                Expr::collection(ty, &values, source.clone(), span.clone())
            }
            _ => values[0].into(),
        };
        let kind = &mut program.kinds[index];
        for text in texts {
            program.spellings.entry(name_of_text(text)).or_insert_with(|| spelt(text));
            if is_sprite { &mut kind.other_sprites } else { &mut kind.spawns }.push(name_of_text(text));
        }
        match kind.settings.iter_mut().find(|setting| setting.field == field) {
            Some(setting) => setting.value = value,
            None => kind.settings.insert(0, Setting { field, value }),
        }
    }
    misfits
}

/// The HUD's items: those that the project lists, or else the mods'.
pub(crate) fn hud(
    catalog: &Catalog,
    program: &Program,
    hero: usize,
    project: Option<&ProjectRules>,
) -> Result<Vec<HudItem>, Problems> {
    let Some((project, listed)) = project.and_then(|project| Some((project, project.hud.as_ref()?))) else {
        let peaceful = project.is_some_and(|project| project.peaceful);
        return Ok(catalog.hud.iter().filter(|item| !(peaceful && item.warlike)).cloned().collect());
    };
    let fields = program.kinds[hero].fields.iter().map(|field| program.field(*field));
    let numbers = fields.filter(|field| field.initial.ty() == Type::Number).map(|field| field.name.as_str());
    let mut problems = Problems::default();
    let item = |name: &file::Name| {
        let own = numbers.clone().any(|known| known == name.value).then(|| HudItem {
            field: name.value.clone(),
            label: name.replace(['_', '.'], " "),
            most: None,
            warlike: false,
        });
        let found = catalog.hud.iter().find(|item| item.field == name.value).cloned().or(own);
        let message = || unknown("number of the player's,", name, numbers.clone().chain(["health"]));
        problems.keep(found.ok_or_else(|| blame(project, &name.span, message())))
    };
    let items = listed.iter().filter_map(item).collect();
    problems.or(items)
}

/// What a kind's fields start as, if all that depends on a room is taken for zero. So is `skill`, with none.
pub(crate) fn template(
    program: &Program,
    kind: &Kind,
    skill: Option<Skill>,
    store: &mut Store,
) -> Box<[Value]> {
    store.start_counting();
    let values = kind.fields.iter().map(|field| program.field(*field).initial).collect();
    let mut nowhere = Nowhere { kind, values, skill, store };
    for setting in &kind.settings {
        let value = setting.value.eval(&mut nowhere).ok();
        let place = kind.slot(setting.field).map(|slot| &mut nowhere.values[slot]);
        if let Some((place, value)) = place.zip(value).filter(|(place, value)| place.ty() == value.ty()) {
            *place = value;
        }
    }
    nowhere.values
}

/// A kind with no entity and no room.
struct Nowhere<'a> {
    kind: &'a Kind,
    values: Box<[Value]>,
    skill: Option<Skill>,
    store: &'a mut Store,
}

impl Context for Nowhere<'_> {
    type Fault = Problem;

    fn role(&self, _: Role) -> Entity {
        Entity::NOBODY
    }

    fn get(&self, of: Option<Entity>, place: Place) -> Value {
        let slot = if let (None, Place::Field(field)) = (of, place) { self.kind.slot(field) } else { None };
        slot.map_or(0.into(), |slot| self.values[slot])
    }

    fn set(&mut self, _: Option<Entity>, _: Place, _: Value) {}

    fn builtin(&mut self, builtin: Builtin, _: &[Value]) -> Result<Value, Problem> {
        Ok(self.skill.filter(|_| matches!(builtin, Builtin::Skill)).map_or(0, |skill| skill as i32).into())
    }

    fn store(&mut self) -> &mut Store {
        self.store
    }

    fn function(&mut self, _: usize, _: &[Value]) -> Result<Value, Problem> {
        Ok(0.into())
    }
}
