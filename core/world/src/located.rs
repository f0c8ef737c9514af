//! Values that know where in their file they were written.

use std::ops::{Deref, Range};

/// A range of bytes in a file's text.
pub type Span = Range<usize>;

/// A name from a file, in lower case, since names match in any case.
pub type Name = Located<String>;

/// A checked value, with the place in its file that gave it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Located<T> {
    /// The value.
    pub value: T,
    /// Where it was written.
    pub span: Span,
}

impl<T> Deref for Located<T> {
    type Target = T;
    fn deref(&self) -> &T {
        &self.value
    }
}
