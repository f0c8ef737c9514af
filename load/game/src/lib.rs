//! Opens and checks a project, and turns the state of play into a scene. It knows no window and no device.
//!
//! A [`Game`] starts a [`Sim`](embercast_sim::Sim), and serves it rooms. A [`Viewer`] watches that simulation and
//! keeps a [`Scene`](embercast_world::Scene) of it up to date; nothing that a viewer does changes the game.
//! A [`Session`] puts both in a player's hands, with menus, settings, saves and sound.
//!
//! Each module uses only those above it in this table.
//!
//! | Module | Does |
//! |---|---|
//! | `loading` | Opens a game, loads its rooms, and reloads it when its files change. |
//! | `store` | Keeps saves and settings. |
//! | `check` | Finds a game's mistakes. |
//! | `ui` | Lays out the HUD, the menus and the map. |
//! | `view` | Builds scenes, and holds the art. |
//! | `session` | Routes input, runs ticks, and plays sounds. |

mod check;
mod loading;
mod session;
mod store;
mod ui;
mod view;

pub use check::{Findings, check_mod_assets};
pub use loading::{Game, Reloader, demo, icon};
pub use session::{Launch, Session};
pub use store::settings::{Control, Setting, Settings};
pub use store::{Explored, Save, Summary};
pub use ui::overlay::Lap;
pub use ui::{Host, InstalledMod};
pub use view::{Look, Moment, Viewer, tour};
