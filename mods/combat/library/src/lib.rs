//! The `combat` mod as a shared library.

gameplay_api::export!(embercast_combat::ENTRY);
