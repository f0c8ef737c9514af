//! The calls that open and close screens.

use super::Form;

/// One of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ScreenCall {}

pub(super) const FORMS: &[Form] = &[];
