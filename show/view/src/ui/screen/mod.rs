//! Lays screens out and draws them. What they say is in their files, and what their buttons do is for a session.

mod facts;
mod focus;
mod layout;
mod map;
mod outlook;
mod paint;
mod solving;
mod styling;

use std::cell::RefCell;
use std::collections::HashMap;

use embercast_files::{Texture, TextureId};
use embercast_game::Explored;
use embercast_scene::Scene;
use embercast_screens::{Filled, Screens};
use embercast_sim::{Sim, State};
pub use facts::{Facts, played};
pub use focus::{Ends, Focus};
use glam::{UVec2, Vec2};
pub(crate) use outlook::Outlook;
pub(crate) use solving::Solver;

use crate::ui::draw::Canvas;

/// What screens can show of the player's store.
#[derive(Clone, Copy, Default)]
pub struct Keepsakes<'a> {
    /// The cells that he has seen. With none, a map shows them all.
    pub explored: Option<&'a Explored>,
    /// The picture of the selected save, with a number that no other picture has.
    pub thumbnail: Option<(u64, &'a Texture)>,
}

/// All that a screen is drawn from, besides its own nodes.
pub(crate) struct Surroundings<'a> {
    pub(crate) sim: &'a Sim,
    pub(crate) scene: &'a Scene,
    /// By name, each sprite that it shows, and its size in texels.
    pub(crate) sprites: &'a HashMap<&'a str, (TextureId, UVec2)>,
    pub(crate) keepsakes: Keepsakes<'a>,
    pub(crate) solver: &'a RefCell<Solver>,
}

/// Lays a screen out and draws it. If it has the focus, that learns where its buttons are.
pub(crate) fn draw(
    canvas: &mut Canvas<'_>,
    filled: &Filled,
    around: &Surroundings<'_>,
    focus: Option<&mut Focus>,
) {
    let mut placed = layout::screen(canvas, &filled.root, around);
    let selected = focus.and_then(|focus| focus.follow(&filled.buttons, &mut placed));
    paint::screen(canvas, &placed, around, selected);
}

/// The size in points of a picture with so many pixels.
pub fn in_points(picture: UVec2) -> Vec2 {
    picture.as_vec2() / crate::ui::draw::pixels_per_point(picture)
}

/// Whether the player is alive, and neither watches nor talks.
pub fn is_in_control(sim: &Sim) -> bool {
    sim.player().health() > 0 && !sim.in_cutscene() && sim.speech().is_none()
}

/// The screens that show in play and darken with the world, from the bottom up.
pub fn beneath_a_fade(sim: &Sim) -> Vec<&str> {
    let overlays =
        sim.open_screens().filter(|screen| !screen.takes_controls()).map(|screen| screen.name.as_str());
    is_in_control(sim).then_some(Screens::HUD).into_iter().chain(overlays).collect()
}

/// The rest of those that show in play, but for the messages.
pub fn above_a_fade(sim: &Sim) -> Vec<&str> {
    let mut names = Vec::new();
    if sim.in_cutscene() {
        names.push(Screens::CUTSCENE);
    } else if sim.player().health() > 0 && sim.state() != State::Transition {
        names.extend(
            sim.open_screens().filter(|screen| screen.takes_controls()).map(|screen| screen.name.as_str()),
        );
    }
    names.extend(sim.speech().map(|_| Screens::DIALOGUE));
    names
}

/// All that a player would have before him, from the bottom up: those of play, and the menu that the game calls for.
pub fn open_now(sim: &Sim) -> Vec<&str> {
    let menu = match sim.state() {
        State::Paused => Some(Screens::PAUSE),
        State::Dead => Some(Screens::DEATH),
        _ => sim.won().then_some(Screens::END),
    };
    [beneath_a_fade(sim), above_a_fade(sim)]
        .into_iter()
        .flatten()
        .chain(menu)
        .chain([Screens::MESSAGES])
        .collect()
}
