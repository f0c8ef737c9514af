//! What a session shows: the world and its HUD, and over those the map, the inspector, a menu and messages.

use embercast_scene::Quality;
use embercast_scene::Scene;
use embercast_sim::State;
use embercast_world::{Colour, units};
use gameplay_api::Fixed;
use glam::{UVec2, Vec2};

use crate::Session;
use crate::playthrough::Playthrough;
use embercast_game::settings::{Setting, Settings};
use embercast_view::ui::draw::{ACCENT, Align, BLACK, Canvas, Rect, TEXT};
use embercast_view::ui::hud::{self, MessageStack, SpeechBox};
use embercast_view::ui::menu::Screen;
use embercast_view::ui::overlay::Lap;
use embercast_view::{Look, Moment};

/// How far behind a title the view swings each way, in degrees, and how long a swing there and back takes.
const SWING: f64 = 9.0;
const SWING_SECONDS: f64 = 40.0;
/// Messages go beside a menu if there is this much room, and else at its foot.
const NARROWEST_BESIDE_A_MENU: f32 = 300.0;

impl Session {
    /// The share of the window's width and height to draw at. Menus and dialogues are drawn in full.
    pub fn render_scale(&self) -> f32 {
        let reading = self.ui.has_menu() || self.play.sim.state() == State::Dialog;
        if reading { 1.0 } else { self.settings.share(Setting::RenderScale) }
    }

    /// Whether nothing on the screen moves, so that frames may come seldom.
    pub fn is_still(&self) -> bool {
        !self.timing.focused
    }

    /// The heading of the open menu and the label of its selected row.
    pub fn menu(&self) -> Option<[&str; 2]> {
        Some(self.ui.menus.last()?.selection())
    }

    /// The text under that heading, and that row's help.
    pub fn menu_text(&self) -> Option<[&str; 2]> {
        Some(self.ui.menus.last()?.prose())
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
        self.draw_world();
        if !self.ui.has_menu() {
            self.viewer.draw_hud(&self.play.sim, size, self.settings.hints(self.hands.uses_pad()));
        }
        let problems = self.viewer.take_problems();
        if !problems.is_empty() {
            self.fail("A picture can't be shown.", problems);
        }
        if self.ui.has_menu() {
            self.draw_menu(size);
        } else {
            self.draw_over_play(size);
        }
        self.viewer.last_scene(&self.play.sim)
    }

    fn draw_world(&mut self) {
        self.viewer.look = look_of(&self.settings);
        let on_title = self.ui.is_in(Screen::Title);
        let blend = if self.runs() || on_title { self.timing.clock.blend() } else { Fixed::ONE };
        let scene =
            self.viewer.scene(&self.play.sim, Moment::Between { blend, waiting: self.hands.waiting() }, None);
        if on_title {
            let swing = (self.timing.now.as_secs_f64() / SWING_SECONDS * std::f64::consts::TAU).sin();
            scene.camera.facing = scene.camera.facing + units::from_degrees(SWING * (swing - 1.0));
        }
    }

    fn draw_menu(&mut self, size: UVec2) {
        let Some(menu) = self.ui.menus.last_mut() else { return };
        let notices = self.ui.notices.showing(self.timing.now);
        self.ui.pointer.picture = self.viewer.paint(size, |canvas, _| {
            let panel = menu.draw(canvas);
            let beside =
                Rect::new(panel.end().x, 0.0, canvas.middle().end().x - panel.end().x, canvas.size.y);
            let mut stack = if beside.size.x >= NARROWEST_BESIDE_A_MENU {
                MessageStack::at_the_top_of(beside)
            } else {
                MessageStack::at_the_bottom_of(canvas, canvas.middle(), &notices)
            };
            for (words, letters) in notices {
                stack.add(canvas, words, letters, 1.0);
            }
            canvas.size
        });
    }

    fn draw_over_play(&mut self, size: UVec2) {
        let Playthrough { sim, explored, .. } = &self.play;
        let hints = self.settings.hints(self.hands.uses_pad());
        self.ui.pointer.picture = self.viewer.paint(size, |canvas, scene| {
            if let Some(speech) = sim.speech() {
                let rows = SpeechBox::new(canvas, &speech, hints).choice_rows(canvas);
                self.ui.choice.draw(canvas, rows);
            } else if sim.in_cutscene() {
                hud::skip_hint(canvas, hints);
            }
            self.ui.overlays.draw(canvas, scene, sim, explored, hints);
            if self.settings.is_on(Setting::SoundCaptions) {
                self.listener.draw_captions(canvas, sim);
            }
            if sim.state() == State::Unfocused {
                draw_unfocused(canvas);
            }
            let mut stack = MessageStack::at_the_top(canvas);
            stack.add_toasts(canvas, sim, hints);
            for (words, letters) in self.ui.notices.showing(self.timing.now) {
                stack.add(canvas, words, letters, 1.0);
            }
            canvas.size
        });
    }
}

fn look_of(settings: &Settings) -> Look {
    Look {
        field_of_view: units::from_degrees(settings.get(Setting::FieldOfView).into()),
        head_bob: settings.is_on(Setting::HeadBob),
        reduced_flashes: settings.is_on(Setting::ReducedFlashes),
        captions: settings.is_on(Setting::Captions),
        quality: Quality::ALL[settings.get(Setting::Quality) as usize],
    }
}

fn draw_unfocused(canvas: &mut Canvas<'_>) {
    const VEIL: Colour = BLACK.with_alpha(150);
    /// Each line's top, above the middle of the picture, and the height of its letters.
    const HEADING_ABOVE: f32 = 70.0;
    const HEADING_LETTERS: f32 = 48.0;
    const HINT_ABOVE: f32 = 8.0;
    const HINT_LETTERS: f32 = 20.0;
    let middle = canvas.size / 2.0;
    canvas.veil(VEIL);
    canvas.line("Paused", middle - Vec2::Y * HEADING_ABOVE, Align::Centre, HEADING_LETTERS, TEXT);
    canvas.line("Click here to go on", middle - Vec2::Y * HINT_ABOVE, Align::Centre, HINT_LETTERS, ACCENT);
}
