//! What is drawn over the world while it is played: the weapon, the sight, the player's numbers, and messages.

use embercast_sim::{Feedback, Sim, State};
use embercast_world::{Colour, TextureId, units};
use glam::{UVec2, Vec2, Vec3};

use crate::canvas::{ACCENT, Align, BLACK, Canvas, DIM, PANEL, RAISED, Rect, TEXT, faded};
use crate::{Look, speech};

/// Ticks for which a room's name is shown, and that it or a toast takes to fade.
const TITLE_TICKS: f32 = 200.0;
const FADE_TICKS: f32 = 30.0;
/// A weapon's picture has this many texels to the height of the view.
const WEAPON_TEXELS: f32 = 1024.0;
const MARGIN: f32 = 28.0;
const BLOOD: Colour = Colour::hex(0xd02010);

/// One frame's HUD.
pub(crate) struct Hud<'a> {
    pub(crate) sim: &'a Sim,
    pub(crate) look: Look,
    /// How long this room has been played.
    pub(crate) ticks: u64,
    pub(crate) weapon: Option<(TextureId, UVec2)>,
    /// What the weapon is lit by, from 0 to 1.
    pub(crate) light: Vec3,
    /// How far the walk has swung the player to the right, and dipped him.
    pub(crate) sway: Vec2,
}

impl Hud<'_> {
    pub(crate) fn draw(&self, canvas: &mut Canvas<'_>) {
        let (sim, alive) = (self.sim, self.sim.player().health() > 0);
        let in_control = alive && !sim.in_cutscene() && sim.speech().is_none();
        if in_control {
            self.weapon(canvas);
        }
        self.pain(canvas);
        if in_control {
            self.sight(canvas);
            self.gauges(canvas);
            self.title(canvas);
        }
        canvas.veil(faded(BLOOD.with_alpha(70), f32::from(!alive)));
        canvas.veil(faded(BLACK, units::to_number(sim.fade()) as f32));
        if sim.in_cutscene() {
            letterbox(canvas, sim.caption().filter(|_| self.look.captions).unwrap_or_default());
        }
        if let Some(speech) = sim.speech() {
            speech::draw(canvas, &speech);
        }
        let mut top = 32.0;
        for (words, ticks_left) in sim.toasts().filter(|_| sim.state() != State::Cutscene) {
            top += canvas.notice(words, top, 20.0, ticks_left as f32 / FADE_TICKS) + 8.0;
        }
    }

    fn weapon(&self, canvas: &mut Canvas<'_>) {
        let Some((picture, hand)) = self.weapon.zip(self.sim.hand()) else { return };
        let size = picture.1.as_vec2() * canvas.size.y.min(canvas.size.x) / WEAPON_TEXELS;
        let shift =
            self.sway * Vec2::new(12.0, 9.0) + Vec2::Y * size.y * units::to_number(hand.lowered) as f32;
        let at = Vec2::new((canvas.size.x - size.x) / 2.0, canvas.size.y - size.y) + shift;
        let rgb = (self.light * 255.0).to_array().map(|channel| channel as u8);
        canvas.art(Rect { at, size }, picture, Colour { rgb, alpha: u8::MAX });
    }

    fn sight(&self, canvas: &mut Canvas<'_>) {
        let middle = canvas.size / 2.0;
        canvas.dot(middle, 5.0, BLACK.with_alpha(90));
        canvas.dot(middle, 3.0, TEXT.with_alpha(220));
        let hit = self.sim.feedback().hit as f32 / Feedback::HIT_TICKS as f32;
        for corner in [Vec2::ONE, Vec2::NEG_ONE, Vec2::new(1.0, -1.0), Vec2::new(-1.0, 1.0)] {
            canvas.stroke(middle + corner * 6.0, middle + corner * 12.0, 2.0, faded(TEXT, hit));
        }
    }

    /// A red flash, and an arc on the side that the blow came from.
    fn pain(&self, canvas: &mut Canvas<'_>) {
        let (Feedback { pain, pain_from, .. }, camera) = (self.sim.feedback(), self.sim.camera());
        let left = pain as f32 / Feedback::PAIN_TICKS as f32;
        canvas.veil(faded(BLOOD, left * left * if self.look.reduced_flashes { 0.06 } else { 0.3 }));
        if let Some(from) = pain_from.filter(|_| pain > 0) {
            let bearing = units::to_degrees((from - camera.eye).heading() - camera.facing) as f32 - 90.0;
            for step in -12..=12 {
                let at =
                    canvas.size / 2.0 + Vec2::from_angle((bearing + step as f32 * 1.6).to_radians()) * 120.0;
                canvas.dot(at, 7.0 - (step as f32).abs() / 3.0, faded(BLOOD, left * 2.0));
            }
        }
    }

    /// Bars go up from the bottom left, counters leftward from the bottom right, and keys above those.
    fn gauges(&self, canvas: &mut Canvas<'_>) {
        const HEIGHT: f32 = 58.0;
        let area = canvas.middle();
        let (bottom, left, right) = (area.end().y - MARGIN, area.at.x + MARGIN, area.end().x - MARGIN);
        let (mut bar_top, mut counter) = (bottom - HEIGHT, Vec2::new(right, bottom - HEIGHT));
        for gauge in self.sim.gauges() {
            let mut digits = itoa::Buffer::new();
            let value = digits.format(gauge.value);
            let wanted = canvas.width(value, 32.0).max(canvas.width(gauge.label, 14.0).min(120.0)) + 28.0;
            let rect = if let Some(most) = gauge.most {
                let (rect, share) =
                    (Rect::new(left, bar_top, 250.0, HEIGHT), gauge.value as f32 / most as f32);
                let track = Rect::new(left + 86.0, bar_top + 34.0, 150.0, 8.0);
                canvas.panel(rect, faded(PANEL, 0.75));
                canvas.panel(track, RAISED);
                let filled = Rect { size: track.size * Vec2::new(share.min(1.0), 1.0), ..track };
                canvas.panel(filled, if share <= 0.25 { BLOOD } else { ACCENT });
                bar_top -= HEIGHT + 6.0;
                rect
            } else {
                if counter.x - wanted.max(84.0) < left + 260.0 {
                    counter = Vec2::new(right, counter.y - HEIGHT - 6.0);
                }
                counter.x -= wanted.max(84.0) + 6.0;
                let rect = Rect::new(counter.x + 6.0, counter.y, wanted.max(84.0), HEIGHT);
                canvas.panel(rect, faded(PANEL, 0.75));
                rect
            };
            canvas.fitted(
                gauge.label,
                Rect { at: rect.at + Vec2::new(14.0, 6.0), size: Vec2::new(120.0, 14.0) },
                DIM,
            );
            canvas.line(value, rect.at + Vec2::new(14.0, 20.0), Align::Left, 32.0, TEXT);
        }
        for (key, row) in self.sim.keys().zip(1..=12) {
            let width = canvas.width(key, 16.0).min(160.0) + 44.0;
            let rect = Rect::new(right - width, counter.y - 34.0 * row as f32, width, 28.0);
            canvas.panel(rect, faded(PANEL, 0.75));
            canvas.dot(rect.at + Vec2::new(17.0, 14.0), 10.0, key_colour(key));
            canvas.fitted(
                key,
                Rect { at: rect.at + Vec2::new(31.0, 5.0), size: Vec2::new(160.0, 16.0) },
                TEXT,
            );
        }
    }

    fn title(&self, canvas: &mut Canvas<'_>) {
        let opacity = (TITLE_TICKS - self.ticks as f32) / FADE_TICKS;
        let Some(title) = self.sim.stage().room().title.as_deref().filter(|_| opacity > 0.0) else { return };
        let at = Vec2::new(canvas.middle().at.x + MARGIN, canvas.size.y - 200.0);
        canvas.panel(Rect { at, size: Vec2::new(3.0, 38.0) }, faded(ACCENT, opacity));
        canvas.shadowed(title, at + Vec2::X * 14.0, Align::Left, 36.0, faded(TEXT, opacity));
    }
}

/// A cutscene's bars, and its caption in the lower one.
pub(crate) fn letterbox(canvas: &mut Canvas<'_>, caption: &str) {
    const BAR: f32 = 76.0;
    let (size, width) = (canvas.size, canvas.middle().size.x - 160.0);
    let text_height = canvas.measure(caption, 23.0, width).y;
    let below = BAR.max(text_height + 28.0);
    canvas.panel(Rect::new(0.0, 0.0, size.x, BAR), BLACK);
    canvas.panel(Rect::new(0.0, size.y - below, size.x, below), BLACK);
    let at = Vec2::new(size.x / 2.0, size.y - (below + text_height) / 2.0 + 3.0);
    canvas.paragraph(caption, at, Align::Centre, [23.0, width], TEXT);
}

/// What a key, and a door that it unlocks, are marked with.
pub(crate) fn key_colour(key: &str) -> Colour {
    Colour::hex(match key {
        "gold" | "yellow" => 0xffd040,
        "silver" | "white" => 0xc8d8f0,
        "red" => 0xf04030,
        "green" => 0x40d060,
        "blue" => 0x4080ff,
        _ => 0xc080ff,
    })
}
