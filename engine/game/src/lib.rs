//! Opens and checks a project, and turns the state of play into a scene. It knows no window and no device.
//!
//! A [`Game`] starts a [`Sim`](embercast_sim::Sim), and serves it rooms. A [`Viewer`] watches that simulation and
//! keeps a [`Scene`](embercast_world::Scene) of it up to date; nothing that a viewer does changes the game.
//! A [`Session`] puts both in a player's hands, with menus, settings, saves and sound.

mod canvas;
mod check;
mod explored;
mod furnishings;
mod game;
mod ground;
mod hud;
mod lamps;
mod lettering;
mod particles;
mod radiance;
mod reload;
mod save;
mod scenery;
mod session;
mod speech;
mod tour;
mod viewer;

pub use check::Findings;
pub use explored::Explored;
pub use furnishings::check_furnishings;
pub use game::Game;
pub use reload::Reloader;
pub use save::{Save, Summary};
pub use session::{Control, Host, InstalledMod, Lap, Launch, Session, Setting, Settings};
pub use tour::tour;
pub use viewer::{Look, Moment, Viewer};
