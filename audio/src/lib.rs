//! Mixes Embercast's sounds and music, to a device or to a buffer.
