//! What a session needs of the program around it.

use embercast_scene::Scene;
use embercast_world::Problems;
use glam::UVec2;

/// What a session needs of the program around it.
pub trait Host {
    /// Draws a scene off screen: `0xRRGGBB`, row by row.
    fn picture(&mut self, scene: &Scene, size: UVec2) -> Vec<u32>;
    /// The installed mods, and which of them are on for the game with this id.
    fn mods(&self, game: &str) -> Result<Vec<InstalledMod>, Problems>;
    /// Turns one on or off, from the next time that the game is opened.
    fn switch_mod(&mut self, game: &str, id: &str, on: bool) -> Result<(), Problems>;
    /// Passes on a message that is too long for the screen.
    fn say(&mut self, message: &str);
}

/// A row of the Mods menu.
#[derive(Clone, Debug)]
pub struct InstalledMod {
    /// Its id.
    pub id: String,
    /// What players call it.
    pub title: String,
    /// A line or two about it.
    pub about: String,
    /// Whether it is on.
    pub on: bool,
}
