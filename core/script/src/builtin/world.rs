//! The calls that read and change the room.

use super::Form;

/// One of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum WorldCall {}

pub(super) const FORMS: &[Form] = &[];
