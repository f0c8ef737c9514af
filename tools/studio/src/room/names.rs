//! Finds where names are used, in scripts and in a file's `do` and `if`, and makes those follow a new name.

use std::path::Path;

use embercast_script::{CallWord, Mentioned, Takes, call_words, token_spans};
use embercast_world::{Span, folded};

use super::cells::drawn_tables;
use crate::document::{Draft, is_script};
use crate::error::EditError;
use crate::text::{Address, Data, Segment, Toml};

/// The endings of the variables whose texts name an entity or a cell.
const RECEIVING: [&str; 2] = ["target", "link"];

/// What a room may give a name to. Each sort has names of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Named {
    /// Entities and cells.
    Receiver,
    Light,
    Dialogue,
    Cutscene,
}

impl Named {
    pub(crate) const ALL: [Self; 4] = [Self::Receiver, Self::Light, Self::Dialogue, Self::Cutscene];

    /// That of what stands in one of a room's lists or groups.
    pub(crate) fn of_group(group: &str) -> Option<Self> {
        match group {
            "entity" => Some(Self::Receiver),
            "light" => Some(Self::Light),
            "dialogue" => Some(Self::Dialogue),
            "cutscene" => Some(Self::Cutscene),
            _ => None,
        }
    }

    /// Each name that a room gives, with the table that has it.
    pub(crate) fn given(self, room: &Data) -> Vec<(String, Address)> {
        let listed = |group: &str| -> Vec<(String, Address)> {
            let items = room.list(group).iter().enumerate();
            let name = |(index, item): (usize, &Data)| {
                Some((item.text_of("name")?.to_owned(), Address::of(group).index(index)))
            };
            items.filter_map(name).collect()
        };
        let grouped = |group: &str| {
            room.named(group).map(|(name, _)| (name.clone(), Address::of(group).key(name))).collect()
        };
        match self {
            Self::Light => listed("light"),
            Self::Dialogue => grouped("dialogue"),
            Self::Cutscene => grouped("cutscene"),
            Self::Receiver => {
                let mut names = listed("entity");
                for (owner, table) in drawn_tables(room) {
                    for (mark, entry) in table.named("legend") {
                        let address = owner.key("legend").key(mark);
                        names.extend(entry.text_of("name").map(|name| (name.to_owned(), address)));
                    }
                }
                names
            }
        }
    }

    pub(crate) fn is_given(self, room: &Data, name: &str) -> bool {
        self.given(room).iter().any(|(given, _)| folded(given) == folded(name))
    }
}

/// A word that may be a name.
#[derive(Clone, Debug)]
pub(crate) struct Use {
    /// Without any quotes.
    pub(crate) span: Span,
    /// In lower case.
    pub(crate) name: String,
    pub(crate) takes: Takes,
}

impl Use {
    /// What it names if it stands in a room's own file, where a bare word may be an entity.
    pub(crate) fn in_room(&self) -> Option<Named> {
        if self.takes == Takes::Value { Some(Named::Receiver) } else { self.in_script() }
    }

    fn in_script(&self) -> Option<Named> {
        match self.takes {
            Takes::Name(Mentioned::Receiver | Mentioned::Entity) => Some(Named::Receiver),
            Takes::Name(Mentioned::Light | Mentioned::NewLight) => Some(Named::Light),
            Takes::Name(Mentioned::Dialogue) => Some(Named::Dialogue),
            Takes::Name(Mentioned::Cutscene) => Some(Named::Cutscene),
            _ => None,
        }
    }
}

/// The calls that are open at a place in some code, each with the number of its argument there.
#[derive(Default)]
pub(crate) struct OpenCalls(Vec<(Option<CallWord>, usize)>);

impl OpenCalls {
    /// Takes in a token, which follows another.
    pub(crate) fn pass(&mut self, before: &str, token: &str) {
        match token {
            "(" => self.0.push((call_words().find(|call| call.name.eq_ignore_ascii_case(before)), 0)),
            "[" => self.0.push((None, 0)),
            ")" | "]" => _ = self.0.pop(),
            "," => self.0.last_mut().into_iter().for_each(|(_, argument)| *argument += 1),
            _ => {}
        }
    }

    pub(crate) fn takes(&self) -> Takes {
        let own = self.0.last().and_then(|(call, argument)| call.as_ref()?.takes.get(*argument));
        own.copied().unwrap_or(Takes::Value)
    }
}

fn uses_in_code(code: &str) -> Vec<Use> {
    let spans: Vec<Span> = token_spans(code).collect();
    let token =
        |index: Option<usize>| index.and_then(|it| spans.get(it)).map_or("", |span| &code[span.clone()]);
    let mut open = OpenCalls::default();
    let mut uses = Vec::new();
    for (index, span) in spans.iter().enumerate() {
        let [before, own, after] = [index.checked_sub(1), Some(index), Some(index + 1)].map(token);
        open.pass(before, own);
        let is_whole_argument = matches!(before, "(" | ",") && matches!(after, ")" | ",");
        let lead = [4, 3, 2, 1].map(|back| token(index.checked_sub(back)));
        let takes = match lead {
            ["room", "(", ")", "==" | "!="] => Takes::Name(Mentioned::Room),
            _ if is_whole_argument => open.takes(),
            _ => Takes::Value,
        };
        if own.len() > 1 && own.starts_with(['"', '\'']) {
            let span = span.start + 1..span.end - 1;
            match takes {
                Takes::Value => uses.extend(moved(uses_in_prose(&code[span.clone()]), span.start)),
                _ => uses.push(Use { name: folded(&code[span.clone()]), span, takes }),
            }
        } else if own.starts_with(char::is_alphabetic) && before != "." && after != "(" {
            uses.push(Use { span: span.clone(), name: folded(own), takes });
        }
    }
    uses
}

/// Those between braces.
fn uses_in_prose(text: &str) -> Vec<Use> {
    let blanks =
        text.match_indices('{').filter_map(|(at, _)| Some((at + 1, text[at + 1..].split_once('}')?.0)));
    let blanks = blanks.filter(|(_, code)| !code.contains('{'));
    blanks.flat_map(|(start, code)| moved(uses_in_code(code), start)).collect()
}

fn moved(uses: Vec<Use>, by: usize) -> impl Iterator<Item = Use> {
    uses.into_iter().map(move |it| Use { span: it.span.start + by..it.span.end + by, ..it })
}

/// Each text in a table, at any depth, that has uses.
pub(crate) fn uses(table: &Data) -> Vec<(Address, Vec<Use>)> {
    let mut found = Vec::new();
    gather(table, &mut Address::default(), &mut found);
    found
}

fn gather(data: &Data, address: &mut Address, found: &mut Vec<(Address, Vec<Use>)>) {
    let inner: Vec<(Segment, &Data)> = match data {
        Data::Table(keys) => keys.iter().map(|(key, value)| (Segment::Key(key.clone()), value)).collect(),
        Data::List(items) => {
            items.iter().enumerate().map(|(index, item)| (Segment::Index(index), item)).collect()
        }
        Data::Text(text) => {
            let uses = uses_at(address, text);
            return found.extend((!uses.is_empty()).then(|| (address.clone(), uses)));
        }
        Data::Flag(_) | Data::Number(_) => return,
    };
    for (step, value) in inner {
        address.0.push(step);
        gather(value, address, found);
        address.0.pop();
    }
}

fn uses_at(address: &Address, text: &str) -> Vec<Use> {
    let keys: Vec<String> =
        (0..address.0.len()).map(|step| folded(address.name(step))).filter(|key| !key.is_empty()).collect();
    let key = keys.last().map_or("", String::as_str);
    let is_variable = keys.iter().any(|key| key == "vars") && RECEIVING.iter().any(|end| key.ends_with(end));
    match key {
        _ if is_variable || key == "link" => {
            vec![Use { span: 0..text.len(), name: folded(text), takes: Takes::Name(Mentioned::Receiver) }]
        }
        "do" | "if" | "expect" | "on_close" => uses_in_code(text),
        "text" | "pages" | "choices" | "caption" => uses_in_prose(text),
        _ => Vec::new(),
    }
}

/// Gives a use another name, or none. It is told the use before it too.
pub(crate) trait Renaming: Fn(Option<&Use>, &Use) -> Option<String> {}
impl<F: Fn(Option<&Use>, &Use) -> Option<String>> Renaming for F {}

fn renamed(text: &str, uses: &[Use], renaming: &impl Renaming) -> String {
    let mut text = text.to_owned();
    for (index, own) in uses.iter().enumerate().rev() {
        if let Some(name) = renaming(uses[..index].last(), own) {
            text.replace_range(own.span.clone(), &name);
        }
    }
    text
}

pub(crate) fn rename_uses(toml: &mut Toml, renaming: &impl Renaming) -> Result<(), EditError> {
    let data = toml.data();
    for (address, uses) in uses(&data) {
        let old = data.at(&address).and_then(Data::text).unwrap_or_default();
        toml.set_in_its_quotes(&address, old, &renamed(old, &uses, renaming))?;
    }
    Ok(())
}

/// The same in each of the project's own files that `is_wanted`. One that is not TOML at present is left as it is.
pub(crate) fn rename_in_files(
    draft: &mut Draft,
    is_wanted: impl Fn(&Path) -> bool,
    renaming: &impl Renaming,
) -> Result<(), EditError> {
    for (file, text) in
        draft.texts.iter_mut().filter(|(file, _)| !file.starts_with("mods") && is_wanted(file))
    {
        if is_script(file) {
            *text = renamed(text, &uses_in_code(text), renaming).into();
        } else if let Ok(mut toml) = Toml::parse(text) {
            rename_uses(&mut toml, renaming)?;
            *text = toml.text().into();
        }
    }
    Ok(())
}

/// Makes the uses of a name that a room has given up follow it to a new one.
///
/// Scripts and `game.toml` serve every room, so they keep a name that another room still has.
pub(crate) fn follow(
    draft: &mut Draft,
    room: &Path,
    what: Named,
    old: &str,
    new: &str,
) -> Result<(), EditError> {
    let old = folded(old);
    let has_it = |file: &Path| {
        let text = &draft.texts[file];
        text.to_lowercase().contains(&old)
            && Toml::parse(text).is_ok_and(|it| what.is_given(&it.data(), &old))
    };
    if has_it(room) {
        return Ok(());
    }
    let is_shared = draft.rooms().iter().any(|other| has_it(other));
    let if_it_is =
        |named: Option<Named>, name: &str| (named == Some(what) && name == old).then(|| new.to_owned());
    rename_in_files(draft, |file| file == room, &|_: Option<&Use>, it: &Use| {
        if_it_is(it.in_room(), &it.name)
    })?;
    let serves_all =
        |file: &Path| !is_shared && (is_script(file) || file.as_os_str().eq_ignore_ascii_case("game.toml"));
    rename_in_files(draft, serves_all, &|_: Option<&Use>, it: &Use| if_it_is(it.in_script(), &it.name))
}
