//! Opens and closes menus, and does what their rows say.

use embercast_sim::{Action, Start, State};

use crate::Session;
use embercast_game::settings::{Binding, Control};
use embercast_view::ui::menu::{Command, Menu, Page, Pages, Screen};

impl Session {
    fn page(&self, screen: &Screen) -> Page {
        let pages = Pages {
            project: self.game.project(),
            sim: &self.play.sim,
            settings: &self.settings,
            slots: &self.slots,
            host: &*self.host,
            uses_pad: self.hands.uses_pad(),
            is_playing: !self.ui.is_in(Screen::Title) && self.play.sim.player().health() > 0,
            rebinding: self.ui.rebinding,
        };
        pages.page(screen)
    }

    pub(crate) fn open(&mut self, screen: Screen) {
        let page = self.page(&screen);
        self.ui.menus.push(Menu::new(screen, page));
        self.hands.let_go();
    }

    /// Has the top menu say what is now so.
    pub(crate) fn refresh(&mut self) {
        if let Some(mut menu) = self.ui.menus.pop() {
            menu.show(self.page(&menu.screen));
            self.ui.menus.push(menu);
        }
    }

    /// Closes the top menu, unless there is nothing to go back to.
    pub(crate) fn back(&mut self) {
        if self.ui.menus.pop_if(|menu| !matches!(menu.screen, Screen::Title | Screen::Death)).is_some() {
            self.listener.chime(&self.game, "menu_back");
            self.refresh();
        }
        if !self.ui.has_menu() && self.play.sim.state() == State::Paused && !self.replay.is_running() {
            self.press_now(Action::PAUSE);
        }
        self.timing.clock.forget();
    }

    pub(crate) fn carry_out(&mut self, command: Command) {
        if command != Command::Back {
            self.listener.chime(&self.game, "menu_choose");
        }
        if matches!(command, Command::Save(_) | Command::Load(_) | Command::Restart | Command::ResetControls)
        {
            self.ui.menus.pop_if(|menu| matches!(menu.screen, Screen::Confirm(_)));
        }
        match command {
            Command::Open(screen) => self.open(screen),
            Command::Back => self.back(),
            Command::Begin(skill) => self.begin(&Start { skill, ..self.start.clone() }),
            Command::Restart => self.restart(),
            Command::Save(slot) => self.save(slot),
            Command::Load(slot) => self.load(slot),
            Command::Change(setting) if setting.spec().range.is_none() => {
                self.settings.set(setting, (!self.settings.is_on(setting)).into());
            }
            Command::Change(_) => {}
            Command::Rebind(index) => self.ui.rebinding = Some(index),
            Command::ResetControls => self.settings.reset_bindings(),
            Command::SwitchMod(id, on) => self.switch_mod(&id, on),
            Command::ToTitle => self.show_title(),
            Command::Quit => self.requests.quit = true,
        }
        self.refresh();
    }

    /// Puts a binding on a control, unless that is Escape, and says what this takes from others.
    pub(crate) fn rebind(&mut self, index: usize, control: Control) {
        if control != Control::ESCAPE {
            let losers = self.settings.bind(index, control);
            let losses: Vec<String> = losers.iter().map(|loser| loss(loser, control)).collect();
            if !losses.is_empty() {
                self.tell(&losses.join(" "));
            }
        }
        self.refresh();
    }

    fn switch_mod(&mut self, id: &str, on: bool) {
        match self.host.switch_mod(&self.game.project().id, id, on) {
            Ok(()) => self.requests.reload = true,
            Err(problems) => self.fail("The mod can't be switched.", problems),
        }
    }
}

fn loss(loser: &Binding, control: Control) -> String {
    let left = match loser.shown(control.is_pad()) {
        others if !others.is_empty() => format!("still has {others}"),
        _ if control.is_pad() => "now has no button".into(),
        _ => "now has no key".into(),
    };
    format!("{} was taken from “{}”, which {left}.", control.label(), loser.label)
}
