//! What is drawn over the world: the sight, messages, fades, and the pause screen.

use embercast_sim::{Sim, State};
use embercast_world::scene::Overlay;
use embercast_world::units;
use glam::{UVec2, Vec2};

use crate::canvas::{ACCENT, Align, BLACK, Canvas, DIM, PANEL, TEXT, faded};
use crate::lettering::Lettering;

/// Ticks for which a room's name is shown, and that it or a toast takes to fade.
const TITLE_TICKS: f32 = 200.0;
const FADE_TICKS: f32 = 30.0;

const CONTROLS: [(&str, &str); 10] = [
    ("W A S D", "Move"),
    ("Mouse, arrows", "Look"),
    ("Shift", "Sprint"),
    ("Space", "Jump"),
    ("E", "Use"),
    ("F", "Flashlight"),
    ("F11, F12", "Full screen, screenshot"),
    ("Esc", "Resume"),
    ("R", "Restart the room"),
    ("Q", "Quit"),
];

#[derive(Debug, Default)]
pub(crate) struct Hud {
    lettering: Lettering,
}

impl Hud {
    /// `ticks` is how long this room has been played.
    pub(crate) fn draw(&mut self, overlay: &mut Overlay, picture: UVec2, sim: &Sim, ticks: u64) {
        let canvas = &mut Canvas::new(&mut self.lettering, &mut overlay.quads, picture);
        canvas.veil(faded(BLACK, units::to_number(sim.fade()) as f32));
        match sim.state() {
            State::Playing => {
                sight(canvas);
                title(canvas, sim, (TITLE_TICKS - ticks as f32) / FADE_TICKS);
            }
            State::Transition => {}
            State::Unfocused => heading(canvas, "Paused", "Click here to go on"),
            State::Dead => heading(canvas, "You died", "R restarts the room"),
            State::Paused => match sim.fault() {
                Some(fault) => {
                    heading(canvas, "The game has stopped", "Esc goes on, R restarts the room, Q quits");
                    canvas.notice(&fault.to_string(), canvas.size.y / 2.0 + 30.0, 17.0, 1.0);
                }
                None => controls(canvas),
            },
        }
        let mut top = 32.0;
        for (words, ticks_left) in sim.toasts() {
            top += canvas.notice(words, top, 20.0, ticks_left as f32 / FADE_TICKS) + 8.0;
        }
        overlay.sheet = self.lettering.sheet();
    }
}

fn sight(canvas: &mut Canvas<'_>) {
    for (edge, tint) in [(4.0, BLACK.with_alpha(90)), (2.0, TEXT.with_alpha(200))] {
        canvas.panel((canvas.size - edge) / 2.0, Vec2::splat(edge), tint);
    }
}

fn title(canvas: &mut Canvas<'_>, sim: &Sim, opacity: f32) {
    let Some(title) = sim.stage().room().title.as_deref().filter(|_| opacity > 0.0) else { return };
    let at = Vec2::new(52.0, canvas.size.y - 104.0);
    canvas.panel(at - Vec2::X * 14.0, Vec2::new(3.0, 62.0), faded(ACCENT, opacity));
    for (shift, tint) in [(1.5, BLACK), (0.0, TEXT)] {
        canvas.line(title, at + shift, Align::Left, 36.0, faded(tint, opacity));
        canvas.line(
            "Esc shows the controls",
            at + Vec2::Y * 43.0 + shift,
            Align::Left,
            16.0,
            faded(tint, opacity),
        );
    }
}

fn heading(canvas: &mut Canvas<'_>, heading: &str, advice: &str) {
    let middle = canvas.size / 2.0;
    canvas.veil(BLACK.with_alpha(150));
    canvas.line(heading, middle - Vec2::Y * 70.0, Align::Centre, 48.0, TEXT);
    canvas.line(advice, middle - Vec2::Y * 8.0, Align::Centre, 20.0, ACCENT);
}

fn controls(canvas: &mut Canvas<'_>) {
    const ROW: f32 = 32.0;
    let size = Vec2::new(460.0, 116.0 + ROW * CONTROLS.len() as f32);
    let (corner, middle) = ((canvas.size - size) / 2.0, canvas.size.x / 2.0);
    canvas.veil(BLACK.with_alpha(110));
    canvas.panel(corner, size, PANEL);
    canvas.panel(corner, Vec2::new(size.x, 3.0), ACCENT);
    canvas.line("Paused", Vec2::new(middle, corner.y + 30.0), Align::Centre, 36.0, TEXT);
    for (row, (keys, does)) in CONTROLS.into_iter().enumerate() {
        let y = corner.y + 96.0 + ROW * row as f32;
        canvas.line(keys, Vec2::new(middle - 36.0, y), Align::Right, 19.0, TEXT);
        canvas.line(does, Vec2::new(middle - 12.0, y), Align::Left, 19.0, DIM);
    }
}
