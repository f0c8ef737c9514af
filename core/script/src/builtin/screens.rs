//! The calls that open and close screens.

use gameplay_api::Type;

use super::{Builtin, Form, Mentioned, Parameter, action, function, named};

/// One of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ScreenCall {
    /// `open_screen(name)`.
    Open,
    /// `close_screen([name])`: with no name, the top one.
    Close,
    /// `screen_is_open(name)`.
    IsOpen,
}

const SCREEN: &[Parameter] = &[named(Mentioned::Screen)];

pub(super) const FORMS: &[Form] = &[
    action("open_screen", Builtin::Screen(ScreenCall::Open), SCREEN),
    action("close_screen", Builtin::Screen(ScreenCall::Close), SCREEN).optional(1),
    function("screen_is_open", Builtin::Screen(ScreenCall::IsOpen), SCREEN, Type::Number),
];
