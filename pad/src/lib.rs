//! Reads gamepads for Embercast, as they come and go.
