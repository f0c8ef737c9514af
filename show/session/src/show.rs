//! What a session shows: the world and its HUD, and over those the map, the inspector, a menu and messages.

use std::time::Duration;

use embercast_game::settings::{Setting, Settings};
use embercast_scene::{Quality, Scene};
use embercast_screens::{Fact, Filled, Screens};
use embercast_sim::{Sim, State};
use embercast_view::ui::overlay::Lap;
use embercast_view::ui::screen::{self, Facts, Keepsakes};
use embercast_view::{Look, Moment};
use embercast_world::units;
use gameplay_api::Fixed;
use glam::UVec2;

use crate::{Interface, Session};

/// How far behind a title the view swings each way, in degrees, and how long a swing there and back takes.
const SWING: f64 = 9.0;
const SWING_SECONDS: f64 = 40.0;

impl Session {
    /// The share of the window's width and height to draw at. Menus and dialogues are drawn in full.
    pub fn render_scale(&self) -> f32 {
        let reading = self.ui.menus.top().is_some();
        if reading { 1.0 } else { self.settings.share(Setting::RenderScale) }
    }

    /// Whether this frame may be drawn smaller than that, to keep up with the display.
    pub fn adapts_scale(&self) -> bool {
        self.settings.is_on(Setting::AdaptScale) && self.ui.menus.top().is_none()
    }

    /// Whether nothing on the screen moves, so that frames may come seldom.
    pub fn is_still(&self) -> bool {
        !self.timing.focused
    }

    /// The first text of the screen that has the controls, unless that is a dialogue, and that of its selected button.
    pub fn menu(&self) -> Option<[String; 2]> {
        let focus = self.ui.menus.top().filter(|focus| focus.screen() != Screens::DIALOGUE)?;
        let filled = self.play.sim.fill_screens(&[focus.screen()], &self.facts());
        let heading = filled.first().and_then(|filled| filled.root.texts().next());
        Some(
            [heading, focus.button().map(|button| &*button.label)]
                .map(|text| text.unwrap_or_default().to_owned()),
        )
    }

    /// Each screen that shows, from the bottom up, with the values of this moment in it.
    pub fn screens(&self) -> Vec<Filled> {
        let sim = &self.play.sim;
        let mut names = Vec::new();
        if !self.ui.menus.has_menu() {
            names.extend(screen::beneath_a_fade(sim).into_iter().chain(screen::above_a_fade(sim)));
        }
        names.extend(self.ui.over_play(sim.state()));
        names.push(Screens::MESSAGES);
        sim.fill_screens(&names, &self.facts())
    }

    /// The message that is showing.
    pub fn notice(&self) -> Option<&str> {
        self.ui.notices.notice(self.timing.now)
    }

    /// Whether the map is open.
    pub fn shows_map(&self) -> bool {
        self.ui.overlays.shows_map()
    }

    /// What the inspector says, if it is open.
    pub fn inspection(&self) -> Option<String> {
        self.ui.overlays.inspection(&self.play.sim)
    }

    /// The mean times that the frame times overlay shows, if it is open.
    pub fn times(&self) -> Option<&[Lap]> {
        self.ui.overlays.times()
    }

    /// Tells that overlay how long each part of a frame took.
    pub fn timed(&mut self, laps: &[Lap]) {
        self.ui.overlays.timed(self.timing.now, laps);
    }

    /// All that there is to see, in a picture of this size.
    pub fn scene(&mut self, size: UVec2) -> &Scene {
        self.ui.picture = Some(size);
        self.draw_world(size);
        self.draw_screens(size);
        let problems = self.viewer.take_problems();
        if !problems.is_empty() {
            self.fail("Something can't be shown.", problems);
        }
        self.viewer.last_scene(&self.play.sim)
    }

    fn draw_world(&mut self, size: UVec2) {
        self.viewer.look = look_of(&self.settings);
        let on_title = self.ui.menus.is_in(Screens::TITLE);
        let blend = if self.runs() || on_title { self.timing.clock.blend() } else { Fixed::ONE };
        let waiting = self.play.sim.stage().rules().mods().allowed(&self.hands.waiting());
        let scene = self.viewer.scene(&self.play.sim, Moment::Between { blend, waiting }, None);
        if on_title {
            let swing = (self.timing.now.as_secs_f64() / SWING_SECONDS * std::f64::consts::TAU).sin();
            scene.camera.facing = scene.camera.facing + units::from_degrees(SWING * (swing - 1.0));
        }
        self.viewer.darken(size, units::from_number((1.0 - self.viewer.look.brightness).max(0.0).into()));
    }

    fn facts(&self) -> Facts<'_> {
        self.facts_of(&self.play.sim, &self.settings)
    }

    /// The session's own game and settings are given apart, so that the rest of it is free while the facts are used.
    fn facts_of<'a>(&self, sim: &'a Sim, settings: &'a Settings) -> Facts<'a> {
        let title = &self.game.project().title;
        let uses_pad = self.hands.uses_pad();
        let mut facts = Facts::new(sim, title, self.viewer.room_ticks(), settings, uses_pad);
        self.ui.tell(&mut facts, self.timing.now);
        if self.ui.menus.has_menu() {
            self.ui.listings.tell(&mut facts, settings.hints(uses_pad));
            facts.set_list("toasts", Vec::new());
        } else if settings.is_on(Setting::SoundCaptions) {
            facts.set_list("sounds", self.listener.captions(sim));
        }
        facts
    }

    /// Lays out the screen that has the controls, so that its buttons are known before it is next drawn.
    pub(crate) fn arrange(&mut self) {
        let facts = self.facts_of(&self.play.sim, &self.settings);
        let size = self.ui.picture();
        if let Some(focus) = self.ui.menus.top_mut() {
            self.viewer.arrange(&self.play.sim, size, &facts, focus);
        }
    }

    fn draw_screens(&mut self, size: UVec2) {
        let sim = &self.play.sim;
        let facts = self.facts_of(sim, &self.settings);
        let over_play: Vec<String> = self.ui.over_play(sim.state()).into_iter().map(str::to_owned).collect();
        let over_play: Vec<&str> = over_play.iter().map(String::as_str).collect();
        let Interface { menus, listings, overlays, .. } = &mut self.ui;
        let selected = menus.top().and_then(|focus| focus.button());
        let thumbnail = selected.and_then(|button| listings.thumbnail(&self.slots, &button.deed));
        let keepsakes = Keepsakes { explored: Some(&self.play.explored), thumbnail };
        let in_menu = menus.has_menu();
        if !in_menu {
            self.viewer.draw_play(sim, size, &facts, keepsakes, menus.top_mut());
        }
        self.viewer.draw_screens(sim, size, &over_play, &facts, keepsakes, menus.top_mut());
        if !in_menu {
            self.viewer.draw_tools(sim, size, overlays, self.settings.hints(self.hands.uses_pad()));
        }
        self.viewer.draw_screens(sim, size, &[Screens::MESSAGES], &facts, keepsakes, None);
    }
}

impl Interface {
    /// The screens that the session has open, from the bottom up.
    fn over_play(&self, state: State) -> Vec<&str> {
        match self.menus.menu() {
            Some(menu) => self.menus.under_question().into_iter().chain([menu]).collect(),
            None => {
                let map = self.overlays.shows_map().then_some(Screens::MAP);
                map.into_iter().chain((state == State::Unfocused).then_some(Screens::UNFOCUSED)).collect()
            }
        }
    }

    fn tell(&self, facts: &mut Facts<'_>, now: Duration) {
        facts.rebinding = self.rebinding;
        facts.set("play.in_menu", Fact::of(self.menus.has_menu()));
        facts.set("map.zoom", Fact::of(self.overlays.zoom()));
        facts.set_list("notices", self.notices.rows(now));
        if self.menus.is_in(Screens::TITLE) {
            facts.set("play.alive", Fact::of(false));
        }
        if let Some(focus) = self.menus.top() {
            focus.tell(facts);
        }
        if let Some(question) = self.menus.question() {
            facts.set("question.title", Fact::Verbatim(question.title.clone()));
            facts.set("question.warning", Fact::Verbatim(question.warning.clone()));
        }
    }
}

fn look_of(settings: &Settings) -> Look {
    Look {
        field_of_view: units::from_degrees(settings.get(Setting::FieldOfView).into()),
        head_bob: settings.is_on(Setting::HeadBob),
        reduced_flashes: settings.is_on(Setting::ReducedFlashes),
        brightness: settings.share(Setting::Brightness),
        quality: Quality::ALL[settings.get(Setting::Quality) as usize],
    }
}
