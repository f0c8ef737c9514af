//! What the build script makes of the ABI's structs and functions.
//!
//! Each `unsafe` block there calls a function of the host's with pointers that [`Memory`] has checked.
#![allow(clippy::all, clippy::undocumented_unsafe_blocks, unused_variables)]

use gameplay_api::abi::*;
use gameplay_api::{Angle, CellPos, Entity, Fixed, Name, Vec3};
use wasmi::ValType::{I32, I64};

use super::{CallPlaces, Function, Table, numbered};
use crate::Trap;
use crate::memory::{Lift, Memory, Plain, read, size_for_host, write};

include!(concat!(env!("OUT_DIR"), "/bridge.rs"));
