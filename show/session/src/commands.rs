//! Opens and closes menus, and does what a screen's buttons say.

use embercast_game::settings::{Binding, Control, SPECS, Setting};
use embercast_game::{Filling, Words};
use embercast_screens::{Button, Command, Deed, Press, Screen, Screens};
use embercast_sim::{Action, Input, Skill, Start, State};

use crate::Session;
use crate::listings::Listings;

impl Session {
    pub(crate) fn open(&mut self, screen: &str) {
        // A game that is paused or lost stands still all the same, and needs a menu to go on from.
        if self.lacks(screen) && ![Screens::PAUSE, Screens::DEATH].contains(&screen) {
            return;
        }
        self.ui.menus.open(screen);
        self.hands.let_go();
        self.refresh();
    }

    /// Whether the game has no such screen, or an empty one.
    fn lacks(&self, screen: &str) -> bool {
        self.play.sim.stage().rules().screens().named(screen).is_none_or(Screen::is_empty)
    }

    /// Looks at the saves and the mods again, and has the top screen say what is now so.
    pub(crate) fn refresh(&mut self) {
        if self.ui.menus.has_menu() {
            self.finish_saves();
            self.ui.listings = Listings::read(&self.slots, &*self.host, &self.game.project().id);
        }
        self.arrange();
    }

    /// Closes the top screen, unless it stays. Then one of the game's has the pause menu opened over it.
    pub(crate) fn back(&mut self) {
        let Some(name) = self.ui.menus.top().map(|focus| focus.screen().to_owned()) else { return };
        let screens = self.play.sim.stage().rules().screens();
        let stays = self.is_at_last_menu() || screens.named(&name).is_some_and(|screen| screen.stays);
        if !stays {
            self.close();
        } else if !self.ui.menus.has_menu() {
            self.requests.pause = true;
        }
    }

    /// Whatever its file says, there is nothing behind such a menu to go back to.
    fn is_at_last_menu(&self) -> bool {
        let menus = &self.ui.menus;
        menus.menu().is_some_and(|name| [Screens::TITLE, Screens::DEATH].contains(&name) && menus.is_in(name))
    }

    /// What choosing does on a screen with no button.
    pub(crate) fn go_on(&mut self) {
        match self.ui.menus.menu() {
            Some(Screens::TITLE) => self.begin(&self.start.clone()),
            Some(Screens::DEATH) => self.restart(),
            _ => self.back(),
        }
    }

    fn close(&mut self) {
        let Some(name) = self.ui.menus.top().map(|focus| focus.screen().to_owned()) else { return };
        self.listener.chime(&self.game, "menu_back");
        if !self.ui.menus.has_menu() {
            return self.press_button_now(Press::back(&name));
        }
        self.ui.menus.close_top();
        if !self.ui.menus.has_menu() && self.play.sim.state() == State::Paused && !self.replay.is_running() {
            self.press_now(Action::PAUSE);
        }
        self.timing.clock.forget();
        self.refresh();
    }

    /// Runs a tick at once, so that a recording has the press.
    fn press_button_now(&mut self, press: Press) {
        if !self.replay.is_running() {
            self.tick_now(&Input { button: Some(press), ..Input::default() });
        }
    }

    /// Presses a button, or asks its question first.
    pub(crate) fn choose(&mut self, button: Button) {
        if !button.enabled {
            return;
        }
        if !matches!(button.deed, Deed::Menu(Command::Back | Command::Answer, _)) {
            self.listener.chime(&self.game, "menu_choose");
        }
        let confirm = self.play.sim.stage().rules().screens().named(Screens::CONFIRM);
        match button.question.clone().filter(|_| confirm.is_some_and(|screen| screen.has_buttons)) {
            Some(question) => self.ui.menus.ask(question, button),
            None => self.act(&button),
        }
        self.refresh();
    }

    fn act(&mut self, button: &Button) {
        let Deed::Menu(command, place) = &button.deed else { return self.press_script_button(button.press) };
        let slot = self.ui.listings.slot_of(&button.deed);
        match command {
            Command::Back if self.is_at_last_menu() => {}
            Command::Back => self.close(),
            Command::Open(screen) if screen == Screens::SKILL && self.lacks(screen) => self.new_game(None),
            Command::Open(screen) => self.open(screen),
            Command::NewGame(skill) => self.new_game(skill.as_ref().and_then(|skill| skill.parse().ok())),
            Command::Restart => self.restart(),
            Command::Title => self.show_title(),
            Command::Quit => self.requests.quit = true,
            Command::Yes => self.ui.menus.answer().into_iter().for_each(|asked| self.act(&asked)),
            Command::Save => slot.into_iter().for_each(|slot| self.save(slot, None)),
            Command::Load | Command::Continue => slot.into_iter().for_each(|slot| self.load(slot)),
            Command::Change => self.change(*place, None),
            Command::Rebind => self.ui.rebinding = Some(*place),
            Command::ResetControls => self.settings.reset_bindings(),
            Command::SwitchMod => self.switch_mod(*place),
            Command::Answer => self.hands.choose(place + 1),
        }
    }

    fn new_game(&mut self, skill: Option<Skill>) {
        self.begin(&Start { skill: skill.unwrap_or(self.start.skill), ..self.start.clone() });
        // So that the next game's rooms are generated otherwise.
        self.start.seed = self.start.seed.wrapping_add(1);
    }

    /// A menu gives way to a screen or a dialogue that its button opens.
    fn press_script_button(&mut self, press: Press) {
        let top = |session: &Self| session.ui.menus.of_game().map(|focus| focus.screen().to_owned());
        let before = top(self);
        self.press_button_now(press);
        let has_opened = top(self).is_some() && top(self) != before;
        while has_opened
            && self.ui.menus.has_menu()
            && !self.ui.menus.is_in(Screens::TITLE)
            && self.play.sim.fault().is_none()
        {
            self.close();
        }
    }

    /// Moves an element of the list `settings` by a step either way, or with none throws its switch.
    pub(crate) fn change(&mut self, place: usize, steps: Option<i32>) {
        let Some(spec) = SPECS.get(place) else { return self.settings.step_language(steps.unwrap_or(1)) };
        match (spec.range, steps) {
            (None, None) => self.toggle(spec.setting),
            (range, Some(steps)) => {
                let step = range.map_or(1, |range| range.step);
                self.settings.set(spec.setting, self.settings.get(spec.setting) + steps * step);
            }
            (Some(_), None) => {}
        }
    }

    pub(crate) fn toggle(&mut self, setting: Setting) {
        self.settings.set(setting, (!self.settings.is_on(setting)).into());
    }

    /// Puts a binding on a control, unless that is Escape, and says what this takes from others.
    pub(crate) fn rebind(&mut self, index: usize, control: Control) {
        if control != Control::ESCAPE {
            let losers = self.settings.bind(index, control);
            let losses: Vec<String> =
                losers.iter().map(|loser| loss(loser, control, self.settings.words())).collect();
            if !losses.is_empty() {
                self.tell(&losses.join(" "));
            }
        }
        self.refresh();
    }

    fn switch_mod(&mut self, place: usize) {
        let Some(installed) = self.ui.listings.installed(place) else { return };
        match self.host.switch_mod(&self.game.project().id, &installed.id, !installed.on) {
            Ok(()) => self.requests.reload = true,
            Err(problems) => self.fail("The mod can't be switched.", problems),
        }
    }
}

fn loss(loser: &Binding, control: Control, words: &Words) -> String {
    let others = loser.shown(control.is_pad(), words);
    let sentence = match (others.is_empty(), control.is_pad()) {
        (false, _) => "“{control}” was taken from “{action}”, which still has {others}.",
        (true, true) => "“{control}” was taken from “{action}”, which now has no button.",
        (true, false) => "“{control}” was taken from “{action}”, which now has no key.",
    };
    let values = [
        ("control", Filling::Text(control.label())),
        ("action", Filling::Text(loser.label.clone())),
        ("others", Filling::Verbatim(others)),
    ];
    words.with(sentence, &values)
}
