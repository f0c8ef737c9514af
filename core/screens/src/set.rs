//! All of a game's screens: which file has each name, and what the files say of one another.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use embercast_script::{Action, Catalog, Program, RoomNeeds};
use embercast_world::{Located, Name, Problem, Problems, Source, folded, name_of, unknown};

use crate::file::{ReadFile, ScreenFile};
use crate::press::is_word;
use crate::read::{Addition, Noted};
use crate::theme::Theme;
use crate::widget::{Effect, Widget, all};
use crate::{Borrowing, Press, Screen, slips};

/// The screens that the engine opens as menus.
const MENUS: [&str; 5] = [Screens::TITLE, Screens::PAUSE, Screens::DEATH, Screens::END, Screens::CONFIRM];
/// The most screens that can be included one inside another.
const INCLUDE_LIMIT: usize = 4;

/// A text that a player can see on a screen.
#[derive(Clone, Debug)]
pub struct ScreenText {
    /// Its file.
    pub source: Arc<Source>,
    /// As it is written, with its blanks.
    pub text: Located<String>,
    /// The same for a count other than 1, if it counts something.
    pub plural: Option<String>,
}

/// All of a game's screens.
#[derive(Debug, Default)]
pub struct Screens {
    by_name: BTreeMap<gameplay_api::Name, Screen>,
    pub(crate) theme: Theme,
    /// How the name of each screen and each button is spelt.
    spellings: BTreeMap<gameplay_api::Name, String>,
    /// The name of each button.
    buttons: BTreeSet<String>,
    /// What is likely a mistake in them.
    pub warnings: Vec<Problem>,
    /// The files of a project's own screens that no key or button opens, and no screen includes.
    pub left_to_scripts: Vec<Arc<Source>>,
    /// For the name of each file with `add_to`, the screen that it adds to.
    added_to: BTreeMap<String, String>,
    /// Each text that a player can see on them.
    pub texts: Vec<ScreenText>,
    /// The sprites that they name outright.
    pub sprites: Vec<Borrowing>,
    /// The input actions that open them.
    pub actions: Vec<Borrowing>,
    /// The controls and the actions that press their buttons.
    pub shortcuts: Vec<Borrowing>,
}

impl Screens {
    /// Over the world while the player is in control.
    pub const HUD: &str = "hud";
    /// Over everything.
    pub const MESSAGES: &str = "messages";
    /// While a dialogue is open.
    pub const DIALOGUE: &str = "dialogue";
    /// While a cutscene plays.
    pub const CUTSCENE: &str = "cutscene";
    /// What the control `map` opens.
    pub const MAP: &str = "map";
    /// While the window is in the background.
    pub const UNFOCUSED: &str = "unfocused";
    /// The menu that a game starts with.
    pub const TITLE: &str = "title";
    /// The menu that comes before a new game. Where it is empty, opening it starts one.
    pub const SKILL: &str = "skill";
    /// The menu of a paused game.
    pub const PAUSE: &str = "pause";
    /// The menu for the dead.
    pub const DEATH: &str = "death";
    /// The menu that `win` opens.
    pub const END: &str = "end";
    /// The menu that a button with `ask` opens.
    pub const CONFIRM: &str = "confirm";

    /// Reads these files, of which a later one may replace an earlier one of its name, or finds every mistake in them.
    /// It also gives what their code names and says, file by file.
    pub fn compile(
        files: &[ScreenFile<'_>],
        program: &Program,
        catalog: &Catalog,
    ) -> Result<(Self, Vec<RoomNeeds>), Problems> {
        let mut screens = Self::default();
        let mut problems = Problems::default();
        let mut kept: Vec<ReadFile<'_>> = Vec::new();
        for (place, file) in files.iter().enumerate() {
            let is_same = |other: &ScreenFile<'_>| {
                other.source.path() == file.source.path() && other.source.text() == file.source.text()
            };
            if files[place + 1..].iter().any(is_same) {
                continue;
            }
            let is_stock = file.is_built_in
                || files.iter().any(|it| it.is_fallback() && it.source.path() == file.source.path());
            let read = ReadFile::new(file, is_stock, &kept, program, catalog, &mut screens.theme);
            let Some(new) = problems.keep(read) else { continue };
            let replaced = kept.extract_if(.., |old| new.replaces(old, catalog));
            screens.warnings.extend(replaced.filter_map(|old| new.clash_with(&old, catalog)));
            kept.push(new);
        }
        // A file that could not be read would make every use of its names look like a mistake too.
        problems.sorted().or(())?;

        let mut problems = Problems::default();
        let mut additions = Vec::new();
        let mut notes = Vec::new();
        let mut needs = Vec::new();
        let mut wholes = BTreeMap::new();
        screens.warnings.extend(slips::within(&kept, &[Self::HUD, Self::MAP]));
        for ReadFile { file, screen, addition, noted, needs: own_needs, .. } in kept {
            notes.push((file.source, noted));
            needs.push(own_needs);
            match addition {
                Some(addition) => additions.push((file, addition, screen)),
                None => {
                    wholes.insert(screen.name.clone(), file);
                    screens.insert(screen);
                }
            }
        }
        for (file, addition, screen) in additions {
            // A mod can't know what is in a screen that another has replaced.
            let knows_items = wholes.get(&*addition.screen).is_some_and(|whole| file.knows(whole, catalog));
            if knows_items && !file.is_fallback() {
                screens.warnings.extend(screens.missing_item(file.source, &addition));
            }
            problems.extend(screens.add(file.source, &addition, screen));
        }
        for (source, noted) in notes {
            problems.extend(screens.take_notes(source, noted));
        }
        screens.find_buttons();
        // A name that a mod has too is there for that mod, or for the engine, to open.
        let is_own =
            |name: &str| files.iter().all(|it| it.is_of_project || name_of(it.source.path()) != name);
        let included = screens.included_by(&screens.names().collect());
        let is_unreached = |screen: &&Screen| {
            let is_opened = screen.is_menu || screen.key.is_some() || included.contains(screen.name.as_str());
            !is_opened && !screen.is_empty() && is_own(&screen.name)
        };
        let unreached = screens.all().filter(is_unreached);
        screens.left_to_scripts =
            unreached.filter_map(|screen| Some(wholes.get(&screen.name)?.source.clone())).collect();
        problems.sorted().or((screens, needs))
    }

    fn insert(&mut self, screen: Screen) {
        let name = gameplay_api::Name::of(&screen.name);
        self.spellings.insert(name, screen.name.clone());
        self.by_name.insert(name, Screen { is_menu: MENUS.contains(&screen.name.as_str()), ..screen });
    }

    /// A warning, if a file's `after` names no item.
    fn missing_item(&self, source: &Arc<Source>, addition: &Addition) -> Option<Problem> {
        let names: Vec<&str> =
            all(&self.named(&addition.screen)?.widgets).filter_map(|widget| widget.name.as_deref()).collect();
        let after = Borrowing { source: source.clone(), name: addition.after.clone()? };
        let why = after.among("item", names.into_iter())?;
        Some(after.problem(format!("these items go last in `{}`: {}", *addition.screen, why.message())))
    }

    /// Puts a file's items into another screen: after the item that it names, or with none such at the end.
    fn add(&mut self, source: &Arc<Source>, addition: &Addition, added: Screen) -> Option<Problem> {
        self.added_to.insert(added.name.clone(), addition.screen.value.clone());
        let Some(screen) = self.by_name.get_mut(&gameplay_api::Name::of(&addition.screen)) else {
            return Borrowing { source: source.clone(), name: addition.screen.clone() }
                .among("screen", self.names());
        };
        let group = Widget {
            condition: added.condition,
            children: added.widgets,
            is_added: true,
            ..Widget::default()
        };
        let unplaced = match &addition.after {
            Some(after) => insert_after(&mut screen.widgets, after, group),
            None => Some(group),
        };
        screen.widgets.extend(unplaced);
        None
    }

    fn take_notes(&mut self, source: &Arc<Source>, noted: Noted) -> Vec<Problem> {
        let borrowing = |name: Name| Borrowing { source: source.clone(), name };
        let Noted { borrowed, menus, actions, shortcuts, texts, buttons, .. } = noted;
        self.sprites.extend(borrowed.sprites.into_iter().filter(|name| **name != "none").map(borrowing));
        self.actions.extend(actions.into_iter().map(borrowing));
        self.shortcuts.extend(shortcuts.into_iter().map(borrowing));
        self.texts.extend(texts.into_iter().map(|(text, plural)| ScreenText {
            source: source.clone(),
            text,
            plural,
        }));
        self.buttons.extend(buttons.iter().cloned());
        self.spellings.extend(buttons.into_iter().map(|name| (gameplay_api::Name::of(&name), name)));
        for menu in &menus {
            self.by_name.entry(gameplay_api::Name::of(menu)).and_modify(|screen| screen.is_menu = true);
        }

        let mut found = Vec::new();
        let colours = self.theme.palette.keys().map(String::as_str);
        found.extend(
            borrowed.colours.into_iter().filter_map(|it| borrowing(it).among("colour", colours.clone())),
        );
        let styles = self.theme.styles.keys().map(String::as_str);
        found.extend(
            borrowed.styles.into_iter().filter_map(|it| borrowing(it).among("style", styles.clone())),
        );
        for included in borrowed.screens.iter().filter(|name| self.includes_too_deep(name)) {
            let message = format!(
                "this includes itself, or is past the limit of {INCLUDE_LIMIT} screens, one inside another"
            );
            found.push(source.problem(included.span.clone(), message));
        }
        let screens = borrowed.screens.into_iter().chain(menus);
        found.extend(screens.filter_map(|it| borrowing(it).among("screen", self.names())));
        found
    }

    /// The screens that these ones include directly.
    fn included_by<'a>(&'a self, names: &BTreeSet<&str>) -> BTreeSet<&'a str> {
        let screens = names.iter().filter_map(|name| self.named(name));
        screens
            .flat_map(|screen| all(&screen.widgets))
            .filter_map(|widget| widget.include.as_deref())
            .collect()
    }

    fn includes_too_deep(&self, name: &str) -> bool {
        !(0..INCLUDE_LIMIT).fold(BTreeSet::from([name]), |names, _| self.included_by(&names)).is_empty()
    }

    fn find_buttons(&mut self) {
        for _ in 0..=INCLUDE_LIMIT {
            let is_button = |widget: &Widget| {
                let included = widget.include.as_deref().and_then(|name| self.named(name));
                widget.pressing.is_some() || included.is_some_and(|screen| screen.has_buttons)
            };
            let found: Vec<bool> = self.all().map(|screen| all(&screen.widgets).any(is_button)).collect();
            for (screen, has_buttons) in self.by_name.values_mut().zip(found) {
                screen.has_buttons = has_buttons;
            }
        }
    }

    /// Every one.
    pub fn all(&self) -> impl Iterator<Item = &Screen> + Clone {
        self.by_name.values()
    }

    /// The name of every one.
    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.all().map(|screen| screen.name.as_str())
    }

    /// Every action of every button, and of every `on_close`.
    pub fn every_action(&self) -> impl Iterator<Item = &Action> {
        let widgets = self.all().flat_map(|screen| all(&screen.widgets));
        let of_buttons = widgets.filter_map(|widget| match &widget.pressing.as_ref()?.effect {
            Effect::Script(actions) => Some(actions),
            Effect::Menu(_) => None,
        });
        of_buttons.chain(self.all().flat_map(|screen| &screen.on_close)).flat_map(|actions| actions.iter())
    }

    /// The one with this name.
    pub fn get(&self, name: gameplay_api::Name) -> Option<&Screen> {
        self.by_name.get(&name)
    }

    /// The same, by its name as it is spelt.
    pub fn named(&self, name: &str) -> Option<&Screen> {
        self.get(gameplay_api::Name::of(name))
    }

    /// What to tell someone who has named a screen that is not there.
    pub fn why_unknown(&self, name: &str) -> String {
        match self.added_to.get(name) {
            Some(screen) => {
                format!("`{name}` is no screen of its own: its file adds to `{screen}`, so name that")
            }
            None => unknown("screen", name, self.names()),
        }
    }

    /// Why an input file's press, such as `shop.buy.3`, can never meet a button.
    pub fn wrong_press(&self, written: &str) -> Option<String> {
        let written = folded(written);
        let mut names = written.rsplit('.').filter(|part| is_word(part));
        let button = names.next()?;
        if let Some(screen) = names.next().filter(|screen| self.named(screen).is_none()) {
            return Some(self.why_unknown(screen));
        }
        let known = self.buttons.iter().map(String::as_str).chain([Press::BACK]);
        (!known.clone().any(|known| known == button)).then(|| unknown("button", button, known))
    }

    /// How the name of a screen or of a button is spelt.
    pub fn spelling(&self, name: gameplay_api::Name) -> Option<&str> {
        self.spellings.get(&name).map(String::as_str)
    }
}

/// Puts `new` after the item with this name and after what was added there before, or gives it back.
fn insert_after(widgets: &mut Vec<Widget>, name: &str, new: Widget) -> Option<Widget> {
    let Some(place) = widgets.iter().position(|widget| widget.name.as_deref() == Some(name)) else {
        return widgets.iter_mut().try_fold(new, |new, widget| insert_after(&mut widget.children, name, new));
    };
    let earlier = widgets[place + 1..].iter().take_while(|widget| widget.is_added).count();
    widgets.insert(place + 1 + earlier, new);
    None
}
