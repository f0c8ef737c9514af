//! The `motion` mod as a shared library.

gameplay_api::export!(embercast_motion::ENTRY);
