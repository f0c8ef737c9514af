//! What a session shows: the world and its HUD, and over those the map, the inspector, a menu and messages.

use std::time::Duration;

use embercast_sim::State;
use embercast_world::scene::Quality;
use embercast_world::{Problems, Scene, units};
use gameplay_api::Fixed;
use glam::{UVec2, Vec2};

use super::controls::Intent;
use super::settings::Setting;
use super::{Lap, Session, automap};
use crate::canvas::{ACCENT, Align, BLACK, Canvas, DIM, Rect, TEXT};
use crate::{Look, Moment, speech};

/// How long a message shows: this, and a little more for each letter.
const NOTICE: Duration = Duration::from_secs(2);
const FOR_A_LETTER: Duration = Duration::from_millis(50);
/// How far behind a title the view swings each way, in degrees, and how long a swing there and back takes.
const SWING: f64 = 9.0;
const SWING_SECONDS: f64 = 40.0;

impl Session {
    /// Shows a message for a moment, over everything.
    pub fn tell(&mut self, words: &str) {
        self.notice = (words.to_owned(), self.now + NOTICE + FOR_A_LETTER * words.len().min(200) as u32);
    }

    /// Shows what is wrong with the game's files, until `None` says that they have been mended.
    pub fn warn(&mut self, problems: Option<&Problems>) {
        let first = problems.and_then(|problems| problems.first()).map(|first| {
            let line = first.line().map_or(String::new(), |line| format!(", line {line}"));
            let source = first.source_text().unwrap_or_default().trim();
            format!("{}{line}: {}\n{source}", first.file().display(), first.message())
        });
        if let Some(problems) = problems.filter(|_| first != self.warning) {
            self.host.say(&problems.to_string());
        }
        self.warning = first;
    }

    /// The share of the window's width and height to draw at. Menus and dialogues are drawn in full.
    pub fn render_scale(&self) -> f32 {
        let reading = !self.menus.is_empty() || self.sim.state() == State::Dialog;
        if reading { 1.0 } else { self.settings.share(Setting::RenderScale) }
    }

    /// Whether nothing on the screen moves, so that frames may come seldom.
    pub fn is_still(&self) -> bool {
        !self.focused
    }

    /// The heading of the open menu and the label of its selected row.
    pub fn menu(&self) -> Option<[&str; 2]> {
        let menu = self.menus.last()?;
        Some([&menu.page.heading, menu.row().map_or("", |row| &row.label)])
    }

    /// The message that is showing.
    pub fn notice(&self) -> Option<&str> {
        (self.now < self.notice.1).then_some(&self.notice.0)
    }

    /// What the inspector says, if it is open.
    pub fn inspection(&self) -> Option<String> {
        Some(self.inspector?.text(&self.sim))
    }

    /// The mean times that the frame times overlay shows, if it is open.
    pub fn times(&self) -> Option<&[Lap]> {
        Some(&self.times.as_ref()?.means)
    }

    /// Tells that overlay how long each part of a frame took.
    pub fn timed(&mut self, laps: &[Lap]) {
        self.times.iter_mut().for_each(|times| times.add(self.now, laps));
    }

    /// All that there is to see, in a picture of this size.
    pub fn scene(&mut self, size: UVec2) -> &Scene {
        self.viewer.look = Look {
            field_of_view: units::from_degrees(self.settings.get(Setting::FieldOfView).into()),
            head_bob: self.settings.is_on(Setting::HeadBob),
            reduced_flashes: self.settings.is_on(Setting::ReducedFlashes),
            captions: self.settings.is_on(Setting::Captions),
            quality: Quality::ALL[self.settings.get(Setting::Quality) as usize],
        };
        let (blend, on_title) =
            (if self.runs() || self.on_title() { self.clock.blend() } else { Fixed::ONE }, self.on_title());
        let moment = Moment::Between { blend, waiting: *self.latch.waiting() };
        let scene = self.viewer.scene(&self.sim, moment, self.menus.is_empty().then_some(size));
        if on_title {
            let swing = (self.now.as_secs_f64() / SWING_SECONDS * std::f64::consts::TAU).sin();
            scene.camera.facing = scene.camera.facing + units::from_degrees(SWING * (swing - 1.0));
        }
        let notice = self.notice().map(str::to_owned);
        let Self { viewer, sim, settings, menus, choice_rows, .. } = self;
        self.points = viewer.paint(size, |canvas, scene| {
            choice_rows.clear();
            if let Some(menu) = menus.last_mut() {
                menu.draw(canvas);
            } else {
                if let Some(speech) = sim.speech() {
                    choice_rows.extend(speech::Layout::new(canvas, &speech).choices(canvas, &speech));
                    choice_rows.get(self.choice).into_iter().for_each(|row| mark(canvas, *row));
                } else if sim.in_cutscene() {
                    let skip = settings
                        .bindings()
                        .iter()
                        .find(|it| it.intent == Intent::Act(embercast_sim::Action::SKIP));
                    let words =
                        skip.map(|skip| format!("{}: skip", skip.shown(self.uses_pad))).unwrap_or_default();
                    canvas.line(
                        &words,
                        Vec2::new(canvas.middle().end().x - 28.0, 30.0),
                        Align::Right,
                        16.0,
                        DIM,
                    );
                } else if self.shows_map {
                    automap::draw(canvas, scene, sim, &self.explored);
                }
                if settings.is_on(Setting::SoundCaptions) {
                    self.listener.draw_captions(canvas, sim);
                }
                self.inspector.iter().for_each(|it| it.draw(canvas, &scene.camera, sim, settings.bindings()));
                self.times.iter().for_each(|times| times.draw(canvas));
                if sim.state() == State::Unfocused {
                    canvas.veil(BLACK.with_alpha(150));
                    canvas.line("Paused", canvas.size / 2.0 - Vec2::Y * 70.0, Align::Centre, 48.0, TEXT);
                    canvas.line(
                        "Click here to go on",
                        canvas.size / 2.0 - Vec2::Y * 8.0,
                        Align::Centre,
                        20.0,
                        ACCENT,
                    );
                }
            }
            self.warning.iter().for_each(|words| _ = canvas.notice(words, 90.0, 16.0, 1.0));
            let clear_of_speech = if sim.speech().is_some() { 40.0 } else { canvas.size.y - 190.0 };
            notice.iter().for_each(|words| _ = canvas.notice(words, clear_of_speech, 19.0, 1.0));
            canvas.size
        });
        self.viewer.last_scene()
    }
}

fn mark(canvas: &mut Canvas<'_>, row: Rect) {
    canvas.panel(row, TEXT.with_alpha(26));
    canvas.panel(Rect { size: row.size.with_x(3.0), ..row }, ACCENT);
}
