//! What a session needs of the program around it.

use embercast_scene::Scene;
use embercast_sim::Mods;
use embercast_world::Problems;
use glam::UVec2;

/// What a session needs of the program around it.
pub trait Host {
    /// Draws a scene off screen: `0xRRGGBB`, row by row.
    fn picture(&mut self, scene: &Scene, size: UVec2) -> Vec<u32>;
    /// A second renderer, for a room that is about to be shown, if the program can use one.
    fn spare_renderer(&mut self) -> Option<Box<dyn SpareRenderer>> {
        None
    }
    /// Whether the code of these mods may run on two threads at once. The ABI doesn't ask that of a mod.
    fn may_run_side_by_side(&self, _mods: &Mods) -> bool {
        false
    }
    /// The installed mods, and which of them are on for the game with this id.
    fn mods(&self, game: &str) -> Result<Vec<InstalledMod>, Problems>;
    /// Turns one on or off, from the next time that the game is opened.
    fn switch_mod(&mut self, game: &str, id: &str, on: bool) -> Result<(), Problems>;
    /// Passes on a message that is too long for the screen.
    fn say(&mut self, message: &str);
}

/// A renderer that takes a room in on another thread, and then draws the frames in place of the one that did.
pub trait SpareRenderer: Send {
    /// Draws a scene, and so has its art and its light ready.
    fn draw(&mut self, scene: &Scene, size: UVec2);
    /// Draws it as [`Host::picture`] does, unless that fails.
    fn picture(&mut self, scene: &Scene, size: UVec2) -> Option<Vec<u32>>;
    /// Changes places with the renderer of the frames.
    fn take_over(&mut self);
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
    /// Whether it would run native code.
    pub is_native: bool,
    /// Whether it would run code in the sandbox.
    pub is_sandboxed: bool,
}
