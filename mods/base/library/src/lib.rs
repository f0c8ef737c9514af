//! The `base` mod as a shared library.

gameplay_api::export!(embercast_base::ENTRY);
