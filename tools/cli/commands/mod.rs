//! The commands that only a maker has, one to a file.

pub(crate) mod bench;
pub(crate) mod check;
pub(crate) mod export;
pub(crate) mod import;
pub(crate) mod mods;
pub(crate) mod new;
pub(crate) mod schema;
pub(crate) mod studio;
pub(crate) mod test;
pub(crate) mod text;
