//! Turns the state of play into a scene. It knows no window and no device.
//!
//! A [`Viewer`] watches a [`Sim`](embercast_sim::Sim), and keeps a [`Scene`](embercast_scene::Scene) of it up to date.
//! Nothing that a viewer does changes the game. What is drawn over the world is laid out in [`ui`].

pub mod ui;
mod view;

pub use ui::overlay::Lap;
pub use ui::{Host, InstalledMod, SpareRenderer};
pub use view::{Look, Moment, ReadyRoom, RoomLoader, Viewer, tour};
