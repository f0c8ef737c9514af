//! Reads gamepads for Embercast, as they come and go.
//!
//! A [`Source`] reports what each device does, and [`Pads`] makes of all of them one pad with steady buttons
//! and sticks that don't drift.

#[cfg(target_os = "linux")]
mod linux;
mod own_mappings;
mod pads;
#[cfg(not(target_os = "linux"))]
mod portable;
mod raw;

#[cfg(target_os = "linux")]
use linux as system;
#[cfg(not(target_os = "linux"))]
use portable as system;

pub use pads::{PadEvent, Pads};
pub use raw::{Axis, Button, PadId, RawEvent, Source};
