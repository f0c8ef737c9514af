//! Opens and checks a project, and turns the state of play into a scene. It knows no window and no device.
//!
//! A [`Game`] starts a [`Sim`](embercast_sim::Sim), and serves it rooms. A [`Viewer`] watches that simulation and
//! keeps a [`Scene`](embercast_world::Scene) of it up to date; nothing that a viewer does changes the game.
//! A [`Session`] puts both in a player's hands, with menus, settings, saves and sound.

mod built_in;
mod check;
mod draw;
mod explored;
mod game;
mod ground;
mod host;
mod hud;
mod icon;
mod lamps;
mod menu;
mod overlay;
mod particles;
mod radiance;
mod reload;
mod room_art;
mod save;
mod scenery;
mod session;
mod settings;
mod slots;
mod sounds;
mod view;
mod wording;

pub use built_in::demo;
pub use check::{Findings, check_mod_assets};
pub use explored::Explored;
pub use game::Game;
pub use host::{Host, InstalledMod};
pub use icon::icon;
pub use overlay::Lap;
pub use reload::Reloader;
pub use save::{Save, Summary};
pub use session::{Launch, Session};
pub use settings::{Control, Setting, Settings};
pub use view::{Look, Moment, Viewer, tour};
