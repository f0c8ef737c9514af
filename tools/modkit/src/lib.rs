//! Starts projects and mods, and builds, packs and installs mods. A player's program needs none of this.

mod archive;
mod c_compiler;
mod compile;
mod freshness;
mod install;
mod keys;
mod start;
mod unpack;
mod wasm;

pub use archive::{is_portable, pack};
pub use compile::build;
pub use freshness::check_fresh;
pub use install::{Added, install, install_if, uninstall};
pub use keys::{key_pages, write_schemas};
pub use start::{project_templates, start_mod, start_project};
pub use unpack::unpack;
