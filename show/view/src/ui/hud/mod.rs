//! What is drawn over the world while it is played: the weapon, the sight, the player's numbers, and messages.

mod gauges;
mod keys;
mod messages;
mod speech;

use embercast_files::TextureId;
use embercast_sim::{Action, Countdown, Sim, Tint};
use embercast_world::{Colour, units};
use glam::{UVec2, Vec2, Vec3};
pub use keys::key_colour;
pub use messages::MessageStack;
pub use speech::SpeechBox;

use crate::ui::draw::{ACCENT, Align, BLACK, Canvas, DIM, MARK_WIDTH, Rect, TEXT, TextStyle, faded};
use embercast_game::settings::{Hints, Intent};

/// Ticks for which a room's name is shown, and that it or a toast takes to fade.
const TITLE_TICKS: f32 = 200.0;
const FADE_TICKS: f32 = 30.0;
/// From the edges of the picture to all that stands at them.
const MARGIN: f32 = 28.0;
/// How much of the usual panel's opacity those of the HUD have.
const PANEL_OPACITY: f32 = 0.75;
const BLOOD: Colour = Colour::hex(0xd02010);

/// One frame's HUD.
pub(crate) struct Hud<'a> {
    pub sim: &'a Sim,
    pub hints: Hints<'a>,
    /// Whether a cutscene's captions show, and whether pain only tints the picture.
    pub captions: bool,
    pub reduced_flashes: bool,
    /// How long this room has been played.
    pub ticks: u64,
    pub(crate) weapon: Option<(TextureId, UVec2)>,
    /// What the weapon is lit by, from 0 to 1.
    pub(crate) light: Vec3,
    /// How far the walk has swung the player to the right, and dipped him.
    pub(crate) sway: Vec2,
}

/// Whether the player is alive, and neither watches nor talks.
pub(crate) fn is_in_control(sim: &Sim) -> bool {
    sim.player().health() > 0 && !sim.in_cutscene() && sim.speech().is_none()
}

impl Hud<'_> {
    pub(crate) fn draw(&self, canvas: &mut Canvas<'_>) {
        const DEATH_TINT: Colour = BLOOD.with_alpha(70);
        let sim = self.sim;
        if is_in_control(sim) {
            self.weapon(canvas);
        }
        self.tint(canvas);
        if is_in_control(sim) {
            self.sight(canvas);
            let counters_top = gauges::draw(canvas, sim);
            keys::draw(canvas, sim, counters_top);
            self.title(canvas);
        }
        if sim.player().health() == 0 {
            canvas.veil(DEATH_TINT);
        }
        canvas.veil(faded(BLACK, units::to_number(sim.fade()) as f32));
        if sim.in_cutscene() {
            letterbox(canvas, &self.hints.fill(sim.caption().filter(|_| self.captions).unwrap_or_default()));
        }
        if let Some(speech) = sim.speech() {
            SpeechBox::new(canvas, &speech, self.hints).draw(canvas);
        }
    }

    fn weapon(&self, canvas: &mut Canvas<'_>) {
        /// A weapon's picture has this many texels to the height of the view.
        const TEXELS: f32 = 1024.0;
        /// How far a walk swings it, and dips it.
        const SWAY: Vec2 = Vec2::new(12.0, 9.0);
        let Some((picture, hand)) = self.weapon.zip(self.sim.hand()) else { return };
        let size = picture.1.as_vec2() * canvas.size.min_element() / TEXELS;
        let shift = self.sway * SWAY + Vec2::Y * size.y * units::to_number(hand.lowered) as f32;
        let at = Vec2::new((canvas.size.x - size.x) / 2.0, canvas.size.y - size.y) + shift;
        let rgb = (self.light * f32::from(u8::MAX)).to_array().map(|channel| channel as u8);
        canvas.art(Rect { at, size }, picture, Colour { rgb, alpha: u8::MAX });
    }

    /// A dot on a darker one, and four strokes round it while it is marked.
    fn sight(&self, canvas: &mut Canvas<'_>) {
        const DOTS: [(f32, Colour); 2] = [(5.0, BLACK.with_alpha(90)), (3.0, TEXT.with_alpha(220))];
        const STROKE: std::ops::Range<f32> = 6.0..12.0;
        const STROKE_WIDTH: f32 = 2.0;
        if !self.sim.shows_sight() {
            return;
        }
        let middle = canvas.size / 2.0;
        for (edge, tint) in DOTS {
            canvas.dot(middle, edge, tint);
        }
        let tint = faded(TEXT, share_left(self.sim.feedback().sight_mark));
        for corner in [Vec2::ONE, Vec2::NEG_ONE, Vec2::new(1.0, -1.0), Vec2::new(-1.0, 1.0)] {
            canvas.stroke(middle + corner * STROKE.start, middle + corner * STROKE.end, STROKE_WIDTH, tint);
        }
    }

    /// A flash of colour, and an arc of dots on the side that it points to.
    fn tint(&self, canvas: &mut Canvas<'_>) {
        const FLASH_OPACITY: f32 = 0.3;
        const REDUCED_OPACITY: f32 = 0.06;
        const RADIUS: f32 = 120.0;
        const DOTS_EACH_WAY: i8 = 12;
        const DEGREES_APART: f32 = 1.6;
        /// The middle dot's edge, and how much smaller each next one is.
        const THICKNESS: f32 = 7.0;
        const TAPER: f32 = 1.0 / 3.0;
        /// On the screen, ahead is up.
        const AHEAD: f32 = -90.0;
        let Some(Tint { colour, from, fading }) = self.sim.feedback().tint else { return };
        let left = share_left(fading);
        let opacity = if self.reduced_flashes { REDUCED_OPACITY } else { FLASH_OPACITY };
        canvas.veil(faded(colour, left * left * opacity));
        let Some(from) = from else { return };
        let camera = self.sim.camera();
        let bearing = units::to_degrees((from - camera.eye).heading() - camera.facing) as f32 + AHEAD;
        for step in (-DOTS_EACH_WAY..=DOTS_EACH_WAY).map(f32::from) {
            let at =
                canvas.size / 2.0 + Vec2::from_angle((bearing + step * DEGREES_APART).to_radians()) * RADIUS;
            canvas.dot(at, THICKNESS - step.abs() * TAPER, faded(colour, left * 2.0));
        }
    }

    fn title(&self, canvas: &mut Canvas<'_>) {
        const ABOVE_THE_BOTTOM: f32 = 200.0;
        const LETTERS: f32 = 36.0;
        const MARK: Vec2 = Vec2::new(MARK_WIDTH, 38.0);
        const INDENT: f32 = 14.0;
        let opacity = (TITLE_TICKS - self.ticks as f32) / FADE_TICKS;
        let Some(title) = self.sim.stage().room().title.as_deref().filter(|_| opacity > 0.0) else { return };
        let at = Vec2::new(canvas.middle().at.x + MARGIN, canvas.size.y - ABOVE_THE_BOTTOM);
        canvas.panel(Rect { at, size: MARK }, faded(ACCENT, opacity));
        canvas.shadowed(title, at + Vec2::X * INDENT, Align::Left, LETTERS, faded(TEXT, opacity));
    }
}

/// A cutscene's bars, and its caption in the lower one.
pub(crate) fn letterbox(canvas: &mut Canvas<'_>, caption: &str) {
    const BAR: f32 = 76.0;
    const LETTERS: f32 = 23.0;
    const PADDING: Vec2 = Vec2::new(80.0, 14.0);
    /// Letters sit high in their line.
    const DROP: f32 = 3.0;
    let size = canvas.size;
    let style = TextStyle { height: LETTERS, width: canvas.middle().size.x - 2.0 * PADDING.x };
    let text_height = canvas.measure(caption, style).y;
    let below = BAR.max(text_height + 2.0 * PADDING.y);
    canvas.panel(Rect::new(0.0, 0.0, size.x, BAR), BLACK);
    canvas.panel(Rect::new(0.0, size.y - below, size.x, below), BLACK);
    let at = Vec2::new(size.x / 2.0, size.y - (below + text_height) / 2.0 + DROP);
    canvas.paragraph(caption, at, Align::Centre, style, TEXT);
}

/// Names the control that skips a cutscene, in its upper bar.
pub fn skip_hint(canvas: &mut Canvas<'_>, hints: Hints<'_>) {
    const TOP: f32 = 30.0;
    const LETTERS: f32 = 16.0;
    if let Some(control) = hints.control(Intent::Act(Action::SKIP)) {
        let at = Vec2::new(canvas.middle().end().x - MARGIN, TOP);
        canvas.line(&format!("{control}: skip"), at, Align::Right, LETTERS, DIM);
    }
}

/// From 1 down to 0.
fn share_left(countdown: Countdown) -> f32 {
    countdown.left as f32 / countdown.length.max(1) as f32
}
