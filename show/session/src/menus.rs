//! The menus that are open, and which screen has the keyboard, the mouse and the pad.

use embercast_screens::{Button, Question, Screens};
use embercast_sim::{Sim, State};
use embercast_view::ui::screen::Focus;

/// A screen that the session has opened. While there is one, no tick runs.
struct Menu {
    focus: Focus,
    /// What it asks, and the button that a yes presses.
    asking: Option<(Question, Button)>,
}

/// Each screen that has a selection.
#[derive(Default)]
pub(crate) struct Menus {
    /// The last is on top.
    menus: Vec<Menu>,
    /// Those that the game has open, or last had: scripts' and then a dialogue. Each keeps its selection while it is open.
    of_game: Vec<Focus>,
    /// Whether the last of those has the controls.
    game_has_controls: bool,
}

impl Menus {
    pub(crate) fn has_menu(&self) -> bool {
        !self.menus.is_empty()
    }

    /// Whether this is the menu that all the others were opened from.
    pub(crate) fn is_in(&self, screen: &str) -> bool {
        self.menus.first().is_some_and(|menu| menu.focus.screen() == screen)
    }

    /// The name of the top menu.
    pub(crate) fn menu(&self) -> Option<&str> {
        Some(self.menus.last()?.focus.screen())
    }

    /// The menu that shows under a question.
    pub(crate) fn under_question(&self) -> Option<&str> {
        let [.., under, top] = &self.menus[..] else { return None };
        top.asking.is_some().then(|| under.focus.screen())
    }

    pub(crate) fn question(&self) -> Option<&Question> {
        self.menus.last()?.asking.as_ref().map(|(question, _)| question)
    }

    /// One that is open already is gone back to, so that menus which lead to each other don't pile up.
    pub(crate) fn open(&mut self, screen: &str) {
        match self.menus.iter().position(|menu| menu.focus.screen() == screen) {
            Some(place) => self.menus.truncate(place + 1),
            None => self.menus.push(Menu { focus: Focus::new(screen), asking: None }),
        }
    }

    pub(crate) fn ask(&mut self, question: Question, button: Button) {
        self.menus.push(Menu { focus: Focus::new(Screens::CONFIRM), asking: Some((question, button)) });
    }

    /// Closes the question, and gives the button that it was about.
    pub(crate) fn answer(&mut self) -> Option<Button> {
        self.menus.pop_if(|menu| menu.asking.is_some())?.asking.map(|(_, button)| button)
    }

    pub(crate) fn close_top(&mut self) {
        self.menus.pop();
    }

    pub(crate) fn close_all(&mut self) {
        self.menus.clear();
    }

    /// Follows what the game has open. It gives whether another of its screens now has the controls.
    pub(crate) fn follow(&mut self, sim: &Sim, turned_page: bool) -> bool {
        let before = self.of_game().map(|focus| focus.screen().to_owned());
        let opened =
            sim.open_screens().filter(|screen| screen.takes_controls()).map(|screen| screen.name.as_str());
        let mut known = std::mem::take(&mut self.of_game);
        known.retain(|focus| !(turned_page && focus.screen() == Screens::DIALOGUE));
        for name in opened.chain(sim.speech().map(|_| Screens::DIALOGUE)) {
            let place = known.iter().position(|focus| focus.screen() == name);
            self.of_game.push(place.map_or_else(|| Focus::new(name), |place| known.swap_remove(place)));
        }
        let is_away = sim.in_cutscene() || sim.player().health() == 0 || sim.state() == State::Transition;
        self.game_has_controls = sim.speech().is_some() || !is_away;
        turned_page || before.as_deref() != self.of_game().map(Focus::screen)
    }

    /// The screen of the game's that has the controls, or would with no menu over it.
    pub(crate) fn of_game(&self) -> Option<&Focus> {
        self.of_game.last().filter(|_| self.game_has_controls)
    }

    /// The screen that has the controls.
    pub(crate) fn top(&self) -> Option<&Focus> {
        self.menus.last().map(|menu| &menu.focus).or(self.of_game())
    }

    pub(crate) fn top_mut(&mut self) -> Option<&mut Focus> {
        let of_game = self.of_game.last_mut().filter(|_| self.game_has_controls);
        self.menus.last_mut().map(|menu| &mut menu.focus).or(of_game)
    }
}
