//! Works out which words could finish the one that is being typed, in a script or in a `do` or an `if`.

use std::collections::BTreeSet;

use embercast_script::{Mentioned, Takes, call_words, property_words, token_spans};

use crate::document::is_script;
use crate::editor::Editor;
use crate::room::names::{Named, OpenCalls};
use crate::room::rooms;
use crate::text::{Data, Toml};

/// The words that give a script its form.
pub(crate) const KEYWORDS: &str = "kind tile cast state using on var keep retain animation show for sprite body step solid except \
    ghost floats passive active sleep glow behaviour any and or not to true false event fail tick after signal hit if else \
    function game look health found use hurt die enter leave stay";
/// Those that any expression may have.
const EXPRESSION_WORDS: [&str; 8] = ["player", "other", "self", "flag", "game", "and", "or", "not"];
const MOST: usize = 10;

/// What could be typed at a place.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Suggestions {
    /// The byte at which the unfinished word starts.
    pub(crate) start: usize,
    pub(crate) words: Vec<String>,
}

fn is_of_a_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

impl Editor {
    /// `before` is the code up to the cursor. A script has more words than a room's wiring does.
    pub(crate) fn suggest(&self, before: &str, in_script: bool) -> Suggestions {
        let start = before.trim_end_matches(is_of_a_word).len();
        let (earlier, begun) = before.split_at(start);
        let tokens: Vec<&str> = token_spans(earlier).map(|span| &earlier[span]).collect();
        let line = earlier.rsplit('\n').next().unwrap_or_default();
        let line_tokens: Vec<_> = token_spans(line).collect();
        let is_comment = line[line_tokens.last().map_or(0, |span| span.end)..].contains('#');
        // A quote that is a token by itself has not been closed.
        let is_text = line_tokens.iter().any(|span| matches!(&line[span.clone()], "\"" | "'"));
        let mut open = OpenCalls::default();
        for (index, token) in tokens.iter().enumerate() {
            open.pass(tokens[..index].last().unwrap_or(&""), token);
        }
        let words = match (&tokens[..], open.takes()) {
            _ if is_comment || is_text => BTreeSet::new(),
            ([.., owner, "."], _) => self.members(owner),
            ([.., "(" | ","], Takes::Name(what)) => self.names(what, &tokens),
            ([.., "(" | ","], Takes::Kind) => self.preview.declared.kinds.keys().cloned().collect(),
            ([.., "sprite"], _) if in_script => self.names(Mentioned::Sprite, &[]),
            _ if begun.is_empty() => BTreeSet::new(),
            _ => self.general_words(&tokens, in_script),
        };
        let begun = begun.to_lowercase();
        let is_finished = words.contains(&begun);
        let words = words.into_iter().filter(|word| !is_finished && word.starts_with(&begun));
        Suggestions { start, words: words.take(MOST).collect() }
    }

    /// Each word in the project that follows some letters.
    fn words_after(&self, lead: &str) -> BTreeSet<String> {
        let texts = self.document.texts().values();
        let ends = texts.flat_map(|text| text.match_indices(lead).map(|(at, _)| &text[at + lead.len()..]));
        let words = ends.filter_map(|end| end.split(|letter| !is_of_a_word(letter)).next());
        words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
    }

    /// What may follow a word and a dot.
    fn members(&self, owner: &str) -> BTreeSet<String> {
        let owner = owner.to_lowercase();
        if owner == "flag" || owner == "game" {
            // The word in hand is in the project too, and must not pass for one that is known.
            let mut known = self.words_after(&format!("{owner}."));
            let whole = known.clone();
            known.retain(|word| !whole.iter().any(|longer| longer != word && longer.starts_with(word)));
            return known;
        }
        let declared = &self.preview.declared;
        let all = || declared.kinds.values().chain(declared.tiles.values()).flat_map(|it| &it.variables);
        let lead = format!("{owner}.");
        let fields: BTreeSet<String> =
            all().filter_map(|it| it.name.strip_prefix(&lead)).map(String::from).collect();
        if !fields.is_empty() {
            return fields;
        }
        let entities = self.last_sheet().map_or(&[][..], |sheet| sheet.data.list("entity"));
        let entity = entities
            .iter()
            .find(|it| it.text_of("name").is_some_and(|name| name.eq_ignore_ascii_case(&owner)));
        let kind = entity.and_then(|it| it.text_of("kind")).unwrap_or("hero").to_lowercase();
        let own = declared.kinds.get(&kind).into_iter().flat_map(|it| &it.variables).filter(|it| it.scripted);
        own.map(|it| it.name.clone())
            .chain(property_words().chain(["x", "y", "z"]).map(String::from))
            .collect()
    }

    fn given(&self, what: Named) -> BTreeSet<String> {
        let given = self.last_sheet().into_iter().flat_map(|sheet| what.given(&sheet.data));
        given.map(|(name, _)| name.to_lowercase()).collect()
    }

    /// `tokens` lead up to the argument.
    fn names(&self, what: Mentioned, tokens: &[&str]) -> BTreeSet<String> {
        let preview = &self.preview;
        match what {
            Mentioned::Receiver | Mentioned::Entity => self.given(Named::Receiver),
            Mentioned::Light => self.given(Named::Light),
            Mentioned::Dialogue => self.given(Named::Dialogue),
            Mentioned::Cutscene => self.given(Named::Cutscene),
            Mentioned::Sound => preview.sounds.iter().cloned().collect(),
            Mentioned::Sprite => preview.sprites.keys().cloned().collect(),
            Mentioned::Texture => preview.textures.keys().cloned().collect(),
            Mentioned::Screen => preview.declared.screens.iter().cloned().collect(),
            Mentioned::Action => preview.declared.actions.iter().map(|it| it.word.clone()).collect(),
            Mentioned::Room => {
                self.document.rooms().iter().map(|room| rooms::id(room).to_lowercase()).collect()
            }
            Mentioned::Spawn => tokens
                .iter()
                .nth_back(1)
                .map(|room| self.spawns_of(room))
                .unwrap_or_default()
                .into_iter()
                .collect(),
            Mentioned::Key => {
                self.words_after("key = \"").into_iter().chain(["gold".into(), "silver".into()]).collect()
            }
            Mentioned::NewLight | Mentioned::Mark | Mentioned::Flag | Mentioned::Control => BTreeSet::new(),
        }
    }

    /// The names of the spawns in one of the project's rooms.
    pub(crate) fn spawns_of(&self, id: &str) -> Vec<String> {
        let room = self.document.rooms().into_iter().find(|room| id.eq_ignore_ascii_case(&rooms::id(room)));
        let data: Option<Data> =
            room.and_then(|room| Some(Toml::parse(&self.document.texts()[&room]).ok()?.data()));
        data.iter().flat_map(|data| data.named("spawn")).map(|(name, _)| name.clone()).collect()
    }

    fn general_words(&self, tokens: &[&str], in_script: bool) -> BTreeSet<String> {
        let declared = &self.preview.declared;
        let built_in = call_words().map(|call| call.name).chain(property_words()).chain(EXPRESSION_WORDS);
        let mut words: BTreeSet<String> =
            built_in.map(String::from).chain(declared.functions.clone()).collect();
        if self.document.texts().keys().any(|file| is_script(file)) {
            words.extend(self.words_after("function "));
        }
        if in_script {
            words.extend(KEYWORDS.split_whitespace().map(String::from));
            words.extend(declared.kinds.keys().chain(&declared.controllers).cloned());
            words.extend(
                tokens
                    .iter()
                    .filter(|token| token.starts_with(char::is_alphabetic))
                    .map(|it| it.to_lowercase()),
            );
        } else {
            words.extend(self.given(Named::Receiver));
        }
        words
    }
}
