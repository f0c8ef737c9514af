//! Turns Tiled and Wolfenstein 3D maps into Embercast projects.
//!
//! Each importer drafts all of its files in memory. A [`Destination`] then takes them all, or none.

mod destination;
mod draft;
mod drawing;
mod keys;
mod record;
mod report;
mod room_file;
#[cfg(test)]
mod tests;
mod tiled;
mod wolf3d;

pub use destination::{Destination, Progress};
pub use report::{Omission, Report};
pub use tiled::{TiledOptions, import_tiled};
pub use wolf3d::import_wolf3d;
