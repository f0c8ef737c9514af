//! The checked script of the game as a whole.

use gameplay_api::Name;

use crate::{Action, Expr, FieldId, Written};

/// The script of the game as a whole. It runs as the player's, and he keeps its variables, as `game.NAME`.
#[derive(Clone, Debug)]
pub struct GameScript {
    /// Those of all mods and then the project's, in order.
    pub rules: Vec<GameRule>,
    /// How many ticks have been played.
    pub ticks: FieldId,
    /// Whether `on start` has run.
    pub started: FieldId,
}

/// An `on …` line of a `game` block.
#[derive(Clone, Debug)]
pub struct GameRule {
    /// When it runs.
    pub event: GameEvent,
    /// What must hold.
    pub condition: Option<Expr>,
    /// What it does.
    pub actions: Vec<Action>,
    /// Its trigger, its file's name and its line.
    pub origin: String,
    /// Where its trigger is written.
    pub written: Box<Written>,
    /// The mod that carries it; none for a project's.
    pub owner: Option<usize>,
}

/// What happens in a game.
#[derive(Clone, Debug)]
pub enum GameEvent {
    /// It begins.
    Start,
    /// The player has come into a room.
    Arrive,
    /// He is leaving one.
    Depart,
    /// Every tick.
    Tick,
    /// Every so many ticks.
    After(Expr),
    /// Any entity is about to take damage.
    Damage,
    /// Any entity has lost its last health.
    Die,
    /// The player was sent this signal.
    Signal(Name),
}
