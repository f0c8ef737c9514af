//! Reads one screen's file, and checks its values, conditions and actions against the scripts.

use std::sync::Arc;

use embercast_script::{Action, RoomChecker, Snippet};
use embercast_world::reader::{Item, Table};
use embercast_world::{Located, Name, Source, Span};
use gameplay_api::Type;

use crate::theme::{Borrowed, Changes, Style, Theme};
use crate::widget::{Asking, Condition, Effect, Naming, Pressing, Repeat, Showing, Widget, Wording};
use crate::{Borrowing, Command, LISTS, Press, Screen, VALUES};

/// The most items that can be one inside another.
const NESTING_LIMIT: usize = 16;
const CONTENT_KEYS: [&str; 5] = ["text", "picture", "thumbnail", "bar", "map"];
const BUTTON_KEYS: [&str; 7] = ["enabled", "help", "ask", "ask_if", "warning", "shortcut", "first"];

/// A name that expressions can read, and its type.
type Local = (String, Type);

/// What a file names or says that is for others to check or to gather.
#[derive(Debug, Default)]
pub(crate) struct Noted {
    pub(crate) borrowed: Borrowed,
    /// The screens that its buttons open.
    pub(crate) menus: Vec<Name>,
    pub(crate) actions: Vec<Name>,
    pub(crate) shortcuts: Vec<Name>,
    /// Each with its plural.
    pub(crate) texts: Vec<(Located<String>, Option<String>)>,
    /// The name of each button.
    pub(crate) buttons: Vec<String>,
    /// Where the first `do` or `menu` is.
    pub(crate) first_button: Option<Span>,
}

/// Where a file's items go, if they are not a screen of their own.
#[derive(Debug)]
pub(crate) struct Addition {
    pub(crate) screen: Name,
    pub(crate) after: Option<Name>,
}

/// A list that the item being read is inside.
#[derive(Clone, Copy)]
struct Around {
    /// Its name, if it is the engine's.
    list: Option<&'static str>,
    is_of_game: bool,
}

pub(crate) struct FileReader<'a> {
    pub(crate) checker: RoomChecker<'a>,
    pub(crate) noted: Noted,
    name: &'a str,
    /// What the names of its unnamed buttons start with.
    button_stem: String,
    source: &'a Arc<Source>,
    /// The engine's values, and then the names that the lists around the item give it.
    locals: Vec<Local>,
    around: Vec<Around>,
    nesting: usize,
}

fn located(item: Item<'_>) -> Option<Located<String>> {
    Some(Located { value: item.text()?.to_owned(), span: item.span() })
}

fn reads_facts(snippet: &Snippet) -> bool {
    snippet.locals.iter().any(|place| *place < VALUES.len())
}

/// The first of the engine's values that some actions name.
fn fact_in(code: &str) -> Option<&'static str> {
    let code = code.to_lowercase();
    let starts_name = |at: usize| !code[..at].ends_with(|c: char| c.is_alphanumeric() || "_.".contains(c));
    VALUES.iter().map(|(name, _)| *name).find(|name| code.match_indices(name).any(|(at, _)| starts_name(at)))
}

fn word(item: Item<'_>) -> Option<String> {
    let name = item.name()?.value;
    let is_word =
        name.starts_with(char::is_alphabetic) && name.chars().all(|c| c.is_alphanumeric() || c == '_');
    if is_word { Some(name) } else { item.expected("one word, of letters, digits and `_`") }
}

impl<'a> FileReader<'a> {
    pub(crate) fn new(
        name: &'a str,
        button_stem: String,
        source: &'a Arc<Source>,
        checker: RoomChecker<'a>,
    ) -> Self {
        let locals = VALUES.iter().map(|(name, ty)| ((*name).to_owned(), *ty)).collect();
        let mut reader = Self {
            checker,
            noted: Noted::default(),
            name,
            button_stem,
            source,
            locals,
            around: Vec::new(),
            nesting: 0,
        };
        reader.tell_locals();
        reader
    }

    fn tell_locals(&mut self) {
        let locals: Vec<_> = self.locals.iter().map(|(name, ty)| (name.as_str(), *ty)).collect();
        self.checker.set_locals(&locals);
    }

    pub(crate) fn screen(&mut self, top: &mut Table<'_>, theme: &mut Theme) -> (Screen, Option<Addition>) {
        theme.read(top, &mut self.noted.borrowed);
        let key = top.read("key", Item::name);
        self.noted.actions.extend(key.clone());
        let screen = Screen {
            name: self.name.to_owned(),
            pauses: top.read("pause", Item::flag).unwrap_or(false),
            stays: top.read("back", Item::flag) == Some(false),
            key: key.map(|key| gameplay_api::Name::of(&key)),
            on_close: top.read("on_close", |item| self.procedure(item)),
            condition: top.read("if", |item| self.condition(item)),
            widgets: self.widgets(top),
            ..Screen::default()
        };
        let after = top.read("after", Item::name);
        let addition = top.read("add_to", Item::name).map(|screen| Addition { screen, after });
        let strays: &[_] =
            if addition.is_some() { &["pause", "back", "key", "on_close"] } else { &["after"] };
        for stray in strays.iter().filter_map(|key| top.get(key)) {
            let with = if addition.is_some() { "without" } else { "with" };
            stray.refuse_at::<()>(stray.key_span(), format!("`{}` is for a file {with} `add_to`", stray.key));
        }
        (screen, addition)
    }

    fn widgets(&mut self, table: &mut Table<'_>) -> Vec<Widget> {
        self.nesting += 1;
        let widgets = table.each("item", |item| match self.nesting {
            ..=NESTING_LIMIT => item.table(|table| self.repeated(table)),
            _ => item.refuse(format!("this is past the limit of {NESTING_LIMIT} items, one inside another")),
        });
        self.nesting -= 1;
        widgets
    }

    fn repeated(&mut self, table: &mut Table<'_>) -> Option<Widget> {
        let element = table.get("as");
        let Some(each) = table.get("each") else {
            element.and_then(|stray| {
                stray.refuse::<()>("`as` names the element of an `each`, and there is none")
            });
            return Some(self.widget(table));
        };
        let element = element.and_then(word).unwrap_or_else(|| "it".into());
        let Some((repeat, locals, around)) = self.repeat(each, &element) else {
            table.ignore_the_rest();
            return None;
        };
        let outer = self.locals.len();
        self.locals.extend(locals.into_iter().chain([("index".into(), Type::Number)]));
        self.tell_locals();
        self.around.push(around);
        let widget = self.widget(table);
        self.around.pop();
        self.locals.truncate(outer);
        self.tell_locals();
        Some(Widget { repeat: Some((repeat, self.borrowing(each)?)), ..widget })
    }

    fn borrowing(&self, item: Item<'_>) -> Option<Borrowing> {
        Some(Borrowing { source: self.source.clone(), name: located(item)? })
    }

    /// What `each` goes through, and the names that this gives to the item.
    fn repeat(&mut self, each: Item<'_>, element: &str) -> Option<(Repeat, Vec<Local>, Around)> {
        if self.around.len() == Press::DEPTH {
            return each
                .refuse(format!("this is past the limit of {} lists, one inside another", Press::DEPTH));
        }
        let written = each.name()?;
        if let Some(list) = LISTS.iter().find(|list| list.name == *written) {
            let name = |field: &str| {
                if field.is_empty() { element.to_owned() } else { format!("{element}.{field}") }
            };
            let fields: Vec<_> = list.fields.iter().map(|(field, ty)| (name(field), *ty)).collect();
            let around = Around { list: Some(list.name), is_of_game: list.is_of_game };
            return Some((Repeat::Rows(list, fields.clone()), fields, around));
        }
        let snippet = self.snippet(each)?;
        let around = Around { list: None, is_of_game: !reads_facts(&snippet) };
        match snippet.ty {
            Type::List(item) => Some((Repeat::List(snippet), vec![(element.into(), item.ty())], around)),
            Type::Map(key, value) => Some((
                Repeat::Map(snippet),
                vec![(element.into(), key.ty()), ("value".into(), value.ty())],
                around,
            )),
            other => each.refuse(format!("`each` needs a list or a map, but this is {other}")),
        }
    }

    fn widget(&mut self, table: &mut Table<'_>) -> Widget {
        let name = table.read("name", |item| match word(item)? {
            name if name == Press::BACK => item.refuse("`back` is what closes a screen; choose another name"),
            name => Some(name),
        });
        let include = table.read("include", Item::name);
        self.noted.borrowed.screens.extend(include.clone());
        Widget {
            condition: table.read("if", |item| self.condition(item)),
            styles: table.each("style", |item| self.naming(item, |borrowed| &mut borrowed.styles)),
            own: Style::read(table, &mut self.noted.borrowed),
            variants: table.each("when", |item| item.table(|table| self.variant(table))),
            showing: self.showing(table).unwrap_or_default(),
            at: table.read("at", |item| self.typed(item, &[Type::Entity, Type::Vector])),
            opacity: table.read("opacity", |item| self.number(item)),
            pressing: self.pressing(table, name.as_deref()),
            include: include.map(|screen| screen.value),
            children: self.widgets(table),
            name,
            ..Widget::default()
        }
    }

    fn variant(&mut self, table: &mut Table<'_>) -> Option<(Condition, Changes)> {
        let changes = Changes::read(table, &mut self.noted.borrowed);
        Some((self.condition(table.need("if", "`when`")?)?, changes))
    }

    fn showing(&mut self, table: &mut Table<'_>) -> Option<Showing> {
        let [text, picture, thumbnail, bar, map] = CONTENT_KEYS.map(|key| table.get(key));
        let plural = table.get("plural");
        let most = table.get("most");
        let zoom = table.get("zoom");
        for (key, owner, has_owner) in [(plural, "text", text), (most, "bar", bar), (zoom, "map", map)] {
            if let Some(stray) = key.filter(|_| has_owner.is_none()) {
                return stray
                    .refuse_at(stray.key_span(), format!("`{}` is for an item with `{owner}`", stray.key));
            }
        }
        let mut given = [text, picture, thumbnail, bar, map].into_iter().flatten();
        if let (Some(first), Some(second)) = (given.next(), given.next()) {
            let message = format!(
                "an item has `{}` or `{}`, not both; make one of them its child",
                first.key, second.key
            );
            return second.refuse_at(second.key_span(), message);
        }
        if let Some(text) = text {
            self.wording(text, plural).map(Showing::Text)
        } else if let Some(picture) = picture {
            self.naming(picture, |borrowed| &mut borrowed.sprites).map(Showing::Picture)
        } else if let Some(bar) = bar {
            let most = most.and_then(|most| self.number(most));
            Some(Showing::Bar { value: self.number(bar)?, most })
        } else if let Some(map) = map {
            let zoom = zoom.and_then(|zoom| self.number(zoom));
            Some(Showing::Map { shows_all: map.choice(&[("seen", false), ("all", true)])?, zoom })
        } else {
            thumbnail?.flag()?.then_some(Showing::Thumbnail)
        }
    }

    fn pressing(&mut self, table: &mut Table<'_>, name: Option<&str>) -> Option<Pressing> {
        let [enabled, help, ask, ask_if, warning, shortcut, first] = BUTTON_KEYS.map(|key| table.get(key));
        let [actions, menu] = ["do", "menu"].map(|key| table.get(key));
        if self.noted.first_button.is_none() {
            self.noted.first_button = actions.or(menu).map(|item| item.key_span());
        }
        let effect = match (actions, menu) {
            (Some(_), Some(menu)) => menu.refuse_at(menu.key_span(), "a button has `do` or `menu`, not both"),
            (Some(actions), None) => self.script_effect(actions),
            (None, Some(menu)) => self.menu_effect(menu),
            (None, None) => {
                let stray =
                    [enabled, help, ask, ask_if, warning, shortcut, first].into_iter().flatten().next()?;
                stray.refuse_at(
                    stray.key_span(),
                    format!("`{}` is for a button, which has `do` or `menu`", stray.key),
                )
            }
        };
        if let Some(stray) = ask_if.or(warning).filter(|_| ask.is_none()) {
            stray.refuse_at::<()>(stray.key_span(), format!("`{}` is for a button with `ask`", stray.key));
        }
        let asking = ask.and_then(|ask| self.wording(ask, None)).map(|title| Asking {
            title,
            warning: warning.and_then(|warning| self.wording(warning, None)),
            condition: ask_if.and_then(|condition| self.condition(condition)),
        });
        let shortcuts: Vec<Name> = shortcut.into_iter().flat_map(Item::list).filter_map(Item::name).collect();
        self.noted.shortcuts.extend(shortcuts.iter().cloned());
        let name = name
            .map_or_else(|| format!("{}-{}", self.button_stem, self.noted.buttons.len() + 1), str::to_owned);
        self.noted.buttons.push(name.clone());
        Some(Pressing {
            name: gameplay_api::Name::of(&name),
            enabled: enabled.and_then(|enabled| self.condition(enabled)),
            help: help.and_then(|help| self.wording(help, None)),
            asking,
            shortcuts: shortcuts.into_iter().map(|shortcut| shortcut.value).collect(),
            is_first: first.and_then(Item::flag).unwrap_or(false),
            effect: effect?,
        })
    }

    fn script_effect(&mut self, actions: Item<'_>) -> Option<Effect> {
        if self.around.iter().any(|around| !around.is_of_game) {
            return actions
                .refuse("a `do` can't be in this list, which a recording does not hold; use `menu`");
        }
        self.procedure(actions).map(Effect::Script)
    }

    fn menu_effect(&mut self, menu: Item<'_>) -> Option<Effect> {
        let command = Command::read(menu, &mut self.noted.menus)?;
        match command.list() {
            Some(list) if self.around.last().is_none_or(|around| around.list != Some(list)) => {
                menu.refuse(format!("this is for a button with `each = \"{list}\"`, or inside one"))
            }
            _ => Some(Effect::Menu(command)),
        }
    }

    fn procedure(&mut self, item: Item<'_>) -> Option<Arc<[Action]>> {
        let actions = item.list().map(located).collect::<Option<Vec<_>>>()?;
        match actions.iter().find_map(|action| fact_in(action)) {
            Some(fact) => {
                item.refuse(format!("`{fact}` can be shown and tested, but an action can't read it"))
            }
            None => Some(self.checker.action_list(&actions).into()),
        }
    }

    fn wording(&mut self, text: Item<'_>, plural: Option<Item<'_>>) -> Option<Wording> {
        let text = located(text)?;
        let template = self.checker.template(&text)?;
        let written_plural = plural.and_then(located);
        let plural = written_plural.as_ref().and_then(|plural| self.checker.template(plural));
        let for_others =
            written_plural.map(|plural| plural.value).or(template.counts.then(|| text.value.clone()));
        self.noted.texts.push((text, for_others));
        Some(Wording { template, plural })
    }

    fn naming(&mut self, item: Item<'_>, borrowed: fn(&mut Borrowed) -> &mut Vec<Name>) -> Option<Naming> {
        if item.text()?.contains('{') {
            let written = self.borrowing(item)?;
            return Some(Naming::Made(self.checker.template(&written.name)?, written));
        }
        let name = item.name()?;
        borrowed(&mut self.noted.borrowed).push(name.clone());
        Some(Naming::Plain(name.value))
    }

    /// An expression in quotes, or a number or a truth without them.
    fn snippet(&mut self, item: Item<'_>) -> Option<Snippet> {
        let raw = item.raw();
        let is_bare = raw.is_integer() || raw.is_float() || raw.is_bool();
        let code = if is_bare {
            Located { value: item.written().to_owned(), span: item.span() }
        } else {
            located(item)?
        };
        self.checker.value(&code)
    }

    fn condition(&mut self, item: Item<'_>) -> Option<Condition> {
        self.snippet(item).map(|snippet| Condition { reads_facts: reads_facts(&snippet), snippet })
    }

    fn number(&mut self, item: Item<'_>) -> Option<Snippet> {
        self.typed(item, &[Type::Number])
    }

    fn typed(&mut self, item: Item<'_>, wanted: &[Type]) -> Option<Snippet> {
        let snippet = self.snippet(item)?;
        if wanted.contains(&snippet.ty) {
            return Some(snippet);
        }
        let wanted: Vec<String> = wanted.iter().map(Type::to_string).collect();
        item.refuse(format!("`{}` should be {}, but this is {}", item.key, wanted.join(" or "), snippet.ty))
    }
}
