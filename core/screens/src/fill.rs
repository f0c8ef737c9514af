//! Puts the values of one moment into a screen.

use std::borrow::Cow;
use std::collections::BTreeMap;

use embercast_script::Snippet;
use embercast_world::{Colour, Problem, folded};
use gameplay_api::{Name, Number, Type, Value};

use crate::node::{Button, Content, Deed, Filled, MapColours, Node, Question};
use crate::theme::{Changes, Style};
use crate::widget::{Condition, Effect, Naming, Pressing, Repeat, Showing, Widget, Wording};
use crate::{Backdrop, Borrowing, Fact, GameSide, Look, PlayerSide, Press, Screen, Screens, VALUES};

/// The most items that one screen shows, and the most that it may try, counting each repeat.
const NODE_LIMIT: usize = 8192;
const TRIAL_LIMIT: usize = 1 << 17;
/// How many more it may show and try after a list that has passed those, so that the list does not take all with it.
const SPARE_ITEMS: usize = 1024;
/// The most bytes of one of the engine's texts that are shown: half of what a script's text may have.
const LONGEST_FACT: usize = 8192;
/// A cell's edge on a map, in points.
const USUAL_ZOOM: f32 = 12.0;
const ZOOMS: std::ops::RangeInclusive<f32> = 2.0..=256.0;

/// The names that an item can read, in the order in which its file was checked.
#[derive(Clone, Default)]
struct Scope<'a> {
    locals: Vec<Value>,
    /// Those whose words must not be translated.
    verbatim: Vec<&'a str>,
}

/// Fills screens with the values of one moment.
pub struct Filler<'a> {
    screens: &'a Screens,
    game: &'a mut dyn GameSide,
    /// With none, only the buttons are of use.
    player: Option<&'a dyn PlayerSide>,
    /// The engine's values, which every file starts with.
    base: Scope<'a>,
    scope: Scope<'a>,
    /// The place, from 1, in each list around the present item.
    places: Vec<u16>,
    screen: Name,
    buttons: Vec<Button>,
    nodes: usize,
    trials: usize,
    /// What the present item's `at` is on.
    backdrop: Backdrop,
    /// The length and the `each` of the longest list within which a limit was passed.
    overlong: Option<(usize, &'a Borrowing)>,
    /// Whether the spare items have been granted.
    has_spare: bool,
    made_sprites: BTreeMap<String, Borrowing>,
    problem: Option<Problem>,
}

impl<'a> Filler<'a> {
    /// Without a player's side, each `if` that reads one of the engine's values holds, and no text is made.
    pub fn new(screens: &'a Screens, game: &'a mut dyn GameSide, player: Option<&'a dyn PlayerSide>) -> Self {
        let mut filler = Self {
            screens,
            game,
            player,
            base: Scope::default(),
            scope: Scope::default(),
            places: Vec::new(),
            screen: Name::NONE,
            buttons: Vec::new(),
            nodes: 0,
            trials: 0,
            backdrop: Backdrop::IN_VIEW,
            overlong: None,
            has_spare: false,
            made_sprites: BTreeMap::new(),
            problem: None,
        };
        for (name, ty) in VALUES {
            filler.bind(name, *ty, player.and_then(|player| player.fact(name)).as_ref());
        }
        filler.base = filler.scope.clone();
        filler
    }

    /// A screen, unless its `if` does not hold.
    pub fn fill(&mut self, screen: &'a Screen) -> Option<Filled> {
        self.screen = Name::of(&screen.name);
        self.nodes = 0;
        self.trials = 0;
        self.has_spare = false;
        let is_shown = self.holds(screen.condition.as_ref());
        let mut root = Node::new(Look::default(), Content::Nothing);
        self.apply(self.screens.theme.styles.get("screen").map(|style| &style.plain), &mut root.look);
        if is_shown {
            self.add_all(&screen.widgets, &mut root.children);
        }
        let overlong = self.overlong.take();
        if self.is_full() || overlong.is_some() {
            let limits = format!("the limit of {NODE_LIMIT} items to show, or of {TRIAL_LIMIT} to try");
            self.problem.get_or_insert_with(|| match overlong {
                Some((_, each)) => {
                    each.problem(format!("this list takes the screen `{}` past {limits}", screen.name))
                }
                None => Problem::in_file(
                    format!("screens/{}.toml", screen.name),
                    format!("it has more than {limits}"),
                ),
            });
        }
        let made_sprites = std::mem::take(&mut self.made_sprites);
        let buttons = std::mem::take(&mut self.buttons);
        let problem = self.problem.take();
        (is_shown || problem.is_some()).then(|| Filled {
            name: screen.name.clone(),
            root,
            buttons,
            made_sprites,
            problem,
        })
    }

    fn is_full(&self) -> bool {
        self.nodes > NODE_LIMIT || self.trials > TRIAL_LIMIT
    }

    fn bind(&mut self, name: &'a str, ty: Type, fact: Option<&Fact>) {
        let value = match fact {
            Some(Fact::Value(value)) => *value,
            Some(Fact::Text(words) | Fact::Verbatim(words)) => self.game.name(&shortened(words)),
            None => ty.zero(),
        };
        self.scope.locals.push(value);
        self.scope.verbatim.extend(matches!(fact, Some(Fact::Verbatim(_))).then_some(name));
    }

    fn add_all(&mut self, widgets: &'a [Widget], nodes: &mut Vec<Node>) {
        for widget in widgets {
            match &widget.repeat {
                _ if widget.is_added => self.add_apart(widget.condition.as_ref(), &widget.children, nodes),
                _ if self.player.is_none() && widget.at.is_some() && !widget.may_have_buttons() => {}
                None => self.add(widget, nodes),
                Some((repeat, _)) => self.add_each(widget, repeat, nodes),
            }
        }
    }

    /// Adds the items of another file, which knows nothing of the lists around them.
    fn add_apart(&mut self, condition: Option<&Condition>, widgets: &'a [Widget], nodes: &mut Vec<Node>) {
        let outer = std::mem::replace(&mut self.scope, self.base.clone());
        if self.holds(condition) {
            self.add_all(widgets, nodes);
        }
        self.scope = outer;
    }

    fn add_each(&mut self, widget: &'a Widget, repeat: &'a Repeat, nodes: &mut Vec<Node>) {
        match repeat {
            Repeat::Rows(list, names) => {
                let rows = match self.player {
                    _ if list.is_of_game => self.game.rows(list.name),
                    Some(player) => player.rows(list.name),
                    None => Vec::new(),
                };
                self.add_for(widget, rows, nodes, |filler, row| {
                    for ((field, _), (name, ty)) in list.fields.iter().zip(names) {
                        filler.bind(
                            name,
                            *ty,
                            row.iter().find(|(key, _)| key == field).map(|(_, fact)| fact),
                        );
                    }
                });
            }
            Repeat::List(snippet) | Repeat::Map(snippet) => {
                let entries = self.value(snippet).map_or_else(Vec::new, |all| self.game.entries(all));
                self.add_for(widget, entries, nodes, |filler, (key, value)| {
                    filler.scope.locals.extend(matches!(repeat, Repeat::Map(_)).then_some(key));
                    filler.scope.locals.push(value);
                });
            }
        }
    }

    fn add_for<T>(
        &mut self,
        widget: &'a Widget,
        all: Vec<T>,
        nodes: &mut Vec<Node>,
        bind: impl Fn(&mut Self, T),
    ) {
        if self.is_full() {
            return;
        }
        let length = all.len();
        let locals = self.scope.locals.len();
        let verbatim = self.scope.verbatim.len();
        for (element, place) in all.into_iter().zip(1..=u16::MAX) {
            if self.is_full() {
                break;
            }
            bind(self, element);
            self.scope.locals.push(i32::from(place).into());
            self.places.push(place);
            self.add(widget, nodes);
            self.places.pop();
            self.scope.locals.truncate(locals);
            self.scope.verbatim.truncate(verbatim);
        }
        if let Some((_, each)) = widget.repeat.as_ref().filter(|_| self.is_full()) {
            self.note_overlong(length, each);
        }
    }

    fn note_overlong(&mut self, length: usize, each: &'a Borrowing) {
        if self.overlong.is_none_or(|(longest, _)| length > longest) {
            self.overlong = Some((length, each));
        }
        if self.places.is_empty() && !self.has_spare {
            self.has_spare = true;
            self.nodes = self.nodes.min(NODE_LIMIT - SPARE_ITEMS);
            self.trials = self.trials.min(TRIAL_LIMIT - SPARE_ITEMS);
        }
    }

    fn add(&mut self, widget: &'a Widget, nodes: &mut Vec<Node>) {
        self.trials += 1;
        if !self.is_full() && self.holds(widget.condition.as_ref()) {
            nodes.extend(self.node(widget));
        }
    }

    /// None if it is over something that has gone, or that can't be seen.
    fn node(&mut self, widget: &'a Widget) -> Option<Node> {
        let at = match widget.at.as_ref().zip(self.player) {
            Some((at, player)) => {
                let place = self.value(at).and_then(|value| self.game.place(value));
                Some(place.filter(|place| player.shows(*place, self.backdrop))?)
            }
            None => None,
        };
        let styles = self.styles(widget);
        let mut look = Look::default();
        self.apply(styles.iter().map(|style| &style.plain), &mut look);
        for (condition, changes) in &widget.variants {
            if self.holds(Some(condition)) {
                self.apply([changes], &mut look);
            }
        }
        if let (Some(at), Some(player), Backdrop::World { .. }) = (at, self.player, self.backdrop)
            && !player.shows(at, Backdrop::World { through_walls: look.through_walls })
        {
            return None;
        }
        self.nodes += 1;
        let content = self.content(&widget.showing).unwrap_or_default();
        let opacity = self.number(widget.opacity.as_ref()).map_or(1.0, |share| share.clamp(0.0, 1.0));
        let mut node = Node { at, opacity, ..Node::new(look, content) };
        if let Some(pressing) = &widget.pressing {
            let button = self.button(pressing);
            self.apply(
                styles.iter().map(|style| &style.disabled).filter(|_| !button.enabled),
                &mut node.look,
            );
            let mut focused = node.look.clone();
            self.apply(styles.iter().map(|style| &style.focus), &mut focused);
            self.apply(styles.iter().map(|style| &style.disabled).filter(|_| !button.enabled), &mut focused);
            node.button = Some((self.buttons.len(), Box::new(focused)));
            self.buttons.push(button);
        }
        let included = widget.include.as_deref().and_then(|name| self.screens.named(name));
        if matches!(node.content, Content::Text(_)) && (included.is_some() || !widget.children.is_empty()) {
            node.children.push(Node::new(Look::default(), std::mem::take(&mut node.content)));
        }
        let outer = std::mem::replace(&mut self.backdrop, Backdrop::of(&node));
        if let Some(screen) = included {
            self.add_apart(screen.condition.as_ref(), &screen.widgets, &mut node.children);
        }
        self.add_all(&widget.children, &mut node.children);
        self.backdrop = outer;
        if let Some((place, _)) = node.button {
            self.buttons[place].label = node.texts().next().unwrap_or_default().to_owned();
        }
        Some(node)
    }

    /// All that make up its look, of which a later one wins.
    fn styles(&mut self, widget: &'a Widget) -> Vec<&'a Style> {
        let known = &self.screens.theme.styles;
        let mut styles = Vec::new();
        styles.extend(known.get("button").filter(|_| widget.pressing.is_some()));
        styles.extend(known.get("bar").filter(|_| matches!(widget.showing, Showing::Bar { .. })));
        styles.extend(widget.styles.iter().filter_map(|style| known.get(&self.name(style)?)));
        styles.push(&widget.own);
        styles
    }

    fn apply<'c>(&self, all: impl IntoIterator<Item = &'c Changes>, look: &mut Look) {
        all.into_iter().for_each(|changes| changes.apply(look, &self.screens.theme.palette));
    }

    fn content(&mut self, showing: &Showing) -> Option<Content> {
        Some(match showing {
            Showing::Nothing => Content::Nothing,
            Showing::Text(wording) => Content::Text(self.words(Some(wording))),
            Showing::Picture(naming) => {
                let name = self.name(naming)?;
                if let Naming::Made(_, written) = naming {
                    self.made_sprites.entry(name.clone()).or_insert_with(|| written.clone());
                }
                Content::Picture(name)
            }
            Showing::Thumbnail => Content::Thumbnail,
            Showing::Bar { value, most } => {
                let most = self.number(most.as_ref()).unwrap_or(1.0);
                let value = self.number(Some(value))?;
                Content::Bar(if most > 0.0 { (value / most).clamp(0.0, 1.0) } else { 0.0 })
            }
            Showing::Map { shows_all, zoom } => {
                let zoom =
                    self.number(zoom.as_ref()).unwrap_or(USUAL_ZOOM).clamp(*ZOOMS.start(), *ZOOMS.end());
                Content::Map { shows_all: *shows_all, zoom, colours: self.map_colours() }
            }
        })
    }

    fn map_colours(&self) -> MapColours {
        const UNSET: Colour = Colour::hex(0x808080);
        let colour = |name: &str| self.screens.theme.palette.get(name).copied().unwrap_or(UNSET);
        MapColours {
            floor: colour("map_floor"),
            wall: colour("map_wall"),
            door: colour("map_door"),
            water: colour("map_water"),
            glass: colour("map_glass"),
            portal: colour("map_portal"),
        }
    }

    fn button(&mut self, pressing: &Pressing) -> Button {
        let places = std::array::from_fn(|depth| self.places.get(depth).copied().unwrap_or(0));
        let asking = pressing.asking.as_ref().filter(|asking| self.holds(asking.condition.as_ref()));
        Button {
            press: Press { screen: self.screen, button: pressing.name, places },
            deed: match &pressing.effect {
                Effect::Script(actions) => Deed::Script(actions.clone(), self.scope.locals.clone()),
                Effect::Menu(command) => {
                    Deed::Menu(command.clone(), self.places.last().map_or(0, |place| usize::from(*place) - 1))
                }
            },
            enabled: self.holds(pressing.enabled.as_ref()),
            label: String::new(),
            help: self.words(pressing.help.as_ref()),
            question: asking.map(|asking| Question {
                title: self.words(Some(&asking.title)),
                warning: self.words(asking.warning.as_ref()),
            }),
            shortcuts: pressing.shortcuts.clone(),
            is_first: pressing.is_first,
        }
    }

    fn keep<T>(&mut self, result: Result<T, Problem>) -> Option<T> {
        result.map_err(|problem| _ = self.problem.get_or_insert(problem)).ok()
    }

    fn value(&mut self, snippet: &Snippet) -> Option<Value> {
        let value = self.game.value(snippet, &self.scope.locals);
        self.keep(value)
    }

    fn holds(&mut self, condition: Option<&Condition>) -> bool {
        match condition {
            Some(condition) if self.player.is_some() || !condition.reads_facts => {
                self.value(&condition.snippet).is_some_and(Value::is_true)
            }
            _ => true,
        }
    }

    fn number(&mut self, snippet: Option<&Snippet>) -> Option<f32> {
        Some(embercast_world::units::from_script_number(Number::from(self.value(snippet?)?)) as f32)
    }

    fn name(&mut self, naming: &Naming) -> Option<String> {
        match naming {
            Naming::Plain(name) => Some(name.clone()),
            Naming::Made(template, _) => {
                let name = self.game.spelt(template, &self.scope.locals);
                self.keep(name).map(|name| folded(name.trim()))
            }
        }
    }

    fn words(&mut self, wording: Option<&Wording>) -> String {
        let Some(wording) = wording.filter(|_| self.player.is_some()) else { return String::new() };
        let words = self.game.words(wording, &self.scope.locals, &self.scope.verbatim);
        self.keep(words).unwrap_or_default()
    }
}

fn shortened(words: &str) -> Cow<'_, str> {
    if words.len() <= LONGEST_FACT {
        words.into()
    } else {
        format!("{}…", &words[..words.floor_char_boundary(LONGEST_FACT)]).into()
    }
}
